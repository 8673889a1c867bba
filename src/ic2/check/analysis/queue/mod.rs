//! Plays a mission's events as the app's queue does.

mod random;

pub(crate) use random::{Random, play_at_random};

use super::links::{LinkEffect, Origin};
use super::reach::Reachability;
use crate::ic2::check::buttons;
use crate::ic2::{
    ActionKind, Button, Change, Entity, EntityProperties, Event, EventGroupId, EventId, Group, InputRange, LimitChange,
    Mission, Ref, Reply, TriggerId, When,
};
use std::collections::VecDeque;

/// A run of events counts as endless once it is this much longer than the mission's list of events.
const ENDLESS: usize = 1000;

/// Why a game stopped early.
pub(crate) enum Stop {
    Ended,
    /// The events of the endless stretch, in the order that they ran.
    Endless(Vec<EventId>),
}

pub(crate) type Played = Result<(), Stop>;

/// Whoever answers the app's prompts, and makes its draws.
pub(crate) trait Players {
    /// A number below the bound, or 0.
    fn draw(&mut self, bound: usize) -> usize;

    /// The index of a button. Any higher number cancels.
    fn choose(&mut self, text: &str, buttons: &[Button], can_cancel: bool) -> usize;

    /// The index of the range that the answer falls in. Any higher number is for none.
    fn enter(&mut self, text: &str, ranges: &[InputRange]) -> usize;

    /// An action is about to be taken. `counters` has the value of each of the mission's triggers.
    fn watch(&mut self, _action: &ActionKind, _mission: &Mission, _counters: &[i32]) {}
}

/// A trigger to fire and an event to call. Either may be null.
#[derive(Clone, Copy)]
pub(crate) struct Hooks {
    trigger: Ref,
    event: Ref,
}

impl Hooks {
    fn of_defeat(group: &Group) -> (&str, Self) {
        let (trigger, event) = (group.defeated_trigger, group.defeated_event);
        (&group.card.name, Self { trigger, event })
    }
}

struct Countdown {
    last_round: i32,
    hooks: Hooks,
}

/// One game, of which only the events and what they read are modelled.
pub(crate) struct Playthrough<'r, 'm, P> {
    reach: &'r Reachability<'m>,
    first_in_first_out: bool,
    pub players: P,
    /// How many events and entities have been looked at.
    pub work: usize,
    round: i32,
    round_limit: Option<i32>,
    round_limit_event: Ref,
    /// The value of each trigger's counter.
    counters: Vec<i32>,
    /// By event, whether it has had its only run.
    spent: Vec<bool>,
    /// By event group, the members that can still be drawn.
    pools: Vec<Vec<Ref>>,
    /// By section, whether it shows.
    sections: Vec<bool>,
    entities: Vec<&'m EntityProperties>,
    /// The name of each group in play, with what its defeat sets off.
    pub groups: Vec<(&'m str, Hooks)>,
    countdowns: Vec<Countdown>,
    /// The conditions that stay true once they have happened, such as a hero's being wounded.
    lasting: Vec<&'m When>,
    /// The events to be run, with the running one at the front.
    queue: VecDeque<EventId>,
    /// The index of the running event's next action, or `None` until its text has been shown.
    next_action: Option<usize>,
    /// The events that wait for the end of the round.
    set_aside: Vec<EventId>,
    /// The events that have run since the queue was last empty.
    trace: Vec<EventId>,
}

impl<'r, 'm, P: Players> Playthrough<'r, 'm, P> {
    pub(crate) fn new(reach: &'r Reachability<'m>, first_in_first_out: bool, players: P) -> Self {
        let mission = reach.mission;
        Self {
            reach,
            first_in_first_out,
            players,
            work: 0,
            round: 1,
            round_limit: mission.properties.round_limit,
            round_limit_event: mission.properties.round_limit_event,
            counters: mission.triggers.iter().map(|trigger| trigger.initial).collect(),
            spent: vec![false; mission.events.len()],
            pools: mission.event_groups.iter().map(|group| group.members.clone()).collect(),
            sections: mission.sections.iter().map(|section| !section.starts_hidden).collect(),
            entities: mission.entities.iter().map(|entity| &entity.properties).collect(),
            groups: mission.initial_groups.iter().map(Hooks::of_defeat).collect(),
            countdowns: Vec::new(),
            lasting: Vec::new(),
            queue: VecDeque::new(),
            next_action: None,
            set_aside: Vec::new(),
            trace: Vec::new(),
        }
    }

