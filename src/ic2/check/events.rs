//! Events that never run, and why: `unreachable-event` and `no-ending`.

use super::analysis::links::{Link, LinkEffect, Origin};
use super::analysis::reach::{self, Reachability};
use super::buttons::Obstacle;
use super::{MOST_REASONS, titled, warn};
use crate::finding::{Finding, Kind, Span};
use crate::ic2::{Action, EntityKind, EventId, Guid, TriggerId, Wait};
use crate::words;
use foldhash::HashMap;

/// When more than this many events never run because of one event, they are a note on it and not findings of their own.
const MOST_FOLLOWERS: usize = 5;

/// Works out why an event never runs.
struct Diagnosis<'r, 'm> {
    reach: &'r Reachability<'m>,
    /// The mission's links, by the GUID of their target.
    incoming: HashMap<Guid, Vec<&'r Link<'m>>>,
}

pub(super) fn check(reach: &Reachability, findings: &mut Vec<Finding>) {
    findings.extend(no_ending(reach));

    let mission = reach.mission;
    let dead: Vec<EventId> = mission
        .each_event()
        .map(|(id, _)| id)
        .filter(|&id| !reach.runs(id))
        .collect();
    if dead.is_empty() {
        return;
    }

    let diagnosis = Diagnosis::new(reach);
    for chain in diagnosis.chains(&dead) {
        if chain.len() <= MOST_FOLLOWERS + 1 {
            findings.extend(chain.into_iter().map(|event| diagnosis.finding(event)));
            continue;
        }

        let followers = &chain[1..];
        let count = words::count(followers.len(), "other event");
        let names = words::list(
            followers
                .iter()
                .map(|&event| format!("\"{}\"", mission[event].name.text)),
            "and",
        );
        let mut finding = diagnosis.finding(chain[0]);
        finding.notes.push(format!("so {count} never run either: {names}"));
        findings.push(finding);
    }
}

fn no_ending(reach: &Reachability) -> Option<Finding> {
    let mission = reach.mission;
    let endings = || {
        mission
            .each_event()
            .filter(|(_, event)| event.actions.iter().any(Action::ends_mission))
    };

    if endings().any(|(id, _)| reach.runs(id)) {
        return None;
    }

    let (message, help) = match endings().next() {
        Some(_) => (
            "no event that ends the mission can run",
            "see why under `unreachable-event`",
        ),
        None => (
            "nothing ends the mission",
            "give an event a Mission Management action that ends it; the round limit only calls an event",
        ),
    };

    let mut finding = Kind::NoEnding
        .at(mission.properties.span, message)
        .about(&mission.properties.name.text)
        .help(help);
    for (_, event) in endings().take(MOST_REASONS) {
        finding = finding.because(event.name.span, "this would end it");
    }
    Some(finding)
}

impl<'r, 'm> Diagnosis<'r, 'm> {
    fn new(reach: &'r Reachability<'m>) -> Self {
        let mut incoming = HashMap::<Guid, Vec<_>>::default();
        for link in &reach.links.all {
            incoming.entry(link.target.guid).or_default().push(link);
        }
        Self { reach, incoming }
    }

    /// Groups the events that never run. Each group is one event, and then those that never run because of it.
    fn chains(&self, dead: &[EventId]) -> Vec<Vec<EventId>> {
        let count = self.reach.mission.events.len();
        let mut followers = vec![Vec::new(); count];
        let mut roots = Vec::new();
        for &event in dead {
            match self.upstream(event) {
                Some(cause) => followers[cause.index()].push(event),
                None => roots.push(event),
            }
        }

        // Events that only lead to each other have no root, so the first of them stands for one.
        let mut is_placed = vec![false; count];
        let mut chains = Vec::new();
        for &root in roots.iter().chain(dead) {
            let mut chain = Vec::new();
            let mut open = vec![root];
            while let Some(event) = open.pop() {
                if !is_placed[event.index()] {
                    is_placed[event.index()] = true;
                    chain.push(event);
                    open.extend(followers[event.index()].iter().rev());
                }
            }
            if !chain.is_empty() {
                chains.push(chain);
            }
        }
        chains
    }

