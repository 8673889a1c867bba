//! Whether the jigsaw edges of neighbouring tiles interlock: `misaligned-tiles`.

use crate::board::{Compass, Edge, Opening, TileId};
use crate::finding::{Finding, Kind};
use crate::model::{Map, Tile, spaces_in};
use std::collections::{BTreeMap, BTreeSet};

pub(super) fn misaligned(map: &Map) -> Vec<Finding> {
    let openings: Vec<(TileId, Opening)> = map
        .tile_ids()
        .flat_map(|id| openings_of(map, map.tile(id)).into_iter().map(move |it| (id, it)))
        .collect();

    // Each opening is held to the earlier ones that have an edge in common with it.
    let mut by_edge: BTreeMap<Edge, Vec<usize>> = BTreeMap::new();
    let mut reported = BTreeSet::new();
    let mut findings = Vec::new();
    for (index, (id, opening)) in openings.iter().enumerate() {
        for &at in &opening.spaces {
            let sharing = by_edge.entry(Edge::of(at, opening.side)).or_default();
            for (other_id, other) in sharing.iter().map(|&earlier| &openings[earlier]) {
                let (tile, other_tile) = (map.tile(*id), map.tile(*other_id));
                let is_neighbour = other.side != opening.side && tile.spaces.is_disjoint(&other_tile.spaces);
                if is_neighbour && !opening.interlocks(other) && reported.insert(*id) {
                    findings.push(finding(tile, opening, other_tile, other));
                }
            }
            sharing.push(index);
        }
    }
    findings
}

fn openings_of(map: &Map, tile: &Tile) -> Vec<Opening> {
    if tile.face.is_none() {
        return Vec::new();
    }
    let sides = spaces_in(&tile.spaces).flat_map(|space| Compass::ALL.map(|side| (map.board.grid.coord(space), side)));
    Opening::gather(sides.filter(|&(at, side)| tile.openings.contains(&Edge::of(at, side))))
}

fn finding(tile: &Tile, opening: &Opening, other_tile: &Tile, other: &Opening) -> Finding {
    let shift = match opening.side {
        Compass::North | Compass::South => "left or right",
        Compass::East | Compass::West => "up or down",
    };

    let message = format!(
        "the openings of {} and {} meet only in part, so the pieces do not fit together",
        other_tile.label(),
        tile.label()
    );
    Kind::MisalignedTiles
        .at(tile.span, message)
        .about(tile.label())
        .label(format!("this one opens {opening}"))
        .because(other_tile.span, format!("this one opens {other}"))
        .help(format!(
            "move one of them a space {shift}, or join it with `{} of {}` in the place of `at`",
            other.side.word(),
            other.spaces[0]
        ))
}
