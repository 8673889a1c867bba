//! All the parts of a map, and the layouts that they make as tiles appear and doors open.

use super::{Barrier, Edge, Grid, Layout, SpaceId, Terrain};
use crate::ids::id;
use fixedbitset::FixedBitSet;
use foldhash::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

id!(TileId);
id!(PartitionId);

/// A tile or home-made area in its place.
#[derive(Debug)]
pub(crate) struct Patch {
    pub spaces: Vec<(SpaceId, Terrain)>,
    pub barriers: Vec<(Edge, Barrier)>,
}

/// Edges that come and go together: a door, or a wall that the mission adds.
#[derive(Debug)]
pub(crate) struct Partition {
    pub edges: Vec<Edge>,
    pub barrier: Barrier,
}

/// How a layout differs from the whole map with every door shut.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Arrangement {
    pub absent_tiles: FixedBitSet,
    pub absent_partitions: FixedBitSet,
    /// Terrain that replaces what the tile shows.
    pub overlays: Vec<(SpaceId, Terrain)>,
}

/// Roughly the memory that cached layouts may take once their tables are full.
const CACHE_BYTES: usize = 48 << 20;

/// Every tile, door and wall of a map, whether or not it is on the table.
#[derive(Debug)]
pub(crate) struct Board {
    pub grid: Arc<Grid>,
    pub patches: Vec<Patch>,
    pub partitions: Vec<Partition>,
    cache: Mutex<HashMap<Arrangement, Arc<Layout>>>,
}

impl Board {
    pub(crate) fn new(grid: Arc<Grid>, patches: Vec<Patch>, partitions: Vec<Partition>) -> Self {
        Self {
            grid,
            patches,
            partitions,
            cache: Mutex::default(),
        }
    }

    /// The arrangement with every tile in place and every door shut.
    pub(crate) fn whole(&self) -> Arrangement {
        Arrangement {
            absent_tiles: FixedBitSet::with_capacity(self.patches.len()),
            absent_partitions: FixedBitSet::with_capacity(self.partitions.len()),
            overlays: Vec::new(),
        }
    }

    /// The layout of an arrangement. Games share layouts, so that each table of distances and sight is worked out once.
    pub(crate) fn layout(&self, arrangement: &Arrangement) -> Arc<Layout> {
        let mut cache = self.cache.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(layout) = cache.get(arrangement) {
            return Arc::clone(layout);
        }

        let layout_bytes = 6 * self.grid.len().pow(2) + 9 * (self.grid.width * self.grid.height) as usize;
        if cache.len() > (CACHE_BYTES / layout_bytes.max(1)).max(4) {
            cache.clear();
        }

        let layout = Arc::new(self.fresh_layout(arrangement));
        cache.insert(arrangement.clone(), Arc::clone(&layout));
        layout
    }

    pub(crate) fn fresh_layout(&self, arrangement: &Arrangement) -> Layout {
        let patches = || arrangement.absent_tiles.zeroes().map(|index| &self.patches[index]);
        let mut terrain = vec![None; self.grid.len()];
        for &(space, kind) in patches().flat_map(|patch| &patch.spaces) {
            terrain[space.index()] = Some(kind);
        }
        for &(space, kind) in &arrangement.overlays {
            terrain[space.index()] = terrain[space.index()].map(|_| kind);
        }

        let partitions = arrangement
            .absent_partitions
            .zeroes()
            .map(|index| &self.partitions[index]);
        let added = partitions.flat_map(|partition| partition.edges.iter().map(|&edge| (edge, partition.barrier)));
        let printed = patches().flat_map(|patch| patch.barriers.iter().copied());
        Layout::new(Arc::clone(&self.grid), terrain, printed.chain(added))
    }
}
