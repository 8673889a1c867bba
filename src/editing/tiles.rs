//! Laying, moving, turning and flipping tiles. Every other tile stays where it lies.

use super::lines::{inserting, replacing};
use super::shifting::{self, Ride};
use super::{MapItem, Rewritten, Sketch, refusal};
use crate::board::{self, Coord, Edge, Grid, Opening, Placement, Shape};
use crate::failure::Fallible;
use crate::finding::Span;
use crate::ide::Edit;
use crate::model::{TileFace, Visibility};
use crate::syntax::{Node, Rule};
use std::collections::{HashMap, HashSet};

/// A place where a tile would join the map.
#[derive(Clone, Copy, Debug, serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(crate) struct Snap {
    pub placement: Placement,
    /// The edges at which an opening meets an opening, less those at which one meets a wall.
    pub fit: i32,
}

/// Every way to join a face to the map. `lifted` is the line of a tile that is to be left out of the map.
pub(crate) fn snaps(sketch: &Sketch, face: &TileFace, lifted: Option<&Node>) -> Vec<Snap> {
    let others = sketch
        .tile_lines()
        .filter(|line| lifted.is_none_or(|lifted| lifted.span != line.span));
    let mut spaces = Vec::new();
    let mut open_edges = HashSet::new();
    for tile in others.filter_map(|line| sketch.tile_of(line)) {
        spaces.extend(sketch.spaces_of(tile));
        open_edges.extend(tile.openings.iter().copied());
    }

    let grid = Grid::new(spaces);
    let is_free =
        |&(at, side): &(Coord, _)| open_edges.contains(&Edge::of(at, side)) && grid.at(at.towards(side)).is_none();
    let sides = grid
        .spaces()
        .flat_map(|space| board::Compass::ALL.map(|side| (grid.coord(space), side)));
    let free = Opening::gather(sides.filter(is_free));

    let mut snaps = Vec::new();
    for turns in 0..4 {
        for placement in board::interlocking_placements(&grid, &free, &face.shape, turns) {
            let fit = fit(&face.shape.placed(turns, placement.origin), &grid, &open_edges);
            snaps.push(Snap { placement, fit });
        }
    }
    snaps
}

fn fit(shape: &Shape, grid: &Grid, open_edges: &HashSet<Edge>) -> i32 {
    let mut fit = 0;
    for (at, side) in shape
        .outline()
        .filter(|&(at, side)| grid.at(at.towards(side)).is_some())
    {
        let edge = Edge::of(at, side);
        fit += match (shape.openings.contains(&edge), open_edges.contains(&edge)) {
            (true, true) => 1,
            (false, false) => 0,
            _ => -1,
        };
    }
    fit
}

fn face_named<'s>(sketch: &'s Sketch, name: &str) -> Fallible<&'s TileFace> {
    let unknown = || refusal(format!("there is no tile `{name}`"));
    sketch.mission().catalog.tile(name).ok_or_else(unknown)
}

/// The face and the placement of a tile from a box.
fn laid<'s>(sketch: &'s Sketch, item: &MapItem) -> Fallible<(&'s TileFace, Placement)> {
    let found = item.face().zip(item.placement);
    let (name, placement) = found.ok_or_else(|| refusal("only a tile from a box can do that"))?;
    Ok((face_named(sketch, name)?, placement))
}

pub(super) fn lay(sketch: &Sketch, face: &str, placement: Placement) -> Fallible<Rewritten> {
    let face = face_named(sketch, face)?;
    let shift = shifting::shift_for(placement.origin);
    let shifted = shifting::shifted(sketch, shift, Span::default())?;

    let placement = Placement {
        origin: placement.origin.offset(shift.x, shift.y),
        turns: placement.turns % 4,
    };
    let is_a_tile = |line: &Node| matches!(line.rule, Rule::tile | Rule::grid);
    let sketch = Sketch::new(&shifted.text, &sketch.mission().catalog);
    Ok(Rewritten {
        shift,
        ..sketch.with_line(Rule::map, is_a_tile, &format!("tile {} {placement}", face.name))
    })
}

