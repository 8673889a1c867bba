//! Moves that would make a player laugh, which the bots must not make.

use super::{party, play_out, with_table};
use crate::army;
use crate::bots::Strategy;
use crate::compile::Library;
use crate::engine::{Game, Lineup};
use rayon::prelude::*;

const NIGHT_TRANSFER: &str = include_str!("../../../missions/night-transfer.mission");
const SHELL_GAME: &str = include_str!("../../../missions/shell-game.mission");

const YARD: &str = r#"mission "Yard"
map {
  grid """
    ..............
    ..............
    ..............
    ..............
    """
  entrance at A1
  neutral token prize at N1
}
card "Post" { health 200 }
card "Guard" {
  health 200
  speed 4
  attack ranged blue, green
}
"#;

/// What is told of each of some bot games, a decision at a time, with the typical upgrades.
fn stories(source: &str, games: u64) -> Vec<String> {
    let mut stories = Vec::new();
    with_table(source, |rule_index| {
        let mission = rule_index.mission;
        let story = |seed| {
            let mut lineup = party(mission, 4);
            match mission.has_armies {
                true => lineup = Lineup::of_armies(army::defaults(&mission.catalog)),
                false => crate::upgrades::equip(mission, &Library::stock(), &mut lineup, None, seed),
            }
            let (mut game, mut story) = (Game::new(rule_index, &lineup, seed, true), String::new());
            for choice in play_out(
                &mut Game::new(rule_index, &lineup, seed, false),
                Strategy::Bot,
                seed,
                |_| {},
            ) {
                game.apply(choice).unwrap();
                let reports = game.take_reports();
                story += &crate::narration::narrate(&game.full_view(), &reports);
            }
            story
        };
        stories = (1..=games).into_par_iter().map(story).collect();
    });
    stories
}

/// The text after each `sign`, up to the end of its activation. Panics if no story has the sign.
fn sequels<'s>(stories: &'s [String], sign: &str) -> Vec<&'s str> {
    let after = stories.iter().flat_map(|story| story.split(sign).skip(1));
    let sequels: Vec<_> = after.filter_map(|rest| rest.split(" activates.").next()).collect();
    assert!(!sequels.is_empty(), "no game has: {sign}");
    sequels
}

fn next_line(sequel: &str) -> &str {
    sequel.lines().nth(1).unwrap_or_default()
}

#[test]
fn the_rebels_do_not_read_a_secret_flag() {
    let stories = stories(SHELL_GAME, 30);
    assert!(stories.iter().any(|story| story.matches("Event: Decoy").count() > 1));
    assert!(stories.iter().any(|story| story.contains("The plates are placed at")));
}

#[test]
fn a_leap_ends_in_an_attack() {
    let source =
        format!("{YARD}setup {{ initial \"Nexu\" at J2..K3 }}\nending \"Over\" when round 3 ends {{ rebels win }}\n");
    for sequel in sequels(&stories(&source, 20), "uses Pounce.") {
        assert!(sequel.contains("Nexu 1 attacks"), "{sequel}");
    }
}

#[test]
fn nothing_is_paid_for_that_does_nothing_or_does_harm() {
    let stories = stories(NIGHT_TRANSFER, 40);
    for sequel in sequels(&stories, "uses Wookiee Fortitude.") {
        assert!(
            !sequel.lines().take(3).any(|line| line.contains("no longer Focused")),
            "{sequel}"
        );
    }
    for sequel in sequels(&stories, "uses Combat Medic.") {
        assert!(next_line(sequel).contains("recovers"), "{sequel}");
    }
    for sequel in sequels(&stories, "uses Charge.") {
        assert!(!next_line(sequel).contains("\"Attack\""), "{sequel}");
    }
}

#[test]
fn a_guard_keeps_the_post_that_bars_the_win() {
    let rules = r#"setup { initial "Guard" at M1 }
        interaction "Take" by hero with prize if no imperials adjacent to prize { discard prize }
        ending "Taken" when prize is discarded { rebels win }
        ending "Kept" when round 3 ends or all heroes are wounded { imperial wins }"#;
    let stories = stories(&format!("{YARD}{rules}\n"), 5);
    assert!(stories.iter().all(|story| story.contains("*** Kept ***")));
}

#[test]
fn defenders_go_to_what_they_defend() {
    let rules = r#"setup { special { make prize attackable by imperials with health 5 } }
        ending "Broken" when prize is destroyed { imperial wins }
        event "Reached" once when any hero is adjacent to prize { say "At the prize." }
        ending "Held" when round 3 ends { rebels win }"#;
    assert!(
        stories(&format!("{YARD}{rules}\n"), 2)
            .iter()
            .all(|story| story.contains("At the prize."))
    );
}

