//! Form cards (R158).

use crate::engine::{FigureId, Game, Holder, Report};
use crate::model::{CardId, Deck};

impl Game<'_> {
    /// Whether no group has the Form card. In a skirmish each army has its own.
    pub(in crate::engine) fn is_form_free(&self, card: CardId, taker: FigureId) -> bool {
        let competes = |group| self.skirmish.is_none() || self.group(group).side == self.figure(taker).side;
        let mut copies = self.held().iter().filter(|held| held.card == card);
        !copies.any(|held| matches!(held.holder, Holder::Group(group) if competes(group)))
    }

    /// Puts a Form card on the figure's group, in place of the one that it has.
    pub(in crate::engine) fn take_form(&mut self, id: FigureId, card: CardId) {
        if !self.figure(id).is_fielded() || !self.is_form_free(card, id) {
            return;
        }

        let group = self.figure(id).group;
        let mut spare = None;
        for held in self.pieces.held_ids() {
            let state = self.pieces[held];
            if state.holder == Holder::Group(group) && self.mission().card(state.card).deck == Deck::Form {
                self.hand_over(held, Holder::Nobody);
            } else if (state.card, state.holder) == (card, Holder::Nobody) {
                spare = Some(held);
            }
        }

        let held = spare.unwrap_or_else(|| self.give(card, Holder::Nobody));
        self.hand_over(held, Holder::Group(group));
        self.report(|_| Report::Attached(group, card));
    }
}
