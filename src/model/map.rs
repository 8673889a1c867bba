//! A mission's map and what lies on it.

use super::{DeploymentZone, Side, Sort};
use crate::board::{Arrangement, Board, Edge, Grid, PartitionId, SpaceId, TileId};
use crate::finding::Span;
use crate::ids::id;
use fixedbitset::FixedBitSet;

id!(ObjectId);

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
    pub spaces: FixedBitSet,
    pub openings: Vec<Edge>,
    pub span: Span,
}

impl Tile {
    pub(crate) fn label(&self) -> &str {
        self.name.as_deref().or(self.face.as_deref()).unwrap_or("grid")
    }
}

/// A door, terminal, crate, token, deployment point, entrance or added wall.
#[derive(Clone, Debug)]
pub(crate) struct Object {
    pub sort: Sort,
    pub name: Option<String>,
    /// A token's colour.
    pub side: Option<Side>,
    /// The object's one space. A door or wall has the spaces on both its sides, and a token set aside has none.
    pub spaces: Vec<SpaceId>,
    pub partition: Option<PartitionId>,
    pub concealed: bool,
    /// Whether a door starts open, or a point starts active.
    pub starts_on: bool,
    pub span: Span,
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
