//! Whether a win rate is about the mission at all. It is not if a bot cannot win even when nobody stops it.

use super::Summary;
use crate::bots::{self, Strategy};
use crate::diagnostics::Lines;
use crate::engine::{Lineup, RuleIndex};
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
pub(super) fn find(simulation: &Simulation, lineup: &Lineup, tally: &Tally, lines: &Lines) -> Vec<Doubt> {
    let mut doubts = Vec::new();
    for (side, wins) in [(Side::Rebel, tally.rebel_wins), (Side::Imperial, tally.imperial_wins)] {
        if simulation.strategies[side as usize] != Strategy::Random {
            let mostly_wins = wins >= tally.games.div_ceil(2);
            doubts.extend(Doubt::find(simulation.rule_index, lineup, side, mostly_wins, lines));
        }
    }
    doubts
}

impl Doubt {
    /// `mostly_wins` says whether the side won at least half of the real games.
    pub(crate) fn find(
        rule_index: &RuleIndex,
        lineup: &Lineup,
        side: Side,
        mostly_wins: bool,
        lines: &Lines,
    ) -> Option<Self> {
        let obstacle = bots::doubt(rule_index, lineup, side)?;
        let blocker = Blocker::new(&obstacle, side, lines);
        // A side that stalls against a passing enemy, but mostly wins the real games, is not held back by it.
        (blocker.kind == BlockerKind::NoRoute || !mostly_wins).then_some(Self { side, blocker })
    }

    pub(crate) fn json(&self) -> Value {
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
    let doubts = summaries.iter().flat_map(|summary| {
        let level = summary.lineup.threat_level;
        summary.doubts.iter().map(move |doubt| (level, doubt))
    });
    warnings_by_level(doubts, summaries.len() > 1)
}

/// The same, for doubts that each come with their threat level.
pub(crate) fn warnings_by_level<'d>(doubts: impl Iterator<Item = (i32, &'d Doubt)>, names_levels: bool) -> Vec<String> {
    let mut distinct: Vec<(&Doubt, Vec<i32>)> = Vec::new();
    for (level, doubt) in doubts {
        let is_same = |other: &Doubt| other.side == doubt.side && other.blocker.step == doubt.blocker.step;
        match distinct.iter_mut().find(|(other, _)| is_same(other)) {
            Some((_, levels)) => levels.push(level),
            None => distinct.push((doubt, vec![level])),
        }
    }

    let warning = |(doubt, levels): (&Doubt, Vec<i32>)| {
        if names_levels {
            doubt.warning(&format!(" at threat level {}", crate::words::list(levels, "or")))
        } else {
            doubt.warning("")
        }
    };
    distinct.into_iter().map(warning).collect()
}
