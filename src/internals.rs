//! What the benchmarks time and the fuzzer runs. It is no part of the public face, and may change at any time.

pub mod fuzz;
pub mod fuzz_studio;

use crate::bots::{Player, Strategy, Weights};
use crate::compile::{self, Library};
use crate::engine::{CardIndex, Game, Lineup, RuleIndex};
use crate::model::{Colour, Mission, Role, Side, SourceFile, Symbol, Symbols};
use crate::odds::Matchup;
use crate::play::{NoStore, Session, SessionSetup};
use crate::project::{LoadedMission, Project};
use crate::stored::Who;
use std::collections::BTreeSet;
use std::sync::Arc;

/// A mission that is compiled only for its map.
pub struct Map(Mission);

impl Map {
    pub fn of(source: &str) -> Self {
        Self(compile::compile(source, &Library::stock().catalog).mission)
    }

    /// Lays the map out afresh, with doors open, and asks about every pair. Returns the pairs, and those in sight.
    pub fn sight_of_all_pairs(&self) -> (usize, usize) {
        let map = &self.0.map;
        let layout = map.board.fresh_layout(&map.doors_open());
        let seen_from = |from| layout.grid.spaces().filter(|&to| layout.sees(from, to)).count();
        (layout.grid.len().pow(2), layout.grid.spaces().map(seen_from).sum())
    }
}

/// Loads the stock content afresh, and returns the number of its cards.
pub fn load_content() -> usize {
    Library::with_packs(Vec::new()).catalog.cards.len()
}

/// Does all that comes before the first decision of a game, from loading the content on. Returns whether there is one.
pub fn start_a_game(source: &str) -> bool {
    let library = Library::with_packs(Vec::new());
    let mission = compile::compile(source, &library.catalog).mission;
    let card_index = CardIndex::new(&library);
    let rule_index = RuleIndex::new(&mission, &card_index);
    let lineup = Lineup::new(&mission, &Lineup::legal_party(&mission), None);
    let game = Game::new(&rule_index, &lineup, 1, false);
    game.decision().is_some()
}

/// The mean damage of one die of each colour against black, at four spaces, with three surge abilities and a reroll.
pub fn four_dice_with_a_reroll() -> Option<f64> {
    let surges = [(Symbol::Damage, 2), (Symbol::Pierce, 2), (Symbol::Accuracy, 2)];
    let matchup = Matchup {
        attack: Colour::ATTACK.to_vec(),
        defense: vec![Colour::Black],
        surges: surges.map(|(symbol, amount)| (1, Symbols::of(symbol, amount))).to_vec(),
        distance: Some(4),
        rerolls: 1,
        ..Matchup::default()
    };
    matchup.odds(&Library::stock().catalog.dice).map(|odds| odds.mean())
}

/// The name and subject of each finding, those of the search for a win included.
pub fn findings(source: &str) -> Vec<(&'static str, String)> {
    let file = SourceFile {
        name: String::new(),
        text: source.to_owned().into(),
    };
    let (report, _) = LoadedMission::new(file, Arc::new(Project::with_packs(Vec::new()))).searched();
    report
        .findings
        .iter()
        .map(|finding| (finding.kind.name(), finding.subject.clone()))
        .collect()
}

/// The events and endings that fire in `games` games between bots and random players. Returns `None` if the mission has
/// errors.
pub fn titles_reached(source: &str, games: u64) -> Option<BTreeSet<String>> {
    let library = Library::stock();
    let compiled = compile::compile(source, &library.catalog);
    if compiled.findings.iter().any(|finding| finding.is_error()) {
        return None;
    }

    let mission = &compiled.mission;
    let card_index = CardIndex::new(&library);
    let rule_index = RuleIndex::new(mission, &card_index);
    let lineup = Lineup::new(mission, &Lineup::legal_party(mission), None);

    let mut reached = BTreeSet::new();
    for seed in 0..games {
        let mut game = Game::new(&rule_index, &lineup, seed, false);
        let mut players = Side::PLAYERS.map(|side| Player::new(strategy_in_turn(seed, side), side, seed));
        while let Some(side) = game.decision().and_then(|decision| decision.side) {
            players[side as usize].play(&mut game).ok()?;
        }

        for (rule, &times) in mission.rules.iter().zip(game.fired()) {
            if times > 0 && matches!(rule.role, Role::Event | Role::Ending(_)) {
                reached.insert(rule.title.clone());
            }
        }
    }
    Some(reached)
}

/// Each side has a bit of the seed, so four seeds in a row make every pairing of bot and random player.
fn strategy_in_turn(seed: u64, side: Side) -> Strategy {
    if (seed >> side as u8) & 1 == 0 {
        Strategy::Bot
    } else {
        Strategy::Random
    }
}

/// Opens a person's game against the bot, plays it to the person's first question, and drops it.
pub fn open_and_drop_session(source: &str, seed: u64) -> Result<(), String> {
    let library = Library::stock();
    let mission = compile::compile(source, &library.catalog).mission;
    let setup = SessionSetup {
        source: source.to_owned(),
        library,
        lineup: Lineup::new(&mission, &Lineup::legal_party(&mission), None),
        seed,
        who: [Who::Human, Who::Bot],
        author: false,
    };

    let mut session = Session::new(setup, Box::new(NoStore)).map_err(|error| error.to_string())?;
    while session.play_on()? {}
    Ok(())
}

/// Fits one side's weights over `pairs` pairs of games on these missions, and returns them by name.
pub fn fit_weights(sources: &[String], for_rebels: bool, pairs: u64) -> Vec<(&'static str, f32)> {
    let library = Library::stock();
    let card_index = CardIndex::new(&library);
    let compiled = sources
        .iter()
        .map(|source| compile::compile(source, &library.catalog).mission);
    let missions: Vec<Mission> = compiled.collect();

    let mut tables = Vec::new();
    for mission in &missions {
        let mut lineup = Lineup::new(mission, &Lineup::legal_party(mission), None);
        crate::upgrades::equip(mission, &library, &mut lineup, None, crate::upgrades::USUAL_SEED);
        tables.push((RuleIndex::new(mission, &card_index), lineup));
    }

    let side = if for_rebels { Side::Rebel } else { Side::Imperial };
    let mut weights = crate::bots::fit(&tables, side, *Weights::of(side), 0..pairs);
    weights
        .knobs()
        .into_iter()
        .map(|knob| (knob.name, *knob.value))
        .collect()
}
