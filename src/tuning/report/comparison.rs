//! The report on two drafts.

use super::sentences::{self, share};
use super::{Bar, Report, Section};
use crate::tuning::comparison::Comparison;
use crate::tuning::draft::Draft;
use crate::tuning::parties::Plan;
use crate::tuning::rates::Score;
use crate::words;
use serde_json::json;

impl Report {
    /// `draft` is the newer of the two.
    pub(crate) fn of_comparison(draft: &Draft, plan: &Plan, comparison: &Comparison) -> Self {
        let Comparison { new, old, .. } = comparison;
        let mut report = Self::new(draft, plan, &new.fairness, &new.doubts);
        let old_doubts = old.doubts.warnings.iter();
        report
            .opening
            .extend(old_doubts.map(|it| format!("In {}: {it}", old.name)));

        let has_doubt = !report.opening.is_empty();
        report.opening.push(verdict(comparison, has_doubt));
        report.add_sections([side_by_side(comparison)]);

        report.json["against"] = json!({
            "file": old.name,
            "rebel_win_rate": old.fairness.rate,
            "doubts": old.doubts.json,
            "difference": comparison.difference,
            "differs": comparison.difference.is_clear(),
        });
        report.withheld_for(&[&new.doubts, &old.doubts])
    }
}

fn verdict(comparison: &Comparison, has_doubt: bool) -> String {
    let Comparison {
        new, old, difference, ..
    } = comparison;
    let games = words::count(new.fairness.score.games, "game");
    let now = share(new.fairness.rate.percent);
    if comparison.is_identical {
        return format!(
            "There is no difference: all {games} go as they do in {}, and the Rebels win {now}.",
            old.name
        );
    }

    let lead = if has_doubt {
        "There is no verdict"
    } else if !difference.is_clear() {
        "There is no clear difference"
    } else if difference.points > 0.0 {
        "This draft is easier for the Rebels"
    } else {
        "This draft is harder for the Rebels"
    };
    format!(
        "{lead}: over the same {games}, they win {now} here and {} in {}. That is {}.",
        share(old.fairness.rate.percent),
        old.name,
        sentences::difference(*difference)
    )
}

fn side_by_side(Comparison { new, old, .. }: &Comparison) -> Section {
    let mut section = Section::new("Who wins", &["Rebel wins", "Before", "Now"]);
    section.bars = vec![
        Bar::of_rate("before", old.fairness.rate),
        Bar::of_rate("now", new.fairness.rate),
    ];

    let mut add = |name: String, before: Score, now: Score| {
        let row = vec![words::capitalised(&name), share(before.percent()), share(now.percent())];
        section.table.rows.push(row);
    };
    for now in &new.fairness.sizes {
        if let Some(before) = old.fairness.sizes.iter().find(|size| size.key == now.key) {
            add(sentences::party(now.key), before.score, now.score);
        }
    }
    for (before, now) in old.fairness.levels.iter().zip(&new.fairness.levels) {
        add(format!("threat level {}", now.key), before.score, now.score);
    }
    add("all".to_owned(), old.fairness.score, new.fairness.score);
    section
}
