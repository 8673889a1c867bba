//! Which of a mission's rules and choices are secret, and which things a player can see (R7).

use crate::engine::{Arrival, Game, RuleKey, Scope, Status, Thing, Whereabouts};
use crate::model::{
    Alternative, Dial, Effect, EffectKind, Extent, Mission, Role, Rule, RuleId, SetEffect, Side, Sort, TriggerKind,
    VariableId, Verb, any_effect, walk_effects,
};
use fixedbitset::FixedBitSet;

/// Which rules and variables are secret, as far as the mission alone tells.
#[derive(Debug)]
pub(in crate::engine) struct Secrecy {
    /// The rules that are `secret`, or stand inside one that is.
    secret: FixedBitSet,
    /// The rules whose firing is not reported, because it may depend on a secret and need not show on the table.
    unannounced: FixedBitSet,
    /// The rules whose effects may leave something that a player cannot see.
    pub secret_makers: Vec<RuleId>,
    pub variables: Vec<VariableId>,
    /// Whether any rule is secret or unannounced, or any counter or flag is secret.
    pub has_any: bool,
}

impl Secrecy {
    pub(in crate::engine) fn new(mission: &Mission) -> Self {
        let secret = secret_rules(mission);
        let variables: Vec<VariableId> = (0..mission.variables.len())
            .map(VariableId::new)
            .filter(|&id| mission.variable(id).secret)
            .collect();
        let has_any = !variables.is_empty() || !secret.is_clear();

        let mut unannounced = FixedBitSet::with_capacity(mission.rules.len());
        let mut secret_makers = Vec::new();
        for id in mission.rule_ids() {
            let rule = mission.rule(id);
            let is_secret = secret.contains(id.index());
            let is_automatic = matches!(rule.role, Role::Rule | Role::Event | Role::NextTime | Role::Until);
            let may_hang_on_secret = has_any && (rule.triggers.is_empty() || reads_a_secret(mission, rule));
            let shows = rule.body.iter().any(|effect| always_shows(mission, effect));

            unannounced.set(id.index(), is_automatic && (is_secret || may_hang_on_secret && !shows));
            if is_secret || any_effect(&rule.body, |kind| may_go_unseen(mission, kind)) {
                secret_makers.push(id);
            }
        }

        Self {
            secret,
            unannounced,
            secret_makers,
            variables,
            has_any,
        }
    }

    pub(in crate::engine) fn is_secret(&self, rule: RuleKey) -> bool {
        self.secret.contains(rule.index())
    }

    #[inline]
    pub(in crate::engine) fn is_unannounced(&self, rule: RuleKey) -> bool {
        self.unannounced.contains(rule.index())
    }

    pub(in crate::engine) fn unannounced_rules(&self) -> impl Iterator<Item = RuleId> {
        self.unannounced.ones().map(RuleId::new)
    }
}

fn secret_rules(mission: &Mission) -> FixedBitSet {
    let mut secret = FixedBitSet::with_capacity(mission.rules.len());
    let mut waiting: Vec<RuleId> = mission.rule_ids().filter(|&id| mission.rule(id).secret).collect();

    while let Some(id) = waiting.pop() {
        if secret.put(id.index()) {
            continue;
        }
        walk_effects(&mission.rule(id).body, &mut |effect| {
            if let EffectKind::Enact(rules) = &effect.kind {
                waiting.extend(rules);
            }
        });
    }
    secret
}

/// Whether a secret counter or flag bears on when the rule fires.
pub(in crate::engine) fn reads_a_secret(mission: &Mission, rule: &Rule) -> bool {
    let is_secret = |id: VariableId| mission.variable(id).secret;
    let in_trigger = rule.triggers.iter().any(|trigger| match &trigger.kind {
        TriggerKind::Moment(moment) => moment.reads(&is_secret),
        TriggerKind::Each(claim) | TriggerKind::Last(claim) => claim.reads(&is_secret),
        TriggerKind::Turns(cond) => cond.reads(&is_secret),
    });
    in_trigger || rule.guard.as_ref().is_some_and(|guard| guard.reads(&is_secret))
}

fn always_shows(mission: &Mission, effect: &Effect) -> bool {
    match &effect.kind {
        EffectKind::Say(_) | EffectKind::Direct(..) | EffectKind::Change(..) | EffectKind::Alter(..) => {
            !may_go_unseen(mission, &effect.kind)
        }
        _ => false,
    }
}

