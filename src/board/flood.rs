//! Where a base of one space can get to, found a whole ring of equal cost at a time.
//! A flood finds the costs of `Routes`, but no paths.

use super::{Gait, Layout, SpaceId};
use smallvec::{SmallVec, smallvec};
use std::sync::OnceLock;

/// The bits of 256 spaces. A set of spaces is a slice of blocks.
type Block = [u64; 4];
const BLOCK: usize = 256;

/// By gait, then by space: the set of the spaces that are one step away.
#[derive(Debug, Default)]
pub(super) struct StepSets([OnceLock<Box<[Block]>>; 3]);

impl Layout {
    fn step_sets(&self, gait: Gait, blocks: usize) -> &[Block] {
        self.step_sets.0[gait as usize].get_or_init(|| {
            let mut sets = vec![Block::default(); blocks * self.grid.len()];
            for from in self.grid.spaces() {
                for to in self.steps(from, gait).map(SpaceId::index) {
                    sets[from.index() * blocks + to / BLOCK][to % BLOCK / 64] |= 1 << (to % 64);
                }
            }
            sets.into()
        })
    }

    /// Visits each space within `budget` of `start`, with its cost. `price` gives the cost of entering a space, from 1
    /// to 3.
    #[inline(always)]
    pub(crate) fn flood(
        &self,
        gait: Gait,
        start: SpaceId,
        budget: u16,
        price: impl Fn(SpaceId) -> u16,
        visit: impl FnMut(SpaceId, u16),
    ) {
        // Most maps fit in one block, and get a copy of the search with no loop over them.
        match self.grid.len().div_ceil(BLOCK) {
            1 => self.flood_in(1, gait, start, budget, price, visit),
            blocks => self.flood_in(blocks, gait, start, budget, price, visit),
        }
    }

    #[inline(always)]
    fn flood_in(
        &self,
        blocks: usize,
        gait: Gait,
        start: SpaceId,
        budget: u16,
        price: impl Fn(SpaceId) -> u16,
        mut visit: impl FnMut(SpaceId, u16),
    ) {
        let steps = self.step_sets(gait, blocks);
        let mut furthest = 0;
        // `found` holds the spaces found so far. `rings` holds the spaces that can be stepped into at each of the next
        // four costs, indexed by the cost modulo 4.
        let mut sets: SmallVec<[Block; 5]> = smallvec![Block::default(); 5 * blocks];
        let (found, rings) = sets[..5 * blocks].split_at_mut(blocks);
        let found = found.as_flattened_mut();

        found[start.index() / 64] = 1 << (start.index() % 64);
        rings[..blocks].copy_from_slice(&steps[start.index() * blocks..][..blocks]);
        for cost in 0..budget {
            for (word, found) in found.iter_mut().enumerate().take(self.grid.len().div_ceil(64)) {
                let mut fresh =
                    std::mem::take(&mut rings[usize::from(cost % 4) * blocks + word / 4][word % 4]) & !*found;
                *found |= fresh;
                while fresh != 0 {
                    let space = SpaceId::new(64 * word + fresh.trailing_zeros() as usize);
                    fresh &= fresh - 1;
                    let total = cost.saturating_add(price(space));
                    if total <= budget {
                        let ring = &mut rings[usize::from(total % 4) * blocks..][..blocks];
                        for (ring, steps) in ring.iter_mut().zip(&steps[space.index() * blocks..]) {
                            *ring = std::array::from_fn(|word| ring[word] | steps[word]);
                        }
                        furthest = furthest.max(total);
                        visit(space, total);
                    }
                }
            }

            if furthest <= cost {
                break;
            }
        }
    }
}
