//! A set of spaces that is cheap to copy, compare and look up.

use crate::board::SpaceId;
use crate::engine::{Game, Thing};
use crate::model::Sort;
use smallvec::{SmallVec, smallvec};

/// One bit for each space of the map. Most maps need no allocation.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(in crate::bots) struct Spaces(SmallVec<[u64; 4]>);

impl Spaces {
    pub(in crate::bots) fn none(game: &Game) -> Self {
        Self(smallvec![0; game.layout().grid.len().div_ceil(64)])
    }

    pub(in crate::bots) fn of(game: &Game, spaces: &[SpaceId]) -> Self {
        let mut set = Self::none(game);
        for &space in spaces {
            set.insert(space);
        }
        set
    }

    /// The spaces on the table that pass a test.
    pub(in crate::bots) fn matching(game: &Game, test: impl Fn(SpaceId) -> bool) -> Self {
        let layout = game.layout();
        let mut set = Self::none(game);
        for space in layout.grid.spaces() {
            if layout.contains(space) && test(space) {
                set.insert(space);
            }
        }
        set
    }

    /// The spaces on or adjacent to the thing. Only the spaces along a door are adjacent to it (R42).
    pub(in crate::bots) fn next_to(game: &Game, thing: Thing) -> Self {
        if matches!(game.sort_of(thing), Sort::Door | Sort::Barrier) {
            return Self::of(game, game.covers(thing));
        }
        Self::within(game, thing, 1)
    }

    pub(in crate::bots) fn within(game: &Game, thing: Thing, range: u16) -> Self {
        let layout = game.layout();
        let covered = game.covers(thing);

        // Only the rules can count to something that stands in blocking terrain.
        if covered.iter().any(|&space| layout.is_shut_in(space)) {
            let is_near = |space| {
                game.distance(thing, Thing::Space(space))
                    .is_some_and(|gap| gap <= range)
            };
            return Self::matching(game, is_near);
        }

        let mut set = Self::of(game, covered);
        for &space in covered {
            if range == 1 {
                for step in layout.steps(space, crate::board::Gait::Counting) {
                    set.insert(step);
                }
            } else {
                let distances = layout.distances(space);
                set.add(&Self::matching(game, |other| distances[other.index()] <= range));
            }
        }
        set
    }

    /// The spaces that are in sight of the thing, if no figure is in the way.
    pub(in crate::bots) fn in_sight_of(game: &Game, thing: Thing) -> Self {
        let layout = game.layout();
        let covered = game.covers(thing);
        Self::matching(game, |space| covered.iter().any(|&eye| layout.sees(eye, space)))
    }

    /// The other spaces on the table.
    pub(in crate::bots) fn outside(&self, game: &Game) -> Self {
        Self::matching(game, |space| !self.contains(space))
    }

    pub(in crate::bots) fn insert(&mut self, space: SpaceId) {
        self.0[space.index() / 64] |= 1 << (space.index() % 64);
    }

    #[inline]
    pub(in crate::bots) fn contains(&self, space: SpaceId) -> bool {
        let word = self.0.get(space.index() / 64);
        word.is_some_and(|word| word >> (space.index() % 64) & 1 == 1)
    }

    pub(in crate::bots) fn contains_any(&self, spaces: &[SpaceId]) -> bool {
        spaces.iter().any(|&space| self.contains(space))
    }

    pub(in crate::bots) fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    pub(in crate::bots) fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub(in crate::bots) fn add(&mut self, other: &Self) {
        for (word, more) in self.0.iter_mut().zip(&other.0) {
            *word |= more;
        }
    }

    pub(in crate::bots) fn common(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(a, b)| a & b).collect())
    }

    pub(in crate::bots) fn iter(&self) -> impl Iterator<Item = SpaceId> {
        self.0.iter().enumerate().flat_map(|(index, &word)| {
            let mut left = word;
            std::iter::from_fn(move || {
                let bit = (left != 0).then(|| left.trailing_zeros() as usize)?;
                left &= left - 1;
                Some(SpaceId::new(64 * index + bit))
            })
        })
    }
}
