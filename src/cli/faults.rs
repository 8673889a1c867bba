//! Printing the errors that keep a command from using a mission or a project.

use super::console;
use crate::diagnostics::FileFindings;
use crate::disk::{self, files};
use crate::escape;
use crate::failure::{Failure, Fallible};
use crate::finding::Finding;
use crate::project::{LoadedCampaign, LoadedMission, Project};
use crate::words;
use std::path::{Path, PathBuf};

impl Project {
    /// The project of the current folder, for the commands that take no mission. Its faults are printed.
    pub(crate) fn here() -> Fallible<Self> {
        let project = disk::read_project(disk::find_settings(Path::new("")).as_deref())?;
        for report in &project.faults {
            console::print_to_stderr(&console::findings_text(report));
        }
        if project.findings().any(Finding::is_error) {
            return Err(Failure::Reported);
        }
        Ok(project)
    }
}

/// Prints the errors, if there are any, to standard error, and returns how many.
fn print_errors<'r>(reports: impl Iterator<Item = &'r FileFindings>) -> usize {
    let mut count = 0;
    for report in reports {
        let mut errors = report.clone();
        errors.findings.retain(Finding::is_error);
        count += errors.findings.len();
        console::print_to_stderr(&console::findings_text(&errors));
    }
    count
}

/// If there are any errors, says how many keep the file from being used, and fails.
fn refuse_with(errors: usize, report: &FileFindings) -> Fallible {
    if errors == 0 {
        return Ok(());
    }
    let name = escape::one_line(&report.file.name);
    console::print_to_stderr(&format!(
        "{name} cannot be used yet: {} to fix.\n",
        words::count(errors, "error")
    ));
    Err(Failure::Reported)
}

impl LoadedMission {
    /// Prints the errors of the mission and of its project, and returns how many there are.
    pub(crate) fn print_errors(&self) -> usize {
        print_errors(self.project.faults.iter().chain([&self.report]))
    }

    /// Prints the errors and refuses to go on, if there are any.
    pub(crate) fn without_errors(self) -> Fallible<Self> {
        refuse_with(self.print_errors(), &self.report)?;
        Ok(self)
    }
}

impl LoadedCampaign {
    /// Prints the errors of the campaign and of its missions, and refuses to go on if there are any.
    pub(crate) fn without_errors(self) -> Fallible<Self> {
        let missions = self.missions.iter().flatten().map(|loaded| &loaded.report);
        let errors = print_errors(self.project.faults.iter().chain([&self.report]).chain(missions));
        refuse_with(errors, &self.report)?;
        Ok(self)
    }
}

/// Names each file whose encoding had to be guessed. A few letters, or one stray byte in UTF-8, can mislead the guess.
pub(super) fn note_guesses(paths: &[PathBuf]) {
    for path in paths {
        if let Some(crate::project::encoding::Guess { encoding, line }) = files::guess_for(path) {
            let name = escape::one_line(&path.display().to_string());
            console::print_to_stderr(&format!(
                "note: line {line} of {name} is not UTF-8, so the whole file is read as {encoding}. \
                 That is a guess: save it as UTF-8 to be sure of its letters.\n"
            ));
        }
    }
}

/// Prints the errors in a file, and that it cannot be used.
pub(super) fn print_unusable(report: &FileFindings) {
    let _ = refuse_with(print_errors([report].into_iter()), report);
}
