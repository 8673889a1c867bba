//! The ways in which a mission can turn out, as far as the story cares.

use crate::campaign::definition::outline::{Lead, MissionEntry};
use crate::campaign::definition::story::{BranchTest, Known};
use crate::campaign::{Campaign, MissionId, Outline, Winner};
use crate::model::{Effect, EffectKind, FigureEffect, Mission, Reward, Role, Side, walk_effects};

/// Past this many, further combinations of a mission's branches are not told apart.
const MOST_VARIANTS: usize = 64;

pub(crate) struct PossibleResult {
    /// Such as `a Rebel win`.
    pub label: String,
    pub winner: Option<Side>,
    pub leads: Vec<Lead>,
    /// The leads do not depend on a condition inside the mission or on the past, which might never hold.
    pub is_sure: bool,
}

type ToLead = fn(MissionId) -> Lead;

/// The title of the mission that an effect unlocks or forces, with the constructor for that kind of lead.
pub(crate) fn named_by(effect: &Effect) -> Option<(&str, ToLead)> {
    match &effect.kind {
        EffectKind::Reward(Reward::UnlockMission(title)) => Some((title, Lead::Unlock)),
        EffectKind::Reward(Reward::ForceMission(title)) => Some((title, Lead::Force)),
        _ => None,
    }
}

fn lead_of(outline: &Outline, effect: &Effect) -> Option<Lead> {
    let (title, lead) = named_by(effect)?;
    outline.named(title).map(lead)
}

pub(crate) fn possible_results(campaign: &Campaign, id: MissionId) -> Vec<PossibleResult> {
    let entry = campaign.outline.entry(id);
    let Some(mission) = campaign.mission(id) else {
        let can_draw = entry
            .forks
            .iter()
            .flatten()
            .flat_map(|branch| branch.test.parts())
            .any(|test| matches!(test, BranchTest::Winner(None)));
        let winners = [Some(Side::Rebel), Some(Side::Imperial)]
            .into_iter()
            .chain(can_draw.then_some(None));
        let ways = |winner| {
            let all = leads_after(entry, winner, None);
            let is_sure = all.len() == 1;
            all.into_iter().map(move |leads| PossibleResult {
                label: Winner::of(winner).result().to_owned(),
                winner,
                leads,
                is_sure,
            })
        };
        return winners.flat_map(ways).collect();
    };

    let shared = combined(
        &variants(campaign.outline, &mission.rewards),
        &during_play(campaign.outline, mission),
    );
    let mut possible_results = Vec::new();

    for rule in &mission.rules {
        let Role::Ending(winner) = rule.role else { continue };
        let own = combined(&variants(campaign.outline, &rule.body), &shared);
        let own = combined(&own, &leads_after(entry, winner, Some(&rule.title)));
        possible_results.extend(own.iter().map(|leads| PossibleResult {
            label: format!("ending \"{}\"", rule.title),
            winner,
            leads: leads.clone(),
            is_sure: own.len() == 1,
        }));
    }
    possible_results
}

/// Each set of leads that a mission's block in the campaign can give. A test of the past may go either way.
fn leads_after(entry: &MissionEntry, winner: Option<Side>, ending: Option<&str>) -> Vec<Vec<Lead>> {
    let known = Known {
        winner,
        ending,
        recall: &|_| None,
    };

    let mut all = vec![Vec::new()];
    for fork in &entry.forks {
        let sure = fork.iter().position(|branch| branch.test.holds(known) == Some(true));
        let reached = &fork[..sure.map_or(fork.len(), |index| index + 1)];
        let possible = reached.iter().filter(|branch| branch.test.holds(known) != Some(false));
        let mut own: Vec<Vec<Lead>> = possible.map(|branch| branch.leads.clone()).collect();
        if sure.is_none() {
            own.push(Vec::new());
        }
        all = combined(&all, &own);
    }
    all
}

/// The sets of leads that events and interactions can give. Each of their leads may or may not happen.
fn during_play(outline: &Outline, mission: &Mission) -> Vec<Vec<Lead>> {
    let mut all = vec![Vec::new()];
    let is_closing = |block: &[Effect]| {
        let endings = mission
            .rules
            .iter()
            .filter(|rule| rule.is_ending())
            .map(|rule| &rule.body);
        endings
            .chain([&mission.rewards])
            .any(|body| std::ptr::eq(body.as_slice(), block))
    };

    for block in mission.blocks().filter(|block| !is_closing(block)) {
        walk_effects(block, &mut |effect| {
            if let Some(lead) = lead_of(outline, effect) {
                all = combined(&all, &[Vec::new(), vec![lead]]);
            }
        });
    }
    all
}

/// Each set of leads that one pass through a block can give.
fn variants(outline: &Outline, block: &[Effect]) -> Vec<Vec<Lead>> {
    block.iter().fold(vec![Vec::new()], |so_far, effect| {
        let mut own: Vec<Vec<Lead>> = effect
            .blocks()
            .into_iter()
            .flat_map(|inner| variants(outline, inner))
            .collect();
        let runs_one_block = matches!(
            effect.kind,
            EffectKind::If(..)
                | EffectKind::Choose(..)
                | EffectKind::Roll(..)
                | EffectKind::Direct(_, FigureEffect::Test(_))
        );
        if !runs_one_block || own.is_empty() {
            own.push(lead_of(outline, effect).into_iter().collect());
        }
        combined(&so_far, &own)
    })
}

/// Joins each set of leads in `first` to each in `second`.
fn combined(first: &[Vec<Lead>], second: &[Vec<Lead>]) -> Vec<Vec<Lead>> {
    let mut all: Vec<Vec<Lead>> = first
        .iter()
        .flat_map(|a| second.iter().map(|b| [&a[..], b].concat()))
        .collect();
    all.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
    all.dedup();
    all.truncate(MOST_VARIANTS);
    all
}
