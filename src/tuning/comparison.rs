//! Two drafts in the same games.

use super::draft::{Doubts, Draft};
use super::fairness::Fairness;
use super::games::{Record, Runner, Variation};
use super::parties::Plan;
use super::rates::Difference;

/// One of the two drafts, and how it did.
pub(super) struct Version {
    pub name: String,
    pub doubts: Doubts,
    pub fairness: Fairness,
}

pub(crate) struct Comparison {
    pub(super) new: Version,
    pub(super) old: Version,
    pub(super) difference: Difference,
    /// Whether every game took the same course in both drafts.
    pub(super) is_identical: bool,
}

pub(crate) async fn compare(new: &Draft, old: &Draft, plan: &Plan, runner: &dyn Runner) -> Comparison {
    let deals = plan.deals(0..plan.games());
    let after = new.play(&deals, Variation::Plain, runner).await;
    let before = old.play(&deals, Variation::Plain, runner).await;

    let course = |record: &Record| (record.winner, record.round, record.decisions);
    let is_identical = before.iter().map(course).eq(after.iter().map(course));
    let version = |draft: &Draft, records: &[Record]| Version {
        name: draft.loaded.report.file.name.clone(),
        doubts: draft.doubts(plan, records),
        fairness: Fairness::new(draft.mission(), records),
    };

    Comparison {
        new: version(new, &after),
        old: version(old, &before),
        // Drafts that differ may yet do so in a game that was not played, so only the same text has no interval.
        difference: if is_identical && new.source() == old.source() {
            Difference::default()
        } else {
            Difference::between(&before, &after)
        },
        is_identical,
    }
}
