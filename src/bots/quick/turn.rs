//! What the bot does with a figure's actions.

use super::course::Course;
use super::judge::Judge;
use super::orders::Style;
use super::trials::{Risk, only_moves};
use crate::board::Position;
use crate::bots::ground::FAR;
use crate::bots::route::{Job, Stage, bears_on_a_route};
use crate::engine::{Choice, FigureId, Game, Pace, RuleKey, Scope, Source};
use crate::model::{Deck, Deed, ObjectId, Role, RuleId, Side, Stat, Timing};

/// A figure with more pull than this has no action to spare for shaking off a condition that does not stop it.
const HURRIED: f32 = 1.5;
/// The stake in a figure at which the game may well turn on it.
pub(super) const VITAL: f32 = 0.15;

pub(super) enum Move {
    Now(Choice),
    /// A choice that does one of the side's tasks.
    Task(Choice, Job),
    /// A choice that only improves the attack that is to follow.
    Prepare(Choice),
    Walk(Intent),
}

/// A walk that the active figure has settled on.
#[derive(Clone, Copy)]
pub(super) struct Intent {
    pub figure: FigureId,
    pub goal: Position,
    /// The movement points to gather before setting out. `strain` says how many of them come from strain.
    pub cost: u16,
    pub strain: u8,
    /// The attack that the figure means to make when it gets there.
    pub attack: Option<Choice>,
    /// The goal is only a step on the way.
    pub is_a_leg: bool,
}

