//! The full-screen game, played by keys and clicks and drawn into a buffer.

use super::{DisplayOptions, Screen};
use crate::compile::{Library, compile};
use crate::engine::{Game, Lineup};
use crate::model::Side;
use crate::play::NoStore;
use crate::play::{Session, SessionSetup};
use crate::stored::Who;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::style::Color;

const SKIRMISH: &str = r#"mission "Landing Pad"
map {
  grid """
    ......
    ..~...
    ...#..
    ......
    """
  door gate east of E1
  entrance at A1
  crate at B4
  point green at F4
}
setup {
  initial "Stormtrooper" at E2, F2, F3
  open groups 1
}
briefing "Hold the pad."
secret counter plot = 7
event "Trap" when round 2 ends if plot > 0 { say "Snap." }
ending "Held" when round 3 ends { rebels win }
secret ending "Betrayed" when all heroes are wounded { imperial wins }
"#;
const FULL: DisplayOptions = DisplayOptions {
    colour: true,
    ascii: false,
};
const ALONE: [Who; 2] = [Who::Human, Who::Bot];

fn session(source: &str, who: [Who; 2]) -> Session {
    let library = Library::stock();
    let mission = compile(source, &library.catalog).mission;
    let lineup = if mission.has_armies {
        Lineup::of_armies(crate::army::defaults(&mission.catalog))
    } else {
        Lineup::new(&mission, &Lineup::legal_party(&mission), None)
    };
    let setup = SessionSetup {
        source: source.to_owned(),
        library,
        lineup,
        seed: 1,
        who,
        author: false,
    };
    Session::new(setup, Box::new(NoStore)).unwrap()
}

/// `\n` is Enter, and `<>^_` are the arrows.
fn press(screen: &mut Screen, keys: &str) {
    for key in keys.chars() {
        let code = match key {
            '\n' => KeyCode::Enter,
            '\t' => KeyCode::Tab,
            '<' => KeyCode::Left,
            '>' => KeyCode::Right,
            '^' => KeyCode::Up,
            '_' => KeyCode::Down,
            _ => KeyCode::Char(key),
        };
        screen.handle(&Event::Key(code.into()));
    }
}

fn drawn(screen: &mut Screen, width: u16, height: u16) -> TestBackend {
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    terminal.draw(|frame| screen.draw(frame)).unwrap();
    terminal.backend().clone()
}

fn text(screen: &mut Screen) -> String {
    drawn(screen, 160, 50).to_string()
}

/// Plays past the briefing and the placing of the heroes, to the first hero's turn.
fn first_turn(session: &mut Session, look: DisplayOptions) -> Screen<'_> {
    let mut screen = Screen::new(session, String::new(), look);
    while screen.game().activation().is_none() {
        press(&mut screen, "\n");
    }
    screen
}

#[test]
fn a_turn_at_each_size() {
    let mut session = session(SKIRMISH, ALONE);
    let mut screen = first_turn(&mut session, FULL);
    press(&mut screen, "u2>_");
    insta::assert_snapshot!("turn_80x24", drawn(&mut screen, 80, 24));
    press(&mut screen, "a");
    assert!(screen.forecast.is_some());
    insta::assert_snapshot!("odds_80x24", drawn(&mut screen, 80, 24));
    insta::assert_snapshot!("odds_160x50", drawn(&mut screen, 160, 50));
    press(&mut screen, "?");
    insta::assert_snapshot!("help_80x24", drawn(&mut screen, 80, 24));
    assert!(drawn(&mut screen, 50, 10).to_string().contains("This window is 50x10"));
}

#[test]
fn without_colour_and_in_ascii() {
    let mut session = session(SKIRMISH, ALONE);
    let mut screen = first_turn(
        &mut session,
        DisplayOptions {
            colour: false,
            ascii: true,
        },
    );
    press(&mut screen, ">>___v");
    let backend = drawn(&mut screen, 80, 24);
    assert!(
        backend
            .buffer()
            .content
            .iter()
            .all(|cell| cell.fg == Color::Reset && cell.bg == Color::Reset)
    );
    assert!(backend.to_string().is_ascii());
    insta::assert_snapshot!("sight_in_ascii", backend);
}

#[test]
fn a_move_by_keys_or_clicks_is_undone_whole() {
    let mut session = session(SKIRMISH, ALONE);
    let mut screen = first_turn(&mut session, FULL);
    let before = screen.session.record().standing;
    press(&mut screen, "___\n");
    let moved = screen.session.record().standing;
    assert!(moved[1].contains("at A4"), "{moved:?}");
    press(&mut screen, "u");
    assert_eq!(screen.session.record().standing, before);
    assert!(text(&mut screen).contains("2 actions, 0 movement"));
    let is_goal =
        |spot: &&(_, super::ClickTarget)| matches!(spot.1, super::ClickTarget::Space(at) if at.to_string() == "A4");
    let goal: ratatui::layout::Rect = screen.click_targets.iter().find(is_goal).unwrap().0;
    let kind = MouseEventKind::Down(MouseButton::Left);
    for _ in 0..2 {
        screen.handle(&Event::Mouse(MouseEvent {
            kind,
            column: goal.x,
            row: goal.y,
            modifiers: KeyModifiers::NONE,
        }));
    }
    assert_eq!(screen.session.record().standing, moved);
}

#[test]
fn a_released_key_does_nothing_and_an_unsaved_game_is_not_left_by_one_key() {
    let mut session = session(SKIRMISH, ALONE);
    let mut screen = first_turn(&mut session, FULL);
    press(&mut screen, "q");
    screen.handle(&Event::Key(KeyEvent::new_with_kind(
        KeyCode::Char('q'),
        KeyModifiers::NONE,
        KeyEventKind::Release,
    )));
    assert!(!screen.is_done());
    press(&mut screen, "q");
    assert!(screen.is_done());
}

