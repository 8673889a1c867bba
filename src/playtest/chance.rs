//! What chance gave in a recorded game, so that the recording can write it down.

use crate::engine::Report;
use crate::model::{CardId, Face};

/// All that chance gave between one decision and the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct ChanceResults {
    pub rolls: Vec<Face>,
    /// The cards that were turned up from the Supply deck and the Command decks.
    pub cards: Vec<CardId>,
    /// The decisions that chance took, by their stored names.
    pub picks: Vec<String>,
}

impl ChanceResults {
    pub(super) fn note(&mut self, reports: Vec<Report>) {
        for report in reports {
            match report {
                Report::Rolled(faces) => self.rolls.extend(faces),
                Report::Rerolled { to, .. } => self.rolls.push(to),
                Report::TurnsUp(card) => self.cards.push(card),
                _ => {}
            }
        }
    }
}
