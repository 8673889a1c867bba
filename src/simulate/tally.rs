//! What a run of games adds up to. It counts in whole numbers, so the order of merging cannot matter.
//!
//! A tally can be serialised to pass it between workers. That is no stored format: its indexes hold for one build and
//! one mission.

use super::{ArmyTally, Simulation, Traces};
use crate::engine::Stall;
use crate::model::Side;
use serde::{Deserialize, Serialize};

/// How often one thing came up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub(crate) struct Count {
    /// The games in which it came up at all.
    pub games: u64,
    pub times: u64,
    pub first_seed: Option<u64>,
}

impl Count {
    pub(super) fn record(&mut self, seed: u64, times: u32) {
        if times > 0 {
            self.merge(&Self {
                games: 1,
                times: times.into(),
                first_seed: Some(seed),
            });
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.games += other.games;
        self.times += other.times;
        self.first_seed = self.first_seed.into_iter().chain(other.first_seed).min();
    }
}

/// Games, by the round in which something happened.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub(crate) struct ByRound(Vec<u64>);

impl ByRound {
    pub(super) fn add(&mut self, round: usize, games: u64) {
        *grown_to(&mut self.0, round) += games;
    }

    pub(super) fn merge(&mut self, other: &Self) {
        for (round, games) in other.iter() {
            self.add(round, games);
        }
    }

    /// The rounds that have any games.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (usize, u64)> {
        self.0.iter().copied().enumerate().filter(|&(_, games)| games > 0)
    }

    pub(crate) fn games_in(&self, round: usize) -> u64 {
        self.0.get(round).copied().unwrap_or(0)
    }

    pub(crate) fn mean(&self) -> Option<f64> {
        let games: u64 = self.0.iter().sum();
        let rounds: f64 = self.iter().map(|(round, games)| round as f64 * games as f64).sum();
        (games > 0).then(|| rounds / games as f64)
    }
}

/// Sums over the games that reached a round, taken when it or the game was over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub(crate) struct RoundTotals {
    pub games: u64,
    pub wounded_heroes: u64,
    pub threat: u64,
    pub imperial_figures: u64,
    /// A skirmish's victory points, by side.
    pub scores: [u64; 2],
}

impl RoundTotals {
    fn merge(&mut self, other: &Self) {
        self.games += other.games;
        self.wounded_heroes += other.wounded_heroes;
        self.threat += other.threat;
        self.imperial_figures += other.imperial_figures;
        self.scores = [0, 1].map(|side| self.scores[side] + other.scores[side]);
    }
}

/// Why a game has no ending.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub(crate) enum Stoppage {
    Stalled(Stall),
    /// The engine would not take a bot's choice, which is a bug. It holds the `Refusal` as a programmer would read it.
    Refused(String),
}

/// The totals of many games. A subject is an index into [`Subjects::all`](super::Subjects::all).
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub(crate) struct Tally {
    pub games: u64,
    pub rebel_wins: u64,
    pub imperial_wins: u64,
    /// Endings that name no winner.
    pub draws: u64,
    pub decisions: u64,
    /// How often each subject came up.
    pub counts: Vec<Count>,
    /// For each subject that is an ending, the rounds in which it came.
    pub last_rounds: Vec<ByRound>,
    /// The totals of each round, from round 1.
    pub rounds: Vec<RoundTotals>,
    /// The reasons for unfinished games, in the order of their first seeds.
    pub stoppages: Vec<(Stoppage, Count)>,
    /// By card: whether it was in play in any game.
    pub cards_seen: Vec<bool>,
    /// Where and when things happened, if the run was traced.
    pub traces: Option<Traces>,
    /// What each side's army did, in a skirmish.
    pub armies: [ArmyTally; 2],
}

impl Tally {
    pub(super) fn new(simulation: &Simulation) -> Self {
        let mission = simulation.rule_index.mission;
        let subjects = simulation.subjects.all.len();
        let spaces = mission.map.board.grid.len();
        Self {
            counts: vec![Count::default(); subjects],
            last_rounds: vec![ByRound::default(); subjects],
            cards_seen: vec![false; mission.card_ids().count()],
            traces: simulation.traced.then(|| Traces::new(spaces, subjects)),
            ..Self::default()
        }
    }

    pub(crate) fn unfinished(&self) -> u64 {
        self.stoppages.iter().map(|(_, count)| count.games).sum()
    }

    pub(super) fn add_result(&mut self, winner: Option<Side>) {
        match winner {
            Some(Side::Rebel) => self.rebel_wins += 1,
            Some(_) => self.imperial_wins += 1,
            None => self.draws += 1,
        }
    }

    pub(super) fn add_round(&mut self, index: usize, totals: &RoundTotals) {
        grown_to(&mut self.rounds, index).merge(totals);
    }

    pub(super) fn add_stoppage(&mut self, why: Stoppage, count: &Count) {
        match self.stoppages.iter_mut().find(|(known, _)| *known == why) {
            Some((_, total)) => total.merge(count),
            None => self.stoppages.push((why, *count)),
        }
        self.stoppages.sort_by_key(|(_, count)| count.first_seed);
    }

    /// Adds other games of the same simulation.
    pub(crate) fn merge(&mut self, other: &Self) {
        self.games += other.games;
        self.rebel_wins += other.rebel_wins;
        self.imperial_wins += other.imperial_wins;
        self.draws += other.draws;
        self.decisions += other.decisions;

        merge_each(&mut self.armies, &other.armies, ArmyTally::merge);
        merge_each(&mut self.counts, &other.counts, Count::merge);
        merge_each(&mut self.last_rounds, &other.last_rounds, ByRound::merge);
        merge_each(&mut self.cards_seen, &other.cards_seen, |own, more| *own |= more);
        if let (Some(own), Some(more)) = (&mut self.traces, &other.traces) {
            own.merge(more);
        }

        for (index, totals) in other.rounds.iter().enumerate() {
            self.add_round(index, totals);
        }
        for (why, count) in &other.stoppages {
            self.add_stoppage(why.clone(), count);
        }
    }
}

/// Merges each item into the one at the same index.
pub(super) fn merge_each<T>(own: &mut [T], others: &[T], merge: impl Fn(&mut T, &T)) {
    for (own, more) in own.iter_mut().zip(others) {
        merge(own, more);
    }
}

/// The item at an index, which is made first if the list is too short.
fn grown_to<T: Clone + Default>(items: &mut Vec<T>, index: usize) -> &mut T {
    if items.len() <= index {
        items.resize(index + 1, T::default());
    }
    &mut items[index]
}
