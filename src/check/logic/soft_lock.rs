//! One irreversible change that leaves the Rebels no way to win while the mission goes on: `soft-lock`.
//!
//! Each suspect is tried by solving the graph again, with what led up to it taken as done and what it ends ruled out.

use super::withdrawal;
use crate::check::analysis::{About, Analysis, Assumptions, Fact, Irreversible, IrreversibleKind, Need, Pace, Thing};
use crate::check::explaining::names;
use crate::finding::{Finding, Kind, Span};
use crate::model::{Role, RuleId, Side};
use std::collections::HashSet;

/// The most changes that are tried, since each trial solves the whole mission again.
const MOST_TRIALS: usize = 24;
const MOST_LABELS: usize = 5;

pub(super) fn check(analysis: &Analysis) -> Vec<Finding> {
    let Some(win) = analysis.first_win(&analysis.timeline) else {
        return Vec::new();
    };
    let way_to_win = analysis.way_to(analysis.need(Fact::Fires(win.ending)), &analysis.timeline);
    let way_to_win: HashSet<Need> = way_to_win.into_iter().collect();

    // What leaves the Rebels' quickest way to win alone needs no trial, and nor does a choice that comes again.
    let mut range = analysis.ranges();
    let suspects = analysis.observations.irreversibles.iter().filter(|change| {
        analysis.timeline.earliest(change.site) < analysis.last_moment()
            && change.ruled_out.iter().any(|need| way_to_win.contains(need))
            && !(way_to_win.contains(&change.site) && is_own_use(analysis, change))
            && !matches!(change.kind, IrreversibleKind::Branch { runs, .. } if range(runs).high > 1)
    });

    let mut findings: Vec<Finding> = Vec::new();
    for change in suspects.take(MOST_TRIALS) {
        let way = analysis.way_to(change.site, &analysis.timeline);
        let is_new = findings.iter().all(|known| known.span != change.span);
        if is_new && prevents_every_win(analysis, &change.ruled_out, &way) && !may_end_mission(analysis, change) {
            findings.push(finding(analysis, change, &way, analysis.mission.rule(win.ending).head));
        }
    }
    findings.extend(withdrawal::check(analysis, analysis.mission.rule(win.ending).head));
    findings
}

/// Whether a thing is spent by the very effect that the Rebels need.
fn is_own_use(analysis: &Analysis, change: &Irreversible) -> bool {
    matches!(change.kind, IrreversibleKind::Loss(_)) && matches!(analysis.graph[change.site].about, About::Effect(_))
}

/// Whether no win is left in time, supposing that the `way` to a change has happened and has ruled these needs out.
pub(super) fn prevents_every_win(analysis: &Analysis, ruled_out: &[Need], way: &[Need]) -> bool {
    let stays_done = |need: &Need| match analysis.graph[*need].about {
        About::Fact(fact) => matches!(fact, Fact::Fires(_) | Fact::Becomes(..) | Fact::Set(..)),
        about => matches!(about, About::Effect(_) | About::Branch(_) | About::Binding),
    };
    let done = way.iter().copied().filter(stays_done);
    let assumptions = Assumptions {
        ruled_out: ruled_out.to_vec(),
        already_met: done.map(|need| (need, analysis.timeline.earliest(need))).collect(),
    };

    let timeline = analysis.solve_assuming(Pace::Unlimited, &assumptions);
    analysis
        .first_win(&timeline)
        .is_none_or(|win| win.time > analysis.last_moment())
}

/// Whether the change, or anything that happens with it, leads on to an ending that the Rebels do not win.
fn may_end_mission(analysis: &Analysis, change: &Irreversible) -> bool {
    let mut causes = vec![change.site];
    if change.block != analysis.graph.always {
        causes.push(change.block);
    }
    any_leads_to_a_loss(analysis, causes)
}

/// Whether the rule is an ending that the Rebels do not win, or leads on to one.
pub(super) fn leads_to_a_loss(analysis: &Analysis, id: RuleId) -> bool {
    any_leads_to_a_loss(analysis, vec![analysis.need(Fact::Fires(id))])
}

