//! What the list of endings shows by itself: `no-ending`, `unwinnable`, `no-round-limit` and `tied-endings`.

use super::comparing::{can_both_hold, covers};
use crate::check::analysis::is_unconditional;
use crate::check::explaining::names;
use crate::finding::{Finding, Kind};
use crate::model::{Mission, MissionKind, Role, Rule, RuleId, Side, Trigger};

/// The most endings that are compared in pairs.
const MOST_COMPARED: usize = 500;

pub(super) fn all(mission: &Mission) -> impl Iterator<Item = RuleId> {
    mission.rule_ids().filter(|&id| mission.rule(id).is_ending())
}

fn winner(mission: &Mission, id: RuleId) -> Option<Side> {
    if let Role::Ending(winner) = mission.rule(id).role {
        winner
    } else {
        None
    }
}

/// Reports a mission with no ending, or none that the Rebels win. A skirmish has the game's own endings.
pub(crate) fn missing_ending(mission: &Mission) -> Option<Finding> {
    const MOST_SHOWN: usize = 4;

    if mission.has_armies || all(mission).any(|id| winner(mission, id) == Some(Side::Rebel)) {
        return None;
    }
    if all(mission).next().is_none() {
        let finding = Kind::NoEnding
            .at(mission.head, "this mission has no ending")
            .help("add one, such as `ending \"Out of time\" when round 6 ends { imperial wins }`");
        return Some(finding.about(&mission.title));
    }

    let mut finding = Kind::Unwinnable.at(mission.head, "the Rebels cannot win this mission");
    for id in all(mission).take(MOST_SHOWN) {
        finding = finding.because(mission.rule(id).head, "they do not win this ending");
    }
    Some(finding.about(&mission.title).help("begin one ending with `rebels win`"))
}

pub(super) fn no_round_limit(mission: &Mission) -> Option<Finding> {
    if matches!(mission.kind, MissionKind::Tutorial | MissionKind::Skirmish) {
        return None;
    }
    let finding = Kind::NoRoundLimit
        .at(
            mission.head,
            "no ending waits on the round, so this mission can go on for ever",
        )
        .about(&mission.title)
        .help("add a limit, such as `ending \"Out of time\" when round 6 ends { imperial wins }`");
    Some(finding)
}

/// The endings whose every trigger sets off an earlier ending too, each with the first of those.
pub(super) fn shadows(mission: &Mission) -> Vec<(RuleId, RuleId)> {
    let endings: Vec<RuleId> = all(mission).take(MOST_COMPARED).collect();
    let always_fires_on = |id: RuleId, trigger: &Trigger| {
        let rule = mission.rule(id);
        is_unconditional(rule) && rule.triggers.iter().any(|own| covers(own, trigger))
    };

    let mut shadows = Vec::new();
    for (index, &id) in endings.iter().enumerate() {
        let earlier_on = |trigger| {
            endings[..index]
                .iter()
                .copied()
                .find(|&earlier| always_fires_on(earlier, trigger))
        };
        let mut earlier = mission.rule(id).triggers.iter().map(earlier_on);
        if let Some(Some(first)) = earlier.next()
            && earlier.all(|other| other.is_some())
        {
            shadows.push((id, first));
        }
    }
    shadows
}

/// For each ending, the first one before it that can fire at the same moment with another winner.
pub(super) fn ties(mission: &Mission, can_fire: impl Fn(RuleId) -> bool) -> Vec<Finding> {
    let endings: Vec<RuleId> = all(mission).take(MOST_COMPARED).filter(|&id| can_fire(id)).collect();

    let mut findings = Vec::new();
    for (index, &id) in endings.iter().enumerate() {
        let mut rivals = endings[..index]
            .iter()
            .filter(|&&other| winner(mission, other) != winner(mission, id));
        findings.extend(rivals.find_map(|&other| tie(mission.rule(other), mission.rule(id))));
    }
    findings
}

fn tie(first: &Rule, second: &Rule) -> Option<Finding> {
    let mut pairs = first
        .triggers
        .iter()
        .flat_map(|this| second.triggers.iter().map(move |that| (this, that)));
    let (this, that) = pairs.find(|(this, that)| covers(this, that) || covers(that, this))?;
    if !can_both_hold(first.guard.as_ref(), second.guard.as_ref()) {
        return None;
    }

    let (earlier, later) = (names::of_rule(first), names::of_rule(second));
    let finding = Kind::TiedEndings
        .at(
            second.head,
            format!("{earlier} and {later} can happen together, and have different winners"),
        )
        .about(&second.title)
        .label("this one loses the tie")
        .because(
            this.span,
            format!("{earlier} wins the tie only because it stands first"),
        )
        .because(that.span, "this is the same moment")
        .help("give them guards that cannot both hold, such as `if done` and `if not done`");
    Some(finding)
}
