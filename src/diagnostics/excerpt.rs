//! The lines that a finding points at, put together as one short source for miette.
//!
//! Given the real file, miette would frame each distant line by itself, which breaks up a chain of reasons, and would
//! quote a line of any length. So it draws this excerpt, whose line numbers are corrected afterwards.

use super::lines::{LineColumn, Lines};
use crate::escape::{harmless_char, one_line};
use crate::finding::{Finding, Span};
use miette::{LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};

/// The most characters of a line that are quoted.
const LONGEST_LINE: usize = 160;
const LONGEST_MESSAGE: usize = 600;

pub(super) fn shortened(message: &str) -> String {
    match message.char_indices().nth(LONGEST_MESSAGE) {
        Some((end, _)) => format!("{}…", &message[..end]),
        None => message.to_owned(),
    }
}

/// A part of one line of the file, and what the finding says of it.
struct Underline<'f> {
    start: LineColumn,
    end_column: usize,
    label: &'f str,
    is_primary: bool,
}

impl<'f> Underline<'f> {
    fn new(file: &Lines, span: Span, label: &'f str, is_primary: bool) -> Self {
        let (start, end_column) = file.first_line_of(span);
        Self {
            start,
            end_column,
            label,
            is_primary,
        }
    }
}

/// The quoted lines of one finding.
#[derive(Clone)]
pub(super) struct Excerpt {
    name: String,
    text: String,
    /// The underlines, whose spans are in the excerpt's own text.
    pub labels: Vec<LabeledSpan>,
    /// The number that each of the excerpt's lines has in the file.
    numbers: Vec<usize>,
    /// Where the finding is in the file.
    subject: LineColumn,
}

impl Excerpt {
    pub(super) fn new(file: &Lines, finding: &Finding) -> Self {
        let mut underlines = vec![Underline::new(file, finding.span, &finding.label, true)];
        for (span, reason) in &finding.reasons {
            underlines.push(Underline::new(file, *span, reason, false));
        }
        underlines.sort_by_key(|underline| underline.start);

        let mut excerpt = Self {
            name: one_line(file.name),
            text: String::new(),
            labels: Vec::new(),
            numbers: Vec::new(),
            subject: file.place(finding.span.start),
        };
        for on_one_line in underlines.chunk_by(|a, b| a.start.line == b.start.line) {
            excerpt.add_line(file, on_one_line);
        }
        excerpt
    }

    fn add_line(&mut self, file: &Lines, underlines: &[Underline]) {
        let first = underlines[0].start;
        let (shown, skipped) = window(file.line(first.line), first.column);
        let line_start = self.text.len();
        let offset = |column: usize| {
            let found = shown.char_indices().nth(column - 1 - skipped);
            line_start + found.map_or(shown.len(), |(offset, _)| offset)
        };

        for underline in underlines {
            let span = offset(underline.start.column)..offset(underline.end_column);
            let label = (!underline.label.is_empty()).then(|| shortened(&one_line(underline.label)));
            self.labels.push(if underline.is_primary {
                LabeledSpan::new_primary_with_span(label, span)
            } else {
                LabeledSpan::new_with_span(label, span)
            });
        }

        self.numbers.push(first.line);
        self.text += &shown;
        // The space gives a label at the end of the line something to point at.
        self.text += " \n";
    }

    fn last_number(&self) -> usize {
        self.numbers.last().copied().unwrap_or(1)
    }

    /// miette counts the lines up from here, so the last has its real number and the gutter is wide enough.
    fn first_counted_number(&self) -> usize {
        self.last_number() + 1 - self.numbers.len()
    }

    /// What miette drew, with the file's own line numbers and without empty rows.
    pub(super) fn renumbered(&self, drawn: &str) -> String {
        let width = self.last_number().to_string().len();
        let gutter = |number: usize| format!(" {number:width$} │");
        let mut gutters = (self.first_counted_number()..)
            .zip(&self.numbers)
            .map(|(counted, &real)| (gutter(counted), gutter(real)))
            .peekable();

        let mut text = String::new();
        for row in drawn.lines().map(str::trim_end).filter(|row| !row.is_empty()) {
            match gutters.next_if(|(counted, _)| row.starts_with(counted)) {
                Some((counted, real)) => text.extend([&real, &row[counted.len()..], "\n"]),
                None => text.extend([row, "\n"]),
            }
        }
        text
    }
}

/// The part of a line around a column, and how many characters are left out before it.
fn window(line: &str, column: usize) -> (String, usize) {
    let is_far_along = column > LONGEST_LINE * 3 / 4 && line.len() > LONGEST_LINE;
    let skipped = if is_far_along { column - LONGEST_LINE / 4 } else { 0 };

    let mut rest = line.chars().skip(skipped).map(harmless_char);
    let mut shown: Vec<char> = rest.by_ref().take(LONGEST_LINE).collect();
    if is_far_along {
        shown[0] = '…';
    }
    if rest.next().is_some() {
        shown.push('…');
    }
    (shown.into_iter().collect(), skipped)
}

impl SourceCode for Excerpt {
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        context_lines: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        // miette asks without context only to learn the place for its heading.
        let start = if context_lines == 0 {
            self.subject
        } else {
            LineColumn {
                line: self.first_counted_number(),
                column: 1,
            }
        };
        Ok(Box::new(MietteSpanContents::new_named(
            self.name.clone(),
            self.text.as_bytes(),
            (0..self.text.len()).into(),
            start.line - 1,
            start.column - 1,
            self.numbers.len(),
        )))
    }
}
