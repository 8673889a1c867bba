//! What each army of a skirmish did.

use super::Count;
use super::tally::merge_each;
use crate::engine::{PlayerState, VpSource};
use crate::model::CardId;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub(crate) struct ArmyTally {
    /// Victory points, by [`VpSource`].
    pub earned: [i64; 3],
    /// The games in which it scored from the mission's rules.
    pub scoring_games: u64,
    /// The games that it won, by [`crate::engine::VictoryReason`].
    pub victories: [Count; 5],
    /// How often it played each Command card.
    pub played: BTreeMap<CardId, Count>,
}

impl ArmyTally {
    /// Adds one game that is over.
    pub(super) fn record(&mut self, player: &PlayerState, seed: u64) {
        for (total, points) in self.earned.iter_mut().zip(player.earned) {
            *total += i64::from(points);
        }
        if player.earned[VpSource::Mission as usize] > 0 {
            self.scoring_games += 1;
        }

        for (index, card) in player.played.iter().enumerate() {
            let is_first_copy = !player.played[..index].contains(card);
            if is_first_copy {
                let times = player.played.iter().filter(|&other| other == card).count();
                self.played.entry(*card).or_default().record(seed, times as u32);
            }
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        merge_each(&mut self.earned, &other.earned, |total, points| *total += points);
        self.scoring_games += other.scoring_games;
        merge_each(&mut self.victories, &other.victories, Count::merge);
        for (card, count) in &other.played {
            self.played.entry(*card).or_default().merge(count);
        }
    }
}
