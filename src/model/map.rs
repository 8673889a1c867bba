//! A mission's map and what lies on it.

use super::{DeploymentZone, Side, Sort, State, Worded, spaces_in};
use crate::board::{Arrangement, Board, Coord, Edge, Grid, Partition, PartitionId, SpaceId, TileId};
use crate::finding::Span;
use crate::ids::id;
use fixedbitset::FixedBitSet;

id!(
    #[derive(serde::Deserialize, serde::Serialize)]
    ObjectId
);

#[derive(Debug)]
pub(crate) struct Map {
    pub board: Board,
    /// The tiles, indexed by [`TileId`] like the board's patches.
    pub tiles: Vec<Tile>,
    pub objects: Vec<Object>,
    /// The deployment zones, which only a skirmish has.
    pub zones: Vec<DeploymentZone>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Visibility {
    Shown,
    /// The tile is revealed when a Rebel figure comes next to it.
    Obscured,
    Concealed,
}

/// A tile from the catalogue, or a home-made area.
#[derive(Debug)]
pub(crate) struct Tile {
    /// The name of the tile's face, or `None` for a home-made area.
    pub face: Option<String>,
    pub name: Option<String>,
    pub visibility: Visibility,
    pub interior: bool,
    /// The words for the tile's ground, such as `desert`, which habitats read (R173).
    pub types: Vec<String>,
    pub spaces: FixedBitSet,
    /// How many quarter turns clockwise the tile is from the way that it is printed.
    pub turns: u8,
    pub openings: Vec<Edge>,
    pub span: Span,
}

impl Tile {
    /// Whether a state of the ground, such as `interior` or `snow`, is true of the tile.
    pub(crate) fn is(&self, state: State) -> bool {
        match state {
            State::Interior => self.interior,
            State::Exterior => !self.interior,
            _ => self.types.iter().any(|word| word == state.word()),
        }
    }

    pub(crate) fn label(&self) -> &str {
        self.name.as_deref().or(self.face.as_deref()).unwrap_or("grid")
    }
}

/// A door, terminal, crate, token, deployment point, entrance or added wall.
#[derive(Clone, Debug)]
pub(crate) struct Object {
    pub sort: Sort,
    pub name: Option<String>,
    /// What the object is called, where its sort does not say: `edge` or `passage`.
    pub noun: Option<&'static str>,
    /// A token's colour.
    pub side: Option<Side>,
    /// The object's one space, or several for one that is laid `as one`. A door or wall has the spaces on both its sides, and a token set aside has none.
    pub spaces: Vec<SpaceId>,
    pub partition: Option<PartitionId>,
    pub concealed: bool,
    /// Whether a door starts open, or a point starts active.
    pub starts_on: bool,
    pub span: Span,
}

impl Object {
    /// Whether it is a token, crate or terminal on several spaces, which never moves.
    pub(crate) fn is_large(&self) -> bool {
        self.partition.is_none() && self.spaces.len() > 1
    }
}

impl Map {
    #[inline]
    pub(crate) fn object(&self, id: ObjectId) -> &Object {
        &self.objects[id.index()]
    }

    #[inline]
    pub(crate) fn tile(&self, id: TileId) -> &Tile {
        &self.tiles[id.index()]
    }

    pub(crate) fn object_ids(&self) -> impl Iterator<Item = ObjectId> + use<> {
        (0..self.objects.len()).map(ObjectId::new)
    }

    pub(crate) fn tile_ids(&self) -> impl Iterator<Item = TileId> + use<> {
        (0..self.tiles.len()).map(TileId::new)
    }

    pub(crate) fn objects_of(&self, sort: Sort) -> impl Iterator<Item = ObjectId> {
        self.object_ids().filter(move |&id| self.object(id).sort == sort)
    }

    pub(crate) fn tiles_over(&self, space: SpaceId) -> impl Iterator<Item = TileId> {
        self.tile_ids()
            .filter(move |&id| self.tile(id).spaces.contains(space.index()))
    }

    /// The partition of a door, wall, edge or passage.
    pub(crate) fn partition_of(&self, id: ObjectId) -> Option<&Partition> {
        Some(&self.board.partitions[self.object(id).partition?.index()])
    }

    /// Where on `new` a thing goes from `space` of `old` when the tiles are swapped (R174). If they are one tile in two
    /// places, it keeps its printed space. If they are different tiles that overlap, it stays where it is. Otherwise it
    /// keeps its distance from the top left. The result need not be a space of `new`.
    pub(crate) fn matching_place(&self, old: TileId, new: TileId, space: SpaceId) -> Coord {
        let (old, new) = (self.tile(old), self.tile(new));
        let at = self.board.grid.coord(space);
        let is_twin = old.face == new.face && old.spaces.count_ones(..) == new.spaces.count_ones(..);
        if !is_twin && !old.spaces.is_disjoint(&new.spaces) {
            return at;
        }

        let (first, last) = self.bounds_of(old);
        let (mut x, mut y) = (at.x - first.x, at.y - first.y);
        let (mut right, mut bottom) = (last.x - first.x, last.y - first.y);
        let turns = if is_twin { (4 + new.turns - old.turns) % 4 } else { 0 };
        for _ in 0..turns {
            (x, y) = (bottom - y, x);
            (right, bottom) = (bottom, right);
        }
        self.bounds_of(new).0.offset(x, y)
    }

    /// Where a tile lies, given the `shape` of its face.
    pub(crate) fn placement(&self, tile: &Tile, shape: &crate::board::Shape) -> Option<crate::board::Placement> {
        let turned = shape.placed(tile.turns, Coord::new(0, 0));
        let on_face = turned.spaces.keys().next()?;
        let on_map = self.board.grid.coord(spaces_in(&tile.spaces).next()?);
        Some(crate::board::Placement {
            origin: on_map.offset(-on_face.x, -on_face.y),
            turns: tile.turns,
        })
    }

    /// The top left and the bottom right of the rectangle round a tile.
    fn bounds_of(&self, tile: &Tile) -> (Coord, Coord) {
        let mut first = Coord::new(self.board.grid.width, self.board.grid.height);
        let mut last = Coord::new(0, 0);
        for at in spaces_in(&tile.spaces).map(|space| self.board.grid.coord(space)) {
            first = Coord::new(first.x.min(at.x), first.y.min(at.y));
            last = Coord::new(last.x.max(at.x), last.y.max(at.y));
        }
        (first, last)
    }

    /// The whole map with every door open.
    pub(crate) fn doors_open(&self) -> Arrangement {
        let mut arrangement = self.board.whole();
        for door in self.objects_of(Sort::Door) {
            if let Some(partition) = self.object(door).partition {
                arrangement.absent_partitions.insert(partition.index());
            }
        }
        arrangement
    }
}

impl Default for Map {
    fn default() -> Self {
        let board = Board::new(Grid::new([]).into(), Vec::new(), Vec::new());
        Self {
            board,
            tiles: Vec::new(),
            objects: Vec::new(),
            zones: Vec::new(),
            span: Span::default(),
        }
    }
}
