//! Players, and the effects on them.

use super::things::{Subject, player};
use super::{Phrase, Wording, phrase};
use crate::model::{Filter, Ledger, Noun, Seat, Sort, State, Stratagem, Things, Worded};

pub(super) fn seat(seat: Seat) -> Subject {
    match (seat.fixed(), seat) {
        (Some(side), _) => player(side),
        (None, Seat::Opponent) => Subject { phrase: phrase!("the other player"), is_plural: false },
        (None, _) => Subject { phrase: phrase!("that player"), is_plural: false },
    }
}

pub(super) fn ledger(ledger: Ledger, whose: Seat) -> Phrase {
    let who = seat(whose);
    match ledger {
        Ledger::Score => phrase!("the VPs that {}", who.does("have")),
        Ledger::Hand => phrase!("the number of Command cards that {}", who.does("hold")),
        Ledger::Deck => phrase!("the number of Command cards that {} yet to draw", who.does("have")),
        Ledger::Initiative => phrase!("the number of initiative tokens that {}", who.does("hold")),
    }
}

/// `that player’s deployment zone`, if the set is one.
pub(super) fn own_zone(things: &Things) -> Option<Phrase> {
    let whose = match (&things.noun, things.filters.as_slice()) {
        (Noun::Every(sorts), [Filter::State(State::Friendly)]) if sorts.has(Sort::Space) => Seat::Player,
        (Noun::Every(sorts), [Filter::State(State::Hostile)]) if sorts.has(Sort::Space) => Seat::Opponent,
        _ => return None,
    };
    Some(phrase!("{}’s deployment zone", seat(whose).phrase))
}

impl Wording<'_> {
    pub(super) fn stratagem(&self, whose: Seat, stratagem: &Stratagem) -> Phrase {
        let (who, cards) = (seat(whose), |count| self.so_many(count, "Command card", "Command cards"));
        match stratagem {
            Stratagem::Score(points) => phrase!("{} {}", who.does("score"), self.so_many(points, "VP", "VPs")),
            Stratagem::Draw { count, keeping } => {
                let rest = keeping.map(|kept| phrase!(", and {} all but {} of them", who.does("discard"), kept));
                phrase!("{} {}{}", who.does("draw"), cards(count), rest)
            }
            Stratagem::Discard { count, at_random } => {
                phrase!("{} {}{}", who.does("discard"), cards(count), at_random.then_some(" at random"))
            }
            Stratagem::Shuffle => phrase!("{} their hand into their Command deck", who.does("shuffle")),
            Stratagem::Borrow => {
                phrase!("{} a card from the opposing discard pile, to play once this round", who.does("pick"))
            }
            Stratagem::TakeInitiative => phrase!("{} the initiative token", who.does("take")),
            Stratagem::Restrain(restraint) => phrase!("this round, {} {}", who.phrase, restraint.word()),
            Stratagem::AttackWith(figures, _) => phrase!("{} an attack with {}", who.does("make"), self.each(figures)),
        }
    }
}
