//! What simulated campaigns came to, in a form that can be sent elsewhere and merged.

use crate::campaign::{Run, Winner};
use serde::{Deserialize, Serialize};

/// The results of some campaigns. Each is kept whole, since sums of fractions would depend on the order in which
/// tallies were merged.
#[derive(Default, Deserialize, Serialize)]
pub(crate) struct CampaignTally {
    results: Vec<CampaignResult>,
}

impl CampaignTally {
    pub(super) fn add(&mut self, result: CampaignResult) {
        self.results.push(result);
    }

    pub(crate) fn merged(mut self, other: Self) -> Self {
        self.results.extend(other.results);
        self
    }

    pub(super) fn in_seed_order(&self) -> Vec<&CampaignResult> {
        let mut results: Vec<&CampaignResult> = self.results.iter().collect();
        results.sort_by_key(|result| result.seed);
        results
    }
}

/// One campaign, as far as it went.
#[derive(Deserialize, Serialize)]
pub(super) struct CampaignResult {
    pub seed: u64,
    pub played: Vec<PlayedMission>,
    /// What the sides held as each stage's mission began.
    pub holdings: Vec<Holdings>,
    /// What went wrong, if the campaign did not come through its finale.
    pub fault: Option<String>,
}

#[derive(Deserialize, Serialize)]
pub(super) struct PlayedMission {
    /// The mission's index in the campaign's outline.
    pub index: usize,
    pub winner: Winner,
}

impl CampaignResult {
    pub(super) fn new(run: &Run, holdings: Vec<Holdings>, fault: Option<String>) -> Self {
        let played = run.state.played.iter().map(|played| PlayedMission {
            index: played.mission.index(),
            winner: played.winner,
        });
        Self {
            seed: run.seed,
            played: played.collect(),
            holdings,
            fault,
        }
    }
}

/// What the two sides own at one moment, or the mean of that over many campaigns.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
pub(super) struct Holdings {
    pub credits: f64,
    /// The price of the party's items.
    pub item_value: f64,
    /// The unspent XP of the average hero.
    pub hero_xp: f64,
    pub hero_xp_spent: f64,
    pub imperial_xp: f64,
    pub imperial_xp_spent: f64,
    pub influence: f64,
    pub agendas: f64,
}

impl Holdings {
    pub(super) fn of(run: &Run) -> Self {
        let Run { campaign, state, .. } = run;
        let held = || state.heroes.iter().flat_map(|hero| hero.all_cards());
        let party_size = state.heroes.len() as f64;

        let item_value: i32 = held().filter_map(|card| campaign.price(card)).sum();
        let party_xp: f64 = state.heroes.iter().map(|hero| f64::from(hero.xp)).sum();
        let party_xp_spent: i32 = held().map(|card| campaign.xp(card)).sum();
        let imperial_xp_spent: i32 = state.imperial.cards.iter().map(|&card| campaign.xp(card)).sum();

        Self {
            credits: state.rebels.credits.into(),
            item_value: item_value.into(),
            hero_xp: party_xp / party_size,
            hero_xp_spent: f64::from(party_xp_spent) / party_size,
            imperial_xp: state.imperial.xp.into(),
            imperial_xp_spent: imperial_xp_spent.into(),
            influence: state.imperial.influence.into(),
            agendas: state.imperial.agendas.len() as f64,
        }
    }

    pub(super) fn mean(all: &[&Self]) -> Self {
        let mean = |part: fn(&Self) -> f64| all.iter().map(|one| part(one)).sum::<f64>() / all.len() as f64;
        Self {
            credits: mean(|one| one.credits),
            item_value: mean(|one| one.item_value),
            hero_xp: mean(|one| one.hero_xp),
            hero_xp_spent: mean(|one| one.hero_xp_spent),
            imperial_xp: mean(|one| one.imperial_xp),
            imperial_xp_spent: mean(|one| one.imperial_xp_spent),
            influence: mean(|one| one.influence),
            agendas: mean(|one| one.agendas),
        }
    }
}
