//! How often a trigger can be met, and how often a limit lets a rule run.
//!
//! A trigger on a condition is met each time the condition turns true. If all that the condition reads can change in
//! only one direction, it turns true at most once. The `trend_of_…` methods work out those directions.

use super::triggers::TriggerNeeds;
use super::{Builder, Member, Scope};
use crate::check::analysis::prescan::{HEROES, Trend};
use crate::check::analysis::terms::{Term, TermId};
use crate::check::analysis::{Gate, Need, Thing};
use crate::model::{
    Claim, Comparison, Cond, CondKind, Extent, Filter, Gauge, Noun, Operator, Period, Quantifier, Rule, State, Things,
    Timing, Trigger, TriggerKind, Value, Verb, Worded,
};

impl Builder<'_> {
    /// How often a trigger can be met. `met` is the trigger together with its rule's guard.
    pub(super) fn occasions(&mut self, trigger: &Trigger, needs: &TriggerNeeds, met: Need, scope: &Scope) -> TermId {
        let actors = needs.actors.as_deref().unwrap_or_default();
        let targets = needs.targets.as_deref().unwrap_or_default();
        let stays_gone = |member: &Member| !self.prescan.may_return(self.mission, member.thing);
        let stays_open =
            |member: &Member| matches!(member.thing, Thing::Object(id) if !self.prescan.may_close(self.mission, id));

        match (&trigger.kind, needs.clock) {
            _ if trigger.first => self.once,
            (_, Some(Gate::At(_))) => self.once,
            (_, Some(_)) => self.terms.add(Term::RoundsSince(met)),
            (TriggerKind::Moment(moment), None) => match moment.timing {
                Timing::MissionStarts | Timing::MissionEnds => self.once,
                Timing::Opens if targets.iter().all(stays_open) => self.count(targets),
                Timing::Escapes if actors.iter().all(stays_gone) => self.count(actors),
                Timing::Defeated if targets.iter().all(stays_gone) && !self.prescan.verbs.has(Verb::Heal) => {
                    // A hero is defeated twice.
                    let heroes = targets.iter().filter(|member| member.thing == Thing::Group(HEROES));
                    self.count(&targets.iter().chain(heroes).copied().collect::<Vec<_>>())
                }
                _ => self.unlimited,
            },
            (TriggerKind::Each(claim), None) if self.trend_of_satisfying(claim, scope).is_one_way() => {
                self.count(targets)
            }
            (TriggerKind::Last(claim), None) if self.turns_once(claim, scope) => self.once,
            (TriggerKind::Turns(cond), None) if self.holds_for_one_stretch(cond, scope) => self.once,
            (TriggerKind::Each(_) | TriggerKind::Last(_) | TriggerKind::Turns(_), None) => self.unlimited,
        }
    }

    /// The uses that a rule's limit allows. `scope` is that of its body.
    pub(super) fn quota(&mut self, rule: &Rule, scope: &Scope) -> TermId {
        let Some((times, periods)) = rule.quota() else {
            return self.unlimited;
        };

        let mut quota = self.term(times, scope);
        for period in Period::all() {
            let factor = match (period, &scope.actor, &scope.target) {
                _ if !periods.has(period) => continue,
                (Period::Round, ..) => self.terms.add(Term::RoundsSince(scope.gate)),
                (Period::Actor | Period::Group, Some(bound), _) | (Period::Target, _, Some(bound)) => self.count(bound),
                (Period::Player | Period::Activation | Period::Actor | Period::Group | Period::Target, ..) => {
                    self.unlimited
                }
            };
            quota = self.terms.product(quota, factor);
        }
        quota
    }

    /// Whether the condition, once it has been true and then false, can never be true again.
    fn holds_for_one_stretch(&mut self, cond: &Cond, scope: &Scope) -> bool {
        match &cond.kind {
            CondKind::And(parts) => parts.iter().all(|part| self.holds_for_one_stretch(part, scope)),
            CondKind::Compare(a, Comparison::Equal, b) => self.trend_between(a, b, scope).is_one_way(),
            CondKind::Fired(..) => true,
            CondKind::Claim(claim) => self.turns_once(claim, scope),
            _ => self.trend_of_truth(cond, scope).is_one_way(),
        }
    }

    fn turns_once(&mut self, claim: &Claim, scope: &Scope) -> bool {
        self.trend_of_claim(claim, scope).is_one_way()
    }

    fn trend_of_truth(&mut self, cond: &Cond, scope: &Scope) -> Trend {
        match &cond.kind {
            CondKind::Claim(claim) => self.trend_of_claim(claim, scope),
            CondKind::Compare(a, Comparison::More | Comparison::AtLeast, b) => self.trend_between(a, b, scope),
            CondKind::Compare(a, Comparison::Less | Comparison::AtMost, b) => self.trend_between(b, a, scope),
            CondKind::Flag(slot) if slot.owner.as_ref().is_none_or(is_constant) => {
                self.prescan.trends[slot.variable.index()]
            }
            CondKind::Fired(_, None) => Trend::RISING,
            CondKind::Not(inner) => self.trend_of_truth(inner, scope).reversed(),
            CondKind::And(parts) | CondKind::Or(parts) => parts.iter().fold(Trend::STEADY, |trend, part| {
                trend.with(self.trend_of_truth(part, scope))
            }),
            CondKind::Compare(..)
            | CondKind::Flag(_)
            | CondKind::Fired(..)
            | CondKind::Has(..)
            | CondKind::Attack(_) => Trend::BOTH_WAYS,
        }
    }

    /// The trend of `a - b`.
    fn trend_between(&mut self, a: &Value, b: &Value, scope: &Scope) -> Trend {
        self.trend_of_value(a, scope)
            .with(self.trend_of_value(b, scope).reversed())
    }

    fn trend_of_value(&mut self, value: &Value, scope: &Scope) -> Trend {
        match value {
            Value::Number(_) | Value::Gauge(Gauge::HeroCount | Gauge::ThreatLevel) => Trend::STEADY,
            Value::Gauge(Gauge::Round) => Trend::RISING,
            Value::Variable(slot) if slot.owner.as_ref().is_none_or(is_constant) => {
                self.prescan.trends[slot.variable.index()]
            }
            Value::Count(things) => self.trend_of_set(things, Extent::InPlay, scope),
            Value::Chain(first, rest) => {
                let mut left = self.trend_of_value(first, scope);
                for (operator, value) in rest {
                    let right = self.trend_of_value(value, scope);
                    left = match (operator, value) {
                        (Operator::Add, _) => left.with(right),
                        (Operator::Subtract, _) => left.with(right.reversed()),
                        (_, Value::Number(0..)) => left,
                        _ if left.with(right) == Trend::STEADY => Trend::STEADY,
                        _ => Trend::BOTH_WAYS,
                    };
                }
                left
            }
            Value::Gauge(_)
            | Value::Variable(_)
            | Value::Tokens(..)
            | Value::Property(..)
            | Value::OfAttack(_)
            | Value::AttackDice(_)
            | Value::Ledger(..) => Trend::BOTH_WAYS,
        }
    }

    fn trend_of_claim(&mut self, claim: &Claim, scope: &Scope) -> Trend {
        match claim.quantifier {
            Quantifier::Any => self.trend_of_satisfying(claim, scope),
            Quantifier::No => self.trend_of_satisfying(claim, scope).reversed(),
            // A member that leaves the set can only make the claim true, unless it is the last.
            Quantifier::All => {
                let set = self.trend_of_set(&claim.things, claim.extent(), scope);
                let is_single = matches!(claim.things.noun, Noun::Group(_))
                    && self.members(&claim.things, scope, Extent::All).len() == 1;
                self.trend_of_test(claim, scope).with(Trend {
                    rises: set.falls,
                    falls: set.rises && !is_single,
                })
            }
        }
    }

    /// Whether things can come to satisfy a claim, and whether they can stop.
    fn trend_of_satisfying(&mut self, claim: &Claim, scope: &Scope) -> Trend {
        let set = self.trend_of_set(&claim.things, claim.extent(), scope);
        set.with(self.trend_of_test(claim, scope))
    }

    fn trend_of_test(&mut self, claim: &Claim, scope: &Scope) -> Trend {
        let members = self.members(&claim.things, scope, Extent::All);
        let trend = claim
            .test
            .as_ref()
            .map_or(Trend::STEADY, |test| self.trend_of_filter(test, &members));
        if claim.negated { trend.reversed() } else { trend }
    }

    /// Whether things can join a set, and whether they can leave it.
    fn trend_of_set(&mut self, things: &Things, extent: Extent, scope: &Scope) -> Trend {
        let members = self.members(things, scope, Extent::All);
        let extent = extent.max(things.extent);

        let mut trend = Trend::STEADY;
        match &things.noun {
            Noun::Union(parts) => {
                for part in parts {
                    trend = trend.with(self.trend_of_set(part, extent, scope));
                }
            }
            Noun::Figures(_) if self.prescan.can_change_sides => trend = Trend::BOTH_WAYS,
            _ => {}
        }
        for member in &members {
            trend = trend.with(self.trend_of_presence(member.thing, extent));
        }
        for filter in &things.filters {
            trend = trend.with(self.trend_of_filter(filter, &members));
        }
        trend
    }

    /// Whether a thing can come within an extent, and whether it can leave it.
    fn trend_of_presence(&self, thing: Thing, extent: Extent) -> Trend {
        let conceals = self.prescan.verbs.has(Verb::Conceal);
        let appears = self.starts_hidden(thing) || conceals;
        let may_return = || self.prescan.may_return(self.mission, thing);

        match thing {
            Thing::Group(_) => {
                let falls = extent == Extent::InPlay || conceals || self.prescan.verbs.has(Verb::Remove);
                Trend {
                    rises: appears || falls && may_return(),
                    falls,
                }
            }
            _ if extent >= Extent::Known => Trend::STEADY,
            Thing::Object(_) => Trend {
                rises: appears || may_return(),
                falls: true,
            },
            Thing::Tile(_) | Thing::Space(_) => Trend {
                rises: appears,
                falls: conceals,
            },
        }
    }

    fn trend_of_filter(&self, filter: &Filter, members: &[Member]) -> Trend {
        let (mission, prescan) = (self.mission, self.prescan);
        let returns = |it: &Member| it.thing != Thing::Group(HEROES) && prescan.may_return(mission, it.thing);
        let closes = |it: &Member| matches!(it.thing, Thing::Object(id) if prescan.may_close(mission, id));
        let is_placed = |it: &Member| matches!(it.thing, Thing::Object(_) | Thing::Group(_)) && returns(it);
        let rising_unless = |undone: bool| if undone { Trend::BOTH_WAYS } else { Trend::RISING };
        let revealed = || rising_unless(prescan.verbs.has(Verb::Conceal) || members.iter().any(is_placed));

        match filter {
            Filter::State(State::Healthy | State::Wounded | State::Withdrawn | State::Defeated)
                if prescan.verbs.has(Verb::Heal) =>
            {
                Trend::BOTH_WAYS
            }
            Filter::State(State::Wounded | State::Withdrawn) => Trend::RISING,
            Filter::State(State::Defeated | State::Discarded | State::Destroyed | State::Claimed) => {
                rising_unless(members.iter().any(returns))
            }
            Filter::State(State::Escaped) => {
                rising_unless(members.iter().any(|it| prescan.may_return(mission, it.thing)))
            }
            Filter::State(State::Healthy) => rising_unless(members.iter().any(returns)).reversed(),
            Filter::State(State::Open) => rising_unless(members.iter().any(closes)),
            Filter::State(State::Closed) => rising_unless(members.iter().any(closes)).reversed(),
            Filter::State(State::Revealed) => revealed(),
            Filter::State(State::Concealed | State::Obscured) => revealed().reversed(),
            Filter::State(State::Elite | State::Regular | State::Unique | State::Small | State::Large)
            | Filter::Trait(_) => Trend::STEADY,
            Filter::Side(_) if !prescan.can_change_sides => Trend::STEADY,
            Filter::Marked(flag, true) => prescan.trends[flag.index()],
            Filter::Marked(flag, false) => prescan.trends[flag.index()].reversed(),
            _ => Trend::BOTH_WAYS,
        }
    }
}

/// Whether the set always names the same things, in play or not.
fn is_constant(things: &Things) -> bool {
    things.filters.is_empty() && matches!(things.noun, Noun::Objects(_) | Noun::Tile(_) | Noun::Every(_))
}
