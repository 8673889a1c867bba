//! Which events can run, and what calls each.

use super::reading::targets::Targets;
use super::text::prose;
use crate::ic2::{
    Action, ActionKind, Button, Change, EntityId, EntityKind, EntityProperties, Event, EventGroupId, EventId,
};
use crate::ic2::{Group, Mission, Ref, TriggerId};
use std::collections::BTreeSet;

/// A counter to fire and an event to call, in that order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Call {
    pub trigger: Option<TriggerId>,
    pub event: Option<EventId>,
}

impl Call {
    pub(super) fn new(source: &Mission, trigger: Ref, event: Ref) -> Self {
        Self {
            trigger: source.trigger(trigger),
            event: source.event(event),
        }
    }

    pub(super) fn of_button(source: &Mission, button: &Button) -> Self {
        Self::new(source, button.trigger, button.event)
    }

    pub(super) fn of_defeat(source: &Mission, group: &Group) -> Self {
        Self::new(source, group.defeated_trigger, group.defeated_event)
    }

    pub(super) fn to(event: Option<EventId>) -> Self {
        Self { trigger: None, event }
    }

    pub(super) fn is_empty(self) -> bool {
        self == Self::default()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Caller {
    Button(EntityId),
    /// An answer to one of this event's prompts.
    Answer(EventId),
    Draw(EventGroupId),
    /// The start, the clock or a defeat.
    Other,
}

/// How the mission's events lead to each other. A list is by [`EventId`] unless it says otherwise.
pub(crate) struct Flow {
    /// Whether anything can set the event off.
    pub is_live: Vec<bool>,
    pub is_repeatable: Vec<bool>,
    pub callers: Vec<Vec<Caller>>,
    /// The events that lead straight to each event, by a call or by a counter.
    pub causes: Vec<Vec<EventId>>,
    /// By [`EventGroupId`], whether anything draws from the group.
    pub is_drawn: Vec<bool>,
    /// By [`TriggerId`], whether anything fires the trigger.
    pub is_fired: Vec<bool>,
    /// The events and triggers that lead to an end of the mission, by any number of calls and counters.
    deciding: Leads,
    /// The events and triggers that lead straight to a prompt for an attribute test.
    testing: Leads,
    /// What the texts of those events let the players attack.
    pub targets: Targets,
}

/// The events and triggers that lead to something.
#[derive(Default)]
struct Leads {
    events: BTreeSet<EventId>,
    triggers: BTreeSet<TriggerId>,
}

impl Leads {
    /// The events, with the triggers that call one or that one waits on.
    fn to(source: &Mission, events: BTreeSet<EventId>) -> Self {
        let waits = events.iter().flat_map(|&id| &source[id].waits);
        let mut triggers: BTreeSet<TriggerId> = waits.filter_map(|wait| source.trigger(wait.trigger)).collect();
        for (id, trigger) in source.each_trigger() {
            if source.event(trigger.event).is_some_and(|event| events.contains(&event)) {
                triggers.insert(id);
            }
        }
        Self { events, triggers }
    }

    fn has(&self, call: Call) -> bool {
        call.event.is_some_and(|id| self.events.contains(&id))
            || call.trigger.is_some_and(|id| self.triggers.contains(&id))
    }
}

fn prompts_for_test(action: &Action) -> bool {
    match &action.kind {
        ActionKind::Question { text, .. } | ActionKind::NumberPrompt { text, .. } => prose::speaks_of_test(text),
        _ => false,
    }
}

/// Whether an entity in this state is there to be selected.
pub(super) fn is_present(kind: &EntityKind, state: &EntityProperties) -> bool {
    state.is_active != matches!(kind, EntityKind::Door)
}

/// The buttons that the players get when they select an entity in this state.
pub(super) fn offered<'m>(kind: &EntityKind, state: &'m EntityProperties) -> &'m [Button] {
    let has_prompt =
        is_present(kind, state) && !state.text.is_blank() && !matches!(kind, EntityKind::DeploymentPoint(_));
    if !has_prompt {
        return &[];
    }
    &state.buttons[..state.buttons.len().min(Button::MOST)]
}

/// The actions of an event that can run. The app discards whatever follows the end of the mission.
pub(super) fn actions(event: &Event) -> &[Action] {
    match event.actions.iter().position(Action::ends_mission) {
        Some(end) => &event.actions[..=end],
        None => &event.actions,
    }
}

pub(super) fn is_ending(event: &Event) -> bool {
    event.actions.iter().any(Action::ends_mission)
}

/// What the players read as the event runs. The rules summary is not part of it, since it repeats what is old.
pub(super) fn shown_text(event: &Event) -> String {
    let mut shown = vec![&*event.text];
    for action in actions(event) {
        if let ActionKind::Say(text) | ActionKind::Objective { long_text: text, .. } = &action.kind {
            shown.push(text);
        }
    }
    shown.join("\n")
}

