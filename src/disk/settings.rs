//! Finding the `holotable.toml` that governs a folder, and reading it with the packs that it names.

use super::files;
use crate::failure::Fallible;
use crate::limits;
use crate::project::Project;
use crate::project::pictures::Album;
use crate::project::settings::{FILE_NAME, PackFolder, Settings};
use std::path::{Path, PathBuf};

/// The spellings of the settings file's name. They are tried one by one, since a folder far above a mission may be too
/// large to list.
const SPELLINGS: [&str; 6] = [
    FILE_NAME,
    "Holotable.toml",
    "holotable.TOML",
    "Holotable.TOML",
    "HOLOTABLE.toml",
    "HOLOTABLE.TOML",
];

/// The settings file in a folder or above it. Its path is relative if the folder's is.
pub(crate) fn find_settings(folder: &Path) -> Option<PathBuf> {
    let absolute = Path::new(".").join(folder).canonicalize().ok()?;
    let found = absolute.ancestors().find_map(settings_in)?;

    if folder.is_relative()
        && let Ok(here) = Path::new(".").canonicalize()
        && let Some(relative) = files::relative(&found, &here)
    {
        return Some(relative);
    }
    Some(found)
}

fn settings_in(folder: &Path) -> Option<PathBuf> {
    SPELLINGS
        .into_iter()
        .map(|name| files::as_saved(&folder.join(name)))
        .find(|file| file.is_file())
}

/// The project of a settings file. With none, it has only the stock content.
pub(crate) fn read_project(settings_file: Option<&Path>) -> Fallible<Project> {
    let Some(path) = settings_file else {
        return Ok(Project::with_packs(Vec::new()));
    };
    let settings = Settings::parse(files::read_source(path, limits::SOURCE_BYTES)?);

    let home = path.with_file_name("");
    let pack_path = |name: &str| files::as_saved(&home.join(name.replace('\\', "/")));
    let pack_paths: Vec<PathBuf> = settings.pack_names().map(pack_path).collect();

    let mut files = vec![path.to_owned()];
    let mut folders = Vec::new();
    for folder in &pack_paths {
        if !folder.exists() {
            folders.push(PackFolder::Missing);
            continue;
        }
        let found = pack_files(folder)?;
        let texts = found.iter().map(|file| files::read_source(file, limits::SOURCE_BYTES));
        folders.push(PackFolder::Files(texts.collect::<Fallible<_>>()?));
        files.extend(found);
    }

    let mut project = Project {
        pack_paths,
        files,
        ..settings.into_project(folders)
    };
    let mut album = Album::default();
    super::pictures::add(&mut album, &project, project.wanted_pictures());
    project.faults.extend(album.faults);
    Ok(project)
}

/// The TOML files of a pack. A pack may share its folder with a settings file, which is left out.
fn pack_files(folder: &Path) -> Fallible<Vec<PathBuf>> {
    let is_settings = |file: &Path| {
        files::as_named(file)
            .file_name()
            .is_some_and(|name| name.eq_ignore_ascii_case(FILE_NAME))
    };
    let mut found = files::files_under(folder, "toml")?;
    found.retain(|file| !is_settings(file));
    Ok(found)
}
