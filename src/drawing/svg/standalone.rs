//! The picture as an SVG file of its own: the mission's title, the map, and the legend below it.

use super::{KnownMap, LegendRow, MapPicture, Tint};
use crate::board::SpaceId;
use crate::drawing::SetupMap;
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

    let mut rows = picture.legend();
    for remark in map.remarks() {
        rows.push(LegendRow::new(html! {}, &remark));
    }

    let frame = picture.view_box();
    let legend_top = TITLE_HEIGHT + frame.height + MARGIN;
    let height = legend_top + ROW_HEIGHT * rows.len() as i32 + MARGIN;
    let title_width = TITLE_CHARACTER * mission.title.chars().count() as i32;
    let width = frame.width.max(title_width).max(legend_width(&rows)) + 2 * MARGIN;

    file_text(&html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height) viewBox={ "0 0 " (width) " " (height) }
            font-family="Helvetica, Arial, sans-serif" font-size="13" {
            title { (mission.title) }
            rect width=(width) height=(height) fill="white" {}
            text x=(MARGIN) y="28" font-size="20" font-weight="bold" { (mission.title) }
            g transform=(translate(MARGIN - frame.left, TITLE_HEIGHT - frame.top)) text-anchor="middle" {
                (picture.setup_layers(&tints))
            }
            @for (index, row) in (0..).zip(&rows) {
                (legend_row(row, legend_top + ROW_HEIGHT * index + ROW_HEIGHT / 2))
            }
        }
    })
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
    let longest = rows.iter().map(|row| row.text().chars().count()).max();
    CAPTION_LEFT + CAPTION_CHARACTER * longest.unwrap_or(0) as i32
}

/// Draws a row of the legend, with its middle at the height `y`.
fn legend_row(row: &LegendRow, y: i32) -> Markup {
    html! {
        text x=(CAPTION_LEFT) y=(y + 5) { (row.text()) }
        g transform={ (translate(MARGIN + 14, y)) " scale(.6)" } text-anchor="middle" { (row.sample) }
    }
}
