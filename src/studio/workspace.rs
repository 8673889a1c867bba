//! A project's files in memory, loaded as `disk` would load them from a folder.

use super::files::{self, FileKind, ProjectFile};
use super::{Studio, refusal};
use crate::diagnostics::FileFindings;
use crate::failure::{Failure, Fallible};
use crate::finding::Finding;
use crate::ide::AnyDocument;
use crate::project::pictures::{self, Album, Wanted};
use crate::project::settings::{self, PackFolder, Settings};
use crate::project::{LoadedCampaign, LoadedMission, Project, text};
use crate::words;
use base64::prelude::*;
use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::convert::Infallible;
use std::rc::Rc;
use std::sync::Arc;

#[derive(serde::Deserialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct Update {
    changed: Vec<ProjectFile>,
    removed: Vec<String>,
}

pub(super) fn update(studio: &mut Studio, Update { changed, removed }: Update) -> Fallible {
    let workspace = &mut studio.workspace;
    let is_shared = |file: &ProjectFile| matches!(file.kind, FileKind::Toml | FileKind::Picture);
    if !removed.is_empty() || changed.iter().any(is_shared) {
        workspace.projects.take();
    }
    workspace.document.take();
    studio.drafts.clear();

    for path in removed {
        workspace.files.remove(&words::fold(&path));
    }
    for file in changed {
        workspace.files.insert(words::fold(&file.path), file);
    }
    Ok(())
}

#[derive(Default)]
pub(super) struct Workspace {
    /// By path in lower case, since a name matches in any case.
    files: BTreeMap<String, ProjectFile>,
    /// By the path of the settings, which is empty where there are none.
    projects: RefCell<HashMap<String, Arc<Project>>>,
    /// The file that was last asked about.
    document: RefCell<Option<(String, Rc<AnyDocument>)>>,
}

impl Workspace {
    pub(super) fn files(&self) -> impl Iterator<Item = &ProjectFile> {
        self.files.values()
    }

    pub(super) fn find(&self, path: &str) -> Option<&ProjectFile> {
        self.files.get(&words::fold(path))
    }

    pub(super) fn file(&self, path: &str) -> Fallible<&ProjectFile> {
        self.find(path)
            .ok_or_else(|| refusal(format!("there is no file {path}")))
    }

    /// The settings that govern a file: the nearest in its folder or above.
    pub(super) fn settings_for(&self, path: &str) -> Option<&ProjectFile> {
        let folders = path.rmatch_indices('/').map(|(slash, _)| &path[..=slash]);
        let mut folders = folders.chain([""]);
        folders.find_map(|folder| self.find(&format!("{folder}{}", settings::FILE_NAME)))
    }

    pub(super) fn project(&self, path: &str) -> Arc<Project> {
        let settings = self.settings_for(path);
        let key = settings.map(|file| file.path.clone()).unwrap_or_default();

        let mut projects = self.projects.borrow_mut();
        Arc::clone(projects.entry(key).or_insert_with(|| {
            Arc::new(settings.map_or_else(|| Project::with_packs(Vec::new()), |it| self.read_project(it)))
        }))
    }

    fn read_project(&self, file: &ProjectFile) -> Project {
        let settings = Settings::parse(source(file));
        let folders = settings
            .pack_names()
            .map(|name| self.pack(files::folder_of(&file.path), name));
        let folders = folders.collect();

        let mut project = settings.into_project(folders);
        let faults = self.album(&project, Vec::new()).faults;
        project.faults.extend(faults);
        project
    }

    fn pack(&self, home: &str, name: &str) -> PackFolder {
        let Some(place) = files::joined(home, name).map(|place| words::fold(&place)) else {
            return PackFolder::Missing;
        };
        let is_inside = |path: &str| {
            place.is_empty()
                || path
                    .strip_prefix(&place)
                    .is_some_and(|it| it.is_empty() || it.starts_with('/'))
        };

        let mut inside: Vec<&ProjectFile> = self.files.iter().filter(|it| is_inside(it.0)).map(|it| it.1).collect();
        if inside.is_empty() {
            return PackFolder::Missing;
        }

        let is_settings = |file: &ProjectFile| self.settings_for(&file.path) == Some(file);
        inside.retain(|file| file.kind == FileKind::Toml && !is_settings(file));
        inside.sort_by_key(|&file| std::path::Path::new(&file.path));
        PackFolder::Files(inside.into_iter().map(source).collect())
    }

