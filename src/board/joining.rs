//! Fitting a tile against an opening.

use super::{Compass, Coord, Edge, Shape};

/// One unbroken gap in a wall: the spaces along it, in reading order, and the side of them that is open.
#[derive(Clone, Debug)]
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

    /// Each origin at which the turned `shape` meets this opening with an opening of its own, the narrower wholly
    /// within the wider. Each origin comes with the difference between the two widths.
    pub(crate) fn fits(&self, shape: &Shape, quarter_turns: u8) -> Vec<(Coord, usize)> {
        let mut fits = Vec::new();
        for own in shape.placed(quarter_turns, Coord::new(0, 0)).gaps() {
            if own.side != self.side.opposite() {
                continue;
            }

            let slack = own.spaces.len().abs_diff(self.spaces.len());
            for shift in 0..=slack {
                let (here, there) = if own.spaces.len() > self.spaces.len() {
                    (0, shift)
                } else {
                    (shift, 0)
                };
                let beyond = self.spaces[here].towards(self.side);
                let inside = own.spaces[there];
                fits.push((beyond.offset(-inside.x, -inside.y), slack));
            }
        }
        fits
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
