//! `holotable explain`: what a finding means.

use super::Console;
use crate::explain::{self, Explanation};
use crate::failure::{Failure, Fallible};
use crate::finding::{Kind, Severity};
use crate::project::levels::UnknownFinding;
use anstyle::Style;

const WIDTH: usize = 80;
const BOLD: Style = Style::new().bold();

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A finding's name, such as soft-lock; without one, they are all listed
    name: Option<String>,
    /// Print every explanation as one Markdown page
    #[arg(long, conflicts_with = "name")]
    markdown: bool,
}

pub(crate) fn run(arguments: &Arguments, console: &mut Console) -> Fallible {
    let all = explain::explanations();
    let Some(name) = &arguments.name else {
        return console.print(&if arguments.markdown {
            explain::markdown(&all)
        } else {
            index(&all)
        });
    };

    let kind = Kind::named(&name.replace(['_', ' '], "-"));
    let Some(entry) = all.iter().find(|entry| Some(entry.kind) == kind) else {
        let help = UnknownFinding(name.clone()).to_string();
        return Err(Failure::usage(format!("there is no finding `{name}`"), help));
    };
    console.print(&page(entry))
}

fn index(all: &[Explanation]) -> String {
    let section = |severity| -> String {
        let entries = all.iter().filter(|entry| entry.kind.severity() == severity);
        entries
            .map(|entry| format!("  {:<24} {}\n", entry.kind.name(), entry.summary))
            .collect()
    };
    let errors = section(Severity::Error);
    let warnings = section(Severity::Warning);
    format!("Errors\n{errors}\nWarnings\n{warnings}\n`holotable explain NAME` says more, with an example.\n")
}

fn page(entry: &Explanation) -> String {
    let kind = entry.kind;
    let severity = kind.severity().word();
    let text = explain::wrapped(&format!("{}\n\n{}", entry.summary, entry.detail), WIDTH);
    let before = example(&entry.failing, &entry.fixed);
    let after = example(&entry.fixed, &entry.failing);
    let silence = match kind.severity() {
        Severity::Warning if entry.is_ic2 => format!("\nIf it is what you mean, check with `--allow {kind}`.\n"),
        Severity::Warning => format!("\nIf it is what you mean, put `// allow: {kind}` above the item.\n"),
        Severity::Error => String::new(),
    };

    format!("{BOLD}{kind}{BOLD:#} ({severity})\n\n{text}\n\nA failing example:\n\n{before}\nFixed:\n\n{after}{silence}")
}

/// Indents an example, and puts in bold the lines that `other` lacks.
fn example(source: &str, other: &str) -> String {
    let mut text = String::new();
    for line in source.lines() {
        let is_shared = other.lines().any(|known| known == line);
        let style = if is_shared { Style::new() } else { BOLD };
        text += &format!("    {style}{line}{style:#}\n");
    }
    text
}
