//! The findings about a campaign's flags and counters, and about those that its missions expect of it.

use crate::campaign::definition::story::{BranchTest, Deed, Memory, Recollection, Tally};
use crate::campaign::{Campaign, MissionId};
use crate::finding::{Finding, Kind};
use crate::model::{Dial, EffectKind, Mission, Worded, walk_effects};
use crate::words;

/// Finds the campaign flags and counters of a mission's file that the campaign lacks, or has as the other kind.
pub(super) fn undeclared(campaign: &Campaign, id: MissionId) -> Vec<Finding> {
    let (outline, entry) = (campaign.outline, campaign.outline.entry(id));
    let mut findings = Vec::new();
    for (_, variable) in campaign.mission(id).into_iter().flat_map(Mission::campaign_variables) {
        let name = &variable.name;
        let kind = if variable.is_flag { "flag" } else { "counter" };
        let declared = outline.memory(name).map(|memory| memory.is_flag);
        let finding = match declared.or(Tally::named(name).map(|_| false)) {
            Some(is_flag) if is_flag == variable.is_flag => continue,
            Some(_) => Kind::TypeMismatch
                .at(
                    entry.span,
                    format!("`{name}` is a {kind} in this mission, and not in the campaign"),
                )
                .help("make both flags, or both counters"),
            None => {
                let help = match words::nearest(name, outline.memories.iter().map(|it| it.name.as_str())) {
                    Some(meant) => format!("did the mission mean `{meant}`?"),
                    None if variable.is_flag => format!("add `flag {name}` to the campaign"),
                    None => format!("add `counter {name} = {}` to the campaign", variable.initial),
                };
                let unknown = Kind::UnknownName.at(entry.span, format!("the campaign has no {kind} `{name}`"));
                unknown.label("its file names that").help(help)
            }
        };
        findings.push(finding.about(name));
    }
    findings
}

/// Warns of each flag or counter that nothing reads, and of each that nothing changes.
pub(super) fn idle(campaign: &Campaign) -> Vec<Finding> {
    let finding = |memory: &Memory| {
        let name = &memory.name;
        let finding = if !is_read(campaign, name) {
            let unused = Kind::UnusedName.at(memory.span, format!("nothing reads `{name}`"));
            unused.help("test it with `if`, or declare it in a mission after the word `campaign`")
        } else if memory.is_flag && !is_changed(campaign, name) {
            let constant = Kind::ConstantCondition.at(memory.span, format!("nothing sets `{name}`"));
            constant.help(format!("add `set {name}` to a mission, or to its block here"))
        } else {
            return None;
        };
        Some(finding.about(name))
    };
    campaign.outline.memories.iter().filter_map(finding).collect()
}

fn is_read(campaign: &Campaign, name: &str) -> bool {
    let branches = campaign
        .outline
        .missions
        .iter()
        .flat_map(|entry| entry.forks.iter().flatten());
    let mut tests = branches.flat_map(|branch| branch.test.parts());
    let missions = campaign.missions.iter().flatten();
    let mut variables = missions.flat_map(|mission| mission.campaign_variables());

    tests.any(|test| matches!(test, BranchTest::Recalls(Recollection::Compare(read, ..)) if read == name))
        || variables.any(|(_, variable)| words::same(&variable.name, name))
}

fn is_changed(campaign: &Campaign, name: &str) -> bool {
    let branches = campaign
        .outline
        .missions
        .iter()
        .flat_map(|entry| entry.forks.iter().flatten());
    let mut deeds = branches.flat_map(|branch| &branch.deeds);
    // The players may set anything as they record a mission that has no file.
    deeds.any(|deed| matches!(deed, Deed::Change(change) if change.name == name))
        || campaign
            .missions
            .iter()
            .any(|mission| mission.is_none_or(|mission| changes(mission, name)))
}

fn changes(mission: &Mission, name: &str) -> bool {
    let of_cards = mission.own_cards.iter().flat_map(|own| &own.compiled_card.rules);
    let mut is_changed = false;
    for block in mission.blocks().chain(of_cards.map(|rule| rule.body.as_slice())) {
        walk_effects(block, &mut |effect| {
            if let EffectKind::Change(Dial::Variable(slot), ..) = &effect.kind {
                let variable = mission.variable(slot.variable);
                is_changed |= variable.in_campaign && words::same(&variable.name, name);
            }
        });
    }
    is_changed
}
