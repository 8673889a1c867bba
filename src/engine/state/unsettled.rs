//! What the last piece of work has done that rules have yet to be asked about.

use crate::engine::Thing;
use crate::engine::rules::inputs::Input;
use crate::engine::rules::triggers::{Candidate, Happening};
use crate::ids::Bits;

/// What has changed since conditions were last looked at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::engine) enum Change {
    #[default]
    Nothing,
    Positions,
    Anything,
}

/// The changes and moments that rules have yet to answer. They pile up while a frame runs, and settling clears them.
#[derive(Clone, Debug, Default)]
pub(in crate::engine) struct Unsettled {
    change: Change,
    /// The inputs that may have changed since all conditions were last up to date. A stale input alone does not start a
    /// check.
    stale: Bits<Input>,
    happenings: Vec<Happening>,
    /// Triggers that were matched before what they announce took effect.
    prematched_triggers: Vec<Candidate>,
    /// The things whose damage has reached their Health.
    doomed: Vec<Thing>,
}

impl Unsettled {
    /// Whether there is nothing to settle. Prematched triggers always come with a change, so they need no test of their
    /// own.
    #[inline]
    pub(in crate::engine) fn is_empty(&self) -> bool {
        self.change == Change::Nothing && self.happenings.is_empty() && self.doomed.is_empty()
    }

    #[inline]
    pub(in crate::engine) fn change(&self) -> Change {
        self.change
    }

    #[inline]
    pub(in crate::engine) fn note_change(&mut self) {
        self.change = Change::Anything;
    }

    #[inline]
    pub(in crate::engine) fn note_change_to(&mut self, input: Input) {
        self.note_change();
        self.mark_stale(input);
    }

    #[inline]
    pub(in crate::engine) fn mark_stale(&mut self, input: Input) {
        self.stale.insert(input);
    }

    #[inline]
    pub(in crate::engine) fn stale(&self) -> Bits<Input> {
        self.stale
    }

    #[inline]
    pub(in crate::engine) fn clear_stale(&mut self) {
        self.stale = Bits::EMPTY;
    }

    #[inline]
    pub(in crate::engine) fn note_movement(&mut self) {
        self.change = self.change.max(Change::Positions);
    }

    #[inline]
    pub(in crate::engine) fn take_change(&mut self) -> Change {
        std::mem::take(&mut self.change)
    }

    #[inline]
    pub(in crate::engine) fn happenings(&self) -> &[Happening] {
        &self.happenings
    }

    #[inline]
    pub(in crate::engine) fn add_happening(&mut self, happening: Happening) {
        self.happenings.push(happening);
    }

    #[inline]
    pub(in crate::engine) fn prematched_triggers(&self) -> &[Candidate] {
        &self.prematched_triggers
    }

    /// Replaces the happenings from index `first` on with the triggers that they have `met`.
    pub(in crate::engine) fn prematch(&mut self, first: usize, met: &[Candidate]) {
        self.happenings.truncate(first);
        self.prematched_triggers.extend_from_slice(met);
        self.note_change();
    }

    #[inline]
    pub(in crate::engine) fn clear_happenings(&mut self) {
        self.happenings.clear();
        self.prematched_triggers.clear();
    }

    pub(in crate::engine) fn is_doomed(&self, thing: Thing) -> bool {
        self.doomed.contains(&thing)
    }

    pub(in crate::engine) fn doom(&mut self, thing: Thing) {
        self.doomed.push(thing);
    }

    #[inline]
    pub(in crate::engine) fn next_doomed(&mut self) -> Option<Thing> {
        self.doomed.pop()
    }

    pub(in crate::engine) fn clear_doomed(&mut self) {
        self.doomed.clear();
    }
}