/// Moves a tile or a grid, and takes along what stands on it.
pub(super) fn move_to(sketch: &Sketch, item: &MapItem, placement: Placement) -> Fallible<Rewritten> {
    relay(sketch, item, None, placement)
}

/// A quarter turn about the tile's middle, and then onto an opening if one is that near.
pub(super) fn turn(sketch: &Sketch, item: &MapItem) -> Fallible<Rewritten> {
    let (face, old) = laid(sketch, item)?;
    let shape = face.shape.placed(old.turns, old.origin);
    let lean = (shape.width - shape.height) / 2;
    let turned = Placement {
        origin: old.origin.offset(lean, -lean),
        turns: (old.turns + 1) % 4,
    };

    let mut near = snaps(sketch, face, Some(item.line));
    near.retain(|snap| snap.placement.turns == turned.turns);
    relay(sketch, item, None, best_near(&near, turned))
}

/// Turns a tile over, and round to where its other face fits best. What stands on it stays in its spaces.
pub(super) fn flip(sketch: &Sketch, item: &MapItem) -> Fallible<Rewritten> {
    let (face, old) = laid(sketch, item)?;
    let mut faces = sketch.mission().catalog.tiles.iter();
    let other = faces.find(|other| other.tile() == face.tile() && other.name != face.name);
    let other = other.ok_or_else(|| refusal(format!("{} has no other face", face.name)))?;

    let placement = best_near(&snaps(sketch, other, Some(item.line)), old);
    relay(sketch, item, Some(other), placement)
}

/// The best fit within two spaces of `wanted`, or else `wanted` itself.
fn best_near(snaps: &[Snap], wanted: Placement) -> Placement {
    let distance = |snap: &Snap| {
        let (here, there) = (wanted.origin, snap.placement.origin);
        (here.x - there.x).abs().max((here.y - there.y).abs())
    };
    let near = snaps.iter().filter(|snap| distance(snap) <= 2);
    let best = near.min_by_key(|snap| (-snap.fit, distance(snap), snap.placement.turns != wanted.turns));
    best.map_or(wanted, |snap| snap.placement)
}

/// Lays a tile again, perhaps with another face.
fn relay(sketch: &Sketch, item: &MapItem, new_face: Option<&TileFace>, placement: Placement) -> Fallible<Rewritten> {
    let shift = shifting::shift_for(placement.origin);
    let shifted = shifting::shifted(sketch, shift, item.line.span)?;
    let sketch = Sketch::new(&shifted.text, &sketch.mission().catalog);
    let item = sketch.item_at(shifted.span.start as usize);
    let item = item.filter(|item| item.placement.is_some());
    let item = item.ok_or_else(|| refusal("that tile cannot go there"))?;

    let placement = Placement {
        origin: placement.origin.offset(shift.x, shift.y),
        turns: if item.face().is_some() { placement.turns % 4 } else { 0 },
    };
    let mut edits = placement_edits(&sketch, item.line, placement);
    match new_face.zip(item.line.find(Rule::tile_name)) {
        Some((face, name)) => edits.push(replacing(name.span, &face.name)),
        None => edits.extend(ride(&sketch, &item, placement).edits(&sketch)),
    }
    Ok(Rewritten {
        shift,
        ..keeping_the_others(&sketch, item.line, edits, false)
    })
}

