//! What the games so far suggest, while the rest are still being played.

use super::{Report, sections, sentences};
use crate::tuning::draft::Draft;
use crate::tuning::fairness::Fairness;
use crate::tuning::games::Record;
use crate::tuning::parties::{Deal, Plan};
use crate::words;
use std::collections::BTreeMap;

impl Report {
    pub(crate) fn of_estimate(draft: &Draft, plan: &Plan, records: &[Record]) -> Self {
        let fairness = Fairness::new(draft.mission(), records);
        let doubts = draft.early_doubts();
        let mut report = Self::new(draft, plan, &fairness, &doubts);
        report.opening.push(format!(
            "Over {} so far, the Rebels win {}.",
            words::count(records.len(), "game"),
            sentences::rate(fairness.rate)
        ));
        report.add_sections([sections::parties("Who wins", &fairness)]);
        report.withheld_for(&[&doubts])
    }
}

/// A game that is worth watching.
pub(crate) struct Example {
    pub deal: Deal,
    pub caption: String,
}

/// The first game that came to each ending, and the first that came to none.
pub(crate) fn examples(draft: &Draft, records: &[Record]) -> Vec<Example> {
    let mut firsts = BTreeMap::new();
    for record in records {
        let first = firsts.entry(record.story.ending).or_insert(record);
        if record.number < first.number {
            *first = record;
        }
    }

    let example = |record: &Record| {
        let ending = match record.story.ending {
            Some(id) => format!("“{}”", draft.mission().rule(id).title),
            None => "No ending".to_owned(),
        };
        let party = sentences::party(record.heroes.len() as i32);
        Example {
            deal: record.deal,
            caption: format!("{ending} in round {}, with {party}", record.round),
        }
    };
    firsts.into_values().map(example).collect()
}
