//! Finding files, and reading text as people save it.

use super::write;
use crate::diagnostics::FileFindings;
use crate::failure::{Failure, Fallible};
use crate::finding::Finding;
use crate::project::encoding::{self, Guess};
pub(crate) use crate::project::file_names::{as_named, has_extension};
use crate::project::text;
use crate::{limits, syntax, words};
use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// The files in which a word processor's quotes, spaces and dashes are undone. TOML has [`syntax::from_toml`].
const SOURCE_EXTENSIONS: [&str; 3] = ["mission", "campaign", "txt"];

/// Reads a file's text, with `\n` between its lines. The inner error is for a file that is too large or is not text.
pub(crate) fn read_text(path: &Path, limit: usize) -> Fallible<Result<String, Finding>> {
    let bytes = read_bytes(path, limit)?;
    let decoded = if bytes.len() > limit {
        Err(syntax::too_large(limit))
    } else {
        encoding::decode(&bytes)
    };

    let is_source = SOURCE_EXTENSIONS.iter().any(|extension| has_extension(path, extension));
    Ok(match decoded {
        Ok(text) if is_source => Ok(syntax::straightened(&text).into_owned()),
        Ok(text) => Ok(text),
        Err(why) => Err(why.about(path.file_name().unwrap_or_default().to_string_lossy())),
    })
}

/// Like [`read_text`], with the result in the form that `project` takes.
pub(crate) fn read_source(path: &Path, limit: usize) -> Fallible<FileFindings> {
    let name = path.display().to_string();
    Ok(match read_text(path, limit)? {
        Ok(source) => text::readable(name, source),
        Err(why) => text::unreadable(name, why),
    })
}

fn read_bytes(path: &Path, limit: usize) -> Fallible<Vec<u8>> {
    read_at_most(path, limit).map_err(|error| Failure::file("read", path, &error))
}

/// Reads at most one byte more than the limit, so that the caller can tell a file that is too large.
pub(super) fn read_at_most(path: &Path, limit: usize) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The encoding that was guessed for a file. Returns `None` if it is certain, or if the file cannot be read as text.
pub(crate) fn guess_for(path: &Path) -> Option<Guess> {
    // A pipe cannot be read twice.
    if !path.is_file() {
        return None;
    }
    encoding::guess(&read_bytes(path, limits::JSON_BYTES).ok()?)
}

/// Replaces a file's text, and keeps its encoding, byte order mark and Windows line endings.
pub(crate) fn rewrite(path: &Path, text: &str) -> Fallible {
    let old = read_bytes(path, limits::SOURCE_BYTES)?;
    let bytes = encoding::encode_like(&old, text).map_err(|loss| {
        let message = format!(
            "cannot write {} as {} and keep every character",
            path.display(),
            loss.encoding
        );
        Failure::usage(message, "save it as UTF-8 first")
    })?;
    write::replace(path, bytes)
}

/// The file that a name stands for, which may be one with Notepad's `.txt` added.
pub(crate) fn as_saved(path: &Path) -> PathBuf {
    let longer = path.with_added_extension("txt");
    if !path.exists() && longer.is_file() {
        longer
    } else {
        path.to_owned()
    }
}

/// The file with this name in any letter case. What was written on Windows must work where the case matters.
pub(crate) fn in_any_case(path: &Path) -> Option<PathBuf> {
    let exact = as_saved(path);
    if exact.is_file() {
        return Some(exact);
    }

    let folded_name = |path: &Path| Some(words::fold(&as_named(path).file_name()?.to_string_lossy()));
    let entries = Path::new(".").join(path.parent()?).read_dir().ok()?.flatten();
    let siblings = entries.map(|entry| path.with_file_name(entry.file_name()));
    siblings
        .filter(|other| folded_name(other) == folded_name(path) && other.is_file())
        .min()
}

/// The relative path from a folder to a file, both absolute. Returns `None` if they are on different drives.
pub(super) fn relative(file: &Path, folder: &Path) -> Option<PathBuf> {
    let mut way_up = PathBuf::new();
    for above in folder.ancestors() {
        if let Ok(way_down) = file.strip_prefix(above) {
            return Some(way_up.join(way_down));
        }
        way_up.push("..");
    }
    None
}

/// The files with this extension at any depth, in the order of their names. Hidden files and folders are left out, and
/// so are `node_modules` and the lock files of Word.
pub(crate) fn files_under(folder: &Path, extension: &str) -> Fallible<Vec<PathBuf>> {
    files_with(folder, &[extension])
}

/// Like [`files_under`], for any of several extensions.
pub(super) fn files_with(folder: &Path, extensions: &[&str]) -> Fallible<Vec<PathBuf>> {
    let walk = WalkDir::new(folder).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_left_out(entry.file_name())) {
        let path = entry.map(DirEntry::into_path).map_err(|error| {
            let path = error.path().unwrap_or(folder).to_owned();
            Failure::file("read", &path, &error.into())
        })?;
        if extensions.iter().any(|extension| has_extension(&path, extension)) && path.is_file() {
            files.push(path);
        }
    }
    Ok(files)
}

pub(super) fn is_left_out(name: &OsStr) -> bool {
    let name = name.as_encoded_bytes();
    name.starts_with(b".") || name.starts_with(b"~$") || name == b"node_modules"
}
