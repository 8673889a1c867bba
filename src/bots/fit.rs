//! Fits one side's weights by self-play, with SPSA. Every weight is nudged at once, up or down at random, and a game is
//! played with the nudge and again with its opposite. If only one of the two is won, the weights move a little that way.

use super::quick::Bot;
use super::tables::Tables;
use super::{Policy, Weights, take_decision};
use crate::engine::{Choice, Game, Lineup, Question, RuleIndex};
use crate::model::Side;
use foldhash::quality::FixedState;
use std::hash::BuildHasher;
use std::ops::Range;
use std::rc::Rc;

/// How far one pair of games moves a weight, in its steps.
const RATE: f32 = 0.012;
/// Games that are nearly all lost teach nothing. So the other side sits out a share of its turns, which is raised or
/// lowered by so much after each game until the side wins this often.
const HANDICAP_STEP: f32 = 0.02;
const WANTED_WINS: f32 = 0.35;
const MOST_HANDICAP: f32 = 0.6;

/// One mission, with its two players.
struct Arena<'t> {
    rule_index: &'t RuleIndex<'t>,
    lineup: &'t Lineup,
    side: Side,
    learner: Bot,
    rival: Bot,
    handicap: f32,
}

/// Plays one pair of games for each seed, on each mission in turn.
pub(crate) fn fit(missions: &[(RuleIndex, Lineup)], side: Side, mut weights: Weights, seeds: Range<u64>) -> Weights {
    let mut arenas = Vec::new();
    for (rule_index, lineup) in missions {
        let tables = Rc::new(Tables::default());
        arenas.push(Arena {
            rule_index,
            lineup,
            side,
            learner: Bot::new(side, 0, Rc::clone(&tables)),
            rival: Bot::new(side.rival(), 0, tables),
            handicap: 0.1,
        });
    }

    for (seed, index) in seeds.zip((0..arenas.len()).cycle()) {
        let arena = &mut arenas[index];
        let [up, down] = [1.0, -1.0].map(|by| arena.wins(nudged(weights, seed, by), seed));

        weights = nudged(weights, seed, RATE * (up - down));
        arena.handicap = (arena.handicap + HANDICAP_STEP * (2.0 * WANTED_WINS - up - down)).clamp(0.0, MOST_HANDICAP);
    }
    weights
}

/// Moves every weight up or down by `by` of its steps. The seed settles which way each weight goes.
fn nudged(mut weights: Weights, seed: u64, by: f32) -> Weights {
    for knob in weights.knobs() {
        let sign = if chance((seed, knob.name)) < 0.5 { 1.0 } else { -1.0 };
        *knob.value += sign * by * knob.step;
    }
    weights
}

/// A number from 0 to 1 that is always the same for the same key.
fn chance(key: impl std::hash::Hash) -> f32 {
    (FixedState::default().hash_one(key) >> 48) as f32 / 65536.0
}

impl Arena<'_> {
    /// Plays one game, and returns 1 if the learner wins it or 0 if not.
    fn wins(&mut self, weights: Weights, seed: u64) -> f32 {
        let mut game = Game::new(self.rule_index, self.lineup, seed, false);
        self.learner.weights = Some(weights);
        self.learner.start_game(seed);
        self.rival.start_game(seed);

        while let Some(prompt) = game.prompt() {
            let played = match prompt.question {
                _ if prompt.side == self.side => take_decision(&mut self.learner, &mut game).is_ok(),
                Question::Turn(id) if chance((seed, game.round(), id)) < self.handicap => {
                    game.apply(Choice::Done).is_ok()
                }
                _ => take_decision(&mut self.rival, &mut game).is_ok(),
            };
            if !played {
                break;
            }
        }
        f32::from(u8::from(game.winner() == Some(self.side)))
    }
}
