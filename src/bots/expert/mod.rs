//! `expert`, the searching player.
//!
//! It has far too little time for a tree of single moves. So it searches among whole plans: a style for the side, who
//! goes next and on what errand, or an option of an event. The bot plays each plan out, for both sides, in games dealt
//! from the expert's own view. Every plan meets the same dice, and the worse half is dropped each time.
//! While the end of a large game is too far off to play out, it plays as the bot does.
//! The budget is counted in decisions, so a seed gives the same game on every machine.

pub(super) mod plans;
mod search;

use super::Policy;
use super::quick::Bot;
use super::tables::Tables;
use crate::engine::{Choice, Prompt, Question};
use crate::model::Side;
use plans::Plan;
use rand_core::Rng;
use rand_pcg::Pcg64Mcg;
use search::Search;
use std::rc::Rc;

/// With more options than this, the bot's own choice stands.
const MOST_OPTIONS: usize = 12;

pub(super) struct Expert {
    side: Side,
    tables: Rc<Tables>,
    /// The bot that carries out the plan that was picked.
    bot: Bot,
    rng: Pcg64Mcg,
    options: Vec<Choice>,
}

impl Expert {
    pub(super) fn new(side: Side, seed: u64, tables: Rc<Tables>) -> Self {
        Self {
            side,
            bot: Bot::new(side, seed, Rc::clone(&tables)),
            tables,
            rng: super::stream(side, !seed),
            options: Vec::new(),
        }
    }

    fn search<'s, 'g, 't>(&'s mut self, prompt: &'s Prompt<'g, 't>) -> Search<'s, 'g, 't> {
        Search::new(prompt, &self.bot, &self.tables, self.rng.next_u64())
    }

    /// Whether the question is a choice between a few things that the game may turn on.
    fn is_worth_a_search(&self, prompt: &Prompt) -> bool {
        let is_weighty = match prompt.question {
            Question::Choose { scope, .. } | Question::Pick { scope, .. } => scope.bearer().is_none(),
            Question::Deploy
            | Question::Point(_)
            | Question::WhichWave
            | Question::ExtraActivation
            | Question::Zone => true,
            _ => false,
        };
        is_weighty && (2..=MOST_OPTIONS).contains(&self.options.len()) && prompt.round() > 0
    }
}

impl Policy for Expert {
    fn decide(&mut self, prompt: &Prompt) -> Option<Choice> {
        if matches!(prompt.question, Question::Turn(_)) {
            return self.bot.decide(prompt);
        }
        prompt.options(&mut self.options);

        if matches!(prompt.question, Question::Activate) {
            let options = self.options.clone();
            self.bot.orders = self.search(prompt).best_orders(&options);
            return self.bot.decide(prompt);
        }

        let usual = self.bot.decide(prompt)?;
        if !self.is_worth_a_search(prompt) {
            return Some(usual);
        }
        let others = self.options.iter().copied().filter(|&other| other != usual);
        let answers = std::iter::once(usual).chain(others);
        let plans = answers
            .map(|answer| Plan {
                answer: Some(answer),
                orders: self.bot.orders.clone(),
            })
            .collect();
        self.search(prompt).best_answer(plans)
    }

    fn think_again(&mut self, refused: Choice) {
        self.bot.think_again(refused);
    }

    fn start_game(&mut self, seed: u64) {
        self.bot.start_game(seed);
        self.rng = super::stream(self.side, !seed);
    }

    fn forget_plans(&mut self, seed: u64) {
        self.bot.forget_plans(seed);
        self.rng = super::stream(self.side, !seed);
    }
}
