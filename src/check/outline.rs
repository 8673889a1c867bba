//! The graph of needs cut down to what an author would draw: the rules, and the changes by which one leads to another.

use super::analysis::{About, Analyses, Analysis, Assumptions, Fact, Games, Gate, Need, Pace, Quantity, Thing, Time};
use super::explaining::{causes, names};
use super::logic::DeadRules;
use crate::model::{Mission, RuleId, Side, State};
use petgraph::graph::{DiGraph, NodeIndex};
use std::collections::{BTreeMap, HashSet};

pub(crate) struct Outline {
    /// Rules come first, in file order. An edge runs from a node to one that it helps to bring about.
    pub graph: DiGraph<OutlineNode, ()>,
    /// No game has a Rebel win before this round. `None` if no number of rounds would do.
    pub earliest_win: Option<u32>,
    pub round_limit: Option<u32>,
}

pub(crate) struct OutlineNode {
    pub kind: OutlineNodeKind,
    /// `None` if the rule or the change can never happen.
    pub earliest_round: Option<u32>,
}

pub(crate) enum OutlineNodeKind {
    Rule(RuleId),
    /// What rules change, in words: `sliced is set`, `the vault opens`.
    Change(String),
}

impl Outline {
    /// Outlines a mission that has compiled without errors. Returns `None` if it is too large to analyse.
    pub(crate) fn new(mission: &Mission) -> Option<Self> {
        let analyses = Analyses::new(mission);
        let analysis = with_an_ally_if_needed(&analyses)?;

        let mut outliner = Outliner {
            analysis,
            graph: DiGraph::new(),
            nodes: BTreeMap::new(),
            unlinked: Vec::new(),
        };
        outliner.add_rules();
        while let Some(goal) = outliner.unlinked.pop() {
            outliner.link_what_leads_to(goal);
        }
        outliner.drop_ways_back();

        // A skirmish can be won on points at any time.
        let earliest_win = if mission.has_armies {
            Some(1)
        } else {
            analysis.first_win(&analysis.timeline).map(|win| win.time.round)
        };
        Some(Self {
            graph: outliner.graph,
            earliest_win,
            round_limit: analysis.deadline.map(|deadline| deadline.time.round.max(1)),
        })
    }
}

/// An ally only clutters the outline, unless some rule waits for one.
fn with_an_ally_if_needed<'a, 'm>(analyses: &'a Analyses<'m>) -> Option<&'a Analysis<'m>> {
    let mission = analyses.mission;
    let dead_count = |analysis: &Analysis| {
        let dead = DeadRules::new(analysis);
        mission.rule_ids().filter(|&id| dead.contains(id)).count()
    };

    let usual = analyses.of(Games::Usual)?;
    if dead_count(usual) == 0 {
        return Some(usual);
    }
    let with_ally = analyses.of(Games::WithAlly);
    Some(
        with_ally
            .filter(|it| dead_count(it) < dead_count(usual))
            .unwrap_or(usual),
    )
}

struct Outliner<'a> {
    analysis: &'a Analysis<'a>,
    graph: DiGraph<OutlineNode, ()>,
    /// The needs that have a node in the outline.
    nodes: BTreeMap<Need, NodeIndex>,
    /// The needs whose nodes have no edges into them yet, as a stack.
    unlinked: Vec<Need>,
}

impl Outliner<'_> {
    fn add(&mut self, need: Need, kind: OutlineNodeKind, earliest_round: Option<u32>) {
        let node = self.graph.add_node(OutlineNode { kind, earliest_round });
        self.nodes.insert(need, node);
        self.unlinked.push(need);
    }

    fn add_rules(&mut self) {
        let dead = DeadRules::new(self.analysis);
        for id in self.analysis.mission.rule_ids() {
            if let Some(need) = self.analysis.graph.find(Fact::Fires(id)) {
                let round = if dead.contains(id) {
                    None
                } else {
                    self.earliest_round(need)
                };
                self.add(need, OutlineNodeKind::Rule(id), round);
            }
        }
        // The first rule is linked first.
        self.unlinked.reverse();
    }

    fn earliest_round(&self, need: Need) -> Option<u32> {
        let round = self.analysis.timeline.earliest(need).round.max(1);
        self.analysis.is_met_in_time(need).then_some(round)
    }

    /// Walks back from a node as far as the next needs that are worth a node, and draws an edge from each.
    fn link_what_leads_to(&mut self, goal: Need) {
        let mut behind = sources(self.analysis, goal, goal);
        let mut seen = HashSet::from([goal]);
        while let Some(need) = behind.pop() {
            if !seen.insert(need) {
                continue;
            }
            if !self.nodes.contains_key(&need) {
                self.add_if_it_is_a_change(need);
            }

            if let Some(&node) = self.nodes.get(&need) {
                self.graph.update_edge(node, self.nodes[&goal], ());
            } else {
                behind.extend(sources(self.analysis, need, goal));
            }
        }
    }

    fn add_if_it_is_a_change(&mut self, need: Need) {
        let Some(words) = change(self.analysis, need) else {
            return;
        };
        let needs = &self.analysis.graph;
        let round = match needs[need].about {
            // A quantity is never met itself. It changes when the first effect on it runs.
            About::Quantity(..) => needs.inputs(need).filter_map(|input| self.earliest_round(input)).min(),
            _ => self.earliest_round(need),
        };
        self.add(need, OutlineNodeKind::Change(words), round);
    }

    /// What can happen only once a door is open for good does not help to open it.
    fn drop_ways_back(&mut self) {
        let analysis = self.analysis;
        for (&opens, &door) in &self.nodes {
            let About::Fact(Fact::Becomes(Thing::Object(id), State::Open)) = analysis.graph[opens].about else {
                continue;
            };
            let is_mutual = |node| self.graph.contains_edge(door, node) && self.graph.contains_edge(node, door);
            let mutual: Vec<_> = self
                .nodes
                .iter()
                .filter(|&(&need, &node)| analysis.is_met_in_time(need) && is_mutual(node))
                .collect();
            if mutual.is_empty() || analysis.prescan.may_close(analysis.mission, id) {
                continue;
            }

            let stays_shut = Assumptions {
                ruled_out: vec![opens, analysis.need(Fact::Passable(id))],
                already_met: Vec::new(),
            };
            let while_shut = analysis.solve_assuming(Pace::Unlimited, &stays_shut);
            for (&need, &node) in mutual {
                if while_shut.earliest(need) == Time::NEVER
                    && let Some(edge) = self.graph.find_edge(node, door)
                {
                    self.graph.remove_edge(edge);
                }
            }
        }
    }
}

