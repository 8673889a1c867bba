//! What `cannot` forbids, and what a rule always saves from defeat.
//!
//! A ban stands in the way of a thing unless its rule is lifted or the thing can be outside its subject. Many a card
//! deals damage with no attack, or pushes a figure that cannot move, so those two bans do not hold of all games.

use super::rules::is_target;
use super::{Builder, Member, Scope};
use crate::board::Gait;
use crate::check::analysis::prescan::HEROES;
use crate::check::analysis::{About, Fact, FigureGroupId, Games, Gate, Mover, Need, Origin, Thing};
use crate::finding::Span;
use crate::model::{
    Ban, Binding, Bonus, ConditionId, Deed, Effect, EffectKind, Extent, Harm, ModifierKind, Noun, Play, Role, Rule,
    RuleId, SetEffect, Side, Stat, State, Things, Timing, Value, Verb, any_effect,
};
use std::collections::HashMap;

/// The most bans that are read. Each is compared with every thing, so more would be slow.
const MOST_BANS: usize = 64;

/// A `cannot` of a standing rule, or a rule that always prevents a defeat.
pub(super) struct BanInForce<'m> {
    /// `None` for a rule that prevents a defeat.
    ban: Option<&'m Ban>,
    /// For each thing that the ban may apply to, the need that it does not apply.
    exemptions: HashMap<Thing, Need>,
    /// For each thing in `cannot attack THINGS`, the need that it is outside that set.
    spared: HashMap<Thing, Need>,
}

impl<'m> Builder<'m> {
    pub(super) fn read_bans(&mut self, outer: &Scope) {
        let mission = self.mission;
        // During set-up a guard may fail for want of figures, and no trigger is heard.
        if mission.has_armies || any_effect(&mission.setup.special, acts_on_figures) {
            return;
        }

        let healing_works = !mission.rules.iter().any(may_undo_healing)
            && !mission.blocks().any(|block| any_effect(block, takes_health_away));
        for (id, rule) in mission.rule_ids().zip(&mission.rules) {
            let scope = Scope {
                rule: Some(id),
                ..outer.clone()
            };
            if let Role::Standing { each, modifiers } = &rule.role {
                for modifier in modifiers {
                    let ModifierKind::Cannot(ban) = &modifier.kind else {
                        continue;
                    };
                    let subject = match each {
                        Some((things, local)) if is_just(&modifier.subject, Binding::Local(*local)) => things,
                        Some(_) => continue,
                        None => &modifier.subject,
                    };
                    self.add_ban(id, Some(ban), subject, modifier.span, &scope);
                }
            } else if let Some((subject, span)) = saved_by(rule, healing_works) {
                self.add_ban(id, None, subject, span, &scope);
            }
        }
    }

    fn add_ban(&mut self, id: RuleId, ban: Option<&'m Ban>, subject: &Things, span: Span, scope: &Scope) {
        if self.bans.len() == MOST_BANS {
            return;
        }

        // Only the exploration can tell that a rule in a `from now on` is in force whenever it matters.
        let rule = self.mission.rule(id);
        let lifts = match &rule.guard {
            _ if rule.nested => self.graph.always,
            Some(guard) => self.condition(guard, false, scope),
            None => self.graph.never,
        };
        self.graph.give(Fact::Lifted(id), lifts);
        let lifted = self.graph.fact(Fact::Lifted(id));

        let mut exemptions = HashMap::new();
        for member in self.members(subject, scope, Extent::All) {
            let ways = [lifted, member.outside]
                .into_iter()
                .filter(|&way| way != self.graph.never);
            let ways: Vec<Need> = ways.collect();
            exemptions.insert(member.thing, self.graph.node(Gate::Any, About::Ban(span), ways));
        }

        let mut spared = HashMap::new();
        if let Some(Ban::AttackOn(things)) = ban {
            let members = self.members(things, scope, Extent::All).into_iter();
            spared.extend(members.map(|member| (member.thing, member.outside)));
        }
        self.bans.push(BanInForce {
            ban,
            exemptions,
            spared,
        });
    }

    /// The need that no ban for which `picked` is true applies to the thing.
    fn is_exempt(&mut self, thing: Thing, picked: impl Fn(Option<&Ban>) -> bool) -> Need {
        let bans = self.bans.iter().filter(|it| picked(it.ban));
        self.graph.all(bans.filter_map(|it| it.exemptions.get(&thing).copied()))
    }

