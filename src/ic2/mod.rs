//! Missions of the app Imperial Commander 2. `docs/imperial-commander.md` describes what is done with them.

mod card_ids;
mod check;
mod geometry;
mod guid;
mod import;
mod json;
mod model;
mod read;
mod stock;

pub(crate) use card_ids::CardIds;
#[cfg(test)]
pub(crate) use check::analysis::{queue, reach::Reachability};
pub(crate) use check::{MANIFEST, Original, PackageFile, check_package, findings, is_package_text};
pub(crate) use check::{split_language, translation_findings};
pub(crate) use geometry::{Geometry, Place, PlacedTile};
pub(crate) use guid::{Guid, Ref};
pub(crate) use import::{Imported, import};
pub(crate) use model::*;
pub(crate) use read::{read, resembles, resembles_translation};
