//! The one picture of a map, which the sheet, the simulation's report and `map --format svg` all show.
//!
//! It is made for print: line weight, shape and pattern carry its meaning, and colour only repeats it.

pub(crate) mod canvas;
mod counts;
mod known;
mod legend;
mod markers;
mod picture;
mod settings;
mod shapes;
mod standalone;
mod tile_labels;

pub(crate) use known::KnownMap;
pub(crate) use legend::LegendRow;
pub(crate) use picture::{MapPicture, Tint};
pub(crate) use standalone::svg_map;

use crate::board::Coord;

/// The side of a space, in the picture's units.
const CELL: i32 = 40;

/// The top left corner of a space.
fn corner(at: Coord) -> (i32, i32) {
    (at.x * CELL, at.y * CELL)
}
