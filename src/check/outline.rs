//! What leads to what, and what the analysis proves, for those who draw or test it.

use super::analysis::{About, Analysis, Fact, Meter, Need, Thing};
use super::floor::Floor;
use super::{blame, names, reachability};
use crate::model::{Mission, RuleId, State};
use petgraph::graph::{DiGraph, NodeIndex};
use std::collections::{BTreeMap, HashSet};

pub(crate) struct Outline {
    /// Rules come first, in file order. An edge runs from a step to one that it helps to bring about.
    pub graph: DiGraph<Step, ()>,
    /// No game has a Rebel win before this round. Nothing if no number of rounds would do.
    pub earliest_win: Option<u32>,
    pub round_limit: Option<u32>,
}

pub(crate) struct Step {
    pub kind: StepKind,
    /// Nothing if it can never happen.
    pub earliest_round: Option<u32>,
}

pub(crate) enum StepKind {
    Rule(RuleId),
    /// What rules change, in words: `sliced is set`, `the vault opens`.
    Change(String),
}

impl Outline {
    /// The mission must have compiled without errors. Nothing if it is too tangled to analyse.
    pub(crate) fn new(mission: &Mission) -> Option<Self> {
        let analysis = Analysis::new(mission, &Floor::new(mission))?;
        let (dead, net) = (reachability::dead_rules(&analysis), &analysis.net);
        let round = |need: Need| analysis.is_live(need).then(|| analysis.timeline.earliest(need).round.max(1));
        let (mut graph, mut steps) = (DiGraph::new(), BTreeMap::<Need, NodeIndex>::new());
        let mut waiting = Vec::new();
        for (id, need) in mission.rule_ids().filter_map(|id| Some((id, net.find(Fact::Fires(id))?))) {
            let earliest_round = round(need).filter(|_| !dead.contains_key(&id));
            steps.insert(need, graph.add_node(Step { kind: StepKind::Rule(id), earliest_round }));
            waiting.push(need);
        }
        waiting.reverse();
        while let Some(goal) = waiting.pop() {
            let (mut behind, mut seen) = (sources(&analysis, goal), HashSet::new());
            while let Some(need) = behind.pop() {
                if !seen.insert(need) {
                    continue;
                }
                if let Some(words) = change(&analysis, need).filter(|_| !steps.contains_key(&need)) {
                    let changed = net.inputs(need).filter_map(round).min();
                    let earliest_round =
                        if let About::Meter(..) = net.graph[need].about { changed } else { round(need) };
                    steps.insert(need, graph.add_node(Step { kind: StepKind::Change(words), earliest_round }));
                    waiting.push(need);
                }
                match steps.get(&need) {
                    Some(&step) => drop(graph.update_edge(step, steps[&goal], ())),
                    None => behind.extend(sources(&analysis, need)),
                }
            }
        }
        let earliest_win = analysis.first_win(&analysis.timeline).map(|(time, _)| time.round);
        Some(Self { graph, earliest_win, round_limit: analysis.deadline.map(|deadline| deadline.time.round) })
    }

    #[cfg(test)]
    pub(crate) fn dead_rules(&self) -> impl Iterator<Item = RuleId> {
        self.graph.node_weights().filter_map(|step| match step.kind {
            StepKind::Rule(id) if step.earliest_round.is_none() => Some(id),
            _ => None,
        })
    }
}

/// On the map only the first way there counts, or else every door would lead to everything.
fn sources(analysis: &Analysis, need: Need) -> Vec<Need> {
    let is_spatial = matches!(
        analysis.net.graph[need].about,
        About::Reach
            | About::Fact(Fact::Near(..) | Fact::Exposed(..) | Fact::Hurts(_) | Fact::Travels(..) | Fact::Recruits)
    );
    match (is_spatial, analysis.is_live(need)) {
        (true, true) => vec![analysis.timeline.cause(need)],
        (true, false) => blame::causes(analysis, need),
        (false, _) => analysis.net.inputs(need).collect(),
    }
}

/// Words for a need that some effect gives, or for a flag or counter that should have one.
fn change(analysis: &Analysis, need: Need) -> Option<String> {
    let (mission, net) = (analysis.mission, &analysis.net);
    let name = |thing| names::of_thing(mission, &analysis.survey, thing).0;
    let is_given = || net.inputs(need).any(|input| matches!(net.graph[input].about, About::Effect(_)));
    Some(match net.graph[need].about {
        About::Meter(Meter::Counter(id), _) => format!("{} changes", mission.variable(id).name),
        About::Fact(Fact::Set(id, None)) => format!("{} is set", mission.variable(id).name),
        About::Meter(Meter::Travel(id), _) if is_given() => format!("{} moves", name(Thing::Object(id))),
        About::Fact(Fact::Becomes(door, State::Open)) if is_given() => format!("{} opens", name(door)),
        About::Fact(Fact::Becomes(thing, State::Revealed)) if is_given() => format!("{} is revealed", name(thing)),
        About::Fact(Fact::Unlocked(id, side)) if is_given() => {
            format!("{} is unlocked to {side}s", name(Thing::Object(id)))
        }
        _ => return None,
    })
}
