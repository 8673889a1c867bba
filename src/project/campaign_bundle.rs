//! The `.holo` file of a campaign: its source, with its missions and all else that they need. `docs/files.md`
//! describes it.

use super::bundle::{self, Header, StoredFile, StoredPicture};
use super::campaign::file_name;
use super::pictures::Album;
use super::{LoadedCampaign, Project, text};
use crate::content;
use crate::finding::{Finding, Kind, Span};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::convert::Infallible;

pub(super) const FORMAT: &str = "holotable-campaign-bundle";
const VERSION: u64 = 1;

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CampaignBundle {
    format: String,
    version: u64,
    #[serde(deserialize_with = "bundle::source")]
    pub(super) source: String,
    /// Each has the name by which the campaign looks for it.
    #[serde(deserialize_with = "bundle::files")]
    pub(super) missions: Vec<StoredFile>,
    #[serde(deserialize_with = "bundle::files")]
    pub(super) packs: Vec<StoredFile>,
    pub(super) boxes: Option<Vec<String>>,
    pub(super) pictures: Vec<StoredPicture>,
}

/// Whether the text is a campaign's bundle, even a damaged one. Inside a stored text, the quotes would be escaped.
pub(crate) fn is_one(text: &str) -> bool {
    text.trim_start().starts_with('{') && text.contains(&format!("\"{FORMAT}\""))
}

impl CampaignBundle {
    /// A shipped mission is stored like any other, so that a later release cannot change the campaign.
    pub(crate) fn of(loaded: &LoadedCampaign, album: &Album) -> Self {
        let mut missions = Vec::new();
        let mut originals = Vec::new();
        for (entry, mission) in loaded.outline.missions.iter().zip(&loaded.missions) {
            if let (Some(name), Some(mission)) = (file_name(&entry.venue), mission) {
                let file = &mission.report.file;
                let text = file.text.to_string();
                missions.push(StoredFile { name, text });
                originals.push(file.name.as_str());
            }
        }

        let stored_names = missions.iter().map(|stored| stored.name.as_str());
        let mut sources: HashMap<&str, &str> = originals.into_iter().zip(stored_names).collect();
        sources.insert(&loaded.report.file.name, "");
        let packs = bundle::stored_packs(&loaded.project);

        Self {
            format: FORMAT.to_owned(),
            version: VERSION,
            source: loaded.report.file.text.to_string(),
            pictures: bundle::stored_pictures(album, &loaded.project, &packs, sources),
            missions,
            packs,
            boxes: loaded.project.boxes.clone(),
        }
    }

    pub(crate) fn parse(text: &str) -> Result<Self, Finding> {
        let refuse = |message: String| Kind::Syntax.at(Span::default(), message);
        let damaged = |why: &dyn std::fmt::Display| {
            let damaged = refuse(format!("this is not a whole Holotable bundle: {why}"));
            damaged.help("make it again from its campaign with `holotable build`")
        };

        // A later version may have other fields, so its number is looked at first.
        let header: Header = serde_json::from_str(text).map_err(|error| damaged(&error))?;
        match header.version {
            _ if header.format != FORMAT => Err(damaged(&format!("its format is not \"{FORMAT}\""))),
            0 => Err(damaged(&"there is no version 0")),
            VERSION => serde_json::from_str(text).map_err(|error| damaged(&error)),
            later => {
                let help = format!("update Holotable; this one reads a campaign's bundle up to version {VERSION}");
                Err(refuse(bundle::newer(later)).help(help))
            }
        }
    }

    /// Compiles the campaign and its missions, without checking its story.
    pub(crate) fn open(self, name: &str) -> LoadedCampaign {
        let project = Project::unbundled(name, self.packs, self.boxes.as_deref(), self.pictures, content::stock());
        let missions: HashMap<&str, &str> = self.missions.iter().map(|it| (&*it.name, &*it.text)).collect();
        let read = |file: &str| {
            let source = missions.get(file).map(|source| text::as_source(source));
            Ok::<_, Infallible>(source.map(|source| text::readable(bundle::inner_name(name, file), source)))
        };

        let Ok(loaded) = LoadedCampaign::new(text::readable(name.to_owned(), self.source), project, Some(&read));
        loaded
    }
}
