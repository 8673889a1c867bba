//! What the editor is told after each change: the findings, the colours and the map.

use super::Studio;
use super::files::{FileKind, ProjectFile};
use super::map::{self, Scene};
use super::positions::{Positions, Range};
use super::workspace::{self, Workspace};
use crate::editing::{self, NextStep};
use crate::escape::harmless;
use crate::failure::Fallible;
use crate::finding::Finding;
use crate::ide::{self, AnyDocument, Highlight};
use crate::project::armies;
use crate::project::levels::Levels;

/// More than these would slow the editor, and tell the author nothing.
const MOST_PROBLEMS: usize = 500;
const MOST_COLOURS: usize = 50_000;

#[derive(Default, serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct Analysis {
    problems: Vec<Problem>,
    /// The other files of the project whose errors keep this one from being used.
    faulty_files: Vec<String>,
    colours: Vec<(u32, u32, Highlight)>,
    /// A mission has one, unless a stray quote or brace hides its map.
    scene: Option<Scene>,
    steps: Vec<NextStep>,
    is_skirmish: bool,
    /// Whether `search` may find more.
    awaits_search: bool,
}

#[derive(serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct Problem {
    name: &'static str,
    is_error: bool,
    range: Range,
    line: usize,
    message: String,
    label: String,
    reasons: Vec<(Range, String)>,
    notes: Vec<String>,
    help: String,
}

fn problems(file: &ProjectFile, source: &str, findings: &[Finding]) -> Vec<Problem> {
    let positions = Positions::new(&file.content, source);
    let lines = crate::diagnostics::Lines::new(&file.path, source);

    let problem = |finding: &Finding| {
        let reasons = finding.reasons.iter();
        Problem {
            name: finding.kind.name(),
            is_error: finding.is_error(),
            range: positions.range(finding.span),
            line: lines.place(finding.span.start).line,
            message: harmless(&finding.message),
            label: harmless(&finding.label),
            reasons: reasons
                .map(|(span, why)| (positions.range(*span), harmless(why)))
                .collect(),
            notes: finding.notes.iter().map(|note| harmless(note)).collect(),
            help: harmless(&finding.help),
        }
    };
    findings.iter().take(MOST_PROBLEMS).map(problem).collect()
}

pub(super) fn analyse(studio: &mut Studio, path: String) -> Fallible<Analysis> {
    let workspace = &studio.workspace;
    let file = workspace.file(&path)?;

    let mut analysis = match file.kind {
        FileKind::Mission | FileKind::Campaign => of_document(file, &*workspace.document(&path)?),
        FileKind::Toml | FileKind::Army => Analysis {
            problems: problems(file, &file.content, &findings_in_toml(workspace, file)),
            ..Analysis::default()
        },
        FileKind::Picture => Analysis::default(),
    };

    for report in &workspace.project(&path).faults {
        if report.file.name != file.path && report.findings.iter().any(Finding::is_error) {
            analysis.faulty_files.push(report.file.name.clone());
        }
    }
    Ok(analysis)
}

fn of_document(file: &ProjectFile, document: &AnyDocument) -> Analysis {
    let positions = Positions::new(&file.content, document.source());
    let colours = ide::colours(document)
        .into_iter()
        .take(MOST_COLOURS)
        .map(|(span, colour)| {
            let Range { from, to } = positions.range(span);
            (from, to, colour)
        });

    let mut analysis = Analysis {
        problems: problems(file, document.source(), document.findings()),
        colours: colours.collect(),
        ..Analysis::default()
    };
    if let AnyDocument::Mission(document) = document {
        let mission = document.mission();
        analysis.scene = map::scene(document, &positions);
        analysis.steps = editing::next_steps(mission);
        analysis.is_skirmish = mission.has_armies;
        analysis.awaits_search = crate::evidence::is_wanted(mission, &document.findings);
    }
    analysis
}

fn findings_in_toml(workspace: &Workspace, file: &ProjectFile) -> Vec<Finding> {
    let project = workspace.project(&file.path);
    let mut findings = Vec::new();
    if file.kind == FileKind::Army
        && let Err(report) = armies::read(workspace::source(file), &project.library.catalog)
    {
        findings = report.findings;
    }

    for report in project.faults.iter().filter(|report| report.file.name == file.path) {
        findings.extend(report.findings.iter().cloned());
    }
    Levels::default().apply(&project.levels, &mut findings);
    findings
}

/// A mission's findings once a win has been looked for, which may take seconds.
pub(super) fn search(studio: &mut Studio, path: String) -> Fallible<Vec<Problem>> {
    let loaded = studio.workspace.mission(&path)?;
    let file = studio.workspace.file(&path)?;
    Ok(problems(file, &loaded.report.file.text, &loaded.searched_findings()))
}
