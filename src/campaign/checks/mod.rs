//! The findings about a campaign as a whole: names that lead nowhere, dead ends, and missions that are never played.

mod memory;
mod paths;

use super::definition::outline::same_title;
use super::definition::possible_results::named_by;
use super::definition::story::{BranchTest, Recollection};
use super::parser::unknown_mission;
use super::{Campaign, MissionId};
use crate::finding::{Finding, Kind, Span};
use crate::model::walk_effects;
use crate::{check, syntax, words};
use paths::PathSearch;
use std::collections::BTreeSet;

/// Checks a campaign that was read without error, and whose missions have all been loaded.
pub(crate) fn findings(campaign: &Campaign, source: &str) -> Vec<Finding> {
    let mut findings: Vec<Finding> = campaign
        .outline
        .ids()
        .flat_map(|id| [unknown_names(campaign, id), memory::undeclared(campaign, id)].concat())
        .collect();
    if findings.is_empty() {
        findings = PathSearch::new(campaign).run();
        findings.extend(memory::idle(campaign));
    }

    check::silence(
        &mut findings,
        source,
        &syntax::scan(source, 0).comments,
        campaign.outline.head,
    );
    findings.sort_by_key(|finding| finding.span);
    findings
}

/// Finds the missions that this mission's file names and the campaign lacks, and the endings that the campaign names
/// and the file lacks.
fn unknown_names(campaign: &Campaign, id: MissionId) -> Vec<Finding> {
    let (outline, mission) = (campaign.outline, campaign.mission(id));
    let (entry, mut titles) = (outline.entry(id), BTreeSet::new());
    for block in mission.iter().flat_map(|mission| mission.blocks()) {
        walk_effects(block, &mut |effect| {
            titles.extend(named_by(effect).map(|named| named.0))
        });
    }

    let unknown = titles.into_iter().filter(|title| outline.named(title).is_none());
    let mut findings: Vec<Finding> = unknown
        .map(|title| unknown_mission(outline, title, entry.span).label("its file names that mission"))
        .collect();

    for test in entry.forks.iter().flatten().flat_map(|branch| branch.test.parts()) {
        match test {
            BranchTest::Ending(title, span) => findings.extend(unknown_ending(campaign, id, title, *span)),
            BranchTest::Recalls(Recollection::Ended(earlier, title, span)) => {
                findings.extend(unknown_ending(campaign, *earlier, title, *span));
            }
            _ => {}
        }
    }
    findings
}

fn unknown_ending(campaign: &Campaign, id: MissionId, title: &str, span: Span) -> Option<Finding> {
    let mission = campaign.mission(id);
    let endings = || {
        mission
            .iter()
            .flat_map(|mission| &mission.rules)
            .filter(|rule| rule.is_ending())
    };
    if endings().any(|rule| same_title(&rule.title, title)) {
        return None;
    }

    let help = match mission {
        Some(_) => format!(
            "write {}",
            words::list(endings().map(|rule| format!("\"{}\"", rule.title)), "or")
        ),
        None => "a mission for the table has only a winner: write `if rebels win`".to_owned(),
    };
    let message = format!("\"{}\" has no ending \"{title}\"", campaign.title(id));
    Some(Kind::UnknownName.at(span, message).about(title).help(help))
}
