//! `holotable simulate`, end to end. Nothing here depends on how well the bots play.

use crate::common::{Holotable, SMALL_MISSION, items};
use serde_json::json;
use std::collections::BTreeMap;

const RANDOM: &str = "--rebels random --imperial random";

fn small_mission_with(more: &str) -> Holotable {
    Holotable::new().file("a.mission", format!("{SMALL_MISSION}{more}"))
}

#[test]
fn threads_do_not_change_the_results() {
    let holotable = Holotable::new();
    let simulate = |flags: &str| {
        holotable
            .run(&format!("simulate bunker-buster --games 20 --format json {flags}"))
            .exits(0)
            .json()
    };

    let on_one_thread = simulate("--threads 1 --report one.html");
    assert_eq!(simulate("--threads 2 --report two.html"), on_one_thread);
    assert_eq!(holotable.read("one.html"), holotable.read("two.html"));
    assert_eq!(simulate(""), on_one_thread);
}

#[test]
fn play_replays_a_game_by_its_seed() {
    let holotable = Holotable::new();
    let flags = "bunker-buster --threat-level 4 --heroes jyn,fenn --rebels bot";
    let simulated = holotable
        .run(&format!("simulate {flags} --games 12 --seed 70 --format json"))
        .exits(0)
        .json();

    let mut seeds_by_ending: BTreeMap<String, Vec<u32>> = BTreeMap::new();
    for seed in 70..82 {
        let run = holotable.run(&format!("play {flags} --seed {seed}"));
        let title = run.last_line().split('"').nth(1).unwrap();
        seeds_by_ending.entry(title.to_owned()).or_default().push(seed);
    }

    for (title, count) in simulated["endings"].as_object().unwrap() {
        let seeds = seeds_by_ending.remove(title).unwrap_or_default();
        assert_eq!(*count, seeds.len());
        assert_eq!(simulated["ending_details"][title]["first_seed"], json!(seeds.first()));
    }
    assert_eq!(seeds_by_ending, BTreeMap::new());
}

#[test]
fn what_happened_is_counted_and_what_did_not_is_named() {
    let holotable = small_mission_with(
        r#"event "Each round" each time when each round starts {
  imperial chooses {
    option "Cheap" { increase threat by 1 }
    option "Dear" if threat-level == 9 { increase threat by 2 }
  }
  manual "Hum the march."
}
event "Too hot" once when round 2 starts if threat-level == 9 { increase threat by 1 }
"#,
    );

    let json = holotable
        .run("simulate a.mission --games 10 --seed 5 --format json")
        .exits(0)
        .json();

    let always = json!({"games": 10, "times": 30, "first_seed": 5});
    assert_eq!(json["events"]["Each round"], always);
    assert_eq!(json["options"]["Each round: Cheap"], always);
    assert_eq!(
        json["events"]["Too hot"],
        json!({"games": 0, "times": 0, "first_seed": null})
    );
    assert_eq!(json["ending_details"]["Held"]["rounds"], json!({"3": 10}));
    assert_eq!(items(&json["rounds"]).len(), 3);

    let text = holotable.run("simulate a.mission --games 10");
    text.exits(0)
        .says("event \"Too hot\"")
        .says("option \"Each round: Dear\"")
        .says("Hum the march.");
    text.says("Bots are not people");
    assert_eq!(text.stderr, "");
}

#[test]
fn an_unfinished_game_says_why() {
    let endless = SMALL_MISSION.replace("round 3 ends", "each round ends if threat-level == 9");
    let run = Holotable::new()
        .file("a.mission", endless)
        .run(&format!("simulate a.mission --games 2 {RANDOM}"));
    run.exits(0)
        .says("Unfinished because")
        .says("the game reached round 100");
}

#[test]
fn a_missed_expectation_fails_and_a_wrong_call_is_refused() {
    let run = |flags: &str| small_mission_with("").run(&format!("simulate a.mission {flags}"));
    run("--games 4 --expect-rebel-wins 90..100").exits(0);

    let missed = run("--games 4 --expect-rebel-wins 40..60 --format json");
    assert_eq!(
        missed.exits(1).says("outside the expected 40% to 60%").json()["rebel_wins"],
        4
    );

    for range in ["60..40", "50", "0..101", "NaN..5"] {
        run(&format!("--expect-rebel-wins {range}")).exits(2);
    }

    let wrong_flags = [
        "--games 0",
        "--threads 0",
        "--threat-level 6..2",
        "--rebels human",
        "--seed 18446744073709551615",
    ];
    for flags in wrong_flags {
        run(flags).exits(2);
    }
}

