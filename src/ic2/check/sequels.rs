//! What sets off what, with how sure it is to. Counters are nodes of their own, so the graph grows only as the file does.

use super::analysis::links::{Link, LinkEffect, Origin, Via};
use super::analysis::reach::Reachability;
use crate::ic2::{Action, ActionKind, Change, Event, EventId, Ref, TriggerId};
use foldhash::{HashMap, HashSet};
use std::cell::Cell;

/// The edges that all the searches of one mission may follow. No real mission takes a hundredth of it.
const MOST_STEPS: usize = 2_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Node {
    /// A press of an entity's button, by the index of the entity's state and then of the button.
    Press(usize, usize),
    /// An answer to one of an event's prompts.
    Answer(EventId, usize),
    Happening(Origin),
    /// A counter takes this value.
    Value(TriggerId, i32),
    /// A counter moves by some step.
    Step(TriggerId),
}

impl Node {
    pub(super) fn event(id: EventId) -> Self {
        Self::Happening(Origin::Event(id))
    }
}

/// How one node leads to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Way {
    Direct,
    /// The players or chance pick one of several.
    Choice,
    /// Only if something else holds too.
    Guarded,
}

pub(super) const ANY_WAY: &[Way] = &[Way::Direct, Way::Choice, Way::Guarded];

type Edges = HashMap<Node, Vec<(Node, Way)>>;

/// What follows at once from each thing that can happen. Defeats, countdowns and the round limit come later, and are
/// left out.
pub(super) struct Sequels<'r, 'm> {
    pub reach: &'r Reachability<'m>,
    after: Edges,
    before: Edges,
    steps: Cell<usize>,
}

impl<'r, 'm> Sequels<'r, 'm> {
    pub(super) fn of(reach: &'r Reachability<'m>) -> Self {
        let mut sequels = Self {
            reach,
            after: Edges::default(),
            before: Edges::default(),
            steps: Cell::new(0),
        };

        for link in reach.followed() {
            sequels.add_link(link);
        }
        for (id, event) in reach.mission.each_event().filter(|&(id, _)| reach.runs(id)) {
            sequels.add_waits(id, event);
            sequels.add_answers(id, event);
        }
        for (id, _) in reach.mission.each_trigger() {
            sequels.add_change(Node::Happening(Origin::Firing(id)), id, Change::Add(1));
        }

        for (index, state) in reach.links.states.iter().enumerate() {
            let mut links = reach.links.all[reach.links.leaving(Origin::Prompt(index))].iter();
            if links.any(|link| reach.is_followed(link)) {
                for (number, button) in state.properties.buttons.iter().enumerate() {
                    sequels.add_hooks(Node::Press(index, number), button.trigger, button.event);
                }
            }
        }
        sequels
    }

    fn add(&mut self, from: Node, to: Node, way: Way) {
        self.after.entry(from).or_default().push((to, way));
        self.before.entry(to).or_default().push((from, way));
    }

    fn add_link(&mut self, link: &Link) {
        let mission = self.reach.mission;
        let way = match (link.via, link.origin) {
            (Via::Group, Origin::Draw(group)) if mission[group].members.len() > 1 => Way::Choice,
            // Of the actions, only a query calls and fires.
            (Via::Action(_), _) if matches!(link.effect, LinkEffect::Call | LinkEffect::Fire) => Way::Guarded,
            (Via::Action(_) | Via::Group | Via::Trigger, _) => Way::Direct,
            _ => return,
        };

        let from = Node::Happening(link.origin);
        if let LinkEffect::Change(change) = link.effect
            && let Some(trigger) = mission.trigger(link.target)
        {
            self.add_change(from, trigger, change);
        } else if let Some(to) = self.target(link) {
            self.add(from, to, way);
        }
    }

    /// What a link calls, fires or draws from.
    pub(super) fn target(&self, link: &Link) -> Option<Node> {
        let mission = self.reach.mission;
        let origin = match link.effect {
            LinkEffect::Call => Origin::Event(mission.event(link.target)?),
            LinkEffect::Fire => Origin::Firing(mission.trigger(link.target)?),
            LinkEffect::Draw => Origin::Draw(mission.event_group(link.target)?),
            _ => return None,
        };
        Some(Node::Happening(origin))
    }

