//! The report on a search for edits.

use super::sentences::{self, share};
use super::{Bar, Report, Section, sections};
use crate::tuning::draft::Draft;
use crate::tuning::parties::Plan;
use crate::tuning::search::{Advice, Proposal};
use crate::words;
use serde_json::json;

impl Report {
    pub(crate) fn of_advice(draft: &Draft, plan: &Plan, advice: &Advice) -> Self {
        let mut report = Self::new(draft, plan, &advice.fairness, &advice.doubts);
        report.opening.extend(opening(advice));

        let proposals = (1..).zip(&advice.proposals);
        report.add_sections(proposals.map(|(number, it)| edit(&format!("Edit {number}"), it, advice)));
        report.add_sections(advice.nearest.iter().map(|it| edit("The nearest miss", it, advice)));
        report.add_sections([sections::parties("Who wins now", &advice.fairness)]);
        if let Some(best) = advice.proposals.first() {
            report.add_sections([sections::parties("Who wins with edit 1", &best.fairness)]);
        }

        for proposal in advice.proposals.iter().chain(&advice.nearest) {
            report.suggestions.push(super::Suggestion {
                effect: format!("The Rebels then win {}.", sentences::rate(proposal.rebel_win_rate)),
                diff: super::diff(&proposal.changes),
                source: proposal.source.clone(),
            });
        }

        report.json["target"] = json!({
            "low": advice.target.low,
            "high": advice.target.high,
            "reached": advice.best_source().is_some(),
            "dials": advice.dials,
            "proposals": advice.proposals,
            "nearest": advice.nearest,
        });
        report.withheld_for(&[&advice.doubts])
    }
}

fn opening(advice: &Advice) -> Vec<String> {
    let range = format!("{}% to {}%", advice.target.low, advice.target.high);
    let now = format!("The Rebels win {}", sentences::rate(advice.fairness.rate));
    if advice.is_in_range_already() {
        let verdict = format!("{now}, which is already within {range}. No edit is needed.");
        return [vec![verdict], sentences::unevenness(&advice.fairness)].concat();
    }

    let dials = words::count(advice.dials, "dial");
    let Some(best) = advice.proposals.first() else {
        let verdict =
            format!("{now}, and {range} is out of reach: no edit to the mission's {dials} was found to get there.");
        let nearest = advice
            .nearest
            .iter()
            .map(|it| format!("The nearest is {}.", effect(it)));
        return [verdict].into_iter().chain(nearest).collect();
    };

    let edits = words::count(advice.proposals.len(), "edit");
    let mut paragraphs = vec![
        format!("{now}. Among the mission's {dials}, {edits} can bring that within {range}."),
        format!("The best is {}.", effect(best)),
    ];
    let uneven = sentences::unevenness(&best.fairness);
    if !uneven.is_empty() {
        paragraphs.push(format!("That is an average. {}", uneven.join(" ")));
    }
    paragraphs
}

fn effect(proposal: &Proposal) -> String {
    let changes = words::list(proposal.changes.iter().map(sentences::with_change), "and");
    format!(
        "{changes}: the Rebels then win {}",
        share(proposal.rebel_win_rate.percent)
    )
}

fn edit(title: &str, proposal: &Proposal, advice: &Advice) -> Section {
    let mut section = Section::new(title, &[]);
    section.diff = super::diff(&proposal.changes);

    section.notes.push(format!(
        "In {} on fresh seeds, the Rebels win {}.",
        words::count(proposal.games, "game"),
        sentences::rate(proposal.rebel_win_rate)
    ));
    for title in &proposal.failing_playtests {
        section.notes.push(format!("The playtest \"{title}\" would then fail."));
    }
    section.bars = vec![
        Bar::of_rate("now", advice.fairness.rate),
        Bar::of_rate("with this edit", proposal.rebel_win_rate),
    ];
    section
}
