//! A pack's tile entries, checked.

use super::faults::Faults;
use super::schema::{Line, TileEntry};
use crate::board::{Barrier, Coord, Edge, Shape};
use crate::finding::{Finding, Kind};
use crate::limits;
use crate::model::TileFace;
use toml::Spanned;

pub(super) fn face(name: &Spanned<String>, entry: TileEntry, faults: &mut Faults) -> Option<TileFace> {
    let is_word = name
        .get_ref()
        .chars()
        .all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_');
    if !is_word {
        let odd = Kind::Syntax.at(
            name.span().into(),
            format!("a mission could not name the tile `{name}`"),
        );
        faults.add(odd.help("use letters, digits and hyphens, as in `mine-01A`"));
    }

    if faults.is_unread("spaces") {
        return None;
    }

    let mut shape = faults.check(spaces(name, &entry))?;
    for line in &entry.connectors {
        let opening = edges(line, &shape, |flanks| flanks == 1, "on the outline of the tile");
        shape.openings.extend(faults.check(opening).unwrap_or_default());
    }
    for (lines, barrier) in [
        (&entry.impassable, Barrier::Impassable),
        (&entry.blocking, Barrier::Blocking),
    ] {
        for line in lines {
            let barriers = faults
                .check(edges(line, &shape, |flanks| flanks > 0, "on the tile"))
                .unwrap_or_default();
            shape.barriers.extend(barriers.into_iter().map(|edge| (edge, barrier)));
        }
    }

    let mut types = Vec::new();
    for word in [&entry.setting].into_iter().chain(&entry.types) {
        let word = crate::words::fold(word);
        if !word.is_empty() && !types.contains(&word) {
            types.push(word);
        }
    }

    Some(TileFace {
        name: name.get_ref().clone(),
        shape,
        setting: crate::words::fold(&entry.setting),
        types,
        interior: entry.interior,
        copies: entry.copies.unwrap_or(1),
        copies_confirmed: entry.copies_confirmed.unwrap_or(true),
    })
}

/// The tile as its rows draw it, with no openings or barriers yet.
fn spaces(name: &Spanned<String>, entry: &TileEntry) -> Result<Shape, Finding> {
    let shape = Shape::from_rows(entry.spaces.iter().map(|row| row.get_ref().as_str())).map_err(|(mark, at)| {
        let row = entry.spaces.get(at.y as usize).map_or(name.span(), Spanned::span);
        let unknown = Kind::Syntax.at(row.into(), format!("`{mark}` is not a kind of space"));
        unknown.help("the marks are `.` open, `~` difficult, `o` impassable, `#` blocking and `_` nothing")
    })?;

    let at_name = |kind: Kind, message: String| kind.at(name.span().into(), message);
    if shape.spaces.is_empty() {
        let empty = at_name(Kind::Syntax, format!("the tile `{name}` has no spaces"));
        return Err(empty.help("draw it row by row: `spaces = [\"..\", \"..\"]`"));
    }
    if shape.spaces.len() > limits::SPACES || shape.width.max(shape.height) > limits::COLUMNS_OR_ROWS {
        return Err(
            at_name(Kind::Limit, format!("the tile `{name}` is larger than a map may be")).help("make it smaller"),
        );
    }
    Ok(shape)
}

/// The edges along a line. `place` says in words where they must lie.
/// `fits` is told how many of the two spaces beside an edge belong to the tile.
fn edges(line: &Line, shape: &Shape, fits: fn(usize) -> bool, place: &str) -> Result<Vec<Edge>, Finding> {
    let [x1, y1, x2, y2] = line.get_ref().map(i32::from);
    let flanks = |edge: &Edge| {
        edge.flanks()
            .iter()
            .filter(|space| shape.spaces.contains_key(space))
            .count()
    };
    if let Some(edges) = Edge::along(Coord::new(x1, y1), Coord::new(x2, y2))
        && !edges.is_empty()
        && edges.iter().all(|edge| fits(flanks(edge)))
    {
        return Ok(edges);
    }

    let astray = Kind::BadPlacement.at(
        line.span().into(),
        format!("this is not a level or upright line {place}"),
    );
    Err(astray.help("write `[x1, y1, x2, y2]`, between corners counted from 0 at the top left"))
}
