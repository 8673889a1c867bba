//! Fitting a tile against an opening.

use super::{Compass, Coord, Edge, Shape};
use crate::words;
use std::fmt;

/// The spaces along one jigsaw connector. A wider opening is a row of them.
const CONNECTOR_WIDTH: usize = 2;

/// One unbroken gap in a wall: the spaces along it, in reading order, and the side of them that is open.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Opening {
    pub side: Compass,
    pub spaces: Vec<Coord>,
}

impl Opening {
    /// Gathers the open sides of spaces into openings, north first and then in reading order.
    pub(crate) fn gather(sides: impl IntoIterator<Item = (Coord, Compass)>) -> Vec<Self> {
        let mut sides: Vec<_> = sides.into_iter().collect();
        sides.sort_by_key(|&(at, side)| (side as u8, at));

        let mut openings: Vec<Self> = Vec::new();
        for (at, side) in sides {
            let along = if matches!(side, Compass::North | Compass::South) {
                Compass::West
            } else {
                Compass::North
            };
            match openings
                .iter_mut()
                .rfind(|it| it.side == side && it.spaces.last() == Some(&at.towards(along)))
            {
                Some(opening) => opening.spaces.push(at),
                None => openings.push(Self { side, spaces: vec![at] }),
            }
        }
        openings
    }

    pub(crate) fn edges(&self) -> impl Iterator<Item = Edge> {
        self.spaces.iter().map(|&at| Edge::of(at, self.side))
    }

    /// The spaces along each of its jigsaw connectors.
    pub(crate) fn connectors(&self) -> impl Iterator<Item = &[Coord]> {
        self.spaces.chunks(CONNECTOR_WIDTH)
    }

    /// This opening of a shape at A1, once the shape is at `origin`.
    pub(crate) fn moved_to(&self, origin: Coord) -> Self {
        Self {
            side: self.side,
            spaces: self.spaces.iter().map(|at| origin.offset(at.x, at.y)).collect(),
        }
    }

    /// Each origin at which the turned `shape` meets this opening with an opening of its own, the narrower wholly
    /// within the wider. Each origin comes with the difference between the two widths.
    pub(crate) fn fits(&self, shape: &Shape, quarter_turns: u8) -> Vec<(Coord, usize)> {
        let mut fits = Vec::new();
        for own in shape.placed(quarter_turns, Coord::new(0, 0)).gaps() {
            let slack = own.spaces.len().abs_diff(self.spaces.len());
            fits.extend(self.origins_to_meet(&own).map(|origin| (origin, slack)));
        }
        fits
    }

    /// Each origin at which `own`, an opening of a shape at A1, faces this one, the narrower wholly within the wider.
    pub(super) fn origins_to_meet(&self, own: &Self) -> impl Iterator<Item = Coord> {
        let slack = own.spaces.len().abs_diff(self.spaces.len());
        let ways = if own.side == self.side.opposite() { slack + 1 } else { 0 };

        (0..ways).map(move |shift| {
            let (here, there) = if own.spaces.len() > self.spaces.len() {
                (0, shift)
            } else {
                (shift, 0)
            };
            let inside = own.spaces[there];
            self.spaces[here].towards(self.side).offset(-inside.x, -inside.y)
        })
    }

    /// Whether the connectors of two openings line up. The openings must face each other, and have an edge in common.
    pub(crate) fn interlocks(&self, other: &Self) -> bool {
        let [a, b] = [self, other].map(|opening| {
            let along = |at: Coord| match opening.side {
                Compass::North | Compass::South => at.x,
                Compass::East | Compass::West => at.y,
            };
            let first = along(opening.spaces[0]);
            first..first + opening.spaces.len() as i32
        });

        if a.len() % CONNECTOR_WIDTH == 0 && b.len() % CONNECTOR_WIDTH == 0 {
            return (a.start.abs_diff(b.start) as usize).is_multiple_of(CONNECTOR_WIDTH);
        }
        // A pack's tile may have openings of any width. Then the narrower has to lie within the wider.
        a.start <= b.start && b.end <= a.end || b.start <= a.start && a.end <= b.end
    }
}

/// As the language names edges: `east of E2, E3`.
impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {}", self.side.word(), words::joined(&self.spaces, ", "))
    }
}

impl Shape {
    pub(crate) fn gaps(&self) -> Vec<Opening> {
        Opening::gather(
            self.outline()
                .filter(|&(at, side)| self.openings.contains(&Edge::of(at, side))),
        )
    }
}
