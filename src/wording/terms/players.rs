//! The players: what they are called, what they have, and what they choose.

use super::things::NounPhrase;
use crate::model::{Chooser, Filter, Ledger, Noun, Seat, Side, Sort, State, Things};
use crate::wording::{Phrase, Wording, phrase};

pub(in crate::wording) fn player(side: Side) -> NounPhrase {
    match side {
        Side::Rebel => NounPhrase::new(phrase!("the Rebels"), true),
        Side::Imperial | Side::Neutral => NounPhrase::new(phrase!("the Imperial player"), false),
    }
}

impl Wording<'_> {
    pub(in crate::wording) fn seat(&self, seat: Seat) -> NounPhrase {
        match (seat.fixed(), seat) {
            (Some(side), _) => player(side),
            (None, Seat::Opponent) => NounPhrase::new(phrase!("the other player"), false),
            (None, _) => NounPhrase::new(phrase!(self.player), false),
        }
    }

    pub(super) fn ledger(&self, ledger: Ledger, whose: Seat) -> Phrase {
        let who = self.seat(whose);
        match ledger {
            Ledger::Score => phrase!("the VPs that {}", who.does("have")),
            Ledger::Hand => phrase!("the number of Command cards that {}", who.does("hold")),
            Ledger::Deck => phrase!("the number of Command cards that {} yet to draw", who.does("have")),
            Ledger::Initiative => phrase!("the number of initiative tokens that {}", who.does("hold")),
        }
    }

    /// Words a set as `that player’s deployment zone`, if it is such a zone.
    pub(super) fn own_zone(&self, things: &Things) -> Option<Phrase> {
        let whose = match (&things.noun, things.filters.as_slice()) {
            (Noun::Every(sorts), [Filter::State(State::Friendly)]) if sorts.has(Sort::Space) => Seat::Player,
            (Noun::Every(sorts), [Filter::State(State::Hostile)]) if sorts.has(Sort::Space) => Seat::Opponent,
            _ => return None,
        };
        Some(phrase!("{}’s deployment zone", self.seat(whose).phrase))
    }

    /// Names a player who has something. In an interaction, `player` is whoever plays the figure.
    pub(in crate::wording) fn owner(&self, whose: Seat) -> Phrase {
        if self.in_interaction && whose == Seat::Player {
            phrase!("the figure’s player")
        } else {
            self.seat(whose).phrase
        }
    }

    /// Names the player who chooses. Returns `None` for chance.
    pub(in crate::wording) fn chooser(&self, chooser: &Chooser) -> Option<NounPhrase> {
        match chooser {
            Chooser::Side(side) => Some(player(*side)),
            Chooser::Chance => None,
            Chooser::Seat(whose) => Some(self.seat(*whose)),
            Chooser::Owner(figure) => Some(NounPhrase::new(phrase!("{}’s player", self.any(figure)), false)),
        }
    }

    /// Says who does `verb` to `what`: `the Rebels move …`, `move … at random`, or with no chooser just `move …`.
    pub(crate) fn choosing(&self, chooser: Option<&Chooser>, verb: &'static str, what: Phrase) -> Phrase {
        match chooser.map(|chooser| self.chooser(chooser)) {
            Some(Some(who)) => phrase!("{} {}", who.does(verb), what),
            Some(None) => phrase!("{} {} at random", verb, what),
            None => phrase!("{} {}", verb, what),
        }
    }
}
