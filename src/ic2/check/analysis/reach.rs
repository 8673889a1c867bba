//! The fixpoint: all that can ever happen, whatever the order. What it leaves out cannot happen in the app.

use super::counters::CounterValues;
use super::links::{Link, LinkEffect, Links, Origin, Via};
use crate::finding::Span;
use crate::ic2::{Change, Condition, EntityId, EntityKind, Event, EventId, Mission, SectionId, TileId, TriggerId};
use crate::ic2::{EntityProperties, Wait, When};
use foldhash::HashSet;
use std::collections::BTreeSet;

/// What can ever happen in a mission.
pub(crate) struct Reachability<'m> {
    pub mission: &'m Mission,
    pub links: Links<'m>,
    /// By event, whether it can run more than once.
    pub repeatable: Vec<bool>,
    /// By trigger, the values that its counter may hold.
    pub values: Vec<CounterValues>,
    /// By event, whether anything calls it. An event that is set aside may be called and yet never run.
    pub called: Vec<bool>,
    /// By entity, the indices of all its states.
    pub states_of: Vec<Vec<usize>>,
    /// By entity, whether it can be in a section that shows.
    pub in_view: Vec<bool>,
    /// By section, whether it ever shows.
    pub sections_shown: Vec<bool>,
    happens: HashSet<Origin>,
    /// By entity state, whether the entity is ever in it.
    entered: Vec<bool>,
    /// The tiles that some action shows by themselves.
    tiles_named: HashSet<TileId>,
    /// By trigger, the events that wait on it.
    waiters: Vec<Vec<EventId>>,
    /// By section, the entities that are in it or can be shuffled into it.
    entities_in: Vec<Vec<EntityId>>,
    /// The origins that happen, and whose links have not been followed yet.
    pending: Vec<Origin>,
    /// The triggers whose values have grown since the events that wait on them were last tested.
    changed: BTreeSet<TriggerId>,
}

impl<'m> Reachability<'m> {
    pub(crate) fn of(mission: &'m Mission) -> Self {
        let links = Links::of(mission);
        let mut states_of = vec![Vec::new(); mission.entities.len()];
        for (index, state) in links.states.iter().enumerate() {
            states_of[state.entity.index()].push(index);
        }

        let mut waiters = vec![Vec::new(); mission.triggers.len()];
        for (id, event) in mission.each_event() {
            for trigger in event.waits.iter().filter_map(|wait| mission.trigger(wait.trigger)) {
                waiters[trigger.index()].push(id);
            }
        }
        for events in &mut waiters {
            events.dedup();
        }

        let mut reach = Self {
            mission,
            repeatable: mission.is_repeatable(),
            values: mission.triggers.iter().map(CounterValues::new).collect(),
            called: vec![false; mission.events.len()],
            states_of,
            in_view: vec![false; mission.entities.len()],
            sections_shown: vec![false; mission.sections.len()],
            happens: HashSet::default(),
            entered: links.states.iter().map(|state| state.set_by.is_none()).collect(),
            tiles_named: HashSet::default(),
            waiters,
            entities_in: entities_in(mission),
            pending: Vec::new(),
            changed: BTreeSet::new(),
            links,
        };
        reach.solve();
        reach
    }

    pub(crate) fn happens(&self, origin: Origin) -> bool {
        self.happens.contains(&origin)
    }

    pub(crate) fn runs(&self, event: EventId) -> bool {
        self.happens(Origin::Event(event))
    }

    pub(crate) fn is_followed(&self, link: &Link) -> bool {
        link.obstacle.is_none() && self.happens(link.origin)
    }

