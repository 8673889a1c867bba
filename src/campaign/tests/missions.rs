//! The mission stage: the order of missions, what is brought to them, and their rewards.

use super::*;
use crate::bots::Player;
use crate::engine::{CardIndex, Game, Question, RuleIndex};
use crate::model::{MissionKind, Side};
use crate::narration::names;

impl Run<'static> {
    /// Has bots play `mission` in place of the next mission, after `meddle` has seen the opening position.
    pub(super) fn play_mission(&mut self, mission: &'static Mission, meddle: impl FnOnce(&mut Game)) {
        self.skip_until(|task| matches!(task, Task::Play { .. }));
        let (card_index, lineup) = (CardIndex::new(&Library::stock()), self.lineup(mission));
        let rule_index = RuleIndex::new(mission, &card_index);
        let mut game = Game::new(&rule_index, &lineup, 1, true);
        meddle(&mut game);
        let mut players = Side::PLAYERS.map(|side| Player::new(Strategy::Bot, side, 1));
        while let Some(decision) = game.decision() {
            players[decision.side.unwrap().player() as usize]
                .play(&mut game)
                .unwrap();
        }
        self.finish(&MissionResult::of_game(self.campaign, &game).unwrap());
    }
}

#[test]
fn the_core_log_runs_from_aftermath_to_a_finale() {
    let (mut run, mut seen) = (begun(CORE, &PARTY), Vec::new());
    while run.task().is_some() {
        let title = run.play(Winner::Imperial, &[]);
        seen.push(format!(
            "{} {}",
            run.campaign.outline.entry(run.id(title)).kind,
            run.threat_level()
        ));
    }
    let log = "introduction 2, side 2, story 3, side 3, story 4, side 4, side 4, story 5, side 5, story 6, finale 6";
    assert_eq!(seen.join(", "), log);
    assert_eq!(run.campaign.title(run.state.played[0].mission), "Aftermath");
}

#[test]
fn only_the_finale_decides_the_campaign() {
    let mut run = begun(BESPIN, &PARTY);
    for _ in 0..3 {
        run.play(Winner::Imperial, &[]);
        assert_eq!(run.winner(), None);
    }
    assert_eq!(run.play(Winner::Rebels, &[]), "Hostile Takeover");
    assert_eq!((run.winner(), run.task()), (Some(Winner::Rebels), None));
}

#[test]
fn a_mission_is_followed_by_the_rebel_and_then_the_imperial_upgrade_stage() {
    let mut run = after_introduction();
    run.skip_until(|task| task.opens_stage());
    assert_eq!(
        run.state.to_do,
        [Task::RebelUpgrades, Task::ImperialUpgrades, Task::MissionStage]
    );
}

#[test]
fn two_side_missions_are_active_and_one_that_is_played_is_replaced() {
    let mut run = after_introduction();
    let (first, deck) = (run.active(), run.state.missions.side_deck.len());
    assert_eq!((first.len(), deck), (2, 10));
    run.skip_to(Task::ChooseMission);
    assert_eq!(run.active().len(), 3, "the story mission is active too");
    assert_eq!(
        run.options(),
        first
            .iter()
            .map(|title| Choice::Mission(run.id(title)))
            .collect::<Vec<_>>()
    );

    let played = run.play(Winner::Rebels, &[]);
    assert_eq!((run.active().len(), run.state.missions.side_deck.len()), (3, deck - 1));
    assert!(!run.active().contains(&played) && !run.state.missions.side_deck.contains(&run.id(played)));
    run.skip_to(Task::ChooseMission);
    assert!(
        matches!(run.options()[..], [Choice::Mission(id)] if run.campaign.outline.entry(id).kind == MissionKind::Story)
    );
    run.play(Winner::Rebels, &[]);
    assert_eq!(
        run.state.missions.side_deck.len(),
        deck - 1,
        "a story mission draws no card"
    );
}

