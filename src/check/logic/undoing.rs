//! Pairs of rules that undo each other for ever, through a state that the exploration does not follow.

use super::comparing::same_things;
use crate::finding::Span;
use crate::ids::Bits;
use crate::model::{
    Ban, Binding, Claim, CondKind, ConditionId, Dial, Effect, EffectKind, Filter, Mission, ModifierKind, Noun,
    Quantifier, Role, Rule, RuleId, SetEffect, Side, State, Things, Timing, Trigger, TriggerKind, Value, VariableId,
    Verb,
};
use std::collections::BTreeMap;

/// A property that each thing either has or lacks, and that effects turn on and off.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Switch {
    Condition(ConditionId),
    Flag(VariableId),
    State(State),
}

/// A rule that waits for a switch to go one way.
struct Watcher<'m> {
    rule: RuleId,
    things: &'m Things,
    /// The way that the switch must go.
    is_on: bool,
    /// The rule fires for each thing apart, with that thing as its target.
    is_for_each: bool,
}

/// The pairs of rules that undo each other. Each rule comes with the effect by which it undoes the other.
pub(super) fn pairs(mission: &Mission, can_fire: impl Fn(RuleId) -> bool) -> Vec<Vec<(RuleId, Span)>> {
    let mut by_switch: BTreeMap<Switch, Vec<Watcher>> = BTreeMap::new();
    for (id, rule) in mission.rule_ids().zip(&mission.rules) {
        // An ending waits until the rules are done, which they never are.
        for trigger in rule.triggers.iter().filter(|_| !rule.is_ending()) {
            if let Some((switch, watcher)) = watcher(id, trigger) {
                by_switch.entry(switch).or_default().push(watcher);
            }
        }
    }

    let mut pairs = Vec::new();
    for (switch, watchers) in by_switch {
        // A third rule that watches the switch might break in.
        let [first, second] = &watchers[..] else { continue };
        let are_opposed = first.is_on != second.is_on && same_things(first.things, second.things);
        if !are_opposed || !can_fire(first.rule) || !can_fire(second.rule) || may_be_stuck(mission, switch) {
            continue;
        }

        let is_by_target = first.is_for_each && second.is_for_each;
        let step = |it: &Watcher| Some((it.rule, undoing(mission.rule(it.rule), it, switch, is_by_target)?));
        if let (Some(one), Some(other)) = (step(first), step(second)) {
            pairs.push(vec![one, other]);
        }
    }
    pairs
}

fn watcher(rule: RuleId, trigger: &Trigger) -> Option<(Switch, Watcher<'_>)> {
    let is_single = |things: &Things| matches!(&things.noun, Noun::Objects(ids) if ids.len() == 1);
    let (things, (switch, is_on), is_for_each) = match &trigger.kind {
        TriggerKind::Each(claim) => (&claim.things, asked_by(claim)?, true),
        TriggerKind::Last(claim) => (&claim.things, asked_by(claim)?, is_single(&claim.things)),
        TriggerKind::Turns(cond) => {
            let CondKind::Claim(claim) = &cond.kind else {
                return None;
            };
            (&claim.things, asked_by(claim)?, false)
        }
        TriggerKind::Moment(moment)
            if moment.actor.is_none() && matches!(moment.timing, Timing::Opens | Timing::Closes) =>
        {
            (
                moment.target.as_ref()?,
                (Switch::State(State::Open), moment.timing == Timing::Opens),
                true,
            )
        }
        TriggerKind::Moment(_) => return None,
    };
    let watcher = Watcher {
        rule,
        things,
        is_on,
        is_for_each,
    };
    Some((switch, watcher))
}

fn asked_by(claim: &Claim) -> Option<(Switch, bool)> {
    let (switch, is_on) = match *claim.test.as_ref()? {
        Filter::Condition(condition) => (Switch::Condition(condition), true),
        Filter::Marked(flag, is_set) => (Switch::Flag(flag), is_set),
        Filter::State(state @ (State::Open | State::Locked | State::Ready | State::Active | State::Revealed)) => {
            (Switch::State(state), true)
        }
        Filter::State(State::Closed) => (Switch::State(State::Open), false),
        Filter::State(State::Exhausted) => (Switch::State(State::Ready), false),
        Filter::State(State::Inactive) => (Switch::State(State::Active), false),
        Filter::State(State::Concealed) => (Switch::State(State::Revealed), false),
        _ => return None,
    };
    Some((switch, is_on ^ claim.negated ^ (claim.quantifier == Quantifier::No)))
}

/// The effect by which a rule always turns the switch back, before anything else can happen.
fn undoing(rule: &Rule, watcher: &Watcher, switch: Switch, is_by_target: bool) -> Option<Span> {
    let is_unlimited = !rule.nested
        && rule.guard.is_none()
        && rule.quota().is_none()
        && rule.costs.is_empty()
        && rule.triggers.iter().all(|trigger| !trigger.first);
    if !is_unlimited || !watcher.things.filters.is_empty() {
        return None;
    }

    let effect = rule
        .body
        .iter()
        .find(|effect| !matches!(effect.kind, EffectKind::Say(_)))?;
    let (things, is_on) = turned_by(effect, switch)?;
    let is_target = is_by_target && things.is(Binding::Target) && things.filters.is_empty();
    (is_on != watcher.is_on && (is_target || same_things(things, watcher.things))).then_some(effect.span)
}

/// The things whose switch an effect turns, and which way.
fn turned_by(effect: &Effect, switch: Switch) -> Option<(&Things, bool)> {
    let (things, set_effect) = match &effect.kind {
        EffectKind::Change(Dial::Variable(slot), _, Value::Number(number)) if switch == Switch::Flag(slot.variable) => {
            return Some((slot.owner.as_ref()?, *number != 0));
        }
        EffectKind::Alter(things, set_effect) => (things, set_effect),
        _ => return None,
    };

    let is_for_both = |sides: &Bits<Side>| Side::PLAYERS.iter().all(|&side| sides.has(side));
    let is_on = match (switch, set_effect) {
        (Switch::Condition(watched), SetEffect::Become(condition)) if watched == *condition => true,
        (Switch::Condition(watched), SetEffect::Lose(conditions)) if conditions.has(watched) => false,
        (Switch::State(State::Locked), SetEffect::Lock(_)) => true,
        (Switch::State(State::Locked), SetEffect::Unlock(sides)) if is_for_both(sides) => false,
        (Switch::State(state), SetEffect::Verb(verb)) => match (state, verb) {
            (State::Open, Verb::Open)
            | (State::Ready, Verb::Ready)
            | (State::Active, Verb::Activate)
            | (State::Revealed, Verb::Reveal) => true,
            (State::Open, Verb::Close)
            | (State::Ready, Verb::Exhaust)
            | (State::Active, Verb::Deactivate)
            | (State::Revealed, Verb::Conceal) => false,
            _ => return None,
        },
        _ => return None,
    };
    Some((things, is_on))
}

fn may_be_stuck(mission: &Mission, switch: Switch) -> bool {
    let forbids_conditions = |rule: &Rule| match &rule.role {
        Role::Standing { modifiers, .. } => modifiers
            .iter()
            .any(|it| matches!(it.kind, ModifierKind::Cannot(Ban::Become(_)))),
        _ => false,
    };
    matches!(switch, Switch::Condition(_)) && mission.rules.iter().any(forbids_conditions)
}