#[test]
fn the_figure_that_can_win_goes_first() {
    let rules = r#"setup { initial "Post" at A4 }
        ending "Out" when "Gaarkhan" enters N1..N4 { rebels win }
        ending "Late" when round 6 ends { imperial wins }"#;
    for story in stories(&format!("{YARD}{rules}\n"), 3) {
        let last_round = story.rsplit("=== Round").next().unwrap();
        assert!(
            last_round.contains("*** Out ***") && last_round.matches(" activates.").count() == 1,
            "{story}"
        );
    }
}

#[test]
fn nobody_rests_in_the_round_that_loses_the_mission() {
    let rules = r#"setup { initial "Post" at N4 }
        rule { heroes cannot move }
        rule when each round starts { heroes suffer 3 damage }
        ending "Out" when any hero enters N1..N4 { rebels win }
        ending "Late" when round 2 ends { imperial wins }"#;
    for story in stories(&format!("{YARD}{rules}\n"), 2) {
        let (first, last) = story.split_once("=== Round 2").unwrap();
        assert!(first.contains(" rests.") && !last.contains(" rests."), "{story}");
    }
}

#[test]
fn the_last_figure_does_not_destroy_itself_when_that_loses() {
    let rules = r#"setup { initial "Probe Droid" at B2 }
        rule { figures cannot activate }
        rule when mission starts { "Probe Droid" suffers 4 damage }
        ending "Late" when round 3 ends { imperial wins }"#;
    let source = format!("{YARD}{rules}\n");
    let blasts = |source: &str| {
        stories(source, 5)
            .iter()
            .filter(|story| story.contains("uses Self-Destruct"))
            .count()
    };
    assert!(blasts(&source) > 0);
    assert_eq!(
        blasts(&format!(
            "{source}ending \"Clear\" when all imperials are defeated {{ rebels win }}\n"
        )),
        0
    );
}

#[test]
fn no_strain_is_paid_for_a_shot_that_cannot_reach() {
    for sequel in sequels(&stories(SHELL_GAME, 40), "uses Quick Draw.") {
        let distance = sequel
            .split_once("at distance ")
            .and_then(|(_, rest)| rest.split_once('.'));
        assert!(
            distance.is_none_or(|(distance, _)| distance.parse::<u8>().unwrap() <= 4),
            "{sequel}"
        );
    }
}

#[test]
fn the_empire_shoots_the_ally_who_is_about_to_win() {
    let stories = stories(NIGHT_TRANSFER, 40);
    let freed: Vec<_> = stories
        .iter()
        .filter(|story| story.contains("Event: Jailbreak"))
        .collect();
    let hunted = freed
        .iter()
        .filter(|story| story.contains("attacks Navigator Oska"))
        .count();
    assert!(3 * hunted > 2 * freed.len(), "{hunted} of {}", freed.len());
}

#[test]
fn an_army_does_not_shoot_its_own_tokens() {
    let source = include_str!("../../../missions/infiltration-games.mission");
    with_table(source, |rule_index| {
        let lineup = Lineup::of_armies(army::defaults(&rule_index.mission.catalog));
        let mut attacks = 0;
        for seed in 1..=10 {
            play_out(
                &mut Game::new(rule_index, &lineup, seed, false),
                Strategy::Bot,
                seed,
                |game| {
                    if let Some((roll, attack)) = game.attack_roll().zip(game.attack()) {
                        assert_ne!(
                            game.side_of(attack.target),
                            Some(game.figure(roll.roller).side),
                            "seed {seed}: {:?} by {:?}",
                            attack.target,
                            attack
                                .used
                                .iter()
                                .map(|&key| &game.rule_index().rule(key).title)
                                .collect::<Vec<_>>()
                        );
                        attacks += u32::from(attack.target.object().is_some());
                    }
                },
            );
        }
        assert!(attacks > 0);
    });
}

#[test]
fn a_command_card_is_played_only_to_some_end() {
    let stories = stories(include_str!("../../../missions/reprogrammed.mission"), 60);
    let played = |card: &str| {
        let resolved = sequels(&stories, &format!("plays {card} on")).into_iter();
        resolved.filter(|sequel| !sequel.contains("Comm Disruption"))
    };
    played("Marksman").for_each(|sequel| assert!(sequel.contains(" attacks "), "{sequel}"));
    played("Fleet Footed").for_each(|sequel| assert!(sequel.contains(" moves "), "{sequel}"));
    played("Data Theft").for_each(|sequel| assert!(!sequel.contains("Son of Skywalker this round"), "{sequel}"));
    // A token that is picked up is not named by the place of its carrier.
    sequels(&stories, "picks up the remote")
        .iter()
        .for_each(|sequel| assert!(sequel.starts_with(".\n"), "{sequel}"));
}
