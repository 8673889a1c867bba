//! A solved game as a `playtest` block, which proves that the mission can be won.

use super::transcript::playtest_block;
use crate::bots::Solution;
use crate::compile::{self, Library};
use crate::engine::{CardIndex, Game, Lineup, RuleIndex, SUPPLY_DRAWS};
use crate::model::{Mission, Playtest};
use crate::playtest::{self, ChanceResults, Failure};
use crate::stored::notation;
use crate::stored::record::RecordedStep;

/// The first line of every proof.
const MARK: &str = "// Written by `holotable solve`. The Empire passes, and the dice are kind.\n";

/// Whether a file holds one proof and nothing else.
pub(crate) fn is_proof(text: &str) -> bool {
    let block = text.strip_prefix(MARK).and_then(|rest| rest.split_once("\n}"));
    block.is_some_and(|(_, after)| after.trim().is_empty())
}

/// The mission that a proof is for.
pub(crate) struct Prover<'t> {
    pub source: &'t str,
    pub library: &'t Library,
    pub rule_index: &'t RuleIndex<'t>,
    pub lineup: &'t Lineup,
}

impl Prover<'_> {
    /// Writes the solution as a block that has been run with the mission, and has passed. The error is the playtest's
    /// message.
    pub(crate) fn proof(&self, solution: &Solution) -> Result<String, String> {
        let mut game = Game::new(self.rule_index, self.lineup, solution.seed, false);
        let mut steps = Vec::new();
        let mut loaded = vec![ChanceResults::default()];
        for step in &solution.steps {
            let name = notation::name(&game, step.choice);
            for &face in &step.dice {
                game.load_die(face);
            }
            game.apply(step.choice).map_err(|_| format!("\"{name}\" is illegal"))?;

            steps.push(RecordedStep::Then(name));
            loaded.push(ChanceResults {
                rolls: step.dice.clone(),
                ..ChanceResults::default()
            });
        }

        let title = free_title(game.mission(), game.round());
        let block = |chance: &[ChanceResults]| {
            let block = playtest_block(&game, solution.seed, &steps, chance);
            let body = block.split_once('\n').map_or("", |(_, body)| body);
            format!("{MARK}playtest \"{title}\" {{\n{body}")
        };

        // The draft fixes only the loaded dice. Running it shows what else chance gave, so that the seed need not.
        let draft = block(&loaded);
        let chance = self.run(&draft, |rule_index, test| {
            playtest::chance_results(rule_index, test, SUPPLY_DRAWS)
        })?;
        let whole = block(&chance);

        // Fixing a die leaves its number in the seed's stream, which may change a shuffle that no line can fix.
        let passes = self.run(&whole, playtest::run).is_ok();
        Ok(if passes { whole } else { draft })
    }

    fn run<T>(&self, block: &str, run: impl Fn(&RuleIndex, &Playtest) -> Result<T, Failure>) -> Result<T, String> {
        let compiled = compile::compile(&format!("{}\n{block}", self.source), &self.library.catalog);
        if let Some(error) = compiled.findings.iter().find(|finding| finding.stops_play()) {
            return Err(error.message.clone());
        }

        let test = compiled.mission.playtests.last().ok_or("it is not a playtest")?;
        let card_index = CardIndex::new(self.library);
        run(&RuleIndex::new(&compiled.mission, &card_index), test).map_err(|failure| failure.message)
    }
}

/// A title that none of the mission's playtests has, even if an earlier proof is among them.
fn free_title(mission: &Mission, round: i32) -> String {
    let plain = format!("Solved: the Rebels win in round {round}");
    let mut title = plain.clone();
    let mut number = 1;
    while mission.playtests.iter().any(|test| test.title == title) {
        number += 1;
        title = format!("{plain} ({number})");
    }
    title
}
