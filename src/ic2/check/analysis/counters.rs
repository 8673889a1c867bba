//! The values that a counter may ever hold. The set may include values that never occur, but misses none that do.

use crate::ic2::Trigger;
use std::collections::BTreeSet;

/// Past this many different sums, a step counts as repeatable.
const MOST_SUMS: usize = 256;

/// The possible values of one counter. Each is a start, plus some of the steps that happen once, plus any number of the
/// steps that repeat.
pub(crate) struct CounterValues {
    initial: i64,
    cap: i64,
    /// The values that the counter starts at or is set to.
    starts: BTreeSet<i64>,
    /// What the steps that happen once can add up to.
    sums: BTreeSet<i64>,
    /// The greatest common divisor of the steps that repeat, or 0.
    stride: i64,
    /// Some step that repeats is positive.
    rises: bool,
    /// Some step that repeats is negative.
    falls: bool,
}

impl CounterValues {
    pub(crate) fn new(trigger: &Trigger) -> Self {
        let initial = trigger.initial.into();
        let cap = trigger.max.map_or(i64::MAX, i64::from);
        Self {
            initial,
            cap,
            starts: [initial].into(),
            sums: [0].into(),
            stride: 0,
            rises: false,
            falls: false,
        }
    }

    pub(crate) fn set(&mut self, value: i32) {
        self.starts.insert(self.cap.min(value.into()));
        self.hit_the_cap();
    }

    pub(crate) fn add(&mut self, step: i32, repeats: bool) {
        let step = i64::from(step);
        if repeats || self.sums.len() > MOST_SUMS {
            self.stride = gcd(self.stride, step.abs());
            self.rises |= step > 0;
            self.falls |= step < 0;
        } else {
            let further: Vec<i64> = self.sums.iter().map(|sum| sum + step).collect();
            self.sums.extend(further);
        }
        self.hit_the_cap();
    }

    /// A counter that overshoots stops at the cap, and goes on from there.
    fn hit_the_cap(&mut self) {
        let highest = self.starts.last().unwrap_or(&0) + self.sums.last().unwrap_or(&0);
        if self.cap != i64::MAX && (self.rises || highest > self.cap) {
            self.starts.insert(self.cap);
        }
    }

    pub(crate) fn may_be(&self, value: i32) -> bool {
        let value = i64::from(value);
        value == self.initial || value <= self.cap && self.sums.iter().any(|sum| self.repeats_reach(value - sum))
    }

    /// Whether the value is a start, or can be reached from one by the steps that repeat.
    fn repeats_reach(&self, wanted: i64) -> bool {
        let strides_there = |&start: &i64| {
            let goes_that_way = if wanted > start { self.rises } else { self.falls };
            goes_that_way && (wanted - start) % self.stride == 0
        };
        self.starts.contains(&wanted) || self.stride > 0 && self.starts.iter().any(strides_there)
    }

    /// Lists every value. Returns `None` if a step repeats, or if there are too many to list.
    pub(crate) fn all(&self) -> Option<BTreeSet<i64>> {
        if self.stride != 0 || self.starts.len() > MOST_SUMS {
            return None;
        }

        let mut values = BTreeSet::from([self.initial]);
        for start in &self.starts {
            values.extend(self.sums.iter().map(|sum| self.cap.min(start + sum)));
        }
        Some(values)
    }
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
