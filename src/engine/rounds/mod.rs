//! The course of a game: its set-up, its rounds, and each figure's turn.

mod allowance;
pub(super) mod intents;
pub(super) mod interact;
pub(super) mod lineup;
mod order;
pub(super) mod round;
pub(super) mod setup;
pub(super) mod turn;
mod turn_rules;
