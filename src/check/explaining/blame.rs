//! Which need that is never met stands behind which, so that one cause gives one finding.

use crate::check::analysis::{About, Analysis, Fact, Gate, Need};
use crate::model::RuleId;
use petgraph::algo::kosaraju_scc;
use petgraph::graphmap::DiGraphMap;
use std::collections::{HashMap, HashSet, VecDeque};

/// The unmet needs behind some goals. An edge runs from a need to one that it waits for in vain.
pub(crate) struct Blame {
    graph: DiGraphMap<Need, ()>,
    /// For each need, the rule that is at fault for it, if any is.
    culprits: HashMap<Need, RuleId>,
}

impl Blame {
    pub(crate) fn new(analysis: &Analysis, goals: impl IntoIterator<Item = Need>) -> Self {
        let mut graph = DiGraphMap::new();
        let mut waiting: Vec<Need> = goals.into_iter().collect();
        let mut seen = HashSet::new();
        while let Some(need) = waiting.pop() {
            if seen.insert(need) {
                graph.add_node(need);
                for cause in causes(analysis, need) {
                    graph.add_edge(need, cause, ());
                    waiting.push(cause);
                }
            }
        }

        // Needs that wait on each other form a circle, and each circle is listed after all that it waits for. It takes
        // the culprit of those if they have one. Otherwise its own first rule is at fault.
        let mut culprits = HashMap::new();
        for circle in kosaraju_scc(&graph) {
            let inherited = circle
                .iter()
                .flat_map(|&need| graph.neighbors(need))
                .filter_map(|it| culprits.get(&it).copied())
                .min();
            let own = circle.iter().filter_map(|&need| match analysis.graph[need].about {
                About::Fact(Fact::Fires(rule)) => Some(rule),
                _ => None,
            });
            if let Some(culprit) = inherited.or(own.min()) {
                culprits.extend(circle.iter().map(|&need| (need, culprit)));
            }
        }
        Self { graph, culprits }
    }

    pub(crate) fn culprit(&self, need: Need) -> Option<RuleId> {
        self.culprits.get(&need).copied()
    }

    /// A need, then what it waits for, nearest first.
    pub(crate) fn behind(&self, need: Need) -> impl Iterator<Item = Need> {
        let mut waiting = VecDeque::from([need]);
        let mut seen = HashSet::from([need]);
        std::iter::from_fn(move || {
            let need = waiting.pop_front()?;
            waiting.extend(self.graph.neighbors(need).filter(|&cause| seen.insert(cause)));
            Some(need)
        })
    }
}

/// The unmet inputs that are to blame for a need, in the order in which they were linked.
pub(crate) fn causes(analysis: &Analysis, need: Need) -> Vec<Need> {
    if analysis.is_ruled_out(need) {
        return Vec::new();
    }

    let mut unmet: Vec<Need> = analysis
        .graph
        .inputs(need)
        .filter(|&input| !analysis.is_met_in_time(input))
        .collect();
    unmet.reverse();

    match analysis.graph[need].gate {
        // One unmet input is enough, and the later ones often only follow from the first.
        Gate::All => unmet.truncate(1),
        // After the deadline, it no longer matters what else the need lacks.
        Gate::At(time) if time > analysis.last_moment() => unmet.clear(),
        Gate::Any | Gate::At(_) | Gate::Each(_) | Gate::Test(..) | Gate::Quantity => {}
    }
    unmet.retain(|&cause| cause != analysis.graph.never);
    unmet
}
