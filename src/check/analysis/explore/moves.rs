//! What figures can do or set off next. The exploration does not follow them, so it tries every such move.

use super::evaluate::Context;
use super::scan::{Impact, are_objects, is_on_the_clock, objects_within};
use super::search::Search;
use super::triggers::{Cause, reads_a_variable};
use super::values::{Bindings, Cell, Fate, Frame, Phase, Point, Times, Truth, Values};
use crate::check::analysis::{Fact, Thing};
use crate::model::{Extent, Moment, ObjectId, Role, RuleId, Side, State, Timing, Trigger, TriggerKind, Verb};

impl<'m> Search<'_, 'm> {
    /// Each move that figures could make from `start`. Without `takes_turns`, they take no action and only set rules
    /// off.
    pub(super) fn moves(&mut self, start: &Point<'m>, takes_turns: bool) -> Vec<Point<'m>> {
        let is_running = start.values.phase != Phase::SetUp;
        for &id in &self.scan.standing_rules {
            if self.applies(id, &start.values) != Truth::Yes && is_running {
                self.record.lifted.insert(id);
            }
        }

        let mut moves = Vec::new();
        for (id, rule) in self.mission.rule_ids().zip(&self.mission.rules) {
            if !is_running || self.is_in_force(id, &start.values) == Truth::No {
                continue;
            }
            for trigger in &rule.triggers {
                self.add_reactions(id, trigger, start, &mut moves);
            }
            if takes_turns {
                self.add_chosen_uses(id, start, &mut moves);
            }
        }

        for &id in &self.scan.objects {
            for verb in self.verbs_needing_no_rule(id, &start.values, takes_turns) {
                let mut point = start.clone();
                self.apply_verb(&mut point.values, id, verb);
                self.settle(&mut point, &start.values, Cause::Objects);
                moves.push(point);
            }
        }
        moves
    }

    /// Adds a move for each target with which figures could meet this trigger of the rule.
    fn add_reactions(&mut self, id: RuleId, trigger: &Trigger, start: &Point<'m>, moves: &mut Vec<Point<'m>>) {
        self.reads.clear();
        let targets: Vec<Option<ObjectId>> = match &trigger.kind {
            TriggerKind::Moment(moment) => self.targets_of(moment),
            _ => {
                let watched = self.watched(trigger, &start.values).into_iter();
                watched.filter(|it| it.1 == Truth::Maybe).map(|it| it.0).collect()
            }
        };

        // The rule still fires if rules that come before it have made its trigger false again.
        let may_wait = !self.reads.is_empty() || trigger.moment().is_none() && reads_a_variable(trigger);
        for target in targets {
            // Another of the rule's triggers that is met at the same time may give the target.
            let target = target.filter(|_| self.mission.rule(id).triggers.len() == 1);
            if !may_wait && !self.makes_a_difference(id, target, &start.values) {
                continue;
            }
            let fire = Frame::Fire(id, target, Times::AtMostOnce);
            moves.push(if may_wait {
                start.then(&[Frame::Reactions, fire])
            } else {
                start.then(&[fire])
            });
        }
    }

    /// Whether the rule can fire and change a followed value. A rule that can fire and changes none is recorded as
    /// fired.
    fn makes_a_difference(&mut self, id: RuleId, target: Option<ObjectId>, values: &Values) -> bool {
        self.effort += 1;
        if self.can_fire(id, target, values) == Truth::No {
            return false;
        }
        let changes_values = self.scan.impact_of_rule(id) == Impact::ChangesValues;
        if !changes_values {
            self.note_firing(id, target, values);
        }
        changes_values
    }

    /// The targets with which figures can bring a moment about.
    fn targets_of(&self, moment: &Moment) -> Vec<Option<ObjectId>> {
        if is_on_the_clock(moment.timing) {
            return Vec::new();
        }
        let Some(target) = moment.target.as_ref().filter(|target| are_objects(target.sorts)) else {
            return vec![None];
        };

        let mut objects = objects_within(self.mission, target);
        if matches!(moment.timing, Timing::Opens | Timing::Closes) {
            objects.retain(|id| !self.scan.objects.contains(id));
        }
        objects.into_iter().map(Some).collect()
    }

    /// If the rule is an action or an interaction, adds a move for each target that it can be used on.
    fn add_chosen_uses(&mut self, id: RuleId, start: &Point<'m>, moves: &mut Vec<Point<'m>>) {
        let context = Context::new(&start.values, Bindings::default());
        let targets: Vec<Option<ObjectId>> = match &self.mission.rule(id).role {
            Role::Action { .. } => vec![None],
            Role::Interaction { with, .. } => match self.members(with, Extent::InPlay, context) {
                Some(members) => members.into_iter().map(|member| Some(member.0)).collect(),
                None => vec![None],
            },
            _ => return,
        };

        for target in targets {
            let is_gone = target.is_some_and(|id| self.is_within(id, Extent::InPlay, &start.values) == Truth::No);
            if is_gone || !self.makes_a_difference(id, target, &start.values) {
                continue;
            }
            // Rules that answer the interaction come between its guard and its effects.
            let run = Frame::Run(id, target);
            let is_answered = self.scan.hears_interactions || !self.mission.rule(id).costs.is_empty();
            moves.push(if is_answered {
                start.then(&[Frame::Reactions, run])
            } else {
                start.then(&[run])
            });
        }
    }

    /// What figures can do to an object with no rule of the mission.
    fn verbs_needing_no_rule(&mut self, id: ObjectId, values: &Values, takes_turns: bool) -> Vec<Verb> {
        let mut verbs = Vec::new();
        if !self.is(values, Cell::Fate(id), Fate::Present as i64) {
            return verbs;
        }

        let thing = Thing::Object(id);
        let is_unlocked = Side::PLAYERS
            .iter()
            .any(|&side| self.may_hold(Fact::Unlocked(id, side), values));
        let can_open = takes_turns && is_unlocked && self.may_hold(Fact::Becomes(thing, State::Open), values);
        if can_open && self.is(values, Cell::On(id), 0) {
            verbs.push(Verb::Open);
        }
        if self.may_hold(Fact::Attackable(id), values) && self.may_hold(Fact::Damaged(thing), values) {
            verbs.push(Verb::Destroy);
        }
        verbs
    }
}