    fn links_to(&self, guid: Guid) -> impl Iterator<Item = &'r Link<'m>> {
        self.incoming.get(&guid).into_iter().flatten().copied()
    }

    /// The event's waits that never hold, each with its trigger.
    fn unmet(&self, id: EventId) -> impl Iterator<Item = (&'m Wait, TriggerId)> {
        let reach = self.reach;
        let mission = self.reach.mission;
        let unmet = mission[id]
            .waits
            .iter()
            .filter(move |wait| !reach.may_hold(&mission[id], wait));
        unmet.filter_map(move |wait| Some((wait, mission.trigger(wait.trigger)?)))
    }

    /// Another event that never runs, and would lead to this one.
    fn upstream(&self, id: EventId) -> Option<EventId> {
        let counters = self.unmet(id).map(|(wait, _)| wait.trigger.guid);
        let ways = [self.reach.mission[id].guid.guid].into_iter().chain(counters);
        let incoming_links = ways.flat_map(|guid| self.links_to(guid).take(MOST_REASONS));
        incoming_links
            .filter_map(|link| self.blocking_event(link, 0))
            .find(|&cause| cause != id)
    }

    /// The event that never runs and so keeps this link from being followed.
    fn blocking_event(&self, link: &Link, depth: usize) -> Option<EventId> {
        let mission = self.reach.mission;
        let further = |guid| {
            self.links_to(guid)
                .take(MOST_REASONS)
                .find_map(|link| self.blocking_event(link, depth + 1))
        };

        // The longest way is a prompt, a firing and a draw, and then the section of the prompt.
        if link.obstacle.is_some() || self.reach.happens(link.origin) || depth > 3 {
            return None;
        }

        match link.origin {
            Origin::Setup => None,
            Origin::Event(event) => Some(event),
            Origin::Prompt(index) => {
                let state = &self.reach.links.states[index];
                let setter = state.set_by.filter(|&event| !self.reach.runs(event));
                setter.or_else(|| further(mission[state.entity].section.guid))
            }
            Origin::Firing(trigger) => further(mission[trigger].guid.guid),
            Origin::Draw(group) => further(mission[group].guid.guid),
        }
    }

    fn finding(&self, id: EventId) -> Finding {
        let event = &self.reach.mission[id];
        let message = format!("the event \"{}\" can never run", event.name.text);
        let mut finding = warn(Kind::UnreachableEvent, event.name.span, &event.name, message);
        let callers = self
            .links_to(event.guid.guid)
            .filter(|link| !self.reach.is_followed(link));
        finding.reasons.extend(
            callers
                .take(MOST_REASONS)
                .map(|link| self.not_followed(link, "calls it")),
        );

        let has_callers = !finding.reasons.is_empty();
        finding.reasons.extend(self.conditions(id));
        finding.notes.extend(self.consequences(id));
        let (label, help) = match (has_callers, event.conditions.is_empty() && event.waits.is_empty()) {
            _ if self.reach.called[id.index()] => (
                "it is set aside until the end of the round, and then fails its test",
                "change its conditions, or let any one of them do",
            ),
            (false, true) => (
                "nothing calls it, and it has no conditions",
                "call it from a button, prompt or trigger, give it a condition, or delete it",
            ),
            (true, true) => (
                "nothing that calls it can happen",
                "put right what should call it, or delete it",
            ),
            (_, false) => (
                "its conditions never hold",
                "change its conditions, or what they wait on",
            ),
        };
        finding.label(label).help(help)
    }

