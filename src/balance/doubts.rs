//! Whether a win rate is about the mission at all. It is not if a bot cannot win even when nobody stops it, or
//! if a win runs through a rule that is not played.

use super::{Summary, manual_steps};
use crate::bots::{self, Strategy};
use crate::diagnostics::Lines;
use crate::engine::{Lineup, RuleIndex};
use crate::model::{Mission, Side};
use crate::narration::blocker::{Blocker, BlockerKind};
use crate::simulate::{Simulation, Tally};
use serde_json::{Value, json};

/// With fewer games than this, it means little that a side has won none.
const FEWEST_GAMES_FOR_NEVER: u64 = 20;

/// What keeps one side's bot from winning, even when the other side passes, or from winning by the mission's rules.
pub(crate) struct Doubt {
    side: Side,
    blocker: Blocker,
}

/// How a side has done in the games that were played.
#[derive(Clone, Copy)]
pub(crate) struct Standing {
    mostly_wins: bool,
    never_wins: bool,
}

impl Standing {
    pub(crate) fn new(wins: u64, games: u64) -> Self {
        Self {
            mostly_wins: wins >= games.div_ceil(2),
            never_wins: wins == 0 && games >= FEWEST_GAMES_FOR_NEVER,
        }
    }

    /// The same, where these games are only some of those that the report is about.
    pub(crate) fn among(self, all: Self) -> Self {
        Self {
            never_wins: all.never_wins,
            ..self
        }
    }
}

/// Finds the doubts about each side. One that is played at random has no bot to doubt.
pub(super) fn find(simulation: &Simulation, lineup: &Lineup, tally: &Tally, lines: &Lines) -> Vec<Doubt> {
    let rule_index = simulation.rule_index;
    let mut doubts = Vec::new();
    for (side, wins) in [(Side::Rebel, tally.rebel_wins), (Side::Imperial, tally.imperial_wins)] {
        if simulation.strategies[side as usize] == Strategy::Random {
            doubts.extend(Doubt::of_manual_step(rule_index.mission, side, lines));
        } else {
            let standing = Standing::new(wins, tally.games);
            doubts.extend(Doubt::find(rule_index, lineup, side, standing, lines));
        }
    }
    doubts
}

impl Doubt {
    /// Plays the side's bot against a passing enemy, and looks for `manual` rules that the side may lack.
    pub(crate) fn find(
        rule_index: &RuleIndex,
        lineup: &Lineup,
        side: Side,
        standing: Standing,
        lines: &Lines,
    ) -> Vec<Self> {
        let mission = rule_index.mission;
        let of_bot = Self::of_bot(rule_index, lineup, side, standing.mostly_wins, lines);
        let mut of_rules = Self::of_manual_step(mission, side, lines);
        if of_rules.is_none()
            && (of_bot.is_some() || standing.never_wins && manual_steps::has_ending_for(mission, side))
        {
            of_rules = Self::of_any_manual_rule(mission, side, standing, lines);
        }
        of_bot.into_iter().chain(of_rules).collect()
    }

    /// The doubts that need no game: each says that a side's win runs through a `manual` rule.
    pub(crate) fn before_any_game(mission: &Mission, lines: &Lines) -> Vec<Self> {
        let of_side = |side| Self::of_manual_step(mission, side, lines);
        Side::PLAYERS.into_iter().filter_map(of_side).collect()
    }

    /// Whether a `manual` rule is why the win rate says nothing, so that none should be given.
    pub(crate) fn forbids_judging(&self) -> bool {
        self.blocker.kind == BlockerKind::ManualRule
    }

    fn of_manual_step(mission: &Mission, side: Side, lines: &Lines) -> Option<Self> {
        let line = lines.place(manual_steps::first(mission, side)?.start).line;
        let step = format!(
            "A win for {} runs through the `manual` rule at line {line}, which is not played.",
            side_name(side)
        );
        Some(Self::of_manual_rule(side, step, line))
    }

    /// Any `manual` rule may be the one that a side lacks, if it cannot win or never does.
    fn of_any_manual_rule(mission: &Mission, side: Side, standing: Standing, lines: &Lines) -> Option<Self> {
        let line = lines.place(manual_steps::first_in_play(mission)?.start).line;
        let plight = if standing.never_wins {
            "No game was won by"
        } else {
            "No sure way to win was found for"
        };
        let step = format!(
            "{plight} {}, perhaps for want of a `manual` rule, which is not played. The first is at line {line}.",
            side_name(side)
        );
        Some(Self::of_manual_rule(side, step, line))
    }

    fn of_manual_rule(side: Side, step: String, line: usize) -> Self {
        let blocker = Blocker {
            kind: BlockerKind::ManualRule,
            step,
            line: Some(line),
        };
        Self { side, blocker }
    }

    fn of_bot(rule_index: &RuleIndex, lineup: &Lineup, side: Side, mostly_wins: bool, lines: &Lines) -> Option<Self> {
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
    pub(crate) fn warning(&self, when: &str) -> String {
        if self.forbids_judging() {
            let step = &self.blocker.step;
            return format!(
                "The bots cannot judge this mission{when}. {step} Put effects in its place, and try again."
            );
        }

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

fn side_name(side: Side) -> &'static str {
    if side == Side::Rebel {
        "the Rebels"
    } else {
        "the Empire"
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
