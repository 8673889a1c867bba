//! How the tiles meet: `tile-overlap` and `open-connector`.

use super::floor::Floor;
use crate::board::{Barrier, Compass, Edge, SpaceId, TileId};
use crate::finding::{Finding, Kind};
use crate::model::{Map, Visibility, spaces_in};
use crate::words;

pub(super) fn overlaps(map: &Map, floor: &Floor) -> impl Iterator<Item = Finding> {
    let is_fixed = |id: TileId| map.tile(id).visibility != Visibility::Concealed;
    map.tile_ids().filter(move |&id| is_fixed(id)).filter_map(move |id| {
        let tile = map.tile(id);
        let earlier = |space: SpaceId| floor.tiles[space.index()].iter().copied().find(|&other| other < id && is_fixed(other));
        let other = map.tile(spaces_in(&tile.spaces).find_map(earlier)?);
        let shared: Vec<_> = tile.spaces.intersection(&other.spaces).map(|space| map.board.grid.coord(SpaceId::new(space))).collect();
        let spaces = match shared.as_slice() {
            [first, _, _, _, _, ..] => format!("{} spaces, from {first}", shared.len()),
            few => words::list(few, "and"),
        };
        let finding = Kind::TileOverlap
            .at(tile.span, format!("{} and {} both cover {spaces}", other.label(), tile.label()))
            .about(tile.label()).label("this one lies on top")
            .because(other.span, "this one is already there")
            .help("move or turn one of them; `at` names the top left of the turned tile, and `holotable map` draws the result");
        Some(finding)
    })
}

pub(super) fn open_connectors(map: &Map, floor: &Floor) -> Vec<Finding> {
    let grid = &map.board.grid;
    let added = map.board.partitions.iter().filter(|partition| partition.barrier >= Barrier::Blocking);
    let closed: std::collections::HashSet<Edge> = added.flat_map(|partition| partition.edges.iter().copied()).collect();
    let mut findings = Vec::new();
    for tile in &map.tiles {
        let dead_end = |&edge: &Edge| {
            let [before, after] = edge.flanks().map(|flank| grid.at(flank));
            let sides = if edge.vertical { [Compass::East, Compass::West] } else { [Compass::South, Compass::North] };
            let (inside, side, beyond) = match before.filter(|space| tile.spaces.contains(space.index())) {
                Some(inside) => (inside, sides[0], after),
                None => (after?, sides[1], before),
            };
            let leads_on = beyond.is_some() && floor.layout.barrier(inside, side) != Barrier::Wall;
            (!leads_on && !closed.contains(&edge)).then(|| (side, grid.coord(inside)))
        };
        let open: Vec<_> = tile.openings.iter().filter_map(dead_end).collect();
        let Some(&(side, _)) = open.first() else { continue };
        let spaces = words::joined(open.iter().filter(|end| end.0 == side).map(|end| end.1), ", ");
        let place = format!("{} of {spaces}", side.word());
        let finding =
            Kind::OpenConnector.at(tile.span, format!("the opening {place} leads nowhere")).about(tile.label());
        findings.push(finding.help(format!("lay a tile or an end cap against it, or close it with `wall {place}`")));
    }
    findings
}
