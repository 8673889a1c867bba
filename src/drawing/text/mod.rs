//! Drawings in characters, for a terminal.

mod map;
mod odds;
mod setup;
mod tile;
mod tile_numbers;

pub(crate) use map::{Mark, feature_sign, terrain_key, text_map};
pub(crate) use odds::odds_table;
pub(crate) use setup::SetupMap;
pub(crate) use tile::{tile_row, tile_text};
