//! Missions of many shapes, which the bots must understand with no hints.

use super::{party, play_out, watch_bots, with_table};
use crate::bots::Strategy;
use crate::engine::{Choice, Game, Outcome, Question};
use crate::model::Sort;

/// Each case begins `// expect:` and the title of the ending that every game must reach.
#[test]
fn the_side_with_an_objective_wins_when_unopposed() {
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/bots")).unwrap() {
        let path = entry.unwrap().path();
        let source = std::fs::read_to_string(&path).unwrap();
        let expected = source.lines().next().unwrap().strip_prefix("// expect: ").unwrap();
        with_table(&source, |rule_index| {
            let lineup = party(rule_index.mission, 4);
            for seed in 1..=5 {
                let mut game = Game::new(rule_index, &lineup, seed, false);
                play_out(&mut game, Strategy::Bot, seed, |_| {});
                let Some(Outcome::Ending(id)) = game.outcome() else {
                    panic!("{path:?}, seed {seed}: no ending")
                };
                assert_eq!(rule_index.mission.rule(id).title, expected, "{path:?}, seed {seed}");
            }
        });
    }
}

const SIEGE: &str = r#"mission "Siege"
map {
  grid """
    ........
    ........
    ........
    """
  entrance at A1
  rebel token pump at G2
}
card "Post" { health 200 }
card "Sapper" {
  health 200
  attack ranged red, yellow, yellow
  surge "1: stun"
}
rule { imperials cannot move }
ending "Dry" when pump is destroyed { imperial wins }
ending "Held" when round 3 ends { rebels win }
"#;

fn siege(groups: &str, rules: &str) -> String {
    let special = "special { make pump attackable by imperials with health 200 }";
    format!("{SIEGE}setup {{\n{groups}\n{special}\n}}\n{rules}\n")
}

#[test]
fn a_blast_is_not_used_beside_what_must_be_kept_whole() {
    let blasts = |source: &str| {
        let mut blasts = 0;
        watch_bots(source, |game, choice| {
            let is_blast =
                matches!(choice, Choice::Use(source) if game.rule_index().rule(source.rule).title == "Havoc Shot");
            blasts += u32::from(is_blast);
        });
        blasts
    };
    let source = siege(
        "initial \"Post\" at F1\ninitial \"Post\" at F2",
        "rule { heroes cannot move }",
    );
    assert_eq!(blasts(&source), 0);
    assert!(blasts(&source.replace("pump is destroyed", "all heroes are wounded")) > 0);
}

#[test]
fn no_surge_is_spent_to_stun_an_object() {
    let mut offers = 0;
    watch_bots(
        &siege("initial \"Sapper\" at H2", "rule { heroes cannot activate }"),
        |game, choice| {
            let is_surging = matches!(game.decision().map(|asked| asked.question), Some(Question::Surges));
            if is_surging && game.attack().is_some_and(|attack| attack.target.object().is_some()) {
                assert_eq!(choice, Choice::Done);
                offers += 1;
            }
        },
    );
    assert!(offers > 0);
}

#[test]
fn movement_is_given_to_a_figure_that_will_use_it() {
    let rule = "rule when any hero activates { rebels pick hero as comrade { comrade gains 2 movement } }";
    let (mut picks, mut has_just_picked) = (0, false);
    watch_bots(
        &format!("{}{rule}\n", include_str!("../../../tests/bots/control-points.mission")),
        |game, choice| {
            let question = game.decision().map(|asked| asked.question);
            // A point that is left over after the move may be declined.
            if has_just_picked && matches!(question, Some(Question::Travel { .. })) {
                assert_ne!(choice, Choice::Done);
            }
            has_just_picked = matches!(question, Some(Question::Pick { .. }));
            picks += u32::from(has_just_picked);
        },
    );
    assert!(picks > 0);
}

#[test]
fn a_door_with_nothing_behind_it_is_left_while_there_is_a_lead() {
    let source = r#"mission "Safe"
map {
  grid """
    ........
    ........
    """
  door closet east of G1, G2
  entrance at F1
  neutral token safe at A1
  rebel token plates aside 1
}
interaction "Crack" once by hero with safe { trigger "Found" }
event "Found" { actor takes plates }
ending "Out" when plates enter C1..C2 { rebels win }
ending "Late" when round 6 ends { imperial wins }
"#;
    watch_bots(source, |game, choice| {
        assert!(!matches!(choice, Choice::Interact { thing, .. } if game.sort_of(thing) == Sort::Door));
    });
}

#[test]
fn a_concealed_token_that_is_placed_is_said_to_be_revealed() {
    with_table(
        include_str!("../../../tests/bots/ally-freed-twice.mission"),
        |rule_index| {
            let lineup = party(rule_index.mission, 4);
            let mut game = Game::new(rule_index, &lineup, 1, true);
            let mut story = String::new();
            for choice in play_out(&mut game.clone(), Strategy::Bot, 1, |_| {}) {
                game.apply(choice).unwrap();
                let reports = game.take_public_reports();
                story += &crate::narration::narrate(&game.view(game.public_side()), &reports);
            }
            assert_eq!(story.matches("is revealed").count(), 1, "{story}");
        },
    );
}

#[test]
fn a_space_along_a_door_is_left_empty_for_the_gun_that_can_break_it() {
    let source = r#"mission "Breach"
map {
  grid """
    ..........
    ..........
    """
  door gate east of G1, G2
  entrance at D1
}
card "Sapper" {
  side rebel
  health 5
  attack ranged red, yellow
  bonus pierce 2
}
setup {
  initial "Sapper" at A1
  special {
    lock gate
    make gate attackable by rebels with health 4, defense 5 block
  }
}
ending "Through" when gate is destroyed { rebels win }
ending "Late" when round 12 ends { imperial wins }
"#;
    watch_bots(source, |game, _| {
        let door = game.mission().map.objects_of(Sort::Door).next().unwrap();
        let along_it = game.heroes().filter(|&id| game.overlaps(id.into(), door.into()));
        assert!(game.activation().is_some() || along_it.count() < 2);
    });
}
