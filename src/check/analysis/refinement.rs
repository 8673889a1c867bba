//! Takes out of the timeline what the graph allows and the exploration shows that no game does.

use super::explore::Detail;
use super::{About, Analysis, Assumptions, Deadline, Exploration, Fact, Gate, Need, Pace};
use fixedbitset::FixedBitSet;
use std::collections::BTreeSet;

#[derive(Default)]
pub(super) struct Refinement {
    ruled_out: BTreeSet<Need>,
    /// The needs that the graph alone meets in time. It is empty if nothing has been refined.
    met_by_graph: FixedBitSet,
}

impl Refinement {
    pub(super) fn ruled_out(&self) -> impl Iterator<Item = Need> {
        self.ruled_out.iter().copied()
    }
}

impl Analysis<'_> {
    pub(super) fn refined(mut self, detail: Option<Detail>) -> Self {
        self.exploration = detail.and_then(|detail| Exploration::new(&self, detail));
        // A game that is caught in a loop does nothing more, and the loop is the one thing to report.
        let Some(exploration) = self.exploration.as_ref().filter(|it| it.loops.is_empty()) else {
            return self;
        };

        let met = self.graph.needs().filter(|&need| self.is_met_in_time(need));
        self.refinement.met_by_graph = met.map(Need::index).collect();
        if let Some((time, ending)) = exploration.last_ending
            && time < self.last_moment()
        {
            let rule = self.mission.rule(ending);
            let trigger = rule.triggers.first().map_or(rule.head, |trigger| trigger.span);
            self.deadline = Some(Deadline { time, ending, trigger });
        }

        let never_happens = |&need: &Need| match self.graph[need].about {
            About::Fact(Fact::Fires(id)) => !exploration.fired.contains(&id),
            About::Fact(Fact::Lifted(id)) => !exploration.lifted.contains(&id),
            About::Effect(span) => exploration.never_run.contains(&span),
            _ => false,
        };
        // What is too late keeps its time, which says by how much.
        let in_time = self.graph.needs().filter(|&need| self.is_met_in_time(need));
        self.refinement.ruled_out = in_time.filter(never_happens).collect();

        if !self.refinement.ruled_out.is_empty() {
            self.timeline = self.solve_assuming(Pace::Unlimited, &Assumptions::default());
        }
        self
    }

    /// Whether the graph meets the need in time, whatever the exploration has found.
    pub(crate) fn is_met_by_graph(&self, need: Need) -> bool {
        self.is_met_in_time(need) || self.refinement.met_by_graph.contains(need.index())
    }

    /// Whether only the exploration stands in the way of the need, and none of its inputs.
    pub(crate) fn is_ruled_out(&self, need: Need) -> bool {
        let mut inputs = self.graph.inputs(need);
        self.refinement.ruled_out.contains(&need)
            && match self.graph[need].gate {
                Gate::All => inputs.all(|input| self.is_met_in_time(input)),
                _ => inputs.any(|input| self.is_met_in_time(input)),
            }
    }
}
