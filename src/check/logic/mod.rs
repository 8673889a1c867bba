//! Checks of the rules and endings: what can never happen, what happens too often, and whether the Rebels can win.

mod clock;
mod comparing;
mod consequences;
mod constant_conditions;
mod crowded_goal;
mod dead_rules;
mod deployment_points;
mod endings;
mod loops;
mod may_repeat;
mod reachability;
mod round_limit;
mod rule_ties;
mod soft_lock;
mod undoing;
mod wanted;
mod withdrawal;

pub(super) use dead_rules::DeadRules;
pub(super) use endings::missing_ending;

use super::analysis::Analysis;
use crate::finding::Finding;

/// Runs every check of the rules. With `map_is_faulty`, findings that may only follow from that fault are left out.
pub(super) fn check(analysis: &Analysis, map_is_faulty: bool) -> Vec<Finding> {
    let mission = analysis.mission;
    let dead = DeadRules::new(analysis);
    let can_fire = |id| !dead.contains(id);

    let mut findings = reachability::check(analysis, &dead, map_is_faulty);
    findings.extend(loops::check(analysis, can_fire));
    findings.extend(endings::ties(mission, can_fire));
    findings.extend(rule_ties::check(analysis));
    findings.extend(deployment_points::check(analysis));
    findings.extend(may_repeat::check(analysis));
    findings.extend(round_limit::check(analysis));

    if analysis.rebel_wins().any(can_fire) && !map_is_faulty && !mission.has_armies {
        findings.extend(constant_conditions::check(analysis, &dead));
        findings.extend(clock::tight(analysis));
        findings.extend(soft_lock::check(analysis));
        findings.extend(crowded_goal::check(analysis));
    }
    findings
}
