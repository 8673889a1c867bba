//! Ways to make a number larger or smaller.

use super::causes::Change;
use super::conditions::{LUCK, UNSEEN, if_so};
use super::planner::Fact;
use super::way::{Found, Item, Reliance, Way};
use super::{Job, Planner};
use crate::engine::{Scope, Thing};
use crate::ids::Bits;
use crate::model::{
    Adjustment, Comparison, Dial, EffectKind, Extent, Gauge, Harm, Ledger, Operator, PlayerEffect, Property, Side,
    Things, TokenId, Value, VariableId,
};

/// How far one term of a sum is moved, to see which way the sum goes.
const PROBE: i32 = 12;

/// How a number is to move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Push {
    pub up: bool,
    /// How far the number must move. With 0 or less it is far enough already, by that margin.
    pub by: i32,
    /// Whether the number must not go past its goal.
    pub exact: bool,
}

impl Push {
    pub(super) fn at_least(up: bool, by: i32) -> Self {
        Self { up, by, exact: false }
    }

    fn reversed(self) -> Self {
        Self { up: !self.up, ..self }
    }

    fn signed(self) -> i32 {
        if self.up { self.by } else { self.by.saturating_neg() }
    }

    fn is_met(self) -> bool {
        self.by <= 0
    }
}

impl<'t> Planner<'_, 't> {
    pub(super) fn compare(&mut self, left: &'t Value, wanted: Comparison, right: &'t Value, scope: &Scope) -> Found {
        let shortfall = self
            .game
            .value(right, scope)
            .saturating_sub(self.game.value(left, scope));
        let excess = shortfall.saturating_neg();

        let push = match wanted {
            Comparison::AtLeast => Push::at_least(true, shortfall),
            Comparison::More => Push::at_least(true, shortfall.saturating_add(1)),
            Comparison::AtMost => Push::at_least(false, excess),
            Comparison::Less => Push::at_least(false, excess.saturating_add(1)),
            Comparison::Equal => Push {
                up: shortfall > 0 || shortfall == 0 && self.game.value(left, scope) > 0,
                by: shortfall.saturating_abs(),
                exact: true,
            },
            Comparison::Unequal if shortfall != 0 => return Some(Way::DONE),
            Comparison::Unequal => {
                return self.any_of([true, false], |planner, up| {
                    planner.push_apart(left, right, scope, Push::at_least(up, 1))
                });
            }
        };
        self.push_apart(left, right, scope, push)
    }

    fn push_apart(&mut self, left: &'t Value, right: &'t Value, scope: &Scope, push: Push) -> Found {
        let by_left = self.push(left, scope, push);
        let by_right = self.push(right, scope, push.reversed());
        if push.is_met() {
            return Some(self.both(by_left.unwrap_or(Way::DONE), by_right.unwrap_or(Way::DONE)));
        }
        self.either(by_left, by_right)
    }

    pub(super) fn push(&mut self, value: &'t Value, scope: &Scope, push: Push) -> Found {
        match value {
            Value::Count(things) => self.push_count(things, scope, push),
            Value::Chain(first, rest) => self.push_chain(first, rest, scope, push),
            _ if push.is_met() => Some(Way::DONE),
            Value::Number(_) => None,
            Value::Gauge(gauge) => self.push_gauge(*gauge, push),
            Value::Variable(slot) => {
                let owners: Vec<_> = self.game.owners(slot, scope).collect();
                self.any_of(owners, |planner, owner| {
                    planner.move_counter(slot.variable, owner, push)
                })
            }
            Value::Property(Property::Groups, things) => self.push_count(things, scope, push),
            Value::Property(property, things) => {
                let members = self.game.select(things, scope);
                if members.is_empty() {
                    let candidates = self.game.candidates(things, scope);
                    let present = self.any_of(candidates, |planner, thing| {
                        planner.make_member(thing, things, scope, Extent::InPlay)
                    })?;
                    return Some(self.then(present, Way::guess(UNSEEN)));
                }
                self.any_of(members, |planner, thing| planner.push_property(*property, thing, push))
            }
            Value::Tokens(kinds, things) => {
                let holders = self.game.select(things, scope);
                let one = self.any_of(holders, |planner, holder| {
                    planner.change_tokens(holder, *kinds, push.up)
                })?;
                Some(self.both(one, Way::needed(push.by as f32)))
            }
            Value::Ledger(Ledger::Score, seat) if push.up && self.game.seated(*seat, scope) == Some(self.side) => {
                self.once(Fact::Scored, Self::score)
            }
            Value::Ledger(Ledger::Score, _) => None,
            Value::Ledger(Ledger::Hand | Ledger::Deck | Ledger::Initiative, _)
            | Value::OfAttack(_)
            | Value::AttackDice(_) => Some(Way::guess(LUCK)),
        }
    }

    /// Has the holder gain a token of one of these kinds, or else get rid of one.
    pub(super) fn change_tokens(&mut self, holder: Thing, kinds: Bits<TokenId>, gains: bool) -> Found {
        let change = if gains { Change::GainToken } else { Change::DiscardToken };
        let by_rules = self.any_of(TokenId::each(kinds), |planner, kind| {
            planner.change(change(kind), holder)
        });
        // Cards and attacks also move tokens, in the run of play.
        by_rules.or(Some(Way::guess(LUCK)))
    }

    fn push_gauge(&mut self, gauge: Gauge, push: Push) -> Found {
        match gauge {
            Gauge::Round if push.up => self.wait_for_round(self.game.round().saturating_add(push.by), 0.0),
            Gauge::Threat => self.push_threat(push),
            Gauge::Round | Gauge::ThreatLevel | Gauge::HeroCount => None,
            // The rule may have to fire a few times before the dice fall that way.
            Gauge::RolledDamage
            | Gauge::RolledSurges
            | Gauge::RolledBlocks
            | Gauge::RolledSuccesses
            | Gauge::DamageDealt
            | Gauge::Distance
            | Gauge::Blanks
            | Gauge::SideMission
            | Gauge::DefenseBlocks
            | Gauge::DamageSuffered
            | Gauge::CardTokens
            | Gauge::CommandPoints => Some(Way::needed(LUCK)),
        }
    }

    pub(super) fn push_threat(&mut self, push: Push) -> Found {
        if push.is_met() {
            return Some(Way::DONE);
        }

        self.once(Fact::Threat(push.signed()), |planner| {
            let game = planner.game;
            let change = if push.up {
                Change::MoreThreat
            } else {
                Change::LessThreat
            };
            let by_rules = planner.any_cause(change, |planner, cause| {
                planner.run(cause, &[], &|planner, effect, scope| {
                    let EffectKind::Change(_, adjustment, amount) = &effect.kind else {
                        return None;
                    };
                    planner.adjust(game.threat(), *adjustment, amount, scope, push)
                })
            });

            let income = game.lineup().threat_level;
            let by_waiting = if push.up && income > 0 && game.mission().has_threat() {
                let saving = planner.note(Item::Threat(game.threat().saturating_add(push.by)));
                Some(planner.both(saving, Way::waiting((push.by as f32 / income as f32).ceil())))
            } else {
                // The Imperial player lowers the threat by spending it.
                (!push.up && planner.side == Side::Imperial).then(|| Way::waiting(1.0))
            };
            planner.either(by_rules, by_waiting)
        })
    }

    fn push_property(&mut self, property: Property, thing: Thing, push: Push) -> Found {
        let amount = push.by.min(i16::MAX.into()) as i16;
        match (property, push.up) {
            (Property::Damage, true) => self.harm(thing, amount),
            (Property::Damage, false) => self.heal(thing, Harm::Damage),
            (Property::Strain, false) => self.heal(thing, Harm::Strain),
            (Property::Strain, true) => {
                let by_rules = self.change(Change::Suffer(Harm::Strain), thing);
                let by_effort = match thing.figure() {
                    Some(id) if self.is_ours(thing) => self.anywhere(id, Job::Strain, f32::from(amount) / 2.0),
                    Some(_) => None,
                    // Strain on a token stands for the successes that tests have left there.
                    None => self.interact_with(thing, None),
                };
                self.either(by_rules, by_effort)
            }
            (Property::Health | Property::Speed | Property::Endurance | Property::Cost | Property::FigureCost, _) => {
                self.change(Change::Grant, thing)
            }
            (
                Property::ActivationTokens
                | Property::AttacksMade
                | Property::SpacesMoved
                | Property::TurnsTaken
                | Property::ActivationsTaken
                | Property::InsightDice
                | Property::MovesMade
                | Property::RestsTaken
                | Property::GroupSize
                | Property::Reinforcement
                | Property::BlackDice
                | Property::WhiteDice
                | Property::MeleeWeapons
                | Property::TokensSpent
                | Property::Groups,
                _,
            ) => Some(Way::guess(0.1)),
        }
    }

    /// Gets enough things into the set, or out of it. Those that are so already cost nothing.
    fn push_count(&mut self, things: &'t Things, scope: &Scope, push: Push) -> Found {
        if push.is_met() && !things.is_spatial() {
            return Some(Way::DONE);
        }
        let members = self.game.select(things, scope);
        let candidates = self.game.candidates(things, scope);
        let so_already = if push.up {
            members.len()
        } else {
            candidates.len().saturating_sub(members.len())
        };
        let needed = usize::try_from(so_already as i64 + i64::from(push.by)).unwrap_or(0);
        if needed == 0 {
            return Some(Way::DONE);
        }

        let mut ways = Vec::new();
        for &thing in &candidates {
            let found = if push.up {
                self.make_member(thing, things, scope, Extent::InPlay)
            } else {
                self.make_outsider(thing, things, scope, Extent::InPlay)
            };
            ways.extend(found);
        }

        // Groups come back, and new ones arrive, so a count of figures can go past those that there are.
        let may_grow = push.up && things.sorts.has(crate::model::Sort::Figure);
        if may_grow && ways.len() < needed {
            let more = self.bring_on(things);
            ways.extend(
                std::iter::repeat_n(more, needed - ways.len())
                    .take(candidates.len() + 8)
                    .flatten(),
            );
        }
        self.some_of(ways, needed)
    }

    /// Finds which way each term moves the whole, by trying it, so that any arithmetic is understood.
    fn push_chain(&mut self, first: &'t Value, rest: &'t [(Operator, Value)], scope: &Scope, push: Push) -> Found {
        let terms: Vec<&Value> = std::iter::once(first)
            .chain(rest.iter().map(|(_, term)| term))
            .collect();
        let numbers: Vec<i32> = terms.iter().map(|term| self.game.value(term, scope)).collect();
        let total_with = |moved: usize, by: i32| {
            let number = |index: usize| numbers[index].saturating_add(if index == moved { by } else { 0 });
            let mut steps = rest.iter().enumerate();
            steps.try_fold(number(0), |total, (index, (operator, _))| {
                operator.apply(total, number(index + 1))
            })
        };
        let total = total_with(0, 0)?;

        let mut found = push.is_met().then_some(Way::DONE);
        for (index, &term) in terms.iter().enumerate().take(PROBE as usize) {
            if matches!(term, Value::Number(_)) {
                continue;
            }
            let slope = total_with(index, PROBE).map_or(0.0, |moved| (moved as f32 - total as f32) / PROBE as f32);
            // A product with a factor of 0 needs every such factor to grow.
            let slope = if slope == 0.0 { 1.0 } else { slope };
            let whole = Push {
                up: push.up == (slope > 0.0),
                by: (push.by as f32 / slope.abs()).ceil() as i32,
                ..push
            };

            let way = self
                .push(term, scope, whole)
                .or_else(|| self.push_in_part(term, scope, whole));
            found = match (found, push.is_met()) {
                (Some(kept), true) => Some(self.both(kept, way.unwrap_or(Way::DONE))),
                _ => self.either(found, way),
            };
        }
        found
    }

    /// A term that cannot go the whole way may go a step, and leave the rest to the others.
    fn push_in_part(&mut self, term: &'t Value, scope: &Scope, whole: Push) -> Found {
        if whole.by <= 1 {
            return None;
        }
        let step = self.push(term, scope, Push::at_least(whole.up, 1))?;
        let all = self.both(step, Way::needed(whole.by as f32));
        Some(self.repeated(all))
    }

    pub(super) fn move_counter(&mut self, variable: VariableId, owner: Option<Thing>, push: Push) -> Found {
        let now = self.game.variable(variable, owner);

        self.once(Fact::Counter(variable, owner, push.signed(), push.exact), |planner| {
            let way = planner.any_cause(Change::Variable(variable), |planner, cause| {
                let (effect, _) = cause.find(planner.game.mission());
                let EffectKind::Change(Dial::Variable(slot), adjustment, amount) = &effect.kind else {
                    return None;
                };
                // Most rules can be passed over without looking at how they fire.
                if matches!(amount, Value::Number(_)) {
                    planner.adjust(now, *adjustment, amount, &Scope::default(), push)?;
                }

                let subject = slot
                    .owner
                    .as_ref()
                    .zip(owner)
                    .map(|(things, owner)| (things, owner, Extent::All));
                planner.run(cause, subject.as_slice(), &|planner, _, scope| {
                    planner.adjust(now, *adjustment, amount, scope, push)
                })
            });

            let way = way.or_else(|| planner.overshoot(variable, owner, push))?;
            let record = planner.note(Item::Relies(
                Reliance::Counter(variable, owner, push.up),
                Scope::default(),
            ));
            Some(planner.both(way, record))
        })
    }

    /// With no step that fits, an exact number may be reached by going past it and coming back.
    fn overshoot(&mut self, variable: VariableId, owner: Option<Thing>, push: Push) -> Found {
        if !push.exact {
            return None;
        }
        let back = self.move_counter(variable, owner, Push::at_least(!push.up, 1));
        let past = self.move_counter(variable, owner, Push::at_least(push.up, push.by))?;
        Some(self.then(past, Way::guess(back.map_or(2.0 * LUCK, |back| back.cost))))
    }

    /// How often this change to a number must be made, if it goes the right way.
    fn adjust(&mut self, now: i32, adjustment: Adjustment, amount: &'t Value, scope: &Scope, push: Push) -> Found {
        let number = self.game.value(amount, scope);
        let (change, grows_with_amount) = match adjustment {
            Adjustment::Set => (number.saturating_sub(now), true),
            Adjustment::Increase => (number, true),
            Adjustment::Decrease => (number.saturating_neg(), false),
        };
        let gain = if push.up { change } else { change.saturating_neg() };

        if matches!(amount, Value::Number(_)) {
            let is_enough = adjustment != Adjustment::Set || gain >= push.by;
            if_so(gain > 0 && is_enough && !(push.exact && gain > push.by))?;
            // What does not divide the gap may leave a remainder that nothing fits.
            let is_awkward = push.exact && push.by % gain != 0;
            return Some(Way::needed(
                (push.by as f32 / gain as f32).ceil() + f32::from(u8::from(is_awkward)),
            ));
        }

        // The amount itself can be worked on: more figures in the zone, say.
        let of_amount = Push::at_least(push.up == grows_with_amount, 1i32.saturating_sub(gain));
        let enough = self.push(amount, scope, of_amount)?;
        let more = self.push(
            amount,
            scope,
            Push::at_least(of_amount.up, of_amount.by.max(0).saturating_add(1)),
        );
        let enough = self.either(Some(enough), more)?;
        Some(self.both(enough, Way::needed((push.by as f32 / gain.max(1) as f32).ceil())))
    }

    /// Every way of scoring in a skirmish, all of them worth taking.
    pub(super) fn score(&mut self) -> Found {
        let causes = self.causes;
        let mut all = None;

        for cause in causes.of(Change::Score) {
            let found = self.run(cause, &[], &|planner, effect, scope| {
                let EffectKind::PlayerEffect(seat, PlayerEffect::Score(points)) = &effect.kind else {
                    return None;
                };
                if_so(planner.game.seated(*seat, scope) == Some(planner.side))?;
                let most = planner.raise_all(points, scope);
                let record = planner.note(Item::Relies(Reliance::Amount(points), *scope));
                Some(planner.both(most, record))
            });
            if let Some(way) = found {
                all = Some(self.both(all.unwrap_or(Way::DONE), way));
            }
        }
        all
    }

    /// Everything that adds to a number, and everything that keeps it where it is.
    fn raise_all(&mut self, value: &'t Value, scope: &Scope) -> Way {
        let found = match value {
            Value::Count(things) => {
                let candidates = self.game.candidates(things, scope);
                self.all_of(candidates, |planner, thing| {
                    planner
                        .make_member(thing, things, scope, Extent::InPlay)
                        .or(Some(Way::DONE))
                })
            }
            Value::Chain(first, rest) => {
                let adds = |(operator, _): &&(Operator, Value)| matches!(operator, Operator::Add | Operator::Multiply);
                let terms = std::iter::once(&**first).chain(rest.iter().filter(adds).map(|(_, term)| term));
                self.all_of(terms, |planner, term| Some(planner.raise_all(term, scope)))
            }
            Value::Number(_)
            | Value::Gauge(_)
            | Value::Variable(_)
            | Value::Property(..)
            | Value::OfAttack(_)
            | Value::Tokens(..)
            | Value::AttackDice(_)
            | Value::Ledger(..) => self.push(value, scope, Push::at_least(true, 1)),
        };
        found.unwrap_or(Way::DONE)
    }
}
