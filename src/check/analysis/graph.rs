//! The graph of needs: the map and the events together. An edge runs from a need to what it helps to meet.

use super::fact::{Fact, Quantity};
use super::terms::TermId;
use super::time::{Delay, Time};
use crate::finding::Span;
use crate::model::{Comparison, Currency, ObjectId, VariableId};
use foldhash::HashMap;
use petgraph::Direction;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;
use smallvec::SmallVec;
use std::ops::Index;

/// A node of the graph: something that may come true during a game.
pub(crate) type Need = NodeIndex;

/// How a need follows from its inputs.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Gate {
    /// As soon as one input is met, plus the delay on that edge.
    Any,
    /// As soon as the last input is met.
    All,
    /// At this time, if its input is met by then.
    At(Time),
    /// At this point of the first round in which its input is met by then.
    Each(Time),
    /// When the ranges of the two terms allow the comparison. The inputs are only what the ranges depend on.
    Test(TermId, Comparison, TermId),
    /// Never met. It stands between the effects that change a number and the tests that read it.
    Quantity,
}

/// What a need is, for explaining it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum About {
    Nothing,
    Fact(Fact),
    /// A mover can be in one space.
    Reach,
    /// A comparison reads the round.
    Round,
    Quantity(Quantity, TermId),
    Trigger(Span),
    /// A condition, and the truth that is needed of it.
    Condition(Span, bool),
    Cost(Span, Currency),
    /// A `cannot`, or a rule that prevents a defeat, does not stand in the way.
    Ban(Span),
    /// A counter is the number that a condition asks for, though it moves only in steps of this size.
    Steps(VariableId, i32),
    /// A figure gets to where this effect puts an object.
    Placement(Span),
    /// A set that must not be empty.
    Subject(Span),
    /// A deployment has somewhere to go.
    Landing(Span),
    Effect(Span),
    /// An option, or a branch of an `if` or of a test.
    Branch(Span),
    /// `actor`, `target` or a name stands for one particular thing.
    Binding,
    /// An object must be moved so many spaces.
    Distance(ObjectId, u16),
    /// No number of spaces would get the object to its goal.
    NoWay(ObjectId),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    pub gate: Gate,
    pub about: About,
}

/// The needs of a mission, and the edges by which one helps to meet another.
pub(crate) struct NeedGraph {
    nodes: DiGraph<Node, Delay>,
    facts: HashMap<Fact, Need>,
    /// The need that is met from the start: an `All` with no inputs.
    pub always: Need,
    /// The need that is never met: an `Any` with no inputs.
    pub never: Need,
}

impl Index<Need> for NeedGraph {
    type Output = Node;

    fn index(&self, need: Need) -> &Node {
        &self.nodes[need]
    }
}

impl NeedGraph {
    pub(super) fn new() -> Self {
        let mut nodes = DiGraph::new();
        let always = nodes.add_node(Node {
            gate: Gate::All,
            about: About::Nothing,
        });
        let never = nodes.add_node(Node {
            gate: Gate::Any,
            about: About::Nothing,
        });
        Self {
            nodes,
            facts: HashMap::default(),
            always,
            never,
        }
    }

    pub(super) fn node_count(&self) -> usize {
        self.nodes.node_count()
    }

    pub(super) fn edge_count(&self) -> usize {
        self.nodes.edge_count()
    }

    pub(crate) fn needs(&self) -> impl Iterator<Item = Need> {
        self.nodes.node_indices()
    }

    /// How many inputs each need has, by its index.
    pub(super) fn input_counts(&self) -> Vec<u32> {
        let mut counts = vec![0; self.node_count()];
        for edge in self.nodes.raw_edges() {
            counts[edge.target().index()] += 1;
        }
        counts
    }

    pub(crate) fn find(&self, fact: Fact) -> Option<Need> {
        self.facts.get(&fact).copied()
    }

    /// The needs that help to meet this one. The one that was linked last comes first.
    pub(crate) fn inputs(&self, need: Need) -> impl Iterator<Item = Need> {
        self.nodes.neighbors_directed(need, Direction::Incoming)
    }

    /// The needs that this one helps to meet.
    pub(crate) fn outputs(&self, need: Need) -> impl Iterator<Item = Need> {
        self.nodes.neighbors(need)
    }

    pub(super) fn outputs_with_delays(&self, need: Need) -> impl Iterator<Item = (Need, Delay)> {
        self.nodes.edges(need).map(|edge| (edge.target(), *edge.weight()))
    }

    /// The need for a fact, made if this is its first mention. It is met by any of the ways that are given to it.
    pub(super) fn fact(&mut self, fact: Fact) -> Need {
        let node = Node {
            gate: Gate::Any,
            about: About::Fact(fact),
        };
        *self.facts.entry(fact).or_insert_with(|| self.nodes.add_node(node))
    }

    /// Adds a way for the fact to come true.
    pub(super) fn give(&mut self, fact: Fact, when: Need) {
        if when != self.never {
            let fact = self.fact(fact);
            self.link(when, fact, Delay::None);
        }
    }

    /// Makes each of `causes` a way for the fact to come true.
    pub(super) fn follows(&mut self, fact: Fact, causes: impl IntoIterator<Item = Fact>) {
        for cause in causes {
            let cause = self.fact(cause);
            self.give(fact, cause);
        }
    }

    pub(super) fn link(&mut self, from: Need, to: Need, delay: Delay) {
        if from != self.never {
            self.nodes.add_edge(from, to, delay);
        }
    }

    pub(super) fn node(&mut self, gate: Gate, about: About, inputs: impl IntoIterator<Item = Need>) -> Need {
        let need = self.nodes.add_node(Node { gate, about });
        for input in inputs {
            self.nodes.add_edge(input, need, Delay::None);
        }
        need
    }

    pub(super) fn delayed(&mut self, input: Need, delay: Delay) -> Need {
        let need = self.node(Gate::Any, About::Nothing, []);
        self.link(input, need, delay);
        need
    }

    pub(super) fn constant(&self, holds: bool) -> Need {
        if holds { self.always } else { self.never }
    }

    /// The need that all of `inputs` are met. If it never is, the first input that is never met takes the blame.
    pub(super) fn all(&mut self, inputs: impl IntoIterator<Item = Need>) -> Need {
        self.join(Gate::All, inputs, self.always, self.never)
    }

    pub(super) fn any(&mut self, inputs: impl IntoIterator<Item = Need>) -> Need {
        self.join(Gate::Any, inputs, self.never, self.always)
    }

    pub(super) fn all_facts(&mut self, facts: impl IntoIterator<Item = Fact>) -> Need {
        let needs: SmallVec<[Need; 8]> = facts.into_iter().map(|fact| self.fact(fact)).collect();
        self.all(needs)
    }

    pub(super) fn any_fact(&mut self, facts: impl IntoIterator<Item = Fact>) -> Need {
        let needs: SmallVec<[Need; 8]> = facts.into_iter().map(|fact| self.fact(fact)).collect();
        self.any(needs)
    }

    /// Joins inputs, with a new node only if one is needed: a `neutral` input changes nothing, and a `decisive` one is
    /// the answer.
    fn join(&mut self, gate: Gate, inputs: impl IntoIterator<Item = Need>, neutral: Need, decisive: Need) -> Need {
        let mut inputs: SmallVec<[Need; 8]> = inputs.into_iter().filter(|&input| input != neutral).collect();
        inputs.dedup();
        match inputs.as_slice() {
            [] => neutral,
            [only] => *only,
            several if several.contains(&decisive) => decisive,
            _ => self.node(gate, About::Nothing, inputs),
        }
    }
}
