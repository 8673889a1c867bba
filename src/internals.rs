//! What the benchmarks time. It is no part of the public face, and may change at any time.

use crate::compile::{self, Library};
use crate::model::{Colour, Mission, Symbol, Tally};
use crate::odds::Matchup;

pub struct Map(Mission);

impl Map {
    pub fn of(source: &str) -> Self {
        Self(compile::compile(source, &Library::stock().catalog).mission)
    }

    /// Lays the map out afresh, with doors open, and asks about every pair. Returns the pairs, and those in sight.
    pub fn sight_of_all_pairs(&self) -> (usize, usize) {
        let map = &self.0.map;
        let layout = map.board.fresh_layout(&map.doors_open());
        let seen_from = |from| layout.grid.spaces().filter(|&to| layout.sees(from, to)).count();
        (layout.grid.len().pow(2), layout.grid.spaces().map(seen_from).sum())
    }
}

/// The mean damage of one die of each colour against black, at four spaces, with three surge abilities and a reroll.
pub fn four_dice_with_a_reroll() -> Option<f64> {
    let surges = [(Symbol::Damage, 2), (Symbol::Pierce, 2), (Symbol::Accuracy, 2)];
    let matchup = Matchup {
        attack: Colour::ATTACK.to_vec(),
        defense: vec![Colour::Black],
        surges: surges.map(|(symbol, amount)| (1, Tally::of(symbol, amount))).to_vec(),
        distance: Some(4),
        rerolls: 1,
        ..Matchup::default()
    };
    matchup.odds(&Library::stock().catalog.dice).map(|odds| odds.mean())
}
