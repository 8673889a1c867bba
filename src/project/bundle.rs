//! The `.holo` file: a mission's source with all else that it needs. `docs/files.md` describes it.

use super::{LoadedMission, text};
use crate::finding::{Finding, Kind, Span};
use crate::limits;
use serde::de::{Deserializer, Error};
use serde::{Deserialize, Serialize};
use std::path::Path;

pub(crate) const EXTENSION: &str = "holo";
const FORMAT: &str = "holotable-mission";
const VERSION: u64 = 1;

/// The part that every version keeps.
#[derive(Deserialize)]
struct Header {
    format: String,
    version: u64,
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
    #[serde(deserialize_with = "packs")]
    pub packs: Vec<StoredFile>,
    pub boxes: Option<Vec<String>>,
}

/// One TOML file of a content pack.
#[derive(Clone, Deserialize, Serialize)]
pub(crate) struct StoredFile {
    pub name: String,
    pub text: String,
}

impl Bundle {
    pub(crate) fn of(loaded: &LoadedMission) -> Self {
        // The folders on the author's machine are no business of whoever gets the bundle.
        let packs = loaded.project.library.packs().iter().map(|pack| StoredFile {
            name: Path::new(&pack.name)
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned(),
            text: pack.text.to_string(),
        });
        Self {
            format: FORMAT.to_owned(),
            version: VERSION,
            source: loaded.report.file.text.to_string(),
            packs: packs.collect(),
            boxes: loaded.project.boxes.clone(),
        }
    }

    /// Recognises a bundle that has been given another extension. No mission begins with a brace.
    pub(crate) fn resembles(text: &str) -> bool {
        text.trim_start().starts_with('{') && text.contains(FORMAT)
    }

    pub(crate) fn parse(text: &str) -> Result<Self, Finding> {
        let refuse = |message: String| Kind::Syntax.at(Span::default(), message);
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

fn newer(version: u64) -> String {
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
        VERSION => Ok(VERSION),
        later => Err(Error::custom(newer(later))),
    }
}

fn source<'de, D: Deserializer<'de>>(field: D) -> Result<String, D::Error> {
    Ok(text::as_source(&String::deserialize(field)?))
}

fn packs<'de, D: Deserializer<'de>>(field: D) -> Result<Vec<StoredFile>, D::Error> {
    let packs = Vec::<StoredFile>::deserialize(field)?;
    if packs.len() > limits::ITEMS {
        return Err(Error::custom(format!(
            "it holds more than the limit of {} pack files",
            limits::ITEMS
        )));
    }
    Ok(packs)
}
