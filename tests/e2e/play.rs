//! Games as a player sees them. Every choice is fixed or random, so nothing here depends on how the bots play.

use crate::common::{Holotable, SMALL_MISSION, fixture, project_file, strings};
use holotable::{Decision, Mission, Played, Setup};

/// Plays the choices of both sides in `tests/fixtures/games`: a line for each activation, with bars between them.
fn replay(mission: &str) -> Played {
    let stored = fixture(&format!("games/{mission}.choices"));
    let mut choices = stored.lines().flat_map(|line| line.split(" | "));
    let choose = |decision: &Decision| {
        let options = &decision.options;
        let choice = choices
            .next()
            .unwrap_or_else(|| panic!("{mission} goes on, with {options:?}"));
        let index = options.iter().position(|option| option == choice);
        index.unwrap_or_else(|| {
            panic!(
                "in round {} of {mission}, `{choice}` is not in {options:?}",
                decision.round
            )
        })
    };

    let played = Mission::load(mission)
        .unwrap()
        .play(&Setup::default().seed(1), choose)
        .unwrap();
    assert_eq!(choices.next(), None, "{mission} ended early");
    played
}

const STORED_GAMES: [&str; 3] = ["tutorial", "bunker-buster", "into-the-unknown"];

#[test]
#[ignore = "it rewrites the stored games, for when a change to the rules or the cards has outdated them"]
fn record_the_stored_games() {
    for mission in STORED_GAMES {
        let mut stored = String::new();
        let choose = |decision: &Decision| {
            let choice = &decision.options[decision.advice];
            if !stored.is_empty() {
                stored += if choice.starts_with("activate ") { "\n" } else { " | " };
            }
            stored += choice;
            decision.advice
        };
        let played = Mission::load(mission).unwrap().play(&Setup::default().seed(1), choose);
        assert!(played.unwrap().ending.is_some());
        std::fs::write(
            project_file(&format!("tests/fixtures/games/{mission}.choices")),
            stored + "\n",
        )
        .unwrap();
    }
}

#[test]
fn a_stored_game_of_each_rulebook_mission_is_told_in_full() {
    for mission in STORED_GAMES {
        let played = replay(mission);
        assert!(played.ending.is_some(), "{}", played.story);
        insta::assert_snapshot!(mission, played.story);
    }
}

#[test]
fn a_game_with_no_people_is_told_from_its_title_to_its_ending() {
    let run = Holotable::new().run("play into-the-unknown --seed 1 --rebels bot --imperial bot --plain");
    run.exits(0).says("=== Round 1 ===");
    assert!(run.last_line().starts_with("Ending: "), "{run}");

    let (before_any_choice, _) = run.stdout.split_once("\n\n").unwrap();
    insta::assert_snapshot!("heading", before_any_choice);
}

#[test]
fn typed_commands_and_the_reasons_for_refusing_them() {
    let typed = "help\n9\nfenn\nattack H12\nmove G10\nmove Z9\nmove B5\ndance\ninteract A4\nopen\nrest\nrest\nstrain\nB7\nquit\n";
    insta::assert_snapshot!(
        Holotable::new()
            .stdin(typed)
            .run("play tutorial --seed 1 --plain")
            .exits(0)
    );
}

#[test]
fn a_person_plays_the_empire() {
    let run = Holotable::new()
        .stdin("1\n1\n1\nmap\ndone\n")
        .run("play bunker-buster --seed 1 --rebels random --imperial human");
    run.exits(0)
        .says("Pick an open group")
        .says("Imperial hand:")
        .says("<g> green point");
    assert_eq!(run.last_line(), "The game was left unfinished in round 1.");
}

#[test]
fn the_rebels_see_no_imperial_secret() {
    let source = format!(
        "{SMALL_MISSION}secret counter plot = 0\nrule when mission starts {{ increase plot by 7 }}\nevent \"Trap\" when round 2 ends if plot > 0 {{ say \"Snap.\" }}\n"
    );
    let holotable = Holotable::new().file("a.mission", source).stdin("1\n1\n1\nmap\n");

    holotable
        .run("play a.mission --seed 1")
        .exits(0)
        .says("Round 1")
        .never_says("plot")
        .never_says("Trap");
    holotable
        .run("play a.mission --seed 1 --rebels random")
        .exits(0)
        .says("`plot` is now 7");

    let run = holotable.run("play into-the-unknown --seed 1 --imperial random");
    run.exits(0)
        .says("Round 1")
        .never_says("Imperial hand")
        .never_says("green point")
        .never_says("terminal D2");
}

#[test]
fn a_party_is_named_by_any_part_of_its_names() {
    let holotable = Holotable::new().stdin("1\nmap\n");
    let flags = "--seed 1 --imperial random --heroes mak,Gideon --ally han --threat-level 5";
    let run = holotable.run(&format!("play bunker-buster {flags} --save a.holosave"));
    run.exits(0).says("threat level 5").says("health 20/20");

    let game = &holotable.read_json("a.holosave")["game"];
    assert_eq!(
        strings(&game["party"]["heroes"], "name"),
        ["Mak Eshka'rey", "Gideon Argus"]
    );
    assert_eq!(game["party"]["ally"], "Han Solo, Scoundrel");
    assert_eq!(game["party"]["threat_level"], 5);
}

#[test]
fn an_ally_comes_into_the_game() {
    let holotable = Holotable::new();
    holotable
        .run("play bunker-buster --seed 1 --rebels random --imperial random --ally han --save a.holosave")
        .exits(0);

    let position = &holotable.read_json("a.holosave")["game"]["history"]["position"];
    let figures = position["figures"].as_object().unwrap();
    assert!(figures.keys().any(|name| name.starts_with("Han Solo")), "{position}");
}

#[test]
fn a_party_that_cannot_play_is_refused() {
    let holotable = Holotable::new();
    holotable
        .run("play tutorial --heroes mak")
        .exits(2)
        .says("two to four heroes");
    holotable
        .run("play tutorial --heroes mak,Garkhan")
        .exits(2)
        .says("did you mean \"Gaarkhan\"?");
}

#[test]
fn a_mission_with_errors_is_not_played() {
    let run = Holotable::new()
        .file("a.mission", SMALL_MISSION.replace("A1", "Z9"))
        .run("play a.mission");
    run.exits(1).says("Z9 is off the map").never_says("Round 1");
}
