//! Each tile's number, written on the map where it hides nothing.

use super::map::{EdgeMarks, Mark, feature_sign};
use crate::board::{Compass, Edge, SpaceId, Terrain};
use crate::columns;
use crate::drawing::floor_plan::{EdgeKind, FloorPlan};
use crate::drawing::tiling::{covers, middle_first};
use crate::model::Tile;
use anstyle::Style;
use std::collections::HashMap;

/// The end of a face's name, as far as a space has room for it: `02B`.
pub(super) fn number(tile: &Tile) -> Option<&str> {
    let number = tile.face.as_deref()?.rsplit('-').next()?;
    Some(columns::tail(number, 3))
}

/// Puts each number into `marks` at a bare space of its tile. Returns those that had to go on an edge instead.
pub(super) fn write_numbers(plan: &FloorPlan, tiles: &[Tile], marks: &mut HashMap<SpaceId, Mark>) -> EdgeMarks {
    let layout = plan.layout;
    let mut edge_marks = EdgeMarks::new();
    for tile in tiles {
        let Some(number) = number(tile) else { continue };
        let mark = Mark::new(number, Style::new());
        let spaces = middle_first(&layout.grid, tile);

        let is_bare = |&space: &SpaceId| {
            layout.terrain(space) == Some(Terrain::Open)
                && feature_sign(layout, space).is_none()
                && !marks.contains_key(&space)
        };
        if let Some(space) = spaces.iter().copied().find(is_bare) {
            marks.insert(space, mark);
        } else if let Some(edge) = best_edge(plan, tile, &spaces, &edge_marks) {
            edge_marks.insert(edge, mark);
        }
    }
    edge_marks
}

/// A level edge that cannot be taken for another tile's: a blank one within the tile, or else one of the map's outer wall.
fn best_edge(plan: &FloorPlan, tile: &Tile, spaces: &[SpaceId], taken: &EdgeMarks) -> Option<Edge> {
    let grid = &plan.layout.grid;
    let mut outer = None;
    for &space in spaces {
        for side in [Compass::South, Compass::North] {
            let edge = Edge::of(grid.coord(space), side);
            let beyond = grid.coord(space).towards(side);
            match plan.kind_of(edge) {
                _ if taken.contains_key(&edge) => {}
                None if covers(grid, tile, beyond) => return Some(edge),
                Some(EdgeKind::Wall) if plan.space(beyond).is_none() => outer = outer.or(Some(edge)),
                _ => {}
            }
        }
    }
    outer
}
