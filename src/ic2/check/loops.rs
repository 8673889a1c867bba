//! Events that set each other off for ever: `event-loop`.
//!
//! Whether a cycle stops depends on the counters and on the order of the queue, so a cycle in the graph only says that
//! it is worth playing some games. What is reported has happened in one of them.

use super::analysis::links::{LinkEffect, Origin, Via};
use super::analysis::queue::{Playthrough, Random, Stop, play_at_random};
use super::analysis::reach::Reachability;
use crate::finding::{Finding, Kind};
use crate::ic2::{ActionKind, EventId, When};
use crate::words;
use petgraph::algo::toposort;
use petgraph::graphmap::DiGraphMap;
use std::collections::BTreeSet;

/// How many random games are played in search of a loop.
const GAMES: u64 = 48;
/// How many events and entities those games may look at in all. It keeps the check of a huge mission quick.
const BUDGET: usize = 2_000_000;

pub(super) fn check(reach: &Reachability) -> Option<Finding> {
    if !may_loop(reach) {
        return None;
    }
    let mission = reach.mission;
    let first_in_first_out = mission.properties.first_in_first_out;
    let cycle = cycle(&endless(reach, first_in_first_out)?);
    let (first, others) = cycle.split_first()?;

    let name = |event: &EventId| format!("\"{}\"", mission[*event].name.text);
    let who = if others.len() > 2 {
        format!("{} and {} other events", name(first), others.len())
    } else {
        words::list(cycle.iter().map(name), "and")
    };

    let head = &mission[*first].name;
    let mut finding = Kind::EventLoop
        .at(head.span, format!("{who} set each other off for ever"))
        .about(&head.text)
        .label("this runs again and again");
    for &event in others.iter().take(2 * super::MOST_REASONS) {
        finding = finding.because(mission[event].name.span, "and so does this");
    }

    let other_order_stops = !first_in_first_out && endless(reach, true).is_none();
    let help = if other_order_stops {
        let note = "a called event goes directly behind the running one, so what would stop them never gets its turn";
        finding.notes.push(note.to_owned());
        "set `useAlternateEventSystem`, which runs events in the order that they are called"
    } else {
        "a repeatable event matches at every scan: let one of them make its own conditions false, or run only once"
    };
    Some(finding.help(help))
}

/// The events that repeat in an endless trace, in order, starting with the one that comes first in the file.
fn cycle(trace: &[EventId]) -> Vec<EventId> {
    // By the second half, whatever led into the loop is over.
    let second_half = &trace[trace.len() / 2..];
    let mut seen = BTreeSet::new();
    let mut cycle: Vec<EventId> = second_half
        .iter()
        .copied()
        .filter(|&event| seen.insert(event))
        .collect();

    if let Some(first) = cycle.iter().position(|event| Some(event) == seen.first()) {
        cycle.rotate_left(first);
    }
    cycle
}

/// Plays random games, and returns the events that ran in the first endless stretch.
fn endless(reach: &Reachability, first_in_first_out: bool) -> Option<Vec<EventId>> {
    let conditions = reach
        .mission
        .events
        .iter()
        .flat_map(|event| &event.conditions)
        .map(|condition| &condition.when);

    let is_timed = |when: &When| {
        matches!(
            when,
            When::StartOfRound(_) | When::EndOfRound(_) | When::StartOfEachRound | When::EndOfEachRound
        )
    };

    let player_conditions: Vec<&When> = conditions.filter(|when| !is_timed(when)).collect();
    let mut budget = BUDGET;
    for seed in 0..GAMES {
        let mut game = Playthrough::new(reach, first_in_first_out, Random::new(seed));
        if let Err(Stop::Endless(trace)) = play_at_random(&mut game, &player_conditions, budget) {
            return Some(trace);
        }
        budget = budget.checked_sub(game.work)?;
    }
    None
}

/// Whether the repeatable events form a cycle. The scan of all events' conditions is a node of its own, since any scan
/// can set off any event whose conditions still hold.
fn may_loop(reach: &Reachability) -> bool {
    const SCAN: Option<Origin> = None;
    let mission = reach.mission;
    let mut graph = DiGraphMap::<Option<Origin>, ()>::new();
    for (id, event) in mission.each_event() {
        if !reach.runs(id) || !reach.repeatable[id.index()] || event.is_deferred {
            continue;
        }
        if !event.waits.is_empty() || !event.conditions.is_empty() {
            graph.add_edge(SCAN, Some(Origin::Event(id)), ());
        }
        if event
            .actions
            .iter()
            .any(|action| matches!(action.kind, ActionKind::Manage(switches) if switches.next_round))
        {
            graph.add_edge(Some(Origin::Event(id)), SCAN, ());
        }
    }

    // These wait for the players or for the end of the round, so they cannot keep the queue busy.
    let is_delayed = |via: Via| matches!(via, Via::Defeat(_) | Via::Countdown | Via::RoundLimit);
    for link in reach.followed().filter(|link| !is_delayed(link.via)) {
        let next = match link.effect {
            LinkEffect::Call => mission
                .event(link.target)
                .filter(|id| reach.repeatable[id.index()])
                .map(Origin::Event),
            LinkEffect::Fire => mission.trigger(link.target).map(Origin::Firing),
            LinkEffect::Draw => mission.event_group(link.target).map(Origin::Draw),
            _ => None,
        };
        if next.is_some() {
            graph.add_edge(Some(link.origin), next, ());
        }
        if matches!(link.effect, LinkEffect::Fire | LinkEffect::Change(_)) {
            graph.add_edge(Some(link.origin), SCAN, ());
        }
    }
    toposort(&graph, None).is_err()
}
