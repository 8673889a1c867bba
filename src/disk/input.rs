//! What a path on the command line stands for.

use super::files::{self, files_with};
use super::{commander, wildcards};
use crate::diagnostics::FileFindings;
use crate::failure::{Failure, Fallible};
use crate::project::shipped::{self, CAMPAIGNS, Embedded, SHIPPED};
use crate::project::{Project, armies, bundle, campaign, campaign_bundle, text};
use crate::{limits, words};
use rayon::prelude::*;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

const ANY_SHIPPED: &[Embedded] = &[SHIPPED, CAMPAIGNS];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Input {
    /// A mission's source, a bundle or a campaign; for `check`, also an army list or a file of Imperial Commander 2.
    File(PathBuf),
    Shipped {
        stem: &'static str,
        source: &'static str,
    },
}

impl Input {
    /// The missions that the paths stand for, in the order given, with each folder's missions by name, and no file
    /// twice.
    pub(crate) fn all(paths: &[PathBuf]) -> Fallible<Vec<Self>> {
        Self::gather(paths, Self::missions_at)
    }

    /// Like [`Self::all`], with campaigns.
    pub(crate) fn sources(paths: &[PathBuf]) -> Fallible<Vec<Self>> {
        let in_folder = |folder: &Path| files_with(folder, &["mission", campaign::EXTENSION]);
        Self::gather(paths, |path| {
            refuse_other_formats(path)?;
            Self::standing_for(path, in_folder, ANY_SHIPPED)
        })
    }

    /// Like [`Self::sources`], with each campaign's own missions, army lists, and the files of Imperial Commander 2.
    pub(crate) fn checkable(paths: &[PathBuf]) -> Fallible<Vec<Self>> {
        let mut inputs = Self::gather(paths, |path| Self::standing_for(path, all_checkable, ANY_SHIPPED))?;
        let mut parts = Vec::new();
        for input in &inputs {
            if input.is_campaign() {
                parts.extend(input.missions_beside());
            } else if let Self::File(path) = input {
                parts.extend(commander::english_beside(path).map(Self::File));
            }
        }
        if !parts.is_empty() {
            inputs.extend(parts);
            drop_repeats(&mut inputs);
        }
        Ok(inputs)
    }

    /// The files of a campaign's own missions.
    pub(crate) fn missions_beside(&self) -> Vec<Self> {
        let Ok(source) = self.read() else { return Vec::new() };
        let names = campaign::mission_files(&source.file.text);
        names.iter().filter_map(|name| self.beside(name)).collect()
    }

    /// The file called `name` in this input's folder, in any letter case.
    pub(super) fn beside(&self, name: &str) -> Option<Self> {
        files::in_any_case(&self.folder()?.join(name)).map(Self::File)
    }

    fn gather(paths: &[PathBuf], under: impl Fn(&Path) -> Fallible<Vec<Self>>) -> Fallible<Vec<Self>> {
        let mut inputs = Vec::new();
        let mut count = 0;
        for pattern in paths {
            for path in wildcards::expand(pattern)? {
                inputs.extend(under(&path)?);
                count += 1;
            }
        }
        if count > 1 {
            drop_repeats(&mut inputs);
        }
        Ok(inputs)
    }

    /// The one campaign that a path stands for.
    pub(crate) fn campaign(path: &Path) -> Fallible<Self> {
        let in_folder = |folder: &Path| files::files_under(folder, campaign::EXTENSION);
        let extended = files::as_saved(&path.with_added_extension(campaign::EXTENSION));
        let path = if !path.exists() && extended.is_file() {
            &extended
        } else {
            path
        };

        let found = Self::standing_for(path, in_folder, &[CAMPAIGNS]).unwrap_or_default();
        let stems = words::list(CAMPAIGNS.iter().map(|file| file.0), "or");
        match found.as_slice() {
            [only] if only.is_campaign() => Ok(only.clone()),
            [] | [_] => Err(Failure::usage(
                format!("there is no campaign {}", path.display()),
                format!("name a `.campaign` file, its `.holo` bundle, or a shipped campaign: {stems}"),
            )),
            all => Err(Failure::usage(
                format!("{} holds {} campaigns", path.display(), all.len()),
                "name one of them",
            )),
        }
    }

    /// The one campaign that the paths stand for, if any, and the missions that are no part of it.
    pub(crate) fn campaign_and_missions(paths: &[PathBuf]) -> Fallible<(Option<Self>, Vec<Self>)> {
        let (mut campaigns, missions): (Vec<_>, Vec<_>) =
            Self::sources(paths)?.into_iter().partition(Self::is_campaign);
        if campaigns.len() > 1 {
            let names = words::list(campaigns.iter().map(Self::stem), "and");
            let message = format!("there are {} campaigns here: {names}", campaigns.len());
            return Err(Failure::usage(message, "name one of them"));
        }

        let mut all: Vec<Self> = campaigns.iter().flat_map(Self::missions_beside).collect();
        drop_repeats(&mut all);
        let own = all.len();
        all.extend(missions);
        drop_repeats(&mut all);
        Ok((campaigns.pop(), all.split_off(own)))
    }