fn any_leads_to_a_loss(analysis: &Analysis, mut waiting: Vec<Need>) -> bool {
    let graph = &analysis.graph;
    let is_loss = |id| matches!(analysis.mission.rule(id).role, Role::Ending(winner) if winner != Some(Side::Rebel));

    let mut seen = HashSet::new();
    while let Some(need) = waiting.pop() {
        match graph[need].about {
            About::Fact(Fact::Fires(id)) if is_loss(id) && analysis.is_met_in_time(need) => return true,
            About::Fact(Fact::Fires(id)) if is_loss(id) => {}
            // Where figures can then get, and whom they can hurt, is up to the players.
            About::Fact(
                Fact::Passable(_)
                | Fact::InPlay(_)
                | Fact::GroupsToBuy
                | Fact::Splash(_)
                | Fact::Exposed(..)
                | Fact::Damaged(_),
            ) => {}
            About::Reach => {}
            _ if seen.insert(need) => waiting.extend(graph.outputs(need)),
            _ => {}
        }
    }
    false
}

fn finding(analysis: &Analysis, change: &Irreversible, way: &[Need], win: Span) -> Finding {
    let (event, help) = describe(analysis, change);
    let message = format!("once {event}, the Rebels cannot win, yet the mission goes on");
    let steps = steps_before(analysis, change, way);
    let label = if steps.is_empty() {
        event
    } else {
        format!("{}. {event}", steps.len() + 1)
    };

    let mut finding = Kind::SoftLock
        .at(change.span, message)
        .about(names::subject_at(analysis.mission, change.span))
        .label(label)
        .help(format!("{help}, or give the Rebels another way to win"));
    for (number, (span, text)) in (1..).zip(steps) {
        finding.reasons.push((span, format!("{number}. {text}")));
    }
    finding.because(win, "this can then no longer be reached")
}

/// What happens, and what the author can do about it.
fn describe(analysis: &Analysis, change: &Irreversible) -> (String, String) {
    let (event, help) = match &change.kind {
        IrreversibleKind::Loss(lost) => {
            let name = names::of_thing(analysis, *lost);
            match analysis.graph[change.site].about {
                About::Fact(Fact::Becomes(_, state)) if is_deployed_again_in_vain(analysis, *lost) => (
                    format!("{name} is {state}"),
                    "`deploy` does not bring back a unique figure, so use `place`, add an ending",
                ),
                About::Fact(Fact::Becomes(_, state)) => {
                    return (
                        format!("{name} is {state}"),
                        format!("add an ending for when it is {state}"),
                    );
                }
                _ => (format!("{name} is gone"), "`trigger` an ending here"),
            }
        }
        IrreversibleKind::Lock(door) => (
            format!("{} is locked", names::of_thing(analysis, Thing::Object(*door))),
            "`unlock` it later",
        ),
        IrreversibleKind::Flag(flag) => (
            format!("`{}` is set", analysis.mission.variable(*flag).name),
            "`trigger` an ending here",
        ),
        IrreversibleKind::Branch { wording, .. } => (wording.clone(), "let it be tried again, or `trigger` an ending"),
    };
    (event, help.to_owned())
}

/// Whether the mission means to bring the group back, though it is a unique figure and so stays defeated.
fn is_deployed_again_in_vain(analysis: &Analysis, thing: Thing) -> bool {
    let Analysis { mission, prescan, .. } = analysis;
    thing.group().is_some_and(|id| prescan.stays_defeated(mission, id)) && prescan.may_return(mission, thing)
}

/// The last rules and branches on the way to the change, in the order of play.
fn steps_before(analysis: &Analysis, change: &Irreversible, way: &[Need]) -> Vec<(Span, String)> {
    let step = |&need: &Need| match analysis.graph[need].about {
        About::Fact(Fact::Fires(id)) => {
            let rule = analysis.mission.rule(id);
            Some((rule.head, format!("{} happens", names::of_rule(rule))))
        }
        About::Branch(span) if need != change.site => Some((span, "play goes this way".to_owned())),
        _ => None,
    };
    let mut steps: Vec<_> = way.iter().filter_map(step).take(MOST_LABELS).collect();
    steps.reverse();
    steps
}
