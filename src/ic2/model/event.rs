//! Events, and the counters that they wait on.

use super::{Action, Text};
use crate::finding::Span;
use crate::ic2::Ref;

/// What the app calls a trigger is a counter. Firing it adds 1 and calls its event.
#[derive(Debug)]
pub(crate) struct Trigger {
    pub guid: Ref,
    pub name: Text,
    /// The first value. It is 0 for a section's trigger, whatever the file says.
    pub initial: i32,
    pub max: Option<i32>,
    pub max_span: Span,
    /// The counter goes back to 0 after each firing.
    pub resets: bool,
    /// The event that every firing calls.
    pub event: Ref,
}

#[derive(Debug)]
pub(crate) struct Event {
    pub guid: Ref,
    pub name: Text,
    pub text: Text,
    pub conditions: Vec<Condition>,
    pub waits: Vec<Wait>,
    /// Every condition and wait must hold, not just one.
    pub needs_all: bool,
    /// The setting as written. An event group overwrites it at setup: see `Mission::is_repeatable`.
    pub is_repeatable: bool,
    /// The event is set aside until the end of the round, and then tested again.
    pub is_deferred: bool,
    pub actions: Vec<Action>,
}

/// An event's condition on a trigger. It holds while the trigger's counter equals the value.
#[derive(Debug)]
pub(crate) struct Wait {
    pub trigger: Ref,
    /// A stale copy of the trigger's name.
    pub trigger_name: Text,
    pub value: i32,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) struct Condition {
    pub when: When,
    pub span: Span,
}

/// An event's condition on the state of the game. The strings are card ids.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum When {
    StartOfRound(i32),
    EndOfRound(i32),
    StartOfEachRound,
    EndOfEachRound,
    Activation(String),
    AllGroupsDefeated,
    AllHeroesWounded,
    HeroWounded(String),
    HeroWithdraws(String),
    AnyHeroWounded,
    AnyHeroDefeated,
    AllyDefeated(String),
}

/// Events of which a draw calls one at random.
#[derive(Debug)]
pub(crate) struct EventGroup {
    pub guid: Ref,
    pub name: Text,
    pub members: Vec<Ref>,
    /// A drawn member leaves the pool.
    pub is_unique: bool,
    pub is_repeatable: bool,
    /// The trigger whose firing draws from the group.
    pub trigger: Ref,
}

impl super::Mission {
    /// For each event, whether it can run more than once. An event group's setting overrides its members' own.
    pub(crate) fn is_repeatable(&self) -> Vec<bool> {
        let mut repeatable: Vec<bool> = self.events.iter().map(|event| event.is_repeatable).collect();
        for group in &self.event_groups {
            for member in group.members.iter().filter_map(|&member| self.event(member)) {
                repeatable[member.index()] = group.is_repeatable;
            }
        }
        repeatable
    }
}
