//! Tries every way that play can go.
//!
//! Wherever figures may act, the game goes on from each state that some number of their *moves* leads to. A move is
//! one rule that they set off, with all that follows from it. The moves from a state are tried once, and every point
//! that comes to that state shares their results. So rules may interrupt each other to any depth on a short stack.

use super::Exploration;
use super::evaluate::Context;
use super::scan::{Impact, Scan};
use super::start::Start;
use super::triggers::Cause;
use super::values::{Bindings, Cell, Effects, Frame, Phase, Point, Values};
use crate::check::analysis::{Analysis, Time, only_rewards};
use crate::finding::Span;
use crate::model::{Mission, ObjectId, Period, RuleId, Timing, walk_effects};
use foldhash::{HashMap, HashSet};
use smallvec::{SmallVec, smallvec};

/// The most frames on the stack. With more, rules are taken to set each other off in too many ways to follow.
const DEEPEST_STACK: usize = 200;
/// How many reads of a cell count as one step of the budget.
const READS_IN_A_STEP: usize = 32;

/// The ways that play can go on from a step.
pub(super) type Next<'m> = SmallVec<[Point<'m>; 2]>;

/// What figures can do from one state.
#[derive(Default)]
struct Moves<'m> {
    /// The points that go on from wherever a move leads.
    waiting: Vec<Point<'m>>,
    results: Vec<Values>,
}

/// A rule that has fired in a run of steps that could go only one way, and is not yet done with.
struct Firing {
    rule: RuleId,
    target: Option<ObjectId>,
    values: Values,
    /// How many frames were on the stack under the rule.
    depth: usize,
    /// The effect that ran last before the rule fired.
    cause: Span,
}

/// An ending that has fired. The greatest best stands for the end of the longest game: late, and not up to the figures.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct FiredEnding {
    time: Time,
    is_by_the_clock: bool,
    rule: RuleId,
}

/// One attempt at the exploration: the points that are left to try, and the record of those that have been.
pub(super) struct Search<'a, 'm> {
    pub analysis: &'a Analysis<'m>,
    pub mission: &'m Mission,
    pub scan: &'a Scan<'m>,
    pub record: Exploration,
    /// The cells that have been read since this list was last cleared.
    pub reads: Vec<Cell>,
    pub last_effect: Span,
    /// What is known of the figures. It is `Some` only while the triggers are tested at the start of the mission.
    pub start: Option<Start<'a>>,
    /// The steps taken so far.
    pub effort: usize,
    /// How many cells have been read. A step reads more the more rules a mission has, so reads count against the budget
    /// too.
    pub cells_read: usize,
    budget: usize,

    to_try: Vec<Point<'m>>,
    seen: HashSet<Point<'m>>,
    /// An index into `moves`, by the state and by whether figures take turns in it.
    moves_from: HashMap<(Values, bool), usize>,
    moves: Vec<Moves<'m>>,
    /// The latest time that any game has got to.
    latest: Time,
    /// Play could go no other way than to the step that is being taken.
    is_forced: bool,
    last_ending: Option<FiredEnding>,
}

impl<'a, 'm> Search<'a, 'm> {
    pub(super) fn new(analysis: &'a Analysis<'m>, scan: &'a Scan<'m>, budget: usize) -> Self {
        Self {
            analysis,
            mission: analysis.mission,
            scan,
            record: Exploration::default(),
            reads: Vec::new(),
            last_effect: Span::default(),
            start: None,
            effort: 0,
            cells_read: 0,
            budget,
            to_try: Vec::new(),
            seen: HashSet::default(),
            moves_from: HashMap::default(),
            moves: Vec::new(),
            latest: Time::SET_UP,
            is_forced: false,
            last_ending: None,
        }
    }