/// Where each space of the tile goes. Spaces that it shares with another tile stay, and so does what is on them.
fn ride(sketch: &Sketch, item: &MapItem, new: Placement) -> Ride {
    let old = item.placement.unwrap_or(new);
    let shape = item
        .face()
        .and_then(|name| sketch.mission().catalog.tile(name))
        .map(|face| &face.shape);

    let mut places: HashMap<Coord, Coord> = match shape {
        Some(shape) => {
            let place = |at, it: Placement| shape.placed_space(at, it.turns, it.origin);
            shape
                .spaces
                .keys()
                .map(|&at| (place(at, old), place(at, new)))
                .collect()
        }
        None => {
            let (across, down) = (new.origin.x - old.origin.x, new.origin.y - old.origin.y);
            item.spaces.iter().map(|&at| (at, at.offset(across, down))).collect()
        }
    };

    let others = sketch.tile_lines().filter(|line| line.span != item.line.span);
    let others = others.filter_map(|line| sketch.tile_of(line));
    for tile in others.filter(|tile| tile.visibility != Visibility::Concealed) {
        for at in sketch.spaces_of(tile) {
            places.remove(&at);
        }
    }
    Ride {
        places,
        quarter_turns: (4 + new.turns - old.turns) % 4,
    }
}

/// The edits that make a `tile` or `grid` line say `at`, with this placement.
fn placement_edits(sketch: &Sketch, line: &Node, placement: Placement) -> Vec<Edit> {
    let Placement { origin, turns } = placement;
    let (place, text) = match (line.find(Rule::space), line.find(Rule::joint)) {
        (Some(space), _) => (space.span, origin.to_string()),
        (None, Some(joint)) => (joint.span, format!("at {origin}")),
        (None, None) => {
            let end = line.find(Rule::k_grid).unwrap_or(line).span.end;
            return vec![inserting(end, format!(" at {origin}"))];
        }
    };

    let degrees = 90 * u32::from(turns);
    let rotation = line.find(Rule::rotation);
    match (rotation, rotation.and_then(|it| it.find(Rule::number))) {
        (Some(rotation), _) if turns == 0 => vec![replacing(place, text), sketch.without_word(rotation.span)],
        (_, Some(number)) => vec![replacing(place, text), replacing(number.span, degrees.to_string())],
        _ if turns == 0 => vec![replacing(place, text)],
        _ => vec![replacing(place, format!("{text} rotate {degrees}"))],
    }
}

pub(super) fn remove(sketch: &Sketch, item: &MapItem) -> Rewritten {
    keeping_the_others(sketch, item.line, sketch.without_line(item.line), true)
}

/// Makes edits to the line of one tile. A tile that is joined to it, and would move with it, is given `at` instead.
fn keeping_the_others(sketch: &Sketch, changed: &Node, mut edits: Vec<Edit>, is_removed: bool) -> Rewritten {
    /// Each try compiles the mission. After so many, all the tiles that have moved are given `at` together.
    const TRIES_ONE_BY_ONE: usize = 16;

    let start = crate::syntax::line_start(sketch.source, changed.span.start as usize);
    let span = if is_removed {
        Span::new(start, start)
    } else {
        changed.span
    };
    let mut pinned = HashSet::new();
    loop {
        let rewritten = sketch.rewritten(edits.clone(), span);
        let after = Sketch::new(&rewritten.text, &sketch.mission().catalog);

        let kept = sketch
            .tile_lines()
            .filter(|line| !is_removed || line.span != changed.span);
        let mut strays = Vec::new();
        for (old, new) in kept.zip(after.tile_lines()) {
            let is_joined = old.has(Rule::joint) && old.span != changed.span && !pinned.contains(&old.span);
            if let Some(placement) = sketch.placement_of(old).filter(|_| is_joined)
                && after.placement_of(new) != Some(placement)
            {
                strays.push((old, placement));
            }
        }
        if strays.is_empty() {
            return rewritten;
        }

        // Once the first is back, those that are joined to it are too.
        if pinned.len() < TRIES_ONE_BY_ONE {
            strays.truncate(1);
        }
        for (line, placement) in strays {
            pinned.insert(line.span);
            edits.extend(placement_edits(sketch, line, placement));
        }
    }
}
