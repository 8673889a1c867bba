//! A save goes on from where it stood, whatever has changed since.

use super::{EVERY_STATE, load, open_session, usual_lineup};
use crate::bots::{Player, Strategy};
use crate::compile::Library;
use crate::content;
use crate::engine::{CardIndex, Game, Lineup, Names, RuleIndex, Snapshot, random_below};
use crate::model::{Side, SourceFile};
use crate::narration;
use crate::play::Session;
use crate::project::save::{self, Components};
use crate::project::{LoadedMission, shipped};
use crate::stored::Who;
use crate::stored::notation;
use rand_core::SeedableRng;
use rand_pcg::Pcg64Mcg;
use std::sync::Arc;

const BUNKER_BUSTER: &str = include_str!("../../../missions/bunker-buster.mission");
const ALONE: [Who; 2] = [Who::Human, Who::Bot];

/// Plays a game, and beside it a twin that is made anew from the JSON of each snapshot. Returns how many there were.
fn play_beside_restored_twins(loaded: &LoadedMission, lineup: &Lineup, seed: u64, strategy: Strategy) -> usize {
    play_and_compare(loaded, lineup, seed, strategy, |_, _, _| {})
}

/// As [`play_beside_restored_twins`], and shows `inspect` each snapshot's JSON, with the game and its new twin.
fn play_and_compare(
    loaded: &LoadedMission,
    lineup: &Lineup,
    seed: u64,
    strategy: Strategy,
    mut inspect: impl FnMut(&str, &Game, &Game),
) -> usize {
    let card_index = CardIndex::new(&loaded.project.library);
    let rule_index = RuleIndex::new(&loaded.mission, &card_index);
    let mut names = Names::new(&rule_index, &[]);
    names.add_all_cards(&rule_index);
    let mut players = Side::PLAYERS.map(|side| Player::new(strategy, side, seed));
    let mut game = Game::new(&rule_index, lineup, seed, true);
    let (mut twin, mut snapshots) = (game.clone(), 0);

    let told = |game: &mut Game| {
        let (all, public) = (game.take_reports(), game.take_public_reports());
        narration::narrate(&game.full_view(), &all) + &narration::narrate(&game.view(game.public_side()), &public)
    };
    for _ in 0..1500 {
        assert_eq!(
            told(&mut twin),
            told(&mut game),
            "seed {seed} of {}",
            loaded.report.file.text
        );
        assert_eq!(
            twin.snapshot(&names),
            game.snapshot(&names),
            "seed {seed} of {}",
            loaded.report.file.text
        );

        if let Some(snapshot) = game.snapshot(&names) {
            let json = serde_json::to_string(&snapshot).unwrap();
            let read: Snapshot = serde_json::from_str(&json).unwrap();
            twin = Game::restore(&rule_index, lineup, seed, &names, &read).unwrap();
            inspect(&json, &game, &twin);
            snapshots += 1;
        }
        assert_eq!(notation::offers(&twin), notation::offers(&game));

        let Some(side) = game.prompt().map(|prompt| prompt.side) else {
            break;
        };
        twin.apply(players[side as usize].play(&mut game).unwrap()).unwrap();
    }
    snapshots
}

#[test]
fn a_restored_game_of_each_shipped_mission_plays_on_as_the_original() {
    for (_, source) in shipped::SHIPPED {
        let loaded = load(source, Library::stock());
        let mut lineup = usual_lineup(&loaded);
        if loaded.mission.has_threat() {
            lineup.threat_level = 6;
            crate::upgrades::equip(&loaded.mission, &loaded.project.library, &mut lineup, None, 1);
        }

        for (seed, strategy) in [(1, Strategy::Bot), (2, Strategy::Random)] {
            assert!(play_beside_restored_twins(&loaded, &lineup, seed, strategy) > 10);
        }
    }
}

#[test]
fn a_restored_game_of_a_generated_mission_plays_on_as_the_original() {
    let mut snapshots = 0;
    for seed in 0..60 {
        for source in [
            crate::check::tests::generator::mission(seed),
            crate::check::tests::generator::expanded_mission(seed),
            super::secrets::generated(seed),
        ] {
            let loaded = load(&source, Library::stock());
            snapshots += play_beside_restored_twins(&loaded, &usual_lineup(&loaded), seed, Strategy::Random);
        }
    }
    assert!(snapshots > 5000, "{snapshots}");
}

