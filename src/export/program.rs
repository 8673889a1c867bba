//! A mission as routines over counters: halfway between our rules and the app's events.

use crate::finding::Span;
use crate::ic2::Change;
use crate::model::ObjectId;
use std::collections::{BTreeMap, HashMap};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct CounterId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct RoutineId(pub usize);

pub(super) type Block = Vec<Step>;

#[derive(Clone, Debug)]
pub(super) enum Step {
    /// Shows a text. The span is that of a rule which the players must carry out themselves.
    Say(String, Option<Span>),
    /// An action of the app's, with the routines whose events it names.
    Act(serde_json::Value, Vec<RoutineId>),
    Change(CounterId, Change),
    /// Runs whatever listens for any of these.
    Announce(Vec<Hook>),
    Call(RoutineId),
    /// Runs the first block whose test holds, or else the last.
    If(Vec<(Test, Block)>, Block),
    Switch(CounterId, Vec<(i32, Block)>, Block),
    /// A question, with a block for each button.
    Choose(String, Vec<(String, Block)>),
    /// Asks for a number, with a block for 0, 1 and so on. The last is also for all higher numbers.
    Number(String, Vec<Block>),
    Draw(Vec<Block>),
}

impl Step {
    pub(super) fn when(test: Test, then: Block) -> Self {
        Self::If(vec![(test, then)], Vec::new())
    }

    pub(super) fn either(test: Test, then: Block, otherwise: Block) -> Self {
        Self::If(vec![(test, then)], otherwise)
    }

    pub(super) fn say(text: impl Into<String>) -> Self {
        Self::Say(text.into(), None)
    }

    pub(super) fn act(action: serde_json::Value) -> Self {
        Self::Act(action, Vec::new())
    }
}

#[derive(Clone, Debug)]
pub(super) enum Test {
    Fixed(bool),
    Among(CounterId, Vec<i32>),
    /// Only the players can tell. The text is a statement, with no full stop.
    Ask(String, Span),
    Not(Box<Test>),
    All(Vec<Test>),
    Any(Vec<Test>),
    /// A test of what the steps have worked out.
    After(Block, Box<Test>),
}

pub(super) const ALWAYS: Test = Test::Fixed(true);
pub(super) const NEVER: Test = Test::Fixed(false);

impl Test {
    pub(super) fn is_set(flag: CounterId) -> Self {
        Self::Among(flag, vec![1])
    }

    pub(super) fn negated(self) -> Self {
        match self {
            Self::Fixed(holds) => Self::Fixed(!holds),
            Self::Not(inner) => *inner,
            other => Self::Not(Box::new(other)),
        }
    }

    pub(super) fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(parts, true)
    }

    pub(super) fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(parts, false)
    }

    /// Questions go last, so that the players are asked only when the app cannot settle the matter.
    fn joined(parts: impl IntoIterator<Item = Self>, needs_all: bool) -> Self {
        let mut open = Vec::new();
        for part in parts {
            match part {
                Self::Fixed(holds) if holds == needs_all => {}
                Self::Fixed(holds) => return Self::Fixed(holds),
                Self::All(inner) if needs_all => open.extend(inner),
                Self::Any(inner) if !needs_all => open.extend(inner),
                other => open.push(other),
            }
        }

        open.sort_by_key(Self::asks);
        match open.len() {
            0 => Self::Fixed(needs_all),
            1 => open.remove(0),
            _ if needs_all => Self::All(open),
            _ => Self::Any(open),
        }
    }

    pub(super) fn asks(&self) -> bool {
        match self {
            Self::Fixed(_) | Self::Among(..) | Self::After(..) => false,
            Self::Ask(..) => true,
            Self::Not(inner) => inner.asks(),
            Self::All(parts) | Self::Any(parts) => parts.iter().any(Self::asks),
        }
    }

    pub(super) fn is_fixed(&self, holds: bool) -> bool {
        matches!(self, Self::Fixed(fixed) if *fixed == holds)
    }

    /// Visits the test, and all that it is made of.
    fn each_part(&self, visit: &mut dyn FnMut(&Self)) {
        visit(self);
        match self {
            Self::Fixed(_) | Self::Among(..) | Self::Ask(..) => {}
            Self::Not(inner) | Self::After(_, inner) => inner.each_part(visit),
            Self::All(parts) | Self::Any(parts) => parts.iter().for_each(|part| part.each_part(visit)),
        }
    }

    pub(super) fn counters(&self, found: &mut Vec<CounterId>) {
        self.each_part(&mut |part| match part {
            Self::Among(counter, _) => found.push(*counter),
            Self::After(steps, _) => references(steps, found, &mut Vec::new()),
            _ => {}
        });
    }
}

