//! The map at its most passable, which no game can better. What is out of reach here is out of reach for good.

use crate::board::{Barrier, Board, Compass, Edge, Layout, Patch, SpaceId, Terrain, TileId};
use crate::model::{Map, Mission, Modifier, ModifierKind, Noun, ObjectId, Role, Sort, Things, spaces_in};
use smallvec::SmallVec;
use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) struct OpenMap {
    /// Every tile in place, every door and passage open, and every named edge gone.
    /// Of alternative tiles, the gentlest counts.
    pub layout: Layout,
    /// For each space, the tiles that can lie on it.
    pub tiles: Vec<SmallVec<[TileId; 2]>>,
    /// The doors and named edges along each edge.
    dividers: BTreeMap<Edge, SmallVec<[ObjectId; 2]>>,
}

impl OpenMap {
    pub(crate) fn new(mission: &Mission) -> Self {
        let map = &mission.map;
        let grid = &map.board.grid;

        let mut tiles = vec![SmallVec::<[TileId; 2]>::new(); grid.len()];
        let mut terrain = vec![Terrain::Blocking; grid.len()];
        for (tile, patch) in map.tile_ids().zip(&map.board.patches) {
            for &(space, kind) in &patch.spaces {
                tiles[space.index()].push(tile);
                terrain[space.index()] = kind.min(terrain[space.index()]);
            }
        }

        // A rule can take away a door or a named edge, so those stay out of the layout.
        let mut barriers = printed_barriers(map, &tiles);
        let mut crossings = Vec::new();
        let mut dividers: BTreeMap<Edge, SmallVec<[ObjectId; 2]>> = BTreeMap::new();
        for id in map.object_ids() {
            let object = map.object(id);
            let Some(partition) = object.partition.map(|id| &map.board.partitions[id.index()]) else {
                continue;
            };
            if partition.barrier == Barrier::None && (object.name.is_none() || !partition.hinders()) {
                crossings.push(partition.clone());
            } else if object.sort == Sort::Door || object.name.is_some() {
                for &edge in &partition.edges {
                    dividers.entry(edge).or_default().push(id);
                }
            } else {
                barriers.extend(partition.edges.iter().map(|&edge| (edge, partition.barrier)));
            }
        }

        let patch = Patch {
            spaces: grid.spaces().zip(terrain).collect(),
            barriers,
        };
        let board = Board::new(Arc::clone(grid), vec![patch], crossings);
        Self {
            layout: board.fresh_layout(&board.whole()),
            tiles,
            dividers,
        }
    }

    pub(crate) fn dividers_at(&self, space: SpaceId, side: Compass) -> &[ObjectId] {
        self.dividers
            .get(&Edge::of(self.layout.grid.coord(space), side))
            .map_or(&[], |ids| ids)
    }
}

/// A printed edge is certain only if every tile that can lie on one side of it has it.
fn printed_barriers(map: &Map, tiles: &[SmallVec<[TileId; 2]>]) -> Vec<(Edge, Barrier)> {
    let mut certain = Vec::new();
    for (tile, patch) in map.tile_ids().zip(&map.board.patches) {
        for &(edge, barrier) in &patch.barriers {
            let has_it = |other: &TileId| {
                let as_strong = |&(other_edge, strength): &(Edge, Barrier)| other_edge == edge && strength >= barrier;
                *other == tile || map.board.patches[other.index()].barriers.iter().any(as_strong)
            };
            let mut flanks = edge.flanks().into_iter().filter_map(|flank| map.board.grid.at(flank));
            if flanks.any(|flank| tiles[flank.index()].iter().all(has_it)) {
                certain.push((edge, barrier));
            }
        }
    }
    certain
}

/// The spaces that a place's noun covers at set-up, whatever its states and qualifiers. `None` for figures and bound
/// words.
pub(crate) fn fixed_spaces(map: &Map, place: &Things) -> Option<Vec<SpaceId>> {
    let under = |id: ObjectId| map.object(id).spaces.iter().copied();
    match &place.noun {
        Noun::Spaces(spaces) => Some(spaces_in(spaces).collect()),
        Noun::Tile(tile) => Some(spaces_in(&map.tile(*tile).spaces).collect()),
        Noun::Objects(ids) => Some(ids.iter().copied().flat_map(under).collect()),
        Noun::Every(sorts) if sorts.has(Sort::Tile) || sorts.has(Sort::Space) => {
            Some(map.board.grid.spaces().collect())
        }
        Noun::Every(sorts) => Some(
            map.object_ids()
                .filter(|&id| sorts.has(map.object(id).sort))
                .flat_map(under)
                .collect(),
        ),
        Noun::Union(parts) => {
            let mut spaces = Vec::new();
            for part in parts {
                spaces.extend(fixed_spaces(map, part)?);
            }
            Some(spaces)
        }
        Noun::Figures(_) | Noun::Cards(_) | Noun::Group(_) | Noun::Bound(_) => None,
    }
}

/// The spaces under every object of one sort.
pub(crate) fn spaces_of_sort(map: &Map, sort: Sort) -> Vec<SpaceId> {
    map.objects_of(sort)
        .flat_map(|id| &map.object(id).spaces)
        .copied()
        .collect()
}

/// Whether a standing rule has some figure ignore spaces or tiles.
pub(crate) fn a_rule_ignores_terrain(mission: &Mission) -> bool {
    let ignores_terrain = |modifier: &Modifier| match &modifier.kind {
        ModifierKind::Ignores(things) => things.sorts.has(Sort::Space) || things.sorts.has(Sort::Tile),
        _ => false,
    };
    mission.rules.iter().any(|rule| match &rule.role {
        Role::Standing { modifiers, .. } => modifiers.iter().any(ignores_terrain),
        _ => false,
    })
}
