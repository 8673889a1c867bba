//! Campaign set-up: the party, the Imperial class, and the Agenda and side mission decks.

use super::*;
use crate::campaign::Status;
use crate::model::CardColour;

#[test]
fn two_to_four_heroes_take_their_starting_cards() {
    let mut run = Run::new(campaign(CORE, None), 1);
    run.take(Choice::Done);
    for (size, name) in PARTY.into_iter().enumerate() {
        assert_eq!(run.offers(Choice::Done), size >= 2);
        run.take(Choice::Card(run.card(name)));
        assert!(!run.offers(Choice::Card(run.card(name))));
    }
    assert_eq!(run.options(), [Choice::Done]);
    assert_eq!(run.names(&run.state.heroes[0].cards), ["Vintage Blaster"]);
    assert_eq!(run.names(&run.state.heroes[1].cards), ["Vibro-Ax"]);
}

#[test]
fn the_imperial_class_brings_its_basic_card() {
    let mut run = Run::new(campaign(CORE, None), 1);
    run.skip_to(Task::ChooseClass);
    assert_eq!(run.options().len(), 12);
    run.take(run.options()[0]);
    assert_eq!(run.state.imperial.class, "Military Might");
    assert_eq!(run.names(&run.state.imperial.cards), ["Show of Force"]);
}

#[test]
fn nemeses_starts_with_two_cards_and_two_villains() {
    let mut run = Run::new(campaign(CORE, None), 1);
    run.skip_to(Task::ChooseClass);
    run.take(Choice::Set(run.card("Inspirational")));
    assert_eq!(run.names(&run.state.imperial.cards), ["Inspirational", "Powerful Foes"]);

    let villains = [run.card("Darth Vader"), run.card("IG-88")];
    assert!(!run.options().contains(&Choice::Card(villains[1])));
    for villain in villains {
        run.take(Choice::Card(villain));
    }
    assert_eq!(run.state.imperial.villains, villains);
}

#[test]
fn six_of_the_sets_make_an_agenda_deck_of_eighteen() {
    let mut run = Run::new(campaign(CORE, None), 1);
    run.skip_to(Task::ChooseAgendaSets);
    assert_eq!(run.options().len(), 42);

    let mut run = Run::new(campaign(CORE, Some(&[])), 1);
    run.play(Winner::Rebels, &[]);
    assert_eq!((run.state.imperial.agenda_sets.len(), run.agenda_deck().len()), (6, 18));
}

#[test]
fn the_side_deck_has_the_partys_red_cards_four_green_and_four_gray() {
    let run = begun(CORE, &["Jyn Odan", "Gaarkhan"]);
    let of = |run: &Run, colour| -> Vec<String> {
        let entries = run
            .state
            .missions
            .side_deck
            .iter()
            .map(|&id| run.campaign.outline.entry(id));
        entries
            .filter(|entry| entry.colour == colour)
            .map(|entry| entry.title.clone())
            .collect()
    };
    assert_eq!(of(&run, CardColour::Red), ["High Moon", "Indebted"]);
    assert_eq!(
        [CardColour::Green, CardColour::Gray].map(|colour| of(&run, colour).len()),
        [4, 4]
    );

    let shown = Status::new(&run, true).text() + &run.clone().take_news(true);
    assert!(
        of(&run, CardColour::Gray).iter().all(|title| !shown.contains(title)),
        "{shown}"
    );
}

#[test]
fn the_heroes_choose_among_more_than_four_green_cards() {
    let mut run = Run::new(
        campaign(&format!("{CORE}green side mission \"Fifth\" at the table"), None),
        1,
    );
    run.skip_to(Task::ChooseGreenMissions);
    assert_eq!(run.options().len(), 5);
    run.take(Choice::Mission(run.id("Fifth")));
    run.skip_to(Task::MissionStage);

    let deck = &run.state.missions.side_deck;
    assert_eq!(
        deck.iter()
            .filter(|&&id| run.campaign.outline.entry(id).colour == CardColour::Green)
            .count(),
        4
    );
    assert!(deck.contains(&run.id("Fifth")));
}

#[test]
fn a_packs_cards_join_only_with_their_boxes() {
    let with = |boxes: &[&str]| {
        let campaign = campaign(
            CORE,
            Some(leak(boxes.iter().map(|&key| key.to_owned()).collect::<Vec<_>>())),
        );
        let gray = campaign
            .side_cards()
            .contains(&campaign.find_mission("Into the Unknown").unwrap());
        (campaign.sets(Deck::Agenda).len(), gray)
    };
    assert_eq!(with(&[]), (7, false));
    assert_eq!(with(&["stormtroopers", "the-bespin-gambit"]), (10, false));
    assert_eq!(with(&["isb-infiltrators"]), (8, false));
    assert_eq!(with(&["isb-infiltrators", "the-bespin-gambit"]), (10, true));
}

#[test]
fn a_small_party_is_legendary_or_heroic() {
    for (size, legendary, heroic) in [(2, 2, 0), (3, 0, 3), (4, 0, 0)] {
        let run = begun(CORE, &PARTY[..size]);
        let text = Status::new(&run, false).text();
        assert_eq!(
            (text.matches("Legendary").count(), text.matches("Heroic").count()),
            (legendary, heroic)
        );
    }
}

#[test]
fn bespin_starts_with_xp_credits_and_a_tier_one_sale() {
    let mut run = set_up(campaign(BESPIN, Some(&[])), &PARTY[..3]);
    assert_eq!(
        (run.state.rebels.credits, run.hero(0).xp, run.state.imperial.xp),
        (1200, 3, 3)
    );
    assert!(run.state.missions.side_deck.is_empty());
    run.skip_to(Task::Shop);
    assert!(
        run.state
            .rebels
            .on_sale
            .iter()
            .all(|&card| run.campaign.upgrade(card).unwrap().tier == Some(1))
    );
    assert_eq!(run.state.rebels.on_sale.len(), 6);
    run.skip_to(Task::BuyAgendas);
    assert_eq!(run.options(), [Choice::Done]);
    run.play(Winner::Rebels, &[]);

    let is_mission = |card| {
        run.campaign
            .card(card)
            .abilities
            .iter()
            .any(|it| it.name == "Impounded")
    };
    assert!(run.agenda_deck().len() < 18 && !run.agenda_deck().into_iter().any(is_mission));
}
