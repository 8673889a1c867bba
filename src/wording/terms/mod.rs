//! The parts of a sentence about a rule: things, numbers, conditions, bonuses and players.

mod bonuses;
mod conditions;
mod flags;
mod measures;
mod nouns;
mod players;
mod things;
mod values;

pub(super) use bonuses::symbol;
pub(super) use conditions::SECRET_CONDITION;
pub(crate) use nouns::object_noun;
pub(super) use nouns::{side_adjective, sorts_noun};
pub(super) use players::player;
pub(super) use things::Article;
pub(crate) use things::Selection;
pub(crate) use values::{attributes, dice};
pub(super) use values::{defense, die};
