//! The mission as a graph: everything that one part of it does to another.

use crate::ic2::check::buttons::{self, Obstacle};
use crate::ic2::check::titled;
use crate::ic2::{
    Action, ActionKind, Button, Change, EntityId, EntityProperties, EventGroupId, EventId, Group, LimitChange,
};
use crate::ic2::{Destination, EntityChange, Mission, Ref, TriggerId};
use foldhash::HashMap;
use std::ops::Range;

/// Something that happens, and sets its links off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Origin {
    Setup,
    Event(EventId),
    /// The players select an entity while it is in the state with this index.
    Prompt(usize),
    Firing(TriggerId),
    Draw(EventGroupId),
}

/// What following a link does to its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LinkEffect {
    Call,
    Fire,
    Draw,
    Change(Change),
    /// Puts the entity in the state with this index.
    SetState(usize),
    ShowSection,
    HideSection,
    ShowTile,
    HideTile,
    DeployAt,
}

/// The field that holds a link, with the author's label for it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Via<'m> {
    Start,
    RoundLimit,
    Button(&'m str),
    Answer,
    Defeat(&'m str),
    Points(&'m str),
    /// An action, with the stale copy of the target's name if the file keeps one.
    Action(&'m str),
    Countdown,
    Trigger,
    Group,
}

/// One reference from a part of the mission to another, such as a button's to the event that it calls.
#[derive(Debug)]
pub(crate) struct Link<'m> {
    pub origin: Origin,
    pub effect: LinkEffect,
    pub target: Ref,
    pub via: Via<'m>,
    /// Why the app never follows the link, even if its origin happens.
    pub obstacle: Option<Obstacle>,
}

/// An entity's properties, at the start or as an action leaves them.
pub(crate) struct EntityState<'m> {
    pub entity: EntityId,
    pub properties: &'m EntityProperties,
    pub set_by: Option<EventId>,
}

pub(crate) struct Links<'m> {
    mission: &'m Mission,
    pub all: Vec<Link<'m>>,
    /// Every state of every entity. An entity's first state has the same index as the entity.
    pub states: Vec<EntityState<'m>>,
    by_origin: HashMap<Origin, Range<usize>>,
    /// While the graph is built, the origin of the links that are being added.
    origin: Origin,
}

impl<'m> Links<'m> {
    pub(crate) fn of(mission: &'m Mission) -> Self {
        let first_states = mission.each_entity().map(|(id, entity)| EntityState {
            entity: id,
            properties: &entity.properties,
            set_by: None,
        });
        let mut links = Self {
            mission,
            all: Vec::new(),
            states: first_states.collect(),
            by_origin: HashMap::default(),
            origin: Origin::Setup,
        };

        links.setup();
        for (id, _) in mission.each_event() {
            links.event(id);
        }

        // The events have added the states that they set, so every prompt is known by now.
        for index in 0..links.states.len() {
            let EntityState { entity, properties, .. } = links.states[index];
            links.origin = Origin::Prompt(index);
            links.buttons(
                &properties.buttons,
                buttons::prompt_obstacle(&mission[entity], properties),
            );
        }
        links.triggers_and_groups();
        links
    }

    /// The indices in `all` of the links that `origin` sets off.
    pub(crate) fn leaving(&self, origin: Origin) -> Range<usize> {
        self.by_origin.get(&origin).cloned().unwrap_or_default()
    }

    fn add(&mut self, effect: LinkEffect, target: Ref, via: Via<'m>, obstacle: Option<Obstacle>) {
        if target.is_set() {
            let index = self.all.len();
            self.by_origin.entry(self.origin).or_insert(index..index).end = index + 1;
            self.all.push(Link {
                origin: self.origin,
                effect,
                target,
                via,
                obstacle,
            });
        }
    }

    /// Adds the links for a trigger to fire and an event to call, which the file mostly gives as a pair.
    fn hooks(&mut self, trigger: Ref, event: Ref, via: Via<'m>, obstacle: Option<Obstacle>) {
        self.add(LinkEffect::Fire, trigger, via, obstacle);
        self.add(LinkEffect::Call, event, via, obstacle);
    }

    fn setup(&mut self) {
        let mission = self.mission;
        let properties = &self.mission.properties;
        self.add(LinkEffect::Call, properties.starting_event, Via::Start, None);
        self.add(
            LinkEffect::Call,
            properties.round_limit_event,
            Via::RoundLimit,
            self.limit_obstacle(),
        );

        for group in &mission.initial_groups {
            self.group(group, &group.destination());
        }
    }