/// Visits every step of a block, with those inside other steps and inside tests.
pub(super) fn each_step(block: &[Step], visit: &mut dyn FnMut(&Step)) {
    for step in block {
        visit(step);
        let mut inner: Vec<&Block> = Vec::new();
        match step {
            Step::Say(..) | Step::Change(..) | Step::Announce(_) | Step::Act(..) | Step::Call(_) => {}
            Step::If(branches, otherwise) => {
                for (test, then) in branches {
                    test.each_part(&mut |part| {
                        if let Test::After(steps, _) = part {
                            each_step(steps, visit);
                        }
                    });
                    inner.push(then);
                }
                inner.push(otherwise);
            }
            Step::Switch(_, cases, otherwise) => inner.extend(cases.iter().map(|(_, then)| then).chain([otherwise])),
            Step::Choose(_, options) => inner.extend(options.iter().map(|(_, then)| then)),
            Step::Number(_, blocks) | Step::Draw(blocks) => inner.extend(blocks),
        }
        for block in inner {
            each_step(block, visit);
        }
    }
}

/// Collects the counters that a block reads and the routines that it names.
pub(super) fn references(block: &[Step], counters: &mut Vec<CounterId>, routines: &mut Vec<RoutineId>) {
    each_step(block, &mut |step| match step {
        Step::Act(_, named) => routines.extend(named),
        Step::Call(routine) => routines.push(*routine),
        Step::If(branches, _) => branches.iter().for_each(|(test, _)| test.counters(counters)),
        Step::Switch(counter, ..) => counters.push(*counter),
        _ => {}
    });
}

/// Something that the app knows has happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Hook {
    Changed(CounterId),
    /// The same, for what the map shows. Rules do not listen during the set-up or after the end, but the map does.
    Redraw(CounterId),
    /// The set-up is over, so a condition that holds counts as having turned true.
    SetUp,
    MissionStarts,
    MissionEnds,
    /// What lasts for a round is forgotten.
    NewRound,
    RoundStarts,
    StatusStarts,
    RoundEnds,
    Opens(ObjectId),
    Closes(ObjectId),
    Interacts(ObjectId),
    EndsInteraction(ObjectId),
    EnemiesArrive,
    HeroWounded,
    HeroWithdraws,
}

/// Which of the listeners to one announcement goes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Turn {
    Map,
    Rule(usize),
    Ending(usize),
}

/// The values that a counter can hold. `None` is no known bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bounds {
    pub lowest: Option<i32>,
    pub highest: Option<i32>,
    /// Every value differs from the first by a multiple of this.
    pub stride: u32,
}

impl Bounds {
    pub(super) const FLAG: Self = Self::between(0, 1);

    pub(super) const fn between(lowest: i32, highest: i32) -> Self {
        Self {
            lowest: Some(lowest),
            highest: Some(highest),
            stride: 1,
        }
    }

    pub(super) const fn from(lowest: i32) -> Self {
        Self {
            lowest: Some(lowest),
            highest: None,
            stride: 1,
        }
    }
}

pub(super) struct Counter {
    /// Only letters, digits and spaces, so that a text can show the value as `&name&`.
    pub name: String,
    pub initial: i32,
    pub bounds: Bounds,
    pub is_changed: bool,
    pub is_shown: bool,
}

impl Counter {
    /// Whether the value is one that the counter's steps can come to, if it is within its bounds.
    pub(super) fn may_hold(&self, value: i32) -> bool {
        value.abs_diff(self.initial).is_multiple_of(self.bounds.stride)
    }
}

pub(super) struct Routine {
    pub name: String,
    pub steps: Block,
}

/// A routine that the app starts by itself.
pub(super) struct Entry {
    pub routine: RoutineId,
    /// The switch of the app's condition, such as `useEndOfEachRound`.
    pub condition: &'static str,
    /// A counter and the value that it must have. Conditions hold for a while, so this keeps them from firing twice.
    pub latch: Option<(CounterId, i32)>,
}

/// When one change meets several conditions, all are noticed before the first rule can undo it.
#[derive(Clone, Copy)]
pub(super) struct Halves {
    pub notice: RoutineId,
    /// Whether `notice` has just found the condition met.
    pub is_met: CounterId,
    pub fire: RoutineId,
}

/// Hands out names that differ even in the app's eyes, which ignore letter case.
#[derive(Default)]
pub(super) struct Names(HashMap<String, usize>);

impl Names {
    pub(super) fn unique(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while self.0.contains_key(&name.to_lowercase()) {
            let uses = self.0.entry(wanted.to_lowercase()).or_default();
            *uses += 1;
            name = format!("{wanted} {uses}");
        }
        self.0.insert(name.to_lowercase(), 1);
        name
    }
}

