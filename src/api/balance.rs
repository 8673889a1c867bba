//! Many games between bots.

use super::{Error, Mission, Setup};
use crate::bots::Strategy;
use crate::engine::Table;
use crate::render::simulation::{self, Summary};
use crate::simulate::{Simulation, Subjects};

/// What came of a simulation. Bots are not people: use it to compare versions of a mission and to find dead content.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Balance {
    /// With draws, and games that stalled.
    pub games: u64,
    /// In a skirmish, those of the first army.
    pub rebel_wins: u64,
    /// In a skirmish, those of the second army.
    pub imperial_wins: u64,
    /// The whole report, as `holotable simulate --format json` prints it.
    pub json: String,
}

impl Mission {
    /// Has the bots play `games` games on all cores, from the set-up's seed on.
    ///
    /// It fails if the mission has errors, the set-up does not fit it, or the seeds would run out.
    pub fn simulate(&self, setup: &Setup, games: u64) -> Result<Balance, Error> {
        let (lineup, kits) = (self.lineup(setup)?, self.0.project.library.kits());
        let end = setup.seed.checked_add(games).ok_or_else(|| Error(format!("seeds end at {}", u64::MAX - 1)))?;
        let threads = rayon::ThreadPoolBuilder::new().build();
        let threads = threads.map_err(|error| Error(format!("cannot start the threads: {error}")))?;
        let run = Simulation {
            table: &Table::new(&self.0.mission, &kits),
            subjects: &Subjects::new(&self.0.mission),
            lineup: &lineup,
            strategies: [Strategy::Bot; 2],
            seeds: setup.seed..end,
            traced: false,
        };
        let summary = Summary::new(&run, run.run(&threads, |_| {}), &self.0.report.lines());
        let (rebel_wins, imperial_wins) = (summary.tally.rebel_wins, summary.tally.imperial_wins);
        Ok(Balance { games, rebel_wins, imperial_wins, json: simulation::json(&summary).to_string() })
    }
}
