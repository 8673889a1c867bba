//! What is done to or by a player of a skirmish.

use crate::model::{PlayerEffect, Seat, Worded};
use crate::wording::{Phrase, Wording, phrase};

impl Wording<'_> {
    pub(super) fn player_effect(&self, whose: Seat, player_effect: &PlayerEffect) -> Phrase {
        let who = self.seat(whose);
        let cards = |count| self.so_many(count, "Command card", "Command cards");
        match player_effect {
            PlayerEffect::Score(points) => phrase!("{} {}", who.does("score"), self.so_many(points, "VP", "VPs")),
            PlayerEffect::Draw { count, keeping } => {
                let rest = keeping.map(|kept| phrase!(", and {} all but {} of them", who.does("discard"), kept));
                phrase!("{} {}{}", who.does("draw"), cards(count), rest)
            }
            PlayerEffect::Discard { count, at_random } => {
                phrase!(
                    "{} {}{}",
                    who.does("discard"),
                    cards(count),
                    at_random.then_some(" at random")
                )
            }
            PlayerEffect::Shuffle => phrase!("{} their hand into their Command deck", who.does("shuffle")),
            PlayerEffect::Borrow => {
                phrase!(
                    "{} a card from the opposing discard pile, to play once this round",
                    who.does("pick")
                )
            }
            PlayerEffect::TakeInitiative => phrase!("{} the initiative token", who.does("take")),
            PlayerEffect::Restrain(restraint) => phrase!("this round, {} {}", who.phrase, restraint.word()),
            PlayerEffect::AttackWith(figures, _) => {
                phrase!("{} an attack with {}", who.does("make"), self.each(figures))
            }
        }
    }
}
