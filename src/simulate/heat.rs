//! Where figures went and where they fell, read from the reports of games.

use super::tally::merge_each;
use crate::board::Position;
use crate::engine::{FigureId, Game, Report, Thing};
use crate::model::Side;
use serde::{Deserialize, Serialize};

/// Each count is by side, and then by space.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub(crate) struct Heat {
    /// How often a figure entered the space.
    pub steps: [Vec<u64>; 2],
    /// A hero's wound counts.
    pub defeats: [Vec<u64>; 2],
}

impl Heat {
    pub(crate) fn new(spaces: usize) -> Self {
        let by_side = || [vec![0; spaces], vec![0; spaces]];
        Self {
            steps: by_side(),
            defeats: by_side(),
        }
    }

    pub(crate) fn note(&mut self, report: &Report, game: &Game) {
        match *report {
            Report::Steps {
                thing: Thing::Figure(figure),
                to,
                ..
            } => count(&mut self.steps, game, figure, to),
            Report::Defeated {
                figure, at: Some(at), ..
            } => count(&mut self.defeats, game, figure, at),
            _ => {}
        }
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        for side in 0..2 {
            merge_each(&mut self.steps[side], &other.steps[side], |own, more| *own += more);
            merge_each(&mut self.defeats[side], &other.defeats[side], |own, more| *own += more);
        }
    }
}

fn count(counts: &mut [Vec<u64>; 2], game: &Game, id: FigureId, at: Position) {
    let figure = game.figure(id);
    if figure.side != Side::Neutral {
        for &space in game.layout().grid.footprint(at, figure.size) {
            counts[figure.side as usize][space.index()] += 1;
        }
    }
}
