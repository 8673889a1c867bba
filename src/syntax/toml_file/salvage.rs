//! Reads what can be read of a TOML file with mistakes, so that one run reports them all.
//!
//! Serde stops at the first mistake. So the part that holds it is taken out, and the rest is read again.

use super::any_case::AnyCase;
use super::{finding, from_toml, moved_table};
use crate::finding::{Finding, Kind, Span};
use crate::syntax::typography::{Dialect, Straightened};
use crate::words;
use serde::de::DeserializeOwned;
use std::ops::Range;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

const MOST_ERRORS: usize = 100;
/// Each mistake costs another reading, so a large file is allowed fewer.
const MOST_BYTES_READ: usize = 16 << 20;

/// What could be read of a file, with its mistakes and the gaps that they left.
#[derive(Default)]
pub(crate) struct Salvaged<T> {
    pub value: T,
    pub findings: Vec<Finding>,
    pub gaps: Gaps,
}

/// The parts that were taken out of a file. It is not worth a second finding that they are missing.
#[derive(Default)]
pub(crate) struct Gaps {
    /// Each key, folded, with the place of the name of its entry: `KEY` in `[table.KEY]`.
    keys: Vec<(Span, String)>,
    /// Some `[table]` could not be parsed, and is left out whole.
    pub has_lost_tables: bool,
}

impl Gaps {
    pub(crate) fn keys_of(&self, entry: Span) -> Vec<String> {
        let own = self.keys.iter().filter(|(other, _)| *other == entry);
        own.map(|(_, key)| key.clone()).collect()
    }
}

/// As [`from_toml`], but it goes on after a mistake. With nothing to save, the value is the default.
pub(crate) fn salvage_toml<T: DeserializeOwned + Default>(text: &str) -> Salvaged<T> {
    let mut salvaged = Salvaged::default();
    match from_toml(text) {
        Ok(value) => salvaged.value = value,
        Err(finding) if finding.kind == Kind::Limit => salvaged.findings.push(finding),
        Err(_) => salvaged.read_despite_errors(text),
    }
    salvaged
}

impl<T: DeserializeOwned> Salvaged<T> {
    fn read_despite_errors(&mut self, text: &str) {
        let most = MOST_ERRORS.min(MOST_BYTES_READ / text.len().max(1));
        if let Ok(root) = DeTable::parse(text) {
            return self.deserialize(root, most);
        }

        let plain = Straightened::of(text, Dialect::Toml);
        let to_original = |span: Range<usize>| {
            text.floor_char_boundary(plain.origin(span.start))..text.ceil_char_boundary(plain.origin(span.end))
        };
        // After a long text that is never closed, rules are taken for TOML and TOML for rules.
        let is_out_of_step = ["'''", "\"\"\""]
            .iter()
            .any(|quote| text.matches(quote).count() % 2 == 1);

        let mut rest = plain.text.to_string();
        while let Some(error) = DeTable::parse(&rest).err() {
            self.findings.push(finding(&error, error.span().map(to_original)));
            self.gaps.has_lost_tables = true;

            let table = table_around(&rest, error.span().map_or(0, |span| span.start));
            if is_out_of_step || self.findings.len() >= most || rest[table.clone()].trim().is_empty() {
                return;
            }
            rest.replace_range(table.clone(), &"\n".repeat(table.len()));
        }

        if let Ok(root) = DeTable::parse(&rest) {
            let root = Spanned::new(to_original(root.span()), moved_table(root.into_inner(), &to_original));
            self.deserialize(root, most);
        }
    }

    fn deserialize(&mut self, mut root: Spanned<DeTable>, most: usize) {
        for _ in 0..most {
            let error = match T::deserialize(AnyCase::new(Deserializer::from(root.clone()))) {
                Ok(value) => {
                    self.value = value;
                    return;
                }
                Err(error) => error,
            };

            let found = finding(&error, error.span());
            let Some(path) = take_out(root.get_mut(), found.span) else {
                return self.findings.push(found);
            };
            if let Some(&(entry, _)) = path.get(1) {
                let missing = found.message.strip_prefix("missing key `");
                let known = self.gaps.keys_of(entry);
                let follows = missing.is_some_and(|key| known.iter().any(|gap| gap == key.trim_end_matches('`')));

                // A misspelt key stands for the one that was meant.
                let keys = path.last().map(|(_, key)| key).into_iter();
                let keys = keys.chain(found.fixes.iter().map(|fix| &fix.text));
                self.gaps.keys.extend(keys.map(|key| (entry, words::fold(key))));
                if follows {
                    continue;
                }
            }
            self.findings.push(found);
        }
    }
}

/// The range from the `[header]` at or before an offset to the next header.
fn table_around(text: &str, offset: usize) -> Range<usize> {
    let mut headers = text.match_indices("\n[").map(|(newline, _)| newline + 1);
    let start = headers.clone().take_while(|&header| header <= offset).last();
    let end = headers.find(|&header| header > offset);
    start.unwrap_or(0)..end.unwrap_or(text.len())
}

/// Removes the innermost key or item of a list that holds `fault`. Gives the keys that lead to it.
fn take_out(table: &mut DeTable, fault: Span) -> Option<Vec<(Span, String)>> {
    let holds = |span: Range<usize>| Span::from(span).contains(fault);
    let step = |key: &Spanned<_>| (Span::from(key.span()), format!("{key}"));

    // A table's own span is only its header, so every table is looked through.
    for (key, value) in table.iter_mut() {
        match value.get_mut() {
            DeValue::Table(inner) => {
                if let Some(mut path) = take_out(inner, fault) {
                    path.insert(0, step(key));
                    return Some(path);
                }
            }
            // A list of lists or of tables may have to be of a certain length, so it goes whole.
            DeValue::Array(list) if list.iter().any(|item| item.get_ref().is_str() && holds(item.span())) => {
                *list = list.iter().filter(|item| !holds(item.span())).cloned().collect();
                return Some(vec![step(key)]);
            }
            _ => {}
        }
    }

    let (key, _) = table
        .iter()
        .find(|(key, value)| holds(key.span()) || holds(value.span()))?;
    let key = key.clone();
    table.remove(&key);
    Some(vec![step(&key)])
}
