//! Where and when things happened, read from a game's reports.

use super::Heat;
use super::Subjects;
use super::tally::{ByRound, merge_each};
use crate::engine::{Game, Report};
use crate::model::RuleId;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub(crate) struct Traces {
    pub heat: Heat,
    /// By subject: the round in which a rule first fired.
    pub first_rounds: Vec<ByRound>,
}

/// How far the reading of one game has got.
pub(super) struct TraceState {
    round: usize,
    /// For each subject, whether it has fired in this game.
    fired: Vec<bool>,
}

impl TraceState {
    pub(super) fn new(subjects: usize) -> Self {
        Self {
            round: 1,
            fired: vec![false; subjects],
        }
    }

    pub(super) fn restart(&mut self) {
        self.round = 1;
        self.fired.fill(false);
    }
}

impl Traces {
    pub(super) fn new(spaces: usize, subjects: usize) -> Self {
        Self {
            heat: Heat::new(spaces),
            first_rounds: vec![ByRound::default(); subjects],
        }
    }

    /// Takes the reports that the game has made since the last call, and counts them.
    pub(super) fn follow(&mut self, game: &mut Game, subjects: &Subjects, trace_state: &mut TraceState) {
        for report in game.take_reports() {
            self.heat.note(&report, game);
            match report {
                Report::RoundStarts(round) => trace_state.round = round.unsigned_abs() as usize,
                Report::Fired { source, .. } if source.rule.index() < game.mission().rules.len() => {
                    if let Some(index) = subjects.index_of_rule(RuleId::new(source.rule.index()))
                        && !std::mem::replace(&mut trace_state.fired[index], true)
                    {
                        self.first_rounds[index].add(trace_state.round, 1);
                    }
                }
                _ => {}
            }
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.heat.merge(&other.heat);
        merge_each(&mut self.first_rounds, &other.first_rounds, ByRound::merge);
    }
}
