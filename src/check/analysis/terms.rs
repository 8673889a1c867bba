//! Numbers, each known by the range that it can cover: values, counters, and how often a block can run.

use super::graph::Need;
use super::solve::Timeline;
use super::time::Time;
use crate::limits;
use crate::model::{Adjustment, Comparison, Operator};

/// Far past any number that a game can hold.
const HUGE: i64 = 1 << 40;
/// Terms nested deeper than this count as unknown.
const DEPTH: u32 = 200;

/// The least and the most that a number can be, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Range {
    pub low: i64,
    pub high: i64,
}

impl Range {
    pub(super) const UNKNOWN: Self = Self { low: -HUGE, high: HUGE };
    pub(super) const NATURAL: Self = Self { low: 0, high: HUGE };

    pub(super) fn new(low: impl Into<i64>, high: impl Into<i64>) -> Self {
        Self {
            low: low.into().clamp(-HUGE, HUGE),
            high: high.into().clamp(-HUGE, HUGE),
        }
    }

    pub(super) fn exactly(number: i64) -> Self {
        Self::new(number, number)
    }

    /// The number, if it can be only one.
    pub(super) fn only(self) -> Option<i64> {
        (self.low == self.high).then_some(self.low)
    }

    pub(crate) fn is_bounded_below(self) -> bool {
        self.low > i32::MIN.into()
    }

    pub(crate) fn is_bounded_above(self) -> bool {
        self.high < i32::MAX.into()
    }

    /// Interval arithmetic: the extremes of the result are among those of the operands' ends.
    pub(super) fn apply(self, operator: Operator, other: Self) -> Self {
        let corners = |combine: fn(i64, i64) -> i64| {
            let [a, b, c, d] = [
                (self.low, other.low),
                (self.low, other.high),
                (self.high, other.low),
                (self.high, other.high),
            ]
            .map(|(a, b)| combine(a, b));
            Self::new(a.min(b).min(c).min(d), a.max(b).max(c).max(d))
        };
        match operator {
            Operator::Add => corners(i64::saturating_add),
            Operator::Subtract => corners(i64::saturating_sub),
            Operator::Multiply => corners(i64::saturating_mul),
            Operator::Divide if other.low > 0 => corners(i64::div_euclid),
            Operator::Divide => Self::UNKNOWN,
        }
    }

