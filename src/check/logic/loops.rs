//! Events that trigger or undo each other without end: `event-loop`.

use super::undoing;
use crate::check::analysis::Analysis;
use crate::check::explaining::names;
use crate::finding::{Finding, Kind, Span};
use crate::model::{Effect, EffectKind, Mission, Role, RuleId, any_effect};
use crate::words;
use petgraph::algo::kosaraju_scc;
use petgraph::graphmap::DiGraphMap;
use std::collections::HashSet;

/// The most events that a loop's finding names. It only counts the rest.
const MOST_NAMED: usize = 6;

/// An edge runs from an event to one that it always triggers, and holds the span of that effect.
type Calls = DiGraphMap<RuleId, Span>;

/// The rules of a loop in file order, each with the effect by which it sets off the next.
type Loop = Vec<(RuleId, Span)>;

/// How the rules of a loop set each other off.
#[derive(Clone, Copy)]
enum LoopKind {
    /// With `trigger` effects.
    ByTrigger,
    /// By changing what the next rule waits for.
    ByState,
}

pub(super) fn check(analysis: &Analysis, can_fire: impl Fn(RuleId) -> bool) -> Vec<Finding> {
    let mission = analysis.mission;
    let by_trigger = loops_of_triggers(mission, &can_fire);
    let explored = analysis.exploration.iter().flat_map(|it| it.loops.iter().cloned());
    let by_state: Vec<Loop> = explored.chain(undoing::pairs(mission, &can_fire)).collect();

    let mut reported = HashSet::new();
    let mut findings = Vec::new();
    for (loops, kind) in [(by_trigger, LoopKind::ByTrigger), (by_state, LoopKind::ByState)] {
        for steps in loops {
            if steps.iter().all(|(id, _)| !reported.contains(id)) {
                reported.extend(steps.iter().map(|&(id, _)| id));
                findings.push(finding(mission, &steps, kind));
            }
        }
    }
    findings
}

fn loops_of_triggers(mission: &Mission, can_fire: impl Fn(RuleId) -> bool) -> Vec<Loop> {
    let is_unlimited = |id: RuleId| matches!(mission.rule(id).role, Role::Event) && mission.rule(id).quota().is_none();

    let mut calls = Calls::new();
    for id in mission.rule_ids().filter(|&id| is_unlimited(id) && can_fire(id)) {
        let mut certain = Vec::new();
        certain_calls(mission, &mission.rule(id).body, &mut certain);
        for (callee, span) in certain {
            if is_unlimited(callee) {
                calls.add_edge(id, callee, span);
            }
        }
    }

    // A lone event that does not trigger itself has no edge inside its circle.
    let steps_of = |mut circle: Vec<RuleId>| -> Option<Loop> {
        circle.sort_unstable();
        let step = |&id: &RuleId| {
            let (_, _, &span) = calls
                .edges(id)
                .find(|(_, callee, _)| circle.binary_search(callee).is_ok())?;
            Some((id, span))
        };
        circle.iter().map(step).collect()
    };
    kosaraju_scc(&calls).into_iter().filter_map(steps_of).collect()
}

fn finding(mission: &Mission, steps: &Loop, kind: LoopKind) -> Finding {
    let named = &steps[..steps.len().min(MOST_NAMED)];
    let mut titles: Vec<String> = named.iter().map(|&(id, _)| names::of_rule(mission.rule(id))).collect();
    if steps.len() > MOST_NAMED {
        titles.push(words::count(steps.len() - MOST_NAMED, "other"));
    }

    let verb = match (kind, steps.len()) {
        (LoopKind::ByTrigger, 1) => "triggers itself",
        (LoopKind::ByTrigger, _) => "trigger each other",
        (LoopKind::ByState, 1) => "sets itself off",
        (LoopKind::ByState, _) => "set each other off",
    };
    let help = match kind {
        LoopKind::ByTrigger => "add `once` after one event's title, or put one `trigger` inside an `if`",
        LoopKind::ByState => "add `once` or `once per round` to one of them, or a guard that fails the second time",
    };

    let first = mission.rule(steps[0].0);
    let mut finding = Kind::EventLoop
        .at(first.head, format!("{} {verb} without end", words::list(titles, "and")))
        .about(names::subject(first))
        .label("it has no limit")
        .help(help);
    for &(id, span) in named {
        let text = match kind {
            LoopKind::ByTrigger => format!("{} always does this", names::of_rule(mission.rule(id))),
            LoopKind::ByState => "this sets off the next turn of the loop".to_owned(),
        };
        finding = finding.because(span, text);
    }
    finding
}

/// Adds the `trigger` effects that always run with a block, up to the first effect that may end the mission.
/// Says whether the block always runs to its end.
fn certain_calls(mission: &Mission, block: &[Effect], calls: &mut Vec<(RuleId, Span)>) -> bool {
    let ends = |kind: &EffectKind| matches!(kind, EffectKind::Trigger(id) if mission.rule(*id).is_ending());
    for effect in block {
        let goes_on = match &effect.kind {
            EffectKind::Roll(_, body) => certain_calls(mission, body, calls),
            EffectKind::Trigger(id) if !ends(&effect.kind) => {
                calls.push((*id, effect.span));
                true
            }
            _ => !any_effect(std::slice::from_ref(effect), ends),
        };
        if !goes_on {
            return false;
        }
    }
    true
}
