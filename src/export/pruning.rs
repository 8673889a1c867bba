//! Turns announcements into calls, and drops all that nothing comes of.
//!
//! The rest of the export can then record every fact that a rule might ask about. Those that none does cost nothing.

use super::format;
use super::program::{Block, CounterId, Hook, Program, RoutineId, Step, Test, each_step, references};
use crate::ic2::Change;

/// Each pass can empty routines that the next then drops the calls to. What is left after these does no harm.
const PASSES: usize = 6;

pub(super) fn prune(program: &mut Program) {
    for pass in 0..PASSES {
        let pruner = Pruner {
            is_read: if pass == 0 {
                vec![true; program.counters.len()]
            } else {
                counters_read(program)
            },
            is_empty: program.routines.iter().map(|it| it.steps.is_empty()).collect(),
        };
        for index in 0..program.routines.len() {
            let steps = std::mem::take(&mut program.routines[index].steps);
            let steps = pruner.block(program, steps);
            program.routines[index].steps = steps;
        }
        forget_dropped_changes(program);
    }
}

/// A counter whose every change has been dropped is a constant, which settles the tests that read it.
fn forget_dropped_changes(program: &mut Program) {
    let mut is_changed = vec![false; program.counters.len()];
    for routine in &program.routines {
        each_step(&routine.steps, &mut |step| {
            if let Step::Change(id, change) = step {
                is_changed[id.0] |= *change != Change::Set(program.counters[id.0].initial);
            }
        });
    }
    for (counter, is_changed) in program.counters.iter_mut().zip(is_changed) {
        counter.is_changed = is_changed;
    }
}

/// By counter, whether anything that can run reads it.
fn counters_read(program: &Program) -> Vec<bool> {
    let mut counters: Vec<CounterId> = program.entries.iter().filter_map(|it| Some(it.latch?.0)).collect();
    let mut pending: Vec<RoutineId> = program.entries.iter().map(|entry| entry.routine).collect();
    pending.extend(&program.roots);

    let mut is_reached = vec![false; program.routines.len()];
    while let Some(routine) = pending.pop() {
        if !std::mem::replace(&mut is_reached[routine.0], true) {
            references(&program.routines[routine.0].steps, &mut counters, &mut pending);
        }
    }

    let mut is_read: Vec<bool> = program.counters.iter().map(|counter| counter.is_shown).collect();
    for counter in counters {
        is_read[counter.0] = true;
    }
    is_read
}

struct Pruner {
    is_read: Vec<bool>,
    is_empty: Vec<bool>,
}

impl Pruner {
    fn block(&self, program: &mut Program, block: Block) -> Block {
        block.into_iter().flat_map(|step| self.step(program, step)).collect()
    }

    fn step(&self, program: &mut Program, step: Step) -> Block {
        let mut each =
            |blocks: Vec<Block>| -> Vec<Block> { blocks.into_iter().map(|it| self.block(program, it)).collect() };
        let step = match step {
            Step::Announce(hooks) => return listeners(program, &hooks),
            Step::If(branches, otherwise) => return self.branches(program, branches, otherwise),
            Step::Switch(counter, cases, otherwise) => {
                Step::Switch(counter, self.labelled(program, cases), self.block(program, otherwise))
            }
            Step::Choose(text, options) => Step::Choose(text, self.labelled(program, options)),
            Step::Number(text, blocks) => Step::Number(text, each(blocks)),
            Step::Draw(blocks) => Step::Draw(each(blocks)),
            other => other,
        };

        let is_idle = match &step {
            Step::Say(text, _) => text.is_empty(),
            Step::Change(_, Change::Add(0)) => true,
            Step::Act(action, _) => format::is_idle(action),
            Step::Change(counter, _) => {
                self.is_read.get(counter.0) == Some(&false) || !program.counters[counter.0].is_changed
            }
            Step::Call(routine) => self.is_empty[routine.0],
            Step::Switch(_, cases, otherwise) => otherwise.is_empty() && cases.iter().all(|(_, it)| it.is_empty()),
            Step::Choose(_, options) => options.iter().all(|(_, block)| block.is_empty()),
            Step::Number(_, blocks) | Step::Draw(blocks) => blocks.iter().all(Vec::is_empty),
            Step::Announce(_) | Step::If(..) => false,
        };
        if is_idle { Vec::new() } else { vec![step] }
    }

    fn labelled<T>(&self, program: &mut Program, blocks: Vec<(T, Block)>) -> Vec<(T, Block)> {
        let pruned = |(label, block)| (label, self.block(program, block));
        blocks.into_iter().map(pruned).collect()
    }

    fn branches(&self, program: &mut Program, branches: Vec<(Test, Block)>, mut otherwise: Block) -> Block {
        let mut open = Vec::new();
        for (test, then) in branches {
            let test = program.settled(test);
            match self.test(program, test) {
                Test::Fixed(false) => {}
                Test::Fixed(true) => {
                    otherwise = then;
                    break;
                }
                test => open.push((test, self.block(program, then))),
            }
        }

        let otherwise = self.block(program, otherwise);
        while otherwise.is_empty() && open.last().is_some_and(|(_, then)| then.is_empty()) {
            open.pop();
        }
        if open.is_empty() {
            otherwise
        } else {
            vec![Step::If(open, otherwise)]
        }
    }

    fn test(&self, program: &mut Program, test: Test) -> Test {
        match test {
            Test::After(steps, inner) => Test::After(self.block(program, steps), inner),
            Test::Not(inner) => self.test(program, *inner).negated(),
            Test::All(parts) => Test::all(parts.into_iter().map(|part| self.test(program, part))),
            Test::Any(parts) => Test::any(parts.into_iter().map(|part| self.test(program, part))),
            other => other,
        }
    }
}

fn listeners(program: &mut Program, hooks: &[Hook]) -> Block {
    let can_happen =
        |hook: &&Hook| !matches!(hook, Hook::Changed(id) | Hook::Redraw(id) if !program.counters[id.0].is_changed);
    let lists = hooks
        .iter()
        .filter(can_happen)
        .filter_map(|hook| program.listeners.get(hook));
    let mut all: Vec<_> = lists.flatten().copied().collect();
    all.sort();
    all.dedup();

    let (mut notices, mut calls) = (Vec::new(), Vec::new());
    for (_, routine) in all {
        // Nothing runs before the first, so it needs no halves.
        let Some(halves) = program.halves.get(&routine).copied().filter(|_| !calls.is_empty()) else {
            calls.push(Step::Call(routine));
            continue;
        };
        let is_due = program.new_flag(&format!("{} due", program.routines[routine.0].name));
        let copy = Step::either(
            Test::is_set(halves.is_met),
            vec![program.set(is_due, 1)],
            vec![program.set(is_due, 0)],
        );
        notices.extend([Step::Call(halves.notice), copy]);
        calls.push(Step::when(Test::is_set(is_due), vec![Step::Call(halves.fire)]));
    }
    [notices, calls].concat()
}
