//! A campaign package: each of its files, and how they fit together.

mod manifest;
mod slots;
mod story;

use super::translation::{Original, translation_findings};
use super::{mission_findings, shorten, warn};
use crate::finding::{Finding, Kind, Span};
use crate::ic2::{Guid, Manifest, Mission, read};
use crate::model::Catalog;
use foldhash::HashMap;

pub(crate) const MANIFEST: &str = "campaign_package.json";
/// The translations that are held against one mission. Any more are checked alone.
const MOST_LANGUAGES: usize = 32;
/// The findings of one sort that are shown for one file.
const MOST_ALIKE: usize = 100;

/// A file of a package, and what has been found in it.
pub(crate) struct PackageFile {
    /// The path inside the zip.
    pub path: String,
    /// `None` if the file cannot be read as text.
    pub text: Option<String>,
    pub findings: Vec<Finding>,
}

/// What the app takes a file for, which it tells by the path alone.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Manifest,
    Mission,
    Translation,
    Instructions,
}

fn role(path: &str) -> Option<Role> {
    let is_json = path.ends_with(".json");
    if file_name(path) == MANIFEST {
        Some(Role::Manifest)
    } else if path.contains("Translations/") && is_json {
        Some(Role::Translation)
    } else if path.contains("Translations/") && path.ends_with(".txt") {
        Some(Role::Instructions)
    } else if path.contains("Missions/") && is_json {
        Some(Role::Mission)
    } else {
        None
    }
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// Whether the app reads this file of a package as text.
pub(crate) fn is_package_text(path: &str) -> bool {
    role(path).is_some()
}

struct PackagedMission {
    /// The index of its file.
    file: usize,
    /// `None` if the mission cannot be read.
    model: Option<Mission>,
}

struct Package<'f> {
    files: &'f mut [PackageFile],
    /// The index of the manifest's file.
    manifest_file: usize,
    missions: HashMap<Guid, PackagedMission>,
}

/// Adds the findings of a package to its files. The error is for a zip that is no package at all.
pub(crate) fn check_package(files: &mut [PackageFile], catalog: &Catalog) -> Result<(), Finding> {
    let Some(manifest_file) = files.iter().rposition(|file| role(&file.path) == Some(Role::Manifest)) else {
        let other = Kind::Syntax.at(Span::default(), format!("this zip has no {MANIFEST}"));
        return Err(other.help("`check` takes a zip only if it is a campaign package of Imperial Commander 2"));
    };

    let mut package = Package {
        files,
        manifest_file,
        missions: HashMap::default(),
    };
    package.check_missions(catalog);
    let manifest = package.read_manifest();
    if let Some(manifest) = &manifest {
        package.check_manifest(manifest);
        package.check_story(manifest);
    }
    package.check_translations(manifest.as_ref());

    for file in package.files {
        file.findings.sort_by_key(|finding| (finding.span, finding.kind));
        file.findings = shorten(std::mem::take(&mut file.findings), MOST_ALIKE);
    }
    Ok(())
}

impl Package<'_> {
    fn with_role(&self, wanted: Role) -> Vec<usize> {
        let indices = 0..self.files.len();
        indices
            .filter(|&index| role(&self.files[index].path) == Some(wanted))
            .collect()
    }

    fn report_in_manifest(&mut self, finding: Finding) {
        self.files[self.manifest_file].findings.push(finding);
    }

    fn read_manifest(&mut self) -> Option<Manifest> {
        let file = &mut self.files[self.manifest_file];
        match read::manifest(file.text.as_deref()?) {
            Ok(manifest) => Some(manifest),
            Err(faults) => {
                file.findings.extend(faults);
                None
            }
        }
    }

    fn check_missions(&mut self, catalog: &Catalog) {
        for index in self.with_role(Role::Mission) {
            let file = &mut self.files[index];
            let mut model = None;
            let mut guid = None;
            if let Some(text) = &file.text {
                (model, file.findings) = mission_findings(text, catalog, true);
                guid = read::mission_guid(text);
            }

            // A broken file still has its GUID as its name, and the manifest is not to blame for it.
            if guid.is_none() && file.findings.iter().any(Finding::is_error) {
                guid = Guid::parse(file_name(&file.path).trim_end_matches(".json"));
            }
            let Some(guid) = guid else { continue };

            if let Some(first) = self.missions.get(&guid) {
                let message = format!(
                    "this mission has the same `missionGUID` as {}",
                    self.files[first.file].path
                );
                let (span, name) = name_of(model.as_ref());
                let twin = warn(Kind::DuplicateName, span, name, message).label("the app uses only that one");
                self.files[index]
                    .findings
                    .push(twin.help("give each mission a GUID of its own"));
            } else {
                self.missions.insert(guid, PackagedMission { file: index, model });
            }
        }
    }

    fn check_translations(&mut self, manifest: Option<&Manifest>) {
        let listed = manifest.iter().flat_map(|manifest| &manifest.translations);
        let assigned: HashMap<&str, Guid> = listed.map(|item| (&*item.file_name, item.mission.guid)).collect();

        let mut originals = HashMap::<Guid, (Option<Original>, usize)>::default();
        for index in self.with_role(Role::Translation) {
            let file = &self.files[index];
            let Some(text) = &file.text else { continue };
            let name = file_name(&file.path);

            let mut original = None;
            if let Some(&guid) = assigned.get(name) {
                let (read, uses) = originals.entry(guid).or_insert_with(|| (self.original(guid), 0));
                *uses += 1;
                original = read.as_ref().filter(|_| *uses <= MOST_LANGUAGES);
            }

            let mut findings = translation_findings(text, name, original);
            if manifest.is_some() && !assigned.contains_key(name) {
                let message = "the manifest does not list this translation, so the app never uses it".to_owned();
                let unlisted = warn(Kind::UnusedName, Span::default(), name, message);
                findings.push(unlisted.help("add it to `campaignTranslationItems`"));
            }
            self.files[index].findings = findings;
        }
    }

    fn original(&self, guid: Guid) -> Option<Original> {
        Original::read(self.files[self.missions.get(&guid)?.file].text.as_deref()?)
    }
}

/// The place and the text of a mission's name.
fn name_of(mission: Option<&Mission>) -> (Span, &str) {
    match mission {
        Some(mission) => (mission.properties.span, &mission.properties.name),
        None => (Span::default(), ""),
    }
}
