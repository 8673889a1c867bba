//! How the tiles meet: `tile-overlap` and `open-connector`.

use super::end_caps::EndCaps;
use super::gaps::{self, Gap};
use super::open_map::OpenMap;
use super::spare_tiles::SpareTiles;
use super::{free_openings, lines_above};
use crate::board::{Opening, SpaceId, TileId};
use crate::finding::{Finding, Kind};
use crate::model::{Map, Mission, Tile, Visibility, spaces_in};
use crate::words;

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

pub(super) fn open_connectors(mission: &Mission, open_map: &OpenMap, boxes: Option<&[String]>) -> Vec<Finding> {
    let free = free_openings::of_map(&mission.map, open_map);
    // Looking for tiles reads the whole catalog, so it waits until one is wanted.
    if free.is_empty() {
        return Vec::new();
    }

    let mut spare = SpareTiles::new(mission, boxes);
    let gaps = gaps::find(mission, &free, &mut spare, |_| true);
    let mut caps = EndCaps::new(mission, spare);

    let mut findings = Vec::new();
    for of_one_tile in free.chunk_by(|a, b| a.tile == b.tile) {
        let tile = mission.map.tile(of_one_tile[0].tile);
        let openings: Vec<&Opening> = of_one_tile.iter().map(|free| &free.opening).collect();
        findings.push(open_connector(tile, &openings, &gaps, &mut caps));
    }
    findings
}

fn open_connector(tile: &Tile, openings: &[&Opening], gaps: &[Gap], caps: &mut EndCaps) -> Finding {
    let message = match openings {
        [opening] => format!("the opening {opening} leads nowhere"),
        several => format!("the openings {} lead nowhere", words::joined(several, "; ")),
    };
    let mut finding = Kind::OpenConnector.at(tile.span, message).about(tile.label());

    let mut advice = Vec::new();
    let mut others = openings.to_vec();
    for gap in gaps {
        if !openings.iter().any(|opening| gap.openings.contains(opening)) {
            continue;
        }

        // A tile that brings a free opening of its own is no better than end caps, so it is only mentioned.
        if gap.adds_opening {
            finding.notes.push(format!("you could {}", gap.advice()));
        } else {
            advice.push(gap.advice());
            others.retain(|opening| !gap.openings.contains(opening));
            finding = gap.with_fixes(finding, tile);
        }
    }

    if !others.is_empty() {
        let line_for = |opening: &&Opening| {
            caps.line_for(tile, opening)
                .unwrap_or_else(|| format!("wall {opening}"))
        };
        let lines: Vec<String> = others.iter().map(line_for).collect();
        let quoted = words::list(lines.iter().map(|line| format!("`{line}`")), "and");
        let them = if others.len() == 1 { "it" } else { "them" };
        let (there, named) = if advice.is_empty() {
            ("there".to_owned(), them.to_owned())
        } else {
            let places = words::joined(&others, " and ");
            (places.clone(), format!("the map {places}"))
        };

        advice.push(format!("lay another tile {there}, or close {them} with {quoted}"));
        finding = lines_above(finding, format!("Close {named} with {quoted}"), tile, &lines);
    }
    finding.help(advice.join("\n"))
}
