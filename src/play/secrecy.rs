//! Who is looking at the game and what they may know, above all when two people share one keyboard.

use super::Session;
use crate::engine::{Choice, Question, View};
use crate::model::Side;

impl Session {
    /// The game as whoever is looking may know it.
    pub(crate) fn view(&self) -> &View<'_> {
        self.owned.view(|| {
            let is_other_persons_turn = self.has_two_people() && self.side() != Some(self.seat);
            if self.shows_secrets() {
                None
            } else if is_other_persons_turn {
                Some(self.game().public_side())
            } else {
                Some(self.viewer())
            }
        })
    }

    /// Whether whoever is looking may know every secret.
    pub(crate) fn shows_secrets(&self) -> bool {
        if self.is_author {
            return true;
        }
        if self.game().skirmish().is_some() {
            return !self.has_person();
        }

        let is_imperials_turn_at_keyboard = self.seat == Side::Imperial && self.side() == Some(Side::Imperial);
        !self.is_human(Side::Rebel) || self.has_two_people() && is_imperials_turn_at_keyboard
    }

    /// The side of whoever is looking.
    pub(crate) fn viewer(&self) -> Side {
        if self.is_human(Side::Imperial) && !self.has_two_people() {
            Side::Imperial
        } else {
            self.seat
        }
    }

    pub(crate) fn is_author(&self) -> bool {
        self.is_author
    }

    pub(super) fn switch_author_mode(&mut self) {
        self.is_author = !self.is_author;
        self.owned.forget_view();
    }

    /// Which of two people has the keyboard.
    pub(crate) fn seat(&self) -> Side {
        self.seat
    }

    /// Gives the keyboard to the side that is being asked.
    pub(crate) fn take_seat(&mut self) {
        self.seat = self.side().unwrap_or(Side::Rebel);
        self.owned.forget_view();
    }

    /// Who must take the keyboard before the pending decision is shown.
    pub(crate) fn hand_over(&self) -> Option<Side> {
        let side = self.side()?;
        let is_other_person = self.has_two_people() && side != self.seat;
        (is_other_person && !self.is_author && !self.is_decision_public()).then_some(side)
    }

    /// Whether both people may see the pending decision. Dice, and the cards that change them, lie open on the table.
    fn is_decision_public(&self) -> bool {
        // In a skirmish, either hand may hold an answer to anything.
        if self.game().skirmish().is_some() {
            return false;
        }

        match self.question() {
            Some(Question::Choose { .. } | Question::Pick { .. } | Question::Deploy | Question::WhichWave) => false,
            Some(Question::Ability) if self.side() == Some(Side::Rebel) => true,
            _ => !self.offers_a_secret() && self.game().current_roll().is_some(),
        }
    }

    fn offers_a_secret(&self) -> bool {
        let game = self.game();
        let mut options = Vec::new();
        game.options(&mut options);

        options.into_iter().any(|choice| {
            let Choice::Use(source) = choice else { return false };
            let card = game.rule_index().card_of(source.rule);
            card.is_some_and(|card| game.mission().card(card).is_secret())
        })
    }

    /// Hides the secrets after an undo into the other player's decision. Whoever asked may be a Rebel, so the Imperial
    /// player must take the keyboard afresh.
    pub(super) fn put_secrets_away(&mut self) {
        if let Some(side) = self.side()
            && (side == Side::Imperial || self.game().skirmish().is_some())
        {
            self.seat = side.rival();
            self.owned.forget_view();
        }
    }
}
