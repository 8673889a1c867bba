//! Routines as the app's events.
//!
//! The app has no call and no `if`. To call an event, it is drawn from a group of one. It then runs directly after the
//! running event, so whatever is to follow a call or a prompt is called first. To branch, the counter `step` is set to a
//! number that only this branch's events wait for, and is cleared again at once: by then they are in the queue.

use super::format::{self, Ids};
use super::program::{Block, Bounds, CounterId, Program, RoutineId, Step, Test};
use super::summary::{Heading, Summary};
use crate::ic2::Change;
use crate::limits;
use serde_json::{Value, json};
use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};

/// A counter with no more values than this gets an event for each, rather than one for all that are not listed.
const FEW_VALUES: i64 = 4;

pub(super) struct Events {
    pub events: Vec<Value>,
    pub groups: Vec<Value>,
    pub triggers: Vec<Value>,
    /// The names of the places that some text lights up.
    pub lit: BTreeSet<String>,
}

/// An event whose actions have yet to be written.
struct Pending {
    routine: RoutineId,
    /// Which of the routine's events it is. The first is 0.
    part: usize,
    steps: VecDeque<Step>,
    conditions: Value,
}

struct Writer<'w> {
    program: &'w mut Program,
    ids: &'w Ids,
    /// The name of each place, with the action that lights it up.
    lights: &'w [(String, Value)],
    lit: BTreeSet<String>,
    summary: &'w mut Summary,
    pending: VecDeque<Pending>,
    /// For each routine that has been begun, the number of its events.
    parts: HashMap<RoutineId, usize>,
    /// The routine being written.
    routine: RoutineId,
    step: CounterId,
    branches: i32,
    counters: BTreeSet<CounterId>,
    groups: BTreeMap<String, Value>,
}

/// Returns `None` if there would be more events or counters than a mission may have.
pub(super) fn write(
    program: &mut Program,
    ids: &Ids,
    lights: &[(String, Value)],
    summary: &mut Summary,
) -> Option<Events> {
    let mut writer = Writer {
        step: program.new_counter("step", 0, Bounds::from(0)),
        program,
        ids,
        lights,
        lit: BTreeSet::new(),
        summary,
        pending: VecDeque::new(),
        parts: HashMap::new(),
        routine: RoutineId(0),
        branches: 0,
        counters: BTreeSet::new(),
        groups: BTreeMap::new(),
    };
    for routine in writer.program.roots.clone() {
        writer.begin(routine, json!({}));
    }
    for entry in std::mem::take(&mut writer.program.entries) {
        let waits: Vec<Value> = entry
            .latch
            .map(|(id, value)| writer.wait(id, value))
            .into_iter()
            .collect();
        writer.begin(
            entry.routine,
            json!({ entry.condition: true, "additionalTriggers": waits }),
        );
    }

    let mut events = vec![format::no_event()];
    while let Some(pending) = writer.pending.pop_front() {
        events.push(writer.event(pending));
        if events.len() + writer.pending.len() > limits::ITEMS {
            return None;
        }
    }

    let mut triggers = vec![format::no_trigger()];
    for (index, counter) in writer.program.counters.iter().enumerate() {
        if counter.is_shown || writer.counters.contains(&CounterId(index)) {
            triggers.push(format::trigger(ids, counter));
        }
    }
    let groups: Vec<Value> = writer.groups.into_values().collect();
    (triggers.len().max(groups.len()) <= limits::ITEMS).then_some(Events {
        events,
        groups,
        triggers,
        lit: writer.lit,
    })
}

