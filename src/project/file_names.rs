//! What a file's name says about it.

use std::path::{Path, PathBuf};

/// The name that its author gave a file. Notepad adds `.txt` to it, and Windows then hides that.
pub(crate) fn as_named(path: &Path) -> PathBuf {
    let shorter = path.with_extension("");
    let was_added = path.extension().is_some_and(|last| last.eq_ignore_ascii_case("txt"));
    if was_added && shorter.extension().is_some() {
        shorter
    } else {
        path.to_owned()
    }
}

/// Whether a path has this extension, in any letter case, and with or without Notepad's `.txt`.
pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    as_named(path)
        .extension()
        .is_some_and(|found| found.eq_ignore_ascii_case(extension))
}
