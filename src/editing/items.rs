//! What can be picked on the map. It is read from the tree, so a piece that has strayed off the map is still there.

use super::Sketch;
use crate::board::{Compass, Coord, Placement};
use crate::finding::Span;
use crate::limits;
use crate::syntax::{self, Node, Rule};

/// The most spaces in one list of items or of mentions.
const MOST_SPACES: usize = 16 * limits::SPACES;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub(crate) enum ItemKind {
    Tile,
    /// Ground that the author has drawn.
    Grid,
    Area,
    /// A door, a wall, or anything else that lies along edges.
    Edge,
    /// Anything that stands in spaces, other than a figure.
    Piece,
    Figure,
}

/// One tile or piece, with the words that put it there.
pub(crate) struct MapItem<'t> {
    pub kind: ItemKind,
    pub line: &'t Node<'t>,
    /// The rectangle in the line that is this item, if the line may lay several.
    pub(super) part: Option<&'t Node<'t>>,
    pub spaces: Vec<Coord>,
    pub side: Option<Compass>,
    pub placement: Option<Placement>,
}

impl<'t> MapItem<'t> {
    pub(crate) fn span(&self) -> Span {
        self.part.unwrap_or(self.line).span
    }

    /// The name that the author has given it.
    pub(crate) fn name(&self) -> Option<&'t Node<'t>> {
        self.line.alias().or(self.line.find(Rule::word))
    }

    pub(crate) fn face(&self) -> Option<&'t str> {
        self.line.find(Rule::tile_name).map(|name| name.text)
    }

    /// What it is, such as `terminal`, `core-02B` or `elite Stormtrooper`.
    pub(crate) fn noun(&self) -> String {
        if let Some(card) = self.line.find(Rule::card_name) {
            let name = card.find(Rule::string).map(syntax::plain).unwrap_or_default();
            return if card.has(Rule::k_elite) {
                format!("elite {name}")
            } else {
                name
            };
        }
        let keyword = self.line.children.iter().find(|child| child.rule != Rule::side);
        let keyword = keyword.map(|keyword| keyword.text.to_lowercase());
        self.face().map(str::to_owned).or(keyword).unwrap_or_default()
    }

    /// The rectangles that move when it does.
    pub(super) fn rectangles(&self) -> Vec<&'t Node<'t>> {
        rectangles_in(self.part.unwrap_or(self.line))
    }
}

pub(super) fn rectangles_in<'t>(node: &'t Node<'t>) -> Vec<&'t Node<'t>> {
    let mut found = Vec::new();
    node.walk(&mut |inner| {
        if inner.rule == Rule::rectangle {
            found.push(inner);
        }
    });
    found
}

/// The rectangles that say where a line's pieces are, which leaves out any in its condition.
pub(super) fn own_rectangles<'t>(line: &'t Node<'t>) -> Vec<&'t Node<'t>> {
    let lists = line.all(Rule::spaces).chain(line.all(Rule::place));
    lists.flat_map(rectangles_in).collect()
}

/// A `space` node's coordinates, unless no map could have them.
pub(super) fn coord_of(space: &Node) -> Option<Coord> {
    let range = 0..limits::COLUMNS_OR_ROWS;
    Coord::parse(space.text).filter(|at| range.contains(&at.x) && range.contains(&at.y))
}

/// The top left and the bottom right of a `rectangle` node.
pub(super) fn corners_of(rectangle: &Node) -> Option<(Coord, Coord)> {
    let (first, last) = (rectangle.children.first()?, rectangle.children.last()?);
    Some(sorted_corners(coord_of(first)?, coord_of(last)?))
}

pub(super) fn sorted_corners(a: Coord, b: Coord) -> (Coord, Coord) {
    (
        Coord::new(a.x.min(b.x), a.y.min(b.y)),
        Coord::new(a.x.max(b.x), a.y.max(b.y)),
    )
}

pub(super) fn spaces_between((from, to): (Coord, Coord)) -> impl Iterator<Item = Coord> {
    (from.y..=to.y).flat_map(move |y| (from.x..=to.x).map(move |x| Coord::new(x, y)))
}

/// `C3`, or `C3..E5`.
pub(super) fn rectangle_text(a: Coord, b: Coord) -> String {
    match sorted_corners(a, b) {
        (from, to) if from == to => from.to_string(),
        (from, to) => format!("{from}..{to}"),
    }
}

