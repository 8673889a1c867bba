//! Whole games: what must hold however they are played, and the order of play, which playtests do not enforce.

mod class_cards;
mod lineups;
mod manners;
mod objectives;
mod routes;
mod skirmishes;

use super::quick::{includes_attack, only_moves};
use super::{Player, Strategy};
use crate::compile::{Library, compile};
use crate::engine::{CardIndex, Choice, Game, Lineup, Outcome, Question, RuleIndex, Zone};
use crate::model::{Mission, Side, Sort};
use lineups::{USUAL_GAMES, random_lineup};
use rayon::prelude::*;

const SHIPPED: [&str; 3] = [
    include_str!("../../../missions/tutorial.mission"),
    include_str!("../../../missions/bunker-buster.mission"),
    include_str!("../../../missions/into-the-unknown.mission"),
];

pub(super) fn with_table(source: &str, test: impl FnOnce(&RuleIndex)) {
    let library = Library::stock();
    let compiled = compile(source, &library.catalog);
    assert!(
        !compiled.findings.iter().any(|finding| finding.is_error()),
        "{:?}",
        compiled.findings
    );
    test(&RuleIndex::new(&compiled.mission, &CardIndex::new(&library)));
}

pub(super) fn party(mission: &Mission, heroes: usize) -> Lineup {
    Lineup::new(mission, &Lineup::default_heroes(mission)[..heroes], None)
}

/// Plays to the end, calling `inspect` before each decision. Returns the choices.
pub(super) fn play_out(game: &mut Game, strategy: Strategy, seed: u64, mut inspect: impl FnMut(&Game)) -> Vec<Choice> {
    let mut players = Side::PLAYERS.map(|side| Player::new(strategy, side, seed));
    let mut choices = Vec::new();
    while let Some(&decision) = game.decision() {
        inspect(game);
        let player = &mut players[decision.side.unwrap() as usize];
        choices.push(
            player
                .play(game)
                .unwrap_or_else(|why| panic!("seed {seed}: {why:?} at {:?}", decision.question)),
        );
    }
    assert!(game.outcome().is_some(), "seed {seed}: no decision and no outcome");
    choices
}

#[test]
fn a_thousand_random_games_of_each_shipped_mission_end() {
    for source in SHIPPED {
        with_table(source, |rule_index| {
            (0..1000).into_par_iter().for_each(|seed| {
                let lineup = party(rule_index.mission, 2 + seed as usize % 3);
                let mut game = Game::new(rule_index, &lineup, seed, false);
                play_out(&mut game, Strategy::Random, seed, |_| {});
                // Only a mission with no clock can run out of rounds.
                assert!(
                    matches!(game.outcome(), Some(Outcome::Ending(_))) || !rule_index.mission.has_threat(),
                    "seed {seed}: {:?}",
                    game.outcome()
                );
            });
        });
    }
}

fn assert_invariants(game: &Game, seed: u64) {
    assert!(
        (0..=20).contains(&game.threat()),
        "seed {seed}: threat {}",
        game.threat()
    );
    for group in game.groups() {
        let card = game.mission().card(group.card);
        let copies = game
            .groups()
            .iter()
            .filter(|other| other.card == group.card && other.origin.is_none())
            .count();
        assert!(
            copies <= card.copies.into(),
            "seed {seed}: {copies} copies of {}",
            card.name
        );
        let fielded = group.figures.iter().filter(|&&id| game.figure(id).is_fielded()).count();
        assert!(
            fielded <= game.rule_index().profile(group.card).figures.into()
                && (fielded == 0 || group.zone == Zone::Table),
            "seed {seed}: {group:?}"
        );
    }
    // Figures share a space only in passing, and never when one is about to act.
    if matches!(
        game.decision().map(|decision| decision.question),
        Some(Question::Activate | Question::Turn(_))
    ) {
        let mut spaces: Vec<_> = game
            .figure_ids()
            .filter(|&id| game.figure(id).on_map() && !game.figure(id).shares_space)
            .flat_map(|id| game.covers(id.into()))
            .copied()
            .collect();
        spaces.sort_unstable();
        assert!(
            spaces.windows(2).all(|pair| pair[0] != pair[1]),
            "seed {seed}: two figures rest in one space"
        );
    }
}