    /// The one mission that a path stands for.
    pub(crate) fn one(path: &Path) -> Fallible<Self> {
        match Self::all(&[path.to_owned()])?.as_slice() {
            [only] => Ok(only.clone()),
            all => Err(Failure::usage(
                format!("{} holds {} missions", path.display(), all.len()),
                "name one of them",
            )),
        }
    }

    /// The missions that a path stands for.
    fn missions_at(path: &Path) -> Fallible<Vec<Self>> {
        refuse_other_formats(path)?;
        let found = Self::standing_for(path, |folder| files::files_under(folder, "mission"), ANY_SHIPPED)?;
        if found.iter().any(Self::is_campaign) {
            let message = format!("{} is a campaign, and this command takes missions", path.display());
            return Err(Failure::usage(
                message,
                "name one of its missions, or see `holotable campaign --help`",
            ));
        }
        Ok(found)
    }

    /// The file at a path, or the files in that folder, or failing both the shipped file of that name in `embedded`.
    fn standing_for(
        path: &Path,
        in_folder: fn(&Path) -> Fallible<Vec<PathBuf>>,
        embedded: &[Embedded],
    ) -> Fallible<Vec<Self>> {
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

        match Self::shipped(embedded, &path.to_string_lossy()) {
            Some(input) => Ok(vec![input]),
            None => Err(missing(path)),
        }
    }

    fn shipped(embedded: &[Embedded], name: &str) -> Option<Self> {
        let (stem, source) = embedded.iter().find_map(|files| shipped::named(files, name))?;
        Some(Self::Shipped { stem, source })
    }

    /// The source of a mission, a campaign or an army list.
    pub(crate) fn read(&self) -> Fallible<FileFindings> {
        match self {
            Self::File(path) => files::read_source(path, limits::SOURCE_BYTES),
            Self::Shipped { stem, source } => {
                let extension = if self.is_campaign() {
                    campaign::EXTENSION
                } else {
                    "mission"
                };
                Ok(text::readable(format!("{stem}.{extension}"), *source))
            }
        }
    }

    pub(crate) fn is_campaign(&self) -> bool {
        match self {
            Self::File(path) => files::has_extension(path, campaign::EXTENSION) || is_campaign_bundle(path),
            Self::Shipped { stem, .. } => shipped::named(CAMPAIGNS, stem).is_some(),
        }
    }

    pub(super) fn is_army(&self) -> bool {
        matches!(self, Self::File(path) if files::has_extension(path, armies::EXTENSION))
    }

    pub(crate) fn is_package(&self) -> bool {
        matches!(self, Self::File(path) if files::has_extension(path, commander::PACKAGE_EXTENSION))
    }

    /// Counts the inputs in words, such as `3 missions and 1 campaign`. It is told how many are translations, since
    /// only their texts show that.
    pub(crate) fn counted(inputs: &[Self], translations: usize) -> String {
        let campaigns = inputs.iter().filter(|input| input.is_campaign()).count();
        let armies = inputs.iter().filter(|input| input.is_army()).count();
        let packages = inputs.iter().filter(|input| input.is_package()).count();
        let missions = inputs
            .len()
            .saturating_sub(campaigns + armies + packages + translations);

        let counts = [
            (missions, "mission"),
            (translations, "translation"),
            (campaigns, "campaign"),
            (packages, "campaign package"),
            (armies, "army list"),
        ];
        let present = counts.into_iter().filter(|&(count, _)| count > 0);
        words::list(present.map(|(count, noun)| words::count(count, noun)), "and")
    }

    pub(super) fn folder(&self) -> Option<&Path> {
        match self {
            Self::File(path) => path.parent(),
            Self::Shipped { .. } => None,
        }
    }

    /// The name by which a file in `folder` refers to this input. It is relative, so that the two can be moved
    /// together.
    pub(crate) fn named_from(&self, folder: &Path) -> String {
        let Self::File(path) = self else { return self.stem() };
        let real = |path: &Path| {
            Path::new(".")
                .join(path)
                .canonicalize()
                .unwrap_or_else(|_| path.to_owned())
        };
        match files::relative(&real(path), &real(folder)) {
            Some(relative) => words::joined(relative.iter().map(|part| part.to_string_lossy()), "/"),
            None => real(path).display().to_string(),
        }
    }

    /// The reverse of [`Self::named_from`].
    pub(crate) fn from_name(name: &str, folder: &Path) -> Option<Self> {
        if let Some(input) = Self::shipped(ANY_SHIPPED, name) {
            return Some(input);
        }
        // The name may have been written on Windows.
        let paths = [name.to_owned(), name.replace('\\', "/")].map(|name| files::as_saved(&folder.join(name)));
        paths.into_iter().find(|path| path.is_file()).map(Self::File)
    }

