//! Works out what can ever happen in a mission, and how soon, without playing it.
//!
//! # Needs
//!
//! A *need* is something that may come true during a game: a hero can stand in C4, the vault opens, `sliced` is set,
//! "Alarm" fires. Each is a node of one graph, and its inputs are the needs that bring it about. Most nodes are met
//! when *any* input is (there are several ways to open a door) or when *all* are (a rule wants its trigger and its
//! guard). The map and the rules are in the same graph, since each can wait on the other. Take a locked door and:
//!
//! ```text
//! interaction "Slice" by hero with console { open vault }
//! ending "In" when any hero enters treasury { rebels win }
//! ```
//!
//! That gives, in outline:
//!
//! ```text
//! heroes reach A1 ─> … ─> heroes are beside the console ─┐
//!                                the console is in play ─┴─ all ─> "Slice" fires ─> the vault opens ─┐
//!                                                                                                    │
//!             "In" fires <─ heroes reach the treasury <─ all ─┬─ the vault can be passed <───────────┘
//!                                                             └─ heroes reach the space before it
//! ```
//!
//! *Solving* starts from the one need that is always met and follows the edges in order of time. The result is a
//! [`Timeline`], which has the earliest time of every need. Put the console behind the vault, and the needs wait on
//! each other in a circle: none is ever met, and the unmet inputs say why.
//!
//! # Why an unmet need is a proof
//!
//! The analysis is optimistic. A need that is met stays met, so a door can count as both open and closed. Whatever
//! only hinders is left out, and whatever cannot be decided is taken to be possible. A real game can therefore do no
//! more than the graph, and do it no sooner. Every change here must keep that so; `check::tests` plays random
//! missions to catch one that does not.
//!
//! # Numbers
//!
//! `alarm >= 3` is not a matter of any or all. Each number is a [`Term`] with a [`Range`]: a counter can move by each
//! effect that changes it, times how often that effect can run. Ranges widen as needs are met and rounds pass, and a
//! comparison is met as soon as the ranges allow it.
//!
//! # The steps
//!
//! 1. `prescan` reads the mission once, for the groups that can appear and for what is ever undone. `games` and
//!    `powers` say which cards the players bring, and what those can do.
//! 2. `build` makes the `graph` and its `terms`. A need that several parts refer to is looked up by its `fact`.
//! 3. `solve` gives the timeline, in the units of `time`.
//! 4. `explore` runs the rules in every order on the flags and counters alone, and `refinement` takes what never
//!    happens there out of the timeline.
//!
//! The checks in `check::logic` then question the [`Analysis`]. Some solve it again under [`Assumptions`], to ask
//! "what if this token were destroyed?". `docs/checks.md` lists those questions, and what the analysis cannot see.

mod build;
mod by_games;
mod explore;
mod fact;
mod games;
mod graph;
mod observations;
mod powers;
mod prescan;
mod refinement;
mod solve;
mod terms;
mod time;

pub(super) use by_games::Analyses;
pub(super) use explore::Exploration;
pub(super) use fact::{Closeness, Fact, Mover, Quantity, Thing};
pub(super) use games::Games;
pub(super) use graph::{About, Gate, Need, NeedGraph};
pub(super) use observations::{Irreversible, IrreversibleKind, NamedArrival, Observations, TriggerCount, Visit};
pub(super) use powers::{Power, of_card as powers_of_card};
pub(super) use prescan::{FigureGroupId, HAND, HEROES, Origin, Prescan};
pub(super) use solve::{Assumptions, Timeline};
pub(super) use terms::{Range, RangeEvaluator, Term, TermId, Terms};
pub(super) use time::{Pace, Time};

use super::map::open_map::OpenMap;
use crate::finding::Span;
use crate::model::{Detail, Effect, EffectKind, Mission, Role, Rule, RuleId, Side, Trigger, Value, any_effect};
use fixedbitset::FixedBitSet;
use refinement::Refinement;

/// The moment after which no game goes on.
#[derive(Clone, Copy)]
pub(super) struct Deadline {
    pub time: Time,
    pub ending: RuleId,
    pub trigger: Span,
}

