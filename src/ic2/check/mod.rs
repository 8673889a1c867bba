//! Findings for a mission of the app, judged by what the app does. Each file has one family of findings, and
//! `analysis` works out what they all rest on.

mod actions;
pub(super) mod analysis;
mod buttons;
mod clock;
mod codes;
mod countdowns;
mod doors;
mod events;
mod flyers;
mod glyphs;
mod loading;
mod loops;
mod package;
mod placement;
mod references;
mod rich_text;
mod sequels;
mod texts;
mod tiles;
mod translation;
mod visibility;

pub(crate) use package::{MANIFEST, PackageFile, check_package, is_package_text};
pub(crate) use translation::{Original, split_language, translation_findings};

use super::read::{Unmet, read_strictly};
use super::{Entity, Geometry, Mission};
use crate::finding::{Finding, Kind, Span};
use crate::model::Catalog;
use analysis::floor::Floor;
use analysis::reach::Reachability;
use foldhash::HashMap;
use sequels::Sequels;

/// How many other places one finding points at.
const MOST_REASONS: usize = 4;

/// Checks a mission's JSON, and returns the findings in the order of the text. Only what the app fails on, or what
/// keeps the mission from ending, is an error.
pub(crate) fn findings(text: &str, catalog: &Catalog) -> Vec<Finding> {
    mission_findings(text, catalog, false).1
}

/// Like [`findings`], with the mission if it can be read.
fn mission_findings(text: &str, catalog: &Catalog, is_packaged: bool) -> (Option<Mission>, Vec<Finding>) {
    let (mission, mut findings) = match read_strictly(text, is_packaged) {
        Ok((mission, unmet)) => {
            let findings = of_mission(&mission, unmet, text, catalog);
            (Some(mission), findings)
        }
        Err(faults) => (None, faults),
    };
    findings.sort_by_key(|finding| (finding.span, finding.kind));
    (mission, findings)
}

fn of_mission(mission: &Mission, unmet: Vec<Unmet>, text: &str, catalog: &Catalog) -> Vec<Finding> {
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
    let sequels = Sequels::of(&reach);

    findings.extend(loading::check(&reach, unmet));
    references::check(&reach, &mut findings);
    events::check(&reach, &mut findings);
    buttons::check(&reach, &mut findings);
    actions::check(&reach, &mut findings);
    countdowns::check(&reach, &mut findings);
    findings.extend(glyphs::check(&texts::of(mission), text, Some(mission)));
    findings.extend(clock::check(&sequels));
    findings.extend(loops::check(&reach));

    let geometry = Geometry::of(mission, catalog);
    let floor = Floor::of(mission, &geometry, &mut findings);
    if let Some(floor) = &floor {
        tiles::check(&reach, floor, &mut findings);
        placement::check(&reach, floor, catalog, &mut findings);
        doors::check(&sequels, floor, &mut findings);
    }
    placement::unreadable_positions(mission, &mut findings);
    visibility::check(&reach, floor.as_ref(), &mut findings);
    findings
}

/// A warning, even if a finding of this kind is an error in a `.mission` file.
fn warn(kind: Kind, span: Span, subject: &str, message: String) -> Finding {
    kind.at(span, message).about(subject).warning()
}

/// Keeps the first few of the findings that have the same name and advice, and counts the rest in a note.
fn shorten(findings: Vec<Finding>, most: usize) -> Vec<Finding> {
    let mut kept = Vec::new();
    // For each sort, how many there are and the index of the last that was kept.
    let mut sorts = HashMap::<_, (usize, usize)>::default();
    for finding in findings {
        let sort = (finding.kind, finding.is_error(), finding.help.clone());
        let (count, last) = sorts.entry(sort).or_default();
        *count += 1;
        if *count <= most {
            *last = kept.len();
            kept.push(finding);
        }
    }

    for (count, last) in sorts.into_values().filter(|&(count, _)| count > most) {
        kept[last].notes.push(format!("and {} more like this", count - most));
    }
    kept
}

/// Names an entity with its kind, as in `the door "Vault"`.
fn titled(entity: &Entity) -> String {
    format!("the {} \"{}\"", entity.kind.word(), entity.name.text)
}