/// The inputs of a need that are worth drawing on the way to `goal`.
fn sources(analysis: &Analysis, need: Need, goal: Need) -> Vec<Need> {
    let graph = &analysis.graph;
    let is_dead = |need: Need| !analysis.is_met_in_time(need) && !matches!(graph[need].gate, Gate::Quantity);

    let mut sources = inputs(analysis, need, goal);
    sources.retain(|&source| match graph[source].about {
        // A way that is shut does not help a node that has another.
        _ if is_dead(need) && !is_dead(goal) => is_dead(source),
        // These keep the analysis optimistic, and say nothing about any one thing.
        About::Fact(Fact::Splash(_)) => is_dead(source),
        About::Fact(Fact::SomethingConcealed) => {
            analysis.timeline.cause(need) == source && awaits_concealment(analysis, goal)
        }
        _ => true,
    });
    sources
}

fn awaits_concealment(analysis: &Analysis, goal: Need) -> bool {
    analysis
        .way_to(goal, &analysis.timeline)
        .contains(&analysis.need(Fact::SomethingConcealed))
}

/// The inputs of a need. On the map only the first way there counts, or else every door would lead to everything.
fn inputs(analysis: &Analysis, need: Need, goal: Need) -> Vec<Need> {
    let is_spatial = matches!(
        analysis.graph[need].about,
        About::Reach
            | About::Fact(Fact::Near(..) | Fact::Exposed(..) | Fact::Splash(_) | Fact::Travels(..) | Fact::GroupsToBuy)
    );
    // Anyone may open a door on the way, which is worth drawing only where a rule unlocks it.
    let is_door_on_way = match analysis.graph[need].about {
        About::Fact(Fact::Becomes(Thing::Object(id), State::Open)) if need != goal => Side::PLAYERS
            .into_iter()
            .all(|side| change(analysis, analysis.need(Fact::Unlocked(id, side))).is_none()),
        _ => false,
    };

    if !is_spatial && !is_door_on_way {
        analysis.graph.inputs(need).collect()
    } else if analysis.is_met_in_time(need) {
        vec![analysis.timeline.cause(need)]
    } else {
        causes(analysis, need)
    }
}

/// Words for a need that some effect gives, or for a flag or counter that should have one.
fn change(analysis: &Analysis, need: Need) -> Option<String> {
    let Analysis { mission, graph, .. } = analysis;
    let name = |thing| names::of_thing(analysis, thing);
    let is_given = || {
        graph
            .inputs(need)
            .any(|input| matches!(graph[input].about, About::Effect(_)))
    };

    Some(match graph[need].about {
        About::Quantity(Quantity::Counter(id), _) => format!("{} changes", mission.variable(id).name),
        About::Fact(Fact::Set(id, None)) => format!("{} is set", mission.variable(id).name),
        About::Quantity(Quantity::Travel(id), _) if is_given() => format!("{} moves", name(Thing::Object(id))),
        About::Fact(Fact::Becomes(door, State::Open)) if is_given() => format!("{} opens", name(door)),
        About::Fact(Fact::Becomes(thing, State::Revealed)) if is_given() => format!("{} is revealed", name(thing)),
        About::Fact(Fact::Unlocked(id, side)) if is_given() => {
            format!("{} is unlocked to {side}s", name(Thing::Object(id)))
        }
        _ => return None,
    })
}
