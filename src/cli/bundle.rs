//! The `.holo` file: a mission's source with all else that it needs. `docs/commands.md` describes it.

use crate::finding::{Finding, Kind, Span};
use serde::{Deserialize, Serialize};

pub(crate) const EXTENSION: &str = "holo";
const FORMAT: &str = "holotable-mission";
const VERSION: u64 = 1;

/// The part that every version keeps.
#[derive(Deserialize)]
struct Header {
    format: String,
    version: u64,
}

#[derive(Deserialize, Serialize)]
pub(crate) struct Bundle {
    format: String,
    version: u64,
    pub source: String,
    pub packs: Vec<Pack>,
    pub boxes: Option<Vec<String>>,
}

#[derive(Deserialize, Serialize)]
pub(crate) struct Pack {
    pub name: String,
    pub text: String,
}

impl Bundle {
    pub(crate) fn new(source: String, packs: Vec<Pack>, boxes: Option<Vec<String>>) -> Self {
        Self { format: FORMAT.to_owned(), version: VERSION, source, packs, boxes }
    }

    /// Knows a bundle that has been given another extension. No mission begins with a brace.
    pub(crate) fn resembles(text: &str) -> bool {
        text.trim_start().starts_with('{') && text.contains(FORMAT)
    }

    pub(crate) fn parse(text: &str) -> Result<Self, Finding> {
        let refuse = |message: String| Kind::Syntax.at(Span::default(), message);
        let damaged = |reason: &dyn std::fmt::Display| {
            refuse(format!("this is not a whole Holotable bundle: {reason}"))
                .help("make it again from its mission with `holotable build`")
        };
        let header: Header = serde_json::from_str(text).map_err(|error| damaged(&error))?;
        match header.version {
            _ if header.format != FORMAT => Err(damaged(&format_args!("its format is not \"{FORMAT}\""))),
            VERSION => serde_json::from_str(text).map_err(|error| damaged(&error)),
            0 => Err(damaged(&"there is no version 0")),
            newer => Err(refuse(format!("a newer Holotable made this bundle: it is version {newer}"))
                .help(format!("update Holotable; this one reads bundles up to version {VERSION}"))),
        }
    }
}
