//! Whole skirmishes: what must hold however they are played.

use super::{play_out, with_table};
use crate::army;
use crate::bots::Strategy;
use crate::engine::{Game, Lineup, Outcome, Question, Stall, VpSource};
use crate::model::Side;
use rayon::prelude::*;

const SHIPPED: [&str; 4] = [
    include_str!("../../../missions/counter-slice.mission"),
    include_str!("../../../missions/deception-game.mission"),
    include_str!("../../../missions/infiltration-games.mission"),
    include_str!("../../../missions/reprogrammed.mission"),
];

/// `HOLOTABLE_GAMES` asks for a longer run.
fn games() -> u64 {
    std::env::var("HOLOTABLE_GAMES").map_or(12, |games| games.parse().unwrap())
}

#[test]
fn bot_games_finish_and_both_bots_score_from_the_objectives() {
    for source in SHIPPED {
        with_table(source, |rule_index| {
            let lineup = Lineup::of_armies(army::defaults(&rule_index.mission.catalog));
            let scored = |seed| {
                let mut game = Game::new(rule_index, &lineup, seed, false);
                play_out(&mut game, Strategy::Bot, seed, |_| {});
                assert!(
                    matches!(game.outcome(), Some(Outcome::Victory(..))),
                    "seed {seed}: {:?}",
                    game.outcome()
                );
                Side::PLAYERS.map(|side| game.player_state(side).unwrap().earned[VpSource::Mission as usize] > 0)
            };
            let scored: Vec<[bool; 2]> = (0..12 * games()).into_par_iter().map(scored).collect();
            let title = &rule_index.mission.title;
            for side in Side::PLAYERS {
                let count = scored.iter().filter(|game| game[side as usize]).count();
                assert!(2 * count >= scored.len(), "{title}: {side} scored in {count} games");
            }
        });
    }
}

#[test]
fn two_figures_who_may_each_shoot_first_get_on_with_it() {
    with_table(SHIPPED[1], |rule_index| {
        let is_greedo =
            |&id: &_| rule_index.mission.card(id).name == "Greedo" && rule_index.mission.card(id).suits(true);
        let mut armies = army::defaults(&rule_index.mission.catalog);
        armies
            .iter_mut()
            .for_each(|army| army.deployments = rule_index.mission.card_ids().filter(is_greedo).collect());
        let lineup = Lineup::of_armies(armies);
        let (mut game, mut most_rolls) = (Game::new(rule_index, &lineup, 1, false), 0);
        play_out(&mut game, Strategy::Bot, 1, |game| {
            most_rolls = game
                .figure_ids()
                .filter(|&id| game.is_about_to_roll(id.into()))
                .count()
                .max(most_rolls);
        });
        assert_eq!((most_rolls, game.winner().is_some()), (2, true));
    });
}

fn assert_invariants(game: &Game, seed: u64) {
    let players = Side::PLAYERS.map(|side| game.player_state(side).unwrap());
    let mut cards: Vec<_> = players
        .iter()
        .flat_map(|it| [&it.deck, &it.hand, &it.discards])
        .flatten()
        .collect();
    cards.sort_unstable();
    assert!(
        cards.len() == 30 && cards.windows(2).all(|pair| pair[0] != pair[1]),
        "seed {seed}: {players:?}"
    );
    assert!(
        players
            .iter()
            .all(|it| it.score >= 0 && it.score == it.earned.iter().sum::<i32>()),
        "seed {seed}"
    );
    if matches!(
        game.decision().map(|decision| decision.question),
        Some(Question::Activate)
    ) {
        assert!(
            game.figures().iter().all(|it| it.side == game.group(it.group).side),
            "seed {seed}: a figure is on loan"
        );
    }
}

#[test]
fn random_armies_lose_no_card_and_replay() {
    for (source, first) in SHIPPED.into_iter().zip((0..).step_by(1 << 20)) {
        with_table(source, |rule_index| {
            (first..first + games()).into_par_iter().for_each(|seed| {
                let lineup = army::tests::random_armies(rule_index.mission, 4, seed);
                let strategy = if seed % 4 == 0 { Strategy::Random } else { Strategy::Bot };
                let mut game = Game::new(rule_index, &lineup, seed, false);
                let choices = play_out(&mut game, strategy, seed, |game| assert_invariants(game, seed));
                let is_aimless =
                    strategy == Strategy::Random && game.outcome() == Some(Outcome::Unfinished(Stall::RoundLimit));
                assert!(
                    game.winner().is_some() || is_aimless,
                    "seed {seed}: {:?}",
                    game.outcome()
                );

                let mut replay = Game::new(rule_index, &lineup, seed, true);
                choices.into_iter().for_each(|choice| replay.apply(choice).unwrap());
                assert_eq!(
                    (replay.figures(), replay.outcome()),
                    (game.figures(), game.outcome()),
                    "seed {seed}"
                );
                let reports = replay.take_reports();
                assert!(crate::narration::narrate(&replay.full_view(), &reports).contains("has initiative"));
            });
        });
    }
}

#[test]
fn a_score_that_waits_on_the_score_is_no_endless_search() {
    let rules = "rule when each round ends {
        if vp of rebels >= 30 { rebels score 1 vp }
        if vp of imperial >= 30 { imperial scores 1 vp }
    }";
    with_table(&format!("{}{rules}\n", SHIPPED[3]), |rule_index| {
        let lineup = Lineup::of_armies(army::defaults(&rule_index.mission.catalog));
        let mut game = Game::new(rule_index, &lineup, 1, false);
        play_out(&mut game, Strategy::Bot, 1, |_| {});
        assert!(matches!(game.outcome(), Some(Outcome::Victory(..))));
    });
}
