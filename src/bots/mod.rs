//! Players that are not people.

mod goals;
mod simple;
#[cfg(test)]
mod tests;

use crate::engine::{Choice, Game, random_below};
use crate::model::Side;
use rand_core::SeedableRng;
use rand_pcg::Pcg64Mcg;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strategy {
    /// Any legal option, each as likely as the next.
    Random,
    /// Heads for the nearest objective or enemy, and attacks what it can.
    Simple,
}

/// It has a stream of chance of its own, so that the game's dice do not depend on who plays.
pub(crate) struct Player {
    strategy: Strategy,
    rng: Pcg64Mcg,
    options: Vec<Choice>,
}

impl Player {
    pub(crate) fn new(strategy: Strategy, side: Side, seed: u64) -> Self {
        Self { strategy, rng: Pcg64Mcg::seed_from_u64(seed ^ (1 + side as u64) << 56), options: Vec::new() }
    }

    /// Nothing only if no decision is pending.
    pub(crate) fn decide(&mut self, game: &Game) -> Option<Choice> {
        game.options(&mut self.options);
        let any = self.options.get(random_below(&mut self.rng, self.options.len())).copied()?;
        Some(match self.strategy {
            Strategy::Random => any,
            Strategy::Simple => simple::decide(game, game.decision()?.question, &self.options).unwrap_or(any),
        })
    }

    /// Takes the pending decision.
    pub(crate) fn play(&mut self, game: &mut Game) -> Result<(), crate::engine::Refusal> {
        game.apply(self.decide(game).ok_or(crate::engine::Refusal::NotOnOffer)?)
    }
}