/// `HOLOTABLE_GAMES` asks for a longer run.
#[test]
fn random_parties_upgrades_and_open_groups_keep_the_invariants() {
    let games = std::env::var("HOLOTABLE_GAMES").map_or(USUAL_GAMES, |games| games.parse().unwrap());
    for source in SHIPPED {
        with_table(source, |rule_index| {
            (0..games).into_par_iter().for_each(|seed| {
                let lineup = random_lineup(rule_index.mission, seed);
                let strategy = if seed % 4 == 0 { Strategy::Bot } else { Strategy::Random };
                let mut game = Game::new(rule_index, &lineup, seed, false);
                let choices = play_out(&mut game, strategy, seed, |game| assert_invariants(game, seed));
                assert!(
                    matches!(
                        game.outcome(),
                        Some(Outcome::Ending(_) | Outcome::Unfinished(crate::engine::Stall::RoundLimit))
                    ),
                    "seed {seed}: {:?}",
                    game.outcome()
                );

                let mut replay = Game::new(rule_index, &lineup, seed, true);
                choices.into_iter().for_each(|choice| replay.apply(choice).unwrap());
                let state = |game: &Game| {
                    format!(
                        "{:?}",
                        (
                            game.figures(),
                            game.groups(),
                            game.objects(),
                            game.held(),
                            game.fired(),
                            game.threat(),
                            game.round(),
                            game.outcome()
                        )
                    )
                };
                assert_eq!(state(&replay), state(&game), "seed {seed}");
                let reports = replay.take_reports();
                assert!(crate::narration::narrate(&replay.full_view(), &reports).contains("=== Round 1 ==="));
            });
        });
    }
}

const ARENA: &str = r#"mission "Arena"
map {
  grid """
    ........
    ........
    ........
    """
  entrance at A1, A2, A3, B1
  point red at E1
}
card "Post" { health 5 }
setup {
  initial "Post" at H1
  initial "Post" at H2
  initial "Post" at H3
  initial "Post" at G1
  reserved "Post" as late
}
ending "Over" when round 2 ends { rebels win }
"#;

/// Who activates in each round when everyone takes the first option and does nothing: a hero's initial, or `i`.
fn order_of_play(extra_rules: &str, heroes: usize, kind: &str) -> String {
    let mut order = String::new();
    with_table(&format!("{ARENA}kind {kind}\n{extra_rules}"), |rule_index| {
        let lineup = party(rule_index.mission, heroes);
        let (mut game, mut options, mut round) = (Game::new(rule_index, &lineup, 1, false), Vec::new(), 1);
        while let Some(&decision) = game.decision() {
            game.options(&mut options);
            let choice = if matches!(decision.question, Question::Turn(_)) {
                Choice::Done
            } else {
                options[0]
            };
            if let Choice::Activate(id) = choice {
                order.extend((std::mem::replace(&mut round, game.round()) != game.round()).then_some(' '));
                order += if game.figure(id).is_hero {
                    &rule_index.mission.card(game.figure(id).card).name[..1]
                } else {
                    "i"
                };
            }
            game.apply(choice).unwrap();
        }
    });
    order
}

#[test]
fn q1_r9_sides_alternate_and_the_longer_side_plays_on() {
    assert_eq!(order_of_play("", 2, "tutorial"), "DiFiii DiFiii");
}

#[test]
fn r83_r84_two_heroes_each_go_twice_but_not_before_both_have_gone() {
    assert_eq!(order_of_play("", 2, "side"), "DiFiDiFi DiFiDiFi");
}

