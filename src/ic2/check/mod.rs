//! Findings for a mission of the app, judged by what the app does. Each file has one family of findings, and
//! `analysis` works out what they all rest on.

mod actions;
pub(super) mod analysis;
mod buttons;
mod events;
mod glyphs;
mod loops;
mod placement;
mod references;
mod tiles;
mod visibility;

use super::{Entity, Geometry, Mission, read};
use crate::finding::{Finding, Kind, Span};
use crate::model::Catalog;
use analysis::floor::Floor;
use analysis::reach::Reachability;

/// How many other places one finding points at.
const MOST_REASONS: usize = 4;

/// Checks a mission's JSON, and returns the findings in the order of the text. Only what stops the mission from
/// starting or ending is an error.
pub(crate) fn findings(text: &str, catalog: &Catalog) -> Vec<Finding> {
    let mut findings = match read(text) {
        Ok(mission) => of_mission(&mission, text, catalog),
        Err(faults) => faults,
    };
    findings.sort_by_key(|finding| (finding.span, finding.kind));
    findings
}

fn of_mission(mission: &Mission, text: &str, catalog: &Catalog) -> Vec<Finding> {
    let mut findings = references::omissions(mission);
    // Whatever the missing lists should have held would be reported as dangling or unreachable.
    if mission
        .omissions
        .iter()
        .any(|omission| omission.holder.is_none() && omission.key != "missionInfo")
    {
        return findings;
    }

    let reach = Reachability::of(mission);

    references::check(&reach, &mut findings);
    events::check(&reach, &mut findings);
    buttons::check(&reach, &mut findings);
    actions::check(&reach, &mut findings);
    glyphs::check(mission, text, &mut findings);
    findings.extend(loops::check(&reach));

    let geometry = Geometry::of(mission, catalog);
    let floor = Floor::of(mission, &geometry, &mut findings);
    if let Some(floor) = &floor {
        tiles::check(&reach, floor, &mut findings);
        placement::check(&reach, floor, &mut findings);
    }
    placement::unreadable_positions(mission, &mut findings);
    visibility::check(&reach, floor.as_ref(), &mut findings);
    findings
}

/// A warning, even if a finding of this kind is an error in a `.mission` file.
fn warn(kind: Kind, span: Span, subject: &str, message: String) -> Finding {
    kind.at(span, message).about(subject).warning()
}

/// Names an entity with its kind, as in `the door "Vault"`.
fn titled(entity: &Entity) -> String {
    format!("the {} \"{}\"", entity.kind.word(), entity.name.text)
}
