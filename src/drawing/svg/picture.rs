//! The map itself, layer on layer: coordinates, floor, tints, lines, the tiles' numbers and the markers.

use super::markers::{Marker, markers};
use super::settings::{self, PAPER};
use super::shapes::{self, Floor};
use super::tile_labels::TileLabels;
use super::{CELL, KnownMap, corner};
use crate::board::{Compass, Coord, Edge, Layout, SpaceId, Terrain};
use crate::drawing::floor_plan::{EdgeKind, FloorPlan};
use crate::drawing::tiling::borders;
use crate::model::{Visibility, spaces_in};
use crate::wording::Wording;
use maud::{Markup, html};
use std::collections::HashMap;
use std::sync::Arc;

/// The room above and to the left of the spaces, for their letters and numbers.
const MARGIN: i32 = 26;
/// The room on the other two sides, for the thickness of a door.
const PADDING: i32 = 8;
/// The most that the side of a space measures on paper.
const MILLIMETRES: i32 = 9;
/// The order of drawing: later kinds are drawn over earlier ones.
const EDGE_KINDS: [EdgeKind; 9] = [
    EdgeKind::Named,
    EdgeKind::OneWay(Compass::North),
    EdgeKind::OneWay(Compass::East),
    EdgeKind::OneWay(Compass::South),
    EdgeKind::OneWay(Compass::West),
    EdgeKind::Impassable,
    EdgeKind::Blocking,
    EdgeKind::Wall,
    EdgeKind::Door,
];
/// How far from the middle of a space the markers that share it are drawn.
const SHARED_SPACE_OFFSETS: [(i32, i32); 4] = [(-9, -9), (9, 9), (9, -9), (-9, 9)];
/// How far from the middle of a space a marker is drawn to make room for a tile's number.
const UNDER_LABEL_OFFSET: (i32, i32) = (0, 7);

/// A wash of colour over one space.
pub(crate) struct Tint {
    pub space: SpaceId,
    pub colour: &'static str,
    pub opacity: f64,
    /// Shown after the space's name when the reader points at it.
    pub note: String,
}

/// The rectangle that holds the whole picture, in its units.
pub(super) struct ViewBox {
    pub left: i32,
    pub top: i32,
    pub width: i32,
    pub height: i32,
}

/// A map that is ready to be drawn for one reader.
pub(crate) struct MapPicture<'m> {
    pub(super) map: KnownMap<'m>,
    pub(super) layout: Arc<Layout>,
    pub(super) markers: Vec<Marker>,
    /// The path data of each kind of edge that the map has.
    pub(super) edges: Vec<(EdgeKind, String)>,
    /// The floor of each space that the reader knows of.
    pub(super) floors: HashMap<SpaceId, Floor>,
    /// The spaces at the top left and the bottom right.
    first: Coord,
    last: Coord,
}

impl<'m> MapPicture<'m> {
    /// Returns `None` if the reader knows of no space. `wording` is for the same reader, and captions the groups.
    pub(crate) fn new(map: KnownMap<'m>, wording: &Wording) -> Option<Self> {
        let layout = map.layout();
        let openings = map.openings();
        let plan = FloorPlan::new(&layout, &map.doors())?.with_openings(&openings);

        let mut edges = Vec::new();
        let seams = seams(map, &plan);
        if !seams.is_empty() {
            edges.push((EdgeKind::Seam, seams));
        }
        edges.extend(edge_paths(&plan));

        Some(Self {
            map,
            markers: markers(map, wording),
            edges,
            floors: floors(map),
            first: plan.first,
            last: plan.last,
            layout: Arc::clone(&layout),
        })
    }

    pub(crate) fn columns(&self) -> i32 {
        self.last.x - self.first.x + 1
    }

    fn rows(&self) -> i32 {
        self.last.y - self.first.y + 1
    }

    /// An element for a page: the map as it is set up.
    pub(crate) fn setup(&self) -> Markup {
        self.element(&self.setup_layers(&[]))
    }