    /// The value that a change gives a counter that has not moved yet.
    pub(super) fn first_value(&self, trigger: TriggerId, change: Change) -> i32 {
        match change {
            Change::Set(value) => value,
            Change::Add(step) => self.reach.mission[trigger].initial.saturating_add(step),
        }
    }

    fn add_change(&mut self, from: Node, trigger: TriggerId, change: Change) {
        self.add(
            from,
            Node::Value(trigger, self.first_value(trigger, change)),
            Way::Direct,
        );
        if matches!(change, Change::Add(_)) {
            self.add(from, Node::Step(trigger), Way::Guarded);
        }
    }

    fn add_waits(&mut self, id: EventId, event: &Event) {
        let needs_more = event.needs_all && event.waits.len() + event.conditions.len() > 1;
        let way = if needs_more { Way::Guarded } else { Way::Direct };
        for wait in &event.waits {
            if let Some(trigger) = self.reach.mission.trigger(wait.trigger) {
                let value = Node::Value(trigger, wait.value);
                self.add(Node::Step(trigger), value, Way::Guarded);
                self.add(value, Node::event(id), way);
            }
        }
    }

    fn add_answers(&mut self, id: EventId, event: &Event) {
        let mut answers = Vec::new();
        for action in &event.actions {
            match &action.kind {
                ActionKind::Question { buttons, .. } => {
                    answers.extend(buttons.iter().map(|button| (button.trigger, button.event)));
                }
                ActionKind::NumberPrompt { ranges, otherwise, .. } => {
                    let replies = ranges.iter().map(|range| &range.reply).chain([otherwise]);
                    answers.extend(replies.map(|reply| (reply.trigger, reply.event)));
                }
                _ => {}
            }
        }

        for (number, (trigger, called)) in answers.into_iter().enumerate() {
            self.add(Node::event(id), Node::Answer(id, number), Way::Choice);
            self.add_hooks(Node::Answer(id, number), trigger, called);
        }
    }

    fn add_hooks(&mut self, from: Node, trigger: Ref, event: Ref) {
        let mission = self.reach.mission;
        let fired = mission.trigger(trigger).map(Origin::Firing);
        for origin in fired.into_iter().chain(mission.event(event).map(Origin::Event)) {
            if self.reach.happens(origin) {
                self.add(from, Node::Happening(origin), Way::Direct);
            }
        }
    }

    pub(super) fn next(&self, node: Node) -> &[(Node, Way)] {
        self.after.get(&node).map_or(&[], Vec::as_slice)
    }

    /// The events that can run and that end the mission.
    pub(super) fn endings(&self) -> Vec<Node> {
        let events = self.reach.mission.each_event();
        let endings =
            events.filter(|&(id, event)| self.reach.runs(id) && event.actions.iter().any(Action::ends_mission));
        endings.map(|(id, _)| Node::event(id)).collect()
    }

    /// The nodes, and all that follows from them by these ways. Returns `None` once the searches have taken too long.
    pub(super) fn following(&self, starts: &[Node], ways: &[Way]) -> Option<HashSet<Node>> {
        self.search(&self.after, starts, ways)
    }

    /// The nodes, and all that leads to them by these ways. Returns `None` once the searches have taken too long.
    pub(super) fn leading_to(&self, ends: &[Node], ways: &[Way]) -> Option<HashSet<Node>> {
        self.search(&self.before, ends, ways)
    }

    /// Counts work against the limit. Returns `None` if it is used up.
    pub(super) fn spend(&self, steps: usize) -> Option<()> {
        self.steps.set(self.steps.get().saturating_add(steps));
        (self.steps.get() <= MOST_STEPS).then_some(())
    }

    fn search(&self, edges: &Edges, starts: &[Node], ways: &[Way]) -> Option<HashSet<Node>> {
        self.spend(starts.len())?;
        let mut found: HashSet<Node> = starts.iter().copied().collect();
        let mut open = starts.to_vec();
        while let Some(node) = open.pop() {
            let Some(neighbours) = edges.get(&node) else { continue };
            self.spend(neighbours.len())?;
            for &(other, way) in neighbours {
                if ways.contains(&way) && found.insert(other) {
                    open.push(other);
                }
            }
        }
        Some(found)
    }
}
