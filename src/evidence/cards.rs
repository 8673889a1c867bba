//! The few cards that a game is likely to meet. To compile them all takes longer than to find most wins.

use crate::engine::{Game, Lineup, Zone};
use crate::model::{Card, CardId, EffectKind, Mission, Prize, Recruits, Reward, Sort, walk_effects};
use std::collections::BTreeSet;

/// The cards that are likely in a game of these heroes, or of fewer, against an Empire that buys nothing.
pub(super) fn likely_in(mission: &Mission, lineup: &Lineup) -> BTreeSet<CardId> {
    let mut cards = brought_by(mission);
    cards.extend(mission.own_cards.iter().flat_map(|own| own.lenders()));
    cards.extend(mission.card_ids().skip(mission.catalog.cards.len()));
    cards.extend(mission.catalog.conditions.iter().map(|condition| condition.card));

    for member in &lineup.heroes {
        let sheet = mission.card(member.hero);
        let wounded = sheet.figure.as_ref().and_then(|profile| profile.hero.as_ref()?.wounded);
        cards.insert(member.hero);
        cards.extend(wounded);
        cards.extend(mission.catalog.ids().filter(|&id| starts_with(sheet, mission.card(id))));
    }

    if mission.map.objects_of(Sort::Crate).next().is_some() {
        cards.extend(mission.supply_deck());
    }
    if mission.setup.waves > 0 {
        cards.extend(&lineup.recruits);
    }
    cards
}

fn starts_with(hero: &Card, card: &Card) -> bool {
    card.upgrade.as_ref().is_some_and(|upgrade| {
        upgrade.party_size.is_some() || upgrade.xp == Some(0) && upgrade.owner.as_ref() == Some(&hero.name)
    })
}

/// The cards that the mission itself sets up, deploys or hands out.
pub(super) fn brought_by(mission: &Mission) -> BTreeSet<CardId> {
    let mut cards: BTreeSet<CardId> = mission.setup.groups.iter().map(|group| group.card).collect();
    for block in mission.blocks() {
        walk_effects(block, &mut |effect| match &effect.kind {
            EffectKind::Deploy(deployment) => {
                if let Recruits::Cards(named) = &deployment.recruits {
                    cards.extend(named);
                }
            }
            EffectKind::Reward(Reward::Gain(_, Prize::Card(card))) => {
                cards.insert(*card);
            }
            _ => {}
        });
    }
    cards
}

/// Whether only `cards` have come into play. Any other was played without its abilities, so the game shows nothing.
pub(super) fn suffice_for(cards: &BTreeSet<CardId>, game: &Game) -> bool {
    let fielded = game.groups().iter().filter(|group| group.zone != Zone::Hand);
    let of_figures = fielded.flat_map(|group| &group.figures).map(|&id| game.figure(id).card);
    let mut met = of_figures.chain(game.held().iter().map(|held| held.card));
    met.all(|card| cards.contains(&card))
}
