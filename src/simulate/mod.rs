//! Many games between bots, and what came of them. `docs/simulation.md` says how to read it.

mod armies;
mod heat;
mod subjects;
mod tally;
mod traces;
mod worker;

pub(crate) use armies::ArmyTally;
pub(crate) use heat::Heat;
pub(crate) use subjects::{SubjectKind, Subjects};
pub(crate) use tally::{ByRound, Count, Stoppage, Tally};
use traces::Traces;

use crate::bots::Strategy;
use crate::engine::RuleIndex;
use crate::upgrades::Lineups;
use worker::Worker;

/// Who plays what. Each seed then makes one game.
pub(crate) struct Simulation<'t> {
    pub rule_index: &'t RuleIndex<'t>,
    pub subjects: &'t Subjects<'t>,
    pub lineups: &'t Lineups,
    /// How each side plays.
    pub strategies: [Strategy; 2],
    /// Also record where and when things happened, which is slower.
    pub traced: bool,
}

impl Simulation<'_> {
    /// Plays one game for each seed, on this thread. The bots keep their caches from game to game, so one long call
    /// is faster than many short ones.
    pub(crate) fn play(&self, seeds: impl IntoIterator<Item = u64>) -> Tally {
        let mut worker = Worker::new(self);
        for seed in seeds {
            worker.play(seed);
        }
        worker.tally
    }

    /// Merges the tallies of several calls to [`Self::play`]. How the seeds were shared out makes no difference.
    pub(crate) fn total(&self, shares: &[Tally]) -> Tally {
        let mut total = Tally::new(self);
        for share in shares {
            total.merge(share);
        }
        total
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::CardIndex;
    use crate::project::party::Party;
    use crate::project::{LoadedMission, Project, shipped, text};
    use std::sync::Arc;

    #[test]
    fn tallies_sent_as_json_merge_into_that_of_one_run() {
        for name in ["tutorial", "deception-game"] {
            let (_, source) = shipped::named(shipped::SHIPPED, name).unwrap();
            let project = Arc::new(Project::with_packs(Vec::new()));
            let loaded = LoadedMission::new(text::readable(name.to_owned(), source).file, project);
            let card_index = CardIndex::new(&loaded.project.library);
            let simulation = Simulation {
                rule_index: &RuleIndex::new(&loaded.mission, &card_index),
                subjects: &Subjects::new(&loaded.mission),
                lineups: &Party::default().lineups(&loaded).unwrap(),
                strategies: [Strategy::Random; 2],
                traced: true,
            };

            let sent = [[3, 1], [0, 2]].map(|seeds| serde_json::to_string(&simulation.play(seeds)).unwrap());
            let total = simulation.total(&sent.map(|json| serde_json::from_str(&json).unwrap()));

            assert_eq!(total.games, 4);
            assert_eq!(total, simulation.play(0..4));
        }
    }
}
