//! Many games between bots.

use super::{Error, Mission, Setup};
use crate::balance::{self, Summary};
use crate::bots::Strategy;
use crate::engine::{CardIndex, RuleIndex};
use crate::simulate::{Simulation, Subjects};

/// What came of a simulation. Bots are not people: use it to compare versions of a mission and to find dead content.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Balance {
    /// How many games were played, including draws and games that stalled.
    pub games: u64,
    /// How many games the Rebels won, or in a skirmish the first army.
    pub rebel_wins: u64,
    /// How many games the Imperial player won, or in a skirmish the second army.
    pub imperial_wins: u64,
    /// Why these counts are not about the mission's balance: a paragraph for each side whose bot cannot win even with
    /// the other side passing, or whose win runs through a `manual` rule. Usually there is none.
    pub doubts: Vec<String>,
    /// It is false if the counts of wins only reflect a `manual` rule, which is not played.
    pub can_judge: bool,
    /// The whole report, as `holotable simulate --format json` prints it.
    pub json: String,
}

impl Mission {
    /// Has the bots play `games` games from the set-up's seed on. With the `cli` feature, they use all cores.
    ///
    /// It fails if the mission has errors, the set-up does not fit it, or the seeds would run out.
    pub fn simulate(&self, setup: &Setup, games: u64) -> Result<Balance, Error> {
        let lineups = self.lineups(setup)?;
        let Some(end) = setup.seed.checked_add(games) else {
            return Err(Error(format!("seeds end at {}", u64::MAX - 1)));
        };
        let seeds = setup.seed..end;

        let card_index = CardIndex::new(&self.0.project.library);
        let simulation = Simulation {
            rule_index: &RuleIndex::new(&self.0.mission, &card_index),
            subjects: &Subjects::new(&self.0.mission),
            lineups: &lineups,
            strategies: [Strategy::Bot; 2],
            traced: false,
        };
        #[cfg(feature = "cli")]
        let shares = play_on_all_cores(&simulation, seeds.clone())?;
        #[cfg(not(feature = "cli"))]
        let shares = [simulation.play(seeds.clone())];

        let summary = Summary::new(&simulation, seeds, simulation.total(&shares), &self.0.report.lines());
        Ok(Balance {
            games,
            rebel_wins: summary.tally.rebel_wins,
            imperial_wins: summary.tally.imperial_wins,
            doubts: balance::warnings(std::slice::from_ref(&summary)),
            can_judge: summary.can_judge(),
            json: balance::json(&summary).to_string(),
        })
    }
}

#[cfg(feature = "cli")]
fn play_on_all_cores(
    simulation: &Simulation,
    seeds: std::ops::Range<u64>,
) -> Result<Vec<crate::simulate::Tally>, Error> {
    let pool = crate::threads::pool(None);
    let pool = pool.map_err(|error| Error(format!("cannot start the threads: {error}")))?;
    Ok(crate::threads::share_seeds(
        &pool,
        seeds,
        |_| {},
        |share| simulation.play(share),
    ))
}
