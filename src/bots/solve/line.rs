//! One game, usually against a side that passes, with every decision and die kept.

use super::{Budget, Manner, Solution, SolvedStep};
use crate::bots::quick::{Bot, Style};
use crate::bots::tables::Tables;
use crate::bots::weights::Weights;
use crate::bots::{Passive, Policy, Random, last_resort};
use crate::engine::{Choice, Game, Lineup, Question, RuleIndex};
use crate::model::{Colour, Face, Side, Symbol, Symbols};
use std::rc::Rc;

/// How many dice of each colour are loaded: more than one decision usually rolls.
const LOADED: usize = 4;
/// A search cannot afford to play each of its many lines for longer.
const MOST_ROUNDS: i32 = 30;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dice {
    Kind,
    Fair,
}

#[derive(Clone)]
pub(super) struct Line<'t> {
    pub game: Game<'t>,
    pub side: Side,
    pub bot: Bot,
    pub budget: Budget,
    pub last_round: i32,
    manner: Manner,
    /// The other side's bot, which only [`Manner::AgainstBot`] has.
    enemy_bot: Option<Box<Bot>>,
    seed: u64,
    dice: Dice,
    /// The figure's last deed was an interaction or one of the mission's actions, so any roll is likely to be a test.
    is_testing: bool,
    steps: Vec<Rc<SolvedStep>>,
}

impl<'t> Line<'t> {
    pub(super) fn new(
        rule_index: &'t RuleIndex<'t>,
        lineup: &'t Lineup,
        side: Side,
        seed: u64,
        dice: Dice,
        tables: &Rc<Tables>,
    ) -> Self {
        Self {
            game: Game::new(rule_index, lineup, seed, false),
            side,
            bot: Bot::new(side, seed, Rc::clone(tables)).imagining(seed),
            budget: Budget::unlimited(),
            last_round: MOST_ROUNDS,
            manner: Manner::Usual,
            enemy_bot: None,
            seed,
            dice,
            is_testing: false,
            steps: Vec::new(),
        }
    }

    pub(super) fn take_up(&mut self, manner: Manner, tables: &Rc<Tables>) {
        self.manner = manner;
        if matches!(manner, Manner::Rushing | Manner::Heedless) {
            self.bot.orders.style = Style::Rush;
        }
        if manner == Manner::Heedless {
            self.bot.orders.ignores_rival = true;
            self.bot.weights = Some(Weights {
                fear: 0.0,
                fear_of_losing: 0.0,
                ..*Weights::of(self.side)
            });
        }
        if manner == Manner::AgainstBot {
            let bot = Bot::new(self.side.rival(), self.seed, Rc::clone(tables));
            self.enemy_bot = Some(Box::new(bot.imagining(self.seed)));
        }
    }

    pub(super) fn is_won(&self) -> bool {
        self.game.winner() == Some(self.side)
    }

    pub(super) fn solution(&self) -> Solution {
        Solution {
            seed: self.seed,
            steps: self.steps.iter().map(|step| SolvedStep::clone(step)).collect(),
        }
    }

    /// The question, if it is the side's own to answer.
    pub(super) fn own_question(&self) -> Option<Question<'t>> {
        self.game
            .prompt()
            .filter(|prompt| prompt.side == self.side)
            .map(|prompt| prompt.question)
    }

    /// Plays up to the side's next activation. Returns whether the game goes on.
    pub(super) fn play_to_next_activation(&mut self) -> bool {
        while !matches!(self.own_question(), Some(Question::Activate)) {
            if !self.play_a_decision() {
                return false;
            }
        }
        true
    }

    pub(super) fn play_an_activation(&mut self) -> bool {
        self.play_a_decision() && self.play_to_next_activation()
    }

    pub(super) fn play_a_decision(&mut self) -> bool {
        let can_go_on = self.game.round() <= self.last_round && !self.budget.is_spent();
        let Some(prompt) = self.game.prompt().filter(|_| can_go_on) else {
            return false;
        };

        let is_own = prompt.side == self.side;
        let mut bot = if is_own {
            Some(&mut self.bot).filter(|_| self.manner != Manner::Aimless)
        } else {
            self.enemy_bot.as_deref_mut()
        };
        let random = || Random::new(prompt.side, self.seed << 16 ^ u64::from(prompt.decisions()));
        let mut choice = match &mut bot {
            Some(bot) => bot.decide(&prompt),
            None if is_own || self.manner == Manner::AgainstRandom => random().decide(&prompt),
            None => Passive(random()).decide(&prompt),
        };
        if self.manner == Manner::Peaceful && matches!(choice, Some(Choice::Attack { .. })) {
            choice = Some(Choice::Move);
        }

        let allowed = choice.filter(|&choice| prompt.allows(choice));
        if let (Some(refused), None, Some(bot)) = (choice, allowed, bot) {
            bot.think_again(refused);
        }
        match allowed.or_else(|| last_resort(&prompt)) {
            Some(choice) => self.apply(choice),
            None => false,
        }
    }

    pub(super) fn apply(&mut self, choice: Choice) -> bool {
        self.budget.spend(1);
        if matches!(self.own_question(), Some(Question::Turn(_))) {
            let is_the_missions = |source: crate::engine::Source| self.game.rule_index().card_of(source.rule).is_none();
            self.is_testing = matches!(choice, Choice::Interact { .. })
                || matches!(choice, Choice::Use(source) if is_the_missions(source));
        }

        let mut dice = self.kind_dice();
        for &face in &dice {
            self.game.load_die(face);
        }
        let is_applied = self.game.apply(choice).is_ok();
        for unused in self.game.unload_dice() {
            if let Some(index) = dice.iter().position(|&face| face == unused) {
                dice.remove(index);
            }
        }

        self.steps.push(Rc::new(SolvedStep { dice, choice }));
        is_applied
    }

    /// The faces to load when the side's own figure rolls: good attack dice and poor defense dice. Others roll fairly.
    fn kind_dice(&self) -> Vec<Face> {
        let game = &self.game;
        let roller = game
            .current_roll()
            .map(|roll| roll.roller)
            .or(game.activation().map(|turn| turn.figure));
        let is_enemy_order = matches!(game.decision().map(|it| it.question), Some(Question::Target(id)) if game.figure(id).side != self.side);
        let Some(roller) = roller.filter(|_| self.dice == Dice::Kind && !is_enemy_order) else {
            return Vec::new();
        };
        if game.figure(roller).side != self.side {
            return Vec::new();
        }

        let is_a_test = self.is_testing && game.attack().is_none();
        let merit = |face: &Symbols| {
            let attack = if is_a_test {
                8 * face[Symbol::Surge] + face[Symbol::Damage]
            } else {
                4 * face[Symbol::Damage] + 3 * face[Symbol::Surge] + 2 * face[Symbol::Accuracy]
            };
            attack - 3 * face[Symbol::Block] - 2 * face[Symbol::Evade] - 20 * face[Symbol::Dodge]
        };

        let mut dice = Vec::new();
        for colour in Colour::ATTACK.into_iter().chain(Colour::DEFENSE) {
            let faces = game.mission().catalog.dice.faces(colour);
            let number = (0..faces.len())
                .max_by_key(|&number| merit(&faces[number]))
                .unwrap_or(0) as u8;
            dice.extend([Face { colour, number }; LOADED]);
        }
        dice
    }
}
