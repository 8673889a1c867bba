//! Printing the errors that keep a command from using a mission or a project.

use super::console;
use crate::finding::Finding;
use crate::project::{Failure, Loaded, Outcome, Project};
use crate::render::{self, Report};
use crate::words;
use std::path::Path;

impl Project {
    /// That of the current folder, for the commands that take no mission. Its faults are printed.
    pub(crate) fn here() -> Outcome<Self> {
        let project = Self::read(Self::find(Path::new("")).as_deref())?;
        project.faults.iter().for_each(|report| console::aside(&console::drawn(report)));
        if project.faults.is_empty() { Ok(project) } else { Err(Failure::Reported) }
    }
}

impl Loaded {
    /// Prints the errors, if there are any, to standard error, and returns how many.
    pub(crate) fn print_errors(&self) -> usize {
        let mut count = 0;
        for report in self.project.faults.iter().chain([&self.report]) {
            let findings: Vec<Finding> = report.findings.iter().filter(|finding| finding.is_error()).cloned().collect();
            if !findings.is_empty() {
                count += findings.len();
                console::aside(&console::drawn(&Report { file: report.file.clone(), findings }));
            }
        }
        count
    }

    /// Prints the errors and refuses to go on, if there are any.
    pub(crate) fn without_errors(self) -> Outcome<Self> {
        let errors = self.print_errors();
        if errors == 0 {
            return Ok(self);
        }
        let name = render::one_line(&self.report.file.name);
        console::aside(&format!("{name} cannot be used yet: {} to fix.\n", words::count(errors, "error")));
        Err(Failure::Reported)
    }
}