    fn event(&mut self, id: EventId) {
        self.origin = Origin::Event(id);
        let actions = &self.mission[id].actions;
        let end = actions.iter().position(Action::ends_mission);

        for (index, action) in actions.iter().enumerate() {
            let first = self.all.len();
            self.action(id, &action.kind);

            // Ending the mission skips the later actions, and discards what the earlier ones queued.
            let Some(end) = end else { continue };
            for link in &mut self.all[first..] {
                let queues = matches!(
                    link.effect,
                    LinkEffect::Call | LinkEffect::Fire | LinkEffect::Draw | LinkEffect::Change(_)
                );
                if index > end {
                    link.obstacle = Some(Obstacle::AfterEnd);
                } else if queues && link.obstacle.is_none() {
                    link.obstacle = Some(Obstacle::Discarded);
                }
            }
        }
    }

    fn limit_obstacle(&self) -> Option<Obstacle> {
        let sets_one = |action: &Action| {
            matches!(
                action.kind,
                ActionKind::RoundLimit {
                    change: LimitChange::Set(_) | LimitChange::Add(1..),
                    ..
                }
            )
        };

        let has_limit = self.mission.properties.round_limit.is_some_and(|limit| limit > 0)
            || self
                .mission
                .events
                .iter()
                .flat_map(|event| &event.actions)
                .any(sets_one);
        (!has_limit).then_some(Obstacle::NoLimit)
    }

    fn triggers_and_groups(&mut self) {
        let mission = self.mission;
        let mut drawn = HashMap::default();
        for group in &mission.event_groups {
            drawn.entry(group.trigger.guid).or_insert(Ref {
                span: group.trigger.span,
                ..group.guid
            });
        }

        for (id, trigger) in mission.each_trigger() {
            self.origin = Origin::Firing(id);
            self.add(LinkEffect::Call, trigger.event, Via::Trigger, None);
            if let Some(&group) = drawn.get(&trigger.guid.guid) {
                self.add(LinkEffect::Draw, group, Via::Trigger, None);
            }
        }

        for (id, group) in mission.each_event_group() {
            self.origin = Origin::Draw(id);
            for &member in &group.members {
                self.add(LinkEffect::Call, member, Via::Group, None);
            }
        }
    }

    fn buttons(&mut self, buttons: &'m [Button], obstacle: Option<Obstacle>) {
        for button in buttons {
            self.hooks(button.trigger, button.event, Via::Button(&button.label), obstacle);
        }
    }

    fn group(&mut self, group: &'m Group, destination: &Destination) {
        self.hooks(
            group.defeated_trigger,
            group.defeated_event,
            Via::Defeat(&group.card.name),
            None,
        );
        self.destination(destination, &group.card.name);
    }

    fn destination(&mut self, destination: &Destination, name: &'m str) {
        if let Destination::Points(points) = destination {
            for &point in points {
                self.add(LinkEffect::DeployAt, point, Via::Points(name), None);
            }
        }
    }