pub(super) fn has_conditions(event: &Event) -> bool {
    !event.conditions.is_empty() || !event.waits.is_empty()
}

/// The calls that a prompt or a query may make.
pub(super) fn answers(source: &Mission, action: &ActionKind) -> Vec<Call> {
    match action {
        ActionKind::Question { text, buttons, .. } if !text.is_blank() => buttons
            .iter()
            .take(Button::MOST)
            .map(|button| Call::of_button(source, button))
            .collect(),
        ActionKind::NumberPrompt { ranges, otherwise, .. } => {
            let replies = ranges.iter().map(|range| &range.reply).chain([otherwise]);
            replies
                .map(|reply| Call::new(source, reply.trigger, reply.event))
                .collect()
        }
        ActionKind::Query { trigger, event, .. } => vec![Call::new(source, *trigger, *event)],
        _ => Vec::new(),
    }
}

/// The call that an action arranges for a group's defeat or for the end of some round.
fn later_call(source: &Mission, action: &ActionKind) -> Option<Call> {
    match action {
        ActionKind::DeployEnemy(enemy) => Some(Call::of_defeat(source, &enemy.deployment.group)),
        ActionKind::DeployCustom(custom) => Some(Call::of_defeat(source, &custom.deployment.group)),
        ActionKind::DeployAlly(ally) => Some(Call::new(source, ally.defeated_trigger, ally.defeated_event)),
        ActionKind::Countdown {
            trigger,
            event,
            rounds: 0..,
            ..
        } => Some(Call::new(source, *trigger, *event)),
        ActionKind::RoundLimit { event, .. } => {
            let usual = source.event(source.properties.round_limit_event);
            Some(Call::to(source.event(*event).or(usual)))
        }
        _ => None,
    }
}

pub(super) fn group_drawn_by(source: &Mission, trigger: TriggerId) -> Option<EventGroupId> {
    source
        .each_event_group()
        .find(|(_, group)| source.trigger(group.trigger) == Some(trigger))
        .map(|(id, _)| id)
}

impl Flow {
    pub(super) fn of(source: &Mission) -> Self {
        let count = source.events.len();
        let flow = Self {
            is_live: vec![false; count],
            is_repeatable: source.is_repeatable(),
            callers: vec![Vec::new(); count],
            causes: vec![Vec::new(); count],
            is_drawn: vec![false; source.event_groups.len()],
            is_fired: vec![false; source.triggers.len()],
            deciding: Leads::default(),
            testing: Leads::default(),
            targets: Targets::default(),
        };

        let mut waiters = vec![Vec::new(); source.triggers.len()];
        for (id, event) in source.each_event() {
            for wait in &event.waits {
                if let Some(trigger) = source.trigger(wait.trigger) {
                    waiters[trigger.index()].push((id, wait.value));
                }
            }
        }

        let mut walk = Walk {
            source,
            flow,
            waiters,
            waiting: Vec::new(),
            running: None,
        };

        walk.roots();
        while let Some(id) = walk.waiting.pop() {
            walk.running = Some(id);
            // An ending empties the queue, so its calls come to nothing.
            if !is_ending(&source[id]) {
                for action in &source[id].actions {
                    walk.action(id, &action.kind);
                }
            }
        }
        walk.flow.targets = Targets::of(&super::all_prose(source, &walk.flow));
        walk.flow.with_leads(source)
    }

    fn with_leads(mut self, source: &Mission) -> Self {
        let mut deciding = BTreeSet::new();
        let mut waiting: Vec<EventId> = self
            .events(source)
            .filter(|(_, it)| is_ending(it))
            .map(|(id, _)| id)
            .collect();
        while let Some(id) = waiting.pop() {
            if deciding.insert(id) {
                waiting.extend(&self.causes[id.index()]);
            }
        }

        let mut testing = BTreeSet::new();
        for (id, event) in self.events(source) {
            if event.actions.iter().any(prompts_for_test) {
                testing.insert(id);
                testing.extend(&self.causes[id.index()]);
            }
        }

        self.deciding = Leads::to(source, deciding);
        self.testing = Leads::to(source, testing);
        self
    }

    /// Whether the call may lead to an end of the mission.
    pub(super) fn decides(&self, call: Call) -> bool {
        self.deciding.has(call)
    }

    /// Whether the call leads to a prompt in which the app itself asks for a test.
    pub(super) fn asks_for_test(&self, call: Call) -> bool {
        self.testing.has(call)
    }

