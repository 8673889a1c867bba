//! `bot`, the quick player. It follows its route, and weighs each move by one measure: points of damage.
//!
//! A step towards a task is worth more the more of the time that is left the route takes. So the same sums make it
//! fight when it has time, and run when it has none.

mod answers;
mod benefits;
mod course;
mod errands;
mod judge;
mod landmarks;
mod looking;
mod manoeuvre;
mod orders;
mod outlook;
mod peril;
mod places;
mod purchases;
mod rolls;
mod shots;
mod skirmish;
mod tokens;
mod trials;
mod turn;
mod worth;

pub(super) use orders::{Order, Orders, Style};
pub(super) use outlook::Outlook;
pub(super) use trials::{actions_to_go, material};
#[cfg(test)]
pub(super) use {shots::includes_attack, trials::only_moves};

use super::Policy;
use super::guesser::Guesser;
use super::route::Job;
use super::tables::Tables;
use super::weights::Weights;
use crate::engine::{Activation, Choice, FigureId, Game, Prompt, Question};
use crate::model::Side;
use judge::Judge;
use looking::{Digest, Stamp, stamp_of};
use outlook::Experience;
use rand_core::Rng;
use rand_pcg::Pcg64Mcg;
use std::rc::Rc;
use trials::Risk;
use turn::{Intent, Move};

/// More decisions than this in one activation mean that the bot is going round in circles.
const PATIENCE: u32 = 60;
/// How many deeds in a row may be tried and found wanting, in one decision.
const MOST_SECOND_THOUGHTS: usize = 4;

#[derive(Clone)]
pub(super) struct Bot {
    side: Side,
    tables: Rc<Tables>,
    rng: Pcg64Mcg,
    guesser: Guesser,
    /// Whether the bot is playing out a game that a searching player has imagined, in which nothing is secret.
    pub is_imagining: bool,
    pub orders: Orders,
    /// Weights to use in place of the side's usual ones, such as those that are being fitted.
    pub weights: Option<Weights>,
    memory: Memory,
    options: Vec<Choice>,
}

/// What the bot has worked out in this game, and can work out again.
#[derive(Clone, Default)]
struct Memory {
    outlook: Option<(Stamp, Rc<Outlook>)>,
    /// The digest of the game for which the outlook was made.
    digest: Digest,
    /// Something may have changed that the digest would show, though the stamp does not.
    is_in_doubt: bool,
    /// Something has changed that neither the stamp nor the digest shows.
    is_stale: bool,
    experience: Experience,
    /// The round in which the clock was read, and the digest of the game then.
    clock_read: Option<(i32, Digest)>,
    /// When the side last made progress: the actions that the route took, and how many rules had ever fired.
    furthest: Option<(f32, usize)>,
    /// The round in which a job was first shunned as a dead end.
    held_up_since: Option<i32>,
    last_jobs: Vec<(FigureId, Job)>,

    // These are for the activation in progress.
    order: Option<Order>,
    intent: Option<(Stamp, Intent)>,
    has_set_out: bool,
    is_charging: bool,
    has_prepared_a_shot: bool,
    /// The seed for breaking ties. It lasts the whole activation, so that one decision does not undo the last.
    salt: Option<u64>,
    turn_length: u32,
}

impl Policy for Bot {
    fn decide(&mut self, prompt: &Prompt) -> Option<Choice> {
        let at_once = match prompt.question {
            Question::Turn(figure) => self.carry_on(prompt, figure),
            _ => self.answer_at_once(prompt),
        };
        let choice = at_once.or_else(|| self.think_it_over(prompt))?;

        if let Choice::Activate(figure) = choice {
            self.begin_activation(figure);
        }
        Some(choice)
    }

    fn think_again(&mut self, refused: Choice) {
        // What a move action sets off may have spoilt the way that the bot had in mind. Anything else was a secret.
        let had_intent = self.memory.intent.take().is_some();
        if !had_intent || !matches!(refused, Choice::Go(_) | Choice::Move | Choice::Strain) {
            self.guesser.give_up_guess();
        }
    }

    fn start_game(&mut self, seed: u64) {
        self.guesser = Guesser::new(seed);
        self.forget_plans(seed);
    }

    fn forget_plans(&mut self, seed: u64) {
        self.rng = super::stream(self.side, seed);
        self.orders = Orders::default();
        self.memory = Memory::default();
    }
}

impl Bot {
    pub(super) fn new(side: Side, seed: u64, tables: Rc<Tables>) -> Self {
        Self {
            side,
            tables,
            rng: super::stream(side, seed),
            guesser: Guesser::new(seed),
            is_imagining: false,
            orders: Orders::default(),
            weights: None,
            memory: Memory::default(),
            options: Vec::new(),
        }
    }

    /// The same bot, for a game that has been imagined.
    pub(super) fn imagining(&self, seed: u64) -> Self {
        let mut bot = self.clone();
        bot.rng = super::stream(self.side, seed);
        bot.memory.salt = None;
        bot.is_imagining = true;
        bot
    }

