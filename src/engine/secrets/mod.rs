//! What each side may know of a game.

mod hiding;
pub(super) mod journal;
pub(super) mod prompt;
pub(super) mod resample;
pub(super) mod secrecy;
pub(super) mod start_view;
pub(super) mod view;
