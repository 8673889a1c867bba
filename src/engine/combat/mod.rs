//! Attacks and attribute tests, their dice, and the harm that they do.

pub(super) mod attack;
pub(super) mod attribute;
mod control;
mod defeat;
pub(super) mod dice_changes;
pub(super) mod harm;
mod preview;
pub(super) mod roll;
pub(super) mod surges;
pub(super) mod targeting;
