//! The rules and the perks of cards that the expansions add to campaigns.

use super::*;
use crate::campaign::rules::gear::ItemPlace;
use crate::engine::{CardIndex, Game, Lineup, Question, RuleIndex};
use crate::model::SourceFile;

const PACK: &str = r#"
[rewards.tool-belt]
name = "Tool Belt"
perks = ["extra-slot"]

[rewards.flash-charge]
name = "Flash Charge"
perks = ["single-use"]

[items.heirloom]
name = "Heirloom"
kind = "equipment"
tier = 1
credits = 100
perks = ["never-sold"]

[items.graft]
name = "Graft"
kind = "equipment"
tier = 1
credits = 100
perks = ["bound"]

[agendas.tithe]
name = "Tithe"
owner = "Tithes"
agenda = { influence = 1, kind = "ongoing", income = 2, time_period = [4, 5] }

[mission_cards.late-errand]
name = "Late Errand"
time_period = [4, 5]

[supplies.strongbox]
name = "Strongbox"
perks = ["kept"]
trade = { with = "Brass Key", reward = "Tool Belt" }

[supplies.brass-key]
name = "Brass Key"
perks = ["kept"]
"#;

const STAGES: &str = r#"
stages {
  introduction, threat level 2, items tier 1
  story, threat level 2, items tier 1
  story, threat level 2
  finale, threat level 2
}
introduction mission "Start" at the table {
  unlock "Left"
  unlock "Right"
}
story mission "Left" at the table { unlock "Middle" }
story mission "Right" at the table { unlock "Middle" }
story mission "Middle" at the table { unlock "End" }
finale mission "End" at the table
side mission "Late Errand" at the table
"#;

fn library() -> &'static Library {
    let pack = SourceFile {
        name: "pack.toml".to_owned(),
        text: PACK.into(),
    };
    let library = leak(Library::with_packs(vec![pack]));
    assert!(library.findings.is_empty(), "{:?}", library.findings);
    library
}

/// A run with the cards of [`PACK`], and with these lines as its `rules`.
fn with_rules(rules: &str) -> Run<'static> {
    let source = format!("campaign \"Small\"\nrules {{\n{rules}\n}}{STAGES}");
    set_up(campaign_of(&library().catalog, &source, None), &PARTY)
}

/// A run in which the first hero has won these cards in the introduction.
fn having_won(names: &[&str]) -> Run<'static> {
    let mut run = with_rules("");
    let gain = |name: &&str| Gain::Card(Beneficiary::Hero(0), run.card(name));
    let gains: Vec<Gain> = names.iter().map(gain).collect();
    run.play(Winner::Rebels, &gains);
    run
}

#[test]
fn an_extra_slot_takes_one_more_modification() {
    let modifications = ["Marksman Barrel", "Tactical Display", "Overcharger"];
    let fitted = |first: &[&str]| having_won(&[first, &modifications].concat()).hero(0).fitted.len();
    assert_eq!(fitted(&["Tool Belt"]), fitted(&[]) + 1);
}

#[test]
fn a_card_that_is_never_sold_can_still_be_traded_and_a_bound_one_cannot() {
    let mut run = having_won(&["Heirloom", "Graft", "Survival Gear"]);
    let cards = ["Heirloom", "Graft", "Survival Gear"].map(|name| Choice::OfHero(0, run.card(name)));
    run.skip_to(Task::Shop);
    assert_eq!(cards.map(|card| run.offers(card)), [false, false, true]);
    run.skip_to(Task::Equip);
    assert_eq!(cards.map(|card| run.offers(card)), [true, false, true]);
}

#[test]
fn a_card_is_not_bound_until_it_is_carried() {
    let mut run = having_won(&[]);
    let graft = run.card("Graft");
    run.put(graft, ItemPlace::Stowed(0));
    run.skip_to(Task::Shop);
    assert!(run.offers(Choice::OfHero(0, graft)));
}

#[test]
fn a_single_use_card_stays_until_it_is_used() {
    let mut run = having_won(&["Flash Charge"]);
    let card = run.card("Flash Charge");
    run.play(Winner::Rebels, &[]);
    assert!(run.hero(0).cards.contains(&card));
    run.finish(&MissionResult {
        played: vec![card],
        ..MissionResult::default()
    });
    assert!(!run.hero(0).cards.contains(&card));
}

#[test]
fn an_agenda_pays_its_income_in_each_later_upgrade_stage() {
    let mut run = having_won(&[]);
    run.purchase_agenda("Tithe");
    assert_eq!(run.state.imperial.influence, 0);
    for influence in [2, 4] {
        run.play(Winner::Rebels, &[]);
        run.skip_to(Task::BuyAgendas);
        assert_eq!(run.state.imperial.influence, influence);
    }
}

