//! What effects and triggers are built from: sets of things, numbers and conditions.

mod conditions;
mod measures;
pub(super) mod things;
pub(super) mod values;
