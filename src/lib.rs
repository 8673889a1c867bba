//! Load, check, play and simulate missions of the board game *Star Wars: Imperial Assault*.
//!
//! Holotable is an unofficial fan tool, and mostly a command. This is what other programs can use of it.
//!
//! ```
//! use holotable::{Mission, Setup};
//!
//! let mission = Mission::load("bunker-buster")?;
//! for finding in mission.check() {
//!     println!("{finding}");
//! }
//!
//! let setup = Setup::default().heroes(["Jyn", "Fenn"]).threat_level(3);
//! let game = mission.play(&setup, |decision| decision.advice)?;
//! println!("{}", game.story);
//!
//! let balance = mission.simulate(&setup, 10)?;
//! assert_eq!(balance.rebel_wins + balance.imperial_wins, 10);
//! # Ok::<(), holotable::Error>(())
//! ```
//!
//! # Features
//!
//! `cli` is on by default, and brings `run`, `Mission::load` and threads. Without it the library touches no file,
//! thread, clock or terminal, and builds for `wasm32-unknown-unknown`. Start there from [`Mission::from_source`].
#![warn(missing_docs)]
#![cfg_attr(
    not(feature = "cli"),
    allow(
        dead_code,
        unused_imports,
        reason = "much of the core has no caller but the command line, so it is the default build that finds dead code"
    )
)]

mod api;
mod archive;
mod army;
mod balance;
mod board;
mod bots;
mod campaign;
mod check;
#[cfg(feature = "cli")]
mod cli;
mod columns;
mod compile;
mod content;
mod diagnostics;
#[cfg(feature = "cli")]
mod disk;
mod drawing;
mod editing;
mod engine;
mod escape;
mod evidence;
mod explain;
mod export;
mod failure;
mod finding;
mod html;
mod ic2;
mod ide;
mod ids;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
mod limits;
#[cfg(feature = "cli")]
mod lsp;
mod model;
mod narration;
mod odds;
mod play;
mod playtest;
mod project;
mod sheet;
mod simulate;
mod stored;
#[doc(hidden)]
pub mod studio;
mod syntax;
#[cfg(feature = "cli")]
mod terminal;
#[cfg(feature = "cli")]
mod threads;
mod tuning;
mod upgrades;
mod wording;
mod words;

pub use api::{Balance, Decision, Error, Finding, Mission, Played, Setup, Severity, Side};
#[cfg(feature = "cli")]
pub use cli::run;