    /// Runs the search. Returns `None` if the budget runs out, unless a loop has been found by then.
    pub(super) fn finish(mut self) -> Option<Exploration> {
        self.list_followed_effects();
        let start = Point {
            values: Values::at_set_up(),
            stack: vec![Frame::NextPhase],
            moves: None,
        };
        self.add(start.then(&[Frame::Block(Effects(&self.mission.setup.special), Bindings::default())]));

        while let Some(point) = self.to_try.pop() {
            self.follow(point);
            if self.is_spent() {
                return Some(self.record).filter(|record| !record.loops.is_empty());
            }
        }

        let last = self
            .last_ending
            .filter(|it| it.time == self.latest && it.time != Time::EVENTUALLY);
        self.record.last_ending = last.map(|it| (it.time, it.rule));
        Some(self.record)
    }

    fn list_followed_effects(&mut self) {
        let is_followed =
            |&id: &RuleId| self.scan.impact_of_rule(id) == Impact::ChangesValues && !self.mission.rule(id).is_ending();
        for id in self.mission.rule_ids().filter(is_followed) {
            walk_effects(&self.mission.rule(id).body, &mut |effect| {
                self.record.never_run.insert(effect.span);
            });
        }
    }

    fn is_spent(&self) -> bool {
        self.effort + self.cells_read / READS_IN_A_STEP > self.budget
    }

    pub(super) fn give_up(&mut self) {
        self.effort += self.budget;
    }

    fn add(&mut self, point: Point<'m>) {
        self.effort += 1;
        if self.seen.insert(point.clone()) {
            self.to_try.push(point);
        }
    }

    /// Goes on from a point for as long as play can go only one way.
    fn follow(&mut self, mut point: Point<'m>) {
        let mut firings: Vec<Firing> = Vec::new();
        self.is_forced = false;
        while !self.is_spent() {
            self.effort += 1;
            self.reads.clear();
            self.latest = self.latest.max(point.values.now());
            if point.stack.len() > DEEPEST_STACK {
                return self.give_up();
            }

            let Some(frame) = point.stack.pop() else {
                return self.finish_move(point);
            };
            firings.retain(|firing| firing.depth <= point.stack.len());
            let mut next = match frame {
                Frame::Turns | Frame::Reactions => return self.let_figures_act(point, frame),
                Frame::NextPhase => smallvec![self.next_phase(point)],
                Frame::Fire(rule, target, times) => self.fire(point, rule, target, times),
                Frame::Run(rule, target) if self.closes_a_loop(&mut firings, &point, rule, target) => return,
                Frame::Run(rule, target) => self.run_rule(point, rule, target),
                Frame::Block(effects, bindings) => self.run_effect(point, effects.0, bindings),
                Frame::Inner(effect, bindings, times) => self.run_inner(point, effect.0, bindings, times),
            };

            if next.len() != 1 {
                for way in next {
                    self.add(way);
                }
                return;
            }
            point = next.remove(0);
            self.is_forced = true;
        }
    }

    /// Whether the rule is firing again in the same state, with no choice and no doubt on the way. Adds it to `firings`
    /// either way.
    fn closes_a_loop(
        &mut self,
        firings: &mut Vec<Firing>,
        point: &Point,
        rule: RuleId,
        target: Option<ObjectId>,
    ) -> bool {
        let is_same = |firing: &Firing| (firing.rule, firing.target) == (rule, target) && firing.values == point.values;
        let first = firings.iter().position(is_same);
        firings.push(Firing {
            rule,
            target,
            values: point.values.clone(),
            depth: point.stack.len(),
            cause: self.last_effect,
        });
        let Some(first) = first else { return false };

        let pairs = firings[first..].windows(2);
        let mut steps: Vec<(RuleId, Span)> = pairs.map(|pair| (pair[0].rule, pair[1].cause)).collect();
        steps.sort_unstable();
        steps.dedup_by_key(|step| step.0);
        self.record.loops.insert(steps);
        true
    }

