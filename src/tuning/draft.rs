//! One version of a mission, ready to be played.

use super::games::{Batch, Record, Runner, Variation};
use super::parties::{Deal, Parties, Plan};
use crate::balance::{self, Doubt, Standing};
use crate::engine::{CardIndex, RuleIndex};
use crate::failure::Fallible;
use crate::finding::Finding;
use crate::model::{Mission, Side, SourceFile};
use crate::playtest;
use crate::project::LoadedMission;
use std::sync::Arc;

pub(crate) struct Draft {
    pub(crate) loaded: LoadedMission,
    pub(super) parties: Parties,
    /// The edited drafts share this with their original, so that no card is indexed twice.
    card_index: Arc<CardIndex>,
}

/// The reasons not to trust a win rate.
pub(super) struct Doubts {
    pub warnings: Vec<String>,
    pub json: Vec<serde_json::Value>,
    /// A win runs through a `manual` rule, so no rate should be given.
    pub forbid_judging: bool,
}

fn standing<'r>(records: impl Iterator<Item = &'r Record>, side: Side) -> Standing {
    let (mut wins, mut games) = (0, 0);
    for record in records {
        wins += u64::from(record.winner == Some(side));
        games += 1;
    }
    Standing::new(wins, games)
}

impl Draft {
    /// It fails if the mission is a skirmish, or if the plan's heroes cannot play it.
    pub(crate) fn new(loaded: LoadedMission, plan: &Plan) -> Fallible<Self> {
        Ok(Self {
            parties: Parties::new(&loaded, plan)?,
            card_index: Arc::new(CardIndex::new(&loaded.project.library)),
            loaded,
        })
    }

    pub(crate) fn mission(&self) -> &Mission {
        &self.loaded.mission
    }

    pub(crate) fn source(&self) -> &str {
        &self.loaded.report.file.text
    }

    /// The draft with another text, or `None` if `check` finds an error in that.
    pub(crate) fn rewritten(&self, text: String, plan: &Plan) -> Option<Self> {
        let file = SourceFile {
            name: self.loaded.report.file.name.clone(),
            text: text.into(),
        };
        let loaded = LoadedMission::new(file, Arc::clone(&self.loaded.project));
        if loaded.report.findings.iter().any(Finding::is_error) {
            return None;
        }

        Some(Self {
            parties: Parties::new(&loaded, plan).ok()?,
            card_index: Arc::clone(&self.card_index),
            loaded,
        })
    }

    pub(super) fn has_tight_clock(&self) -> bool {
        let mut findings = self.loaded.report.findings.iter();
        findings.any(|finding| finding.kind == crate::finding::Kind::TightClock)
    }

    pub(super) fn rule_index(&self) -> RuleIndex<'_> {
        RuleIndex::new(self.mission(), &self.card_index)
    }

    /// Plays the games, and returns their records in the same order.
    pub(super) async fn play(&self, deals: &[Deal], variation: Variation, runner: &dyn Runner) -> Vec<Record> {
        let batch = Batch {
            draft: self,
            rule_index: &self.rule_index(),
            deals,
            variation,
        };
        let mut records = runner.play(&batch).await;
        records.sort_by_key(|record| record.number);
        records
    }

    /// Who plays in this one of the plan's games.
    pub(crate) fn lineup(&self, deal: Deal) -> crate::engine::Lineup {
        self.parties.lineup(&self.loaded, deal)
    }

    /// Those of the doubts that are known before any game is played.
    pub(super) fn early_doubts(&self) -> Doubts {
        let found = Doubt::before_any_game(self.mission(), &self.loaded.report.lines());
        Doubts {
            warnings: found.iter().map(|doubt| doubt.warning("")).collect(),
            json: found.iter().map(Doubt::json).collect(),
            forbid_judging: !found.is_empty(),
        }
    }

    /// The doubts that `simulate` would have at each level. `records` are the games of the plan.
    pub(super) fn doubts(&self, plan: &Plan, records: &[Record]) -> Doubts {
        let rule_index = self.rule_index();
        let lines = self.loaded.report.lines();

        let mut found = Vec::new();
        for deal in plan.deals(0..plan.levels.clone().count()) {
            let lineup = self.parties.usual_lineup(&self.loaded, deal);
            let games = || records.iter().filter(|record| record.deal.level == deal.level);
            for side in Side::PLAYERS {
                let standing = standing(games(), side).among(standing(records.iter(), side));
                for doubt in Doubt::find(&rule_index, &lineup, side, standing, &lines) {
                    found.push((deal.level, doubt));
                }
            }
        }

        let with_level = |(level, doubt): &(i32, Doubt)| {
            let mut json = doubt.json();
            json["threat_level"] = (*level).into();
            json
        };
        let by_level = found.iter().map(|(level, doubt)| (*level, doubt));
        Doubts {
            warnings: balance::warnings_by_level(by_level, plan.levels.clone().count() > 1),
            forbid_judging: found.iter().any(|(_, doubt)| doubt.forbids_judging()),
            json: found.iter().map(with_level).collect(),
        }
    }

    /// The titles of the playtests that fail.
    pub(super) fn failing_playtests(&self) -> Vec<String> {
        let rule_index = self.rule_index();
        let tests = self.mission().playtests.iter();
        let failing = tests.filter(|test| playtest::run(&rule_index, test).is_err());
        failing.map(|test| test.title.clone()).collect()
    }
}
