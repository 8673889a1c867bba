//! The ways in which a mission can turn out, as far as the story cares.

use crate::campaign::definition::outline::{BranchTest, Lead};
use crate::campaign::{Campaign, MissionId, Outline, Winner};
use crate::model::{Effect, EffectKind, FigureEffect, Mission, Reward, Role, Side, walk_effects};

/// Past this many, further combinations of a mission's branches are not told apart.
const MOST_VARIANTS: usize = 64;

pub(crate) struct PossibleResult {
    /// Such as `a Rebel win`.
    pub label: String,
    pub leads: Vec<Lead>,
    /// The leads do not depend on a condition inside the mission, which might never hold.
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
            .any(|(test, _)| matches!(test, BranchTest::Winner(None)));
        let winners = [Some(Side::Rebel), Some(Side::Imperial)]
            .into_iter()
            .chain(can_draw.then_some(None));
        let way = |winner| PossibleResult {
            label: Winner::of(winner).result().to_owned(),
            leads: entry.leads_after(winner, None),
            is_sure: true,
        };
        return winners.map(way).collect();
    };

    let shared = combined(
        &variants(campaign.outline, &mission.rewards),
        &during_play(campaign.outline, mission),
    );
    let mut possible_results = Vec::new();

    for rule in &mission.rules {
        let Role::Ending(winner) = rule.role else { continue };
        let own = combined(&variants(campaign.outline, &rule.body), &shared);
        possible_results.extend(own.iter().map(|leads| PossibleResult {
            label: format!("ending \"{}\"", rule.title),
            leads: [leads.clone(), entry.leads_after(winner, Some(&rule.title))].concat(),
            is_sure: own.len() == 1,
        }));
    }
    possible_results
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
