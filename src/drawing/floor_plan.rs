//! What any drawing of a map starts from: which spaces are there, and what lies along each edge.

use crate::board::{Barrier, Board, Compass, Coord, Edge, Grid, Layout, Patch, Shape, SpaceId, Terrain};
use crate::model::{Map, Object};
use std::collections::{BTreeSet, HashSet};

/// What is drawn along an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum EdgeKind {
    Wall,
    Door,
    Impassable,
    Blocking,
    /// An edge that only has a name.
    Named,
    OneWay(Compass),
    /// Where two tiles meet with nothing between them.
    Seam,
    /// An opening of a tile that leads nowhere.
    FreeOpening,
}

impl EdgeKind {
    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Wall => "wall",
            Self::Door => "door",
            Self::Impassable => "impassable edge",
            Self::Blocking => "blocking edge",
            Self::Named => "named edge",
            Self::OneWay(Compass::North) => "one way, going north",
            Self::OneWay(Compass::East) => "one way, going east",
            Self::OneWay(Compass::South) => "one way, going south",
            Self::OneWay(Compass::West) => "one way, going west",
            Self::Seam => "where tiles meet",
            Self::FreeOpening => "free opening",
        }
    }
}

/// A layout and its closed doors, cropped to the spaces that are present.
pub(super) struct FloorPlan<'a> {
    pub layout: &'a Layout,
    doors: HashSet<Edge>,
    openings: &'a [Edge],
    tile_borders: BTreeSet<Edge>,
    free_openings: BTreeSet<Edge>,
    /// The top left of the crop.
    pub first: Coord,
    /// The bottom right of the crop.
    pub last: Coord,
}

impl<'a> FloorPlan<'a> {
    /// Returns `None` if the layout has no spaces.
    pub(super) fn new(layout: &'a Layout, doors: &[Edge]) -> Option<Self> {
        let present = layout.grid.spaces().filter(|&space| layout.contains(space));
        let (first, last) = bounds(present.map(|space| layout.grid.coord(space)))?;
        Some(Self {
            layout,
            doors: doors.iter().copied().collect(),
            openings: &[],
            tile_borders: BTreeSet::new(),
            free_openings: BTreeSet::new(),
            first,
            last,
        })
    }

    /// Leaves out these parts of the wall round the map.
    pub(super) fn with_openings(self, openings: &'a [Edge]) -> Self {
        Self { openings, ..self }
    }

    /// Shows how the tiles lie, where no other line is drawn, and their free openings in place of a wall.
    pub(super) fn with_tiles(self, tile_borders: BTreeSet<Edge>, free_openings: BTreeSet<Edge>) -> Self {
        Self {
            tile_borders,
            free_openings,
            ..self
        }
    }

    pub(super) fn space(&self, at: Coord) -> Option<(SpaceId, Terrain)> {
        let space = self.layout.grid.at(at)?;
        Some((space, self.layout.terrain(space)?))
    }

    pub(super) fn kind_of(&self, edge: Edge) -> Option<EdgeKind> {
        match edge.flanks().map(|at| self.space(at)) {
            [None, None] => None,
            _ if self.doors.contains(&edge) => Some(EdgeKind::Door),
            _ if self.free_openings.contains(&edge) => Some(EdgeKind::FreeOpening),
            [Some(_), Some((space, _))] => {
                let side = if edge.vertical { Compass::West } else { Compass::North };
                match self.layout.barrier(space, side) {
                    Barrier::None | Barrier::Impassable if self.layout.one_way(edge).is_some() => {
                        self.layout.one_way(edge).map(EdgeKind::OneWay)
                    }
                    Barrier::None if self.layout.is_marked(edge) => Some(EdgeKind::Named),
                    Barrier::None => self.tile_borders.contains(&edge).then_some(EdgeKind::Seam),
                    Barrier::Impassable => Some(EdgeKind::Impassable),
                    Barrier::Blocking => Some(EdgeKind::Blocking),
                    Barrier::Wall => Some(EdgeKind::Wall),
                }
            }
            _ if self.openings.contains(&edge) => None,
            _ => Some(EdgeKind::Wall),
        }
    }

    /// Every edge that is drawn, row by row.
    pub(super) fn edges(&self) -> impl Iterator<Item = (Edge, EdgeKind)> {
        let row = |y| (self.first.x..=self.last.x + 1).map(move |x| Coord::new(x, y));
        let corners = (self.first.y..=self.last.y + 1).flat_map(row);
        let edges = corners.flat_map(|start| [false, true].map(|vertical| Edge { start, vertical }));
        edges.filter_map(|edge| Some((edge, self.kind_of(edge)?)))
    }
}

/// The top left and the bottom right of the smallest rectangle round `coords`.
pub(super) fn bounds(mut coords: impl Iterator<Item = Coord>) -> Option<(Coord, Coord)> {
    let mut first = coords.next()?;
    let mut last = first;
    for at in coords {
        first = Coord::new(first.x.min(at.x), first.y.min(at.y));
        last = Coord::new(last.x.max(at.x), last.y.max(at.y));
    }
    Some((first, last))
}

/// Where a door or a wall lies. Any other object has no edges.
pub(super) fn edges_of<'m>(map: &'m Map, object: &Object) -> &'m [Edge] {
    match object.partition {
        Some(partition) => &map.board.partitions[partition.index()].edges,
        None => &[],
    }
}

/// A board of this one shape.
pub(super) fn layout_of(shape: &Shape) -> Layout {
    let grid = Grid::new(shape.spaces.keys().copied());
    let spaces = shape
        .spaces
        .iter()
        .filter_map(|(&at, &terrain)| Some((grid.at(at)?, terrain)))
        .collect();
    let patch = Patch {
        spaces,
        barriers: shape.barriers.clone(),
    };

    let board = Board::new(grid.into(), vec![patch], Vec::new());
    board.fresh_layout(&board.whole())
}
