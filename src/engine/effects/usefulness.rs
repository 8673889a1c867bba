//! Whether an effect would do anything, so that a player is not offered what would not.

use crate::engine::{Game, Scope, Thing};
use crate::model::{
    Binding, Deck, Deed, Effect, EffectKind, FigureEffect, Prize, Recipient, Reward, SetEffect, TurnPlace,
};

impl Game<'_> {
    /// Whether the first effect of a block would do anything. For a mission's own rules, only an effect that deploys,
    /// reinforces, escapes or adds to the hand is tested.
    pub(in crate::engine) fn can_begin(&self, block: &[Effect], scope: &Scope) -> bool {
        let Some(first) = block.first() else { return true };
        let on_card = self.is_on_card(scope);
        let any = |things, test: &dyn Fn(Thing) -> bool| {
            self.select(things, scope)
                .into_iter()
                .any(|thing| self.in_play(thing) && test(thing))
        };

        let can_move = |thing| self.may(thing, Deed::Move).is_ok();
        match &first.kind {
            EffectKind::Deploy(deployment) => self.can_deploy(deployment, scope),
            EffectKind::Reinforce(recruits, place) => {
                !self.reinforceable(recruits).is_empty() && self.has_site(place.as_ref(), scope)
            }
            EffectKind::Alter(things, SetEffect::Escape) => any(things, &can_move),
            EffectKind::AddToHand(card) => self.can_add_to_hand(*card),
            EffectKind::ReadyCard(which) => {
                let own = scope.source.and_then(|source| source.held);
                self.cards_to_ready(*which, own).next().is_some()
            }
            _ if !on_card => true,
            EffectKind::Reward(Reward::Gain(Recipient::Figures(things), Prize::Card(card)))
                if self.mission().card(*card).deck == Deck::Form =>
            {
                any(things, &|thing| {
                    thing.figure().is_some_and(|id| self.is_form_free(*card, id))
                })
            }
            EffectKind::Alter(things, SetEffect::Activates(TurnPlace::Now | TurnPlace::Next)) => {
                any(things, &|thing| {
                    thing.figure().is_some_and(|id| self.can_activate(id).is_ok())
                })
            }
            EffectKind::Direct(things, FigureEffect::PushTo(_, spaces, place)) => any(things, &|thing| {
                !self.push_destinations(thing, spaces, place, scope).is_empty()
            }),
            EffectKind::Direct(_, FigureEffect::SearchSupply(search)) if search.depth.is_none() => {
                !self.supplies_found(*search).is_empty()
            }
            EffectKind::Direct(things, FigureEffect::ReadyClassCard) => any(things, &|thing| {
                thing
                    .figure()
                    .is_some_and(|id| self.exhausted_class_cards(id).next().is_some())
            }),
            EffectKind::Direct(_, FigureEffect::ExhaustClassCard) => self.ready_class_cards().next().is_some(),
            EffectKind::Alter(things, SetEffect::Tokens(effect)) => {
                any(things, &|thing| self.token_effect_applies(thing, effect, scope))
            }
            EffectKind::Direct(things, FigureEffect::PerformAttack(order)) => any(things, &|thing| {
                thing
                    .figure()
                    .is_some_and(|id| self.has_ordered_attack(id, order, scope))
            }),
            EffectKind::Direct(things, FigureEffect::PerformMove | FigureEffect::Shift(None, _)) => {
                any(things, &can_move)
            }
            EffectKind::Direct(things, FigureEffect::Shift(Some(_), _)) if block.len() == 1 => {
                let is_fixed = |thing| self.may(thing, Deed::BePushed).is_err();
                !any(things, &is_fixed) || any(things, &|thing| !is_fixed(thing))
            }
            EffectKind::Direct(things, FigureEffect::LoseOne(conditions)) => any(things, &|thing| {
                thing
                    .figure()
                    .is_some_and(|id| self.figure(id).conditions.overlaps(*conditions))
            }),
            EffectKind::Place { things, place, .. } if things.is(Binding::Bearer) => {
                let site = self.site_of(place, scope);
                any(things, &|thing| {
                    thing.figure().is_some_and(|id| self.fits_on(id, &site))
                })
            }
            EffectKind::Pick(_, things, local, body) => {
                any(things, &|thing| self.can_begin(body, &scope.with(*local, thing)))
            }
            EffectKind::Choose(_, options) => options.iter().any(|option| self.is_on_offer(option, scope)),
            EffectKind::RollEffect(roll_effect) => self.can_change_roll(roll_effect),
            EffectKind::PlayerEffect(seat, player_effect) => self.can_apply_player_effect(*seat, player_effect, scope),
            // A Command card is spent by playing it, so it is not offered for nothing.
            EffectKind::If(branches, otherwise)
                if block.len() == 1 && scope.source.is_some_and(|it| self.command_played_by(it).is_some()) =>
            {
                let taken = self.branch_taken(branches, otherwise, scope);
                !taken.is_empty() && self.can_begin(taken, scope)
            }

            _ => true,
        }
    }
}
