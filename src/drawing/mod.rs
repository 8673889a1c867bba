//! Maps, tiles, a mission's flow and an attack's odds, drawn in characters or as SVG.

mod floor_plan;
mod flow;
mod svg;
mod text;
mod tiling;

pub(crate) use flow::FlowChart;
pub(crate) use svg::{KnownMap, LegendRow, MapPicture, Tint, canvas, svg_map};
pub(crate) use text::{Mark, SetupMap, feature_sign, odds_table, terrain_key, text_map, tile_row, tile_text};