    pub(crate) fn followed(&self) -> impl Iterator<Item = &Link<'m>> {
        self.links.all.iter().filter(|link| self.is_followed(link))
    }

    pub(crate) fn is_entered(&self, state: usize) -> bool {
        self.entered[state]
    }

    /// Whether the entity can ever be active. A door is active when it is open.
    pub(crate) fn is_ever_active(&self, entity: EntityId) -> bool {
        self.entered_states(entity).any(|properties| properties.is_active)
    }

    pub(crate) fn is_ever_inactive(&self, entity: EntityId) -> bool {
        self.entered_states(entity).any(|properties| !properties.is_active)
    }

    fn entered_states(&self, entity: EntityId) -> impl Iterator<Item = &EntityProperties> {
        let entered = self.states_of[entity.index()]
            .iter()
            .filter(|&&state| self.entered[state]);
        entered.map(|&state| self.links.states[state].properties)
    }

    pub(crate) fn shows(&self, id: TileId) -> bool {
        let tile = &self.mission[id];
        self.tiles_named.contains(&id) || tile.is_active && self.sections_shown[tile.section.index()]
    }

    /// Whether a wait can ever hold. The app drops a wait on a missing trigger, which counts as true if all must hold,
    /// and false if one is enough.
    pub(crate) fn may_hold(&self, event: &Event, wait: &Wait) -> bool {
        let dropped = event.needs_all || !wait.trigger.is_set();
        self.mission
            .trigger(wait.trigger)
            .map_or(dropped, |trigger| self.values[trigger.index()].may_be(wait.value))
    }

    fn solve(&mut self) {
        let mission = self.mission;
        self.happen(Origin::Setup);
        for (id, section) in mission.each_section() {
            if !section.starts_hidden {
                self.show(id);
            }
        }
        for (id, _) in mission.each_event() {
            self.try_event(id);
        }

        loop {
            while let Some(origin) = self.pending.pop() {
                for link in self.links.leaving(origin) {
                    self.follow(link);
                }
            }
            let Some(trigger) = self.changed.pop_first() else {
                return;
            };
            let mut waiters = std::mem::take(&mut self.waiters[trigger.index()]);
            waiters.retain(|&event| {
                self.try_event(event);
                !self.runs(event)
            });
            self.waiters[trigger.index()] = waiters;
        }
    }

    fn happen(&mut self, origin: Origin) {
        if self.happens.insert(origin) {
            self.pending.push(origin);
        }
    }

    fn try_event(&mut self, id: EventId) {
        let event = &self.mission[id];
        let called = self.called[id.index()];
        let mut tests = (event.conditions.iter().map(|condition| is_possible(&condition.when)))
            .chain(event.waits.iter().map(|wait| self.may_hold(event, wait)));
        let has_tests = !event.conditions.is_empty() || !event.waits.is_empty();
        let runs = if !event.needs_all {
            called || tests.any(|holds| holds)
        } else if called && !event.is_deferred {
            true
        } else {
            (called || has_tests)
                && lapsed_condition(event).is_none()
                && tests.all(|holds| holds)
                && contradiction(self.mission, event).is_none()
        };

        if runs {
            self.happen(Origin::Event(id));
        }
    }

    fn show(&mut self, section: SectionId) {
        self.sections_shown[section.index()] = true;
        for entity in std::mem::take(&mut self.entities_in[section.index()]) {
            if !std::mem::replace(&mut self.in_view[entity.index()], true) {
                for state in self.states_of[entity.index()].clone() {
                    self.try_prompt(state);
                }
            }
        }
    }

    fn try_prompt(&mut self, index: usize) {
        let state = &self.links.states[index];
        // A highlight that an action sets shows even if its section does not.
        let is_lit = state.set_by.is_some() && matches!(self.mission[state.entity].kind, EntityKind::Highlight { .. });
        if self.entered[index] && (is_lit || self.in_view[state.entity.index()]) {
            self.happen(Origin::Prompt(index));
        }
    }

    fn follow(&mut self, index: usize) {
        let mission = self.mission;
        let Link {
            origin,
            effect,
            target,
            via,
            obstacle,
        } = self.links.all[index];
        if obstacle.is_some() {
            return;
        }

        let is_once = matches!(origin, Origin::Event(event) if !self.repeatable[event.index()]);
        // A group may come back, and be defeated again.
        let repeats = !is_once || matches!(via, Via::Defeat(_));

        match effect {
            LinkEffect::Call if let Some(event) = mission.event(target) => {
                self.called[event.index()] = true;
                self.try_event(event);
            }
            LinkEffect::Fire if let Some(trigger) = mission.trigger(target) => self.fire(trigger, repeats),
            LinkEffect::Draw if let Some(group) = mission.event_group(target) => self.happen(Origin::Draw(group)),
            LinkEffect::Change(change) if let Some(trigger) = mission.trigger(target) => {
                self.change(trigger, change, repeats)
            }
            LinkEffect::SetState(state) if mission.entity(target).is_some() => {
                self.entered[state] = true;
                self.try_prompt(state);
            }
            LinkEffect::ShowSection if let Some(section) = mission.section(target) => self.show(section),
            LinkEffect::ShowTile => self.tiles_named.extend(mission.tile(target)),
            // The target is missing, or the effect makes nothing new possible.
            _ => {}
        }
    }

    fn fire(&mut self, trigger: TriggerId, repeats: bool) {
        if !self.mission[trigger].resets {
            self.change(trigger, Change::Add(1), repeats);
        } else if !self.happens(Origin::Firing(trigger)) {
            // Each firing starts again from 0, so they never add up.
            self.change(trigger, Change::Set(0), false);
            self.change(trigger, Change::Add(1), false);
        }
        self.happen(Origin::Firing(trigger));
    }

    fn change(&mut self, trigger: TriggerId, change: Change, repeats: bool) {
        match change {
            Change::Set(value) => self.values[trigger.index()].set(value),
            Change::Add(step) => self.values[trigger.index()].add(step, repeats),
        }
        self.changed.insert(trigger);
    }
}

