//! The `.holo` file: a mission's source with all else that it needs. `docs/files.md` describes it.

use super::pictures::Album;
use super::{LoadedMission, Project, campaign_bundle, text};
use crate::compile::Library;
use crate::failure::{Failure, Fallible};
use crate::finding::{Finding, Kind, Span};
use crate::limits;
use crate::model::SourceFile;
use serde::de::{Deserializer, Error};
use serde::{Deserialize, Serialize};
use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

pub(crate) const EXTENSION: &str = "holo";
const FORMAT: &str = "holotable-mission";
const VERSION: u64 = 2;

/// The part that every version keeps.
#[derive(Deserialize)]
pub(super) struct Header {
    pub format: String,
    pub version: u64,
}

/// The contents of a bundle. Each field is checked as it is read, so that a bundle inside another file is checked too.
#[derive(Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Bundle {
    #[serde(deserialize_with = "own_format")]
    format: String,
    #[serde(deserialize_with = "known_version")]
    version: u64,
    #[serde(deserialize_with = "source")]
    pub source: String,
    #[serde(deserialize_with = "files")]
    pub packs: Vec<StoredFile>,
    pub boxes: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pictures: Vec<StoredPicture>,
}

#[derive(Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredPicture {
    /// The stored file that names the picture. It is empty for the bundle's own source.
    pub(super) file: String,
    pub(super) path: String,
    pub(super) base64: String,
}

/// One TOML file of a content pack, or one mission of a campaign.
#[derive(Clone, Deserialize, Serialize)]
pub(crate) struct StoredFile {
    pub name: String,
    pub text: String,
}

/// A project's packs, without the folders of the author's machine, which are no business of whoever gets them.
pub(super) fn stored_packs(project: &Project) -> Vec<StoredFile> {
    let mut taken = HashSet::new();
    let mut stored = Vec::new();
    for (number, pack) in (1..).zip(project.library.packs()) {
        let mut name = Path::new(&pack.name)
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        // A picture is found by the name of its file, so no two may share one.
        if !taken.insert(name.clone()) {
            name = format!("{number}/{name}");
        }
        stored.push(StoredFile {
            name,
            text: pack.text.to_string(),
        });
    }
    stored
}

/// The album's pictures. `sources` gives the stored name of each file other than the packs.
pub(super) fn stored_pictures<'n>(
    album: &Album,
    project: &'n Project,
    packs: &'n [StoredFile],
    mut sources: HashMap<&'n str, &'n str>,
) -> Vec<StoredPicture> {
    for (file, stored) in project.library.packs().iter().zip(packs) {
        sources.insert(&file.name, &stored.name);
    }

    let mut stored = Vec::new();
    for ((file, path), picture) in &album.pictures {
        if let Some(&file) = sources.get(file.as_str()) {
            stored.push(StoredPicture {
                file: file.to_owned(),
                path: path.clone(),
                base64: picture.base64(),
            });
        }
    }
    stored
}

/// What a file inside the bundle `name` is called in messages.
pub(super) fn inner_name(name: &str, file: &str) -> String {
    if file.is_empty() {
        name.to_owned()
    } else {
        format!("{name}/{file}")
    }
}

impl Project {
    /// A bundle is a project of its own: its packs are laid over `stock`.
    pub(super) fn unbundled(
        name: &str,
        packs: Vec<StoredFile>,
        boxes: Option<&[String]>,
        pictures: Vec<StoredPicture>,
        stock: Vec<SourceFile>,
    ) -> Arc<Self> {
        let packs = packs.into_iter().map(|pack| SourceFile {
            name: inner_name(name, &pack.name),
            text: pack.text.into(),
        });
        let mut project = Self::of(Arc::new(Library::with_stock(stock, packs.collect())));
        if let Some(boxes) = boxes {
            // A box that this version does not know holds nothing that it could use.
            project.set_boxes(boxes.iter().map(String::as_str));
        }

        let keyed = |it: StoredPicture| ((inner_name(name, &it.file), it.path), it.base64);
        project.bundled_pictures = Some(pictures.into_iter().map(keyed).collect());
        Arc::new(project)
    }
}

