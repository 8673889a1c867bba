//! Plays a mission's events as the app's queue does, with random players.

use super::links::{LinkEffect, Origin};
use super::reach::Reachability;
use crate::ic2::check::buttons;
use crate::ic2::{
    ActionKind, Button, Change, EntityProperties, Event, EventGroupId, EventId, Group, InputRange, LimitChange, Ref,
    Reply, TriggerId, When,
};
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use std::collections::VecDeque;

/// The most moves that the players make in one game.
const MOVES: usize = 80;
/// A run of events counts as endless once it is this much longer than the mission's list of events.
const ENDLESS: usize = 1000;

/// Why a game stopped early.
pub(crate) enum Stop {
    Ended,
    /// The events of the endless stretch, in the order that they ran.
    Endless(Vec<EventId>),
}

type Played = Result<(), Stop>;

/// A trigger to fire and an event to call. Either may be null.
#[derive(Clone, Copy)]
struct Hooks {
    trigger: Ref,
    event: Ref,
}

impl Hooks {
    fn of_defeat(group: &Group) -> Self {
        Self {
            trigger: group.defeated_trigger,
            event: group.defeated_event,
        }
    }
}

struct Countdown {
    last_round: i32,
    hooks: Hooks,
}

/// One game, of which only the events and what they read are modelled.
pub(crate) struct Playthrough<'r, 'm> {
    reach: &'r Reachability<'m>,
    first_in_first_out: bool,
    rng: Pcg64Mcg,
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
    /// What the defeat of each group in play sets off.
    groups: Vec<Hooks>,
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

impl<'r, 'm> Playthrough<'r, 'm> {
    pub(crate) fn new(reach: &'r Reachability<'m>, first_in_first_out: bool, seed: u64) -> Self {
        let mission = reach.mission;
        Self {
            reach,
            first_in_first_out,
            rng: Pcg64Mcg::seed_from_u64(seed),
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

    /// Plays the game until it stops, or until its `work` passes `budget`. `player_conditions` are the conditions that
    /// the players can bring about.
    pub(crate) fn play(&mut self, player_conditions: &[&'m When], budget: usize) -> Played {
        self.call(self.reach.mission.properties.starting_event)?;
        self.start_round()?;
        for _ in 0..MOVES {
            if self.work > budget {
                break;
            }

            // Of 16 moves, 4 end the round, 2 defeat a group, 1 meets a condition, and the rest press a button.
            match self.random_below(16) {
                0..4 => self.end_round()?,
                4..6 if !self.groups.is_empty() => {
                    let group = self.random_below(self.groups.len());
                    let Hooks { trigger, event } = self.groups.swap_remove(group);
                    self.press(trigger, event)?;
                }
                6 if !player_conditions.is_empty() => {
                    let when = player_conditions[self.random_below(player_conditions.len())];
                    let is_momentary = matches!(
                        when,
                        When::Activation(_) | When::AllGroupsDefeated | When::AnyHeroWounded | When::AnyHeroDefeated
                    );
                    if !is_momentary {
                        self.lasting.push(when);
                    }
                    self.scan(std::slice::from_ref(when))?;
                }
                _ => self.select()?,
            }
            self.finish()?;
        }
        Ok(())
    }

    fn random_below(&mut self, bound: usize) -> usize {
        (self.rng.next_u64() % bound.max(1) as u64) as usize
    }

    /// Selects an entity that has a prompt, and presses one of its buttons.
    fn select(&mut self) -> Played {
        let mission = self.reach.mission;
        self.work += self.entities.len();

        let mut prompts = Vec::new();
        for (entity, &properties) in mission.entities.iter().zip(&self.entities) {
            let has_prompt = !properties.buttons.is_empty() && buttons::prompt_obstacle(entity, properties).is_none();
            if has_prompt
                && mission
                    .section(entity.section)
                    .is_some_and(|section| self.sections[section.index()])
            {
                prompts.push(properties);
            }
        }

        match prompts.get(self.random_below(prompts.len())) {
            Some(properties) => self.choose(&properties.buttons, false),
            None => Ok(()),
        }
    }

    fn choose(&mut self, buttons: &[Button], can_cancel: bool) -> Played {
        let shown = &buttons[..buttons.len().min(Button::MOST)];
        match shown.get(self.random_below(shown.len() + usize::from(can_cancel))) {
            Some(button) => self.press(button.trigger, button.event),
            None => Ok(()),
        }
    }

    fn start_round(&mut self) -> Played {
        self.scan(&[When::StartOfEachRound, When::StartOfRound(self.round)])?;
        self.finish()
    }

    fn end_round(&mut self) -> Played {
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
            let is_instant = matches!(
                action.kind,
                ActionKind::Manage(_) | ActionKind::ModifyCounters(_) | ActionKind::Threat(_) | ActionKind::Draw { .. }
            );
            if !is_instant {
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

        let index = self.random_below(self.pools[id.index()].len());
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
            } if !text.is_blank() => self.choose(buttons, *can_cancel)?,
            ActionKind::NumberPrompt { ranges, otherwise, .. } => self.enter_number(ranges, otherwise)?,
            ActionKind::DeployEnemy(enemy) => self.groups.push(Hooks::of_defeat(&enemy.deployment.group)),
            ActionKind::DeployCustom(custom) => self.groups.push(Hooks::of_defeat(&custom.deployment.group)),
            ActionKind::DeployAlly(ally) => self.groups.push(Hooks {
                trigger: ally.defeated_trigger,
                event: ally.defeated_event,
            }),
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
            ActionKind::Query { trigger, event, .. } if self.random_below(2) == 0 => {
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

    fn enter_number(&mut self, ranges: &[InputRange], otherwise: &Reply) -> Played {
        let replies = ranges.iter().map(|range| &range.reply).chain([otherwise]);
        let possible: Vec<_> = replies
            .zip(buttons::ranges_taken(ranges))
            .filter(|&(_, is_taken)| is_taken)
            .collect();
        let (reply, _) = possible[self.random_below(possible.len())];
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
