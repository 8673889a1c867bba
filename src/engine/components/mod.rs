//! Groups, doors, tokens, tiles and cards, as they come into play and leave it.

mod companions;
pub(super) mod deploy;
mod forms;
pub(super) mod holdings;
mod markers;
pub(super) mod objects;
mod supplies;
mod swap;
pub(super) mod tokens;
