//! Random parties, with whatever a campaign could have given both sides.

use crate::check::analysis::Games;
use crate::engine::Lineup;
use crate::model::{Card, CardId, Deck, Mission, Side};
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// The Imperial player can turn these on Imperial figures, which `docs/checks.md` lists as not foreseen.
const SELF_HARMING: &[&str] = &[
    "Abandon Contract",
    "Acceptable Margins",
    "Arc Blasters",
    "Bestial Fury",
    "By Any Means Necessary",
    "Embrace Anger",
    "Embrace Fear",
    "Embrace Hate",
    "Experimental Arms",
    "Explosive Munitions",
    "Explosives Clearance",
    "Gas Canisters",
    "Hidden Detonators",
    "Mortar",
    "Tactical Explosives",
    "TIE Landers",
];

/// A lineup for one of these games.
pub(super) fn lineup(mission: &Mission, games: Games, seed: u64) -> Lineup {
    let mut dealer = Dealer {
        mission,
        rng: Pcg64Mcg::seed_from_u64(seed),
    };
    let party_size = 2 + dealer.below(3);
    let heroes = if games == Games::All {
        dealer.deal(party_size, |card| card.deck == Deck::Hero && !card.is_wounded_side())
    } else {
        Lineup::default_heroes(mission)[4 - party_size..].to_vec()
    };

    let mut lineup = Lineup::new(mission, &heroes, None);
    match games {
        Games::Usual => {}
        Games::WithAlly => {
            let is_plain = |card: &Card| ["Rebel Trooper", "Han Solo"].contains(&card.name.as_str());
            lineup.ally = dealer
                .deal(1, |card| is_group_of(card, Side::Rebel) && is_plain(card))
                .pop();
        }
        Games::All => dealer.add_earnings(&mut lineup),
    }
    lineup
}

fn is_group_of(card: &Card, side: Side) -> bool {
    card.deck == Deck::Deployment && card.figure.as_ref().is_some_and(|profile| profile.side() == side)
}

struct Dealer<'m> {
    mission: &'m Mission,
    rng: Pcg64Mcg,
}

impl Dealer<'_> {
    fn below(&mut self, limit: usize) -> usize {
        self.rng.next_u32() as usize % limit
    }

    /// Deals `count` different cards, or as many as there are.
    fn deal(&mut self, count: usize, is_wanted: impl Fn(&Card) -> bool) -> Vec<CardId> {
        let catalog = &self.mission.catalog;
        let suits = |id: &CardId| catalog.card(*id).suits(false) && is_wanted(catalog.card(*id));
        let mut deck: Vec<CardId> = catalog.ids().filter(suits).collect();
        let count = count.min(deck.len());
        (0..count).map(|_| deck.swap_remove(self.below(deck.len()))).collect()
    }

    fn add_earnings(&mut self, lineup: &mut Lineup) {
        lineup.threat_level = 2 + self.below(5) as i32;
        lineup.influence = 2;
        lineup.ally = self.deal(1, |card| is_group_of(card, Side::Rebel)).pop();
        lineup.recruits = self.deal(8, |card| is_group_of(card, Side::Imperial));

        for member in &mut lineup.heroes {
            let name = &self.mission.card(member.hero).name;
            let is_own = |card: &Card| {
                let upgrade = card.upgrade.as_ref();
                upgrade.is_some_and(|it| it.owner.as_ref() == Some(name) && it.xp != Some(0))
            };
            member.cards = self.deal(5, is_own);
            member.cards.extend(self.deal(2, |card| card.deck == Deck::Item));
        }

        let is_imperial = |card: &Card| card.upgrade.as_ref().is_some_and(|it| it.side == Side::Imperial);
        lineup.side_cards = self.deal(10, |card| {
            is_imperial(card) && card.deck != Deck::Form && !SELF_HARMING.contains(&card.name.as_str())
        });
    }
}
