//! The endings that a rule can bring about at once, before any player has a say.
//!
//! It goes by the form of what is written: an effect sets off the triggers that watch what it changes.

use crate::model::{
    Adjustment, Claim, Comparison, Cond, CondKind, Dial, Effect, EffectKind, FigureClass, FigureEffect, Filter, Gauge,
    Mission, Noun, Operator, Quantifier, Role, RuleId, SetEffect, Side, Sort, State, Things, Timing, Trigger,
    TriggerKind, Value, Verb,
};
use std::collections::{HashSet, VecDeque};

/// The most rules that are followed from one rule.
const MOST_FOLLOWED: usize = 32;

/// A rule that is set off, and all that has to hold on the way.
pub(super) struct Consequence {
    pub rule: RuleId,
    pub conditions: Vec<Cond>,
}

pub(super) fn endings_after(mission: &Mission, id: RuleId) -> Vec<Consequence> {
    let start = Consequence {
        rule: id,
        conditions: mission.rule(id).guard.iter().cloned().collect(),
    };
    let mut waiting = VecDeque::from([start]);
    let mut seen = HashSet::new();
    let mut endings = Vec::new();
    while let Some(next) = waiting.pop_front() {
        let rule = mission.rule(next.rule);
        if rule.is_ending() {
            endings.push(next);
        } else if seen.len() < MOST_FOLLOWED && seen.insert(next.rule) {
            add_rules_set_off(mission, &rule.body, &next.conditions, &mut waiting);
        }
    }
    endings
}

fn add_rules_set_off(mission: &Mission, block: &[Effect], conditions: &[Cond], found: &mut VecDeque<Consequence>) {
    for effect in block {
        match &effect.kind {
            EffectKind::Trigger(rule) => found.push_back(Consequence {
                rule: *rule,
                conditions: conditions.to_vec(),
            }),
            EffectKind::If(branches, otherwise) => {
                let mut reached = conditions.to_vec();
                for (cond, body) in branches {
                    let taken = [&reached, std::slice::from_ref(cond)].concat();
                    add_rules_set_off(mission, body, &taken, found);
                    reached.push(Cond {
                        kind: CondKind::Not(Box::new(cond.clone())),
                        span: cond.span,
                    });
                }
                add_rules_set_off(mission, otherwise, &reached, found);
            }
            kind => {
                add_watchers(mission, kind, conditions, found);
                for inner in effect.blocks() {
                    add_rules_set_off(mission, inner, conditions, found);
                }
            }
        }
    }
}

fn add_watchers(mission: &Mission, effect: &EffectKind, conditions: &[Cond], found: &mut VecDeque<Consequence>) {
    let change = Change { mission, effect };
    for id in mission.rule_ids() {
        let rule = mission.rule(id);
        let is_automatic = matches!(rule.role, Role::Rule | Role::Event | Role::Ending(_)) && !rule.nested;
        if let Some(trigger) = rule.triggers.iter().find(|it| is_automatic && change.meets(it)) {
            let mut conditions = conditions.to_vec();
            conditions.extend(rule.guard.clone());
            if let TriggerKind::Turns(cond) = &trigger.kind {
                conditions.push(cond.clone());
            }
            found.push_back(Consequence { rule: id, conditions });
        }
    }
}

/// What one effect does.
struct Change<'m> {
    mission: &'m Mission,
    effect: &'m EffectKind,
}

