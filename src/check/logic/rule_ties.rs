//! Two rules of one moment that lead to endings with different winners: `tied-endings`.
//!
//! A rule against an ending is no tie, since the language says that rules come first.

use super::comparing::{can_both_hold, covers};
use super::consequences::{Consequence, endings_after};
use crate::check::analysis::{Analysis, Fact, Time};
use crate::check::explaining::names;
use crate::finding::{Finding, Kind};
use crate::model::{Detail, Mission, Role, Rule, RuleId, Side, Trigger};
use std::collections::HashSet;

/// The most rules that are compared in pairs.
const MOST_COMPARED: usize = 200;

pub(super) fn check(analysis: &Analysis) -> Vec<Finding> {
    let mission = analysis.mission;
    let is_automatic = |&id: &RuleId| {
        let rule = mission.rule(id);
        matches!(rule.role, Role::Rule | Role::Event) && !rule.nested && analysis.can(Fact::Fires(id))
    };
    let rules: Vec<RuleId> = mission.rule_ids().filter(is_automatic).take(MOST_COMPARED).collect();

    let mut endings: Vec<Option<Vec<Consequence>>> = rules.iter().map(|_| None).collect();
    let mut reported = HashSet::new();
    let mut findings = Vec::new();
    for second in 0..rules.len() {
        for first in 0..second {
            let pair = [first, second].map(|index| mission.rule(rules[index]));
            let Some(triggers) = same_moment(pair) else { continue };
            for index in [first, second] {
                endings[index].get_or_insert_with(|| endings_after(mission, rules[index]));
            }

            if let (Some(these), Some(those)) = (&endings[first], &endings[second])
                && let Some(rivals) = rival_endings(analysis, these, those, last_time(analysis, triggers))
                && reported.insert(rivals)
            {
                findings.push(finding(mission, pair, triggers, rivals));
            }
        }
    }
    findings
}

fn same_moment([first, second]: [&Rule; 2]) -> Option<[&Trigger; 2]> {
    let mut pairs = first
        .triggers
        .iter()
        .flat_map(|this| second.triggers.iter().map(move |that| [this, that]));
    pairs.find(|[this, that]| covers(this, that) || covers(that, this))
}

/// The last time at which the two triggers are met together.
fn last_time(analysis: &Analysis, triggers: [&Trigger; 2]) -> Time {
    let on_the_clock = triggers.into_iter().filter_map(|trigger| {
        let moment = trigger.moment()?;
        let Detail::Round(round) = moment.detail else {
            return None;
        };
        Time::of(moment.timing, round.unsigned_abs())
    });
    on_the_clock.fold(analysis.last_moment(), Time::min)
}

/// One ending of each list, with different winners, that can both be due by `time`.
fn rival_endings(analysis: &Analysis, these: &[Consequence], those: &[Consequence], time: Time) -> Option<[RuleId; 2]> {
    let winner = |it: &Consequence| -> Option<Side> {
        match analysis.mission.rule(it.rule).role {
            Role::Ending(winner) => winner,
            _ => None,
        }
    };
    let is_due = |it: &&Consequence| analysis.timeline.earliest(analysis.need(Fact::Fires(it.rule))) <= time;
    let are_compatible = |this: &Consequence, that: &Consequence| {
        let mut conditions = this.conditions.iter();
        conditions.all(|a| that.conditions.iter().all(|b| can_both_hold(Some(a), Some(b))))
    };

    for this in these.iter().filter(is_due) {
        for that in those.iter().filter(is_due) {
            if winner(this) != winner(that) && are_compatible(this, that) {
                return Some([this.rule, that.rule]);
            }
        }
    }
    None
}

fn finding(mission: &Mission, rules: [&Rule; 2], triggers: [&Trigger; 2], endings: [RuleId; 2]) -> Finding {
    let [earlier, later] = endings.map(|id| names::of_rule(mission.rule(id)));
    Kind::TiedEndings
        .at(
            triggers[1].span,
            format!("{earlier} and {later} can come of the same moment, and have different winners"),
        )
        .about(names::subject(rules[1]))
        .label(format!("this leads to {later}, which loses the tie"))
        .because(
            triggers[0].span,
            format!("this leads to {earlier}, which wins only because this rule stands first"),
        )
        .help("put both effects in one rule, in the order that you mean, or give the rules different moments")
}
