//! `holotable export`: a mission or a campaign, as a file of Imperial Commander 2.

use super::printable::Printable;
use super::{Console, console};
use crate::disk::{Output, Product, files};
use crate::escape::one_line;
use crate::export::{self, Exported};
use crate::failure::Fallible;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A mission or a campaign, or a shipped one by name
    file: PathBuf,
    /// Where to write it [default: its name with .json, or .zip for a campaign, beside it]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Replace that file even if it is not an export
    #[arg(long)]
    force: bool,
}

pub(crate) fn run(arguments: &Arguments, console: &mut Console) -> Fallible {
    let loaded = Printable::one(&arguments.file)?;
    let exported = match (&loaded.campaign, loaded.missions.first()) {
        (Some(campaign), _) => export::campaign(campaign)?,
        (None, Some(mission)) => export::mission(mission)?,
        (None, None) => return Ok(()),
    };

    let usual = || loaded.beside(&format!(".{}", exported.extension));
    let path = arguments.output.clone().unwrap_or_else(usual);
    let output = Output::new(&path, Product::Export, arguments.force, &loaded.inputs())?;
    loaded.note_guesses(&[]);
    output.write_bytes(&exported.bytes)?;

    let done = one_line(&format!("Exported \"{}\" as {}.", exported.title, path.display()));
    let notes = console::headed_lists(&exported.summary);
    let text = format!(
        "{done}\n{notes}\n{}{}\n",
        pitfalls(&exported, &path),
        exported.where_it_goes()
    );
    if path.is_file() {
        return console.print(&text);
    }
    // The export itself has gone to a device or a pipe, which may be standard output.
    console::print_to_stderr(&text);
    Ok(())
}

/// What would keep the app from showing this export.
fn pitfalls(exported: &Exported, path: &Path) -> String {
    let mut text = String::new();
    if path.is_file() && path.extension().is_none_or(|it| it != exported.extension) {
        text += &format!(
            "The app lists only names that end in .{}, in lower case.\n",
            exported.extension
        );
    }

    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    if let Some(english) = files::in_any_case(&path.with_file_name(format!("{stem}_EN.json"))) {
        text += &one_line(&format!(
            "{} takes the place of these texts in the app. Delete it if it is old.",
            english.display()
        ));
        text += "\n";
    }
    text
}