    pub(super) fn may_be(self, comparison: Comparison, other: Self) -> bool {
        match comparison {
            Comparison::Equal => self.low <= other.high && other.low <= self.high,
            Comparison::Unequal => self.low != self.high || self != other,
            Comparison::Less => self.low < other.high,
            Comparison::AtMost => self.low <= other.high,
            Comparison::More => self.high > other.low,
            Comparison::AtLeast => self.high >= other.low,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TermId(u32);

/// A formula for a number, whose range depends on the needs that are met so far.
#[derive(Debug)]
pub(crate) enum Term {
    Fixed(Range),
    Round,
    /// The rounds since a need was met, that round and this one included.
    RoundsSince(Need),
    /// The size of a set.
    Count(Vec<CountedThing>),
    /// A first value, and the effects that change it.
    Quantity(i32, Vec<Change>),
    /// Arithmetic, from left to right.
    Chain(TermId, Vec<(Operator, TermId)>),
    /// At most the sum of those terms whose needs are met.
    Total(Vec<(Need, TermId)>),
    /// At most the lesser of two.
    Least(TermId, TermId),
}

/// One possible member of a set whose size is counted.
#[derive(Debug)]
pub(crate) struct CountedThing {
    /// Met when the thing can be in the set.
    pub inside: Need,
    /// Met when the thing can be missing from the set.
    pub outside: Need,
    /// How many figures or objects the thing may stand for.
    pub weight: i64,
}

/// An effect that changes a quantity.
#[derive(Debug)]
pub(crate) struct Change {
    /// Met when the effect runs.
    pub site: Need,
    /// How often the effect can run.
    pub runs: TermId,
    pub adjustment: Adjustment,
    pub amount: TermId,
}

#[derive(Default)]
pub(crate) struct Terms(Vec<Term>);

impl Terms {
    pub(super) fn add(&mut self, term: Term) -> TermId {
        self.0.push(term);
        TermId(self.0.len() as u32 - 1)
    }

    pub(super) fn exactly(&mut self, number: i32) -> TermId {
        self.add(Term::Fixed(Range::new(number, number)))
    }

    pub(super) fn product(&mut self, a: TermId, b: TermId) -> TermId {
        self.add(Term::Chain(a, vec![(Operator::Multiply, b)]))
    }

    pub(crate) fn get(&self, id: TermId) -> &Term {
        &self.0[id.0 as usize]
    }

    pub(super) fn extend_total(&mut self, total: TermId, when: Need, term: TermId) {
        if let Term::Total(parts) = &mut self.0[total.0 as usize] {
            parts.push((when, term));
        }
    }

    pub(super) fn extend_quantity(&mut self, quantity: TermId, change: Change) {
        if let Term::Quantity(_, changes) = &mut self.0[quantity.0 as usize] {
            changes.push(change);
        }
    }
}

/// Works out the ranges of terms at one time, and remembers them until it is reset.
pub(crate) struct RangeEvaluator<'t> {
    terms: &'t Terms,
    /// The last range of each term, by its index.
    cache: Vec<Cached>,
    /// Entries of another generation are stale, so a reset need not clear the cache.
    generation: u32,
    now: Time,
}

#[derive(Clone, Copy)]
struct Cached {
    generation: u32,
    range: Range,
}

impl<'t> RangeEvaluator<'t> {
    pub(crate) fn new(terms: &'t Terms, now: Time) -> Self {
        let stale = Cached {
            generation: 0,
            range: Range::UNKNOWN,
        };
        Self {
            terms,
            cache: vec![stale; terms.0.len()],
            generation: 1,
            now,
        }
    }

    /// Forgets every range. Call it whenever the time or the timeline has changed.
    pub(super) fn reset(&mut self, now: Time) {
        self.generation += 1;
        self.now = now;
    }

    pub(crate) fn range(&mut self, id: TermId, timeline: &Timeline) -> Range {
        self.cached(id, timeline, 0)
    }

    fn cached(&mut self, id: TermId, timeline: &Timeline, depth: u32) -> Range {
        let index = id.0 as usize;
        if self.cache[index].generation != self.generation {
            // A term that depends on itself finds this entry, which ends the recursion.
            self.cache[index] = Cached {
                generation: self.generation,
                range: Range::UNKNOWN,
            };
            if depth < DEPTH {
                self.cache[index].range = self.evaluate(self.terms.get(id), timeline, depth + 1);
            }
        }
        self.cache[index].range
    }

    fn evaluate(&mut self, term: &Term, timeline: &Timeline, depth: u32) -> Range {
        match term {
            Term::Fixed(range) => *range,
            Term::Round => Range::new(0, self.round()),
            Term::RoundsSince(need) if self.is_met(*need, timeline) => {
                let first = i64::from(timeline.earliest(*need).round.max(1));
                Range::new(0, self.round() - first + 1)
            }
            Term::RoundsSince(_) => Range::new(0, 0),
            Term::Count(members) => self.count(members, timeline),
            Term::Quantity(initial, changes) => self.quantity(*initial, changes, timeline, depth),
            Term::Chain(first, rest) => {
                let mut result = self.cached(*first, timeline, depth);
                for &(operator, operand) in rest {
                    result = result.apply(operator, self.cached(operand, timeline, depth));
                }
                result
            }
            Term::Total(parts) => {
                let mut sum = 0_i64;
                for &(need, part) in parts {
                    if self.is_met(need, timeline) {
                        sum = sum.saturating_add(self.cached(part, timeline, depth).high.max(0));
                    }
                }
                Range::new(0, sum)
            }
            Term::Least(a, b) => {
                let a = self.cached(*a, timeline, depth);
                let b = self.cached(*b, timeline, depth);
                Range::new(0, a.high.min(b.high).max(0))
            }
        }
    }

    fn is_met(&self, need: Need, timeline: &Timeline) -> bool {
        timeline.earliest(need) <= self.now
    }

    /// The current round. Set-up counts as the first, and any round past the limit as endless.
    fn round(&self) -> i64 {
        let round = i64::from(self.now.round);
        if round > limits::ROUNDS.into() {
            HUGE
        } else {
            round.max(1)
        }
    }

    fn count(&self, members: &[CountedThing], timeline: &Timeline) -> Range {
        let (mut certain, mut possible) = (0_i64, 0_i64);
        for member in members {
            if !self.is_met(member.outside, timeline) {
                certain += 1;
            }
            if self.is_met(member.inside, timeline) {
                possible += member.weight;
            }
        }
        Range::new(certain.min(possible), possible)
    }

    /// The range of a quantity: any value that it starts at or is set to, plus what its increases and decreases can add
    /// up to.
    fn quantity(&mut self, initial: i32, changes: &[Change], timeline: &Timeline, depth: u32) -> Range {
        let mut base = Range::new(initial, initial);
        let mut added = Range::new(0, 0);
        for change in changes {
            if !self.is_met(change.site, timeline) {
                continue;
            }

            let amount = self.cached(change.amount, timeline, depth);
            let operator = match change.adjustment {
                Adjustment::Set => {
                    base = Range::new(base.low.min(amount.low), base.high.max(amount.high));
                    continue;
                }
                Adjustment::Increase => Operator::Add,
                Adjustment::Decrease => Operator::Subtract,
            };
            let runs = Range::new(0, self.cached(change.runs, timeline, depth).high.max(1));
            added = added.apply(operator, amount.apply(Operator::Multiply, runs));
        }
        base.apply(Operator::Add, added)
    }
}