#[test]
fn a_game_pays_its_ending_its_rewards_and_fifty_credits_a_crate() {
    let source = include_str!("../../../tests/fixtures/paying.mission");
    let mut run = begun(CORE, &PARTY[..2]);
    (run.state.rebels.credits, run.state.imperial.influence) = (7, 1);
    run.play_mission(leak(compile(source, &Library::stock().catalog).mission), |_| {});
    assert_eq!(run.state.rebels.credits, 7 + 2 * 100 + 2 * 50);
    assert_eq!(
        (
            run.hero(0).xp,
            run.hero(1).xp,
            run.state.imperial.xp,
            run.state.imperial.influence
        ),
        (1, 1, 1, 3)
    );
    assert_eq!(run.names(&run.state.rebels.allies), ["Han Solo, Scoundrel"]);
    assert!(run.active().contains(&"Under Siege"));

    // Wounds and Supply cards stay behind.
    assert_eq!(run.names(&run.state.heroes[0].cards), ["Vintage Blaster"]);
    run.play_mission(mission(CLOCK), |game| {
        assert!(
            game.heroes()
                .map(|id| game.figure(id))
                .all(|hero| (hero.damage, hero.wounded) == (0, false))
        );
        assert!(
            game.held()
                .iter()
                .all(|held| game.mission().card(held.card).deck != Deck::Supply)
        );
    });
}

#[test]
fn a_mission_starts_in_round_one_with_no_threat_at_the_stages_level() {
    let mut run = begun(BESPIN, &PARTY);
    run.play_mission(mission(CLOCK), |game| {
        assert_eq!((game.round(), game.threat(), game.lineup().threat_level), (1, 0, 3))
    });
}

#[test]
fn the_empire_picks_open_groups_and_the_heroes_then_stand_nearest_the_entrance() {
    let mut run = begun(CORE, &PARTY);
    run.play_mission(mission(&format!("{CLOCK}setup {{ open groups 2 }}")), |game| {
        let (mut picked, mut options) = (0, Vec::new());
        while let Some(decision) = game.decision().filter(|it| !matches!(it.question, Question::Activate)) {
            game.options(&mut options);
            if matches!(decision.question, Question::OpenGroup) {
                assert!(decision.side == Some(Side::Imperial) && game.heroes().all(|id| !game.figure(id).on_map()));
                picked += 1;
            }
            game.apply(options[0]).unwrap();
        }
        let place = |id| names::position(game, game.figure(id).position.unwrap(), game.figure(id).size);
        assert_eq!(
            (picked, game.heroes().map(place).collect::<Vec<_>>().join(" ")),
            (2, "A1 B1 C1 D1".to_owned())
        );
    });
}

#[test]
fn no_hero_goes_again_until_each_has_gone() {
    begun(CORE, &PARTY[..2]).play_mission(mission(CLOCK), |game| {
        let (mut turns, mut options) = (Vec::new(), Vec::new());
        while let Some(decision) = game.decision() {
            game.options(&mut options);
            if let Question::Turn(hero) = decision.question {
                turns.push(hero.index());
                options = vec![crate::engine::Choice::Done];
            }
            game.apply(options[0]).unwrap();
        }
        assert_eq!(turns, [0, 1, 0, 1]);
    });
}

#[test]
fn allies_and_villains_come_only_once_earned() {
    let (mut run, small) = (begun(CORE, &PARTY), mission(CLOCK));
    let [luke, vader] = ["Luke Skywalker, Hero of the Rebellion", "Darth Vader"].map(|name| run.card(name));
    run.skip_to(Task::ChooseAlly);
    assert_eq!(run.options(), [Choice::Done]);
    assert!(!run.lineup(small).recruits.contains(&vader));
    run.play(
        Winner::Rebels,
        &[
            Gain::Card(Beneficiary::Heroes, luke),
            Gain::Card(Beneficiary::Imperial, vader),
        ],
    );
    run.skip_to(Task::ChooseAlly);
    run.take(Choice::Card(luke));
    assert!(run.lineup(small).ally == Some(luke) && run.lineup(small).recruits.contains(&vader));
    assert!(
        !run.lineup(mission(&format!("{CLOCK}setup {{ bans \"Darth Vader\" }}")))
            .recruits
            .contains(&vader)
    );
}

