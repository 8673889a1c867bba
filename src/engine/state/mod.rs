//! The parts of a [`Game`](super::Game). Each keeps its own fields in order, and knows none of the rules.

mod access;
mod activation;
mod by_rule;
mod caches;
pub(super) mod chance;
mod counters;
mod in_force;
mod pieces;
mod progress;
mod scope;
mod stack;
mod things;
mod tokens;
mod unsettled;

pub(crate) use activation::Activation;
pub(super) use caches::Caches;
pub(super) use counters::{Counters, Dials};
pub(super) use in_force::{Attackable, Grant, InForce, Lasting, Retrievable};
pub(super) use pieces::Pieces;
pub(super) use progress::Progress;
pub(crate) use progress::{Outcome, Stall};
pub(crate) use scope::{Scope, Source};
pub(super) use stack::Stack;
pub(crate) use things::*;
pub(crate) use tokens::HeldTokens;
pub(super) use unsettled::{Change, Unsettled};
