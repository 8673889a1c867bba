//! Checks of the map: whether its tiles fit together, and whether figures fit on them.

mod connectivity;
mod end_caps;
mod joints;
pub(super) mod keywords;
mod no_room;
pub(super) mod open_map;
mod placement;
mod tiles;
mod zones;

use crate::finding::{Finding, Kind};
use crate::model::Mission;
use keywords::Grants;
use open_map::OpenMap;

pub(super) fn check(mission: &Mission, open_map: &OpenMap) -> Vec<Finding> {
    let grants = Grants::new(mission);

    // Each of these three would only show symptoms of a fault that the one before it finds.
    let mut findings = tiles::overlaps(&mission.map, open_map);
    if findings.is_empty() {
        findings = connectivity::check(mission, open_map, &grants);
    }
    if findings.is_empty() {
        findings = tiles::open_connectors(mission, open_map);
        findings.extend(joints::misaligned(&mission.map));
    }

    findings.extend(placement::check(mission, open_map, &grants));
    findings.extend(no_room::check(mission, open_map, &grants));
    findings
}

/// Whether a finding of this kind is a fault of the map, after which a place that is out of reach is probably only a
/// symptom.
pub(super) fn is_fault(kind: Kind) -> bool {
    matches!(kind, Kind::TileOverlap | Kind::DisconnectedMap | Kind::BadPlacement)
}