    fn action(&mut self, event: EventId, action: &'m ActionKind) {
        let plain = Via::Action("");
        match action {
            ActionKind::ModifyCounters(changes) => {
                for edit in changes {
                    let via = Via::Action(&edit.trigger_name);
                    self.add(LinkEffect::Change(edit.change), edit.trigger, via, None);
                }
            }
            ActionKind::Question { text, buttons, .. } => {
                self.buttons(buttons, buttons::content_obstacle(text, buttons))
            }
            ActionKind::DeployEnemy(enemy) => self.group(&enemy.deployment.group, &enemy.deployment.destination),
            ActionKind::DeployCustom(custom) => self.group(&custom.deployment.group, &custom.deployment.destination),
            ActionKind::DeployAlly(ally) => {
                let name = if ally.name.is_blank() {
                    &ally.card_id
                } else {
                    &ally.name.text
                };
                self.hooks(ally.defeated_trigger, ally.defeated_event, Via::Defeat(name), None);
                self.destination(&ally.destination, name);
            }
            ActionKind::OptionalDeployment { destination, .. } | ActionKind::RandomDeployment { destination, .. } => {
                self.destination(destination, "")
            }
            ActionKind::Map {
                show_section,
                hide_section,
                show_tile,
                hide_tile,
            } => {
                self.add(LinkEffect::ShowSection, *show_section, plain, None);
                self.add(LinkEffect::HideSection, *hide_section, plain, None);
                self.add(LinkEffect::ShowTile, *show_tile, plain, None);
                self.add(LinkEffect::HideTile, *hide_tile, plain, None);
            }
            ActionKind::ModifyEntities(changes) => {
                for change in changes {
                    self.entity_change(event, change);
                }
            }
            ActionKind::Draw { group } => self.add(LinkEffect::Draw, *group, plain, None),
            ActionKind::NumberPrompt { ranges, otherwise, .. } => {
                let taken = buttons::ranges_taken(ranges);
                for (reply, taken) in ranges.iter().map(|range| &range.reply).chain([otherwise]).zip(taken) {
                    let obstacle = (!taken).then_some(Obstacle::NoAnswer);
                    self.hooks(reply.trigger, reply.event, Via::Answer, obstacle);
                }
            }
            ActionKind::Query { trigger, event, .. } => self.hooks(*trigger, *event, plain, None),
            ActionKind::RoundLimit {
                change: LimitChange::Disable,
                ..
            }
            | ActionKind::Countdown { rounds: -1, .. } => {}
            ActionKind::RoundLimit { event, .. } => self.add(LinkEffect::Call, *event, Via::RoundLimit, None),
            ActionKind::Countdown { trigger, event, .. } => self.hooks(*trigger, *event, Via::Countdown, None),
            ActionKind::Manage(_)
            | ActionKind::MissionInfo(_)
            | ActionKind::Objective { .. }
            | ActionKind::Threat(_)
            | ActionKind::AddToHand(_)
            | ActionKind::Instructions { .. }
            | ActionKind::PriorityTarget { .. }
            | ActionKind::ReadyOrExhaust { .. }
            | ActionKind::Say(_)
            | ActionKind::Reposition(_)
            | ActionKind::ResetGroups(_)
            | ActionKind::RemoveGroups { .. }
            | ActionKind::Xp(_)
            | ActionKind::Credits { .. }
            | ActionKind::Fame { .. }
            | ActionKind::NextMission { .. }
            | ActionKind::Rewards(_) => {}
        }
    }

    fn entity_change(&mut self, event: EventId, change: &'m EntityChange) {
        let via = Via::Action(&change.properties.name);
        self.add(LinkEffect::SetState(self.states.len()), change.entity, via, None);
        if let Some(entity) = self.mission.entity(change.entity) {
            self.states.push(EntityState {
                entity,
                properties: &change.properties,
                set_by: Some(event),
            });
        }
    }

    /// The name of the event, entity, trigger or group that holds the link.
    pub(crate) fn holder(&self, link: &Link<'m>) -> &'m str {
        let mission = self.mission;
        match (link.origin, link.via) {
            (Origin::Setup, Via::Defeat(name) | Via::Points(name)) => name,
            (Origin::Setup, _) => &mission.properties.name,
            (Origin::Event(event), _) => &mission[event].name,
            (Origin::Prompt(state), _) => match self.states[state] {
                EntityState {
                    set_by: Some(event), ..
                } => &mission[event].name,
                EntityState { entity, .. } => &mission[entity].name,
            },
            (Origin::Firing(trigger), _) => &mission[trigger].name,
            (Origin::Draw(group), _) => &mission[group].name,
        }
    }

    /// Names the place that holds the link, as in `the button "Open" of the door "Vault"`.
    pub(crate) fn describe(&self, link: &Link<'m>) -> String {
        let holder = self.holder(link);
        match (link.via, link.origin) {
            (Via::Start, _) => "the mission's start".to_owned(),
            (Via::RoundLimit, _) => "the round limit".to_owned(),
            (Via::Button(label), Origin::Prompt(state)) => {
                format!(
                    "the button \"{label}\" of {}",
                    titled(&self.mission[self.states[state].entity])
                )
            }
            (Via::Button(label), _) => format!("the button \"{label}\" in \"{holder}\""),
            (Via::Answer, _) => format!("an answer in \"{holder}\""),
            (Via::Defeat(name), _) => format!("the defeat of {name}"),
            (Via::Points(name), _) if !name.is_empty() => format!("the deployment of {name}"),
            (Via::Points(_) | Via::Action(_), _) => format!("an action of \"{holder}\""),
            (Via::Countdown, _) => format!("the countdown in \"{holder}\""),
            (Via::Trigger, _) => format!("the trigger \"{holder}\""),
            (Via::Group, _) => format!("the event group \"{holder}\""),
        }
    }
}
