//! `holotable fmt`: one layout for every mission and campaign.

use super::{Console, console, faults};
use crate::disk::{Input, files};
use crate::escape;
use crate::failure::{Failure, Fallible};
use crate::project::bundle;
use crate::{campaign, limits, syntax, words};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Missions, campaigns, or folders of them
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// Change nothing, and fail if a file would change
    #[arg(long)]
    check: bool,
}

/// What became of one file.
#[derive(Clone, Copy, PartialEq, Eq)]
enum FileResult {
    AlreadyTidy,
    /// The file was rewritten, or would have been without `--check`.
    Changed,
    HasSyntaxErrors,
    CannotBeWritten,
}

pub(crate) fn run(arguments: &Arguments, console: &mut Console) -> Fallible {
    let inputs = Input::sources(&arguments.paths)?;
    let paths: Vec<PathBuf> = inputs.iter().cloned().map(own_file).collect::<Fallible<_>>()?;
    faults::note_guesses(&paths);

    let mut results = Vec::new();
    for path in &paths {
        results.push(format_file(path, arguments.check, console)?);
    }
    let count = |wanted| results.iter().filter(|&&result| result == wanted).count();

    let unwritten = count(FileResult::CannotBeWritten);
    if unwritten > 0 {
        let message = format!("{} could not be formatted", words::count(unwritten, "file"));
        return Err(Failure::usage(message, ""));
    }

    let changed = count(FileResult::Changed);
    let broken = count(FileResult::HasSyntaxErrors);
    let verb = if arguments.check { "to format" } else { "formatted" };
    let summary = match (changed, broken) {
        (0, 0) => "already tidy".to_owned(),
        (_, 0) => format!("{changed} {verb}"),
        _ => format!("{changed} {verb}, {broken} left alone for syntax errors"),
    };
    console.print(&format!("{}: {summary}.\n", Input::counted(&inputs, 0)))?;

    if broken > 0 || (arguments.check && changed > 0) {
        return Err(Failure::Reported);
    }
    Ok(())
}

/// A bundle or a shipped mission has no source file to rewrite.
fn own_file(input: Input) -> Fallible<PathBuf> {
    match input {
        Input::File(path) if !files::has_extension(&path, bundle::EXTENSION) => Ok(path),
        _ => Err(Failure::usage(
            format!("{} is not a mission's source file", input.stem()),
            "name a `.mission` file or a folder",
        )),
    }
}

/// Formats a file, and says so. A file that is broken or read-only must not keep the rest from being formatted.
fn format_file(path: &Path, only_check: bool, console: &mut Console) -> Fallible<FileResult> {
    let mut source = files::read_source(path, limits::SOURCE_BYTES)?;
    let formatted = if !source.findings.is_empty() {
        Err(source.findings)
    } else if files::has_extension(path, "campaign") {
        campaign::format(&source.file.text)
    } else {
        syntax::format(&source.file.text)
    };
    let text = match formatted {
        Ok(text) if text == source.file.text => return Ok(FileResult::AlreadyTidy),
        Ok(text) => text,
        Err(findings) => {
            source.findings = findings;
            console::print_to_stderr(&console::findings_text(&source));
            return Ok(FileResult::HasSyntaxErrors);
        }
    };

    if !only_check && let Err(failure) = files::rewrite(path, &text) {
        super::explain_failure(&failure);
        return Ok(FileResult::CannotBeWritten);
    }
    let verb = if only_check { "Not formatted:" } else { "Formatted" };
    console.print(&format!("{verb} {}\n", escape::one_line(&source.file.name)))?;
    Ok(FileResult::Changed)
}
