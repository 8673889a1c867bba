//! Each tile's number, which way it is turned, and its name, written in the clear space nearest to its middle.

use super::markers::MarkerKind;
use super::shapes::{self, WHITE};
use super::{CELL, MapPicture, corner};
use crate::board::{SpaceId, Terrain};
use crate::columns;
use crate::drawing::tiling::middle_first;
use crate::model::{Mission, Tile};
use crate::wording::{spoken, tile_label};
use maud::{Markup, html};
use std::collections::{HashMap, HashSet};

const LINE_HEIGHT: i32 = 13;
const INK: &str = "#2b2e35";
/// SVG cannot measure text, so this is a guess at the width of a character of a tile's number.
const NUMBER_CHARACTER: i32 = 8;
const ARROW_WIDTH: i32 = 12;

pub(super) struct TileLabels {
    labels: Vec<Markup>,
    spaces: HashSet<SpaceId>,
}

impl TileLabels {
    pub(super) fn new(picture: &MapPicture) -> Self {
        let grid = &picture.layout.grid;
        let mut clutter = Clutter::new(picture);

        let mut labels = Vec::new();
        let mut spaces = HashSet::new();
        for tile in picture.map.tiles() {
            let lines = lines_of(picture.map.mission, tile);
            let best = middle_first(grid, tile).into_iter().min_by_key(|&it| clutter.at(it));
            let Some(space) = best.filter(|_| !lines.is_empty()) else {
                continue;
            };

            let things = clutter.things.entry(space).or_default();
            let is_under_label = !spaces.insert(space);
            let place = match *things {
                0 => Place::Middle,
                _ if is_under_label => Place::Bottom,
                _ => Place::Top,
            };
            *things += 1;
            labels.push(label(&lines, corner(grid.coord(space)), place));
        }
        Self { labels, spaces }
    }

    pub(super) fn is_in(&self, space: SpaceId) -> bool {
        self.spaces.contains(&space)
    }

    pub(super) fn draw(&self) -> Markup {
        html! {
            g font-weight="bold" fill=(INK) { @for label in &self.labels { (label) } }
        }
    }
}

/// What would make a label hard to read.
struct Clutter {
    /// How many markers and labels each space has.
    things: HashMap<SpaceId, usize>,
    /// The spaces with a pattern of terrain, or beside the marker of a door.
    busy: HashSet<SpaceId>,
}

impl Clutter {
    fn new(picture: &MapPicture) -> Self {
        let patterned = picture.spaces().filter(|&(_, terrain)| terrain != Terrain::Open);
        let mut clutter = Self {
            things: HashMap::new(),
            busy: patterned.map(|(space, _)| space).collect(),
        };
        for marker in &picture.markers {
            for &space in marker.pieces.iter().flatten() {
                match marker.kind {
                    MarkerKind::Zone(_) => {}
                    MarkerKind::Edge => _ = clutter.busy.insert(space),
                    _ => *clutter.things.entry(space).or_default() += 1,
                }
            }
        }
        clutter
    }

    fn at(&self, space: SpaceId) -> (usize, bool) {
        (
            self.things.get(&space).copied().unwrap_or(0),
            self.busy.contains(&space),
        )
    }
}

enum Line {
    Words(String),
    /// A tile's number, and its quarter turns.
    Number(String, u8),
}

/// Where in its space a label goes.
#[derive(Clone, Copy)]
enum Place {
    Middle,
    /// Above a marker.
    Top,
    /// Below another label.
    Bottom,
}

/// The author's name for the tile, its box and its number, as far as it has them.
fn lines_of(mission: &Mission, tile: &Tile) -> Vec<Line> {
    let name = tile.name.as_deref().map(spoken);
    if tile.face.is_none() {
        let parts = match name.as_deref().and_then(|name| name.rsplit_once(' ')) {
            Some((start, last_word)) => vec![start.to_owned(), last_word.to_owned()],
            None => Vec::from_iter(name),
        };
        return parts.into_iter().map(Line::Words).collect();
    }

    let label = tile_label(mission, tile);
    let mut lines = Vec::from_iter(name.map(Line::Words));
    match label.rsplit_once(' ') {
        Some((box_name, number)) => {
            lines.push(Line::Words(box_name.to_owned()));
            lines.push(Line::Number(number.to_owned(), tile.turns));
        }
        None => lines.push(Line::Number(label, tile.turns)),
    }
    lines
}

fn label(lines: &[Line], (left, top): (i32, i32), place: Place) -> Markup {
    let above_last = LINE_HEIGHT * (lines.len() as i32 - 1);
    let first_middle = match place {
        Place::Middle => top + (CELL - above_last) / 2,
        Place::Top => top + 8 - above_last,
        Place::Bottom => top + CELL - 6,
    };

    let x = left + CELL / 2;
    html! {
        @for (row, line) in (0..).zip(lines) {
            @let y = first_middle + LINE_HEIGHT * row;
            @match line {
                // The pale stroke keeps words readable over a pattern.
                Line::Words(words) => {
                    text x=(x) y=(y + 3) font-size="12" stroke=(WHITE) stroke-width="2.5" stroke-linejoin="round"
                        paint-order="stroke" { (words) }
                }
                Line::Number(number, turns) => (plate(number, *turns, (x, y))),
            }
        }
    }
}

/// Draws a tile's number with its middle at `(x, y)`, beside an arrow that points to the tile's top.
fn plate(number: &str, turns: u8, (x, y): (i32, i32)) -> Markup {
    let text_width = NUMBER_CHARACTER * columns::width(number) as i32;
    let width = text_width + ARROW_WIDTH + 2;
    let left = x - width / 2;
    html! {
        rect x=(left) y=(y - 7) width=(width) height="14" rx="3" fill=(WHITE) fill-opacity=".85" {}
        text x=(left + 1 + text_width / 2) y=(y + 5) font-size="13" { (number) }
        (shapes::arrow(turns, (left + 1 + text_width + ARROW_WIDTH / 2, y)))
    }
}