    /// The input's own file, if it has one, and the files of its project.
    pub(crate) fn files(&self, project: &Project) -> Vec<PathBuf> {
        let mut files = Vec::from_iter(self.clone().into_path());
        files.extend_from_slice(&project.files);
        files
    }

    pub(crate) fn into_path(self) -> Option<PathBuf> {
        match self {
            Self::File(path) => Some(path),
            Self::Shipped { .. } => None,
        }
    }

    pub(crate) fn stem(&self) -> String {
        match self {
            Self::File(path) => files::as_named(path)
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned(),
            Self::Shipped { stem, .. } => (*stem).to_owned(),
        }
    }
}

fn drop_repeats(inputs: &mut Vec<Input>) {
    let mut seen = HashSet::new();
    inputs.retain(|input| match input {
        Input::File(path) => seen.insert(Input::File(path.canonicalize().unwrap_or_else(|_| path.clone()))),
        Input::Shipped { .. } => seen.insert(input.clone()),
    });
}

fn refuse_other_formats(path: &Path) -> Fallible {
    if files::has_extension(path, armies::EXTENSION) {
        let message = format!("{} is an army list, and this command takes missions", path.display());
        return Err(Failure::usage(
            message,
            "name a skirmish, and give its two armies with `--armies`",
        ));
    }
    if commander::is_mission(&files::as_saved(path)) {
        Err(needs_import(path))
    } else {
        Ok(())
    }
}

fn is_campaign_bundle(path: &Path) -> bool {
    files::has_extension(path, bundle::EXTENSION)
        && path.is_file()
        && matches!(files::read_text(path, limits::JSON_BYTES), Ok(Ok(text)) if campaign_bundle::is_one(&text))
}

fn all_checkable(folder: &Path) -> Fallible<Vec<PathBuf>> {
    let extensions = [
        "mission",
        campaign::EXTENSION,
        armies::EXTENSION,
        "json",
        commander::PACKAGE_EXTENSION,
    ];
    let found = files_with(folder, &extensions)?;
    let is_json = |path: &PathBuf| files::has_extension(path, "json");
    let is_zip = |path: &PathBuf| files::has_extension(path, commander::PACKAGE_EXTENSION);
    // Starting the threads would slow down the usual case.
    if !found.iter().any(|path| is_json(path) || is_zip(path)) {
        return Ok(found);
    }

    let is_checkable = |path: &PathBuf| {
        if is_zip(path) {
            commander::is_package(path)
        } else {
            !is_json(path) || commander::is_mission_or_translation(path)
        }
    };
    Ok(found.into_par_iter().filter(is_checkable).collect())
}

fn needs_import(path: &Path) -> Failure {
    let message = format!(
        "{} is an Imperial Commander 2 mission, which this command cannot use",
        path.display()
    );
    Failure::usage(
        message,
        format!("`holotable import {}` turns it into a .mission file", path.display()),
    )
}

fn missing(path: &Path) -> Failure {
    if path.is_dir() {
        let others = all_checkable(path).unwrap_or_default();
        if let Some(file) = others.iter().find(|file| commander::is_mission(file)) {
            return needs_import(file);
        }
        let message = format!("there are no missions in {}", path.display());
        return Failure::usage(message, "the name of a mission's file ends in `.mission`");
    }

    let stems = || SHIPPED.iter().map(|&(stem, _)| stem);
    let extended = files::as_saved(&path.with_added_extension("mission"));
    let help = if extended.is_file() {
        format!("did you mean {}?", extended.display())
    } else if let Some(meant) = words::nearest(&path.to_string_lossy(), stems()) {
        format!("did you mean `{meant}`?")
    } else {
        format!(
            "name a file, a folder or a shipped mission: {}",
            words::list(stems(), "or")
        )
    };
    Failure::usage(format!("there is no file or folder {}", path.display()), help)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_mission_in_the_folder_is_shipped() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("missions");
        let stems: Vec<String> = Input::all(std::slice::from_ref(&folder))
            .unwrap()
            .iter()
            .filter(|input| input.folder() == Some(&folder))
            .map(Input::stem)
            .collect();
        assert_eq!(stems, SHIPPED.iter().map(|&(stem, _)| stem).collect::<Vec<_>>());
    }

    #[test]
    fn every_campaign_in_the_folder_is_shipped_with_its_missions() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("missions");
        let mut inputs = Input::checkable(std::slice::from_ref(&folder)).unwrap();
        inputs.retain(|input| input.folder() != Some(&folder));
        let mut found: Vec<String> = inputs.iter().map(Input::stem).collect();
        let mut shipped: Vec<&str> = CAMPAIGNS
            .iter()
            .chain(shipped::CAMPAIGN_MISSIONS)
            .map(|file| file.0)
            .collect();
        found.sort();
        shipped.sort_unstable();
        assert_eq!(found, shipped);
    }
}