    pub(super) fn may_do(&mut self, thing: Thing, deeds: &[Deed]) -> Need {
        self.is_exempt(
            thing,
            |ban| matches!(ban, Some(Ban::Deed(deed)) if deeds.contains(deed)),
        )
    }

    pub(super) fn may_become(&mut self, thing: Thing, condition: ConditionId) -> Need {
        self.is_exempt(
            thing,
            |ban| matches!(ban, Some(Ban::Become(Some(banned))) if *banned == condition),
        )
    }

    /// Keeps each figure in its set only while no ban forbids it any of `deeds`.
    pub(super) fn hold_to_bans(&mut self, figures: &mut [Member], deeds: &[Deed]) {
        for figure in figures {
            let may = self.may_do(figure.thing, deeds);
            figure.inside = self.graph.all([figure.inside, may]);
        }
    }

    fn groups_of(&self, mover: Mover) -> Vec<FigureGroupId> {
        let is_of_mover = |&id: &FigureGroupId| self.prescan.group(id).mover() == mover;
        self.prescan.group_ids().filter(is_of_mover).collect()
    }

    /// The need that one of the mover's figures may do all of `deeds`.
    pub(super) fn mover_may(&mut self, mover: Mover, deeds: &[Deed]) -> Need {
        if self.bans.is_empty() {
            return self.graph.always;
        }
        let groups = self.groups_of(mover).into_iter();
        let ways: Vec<Need> = groups.map(|id| self.may_do(Thing::Group(id), deeds)).collect();
        if ways.is_empty() {
            self.graph.always
        } else {
            self.graph.any(ways)
        }
    }

    /// The need that the mover's figures may walk, or that an effect moves them.
    pub(super) fn may_walk(&mut self, mover: Mover) -> Need {
        let may = self.mover_may(mover, &[Deed::Activate, Deed::Move]);
        if may == self.graph.always || self.prescan.games == Games::All {
            return self.graph.always;
        }

        // Figures that are deployed spread out round their point, and the graph models that as walking.
        let is_deployed = |&id: &FigureGroupId| {
            let group = self.prescan.group(id);
            group.arrivals > 0 || !matches!(group.origin, Origin::Heroes | Origin::SetupGroup(_))
        };
        if self.groups_of(mover).iter().any(is_deployed) {
            return self.graph.always;
        }
        let is_moved = self.graph.fact(match mover {
            Mover::Heroes => Fact::HeroesSpedUp,
            _ => Fact::Travels(mover, Gait::Walking),
        });
        self.graph.any([may, is_moved])
    }

    /// The need that some figure of the side may attack the target, or catch it in a Blast.
    pub(super) fn may_strike(&mut self, side: Side, target: Thing) -> Need {
        if self.bans.is_empty() || self.prescan.games == Games::All || self.prescan.can_change_sides {
            return self.graph.always;
        }

        let attackers = self
            .prescan
            .group_ids()
            .filter(|&id| self.prescan.group(id).side == side);
        let attackers: Vec<FigureGroupId> = attackers.collect();
        self.effort_spent += attackers.len() * self.bans.len();
        let ways: Vec<Need> = attackers.into_iter().map(|id| self.may_attack(id, target)).collect();

        let has_attacker = self.graph.any(ways);
        let may_be_attacked = self.may_do(target, &[Deed::BeAttacked]);
        let attacks = self.graph.all([may_be_attacked, has_attacker]);
        let is_caught = self.graph.fact(Fact::Splash(side));
        if side == Side::Neutral {
            self.graph.always
        } else {
            self.graph.any([attacks, is_caught])
        }
    }

    fn may_attack(&mut self, attacker: FigureGroupId, target: Thing) -> Need {
        let attacker = Thing::Group(attacker);
        let mut needs = vec![self.may_do(attacker, &[Deed::Attack])];
        for ban in &self.bans {
            if let (Some(&exempt), Some(&not_spared)) = (ban.exemptions.get(&attacker), ban.spared.get(&target)) {
                needs.push(self.graph.any([exempt, not_spared]));
            }
        }
        self.graph.all(needs)
    }