#[test]
fn an_ally_who_is_earned_twice_brings_the_elite_card() {
    let mut run = begun(CORE, &PARTY);
    let prize = Gain::Card(Beneficiary::Heroes, run.card("Rebel Trooper"));
    run.play(Winner::Rebels, &[prize.clone(), prize.clone(), prize]);
    assert_eq!(
        run.names(&run.state.rebels.allies),
        ["Rebel Trooper", "elite Rebel Trooper"]
    );
}

#[test]
fn reward_cards_go_into_later_missions() {
    let mut run = begun(CORE, &PARTY);
    let [recon, gun, training, implant] =
        ["Rebel Recon", "Peacemaker", "501st Training", "Adrenal Implant"].map(|name| run.card(name));
    let absent = run.card("Shadow Suit");
    run.play(
        Winner::Rebels,
        &[recon, gun, training, implant, absent].map(|card| Gain::Card(Beneficiary::Heroes, card)),
    );
    run.take(Choice::Put(crate::campaign::rules::gear::ItemPlace::Carried(2)));
    run.play_mission(mission(CLOCK), |game| {
        let is_held = |card| game.held().iter().any(|held| held.card == card);
        assert_eq!(
            [recon, gun, training, implant, absent].map(is_held),
            [true, true, true, true, false]
        );
        assert_eq!(
            [0, 2].map(|hero| game.lineup().heroes[hero].cards.clone()),
            [[gun], [implant]]
        );
    });
}

#[test]
fn every_printed_reward_is_a_card() {
    let campaign = campaign(CORE, None);
    let rewards = campaign
        .outline
        .ids()
        .flat_map(|id| Side::PLAYERS.map(|side| campaign.printed_rewards(id, side)));
    let rewards: Vec<Gain> = rewards.flatten().collect();
    assert_eq!(rewards.len(), 15 + 6);
    assert!(rewards.iter().all(|gain| matches!(gain, Gain::Card(..))), "{rewards:?}");
}

#[test]
fn a_forced_mission_comes_at_once_and_takes_no_stage() {
    let mut run = begun(CORE, &PARTY);
    let mut result = MissionResult::of_table(Winner::Imperial, Vec::new());
    result.lead_to(run.id("Captured"), true);
    run.finish(&result);
    assert!(matches!(run.task(), Some(Task::ForcedMission { .. })));
    assert_eq!(
        (run.play(Winner::Rebels, &[]), run.threat_level(), run.state.stage),
        ("Captured", 2, 1)
    );
    assert_eq!(
        run.state.to_do,
        [
            Task::NameNextMission,
            Task::RebelUpgrades,
            Task::ImperialUpgrades,
            Task::MissionStage
        ]
    );
}

#[test]
fn into_the_unknown_follows_bespins_second_mission_if_all_agree() {
    for (first, second) in [
        (Winner::Rebels, "Reclassified"),
        (Winner::Imperial, "Panic in the Streets"),
    ] {
        let mut run = begun(BESPIN, &PARTY);
        assert_eq!(
            [run.play(first, &[]), run.play(Winner::Rebels, &[])],
            ["Reclamation", second]
        );
        run.take(Choice::Done);
        assert_eq!(
            run.task(),
            Some(Task::AgreeToMission {
                mission: run.id("Into the Unknown")
            })
        );
        assert_eq!(run.clone().play(Winner::Rebels, &[]), "Freedom Fighters");
        run.take(Choice::Agree);
        assert_eq!(run.play(Winner::Rebels, &[]), "Into the Unknown");
        assert_eq!(run.task(), Some(Task::RebelUpgrades));
        assert_eq!(
            [(); 2].map(|()| run.play(Winner::Rebels, &[])),
            ["Freedom Fighters", "Cloud City's Secret"]
        );
    }
}

#[test]
fn a_campaign_has_only_the_printed_number_of_groups() {
    let run = begun(CORE, &PARTY);
    let copies = |name| run.campaign.card(run.card(name)).copies;
    let groups = [
        "Stormtrooper",
        "elite Stormtrooper",
        "ISB Infiltrator",
        "elite ISB Infiltrator",
    ];
    assert_eq!(groups.map(copies), [2, 1, 1, 1]);
}