impl Writer<'_> {
    /// The id of the routine's first event, which will be written if it has not been.
    fn begin(&mut self, routine: RoutineId, conditions: Value) -> String {
        if let Entry::Vacant(parts) = self.parts.entry(routine) {
            parts.insert(1);
            let steps = std::mem::take(&mut self.program.routines[routine.0].steps).into();
            self.pending.push_back(Pending {
                routine,
                part: 0,
                steps,
                conditions,
            });
        }
        self.ids.event(&self.program.routines[routine.0].name, 0)
    }

    fn new_part(&mut self, steps: VecDeque<Step>, conditions: Value) -> String {
        let (routine, parts) = (self.routine, self.parts.entry(self.routine).or_default());
        let part = std::mem::replace(parts, *parts + 1);
        self.pending.push_back(Pending {
            routine,
            part,
            steps,
            conditions,
        });
        self.ids.event(&self.program.routines[routine.0].name, part)
    }

    fn event_for(&mut self, steps: VecDeque<Step>) -> String {
        match (steps.len(), steps.front()) {
            (1, Some(&Step::Call(routine))) => self.begin(routine, json!({})),
            _ => self.new_part(steps, json!({})),
        }
    }

    fn event(&mut self, mut pending: Pending) -> Value {
        self.routine = pending.routine;
        let mut actions = Vec::new();
        while let Some(step) = pending.steps.pop_front() {
            self.step(step, &mut pending.steps, &mut actions);
        }

        let name = &self.program.routines[pending.routine.0].name;
        format::event(self.ids, name, pending.part, pending.conditions, actions)
    }

    /// Writes a step, or puts simpler ones before the `rest`. A step that ends the event takes the rest with it.
    fn step(&mut self, step: Step, rest: &mut VecDeque<Step>, actions: &mut Vec<Value>) {
        match step {
            Step::Say(text, rule) => self.say(text, rule, actions),
            Step::Act(action, routines) => {
                for routine in routines {
                    self.begin(routine, json!({}));
                }
                actions.push(action);
            }
            Step::Change(counter, change) => actions.push(self.change(counter, change)),
            Step::Announce(_) => {}
            Step::If(branches, otherwise) => prepend(self.first_branch(branches, otherwise), rest),
            Step::Switch(counter, cases, otherwise) if !otherwise.is_empty() => {
                prepend(self.without_otherwise(counter, cases, otherwise), rest);
            }
            Step::Switch(counter, cases, _) => {
                self.go_on_with(rest, actions);
                self.switch(counter, cases, actions);
            }
            Step::Call(routine) => {
                self.go_on_with(rest, actions);
                let event = self.begin(routine, json!({}));
                actions.push(self.draw(vec![event]));
            }
            Step::Draw(blocks) => {
                self.go_on_with(rest, actions);
                let events = blocks
                    .into_iter()
                    .map(|it| self.new_part(it.into(), json!({})))
                    .collect();
                actions.push(self.draw(events));
            }
            Step::Choose(text, options) => {
                self.go_on_with(rest, actions);
                actions.extend(self.light_up(&text));
                let button = |(label, block): (String, Block)| format::button(&label, &self.event_for(block.into()));
                actions.push(format::question(&text, options.into_iter().map(button).collect()));
            }
            Step::Number(text, blocks) => {
                self.go_on_with(rest, actions);
                actions.extend(self.light_up(&text));
                let events: Vec<String> = blocks.into_iter().map(|block| self.event_for(block.into())).collect();
                actions.push(format::number_prompt(&text, &events));
            }
        }
    }

    /// The rest gets an event of its own even if it is one call, since what waits in the queue cannot be called.
    fn go_on_with(&mut self, rest: &mut VecDeque<Step>, actions: &mut Vec<Value>) {
        if !rest.is_empty() {
            let event = self.new_part(std::mem::take(rest), json!({}));
            actions.push(self.draw(vec![event]));
        }
    }

    /// Texts that follow each other share a box.
    fn say(&mut self, text: String, rule: Option<crate::finding::Span>, actions: &mut Vec<Value>) {
        if let Some(span) = rule {
            self.summary.note(Heading::Text, span, &text);
        }
        let mut shown = actions.pop_if(|last| format::text_of_box(last).is_some());
        actions.extend(self.light_up(&text));
        match shown.as_mut().and_then(format::text_of_box) {
            Some(earlier) => *earlier += &format!("\n\n{text}"),
            None => shown = Some(format::text_box(&text)),
        }
        actions.extend(shown);
    }

    fn light_up(&mut self, text: &str) -> Vec<Value> {
        let named: Vec<&(String, Value)> = self
            .lights
            .iter()
            .filter(|(name, _)| super::text::names(text, name))
            .collect();
        self.lit.extend(named.iter().map(|(name, _)| name.clone()));
        named.into_iter().map(|(_, action)| action.clone()).collect()
    }

    fn draw(&mut self, events: Vec<String>) -> Value {
        let name = &self.program.routines[self.routine.0].name;
        let id = self.ids.of("event group", &events.concat());
        let group = || format::event_group(&id, name, &events);
        self.groups.entry(id.clone()).or_insert_with(group);
        format::draw(&id)
    }

    fn change(&mut self, counter: CounterId, change: Change) -> Value {
        self.counters.insert(counter);
        format::change(self.ids, &self.program.counters[counter.0], change)
    }

    fn wait(&mut self, counter: CounterId, value: i32) -> Value {
        self.counters.insert(counter);
        format::wait(self.ids, &self.program.counters[counter.0], value)
    }

    fn switch(&mut self, counter: CounterId, cases: Vec<(i32, Block)>, actions: &mut Vec<Value>) {
        self.branches += 1;
        for (value, block) in cases.into_iter().filter(|(_, block)| !block.is_empty()) {
            let waits = [self.wait(self.step, self.branches), self.wait(counter, value)];
            self.new_part(block.into(), json!({ "additionalTriggers": waits }));
        }
        actions.push(self.change(self.step, Change::Set(self.branches)));
        actions.push(self.change(self.step, Change::Set(0)));
    }

    /// An event can wait only for a value. So the other values are listed, or a flag records that a case has matched.
    fn without_otherwise(&mut self, counter: CounterId, mut cases: Vec<(i32, Block)>, otherwise: Block) -> Block {
        if let Bounds {
            lowest: Some(lowest),
            highest: Some(highest),
            ..
        } = self.program.counters[counter.0].bounds
            && i64::from(highest) - i64::from(lowest) < FEW_VALUES + cases.len() as i64 - 1
        {
            let others: Vec<i32> = (lowest..=highest)
                .filter(|&it| self.program.counters[counter.0].may_hold(it) && cases.iter().all(|case| case.0 != it))
                .collect();
            cases.extend(self.for_each(others, otherwise));
            return vec![Step::Switch(counter, cases, Vec::new())];
        }

        let name = format!("{} matched", self.program.routines[self.routine.0].name);
        let matched = self.program.new_flag(&name);
        let (values, blocks): (Vec<i32>, Vec<Block>) = cases.into_iter().unzip();
        let marks = values
            .iter()
            .map(|&value| (value, vec![self.program.set(matched, 1)]))
            .collect();
        let mut outcomes = vec![(0, otherwise)];
        if blocks.iter().any(|block| !block.is_empty()) {
            let cases = values.into_iter().zip(blocks).collect();
            outcomes.push((1, vec![Step::Switch(counter, cases, Vec::new())]));
        }
        vec![
            self.program.set(matched, 0),
            Step::Switch(counter, marks, Vec::new()),
            Step::Switch(matched, outcomes, Vec::new()),
        ]
    }

    fn for_each(&mut self, values: Vec<i32>, block: Block) -> Vec<(i32, Block)> {
        let block = if values.len() > 1 { self.shared(block) } else { block };
        values.into_iter().map(|value| (value, block.clone())).collect()
    }

    fn shared(&mut self, block: Block) -> Block {
        let name = format!(
            "{}, then",
            self.program.routines[self.routine.0].name.trim_end_matches(", then")
        );
        self.program.shared(&name, block)
    }

    /// Takes the first test of an `if` apart by one level.
    fn first_branch(&mut self, mut branches: Vec<(Test, Block)>, mut otherwise: Block) -> Block {
        if branches.is_empty() {
            return otherwise;
        }
        let (test, then) = branches.remove(0);
        if !branches.is_empty() {
            otherwise = vec![Step::If(branches, otherwise)];
        }

        match test {
            Test::Fixed(true) => then,
            Test::Fixed(false) => otherwise,
            Test::Not(inner) => vec![Step::either(*inner, otherwise, then)],
            Test::After(steps, inner) => [steps, vec![Step::either(*inner, then, otherwise)]].concat(),
            Test::Among(counter, values) => self.among(counter, values, then, otherwise),
            Test::Ask(statement, span) => {
                self.summary.note(Heading::Questions, span, &statement);
                let answers = vec![("Yes".to_owned(), then), ("No".to_owned(), otherwise)];
                vec![Step::Choose(format!("Is this so?\n\n{statement}"), answers)]
            }
            Test::All(mut parts) => {
                let (first, otherwise) = (parts.remove(0), self.shared(otherwise));
                let others = Step::either(Test::all(parts), then, otherwise.clone());
                vec![Step::either(first, vec![others], otherwise)]
            }
            Test::Any(parts) => {
                let none = Test::All(parts.into_iter().map(Test::negated).collect());
                vec![Step::either(none, otherwise, then)]
            }
        }
    }

    fn among(&mut self, counter: CounterId, values: Vec<i32>, then: Block, otherwise: Block) -> Block {
        if values.len() == 1 || otherwise.is_empty() {
            return vec![Step::Switch(counter, self.for_each(values, then), otherwise)];
        }

        let name = format!("{} holds", self.program.routines[self.routine.0].name);
        let holds = self.program.new_flag(&name);
        let marks = values
            .iter()
            .map(|&value| (value, vec![self.program.set(holds, 1)]))
            .collect();
        vec![
            self.program.set(holds, 0),
            Step::Switch(counter, marks, Vec::new()),
            Step::either(Test::is_set(holds), then, otherwise),
        ]
    }
}

fn prepend(steps: Block, rest: &mut VecDeque<Step>) {
    for step in steps.into_iter().rev() {
        rest.push_front(step);
    }
}