pub(super) fn side_of(line: &Node) -> Option<Compass> {
    let word = line.find(Rule::compass)?.text;
    Compass::ALL
        .into_iter()
        .find(|side| side.word().eq_ignore_ascii_case(word))
}

impl Sketch<'_> {
    /// Every item, in the order of the text. Only a map far beyond the limits has more than are listed.
    pub(crate) fn items(&self) -> Vec<MapItem<'_>> {
        let mut items = Vec::new();
        let mut spaces = 0;
        for line in self.lines(Rule::map).chain(self.lines(Rule::setup)) {
            for part in parts_of(line) {
                let Some(item) = self.item(line, part) else { continue };
                spaces += item.spaces.len();
                if spaces > MOST_SPACES {
                    return items;
                }
                items.push(item);
            }
        }
        items
    }

    /// The spaces that are named outside the `map`, each rectangle with where it is written.
    pub(crate) fn mentions(&self) -> Vec<(Span, Vec<Coord>)> {
        let mut mentions = Vec::new();
        let mut room = MOST_SPACES;
        let items = self.tree.items.iter().filter(|item| item.rule != Rule::map);
        for rectangle in items.flat_map(rectangles_in) {
            let spaces: Vec<Coord> = corners_of(rectangle)
                .into_iter()
                .flat_map(spaces_between)
                .take(room)
                .collect();
            room -= spaces.len();
            mentions.push((rectangle.span, spaces));
        }
        mentions
    }

    /// The item whose words the cursor is in, or else the first of the cursor's line.
    pub(crate) fn item_at(&self, cursor: usize) -> Option<MapItem<'_>> {
        let mut lines = self.lines(Rule::map).chain(self.lines(Rule::setup));
        let line = lines.find(|line| line.span.touches(cursor))?;

        let parts = parts_of(line);
        let under_cursor = parts.iter().find(|part| part.is_some_and(|it| it.span.touches(cursor)));
        self.item(line, *under_cursor.or(parts.first())?)
    }

    fn item<'t>(&self, line: &'t Node<'t>, part: Option<&'t Node<'t>>) -> Option<MapItem<'t>> {
        let mut item = MapItem {
            kind: kind_of(line)?,
            line,
            part,
            spaces: Vec::new(),
            side: side_of(line),
            placement: None,
        };

        if matches!(item.kind, ItemKind::Tile | ItemKind::Grid) {
            item.spaces = self.spaces_of(self.tile_of(line)?);
            item.placement = self.placement_of(line);
            return Some(item);
        }

        let corners = item.rectangles().into_iter().filter_map(corners_of);
        item.spaces = corners.flat_map(spaces_between).take(limits::SPACES).collect();
        (!item.spaces.is_empty()).then_some(item)
    }

    /// Where a `tile` or a `grid` line lays its tile.
    pub(super) fn placement_of(&self, line: &Node) -> Option<Placement> {
        let (mission, tile) = (self.mission(), self.tile_of(line)?);
        match &tile.face {
            Some(face) => mission.map.placement(tile, &mission.catalog.tile(face)?.shape),
            None => Some(Placement {
                origin: line.find(Rule::space).map_or(Some(Coord::new(0, 0)), coord_of)?,
                turns: 0,
            }),
        }
    }
}

fn kind_of(line: &Node) -> Option<ItemKind> {
    Some(match line.rule {
        Rule::tile => ItemKind::Tile,
        Rule::grid => ItemKind::Grid,
        Rule::area | Rule::zone | Rule::hero_start => ItemKind::Area,
        Rule::door | Rule::barrier | Rule::named_edge => ItemKind::Edge,
        Rule::entrance | Rule::fixture | Rule::markers | Rule::token | Rule::point | Rule::passage => ItemKind::Piece,
        Rule::initial => ItemKind::Figure,
        _ => return None,
    })
}

/// A part for each item of the line. A line that is one item has the one part `None`.
fn parts_of<'t>(line: &'t Node<'t>) -> Vec<Option<&'t Node<'t>>> {
    match kind_of(line) {
        None => Vec::new(),
        Some(ItemKind::Tile | ItemKind::Grid | ItemKind::Edge) => vec![None],
        Some(_) if line.has(Rule::as_one) => vec![None],
        Some(_) => own_rectangles(line).into_iter().map(Some).collect(),
    }
}
