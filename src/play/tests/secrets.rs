//! Two states that differ only in what a side cannot see are the same to that side.

use super::{EVERY_STATE, any_of, load, open_session, usual_lineup};
use crate::bots::{Player, Strategy};
use crate::compile::Library;
use crate::engine::{Choice, Game, Question, Thing, random_below};
use crate::model::{Side, VariableId};
use crate::narration::{self, prompts};
use crate::play::Session;
use crate::play::commands::Reply;
use crate::stored::Who;
use rand_core::SeedableRng;
use rand_pcg::Pcg64Mcg;

const MAP: &str = r#"
map {
  grid """
    ........
    ........
    ........
    ........
    """
  grid at I1 as vault concealed """
    .......
    .......
    .......
    """
  entrance at A1, A2
  crate at B4
  terminal panel at C1
  terminal safe at B3, D4, E1
  neutral token bomb aside 1
  neutral token key at H4
  neutral token idol at K1
  point green at H1
  point red at N2
  point blue at G4
}
secret flag left
secret counter plot = 0
secret flag genuine per safe
counter cracked = 0
"#;

/// Ways to make a secret. Each is a choice that the two games take differently, and none shows before round 4.
const SECRETS: [&str; 11] = [
    r#"imperial chooses { option "Left" { set left } option "Right" { clear left } }"#,
    "imperial picks safe as choice { set genuine of choice }",
    "imperial place bomb at E2..G3\nconceal bomb",
    "imperial place key at F1..G4\nconceal key",
    "imperial place idol at I1..K2",
    "deploy garrison to red",
    "imperial place ambusher at F2..H4\nconceal ambusher",
    r#"imperial may "Plot" { increase plot by 3 }"#,
    r#"imperial chooses { option "Wake" { activate blue } option "Sleep" { deactivate blue } }"#,
    r#"imperial chooses { option "Dogs" { deploy "Nexu" to red } option "Spies" { deploy "Imperial Officer" to red } }"#,
    r#"imperial may "Trap" { trigger "Ticking" }"#,
];

const RULES: [&str; 8] = [
    r#"interaction "Crack" by hero with safe { discard target
increase cracked by 1
if genuine of target { increase plot by 1 } }"#,
    r#"secret interaction "Pull the lever" by hero with panel { increase plot by 1 }"#,
    r#"secret action "Whisper" by hero { increase plot by 2 }"#,
    "secret rule when each round ends if left { increase plot by 1 }",
    "secret rule once when plot >= 3 { set left }",
    r#"event "Stirring" when each round starts if plot > 0 { increase plot by 1 }"#,
    r#"secret rule when mission starts if left { from now on { rule when any hero rests { increase plot by 1 } } }"#,
    r#"ending "Found" when round 4 ends if any safe marked genuine is discarded { rebels win }"#,
];

/// A mission with some of the secrets, each made in set-up, in an event, or in a rule that is secret or is not.
pub(super) fn generated(seed: u64) -> String {
    let mut rng = Pcg64Mcg::seed_from_u64(seed);
    let (mut special, mut rules) = (String::new(), String::new());

    for (index, secret) in SECRETS.iter().enumerate() {
        // Only set-up can hide a piece that starts on the table before the heroes have seen it.
        let is_in_sight = secret.contains("key") || secret.contains("ambusher");
        let when = ["mission starts", "round 2 starts"][random_below(&mut rng, 2)];
        match random_below(&mut rng, 6) {
            0 if !secret.contains("trigger") => special += &format!("{secret}\n"),
            _ if is_in_sight => {}
            1 => rules += &format!("event \"Plan {index}\" when {when} {{\n{secret}\n}}\n"),
            2 => rules += &format!("secret rule when {when} {{\n{secret}\n}}\n"),
            3 if !secret.contains("option") || secret.contains("left") => {
                rules += &format!("rule when {when} {{\n{secret}\n}}\n");
            }
            _ => {}
        }
    }
    for rule in RULES.iter().filter(|_| random_below(&mut rng, 2) == 0) {
        rules += &format!("{rule}\n");
    }

    let body = format!(
        r#"mission "Secrets {seed}"{MAP}
setup {{
  initial "Stormtrooper" at G1, G2, H2
  initial "Probe Droid" at H3 as ambusher
  reserved "Stormtrooper" as garrison
  open groups 2
  bans "Troop Data"
  special {{
{special}  }}
}}
{rules}event "Ticking" {{ increase plot by 1 }}
ending "Late" when round 5 ends {{ imperial wins }}
"#
    );
    body.replace("} option", "}\noption")
}

