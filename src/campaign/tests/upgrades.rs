//! The upgrade stages: spending XP, buying and selling items, and what a hero can carry.

use super::*;
use crate::campaign::rules::gear::ItemPlace;

impl Run<'static> {
    /// Goes on to the shop, with only these items on sale and plenty of credits.
    fn shop_for(&mut self, names: &[&str]) {
        self.skip_to(Task::Shop);
        self.state.rebels.on_sale = names.iter().map(|name| self.card(name)).collect();
        self.state.rebels.credits = 10_000;
    }

    /// Buys an item, and puts it in the first place where the hero could use it, or else stows it. Returns whether it
    /// is in use.
    fn buy_for(&mut self, hero: usize, name: &str) -> bool {
        self.take(Choice::Card(self.card(name)));
        let is_use = |choice: &Choice| matches!(*choice, Choice::Put(ItemPlace::Carried(to) | ItemPlace::Fitted(to, _)) if to == hero);
        let used = self.options().into_iter().find(is_use);
        self.take(used.unwrap_or(Choice::Put(ItemPlace::Stowed(hero))));
        used.is_some()
    }

    fn tiers_on_sale(&self) -> Vec<u8> {
        let mut tiers: Vec<u8> = self
            .state
            .rebels
            .on_sale
            .iter()
            .filter_map(|&id| self.campaign.upgrade(id)?.tier)
            .collect();
        tiers.sort_unstable();
        tiers
    }
}

#[test]
fn each_player_spends_xp_on_his_own_class_deck() {
    let mut run = begun(CORE, &PARTY);
    run.play(
        Winner::Rebels,
        &[Gain::amount(Beneficiary::EachPlayer, Resource::Xp, 2)],
    );
    run.skip_to(Task::SpendHeroXp);
    let [cheap, dear] = ["Quick as a Whip", "Get Cocky"].map(|name| run.card(name));
    assert!(!run.offers(Choice::OfHero(0, dear)) && !run.offers(Choice::OfHero(1, cheap)));
    run.take(Choice::OfHero(0, cheap));
    assert_eq!((run.hero(0).xp, run.hero(1).xp), (1, 2));
    assert!(!run.offers(Choice::OfHero(0, cheap)));
    run.skip_to(Task::SpendImperialXp);

    let medic = run.card("Combat Medic");
    run.take(Choice::Card(medic));
    assert_eq!(run.state.imperial.xp, 1);
    run.play(Winner::Rebels, &[]);
    let lineup = run.lineup(mission(CLOCK));
    assert!(lineup.heroes[0].cards == [cheap] && lineup.side_cards.contains(&medic));
}

#[test]
fn xp_is_spent_before_the_cards_are_drawn() {
    let mut run = after_introduction();
    run.skip_to(Task::SpendHeroXp);
    assert!(run.state.rebels.on_sale.is_empty());
    run.skip_to(Task::SpendImperialXp);
    assert!(run.state.imperial.drawn.is_empty());
}

/// The core campaign just after its introduction, with no expansion's items in the decks.
fn with_only_the_core_box() -> Run<'static> {
    let mut run = set_up(campaign(CORE, Some(&[])), &PARTY);
    run.play(Winner::Rebels, &[]);
    run
}

#[test]
fn six_items_are_drawn_from_each_listed_tier_and_the_unsold_go_back() {
    let mut run = with_only_the_core_box();
    run.skip_to(Task::Shop);
    assert_eq!(run.tiers_on_sale(), [1; 6]);
    run.take(Choice::Done);
    assert!(
        run.state
            .cards_out()
            .all(|card| run.campaign.card(card).deck != Deck::Item)
    );
    for _ in 0..3 {
        run.play(Winner::Rebels, &[]);
    }
    run.skip_to(Task::Shop);
    assert_eq!(run.tiers_on_sale(), [[1; 6], [2; 6]].concat());
}

#[test]
fn smugglers_luck_draws_one_more_item() {
    let mut run = with_only_the_core_box();
    run.hero(0).xp = 1;
    run.skip_to(Task::SpendHeroXp);
    run.take(Choice::OfHero(0, run.card("Smuggler's Luck")));
    run.take(Choice::Done);
    assert_eq!(run.tiers_on_sale(), [1; 7]);
}

#[test]
fn an_item_is_paid_for_from_the_shared_credits() {
    let mut run = after_introduction();
    run.shop_for(&["E-11", "DH-17"]);
    run.state.rebels.credits = 599;
    assert!(run.buy_for(1, "E-11"));
    assert_eq!(run.state.rebels.credits, 199);
    assert!(run.apply(Choice::Card(run.card("DH-17"))).is_err());
    assert_eq!(run.names(&run.state.heroes[1].cards), ["Vibro-Ax", "E-11"]);
}

