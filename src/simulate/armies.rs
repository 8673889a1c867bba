//! What each army of a skirmish did.

use super::Count;
use crate::engine::{Commander, Merit};
use crate::model::CardId;
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct ArmyTally {
    /// Victory points, by [`Merit`].
    pub earned: [i64; 3],
    /// The games in which it scored from the mission's rules.
    pub scoring_games: u64,
    /// By [`crate::engine::Ground`].
    pub victories: [Count; 5],
    pub played: BTreeMap<CardId, Count>,
}

impl ArmyTally {
    pub(super) fn record(&mut self, commander: &Commander, seed: u64) {
        self.earned.iter_mut().zip(commander.earned).for_each(|(total, points)| *total += i64::from(points));
        self.scoring_games += u64::from(commander.earned[Merit::Mission as usize] > 0);
        for (index, card) in commander.played.iter().enumerate() {
            if !commander.played[..index].contains(card) {
                let times = commander.played.iter().filter(|&other| other == card).count();
                self.played.entry(*card).or_default().record(seed, times as u32);
            }
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.earned.iter_mut().zip(other.earned).for_each(|(total, points)| *total += points);
        self.scoring_games += other.scoring_games;
        self.victories.iter_mut().zip(&other.victories).for_each(|(own, more)| own.merge(more));
        other.played.iter().for_each(|(card, count)| self.played.entry(*card).or_default().merge(count));
    }
}
