//! Finding an army list by the name that a player gives.

use super::files;
use crate::diagnostics::FileFindings;
use crate::failure::{Failure, Fallible};
use crate::project::{armies, shipped};
use crate::{army, limits, words};
use std::path::{Path, PathBuf};

/// What may be left off a name. Notepad adds `.txt` to whatever name it is given.
const ENDINGS: [&str; 4] = [armies::EXTENSION, "army.txt", "txt", "toml"];

/// Reads the army list in a file, or else the shipped list of this name.
pub(crate) fn read(name: &Path) -> Fallible<FileFindings> {
    if let Some(path) = file_named(name) {
        return files::read_source(&path, limits::SOURCE_BYTES);
    }
    match shipped::named(&army::SHIPPED, &name.to_string_lossy()) {
        Some(list) => Ok(armies::shipped_list(list)),
        None => Err(missing(name)),
    }
}

pub(crate) fn file_named(name: &Path) -> Option<PathBuf> {
    let longer = ENDINGS.map(|ending| name.with_added_extension(ending));
    std::iter::once(name.to_owned())
        .chain(longer)
        .find(|path| path.exists() && !path.is_dir())
}

fn missing(name: &Path) -> Failure {
    let stems = army::SHIPPED.map(|(stem, _)| stem);
    let help = match words::nearest(&name.to_string_lossy(), stems) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("name an army's file, or a shipped army: {}", words::list(stems, "or")),
    };
    Failure::usage(format!("there is no army {}", name.display()), help)
}