/// A Rebel ending, and the earliest time at which it can fire.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Win {
    pub time: Time,
    pub ending: RuleId,
}

/// A mission's graph of needs, solved.
pub(super) struct Analysis<'m> {
    pub mission: &'m Mission,
    pub prescan: Prescan,
    pub graph: NeedGraph,
    pub terms: Terms,
    pub observations: Observations,
    pub deadline: Option<Deadline>,
    /// No game meets a need sooner than this says.
    pub timeline: Timeline,
    /// `None` if the mission cannot be explored, or there were too many ways for play to go.
    pub exploration: Option<Exploration>,
    refinement: Refinement,
}

impl<'m> Analysis<'m> {
    /// Returns `None` if the mission is too large to analyse in reasonable time. `detail` is the most that the
    /// exploration tries to follow, and with none it is left out.
    ///
    /// The graph depends on which groups can come back, and that depends on how often the solved graph lets their
    /// `deploy` run. So it is built again until the two agree.
    fn new(mission: &'m Mission, open_map: &OpenMap, games: Games, detail: Option<explore::Detail>) -> Option<Self> {
        /// After so many passes, every group that an effect names is taken to come back.
        const MOST_PASSES: usize = 3;

        let mut prescan = Prescan::new(mission, games);
        let mut passes = 0;
        loop {
            let (graph, terms, observations) = build::build(mission, open_map, &prescan)?;
            let timeline = solve::solve(&graph, &terms, Pace::Unlimited, &Assumptions::default());
            let analysis = Self {
                mission,
                prescan,
                graph,
                terms,
                observations,
                deadline: deadline(mission),
                timeline,
                exploration: None,
                refinement: Refinement::default(),
            };

            let mut returning = analysis.groups_that_arrive_again();
            if returning.is_empty() {
                return Some(analysis.refined(detail));
            }

            passes += 1;
            if passes == MOST_PASSES {
                returning = analysis
                    .observations
                    .arrivals
                    .iter()
                    .map(|arrival| arrival.group)
                    .collect();
            }
            prescan = analysis.prescan;
            for group in returning {
                prescan.groups[group.index()].arrivals += 1;
            }
        }
    }

    /// The groups that were taken to come once, though the one effect that brings them can run again.
    fn groups_that_arrive_again(&self) -> Vec<FigureGroupId> {
        let mut range = self.ranges();
        let mut groups = Vec::new();
        for &NamedArrival { group, site, runs } in &self.observations.arrivals {
            let is_known = self.prescan.may_return(self.mission, Thing::Group(group));
            if !is_known && self.is_met_in_time(site) && range(runs).high > 1 {
                groups.push(group);
            }
        }
        groups
    }

    pub(super) fn solve_assuming(&self, pace: Pace, assumptions: &Assumptions) -> Timeline {
        let assumptions = Assumptions {
            ruled_out: self
                .refinement
                .ruled_out()
                .chain(assumptions.ruled_out.iter().copied())
                .collect(),
            already_met: assumptions.already_met.clone(),
        };
        solve::solve(&self.graph, &self.terms, pace, &assumptions)
    }

    /// The latest time at which anything can happen.
    pub(super) fn last_moment(&self) -> Time {
        self.deadline.map_or(Time::EVENTUALLY, |deadline| deadline.time)
    }

    /// Whether the need can be met before the mission is over.
    pub(super) fn is_met_in_time(&self, need: Need) -> bool {
        self.timeline.earliest(need) <= self.last_moment()
    }

    /// Whether a `manual` rule can run, or a card be used whose effects are not foreseen.
    pub(super) fn may_do_anything(&self) -> bool {
        let manuals = &self.observations.manuals;
        manuals.iter().any(|&manual| self.is_met_in_time(manual))
    }

    pub(super) fn need(&self, fact: Fact) -> Need {
        self.graph.find(fact).unwrap_or(self.graph.never)
    }

    /// Whether the fact can hold before the mission is over.
    pub(super) fn can(&self, fact: Fact) -> bool {
        self.is_met_in_time(self.need(fact))
    }

