//! What an export could not leave to the app, by the lines of the mission.

use crate::diagnostics::FileFindings;
use crate::finding::Span;
use crate::words;
use std::collections::BTreeMap;

/// A note is cut after so many characters, since its line number leads to the rest.
const LONGEST_NOTE: usize = 150;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Heading {
    Buttons,
    Questions,
    Text,
    Differences,
}

impl Heading {
    fn words(self) -> &'static str {
        match self {
            Self::Buttons => "The players press a button when",
            Self::Questions => "The players are asked",
            Self::Text => "Shown as text, for the players to carry out",
            Self::Differences => "Different in the app",
        }
    }
}

#[derive(Default)]
pub(super) struct Summary {
    pub carried: Vec<(usize, &'static str)>,
    /// A rule that is written out for each of several objects keeps only its first note, but for its differences.
    notes: BTreeMap<(Heading, Span, String), String>,
}

impl Summary {
    pub(super) fn note(&mut self, heading: Heading, span: Span, text: &str) {
        let difference = if heading == Heading::Differences { text } else { "" };
        self.notes
            .entry((heading, span, difference.to_owned()))
            .or_insert_with(|| {
                let plain = super::text::unmarked(text);
                match plain.char_indices().nth(LONGEST_NOTE) {
                    Some((cut, _)) => format!("{}…", &plain[..cut]),
                    None => plain,
                }
            });
    }

    /// Each heading that has notes, with them.
    pub(super) fn sections(&self, source: &FileFindings) -> Vec<(String, Vec<String>)> {
        let counts = self.carried.iter().filter(|(count, _)| *count > 0);
        let carried = words::list(counts.map(|&(count, noun)| words::count(count, noun)), "and");
        let mut sections = vec![("Carried over".to_owned(), vec![carried + "."])];

        let lines = source.lines();
        for (&(heading, span, _), note) in &self.notes {
            let note = format!("Line {}: {note}", lines.place(span.start).line);
            match sections.last_mut() {
                Some((words, notes)) if words == heading.words() => notes.push(note),
                _ => sections.push((heading.words().to_owned(), vec![note])),
            }
        }
        sections
    }
}
