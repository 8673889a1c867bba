//! Moving, turning and removing what is on the map.

use super::items::{corners_of, own_rectangles, rectangle_text};
use super::lines::replacing;
use super::{ItemKind, MapItem, Rewritten, Sketch, placing, refusal, tiles};
use crate::board::{Compass, Coord, Placement};
use crate::failure::{Failure, Fallible};
use crate::finding::Span;
use crate::ide::Edit;
use crate::syntax::{Node, Rule};

pub(super) fn off_the_map() -> Failure {
    refusal("that is off the map")
}

pub(super) fn move_by(sketch: &Sketch, item: &MapItem, by: Coord, side: Option<Compass>) -> Fallible<Rewritten> {
    if let Some(Placement { origin, turns }) = item.placement {
        let origin = origin.offset(by.x, by.y);
        return tiles::move_to(sketch, item, Placement { origin, turns });
    }

    // A door of the usual width is hung afresh, so that it spans the opening that it is dropped on.
    if let (Some(side), Rule::door, [first] | [first, _]) = (side, item.line.rule, item.spaces.as_slice()) {
        return rehang(sketch, item, first.offset(by.x, by.y), side);
    }

    let mut edits = Vec::new();
    for rectangle in item.rectangles() {
        let (from, to) = corners_of(rectangle).ok_or_else(off_the_map)?;
        edits.push(rewrite(rectangle, from.offset(by.x, by.y), to.offset(by.x, by.y))?);
    }
    Ok(sketch.rewritten(edits, item.span()))
}

fn rewrite(rectangle: &Node, from: Coord, to: Coord) -> Fallible<Edit> {
    if from.x < 0 || from.y < 0 {
        return Err(off_the_map());
    }
    Ok(replacing(rectangle.span, rectangle_text(from, to)))
}

fn rehang(sketch: &Sketch, door: &MapItem, at: Coord, side: Compass) -> Fallible<Rewritten> {
    let (Some(compass), Some(spaces)) = (door.line.find(Rule::compass), door.line.find(Rule::spaces)) else {
        return Err(off_the_map());
    };

    let mut edits = sketch.without(spaces.span, door.line);
    edits.pop();
    edits.push(replacing(spaces.span, placing::doorway(sketch, at, side)?));
    edits.push(replacing(compass.span, side.word()));
    Ok(sketch.rewritten(edits, door.line.span))
}

/// Turns a tile, a door, or anything that is longer than it is wide.
pub(super) fn turn(sketch: &Sketch, item: &MapItem) -> Fallible<Rewritten> {
    if item.placement.is_some() {
        return tiles::turn(sketch, item);
    }
    if let (Some(side), Rule::door, Some(&first)) = (item.side, item.line.rule, item.spaces.first()) {
        return rehang(sketch, item, first, Compass::ALL[(side as usize + 1) % 4]);
    }

    let rectangle = item.part.and_then(|part| Some((part, corners_of(part)?)));
    match rectangle {
        Some((part, (from, to))) if to.x - from.x != to.y - from.y => {
            let edit = rewrite(part, from, from.offset(to.y - from.y, to.x - from.x))?;
            Ok(sketch.rewritten(vec![edit], part.span))
        }
        _ => Err(refusal("turning that would change nothing")),
    }
}

pub(super) fn remove(sketch: &Sketch, item: &MapItem) -> Fallible<Rewritten> {
    if matches!(item.kind, ItemKind::Tile | ItemKind::Grid) {
        return Ok(tiles::remove(sketch, item));
    }

    let edits = match item.part.and_then(|part| entry_with_comma(item.line, part)) {
        Some(entry) => sketch.without(entry, item.line),
        None if item.line.rule == Rule::passage || own_rectangles(item.line).len() < 2 || item.part.is_none() => {
            sketch.without_line(item.line)
        }
        None => return Err(refusal("that is part of a longer phrase, so take it out in the text")),
    };

    let start = crate::syntax::line_start(sketch.source, item.line.span.start as usize);
    Ok(sketch.rewritten(edits, Span::new(start, start)))
}

/// The entry of a list that holds this rectangle, with one comma. Returns `None` if the list has no other entry.
fn entry_with_comma(line: &Node, rectangle: &Node) -> Option<Span> {
    let list = line.children.iter().find(|child| child.span.contains(rectangle.span))?;
    let entries: Vec<&Node> = list.children.iter().filter(|child| child.rule != Rule::comma).collect();
    let index = entries.iter().position(|entry| entry.span.contains(rectangle.span))?;

    let own = entries[index].span;
    match index.checked_sub(1) {
        Some(previous) => Some(Span {
            start: entries[previous].span.end,
            ..own
        }),
        None => Some(Span {
            end: entries.get(1)?.span.start,
            ..own
        }),
    }
}
