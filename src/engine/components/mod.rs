//! Groups, doors, tokens, tiles and cards, as they come into play and leave it.

mod companions;
pub(super) mod deploy;
mod forms;
pub(super) mod holdings;
pub(super) mod objects;
mod supplies;
pub(super) mod tokens;
