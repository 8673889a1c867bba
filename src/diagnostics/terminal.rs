//! A finding as a person reads it: the message over the lines that it is about.

use super::excerpt::{Excerpt, shortened};
use super::lines::Lines;
use crate::columns;
use crate::escape::{harmless, one_line};
use crate::finding::Finding;
use anstyle::{AnsiColor, Style};
use miette::{GraphicalReportHandler, GraphicalTheme, MietteDiagnostic, Severity, ThemeCharacters, ThemeStyles};

/// The column at which the tag of a heading ends.
const WIDTH: usize = 96;

/// Draws a finding, in colour. The console takes the colour out where it is not wanted.
pub(crate) fn diagnostic(file: &Lines, finding: &Finding) -> String {
    titled(file, finding, finding.kind.name())
}

/// As [`diagnostic`], with another tag than the finding's name, or none.
pub(crate) fn titled(file: &Lines, finding: &Finding, tag: &str) -> String {
    let excerpt = Excerpt::new(file, finding);
    let severity = if finding.is_error() {
        Severity::Error
    } else {
        Severity::Warning
    };
    let diagnostic = MietteDiagnostic::new(heading(&finding.message, tag))
        .with_severity(severity)
        .with_labels(excerpt.labels.clone());
    let report = miette::Report::new(diagnostic).with_source_code(excerpt.clone());

    let mut drawn = String::new();
    // Writing to a string cannot fail, and the excerpt holds every label.
    let _ = handler().render_report(&mut drawn, report.as_ref());

    let mut text = excerpt.renumbered(&drawn);
    for note in &finding.notes {
        text += &footnote("note", note);
    }
    text + &footnote("help", &finding.help)
}

fn heading(message: &str, tag: &str) -> String {
    let message = shortened(&one_line(message));
    if tag.is_empty() {
        return message;
    }

    let room = WIDTH.saturating_sub(columns::width(&message) + 6);
    let dim = Style::new().dimmed();
    format!("{message}  {dim}{tag:>room$}{dim:#}")
}

fn handler() -> GraphicalReportHandler {
    let theme = GraphicalTheme {
        characters: ThemeCharacters::unicode(),
        // The excerpt finds the line numbers by their text, so they have no colour.
        styles: ThemeStyles {
            linum: Default::default(),
            ..ThemeStyles::ansi()
        },
    };
    GraphicalReportHandler::new_themed(theme)
        .with_context_lines(1)
        .with_wrap_lines(false)
        .with_links(false)
}

/// `  help: …`, or nothing if there is no body.
fn footnote(word: &str, body: &str) -> String {
    if body.is_empty() {
        return String::new();
    }

    let style = AnsiColor::Cyan.on_default();
    let body = shortened(&harmless(body)).replace('\n', "\n        ");
    format!("  {style}{word}:{style:#} {body}\n")
}
