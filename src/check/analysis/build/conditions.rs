//! What it takes for a condition to be true or false, and the range of a value.

use super::{Builder, Member, Scope, Verdicts};
use crate::check::analysis::terms::{Range, Term, TermId};
use crate::check::analysis::{About, Fact, Gate, Need, Quantity, only_rewards};
use crate::check::each_effect;
use crate::check::setup::parties::HERO_COUNTS;
use crate::finding::Span;
use crate::limits;
use crate::model::{
    Adjustment, Claim, Comparison, Cond, CondKind, Dial, Effect, EffectKind, Extent, Filter, Gauge, Mission, Noun,
    Quantifier, Slot, State, Value, VariableId, walk_effects,
};
use std::collections::HashMap;

impl Builder<'_> {
    /// The need that the guard holds. The need that it fails is only recorded, for `constant-condition`.
    pub(super) fn guard(&mut self, guard: Option<&Cond>, scope: &Scope) -> Need {
        let Some(guard) = guard else { return self.graph.always };
        let holds = self.condition(guard, true, scope);
        self.condition(guard, false, scope);
        holds
    }

    /// What follows the end of the mission leads nowhere, but its conditions may be constant.
    pub(super) fn note_conditions_of_rewards(&mut self, block: &[Effect], scope: &Scope) {
        let follows_only_rewards = scope.rule.is_some()
            || self
                .mission
                .rules
                .iter()
                .all(|rule| !rule.is_ending() || only_rewards(&rule.body));
        if follows_only_rewards && only_rewards(block) {
            walk_effects(block, &mut |effect| {
                for cond in effect.conditions() {
                    self.guard(Some(cond), scope);
                }
            });
        }
    }

    pub(super) fn note_condition(&mut self, span: Span, truth: bool, need: Need) {
        self.observations
            .conditions
            .entry((span, truth))
            .or_default()
            .push(need);
    }

    /// The need that the condition is `truth`. The needs for true and false can both be met, at different times or in
    /// different games.
    pub(super) fn condition(&mut self, cond: &Cond, truth: bool, scope: &Scope) -> Need {
        match &cond.kind {
            CondKind::Not(inner) => self.condition(inner, !truth, scope),
            CondKind::And(parts) | CondKind::Or(parts) => {
                let needs: Vec<Need> = parts.iter().map(|part| self.condition(part, truth, scope)).collect();
                if matches!(cond.kind, CondKind::And(_)) == truth {
                    self.graph.all(needs)
                } else {
                    self.graph.any(needs)
                }
            }
            _ => {
                let need = self.simple_condition(cond, truth, scope);
                if !scope.in_card && !is_about_wounds(cond) {
                    self.note_condition(cond.span, truth, need);
                }
                need
            }
        }
    }

    fn simple_condition(&mut self, cond: &Cond, truth: bool, scope: &Scope) -> Need {
        let about = About::Condition(cond.span, truth);
        let need = match &cond.kind {
            CondKind::Not(_) | CondKind::And(_) | CondKind::Or(_) => return self.condition(cond, truth, scope),
            CondKind::Compare(a, comparison, b) => {
                let comparison = if truth { *comparison } else { comparison.negated() };
                let mut inputs = Vec::new();
                let [left, right] = [a, b].map(|value| self.value(value, scope, &mut inputs));
                match self.steps_over(a, b).or(self.steps_over(b, a)) {
                    Some((counter, step)) if comparison == Comparison::Equal => {
                        self.graph.node(Gate::Any, About::Steps(counter, step), [])
                    }
                    _ => return self.graph.node(Gate::Test(left, comparison, right), about, inputs),
                }
            }
            CondKind::Claim(claim) => self.claim(claim, truth, scope),
            CondKind::Flag(slot) => self.flag(slot, truth, scope),
            CondKind::Fired(..) if scope.in_card => self.graph.always,
            CondKind::Fired(rule, None | Some(1)) if truth => self.graph.fact(Fact::Fires(*rule)),
            CondKind::Fired(rule, Some(times @ 2..)) if truth => {
                let test = Gate::Test(
                    self.firings[rule.index()],
                    Comparison::AtLeast,
                    self.terms.exactly(*times),
                );
                let fires = self.graph.fact(Fact::Fires(*rule));
                return self.graph.node(test, about, [fires]);
            }
            CondKind::Fired(..) | CondKind::Has(..) | CondKind::Attack(_) => self.graph.always,
        };

        // The extra node carries the span, for explaining.
        if need == self.graph.always {
            need
        } else {
            self.graph.node(Gate::All, about, [need])
        }
    }

    pub(super) fn claim(&mut self, claim: &Claim, truth: bool, scope: &Scope) -> Need {
        let (members, Verdicts { passes, fails }) = self.test_claim(claim, scope);
        match (claim.quantifier, truth) {
            (Quantifier::Any, true) | (Quantifier::No, false) => self.some_member(&members, &passes),
            (Quantifier::Any, false) | (Quantifier::No, true) => self.every_member(&members, &fails),
            // `all` is false of an empty set.
            (Quantifier::All, true) => {
                let one_passes = self.some_member(&members, &passes);
                let all_pass = self.every_member(&members, &passes);
                let enough_pass = self.enough_for(claim);
                self.graph.all([one_passes, all_pass, enough_pass])
            }
            (Quantifier::All, false) => {
                let one_fails = self.some_member(&members, &fails);
                let is_empty = self.graph.all(members.iter().map(|member| member.outside));
                self.graph.any([one_fails, is_empty])
            }
        }
    }

    /// The need that some member is in the set and meets its own entry of `needs`.
    fn some_member(&mut self, members: &[Member], needs: &[Need]) -> Need {
        let pairs = members.iter().zip(needs);
        let each: Vec<Need> = pairs
            .map(|(member, &need)| self.graph.all([member.inside, need]))
            .collect();
        self.graph.any(each)
    }

    /// The need that every member is out of the set or meets its own entry of `needs`.
    fn every_member(&mut self, members: &[Member], needs: &[Need]) -> Need {
        let pairs = members.iter().zip(needs);
        let each: Vec<Need> = pairs
            .map(|(member, &need)| self.graph.any([member.outside, need]))
            .collect();
        self.graph.all(each)
    }

    /// The things that a claim is about, and what it takes for the claim to be true or false of each.
    pub(super) fn test_claim(&mut self, claim: &Claim, scope: &Scope) -> (Vec<Member>, Verdicts) {
        let extent = claim.extent().max(claim.things.extent);
        let members = self.members(&claim.things, scope, extent);

        let mut verdicts = match &claim.test {
            Some(test) => self.test_filter(&members, test, scope, extent),
            None => Verdicts {
                passes: vec![self.graph.always; members.len()],
                fails: vec![self.graph.never; members.len()],
            },
        };
        if claim.negated {
            std::mem::swap(&mut verdicts.passes, &mut verdicts.fails);
        }
        (members, verdicts)
    }

    fn flag(&mut self, slot: &Slot, truth: bool, scope: &Scope) -> Need {
        match (&slot.owner, truth) {
            (None, true) => self.graph.fact(Fact::Set(slot.variable, None)),
            (None, false) => self.unset(slot.variable),
            (Some(_), true) => {
                let (mut some, mut every) = (Vec::new(), Vec::new());
                for owner in self.owners(slot, scope) {
                    let set = self.graph.fact(Fact::Set(slot.variable, Some(owner.thing)));
                    some.push(self.graph.all([set, owner.inside]));
                    every.push(self.graph.any([set, owner.outside]));
                }
                every.insert(0, self.graph.any(some));
                self.graph.all(every)
            }
            (Some(_), false) => self.graph.always,
        }
    }

    /// Every flag starts unset. The need is kept apart so that `soft-lock` can rule it out.
    pub(super) fn unset(&mut self, flag: VariableId) -> Need {
        if self.graph.find(Fact::Unset(flag)).is_none() {
            self.graph.give(Fact::Unset(flag), self.graph.always);
        }
        self.graph.fact(Fact::Unset(flag))
    }

    pub(super) fn owners(&mut self, slot: &Slot, scope: &Scope) -> Vec<Member> {
        let Some(owner) = &slot.owner else { return Vec::new() };
        let extent = if matches!(owner.noun, Noun::Figures(_)) {
            Extent::Departed
        } else {
            Extent::All
        };
        self.members(owner, scope, extent)
    }

    /// The term for a value. Adds the needs that its range depends on to `inputs`.
    fn value(&mut self, value: &Value, scope: &Scope, inputs: &mut Vec<Need>) -> TermId {
        let term = match value {
            Value::Number(number) => Term::Fixed(Range::new(*number, *number)),
            Value::Gauge(Gauge::Round) => {
                inputs.push(self.graph.node(Gate::All, About::Round, [self.graph.always]));
                Term::Round
            }
            Value::Gauge(Gauge::Threat) if !self.mission.has_threat() => Term::Fixed(Range::exactly(0)),
            Value::Gauge(Gauge::Threat | Gauge::ThreatLevel) => Term::Fixed(Range::new(0, limits::THREAT)),
            Value::Gauge(Gauge::HeroCount) => Term::Fixed(Range::new(1, *HERO_COUNTS.end())),
            Value::Gauge(Gauge::RolledDamage | Gauge::RolledSurges | Gauge::RolledBlocks | Gauge::RolledSuccesses)
            | Value::Gauge(Gauge::DamageDealt | Gauge::Distance | Gauge::Blanks | Gauge::CardTokens)
            | Value::Gauge(Gauge::CommandPoints | Gauge::DefenseBlocks | Gauge::DamageSuffered | Gauge::SideMission)
            | Value::Ledger(..)
            | Value::Tokens(..)
            | Value::AttackDice(_) => Term::Fixed(Range::NATURAL),
            Value::Property(..) | Value::OfAttack(_) => Term::Fixed(Range::UNKNOWN),
            Value::Count(things) => {
                let members = self.members(things, scope, Extent::InPlay);
                let needs = members.iter().flat_map(|member| [member.inside, member.outside]);
                inputs.extend(needs.filter(|&need| need != self.graph.never));
                return self.tallied_count(things, &members, inputs);
            }
            Value::Variable(slot) => return self.counter(slot, scope, inputs),
            Value::Chain(first, rest) => {
                let first = self.value(first, scope, inputs);
                let rest = rest
                    .iter()
                    .map(|(operator, value)| (*operator, self.value(value, scope, inputs)));
                Term::Chain(first, rest.collect())
            }
        };
        self.terms.add(term)
    }

    fn counter(&mut self, slot: &Slot, scope: &Scope, inputs: &mut Vec<Need>) -> TermId {
        let (changes, term) = self.quantity(Quantity::Counter(slot.variable));
        inputs.push(changes);
        let Some(owner) = &slot.owner else { return term };

        // The counter of several owners is the sum of theirs.
        let owner_count = if matches!(owner.noun, Noun::Bound(_)) {
            self.terms.add(Term::Fixed(Range::new(0, 1)))
        } else {
            let owners = self.owners(slot, scope);
            self.count(&owners)
        };
        self.terms.product(term, owner_count)
    }

    pub(super) fn term(&mut self, value: &Value, scope: &Scope) -> TermId {
        self.value(value, scope, &mut Vec::new())
    }

    /// Returns the counter and the size of its steps, if no number of those steps takes it to `goal`.
    fn steps_over(&self, counter: &Value, goal: &Value) -> Option<(VariableId, i32)> {
        let (Value::Variable(slot @ Slot { owner: None, .. }), Value::Number(goal)) = (counter, goal) else {
            return None;
        };
        let step = *self.steps.get(&slot.variable)?;
        let distance = i64::from(*goal) - i64::from(self.mission.variable(slot.variable).initial);
        (step > 1 && distance % step != 0).then_some((slot.variable, i32::try_from(step).ok()?))
    }
}

/// For each counter that changes, the greatest number that divides all of its changes.
pub(super) fn steps_of_counters(mission: &Mission) -> HashMap<VariableId, i64> {
    let mut steps = HashMap::new();
    each_effect(mission, |effect| {
        let EffectKind::Change(Dial::Variable(slot), adjustment, value) = &effect.kind else {
            return;
        };
        let mut change = match (adjustment, value) {
            (Adjustment::Set, Value::Number(number)) => {
                i64::from(*number) - i64::from(mission.variable(slot.variable).initial)
            }
            (_, Value::Number(number)) => (*number).into(),
            _ => 1,
        };

        // Euclid's algorithm.
        let step: &mut i64 = steps.entry(slot.variable).or_default();
        while change != 0 {
            (*step, change) = (change.abs(), *step % change);
        }
    });
    steps.retain(|&id, _| !mission.variable(id).in_campaign);
    steps
}

/// Such a condition is never reported as constant, since a draft may have no enemies yet to wound anyone.
fn is_about_wounds(cond: &Cond) -> bool {
    matches!(&cond.kind, CondKind::Claim(claim) if matches!(claim.test, Some(Filter::State(State::Wounded | State::Healthy))))
}
