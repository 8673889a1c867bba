//! The tiles laid out, with every section showing.

use crate::board::{Compass, Coord, Edge, Shape, Terrain};
use crate::finding::{Finding, Kind};
use crate::ic2::check::warn;
use crate::ic2::{Geometry, Mission, PlacedTile, TileId};
use foldhash::HashMap;
use smallvec::SmallVec;

/// Far more than all the boxes hold.
const MOST_TILES: usize = 500;

pub(crate) struct Floor<'g> {
    pub geometry: &'g Geometry<'g>,
    /// The shape of each tile where it lies, by [`TileId`].
    pub shapes: Vec<Shape>,
    /// The tiles over each space.
    cover: HashMap<Coord, SmallVec<[TileId; 2]>>,
}

impl<'g> Floor<'g> {
    /// Lays out the tiles. Returns `None` if there is no map, or if a part of it is unknown, since findings about the
    /// rest would only be symptoms.
    pub(crate) fn of(mission: &Mission, geometry: &'g Geometry<'g>, findings: &mut Vec<Finding>) -> Option<Self> {
        if let Some(tile) = mission.tiles.get(MOST_TILES) {
            let message = format!("a map of more than {MOST_TILES} tiles is not checked");
            findings.push(warn(Kind::Limit, tile.span, &tile.face, message));
            return None;
        }

        for (_, tile) in mission.each_tile().filter(|&(id, _)| geometry.tile(id).face.is_none()) {
            let message = format!("there is no tile {}", tile.face);
            let unknown = Kind::UnknownTile.at(tile.span, message).about(&tile.face);
            findings.push(
                unknown
                    .label("the app cannot start the mission, and the map is not checked")
                    .help("`holotable tiles` lists the tiles of each box"),
            );
        }

        let shapes: Vec<Shape> = geometry.tiles.iter().map(PlacedTile::shape).collect::<Option<_>>()?;
        let mut cover = HashMap::<Coord, SmallVec<_>>::default();
        for (index, shape) in shapes.iter().enumerate() {
            for &space in shape.spaces.keys() {
                cover.entry(space).or_default().push(TileId::new(index));
            }
        }

        (!shapes.is_empty()).then_some(Self {
            geometry,
            shapes,
            cover,
        })
    }

    pub(crate) fn shape(&self, tile: TileId) -> &Shape {
        &self.shapes[tile.index()]
    }

    pub(crate) fn tiles_over(&self, space: Coord) -> &[TileId] {
        self.cover.get(&space).map_or(&[], |tiles| tiles.as_slice())
    }

    /// The terrain of a space, or `None` off the map. Where tiles are stacked, it is the one that is easiest to cross.
    pub(crate) fn terrain(&self, space: Coord) -> Option<Terrain> {
        let stacked = self
            .tiles_over(space)
            .iter()
            .filter_map(|&tile| self.shape(tile).spaces.get(&space).copied());
        stacked.min_by_key(|&terrain| terrain as u8)
    }

    /// Whether the edge has map on both sides, and no wall.
    pub(crate) fn is_passage(&self, edge: Edge) -> bool {
        let [a, b] = edge.flanks();
        let leads = |from: Coord, to: Coord| {
            let mut shapes = self.tiles_over(from).iter().map(|&tile| self.shape(tile));
            shapes.any(|shape| shape.spaces.contains_key(&to) || shape.openings.contains(&edge))
        };
        leads(a, b) && leads(b, a)
    }

    /// Splits the map into connected regions, divided by walls and the `shut` edges. Each space is mapped to one space
    /// that stands for its region.
    pub(crate) fn regions(&self, shut: &foldhash::HashSet<Edge>) -> HashMap<Coord, Coord> {
        let mut regions = HashMap::default();
        for &seed in self.cover.keys() {
            let mut open = vec![seed];
            while let Some(space) = open.pop() {
                if regions.contains_key(&space) {
                    continue;
                }
                regions.insert(space, seed);
                let is_open =
                    |&side: &Compass| self.is_passage(Edge::of(space, side)) && !shut.contains(&Edge::of(space, side));
                open.extend(Compass::ALL.into_iter().filter(is_open).map(|side| space.towards(side)));
            }
        }
        regions
    }
}