impl Bundle {
    pub(crate) fn of(loaded: &LoadedMission, album: &Album) -> Self {
        let packs = stored_packs(&loaded.project);
        let source = HashMap::from([(loaded.report.file.name.as_str(), "")]);
        let pictures = stored_pictures(album, &loaded.project, &packs, source);
        Self {
            format: FORMAT.to_owned(),
            // Version 2 only added pictures.
            version: if pictures.is_empty() { 1 } else { VERSION },
            source: loaded.report.file.text.to_string(),
            packs,
            boxes: loaded.project.boxes.clone(),
            pictures,
        }
    }

    /// Recognises a bundle that has been given another extension. No mission begins with a brace.
    pub(crate) fn resembles(text: &str) -> bool {
        text.trim_start().starts_with('{') && (text.contains(FORMAT) || text.contains(campaign_bundle::FORMAT))
    }

    pub(crate) fn parse(text: &str) -> Result<Self, Finding> {
        let refuse = |message: String| Kind::Syntax.at(Span::default(), message);
        if campaign_bundle::is_one(text) {
            let help = format!("give it a name that ends in `.{EXTENSION}`, and see `holotable campaign --help`");
            return Err(refuse("this bundle holds a campaign, not one mission".to_owned()).help(help));
        }
        // A later version may have other fields, so its number is looked at first.
        if let Ok(header) = serde_json::from_str::<Header>(text)
            && header.format == FORMAT
            && header.version > VERSION
        {
            let help = format!("update Holotable; this one reads bundles up to version {VERSION}");
            return Err(refuse(newer(header.version)).help(help));
        }
        serde_json::from_str(text).map_err(|error| {
            let damaged = refuse(format!("this is not a whole Holotable bundle: {error}"));
            damaged.help("make it again from its mission with `holotable build`")
        })
    }
}

pub(super) fn newer(version: u64) -> String {
    format!("a newer Holotable made this bundle: it is version {version}")
}

fn own_format<'de, D: Deserializer<'de>>(field: D) -> Result<String, D::Error> {
    let format = String::deserialize(field)?;
    if format == FORMAT {
        Ok(format)
    } else {
        Err(Error::custom(format!("its format is not \"{FORMAT}\"")))
    }
}

fn known_version<'de, D: Deserializer<'de>>(field: D) -> Result<u64, D::Error> {
    match u64::deserialize(field)? {
        0 => Err(Error::custom("there is no version 0")),
        known @ 1..=VERSION => Ok(known),
        later => Err(Error::custom(newer(later))),
    }
}

pub(super) fn source<'de, D: Deserializer<'de>>(field: D) -> Result<String, D::Error> {
    Ok(text::as_source(&String::deserialize(field)?))
}

pub(super) fn files<'de, D: Deserializer<'de>>(field: D) -> Result<Vec<StoredFile>, D::Error> {
    let packs = Vec::<StoredFile>::deserialize(field)?;
    if packs.len() > limits::ITEMS {
        return Err(Error::custom(format!(
            "it holds more than the limit of {} pack files or missions",
            limits::ITEMS
        )));
    }
    Ok(packs)
}

/// The text of a file that holds either kind of bundle.
pub(crate) fn text_of(bundle: &impl serde::Serialize) -> Fallible<String> {
    let json = serde_json::to_string_pretty(bundle).map_err(|error| Failure::usage(error.to_string(), ""))? + "\n";
    if json.len() > limits::JSON_BYTES {
        let message = format!(
            "the bundle would be larger than the limit of {} MiB",
            limits::JSON_BYTES >> 20
        );
        return Err(Failure::usage(message, "name fewer packs in holotable.toml"));
    }
    Ok(json)
}
