mod board;
mod bots;
mod campaign;
mod check;
mod cli;
mod compile;
mod content;
mod engine;
mod explain;
mod finding;
mod ic2;
mod ids;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
mod limits;
mod lsp;
mod model;
mod odds;
mod play;
mod playtest;
mod project;
mod render;
mod simulate;
mod syntax;
mod upgrades;
mod words;

pub use cli::run;
