//! Which rules a change of state sets off.

use super::evaluate::{Context, compare};
use super::scan::{are_objects, does_more_than_forbid, objects_within};
use super::search::Search;
use super::values::{Bindings, Cell, Frame, Phase, Point, Times, Truth, Values};
use crate::check::analysis::Range;
use crate::model::{
    Claim, Comparison, Detail, Extent, Filter, Moment, ObjectId, Quantifier, Rule, Sort, State, Timing, Trigger,
    TriggerKind, VariableId,
};

/// What has just happened.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cause {
    /// A moment on the clock.
    Clock(Timing),
    Variable(VariableId),
    /// The round or the threat has changed, or a rule has fired.
    Count,
    Objects,
}

/// A trigger that may have been met.
#[derive(Clone, Copy)]
struct Candidate {
    target: Option<ObjectId>,
    times: Times,
}

impl<'m> Search<'_, 'm> {
    /// Puts on the stack the rules that a change from `before` sets off, in the engine's order (R2).
    pub(super) fn settle(&mut self, point: &mut Point<'m>, before: &Values, cause: Cause) {
        for &id in &self.scan.standing_rules {
            if does_more_than_forbid(self.mission.rule(id)) {
                self.applies(id, &point.values);
            }
        }
        if point.values.phase == Phase::SetUp {
            return;
        }

        let mission = self.mission;
        let mut firings = Vec::new();
        for &id in &self.scan.triggered_rules {
            if self.is_in_force(id, &point.values) == Truth::No {
                continue;
            }
            let candidates = self.candidates(mission.rule(id), before, &point.values, cause);
            for Candidate { target, times } in candidates {
                firings.push(Frame::Fire(id, target, times));
            }
        }
        point.stack.extend(firings.into_iter().rev());
    }

    fn candidates(&mut self, rule: &Rule, before: &Values, after: &Values, cause: Cause) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        let mut triggers_met = 0;
        for trigger in &rule.triggers {
            let known = candidates.len();
            match &trigger.kind {
                TriggerKind::Moment(moment) => self.meet_moment(moment, before, after, cause, &mut candidates),
                _ => self.meet_condition(trigger, before, after, cause, &mut candidates),
            }
            triggers_met += usize::from(candidates.len() > known);

            // Which of several triggers have been spent is not followed.
            if trigger.first && rule.triggers.len() > 1 {
                for candidate in &mut candidates[known..] {
                    candidate.times = unsure(candidate.times);
                }
            }
        }

        // Triggers that are met together fire the rule once, with the target of either.
        if triggers_met > 1 {
            let is_certain = candidates.iter().any(|it| it.times == Times::Once);
            let has_targets = candidates
                .iter()
                .any(|it| it.target.is_some() || it.times == Times::AnyNumber);
            let times = if is_certain { Times::Once } else { Times::AtMostOnce };
            candidates = vec![Candidate { target: None, times }];
            if has_targets {
                candidates.push(Candidate {
                    target: None,
                    times: Times::AnyNumber,
                });
            }
        }
        candidates
    }

    /// Adds to `met` the candidates of a trigger that waits for the clock, or for a door to open or close.
    fn meet_moment(
        &mut self,
        moment: &Moment,
        before: &Values,
        after: &Values,
        cause: Cause,
        met: &mut Vec<Candidate>,
    ) {
        if cause == Cause::Clock(moment.timing) {
            let is_due = match moment.detail {
                Detail::Round(round) => compare(after.round(), Comparison::Equal, Range::exactly(round.into())),
                _ => Truth::Yes,
            };
            met.extend(times_of(is_due).map(|times| Candidate { target: None, times }));
        }

        let (Cause::Objects, Timing::Opens | Timing::Closes) = (cause, moment.timing) else {
            return;
        };
        let wanted = i64::from(moment.timing == Timing::Opens);
        for &id in &self.scan.objects {
            let is_door = self.mission.map.object(id).sort == Sort::Door;
            if !is_door || self.is(before, Cell::On(id), wanted) || !self.is(after, Cell::On(id), wanted) {
                continue;
            }

            let context = Context::new(after, Bindings::default());
            let mut fits = if moment.actor.is_some() {
                Truth::Maybe
            } else {
                Truth::Yes
            };
            if let Some(doors) = &moment.target {
                fits = fits.and(self.includes(doors, id, Extent::Known, context));
            }
            met.extend(times_of(fits).map(|times| Candidate {
                target: Some(id),
                times,
            }));
        }
    }

    /// Adds to `met` the candidates of a trigger that waits for a condition or a claim to turn true.
    fn meet_condition(
        &mut self,
        trigger: &Trigger,
        before: &Values,
        after: &Values,
        cause: Cause,
        met: &mut Vec<Candidate>,
    ) {
        let is_start = cause == Cause::Clock(Timing::MissionStarts);
        let is_affected = match cause {
            Cause::Clock(_) => is_start,
            Cause::Variable(id) => self.scan.values_affect_figures || reads(trigger, id),
            Cause::Count | Cause::Objects => true,
        };
        if !is_affected {
            return;
        }

        self.reads.clear();
        let now = self.watched(trigger, after);
        let earlier = match &trigger.kind {
            // What holds from the start has just turned true, though what was never hidden has not been revealed.
            TriggerKind::Each(claim) | TriggerKind::Last(claim) if is_start && awaits_reveal(claim) => {
                now.iter().map(|&(target, _)| (target, Truth::Maybe)).collect()
            }
            _ if is_start => Vec::new(),
            _ => self.watched(trigger, before),
        };
        if cause == Cause::Count && self.reads.is_empty() && !self.scan.values_affect_figures && now == earlier {
            return;
        }

        for (target, holds) in now {
            let held = earlier.iter().find(|it| it.0 == target).map_or(Truth::No, |it| it.1);
            let Some(times) = times_of(holds.and(held.negated())) else {
                continue;
            };
            let is_for_each_figure = target.is_none() && matches!(trigger.kind, TriggerKind::Each(_));
            if is_for_each_figure && times == Times::Once {
                met.push(Candidate { target, times });
            }
            let times = if is_for_each_figure { Times::AnyNumber } else { times };
            met.push(Candidate { target, times });
        }
    }

    /// Whether what a trigger waits for holds. A trigger that fires for each object has an answer for each.
    pub(super) fn watched(&mut self, trigger: &Trigger, values: &Values) -> Vec<(Option<ObjectId>, Truth)> {
        let context = Context::new(values, Bindings::default());
        match &trigger.kind {
            TriggerKind::Moment(_) => Vec::new(),
            TriggerKind::Turns(cond) => vec![(None, self.holds(cond, context))],
            TriggerKind::Last(claim) => {
                let target = match objects_within(self.mission, &claim.things)[..] {
                    [only] if are_objects(claim.things.sorts) => Some(only),
                    _ => None,
                };
                vec![(target, self.holds_of_all(claim, trigger.span, context))]
            }
            TriggerKind::Each(claim) => {
                self.effort += 1;
                let Some(members) = self.members(&claim.things, claim.extent(), context) else {
                    return vec![(None, self.claim_about_figures(claim, Quantifier::Any))];
                };
                let arrived =
                    |(id, is_member): (ObjectId, Truth)| (Some(id), is_member.and(self.satisfies(id, claim, context)));
                members.into_iter().map(arrived).collect()
            }
        }
    }
}

fn times_of(truth: Truth) -> Option<Times> {
    match truth {
        Truth::No => None,
        Truth::Maybe => Some(Times::AtMostOnce),
        Truth::Yes => Some(Times::Once),
    }
}

fn unsure(times: Times) -> Times {
    if times == Times::Once { Times::AtMostOnce } else { times }
}

fn reads(trigger: &Trigger, variable: VariableId) -> bool {
    trigger_reads(trigger, &|id| id == variable)
}

pub(super) fn reads_a_variable(trigger: &Trigger) -> bool {
    trigger_reads(trigger, &|_| true)
}

fn trigger_reads(trigger: &Trigger, picked: &dyn Fn(VariableId) -> bool) -> bool {
    match &trigger.kind {
        TriggerKind::Moment(moment) => moment.reads(picked),
        TriggerKind::Each(claim) | TriggerKind::Last(claim) => claim.reads(picked),
        TriggerKind::Turns(cond) => cond.reads(picked),
    }
}

fn awaits_reveal(claim: &Claim) -> bool {
    !claim.negated && matches!(claim.test, Some(Filter::State(State::Revealed)))
}
