//! All the parts of a map, and the layouts that they make as tiles appear and doors open.

use super::{Barrier, Compass, Edge, Feature, Grid, Layout, Marker, SpaceId, Terrain};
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
#[derive(Clone, Debug)]
pub(crate) struct Partition {
    pub edges: Vec<Edge>,
    pub barrier: Barrier,
    pub crossing: Crossing,
    /// Whether it takes the place of a line that a tile shows, and so must still stand while it is concealed.
    pub replaces_print: bool,
}

/// What a partition does besides standing as its barrier.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Crossing {
    Plain,
    /// Its edges are impassable, except to a step in this direction.
    OneWay(Compass),
    /// It has no edges, and makes each of these pairs of spaces adjacent.
    Passage(Vec<(SpaceId, SpaceId)>),
}

impl Partition {
    /// Whether it can keep anything from getting through.
    pub(crate) fn hinders(&self) -> bool {
        self.barrier != Barrier::None || matches!(self.crossing, Crossing::OneWay(_))
    }

    /// The pairs of spaces that it makes adjacent.
    pub(crate) fn links(&self) -> &[(SpaceId, SpaceId)] {
        match &self.crossing {
            Crossing::Passage(links) => links,
            Crossing::Plain | Crossing::OneWay(_) => &[],
        }
    }
}

/// How a layout differs from the whole map with every door shut.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Arrangement {
    pub absent_tiles: FixedBitSet,
    pub absent_partitions: FixedBitSet,
    /// Terrain that replaces what the tile shows.
    pub overlays: Vec<(SpaceId, Terrain)>,
    /// What is laid on the spaces, in order.
    pub features: Vec<(SpaceId, Feature)>,
}

impl Arrangement {
    pub(crate) fn has_marker(&self, space: SpaceId, marker: Marker) -> bool {
        self.features.binary_search(&(space, Feature::Marker(marker))).is_ok()
    }

    /// Puts a marker on a space, or takes it off.
    pub(crate) fn set_marker(&mut self, space: SpaceId, marker: Marker, is_there: bool) {
        let entry = (space, Feature::Marker(marker));
        match self.features.binary_search(&entry) {
            Err(index) if is_there => self.features.insert(index, entry),
            Ok(index) if !is_there => {
                self.features.remove(index);
            }
            _ => {}
        }
    }
}

/// Roughly the memory that cached layouts may take once their tables are full.
const CACHE_BYTES: usize = 48 << 20;

/// Every tile, door and wall of a map, whether or not it is on the table.
#[derive(Debug)]
pub(crate) struct Board {
    pub grid: Arc<Grid>,
    pub patches: Vec<Patch>,
    pub partitions: Vec<Partition>,
    /// The markers that lie on the map from the start.
    pub markers: Vec<(SpaceId, Marker)>,
    cache: Mutex<HashMap<Arrangement, Arc<Layout>>>,
}

impl Board {
    pub(crate) fn new(grid: Arc<Grid>, patches: Vec<Patch>, partitions: Vec<Partition>) -> Self {
        Self {
            grid,
            patches,
            partitions,
            markers: Vec::new(),
            cache: Mutex::default(),
        }
    }

    /// The arrangement with every tile in place, every door shut and the first markers laid.
    pub(crate) fn whole(&self) -> Arrangement {
        let mut whole = Arrangement {
            absent_tiles: FixedBitSet::with_capacity(self.patches.len()),
            absent_partitions: FixedBitSet::with_capacity(self.partitions.len()),
            ..Arrangement::default()
        };
        for &(space, marker) in &self.markers {
            whole.set_marker(space, marker, true);
        }
        whole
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
        for &(space, feature) in &arrangement.features {
            if feature == Feature::Marker(Marker::Rubble) {
                terrain[space.index()] = terrain[space.index()].map(|kind| kind.max(Terrain::Difficult));
            }
        }
        for &(space, kind) in &arrangement.overlays {
            terrain[space.index()] = terrain[space.index()].map(|_| kind);
        }

        let present = arrangement.absent_partitions.zeroes();
        let partitions: Vec<&Partition> = present.map(|index| &self.partitions[index]).collect();
        let printed = patches().flat_map(|patch| patch.barriers.iter().copied());
        let mut layout = Layout::new(Arc::clone(&self.grid), terrain, printed, &partitions);
        layout.add_features(&arrangement.features);
        layout
    }
}