    pub(crate) fn start(&mut self) -> Played {
        self.call(self.reach.mission.properties.starting_event)?;
        self.start_round()
    }

    /// The entities that can be selected, each with its prompt.
    pub(crate) fn prompts(&self) -> Vec<(&'m Entity, &'m EntityProperties)> {
        let mission = self.reach.mission;
        let mut prompts = Vec::new();
        for (entity, &properties) in mission.entities.iter().zip(&self.entities) {
            let has_prompt = !properties.buttons.is_empty() && buttons::prompt_obstacle(entity, properties).is_none();
            let section = mission.section(entity.section);
            if has_prompt && section.is_some_and(|section| self.sections[section.index()]) {
                prompts.push((entity, properties));
            }
        }
        prompts
    }

    /// The players select an entity, and press a button or cancel.
    pub(crate) fn select(&mut self, properties: &EntityProperties) -> Played {
        self.choose(&properties.text, &properties.buttons, false)?;
        self.finish()
    }

    /// The players report the defeat of one of the [`Self::groups`].
    pub(crate) fn defeat(&mut self, group: usize) -> Played {
        let Hooks { trigger, event } = self.groups.swap_remove(group).1;
        self.press(trigger, event)?;
        self.finish()
    }

    /// The players bring a condition about.
    pub(crate) fn meet(&mut self, when: &'m When) -> Played {
        let is_momentary = matches!(
            when,
            When::Activation(_) | When::AllGroupsDefeated | When::AnyHeroWounded | When::AnyHeroDefeated
        );
        if !is_momentary {
            self.lasting.push(when);
        }
        self.scan(std::slice::from_ref(when))?;
        self.finish()
    }

    fn choose(&mut self, text: &str, buttons: &[Button], can_cancel: bool) -> Played {
        // With a button too many, the prompt does not open.
        if buttons.len() > Button::MOST {
            return Ok(());
        }
        match buttons.get(self.players.choose(text, buttons, can_cancel)) {
            Some(button) => self.press(button.trigger, button.event),
            None => Ok(()),
        }
    }

    fn start_round(&mut self) -> Played {
        self.scan(&[When::StartOfEachRound, When::StartOfRound(self.round)])?;
        self.finish()
    }

    pub(crate) fn end_round(&mut self) -> Played {
        let mission = self.reach.mission;
        let round = self.round;
        self.scan(&[When::EndOfEachRound, When::EndOfRound(round)])?;
        for event in std::mem::take(&mut self.set_aside) {
            if !mission[event].needs_all || self.holds(&mission[event], &[]) {
                self.enqueue(event, self.first_in_first_out)?;
            }
        }

        let expired: Vec<_> = self
            .countdowns
            .extract_if(.., |countdown| countdown.last_round <= round)
            .collect();

        for Countdown { hooks, .. } in expired {
            self.call(hooks.event)?;
            self.fire(hooks.trigger)?;
        }
        if self.round_limit == Some(round)
            && let Some(event) = mission.event(self.round_limit_event)
        {
            self.schedule(event, true)?;
        }
        self.finish()?;

        self.round += 1;
        self.start_round()
    }

    fn holds(&self, event: &Event, now: &[When]) -> bool {
        let conditions = event
            .conditions
            .iter()
            .map(|condition| now.contains(&condition.when) || self.lasting.contains(&&condition.when));
        let waits = event.waits.iter().filter_map(|wait| {
            self.reach
                .mission
                .trigger(wait.trigger)
                .map(|trigger| self.counters[trigger.index()] == wait.value)
        });

        let mut tests = conditions.chain(waits);
        if event.needs_all {
            tests.all(|holds| holds)
        } else {
            tests.any(|holds| holds)
        }
    }

