//! Each tile's number and name, written in the clear space nearest to its middle.

use super::markers::MarkerKind;
use super::shapes::PAPER;
use super::{CELL, MapPicture, corner};
use crate::board::{Grid, SpaceId, Terrain};
use crate::model::{Mission, Tile, spaces_in};
use crate::wording::{spoken, tile_label};
use maud::{Markup, html};
use std::collections::HashSet;

const LINE_HEIGHT: i32 = 14;

pub(super) fn tile_labels(picture: &MapPicture) -> Markup {
    let grid = &picture.layout.grid;
    let mut clutter = Clutter::new(picture);

    let mut labels = Vec::new();
    for tile in picture.map.tiles() {
        if tile.face.is_none() && tile.name.is_none() {
            continue;
        }
        let Some(space) = clutter.best_space(grid, tile) else {
            continue;
        };
        let is_clear = clutter.covered.insert(space);
        let lines = lines_of(picture.map.mission, tile);
        labels.push(label(&lines, corner(grid.coord(space)), is_clear));
    }

    // The pale stroke keeps a label readable over a pattern.
    html! {
        g font-weight="bold" fill="#3c4049" stroke=(PAPER) stroke-width="3" stroke-linejoin="round"
            paint-order="stroke" {
            @for label in labels { (label) }
        }
    }
}

/// The spaces in which a label would be hard to read.
struct Clutter {
    /// The spaces under a marker or another label.
    covered: HashSet<SpaceId>,
    /// The spaces with a pattern of terrain, or beside the marker of a door.
    busy: HashSet<SpaceId>,
}

impl Clutter {
    fn new(picture: &MapPicture) -> Self {
        let patterned = picture.spaces().filter(|&(_, terrain)| terrain != Terrain::Open);
        let mut clutter = Self {
            covered: HashSet::new(),
            busy: patterned.map(|(space, _)| space).collect(),
        };
        for marker in &picture.markers {
            let spaces = marker.pieces.iter().flatten();
            match marker.kind {
                MarkerKind::Zone(_) => {}
                MarkerKind::Edge => clutter.busy.extend(spaces),
                _ => clutter.covered.extend(spaces),
            }
        }
        clutter
    }

    fn best_space(&self, grid: &Grid, tile: &Tile) -> Option<SpaceId> {
        let coords = || spaces_in(&tile.spaces).map(|space| grid.coord(space));
        let count = coords().count() as i32;
        let sum_x: i32 = coords().map(|at| at.x).sum();
        let sum_y: i32 = coords().map(|at| at.y).sum();

        spaces_in(&tile.spaces).min_by_key(|space| {
            let at = grid.coord(*space);
            // Scaled by the count, which keeps it a whole number.
            let from_middle = (at.x * count - sum_x).abs() + (at.y * count - sum_y).abs();
            (self.covered.contains(space), self.busy.contains(space), from_middle)
        })
    }
}

/// The tile's box, its number and the author's name for it, as far as it has them.
fn lines_of(mission: &Mission, tile: &Tile) -> Vec<String> {
    let label = tile_label(mission, tile);
    let mut lines = match label.rsplit_once(' ') {
        Some((start, last_word)) => vec![start.to_owned(), last_word.to_owned()],
        None => vec![label],
    };
    if let (Some(_), Some(name)) = (&tile.face, &tile.name) {
        lines.push(spoken(name));
    }
    lines
}

/// Draws a label in the middle of a clear space, or at the top of any other.
fn label(lines: &[String], (left, top): (i32, i32), is_clear: bool) -> Markup {
    let first_line = if is_clear {
        top + 32 - LINE_HEIGHT * lines.len() as i32 / 2
    } else {
        top + 8
    };
    html! {
        @for (row, line) in (0..).zip(lines) {
            @let size = if line.starts_with(char::is_numeric) { 14 } else { 12 };
            text x=(left + CELL / 2) y=(first_line + LINE_HEIGHT * row) font-size=(size) { (line) }
        }
    }
}
