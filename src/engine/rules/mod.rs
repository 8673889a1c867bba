//! Which rules are in force, when they fire, and what their sets, values and conditions come to.

pub(super) mod card_index;
pub(super) mod costs;
mod firing;
pub(super) mod index;
pub(super) mod inputs;
pub(super) mod interest;
mod measures;
pub(super) mod modifiers;
pub(super) mod offers;
pub(super) mod sets;
mod sources;
mod states;
pub(super) mod triggers;
pub(super) mod values;
pub(super) mod watches;
