//! A person's game, whatever shows it. A [`Session`] holds the game and its history, and answers typed commands.
//!
//! It touches no file or terminal: saves go to a [`SaveStore`], and the front ends are in `terminal`.
//! `docs/playing.md` describes what a player sees.

mod answer;
pub(crate) mod commands;
pub(crate) mod dice;
pub(crate) mod forecast;
mod hint;
mod lookup;
pub(crate) mod menu;
mod owned_game;
pub(crate) mod pages;
pub(crate) mod proof;
pub(crate) mod reach;
mod replay;
mod secrecy;
mod session;
mod source;
mod store;
#[cfg(test)]
mod tests;
pub(crate) mod transcript;

pub(crate) use session::{Session, SessionSetup};
#[cfg(any(test, feature = "internals"))]
pub(crate) use store::NoStore;
pub(crate) use store::SaveStore;
