//! Players that are not people. `docs/bots.md` says how they play.

mod expert;
#[cfg(feature = "internals")]
mod fit;
mod forecast;
mod ground;
mod guesser;
mod quick;
mod route;
mod solve;
mod survey;
mod tables;
#[cfg(test)]
mod tests;
mod weights;

#[cfg(feature = "internals")]
pub(crate) use fit::fit;
pub(crate) use route::Job;
pub(crate) use solve::{BOT_GAMES, Budget, Hindrance, Manner, Obstacle, Solution, Solver, doubt, solve};
pub(crate) use survey::Surveyor;
#[cfg(feature = "internals")]
pub(crate) use weights::Weights;

use crate::engine::{Choice, Game, Prompt, Question, Refusal, random_below};
use crate::model::Side;
use expert::Expert;
use quick::Bot;
use rand_core::SeedableRng;
use rand_pcg::Pcg64Mcg;
use std::rc::Rc;
use tables::Tables;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strategy {
    /// Any legal option, each as likely as the next.
    Random,
    /// Follows its route to a win, and weighs each move quickly.
    Bot,
    /// Plays out several plans before it picks one.
    Expert,
}

/// After this many refused choices, a player falls back on any choice that the rules allow.
const MOST_REFUSALS: usize = 4;

/// A way of playing. It is shown a prompt and not the game, so its choice can hang only on what its side knows, on its
/// own memory, and on its seed.
trait Policy {
    fn decide(&mut self, prompt: &Prompt) -> Option<Choice>;

    /// Tells the player that the rules have refused its last choice.
    fn think_again(&mut self, _refused: Choice) {}

    fn start_game(&mut self, seed: u64) {
        self.forget_plans(seed);
    }

    fn forget_plans(&mut self, seed: u64);
}

/// Each player has a stream of chance of its own, so that the game's dice do not depend on who plays.
fn stream(side: Side, seed: u64) -> Pcg64Mcg {
    Pcg64Mcg::seed_from_u64(seed ^ (1 + side as u64) << 56)
}

struct Random {
    side: Side,
    rng: Pcg64Mcg,
    options: Vec<Choice>,
}

impl Random {
    fn new(side: Side, seed: u64) -> Self {
        Self {
            side,
            rng: stream(side, seed),
            options: Vec::new(),
        }
    }
}

impl Policy for Random {
    fn decide(&mut self, prompt: &Prompt) -> Option<Choice> {
        prompt.draw_option(&mut self.options, |bound| random_below(&mut self.rng, bound))
    }

    fn forget_plans(&mut self, seed: u64) {
        self.rng = stream(self.side, seed);
    }
}

/// Declines whatever it may, and otherwise takes any option.
struct Passive(Random);

impl Policy for Passive {
    fn decide(&mut self, prompt: &Prompt) -> Option<Choice> {
        let can_decline = matches!(prompt.question, Question::Turn(_)) || prompt.allows(Choice::Done);
        if can_decline {
            Some(Choice::Done)
        } else {
            self.0.decide(prompt)
        }
    }

    fn forget_plans(&mut self, seed: u64) {
        self.0.forget_plans(seed);
    }
}

/// Takes the pending decision, and returns the choice.
fn take_decision(policy: &mut dyn Policy, game: &mut Game) -> Result<Choice, Refusal> {
    for _ in 0..MOST_REFUSALS {
        let choice = policy
            .decide(&game.prompt().ok_or(Refusal::GameOver)?)
            .ok_or(Refusal::NotOnOffer)?;
        if game.apply(choice).is_ok() {
            return Ok(choice);
        }
        policy.think_again(choice);
    }

    let choice = last_resort(&game.prompt().ok_or(Refusal::GameOver)?).ok_or(Refusal::NotOnOffer)?;
    game.apply(choice).map(|()| choice)
}

fn last_resort(prompt: &Prompt) -> Option<Choice> {
    Passive(Random::new(prompt.side, 0)).decide(prompt)
}

/// One side's player, for any number of games of one mission.
pub(crate) struct Player(Box<dyn Policy>);

impl Player {
    pub(crate) fn new(strategy: Strategy, side: Side, seed: u64) -> Self {
        Self::with_tables(strategy, side, seed, Rc::default())
    }

    fn with_tables(strategy: Strategy, side: Side, seed: u64, tables: Rc<Tables>) -> Self {
        Self(match strategy {
            Strategy::Random => Box::new(Random::new(side, seed)),
            Strategy::Bot => Box::new(Bot::new(side, seed, tables)),
            Strategy::Expert => Box::new(Expert::new(side, seed, tables)),
        })
    }

    /// A player that does nothing unless it must.
    #[cfg(test)]
    pub(crate) fn passive(side: Side, seed: u64) -> Self {
        Self(Box::new(Passive(Random::new(side, seed))))
    }

    /// Readies the player for a new game. It then plays as a new player would, but keeps its cached tables.
    pub(crate) fn reseed(&mut self, seed: u64) {
        self.0.start_game(seed);
    }

    /// Forgets all but what the player has found out about the secrets, and starts a new stream of chance.
    pub(crate) fn forget_plans(&mut self, seed: u64) {
        self.0.forget_plans(seed);
    }

    /// Takes the pending decision, and returns the choice.
    pub(crate) fn play(&mut self, game: &mut Game) -> Result<Choice, Refusal> {
        take_decision(self.0.as_mut(), game)
    }

    /// The choice that [`Self::play`] would take.
    pub(crate) fn advise(&mut self, prompt: &Prompt) -> Option<Choice> {
        for _ in 0..MOST_REFUSALS {
            let choice = self.0.decide(prompt)?;
            if prompt.allows(choice) {
                return Some(choice);
            }
            self.0.think_again(choice);
        }
        last_resort(prompt)
    }
}
