//! What a path on the command line stands for.

use super::shipped::SHIPPED;
use super::{Failure, Outcome, files};
use crate::{ic2, limits, words};
use rayon::prelude::*;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Input {
    /// A mission's source or a bundle; for `check`, also a mission of Imperial Commander 2.
    File(PathBuf),
    Shipped {
        stem: &'static str,
        source: &'static str,
    },
}

impl Input {
    /// In the order given, with each folder's missions by name, and no file twice.
    pub(crate) fn all(paths: &[PathBuf]) -> Outcome<Vec<Self>> {
        Self::gather(paths, Self::under)
    }

    /// Like [`Self::all`], with the missions of Imperial Commander 2.
    pub(crate) fn checkable(paths: &[PathBuf]) -> Outcome<Vec<Self>> {
        Self::gather(paths, |path| Self::standing_for(path, missions_of_both_kinds))
    }

    fn gather(paths: &[PathBuf], under: impl Fn(&Path) -> Outcome<Vec<Self>>) -> Outcome<Vec<Self>> {
        let (mut inputs, mut seen) = (Vec::new(), HashSet::new());
        for path in paths {
            inputs.extend(under(path)?);
        }
        if paths.len() > 1 {
            inputs.retain(|input| match input {
                Self::File(path) => seen.insert(Self::File(path.canonicalize().unwrap_or_else(|_| path.clone()))),
                Self::Shipped { .. } => seen.insert(input.clone()),
            });
        }
        Ok(inputs)
    }

    pub(crate) fn one(path: &Path) -> Outcome<Self> {
        <[Self; 1]>::try_from(Self::under(path)?).map(|[only]| only).map_err(|all| {
            Failure::usage(format!("{} holds {} missions", path.display(), all.len()), "name one of them")
        })
    }

    fn under(path: &Path) -> Outcome<Vec<Self>> {
        if is_ic2_mission(&files::as_saved(path)) {
            return Err(needs_import(path));
        }
        Self::standing_for(path, |folder| files::files_under(folder, "mission"))
    }

    fn standing_for(path: &Path, in_folder: fn(&Path) -> Outcome<Vec<PathBuf>>) -> Outcome<Vec<Self>> {
        let path = &files::as_saved(path);
        let found = match path.metadata() {
            Ok(known) if known.is_dir() => in_folder(path)?,
            Ok(_) => vec![path.to_owned()],
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => Vec::new(),
            Err(error) => return Err(Failure::file("read", path, &error)),
        };
        if !found.is_empty() {
            return Ok(found.into_iter().map(Self::File).collect());
        }
        match SHIPPED.iter().find(|(stem, _)| path.as_os_str().eq_ignore_ascii_case(stem)) {
            Some(&(stem, source)) => Ok(vec![Self::Shipped { stem, source }]),
            None => Err(missing(path)),
        }
    }

    pub(crate) fn into_path(self) -> Option<PathBuf> {
        match self {
            Self::File(path) => Some(path),
            Self::Shipped { .. } => None,
        }
    }

    pub(crate) fn stem(&self) -> String {
        match self {
            Self::File(path) => files::as_named(path).file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            Self::Shipped { stem, .. } => (*stem).to_owned(),
        }
    }
}

fn is_ic2_mission(path: &Path) -> bool {
    files::has_extension(path, "json")
        && path.is_file()
        && matches!(files::read_text(path, limits::JSON_BYTES), Ok(Ok(text)) if ic2::resembles(&text))
}

fn missions_of_both_kinds(folder: &Path) -> Outcome<Vec<PathBuf>> {
    let mut found = files::files_under(folder, "mission")?;
    let json = files::files_under(folder, "json")?;
    if !json.is_empty() {
        found.par_extend(json.into_par_iter().filter(|path| is_ic2_mission(path)));
        found.sort();
    }
    Ok(found)
}

fn needs_import(path: &Path) -> Failure {
    let message = format!("{} is an Imperial Commander 2 mission, which this command cannot use", path.display());
    Failure::usage(message, format!("`holotable import {}` turns it into a .mission file", path.display()))
}

fn missing(path: &Path) -> Failure {
    if path.is_dir() {
        if let Some(foreign) = missions_of_both_kinds(path).unwrap_or_default().first() {
            return needs_import(foreign);
        }
        let message = format!("there are no missions in {}", path.display());
        return Failure::usage(message, "the name of a mission's file ends in `.mission`");
    }
    let stems = || SHIPPED.iter().map(|&(stem, _)| stem);
    let extended = files::as_saved(&path.with_added_extension("mission"));
    let help = match words::nearest(&path.to_string_lossy(), stems()) {
        _ if extended.is_file() => format!("did you mean {}?", extended.display()),
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("name a file, a folder or a shipped mission: {}", words::list(stems(), "or")),
    };
    Failure::usage(format!("there is no file or folder {}", path.display()), help)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_mission_in_the_folder_is_shipped() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("missions");
        let stems: Vec<String> = Input::all(&[folder]).unwrap().iter().map(Input::stem).collect();
        assert_eq!(stems, SHIPPED.iter().map(|&(stem, _)| stem).collect::<Vec<_>>());
    }
}
