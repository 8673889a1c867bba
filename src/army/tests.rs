//! Armies for the tests of other modules.

use crate::engine::{Lineup, random_below};
use crate::model::{Army, Card, CardId, Mission};
use rand_core::SeedableRng;
use rand_pcg::Pcg64Mcg;

/// Two armies of random cards, which need not keep the rules of army building.
pub(crate) fn random_armies(mission: &Mission, groups: usize, seed: u64) -> Lineup {
    let rng = &mut Pcg64Mcg::seed_from_u64(seed);
    let mut deal = |count, wanted: fn(&Card) -> bool| -> Vec<CardId> {
        let is_wanted = |&id: &CardId| mission.card(id).suits(true) && wanted(mission.card(id));
        let cards: Vec<CardId> = mission.catalog.ids().filter(is_wanted).collect();
        (0..count).map(|_| cards[random_below(rng, cards.len())]).collect()
    };
    let army = |shipped: Army| Army {
        deployments: [
            deal(groups, |card| card.figure.is_some()),
            deal(2, |card| card.skirmish_upgrade().is_some()),
        ]
        .concat(),
        commands: deal(15, |card| card.command().is_some()),
        ..shipped
    };
    Lineup::of_armies(super::defaults(&mission.catalog).into_iter().map(army).collect())
}
