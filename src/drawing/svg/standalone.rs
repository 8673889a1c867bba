//! The picture as an SVG file of its own: the mission's title, the map, and the legend below it.

use super::legend::{SAMPLE_CORNER, SAMPLE_LINE};
use super::picture::{middle, path_along};
use super::{KnownMap, LegendRow, MapPicture, Tint, corner, shapes};
use crate::board::{Grid, SpaceId};
use crate::columns;
use crate::drawing::SetupMap;
use crate::drawing::floor_plan::EdgeKind;
use crate::drawing::tiling::{Misfits, tile_line};
use crate::html::file_text;
use crate::wording::Wording;
use maud::{Markup, html};

const MARGIN: i32 = 12;
const TITLE_HEIGHT: i32 = 40;
const ROW_HEIGHT: i32 = 26;
/// Where the legend's text begins, to the right of its samples.
const CAPTION_LEFT: i32 = MARGIN + 36;
/// SVG cannot measure text, so these are generous guesses at a character's width.
const CAPTION_CHARACTER: i32 = 7;
const TITLE_CHARACTER: i32 = 13;
const SIGHT_COLOUR: &str = "#2e9d42";

/// The text of the SVG file, which is empty for a map with no spaces. The spaces that `viewer` sees are tinted.
pub(crate) fn svg_map(map: &SetupMap, viewer: Option<SpaceId>) -> String {
    let mission = map.mission;
    let Some(picture) = MapPicture::new(KnownMap { mission, view: None }, &Wording::new(mission, None)) else {
        return String::new();
    };
    let tints = viewer.map(|viewer| sight(map, viewer)).unwrap_or_default();

    let misfits = Misfits::new(mission);
    let rows = legend(map, &picture, &misfits);

    let frame = picture.view_box();
    let legend_top = TITLE_HEIGHT + frame.height + MARGIN;
    let height = legend_top + ROW_HEIGHT * rows.len() as i32 + MARGIN;
    let title_width = TITLE_CHARACTER * columns::width(&mission.title) as i32;
    let width = frame.width.max(title_width).max(legend_width(&rows)) + 2 * MARGIN;

    file_text(&html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height) viewBox={ "0 0 " (width) " " (height) }
            font-family="Helvetica, Arial, sans-serif" font-size="13" {
            title { (mission.title) }
            rect width=(width) height=(height) fill="white" {}
            text x=(MARGIN) y="28" font-size="20" font-weight="bold" { (mission.title) }
            g transform=(translate(MARGIN - frame.left, TITLE_HEIGHT - frame.top)) text-anchor="middle" {
                (picture.setup_layers(&tints))
                (misfit_layer(&misfits, &map.layout.grid))
            }
            @for (index, row) in (0..).zip(&rows) {
                (legend_row(row, legend_top + ROW_HEIGHT * index + ROW_HEIGHT / 2))
            }
        }
    })
}

/// The sheet's legend between what only the author needs: first what is left to mend, and last where each thing lies.
fn legend(map: &SetupMap, picture: &MapPicture, misfits: &Misfits) -> Vec<LegendRow> {
    let mut rows = Vec::new();
    for remark in misfits.overlap_remarks() {
        rows.push(LegendRow::new(shapes::overlap(SAMPLE_CORNER), &remark));
    }
    for remark in misfits.opening_remarks() {
        let sample = html! { (shapes::edges(EdgeKind::FreeOpening, SAMPLE_LINE)) (shapes::alert("?", (0, 0))) };
        rows.push(LegendRow::new(sample, &remark));
    }
    rows.extend(picture.legend());

    let tiles = map.mission.map.tiles.iter();
    let tile_lines = tiles.filter_map(|tile| tile_line(map.mission, tile));
    for remark in map.remarks().into_iter().chain(tile_lines) {
        rows.push(LegendRow::new(html! {}, &remark));
    }
    rows
}

pub(super) fn misfit_layer(misfits: &Misfits, grid: &Grid) -> Markup {
    html! {
        @for space in misfits.overlapped_spaces() { (shapes::overlap(corner(grid.coord(space)))) }
        @for free in &misfits.openings {
            @let middles: Vec<(i32, i32)> = free.opening.edges().map(middle).collect();
            (shapes::edges(EdgeKind::FreeOpening, &path_along(free.opening.edges())))
            @if let Some((first, last)) = middles.first().zip(middles.last()) {
                (shapes::alert("?", ((first.0 + last.0) / 2, (first.1 + last.1) / 2)))
            }
        }
    }
}

fn sight(map: &SetupMap, viewer: SpaceId) -> Vec<Tint> {
    let tint = |space, opacity, note: &str| Tint {
        space,
        colour: SIGHT_COLOUR,
        opacity,
        note: note.to_owned(),
    };
    let mut tints = vec![tint(viewer, 1.0, "the viewer")];
    tints.extend(map.seen_from(viewer).map(|space| tint(space, 0.3, "in line of sight")));
    tints
}

fn translate(x: i32, y: i32) -> String {
    format!("translate({x} {y})")
}

fn legend_width(rows: &[LegendRow]) -> i32 {
    let longest = rows.iter().map(|row| columns::width(&row.text())).max();
    CAPTION_LEFT + CAPTION_CHARACTER * longest.unwrap_or(0) as i32
}

/// Draws a row of the legend, with its middle at the height `y`.
fn legend_row(row: &LegendRow, y: i32) -> Markup {
    html! {
        text x=(CAPTION_LEFT) y=(y + 5) { (row.text()) }
        g transform={ (translate(MARGIN + 14, y)) " scale(.6)" } text-anchor="middle" { (row.sample) }
    }
}
