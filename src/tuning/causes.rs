//! Why an unfair mission is unfair: what the Rebels could not bring down, and which of its numbers matter most.
//!
//! Almost any number moves a win rate if it is moved far enough. So each is put back to what missions usually have, or
//! else moved a little, and those that help the losing side most are the causes.

use super::dials::{self, Change, Ladder, Setting};
use super::draft::Draft;
use super::games::{Record, Runner, Variation};
use super::milestones::Mark;
use super::parties::Plan;
use super::rates::{Difference, Score, percent, rounded};
use super::watch::Survivor;
use crate::model::{Mission, Side};
use std::collections::BTreeMap;

/// The most edits that get a first few games, and the most that then get more.
const MOST_PROBES: usize = 16;
const MOST_FINALISTS: usize = 3;
/// An edit that gains the losing side fewer points is no cause.
const SMALLEST_GAIN: f64 = 8.0;

/// Something that the Rebels must bring down, and that outlasts their attacks.
#[derive(serde::Serialize)]
pub(super) struct ToughTarget {
    pub name: String,
    /// The share of the lost games in which it is still standing. The other fields are means over those games.
    pub percent: f64,
    pub health: f64,
    pub health_left: f64,
    pub rounds_under_fire: f64,
}

/// One of the mission's numbers, and what changing it does.
#[derive(serde::Serialize)]
pub(super) struct Cause {
    /// What is wrong, such as `the clock is too short`.
    pub fault: String,
    pub change: Change,
    pub difference: Difference,
    /// The mission's text with the change.
    #[serde(skip)]
    pub source: String,
}

pub(super) fn tough_target(mission: &Mission, records: &[Record]) -> Option<ToughTarget> {
    let losses: Vec<&Record> = records.iter().filter(|record| !record.is_won()).collect();
    let mut by_mark: BTreeMap<Mark, Vec<&Survivor>> = BTreeMap::new();
    for record in &losses {
        // The one that has been under fire for longest is the one that held the Rebels up.
        if let Some(survivor) = record.story.survivors.iter().max_by_key(|it| it.rounds_under_fire) {
            by_mark.entry(survivor.mark).or_default().push(survivor);
        }
    }

    let (mark, survivors) = by_mark.into_iter().max_by_key(|(_, survivors)| survivors.len())?;
    let mean = |number: fn(&Survivor) -> f64| {
        rounded(survivors.iter().map(|it| number(it)).sum::<f64>() / survivors.len() as f64)
    };
    let target = ToughTarget {
        name: mark.subject(mission),
        percent: percent(survivors.len(), losses.len()),
        health: mean(|it| it.health.into()),
        health_left: mean(|it| it.left.into()),
        rounds_under_fire: mean(|it| it.rounds_under_fire.into()),
    };
    (target.percent >= 50.0 && target.rounds_under_fire >= 2.0).then_some(target)
}

struct Probe<'l> {
    ladder: &'l Ladder,
    setting: &'l Setting,
    draft: Draft,
}

/// The causes of `loser`'s losses, the weightiest first. `records` are the games of the plan.
pub(super) async fn find(
    draft: &Draft,
    plan: &Plan,
    records: &[Record],
    loser: Side,
    runner: &dyn Runner,
) -> Vec<Cause> {
    let ladders = dials::ladders(draft, plan);
    let sign: f64 = if loser == Side::Rebel { 1.0 } else { -1.0 };

    // The finalists are measured in other games than those that picked them, or their luck would count twice.
    let first = plan.part(30).min(records.len());
    let second = first..(first + plan.part(8)).min(records.len());

    let mut screened = Vec::new();
    for probe in probes(draft, plan, &ladders, loser) {
        let score = Score::of(&probe.draft.play(&plan.deals(0..first), Variation::Plain, runner).await);
        screened.push((sign * score.percent(), probe));
    }
    screened.sort_by(|a, b| b.0.total_cmp(&a.0));

    let mut causes = Vec::new();
    for (_, probe) in screened.into_iter().take(MOST_FINALISTS) {
        let edited = probe
            .draft
            .play(&plan.deals(second.clone()), Variation::Plain, runner)
            .await;
        let difference = Difference::between(&records[second.clone()], &edited);
        if difference.is_clear() && sign * difference.points >= SMALLEST_GAIN {
            causes.push(Cause {
                fault: probe.ladder.fault.clone(),
                change: probe.setting.change(draft),
                difference,
                source: probe.draft.source().to_owned(),
            });
        }
    }
    causes.sort_by(|a, b| b.difference.points.abs().total_cmp(&a.difference.points.abs()));
    causes
}

/// One edit for each ladder that may help the loser. If there are too many, those of the oddest numbers are kept.
fn probes<'l>(draft: &Draft, plan: &Plan, ladders: &'l [Ladder], loser: Side) -> Vec<Probe<'l>> {
    let helpful = ladders.iter().filter(|ladder| ladder.may_help(loser));
    let mut edits: Vec<_> = helpful.map(|ladder| (ladder, ladder.probe())).collect();
    edits.sort_by(|a, b| b.1.size.total_cmp(&a.1.size));
    edits.sort_by_key(|(ladder, _)| !ladder.is_clock);

    let probes = edits.into_iter().filter_map(|(ladder, setting)| {
        let draft = draft.rewritten(dials::applied(draft.source(), &[setting]), plan)?;
        Some(Probe { ladder, setting, draft })
    });
    probes.take(MOST_PROBES).collect()
}
