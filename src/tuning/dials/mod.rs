//! The numbers and groups of a mission that an author would change to balance it. They need no mark-up.

mod amount;
mod deciding;
mod finding;
mod groups;
mod numbers;

use super::draft::Draft;
use super::parties::Plan;
use crate::finding::Span;
use crate::model::Side;
use crate::syntax;

/// One way of rewriting one part of the text.
pub(super) struct Setting {
    pub span: Span,
    text: String,
    /// How large the edit is. One more round on a clock of six is about 0.3.
    pub size: f64,
}

/// The settings of one dial in one direction.
pub(super) struct Ladder {
    /// There is at least one, and they go from the least change to the most.
    pub settings: Vec<Setting>,
    /// The setting that brings the dial to what missions usually have, or else moves it a little.
    probe: usize,
    /// The side that these settings help, unless only games can tell.
    helps: Option<Side>,
    pub is_clock: bool,
    /// What is wrong with the mission if these settings put it right, such as `the clock is too short`.
    pub fault: String,
}

/// A setting, as its author would see it.
#[derive(serde::Serialize)]
pub(super) struct Change {
    pub line: usize,
    pub before: String,
    /// This is empty if the line is taken out.
    pub after: String,
}

impl Ladder {
    pub(super) fn may_help(&self, side: Side) -> bool {
        self.helps.is_none_or(|helped| helped == side)
    }

    pub(super) fn probe(&self) -> &Setting {
        &self.settings[self.probe]
    }
}

impl Setting {
    /// Whether the two rewrite any of the same text.
    pub(super) fn clashes_with(&self, other: &Self) -> bool {
        self.span.start < other.span.end && other.span.start < self.span.end
    }

    pub(super) fn change(&self, draft: &Draft) -> Change {
        let source = draft.source();
        let (before, rest) = source.split_at(self.span.start as usize);
        let (old, after) = rest.split_at(self.span.range().len());

        let lead = before.rsplit('\n').next().unwrap_or_default();
        let tail = match after.split('\n').next() {
            Some(tail) if !old.ends_with('\n') => tail,
            _ => "",
        };
        Change {
            line: before.matches('\n').count() + 1,
            before: format!("{lead}{old}{tail}").trim().to_owned(),
            after: format!("{lead}{}{tail}", self.text).trim().to_owned(),
        }
    }
}

/// Every ladder of the draft, with the clock's first.
pub(super) fn ladders(draft: &Draft, plan: &Plan) -> Vec<Ladder> {
    let tree = syntax::parse(draft.source());
    let mut ladders = Vec::new();
    for dial in finding::dials(&tree.items) {
        ladders.extend(dial.ladders(&plan.levels));
    }
    ladders.extend(groups::ladders(&tree.items, draft));
    ladders.sort_by_key(|ladder| !ladder.is_clock);
    ladders
}

/// How many dials the ladders belong to.
pub(super) fn count(ladders: &[Ladder]) -> usize {
    let mut spans: Vec<Span> = ladders.iter().map(|ladder| ladder.probe().span).collect();
    spans.sort_unstable();
    spans.dedup();
    spans.len()
}

/// The source with the settings in it. They must be in the order of the text, and must not clash.
pub(super) fn applied(source: &str, settings: &[&Setting]) -> String {
    let mut text = source.to_owned();
    for setting in settings.iter().rev() {
        text.replace_range(setting.span.range(), &setting.text);
    }
    text
}