/// Whether the effect itself makes a secret.
fn hides(mission: &Mission, kind: &EffectKind) -> bool {
    match kind {
        EffectKind::Change(Dial::Variable(slot), ..) => mission.variable(slot.variable).secret,
        EffectKind::Alter(_, SetEffect::Verb(Verb::Conceal) | SetEffect::Swap(_)) | EffectKind::AddToHand(_) => true,
        _ => false,
    }
}

/// Whether the effect makes a secret, or can be done to something that is hidden.
fn may_go_unseen(mission: &Mission, kind: &EffectKind) -> bool {
    match kind {
        EffectKind::Alter(_, set_effect) if set_effect.prepares() => true,
        EffectKind::Place { .. } | EffectKind::Deploy(_) => true,
        EffectKind::Direct(things, _) => things.extent >= Extent::Known,
        _ => hides(mission, kind),
    }
}

impl Game<'_> {
    /// Whether a rule's title and wording are kept from the Rebels.
    pub(crate) fn is_secret_rule(&self, rule: RuleKey) -> bool {
        self.rule_index.secrecy.is_secret(rule)
    }

    /// Whether the side knows all but the dice and the Supply deck, as the Imperial player does in a campaign's
    /// mission.
    pub(in crate::engine) fn knows_everything(&self, side: Side) -> bool {
        side == Side::Imperial && self.skirmish.is_none()
    }

    /// The side whose view everyone at the table may look at. In a skirmish it is nobody's.
    pub(crate) fn public_side(&self) -> Side {
        if self.skirmish.is_some() {
            Side::Neutral
        } else {
            Side::Rebel
        }
    }

    /// Whether a side that does not know everything can see the thing as it now is.
    #[inline]
    pub(in crate::engine) fn can_see(&self, side: Side, thing: Thing) -> bool {
        match thing {
            Thing::Figure(id) => {
                let figure = self.figure(id);
                let is_own = figure.side == side && side != Side::Neutral;
                match figure.status {
                    Status::Reserve => is_own || self.group(figure.group).arrival == Arrival::Party,
                    Status::Waiting | Status::Concealed => is_own,
                    _ => true,
                }
            }
            Thing::Object(id) => {
                let state = &self.pieces[id];
                match state.whereabouts {
                    _ if self.mission().map.object(id).sort == Sort::Point => false,
                    Whereabouts::Aside => false,
                    Whereabouts::Carried(carrier) => self.can_see(side, carrier.into()),
                    _ => !state.concealed && self.covers(thing).iter().any(|&space| self.layout().contains(space)),
                }
            }
            Thing::Tile(_) | Thing::Space(_) => self.in_play(thing),
        }
    }

    /// Whether the side knows the value of a counter or flag. In a skirmish, a secret one on a figure is known to that
    /// figure's player.
    pub(in crate::engine) fn can_read(&self, side: Side, variable: VariableId, owner: Option<Thing>) -> bool {
        if !self.mission().variable(variable).secret {
            return owner.is_none_or(|thing| self.can_see(side, thing));
        }
        let figure = owner.and_then(Thing::figure);
        self.skirmish.is_some() && side != Side::Neutral && figure.is_some_and(|id| self.figure(id).side == side)
    }

    /// Whether only the chooser is to know which of these options was taken.
    pub(in crate::engine) fn is_secret_choice(
        &self,
        chooser: Option<Side>,
        options: &[Alternative],
        scope: &Scope,
    ) -> bool {
        if chooser == Some(self.public_side()) {
            return false;
        }

        let is_behind_screen = match scope.source {
            Some(source) if self.rule_index.card_of(source.rule).is_some() => return false,
            _ if self.skirmish.is_some() => false,
            Some(source) => source.enactment.is_some() || matches!(self.rule_index.rule(source.rule).role, Role::Event),
            None => true,
        };
        is_behind_screen || options.iter().any(|option| self.keeps_a_secret(&option.body, scope))
    }

    /// Whether the block belongs to a secret rule, makes a secret, or leads to an event that may.
    pub(in crate::engine) fn keeps_a_secret(&self, block: &[Effect], scope: &Scope) -> bool {
        let leads_on = |kind: &EffectKind| self.rule_index.secrecy.has_any && matches!(kind, EffectKind::Trigger(_));
        scope.source.is_some_and(|source| self.is_secret_rule(source.rule))
            || any_effect(block, |kind| hides(self.mission(), kind) || leads_on(kind))
    }
}
