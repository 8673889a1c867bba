//! A tile's face: one line in a list, or drawn in each rotation.

use super::map::{EdgeMarks, draw, terrain_key};
use crate::board::{Compass, Coord, Edge};
use crate::columns;
use crate::drawing::floor_plan::{FloorPlan, layout_of};
use crate::escape::one_line;
use crate::model::TileFace;
use crate::words::{self, joined};

/// The width in characters within which rotations stand side by side.
const WIDTH: usize = 100;
const GUTTER: usize = 4;

pub(crate) fn tile_row(face: &TileFace) -> String {
    let shape = &face.shape;
    let size = format!("{}x{}", shape.width, shape.height);
    let spaces = words::count(shape.spaces.len(), "space");
    let side = if face.interior { "interior" } else { "exterior" };
    let copies = words::count(face.copies, "copy") + if face.copies_confirmed { "" } else { " or more" };
    let openings: String = shape
        .gaps()
        .iter()
        .map(|gap| gap.side.word()[..1].to_uppercase())
        .collect();

    let row = format!(
        "{:<11} {size:<5} {spaces:<10} {side}  {} opens {openings:<6} {copies}",
        face.name,
        columns::flush_left(&face.types.join("/"), 10)
    );
    one_line(&row) + "\n"
}

pub(crate) fn tile_text(face: &TileFace) -> String {
    let panels: Vec<Vec<String>> = (0..4).map(|turns| panel(face, turns)).collect();
    let widest = panels.iter().flatten().map(|line| visible_width(line)).max();
    let column = widest.unwrap_or(0) + GUTTER;
    let fits = |count: &usize| count * column <= WIDTH + GUTTER;
    let across = [4, 2].into_iter().find(fits).unwrap_or(1);

    let mut text = tile_row(face);
    for band in panels.chunks(across) {
        text.push('\n');
        text += &side_by_side(band, column);
    }

    let key = terrain_key(&layout_of(&face.shape), &[]);
    format!("{text}\n{key}\nA gap in the wall is an opening. A1 is the space that `at` names.\n")
}

/// A line's width in columns, without the codes of its colours.
fn visible_width(line: &str) -> usize {
    columns::width(&anstream::adapter::strip_str(line).to_string())
}

fn side_by_side(panels: &[Vec<String>], column: usize) -> String {
    let height = panels.iter().map(Vec::len).max().unwrap_or(0);
    let mut text = String::new();
    for index in 0..height {
        let mut row = String::new();
        for panel in panels {
            let line = panel.get(index).map_or("", String::as_str);
            row += line;
            row += &" ".repeat(column - visible_width(line));
        }
        text += row.trim_end();
        text.push('\n');
    }
    text
}

/// The lines for one rotation: a heading, the picture, and where the openings are.
fn panel(face: &TileFace, turns: u8) -> Vec<String> {
    let shape = face.shape.placed(turns, Coord::new(0, 0));
    let mut lines = vec![match turns {
        0 => "as it is".to_owned(),
        _ => format!("rotate {}", 90 * u32::from(turns)),
    }];

    let layout = layout_of(&shape);
    if let Some(plan) = FloorPlan::new(&layout, &[]) {
        let picture = draw(&plan.with_openings(&shape.openings), |_| None, &EdgeMarks::new());
        lines.extend(picture.lines().map(str::to_owned));
    }

    for side in Compass::ALL {
        let is_open = |&(at, facing): &(Coord, Compass)| facing == side && shape.openings.contains(&Edge::of(at, side));
        let spaces = joined(shape.outline().filter(is_open).map(|(at, _)| at), ", ");
        if !spaces.is_empty() {
            lines.push(format!("{} of {spaces}", side.word()));
        }
    }
    lines
}