    pub(super) fn begin_activation(&mut self, figure: FigureId) {
        let ordered = self.orders.next.iter().position(|order| order.figure == figure);
        self.memory.order = ordered.map(|index| self.orders.next.remove(index));
        self.memory.intent = None;
        self.memory.turn_length = 0;
        self.memory.has_prepared_a_shot = false;
        self.memory.salt = None;
    }

    /// Drops the outlook, for a game with other secrets than the game that the bot last looked at.
    pub(super) fn forget_outlook(&mut self) {
        self.memory.outlook = None;
    }

    /// Copies the other bot's reading of the clock, which saves working it out again.
    pub(super) fn take_clock_from(&mut self, other: &Self) {
        self.memory.experience.clock = other.memory.experience.clock;
        self.memory.clock_read = other.memory.clock_read;
    }

    fn weights(&self, game: &Game) -> &Weights {
        self.weights
            .as_ref()
            .unwrap_or(Weights::in_mission(game.mission(), self.side))
    }

    fn salt(&mut self) -> u64 {
        *self.memory.salt.get_or_insert_with(|| self.rng.next_u64())
    }

    fn style(&self) -> Style {
        self.memory
            .order
            .as_ref()
            .and_then(|order| order.style)
            .unwrap_or(self.orders.style)
    }

    /// Returns the answer if it needs no look at the table. Otherwise `self.options` is left holding the options.
    fn answer_at_once(&mut self, prompt: &Prompt) -> Option<Choice> {
        prompt.options(&mut self.options);
        self.memory.is_charging &= !matches!(prompt.question, Question::Target(_));

        match (&self.options[..], prompt.question) {
            ([only], _) => Some(*only),
            (_, Question::Surges) => prompt.most_damaging_surge(),
            (_, Question::Deploy) if self.orders.saves_threat => Some(Choice::Done),
            (options, Question::Activate) => {
                let mut ordered = self.orders.next.iter().map(|order| Choice::Activate(order.figure));
                ordered.find(|choice| options.contains(choice))
            }
            _ => None,
        }
    }

    /// Returns the next choice of a figure's turn if it needs no look at the table. Otherwise `self.options` is left
    /// holding the interactions and special actions.
    fn carry_on(&mut self, prompt: &Prompt, id: FigureId) -> Option<Choice> {
        let (turn, figure) = prompt.active()?;
        self.memory.turn_length += 1;
        self.memory.is_charging = false;
        if self.memory.turn_length >= PATIENCE || self.style() == Style::Pass {
            return Some(Choice::Done);
        }
        if let Some(opener) = self
            .memory
            .order
            .as_mut()
            .and_then(|order| order.opener.take())
            .filter(|&it| prompt.allows(it))
        {
            return Some(opener);
        }

        let stamp = Stamp {
            round: prompt.round(),
            developments: prompt.developments(),
        };
        let intent = self
            .memory
            .intent
            .take()
            .filter(|it| it.0 == stamp && it.1.figure == id)
            .map(|it| it.1);
        if let Some(intent) = intent.filter(|_| !self.memory.has_set_out) {
            return Some(self.pursue(turn, stamp, intent));
        }

        self.options.clear();
        if turn.actions > 0 || turn.movement > 0 || figure.is_hero || self.has_a_job(id) {
            prompt.deed_options(&mut self.options);
        }
        if turn.actions == 0 && turn.movement == 0 && self.options.is_empty() && !prompt.allows(Choice::Strain) {
            return Some(Choice::Done);
        }

        // The attack that the figure walked here for needs no second thoughts, unless something else is on offer.
        let planned =
            intent.filter(|it| self.options.is_empty() && !it.is_a_leg && figure.position == Some(it.goal))?;
        let is_over = turn.actions == 0 && !self.memory.last_jobs.contains(&(id, Job::Enter));
        planned
            .attack
            .filter(|&attack| prompt.allows(attack))
            .or(is_over.then_some(Choice::Done))
    }

    fn has_a_job(&self, id: FigureId) -> bool {
        self.memory.last_jobs.iter().any(|it| it.0 == id)
    }

    /// Gathers the movement points that the walk needs, and then walks.
    fn pursue(&mut self, turn: &Activation, stamp: Stamp, mut intent: Intent) -> Choice {
        let choice = match intent.strain {
            _ if turn.movement >= intent.cost => Choice::Go(intent.goal),
            0 => Choice::Move,
            _ => Choice::Strain,
        };
        intent.strain = intent.strain.saturating_sub(1);
        self.memory.has_set_out = matches!(choice, Choice::Go(_));
        self.memory.intent = Some((stamp, intent));
        choice
    }

