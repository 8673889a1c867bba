//! The outline and terrain of one tile face or home-made area.

use super::{Barrier, Compass, Coord, Edge, Terrain};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default)]
pub(crate) struct Shape {
    pub width: i32,
    pub height: i32,
    pub spaces: BTreeMap<Coord, Terrain>,
    /// The parts of the outline that are not wall.
    pub openings: Vec<Edge>,
    pub barriers: Vec<(Edge, Barrier)>,
}

impl Shape {
    /// Reads rows of terrain marks. The error is the first unknown mark and its place.
    pub(crate) fn from_rows<'a>(rows: impl IntoIterator<Item = &'a str>) -> Result<Self, (char, Coord)> {
        let mut shape = Self::default();
        for (y, row) in (0..).zip(rows) {
            shape.height = y + 1;
            for (x, mark) in (0..).zip(row.chars()) {
                shape.width = shape.width.max(x + 1);
                let at = Coord::new(x, y);
                if mark != Terrain::NOTHING {
                    shape.spaces.insert(at, Terrain::from_mark(mark).ok_or((mark, at))?);
                }
            }
        }
        Ok(shape)
    }

    /// Each edge with a space of the shape on one side only: that space, and the side.
    pub(crate) fn outline(&self) -> impl Iterator<Item = (Coord, Compass)> {
        let sides = self
            .spaces
            .keys()
            .flat_map(|&space| Compass::ALL.map(|side| (space, side)));
        sides.filter(|&(space, side)| !self.spaces.contains_key(&space.towards(side)))
    }

    /// The walls of a tile: its outline, less the openings.
    pub(crate) fn walls(&self) -> impl Iterator<Item = Edge> {
        self.outline()
            .map(|(space, side)| Edge::of(space, side))
            .filter(|edge| !self.openings.contains(edge))
    }

    /// Where one of its spaces is in the shape that [`Self::placed`] gives.
    pub(crate) fn placed_space(&self, at: Coord, quarter_turns: u8, origin: Coord) -> Coord {
        let (x, y) = match quarter_turns % 4 {
            0 => (at.x, at.y),
            1 => (self.height - 1 - at.y, at.x),
            2 => (self.width - 1 - at.x, self.height - 1 - at.y),
            _ => (at.y, self.width - 1 - at.x),
        };
        origin.offset(x, y)
    }

    /// The shape turned clockwise, with the top left of its bounding box at `origin`.
    pub(crate) fn placed(&self, quarter_turns: u8, origin: Coord) -> Self {
        let (width, height) = (self.width, self.height);
        let space = |at: Coord| self.placed_space(at, quarter_turns, origin);
        let edge = |edge: Edge| {
            let [a, b] = edge.flanks().map(space);
            Edge {
                start: a.max(b),
                vertical: a.y == b.y,
            }
        };

        let sideways = quarter_turns % 2 == 1;
        Self {
            width: if sideways { height } else { width },
            height: if sideways { width } else { height },
            spaces: self.spaces.iter().map(|(&at, &terrain)| (space(at), terrain)).collect(),
            openings: self.openings.iter().copied().map(edge).collect(),
            barriers: self.barriers.iter().map(|&(at, barrier)| (edge(at), barrier)).collect(),
        }
    }
}