#[test]
fn a_range_of_levels_gives_a_list_with_upgrades_from_level_3() {
    let run = |flags: &str| {
        small_mission_with("")
            .run(&format!("simulate a.mission --games 1 {RANDOM} --format json {flags}"))
            .exits(0)
            .json()
    };

    let levels = run("--threat-level 2..3");
    assert_eq!([&levels[0]["threat_level"], &levels[1]["threat_level"]], [2, 3]);

    for bare in [&levels[0], &run("--threat-level 6 --upgrades none")] {
        assert_eq!(bare["heroes"][0]["upgrades"], json!([]));
        assert_eq!(bare["imperial_upgrades"], json!([]));
    }

    assert_ne!(levels[1]["imperial_upgrades"], json!([]));
    let card = &levels[1]["heroes"][0]["upgrades"][0];
    small_mission_with("")
        .run("play a.mission --threat-level 3 --seed 1")
        .says(card.as_str().unwrap());
    Holotable::new()
        .run("play tutorial --threat-level 6")
        .never_says("The Imperial player has ");
}

#[test]
fn the_report_stands_alone_and_escapes_the_authors_text() {
    let source = SMALL_MISSION
        .replace("Small", "<script>a</script>")
        .replace("Held", "<img src=x>&")
        + r#"event "<iframe>" once when round 2 starts { manual "<object>" }"#;
    let holotable = Holotable::new().file("a.mission", source);

    holotable
        .run("simulate a.mission --games 3 --threat-level 2..3 --report out.html")
        .exits(0);

    let page = holotable.read("out.html");
    for markup in ["<script", "<img", "<iframe", "<object", "<link", "href=", "url("] {
        assert!(!page.contains(markup), "{markup}");
    }

    let expected = [
        "&lt;script&gt;",
        "&lt;img src=x&gt;&amp;",
        "&lt;object&gt;",
        "Rebel movement",
        "Timeline",
    ];
    for text in expected {
        assert!(page.contains(text), "{text}");
    }
}

#[test]
fn no_rate_is_given_for_a_win_through_a_manual_rule() {
    let holotable = small_mission_with(
        "action \"Sing\" by hero {\n  manual \"Only if you know the words.\"\n  trigger \"Sung\"\n}\n\
         ending \"Sung\" { rebels win }\n",
    );
    insta::assert_snapshot!(holotable.run("simulate a.mission --games 2").exits(0));

    holotable
        .run("simulate a.mission --games 2 --expect-rebel-wins 0..100")
        .exits(1)
        .says("cannot judge");
    holotable.run("simulate a.mission --games 2 --report a.html").exits(0);
    assert!(holotable.read("a.html").contains("No win rate is given"));

    let balance = "balance a.mission --games 4 --threat-level 2";
    holotable
        .run(balance)
        .says("cannot judge")
        .never_says("The Rebels win 100");
    let json = holotable.run(&format!("{balance} --format json")).json();
    assert_eq!(
        (&json["can_judge"], &json["rebel_win_rate"]),
        (&json!(false), &json!(null))
    );
}

#[test]
fn a_side_that_never_wins_may_lack_a_manual_rule() {
    let can_judge = |more: &str, games: u32| {
        let run = small_mission_with(more).run(&format!("simulate a.mission --games {games} --format json"));
        run.exits(0).json()["can_judge"] == true
    };

    // The Empire wins as soon as the Rebels pass, and never while they play.
    let race = "flag rung\naction \"Ring\" by hero { set rung }\nending \"Rung\" when rung { rebels win }\n\
                ending \"Late\" when round 2 ends if not rung and threat > 0 { imperial wins }\n";
    let manual = "event \"Fog\" when round 1 starts { manual \"Nobody may speak.\" }\n";
    assert!(can_judge(race, 20));
    assert!(can_judge(manual, 20));
    assert!(can_judge(&format!("{race}{manual}"), 19));
    assert!(!can_judge(&format!("{race}{manual}"), 20));
}
