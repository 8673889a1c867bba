//! Rewriting the spaces that a text names: all of them when the map grows to the north or west, or those on one tile.

use super::items::{coord_of, corners_of, rectangle_text, side_of, spaces_between};
use super::lines::{inserting, replacing};
use super::{Rewritten, Sketch};
use crate::board::{Compass, Coord};
use crate::failure::Fallible;
use crate::finding::Span;
use crate::ide::Edit;
use crate::syntax::{Node, Rule};
use std::collections::HashMap;

/// How far the map must move for this corner to be on it.
pub(super) fn shift_for(corner: Coord) -> Coord {
    Coord::new((-corner.x).max(0), (-corner.y).max(0))
}

/// Moves everything right and down. `span` is followed into the new text.
pub(super) fn shifted(sketch: &Sketch, by: Coord, span: Span) -> Fallible<Rewritten> {
    if by == Coord::new(0, 0) {
        return Ok(sketch.rewritten(Vec::new(), span));
    }
    sketch.check_is_readable()?;

    let mut edits = Vec::new();
    let mut shift = |span: Span, at: Coord| edits.push(replacing(span, at.offset(by.x, by.y).to_string()));
    for item in &sketch.tree.items {
        item.walk(&mut |node| match node.rule {
            Rule::space => {
                if let Some(at) = coord_of(node) {
                    shift(node.span, at);
                }
            }
            Rule::answer | Rule::next_chance => {
                for (span, at) in node.all(Rule::string).flat_map(quoted_spaces) {
                    shift(span, at);
                }
            }
            _ => {}
        });
    }

    // A grid that gives no place lies at A1.
    for line in sketch
        .tile_lines()
        .filter(|line| line.rule == Rule::grid && !line.has(Rule::space))
    {
        edits.extend(
            line.find(Rule::k_grid)
                .map(|word| inserting(word.span.end, format!(" at {by}"))),
        );
    }
    Ok(Rewritten {
        shift: by,
        ..sketch.rewritten(edits, span)
    })
}

/// The spaces in a recorded answer, such as `"go to E5"`. Capitals tell them from the figure `Stormtrooper 2b`.
fn quoted_spaces(string: &Node) -> Vec<(Span, Coord)> {
    let mut found = Vec::new();
    let mut start = string.span.start as usize;
    for word in string.text.split([' ', '"', '.', ',']) {
        if let Some(at) = Coord::parse(word).filter(|at| at.to_string() == word && at.y < i32::from(u16::MAX)) {
            found.push((Span::new(start, start + word.len()), at));
        }
        start += word.len() + 1;
    }
    found
}

/// Where the spaces of one tile go.
pub(super) struct Ride {
    pub places: HashMap<Coord, Coord>,
    pub quarter_turns: u8,
}

impl Ride {
    /// The edits that take along whatever stands on the tile, and whatever a rule says of its spaces.
    pub(super) fn edits(&self, sketch: &Sketch) -> Vec<Edit> {
        let mut edits = Vec::new();
        for item in &sketch.tree.items {
            self.visit(item, &mut edits);
        }
        edits
    }

    fn visit(&self, node: &Node, edits: &mut Vec<Edit>) {
        match node.rule {
            Rule::tile | Rule::grid => {}
            Rule::door | Rule::barrier | Rule::named_edge => edits.extend(self.edge_edits(node).unwrap_or_default()),
            Rule::rectangle => edits.extend(self.rectangle_edit(node)),
            Rule::space => {
                let place = coord_of(node).and_then(|at| self.places.get(&at));
                edits.extend(place.map(|at| replacing(node.span, at.to_string())));
            }
            _ => {
                for child in &node.children {
                    self.visit(child, edits);
                }
            }
        }
    }

    /// Returns `None` unless the whole rectangle is on the tile.
    fn rectangle_edit(&self, rectangle: &Node) -> Option<Edit> {
        let (from, to) = corners_of(rectangle)?;
        let is_on_tile = spaces_between((from, to)).all(|at| self.places.contains_key(&at));
        let text = rectangle_text(*self.places.get(&from)?, *self.places.get(&to)?);
        is_on_tile.then(|| replacing(rectangle.span, text))
    }

    /// A door goes along whole or not at all, and turns with the tile.
    fn edge_edits(&self, line: &Node) -> Option<Vec<Edit>> {
        let rectangles = line.find(Rule::spaces)?.all(Rule::rectangle);
        let mut edits: Vec<Edit> = rectangles.map(|it| self.rectangle_edit(it)).collect::<Option<_>>()?;
        if self.quarter_turns > 0 {
            let side = Compass::ALL[(side_of(line)? as usize + usize::from(self.quarter_turns)) % 4];
            edits.push(replacing(line.find(Rule::compass)?.span, side.word()));
        }
        Some(edits)
    }
}
