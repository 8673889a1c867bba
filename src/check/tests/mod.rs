//! Soundness: no game contradicts what `check` calls proven. `HOLOTABLE_MISSIONS` asks for a longer run, and
//! `HOLOTABLE_FIRST_SEED` says where it starts, so that it can be split.

pub(crate) mod generator;
mod parties;
mod trial;

use super::analysis::Games;
use crate::bots::Strategy;
use rayon::prelude::*;
use trial::Matchup;

/// The seeds of missions from a long run on which a proof was false.
const ONCE_WRONG: [u64; 14] = [
    4926, 13523, 14998, 22114, 28722, 29751, 35420, 40625, 52240, 70485, 75270, 103613, 106749, 117341,
];

#[test]
fn play_never_contradicts_a_proof() {
    let matchups = [
        (Games::Usual, Strategy::Bot),
        (Games::Usual, Strategy::Random),
        (Games::WithAlly, Strategy::Random),
        (Games::All, Strategy::Random),
    ];
    hold_to_play(generator::mission, 400, &matchups);
}

/// Only the analysis of all games foresees every crowd, so these are not held to the others.
#[test]
fn no_crowd_contradicts_a_proof() {
    hold_to_play(generator::crowded_mission, 200, &[(Games::All, Strategy::Random); 4]);
}

#[test]
fn no_order_of_rules_contradicts_a_proof() {
    let games = [Games::Usual, Games::Usual, Games::WithAlly, Games::All];
    hold_to_play(generator::ordered_mission, 200, &games.map(|it| (it, Strategy::Random)));
}

#[test]
fn no_form_of_the_expansions_contradicts_a_proof() {
    let games = [Games::Usual, Games::Usual, Games::WithAlly, Games::All];
    hold_to_play(
        generator::expanded_mission,
        200,
        &games.map(|it| (it, Strategy::Random)),
    );
}

#[test]
fn no_army_contradicts_a_proof() {
    let matchups = [Strategy::Bot, Strategy::Random, Strategy::Random, Strategy::Random].map(|it| (Games::Usual, it));
    hold_to_play(generator::skirmish, 150, &matchups);
}

/// Checks and plays `usual` generated missions, and fails on any game that contradicts the check.
fn hold_to_play(generate: fn(u64) -> String, usual: u64, matchups: &[Matchup]) {
    let setting = |name, default: u64| std::env::var(name).map_or(default, |number| number.parse().unwrap());
    let missions = setting("HOLOTABLE_MISSIONS", usual);
    let first = setting("HOLOTABLE_FIRST_SEED", 0);
    let trial = |seed| {
        let source = generate(seed);
        trial::run(&source, matchups).map_err(|what| format!("seed {seed}: {what}\n{source}"))
    };
    let results: Vec<_> = (first..first + missions)
        .into_par_iter()
        .chain(ONCE_WRONG)
        .map(trial)
        .collect();

    let faults: Vec<&String> = results.iter().filter_map(|result| result.as_ref().err()).collect();
    let dead: usize = results.iter().flatten().sum();
    println!(
        "{missions} missions, {} games, {dead} rules called unreachable",
        missions * matchups.len() as u64
    );
    for fault in faults.iter().take(20) {
        println!("{fault}");
    }

    let headlines: Vec<_> = faults
        .iter()
        .take(20)
        .filter_map(|fault| fault.lines().next())
        .collect();
    assert!(faults.is_empty(), "{} faults: {headlines:#?}", faults.len());
    assert!(dead as u64 > missions / 2, "so few claims would test nothing");
}