#[test]
fn a_restored_game_has_all_the_state_of_the_expansions() {
    let mut unmet = vec![
        r#""value":"#,
        r#""block":"#,
        r#""device":"#,
        r#""style":"#,
        r#""leader":"#,
        r#""card":"Senator"#,
        r#""rubble":"#,
        r#""energy_shields":"#,
        r#""shield_damage":"#,
        r#""hidden_tiles":["tile lift""#,
        r#""incapacitated":true"#,
        r#""face_down":true"#,
        r#""actions_due":-"#,
        r#""actions_due":1"#,
        r#""movement_debt":"#,
        r#""forced_groups":"#,
        r#""group_after":"#,
        r#""rounds_skipped":"#,
        r#""heat":8"#,
    ];

    let loaded = load(EVERY_STATE, Library::stock());
    let mut lineup = usual_lineup(&loaded);
    let (heat, _) = loaded.mission.campaign_variables().next().unwrap();
    lineup.remembered.push((heat, 7));
    for seed in 0..3 {
        play_and_compare(&loaded, &lineup, seed, Strategy::Random, |json, game, twin| {
            unmet.retain(|mark| !json.contains(mark));
            // These also hold what is worked out afresh, such as each figure's bonuses and whether it shares spaces.
            for (restored, original) in twin.figures().iter().zip(game.figures()) {
                assert_eq!(restored, original, "seed {seed}");
            }
            assert_eq!(
                (twin.groups(), twin.held()),
                (game.groups(), game.held()),
                "seed {seed}"
            );
            assert_eq!(twin.arrangement(), game.arrangement(), "seed {seed}");
        });
    }
    assert!(unmet.is_empty(), "no snapshot held {unmet:?}");
}

/// The stock content with each of these texts replaced.
fn stock_with(changes: &[(&str, &str)]) -> Vec<SourceFile> {
    let mut stock = content::stock();
    for (old, new) in changes {
        let file = stock.iter_mut().find(|file| file.text.contains(old)).unwrap();
        file.text = file.text.replacen(old, new, 1).into();
    }
    stock
}

/// One more Supply card, a dearer Stormtrooper, and a Probe Droid that rerolls the other side's dice.
const NEW_CARDS: [(&str, &str); 3] = [
    (
        "[supplies.",
        "[supplies.rations]\nname = \"Rations\"\nbox = \"core\"\n\n[supplies.",
    ),
    ("cost = 6\nreinforce = 2", "cost = 7\nreinforce = 3"),
    (
        "while self attacks { reroll 1 attack die }",
        "while self attacks { reroll 1 defense die }",
    ),
];
/// Takes surges off the dice, so that an attack which is played again asks other questions.
const NO_SURGES: [(&str, &str); 3] = [
    (
        "{ accuracy = 1, damage = 1, surge = 1 }",
        "{ accuracy = 1, damage = 1 }",
    ),
    (
        "{ accuracy = 2, damage = 1, surge = 1 }",
        "{ accuracy = 2, damage = 1 }",
    ),
    (
        "{ accuracy = 3, damage = 1, surge = 1 }",
        "{ accuracy = 3, damage = 1 }",
    ),
];
const NEW_NAME: (&str, &str) = ("name = \"Infantry Rifle\"", "name = \"Trench Rifle\"");

/// What a player sees of the game, and the whole position if it is at rest.
fn position(session: &Session) -> (String, Option<Snapshot>) {
    let menu = session.menu().map(|menu| menu.text).unwrap_or_default();
    (
        narration::game_status(&session.game().full_view()) + &menu,
        session.owned.snapshot(),
    )
}

/// Lets the bot play until the person is asked, and then takes the hint. Returns whether the game goes on.
fn take_hint(session: &mut Session) -> bool {
    while session.play_on().unwrap() {}
    let Ok(hint) = session.hint() else { return false };
    let is_allowed = session.game().prompt().unwrap().allows(hint.first);
    session
        .choose(if is_allowed {
            hint.first
        } else {
            crate::engine::Choice::Move
        })
        .unwrap();
    while session.play_on().unwrap() {}
    true
}

/// The text of a save at each question of a whole game, with how the game stood.
fn saves_of_a_game(loaded: &LoadedMission, seed: u64) -> Vec<(String, (String, Option<Snapshot>))> {
    let (mut session, components) = (
        open_session(loaded, usual_lineup(loaded), seed, ALONE),
        Components::of(loaded),
    );
    let mut saves = Vec::new();
    while take_hint(&mut session) {
        saves.push((components.with_game(&session.record()).unwrap(), position(&session)));
    }
    saves
}

fn open(text: &str) -> Session {
    let Ok((loaded, record)) = save::read("test.holosave", text) else {
        panic!("the save cannot be read")
    };
    let mut session = open_session(
        &loaded,
        record.party.lineup(&loaded.mission).unwrap(),
        record.seed,
        ALONE,
    );
    session.resume(&record).unwrap();
    session
}

#[test]
fn a_save_goes_on_from_the_same_position_in_a_release_with_other_cards() {
    let changes = [&NEW_CARDS[..], &[NEW_NAME]].concat();
    let other_release = Arc::new(Library::with_stock(stock_with(&changes), Vec::new()));
    assert!(other_release.findings.is_empty());
    let saves = saves_of_a_game(&load(BUNKER_BUSTER, other_release), 3);
    assert!(saves.len() > 100 && saves.iter().any(|save| save.1.1.is_none()));

    for (index, (text, stood)) in saves.iter().enumerate().step_by(3) {
        let mut session = open(text);
        assert_eq!((&position(&session), session.take_notices()), (stood, Vec::new()));

        if let Some((_, next)) = saves.get(index + 1) {
            take_hint(&mut session);
            assert_eq!(&position(&session), next);
            session.undo().unwrap();
            assert_eq!(&position(&session), stood);
        }
    }
}

