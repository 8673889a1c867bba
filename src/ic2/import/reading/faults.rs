//! Readings that do not compile. Phrases combine in more ways than can be foreseen, so a draft is compiled, and the
//! prose behind a faulty line is left to the players in the next one.

use crate::compile::compile;
use crate::model::Catalog;
use std::sync::Arc;

/// A part of a reading that is shorter than this, such as `rebel` or a brace, is on too many lines to be blamed.
const SHORTEST_BLAMED: usize = 9;
/// Every reading is looked for on every faulty line, so only so many of a draft are kept.
const MOST_ERRORS: usize = 64;

/// The lines of earlier drafts that had errors.
#[derive(Clone, Default)]
pub(crate) struct FaultyLines(Vec<String>);

impl FaultyLines {
    /// Adds the faulty lines of a draft, and returns whether any is new.
    pub(crate) fn note(&mut self, draft: &str, catalog: &Arc<Catalog>) -> bool {
        let known = self.0.len();
        let findings = compile(draft, catalog).findings;
        for error in findings.iter().filter(|it| it.is_error()).take(MOST_ERRORS) {
            let (before, after) = draft.split_at(draft.floor_char_boundary(error.span.start as usize));
            let start = before.rsplit('\n').next().unwrap_or_default();
            let line = format!("{start}{}", after.lines().next().unwrap_or_default());
            if !self.0.contains(&line) {
                self.0.push(line);
            }
        }
        self.0.len() > known
    }

    /// Whether some of this reading stood on a faulty line.
    pub(crate) fn blame(&self, reading: &str) -> bool {
        let mut parts = reading.lines().map(str::trim);
        parts.any(|part| part.len() >= SHORTEST_BLAMED && self.0.iter().any(|line| line.contains(part)))
    }
}
