//! Which rules never fire, and why.

use super::endings;
use crate::check::analysis::{Analysis, Fact};
use crate::model::{Role, RuleId, Side, Timing, Trigger};
use std::collections::BTreeMap;

pub(crate) struct DeadRules(BTreeMap<RuleId, WhyDead>);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum WhyDead {
    /// What the rule needs is not met before the mission is over.
    Unmet,
    /// This earlier ending always fires at the same moment.
    ShadowedBy(RuleId),
}

impl DeadRules {
    pub(crate) fn new(analysis: &Analysis) -> Self {
        let mut dead = BTreeMap::new();
        for (id, earlier) in endings::shadows(analysis.mission) {
            if !analysis.prescan.called.contains(&id) {
                dead.insert(id, WhyDead::ShadowedBy(earlier));
            }
        }

        for id in analysis.mission.rule_ids() {
            // Rules inside playtests, endings and rewards are never put in force, and have no need in the graph.
            if let Some(fires) = analysis.graph.find(Fact::Fires(id))
                && !analysis.is_met_in_time(fires)
                && !(dead.contains_key(&id) && analysis.is_met_by_graph(fires))
            {
                dead.insert(id, WhyDead::Unmet);
            }
        }
        Self(dead)
    }

    pub(crate) fn contains(&self, id: RuleId) -> bool {
        self.0.contains_key(&id)
    }

    pub(super) fn is_any_reported(&self, analysis: &Analysis) -> bool {
        self.0.keys().any(|&id| !is_a_backstop(analysis, id))
    }

    /// The dead rules, in file order.
    pub(super) fn iter(&self) -> impl Iterator<Item = (RuleId, WhyDead)> {
        self.0.iter().map(|(&id, &why)| (id, why))
    }

    pub(super) fn unmet(&self) -> impl Iterator<Item = RuleId> {
        self.iter().filter(|&(_, why)| why == WhyDead::Unmet).map(|(id, _)| id)
    }
}

/// Whether the rule is a loss that other rules always forestall, such as a round limit behind a countdown. Authors add
/// one to be safe.
pub(super) fn is_a_backstop(analysis: &Analysis, id: RuleId) -> bool {
    let rule = analysis.mission.rule(id);
    let is_on_the_clock = |trigger: &Trigger| trigger.moment().is_some_and(|it| it.timing == Timing::RoundEnds);
    matches!(rule.role, Role::Ending(winner) if winner != Some(Side::Rebel))
        && rule.guard.is_none()
        && rule.triggers.iter().any(is_on_the_clock)
        && analysis.is_met_by_graph(analysis.need(Fact::Fires(id)))
        && !analysis.can(Fact::Fires(id))
}
