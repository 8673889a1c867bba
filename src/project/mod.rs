//! An author's texts, put together: settings and packs to a [`Project`], and a source to a [`LoadedMission`] or a
//! [`LoadedCampaign`].
//!
//! Nothing here touches a file. A text that `disk` has read comes as a `FileFindings`: if the file was not text, then
//! the text is empty and a finding says why.

pub(crate) mod armies;
pub(crate) mod bundle;
pub(crate) mod campaign;
pub(crate) mod campaign_bundle;
mod documents;
pub(crate) mod encoding;
pub(crate) mod file_names;
pub(crate) mod levels;
mod mission;
pub(crate) mod party;
pub(crate) mod pictures;
pub(crate) mod save;
pub(crate) mod settings;
pub(crate) mod shipped;
pub(crate) mod starters;
pub(crate) mod text;
mod unowned;
pub(crate) mod unpacking;

pub(crate) use campaign::LoadedCampaign;
pub(crate) use mission::LoadedMission;

use crate::compile::Library;
use crate::diagnostics::FileFindings;
use crate::finding::Finding;
use crate::model::SourceFile;
use crate::words;
use levels::Levels;
use pictures::PictureKey;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

/// What the missions of one folder share: their cards and tiles, the boxes at hand, and the levels of warnings.
#[derive(Debug)]
pub(crate) struct Project {
    pub library: Arc<Library>,
    /// The keys of the boxes owned, the required ones among them. With none listed, every box is at hand.
    pub boxes: Option<Vec<String>>,
    pub levels: Levels,
    /// What is wrong with the settings and the packs.
    pub faults: Vec<FileFindings>,
    /// The folders that the packs came from, if they came from a disk.
    pub pack_paths: Vec<PathBuf>,
    /// The settings file and each file of the packs, if they came from a disk.
    pub files: Vec<PathBuf>,
    /// The pictures in Base64, if the project came from a bundle.
    pub bundled_pictures: Option<BTreeMap<PictureKey, String>>,
}

impl Project {
    /// The stock content with these packs laid over it, and no settings.
    pub(crate) fn with_packs(packs: Vec<SourceFile>) -> Self {
        if packs.is_empty() {
            Self::of(Library::stock())
        } else {
            Self::of(Arc::new(Library::with_packs(packs)))
        }
    }

    pub(crate) fn of(library: Arc<Library>) -> Self {
        let by_file = library.findings.chunk_by(|(one, _), (other, _)| one == other);
        let faults = by_file.map(|found| FileFindings {
            file: library.catalog.files[found[0].0].clone(),
            findings: found.iter().map(|(_, finding)| finding.clone()).collect(),
        });
        Self {
            faults: faults.collect(),
            library,
            boxes: None,
            levels: Levels::default(),
            pack_paths: Vec::new(),
            files: Vec::new(),
            bundled_pictures: None,
        }
    }

    pub(crate) fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.faults.iter().flat_map(|report| &report.findings)
    }

    /// Sets the boxes owned, by key or by printed name. Returns the positions of the names that no box has.
    fn set_boxes<'n>(&mut self, names: impl Iterator<Item = &'n str>) -> Vec<usize> {
        let sets = &self.library.catalog.sets;
        let required = sets.iter().filter(|set| set.required);
        let mut keys: Vec<String> = required.map(|set| set.key.clone()).collect();

        let mut unknown = Vec::new();
        for (index, name) in names.enumerate() {
            let named = sets
                .iter()
                .find(|set| words::same(&set.key, name) || words::same(&set.name, name));
            match named {
                Some(set) if keys.contains(&set.key) => {}
                Some(set) => keys.push(set.key.clone()),
                None => unknown.push(index),
            }
        }

        self.boxes = Some(keys);
        unknown
    }
}
