//! What a simulation found, as text, as JSON and as a page. There is one summary for each threat level.

mod armies;
mod charts;
mod doubts;
mod json;
mod manual_steps;
mod page;
mod phrases;
mod summary;
mod tables;
mod text;

pub(crate) use charts::heat_layers;
pub(crate) use doubts::{Doubt, Standing, warnings, warnings_by_level};
pub(crate) use json::json;
pub(crate) use manual_steps::taken_on_trust;
pub(crate) use page::{page, table as html_table};
pub(crate) use phrases::{CAVEAT, NO_RATE, first_side_wins, headlines};
pub(crate) use summary::{Summary, WinRate};
pub(crate) use tables::Table;
pub(crate) use text::{aligned, heading, paragraph, text};