    /// An element for a page: the empty map in greys, under these tints.
    pub(crate) fn heat(&self, tints: &[Tint]) -> Markup {
        self.element(&html! {
            (self.coordinates())
            (self.floor(|_| Floor::Grey))
            (self.tints(tints))
            (self.lines())
            (TileLabels::new(self).draw())
        })
    }

    pub(super) fn setup_layers(&self, tints: &[Tint]) -> Markup {
        html! { (self.coordinates()) (self.bare_layers(tints)) }
    }

    /// The map as it is set up, without its letters and numbers.
    pub(super) fn bare_layers(&self, tints: &[Tint]) -> Markup {
        let floor_of = |space| self.floors.get(&space).copied().unwrap_or(Floor::Shown(PAPER));
        let labels = TileLabels::new(self);
        html! {
            (self.floor(floor_of))
            (self.tints(tints))
            (self.lines())
            (self.pieces(&labels))
            (labels.draw())
        }
    }

    pub(super) fn view_box(&self) -> ViewBox {
        let (left, top) = corner(self.first);
        ViewBox {
            left: left - MARGIN,
            top: top - MARGIN,
            width: MARGIN + self.columns() * CELL + PADDING,
            height: MARGIN + self.rows() * CELL + PADDING,
        }
    }

    pub(crate) fn spaces(&self) -> impl Iterator<Item = (SpaceId, Terrain)> {
        let all = self.layout.grid.spaces();
        all.filter_map(|space| Some((space, self.layout.terrain(space)?)))
    }

    fn element(&self, layers: &Markup) -> Markup {
        let frame = self.view_box();
        let view_box = format!("{} {} {} {}", frame.left, frame.top, frame.width, frame.height);
        let style = format!("max-width:{}mm", frame.width * MILLIMETRES / CELL);
        html! {
            svg viewBox=(view_box) style=(style) text-anchor="middle" role="img" aria-label="Map" { (layers) }
        }
    }

    fn coordinates(&self) -> Markup {
        let (left, top) = corner(self.first);

        // Faint rules lead the eye from a space to its letter and number.
        let across = (0..=self.rows()).map(|n| format!("M{left} {}h{}", top + n * CELL, self.columns() * CELL));
        let down = (0..=self.columns()).map(|n| format!("M{} {top}v{}", left + n * CELL, self.rows() * CELL));
        let rules: String = across.chain(down).collect();

        html! {
            path d=(rules) stroke="#ececec" {}
            g font-size="15" fill="#444" {
                @for column in self.first.x..=self.last.x {
                    text x=(column * CELL + CELL / 2) y=(top - 10) { (Coord::column_name(column)) }
                }
                @for row in self.first.y..=self.last.y {
                    text x=(left - 15) y=(row * CELL + 25) { (row + 1) }
                }
            }
        }
    }

    fn floor(&self, floor_of: impl Fn(SpaceId) -> Floor) -> Markup {
        html! {
            @for (space, terrain) in self.spaces() {
                (shapes::space(terrain, floor_of(space), corner(self.layout.grid.coord(space))))
            }
        }
    }

    fn tints(&self, tints: &[Tint]) -> Markup {
        html! {
            @for tint in tints {
                @let at = self.layout.grid.coord(tint.space);
                @let (x, y) = corner(at);
                @let opacity = format!("{:.2}", tint.opacity);
                rect x=(x) y=(y) width=(CELL) height=(CELL) fill=(tint.colour) fill-opacity=(opacity) {
                    title { (at.to_string()) ": " (tint.note) }
                }
            }
        }
    }

    fn lines(&self) -> Markup {
        html! { @for (kind, path) in &self.edges { (shapes::edges(*kind, path)) } }
    }