impl<'a> Judge<'a, '_> {
    /// The figure's next move, or `None` if its turn is best ended. `deeds` are the interactions and special actions on
    /// offer.
    pub(super) fn take_turn(&self, id: FigureId, course: &Course<'a>, deeds: &mut Vec<Choice>) -> Option<Move> {
        let game = self.game;
        let can_attack = game.can_attack(id).is_ok();
        if let Some(task) = self.task_at_hand(id, course, deeds) {
            return Some(task);
        }
        if let Some(cure) = self.cure(id, course, can_attack, deeds) {
            return Some(Move::Now(cure));
        }

        deeds.retain(|&deed| self.is_a_sideline(id, course, deed));
        loop {
            let sideline = self.best_sideline(id, deeds);
            let chosen = match sideline {
                Some((_, deed, true)) => Move::Now(deed),
                _ => self.manoeuvre(id, course, can_attack, sideline.map(|(worth, deed, _)| (worth, deed)))?,
            };

            if matches!(&chosen, Move::Walk(intent) if self.is_a_fatal_walk(intent, course)) {
                return self.plain_shot(id).filter(|_| can_attack).map(|shot| Move::Now(shot.1));
            }
            let Move::Now(deed @ Choice::Use(source)) = chosen else {
                return Some(chosen);
            };
            if self.prepared_shot(deed).is_some() {
                return Some(Move::Prepare(deed));
            }
            let scope = Scope {
                in_special_action: actions_for(game, deed) > 0,
                ..game.action_scope(id, source)
            };
            let body = &game.rule_index().rule(source.rule).body;
            if !self.would_charge_in_vain(id, course, deed) && !self.would_go_nowhere(body, &scope) {
                return Some(chosen);
            }
            deeds.retain(|&other| other != deed);
        }
    }

    /// A task to do on the spot: the figure's own, or else the door in its way, or else any other that it can do.
    fn task_at_hand(&self, id: FigureId, course: &Course, deeds: &[Choice]) -> Option<Move> {
        let game = self.game;
        let is_there = course.remoteness(game, game.figure(id).position?, game.figure(id).size) == 0;

        if let Some(job) = course.job {
            let own = deeds.iter().find(|&&deed| does(deed, job));
            let plain = [(Job::Rest, Choice::Rest), (Job::Strain, Choice::Strain)];
            let plain = plain
                .iter()
                .find(|it| it.0 == job && game.check_turn(id, it.1).is_ok())
                .map(|it| &it.1);
            if let Some(&deed) = own.or(plain).filter(|_| is_there) {
                return Some(Move::Task(deed, job));
            }
            if is_there && game.activation()?.movement < course.toll {
                let gains = [Choice::Strain, Choice::Move].into_iter();
                return gains
                    .into_iter()
                    .find(|&gain| game.check_turn(id, gain).is_ok())
                    .map(Move::Now);
            }
        }

        let has_the_actions = u16::from(game.activation()?.actions) >= self.actions_wanted_at_a_door(id, course);
        if let Some(door) = course
            .gate
            .filter(|&door| has_the_actions && self.would_open(id, door, course))
        {
            let opens = |deed: &&Choice| matches!(**deed, Choice::Interact { thing, .. } if thing == door.into());
            if let Some(&deed) = deeds.iter().find(opens) {
                return Some(Move::Task(deed, Job::Interact(door.into(), None)));
            }
        }

        let is_due = |task: &&crate::bots::route::Task| {
            task.is_due() && task.work_for(id).is_some() && task.site.contains_any(game.covers(id.into()))
        };
        let is_free = course.job.is_none() || course.urgency < 0.8;
        let mut others = self
            .outlook
            .errands
            .iter()
            .map(|errand| &errand.task)
            .filter(is_due)
            .filter(|_| is_free);
        others.find_map(|task| {
            deeds
                .iter()
                .find(|&&deed| does(deed, task.job))
                .map(|&deed| Move::Task(deed, task.job))
        })
    }

    /// With no clock, a hero who is looking for a fight opens a door only with an action left to shoot first.
    pub(super) fn actions_wanted_at_a_door(&self, id: FigureId, course: &Course) -> u16 {
        let seeks_a_fight = !self.outlook.has_clock && course.job.is_none_or(Job::is_a_fight);
        1 + u16::from(self.game.figure(id).is_hero && seeks_a_fight)
    }

    /// With time to spare, the Rebels finish one fight before they open the door on the next.
    pub(super) fn would_open(&self, id: FigureId, door: ObjectId, course: &Course) -> bool {
        let game = self.game;
        if game.objects()[door.index()].locked.has(self.side) || self.style == Style::Wait {
            return false;
        }
        // A door keeps the enemy out as well, which suits a side that has only to last.
        let keeps_them_out = course.job.is_none()
            && self.outlook.plays_for_time
            && game.objects()[door.index()].locked.has(self.side.rival());
        let has_time =
            course.urgency.max(self.outlook.urgency) < self.weights.door_patience && self.style != Style::Rush;
        let is_in_a_fight = || {
            game.covers(id.into())
                .first()
                .is_some_and(|&here| f32::from(self.gap_to_enemy(here)) <= self.weights.unfinished_fight)
        };
        let would_wait = self.side == Side::Rebel && game.skirmish().is_none() && has_time && is_in_a_fight();
        !keeps_them_out && !would_wait
    }

    /// The action that gets rid of a condition, if the figure can spare it or can do nothing else.
    fn cure(&self, id: FigureId, course: &Course, can_attack: bool, deeds: &[Choice]) -> Option<Choice> {
        let game = self.game;
        let cure = deeds.iter().copied().find(|&deed| is_of_a_condition(game, deed))?;
        let is_stuck = !can_attack && game.may(id, Deed::Move).is_err();
        let can_spare_it = game.activation()?.actions > 1 && (course.pull < HURRIED || self.fear(id) > 1.0);
        (is_stuck || can_spare_it).then_some(cure)
    }

    fn is_a_sideline(&self, id: FigureId, course: &Course, deed: Choice) -> bool {
        let game = self.game;
        let is_too_soon = |task: &crate::bots::route::Task| task.stage != Stage::Now && does(deed, task.job);
        let is_shunned = self.shunned.iter().any(|&job| does(deed, job));
        if is_of_a_condition(game, deed) || is_shunned || self.outlook.route.tasks.iter().any(is_too_soon) {
            return false;
        }

        // A Command card that gives a step is kept for when the step is needed.
        let Choice::Use(source) = deed else { return true };
        let is_a_step =
            game.command_played_by(source).is_some() && only_moves(&game.rule_index().rule(source.rule).body);
        !is_a_step
            || actions_for(game, deed) > 0
            || self.wants_a_step(id, course) && self.would_walk_after(id, course, deed)
    }

    /// The best of resting and the deeds on offer, its worth, and whether it takes no action.
    fn best_sideline(&self, id: FigureId, deeds: &[Choice]) -> Option<(f32, Choice, bool)> {
        let mut best = Some((self.worth_of_resting(id), Choice::Rest, false)).filter(|rest| rest.0 > 0.0);

        for &deed in deeds.iter().rev() {
            // What prepares an attack is weighed as that attack, though it may take no action itself.
            let prepared = self.prepared_shot(deed);
            let worth = prepared.unwrap_or_else(|| self.worth_of_deed(id, deed));
            if worth > best.map_or(0.0, |best| best.0) {
                best = Some((worth, deed, prepared.is_none() && actions_for(self.game, deed) == 0));
            }
        }
        best
    }

    fn worth_of_deed(&self, id: FigureId, deed: Choice) -> f32 {
        let game = self.game;
        let (source, scope) = match deed {
            Choice::Use(source) => (source, game.action_scope(id, source)),
            Choice::Interact {
                thing,
                rule: Some(source),
            } => (source, game.interaction_scope(id, thing, source)),
            Choice::Interact { thing, rule: None } if game.sort_of(thing) == crate::model::Sort::Crate => {
                return self.weights.loot;
            }
            _ => return 0.0,
        };

        let is_the_missions = game.rule_index().card_of(source.rule).is_none();
        if is_the_missions && bears_on_a_route(&game.rule_index().rule(source.rule).body) {
            return self.gain_by_trial(deed);
        }
        self.worth_of_rule(source, &scope)
    }

    /// Whether the figure cannot get where it is going with the moves that it has left.
    fn wants_a_step(&self, id: FigureId, course: &Course) -> bool {
        let (game, figure) = (self.game, self.game.figure(id));
        let (Some(turn), Some(here)) = (game.activation(), figure.position) else {
            return false;
        };

        let speed = game.stat(id, Stat::Speed).unsigned_abs();
        let points = turn.movement.saturating_add(speed.saturating_mul(turn.actions.into()));
        let falls_short = (points.saturating_add(1)..FAR).contains(&course.remoteness(game, here, figure.size));
        course.pull >= 0.5 && falls_short && game.can_travel(id.into(), Pace::Points).is_ok()
    }

    fn worth_of_resting(&self, id: FigureId) -> f32 {
        let (game, figure) = (self.game, self.game.figure(id));
        if !figure.is_hero || (figure.strain, figure.damage) == (0, 0) || game.check_turn(id, Choice::Rest).is_err() {
            return 0.0;
        }
        if game.mission_listens_for(Timing::Rests) && self.risk_of(Choice::Rest) != Risk::None {
            return 0.0;
        }

        let shed = figure.strain.min(game.stat(id, Stat::Endurance));
        let healed = (game.stat(id, Stat::Endurance) - shed).min(figure.damage);

        // There is no later round to save strength for in the last, unless a wound would lose the game in it.
        if self.is_last_round() && self.outlook.stake_in_guarding(id.into()) < VITAL {
            return 0.0;
        }
        let for_later = self.weights.healing * if figure.wounded { 0.5 } else { 1.0 };
        let healing = for_later + self.weights.healing_in_fear * self.fear(id).min(2.0);
        self.weights.resting * self.price_of_strain() * f32::from(shed) + healing * f32::from(healed)
    }
}