impl Change<'_> {
    fn meets(&self, trigger: &Trigger) -> bool {
        match &trigger.kind {
            TriggerKind::Turns(cond) => self.turns(cond, true),
            TriggerKind::Each(claim) | TriggerKind::Last(claim) => self.turns_claim(claim, true),
            TriggerKind::Moment(moment) => match (moment.timing, &moment.actor, &moment.target) {
                (Timing::Defeated, _, Some(target)) => self.brings_about(target, State::Defeated),
                (Timing::Opens, _, Some(door)) => self.brings_about(door, State::Open),
                (Timing::Escapes, Some(actor), _) => self.brings_about(actor, State::Escaped),
                (timing, Some(actor), _) if timing.is_of_a_step() => self.moves(actor),
                _ => false,
            },
        }
    }

    /// Whether the effect can make the condition `truth`.
    fn turns(&self, cond: &Cond, truth: bool) -> bool {
        match &cond.kind {
            CondKind::Not(inner) => self.turns(inner, !truth),
            CondKind::And(parts) | CondKind::Or(parts) => parts.iter().any(|part| self.turns(part, truth)),
            CondKind::Claim(claim) => self.turns_claim(claim, truth),
            CondKind::Flag(slot) => matches!(self.effect,
                EffectKind::Change(Dial::Variable(own), _, Value::Number(number))
                    if own.variable == slot.variable && (*number != 0) == truth),
            CondKind::Compare(a, comparison, b) => {
                let widens = |rises: bool| self.shifts(a, rises) || self.shifts(b, !rises);
                match if truth { *comparison } else { comparison.negated() } {
                    Comparison::More | Comparison::AtLeast => widens(true),
                    Comparison::Less | Comparison::AtMost => widens(false),
                    Comparison::Equal | Comparison::Unequal => widens(true) || widens(false),
                }
            }
            CondKind::Fired(..) | CondKind::Has(..) | CondKind::Attack(_) => false,
        }
    }

    /// Whether the effect can make the value rise or, if `rises` is false, fall.
    fn shifts(&self, value: &Value, rises: bool) -> bool {
        let goes_that_way = |adjustment: &Adjustment| match adjustment {
            Adjustment::Set => true,
            Adjustment::Increase => rises,
            Adjustment::Decrease => !rises,
        };
        match (value, self.effect) {
            (Value::Variable(slot), EffectKind::Change(Dial::Variable(own), adjustment, _)) => {
                own.variable == slot.variable && goes_that_way(adjustment)
            }
            (Value::Gauge(Gauge::Threat), EffectKind::Change(Dial::Threat, adjustment, _)) => goes_that_way(adjustment),
            (Value::Count(things), _) => self.changes_set(things, None, rises),
            (Value::Chain(first, rest), _) => {
                let shifts_term = |(operator, term): &(Operator, Value)| {
                    self.shifts(term, rises != (*operator == Operator::Subtract))
                };
                self.shifts(first, rises) || rest.iter().any(shifts_term)
            }
            _ => false,
        }
    }

    fn turns_claim(&self, claim: &Claim, truth: bool) -> bool {
        let wants_more = (claim.quantifier != Quantifier::No) == truth;
        self.changes_set(&claim.things, claim.test.as_ref(), wants_more != claim.negated)
    }

    /// Whether the effect can add to the things that pass their filters and `test` or, if `adds` is false, take from
    /// them.
    fn changes_set(&self, things: &Things, test: Option<&Filter>, adds: bool) -> bool {
        let changes = |filter: &Filter| match filter {
            Filter::State(State::Healthy) => !adds && self.brings_about(things, State::Defeated),
            Filter::State(state) => adds && self.brings_about(things, *state),
            Filter::Marked(flag, is_set) => matches!(self.effect,
                EffectKind::Change(Dial::Variable(own), _, Value::Number(number))
                    if own.variable == *flag && ((*number != 0) == *is_set) == adds),
            Filter::Relation(relation, other) => relation.is_spatial() && (self.moves(things) || self.moves(other)),
            _ => false,
        };
        let removes = || {
            let ways_out = [State::Defeated, State::Discarded, State::Destroyed, State::Escaped];
            ways_out.into_iter().any(|state| self.brings_about(things, state))
        };
        things.filters.iter().chain(test).any(changes) || !adds && test.is_none() && removes()
    }

    fn brings_about(&self, things: &Things, state: State) -> bool {
        let EffectKind::Alter(subject, set_effect) = self.effect else {
            return false;
        };
        let is_fall = matches!(state, State::Defeated | State::Wounded | State::Withdrawn);
        let does_it = match set_effect {
            SetEffect::Suffer(..) => is_fall || state == State::Destroyed,
            SetEffect::Verb(Verb::Defeat) => is_fall,
            SetEffect::Verb(Verb::Destroy) => matches!(state, State::Destroyed | State::Open),
            SetEffect::Verb(Verb::Discard) => state == State::Discarded,
            SetEffect::Verb(Verb::Open) => state == State::Open,
            SetEffect::Verb(Verb::Close) => state == State::Closed,
            SetEffect::Escape => state == State::Escaped,
            SetEffect::Claim(_) => state == State::Claimed,
            _ => false,
        };
        does_it && self.may_overlap(subject, things)
    }

    fn moves(&self, things: &Things) -> bool {
        match self.effect {
            EffectKind::Place { things: moved, .. } | EffectKind::Direct(moved, FigureEffect::Shift(..)) => {
                self.may_overlap(moved, things)
            }
            _ => false,
        }
    }

    fn may_overlap(&self, a: &Things, b: &Things) -> bool {
        match (&a.noun, &b.noun) {
            _ if !a.sorts.overlaps(b.sorts) => false,
            (Noun::Union(parts), _) => parts.iter().any(|part| self.may_overlap(part, b)),
            (_, Noun::Union(_)) => self.may_overlap(b, a),
            (Noun::Objects(these), Noun::Objects(those)) => these.iter().any(|id| those.contains(id)),
            (Noun::Group(this), Noun::Group(that)) => this == that,
            (Noun::Cards(these), Noun::Cards(those)) => these.iter().any(|id| those.contains(id)),
            _ if a.sorts.has(Sort::Figure) => {
                let (these, those) = (self.kinds_in(a), self.kinds_in(b));
                these.iter().any(|kind| those.contains(kind))
            }
            _ => true,
        }
    }

    /// The side of each figure that the set may hold, and whether it is a hero.
    fn kinds_in(&self, things: &Things) -> Vec<(Side, bool)> {
        let of_card = |&id: &_| {
            let profile = self.mission.card(id).figure.as_ref()?;
            Some((profile.side(), profile.hero.is_some()))
        };
        let every_kind = [
            (Side::Rebel, true),
            (Side::Rebel, false),
            (Side::Imperial, false),
            (Side::Neutral, false),
        ];

        match &things.noun {
            Noun::Figures(FigureClass::Hero) => vec![(Side::Rebel, true)],
            Noun::Figures(FigureClass::Ally) => vec![(Side::Rebel, false)],
            Noun::Figures(FigureClass::Of(side)) => every_kind.into_iter().filter(|kind| kind.0 == *side).collect(),
            Noun::Cards(cards) => cards.iter().filter_map(of_card).collect(),
            Noun::Group(name) => {
                let named = self.mission.setup.groups.iter().filter(|it| it.name == Some(*name));
                named.filter_map(|setup_group| of_card(&setup_group.card)).collect()
            }
            _ => every_kind.to_vec(),
        }
    }
}
