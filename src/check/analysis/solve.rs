//! Finds the earliest time at which each need can be met.
//!
//! It is Dijkstra's algorithm with more kinds of node: needs are met in order of time, and each one that is met may
//! complete those that it feeds. Comparisons stand apart, since they wait on ranges and not on edges. They are tried
//! whenever nothing else is left to do, and again in each new round.

use super::graph::{Gate, Need, NeedGraph};
use super::terms::{RangeEvaluator, Terms};
use super::time::{Delay, Pace, Time};
use crate::limits;
use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap, VecDeque};

/// A "what if" to solve the graph under. The default assumes nothing.
#[derive(Default)]
pub(crate) struct Assumptions {
    /// These needs are never met, whatever their inputs.
    pub ruled_out: Vec<Need>,
    /// These needs are met at the times given, whatever their inputs.
    pub already_met: Vec<(Need, Time)>,
}

/// When each need is first met, and by what.
pub(crate) struct Timeline {
    earliest: Vec<Time>,
    /// The input that completed each need.
    causes: Vec<Need>,
}

impl Timeline {
    /// When the need is first met, or [`Time::NEVER`] if it cannot be.
    pub(crate) fn earliest(&self, need: Need) -> Time {
        self.earliest[need.index()]
    }

    /// The last round in which any need is first met.
    pub(super) fn last_round(&self) -> u32 {
        let met = self.earliest.iter().filter(|&&time| time != Time::NEVER);
        met.map(|time| time.round).max().unwrap_or(0)
    }

    pub(crate) fn cause(&self, need: Need) -> Need {
        self.causes[need.index()]
    }
}

/// A need that is about to be met. They sort by time.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Due {
    time: Time,
    need: Need,
    cause: Need,
}

struct Solver<'g> {
    graph: &'g NeedGraph,
    evaluator: RangeEvaluator<'g>,
    pace: Pace,
    timeline: Timeline,
    /// How many inputs each need still lacks, or [`RULED_OUT`].
    lacking: Vec<u32>,
    now: Time,
    due_now: VecDeque<Due>,
    due_later: BinaryHeap<Reverse<Due>>,
    /// The comparisons that have not passed yet.
    tests: Vec<Need>,
    /// The comparisons whose inputs have changed. Trying these first keeps a long chain of counters linear.
    changed_tests: Vec<Need>,
    /// The quantities whose comparisons are in `changed_tests`, so that each adds them once, however many effects
    /// change it.
    changed_quantities: BTreeSet<Need>,
}

const RULED_OUT: u32 = u32::MAX;

pub(super) fn solve(graph: &NeedGraph, terms: &Terms, pace: Pace, assumptions: &Assumptions) -> Timeline {
    let mut solver = Solver::new(graph, terms, pace);
    solver.assume(assumptions);

    loop {
        solver.meet_all_that_is_due();
        let Some(next) = solver.next_time() else {
            return solver.timeline;
        };
        solver.now = next;
    }
}

impl<'g> Solver<'g> {
    fn new(graph: &'g NeedGraph, terms: &'g Terms, pace: Pace) -> Self {
        let size = graph.node_count();
        let start = Due {
            time: Time::SET_UP,
            need: graph.always,
            cause: graph.always,
        };
        Self {
            graph,
            evaluator: RangeEvaluator::new(terms, Time::SET_UP),
            pace,
            timeline: Timeline {
                earliest: vec![Time::NEVER; size],
                causes: vec![graph.always; size],
            },
            lacking: graph.input_counts(),
            now: Time::SET_UP,
            due_now: VecDeque::from([start]),
            due_later: BinaryHeap::new(),
            tests: graph
                .needs()
                .filter(|&need| matches!(graph[need].gate, Gate::Test(..)))
                .collect(),
            changed_tests: Vec::new(),
            changed_quantities: BTreeSet::new(),
        }
    }

    fn assume(&mut self, assumptions: &Assumptions) {
        for need in &assumptions.ruled_out {
            self.lacking[need.index()] = RULED_OUT;
        }
        for &(need, time) in &assumptions.already_met {
            self.due_later.push(Reverse(Due {
                time,
                need,
                cause: self.graph.always,
            }));
        }
    }

