//! The numbers that a game keeps: its dials, and the mission's counters and flags.

use crate::engine::Thing;
use crate::model::{Variable, VariableId};

#[derive(Clone, Copy, Debug)]
pub(in crate::engine) struct Dials {
    pub round: i32,
    pub threat: i32,
    /// The heroes' credits: what they began with, less what they have spent, plus what they have been awarded.
    pub credits: i32,
    /// The Imperial player's influence, counted like `credits`.
    pub influence: i32,
}

#[derive(Clone, Debug, Default)]
pub(in crate::engine) struct Counters {
    /// The value of each variable. For a variable kept `per` thing, this is the value of each thing with no entry in
    /// `per_thing`.
    shared: Vec<i32>,
    per_thing: Vec<(VariableId, Thing, i32)>,
    /// Successes left on a thing (R86).
    banked: Vec<(Thing, i16)>,
}

impl Counters {
    pub(in crate::engine) fn new(variables: &[Variable]) -> Self {
        Self {
            shared: variables.iter().map(|variable| variable.initial).collect(),
            ..Self::default()
        }
    }

    #[inline]
    pub(in crate::engine) fn get(&self, variable: VariableId, owner: Option<Thing>) -> i32 {
        let own = owner.and_then(|owner| {
            self.per_thing
                .iter()
                .find(|&&(id, thing, _)| (id, thing) == (variable, owner))
        });
        own.map_or(self.shared[variable.index()], |&(.., value)| value)
    }

    pub(in crate::engine) fn set(&mut self, variable: VariableId, owner: Option<Thing>, value: i32) {
        if let Some(owner) = owner {
            self.retain_per_thing(|id, thing| (id, thing) != (variable, owner));
        }
        self.fill_in(variable, owner, value);
    }

    /// A quicker [`Self::set`], for an owner that is known to have no value yet.
    pub(in crate::engine) fn fill_in(&mut self, variable: VariableId, owner: Option<Thing>, value: i32) {
        match owner {
            Some(owner) => self.per_thing.push((variable, owner, value)),
            None => self.shared[variable.index()] = value,
        }
    }

    pub(in crate::engine) fn per_thing(&self) -> &[(VariableId, Thing, i32)] {
        &self.per_thing
    }

    pub(in crate::engine) fn retain_per_thing(&mut self, keep: impl Fn(VariableId, Thing) -> bool) {
        self.per_thing.retain(|&(variable, owner, _)| keep(variable, owner));
    }

    pub(in crate::engine) fn banked(&self) -> &[(Thing, i16)] {
        &self.banked
    }

    pub(in crate::engine) fn banked_on(&self, thing: Thing) -> i16 {
        let entry = self.banked.iter().find(|&&(owner, _)| owner == thing);
        entry.map_or(0, |&(_, successes)| successes)
    }

    /// Leaves successes on a thing, which must have none banked yet.
    pub(in crate::engine) fn bank(&mut self, thing: Thing, successes: i16) {
        self.banked.push((thing, successes));
    }

    pub(in crate::engine) fn retain_banked(&mut self, keep: impl Fn(Thing) -> bool) {
        self.banked.retain(|&(thing, _)| keep(thing));
    }
}