    fn let_figures_act(&mut self, mut point: Point<'m>, frame: Frame<'m>) {
        point.values.put(Cell::Threat, None);
        // At the end of a move, whoever waits for it lets figures act anyway.
        if point.stack.is_empty() {
            return self.finish_move(point);
        }
        self.add(point.clone());

        let takes_turns = frame == Frame::Turns;
        let index = self.moves_from(&point.values, takes_turns);
        point.push(frame);
        for values in self.moves[index].results.clone() {
            self.add(Point {
                values,
                ..point.clone()
            });
        }
        self.moves[index].waiting.push(point);
    }

    fn moves_from(&mut self, values: &Values, takes_turns: bool) -> usize {
        let index = self.moves.len();
        let known = *self.moves_from.entry((values.clone(), takes_turns)).or_insert(index);
        if known == index {
            self.moves.push(Moves::default());
            let start = Point {
                values: values.clone(),
                stack: Vec::new(),
                moves: Some(index),
            };
            for point in self.moves(&start, takes_turns) {
                self.add(point);
            }
        }
        known
    }

    fn finish_move(&mut self, point: Point<'m>) {
        let Some(index) = point.moves else { return };
        if self.moves[index].results.contains(&point.values) {
            return;
        }
        for waiting in self.moves[index].waiting.clone() {
            let values = point.values.clone();
            self.add(Point { values, ..waiting });
        }
        self.moves[index].results.push(point.values);
    }

    fn next_phase(&mut self, mut point: Point<'m>) -> Point<'m> {
        let before = point.values.clone();
        let (phase, timing) = match before.phase {
            Phase::SetUp => (Phase::MissionStart, Timing::MissionStarts),
            Phase::MissionStart | Phase::NewRound => (Phase::RoundStart, Timing::RoundStarts),
            Phase::RoundStart => {
                point.values.phase = Phase::Activations;
                return point.then(&[Frame::Turns, Frame::NextPhase]);
            }
            Phase::Activations => (Phase::Status, Timing::StatusStarts),
            Phase::Status => (Phase::RoundEnd, Timing::RoundEnds),
            Phase::RoundEnd => return self.next_round(point),
        };

        point.values.phase = phase;
        point.stack.extend([Frame::NextPhase, Frame::Reactions]);
        if phase == Phase::MissionStart {
            self.start = Start::new(self.analysis);
        }
        self.settle(&mut point, &before, Cause::Clock(timing));
        self.start = None;
        point
    }

    fn next_round(&mut self, mut point: Point<'m>) -> Point<'m> {
        let before = point.values.clone();
        let is_per_round = |id| {
            self.mission
                .rule(id)
                .quota()
                .is_some_and(|(_, per)| per.has(Period::Round))
        };
        point
            .values
            .reset_where(|cell| matches!(cell, Cell::Uses(id, _) if is_per_round(id)));
        point.values.phase = Phase::NewRound;
        self.add_one(&mut point.values, Cell::Round);

        point.stack.extend([Frame::NextPhase, Frame::Reactions]);
        self.settle(&mut point, &before, Cause::Count);
        point
    }

    /// An ending fires, and whatever else was waiting never happens.
    pub(super) fn end(&mut self, point: &Point<'m>, ending: RuleId, target: Option<ObjectId>) {
        let mission = self.mission;
        self.last_ending = self.last_ending.max(Some(FiredEnding {
            time: point.values.now(),
            is_by_the_clock: self.is_forced && point.moves.is_none(),
            rule: ending,
        }));

        for frame in point.stack.iter().filter(|_| self.is_forced) {
            match *frame {
                Frame::Fire(rule, ..) => self.record.cut_off.extend([(mission.rule(rule).head, ending)]),
                Frame::Block(effects, _) => walk_effects(effects.0, &mut |effect| {
                    self.record.cut_off.insert(effect.span, ending);
                }),
                _ => {}
            }
        }

        if only_rewards(&mission.rule(ending).body) {
            self.observe(
                &mission.rule(ending).body,
                Context::new(&point.values, Bindings::of_target(target)),
            );
        }
    }
}
