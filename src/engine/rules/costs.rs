//! Limits and costs (R4, R8, R74, R76).

use crate::engine::{FigureId, Game, GroupId, HeldId, Holder, Refusal, RuleKey, Scope, Source, Thing};
use crate::ids::Bits;
use crate::model::{Cost, Currency, Period, Role, Side, Stat, WeaponClass};

/// One use of a rule that has a limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::engine) struct Use {
    pub rule: RuleKey,
    pub user: User,
    pub actor: Option<Thing>,
    pub target: Option<Thing>,
    pub per: Bits<Period>,
}

/// Whose uses count against one limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::engine) enum User {
    Figure(FigureId),
    Group(GroupId),
    Player(Option<Side>),
    Other(Option<HeldId>, Option<u32>),
}

impl Game<'_> {
    fn use_of(&self, source: Source, per: Bits<Period>, scope: &Scope) -> Use {
        let grouped = source
            .bearer
            .or(scope.actor.and_then(Thing::figure))
            .filter(|_| per.has(Period::Group));
        let user = match (grouped, source.bearer, source.enactment) {
            _ if per.has(Period::Player) => User::Player(self.owner(scope)),
            (Some(figure), ..) => User::Group(self.figure(figure).group),
            (None, Some(bearer), None) => User::Figure(bearer),
            _ => User::Other(source.held, source.enactment),
        };

        let on_sheet = source.held.is_none() && source.bearer.is_some_and(|bearer| self.figure(bearer).is_hero);
        Use {
            rule: if on_sheet || per.has(Period::Player) {
                self.rule_index.entry(source.rule).namesake
            } else {
                source.rule
            },
            user,
            actor: scope.actor.filter(|_| per.has(Period::Actor)),
            target: scope.target.filter(|_| per.has(Period::Target)),
            per,
        }
    }

    pub(in crate::engine) fn within_limit(&self, source: Source, scope: &Scope) -> bool {
        let Some((times, per)) = self.rule_index.rule(source.rule).quota() else {
            return true;
        };
        let outside_activation =
            per.has(Period::Activation) && self.activation.is_none() && self.rule_index.card_of(source.rule).is_some();
        let this = self.use_of(source, per, scope);
        !outside_activation && (self.in_force.times_used(this) as i32) < self.value(times, scope)
    }

    pub(in crate::engine) fn count_use(&mut self, source: Source, scope: &Scope) {
        if let Some((_, per)) = self.rule_index.rule(source.rule).quota() {
            self.in_force.add_use(self.use_of(source, per, scope));
        }
    }

    /// Whether a rule's guard, limit and costs let it be used now.
    pub(crate) fn can_use(&self, source: Source, scope: &Scope) -> Result<(), Refusal> {
        let rule = self.rule_index.rule(source.rule);
        let card = source
            .held
            .filter(|_| source.enactment.is_none())
            .map(|held| &self.pieces[held]);
        if card.is_some_and(|card| card.depleted || card.holder == Holder::Nobody) || !self.within_limit(source, scope)
        {
            return Err(Refusal::UsedUp);
        }
        if !self.can_pay(&rule.costs, scope) {
            return Err(Refusal::CannotPay);
        }
        if !self.allows(rule.guard.as_ref(), scope) {
            return Err(Refusal::ConditionUnmet);
        }

        let optional = matches!(rule.role, Role::Ability | Role::Action { .. });
        if optional && !self.can_begin(&rule.body, scope) {
            Err(Refusal::Pointless)
        } else {
            Ok(())
        }
    }

    pub(in crate::engine) fn pay_for(&mut self, source: Source, scope: &Scope) {
        self.count_use(source, scope);
        self.pay(&self.rule_index.rule(source.rule).costs, scope);
    }

    fn payer(scope: &Scope) -> Option<FigureId> {
        scope
            .bearer()
            .or(scope.actor.and_then(Thing::figure))
            .or(scope.target.and_then(Thing::figure))
    }

    /// A hero may not choose strain beyond Endurance. Other figures pay it as damage.
    pub(in crate::engine) fn can_take_strain(&self, id: FigureId, amount: i16) -> bool {
        let figure = self.figure(id);
        figure.is_able() && (!figure.is_hero || figure.strain.saturating_add(amount) <= self.stat(id, Stat::Endurance))
    }

    pub(in crate::engine) fn can_pay(&self, costs: &[Cost], scope: &Scope) -> bool {
        let card = scope
            .source
            .and_then(|source| source.held)
            .map(|held| &self.pieces[held]);

        costs.iter().all(|cost| match cost {
            Cost::Exhaust => card.is_some_and(|card| !card.exhausted),
            Cost::Tokens(value, kind) => Self::payer(scope)
                .is_some_and(|payer| self.tokens.count(payer.into(), Bits::of(&[*kind])) >= self.value(value, scope)),
            Cost::ExhaustWeapon(class) => self.ready_weapon(*class, scope).is_some(),
            Cost::Deplete | Cost::Discard => card.is_some(),
            Cost::Pay(value, currency) => {
                let amount = self.amount(value, scope);
                let turn = self
                    .activation
                    .as_ref()
                    .filter(|turn| Some(turn.figure) == Self::payer(scope));
                match currency {
                    _ if amount == 0 => true,
                    Currency::Threat => self.dials.threat >= amount.into(),
                    Currency::Credit => self.dials.credits >= amount.into(),
                    Currency::Influence => self.dials.influence >= amount.into(),
                    Currency::Strain => Self::payer(scope).is_some_and(|payer| self.can_take_strain(payer, amount)),
                    Currency::Movement => turn.is_some_and(|turn| turn.movement >= amount.unsigned_abs()),
                    Currency::Surge => self.surges_left() >= amount,
                    Currency::Token => card.is_some_and(|card| card.tokens >= amount),
                }
            }
        })
    }

    pub(in crate::engine) fn pay(&mut self, costs: &[Cost], scope: &Scope) {
        let held = scope.source.and_then(|source| source.held);
        for cost in costs {
            match (cost, held) {
                (Cost::Pay(value, currency), _) => self.spend(self.amount(value, scope), *currency, scope),
                (Cost::Tokens(value, kind), _) => {
                    if let Some(payer) = Self::payer(scope) {
                        self.pay_tokens(payer, *kind, self.amount(value, scope));
                    }
                }
                (Cost::ExhaustWeapon(class), _) => {
                    if let Some(weapon) = self.ready_weapon(*class, scope) {
                        self.pieces[weapon].exhausted = true;
                    }
                }
                (Cost::Exhaust, Some(held)) => self.pieces[held].exhausted = true,
                (Cost::Deplete, Some(held)) => self.deplete(held),
                (Cost::Discard, Some(held)) => self.hand_over(held, Holder::Nobody),
                (_, None) => {}
            }
        }
    }

    fn ready_weapon(&self, class: WeaponClass, scope: &Scope) -> Option<HeldId> {
        let mut weapons = self.weapons(Self::payer(scope)?).into_iter().flatten();
        weapons.find(|&weapon| !self.pieces[weapon].exhausted && self.is_of_class(weapon, class))
    }

    fn spend(&mut self, amount: i16, currency: Currency, scope: &Scope) {
        match currency {
            Currency::Threat => self.set_threat(self.dials.threat - i32::from(amount)),
            Currency::Credit => self.dials.credits -= i32::from(amount),
            Currency::Influence => self.dials.influence -= i32::from(amount),
            Currency::Strain => {
                if let Some(payer) = Self::payer(scope) {
                    self.suffer_strain(payer, amount);
                }
            }
            Currency::Movement => {
                if let Some(turn) = &mut self.activation {
                    turn.movement = turn.movement.saturating_sub(amount.unsigned_abs());
                }
            }
            Currency::Surge => {
                if let Some(attack) = self.resolving.attack_mut() {
                    attack.surges_spent += amount;
                }
            }
            Currency::Token => {
                if let Some(held) = scope.source.and_then(|source| source.held) {
                    self.pieces[held].tokens -= amount;
                }
            }
        }
    }
}
