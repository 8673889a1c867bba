//! Findings for programs to read: JSON, GitHub workflow commands and SARIF.

use super::FileFindings;
use super::lines::{LineColumn, Lines};
use crate::escape::harmless;
use crate::explain::Explanation;
use crate::finding::{Finding, Span};
use serde::Serialize;
use serde_json::{Value, json};

/// Describes each finding of each file.
fn each<'r, T>(reports: &'r [FileFindings], describe: impl Fn(&Lines<'r>, &'r Finding) -> T) -> Vec<T> {
    let mut all = Vec::new();
    for report in reports.iter().filter(|report| !report.findings.is_empty()) {
        let lines = report.lines();
        all.extend(report.findings.iter().map(|finding| describe(&lines, finding)));
    }
    all
}

#[derive(Serialize)]
pub(crate) struct JsonReport<'r> {
    files: usize,
    findings: Vec<JsonFinding<'r>>,
}

#[derive(Serialize)]
struct JsonFinding<'r> {
    file: &'r str,
    name: &'static str,
    severity: &'static str,
    subject: &'r str,
    message: &'r str,
    line: usize,
    column: usize,
    help: &'r str,
    reasons: Vec<JsonReason<'r>>,
    notes: &'r [String],
}

#[derive(Serialize)]
struct JsonReason<'r> {
    message: &'r str,
    line: usize,
    column: usize,
}

/// The finding's own label, then its reasons.
fn labels(finding: &Finding) -> impl Iterator<Item = (Span, &str)> {
    let reasons = finding.reasons.iter().map(|(span, reason)| (*span, reason.as_str()));
    [(finding.span, finding.label.as_str())]
        .into_iter()
        .chain(reasons)
        .filter(|(_, text)| !text.is_empty())
}

pub(crate) fn json_report(reports: &[FileFindings], files: usize) -> JsonReport<'_> {
    let findings = each(reports, |lines, finding| {
        let LineColumn { line, column } = lines.place(finding.span.start);
        let reasons = labels(finding).map(|(span, message)| {
            let LineColumn { line, column } = lines.place(span.start);
            JsonReason { message, line, column }
        });
        JsonFinding {
            file: lines.name,
            name: finding.kind.name(),
            severity: finding.severity.word(),
            subject: &finding.subject,
            message: &finding.message,
            line,
            column,
            help: &finding.help,
            reasons: reasons.collect(),
            notes: &finding.notes,
        }
    });
    JsonReport { files, findings }
}

/// All that a finding says, for a format that has room for one text.
fn in_full(lines: &Lines, finding: &Finding) -> String {
    let mut parts = vec![finding.message.clone()];
    for (span, reason) in labels(finding) {
        parts.push(format!("line {}: {reason}", lines.place(span.start).line));
    }
    for note in &finding.notes {
        parts.push(format!("note: {note}"));
    }
    if !finding.help.is_empty() {
        parts.push(format!("help: {}", finding.help));
    }
    parts.join("\n")
}

fn forward_slashes(path: &str) -> String {
    let path = path.replace(std::path::MAIN_SEPARATOR, "/");
    path.trim_start_matches("./").to_owned()
}

/// The findings as GitHub workflow commands, one to a line.
pub(crate) fn github_report(reports: &[FileFindings]) -> String {
    let data = |text: &str| harmless(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A"));
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");

    let commands = each(reports, |lines, finding| {
        let (LineColumn { line, column }, end) = lines.first_line_of(finding.span);
        let severity = finding.severity.word();
        let file = property(&forward_slashes(lines.name));
        let title = finding.kind;
        let message = data(&in_full(lines, finding));
        format!("::{severity} file={file},line={line},col={column},endColumn={end},title={title}::{message}\n")
    });
    commands.concat()
}

/// A file's URI. A relative path stays relative, so that a viewer finds it in its own copy of the repository.
fn uri(path: &str) -> String {
    const ESCAPED: &percent_encoding::AsciiSet = &percent_encoding::NON_ALPHANUMERIC
        .remove(b'/')
        .remove(b'.')
        .remove(b'-')
        .remove(b'_')
        .remove(b'~');

    let encoded = percent_encoding::utf8_percent_encode(&forward_slashes(path), ESCAPED).to_string();
    if std::path::Path::new(path).is_absolute() {
        format!("file:///{}", encoded.trim_start_matches('/'))
    } else {
        encoded
    }
}

/// The findings as SARIF 2.1.0.
pub(crate) fn sarif_report(reports: &[FileFindings], explanations: &[Explanation]) -> Value {
    let rules: Vec<Value> = explanations.iter().map(sarif_rule).collect();
    let driver = json!({ "name": "holotable", "version": env!("CARGO_PKG_VERSION"), "rules": rules });
    let results = each(reports, sarif_result);
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{ "tool": { "driver": driver }, "columnKind": "unicodeCodePoints", "results": results }],
    })
}

/// A single brace would begin a placeholder (§3.11.5), and `[text](target)` would be a link (§3.11.6).
fn sarif_message(text: &str) -> Value {
    let mut text = text.replace('{', "{{").replace('}', "}}");
    if text.contains("](") {
        text = text.replace('[', "\\[").replace(']', "\\]");
    }
    json!({ "text": text })
}

fn sarif_rule(explanation: &Explanation) -> Value {
    let kind = explanation.kind;
    json!({
        "id": kind.name(),
        "shortDescription": sarif_message(&explanation.summary),
        "fullDescription": sarif_message(&explanation.detail),
        "help": { "text": format!("`holotable explain {kind}` gives a failing and a fixed example.") },
        "defaultConfiguration": { "level": kind.severity().word() },
    })
}

fn sarif_result(lines: &Lines, finding: &Finding) -> Value {
    let related = finding.reasons.iter().enumerate().map(|(id, (span, reason))| {
        json!({ "id": id, "physicalLocation": sarif_location(lines, *span), "message": sarif_message(reason) })
    });
    json!({
        "ruleId": finding.kind.name(),
        "ruleIndex": finding.kind as usize,
        "level": finding.severity.word(),
        "message": sarif_message(&in_full(lines, finding)),
        "locations": [{ "physicalLocation": sarif_location(lines, finding.span) }],
        "relatedLocations": related.collect::<Vec<_>>(),
    })
}

fn sarif_location(lines: &Lines, span: Span) -> Value {
    let (start, end) = (lines.place(span.start), lines.place(span.end.max(span.start)));
    let region = json!({
        "startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column,
    });
    json!({ "artifactLocation": { "uri": uri(lines.name) }, "region": region })
}
