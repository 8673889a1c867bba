//! `holotable check`: every finding in every file.

use super::{Console, console, faults, watch};
use crate::diagnostics::{self, FileFindings};
use crate::disk::{Input, Loader};
use crate::evidence::Evidence;
use crate::failure::{Failure, Fallible};
use crate::project::Project;
use crate::project::levels::{Level, Levels, Selector};
use crate::{escape, explain, words};
use rayon::prelude::*;
use serde::Serialize;
use std::path::PathBuf;
use std::sync::Arc;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Missions, campaigns, army lists, bundles, Imperial Commander 2 files, folders of them, or shipped ones by name
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    #[arg(long, value_enum, default_value_t = Format::Human)]
    format: Format,
    /// Count a warning as an error; `warnings` stands for them all
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = Selector::parse)]
    deny: Vec<Selector>,
    /// Silence a warning
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = Selector::parse)]
    allow: Vec<Selector>,
    /// Check again whenever a mission, a campaign, a pack or holotable.toml changes
    #[arg(long)]
    watch: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// Each finding over its lines of source
    Human,
    /// One JSON object
    Json,
    /// Annotations for GitHub Actions
    Github,
    /// SARIF 2.1.0, for code scanning
    Sarif,
}

/// What came of looking for a win in one mission.
#[derive(Serialize)]
struct WinSearch {
    file: String,
    #[serde(flatten)]
    evidence: Evidence,
}

#[derive(Serialize)]
struct JsonOutput<'s, R> {
    #[serde(flatten)]
    report: R,
    winnable: usize,
    searches: &'s [WinSearch],
}

pub(crate) fn run(arguments: &Arguments, console: &mut Console) -> Fallible {
    if arguments.watch {
        return watch::watch(&arguments.paths, console, |console| run_once(arguments, console));
    }
    run_once(arguments, console)
}

fn run_once(arguments: &Arguments, console: &mut Console) -> Fallible {
    let inputs = Input::checkable(&arguments.paths)?;
    let Gathered {
        reports,
        searches,
        translations,
    } = gather(&inputs, &arguments.levels())?;

    let findings = || reports.iter().flat_map(|report| &report.findings);
    let errors = findings().filter(|finding| finding.is_error()).count();
    let checked = Input::counted(&inputs, translations);
    let summary = reservations(&searches) + &summary(&checked, errors, findings().count() - errors, &searches);

    let printed = match arguments.format {
        Format::Human => {
            console.print(&(reports.par_iter().map(console::findings_text).collect::<String>() + &summary))
        }
        Format::Json => console.json(&JsonOutput {
            report: diagnostics::json_report(&reports, inputs.len()),
            winnable: winnable(&searches),
            searches: &searches,
        }),
        Format::Github => print_for_github(&reports, &summary, console),
        Format::Sarif => console.json(&diagnostics::sarif_report(&reports, &explain::explanations())),
    };
    // The verdict stands even if nobody read to the end.
    if errors > 0 { Err(Failure::Reported) } else { printed }
}

/// Prints the annotations to standard output, and the summary to standard error.
fn print_for_github(reports: &[FileFindings], summary: &str, console: &mut Console) -> Fallible {
    console.print(&diagnostics::github_report(reports))?;
    console::print_to_stderr(summary);
    Ok(())
}

impl Arguments {
    fn levels(&self) -> Levels {
        let mut levels = Levels::default();
        for &selector in &self.allow {
            levels.set(selector, Level::Allow);
        }
        for &selector in &self.deny {
            levels.set(selector, Level::Deny);
        }
        levels
    }
}

struct CheckedInput {
    project: Arc<Project>,
    /// The files that have findings. The text of a clean file is dropped at once, since there may be thousands.
    reports: Vec<FileFindings>,
    search: Option<WinSearch>,
    is_translation: bool,
}

fn check_input(loader: &Loader, input: &Input, levels: &Levels) -> Fallible<CheckedInput> {
    let checked = loader.check(input)?;
    let (project, mut reports) = (checked.project, checked.reports);
    let search = checked
        .evidence
        .zip(reports.first())
        .map(|(evidence, report)| WinSearch {
            file: report.file.name.clone(),
            evidence,
        });

    for report in &mut reports {
        levels.apply(&project.levels, &mut report.findings);
    }
    reports.retain(|report| !report.findings.is_empty());
    Ok(CheckedInput {
        project,
        reports,
        search,
        is_translation: checked.is_translation,
    })
}

#[derive(Default)]
struct Gathered {
    /// The files that have findings. A project's own faults come once, before its first mission.
    reports: Vec<FileFindings>,
    searches: Vec<WinSearch>,
    /// How many of the inputs turned out to be translations.
    translations: usize,
}

fn gather(inputs: &[Input], levels: &Levels) -> Fallible<Gathered> {
    let loader = Loader::default();
    let check = |input| check_input(&loader, input, levels);
    let checked: Vec<Fallible<_>> = match inputs {
        // Starting the threads would slow down the usual case.
        [only] => vec![check(only)],
        _ => inputs.par_iter().map(check).collect(),
    };

    let mut gathered = Gathered::default();
    let mut projects: Vec<Arc<Project>> = Vec::new();
    for (input, result) in inputs.iter().zip(checked) {
        let CheckedInput {
            project,
            reports,
            search,
            is_translation,
        } = result?;
        if !projects.iter().any(|known| Arc::ptr_eq(known, &project)) {
            faults::note_guesses(&project.files);
            for mut report in project.faults.iter().cloned() {
                levels.apply(&project.levels, &mut report.findings);
                gathered.reports.push(report);
            }
            projects.push(project);
        }
        if !input.is_package() {
            faults::note_guesses(input.clone().into_path().as_slice());
        }
        gathered.reports.extend(reports);
        gathered.searches.extend(search);
        gathered.translations += usize::from(is_translation);
    }
    Ok(gathered)
}

fn winnable(searches: &[WinSearch]) -> usize {
    searches.iter().filter(|search| search.evidence.is_winnable()).count()
}

/// A line for each mission that only some sizes of party have won. It is left out where `too-few-heroes` says so.
fn reservations(searches: &[WinSearch]) -> String {
    let mut lines = String::new();
    for search in searches {
        if let Some(reservation) = search.evidence.reservation() {
            lines += &format!("In {}, {reservation}.\n", escape::one_line(&search.file));
        }
    }
    lines
}

fn summary(checked: &str, errors: usize, warnings: usize, searches: &[WinSearch]) -> String {
    let counts = [(errors, "error"), (warnings, "warning")]
        .into_iter()
        .filter(|&(count, _)| count > 0);
    let found = words::list(counts.map(|(count, noun)| words::count(count, noun)), "and");
    let shown = match winnable(searches) {
        _ if searches.is_empty() => String::new(),
        0 => " No mission was shown to be winnable.".to_owned(),
        1 => " 1 mission was shown to be winnable.".to_owned(),
        count => format!(" {} were shown to be winnable.", words::count(count, "mission")),
    };
    format!(
        "Checked {checked}: {}.{shown}\n",
        if found.is_empty() { "all is well" } else { &found }
    )
}
