//! A countdown that is started while one of its name is sure to be running: `duplicate-name`.

use super::analysis::reach::Reachability;
use super::warn;
use crate::finding::{Finding, Kind};
use crate::ic2::{ActionKind, Event, Text, When};
use foldhash::HashSet;

pub(super) fn check(reach: &Reachability, findings: &mut Vec<Finding>) {
    let mut cancelled = HashSet::default();
    for event in &reach.mission.events {
        let cancels = countdowns(event).filter(|&(_, rounds)| rounds == -1);
        cancelled.extend(cancels.map(|(name, _)| name.to_lowercase()));
    }

    for (id, event) in reach.mission.each_event().filter(|&(id, _)| reach.runs(id)) {
        let recurs = reach.repeatable[id.index()] && comes_each_round(event);
        let mut started = HashSet::default();
        for (name, rounds) in countdowns(event) {
            let key = name.to_lowercase();
            if cancelled.contains(&key) {
                continue;
            }

            let why = if !started.insert(key) {
                "this event has just started it"
            } else if recurs && rounds > 0 {
                "this event runs in every round, and the last round's has not run out"
            } else {
                continue;
            };
            let message = format!("the countdown \"{}\" is started while it runs", name.text);
            let finding = warn(Kind::DuplicateName, name.span, &event.name, message).label(why);
            findings.push(finding.help("the app raises an error: cancel it first, or use another name"));
            break;
        }
    }
}

/// The name and the rounds of each action that starts or cancels a named countdown.
fn countdowns(event: &Event) -> impl Iterator<Item = (&Text, i32)> {
    let actions = event.actions.iter().take_while(|action| !action.ends_mission());
    actions.filter_map(|action| match &action.kind {
        ActionKind::Countdown { name, rounds, .. } if !name.is_empty() => Some((name, *rounds)),
        _ => None,
    })
}

fn comes_each_round(event: &Event) -> bool {
    let needs_more = event.needs_all && event.waits.len() + event.conditions.len() > 1;
    let mut conditions = event.conditions.iter();
    !needs_more && conditions.any(|it| matches!(it.when, When::StartOfEachRound | When::EndOfEachRound))
}