    /// The events that can run.
    pub(super) fn events<'m>(&self, source: &'m Mission) -> impl Iterator<Item = (EventId, &'m Event)> {
        source.each_event().filter(|(id, _)| self.is_live[id.index()])
    }

    /// The actions that can run, each with its event.
    pub(super) fn live_actions<'m>(&self, source: &'m Mission) -> impl Iterator<Item = (EventId, &'m ActionKind)> {
        self.events(source)
            .flat_map(|(id, event)| actions(event).iter().map(move |action| (id, &action.kind)))
    }

    /// Whether only this entity's buttons call the event, and it waits for nothing.
    pub(super) fn belongs_to(&self, source: &Mission, event: EventId, entity: EntityId) -> bool {
        self.callers[event.index()] == [Caller::Button(entity)]
            && !has_conditions(&source[event])
            && !source[event].is_deferred
    }
}

/// Builds a [`Flow`] by following calls from whatever can happen unprompted.
struct Walk<'m> {
    source: &'m Mission,
    flow: Flow,
    /// For each counter, the events that wait on it and the value that they wait for.
    waiters: Vec<Vec<(EventId, i32)>>,
    /// The live events whose actions have not been followed yet.
    waiting: Vec<EventId>,
    running: Option<EventId>,
}

impl Walk<'_> {
    fn roots(&mut self) {
        let source = self.source;
        let properties = &self.source.properties;
        self.call(Call::to(source.event(properties.starting_event)), Caller::Other);
        let limit = source
            .event(properties.round_limit_event)
            .filter(|_| properties.round_limit.is_some());
        self.call(Call::to(limit), Caller::Other);

        for group in &source.initial_groups {
            self.call(Call::of_defeat(source, group), Caller::Other);
        }
        for (id, entity) in source.each_entity() {
            self.buttons(id, &entity.properties);
        }
        for (id, event) in source.each_event() {
            if has_conditions(event) {
                self.mark_live(id);
            }
        }
    }

    fn action(&mut self, id: EventId, action: &ActionKind) {
        let source = self.source;
        for call in answers(source, action) {
            self.call(call, Caller::Answer(id));
        }
        if let Some(call) = later_call(source, action) {
            self.call_later(call, Caller::Other);
        }

        match action {
            ActionKind::ModifyCounters(changes) => {
                for edit in changes {
                    if let Some(trigger) = source.trigger(edit.trigger) {
                        self.change(trigger, edit.change);
                    }
                }
            }
            ActionKind::ModifyEntities(changes) => {
                for change in changes {
                    if let Some(entity) = source.entity(change.entity) {
                        self.buttons(entity, &change.properties);
                    }
                }
            }
            ActionKind::Draw { group } => self.draw(source.event_group(*group)),
            _ => {}
        }
    }

    /// Follows a call that the running event only makes possible, and so is not the cause of.
    fn call_later(&mut self, call: Call, caller: Caller) {
        let running = self.running.take();
        self.call(call, caller);
        self.running = running;
    }

    fn buttons(&mut self, id: EntityId, state: &EntityProperties) {
        for button in offered(&self.source[id].kind, state) {
            self.call_later(Call::of_button(self.source, button), Caller::Button(id));
        }
    }

    fn call(&mut self, call: Call, caller: Caller) {
        if let Some(trigger) = call.trigger {
            self.flow.is_fired[trigger.index()] = true;
            self.change(trigger, Change::Add(1));
            self.draw(group_drawn_by(self.source, trigger));
            if let Some(event) = self.source.event(self.source[trigger].event) {
                self.call_event(event, Caller::Other);
            }
        }
        if let Some(event) = call.event {
            self.call_event(event, caller);
        }
    }

    fn call_event(&mut self, id: EventId, caller: Caller) {
        let callers = &mut self.flow.callers[id.index()];
        if !callers.contains(&caller) {
            callers.push(caller);
        }
        self.flow.causes[id.index()].extend(self.running);
        self.mark_live(id);
    }

    fn change(&mut self, trigger: TriggerId, change: Change) {
        let start = self.source[trigger].initial;
        for &(waiter, value) in &self.waiters[trigger.index()] {
            if value != start && (change == Change::Set(value) || matches!(change, Change::Add(_))) {
                self.flow.causes[waiter.index()].extend(self.running);
            }
        }
    }

    fn draw(&mut self, group: Option<EventGroupId>) {
        let Some(group) = group else { return };
        self.flow.is_drawn[group.index()] = true;
        for &member in &self.source[group].members {
            self.call(Call::to(self.source.event(member)), Caller::Draw(group));
        }
    }

    fn mark_live(&mut self, id: EventId) {
        if !std::mem::replace(&mut self.flow.is_live[id.index()], true) {
            self.waiting.push(id);
        }
    }
}