fn entities_in(mission: &Mission) -> Vec<Vec<EntityId>> {
    let mut entities_in = vec![Vec::new(); mission.sections.len()];
    let home = |entity: EntityId| mission.section(mission[entity].section);
    for (entity, _) in mission.each_entity() {
        if let Some(section) = home(entity) {
            entities_in[section.index()].push(entity);
        }
    }

    for group in &mission.entity_groups {
        let members: BTreeSet<EntityId> = group
            .members
            .iter()
            .filter_map(|&member| mission.entity(member))
            .collect();
        let homes: BTreeSet<SectionId> = members.iter().copied().filter_map(home).collect();
        for section in homes {
            entities_in[section.index()].extend(&members);
        }
    }
    entities_in
}

/// Whether a condition can ever hold. One for a round before the first cannot.
pub(crate) fn is_possible(when: &When) -> bool {
    !matches!(when, When::StartOfRound(..1) | When::EndOfRound(..1))
}

/// The moments at which the app tests events. A condition that belongs to one is false at the others.
#[derive(PartialEq)]
enum ScanMoment {
    Start,
    End,
    Activation,
}

fn moment(when: &When) -> Option<ScanMoment> {
    match when {
        When::StartOfRound(_) | When::StartOfEachRound => Some(ScanMoment::Start),
        When::EndOfRound(_) | When::EndOfEachRound => Some(ScanMoment::End),
        When::Activation(_) => Some(ScanMoment::Activation),
        _ => None,
    }
}

/// A condition that is false again by the time that an event which was set aside is tested.
pub(crate) fn lapsed_condition(event: &Event) -> Option<&Condition> {
    event
        .conditions
        .iter()
        .find(|condition| event.is_deferred && event.needs_all && moment(&condition.when).is_some())
}

/// Two of an event's conditions that never hold together.
pub(crate) fn contradiction(mission: &Mission, event: &Event) -> Option<[Span; 2]> {
    // Two different moments.
    let mut timed = event
        .conditions
        .iter()
        .filter(|condition| moment(&condition.when).is_some());
    if let Some(first) = timed.next()
        && let Some(other) = timed.find(|other| moment(&other.when) != moment(&first.when))
    {
        return Some([first.span, other.span]);
    }

    // Two different values of one counter.
    let mut waits: Vec<_> = event
        .waits
        .iter()
        .filter(|wait| mission.trigger(wait.trigger).is_some())
        .collect();
    waits.sort_by_key(|wait| wait.trigger.guid);
    let clash = |pair: &&[&Wait]| pair[0].trigger.guid == pair[1].trigger.guid && pair[0].value != pair[1].value;
    waits.windows(2).find(clash).map(|pair| [pair[0].span, pair[1].span])
}
