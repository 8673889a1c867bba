//! How the tiles meet: `tile-overlap` and `open-connector`.

use super::end_caps::EndCaps;
use super::open_map::OpenMap;
use crate::board::{Barrier, Compass, Coord, Edge, Opening, SpaceId, TileId};
use crate::finding::{Finding, Kind, Span};
use crate::model::{Map, Mission, Tile, Visibility, spaces_in};
use crate::words;
use std::collections::HashSet;

/// Reports tiles that cover the same space. Concealed tiles may share spaces, as alternatives.
pub(super) fn overlaps(map: &Map, open_map: &OpenMap) -> Vec<Finding> {
    let is_fixed = |id: TileId| map.tile(id).visibility != Visibility::Concealed;

    let mut findings = Vec::new();
    for id in map.tile_ids().filter(|&id| is_fixed(id)) {
        let tile = map.tile(id);
        let mut in_its_spaces = spaces_in(&tile.spaces).flat_map(|space| &open_map.tiles[space.index()]);
        if let Some(&earlier) = in_its_spaces.find(|&&other| other < id && is_fixed(other)) {
            findings.push(overlap(map, tile, map.tile(earlier)));
        }
    }
    findings
}

fn overlap(map: &Map, tile: &Tile, earlier: &Tile) -> Finding {
    const MOST_LISTED: usize = 4;

    let shared = tile.spaces.intersection(&earlier.spaces);
    let shared: Vec<_> = shared.map(|space| map.board.grid.coord(SpaceId::new(space))).collect();
    let spaces = if shared.len() > MOST_LISTED {
        format!("{} spaces, from {}", shared.len(), shared[0])
    } else {
        words::list(&shared, "and")
    };

    let help =
        "move or turn one of them; `at` names the top left of the turned tile, and `holotable map` draws the result";
    Kind::TileOverlap
        .at(
            tile.span,
            format!("{} and {} both cover {spaces}", earlier.label(), tile.label()),
        )
        .about(tile.label())
        .label("this one lies on top")
        .because(earlier.span, "this one is already there")
        .help(help)
}

pub(super) fn open_connectors(mission: &Mission, open_map: &OpenMap) -> Vec<Finding> {
    let partitions = mission.map.board.partitions.iter();
    let closing = partitions.filter(|partition| partition.barrier >= Barrier::Blocking);
    let closed: HashSet<Edge> = closing.flat_map(|partition| partition.edges.iter().copied()).collect();

    let mut findings = Vec::new();
    // Listing the caps reads the whole catalog, so it waits until one is wanted.
    let mut caps = None;
    for tile in &mission.map.tiles {
        let open_edges = tile.openings.iter().filter(|edge| !closed.contains(edge));
        let openings = Opening::gather(open_edges.filter_map(|&edge| dead_end(open_map, tile, edge)));
        if !openings.is_empty() {
            let caps = caps.get_or_insert_with(|| EndCaps::new(mission));
            findings.push(open_connector(tile, &openings, caps));
        }
    }
    findings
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

fn open_connector(tile: &Tile, openings: &[Opening], caps: &mut EndCaps) -> Finding {
    let mut places = Vec::new();
    let mut lines = Vec::new();
    for opening in openings {
        let place = format!("{} of {}", opening.side.word(), words::joined(&opening.spaces, ", "));
        lines.push(caps.line_for(tile, opening).unwrap_or_else(|| format!("wall {place}")));
        places.push(place);
    }

    let (message, them) = match places.as_slice() {
        [place] => (format!("the opening {place} leads nowhere"), "it"),
        several => (format!("the openings {} lead nowhere", several.join("; ")), "them"),
    };
    let quoted = words::list(lines.iter().map(|line| format!("`{line}`")), "and");
    let above = Span {
        end: tile.span.start,
        ..tile.span
    };
    Kind::OpenConnector
        .at(tile.span, message)
        .about(tile.label())
        .help(format!("lay another tile there, or close {them} with {quoted}"))
        .fix(
            format!("Close {them} with {quoted}"),
            above,
            lines.join("\n  ") + "\n  ",
        )
}
