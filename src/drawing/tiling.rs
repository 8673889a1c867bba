//! How a map is put together from its tiles: where they meet, and where they do not fit yet.

use super::floor_plan::bounds;
use crate::board::{Compass, Coord, Edge, Grid, SpaceId, TileId};
use crate::check::{FreeOpening, free_openings};
use crate::model::{Mission, Tile, Visibility, spaces_in};
use crate::words;
use std::collections::{BTreeMap, BTreeSet};

/// The edges round each of these tiles.
pub(super) fn borders<'m>(grid: &Grid, tiles: impl Iterator<Item = &'m Tile>) -> BTreeSet<Edge> {
    let mut borders = BTreeSet::new();
    for tile in tiles {
        for at in spaces_in(&tile.spaces).map(|space| grid.coord(space)) {
            for side in Compass::ALL {
                if !covers(grid, tile, at.towards(side)) {
                    borders.insert(Edge::of(at, side));
                }
            }
        }
    }
    borders
}

pub(super) fn covers(grid: &Grid, tile: &Tile, at: Coord) -> bool {
    grid.at(at).is_some_and(|space| tile.spaces.contains(space.index()))
}

/// A tile's spaces, those nearest to its middle first.
pub(super) fn middle_first(grid: &Grid, tile: &Tile) -> Vec<SpaceId> {
    let mut spaces: Vec<SpaceId> = spaces_in(&tile.spaces).collect();
    let count = spaces.len() as i32;
    let sum_x: i32 = spaces.iter().map(|&space| grid.coord(space).x).sum();
    let sum_y: i32 = spaces.iter().map(|&space| grid.coord(space).y).sum();

    spaces.sort_by_key(|&space| {
        let at = grid.coord(space);
        // Scaled by the count, which keeps it a whole number.
        (at.x * count - sum_x).abs() + (at.y * count - sum_y).abs()
    });
    spaces
}

/// The line that would lay a tile from the catalogue where it is, even if the mission joins it to another.
pub(super) fn tile_line(mission: &Mission, tile: &Tile) -> Option<String> {
    let face = mission.catalog.tile(tile.face.as_deref()?)?;
    let placement = mission.map.placement(tile, &face.shape)?;
    let alias = tile.name.as_ref().map(|name| format!(" as {name}")).unwrap_or_default();
    Some(format!("tile {} {placement}{alias}", face.name))
}

/// What is still wrong with the way that the tiles lie. Only the author is shown this.
pub(super) struct Misfits<'m> {
    mission: &'m Mission,
    pub openings: Vec<FreeOpening>,
    /// The spaces in which a later tile lies on an earlier one, by those two.
    overlaps: BTreeMap<(TileId, TileId), Vec<SpaceId>>,
}

impl<'m> Misfits<'m> {
    pub(super) fn new(mission: &'m Mission) -> Self {
        let map = &mission.map;
        let mut lowest = vec![None; map.board.grid.len()];
        let mut overlaps: BTreeMap<_, Vec<SpaceId>> = BTreeMap::new();

        // Concealed tiles may share spaces, as alternatives.
        let is_fixed = |&id: &TileId| map.tile(id).visibility != Visibility::Concealed;
        for id in map.tile_ids().filter(is_fixed) {
            for space in spaces_in(&map.tile(id).spaces) {
                let below = *lowest[space.index()].get_or_insert(id);
                if below != id {
                    overlaps.entry((below, id)).or_default().push(space);
                }
            }
        }

        Self {
            mission,
            openings: free_openings(mission),
            overlaps,
        }
    }

    pub(super) fn overlapped_spaces(&self) -> BTreeSet<SpaceId> {
        self.overlaps.values().flatten().copied().collect()
    }

    /// A line for each free opening, as in `free opening east of E2, E3, on core-22A`.
    pub(super) fn opening_remarks(&self) -> impl Iterator<Item = String> {
        self.openings.iter().map(|FreeOpening { tile, opening }| {
            format!("free opening {opening}, on {}", self.mission.map.tile(*tile).label())
        })
    }

    /// A line for each two tiles that overlap.
    pub(super) fn overlap_remarks(&self) -> impl Iterator<Item = String> {
        const MOST_LISTED: usize = 8;

        let map = &self.mission.map;
        self.overlaps.iter().map(move |(&(below, above), spaces)| {
            let coords = || spaces.iter().map(|&space| map.board.grid.coord(space));
            let place = match bounds(coords()) {
                Some((first, last)) if spaces.len() > MOST_LISTED => {
                    format!("in {} spaces of {first}..{last}", spaces.len())
                }
                _ => format!("at {}", words::joined(coords(), ", ")),
            };
            let [below, above] = [below, above].map(|id| map.tile(id).label());
            format!("overlap of {below} and {above} {place}")
        })
    }
}