    fn think_it_over(&mut self, prompt: &Prompt) -> Option<Choice> {
        let believed = (!self.is_imagining && prompt.has_secret_variables()).then(|| self.guesser.believed(prompt));
        let game = match &believed {
            Some((view, is_new)) => {
                self.memory.is_stale |= is_new;
                view
            }
            None if self.is_imagining => prompt.imagined(),
            None => prompt.known(),
        };

        if let Question::Turn(figure) = prompt.question {
            return Some(self.take_turn(game, figure).unwrap_or(Choice::Done));
        }
        let outlook = self.outlook_for(game, prompt.question);
        let salt = self.salt();
        let answer = self.judge(game, &outlook, salt).answer(prompt.question, &self.options);

        // A thing that is moved takes the site of any task with it.
        let moves_another = matches!(prompt.question, Question::Travel { thing, .. } | Question::Place(thing) if game.side_of(thing) != Some(self.side) || thing.object().is_some());
        self.memory.is_in_doubt |= moves_another;
        answer.or(self.options.last().copied())
    }

    fn judge<'a, 't>(&'a self, game: &'a Game<'t>, outlook: &'a Outlook, salt: u64) -> Judge<'a, 't> {
        Judge {
            game,
            side: self.side,
            tables: &self.tables,
            weights: self.weights(game),
            outlook,
            style: self.style(),
            order: self.memory.order.as_ref(),
            last_jobs: &self.memory.last_jobs,
            shunned: &self.memory.experience.shunned,
            is_in_a_trial: false,
            is_charging: self.memory.is_charging,
            salt,
        }
    }

    fn take_turn(&mut self, game: &Game, id: FigureId) -> Option<Choice> {
        let salt = self.salt();
        let mut offered = std::mem::take(&mut self.options);
        if std::mem::take(&mut self.memory.has_prepared_a_shot) && game.can_attack(id).is_ok() {
            let outlook = self.look(game);
            if let Some((_, attack)) = self.judge(game, &outlook, salt).plain_shot(id) {
                return Some(attack);
            }
        }

        for _ in 0..MOST_SECOND_THOUGHTS {
            let outlook = self.look(game);
            let judge = self.judge(game, &outlook, salt);
            let course = judge.set_course(id, game.can_attack(id).is_ok());
            let chosen = judge.take_turn(id, &course, &mut offered.clone());
            let risk = match chosen {
                Some(Move::Task(deed, _)) if !self.has_orders_to(deed, game) => judge.risk_of(deed),
                _ => Risk::None,
            };

            let own_job = course.job;
            let arrives = matches!(&chosen, Some(Move::Walk(intent)) if course.remoteness(game, intent.goal, game.figure(id).size) == 0);
            self.memory.last_jobs.retain(|it| it.0 != id);
            self.memory.last_jobs.extend(own_job.map(|job| (id, job)));
            match chosen? {
                Move::Task(deed, _) if risk == Risk::Futile => offered.retain(|&other| other != deed),
                Move::Task(_, job) if self.holds_back(job, risk, game.round()) => {}
                Move::Task(deed, job) => return Some(self.attempt(deed, job, id)),
                Move::Walk(intent) => {
                    // Who stands where is part of most routes, and a step is no development.
                    self.memory.is_stale |= arrives && own_job.is_some_and(Job::is_a_place);
                    return Some(self.pursue(game.activation()?, stamp_of(game), intent));
                }
                Move::Prepare(choice) => {
                    self.memory.has_prepared_a_shot = true;
                    return Some(choice);
                }
                Move::Now(choice) => {
                    self.memory.is_charging = shots::includes_attack(game, choice);
                    return Some(choice);
                }
            }
        }
        None
    }

    fn has_orders_to(&self, deed: Choice, game: &Game) -> bool {
        let ordered = self.memory.order.as_ref().and_then(|order| order.errand.as_ref());
        ordered.is_some_and(|(job, _)| turn::job_of(game, deed) == Some(*job))
    }

    fn attempt(&mut self, deed: Choice, job: Job, id: FigureId) -> Choice {
        self.memory.experience.attempts.push(job);
        self.memory.is_stale = true;
        self.memory.last_jobs.retain(|it| it.0 != id);
        self.memory.last_jobs.push((id, job));
        if let Some(order) = &mut self.memory.order
            && order.errand.take_if(|errand| errand.0 == job).is_some()
            && order.stops_after
        {
            order.style = Some(Style::Pass);
        }
        deed
    }

    /// The search may be wrong about a dead end, so after two rounds with nothing better the bot goes ahead.
    fn holds_back(&mut self, job: Job, risk: Risk, round: i32) -> bool {
        let is_out_of_patience = self.memory.held_up_since.is_some_and(|since| round > since + 1);
        if risk == Risk::None || risk == Risk::DeadEnd && is_out_of_patience {
            return false;
        }
        self.memory.held_up_since.get_or_insert(round);
        self.memory.experience.shunned.push(job);
        self.memory.is_stale = true;
        true
    }
}