/// All that the person whose decision it is can get the program to say.
fn all_that_is_told(session: &mut Session) -> String {
    session.take_seat();
    let menu = session.menu().unwrap();
    let mut text =
        narration::game_map(session.view(), &menu.reachable) + &narration::game_status(session.view()) + &menu.text;

    for command in [
        "hint",
        "objectives",
        "odds",
        "sight",
        "card",
        "card S1a",
        "secrets",
        "use whisper please",
    ] {
        match session.run_command(command) {
            Ok(Reply::Said(said) | Reply::Page(_, said)) | Err(said) => text += &said,
            Ok(_) => panic!("`{command}` is only a question"),
        }
    }
    text
}

#[track_caller]
fn assert_same(first: &str, second: &str, source: &str) {
    let difference = first.lines().zip(second.lines()).find(|lines| lines.0 != lines.1);
    assert!(first == second, "{source}\n{first}\n{difference:#?}");
}

fn bots_choice(game: &Game, bot: &mut Player) -> (Choice, String) {
    let prompt = game.prompt().unwrap();
    let choice = bot.advise(&prompt).unwrap();
    (choice, prompts::standalone_option(&game.view(prompt.side), choice))
}

/// Compares the game with one that is dealt out anew from the deciding side's view. Returns whether their secrets
/// differ.
fn compare_with_resampled(session: &mut Session, rng: &mut Pcg64Mcg) -> bool {
    let side = session.side().unwrap();
    let new_bot = || Player::new(Strategy::Bot, side, 1);
    let (told, chosen) = (all_that_is_told(session), bots_choice(session.game(), &mut new_bot()).1);

    let real_secrets = secrets_of(session.game());
    session.owned.resample(side, rng);
    assert_same(&all_that_is_told(session), &told, &session.source.text);
    assert_eq!(
        bots_choice(session.game(), &mut new_bot()).1,
        chosen,
        "{}",
        session.source.text
    );

    let differs = secrets_of(session.game()) != real_secrets;
    session.owned.put_back();
    differs
}

fn secrets_of(game: &Game) -> String {
    let owners = || {
        game.mission()
            .map
            .object_ids()
            .map(|id| Some(Thing::Object(id)))
            .chain([None])
    };
    let variables = (0..game.mission().variables.len()).map(VariableId::new);
    let values: Vec<i32> = variables
        .flat_map(|id| owners().map(move |owner| game.variable(id, owner)))
        .collect();
    format!(
        "{}{values:?}{:?}",
        narration::game_status(&game.full_view()),
        game.objects()
    )
}

/// The Imperial player's figures do the same in both games. All else that it decides is left to `secrets`.
fn play_imperial(session: &mut Session, open: &mut Pcg64Mcg, secrets: &mut Pcg64Mcg) {
    while session.side() == Some(Side::Imperial) {
        let (question, mut options) = (session.game().decision().unwrap().question, Vec::new());
        session.game().options(&mut options);

        let is_missions = |scope: crate::engine::Scope| {
            scope
                .source
                .is_none_or(|it| session.game().rule_index().card_of(it.rule).is_none())
        };
        let choice = match question {
            Question::Deploy => Choice::Done,
            Question::OpenGroup | Question::Place(_) => any_of(&options, secrets),
            Question::Choose { scope, .. } | Question::Pick { scope, .. } if is_missions(scope) => {
                any_of(&options, secrets)
            }
            _ => any_of(&options, open),
        };
        session.choose(choice).unwrap();
    }
}

#[test]
fn the_rebels_cannot_tell_two_games_apart_that_differ_only_in_their_secrets() {
    let (mut compared, mut differing, mut differing_resampled) = (0, 0, 0);
    // Each position asks the expert for a hint, which is slow.
    for seed in 0..8 {
        let source = generated(seed);
        let loaded = load(&source, Library::stock());
        let rng = |stream| Pcg64Mcg::seed_from_u64(seed * 8 + stream);
        let mut worlds = [1, 2].map(|stream| {
            let session = open_session(&loaded, usual_lineup(&loaded), seed, [Who::Human; 2]);
            (
                session,
                Player::new(Strategy::Bot, Side::Rebel, seed),
                rng(0),
                rng(stream),
            )
        });
        let mut dealer = rng(3);

        for step in 0.. {
            let [first, second] = worlds.each_mut().map(|(session, bot, open, secrets)| {
                play_imperial(session, open, secrets);
                let is_over = session.game().outcome().is_some() || session.game().round() > 2;
                (!is_over).then(|| (all_that_is_told(session), bots_choice(session.game(), bot)))
            });
            assert_same(
                &worlds[0].0.log(false).join("\n"),
                &worlds[1].0.log(false).join("\n"),
                &source,
            );
            assert_eq!(first.is_some(), second.is_some(), "{source}");
            let (Some((told, (choice, label))), Some(other)) = (first, second) else {
                break;
            };
            assert_same(&told, &other.0, &source);
            assert_eq!(label, other.1.1, "{source}");

            compared += 1;
            differing += usize::from(secrets_of(worlds[0].0.game()) != secrets_of(worlds[1].0.game()));
            if step % 4 == 0 {
                differing_resampled += usize::from(compare_with_resampled(&mut worlds[0].0, &mut dealer));
            }
            for (session, ..) in &mut worlds {
                session.choose(choice).unwrap();
            }
        }
    }
    assert!(
        compared > 250 && differing * 10 > compared * 9,
        "{differing} of {compared}"
    );
    assert!(differing_resampled * 5 > compared, "{differing_resampled}");
}

