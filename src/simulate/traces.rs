//! Where and when things happened, read from a game's reports.

use super::Subjects;
use super::tally::{ByRound, merge_each};
use crate::engine::{FigureId, Game, Report, Thing};
use crate::model::{RuleId, Side};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub(crate) struct Traces {
    /// By side, then by space: how often a figure entered it.
    pub steps: [Vec<u64>; 2],
    /// By side, then by space. A hero's wound counts.
    pub defeats: [Vec<u64>; 2],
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
        let by_side = || [vec![0; spaces], vec![0; spaces]];
        Self {
            steps: by_side(),
            defeats: by_side(),
            first_rounds: vec![ByRound::default(); subjects],
        }
    }

    /// Takes the reports that the game has made since the last call, and counts them.
    pub(super) fn follow(&mut self, game: &mut Game, subjects: &Subjects, trace_state: &mut TraceState) {
        let reports = game.take_reports();
        let mark = |heat: &mut [Vec<u64>; 2], id: FigureId, at| {
            let figure = game.figure(id);
            if figure.side != Side::Neutral {
                for &space in game.layout().grid.footprint(at, figure.size) {
                    heat[figure.side as usize][space.index()] += 1;
                }
            }
        };

        for report in reports {
            match report {
                Report::RoundStarts(round) => trace_state.round = round.unsigned_abs() as usize,
                Report::Steps {
                    thing: Thing::Figure(figure),
                    to,
                    ..
                } => mark(&mut self.steps, figure, to),
                Report::Defeated {
                    figure, at: Some(at), ..
                } => mark(&mut self.defeats, figure, at),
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
        for side in 0..2 {
            merge_each(&mut self.steps[side], &other.steps[side], |own, more| *own += more);
            merge_each(&mut self.defeats[side], &other.defeats[side], |own, more| *own += more);
        }
        merge_each(&mut self.first_rounds, &other.first_rounds, ByRound::merge);
    }
}
