//! Findings from the model, one file a family.

mod allow;
mod components;
mod floor;
mod names;
mod parties;
mod placement;
mod tiles;

use crate::compile::Compiled;
use crate::finding::Finding;
use crate::model::{Effect, Mission, walk_effects};
use floor::Floor;

/// Everything the compiler and the checks find, sorted by place, less what `// allow:` silences.
pub(crate) fn findings(source: &str, compiled: &Compiled) -> Vec<Finding> {
    let (mission, mut findings) = (&compiled.mission, compiled.findings.clone());
    if !findings.iter().any(Finding::is_error) {
        let floor = Floor::new(mission);
        placement::check(mission, &floor, &mut findings);
        components::check(mission, &mut findings);
        findings.extend(tiles::overlaps(&mission.map, &floor));
        findings.extend(tiles::open_connectors(&mission.map, &floor));
    }
    allow::silence(&mut findings, source, &compiled.comments, mission.head);
    findings.sort_by_key(|finding| (finding.span, finding.kind));
    findings
}

fn each_effect<'m>(mission: &'m Mission, mut visit: impl FnMut(&'m Effect)) {
    mission.blocks().for_each(|block| walk_effects(block, &mut visit));
}
