//! Players that are not people. `docs/simulation.md` says how the bot plays.

mod answers;
mod atlas;
mod bot;
mod causes;
mod course;
mod errands;
mod forecast;
#[cfg(test)]
mod manners_tests;
mod manoeuvre;
#[cfg(test)]
mod objective_tests;
mod peril;
mod places;
mod plan;
mod ranges;
mod rolls;
mod shots;
mod skirmish;
#[cfg(test)]
mod skirmish_tests;
mod task;
#[cfg(test)]
mod tests;
mod trials;
mod turn;
mod worth;

use crate::engine::{Choice, Game, Question, Refusal, random_below};
use crate::model::Side;
use bot::Bot;
use rand_core::SeedableRng;
use rand_pcg::Pcg64Mcg;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strategy {
    /// Any legal option, each as likely as the next.
    Random,
    /// Goes for the objective.
    Bot,
}

/// More decisions than this in one activation mean that the bot is going round in circles.
const PATIENCE: u32 = 60;

/// One side's player, for any number of games at one table. It has a stream of chance of its own, so that the game's
/// dice do not depend on who plays.
pub(crate) struct Player {
    side: Side,
    bot: Option<Bot>,
    rng: Pcg64Mcg,
    options: Vec<Choice>,
    turn_length: u32,
}

impl Player {
    pub(crate) fn new(strategy: Strategy, side: Side, seed: u64) -> Self {
        let bot = (strategy == Strategy::Bot).then(|| Bot::new(side));
        Self { side, bot, rng: Self::stream(side, seed), options: Vec::new(), turn_length: 0 }
    }

    fn stream(side: Side, seed: u64) -> Pcg64Mcg {
        Pcg64Mcg::seed_from_u64(seed ^ (1 + side as u64) << 56)
    }

    /// Plays the next game just as a new player would, only faster.
    pub(crate) fn reseed(&mut self, seed: u64) {
        (self.rng, self.turn_length) = (Self::stream(self.side, seed), 0);
        self.bot.iter_mut().for_each(Bot::forget_game);
    }

    /// Nothing only if no decision is pending.
    pub(crate) fn decide(&mut self, game: &Game) -> Option<Choice> {
        let question = game.decision()?.question;
        let Some(bot) = &mut self.bot else { return self.draw(game, question) };
        if let Question::Turn(figure) = question {
            self.turn_length += 1;
            let choice = bot.take_turn(game, figure, &mut self.options).filter(|_| self.turn_length < PATIENCE);
            return Some(choice.unwrap_or(Choice::Done));
        }
        if matches!(question, Question::Activate) {
            (self.turn_length, bot.intent) = (0, None);
        }
        game.options(&mut self.options);
        let mut whim = || random_below(&mut self.rng, 1024) as f32 / 1024.0;
        bot.answer(game, question, &self.options, &mut whim).or(self.options.last().copied())
    }

    /// Any legal option, each as likely as the next. On a turn only those that are drawn are tested.
    fn draw(&mut self, game: &Game, question: Question) -> Option<Choice> {
        let Question::Turn(figure) = question else {
            game.options(&mut self.options);
            return self.options.get(random_below(&mut self.rng, self.options.len())).copied();
        };
        self.options.clear();
        game.turn_candidates(figure, &mut self.options);
        while !self.options.is_empty() {
            let drawn = self.options.swap_remove(random_below(&mut self.rng, self.options.len()));
            if !game.is_ruled_out(figure, drawn) {
                return Some(drawn);
            }
        }
        None
    }

    /// Takes the pending decision, and returns the choice.
    pub(crate) fn play(&mut self, game: &mut Game) -> Result<Choice, Refusal> {
        let choice = self.decide(game).ok_or(Refusal::NotOnOffer)?;
        self.bot.iter_mut().for_each(|bot| _ = bot.foreseen.take_if(|foreseen| foreseen.after != choice));
        match game.apply(choice) {
            // What a move action sets off may have spoilt the way that the bot had in mind.
            Err(_) if self.bot.is_some() && matches!(choice, Choice::Go(_) | Choice::Move | Choice::Strain) => {
                self.bot.iter_mut().for_each(|bot| bot.intent = None);
                self.play(game)
            }
            outcome => outcome.map(|()| choice),
        }
    }
}
