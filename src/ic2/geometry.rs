//! Where a mission's tiles and entities lie, in our coordinates. The file has no tile sizes, so it takes the catalogue.

use super::{Entity, EntityId, EntityKind, Mission, Position, Tile, TileId};
use crate::board::{Coord, Edge, Shape};
use crate::limits;
use crate::model::{Catalog, TileFace};

/// Further than any map reaches, and near enough that no sum overflows.
const FAR: f64 = 1e6;

/// The places of a mission's tiles and entities. The top left of the known tiles' bounding box is A1, so what lies off
/// the map may have negative coordinates.
#[derive(Debug)]
pub(crate) struct Geometry<'c> {
    /// By [`TileId`].
    pub tiles: Vec<PlacedTile<'c>>,
    /// By [`EntityId`].
    pub places: Vec<Place>,
}

#[derive(Debug)]
pub(crate) struct PlacedTile<'c> {
    /// `None` if the catalogue lacks the tile.
    pub face: Option<&'c TileFace>,
    pub quarter_turns: u8,
    /// The top left of its bounding box, once turned.
    pub origin: Coord,
}

impl PlacedTile<'_> {
    pub(crate) fn shape(&self) -> Option<Shape> {
        self.face.map(|face| face.shape.placed(self.quarter_turns, self.origin))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    /// The top left and bottom right spaces, which are the same unless it is a large highlight.
    Area(Coord, Coord),
    /// The corners at the door's ends, the top or left one first.
    Door(Coord, Coord),
}

impl Place {
    /// The spaces covered, in reading order. For a door, they are the spaces on both sides.
    pub(crate) fn spaces(self) -> impl Iterator<Item = Coord> {
        let (from, to) = match self {
            Self::Area(from, to) => (from, to),
            Self::Door(from, to) if from.x == to.x => (from.offset(-1, 0), to.offset(0, -1)),
            Self::Door(from, to) => (from.offset(0, -1), to.offset(-1, 0)),
        };
        (from.y..=to.y).flat_map(move |y| (from.x..=to.x).map(move |x| Coord::new(x, y)))
    }

    /// The edges that a door lies along. An area has none.
    pub(crate) fn edges(self) -> Vec<Edge> {
        match self {
            Self::Area(..) => Vec::new(),
            Self::Door(from, to) => Edge::along(from, to).unwrap_or_default(),
        }
    }
}

impl<'c> Geometry<'c> {
    pub(crate) fn of(mission: &Mission, catalog: &'c Catalog) -> Self {
        let mut tiles: Vec<PlacedTile> = mission.tiles.iter().map(|tile| lay(tile, catalog)).collect();

        // Shift everything so that the map starts at A1.
        let known = || tiles.iter().filter(|tile| tile.face.is_some()).map(|tile| tile.origin);
        let left = known().map(|at| at.x).min().unwrap_or(0);
        let top = known().map(|at| at.y).min().unwrap_or(0);
        for tile in &mut tiles {
            tile.origin = tile.origin.offset(-left, -top);
        }

        let place = |entity: &Entity| place(entity, corner(entity.position).offset(-left, -top));
        Self {
            tiles,
            places: mission.entities.iter().map(place).collect(),
        }
    }

    pub(crate) fn tile(&self, id: TileId) -> &PlacedTile<'c> {
        &self.tiles[id.index()]
    }

    pub(crate) fn place(&self, id: EntityId) -> Place {
        self.places[id.index()]
    }
}

/// The corner of a space that is nearest to a position in the app's units.
fn corner(position: Position) -> Coord {
    let spaces = |units: f64| (units / 10.0).round().clamp(-FAR, FAR) as i32;
    Coord::new(spaces(position.x), spaces(position.y))
}

/// The top left and bottom right of the box between two offsets from a pivot, once turned clockwise about it.
fn turned(pivot: Coord, quarter_turns: u8, offsets: [(i32, i32); 2]) -> (Coord, Coord) {
    let [(ax, ay), (bx, by)] = offsets.map(|offset| (0..quarter_turns).fold(offset, |(x, y), _| (-y, x)));
    (
        pivot.offset(ax.min(bx), ay.min(by)),
        pivot.offset(ax.max(bx), ay.max(by)),
    )
}

fn lay<'c>(tile: &Tile, catalog: &'c Catalog) -> PlacedTile<'c> {
    let face = catalog.tile(&tile.face);
    let quarter_turns = tile.rotation.quarter_turns();
    let size = face.map_or((0, 0), |face| (face.shape.width, face.shape.height));
    let (origin, _) = turned(corner(tile.position), quarter_turns, [(0, 0), size]);
    PlacedTile {
        face,
        quarter_turns,
        origin,
    }
}

fn place(entity: &Entity, at: Coord) -> Place {
    match entity.kind {
        EntityKind::Door => {
            let (from, to) = turned(at, entity.rotation.quarter_turns(), [(0, 1), (2, 1)]);
            Place::Door(from, to)
        }
        EntityKind::Highlight { width, height, .. } => {
            let beyond = |length: i32| length.clamp(1, limits::COLUMNS_OR_ROWS) - 1;
            Place::Area(at, at.offset(beyond(width), beyond(height)))
        }
        _ => Place::Area(at, at),
    }
}