#[test]
fn an_item_sells_for_half_and_leaves_the_campaign() {
    let mut run = begun(CORE, &PARTY);
    let [gun, medkit, blaster] = ["Peacemaker", "Portable Medkit", "Vintage Blaster"].map(|name| run.card(name));
    run.play(Winner::Rebels, &[Gain::Card(Beneficiary::Heroes, gun)]);
    run.shop_for(&["Portable Medkit"]);
    run.buy_for(0, "Portable Medkit");
    run.state.rebels.credits = 0;
    run.take(Choice::OfHero(0, medkit));
    assert_eq!(run.state.rebels.credits, 225);
    run.take(Choice::OfHero(0, blaster));
    assert_eq!(run.state.rebels.credits, 275);
    assert!(!run.offers(Choice::OfHero(0, gun)) && run.copies_in_deck([medkit].into_iter()).is_empty());
    run.play_mission(mission(CLOCK), |game| {
        assert_eq!(
            [gun, blaster].map(|card| game.held().iter().any(|held| held.card == card)),
            [true, false]
        );
    });
}

#[test]
fn a_hero_brings_one_armor_two_weapons_and_three_equipment() {
    let shelves: [(&[&str], usize); 3] = [
        (&["Combat Coat", "Laminate Armor"], 1),
        (&["DH-17", "E-11"], 1),
        (
            &["Portable Medkit", "Survival Gear", "Slicing Tools", "Combat Visor"],
            3,
        ),
    ];

    let mut run = after_introduction();
    for (names, room) in shelves {
        run.shop_for(names);
        assert_eq!(
            names.iter().filter(|name| run.buy_for(0, name)).count(),
            room,
            "{names:?}"
        );
    }

    assert_eq!(
        run.names(&run.state.heroes[0].stowed),
        ["Laminate Armor (tier 2)", "E-11", "Combat Visor"]
    );
    let lineup = run.lineup(mission(CLOCK));
    assert_eq!(lineup.heroes[0].cards.len(), 5);
}

#[test]
fn a_hero_wears_one_helmet() {
    let mut run = after_introduction();
    // The stock cards have only one.
    let mut catalog = run.campaign.catalog.clone();
    catalog.cards[run.card("Combat Visor").index()].traits = catalog.card(run.card("Reinforced Helmet")).traits;
    run.campaign = leak(Campaign {
        catalog: leak(catalog),
        missions: Vec::new(),
        ..*run.campaign
    });
    run.shop_for(&["Reinforced Helmet", "Combat Visor"]);
    assert_eq!(
        [run.buy_for(0, "Reinforced Helmet"), run.buy_for(0, "Combat Visor")],
        [true, false]
    );
}

#[test]
fn a_modification_needs_a_free_slot_on_a_weapon_of_its_kind() {
    let mut run = after_introduction();
    let mods = [
        "Balanced Hilt",
        "Marksman Barrel",
        "Spread Barrel",
        "Tactical Display",
        "Overcharger",
    ];
    run.shop_for(&[&mods[..], &["A280"]].concat());
    run.take(Choice::OfHero(0, run.card("Vintage Blaster")));
    run.buy_for(0, "A280");
    assert_eq!(run.campaign.upgrade(run.card("A280")).unwrap().slots, 2);
    assert_eq!(mods.map(|name| run.buy_for(0, name)), [false, true, false, true, false]);

    let lineup = run.lineup(mission(CLOCK));
    assert_eq!(
        run.names(&lineup.heroes[0].cards),
        ["A280", "Marksman Barrel", "Tactical Display"]
    );
}

#[test]
fn items_are_traded_before_a_mission_but_class_and_reward_cards_are_not() {
    let mut run = begun(CORE, &PARTY);
    run.play(
        Winner::Rebels,
        &[Gain::Card(Beneficiary::Hero(0), run.card("Adrenal Implant"))],
    );
    run.shop_for(&["DH-17"]);
    run.buy_for(0, "DH-17");
    run.skip_to(Task::Equip);

    for name in ["Vintage Blaster", "Adrenal Implant"] {
        run.take(Choice::OfHero(0, run.card(name)));
        assert_eq!(
            run.options(),
            [ItemPlace::Carried(0), ItemPlace::Stowed(0)].map(Choice::Put)
        );
        run.take(Choice::Put(ItemPlace::Carried(0)));
    }

    run.take(Choice::OfHero(0, run.card("DH-17")));
    run.take(Choice::Put(ItemPlace::Carried(1)));
    assert_eq!(run.names(&run.state.heroes[1].cards), ["Vibro-Ax", "DH-17"]);
}
