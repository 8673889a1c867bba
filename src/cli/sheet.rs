//! `holotable sheet`: the mission as a page to print.

use super::Console;
use crate::limits;
use crate::project::bundle::{self, Bundle};
use crate::project::{Failure, Input, Loader, Outcome, files};
use crate::render::{self, Reader};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A mission, a bundle, or a shipped mission by name
    file: PathBuf,
    /// Where to write the page [default: the mission's name with .html or -rebels.html, beside it]
    #[arg(short, long, value_name = "OUT.html")]
    output: Option<PathBuf>,
    /// Give only what the Rebels may know
    #[arg(long)]
    rebels: bool,
}

pub(crate) fn run(arguments: &Arguments, console: &mut Console) -> Outcome {
    let input = Input::one(&arguments.file)?;
    let output = output_path(arguments, &input)?;
    let mission = Loader::default().load(&input)?.without_errors()?.mission;
    let (reader, whose) = if arguments.rebels { (Reader::Rebels, "Rebels' ") } else { (Reader::Imperial, "") };
    files::write_whole(&output, &render::sheet(&mission, reader))?;
    let done = format!("Wrote the {whose}sheet of \"{}\" to {}", mission.title, output.display());
    console.print(&(render::one_line(&done) + "\n"))
}

fn output_path(arguments: &Arguments, input: &Input) -> Outcome<PathBuf> {
    let source = match input {
        Input::File(path) => path.as_path(),
        Input::Shipped { stem, .. } => Path::new(stem),
    };
    let name = format!("{}{}.html", input.stem(), if arguments.rebels { "-rebels" } else { "" });
    let output = arguments.output.clone().unwrap_or_else(|| source.with_file_name(name));
    // A link is followed when it is written, so it is followed here.
    let real = output.canonicalize().unwrap_or_else(|_| output.clone());
    let is_named_so = |path: &Path| ["mission", bundle::EXTENSION].iter().any(|end| files::has_extension(path, end));
    if is_named_so(&output) || is_named_so(&real) || holds_a_mission(&real) {
        let message = format!("the sheet would take the place of a mission, {}", output.display());
        return Err(Failure::usage(message, "give `-o` another name, ending in .html"));
    }
    Ok(output)
}

/// A mission may be kept under any name.
fn holds_a_mission(path: &Path) -> bool {
    let Some(Ok(Ok(text))) = path.is_file().then(|| files::read_text(path, limits::JSON_BYTES)) else { return false };
    let first = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with("//"));
    let keyword = first.and_then(|line| line.get(.."mission".len()));
    Bundle::resembles(&text) || keyword.is_some_and(|word| word.eq_ignore_ascii_case("mission"))
}
