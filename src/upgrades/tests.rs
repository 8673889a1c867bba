use super::*;
use crate::compile;
use crate::project::shipped;
use std::collections::BTreeSet;

/// The names of each hero's upgrades, and then of the Imperial player's, for each of 60 seeds.
fn draws(threat_level: i32, is_reversed: bool) -> Vec<Vec<(String, Vec<String>)>> {
    let library = Library::stock();
    let (_, source) = shipped::named(shipped::SHIPPED, "dry-season").unwrap();
    let mission = compile::compile(source, &library.catalog).mission;
    let mut heroes = Lineup::legal_party(&mission);
    if is_reversed {
        heroes.reverse();
    }

    let name = |&id: &CardId| mission.card(id).name.clone();
    let draw = |seed| {
        let mut lineup = Lineup::new(&mission, &heroes, None);
        lineup.threat_level = threat_level;
        equip(&mission, &library, &mut lineup, None, seed);

        let cards = lineup.heroes.iter().flat_map(|member| &member.cards);
        for &id in cards.chain(&lineup.side_cards) {
            assert!(is_owned(&mission, mission.card(id), None), "{}", name(&id));
        }

        let held = |member: &Member| (name(&member.hero), member.cards.iter().map(name).collect());
        let mut holders: Vec<(String, Vec<String>)> = lineup.heroes.iter().map(held).collect();
        holders.sort();
        holders.push((String::new(), lineup.side_cards.iter().map(name).collect()));
        holders
    };
    (0..60).map(draw).collect()
}

#[test]
fn the_seed_picks_the_cards_whatever_the_order_of_the_heroes() {
    let all = draws(5, false);
    assert_eq!(all, draws(5, true));
    assert!(all.iter().collect::<BTreeSet<_>>().len() > 50);

    let starting_cards: BTreeSet<&String> = all.iter().map(|holders| &holders[4].1[0]).collect();
    assert_eq!(starting_cards.len(), 3, "the core box has three Imperial classes");
}

#[test]
fn only_a_hero_with_a_ranged_weapon_buys_ammunition() {
    let holders = (4..=6).flat_map(|level| draws(level, false)).flatten();
    let buyers = holders.filter(|(_, cards)| cards.iter().any(|card| card == "Extra Ammunition"));
    let buyers: BTreeSet<String> = buyers.map(|(hero, _)| hero).collect();
    assert_eq!(Vec::from_iter(buyers), ["Fenn Signis", "Jyn Odan"]);
}
