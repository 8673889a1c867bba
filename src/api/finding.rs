//! A finding, apart from the source that it points into.

use crate::diagnostics::{self, FileFindings};
use std::fmt;

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// The finding is worth a look, but does not fail `holotable check`.
    Warning,
    /// The finding fails `holotable check`.
    Error,
}

/// One mistake in a file. It displays as `holotable check` draws it, over its lines of source and without colour.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// Its stable name, such as `unreachable-event`.
    pub name: &'static str,
    /// Its severity, after the levels in `holotable.toml` are applied.
    pub severity: Severity,
    /// The name of the file: the mission, or one of its packs or settings.
    pub file: String,
    /// The line, counted from 1.
    pub line: usize,
    /// The column, counted in characters from 1.
    pub column: usize,
    /// The title or name of the item that it is about.
    pub subject: String,
    /// What is wrong.
    pub message: String,
    /// What to do about it. It may be empty.
    pub help: String,
    drawn: String,
}

impl Finding {
    pub(super) fn all_in(report: &FileFindings) -> Vec<Self> {
        let lines = report.lines();
        let each = report.findings.iter().map(|found| {
            let place = lines.place(found.span.start);
            Self {
                name: found.kind.name(),
                severity: if found.is_error() {
                    Severity::Error
                } else {
                    Severity::Warning
                },
                file: report.file.name.clone(),
                line: place.line,
                column: place.column,
                subject: found.subject.clone(),
                message: found.message.clone(),
                help: found.help.clone(),
                drawn: anstream::adapter::strip_str(&diagnostics::diagnostic(&lines, found)).to_string(),
            }
        });
        each.collect()
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.drawn)
    }
}