#[test]
fn r176_a_time_period_leaves_out_the_cards_of_other_times() {
    for (rules, is_used) in [("", true), ("time period 3", false), ("time period 5", true)] {
        let mut run = with_rules(rules);
        let errand = run.id("Late Errand");
        assert_eq!(run.state.missions.side_deck.contains(&errand), is_used, "{rules}");

        run.state.imperial.agenda_sets.clear();
        let tithes = Choice::Set(run.card("Tithe"));
        assert_eq!(run.agenda_set_options().contains(&tithes), is_used, "{rules}");
    }
}

#[test]
fn r180_choosing_a_story_mission_may_discard_the_others() {
    for (rules, stays) in [("", true), ("story missions expire", false)] {
        let mut run = with_rules(rules);
        run.play(Winner::Rebels, &[]);
        run.choose_mission("Left");
        assert_eq!(run.active().contains(&"Right"), stays, "{rules}");
    }
}

#[test]
fn r185_a_barred_villain_is_not_earned() {
    let mut run = with_rules("no villain \"Jabba the Hutt\"");
    let villains = ["Jabba the Hutt", "IG-88"].map(|name| run.card(name));
    run.play(
        Winner::Imperial,
        &villains.map(|card| Gain::Card(Beneficiary::Imperial, card)),
    );
    assert_eq!(run.state.imperial.villains, villains[1..]);
}

/// The threat as each round's first figure is to activate, if nobody does anything.
fn threat_by_round(mission: &Mission, lineup: &Lineup) -> Vec<i32> {
    let card_index = CardIndex::new(&Library::stock());
    let rule_index = RuleIndex::new(mission, &card_index);
    let mut game = Game::new(&rule_index, lineup, 1, false);
    let (mut threats, mut options) = (Vec::new(), Vec::new());
    while let Some(decision) = game.decision() {
        if matches!(decision.question, Question::Activate) && threats.len() < game.round() as usize {
            threats.push(game.threat());
        }
        game.options(&mut options);
        game.apply(*options.last().unwrap()).unwrap();
    }
    threats
}

#[test]
fn r183_half_of_an_allys_threat_comes_in_the_rounds_that_follow() {
    let small = mission("ending \"Held\" when round 5 ends { rebels win }");
    for (rules, threats) in [
        ("", [5, 7, 9, 11, 13]),
        ("rules { delayed ally threat }", [3, 7, 11, 13, 15]),
    ] {
        let run = begun(&format!("campaign \"Small\"\n{rules}{STAGES}"), &PARTY);
        let ally = run.card("Rebel Saboteur");
        assert_eq!(small.card(ally).figure.as_ref().unwrap().cost, 5);
        let lineup = Lineup {
            ally: Some(ally),
            threat_level: 2,
            ..run.lineup(small)
        };
        assert_eq!(threat_by_round(small, &lineup), threats, "{rules}");
    }
}

#[test]
fn r170_kept_supply_cards_stay_out_of_the_deck_and_are_traded_once() {
    let library = library();
    let source = format!(
        "mission \"Find\"\nmap {{\ngrid \"........\"\nentrance at A1\n}}\n{}",
        "rule when mission starts { \"Jyn Odan\" gains \"Strongbox\" }\nending \"Done\" when round 1 starts { rebels win }"
    );
    let mission = compile(&source, &library.catalog).mission;
    let mut run = with_rules("");
    let [strongbox, key] = ["Strongbox", "Brass Key"].map(|name| run.campaign.find(name, &[Deck::Supply]).unwrap());

    let (card_index, lineup) = (CardIndex::new(library), run.lineup(&mission));
    let rule_index = RuleIndex::new(&mission, &card_index);
    let (mut game, mut options) = (Game::new(&rule_index, &lineup, 1, false), Vec::new());
    while game.decision().is_some() {
        game.options(&mut options);
        game.apply(options[0]).unwrap();
    }
    run.finish(&MissionResult::of_game(run.campaign, &game).unwrap());
    let deck = run.lineup(&mission).supplies.unwrap();
    assert!(!deck.contains(&strongbox) && deck.contains(&key));
    assert_eq!(run.supplies_held(), [strongbox]);

    for _ in 0..2 {
        run.play(Winner::Rebels, &[Gain::Card(Beneficiary::Heroes, key)]);
        assert_eq!(run.state.rebels.cards, [run.card("Tool Belt")]);
        assert!(run.supplies_held().is_empty());
    }
    assert!(!run.lineup(&mission).supplies.unwrap().contains(&key));
}

#[test]
fn the_locked_chest_and_the_missing_key_bring_hondos_treasure() {
    let mut run = with_rules("");
    let found = ["Missing Key", "Locked Chest"].map(|name| run.campaign.find(name, &[Deck::Supply]).unwrap());
    run.play(Winner::Rebels, &found.map(|card| Gain::Card(Beneficiary::Heroes, card)));
    assert!(run.state.cards_out().any(|card| card == run.card("Hondo's Treasure")));
}
