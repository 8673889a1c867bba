//! Lineups that are drawn from the whole catalog, so that a new card is played as soon as it is in a pack.

use super::{SHIPPED, with_table};
use crate::engine::{Lineup, Member, random_below};
use crate::model::{Card, CardId, Deck, Mission, Side};
use rand_core::SeedableRng;
use rand_pcg::Pcg64Mcg;
use std::collections::BTreeSet;

/// The seeds that an ordinary run of the tests plays.
pub(super) const USUAL_GAMES: u64 = 200;

fn cards_that(mission: &Mission, is_wanted: impl Fn(&Card) -> bool) -> Vec<CardId> {
    let ids = mission.catalog.ids();
    ids.filter(|&id| is_wanted(mission.card(id))).collect()
}

pub(super) fn all_heroes(mission: &Mission) -> Vec<CardId> {
    cards_that(mission, |card| card.deck == Deck::Hero && !card.is_wounded_side())
}

/// The hero's class deck, starting cards included.
pub(super) fn class_deck(mission: &Mission, hero: CardId) -> Vec<CardId> {
    let name = mission.card(hero).name.as_str();
    cards_that(mission, |card| card.deck == Deck::Class && card.owner() == Some(name))
}

/// The hero, holding every class card.
pub(super) fn with_whole_class(mission: &Mission, hero: CardId) -> Member {
    let mut cards = class_deck(mission, hero);
    cards.retain(|id| !mission.catalog.starting_cards.contains(id));
    Member { hero, cards }
}

fn groups(mission: &Mission, side: Side) -> Vec<CardId> {
    cards_that(mission, |card| {
        card.deck == Deck::Deployment && card.figure.as_ref().is_some_and(|profile| profile.side() == side)
    })
}

/// The cards that a side can bring, other than the heroes' class cards.
fn upgrades(mission: &Mission, side: Side) -> Vec<CardId> {
    cards_that(mission, |card| {
        let upgrade = card.upgrade.as_ref();
        !matches!(card.deck, Deck::Class | Deck::Form)
            && upgrade.is_some_and(|it| it.side == side && it.party_size.is_none())
    })
}

/// Deals from `least` to `most` different cards, or as many as there are.
fn deal(rng: &mut Pcg64Mcg, mut cards: Vec<CardId>, least: usize, most: usize) -> Vec<CardId> {
    let count = (least + random_below(rng, most - least + 1)).min(cards.len());
    (0..count)
        .map(|_| cards.swap_remove(random_below(rng, cards.len())))
        .collect()
}

fn in_turn<T: Copy>(items: &[T], turn: u64) -> T {
    items[turn as usize % items.len()]
}

/// Any heroes with any cards, against any class cards and any open groups, villains among them. From seed to seed, each
/// hero's whole class, each whole Imperial class and each ally has its turn.
pub(super) fn random_lineup(mission: &Mission, seed: u64) -> Lineup {
    let rng = &mut Pcg64Mcg::seed_from_u64(seed);
    let mut others = all_heroes(mission);
    let first = in_turn(&others, seed);
    others.retain(|&hero| hero != first);

    let mut heroes = vec![with_whole_class(mission, first)];
    for hero in deal(rng, others, 1, 3) {
        let cards = deal(rng, with_whole_class(mission, hero).cards, 0, 8);
        heroes.push(Member { hero, cards });
    }
    for member in &mut heroes {
        member.cards.extend(deal(rng, upgrades(mission, Side::Rebel), 0, 8));
    }

    let class_cards = cards_that(mission, |card| card.deck == Deck::ImperialClass);
    let classes: BTreeSet<_> = class_cards.iter().map(|&id| mission.card(id).owner()).collect();
    let class = in_turn(&Vec::from_iter(classes), seed / 3);
    let (whole_class, rest): (Vec<_>, Vec<_>) = upgrades(mission, Side::Imperial)
        .into_iter()
        .partition(|id| seed.is_multiple_of(3) && class_cards.contains(id) && mission.card(*id).owner() == class);

    Lineup {
        heroes,
        ally: (seed % 4 >= 2).then(|| in_turn(&groups(mission, Side::Rebel), seed / 4 * 2 + seed % 2)),
        side_cards: [whole_class, deal(rng, rest, 0, 10)].concat(),
        recruits: groups(mission, Side::Imperial),
        threat_level: 2 + random_below(rng, 5) as i32,
        influence: random_below(rng, 3) as i32,
        credits: 100 * random_below(rng, 3) as i32,
        ..Lineup::default()
    }
}

#[test]
fn the_usual_seeds_bring_every_hero_class_and_box() {
    with_table(SHIPPED[1], |rule_index| {
        let mission = rule_index.mission;
        let mut brought = BTreeSet::from_iter(mission.supply_deck());
        for lineup in (0..USUAL_GAMES).map(|seed| random_lineup(mission, seed)) {
            for member in lineup.heroes {
                brought.insert(member.hero);
                brought.extend(member.cards);
            }
            brought.extend(lineup.side_cards.into_iter().chain(lineup.recruits).chain(lineup.ally));
        }
        brought.extend(&mission.catalog.starting_cards);

        let boxes: BTreeSet<_> = brought.iter().map(|&id| &mission.card(id).set).collect();
        for id in mission.catalog.ids() {
            let card = mission.card(id);
            let is_covered = match card.deck {
                Deck::Hero => card.is_wounded_side() || brought.contains(&id),
                Deck::Class | Deck::ImperialClass => brought.contains(&id),
                Deck::Deployment | Deck::Item | Deck::Supply | Deck::Reward | Deck::Agenda => boxes.contains(&card.set),
                _ => true,
            };
            assert!(is_covered, "{}", card.name);
        }
    });
}