#[test]
fn each_side_of_a_shipped_mission_is_told_the_same_of_a_resampled_game() {
    let mut rng = Pcg64Mcg::seed_from_u64(1);
    for (_, source) in crate::project::shipped::SHIPPED {
        let loaded = load(source, Library::stock());
        let mut session = open_session(&loaded, usual_lineup(&loaded), 1, [Who::Human; 2]);
        let mut bots = Side::PLAYERS.map(|side| Player::new(Strategy::Bot, side, 1));

        while let Some(side) = session.side().filter(|_| session.game().round() < 4) {
            if session.steps().len().is_multiple_of(5) {
                compare_with_resampled(&mut session, &mut rng);
            }
            let (choice, _) = bots_choice(session.game(), &mut bots[side as usize]);
            session.choose(choice).unwrap();
        }
    }
}

#[test]
fn the_rebels_sheet_shows_nothing_that_their_view_of_the_start_leaves_out() {
    let mut rng = Pcg64Mcg::seed_from_u64(3);
    for source in (0..60).map(generated) {
        let loaded = load(&source, Library::stock());
        let session = open_session(&loaded, usual_lineup(&loaded), 1, [Who::Human; 2]);
        let mut game = session.game().clone();
        while !matches!(game.decision().unwrap().question, Question::Activate) {
            let mut options = Vec::new();
            game.options(&mut options);
            game.apply(any_of(&options, &mut rng)).unwrap();
        }

        let (sheet, view) = (crate::engine::StartView::new(&loaded.mission), game.view(Side::Rebel));
        for id in loaded.mission.map.object_ids().filter(|&id| view.is_unseen(id.into())) {
            assert!(!sheet.shows_object(id), "{source}\n{:?}", loaded.mission.map.object(id));
        }
    }
}

#[test]
fn a_resampled_game_can_be_played_to_its_end_by_either_side() {
    let mut rng = Pcg64Mcg::seed_from_u64(2);
    let sources = crate::project::shipped::SHIPPED
        .iter()
        .map(|mission| mission.1.to_owned());
    for source in sources.chain((0..20).map(generated)) {
        let loaded = load(&source, Library::stock());
        let session = open_session(&loaded, usual_lineup(&loaded), 1, [Who::Human; 2]);
        let mut game = session.game().clone();
        let mut players = Side::PLAYERS.map(|side| Player::new(Strategy::Random, side, 1));

        while let Some(side) = game.prompt().map(|prompt| prompt.side) {
            players[side as usize].play(&mut game).unwrap();
            if random_below(&mut rng, 40) == 0 {
                game = game.resampled(Side::PLAYERS[random_below(&mut rng, 2)], &mut rng);
            }
        }
        assert!(game.outcome().is_some(), "{source}");
    }
}

#[test]
fn the_state_of_the_expansions_looks_the_same_in_a_resampled_game() {
    let mut rng = Pcg64Mcg::seed_from_u64(4);
    let loaded = load(EVERY_STATE, Library::stock());
    let session = open_session(&loaded, usual_lineup(&loaded), 1, [Who::Human; 2]);
    let told = |game: &Game| {
        let view = game.view(Side::Rebel);
        narration::game_map(&view, &[]) + &narration::game_status(&view)
    };

    let (mut game, mut options) = (session.game().clone(), Vec::new());
    while let Some(decision) = game.decision() {
        if matches!(decision.question, Question::Activate) {
            let seen = told(&game);
            assert!(!seen.contains("Nexu") && !seen.contains("88-Z"), "{seen}");
            assert_same(&told(&game.resampled(Side::Rebel, &mut rng)), &seen, "");
        }
        game.options(&mut options);
        game.apply(any_of(&options, &mut rng)).unwrap();
    }
    assert!(game.round() >= 4);
}
