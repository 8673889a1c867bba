//! Tables of who could shoot whom on one layout, with no figure in the way. They fill as they are read.

use crate::board::{Layout, SpaceId};
use crate::bots::forecast::LONGEST_SHOT;
use std::cell::{Cell, OnceCell};
use std::sync::Arc;

/// The range from a space that has no shot.
pub(in crate::bots) const NO_SHOT: u8 = LONGEST_SHOT as u8 + 1;
/// Marks a space that is in range, but whose line of sight has yet to be traced.
const UNTRACED: u8 = NO_SHOT + 1;
/// An enemy further off than this cannot move and still hit.
pub(in crate::bots) const MENACE_RANGE: u16 = 9;
/// The menace of an enemy in the same space.
pub(in crate::bots) const FULL_MENACE: u16 = 20;

pub(in crate::bots) struct Ranges {
    layout: Arc<Layout>,
    /// The range of a shot, by the target's space and then by the shooter's.
    shots: Vec<OnceCell<Box<[Cell<u8>]>>>,
    /// The menace of an enemy, by its space and then by the space that it threatens.
    menaces: Vec<OnceCell<Box<[u8]>>>,
}

/// The range from each space to one target.
#[derive(Clone, Copy)]
pub(in crate::bots) struct FieldOfFire<'r> {
    layout: &'r Layout,
    target: SpaceId,
    ranges: &'r [Cell<u8>],
}

impl Ranges {
    pub(in crate::bots) fn new(layout: Arc<Layout>) -> Self {
        let spaces = layout.grid.len();
        Self {
            layout,
            shots: vec![OnceCell::new(); spaces],
            menaces: vec![OnceCell::new(); spaces],
        }
    }

    pub(in crate::bots) fn on(&self, target: SpaceId) -> FieldOfFire<'_> {
        let range = |&distance: &u16| match distance {
            0 | 1 => distance as u8,
            2..=LONGEST_SHOT => UNTRACED,
            _ => NO_SHOT,
        };
        let ranges = || self.layout.distances(target).iter().map(range).map(Cell::new).collect();
        FieldOfFire {
            layout: &self.layout,
            target,
            ranges: self.shots[target.index()].get_or_init(ranges),
        }
    }

    /// How much an enemy at `enemy` is to be feared in each space: less with distance, and half as much out of sight.
    pub(in crate::bots) fn menace_of(&self, enemy: SpaceId) -> &[u8] {
        let menace = |space: SpaceId| match self.layout.distances(enemy)[space.index()] {
            distance @ ..=MENACE_RANGE => {
                (FULL_MENACE / 2 - distance) as u8 * (1 + u8::from(self.layout.sees(enemy, space)))
            }
            _ => 0,
        };
        self.menaces[enemy.index()].get_or_init(|| self.layout.grid.spaces().map(menace).collect())
    }
}

impl FieldOfFire<'_> {
    /// The range from `eye` to the target, or [`NO_SHOT`] if there is no shot.
    #[inline(always)]
    pub(in crate::bots) fn range_from(&self, eye: SpaceId) -> u8 {
        match self.ranges[eye.index()].get() {
            range @ ..=NO_SHOT => range,
            _ => self.trace(eye),
        }
    }

    #[cold]
    fn trace(&self, eye: SpaceId) -> u8 {
        let distance = self.layout.distances(self.target)[eye.index()] as u8;
        self.ranges[eye.index()].set(if self.layout.sees(eye, self.target) {
            distance
        } else {
            NO_SHOT
        });
        self.ranges[eye.index()].get().min(NO_SHOT)
    }
}
