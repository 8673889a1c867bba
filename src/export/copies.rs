//! A `next time` or a `from now on` that is in force several times over fires once for each.

use super::exporter::Exporter;
use super::program::{Block, CounterId, Step, Test};

/// A rule's answer to one of its triggers.
pub(super) struct Attempt {
    /// Counts the copies in force. It runs before any rule's turn, since a copy that comes later misses the trigger.
    pub count: Block,
    pub may: Test,
    pub steps: Block,
}

impl Exporter<'_> {
    pub(super) fn for_each_copy(&mut self, copies: CounterId, may: Test, mut steps: Block) -> Attempt {
        let counter = &self.program.counters[copies.0];
        let (name, bounds) = (format!("{} heard", counter.name), counter.bounds);
        let most = bounds.highest.unwrap_or(1);

        let heard = self.program.new_counter(&name, 0, bounds);
        let cases = (0..=most).map(|count| (count, vec![self.program.set(heard, count)]));
        let count = vec![Step::Switch(copies, cases.collect(), Vec::new())];

        let again = self.program.shared(&name, vec![Step::when(may.clone(), steps.clone())]);
        let cases = (2..=most).map(|count| (count, (1..count).flat_map(|_| again.clone()).collect()));
        steps.push(Step::Switch(heard, cases.collect(), Vec::new()));

        let may = Test::all([Test::Among(heard, vec![0]).negated(), may]);
        Attempt { count, may, steps }
    }
}