    /// Draws every marker's pieces. Those that share a space, with each other or a label, are drawn smaller and aside.
    fn pieces(&self, labels: &TileLabels) -> Markup {
        let mut occupants: HashMap<SpaceId, usize> = HashMap::new();
        for marker in self.markers.iter().filter(|marker| marker.kind.is_solid()) {
            for &space in marker.pieces.iter().flatten() {
                *occupants.entry(space).or_default() += 1;
            }
        }

        let mut corners_used: HashMap<SpaceId, usize> = HashMap::new();
        let mut drawn = Vec::new();
        for marker in &self.markers {
            for piece in &marker.pieces {
                let mut offset = None;
                if let &[space] = piece.as_slice()
                    && !marker.kind.is_zone()
                {
                    if occupants.get(&space).is_some_and(|&count| count > 1) {
                        let used = corners_used.entry(space).or_default();
                        offset = Some(SHARED_SPACE_OFFSETS[*used % 4]);
                        *used += 1;
                    } else if marker.kind.is_solid() && labels.is_in(space) {
                        offset = Some(UNDER_LABEL_OFFSET);
                    }
                }
                drawn.extend(self.piece(marker, piece, offset));
            }
        }
        html! { @for piece in drawn { (piece) } }
    }

    /// Draws one piece in the middle of its spaces, or small and at an `offset` from there.
    fn piece(&self, marker: &Marker, spaces: &[SpaceId], offset: Option<(i32, i32)>) -> Option<Markup> {
        let grid = &self.layout.grid;
        let (left, top) = corner(grid.coord(*spaces.first()?));
        let (right, bottom) = corner(grid.coord(*spaces.last()?).offset(1, 1));
        let (x, y) = ((left + right) / 2, (top + bottom) / 2);

        let transform = match offset {
            Some((dx, dy)) => format!("translate({} {}) scale(.65)", x + dx, y + dy),
            None => format!("translate({x} {y})"),
        };
        Some(html! { g transform=(transform) { (shapes::marker(marker, (right - left, bottom - top))) } })
    }
}

/// The path data of each kind of edge that the plan has.
pub(super) fn edge_paths(plan: &FloorPlan) -> Vec<(EdgeKind, String)> {
    let mut paths = Vec::new();
    for kind in EDGE_KINDS {
        let of_kind = || plan.edges().filter(|&(_, it)| it == kind).map(|(edge, _)| edge);
        let mut path = path_along(of_kind());
        if let EdgeKind::OneWay(direction) = kind {
            path.extend(of_kind().map(|edge| arrow_across(edge, direction)));
        }
        if !path.is_empty() {
            paths.push((kind, path));
        }
    }
    paths
}

/// Where tiles share a space, one that is on the table from the start decides its floor.
fn floors(map: KnownMap) -> HashMap<SpaceId, Floor> {
    let mut floors = HashMap::new();
    for tile in map.tiles() {
        let tint = settings::tint(settings::setting(tile));
        for space in spaces_in(&tile.spaces) {
            if tile.visibility == Visibility::Shown {
                floors.insert(space, Floor::Shown(tint));
            } else {
                floors.entry(space).or_insert(Floor::Hidden(tint));
            }
        }
    }
    floors
}

/// The SVG path data for the borders between tiles, other than those that a wall marks.
fn seams(map: KnownMap, plan: &FloorPlan) -> String {
    let mut path = String::new();
    for edge in borders(&plan.layout.grid, map.tiles()) {
        let is_inner = edge.flanks().into_iter().all(|at| plan.space(at).is_some());
        if is_inner && plan.kind_of(edge) != Some(EdgeKind::Wall) {
            path += &shapes::seam(corner(edge.start), edge.vertical);
        }
    }
    path
}

/// The SVG path data that traces these edges.
pub(super) fn path_along(edges: impl Iterator<Item = Edge>) -> String {
    let stroke = |edge: Edge| {
        let (x, y) = corner(edge.start);
        let direction = if edge.vertical { 'v' } else { 'h' };
        format!("M{x} {y}{direction}{CELL}")
    };
    edges.map(stroke).collect()
}

pub(super) fn middle(edge: Edge) -> (i32, i32) {
    let (x, y) = corner(edge.start);
    if edge.vertical {
        (x, y + CELL / 2)
    } else {
        (x + CELL / 2, y)
    }
}

/// The SVG path data for an arrowhead on the middle of an edge.
fn arrow_across(edge: Edge, direction: Compass) -> String {
    let (x, y) = middle(edge);
    let (dx, dy) = direction.offset();
    let (dx, dy) = (8 * dx, 8 * dy);
    format!("M{} {}L{} {} {} {}", x - dy, y - dx, x + dx, y + dy, x + dy, y + dx)
}
