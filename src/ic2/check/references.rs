//! What the file names and does not hold: `dangling-reference` and `missing-field`.

use super::analysis::links::{Link, LinkEffect, Origin, Via};
use super::analysis::reach::Reachability;
use super::{titled, warn};
use crate::finding::{Finding, Kind};
use crate::ic2::{EntityKind, Mission, Need, Omission, Ref};
use foldhash::HashSet;

const HELP: &str = "choose it again in the editor, or remove the reference";

pub(super) fn omissions(mission: &Mission) -> Vec<Finding> {
    mission.omissions.iter().map(missing_field).collect()
}

fn missing_field(omission: &Omission) -> Finding {
    let key = omission.key;
    let message = match &omission.holder {
        Some(holder) => format!("\"{holder}\" has no `{key}`"),
        None => format!("the mission has no `{key}`"),
    };
    let empty = match key {
        "missionInfo" => "\"\"",
        "missionProperties" => "{ \"missionInfo\": \"\" }",
        _ => "[]",
    };

    let finding = Kind::MissingField
        .at(omission.span, message)
        .about(omission.holder.as_deref().unwrap_or(key))
        .help(format!("add `\"{key}\": {empty}`"));
    match omission.need {
        Need::AtStart => finding.label("the app cannot start the mission"),
        Need::WhenEventRuns => finding.label("the app fails if this event runs").warning(),
    }
}

pub(super) fn check(reach: &Reachability, findings: &mut Vec<Finding>) {
    let mut seen = HashSet::default();
    for link in &reach.links.all {
        // The members of an event group are read at setup, whether or not it is ever drawn from.
        let is_read = reach.is_followed(link) || matches!(link.via, Via::Group);
        if is_read
            && let Some((noun, outcome)) = missing_target(reach.mission, link)
            && seen.insert((reach.links.holder(link), link.target.guid))
        {
            findings.push(dangling_link(reach, link, noun, outcome));
        }
    }
    unlinked(reach, findings);
    findings.extend(no_placeholder(reach));
}

/// If the link's target is not in the mission, what sort of thing it should be and what the app does without it.
fn missing_target(mission: &Mission, link: &Link) -> Option<(&'static str, &'static str)> {
    const NOTHING: &str = "the app does nothing here";
    let target = link.target;
    let (is_there, noun, outcome) = match link.effect {
        LinkEffect::Call if matches!(link.via, Via::Group) => (
            mission.event(target).is_some(),
            "an event",
            "the app cannot start the mission",
        ),
        LinkEffect::Call => (
            mission.event(target).is_some(),
            "an event",
            "the players get an error dialog",
        ),
        LinkEffect::Fire | LinkEffect::Change(_) => (mission.trigger(target).is_some(), "a trigger", NOTHING),
        LinkEffect::Draw => (mission.event_group(target).is_some(), "an event group", NOTHING),
        LinkEffect::SetState(_) => (mission.entity(target).is_some(), "an entity", NOTHING),
        LinkEffect::ShowSection | LinkEffect::HideSection => {
            (mission.section(target).is_some(), "a section", "the map stays as it is")
        }
        LinkEffect::ShowTile | LinkEffect::HideTile => {
            (mission.tile(target).is_some(), "a tile", "the map stays as it is")
        }
        LinkEffect::DeployAt => {
            let is_there = mission
                .entity(target)
                .is_some_and(|id| matches!(mission[id].kind, EntityKind::DeploymentPoint(_)));
            (is_there, "a deployment point", "the group deploys with no place shown")
        }
    };
    (!is_there).then_some((noun, outcome))
}

fn dangling_link<'m>(reach: &Reachability<'m>, link: &Link<'m>, noun: &str, outcome: &str) -> Finding {
    let stale_name = if let Via::Action(name) = link.via { name } else { "" };
    let who = reach.links.describe(link);
    let subject = reach.links.holder(link);
    let finding = dangling(link.target, subject, &who, noun, stale_name).label(outcome);
    if matches!(link.via, Via::Group) {
        finding.error()
    } else {
        finding
    }
}

fn dangling(target: Ref, subject: &str, who: &str, noun: &str, stale_name: &str) -> Finding {
    let once = if stale_name.is_empty() {
        String::new()
    } else {
        format!(", once \"{stale_name}\",")
    };
    let message = format!("{who} names {noun}{once} that is not in the mission");
    warn(Kind::DanglingReference, target.span, subject, message).help(HELP)
}

/// Checks the references that the app only looks up, and that are therefore not links.
fn unlinked(reach: &Reachability, findings: &mut Vec<Finding>) {
    let mission = reach.mission;
    let mut seen = HashSet::default();
    let lost_trigger = |trigger: Ref| trigger.is_set() && mission.trigger(trigger).is_none();

    for (id, event) in mission.each_event() {
        for wait in &event.waits {
            if !lost_trigger(wait.trigger) || !seen.insert((id, wait.trigger.guid)) {
                continue;
            }
            let who = format!("a condition of \"{}\"", event.name.text);
            let label = if event.needs_all {
                "the event does not wait for it"
            } else {
                "this never holds"
            };
            findings.push(dangling(wait.trigger, &event.name, &who, "a trigger", &wait.trigger_name).label(label));
        }
    }

    for (id, group) in mission.each_event_group() {
        if lost_trigger(group.trigger) && !reach.happens(Origin::Draw(id)) {
            let who = format!("the event group \"{}\"", group.name.text);
            findings
                .push(dangling(group.trigger, &group.name, &who, "a trigger", "").label("so nothing draws from it"));
        }
    }

    for group in &mission.entity_groups {
        for &member in group.members.iter().filter(|&&member| mission.entity(member).is_none()) {
            let who = format!("the entity group \"{}\"", group.name.text);
            findings.push(dangling(member, &group.name, &who, "an entity", "").label("it has no place to shuffle"));
        }
    }

    for (id, entity) in mission.each_entity() {
        // A point that is only ever named, and never one of the active ones, needs no section.
        let is_idle = matches!(entity.kind, EntityKind::DeploymentPoint(_)) && !reach.is_ever_active(id);
        if mission.section(entity.section).is_none() && !is_idle {
            let finding = dangling(entity.section, &entity.name, &titled(entity), "a section", "");
            findings.push(finding.label("it does not show with any section"));
        }
    }
}

/// The app looks up even a null event, so any call to no event needs the placeholder "None".
fn no_placeholder(reach: &Reachability) -> Option<Finding> {
    let mission = reach.mission;
    let properties = &reach.mission.properties;
    if mission.has_none_event {
        return None;
    }

    let fired = mission
        .each_trigger()
        .filter(|&(id, _)| reach.happens(Origin::Firing(id)));
    let states = reach
        .links
        .states
        .iter()
        .enumerate()
        .filter(|&(state, _)| reach.happens(Origin::Prompt(state)));
    let pressed = states
        .flat_map(|(_, state)| &state.properties.buttons)
        .map(|button| button.event);
    let mut calls = [properties.starting_event]
        .into_iter()
        .chain(fired.map(|(_, trigger)| trigger.event))
        .chain(pressed);
    let call = calls.find(|call| !call.is_set())?;
    let message = "the placeholder event \"None\" is not in the mission".to_owned();
    let finding = warn(Kind::DanglingReference, call.span, "None", message);
    let finding = finding.label("each call to no event, such as this one, gives an error dialog");
    Some(finding.help("add `{ \"name\": \"None\", \"additionalTriggers\": [] }` to `globalEvents`"))
}
