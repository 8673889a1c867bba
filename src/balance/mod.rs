//! What a simulation found, as text, as JSON and as a page. There is one summary for each threat level.

mod armies;
mod charts;
mod doubts;
mod json;
mod page;
mod phrases;
mod summary;
mod tables;
mod text;

pub(crate) use charts::heat_layers;
pub(crate) use doubts::{Doubt, warnings, warnings_by_level};
pub(crate) use json::json;
pub(crate) use page::{page, table as html_table};
pub(crate) use phrases::{CAVEAT, first_side_wins, headlines};
pub(crate) use summary::{Summary, WinRate};
pub(crate) use tables::Table;
pub(crate) use text::{aligned, heading, paragraph, text};
