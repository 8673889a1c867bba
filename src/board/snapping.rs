//! Where a tile can be laid so that it joins a map.

use super::{Coord, Grid, Opening, Shape};
use crate::limits;
use std::fmt;

/// Where a tile lies, and which way round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize, serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(crate) struct Placement {
    /// The top left of the rectangle round the turned tile.
    pub origin: Coord,
    /// Quarter turns clockwise.
    pub turns: u8,
}

/// As a `tile` line has it: `at E5 rotate 90`.
impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "at {}", self.origin)?;
        if self.turns > 0 {
            write!(f, " rotate {}", 90 * u32::from(self.turns))?;
        }
        Ok(())
    }
}

/// Those of the [`interlocking_placements`] that stay within the columns and rows of a map.
pub(crate) fn snap_placements(grid: &Grid, free: &[Opening], shape: &Shape, turns: u8) -> Vec<Placement> {
    let turned = shape.placed(turns, Coord::new(0, 0));
    let mut placements = interlocking_placements(grid, free, shape, turns);
    placements.retain(|Placement { origin, .. }| {
        let far_side = (origin.x + turned.width).max(origin.y + turned.height);
        origin.x.min(origin.y) >= 0 && far_side <= limits::COLUMNS_OR_ROWS
    });
    placements
}

/// The placements, in reading order, at which an opening of the turned `shape` interlocks with one of a map's `free`
/// openings, while the shape covers no space of the map's `grid`. Some may lie left of column A or above row 1.
pub(crate) fn interlocking_placements(grid: &Grid, free: &[Opening], shape: &Shape, turns: u8) -> Vec<Placement> {
    if grid.len() + shape.spaces.len() > limits::SPACES {
        return Vec::new();
    }

    let turned = shape.placed(turns, Coord::new(0, 0));
    let has_room = |origin: Coord| {
        let is_vacant = |at: &Coord| grid.at(origin.offset(at.x, at.y)).is_none();
        turned.spaces.keys().all(is_vacant)
    };

    let mut placements = Vec::new();
    for own in turned.gaps() {
        for opening in free {
            for origin in opening.origins_to_meet(&own) {
                if has_room(origin) && opening.interlocks(&own.moved_to(origin)) {
                    placements.push(Placement { origin, turns });
                }
            }
        }
    }
    placements.sort_unstable();
    placements.dedup();
    placements
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Compass, Edge};

    fn at(name: &str) -> Coord {
        Coord::parse(name).unwrap()
    }

    /// Where a cap that opens to the north, as wide as `row`, snaps to one opening of a map of these spaces.
    fn snapped(row: &str, turns: u8, spaces: &[&str], side: Compass, along: &[&str]) -> Vec<String> {
        let mut cap = Shape::from_rows([row]).unwrap();
        cap.openings = cap.spaces.keys().map(|&at| Edge::of(at, Compass::North)).collect();

        let grid = Grid::new(spaces.iter().copied().map(at));
        let free = Opening::gather(along.iter().map(|name| (at(name), side)));
        let placements = snap_placements(&grid, &free, &cap, turns);
        placements.iter().map(Placement::to_string).collect()
    }

    #[test]
    fn a_tile_snaps_only_when_it_is_turned_to_face_the_opening() {
        let room = ["B2", "B3"];
        assert_eq!(snapped("..", 3, &room, Compass::East, &room), ["at C2 rotate 270"]);
        for turns in 0..3 {
            assert!(snapped("..", turns, &room, Compass::East, &room).is_empty());
        }
    }

    #[test]
    fn a_tile_neither_covers_a_space_nor_leaves_the_page() {
        assert!(snapped("..", 0, &["A1", "B1", "B2"], Compass::South, &["A1", "B1"]).is_empty());
        assert!(snapped("..", 2, &["A1", "B1"], Compass::North, &["A1", "B1"]).is_empty());
    }

    #[test]
    fn a_wide_opening_takes_a_tile_at_each_whole_connector() {
        let room = ["A1", "B1", "C1", "D1"];
        assert_eq!(snapped("..", 0, &room, Compass::South, &room), ["at A2", "at C2"]);
    }
}
