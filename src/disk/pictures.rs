//! Reads the pictures that an author's files name.

use super::files;
use crate::finding::Finding;
use crate::limits;
use crate::project::Project;
use crate::project::pictures::{Album, Wanted};
use std::path::{Path, PathBuf};

/// Reads these pictures of a project into the album.
pub(crate) fn add(album: &mut Album, project: &Project, wanted: Vec<Wanted>) {
    album.add(project, wanted, &read);
}

/// What is wrong with these pictures, which are all named in one file. `known` is what has been found there already.
pub(super) fn faults(project: &Project, wanted: Vec<Wanted>, known: &[Finding]) -> Vec<Finding> {
    crate::project::pictures::faults(project, wanted, known, &read)
}

/// The files of these pictures, which a command that reads them must not replace.
pub(crate) fn paths(wanted: &[Wanted]) -> Vec<PathBuf> {
    wanted.iter().filter_map(|&it| find(it)).collect()
}

fn folder_of(wanted: Wanted) -> PathBuf {
    Path::new(".").join(Path::new(&wanted.file.name).with_file_name(""))
}

fn find(wanted: Wanted) -> Option<PathBuf> {
    files::in_any_case(&folder_of(wanted).join(&wanted.name.path))
}

fn read(wanted: Wanted) -> Result<Vec<u8>, Finding> {
    let name = wanted.name;
    let path = find(wanted).ok_or_else(|| name.not_there())?;

    let unreadable = |error: std::io::Error| name.refusal(&format!("cannot be read: {error}"), "");
    let folder = folder_of(wanted).canonicalize().map_err(unreadable)?;
    if !path.canonicalize().map_err(unreadable)?.starts_with(folder) {
        return Err(name.refusal(
            "is a link that leads out of this file's folder",
            "put a copy in its place",
        ));
    }
    files::read_at_most(&path, limits::PICTURE_BYTES).map_err(unreadable)
}
