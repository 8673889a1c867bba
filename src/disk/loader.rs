//! From an input to a mission, a campaign or findings, each in the project that its folder belongs to.

use super::{Input, commander, files, find_settings, pictures, read_project};
use crate::diagnostics::FileFindings;
use crate::evidence::Evidence;
use crate::failure::Fallible;
use crate::finding::Finding;
use crate::model::SourceFile;
use crate::project::bundle::{self, Bundle};
use crate::project::campaign::ReadBeside;
use crate::project::campaign_bundle::CampaignBundle;
use crate::project::{LoadedCampaign, LoadedMission, Project, armies, text};
use crate::{content, ic2, limits};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

/// The one mission that a path stands for.
pub(crate) fn open_mission(path: &Path) -> Fallible<LoadedMission> {
    Loader::default().load(&Input::one(path)?)
}

/// One file as `holotable check` sees it, before any level is applied.
pub(crate) struct CheckedFile {
    pub project: Arc<Project>,
    /// The file's own findings, or those of each file in a package.
    pub reports: Vec<FileFindings>,
    pub is_translation: bool,
    /// The result of the search for a win, if there was a search.
    pub evidence: Option<Evidence>,
}

impl CheckedFile {
    fn unsearched(project: Arc<Project>, report: FileFindings) -> Self {
        Self {
            project,
            reports: vec![report],
            is_translation: false,
            evidence: None,
        }
    }
}

/// Reads each `holotable.toml` once, however many missions lie under it. Threads may share it.
#[derive(Default)]
pub(crate) struct Loader {
    cache: Mutex<Cache>,
}

#[derive(Default)]
struct Cache {
    settings_by_folder: HashMap<PathBuf, Option<PathBuf>>,
    project_by_settings: HashMap<Option<PathBuf>, Arc<Project>>,
}

impl Loader {
    /// A mission, from its source or from a bundle.
    pub(crate) fn load(&self, input: &Input) -> Fallible<LoadedMission> {
        let Input::File(path) = input else {
            return Ok(LoadedMission::new(input.read()?.file, self.project(None)?));
        };
        let name = path.display().to_string();
        let is_bundle = files::has_extension(path, bundle::EXTENSION);
        let limit = if is_bundle {
            limits::JSON_BYTES
        } else {
            limits::SOURCE_BYTES
        };

        let text = match files::read_text(path, limit)? {
            Ok(text) => text,
            Err(why) => return self.empty_mission(name, why.about(input.stem())),
        };
        if !is_bundle && !Bundle::resembles(&text) {
            let file = SourceFile {
                name,
                text: text.into(),
            };
            return Ok(LoadedMission::new(file, self.project(path.parent())?));
        }
        match Bundle::parse(&text) {
            Ok(bundle) => Ok(LoadedMission::unbundled(&name, bundle, content::stock())),
            Err(why) => self.empty_mission(name, why.about(input.stem())),
        }
    }

    /// Stands for a file that holds no source, so that `why` is reported like any other error in a mission.
    fn empty_mission(&self, name: String, why: Finding) -> Fallible<LoadedMission> {
        let report = text::unreadable(name, why);
        let empty = LoadedMission::new(report.file.clone(), self.project(None)?);
        Ok(LoadedMission { report, ..empty })
    }

    /// Loads a campaign without checking its story. A shipped campaign uses the packs of the folder `home`.
    pub(crate) fn campaign(&self, input: &Input, home: Option<&Path>) -> Fallible<LoadedCampaign> {
        if let Input::File(path) = input
            && files::has_extension(path, bundle::EXTENSION)
        {
            return self.bundled_campaign(path);
        }

        let project = self.project(input.folder().or(home))?;
        let read_beside = |name: &str| input.beside(name).map(|mission| mission.read()).transpose();
        let read_beside: Option<ReadBeside> = if input.folder().is_some() {
            Some(&read_beside)
        } else {
            None
        };
        LoadedCampaign::new(input.read()?, project, read_beside)
    }

    fn bundled_campaign(&self, path: &Path) -> Fallible<LoadedCampaign> {
        let name = path.display().to_string();
        match files::read_text(path, limits::JSON_BYTES)?.and_then(|text| CampaignBundle::parse(&text)) {
            Ok(bundle) => Ok(bundle.open(&name)),
            Err(why) => LoadedCampaign::new(text::unreadable(name, why), self.project(None)?, None),
        }
    }

    /// Checks any kind of input: a mission, a campaign, an army list or a file of Imperial Commander 2.
    pub(crate) fn check(&self, input: &Input) -> Fallible<CheckedFile> {
        if input.is_campaign() {
            let mut loaded = self.campaign(input, None)?.checked();
            let faults = pictures::faults(&loaded.project, Vec::from_iter(loaded.cover()), &[]);
            loaded.report.findings.extend(faults);
            return Ok(CheckedFile::unsearched(loaded.project, loaded.report));
        }

        if input.is_army() {
            let project = self.project(input.folder())?;
            let list = input.read()?;
            let report = armies::read(list.clone(), &project.library.catalog)
                .err()
                .unwrap_or(list);
            return Ok(CheckedFile::unsearched(project, report));
        }

        if let Input::File(path) = input
            && input.is_package()
        {
            let project = self.project(path.parent())?;
            return Ok(CheckedFile {
                reports: commander::check_package(path, &project.library.catalog)?,
                project,
                is_translation: false,
                evidence: None,
            });
        }

        if let Input::File(path) = input
            && files::has_extension(path, "json")
            && let Some(checked) = self.check_ic2(path)?
        {
            return Ok(checked);
        }

        let loaded = self.load(input)?;
        let (mut report, evidence) = loaded.searched();
        let faults = pictures::faults(&loaded.project, loaded.wanted_pictures(), &loaded.report.findings);
        report.findings.extend(faults);
        Ok(CheckedFile {
            project: loaded.project,
            reports: vec![report],
            is_translation: false,
            evidence,
        })
    }

    /// Checks a mission or a translation of Imperial Commander 2. Returns `None` for a bundle under another name.
    fn check_ic2(&self, path: &Path) -> Fallible<Option<CheckedFile>> {
        let mut report = files::read_source(path, limits::JSON_BYTES)?;
        let text = &report.file.text;
        if Bundle::resembles(text) && !ic2::resembles(text) {
            return Ok(None);
        }

        let project = self.project(path.parent())?;
        let is_translation = ic2::resembles_translation(text);
        if is_translation {
            commander::check_translation(path, &mut report);
        } else if report.findings.is_empty() {
            report.findings = ic2::findings(text, &project.library.catalog);
        }
        Ok(Some(CheckedFile {
            is_translation,
            ..CheckedFile::unsearched(project, report)
        }))
    }

    fn project(&self, folder: Option<&Path>) -> Fallible<Arc<Project>> {
        let mut cache = self.cache.lock().unwrap_or_else(PoisonError::into_inner);
        let settings = folder.and_then(|folder| {
            let entry = cache.settings_by_folder.entry(folder.to_owned());
            entry.or_insert_with(|| find_settings(folder)).clone()
        });
        if let Some(project) = cache.project_by_settings.get(&settings) {
            return Ok(Arc::clone(project));
        }

        let project = Arc::new(read_project(settings.as_deref())?);
        cache.project_by_settings.insert(settings, Arc::clone(&project));
        Ok(project)
    }
}