    fn meet_all_that_is_due(&mut self) {
        while let Some(&Reverse(due)) = self.due_later.peek()
            && due.time <= self.now
        {
            self.due_later.pop();
            self.due_now.push_back(due);
        }

        loop {
            while let Some(due) = self.due_now.pop_front() {
                self.meet(due.need, due.cause);
            }
            self.retry_tests();
            if self.due_now.is_empty() {
                return;
            }
        }
    }

    /// Tries the tests whose inputs have changed and, if none of those passes, all the others.
    fn retry_tests(&mut self) {
        self.evaluator.reset(self.now);
        let changed = std::mem::take(&mut self.changed_tests);
        self.changed_quantities.clear();
        self.try_tests(&changed);

        if self.due_now.is_empty() {
            let mut tests = std::mem::take(&mut self.tests);
            tests.retain(|&test| self.is_open(test));
            self.try_tests(&tests);
            self.tests = tests;
        }
    }

    /// The next time at which anything can change.
    fn next_time(&mut self) -> Option<Time> {
        let next_due = self.due_later.peek().map(|Reverse(due)| due.time);
        if !self.waiting_passes_a_test() {
            return next_due;
        }
        let next_round = Time::start_of(self.now.round + 1);
        Some(next_due.map_or(next_round, |due| due.min(next_round)))
    }

    /// Whether more rounds alone would let some comparison pass.
    fn waiting_passes_a_test(&mut self) -> bool {
        self.evaluator.reset(Time::EVENTUALLY);
        i64::from(self.now.round) <= limits::ROUNDS.into()
            && (0..self.tests.len()).any(|index| self.passes(self.tests[index]))
    }

    /// Whether the need is neither met nor ruled out.
    fn is_open(&self, need: Need) -> bool {
        self.timeline.earliest(need) == Time::NEVER && self.lacking[need.index()] != RULED_OUT
    }

    fn try_tests(&mut self, tests: &[Need]) {
        for &test in tests {
            if self.is_open(test) && self.passes(test) {
                self.due_now.push_back(Due {
                    time: self.now,
                    need: test,
                    cause: self.graph.always,
                });
            }
        }
    }

    fn passes(&mut self, test: Need) -> bool {
        let Gate::Test(left, comparison, right) = self.graph[test].gate else {
            return false;
        };
        let left = self.evaluator.range(left, &self.timeline);
        let right = self.evaluator.range(right, &self.timeline);
        left.may_be(comparison, right)
    }

    fn meet(&mut self, need: Need, cause: Need) {
        if !self.is_open(need) {
            return;
        }
        self.timeline.earliest[need.index()] = self.now;
        self.timeline.causes[need.index()] = cause;

        for (next, delay) in self.graph.outputs_with_delays(need) {
            if self.is_open(next)
                && let Some(time) = self.feed(next, delay)
            {
                let due = Due {
                    time,
                    need: next,
                    cause: need,
                };
                if time == self.now {
                    self.due_now.push_back(due);
                } else {
                    self.due_later.push(Reverse(due));
                }
            }
        }
    }

    /// Tells a need that one of its inputs is met now. Says when that meets the need, if it does.
    fn feed(&mut self, need: Need, delay: Delay) -> Option<Time> {
        match self.graph[need].gate {
            Gate::Any => Some(self.now.after(delay, self.pace)),
            Gate::All => {
                self.lacking[need.index()] -= 1;
                (self.lacking[need.index()] == 0).then_some(self.now)
            }
            Gate::At(time) => (self.now <= time).then_some(time),
            Gate::Each(moment) => Some(self.now.next(moment)),
            Gate::Test(..) => {
                self.changed_tests.push(need);
                None
            }
            Gate::Quantity => {
                if self.changed_quantities.insert(need) {
                    self.changed_tests.extend(self.graph.outputs(need));
                }
                None
            }
        }
    }
}
