//! The party sizes and threat levels for which a group is set up.

use crate::check::explaining::names;
use crate::finding::{Finding, Kind};
use crate::model::{Cond, CondKind, Gauge, Mission, SetupGroup, Value};
use std::ops::RangeInclusive;

pub(crate) const HERO_COUNTS: RangeInclusive<i32> = 2..=4;
const CAMPAIGN_LEVELS: RangeInclusive<i32> = 2..=6;

/// Initial groups whose `if` no party meets.
pub(crate) fn never_set_up(mission: &Mission) -> Vec<Finding> {
    let mut findings = Vec::new();
    for setup_group in &mission.setup.groups {
        let Some(cond) = &setup_group.condition else { continue };
        if Party::all(mission).all(|party| party.holds(cond) == Some(false)) {
            let name = names::of_setup_group(mission, setup_group);
            let finding = Kind::UnusedReserve
                .at(setup_group.span, format!("the {name} is never set up"))
                .about(name)
                .because(cond.span, "this holds for no party")
                .help("there are 2 to 4 heroes, and a campaign's threat levels run from 2 to 6");
            findings.push(finding);
        }
    }
    findings
}

/// One way that a mission can be begun.
#[derive(Clone, Copy)]
pub(crate) struct Party {
    heroes: i32,
    threat_level: i32,
}

impl Party {
    pub(crate) fn all(mission: &Mission) -> impl Iterator<Item = Self> {
        let own = Some(mission.threat_level).filter(|level| !CAMPAIGN_LEVELS.contains(level));
        let levels = CAMPAIGN_LEVELS.chain(own);
        levels.flat_map(|threat_level| HERO_COUNTS.map(move |heroes| Self { heroes, threat_level }))
    }

    /// Whether the party is sure to get the group. It is false if the condition asks about more than the party, so that
    /// no error rests on a guess.
    pub(crate) fn surely_meets(self, setup_group: &SetupGroup) -> bool {
        setup_group
            .condition
            .as_ref()
            .is_none_or(|cond| self.holds(cond) == Some(true))
    }

    /// Returns `None` if the condition depends on more than the party.
    fn holds(self, cond: &Cond) -> Option<bool> {
        match &cond.kind {
            CondKind::Compare(a, comparison, b) => Some(comparison.holds(self.value(a)?, self.value(b)?)),
            CondKind::Not(inner) => self.holds(inner).map(|holds| !holds),
            CondKind::And(parts) => parts.iter().try_fold(true, |all, part| Some(all & self.holds(part)?)),
            CondKind::Or(parts) => parts.iter().try_fold(false, |any, part| Some(any | self.holds(part)?)),
            _ => None,
        }
    }

    fn value(self, value: &Value) -> Option<i32> {
        match value {
            Value::Number(number) => Some(*number),
            Value::Gauge(Gauge::HeroCount) => Some(self.heroes),
            Value::Gauge(Gauge::ThreatLevel) => Some(self.threat_level),
            Value::Chain(first, rest) => rest
                .iter()
                .try_fold(self.value(first)?, |a, (operator, b)| operator.apply(a, self.value(b)?)),
            _ => None,
        }
    }
}
