//! Actions without effect: `actions-after-end` and `no-op-action`.

use super::analysis::reach::Reachability;
use super::{MOST_REASONS, warn};
use crate::finding::{Finding, Kind};
use crate::ic2::{Action, ActionKind, Amount, Change, CounterChange, Event, Groups, LimitChange, Management, Rewards};
use crate::words;

pub(super) fn check(reach: &Reachability, findings: &mut Vec<Finding>) {
    let start = reach.mission.event(reach.mission.properties.starting_event);
    for (id, event) in reach.mission.each_event().filter(|&(id, _)| reach.runs(id)) {
        let end = event.actions.iter().position(Action::ends_mission);
        if let Some(end) = end {
            findings.extend(after_end(event, end));
        }

        for action in &event.actions[..end.unwrap_or(event.actions.len())] {
            let finding = |outcome: &str, reason: &str| {
                let message = format!("{} in \"{}\" {outcome}", title(action), event.name.text);
                warn(Kind::NoOpAction, action.span, &event.name, message)
                    .label(reason)
                    .help("fill it in, or delete it")
            };
            if let Some(reason) = why_never_finishes(&action.kind) {
                let stuck = finding("never finishes, so no event runs after it", reason);
                findings.push(if start == Some(id) { stuck.error() } else { stuck });
            } else if let Some(reason) = why_no_effect(&action.kind) {
                findings.push(finding("does nothing", reason));
            }
        }
    }
}

fn title(action: &Action) -> String {
    if action.name.is_empty() {
        "an action".to_owned()
    } else {
        format!("the action \"{}\"", action.name)
    }
}

/// A finding for the actions after the one at `end`, which ends the mission.
fn after_end(event: &Event, end: usize) -> Option<Finding> {
    let lost: Vec<&Action> = event.actions[end..]
        .iter()
        .filter(|action| !action.ends_mission())
        .collect();
    let (first, others) = lost.split_first()?;

    let count = words::count(lost.len(), "action");
    let message = format!("\"{}\" has {count} after the end of the mission", event.name.text);
    let mut finding = warn(Kind::ActionsAfterEnd, first.span, &event.name, message)
        .label("this never runs")
        .because(event.actions[end].span, "the mission ends here")
        .help("move the action that ends the mission to the bottom of the event");
    for action in others.iter().take(MOST_REASONS) {
        finding = finding.because(action.span, "nor does this");
    }
    Some(finding)
}

/// Why the app never finishes the action, if that is so.
fn why_never_finishes(action: &ActionKind) -> Option<&'static str> {
    match action {
        ActionKind::Objective { text, .. } if text.is_empty() => Some("the objective has no short text"),
        ActionKind::Map {
            show_section,
            hide_section,
            show_tile,
            hide_tile,
        } => {
            let names_one = [show_section, hide_section, show_tile, hide_tile]
                .iter()
                .any(|target| target.is_set());
            (!names_one).then_some("it names no section and no tile")
        }
        _ => None,
    }
}

/// Why the action does nothing, if that is so.
fn why_no_effect(action: &ActionKind) -> Option<&'static str> {
    const NO_GROUP: &str = "it names no group";
    const ZERO: &str = "the amount is 0";
    let is_zero = |amount: &Amount| matches!(amount, Amount::Fixed(0) | Amount::TimesThreatLevel(0));
    let is_none = |groups: &Groups| matches!(groups, Groups::These(groups) if groups.is_empty());
    let changes_nothing = |edit: &CounterChange| !edit.trigger.is_set() || edit.change == Change::Add(0);
    let (is_idle, reason) = match action {
        ActionKind::Manage(switches) => (*switches == Management::default(), "none of its switches is on"),
        ActionKind::ModifyCounters(changes) => (changes.iter().all(changes_nothing), "it changes no trigger"),
        ActionKind::Threat(None) => (true, "neither a fixed amount nor a multiple is chosen"),
        ActionKind::Threat(Some(amount)) | ActionKind::RandomDeployment { budget: amount, .. } => {
            (is_zero(amount), ZERO)
        }
        ActionKind::Question { text, buttons, .. } => (
            text.is_blank() && !buttons.iter().any(super::buttons::does_something),
            "a question without text is skipped",
        ),
        ActionKind::AddToHand(groups) => (groups.is_empty(), NO_GROUP),
        ActionKind::PriorityTarget { groups, .. } | ActionKind::ResetGroups(groups) => (is_none(groups), NO_GROUP),
        ActionKind::Reposition(reposition) => (is_none(&reposition.groups), NO_GROUP),
        ActionKind::ReadyOrExhaust {
            ready: some,
            exhaust: others,
        }
        | ActionKind::RemoveGroups {
            enemies: some,
            allies: others,
        } => (some.is_empty() && others.is_empty(), NO_GROUP),
        ActionKind::ModifyEntities(changes) => (
            changes.iter().all(|change| !change.entity.is_set()),
            "it names no entity",
        ),
        ActionKind::Say(text) => (text.is_blank(), "it has no text"),
        ActionKind::Draw { group } => (!group.is_set(), "it names no event group"),
        ActionKind::Query {
            enemy: None,
            rebel: None,
            ..
        } => (true, NO_GROUP),
        ActionKind::Query { trigger, event, .. }
        | ActionKind::Countdown {
            rounds: 0..,
            is_shown: false,
            trigger,
            event,
            ..
        } => (!trigger.is_set() && !event.is_set(), "it has no event and no trigger"),
        ActionKind::Countdown { rounds: -1, name, .. } => (
            name.chars().any(char::is_uppercase),
            "the app cancels a countdown only by a name in lower case",
        ),
        ActionKind::Credits { amount, .. } => (*amount == 0, ZERO),
        ActionKind::Fame { fame, awards } => (*fame == 0 && *awards == 0, ZERO),
        ActionKind::RoundLimit { change, event } => (
            *change == LimitChange::Add(0) && !event.is_set(),
            "it changes neither the limit nor its event",
        ),
        ActionKind::Rewards(rewards) => (gives_nothing(rewards), "it gives nothing"),
        // Blank text clears the old, and 0 XP is how the losers' share is written.
        ActionKind::MissionInfo(_) | ActionKind::Instructions { .. } | ActionKind::Xp(_) => return None,
        ActionKind::Objective { .. }
        | ActionKind::DeployEnemy(_)
        | ActionKind::DeployAlly(_)
        | ActionKind::DeployCustom(_)
        | ActionKind::OptionalDeployment { .. }
        | ActionKind::Map { .. }
        | ActionKind::NumberPrompt { .. }
        | ActionKind::NextMission { .. }
        | ActionKind::Countdown { .. } => return None,
    };
    is_idle.then_some(reason)
}

fn gives_nothing(given: &Rewards) -> bool {
    let cards = [&given.items, &given.rewards, &given.villains, &given.allies];
    cards.iter().all(|list| list.is_empty()) && given.threat == 0 && given.medpacs == 0
}
