//! The app's triggers, as counters and flags, and the statements that fire them.

use crate::ic2::import::flow::{self, Call, Flow};
use crate::ic2::import::text::names::Names;
use crate::ic2::import::text::script;
use crate::ic2::import::{Importer, all_prose, named};
use crate::ic2::{ActionKind, Change, CounterChange, Event, EventId, Mission, Trigger, TriggerId};
use std::collections::BTreeSet;

/// The counter or flag that stands for one of the app's triggers.
pub(crate) struct Counter {
    pub name: String,
    is_flag: bool,
    /// Some event waits on the counter.
    pub is_watched: bool,
    /// Some text shows the counter's value.
    is_shown: bool,
    /// The counter is a pulse: whatever raises it puts it back to 0 straight away.
    is_pulse: bool,
}

/// Plans a counter for each trigger, by [`TriggerId`]. A trigger that nothing reads gets `None`.
pub(crate) fn plan(source: &Mission, flow: &Flow, names: &mut Names) -> Vec<Option<Counter>> {
    let mut watched = vec![false; source.triggers.len()];
    // A flag will not do for one that is compared with more than 0 and 1, or that is ever lowered.
    let mut needs_number = vec![false; source.triggers.len()];

    for wait in flow.events(source).flat_map(|(_, event)| &event.waits) {
        if let Some(id) = source.trigger(wait.trigger) {
            watched[id.index()] = true;
            needs_number[id.index()] |= !matches!(wait.value, 0 | 1);
        }
    }

    for edit in flow
        .live_actions(source)
        .flat_map(|(_, action)| counter_changes(action))
    {
        if let Some(id) = source.trigger(edit.trigger) {
            needs_number[id.index()] |= matches!(edit.change, Change::Add(..0));
        }
    }

    let prose = all_prose(source, flow).to_lowercase();
    let counter = |(id, trigger): (TriggerId, &Trigger)| {
        let is_watched = watched[id.index()];
        let is_shown = prose.contains(&format!("&{}&", trigger.name.to_lowercase()));
        if !is_watched && !is_shown {
            return None;
        }

        let is_flag = trigger.max == Some(1) && trigger.initial == 0 && !is_shown && !needs_number[id.index()];
        Some(Counter {
            name: names.name(&trigger.name, if is_flag { "flag" } else { "counter" }),
            is_flag,
            is_watched,
            is_shown,
            is_pulse: is_pulse(source, flow, id),
        })
    };
    source.each_trigger().map(counter).collect()
}

/// The changes that an action makes to counters. Most kinds of action make none.
pub(crate) fn counter_changes(action: &ActionKind) -> &[CounterChange] {
    match action {
        ActionKind::ModifyCounters(changes) => changes,
        _ => &[],
    }
}

fn is_pulse(source: &Mission, flow: &Flow, id: TriggerId) -> bool {
    let last_change = |event: &Event| {
        let mut changes = event.actions.iter().flat_map(|action| counter_changes(&action.kind));
        changes
            .rfind(|edit| source.trigger(edit.trigger) == Some(id))
            .map(|edit| edit.change)
    };

    source[id].initial == 0
        && (source[id].resets || !flow.is_fired[id.index()])
        && flow
            .events(source)
            .filter_map(|(_, event)| last_change(event))
            .all(|change| change == Change::Set(0))
}