/// Changing the cards inside a save has the effect of a release that plays them differently.
#[test]
fn a_save_goes_on_from_the_same_position_under_other_rules() {
    let mut replayed = 0;
    for (index, (text, stood)) in saves_of_a_game(&load(BUNKER_BUSTER, Library::stock()), 3)
        .iter()
        .enumerate()
    {
        if stood.1.is_some() && index % 4 > 0 {
            continue;
        }
        let mut save: serde_json::Value = serde_json::from_str(text).unwrap();
        for (index, file) in stock_with(&[&NEW_CARDS[..], &NO_SURGES].concat())
            .into_iter()
            .enumerate()
        {
            save["stock"][index]["text"] = file.text.into();
        }
        let mut session = open(&save.to_string());

        let last_rest = serde_json::from_value(save["game"]["history"]["position"].clone()).ok();
        if stood.1.is_some() {
            assert_eq!(
                (position(&session).1, session.take_notices()),
                (stood.1.clone(), Vec::new())
            );
        } else if !session.take_notices().is_empty() {
            assert_eq!(position(&session).1, last_rest);
            replayed += 1;
        }
    }
    assert!(replayed > 0);
}

#[test]
fn a_loaded_game_can_be_undone_to_its_start() {
    let saves = saves_of_a_game(&load(BUNKER_BUSTER, Library::stock()), 5);
    let mut session = open(&saves[saves.len() - 1].0);

    for (_, stood) in saves.iter().rev().skip(1) {
        session.undo().unwrap();
        assert_eq!(&position(&session), stood);
    }
    session.undo().unwrap();
    assert!(!session.can_undo() && session.game().is_setting_up());
}

#[test]
fn one_more_supply_card_moves_no_die() {
    let rolls = |library| {
        let mut session = {
            let loaded = load(include_str!("../../../missions/tutorial.mission"), library);
            open_session(&loaded, usual_lineup(&loaded), 1, [Who::Bot; 2])
        };
        while session.play_on().unwrap() {}
        session
            .log(true)
            .iter()
            .filter(|line| line.contains("Rolled"))
            .take(5)
            .cloned()
            .collect::<Vec<_>>()
    };

    let usual = rolls(Library::stock());
    assert_eq!(usual.len(), 5);
    assert_eq!(
        rolls(Arc::new(Library::with_stock(stock_with(&NEW_CARDS[..1]), Vec::new()))),
        usual
    );
}

/// The JSON pointer of every number, text and flag.
fn leaves(value: &serde_json::Value, path: &str, found: &mut Vec<String>) {
    match value {
        serde_json::Value::Object(fields) => {
            for (key, field) in fields {
                leaves(field, &format!("{path}/{key}"), found);
            }
        }
        serde_json::Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                leaves(item, &format!("{path}/{index}"), found);
            }
        }
        _ => found.push(path.to_owned()),
    }
}

/// Gives a few values of a position those of others, which is likelier to be accepted than noise.
fn edited(position: &serde_json::Value, rng: &mut Pcg64Mcg) -> serde_json::Value {
    let (mut paths, mut position) = (Vec::new(), position.clone());
    leaves(&position, "", &mut paths);

    for _ in 0..2 {
        let target = &paths[random_below(rng, paths.len())];
        let field = target.rsplit('/').next();
        let alike: Vec<_> = paths.iter().filter(|path| path.rsplit('/').next() == field).collect();
        let value = match position.pointer(alike[random_below(rng, alike.len())]).unwrap() {
            serde_json::Value::Number(_) => [0, 1, 99, 255, 32_767, 65_535, i32::MAX][random_below(rng, 7)].into(),
            other => other.clone(),
        };
        *position.pointer_mut(target).unwrap() = value;
    }
    position
}

#[test]
fn an_edited_position_is_refused_or_can_be_played() {
    let (mut rng, mut played) = (Pcg64Mcg::seed_from_u64(1), 0);
    let fixtures = [
        include_str!("../../../tests/fixtures/bunker-buster-midway.holosave"),
        include_str!("../../../tests/fixtures/reprogrammed-whole.holosave"),
    ];

    for text in fixtures {
        let mut session = open(text);
        session.go_to(session.history.clone(), 100).unwrap();
        let position = serde_json::to_value(session.history.position().unwrap()).unwrap();

        for seed in 0..400 {
            let Ok(snapshot) = serde_json::from_value(edited(&position, &mut rng)) else {
                continue;
            };
            if session.owned.restore(&snapshot, 1).is_err() {
                continue;
            }
            let mut game = session.game().clone();
            let strategy = [Strategy::Bot, Strategy::Random][seed as usize % 2];
            let mut players = Side::PLAYERS.map(|side| Player::new(strategy, side, seed));

            for _ in 0..40 {
                let Some(side) = game.prompt().map(|prompt| prompt.side) else {
                    break;
                };
                players[side as usize].play(&mut game).unwrap();
            }
            narration::game_status(&game.view(Side::Rebel));
            played += 1;
        }
    }
    assert!(played > 200, "{played}");
}