    /// Tests every event, and queues those whose conditions hold. `now` is what is happening at this moment.
    fn scan(&mut self, now: &[When]) -> Played {
        self.work += self.spent.len();
        for (id, event) in self.reach.mission.each_event() {
            let has_tests = !event.conditions.is_empty() || !event.waits.is_empty();
            if has_tests && !self.spent[id.index()] && self.holds(event, now) {
                self.schedule(id, self.first_in_first_out)?;
            }
        }
        Ok(())
    }

    fn call(&mut self, event: Ref) -> Played {
        match self.reach.mission.event(event) {
            Some(event) => self.schedule(event, self.first_in_first_out),
            None => Ok(()),
        }
    }

    /// Queues the event or sets it aside for the end of the round, unless it is spent.
    fn schedule(&mut self, event: EventId, at_back: bool) -> Played {
        if self.spent[event.index()] {
            return Ok(());
        }
        self.spent[event.index()] = !self.reach.repeatable[event.index()];

        if !self.reach.mission[event].is_deferred {
            return self.enqueue(event, at_back);
        }
        if !self.set_aside.contains(&event) {
            self.set_aside.push(event);
        }
        Ok(())
    }

    fn enqueue(&mut self, event: EventId, at_back: bool) -> Played {
        self.work += self.queue.len() / 16;
        if self.queue.is_empty() {
            self.queue.push_back(event);
            return self.advance();
        }
        if !self.queue.contains(&event) {
            self.queue.insert(if at_back { self.queue.len() } else { 1 }, event);
        }
        Ok(())
    }

    /// Runs the queue until it is empty.
    fn finish(&mut self) -> Played {
        while !self.queue.is_empty() {
            self.advance()?;
        }
        self.trace.clear();
        Ok(())
    }

    /// Runs the queue until it waits for the players.
    fn advance(&mut self) -> Played {
        let mission = self.reach.mission;
        while let Some(&id) = self.queue.front() {
            let Some(index) = self.next_action else {
                self.begin(id)?;
                if mission[id].text.is_blank() {
                    continue;
                }
                break;
            };
            let Some(action) = mission[id].actions.get(index) else {
                self.queue.pop_front();
                self.next_action = None;
                continue;
            };

            self.next_action = Some(index + 1);
            self.act(&action.kind)?;
            if waits(&action.kind) {
                break;
            }
        }
        Ok(())
    }

    fn begin(&mut self, event: EventId) -> Played {
        self.next_action = Some(0);
        self.trace.push(event);
        if self.trace.len() > ENDLESS + self.reach.mission.events.len() {
            return Err(Stop::Endless(std::mem::take(&mut self.trace)));
        }
        Ok(())
    }

    fn change(&mut self, trigger: TriggerId, change: Change) {
        let counter = &mut self.counters[trigger.index()];
        let value = match change {
            Change::Set(value) => value,
            Change::Add(step) => counter.saturating_add(step),
        };
        *counter = value.min(self.reach.mission[trigger].max.unwrap_or(i32::MAX));
    }

    fn press(&mut self, trigger: Ref, event: Ref) -> Played {
        self.fire(trigger)?;
        self.call(event)
    }

    fn fire(&mut self, trigger: Ref) -> Played {
        let Reachability { mission, links, .. } = self.reach;
        let Some(id) = mission.trigger(trigger) else {
            return Ok(());
        };

        self.change(id, Change::Add(1));
        self.call(mission[id].event)?;
        self.scan(&[])?;
        if mission[id].resets {
            self.counters[id.index()] = 0;
        }

        let leaving = &links.all[links.leaving(Origin::Firing(id))];
        if let Some(link) = leaving.iter().find(|link| link.effect == LinkEffect::Draw)
            && let Some(group) = mission.event_group(link.target)
        {
            self.draw(group)?;
        }
        Ok(())
    }

    fn draw(&mut self, id: EventGroupId) -> Played {
        let group = &self.reach.mission[id];
        if self.pools[id.index()].is_empty() && group.is_repeatable {
            self.pools[id.index()].clone_from(&group.members);
        }

        let index = self.players.draw(self.pools[id.index()].len());
        let Some(&member) = self.pools[id.index()].get(index) else {
            return Ok(());
        };
        if group.is_unique {
            self.pools[id.index()].swap_remove(index);
        }
        self.call(member)
    }

