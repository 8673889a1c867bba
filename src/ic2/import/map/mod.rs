//! The map: its tiles, what lies on them, and how events and buttons change that.

pub(super) mod buttons;
pub(super) mod changes;
mod doors;
mod interactions;
pub(super) mod pieces;
pub(super) mod terrain;
pub(super) mod tiles;
