//! Gathers the faults of one entry, so that the first does not hide the rest.

use crate::finding::{Finding, Kind, Span};
use crate::syntax::Gaps;

pub(super) struct Faults {
    /// Where the entry's key stands, which is where a fault with no place of its own is reported.
    pub head: Span,
    pub findings: Vec<Finding>,
    /// The keys that the entry has, but that could not be read.
    unread: Vec<String>,
    /// A part of the entry may be in a table that could not be parsed.
    is_cut_short: bool,
}

impl Faults {
    /// Starts on the entry whose key is at `head`. `has_subtables` says whether it is written under several headers.
    pub(super) fn of_entry(head: Span, gaps: &Gaps, has_subtables: bool) -> Self {
        Self {
            head,
            findings: Vec::new(),
            unread: gaps.keys_of(head),
            is_cut_short: has_subtables && gaps.has_lost_tables,
        }
    }

    pub(super) fn add(&mut self, finding: Finding) {
        self.findings.push(finding);
    }

    /// Returns the value, or keeps the finding and returns `None`.
    pub(super) fn check<T>(&mut self, result: Result<T, Finding>) -> Option<T> {
        result.map_err(|finding| self.add(finding)).ok()
    }

    /// Passes `value` through, and reports `key` as missing if it has none.
    pub(super) fn require<T>(&mut self, value: Option<T>, key: &str) -> Option<T> {
        if value.is_none() && !self.is_unread(key) {
            let missing = Kind::Syntax.at(self.head, format!("this card has no `{key}`"));
            self.add(missing.help(format!("add `{key} = …`")));
        }
        value
    }

    /// As [`Self::require`], for a key of one side of a hero sheet.
    pub(super) fn require_on<T>(&mut self, side: &str, value: Option<T>, key: &str) -> Option<T> {
        if value.is_none() && !self.is_unread(key) {
            let missing = Kind::Syntax.at(self.head, format!("this hero's {side} side has no `{key}`"));
            self.add(missing.help(format!("add `{key} = …` under `[heroes.KEY.{side}]`")));
        }
        value
    }

    /// Whether the entry may have this key in a part that could not be read.
    pub(super) fn is_unread(&self, key: &str) -> bool {
        self.is_cut_short || self.unread.iter().any(|unread| unread == key)
    }
}