    fn act(&mut self, action: &'m ActionKind) -> Played {
        let mission = self.reach.mission;
        self.players.watch(action, mission, &self.counters);
        match action {
            ActionKind::Manage(switches) if switches.end_mission => return Err(Stop::Ended),
            ActionKind::Manage(switches) if switches.next_round => {
                self.round += 1;
                self.scan(&[])?;
            }
            ActionKind::ModifyCounters(changes) => {
                for edit in changes {
                    if let Some(trigger) = mission.trigger(edit.trigger) {
                        self.change(trigger, edit.change);
                    }
                }
                self.scan(&[])?;
            }
            ActionKind::Question {
                text,
                buttons,
                can_cancel,
            } if !text.is_blank() => self.choose(text, buttons, *can_cancel)?,
            ActionKind::NumberPrompt {
                text,
                ranges,
                otherwise,
            } => self.enter_number(text, ranges, otherwise)?,
            ActionKind::DeployEnemy(enemy) => self.groups.push(Hooks::of_defeat(&enemy.deployment.group)),
            ActionKind::DeployCustom(custom) => self.groups.push(Hooks::of_defeat(&custom.deployment.group)),
            ActionKind::DeployAlly(ally) => {
                let (trigger, event) = (ally.defeated_trigger, ally.defeated_event);
                self.groups.push((&ally.name, Hooks { trigger, event }));
            }
            ActionKind::Map {
                show_section,
                hide_section,
                ..
            } => {
                self.set_shown(*show_section, true);
                self.set_shown(*hide_section, false);
            }
            ActionKind::ModifyEntities(changes) => {
                for change in changes {
                    if let Some(entity) = mission.entity(change.entity) {
                        self.entities[entity.index()] = &change.properties;
                    }
                }
            }
            ActionKind::Draw { group } => {
                if let Some(group) = mission.event_group(*group) {
                    self.draw(group)?;
                }
            }
            ActionKind::Query { trigger, event, .. } if self.players.draw(2) == 0 => {
                self.call(*event)?;
                self.fire(*trigger)?;
            }
            ActionKind::RoundLimit { change, event } => self.change_limit(*change, *event),
            &ActionKind::Countdown {
                rounds: rounds @ 0..,
                trigger,
                event,
                ..
            } => {
                self.countdowns.push(Countdown {
                    last_round: self.round.saturating_add(rounds),
                    hooks: Hooks { trigger, event },
                });
            }
            _ => {}
        }
        Ok(())
    }

    fn enter_number(&mut self, text: &str, ranges: &[InputRange], otherwise: &Reply) -> Played {
        let reply = ranges
            .get(self.players.enter(text, ranges))
            .map_or(otherwise, |range| &range.reply);
        self.press(reply.trigger, reply.event)
    }

    fn set_shown(&mut self, section: Ref, is_shown: bool) {
        if let Some(section) = self.reach.mission.section(section) {
            self.sections[section.index()] = is_shown;
        }
    }

    fn change_limit(&mut self, change: LimitChange, event: Ref) {
        self.round_limit = match change {
            LimitChange::Disable => None,
            LimitChange::Set(limit) => Some(limit),
            LimitChange::Add(rounds) => self.round_limit.map(|limit| limit.saturating_add(rounds)),
        };
        if event.is_set() {
            self.round_limit_event = event;
        }
    }
}

/// Whether the app stops at an action until the players have seen it. It runs straight through the others.
fn waits(action: &ActionKind) -> bool {
    match action {
        ActionKind::Say(text) | ActionKind::Question { text, .. } => !text.is_blank(),
        ActionKind::Objective { .. } | ActionKind::NumberPrompt { .. } | ActionKind::Map { .. } => true,
        ActionKind::DeployEnemy(_) | ActionKind::DeployAlly(_) | ActionKind::DeployCustom(_) => true,
        ActionKind::OptionalDeployment { .. } | ActionKind::RandomDeployment { .. } => true,
        // It tells of each token that it adds to the map.
        ActionKind::ModifyEntities(changes) => changes.iter().any(|change| change.properties.is_active),
        _ => false,
    }
}