impl Importer<'_> {
    /// The statements that reset the pulses which an event waits on. In the app a pulse is over before the events that
    /// it set off can run, and so cannot set off more.
    pub(crate) fn end_pulses(&self, event: &Event) -> Vec<String> {
        let waited = event
            .waits
            .iter()
            .filter(|wait| wait.value != 0)
            .filter_map(|wait| self.source.trigger(wait.trigger));
        let pulses = waited.filter(|&id| self.counter(id).is_some_and(|counter| counter.is_pulse));
        pulses
            .filter_map(|id| self.change_counter(id, Change::Set(0)))
            .collect()
    }

    /// Orders a list of changes, which the app makes at once and we make in turn. The changes that rule an event out go
    /// first, so that it is not set off half way.
    pub(crate) fn in_safe_order<'c>(&self, changes: &'c [CounterChange]) -> Vec<&'c CounterChange> {
        let counter = |change: &CounterChange| self.source.trigger(change.trigger);
        let meets = |event: &Event, change: &CounterChange| {
            let wait = event
                .waits
                .iter()
                .find(|wait| self.source.trigger(wait.trigger) == counter(change))?;
            Some(!matches!(change.change, Change::Set(value) if value != wait.value))
        };

        let rules_out = |change: &CounterChange| {
            let mut events = self
                .source
                .events
                .iter()
                .filter(|event| event.needs_all && meets(event, change) == Some(false));
            events.any(|event| changes.iter().any(|other| meets(event, other) == Some(true)))
        };

        let mut ordered: Vec<&CounterChange> = changes.iter().collect();
        if changes.iter().map(counter).collect::<BTreeSet<_>>().len() == changes.len() {
            ordered.sort_by_cached_key(|change| !rules_out(change));
        }
        ordered
    }

    pub(crate) fn counter(&self, id: TriggerId) -> Option<&Counter> {
        self.counters[id.index()].as_ref()
    }

    /// Our name for the counter that a text shows as `&name&`.
    pub(crate) fn counter_called(&self, name: &str) -> Option<String> {
        let (id, _) = self
            .source
            .each_trigger()
            .find(|(_, trigger)| trigger.name.to_lowercase() == name.to_lowercase())?;
        self.counter(id)
            .filter(|counter| counter.is_shown)
            .map(|counter| counter.name.clone())
    }

    pub(crate) fn counter_declarations(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for (id, trigger) in self.source.each_trigger() {
            match self.counter(id) {
                Some(Counter {
                    name, is_flag: true, ..
                }) => lines.push(format!("secret flag {name}")),
                Some(Counter { name, is_shown, .. }) => {
                    let secret = if *is_shown { "" } else { "secret " };
                    lines.push(format!("{secret}counter {name} = {}", trigger.initial));
                }
                None => self.left_out(&format!("The count of {}, which nothing reads.", named(&trigger.name))),
            }
        }
        self.carried("counter", lines.len());
        lines
    }

    pub(crate) fn counter_is(&self, id: TriggerId, value: i32) -> Option<String> {
        self.counter(id)
            .map(|Counter { name, is_flag, .. }| match (is_flag, value) {
                (true, 0) => format!("not {name}"),
                (true, _) => name.clone(),
                (false, _) => format!("{name} == {value}"),
            })
    }

    /// The statement for a change. The counter never passes its cap even for a moment, which would set off the events
    /// that wait there again.
    pub(crate) fn change_counter(&self, id: TriggerId, change: Change) -> Option<String> {
        let Counter { name, is_flag, .. } = self.counter(id)?;
        let max = self.source[id].max;
        Some(match (change, max) {
            (Change::Add(0), _) => return None,
            (Change::Set(0), _) if *is_flag => format!("clear {name}"),
            _ if *is_flag => format!("set {name}"),
            (Change::Set(value), _) => format!("set {name} to {}", max.map_or(value, |max| value.min(max))),
            (Change::Add(amount @ ..0), _) => format!("decrease {name} by {}", amount.saturating_neg()),
            (Change::Add(amount), None) => format!("increase {name} by {amount}"),
            (Change::Add(1), Some(max)) => format!("if {name} < {max} {{ increase {name} by 1 }}"),
            (Change::Add(amount), Some(max)) => script::branches([
                (
                    Some(format!("{name} + {amount} < {max}")),
                    vec![format!("increase {name} by {amount}")],
                ),
                (None, vec![format!("set {name} to {max}")]),
            ]),
        })
    }

    /// The statements that fire the call's trigger, and then run its event.
    pub(crate) fn call(&self, call: Call) -> Vec<String> {
        let mut lines = Vec::new();
        if let Some(id) = call.trigger {
            let trigger = &self.source[id];
            lines.extend(self.change_counter(id, Change::Add(1)));
            lines.extend(self.trigger(self.source.event(trigger.event)));
            if trigger.resets {
                lines.extend(self.change_counter(id, Change::Set(0)));
            }
            lines.extend(self.draw(flow::group_drawn_by(self.source, id)));
        }
        lines.extend(self.trigger(call.event));
        lines
    }

    fn trigger(&self, event: Option<EventId>) -> Option<String> {
        let id = event.filter(|&id| !self.source[id].text.is_blank() || !self.source[id].actions.is_empty())?;
        self.triggered.borrow_mut().insert(id);
        Some(format!("trigger {}", self.title(id)))
    }
}
