//! Whether a win rate is about the mission at all. It is not if a bot cannot win even when nobody stops it.

use super::Summary;
use crate::bots::{self, Strategy};
use crate::diagnostics::Lines;
use crate::model::Side;
use crate::narration::blocker::{Blocker, BlockerKind};
use crate::simulate::{Simulation, Tally};
use serde_json::{Value, json};

/// What keeps one side's bot from winning, even when the other side passes.
pub(crate) struct Doubt {
    side: Side,
    blocker: Blocker,
}

/// Finds at most one doubt for each side that is not played at random.
pub(super) fn find(simulation: &Simulation, tally: &Tally, lines: &Lines) -> Vec<Doubt> {
    let mut doubts = Vec::new();
    for (side, wins) in [(Side::Rebel, tally.rebel_wins), (Side::Imperial, tally.imperial_wins)] {
        if simulation.strategies[side as usize] == Strategy::Random {
            continue;
        }
        let Some(obstacle) = bots::doubt(simulation.rule_index, simulation.lineup, side) else {
            continue;
        };

        // A side that stalls against a passing enemy, but mostly wins the real games, is not held back by it.
        let blocker = Blocker::new(&obstacle, side, lines);
        if blocker.kind == BlockerKind::NoRoute || wins < tally.games.div_ceil(2) {
            doubts.push(Doubt { side, blocker });
        }
    }
    doubts
}

impl Doubt {
    pub(super) fn json(&self) -> Value {
        let mut json = json!(self.blocker);
        json["side"] = self.side.to_string().into();
        json
    }

    /// `when` is empty, or names threat levels.
    fn warning(&self, when: &str) -> String {
        // `solve` plays only the Rebels.
        let (bot, enemy, command) = match self.side {
            Side::Rebel => ("Rebel", "the Empire", "solve"),
            _ => ("Imperial", "the Rebels", "check"),
        };
        format!(
            "The {bot} bot cannot win{when}, even with {enemy} passing and the dice kind. {} \
             So the win rate is not about the mission's balance. `holotable {command}` may tell more.",
            self.blocker.step
        )
    }
}

/// A paragraph for each doubt. A doubt that several threat levels share is told once.
pub(crate) fn warnings(summaries: &[Summary]) -> Vec<String> {
    let mut distinct: Vec<(&Doubt, Vec<i32>)> = Vec::new();
    for summary in summaries {
        for doubt in &summary.doubts {
            let is_same = |other: &Doubt| other.side == doubt.side && other.blocker.step == doubt.blocker.step;
            match distinct.iter_mut().find(|(other, _)| is_same(other)) {
                Some((_, levels)) => levels.push(summary.lineup.threat_level),
                None => distinct.push((doubt, vec![summary.lineup.threat_level])),
            }
        }
    }

    let warning = |(doubt, levels): (&Doubt, Vec<i32>)| {
        if summaries.len() == 1 {
            doubt.warning("")
        } else {
            doubt.warning(&format!(" at threat level {}", crate::words::list(levels, "or")))
        }
    };
    distinct.into_iter().map(warning).collect()
}