    /// These pictures, and those on the cards of the project's packs.
    fn album<'p>(&self, project: &'p Project, mut wanted: Vec<Wanted<'p>>) -> Album {
        wanted.extend(project.wanted_pictures());
        let mut album = Album::default();
        album.add(project, wanted, &|wanted| self.picture(wanted));
        album
    }

    /// As [`Self::album`]. It fails if a picture cannot be had, since a page or a bundle would be incomplete.
    pub(super) fn whole_album<'p>(&self, project: &'p Project, wanted: Vec<Wanted<'p>>) -> Fallible<Album> {
        let album = self.album(project, wanted);
        match album.faults.first().and_then(|report| report.findings.first()) {
            Some(fault) => Err(super::refusal_of(fault)),
            None => Ok(album),
        }
    }

    fn picture_faults(&self, project: &Project, wanted: Vec<Wanted>, known: &[Finding]) -> Vec<Finding> {
        pictures::faults(project, wanted, known, &|wanted| self.picture(wanted))
    }

    fn picture(&self, wanted: Wanted) -> Result<Vec<u8>, Finding> {
        let path = files::joined(files::folder_of(&wanted.file.name), &wanted.name.path);
        let file = path
            .and_then(|path| self.find(&path))
            .ok_or_else(|| wanted.name.not_there())?;
        BASE64_STANDARD
            .decode(&file.content)
            .map_err(|_| wanted.name.not_a_picture())
    }

    pub(super) fn mission(&self, path: &str) -> Fallible<LoadedMission> {
        let file = self.file(path)?;
        if file.kind != FileKind::Mission {
            return Err(refusal(format!("{path} is not a mission")));
        }

        let mut loaded = LoadedMission::new(source(file).file, self.project(path));
        let faults = self.picture_faults(&loaded.project, loaded.wanted_pictures(), &loaded.report.findings);
        loaded.report.findings.extend(faults);
        Ok(loaded)
    }

    /// A mission that has no errors, and none in its packs.
    pub(super) fn sound_mission(&self, path: &str) -> Fallible<LoadedMission> {
        let loaded = self.mission(path)?;
        refuse_errors(loaded.project.faults.iter().chain([&loaded.report]))?;
        Ok(loaded)
    }

    pub(super) fn campaign(&self, path: &str) -> Fallible<LoadedCampaign> {
        let read_beside = |name: &str| {
            let file = files::joined(files::folder_of(path), name).and_then(|path| self.find(&path));
            Ok::<_, Infallible>(file.map(source))
        };
        let Ok(loaded) = LoadedCampaign::new(source(self.file(path)?), self.project(path), Some(&read_beside));

        let mut loaded = loaded.checked();
        let faults = self.picture_faults(&loaded.project, Vec::from_iter(loaded.cover()), &[]);
        loaded.report.findings.extend(faults);
        Ok(loaded)
    }

    pub(super) fn sound_campaign(&self, path: &str) -> Fallible<LoadedCampaign> {
        let loaded = self.campaign(path)?;
        let missions = loaded.missions.iter().flatten().map(|mission| &mission.report);
        refuse_errors(loaded.project.faults.iter().chain([&loaded.report]).chain(missions))?;
        Ok(loaded)
    }

    /// A mission or a campaign as an editor holds it.
    pub(super) fn document(&self, path: &str) -> Fallible<Rc<AnyDocument>> {
        if let Some((known, document)) = &*self.document.borrow()
            && known == path
        {
            return Ok(Rc::clone(document));
        }

        let document = Rc::new(match self.file(path)?.kind {
            FileKind::Campaign => self.campaign(path)?.into_document(),
            _ => self.mission(path)?.into_document(),
        });
        self.document.replace(Some((path.to_owned(), Rc::clone(&document))));
        Ok(document)
    }
}

/// A file's text as the compiler wants it.
pub(super) fn source(file: &ProjectFile) -> FileFindings {
    let text = match file.kind {
        FileKind::Mission | FileKind::Campaign => text::as_source(&file.content),
        _ => file.content.clone(),
    };

    // The parser of missions has this limit itself.
    if file.kind != FileKind::Mission && text.len() > file.kind.most_bytes() {
        return text::unreadable(file.path.clone(), crate::syntax::too_large(file.kind.most_bytes()));
    }
    text::readable(file.path.clone(), text)
}

/// Fails with the first error in these files, if there is one.
pub(super) fn refuse_errors<'r>(reports: impl Iterator<Item = &'r FileFindings>) -> Fallible {
    for report in reports {
        if let Some(error) = report.findings.iter().find(|finding| finding.is_error()) {
            let line = report.lines().place(error.span.start).line;
            let message = format!("{} has an error on line {line}: {}", report.file.name, error.message);
            return Err(Failure::usage(message, ""));
        }
    }
    Ok(())
}
