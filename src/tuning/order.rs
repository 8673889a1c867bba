//! A batch written down, so that a worker with no memory in common can play a part of it.

use super::draft::Draft;
use super::games::{Batch, Record, Variation};
use super::parties::Deal;
use crate::simulate::Heat;
use std::ops::Range;

#[derive(serde::Deserialize, serde::Serialize)]
pub(crate) struct Order {
    /// The text of the draft that is to be played.
    pub source: String,
    deals: Vec<Deal>,
    variation: Variation,
}

impl Order {
    pub(crate) fn of(batch: &Batch) -> Self {
        Self {
            source: batch.draft.source().to_owned(),
            deals: batch.deals.to_vec(),
            variation: batch.variation,
        }
    }

    /// Plays the games with these numbers. `draft` must have the order's text.
    pub(crate) fn play(&self, draft: &Draft, numbers: Range<usize>) -> (Vec<Record>, Heat) {
        let batch = Batch {
            draft,
            rule_index: &draft.rule_index(),
            deals: &self.deals,
            variation: self.variation,
        };
        batch.play_with_heat(numbers.filter(|&number| number < batch.games()))
    }
}