    /// From `when` on, damage that the thing may suffer leaves it defeated or destroyed, unless a rule saves it.
    pub(super) fn falls_to_damage(&mut self, thing: Thing, fate: State, when: Need) {
        let needs = [
            self.may_do(thing, &[Deed::SufferDamage]),
            self.graph.fact(Fact::Damaged(thing)),
        ];
        let suffers = self.graph.all(needs);
        self.graph.give(Fact::Doomed(thing), suffers);

        let needs = [
            when,
            self.graph.fact(Fact::Doomed(thing)),
            self.is_exempt(thing, |ban| ban.is_none()),
        ];
        let falls = self.graph.all(needs);
        self.graph.give(Fact::Becomes(thing, fate), falls);
    }

    /// A card that says `defeat` gets past every ban on damage. It dooms its own figure or, unless it says `defeat
    /// self`, any figure of its side.
    pub(super) fn defeats_outright(&mut self, id: FigureGroupId) {
        let mission = self.mission;
        let group = self.prescan.group(id);
        let Some(card) = group.card.filter(|_| !self.bans.is_empty() && id != HEROES) else {
            return;
        };

        for ability in &mission.card(card).abilities {
            let Play::Rules(rules) = &ability.play else { continue };
            let Some((_, whom)) = rules.text.split_once("defeat ") else {
                continue;
            };
            for victim in self.prescan.group_ids() {
                if victim == id || !whom.starts_with("self") && self.prescan.group(victim).side == group.side {
                    let in_play = self
                        .graph
                        .all_facts([id, victim].map(|it| Fact::InPlay(Thing::Group(it))));
                    self.graph.give(Fact::Doomed(Thing::Group(victim)), in_play);
                }
            }
        }
    }
}

fn is_just(things: &Things, binding: Binding) -> bool {
    things.is(binding) && things.filters.is_empty()
}

/// What a rule saves from every defeat while its guard holds, and the effect by which it does.
fn saved_by(rule: &Rule, healing_works: bool) -> Option<(&Things, Span)> {
    let [trigger] = &rule.triggers[..] else { return None };
    let moment = trigger.moment().filter(|it| it.timing == Timing::WouldBeDefeated)?;
    let is_unlimited = !trigger.first && rule.quota().is_none() && rule.costs.is_empty();
    if !is_unlimited || !matches!(rule.role, Role::Rule | Role::Event) {
        return None;
    }

    let saved = moment.target.as_ref()?;
    let saves = |effect: &&Effect| match &effect.kind {
        EffectKind::Cancel => true,
        EffectKind::Alter(things, SetEffect::Recover(Value::Number(1..), Harm::Damage)) => {
            let is_same_group = matches!((&things.noun, &saved.noun), (Noun::Group(a), Noun::Group(b)) if a == b);
            healing_works && (is_target(things) || is_same_group && things.filters.is_empty())
        }
        _ => false,
    };
    Some((saved, rule.body.iter().find(saves)?.span))
}

fn may_undo_healing(rule: &Rule) -> bool {
    let Role::Standing { modifiers, .. } = &rule.role else {
        return false;
    };
    modifiers.iter().any(|modifier| match &modifier.kind {
        ModifierKind::Cannot(ban) => matches!(ban, Ban::Deed(Deed::Recover | Deed::RecoverDamage)),
        ModifierKind::Grant(bonuses) => bonuses
            .iter()
            .any(|bonus| matches!(bonus.unit(), Bonus::Stat(Stat::Health, _))),
        ModifierKind::Terrain(..)
        | ModifierKind::Turns(_)
        | ModifierKind::Ignores(_)
        | ModifierKind::Surcharge(..)
        | ModifierKind::Sees(..) => false,
    })
}

fn takes_health_away(effect: &EffectKind) -> bool {
    let is_loss = |bonus: Bonus| matches!(bonus, Bonus::Stat(Stat::Health, ..0));
    matches!(effect, EffectKind::Alter(_, SetEffect::Grant(bonuses)) if bonuses.iter().flat_map(Bonus::possible_signs).any(is_loss))
}

fn acts_on_figures(effect: &EffectKind) -> bool {
    takes_health_away(effect)
        || matches!(
            effect,
            EffectKind::Direct(..)
                | EffectKind::Trigger(_)
                | EffectKind::Alter(
                    _,
                    SetEffect::Suffer(..) | SetEffect::Become(_) | SetEffect::Escape | SetEffect::Verb(Verb::Defeat)
                )
        )
}