#[derive(Default)]
pub(super) struct Program {
    pub counters: Vec<Counter>,
    pub routines: Vec<Routine>,
    pub entries: Vec<Entry>,
    /// The routines that the file names outside any action: the start, buttons, and the defeats of initial groups.
    pub roots: Vec<RoutineId>,
    pub listeners: BTreeMap<Hook, Vec<(Turn, RoutineId)>>,
    /// The listeners that wait for a condition, each in two halves.
    pub halves: HashMap<RoutineId, Halves>,
    by_key: HashMap<String, CounterId>,
    counter_names: Names,
    routine_names: Names,
}

impl Program {
    /// The counter with this key, which is made on first use.
    pub(super) fn counter(&mut self, key: &str, initial: i32, bounds: Bounds) -> CounterId {
        if let Some(id) = self.find(key) {
            return id;
        }
        let id = self.new_counter(key, initial, bounds);
        self.by_key.insert(key.to_owned(), id);
        id
    }

    pub(super) fn find(&self, key: &str) -> Option<CounterId> {
        self.by_key.get(key).copied()
    }

    pub(super) fn new_counter(&mut self, name: &str, initial: i32, bounds: Bounds) -> CounterId {
        let words = name
            .split(|sign: char| !sign.is_alphanumeric())
            .filter(|word| !word.is_empty());
        self.counters.push(Counter {
            name: self.counter_names.unique(&crate::words::joined(words, " ")),
            initial,
            bounds,
            is_changed: false,
            is_shown: false,
        });
        CounterId(self.counters.len() - 1)
    }

    pub(super) fn new_flag(&mut self, name: &str) -> CounterId {
        self.new_counter(name, 0, Bounds::FLAG)
    }

    pub(super) fn set(&mut self, id: CounterId, value: i32) -> Step {
        let counter = &mut self.counters[id.0];
        counter.is_changed |= value != counter.initial;
        Step::Change(id, Change::Set(value))
    }

    pub(super) fn add(&mut self, id: CounterId, amount: i32) -> Step {
        self.counters[id.0].is_changed |= amount != 0;
        Step::Change(id, Change::Add(amount))
    }

    /// What stands for the counter's value in a text.
    pub(super) fn placeholder(&mut self, id: CounterId) -> String {
        let counter = &mut self.counters[id.0];
        counter.is_shown = true;
        format!("&{}&", counter.name)
    }

    pub(super) fn routine(&mut self, name: &str, steps: Block) -> RoutineId {
        let name = self.routine_names.unique(name);
        self.routines.push(Routine { name, steps });
        RoutineId(self.routines.len() - 1)
    }

    /// A block that does the same, and is short enough to be used in several places.
    pub(super) fn shared(&mut self, name: &str, block: Block) -> Block {
        match block.as_slice() {
            [] | [Step::Call(_)] => block,
            _ => vec![Step::Call(self.routine(name, block))],
        }
    }

    pub(super) fn listen(&mut self, hook: Hook, turn: Turn, routine: RoutineId) {
        self.listeners.entry(hook).or_default().push((turn, routine));
    }

    /// Runs the routine whenever something changes that the test reads.
    pub(super) fn watch(&mut self, test: &Test, turn: Turn, routine: RoutineId) {
        let mut counters = Vec::new();
        test.counters(&mut counters);
        for counter in counters {
            let hook = if turn == Turn::Map { Hook::Redraw } else { Hook::Changed };
            self.listen(hook(counter), turn, routine);
        }
    }

    /// What the test comes to before anything has happened, if that can be told.
    pub(super) fn at_first(&self, test: &Test) -> Option<bool> {
        match self.folded(test.clone(), &|_| true) {
            Test::Fixed(holds) => Some(holds),
            _ => None,
        }
    }

    /// The test without the counters that never change. It is right only once every change has been made.
    pub(super) fn settled(&self, test: Test) -> Test {
        self.folded(test, &|counter| !counter.is_changed)
    }

    fn folded(&self, test: Test, is_initial: &dyn Fn(&Counter) -> bool) -> Test {
        let each = |parts: Vec<Test>| parts.into_iter().map(|part| self.folded(part, is_initial));
        match test {
            Test::Among(id, values) if values.is_empty() || is_initial(&self.counters[id.0]) => {
                Test::Fixed(values.contains(&self.counters[id.0].initial))
            }
            Test::Not(inner) => self.folded(*inner, is_initial).negated(),
            Test::All(parts) => Test::all(each(parts)),
            Test::Any(parts) => Test::any(each(parts)),
            other => other,
        }
    }
}
