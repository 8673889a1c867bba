//! What the players work out about the map: sets of spaces, walking distances and fields of fire.

mod atlas;
mod field;
mod ranges;
mod spaces;

pub(super) use atlas::{Atlas, Atlases, FORCING, Passage};
pub(super) use field::{FAR, Field};
pub(super) use ranges::{FULL_MENACE, FieldOfFire, MENACE_RANGE, NO_SHOT, Ranges};
pub(super) use spaces::Spaces;