#[test]
fn the_rebels_never_see_a_secret_of_the_other_person() {
    let mut session = session(SKIRMISH, [Who::Human; 2]);
    let mut screen = Screen::new(&mut session, String::new(), FULL);
    let (mut hand_overs, mut imperial_saw) = (0, false);
    let tells = |text: String| {
        ["plot", "Betrayed", "Imperial hand:", "<g>", "open group"]
            .iter()
            .any(|it| text.contains(it))
    };
    while screen.game().outcome().is_none() {
        let is_imperial = screen.session.seat() == crate::model::Side::Imperial && screen.session.shows_secrets();
        for look in ["", "f", "o", "l", ":secrets\n", ":author\n"] {
            press(&mut screen, look);
            let is_told = tells(text(&mut screen));
            assert!(is_imperial || !is_told, "{}", text(&mut screen));
            imperial_saw |= is_told;
            screen.page = None;
        }
        let is_handed = screen.session.hand_over().is_some();
        hand_overs += usize::from(is_handed);
        press(&mut screen, if is_handed { " " } else { "h\n" });
        assert!(screen.session.steps().len() < 2000 && hand_overs < 500);
    }
    assert!(imperial_saw && hand_overs > 4);
}

#[test]
fn any_keys_at_any_size_leave_a_game_that_replays() {
    use rand_core::SeedableRng;
    let keys: Vec<char> = "\n\n\n\n\n\t<>^_<>^_ 123aireeyunhhhvcoflm".chars().collect();
    let mut rng = rand_pcg::Pcg64Mcg::seed_from_u64(1);
    let mut below = |bound| crate::engine::random_below(&mut rng, bound);
    for source in [
        SKIRMISH,
        DECEPTION_GAME,
        include_str!("../../../missions/into-the-unknown.mission"),
    ] {
        let mut played = session(source, ALONE);
        let mut screen = Screen::new(&mut played, String::new(), FULL);
        for _ in 0..700 {
            press(&mut screen, &keys[below(keys.len())].to_string());
            screen.advance_bot();
            drawn(&mut screen, 50 + below(110) as u16, 15 + below(30) as u16);
        }
        let (record, mut resumed) = (played.record(), session(source, ALONE));
        resumed.resume(&record).unwrap();
        assert!(record.history.steps.len() > 20);
        assert_eq!(resumed.take_notices(), [""; 0]);
        assert_eq!(resumed.log(true), played.log(true));
    }
}

const DECEPTION_GAME: &str = include_str!("../../../missions/deception-game.mission");

#[test]
fn neither_player_of_a_skirmish_sees_the_hand_or_the_tokens_of_the_other() {
    let mut session = session(DECEPTION_GAME, [Who::Human; 2]);
    let mut screen = Screen::new(&mut session, String::new(), FULL);
    let mut hand_overs = 0;
    let mut saw_own = [false; 2];

    while screen.session.steps().len() < 150 {
        let seat = screen.session.seat();
        let own_hand = hand(screen.session.game(), seat);
        let secrets = secrets_from(screen.session.game(), seat);

        for look in ["", "f", "c", "l", ":secrets\n", ":author\n"] {
            press(&mut screen, look);
            let shown = drawn(&mut screen, 160, 70).to_string();
            let leak = secrets.iter().find(|&secret| shown.contains(secret));
            assert!(leak.is_none(), "{leak:?} in {shown}");

            saw_own[seat as usize] |= shown.contains("Red-token") && own_hand.iter().any(|card| shown.contains(card));
            screen.page = None;
        }

        let is_handed = screen.session.hand_over().is_some();
        hand_overs += usize::from(is_handed);
        press(&mut screen, if is_handed { " " } else { "h\n" });
        assert!(hand_overs < 150);
    }
    assert!(saw_own == [true; 2] && hand_overs > 4);
}

fn hand(game: &Game, side: Side) -> Vec<String> {
    let cards = game.cards_in(&game.player_state(side).unwrap().hand);
    cards.map(|card| game.mission().card(card).name.clone()).collect()
}

/// The texts that would give away the other player's cards or token.
fn secrets_from(game: &Game, seat: Side) -> Vec<String> {
    let played = &game.player_state(seat.rival()).unwrap().played;
    let known = game.lineup().armies[seat as usize].commands.iter().chain(played);
    let known: Vec<&String> = known.map(|&card| &game.mission().card(card).name).collect();

    let mut secrets = hand(game, seat.rival());
    secrets.retain(|card| !known.contains(&card));
    for id in game.figure_ids().filter(|&id| game.figure(id).side != seat) {
        secrets.push(format!("Red-token: {}", crate::narration::names::tag(game, id)));
    }
    secrets
}

#[test]
fn a_skirmish_shows_the_zones_and_then_the_score_and_the_hand() {
    let mut session = session(DECEPTION_GAME, ALONE);
    let mut screen = Screen::new(&mut session, String::new(), FULL);
    let mut pictures = Vec::new();
    for is_due in [
        |game: &crate::engine::Game| game.is_setting_up(),
        |game: &crate::engine::Game| game.activation().is_some(),
    ] {
        screen.page = None;
        while !(is_due(screen.game()) && screen.menu.is_some()) {
            press(&mut screen, "h\n");
            screen.advance_bot();
            screen.page = None;
        }
        pictures.push(drawn(&mut screen, 100, 44).to_string());
    }
    pictures.push(drawn(&mut screen, 170, 50).to_string());
    insta::assert_snapshot!(pictures.join("\n"));
}