/// Whether the choice does the job.
fn does(deed: Choice, job: Job) -> bool {
    let is = |source: Source, rule: RuleId| source.rule == RuleKey::of_mission(rule);
    match (deed, job) {
        (Choice::Interact { thing, rule }, Job::Interact(wanted, wanted_rule)) => {
            thing == wanted && wanted_rule.is_none_or(|wanted| rule.is_some_and(|source| is(source, wanted)))
        }
        (Choice::Use(source), Job::Use(rule)) => is(source, rule),
        _ => false,
    }
}

/// The job that a choice would be, if it is one of the mission's.
pub(super) fn job_of(game: &Game, deed: Choice) -> Option<Job> {
    let rule_of = |source: Source| {
        game.rule_index()
            .card_of(source.rule)
            .is_none()
            .then(|| RuleId::new(source.rule.index()))
    };
    match deed {
        Choice::Interact { thing, rule: None } => Some(Job::Interact(thing, None)),
        Choice::Interact {
            thing,
            rule: Some(source),
        } => Some(Job::Interact(thing, Some(rule_of(source)?))),
        Choice::Use(source) => rule_of(source).map(Job::Use),
        _ => None,
    }
}

fn is_of_a_condition(game: &Game, deed: Choice) -> bool {
    let Choice::Use(source) = deed else { return false };
    game.rule_index()
        .card_of(source.rule)
        .is_some_and(|card| game.mission().card(card).deck == Deck::Condition)
}

fn actions_for(game: &Game, deed: Choice) -> u8 {
    match deed {
        Choice::Use(source) | Choice::Interact { rule: Some(source), .. } => actions_for_rule(game, source.rule),
        _ => 1,
    }
}

pub(super) fn actions_for_job(game: &Game, job: Job) -> u8 {
    match job {
        Job::Use(rule) | Job::Interact(_, Some(rule)) => actions_for_rule(game, RuleKey::of_mission(rule)),
        _ => 1,
    }
}

fn actions_for_rule(game: &Game, key: RuleKey) -> u8 {
    match game.rule_index().rule(key).role {
        Role::Action { actions, .. } | Role::Interaction { actions, .. } => actions,
        _ => 1,
    }
}
