//! Which games an analysis speaks for, and the cards that the players bring to them.

use super::powers::{self, Power};
use crate::check::each_effect;
use crate::model::{Card, CardId, Deck, EffectKind, Mission, Perk, Prize, Reward, Side, Step};

/// A set of games that an analysis speaks for. Each set includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Games {
    /// The heroes come alone, and with no unusual card that the mission or its playtests do not name.
    #[default]
    Usual,
    /// The heroes may bring an ally.
    WithAlly,
    /// Both sides may bring any cards, and rooms may fill up. Only what holds of these games is an error.
    All,
}

/// The cards of the packs that a campaign can bring to this mission.
pub(super) fn allowed_cards(mission: &Mission) -> impl Iterator<Item = CardId> {
    let is_allowed = |id: &CardId| mission.card(*id).suits(false) && !mission.setup.banned.contains(id);
    mission.catalog.ids().filter(is_allowed)
}

pub(super) fn is_ally(card: &Card) -> bool {
    card.deck == Deck::Deployment && card.figure.as_ref().is_some_and(|it| it.side() == Side::Rebel)
}

/// Hero sheets, and the cards that a side or its figures hold.
pub(super) fn held_by(mission: &Mission, side: Side) -> impl Iterator<Item = CardId> {
    allowed_cards(mission).filter(move |&id| {
        let card = mission.card(id);
        match &card.upgrade {
            Some(upgrade) => upgrade.side == side,
            None => card.deck == Deck::Hero && side == Side::Rebel,
        }
    })
}

/// The heroes and upgrades that the mission requires or its playtests use, which its author has in mind.
pub(super) fn named_cards(mission: &Mission) -> Vec<CardId> {
    let mut cards: Vec<CardId> = mission.setup.required.iter().map(|&(hero, _)| hero).collect();
    for test in &mission.playtests {
        cards.extend(&test.heroes);
        cards.extend(test.upgrades.iter().map(|&(card, _)| card));
        for (step, _) in &test.steps {
            if let Step::Effect(effect) = step
                && let EffectKind::Reward(Reward::Gain(_, Prize::Card(card))) = effect.kind
            {
                cards.push(card);
            }
        }
    }
    cards.sort_unstable();
    cards.dedup();
    cards
}

fn is_villain(card: &Card) -> bool {
    let profile = card.figure.as_ref().filter(|_| card.deck == Deck::Deployment);
    profile.is_some_and(|profile| profile.unique && profile.side() == Side::Imperial)
}

/// The groups that can come into the Imperial hand of a mission that has no open groups.
pub(super) fn added_to_hand(mission: &Mission, games: Games) -> Vec<CardId> {
    let mut holdings = named_cards(mission);
    each_effect(mission, |effect| {
        if let EffectKind::Reward(Reward::Gain(_, Prize::Card(card))) = effect.kind {
            holdings.push(card);
        }
    });
    if games == Games::All {
        holdings.extend(held_by(mission, Side::Imperial));
    }

    let mut cards = Vec::new();
    let brings_a_villain = |&card: &CardId| mission.card(card).has_perk(Perk::OpenVillain);
    if holdings.iter().any(brings_a_villain) {
        cards.extend(allowed_cards(mission).filter(|&id| is_villain(mission.card(id))));
    }

    holdings.retain(|&card| powers::of_card(mission, card).has(Power::AddsToHand));
    for holding in holdings {
        let is_added = |&id: &CardId| powers::names(mission.card(holding), mission.card(id));
        cards.extend(allowed_cards(mission).filter(is_added));
    }
    if games == Games::All {
        for test in &mission.playtests {
            cards.extend(test.hand.iter().chain(test.waves.iter().flatten()));
        }
    }
    cards
}
