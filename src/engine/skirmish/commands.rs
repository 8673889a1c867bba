//! Playing Command cards (R129).
//!
//! A card in hand is held by every figure that could play it, so its rules are found and offered like any ability.

use super::{SkirmishEvent, SkirmishFrame};
use crate::engine::frame::Frame;
use crate::engine::rules::triggers::Circumstance;
use crate::engine::{FigureId, Game, Held, Holder, Report, Scope, Source, Undertaking};
use crate::model::{AttackOrder, CardId, Command, Restraint, Side, Timing, TraitId};

impl<'t> Game<'t> {
    /// Puts the hand's cards in force. A second copy waits for the first, so that the two never share a trigger.
    pub(super) fn offer_hand(&mut self, side: Side) {
        let Some(hand) = self.player_state(side).map(|player_state| player_state.hand.clone()) else {
            return;
        };

        for (index, &id) in hand.iter().enumerate() {
            let card = self.pieces[id].card;
            let holder = match self.mission().card(card).command().map(|command| &command.user) {
                _ if self.is_restrained(side, Restraint::Playing) => Holder::Nobody,
                _ if self.cards_in(&hand[..index]).any(|earlier| earlier == card) => Holder::Nobody,
                Some(Some(_)) => Holder::AnyOf(side),
                _ => Holder::Side(side),
            };
            if self.pieces[id].holder != holder {
                self.hand_over(id, holder);
            }
        }
    }

    /// Whether the card is in its player's hand, and the figure meets its restriction.
    pub(in crate::engine) fn can_wield(&self, id: FigureId, held: &Held) -> bool {
        let figure = self.figure(id);
        held.holder == Holder::AnyOf(figure.side)
            && self.group(figure.group).side == figure.side
            && self.suits(id, held.card)
    }

    /// Whether the figure meets the Command card's restriction.
    pub(crate) fn suits(&self, id: FigureId, command: CardId) -> bool {
        let figure = self.figure(id);
        let card = self.mission().card(self.figure(id).card);
        let user = self
            .mission()
            .card(command)
            .command()
            .and_then(|command| command.user.as_ref());

        user.is_some_and(|user| {
            user.with_trait.is_none_or(|wanted| self.has_trait(id, wanted))
                && user
                    .affiliation
                    .is_none_or(|wanted| self.rule_index.profile(figure.card).affiliation == wanted)
                && user
                    .range
                    .is_none_or(|wanted| card.attack.as_ref().is_some_and(|attack| attack.range == wanted))
                && !(user.small && figure.size.is_large())
                && (user.name.is_none() || user.name == self.rule_index.info(figure.card).name)
        })
    }

    /// In a skirmish, an attachment lends its traits to its group.
    #[inline]
    pub(in crate::engine) fn has_trait(&self, id: FigureId, wanted: TraitId) -> bool {
        let figure = self.figure(id);
        let has = |card| self.mission().card(card).traits.has(wanted);
        has(figure.card) || self.skirmish.is_some() && self.attachments(figure.group).any(has)
    }

    /// The Command card that a rule is printed on, unless an earlier play of it put the rule in force.
    pub(crate) fn command_played_by(&self, source: Source) -> Option<(CardId, &'t Command)> {
        let card = self
            .rule_index
            .card_of(source.rule)
            .filter(|_| self.skirmish.is_some() && source.enactment.is_none())?;
        Some((card, self.mission().card(card).command()?))
    }

    /// Announces the Command card that the rule is on. Returns `false`, and does nothing, if the rule is on no such
    /// card.
    pub(in crate::engine) fn play_command(&mut self, source: Source, scope: Scope) -> bool {
        let (Some((card, _)), Some(id), Some(side)) = (self.command_played_by(source), source.held, self.owner(&scope))
        else {
            return false;
        };

        self.put_away(side, id);
        if let Some(player_state) = self.player_state_mut(side) {
            player_state.played.push(card);
        }
        if let Some(skirmish) = &mut self.skirmish {
            skirmish.in_play.push(card);
        }

        self.report_skirmish(SkirmishEvent::Plays(side, card, source.bearer));
        self.resolving.begin_cancellable();
        self.push_skirmish(SkirmishFrame::Command(source, scope));
        self.raise_in(Timing::PlaysCommand, None, None, Circumstance::Player(side));
        true
    }

    pub(super) fn resolve_command(&mut self, source: Source, scope: Scope) {
        if let Some(skirmish) = &mut self.skirmish {
            skirmish.in_play.pop();
        }
        if self.resolving.take_cancelled() {
            return self.report(|_| Report::Cancelled(Undertaking::Command));
        }
        self.carry_out(source, scope);
    }

    /// The cost of the Command card that is being played.
    pub(in crate::engine) fn command_points(&self) -> Option<i32> {
        let card = *self.skirmish.as_ref()?.in_play.last()?;
        Some(self.mission().card(card).command()?.points.into())
    }

    pub(super) fn can_commandeer(&self, side: Side, id: FigureId, order: &AttackOrder, scope: &Scope) -> bool {
        let mut game = self.clone();
        game.lend(id, side);
        game.has_ordered_attack(id, order, scope)
    }

    pub(super) fn commandeer(&mut self, side: Side, id: FigureId, order: &'t AttackOrder, scope: Scope) {
        if self.figure(id).is_able() {
            self.report_skirmish(SkirmishEvent::Commandeers(side, id));
            self.lend(id, side);
            self.resolving.push(Frame::Release(id));
            self.resolving.push(Frame::Order(id, order, scope));
        }
    }
}
