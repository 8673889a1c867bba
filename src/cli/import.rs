//! `holotable import`: an Imperial Commander 2 mission, as a .mission file.

use super::{Console, console};
use crate::diagnostics::FileFindings;
use crate::disk::{Output, Product, files};
use crate::escape::one_line;
use crate::failure::{Failure, Fallible};
use crate::finding::{Finding, Kind};
use crate::ic2::{self, Imported};
use crate::model::{Catalog, SourceFile};
use crate::project::{LoadedMission, Project};
use crate::{limits, words};
use std::path::PathBuf;
use std::sync::Arc;

/// Errors that `check` lowers to warnings while a `manual` rule might lift them.
const BLOCKAGES: [Kind; 4] = [
    Kind::UnreachableEvent,
    Kind::UnreachableInteraction,
    Kind::UnreachableEnding,
    Kind::Unwinnable,
];

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A mission saved by the Imperial Commander 2 editor
    #[arg(value_name = "FILE.json")]
    file: PathBuf,
    /// Where to write the mission [default: the file's name with .mission, beside it]
    #[arg(short, long, value_name = "OUT.mission")]
    output: Option<PathBuf>,
    /// Replace that file if it is there already
    #[arg(long)]
    force: bool,
}

pub(crate) fn run(arguments: &Arguments, console: &mut Console) -> Fallible {
    let file = &files::as_saved(&arguments.file);
    let source = files::read_source(file, limits::JSON_BYTES)?;
    if !source.findings.is_empty() {
        return Err(refuse(&source));
    }
    let path = arguments
        .output
        .clone()
        .unwrap_or_else(|| files::as_named(file).with_extension("mission"));
    let output = Output::new(&path, Product::Import, arguments.force, std::slice::from_ref(file))?;

    let project = Arc::new(Project::with_packs(Vec::new()));
    let imported = convert(&source.file.text, &project.library.catalog)
        .map_err(|findings| refuse(&FileFindings { findings, ..source }))?;
    output.write(&imported.text)?;

    let name = one_line(&path.display().to_string());
    let notes = console::headed_lists(&imported.summary.sections());
    let file = SourceFile {
        name: name.clone(),
        text: imported.text.into(),
    };
    let loaded = LoadedMission::new(file, project);
    let title = one_line(&loaded.mission.title);
    let state = state(&loaded.report.findings);
    let argument = console::as_argument(&name);
    console.print(&format!(
        "Imported \"{title}\" as {name}.\n{notes}{state}. Next: holotable check {argument}\n"
    ))
}

fn convert(json: &str, catalog: &Arc<Catalog>) -> Result<Imported, Vec<Finding>> {
    ic2::import(&ic2::read(json)?, catalog).map_err(|finding| vec![finding])
}

/// Whether the new mission can be played as it is.
fn state(findings: &[Finding]) -> String {
    let mut text = String::new();
    if findings
        .iter()
        .any(|finding| !finding.is_error() && BLOCKAGES.contains(&finding.kind))
    {
        text += "\nPart of the mission is out of reach until its `manual` rules are written out.";
    }

    match findings.iter().filter(|finding| finding.is_error()).count() {
        0 => format!("{text}\nIt has no errors"),
        errors => format!(
            "{text}\nIt has {} to fix before it can be played",
            words::count(errors, "error")
        ),
    }
}

fn refuse(report: &FileFindings) -> Failure {
    console::print_to_stderr(&console::findings_text(report));
    Failure::Reported
}
