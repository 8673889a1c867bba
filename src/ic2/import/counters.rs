//! The app's triggers, as counters and flags, and the statements that fire them.

use super::flow::{self, Call, Flow};
use super::names::Names;
use super::{Importer, script};
use crate::ic2::{Change, Deed, EventId, Mission, TriggerId};

pub(super) struct Counter {
    pub name: String,
    is_flag: bool,
    /// Some event waits on it.
    pub is_watched: bool,
    is_shown: bool,
}

/// By [`TriggerId`]. One that nothing reads needs no declaration.
pub(super) fn plan(source: &Mission, flow: &Flow, names: &mut Names) -> Vec<Option<Counter>> {
    let prose = super::all_prose(source, flow).to_lowercase();
    let (mut watched, mut counts) = (vec![false; source.triggers.len()], vec![false; source.triggers.len()]);
    for wait in flow.events(source).flat_map(|(_, event)| &event.waits) {
        if let Some(id) = source.trigger(wait.trigger) {
            watched[id.index()] = true;
            counts[id.index()] |= !matches!(wait.value, 0 | 1);
        }
    }
    for (_, deed) in flow.deeds(source) {
        let Deed::ModifyCounters(changes) = deed else { continue };
        for change in changes.iter().filter(|change| matches!(change.change, Change::Add(..0))) {
            source.trigger(change.trigger).into_iter().for_each(|id| counts[id.index()] = true);
        }
    }
    let counter = |(id, trigger): (TriggerId, &crate::ic2::Trigger)| {
        let (is_watched, is_shown) =
            (watched[id.index()], prose.contains(&format!("&{}&", trigger.name.to_lowercase())));
        let is_flag = trigger.max == Some(1) && trigger.initial == 0 && !is_shown && !counts[id.index()];
        let noun = if is_flag { "flag" } else { "counter" };
        (is_watched || is_shown).then(|| Counter {
            name: names.name(&trigger.name, noun),
            is_flag,
            is_watched,
            is_shown,
        })
    };
    source.each_trigger().map(counter).collect()
}

impl Importer<'_> {
    pub(super) fn counter(&self, id: TriggerId) -> Option<&Counter> {
        self.counters[id.index()].as_ref()
    }

    pub(super) fn counter_called(&self, name: &str) -> Option<String> {
        let (id, _) = self.source.each_trigger().find(|(_, it)| it.name.to_lowercase() == name.to_lowercase())?;
        self.counter(id).filter(|counter| counter.is_shown).map(|counter| counter.name.clone())
    }

    pub(super) fn counter_declarations(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for (id, trigger) in self.source.each_trigger() {
            match self.counter(id) {
                Some(Counter { name, is_flag: true, .. }) => lines.push(format!("secret flag {name}")),
                Some(Counter { name, is_shown, .. }) => {
                    lines.push(format!(
                        "{}counter {name} = {}",
                        if *is_shown { "" } else { "secret " },
                        trigger.initial
                    ));
                }
                None => self.left_out(&format!("The count of {}, which nothing reads.", super::named(&trigger.name))),
            }
        }
        self.carried("counter", lines.len());
        lines
    }

    pub(super) fn counter_is(&self, id: TriggerId, value: i32) -> Option<String> {
        self.counter(id).map(|Counter { name, is_flag, .. }| match (is_flag, value) {
            (true, 0) => format!("not {name}"),
            (true, _) => name.clone(),
            (false, _) => format!("{name} == {value}"),
        })
    }

    /// It never passes the cap even for a moment, which would set off the events that wait there again.
    pub(super) fn change_counter(&self, id: TriggerId, change: Change) -> Option<String> {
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
                (Some(format!("{name} + {amount} < {max}")), vec![format!("increase {name} by {amount}")]),
                (None, vec![format!("set {name} to {max}")]),
            ]),
        })
    }

    pub(super) fn call(&self, call: Call) -> Vec<String> {
        let mut lines = Vec::new();
        if let Some(id) = call.trigger {
            let trigger = &self.source[id];
            lines.extend(self.change_counter(id, Change::Add(1)));
            lines.extend(self.trigger(self.source.event(trigger.event)));
            lines.extend(self.change_counter(id, Change::Set(0)).filter(|_| trigger.resets));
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