    /// A reason for a finding: where the link is, and why it is never followed.
    fn not_followed(&self, link: &Link<'m>, verb: &str) -> (Span, String) {
        let reach = self.reach;
        let mission = self.reach.mission;
        let never_runs = |event: EventId| format!("\"{}\" never runs", mission[event].name.text);
        let obstacle = match (link.obstacle, link.origin) {
            (Some(Obstacle::Inactive), Origin::Prompt(_)) => "it is inactive while it has this button".to_owned(),
            (Some(obstacle), _) => obstacle.reason().to_owned(),
            (None, Origin::Event(event)) => never_runs(event),
            (None, Origin::Prompt(state)) => match reach.links.states[state].set_by {
                Some(event) if !reach.runs(event) => format!("{} to give it that button", never_runs(event)),
                _ => "it never shows".to_owned(),
            },
            (None, Origin::Firing(_)) => "nothing fires it; setting its value is not firing".to_owned(),
            (None, Origin::Draw(_) | Origin::Setup) => "nothing draws from it".to_owned(),
        };

        (
            link.target.span,
            format!("{} {verb}, but {obstacle}", reach.links.describe(link)),
        )
    }

    /// The reasons why the event's conditions never hold.
    fn conditions(&self, id: EventId) -> Vec<(Span, String)> {
        let mission = self.reach.mission;
        let event = &mission[id];
        if let Some(condition) = reach::lapsed_condition(event) {
            let reason = "this is false again when the event is tested at the end of the round";
            return vec![(condition.span, reason.into())];
        }

        if event.needs_all
            && let Some([first, second]) = reach::contradiction(mission, event)
        {
            return vec![
                (first, "it needs this".into()),
                (second, "and this, which never holds at the same time".into()),
            ];
        }

        let mut reasons = Vec::new();
        for condition in &event.conditions {
            if !reach::is_possible(&condition.when) {
                reasons.push((condition.span, "the first round is 1".to_owned()));
            }
        }

        for (wait, trigger) in self.unmet(id).take(MOST_REASONS) {
            reasons.extend(self.why_unmet(wait, trigger));
        }
        reasons.sort();
        reasons.dedup();
        reasons
    }

    fn why_unmet(&self, wait: &Wait, id: TriggerId) -> Vec<(Span, String)> {
        let trigger = &self.reach.mission[id];
        let name = &trigger.name.text;
        let instead = match self.reach.values[id.index()].all() {
            Some(values) if values.len() <= 8 => format!("it is only ever {}", words::list(values, "or")),
            _ => "nothing brings it to exactly that".to_owned(),
        };
        let mut reasons = vec![(
            wait.span,
            format!("it waits for \"{name}\" to be {}, but {instead}", wait.value),
        )];

        if let Some(max) = trigger.max
            && max < wait.value
        {
            reasons.push((trigger.max_span, format!("\"{name}\" stops at {max}")));
        }

        if let Some(link) = self
            .links_to(wait.trigger.guid)
            .find(|link| !self.reach.is_followed(link))
        {
            reasons.push(self.not_followed(link, "changes it"));
        }
        reasons
    }

    /// A note for each thing that only this event would show or open.
    fn consequences(&self, id: EventId) -> impl Iterator<Item = String> {
        let reach = self.reach;
        let mission = self.reach.mission;
        reach.links.all[reach.links.leaving(Origin::Event(id))]
            .iter()
            .filter_map(move |link| match link.effect {
                LinkEffect::SetState(state) => {
                    let entity = mission.entity(link.target)?;
                    let verb = match mission[entity].kind {
                        EntityKind::Door => "opens",
                        EntityKind::DeploymentPoint(_) => "becomes active",
                        _ => "shows",
                    };
                    let is_lost = reach.links.states[state].properties.is_active && !reach.is_ever_active(entity);
                    is_lost.then(|| format!("so {} never {verb}", titled(&mission[entity])))
                }
                LinkEffect::ShowSection => {
                    let section = mission
                        .section(link.target)
                        .filter(|section| !reach.sections_shown[section.index()])?;
                    Some(format!("so the section \"{}\" never shows", mission[section].name.text))
                }
                _ => None,
            })
    }
}
