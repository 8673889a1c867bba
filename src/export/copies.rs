//! A `next time` or a `from now on` that is in force several times over fires once for each.

use super::exporter::Exporter;
use super::program::{Block, Bounds, CounterId, Step, Test};

/// A rule's answer to one of its triggers.
pub(super) struct Attempt {
    /// Counts the copies in force. It runs before any rule's turn, since a copy that comes later misses the trigger.
    pub count: Block,
    pub may: Test,
    pub steps: Block,
}

fn is_above_zero(counter: CounterId) -> Test {
    Test::Among(counter, vec![0]).negated()
}

impl Exporter<'_> {
    pub(super) fn for_each_copy(&mut self, copies: CounterId, may: Test, steps: Block) -> Attempt {
        let counter = &self.program.counters[copies.0];
        let (name, bounds) = (format!("{} heard", counter.name), counter.bounds);
        let heard = self.program.new_counter(&name, 0, bounds);
        let first_may = Test::all([is_above_zero(heard), may.clone()]);

        if bounds == Bounds::FLAG {
            let cases = (0..=1).map(|count| (count, vec![self.program.set(heard, count)]));
            return Attempt {
                count: vec![Step::Switch(copies, cases.collect(), Vec::new())],
                may: first_may,
                steps,
            };
        }

        let others = self.count_down(heard, vec![Step::when(may, steps.clone())]);
        Attempt {
            count: self.copy(copies, heard),
            may: first_may,
            steps: [vec![self.program.add(heard, -1)], steps, vec![others]].concat(),
        }
    }

    /// The app cannot set one counter to another. So the first is counted down, and then up again from a spare.
    fn copy(&mut self, from: CounterId, to: CounterId) -> Block {
        let name = format!("{} spare", self.program.counters[to.0].name);
        let spare = self.program.new_counter(&name, 0, Bounds::from(0));
        let note = vec![self.program.add(to, 1), self.program.add(spare, 1)];
        let restore = vec![self.program.add(from, 1)];
        vec![
            self.program.set(to, 0),
            self.count_down(from, note),
            self.count_down(spare, restore),
        ]
    }

    /// Runs the block as many times as the counter says, and leaves that at 0.
    fn count_down(&mut self, counter: CounterId, block: Block) -> Step {
        let name = format!("{}, one by one", self.program.counters[counter.0].name);
        let routine = self.program.routine(&name, Vec::new());
        let turn = [vec![self.program.add(counter, -1)], block, vec![Step::Call(routine)]].concat();
        self.program.routines[routine.0].steps = vec![Step::when(is_above_zero(counter), turn)];
        Step::Call(routine)
    }
}