    /// The range of a term over a whole mission.
    pub(super) fn ranges(&self) -> impl FnMut(TermId) -> Range {
        let mut evaluator = RangeEvaluator::new(&self.terms, self.last_moment());
        move |term| evaluator.range(term, &self.timeline)
    }

    pub(super) fn rebel_wins(&self) -> impl Iterator<Item = RuleId> {
        self.mission
            .rule_ids()
            .filter(|&id| matches!(self.mission.rule(id).role, Role::Ending(Some(Side::Rebel))))
    }

    pub(super) fn can_be_won(&self) -> bool {
        self.rebel_wins().any(|id| self.can(Fact::Fires(id)))
    }

    /// The Rebel win that can come first, in time or not.
    pub(super) fn first_win(&self, timeline: &Timeline) -> Option<Win> {
        let win = |ending| Win {
            time: timeline.earliest(self.need(Fact::Fires(ending))),
            ending,
        };
        self.rebel_wins().map(win).min().filter(|win| win.time != Time::NEVER)
    }

    /// The needs on the quickest way to `goal`, itself included.
    pub(super) fn way_to(&self, goal: Need, timeline: &Timeline) -> Vec<Need> {
        let helps =
            |&input: &Need| timeline.earliest(input) != Time::NEVER || matches!(self.graph[input].gate, Gate::Quantity);

        let mut way = Vec::new();
        let mut seen = FixedBitSet::with_capacity(self.graph.node_count());
        let mut waiting = vec![goal];
        while let Some(need) = waiting.pop() {
            if seen.put(need.index()) {
                continue;
            }
            way.push(need);
            match self.graph[need].gate {
                Gate::Any | Gate::At(_) | Gate::Each(_) => waiting.push(timeline.cause(need)),
                Gate::All | Gate::Test(..) | Gate::Quantity => waiting.extend(self.graph.inputs(need).filter(helps)),
            }
        }
        way
    }
}

/// Whether nothing but the rule's triggers decides if it fires.
pub(super) fn is_unconditional(rule: &Rule) -> bool {
    let has_a_use = rule
        .quota()
        .is_none_or(|(times, _)| matches!(times, Value::Number(1..)));
    !rule.nested && rule.guard.is_none() && rule.costs.is_empty() && has_a_use
}

/// Whether the block changes nothing that a condition can ask about.
pub(super) fn only_rewards(block: &[Effect]) -> bool {
    !any_effect(block, |kind| {
        !matches!(kind, EffectKind::Say(_) | EffectKind::Reward(_) | EffectKind::If(..))
    })
}

/// The first point on the clock at which an ending must fire, by its own trigger or through an event.
fn deadline(mission: &Mission) -> Option<Deadline> {
    let mut deadlines = Vec::new();
    for id in mission.rule_ids().filter(|&id| is_unconditional(mission.rule(id))) {
        let Some(ending) = ending_forced_by(mission, id) else {
            continue;
        };
        for trigger in &mission.rule(id).triggers {
            if let Some(time) = first_time_on_the_clock(trigger) {
                deadlines.push(Deadline {
                    time,
                    ending,
                    trigger: trigger.span,
                });
            }
        }
    }
    deadlines.into_iter().min_by_key(|deadline| deadline.time)
}

/// The rule itself if it is an ending, or else an ending that it always triggers.
fn ending_forced_by(mission: &Mission, id: RuleId) -> Option<RuleId> {
    let rule = mission.rule(id);
    if rule.is_ending() {
        return Some(id);
    }
    rule.body.iter().find_map(|effect| match effect.kind {
        EffectKind::Trigger(callee) if mission.rule(callee).is_ending() => Some(callee),
        _ => None,
    })
}

fn first_time_on_the_clock(trigger: &Trigger) -> Option<Time> {
    let moment = trigger.moment()?;
    let round = match moment.detail {
        Detail::Round(round) => round.unsigned_abs(),
        _ => 1,
    };
    Time::of(moment.timing, round)
}
