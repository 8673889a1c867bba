//! What was found, as a few sentences and then some tables. The text, the page and the JSON all come from one report.

mod advice;
mod assessment;
mod comparison;
mod estimate;
mod page;
mod sections;
mod sentences;
mod text;

pub(crate) use estimate::examples;

use super::draft::{Doubts, Draft};
use super::fairness::{Fairness, Slice};
use super::parties::Plan;
use crate::balance::{NO_RATE, Table, WinRate};
use crate::words;
use serde_json::{Value, json};

/// Nothing in a report is escaped yet.
pub(crate) struct Report {
    title: String,
    /// The answer, in paragraphs of a sentence or two.
    pub opening: Vec<String>,
    /// It is `None` if the bots cannot judge the mission.
    pub rate: Option<WinRate>,
    /// The changes that the report names, the best first.
    pub suggestions: Vec<Suggestion>,
    sections: Vec<Section>,
    /// Which games were played.
    conditions: String,
    json: Value,
}

/// An edit that was tried, and what came of it.
pub(crate) struct Suggestion {
    pub effect: String,
    /// Lines of the mission, each with `-` or `+` before it.
    pub diff: Vec<String>,
    /// The mission's text with the edit.
    pub source: String,
}

struct Section {
    title: String,
    notes: Vec<String>,
    /// Lines of the mission, each with `-` or `+` before it.
    diff: Vec<String>,
    /// The page draws these above the table.
    bars: Vec<Bar>,
    table: Table,
}

/// A share from 0 to 100, to be drawn.
#[derive(Clone, serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(crate) struct Bar {
    label: String,
    percent: f64,
    /// The 95% interval, if the share is the Rebels' win rate.
    interval: Option<(f64, f64)>,
}

impl Section {
    fn new(title: &str, header: &[&str]) -> Self {
        Self {
            title: title.to_owned(),
            notes: Vec::new(),
            diff: Vec::new(),
            bars: Vec::new(),
            table: Table::new(header),
        }
    }

    fn is_empty(&self) -> bool {
        self.table.rows.is_empty() && self.diff.is_empty()
    }
}

impl Bar {
    fn of_share(label: &str, percent: f64) -> Self {
        Self {
            label: words::capitalised(label),
            percent,
            interval: None,
        }
    }

    fn of_rate(label: &str, rate: WinRate) -> Self {
        Self {
            interval: Some((rate.low, rate.high)),
            ..Self::of_share(label, rate.percent)
        }
    }
}

impl Report {
    /// A report with the doubts as its first paragraphs, and with the JSON fields that every report has.
    fn new(draft: &Draft, plan: &Plan, fairness: &Fairness, doubts: &Doubts) -> Self {
        let json = json!({
            "mission": draft.mission().title,
            "seed": plan.seeds.start,
            "games": fairness.score.games,
            "rebel_wins": fairness.score.wins,
            "rebel_win_rate": fairness.rate,
            "doubts": doubts.json,
            "can_judge": !doubts.forbid_judging,
            "parties": fairness.parties,
            "by_heroes": slices_json(&fairness.sizes, "heroes"),
            "by_threat_level": slices_json(&fairness.levels, "threat_level"),
        });
        Self {
            title: draft.mission().title.clone(),
            opening: doubts.warnings.clone(),
            rate: Some(fairness.rate),
            suggestions: Vec::new(),
            sections: Vec::new(),
            conditions: sentences::conditions(plan, fairness),
            json,
        }
    }

    /// Leaves nothing to read but the doubts, if one forbids judging. The JSON keeps the counts behind the rate.
    fn withheld_for(mut self, doubts: &[&Doubts]) -> Self {
        if doubts.iter().any(|it| it.forbid_judging) {
            self.opening.truncate(doubts.iter().map(|it| it.warnings.len()).sum());
            self.opening.push(format!("There is no verdict. {NO_RATE}"));
            self.rate = None;
            self.suggestions.clear();
            self.sections.clear();
            self.json["can_judge"] = false.into();
            self.json["rebel_win_rate"] = Value::Null;
        }
        self
    }

    fn add_sections(&mut self, sections: impl IntoIterator<Item = Section>) {
        self.sections.extend(sections.into_iter().filter(|it| !it.is_empty()));
    }

    /// The bars of the first section that has the win rate by size of party and by threat level.
    pub(crate) fn who_wins(&self) -> &[Bar] {
        let section = self.sections.iter().find(|it| it.diff.is_empty());
        section.map_or(&[], |it| &it.bars)
    }

    /// The JSON holds no timings, so that equal runs compare equal.
    pub(crate) fn json(&self) -> Value {
        let mut json = self.json.clone();
        json["summary"] = json!(self.opening);
        json
    }
}

fn slices_json(slices: &[Slice], key: &str) -> Value {
    let slice = |it: &Slice| json!({ key: it.key, "games": it.score.games, "rebel_win_rate": it.score.rate() });
    slices.iter().map(slice).collect()
}

/// The lines that some changes take out and put in.
fn diff<'c>(changes: impl IntoIterator<Item = &'c super::dials::Change>) -> Vec<String> {
    let mut lines = Vec::new();
    for change in changes {
        lines.push(format!("- {:>4} | {}", change.line, change.before));
        if !change.after.is_empty() {
            lines.push(format!("+ {:>4} | {}", change.line, change.after));
        }
    }
    lines
}
