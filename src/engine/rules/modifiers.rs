//! What standing rules and bonuses add and forbid.

use super::interest::{Interest, Topic};
use crate::engine::{FigureId, Game, HeldId, Refusal, Scope, Source, Thing};
use crate::ids::Bits;
use crate::model::{Ban, Bonus, Deed, Extent, Gear, Keyword, Modifier, ModifierKind, Role, ScaledBonus, Stat};
use std::borrow::Cow;

impl<'t> Game<'t> {
    /// Whether any standing rule, of this figure or of anything else, may bear on the topic.
    #[inline]
    pub(in crate::engine) fn has_rules_about(&self, topic: Topic, about: Option<FigureId>) -> bool {
        self.caches.interests().all.topics.has(topic)
            || about.is_some_and(|id| self.figure(id).summary.own.topics.has(topic))
    }

    /// Visits the modifiers that hold now and may bear on `topic`.
    #[inline(never)]
    pub(in crate::engine) fn each_modifier(
        &self,
        topic: Topic,
        about: Option<FigureId>,
        mut visit: impl FnMut(&'t Modifier, &Scope),
    ) {
        let outer = self.caches.considering();
        if outer.has(topic) || !self.has_rules_about(topic, about) {
            return;
        }

        // A modifier of the map is judged on the unmodified map.
        let of_map = Bits::of(&[Topic::Terrain, Topic::Ignoring, Topic::Seeing]);
        self.caches
            .consider(outer | if of_map.has(topic) { of_map } else { Bits::of(&[topic]) });

        self.each_source([about, None], Interest::in_topic(topic), |source| {
            let rule = self.rule_index.rule(source.rule);
            let Role::Standing { each, modifiers } = &rule.role else {
                return;
            };
            let scope = self.scope_of(source);
            let mut apply = |scope: Scope| {
                if self.allows(rule.guard.as_ref(), &scope) {
                    for modifier in modifiers {
                        visit(modifier, &scope);
                    }
                }
            };
            match each {
                Some((things, local)) => {
                    for thing in self.select(things, &scope) {
                        apply(scope.with(*local, thing));
                    }
                }
                None => apply(scope),
            }
        });
        self.caches.consider(outer);
    }

    /// Visits the modifiers whose subject is `thing`, which may have yet to deploy.
    #[inline]
    pub(in crate::engine) fn each_modifier_on(
        &self,
        thing: Thing,
        topic: Topic,
        mut visit: impl FnMut(&'t ModifierKind, &Scope),
    ) {
        if self.has_rules_about(topic, thing.figure()) {
            self.each_modifier(topic, thing.figure(), |modifier, scope| {
                if self.includes(&modifier.subject, thing, scope, Extent::All) {
                    visit(&modifier.kind, scope);
                }
            });
        }
    }

    /// Visits the bonuses that standing rules give to `thing`. A scaled one may be visited with its size yet to be
    /// worked out in the scope that comes with it.
    #[inline]
    fn each_standing_bonus(&self, thing: Thing, topic: Topic, mut visit: impl FnMut(&'t Bonus, &Scope)) {
        self.each_modifier_on(thing, topic, |kind, scope| {
            if let ModifierKind::Grant(bonuses) = kind {
                for bonus in bonuses {
                    visit(bonus, scope);
                }
            }
        });
    }

    /// The bonuses that standing rules give the thing by a value, each with the scope of that value.
    pub(crate) fn scaled_bonuses_of(&self, thing: Thing) -> Vec<(&'t ScaledBonus, Scope)> {
        let mut found = Vec::new();
        for topic in [Topic::Stats, Topic::Rolls] {
            self.each_standing_bonus(thing, topic, |bonus, scope| {
                if let Bonus::Scaled(scaled) = bonus
                    && Topic::of_bonus(bonus) == topic
                {
                    found.push((&**scaled, *scope));
                }
            });
        }
        found
    }

    /// The bonus with the size that it has now.
    #[inline]
    pub(crate) fn sized<'b>(&self, bonus: &'b Bonus, scope: &Scope) -> Cow<'b, Bonus> {
        bonus.sized(|value| self.value(value, scope))
    }

    /// Visits what a thing adds to an attack that it makes with `weapon`, or defends against (R54).
    pub(in crate::engine) fn each_roll_bonus(
        &self,
        thing: Thing,
        weapon: Option<HeldId>,
        mut visit: impl FnMut(Cow<'t, Bonus>),
    ) {
        if let Thing::Figure(id) = thing {
            self.each_card_of(id, |card, held| {
                let bonuses = &self.rule_index.info(card).bonuses;
                if !bonuses.is_empty() && held.is_none_or(|held| self.counts_in_attack(held, weapon)) {
                    for &bonus in bonuses {
                        visit(Cow::Borrowed(bonus));
                    }
                }
            });
        }

        for bonus in self.in_force.granted_to(thing) {
            visit(bonus);
        }
        self.each_standing_bonus(thing, Topic::Rolls, |bonus, scope| {
            let is_own = |source: &Source| source.enactment.is_none() && source.bearer == thing.figure();
            let card = scope.source.filter(is_own).and_then(|source| source.held);
            if weapon.is_none() || card.is_none_or(|card| self.counts_in_attack(card, weapon)) {
                visit(self.sized(bonus, scope));
            }
        });
    }

    /// Whether a card counts in an attack with `weapon`. A weapon and its modifications count only in attacks made with
    /// it.
    pub(in crate::engine) fn counts_in_attack(&self, held: HeldId, weapon: Option<HeldId>) -> bool {
        let card = &self.pieces[held];
        match self.mission().card(card.card).gear() {
            Some(Gear::Weapon) => weapon == Some(held),
            Some(Gear::Modification) => weapon.is_some() && card.weapon == weapon,
            _ => true,
        }
    }

    #[inline]
    pub(crate) fn stat(&self, id: FigureId, stat: Stat) -> i16 {
        self.with_standing(id.into(), stat, self.figure(id).summary.stats[stat as usize])
    }

    #[inline]
    fn with_standing(&self, thing: Thing, stat: Stat, mut total: i16) -> i16 {
        self.each_standing_bonus(thing, Topic::Stats, |bonus, scope| {
            if matches!(bonus.unit(), Bonus::Stat(given, _) if *given == stat) {
                total = total.saturating_add(amount_of(&self.sized(bonus, scope), stat));
            }
        });
        total.max(0)
    }

    /// The thing's Health, or `None` if it cannot be damaged (R60, R94).
    #[inline]
    pub(crate) fn health(&self, thing: Thing) -> Option<i16> {
        match thing {
            Thing::Figure(id) if self.in_force.attackables().is_empty() => Some(self.stat(id, Stat::Health)),
            _ => self.given_health(thing),
        }
    }

    fn given_health(&self, thing: Thing) -> Option<i16> {
        match (self.in_force.attackable(thing), thing) {
            (Some(entry), _) => {
                let granted = self
                    .in_force
                    .granted_to(thing)
                    .map(|bonus| amount_of(&bonus, Stat::Health));
                Some(self.with_standing(thing, Stat::Health, granted.fold(entry.health, i16::saturating_add)))
            }
            (None, Thing::Figure(id)) => Some(self.stat(id, Stat::Health)),
            (None, _) => None,
        }
    }

    #[inline]
    pub(crate) fn keywords(&self, id: FigureId) -> Bits<Keyword> {
        let mut keywords = self.figure(id).summary.keywords;
        self.each_standing_bonus(id.into(), Topic::Keywords, |bonus, _| {
            if let Bonus::Keyword(keyword) = bonus {
                keywords.insert(*keyword);
            }
        });
        keywords
    }

    /// The rule, if any, with a ban on `thing` that `applies`.
    #[inline]
    pub(in crate::engine) fn ban(
        &self,
        thing: Thing,
        topic: Topic,
        applies: impl Fn(&Ban, &Scope) -> bool,
    ) -> Option<Source> {
        let mut found = None;
        self.each_modifier_on(thing, topic, |kind, scope| {
            if matches!(kind, ModifierKind::Cannot(ban) if applies(ban, scope)) {
                found = scope.source;
            }
        });
        found
    }

    /// Refuses the deed if a rule bans it. No other rule overrides a "cannot" (R1).
    #[inline]
    pub(crate) fn may(&self, thing: impl Into<Thing>, deed: Deed) -> Result<(), Refusal> {
        let ban = self.ban(
            thing.into(),
            Topic::of_deed(deed),
            |ban, _| matches!(ban, Ban::Deed(banned) if *banned == deed),
        );
        ban.map_or(Ok(()), |source| Err(Refusal::Banned(deed, source)))
    }
}

fn amount_of(bonus: &Bonus, stat: Stat) -> i16 {
    match *bonus {
        Bonus::Stat(given, amount) if given == stat => amount,
        _ => 0,
    }
}
