//! Command cards on their way between deck, hand and discard pile (R76, R129, R130).

use super::{PlayerState, SkirmishEvent, SkirmishFrame};
use crate::engine::frame::{Answer, Frame};
use crate::engine::{Choice, FigureId, Game, HeldId, Holder, Question, Report};
use crate::model::{CardId, Restraint, Side};

impl Game<'_> {
    pub(crate) fn cards_in(&self, pile: &[HeldId]) -> impl Iterator<Item = CardId> {
        pile.iter().map(|&id| self.pieces[id].card)
    }

    /// Draws up to `count` Command cards, and returns how many were drawn. An empty deck is not reshuffled.
    pub(super) fn draw_commands(&mut self, side: Side, count: usize) -> usize {
        let count = if self.is_restrained(side, Restraint::Drawing) {
            0
        } else {
            count
        };
        let mut drawn = 0;

        while drawn < count
            && let Some(id) = self.take_top_command(side)
            && let Some(player_state) = self.player_state_mut(side)
        {
            player_state.hand.push(id);
            self.report_skirmish(SkirmishEvent::Draws(side, Some(self.pieces[id].card)));
            drawn += 1;
        }

        self.offer_hand(side);
        drawn
    }

    fn take_top_command(&mut self, side: Side) -> Option<HeldId> {
        let deck = &mut self.skirmish.as_mut()?.players.get_mut(side as usize)?.deck;
        self.chance.stack_deck(deck, |&id| self.pieces[id].card);

        let id = deck.pop()?;
        self.report(|game| Report::TurnsUp(game.pieces[id].card));
        Some(id)
    }

    /// A Command card that a rule gives goes to the hand, and an upgrade to the table.
    pub(in crate::engine) fn gain_for_army(&mut self, card: CardId, side: Side) {
        if self.mission().card(card).command().is_none() {
            self.give_to_player(card, side, Holder::Side(side));
            return;
        }
        let id = self.give_to_player(card, side, Holder::Nobody);
        if let Some(player_state) = self.player_state_mut(side) {
            player_state.hand.push(id);
        }
        self.offer_hand(side);
    }

    /// Moves a card from the hand to the discard pile of the player who brought it.
    pub(super) fn put_away(&mut self, side: Side, id: HeldId) {
        let Some(player_state) = self.player_state_mut(side) else {
            return;
        };

        let owner = if player_state.borrowed.contains(&id) {
            side.rival()
        } else {
            side
        };

        player_state.hand.retain(|&other| other != id);
        player_state.borrowed.retain(|&other| other != id);
        if let Some(player_state) = self.player_state_mut(owner) {
            player_state.discards.push(id);
        }
        self.hand_over(id, Holder::Nobody);
        self.offer_hand(side);
    }

    /// Offers the cards of a pile. A player is offered each different card once, and chance is offered every copy.
    fn offer_pile(&self, pile: &[HeldId], is_chosen: bool, offers: &mut Vec<Choice>) {
        for card in self.cards_in(pile).map(Choice::Card) {
            if !is_chosen || !offers.contains(&card) {
                offers.push(card);
            }
        }
    }

    fn find_in(&self, pile: &[HeldId], answer: Answer) -> Option<HeldId> {
        pile.iter()
            .copied()
            .rfind(|&id| answer == Some(Choice::Card(self.pieces[id].card)))
    }

    pub(super) fn discard_some(&mut self, side: Option<Side>, owner: Side, count: usize, among: usize, answer: Answer) {
        let Some(hand) = self.player_state(owner).map(|it| it.hand.clone()).filter(|_| count > 0) else {
            return;
        };

        let open = &hand[hand.len().saturating_sub(among)..];
        let Some(id) = self.find_in(open, answer) else {
            let frame = Frame::Skirmish(SkirmishFrame::Discard {
                side,
                owner,
                count,
                among,
            });
            self.ask(frame, side, Question::Discard, |game, offers| {
                game.offer_pile(open, side.is_some(), offers)
            });
            return;
        };

        self.report_skirmish(SkirmishEvent::Discards(owner, self.pieces[id].card));
        self.put_away(owner, id);
        self.push_skirmish(SkirmishFrame::Discard {
            side,
            owner,
            count: count - 1,
            among: among - 1,
        });
    }

    pub(super) fn shuffle_hand_away(&mut self, side: Side) {
        self.return_borrowed(side);
        let Some(player_state) = self.player_state_mut(side) else {
            return;
        };

        let mut deck = [
            std::mem::take(&mut player_state.deck),
            std::mem::take(&mut player_state.hand),
        ]
        .concat();
        for &id in &deck {
            self.hand_over(id, Holder::Nobody);
        }

        self.chance.shuffle(&mut deck);
        if let Some(player_state) = self.player_state_mut(side) {
            player_state.deck = deck;
        }
        self.report_skirmish(SkirmishEvent::Shuffles(side));
    }

    pub(super) fn borrow_command(&mut self, side: Side, answer: Answer) {
        let Some(discards) = self.player_state(side.rival()).map(|other| other.discards.clone()) else {
            return;
        };
        let Some(id) = self.find_in(&discards, answer) else {
            let frame = Frame::Skirmish(SkirmishFrame::Borrow(side));
            self.ask(frame, Some(side), Question::Borrow, |game, offers| {
                game.offer_pile(&discards, true, offers)
            });
            return;
        };

        if let Some(other) = self.player_state_mut(side.rival()) {
            other.discards.retain(|&it| it != id);
        }

        // The borrower gets a copy, so that the lasting rules from the card's last play still belong to the player who
        // played it.
        let card = self.pieces[id].card;
        let copy = self.give_to_player(card, side, Holder::Nobody);
        if let Some(player_state) = self.player_state_mut(side) {
            player_state.hand.push(copy);
            player_state.borrowed.push(copy);
        }

        self.report_skirmish(SkirmishEvent::Borrows(side, card));
        self.offer_hand(side);
    }

    pub(super) fn return_borrowed(&mut self, side: Side) {
        while let Some(&id) = self
            .player_state(side)
            .and_then(|player_state| player_state.borrowed.last())
        {
            self.put_away(side, id);
        }
        self.offer_hand(side);
    }

    /// Queues the question of discarding cards against strain, if the figure's player can. Returns whether it did.
    pub(in crate::engine) fn ask_about_strain(&mut self, figure: FigureId, amount: i16) -> bool {
        let has_deck = self
            .player_state(self.figure(figure).side)
            .is_some_and(|player_state| !player_state.deck.is_empty());
        let is_asked = has_deck && amount > 0 && self.figure(figure).is_able();
        if is_asked {
            self.push_skirmish(SkirmishFrame::Strain(figure, amount));
        }
        is_asked
    }

    /// Each card discarded from the top of the deck cancels one strain. The rest is damage.
    pub(super) fn discard_against_strain(&mut self, figure: FigureId, amount: i16, answer: Answer) {
        let side = self.figure(figure).side;
        let Some(Choice::Number(cards)) = answer else {
            let deck = self
                .player_state(side)
                .map_or(0, |player_state| player_state.deck.len());
            let most = u8::try_from(deck.min(amount.unsigned_abs().into())).unwrap_or(u8::MAX);
            let frame = Frame::Skirmish(SkirmishFrame::Strain(figure, amount));
            self.ask(frame, Some(side), Question::Strain(figure, amount), |_, offers| {
                offers.extend((0..=most).map(Choice::Number))
            });
            return;
        };

        for _ in 0..cards {
            let Some(id) = self.take_top_command(side) else { break };
            let Some(player_state) = self.player_state_mut(side) else {
                break;
            };
            player_state.discards.push(id);
            self.report_skirmish(SkirmishEvent::Discards(side, self.pieces[id].card));
        }
        self.suffer_damage(figure.into(), amount - i16::from(cards));
    }

    /// Sorts the Command deck, to hide its order. A hand that is not shown is sorted in with the deck, and as many
    /// cards are dealt back, which cannot be played.
    pub(in crate::engine) fn hide_commands(&mut self, side: Side, is_hand_shown: bool) {
        let Some(player_state) = self.skirmish.as_mut().and_then(|it| it.players.get_mut(side as usize)) else {
            return;
        };
        if is_hand_shown {
            return player_state.deck.sort_unstable();
        }

        let drawn = player_state.take_back_hand();
        player_state.deck.sort_unstable();
        for &id in &player_state.deck {
            self.pieces[id].holder = Holder::Nobody;
        }
        player_state.deal_hand(drawn);
        self.refresh_holder(Holder::AnyOf(side));
    }

    /// Shuffles what [`Self::hide_commands`] has put in order.
    pub(in crate::engine) fn deal_commands(&mut self, viewer: Side) {
        for side in Side::PLAYERS {
            let Some(skirmish) = &mut self.skirmish else { return };
            let player_state = &mut skirmish.players[side as usize];

            let drawn = if side == viewer {
                0
            } else {
                player_state.take_back_hand()
            };
            self.chance.shuffle(&mut player_state.deck);
            player_state.deal_hand(drawn);
            self.offer_hand(side);
        }
    }
}

impl PlayerState {
    /// Puts the hand on the deck, but for the borrowed cards, which both players know. Returns how many cards moved.
    fn take_back_hand(&mut self) -> usize {
        let before = self.deck.len();
        self.deck
            .extend(self.hand.extract_if(.., |id| !self.borrowed.contains(id)));
        self.deck.len() - before
    }

    fn deal_hand(&mut self, count: usize) {
        let rest = self.deck.len() - count;
        self.hand.extend(self.deck.drain(rest..));
    }
}