#[test]
fn r83_the_fourth_token_of_three_heroes_passes_each_round() {
    assert_eq!(order_of_play("", 3, "side"), "DiFiGiDi DiFiGiFi");
}

#[test]
fn q35_the_token_of_a_hero_who_withdraws_is_lost_for_the_round_only() {
    let rule = "rule once when \"Fenn Signis\" activates {\n defeat \"Diala Passil\"\n defeat \"Diala Passil\"\n}";
    assert_eq!(order_of_play(rule, 3, "side"), "DiFiGii FiGiFii");
}

#[test]
fn q40_r106_a_group_deployed_last_activates_before_the_status_phase() {
    let rule = "rule once when \"Jyn Odan\" activates {\n exhaust imperials\n deploy late to red\n}";
    assert_eq!(order_of_play(rule, 4, "side"), "DiFiGiJi DiFiGiJii");
}

#[test]
fn r9_a_side_that_cannot_activate_is_skipped_until_it_can() {
    let rule = "rule when round 2 starts {\n from now on until any imperial ends activation { rule { rebels cannot activate } }\n}";
    assert_eq!(order_of_play(rule, 4, "side"), "DiFiGiJi iDiFiGiJ");
}

/// Shows `inspect` each choice of a few bot games, with the game just before it is applied.
pub(super) fn watch_bots(source: &str, mut inspect: impl FnMut(&Game, Choice)) {
    with_table(source, |rule_index| {
        let lineup = party(rule_index.mission, 4);
        for seed in 1..=20 {
            let choices = play_out(
                &mut Game::new(rule_index, &lineup, seed, false),
                Strategy::Bot,
                seed,
                |_| {},
            );
            let mut game = Game::new(rule_index, &lineup, seed, false);
            for choice in choices {
                inspect(&game, choice);
                game.apply(choice).unwrap();
            }
        }
    });
}

fn opens_door(game: &Game, choice: Choice) -> bool {
    matches!(choice, Choice::Interact { thing, .. } if game.sort_of(thing) == Sort::Door)
}

#[test]
fn with_no_clock_a_hero_does_not_open_a_door_with_the_last_action() {
    watch_bots(SHIPPED[0], |game, choice| {
        if let Some(turn) = game.activation().filter(|turn| game.figure(turn.figure).is_hero) {
            assert!(!opens_door(game, choice) || turn.actions > 1);
        }
    });
}

#[test]
fn a_door_stays_shut_until_the_token_is_a_move_away() {
    let mut rounds = Vec::new();
    watch_bots(SHIPPED[1], |game, choice| {
        rounds.extend(opens_door(game, choice).then_some(game.round()))
    });
    assert!(rounds.iter().min() > Some(&1), "{rounds:?}");
}

#[test]
fn a_hero_charges_only_to_attack() {
    let (mut before, mut charges) = (None, 0);
    watch_bots(SHIPPED[1], |game, choice| {
        let (Some(Question::Turn(id)), Some(turn)) = (game.decision().map(|asked| asked.question), game.activation())
        else {
            return;
        };
        if let Some((_, attacks)) = before.take().filter(|&(charger, _)| charger == id) {
            assert!(turn.attacks_made > attacks);
            charges += 1;
        }
        before = (game.figure(id).is_hero && includes_attack(game, choice)).then_some((id, turn.attacks_made));
    });
    assert!(charges > 0);
}

#[test]
fn a_free_move_is_taken_only_to_go_somewhere() {
    let (mut after_ability, mut moves) = (false, 0);
    watch_bots(SHIPPED[1], |game, choice| {
        if after_ability
            && matches!(
                game.decision().map(|asked| asked.question),
                Some(Question::Travel { .. })
            )
        {
            assert_ne!(choice, Choice::Done);
            moves += 1;
        }
        after_ability = matches!(choice, Choice::Use(source) if only_moves(&game.rule_index().rule(source.rule).body));
    });
    assert!(moves > 0);
}
