//! All that `holotable balance` finds out about one draft.

use super::causes::{self, Cause, ToughTarget};
use super::choices::{self, ImperialChoice};
use super::draft::{Doubts, Draft};
use super::fairness::{FAIR, Fairness};
use super::games::{Record, Runner, Variation};
use super::milestones::{self, Milestone};
use super::outcomes::Outcomes;
use super::parties::Plan;
use super::rates::{Difference, Score};
use crate::model::Side;

/// The expert plays one game in so many, since one of its games takes about as long as that many of the bot's.
const EXPERT_PART: usize = 60;
/// Fewer games of the expert could show nothing, so a quick run has none.
const FEWEST_EXPERT_GAMES: usize = 10;

/// How the expert does as the Rebels, in some of the games that the bot played.
#[derive(serde::Serialize)]
pub(super) struct Skill {
    pub games: usize,
    pub bot_wins: usize,
    pub expert_wins: usize,
    pub difference: Difference,
}

pub(crate) struct Assessment {
    pub(super) doubts: Doubts,
    pub(super) fairness: Fairness,
    pub(super) outcomes: Outcomes,
    pub(super) milestones: Vec<Milestone>,
    pub(super) choices: Vec<ImperialChoice>,
    pub(super) skill: Option<Skill>,
    /// The side that wins less often than is fair, if one does.
    pub(super) loser: Option<Side>,
    pub(super) tough_target: Option<ToughTarget>,
    pub(super) causes: Vec<Cause>,
}

pub(crate) async fn assess(draft: &Draft, plan: &Plan, runner: &dyn Runner) -> Assessment {
    let mission = draft.mission();
    let records = draft
        .play(&plan.deals(0..plan.games()), Variation::Watched, runner)
        .await;
    let fairness = Fairness::new(mission, &records);

    let loser = match fairness.rate.percent {
        percent if FAIR.contains(&percent) => None,
        percent if percent < *FAIR.start() => Some(Side::Rebel),
        _ => Some(Side::Imperial),
    };
    let causes = match loser {
        Some(loser) => causes::find(draft, plan, &records, loser, runner).await,
        None => Vec::new(),
    };

    Assessment {
        doubts: draft.doubts(plan, &records),
        fairness,
        outcomes: Outcomes::new(mission, &records, &draft.loaded.report.lines()),
        milestones: milestones::find(mission, &records),
        choices: choices::weigh(draft, plan, &records, runner).await,
        skill: skill(draft, plan, &records, runner).await,
        loser,
        tough_target: causes::tough_target(mission, &records).filter(|_| loser == Some(Side::Rebel)),
        causes,
    }
}

async fn skill(draft: &Draft, plan: &Plan, records: &[Record], runner: &dyn Runner) -> Option<Skill> {
    let games = plan.games().div_ceil(EXPERT_PART);
    if games < FEWEST_EXPERT_GAMES {
        return None;
    }

    let by_expert = draft.play(&plan.deals(0..games), Variation::ExpertRebels, runner).await;
    Some(Skill {
        games,
        bot_wins: Score::of(&records[..games]).wins,
        expert_wins: Score::of(&by_expert).wins,
        difference: Difference::between(records, &by_expert),
    })
}
