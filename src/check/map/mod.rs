//! Checks of the map: whether its tiles fit together, and whether figures fit on them.

mod connectivity;
mod end_caps;
mod free_openings;
mod gaps;
mod joints;
pub(super) mod keywords;
mod no_room;
pub(super) mod open_map;
mod placement;
mod spare_tiles;
mod tiles;
mod zones;

pub(crate) use free_openings::{FreeOpening, free_openings};

use crate::finding::{Finding, Kind, Span};
use crate::model::{Mission, Tile};
use keywords::Grants;
use open_map::OpenMap;
use spare_tiles::SpareTiles;

pub(super) fn check(mission: &Mission, open_map: &OpenMap, boxes: Option<&[String]>) -> Vec<Finding> {
    let grants = Grants::new(mission);

    // Each of these three would only show symptoms of a fault that the one before it finds.
    let mut findings = tiles::overlaps(&mission.map, open_map);
    if findings.is_empty() {
        findings = connectivity::check(mission, open_map, &grants, boxes);
    }
    if findings.is_empty() {
        findings = tiles::open_connectors(mission, open_map, boxes);
        findings.extend(joints::misaligned(&mission.map));
    }

    findings.extend(placement::check(mission, open_map, &grants));
    findings.extend(no_room::check(mission, open_map, &grants));
    findings
}

/// A tile that is left out takes the ground from under a door or a crate, and that error keeps the checks from running.
/// So the first such error of the compiler tells of the gaps.
pub(super) fn note_gaps(findings: &mut [Finding], mission: &Mission, boxes: Option<&[String]>) {
    const MOST_NOTED: usize = 4;

    let Some(misplaced) = findings.iter_mut().find(|it| it.kind == Kind::BadPlacement) else {
        return;
    };
    let mut spare = SpareTiles::new(mission, boxes);
    let gaps = gaps::find(mission, &free_openings(mission), &mut spare, |_| true);
    for gap in gaps.iter().filter(|gap| !gap.adds_opening).take(MOST_NOTED) {
        misplaced.notes.push(format!("if a tile is missing, {}", gap.advice()));
    }
}

/// Gives a finding the fix that puts these lines of the map above the line of `tile`.
fn lines_above(finding: Finding, title: String, tile: &Tile, lines: &[String]) -> Finding {
    let above = Span {
        end: tile.span.start,
        ..tile.span
    };
    finding.fix(title, above, lines.join("\n  ") + "\n  ")
}

/// Whether a finding of this kind is a fault of the map, after which a place that is out of reach is probably only a
/// symptom.
pub(super) fn is_fault(kind: Kind) -> bool {
    matches!(kind, Kind::TileOverlap | Kind::DisconnectedMap | Kind::BadPlacement)
}
