//! From a source or a bundle to a compiled and checked mission.

use super::bundle::Bundle;
use super::{Project, unowned};
use crate::check;
use crate::compile;
use crate::diagnostics::FileFindings;
use crate::evidence::{self, Evidence};
use crate::finding::{Finding, Span};
use crate::model::{Mission, SourceFile};
use std::sync::Arc;

/// A mission, with its source, its findings and the project that it was compiled in.
pub(crate) struct LoadedMission {
    /// The mission's name and source, and its findings before any level is applied.
    pub report: FileFindings,
    pub project: Arc<Project>,
    /// The compiled mission. If there are errors, it is fit to draw but not to play.
    pub mission: Mission,
    /// Whether every line was understood, whatever the checks then found.
    pub compiles: bool,
    /// Where the source has comments, any of which may allow a warning.
    pub comments: Vec<Span>,
}

impl LoadedMission {
    pub(crate) fn new(file: SourceFile, project: Arc<Project>) -> Self {
        let compiled = compile::compile(&file.text, &project.library.catalog);
        let compiles = !compiled.findings.iter().any(Finding::stops_play);

        let mut findings = check::findings(&file.text, &compiled, project.boxes.as_deref());
        if let Some(boxes) = &project.boxes {
            findings.extend(unowned::findings(&compiled.mission, boxes));
            findings.sort_by_key(|finding| finding.span);
        }

        Self {
            report: FileFindings { file, findings },
            project,
            mission: compiled.mission,
            compiles,
            comments: compiled.comments,
        }
    }

    /// Whether [`Self::searched`] has anything to do.
    pub(crate) fn awaits_search(&self) -> bool {
        evidence::is_wanted(&self.mission, &self.report.findings) && !self.project.findings().any(Finding::is_error)
    }

    /// Searches for a win, and returns the report as it then is. This is a step of its own, since only callers that
    /// show warnings need it.
    pub(crate) fn searched(&self) -> (FileFindings, Option<Evidence>) {
        let mut report = self.report.clone();
        if !self.awaits_search() {
            return (report, None);
        }

        let project = &self.project;
        let evidence = evidence::gather(&self.mission, &project.library, project.boxes.as_deref(), &mut report);
        check::silence(
            &mut report.findings,
            &report.file.text,
            &self.comments,
            self.mission.head,
        );
        report.findings.sort_by_key(|finding| finding.span);
        (report, evidence)
    }

    /// The bundle's packs are laid over `stock`.
    pub(crate) fn unbundled(name: &str, bundle: Bundle, stock: Vec<SourceFile>) -> Self {
        let project = Project::unbundled(name, bundle.packs, bundle.boxes.as_deref(), bundle.pictures, stock);
        let file = SourceFile {
            name: name.to_owned(),
            text: bundle.source.into(),
        };
        Self::new(file, project)
    }
}
