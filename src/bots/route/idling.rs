//! Which rules can bring an ending nearer while both sides only pass. With none, a time limit need be read only once.

use super::causes::{Change, changes_of};
use crate::model::{Cond, CondKind, Detail, Effect, EffectKind, Mission, Rule, Timing, Trigger, TriggerKind, Verb};

/// How many `trigger` effects in a row are followed. A longer chain is taken to change anything.
const DEEPEST: usize = 3;

pub(super) fn may_move_the_clock(mission: &Mission, rule: &Rule) -> bool {
    let names_its_round = |trigger: &Trigger| trigger.moment().is_some_and(|it| matches!(it.detail, Detail::Round(_)));
    let mut by_time = rule.triggers.iter().filter(|trigger| comes_with_time(trigger));

    if rule.is_ending() {
        by_time.any(|trigger| rule.guard.is_some() || !names_its_round(trigger))
    } else {
        by_time.next().is_some() && does_more_than_deploy(mission, &rule.body, 0)
    }
}

fn comes_with_time(trigger: &Trigger) -> bool {
    match &trigger.kind {
        TriggerKind::Moment(moment) => matches!(
            moment.timing,
            Timing::RoundStarts
                | Timing::StatusStarts
                | Timing::RoundEnds
                | Timing::Activates
                | Timing::EndsActivation
                | Timing::Deploys
        ),
        TriggerKind::Turns(cond) => may_turn_with_time(cond),
        TriggerKind::Each(_) | TriggerKind::Last(_) => false,
    }
}

/// The round, the threat, the number of figures and how often an event has fired all grow by themselves.
fn may_turn_with_time(cond: &Cond) -> bool {
    match &cond.kind {
        CondKind::Claim(_) | CondKind::Flag(_) => false,
        CondKind::Not(inner) => may_turn_with_time(inner),
        CondKind::And(parts) | CondKind::Or(parts) => parts.iter().any(may_turn_with_time),
        _ => true,
    }
}

/// A side that passes declines every `may`, so those are left out.
fn does_more_than_deploy(mission: &Mission, block: &[Effect], depth: usize) -> bool {
    let only_deploys = |change: &Change| {
        matches!(
            change,
            Change::MoreThreat | Change::LessThreat | Change::Deploy | Change::Verb(Verb::Activate | Verb::Deactivate)
        )
    };

    block.iter().any(|effect| match &effect.kind {
        EffectKind::May(..) => false,
        EffectKind::Trigger(id) => {
            let called = mission.rule(*id);
            depth == DEEPEST || called.is_ending() || does_more_than_deploy(mission, &called.body, depth + 1)
        }
        kind => {
            let mut inner = effect.blocks().into_iter();
            !changes_of(kind).iter().all(only_deploys) || inner.any(|it| does_more_than_deploy(mission, it, depth))
        }
    })
}
