//! Events and endings, each with whatever sets it off. The modules below write their parts.

pub(super) mod actions;
mod answers;
pub(super) mod body;
pub(super) mod clock;
pub(super) mod counters;
pub(super) mod draws;
pub(super) mod endings;
pub(super) mod prompts;
pub(super) mod rewards;
pub(super) mod threat;
pub(super) mod timing;

use super::Importer;
use super::flow::{self, Call};
use super::text::script;
use crate::ic2::{EventId, TriggerId, When};
use crate::limits;
use std::collections::{BTreeMap, BTreeSet};
use timing::{ROUND_END, Timing};

/// Something that happens on the map or the clock and makes a call, as a trigger of ours with its guard.
pub(crate) struct Occasion {
    pub trigger: String,
    pub guard: Option<String>,
    /// The statements that come before the call.
    pub first: Vec<String>,
    pub call: Call,
}

impl Occasion {
    pub(crate) fn new(trigger: String, guard: Option<String>, call: Call) -> Self {
        Self {
            trigger,
            guard,
            first: Vec::new(),
            call,
        }
    }
}

type Timings = BTreeMap<EventId, Timing>;

impl Importer<'_> {
    /// Writes the events, endings and rules, in the order that they should run at one moment: the start first, and the
    /// round limit last.
    pub(super) fn event_items(&self) -> Vec<String> {
        let source = self.source;
        let inlined: BTreeSet<EventId> = self
            .offers()
            .filter_map(|(id, offer)| self.inlined(id, offer))
            .collect();
        let mut timings = Timings::new();
        for (id, event) in self.flow.events(source).filter(|(id, _)| !inlined.contains(id)) {
            let is_called = !self.flow.callers[id.index()].is_empty();
            timings.insert(id, self.timing(event, is_called));
        }

        let mut rules = Vec::new();
        for (counter, _) in source.each_trigger() {
            rules.extend(self.stepping_rules(counter, &mut timings));
        }

        let start = source.event(source.properties.starting_event);
        let mut occasions = vec![Occasion::new("mission starts".to_owned(), None, Call::to(start))];
        for (&id, timing) in &timings {
            let at_end_of = |&round| {
                Occasion::new(
                    ROUND_END.to_owned(),
                    Some(format!("round == {round}")),
                    Call::to(Some(id)),
                )
            };
            occasions.extend(timing.rounds.iter().map(at_end_of));
        }
        occasions.extend(self.button_occasions());
        occasions.extend(self.defeat_occasions());
        occasions.extend(self.clock_occasions());

        for occasion in occasions {
            rules.extend(self.attach(occasion, &mut timings));
        }

        // Every body is written before any head, because a head depends on whether some body triggers its event.
        let mut bodies: Vec<(EventId, Vec<String>)> = timings.keys().map(|&id| (id, self.body(id))).collect();
        bodies.sort_by_key(|&(id, _)| {
            (
                Some(id) != start,
                self.runs_last(id),
                self.clock.limit_events.contains(&id),
            )
        });
        let early_count = bodies.partition_point(|&(id, _)| Some(id) == start || !self.runs_last(id));
        let late = bodies.split_off(early_count);

        let write = |(id, body)| self.event_item(id, &timings[&id], body);
        let mut items: Vec<String> = bodies.into_iter().flat_map(write).collect();
        items.extend(rules);
        items.extend(late.into_iter().flat_map(write));
        items
    }

    /// Adds the occasion to its event's own triggers, or else returns a rule for it.
    fn attach(&self, occasion: Occasion, timings: &mut Timings) -> Option<String> {
        // An event has one guard for all its triggers, so a guarded trigger cannot stand beside another.
        if occasion.call.trigger.is_none()
            && occasion.first.is_empty()
            && let Some(timing) = occasion.call.event.and_then(|id| timings.get_mut(&id))
            && (timing.triggers.is_empty() || timing.guard.is_none() && occasion.guard.is_none())
            && timing.triggers.len() < limits::TRIGGERS
        {
            if !timing.triggers.contains(&occasion.trigger) {
                timing.triggers.push(occasion.trigger);
            }
            timing.guard = occasion.guard;
            return None;
        }

        let head = format!("secret rule when {}{}", occasion.trigger, script::guard(occasion.guard));
        let body = [occasion.first, self.call(occasion.call)].concat();
        (!body.is_empty()).then(|| script::block(&head, &body))
    }

    /// Writes a rule for each set of events that step one counter along at the same moment. Each guard of ours is
    /// tested after the event before it has run, which would take every step at once, so one rule picks among them.
    fn stepping_rules(&self, counter: TriggerId, timings: &mut Timings) -> Vec<String> {
        let source = self.source;
        let is_counter = |trigger| source.trigger(trigger) == Some(counter);
        let changes_counter = |id: EventId| {
            let mut changes = source[id]
                .actions
                .iter()
                .flat_map(|action| counters::counter_changes(&action.kind));
            changes.any(|change| is_counter(change.trigger))
        };

        // For each moment, the events that wait on the counter then, with the value that each waits for.
        let mut by_moment: BTreeMap<String, Vec<(EventId, i32)>> = BTreeMap::new();
        for (&id, timing) in timings.iter() {
            if timing.is_moment
                && timing.guard.is_some()
                && let Some(wait) = source[id].waits.iter().find(|wait| is_counter(wait.trigger))
            {
                by_moment
                    .entry(timing.triggers.join(" or "))
                    .or_default()
                    .push((id, wait.value));
            }
        }

        let mut rules = Vec::new();
        for (moment, members) in by_moment {
            let values: BTreeSet<i32> = members.iter().map(|&(_, value)| value).collect();
            let is_sequence = members.len() > 1 && values.len() == members.len();
            if !is_sequence || !members.iter().any(|&(id, _)| changes_counter(id)) {
                continue;
            }

            let mut arms = Vec::new();
            for (id, _) in members {
                if let Some(timing) = timings.get_mut(&id) {
                    timing.triggers.clear();
                    arms.push((timing.guard.take(), self.call(Call::to(Some(id)))));
                }
            }
            rules.push(script::tall_block(
                &format!("secret rule when {moment}"),
                &[script::branches(arms)],
            ));
        }
        rules
    }

    /// The event or ending, and after it any endings that only it triggers.
    fn event_item(&self, id: EventId, timing: &Timing, mut body: Vec<String>) -> Vec<String> {
        let title = self.title(id);
        let is_triggered = self.triggered.borrow().contains(&id);
        if body.is_empty() && !flow::is_ending(&self.source[id]) && !is_triggered {
            return Vec::new();
        }

        let endings = self.conclude(id, &mut body);
        self.carried("event", usize::from(endings.is_none()));
        let mut head = if endings.as_ref().is_some_and(Vec::is_empty) {
            format!("ending {title}")
        } else {
            format!("event {title}{}", self.how_often(id, timing, is_triggered))
        };
        head += &timing.clause();
        if timing.waits {
            body = vec![script::tall_block(&format!("next time {ROUND_END}"), &body)];
        }

        let mut item = script::block(&head, &body);
        if timing.triggers.is_empty() && !is_triggered {
            let note = self.to_do(&format!("Nothing can set off {title}."));
            item = format!("{note}\n{item}");
        }
        let mut items = vec![item];
        items.extend(endings.unwrap_or_default());
        items
    }

    fn how_often(&self, id: EventId, timing: &Timing, is_triggered: bool) -> &'static str {
        let conditions = &self.source[id].conditions;
        let on_activation = conditions
            .iter()
            .any(|condition| matches!(condition.when, When::Activation(_)));

        if !self.flow.is_repeatable[id.index()] {
            " once"
        } else if on_activation && !is_triggered {
            // Ours fires for each figure, and the app's for the group.
            " once per round"
        } else if timing.triggers.is_empty() {
            ""
        } else {
            " each time"
        }
    }
}
