//! The openings of a map's tiles that lead nowhere.

use super::open_map::OpenMap;
use crate::board::{Barrier, Compass, Coord, Edge, Opening, TileId};
use crate::model::{Map, Mission, Tile};
use std::collections::HashSet;

/// An opening, or the part of one, that meets no other tile and that the mission does not wall up.
pub(crate) struct FreeOpening {
    pub tile: TileId,
    pub opening: Opening,
}

/// The free openings, tile by tile. The mission may have errors.
pub(crate) fn free_openings(mission: &Mission) -> Vec<FreeOpening> {
    of_map(&mission.map, &OpenMap::new(mission))
}

pub(super) fn of_map(map: &Map, open_map: &OpenMap) -> Vec<FreeOpening> {
    let partitions = map.board.partitions.iter();
    let closing = partitions.filter(|partition| partition.barrier >= Barrier::Blocking);
    let closed: HashSet<Edge> = closing.flat_map(|partition| partition.edges.iter().copied()).collect();

    let mut free = Vec::new();
    for id in map.tile_ids() {
        let tile = map.tile(id);
        let open_edges = tile.openings.iter().filter(|edge| !closed.contains(edge));
        for opening in Opening::gather(open_edges.filter_map(|&edge| dead_end(open_map, tile, edge))) {
            free.push(FreeOpening { tile: id, opening });
        }
    }
    free
}

/// If an edge of a tile's opening leads nowhere: the tile's space at that edge, and the side that the edge is on.
fn dead_end(open_map: &OpenMap, tile: &Tile, edge: Edge) -> Option<(Coord, Compass)> {
    let layout = &open_map.layout;
    let [before, after] = edge.flanks().map(|flank| layout.grid.at(flank));
    let [forward, back] = if edge.vertical {
        [Compass::East, Compass::West]
    } else {
        [Compass::South, Compass::North]
    };
    let (inside, side, beyond) = match before {
        Some(inside) if tile.spaces.contains(inside.index()) => (inside, forward, after),
        _ => (after?, back, before),
    };

    let leads_on = beyond.is_some() && layout.barrier(inside, side) != Barrier::Wall;
    (!leads_on).then(|| (layout.grid.coord(inside), side))
}
