//! Each limit is refused by name, and whatever is within the limits is read.

use crate::common::{Holotable, SMALL_MISSION, fixture};
use serde_json::{Value, json};

/// A mission in which `effects` run at once, with a counter `c` and a flag `f`.
fn running(effects: &str) -> String {
    format!("{SMALL_MISSION}counter c = 0\nflag f\nrule when round 1 starts {{\n{effects}\n}}\n")
}

fn nested(open: &str, middle: &str, close: &str, depth: usize) -> String {
    format!("{}{middle}{}", open.repeat(depth), close.repeat(depth))
}

fn grid(columns: usize, rows: usize) -> String {
    SMALL_MISSION.replace("    ....\n    ....\n", &(".".repeat(columns) + "\n").repeat(rows))
}

fn troopers(count: usize) -> String {
    let line = |index: usize| {
        let column = char::from(b'A' + index as u8 % 16);
        let row = index / 16 + 2;
        format!("initial \"One\" at {column}{row}\n")
    };

    let lines: String = (0..count).map(line).collect();
    format!(
        "{}card \"One\" like \"Stormtrooper\" {{ figures 1 }}\nsetup {{\n{lines}}}\n",
        grid(20, 20)
    )
}

#[track_caller]
fn refused(holotable: &Holotable, file: &str, limit: &str) {
    let run = holotable.run(&format!("check {file} --format json"));
    assert!(
        run.exits(1).says(limit).findings().contains(&"limit".to_owned()),
        "{run}"
    );
}

#[test]
fn each_limit_of_a_mission_is_named() {
    let rule = "rule when round 1 ends { say \"\" }\n";
    let too_big = [
        (SMALL_MISSION.to_owned() + &" ".repeat(4 << 20), "4 MiB"),
        (running(&format!("set c to {}1", "1+".repeat(500_000))), "1000000 words"),
        (running(&nested("if f {\n", "set f\n", "}\n", 64)), "64 deep"),
        (
            running(&format!("set c to {}", nested("(", "1", ")", 100_000))),
            "64 deep",
        ),
        (grid(257, 1), "256 columns and rows"),
        (grid(1, 257), "256 columns and rows"),
        (grid(64, 65), "4096 spaces"),
        (
            SMALL_MISSION.to_owned() + &rule.repeat(10_001),
            "10000 rules and events",
        ),
        (troopers(257), "256 figures"),
        (
            running(&format!("roll {}red {{ set f }}", "red, ".repeat(16))),
            "16 dice",
        ),
        (running("set c to 2147483648"), "2147483647"),
    ];

    for (source, limit) in too_big {
        refused(&Holotable::new().file("a.mission", source), "a.mission", limit);
    }
}

#[test]
fn what_is_just_within_the_limits_is_played() {
    let events: String = (0..2000)
        .map(|n| format!("event \"{n}\" {{ trigger \"{}\" }}\n", n + 1))
        .collect();
    let sources = [
        grid(256, 16),
        running(&nested("if f {\n", "set f\n", "}\n", 63)),
        running(&nested("imperial chooses {\noption \"A\" {\n", "set f\n", "}\n}\n", 31)),
        running(&format!("if {} {{ set f }}", nested("(f and ", "f", ")", 63))),
        running(&format!(
            "set c to count({})",
            nested("(heroes except ", "heroes", ")", 62)
        )),
        running(&format!("set c to {}1", "c + ".repeat(5000))),
        running(&format!("if {}f {{ set f }}", "not ".repeat(5000))),
        running(&format!(
            "if f {{ set f }}{}",
            "\nelse if c == 1 { set f }".repeat(2000)
        )),
        running(&format!("heroes{} suffer 1 damage", " in A1".repeat(2000))),
        running("trigger \"0\"") + &events + "event \"2000\" { set f }\n",
    ];

    for source in sources {
        let run = Holotable::new()
            .file("a.mission", source)
            .run("play a.mission --seed 1 --rebels random --imperial random");
        assert!(run.exits(0).last_line().starts_with("Ending: "), "{run}");
    }
}

#[test]
fn a_game_that_cannot_go_on_says_why() {
    let spaces: String = (0..8).map(|n| format!("for each space as s_{n} {{\n")).collect();
    let cases = [
        (running(&format!("{spaces}set f\n{}", "}\n".repeat(8))), "10000 effects"),
        (running("set c to 1 / c"), "divided by 0"),
        (running("set c to 2147483647\nincrease c by 1"), "overflowed"),
        (running("set c to -2147483648\nset c to c / -1"), "overflowed"),
    ];

    for (source, reason) in cases {
        let run = Holotable::new()
            .file("a.mission", source)
            .run("play a.mission --seed 1 --rebels random");
        assert!(
            run.exits(0).last_line().starts_with("Unfinished: ") && run.last_line().contains(reason),
            "{run}"
        );
    }
}

#[test]
fn the_limits_of_toml_and_json_are_named() {
    let cases = [
        (" ".repeat((4 << 20) + 1), "4 MiB"),
        (format!("packs = [{}]", "1,".repeat(200_000)), "200000 keys and values"),
        (format!("packs = {}", nested("[", "", "]", 10_000)), "too deep"),
    ];

    for (settings, limit) in cases {
        refused(
            &Holotable::new()
                .file("a.mission", SMALL_MISSION)
                .file("holotable.toml", settings),
            ".",
            limit,
        );
    }

    let deep = format!("{{\"missionProperties\": {}}}", nested("[", "", "]", 10_000));
    refused(&Holotable::new().file("a.json", deep), "a.json", "64 deep");

    let cases = [
        ("globalEvents", 250_001, "250000 objects"),
        ("initialDeploymentGroups", 10_001, "10000 initial groups"),
    ];

    for (list, count, limit) in cases {
        let mission = json!({ "mapSections": [], list: vec![json!({}); count] });
        refused(&Holotable::new().file("a.json", mission.to_string()), "a.json", limit);
    }

    for name in ["a.json", "a.holo"] {
        refused(&Holotable::new().file(name, " ".repeat((32 << 20) + 1)), name, "32 MiB");
    }
}

fn json_fixture(name: &str) -> Value {
    serde_json::from_str(&fixture(name)).unwrap()
}

#[test]
fn the_source_in_a_bundle_is_read_like_a_file() {
    let bundled = |source: String| {
        let mut bundle = json_fixture("version-1.holo");
        bundle["source"] = source.into();
        Holotable::new().file("a.holo", bundle.to_string())
    };

    refused(&bundled(" ".repeat(5 << 20)), "a.holo", "4 MiB");
    refused(&bundled(grid(257, 1)), "a.holo", "256 columns");
    bundled(format!(
        "\u{feff}{}",
        SMALL_MISSION.replace("\"Held\"", "“Held”").replace('\n', "\r")
    ))
    .run("check a.holo")
    .exits(0);
}

#[test]
fn the_bundle_in_a_save_is_checked_like_any_other() {
    let cases = [
        ("version", json!(3), "a newer Holotable made this bundle"),
        ("format", json!("other"), "its format is not"),
        (
            "packs",
            json!(vec![json!({"name": "", "text": ""}); 10_001]),
            "10000 pack files",
        ),
    ];
    for (field, value, message) in cases {
        let mut save = json_fixture("version-1.holosave");
        save["mission"][field] = value;
        Holotable::new()
            .file("a.holosave", save.to_string())
            .run("play a.holosave")
            .exits(1)
            .says(message);
    }
}

#[test]
fn no_run_of_adjectives_makes_the_parser_go_back_over_its_work() {
    let deep = running(&format!("{} suffer 1 damage", nested("trooper (", "heroes", ")", 63)));
    Holotable::new().file("a.mission", deep).run("check a.mission").exits(0);

    let long = running(&format!("{}figures suffer 1 damage", "small ".repeat(100_000)));
    Holotable::new()
        .file("a.mission", long)
        .run("check a.mission")
        .exits(1)
        .says("`small` cannot stand here");
}

#[test]
fn no_sum_overflows_unnoticed() {
    let cases = [
        ("2147483647 * 2", "too large"),
        ("-2147483648 / -1", "too large"),
        ("c / (2 - 2)", "divided by 0"),
    ];

    for (sum, message) in cases {
        let holotable = Holotable::new().file("a.mission", running(&format!("set c to {sum}")));
        holotable.run("check a.mission").exits(1).says(message);
    }

    let source = running("set c to most of heroes") + "counter most per hero = 2147483647\n";
    Holotable::new()
        .file("a.mission", source)
        .run("play a.mission --rebels random")
        .exits(0)
        .says("overflowed");
}

#[test]
fn a_saves_party_and_effects_are_checked() {
    let saved = json_fixture("version-1.holosave");
    let hero = &saved["game"]["party"]["heroes"][0];
    let cases = [
        ("/game/party/heroes", json!([hero, hero]), 1, "holds a hero twice"),
        (
            "/game/party/side_cards",
            json!(vec![""; 1001]),
            1,
            "limit of 1000 cards",
        ),
        (
            "/game/steps",
            json!(vec![json!({"effect": "say \"a\"\nsay \"b\""}); 3000]),
            0,
            "Step 1 of 3000",
        ),
    ];

    for (place, value, code, message) in cases {
        let mut save = saved.clone();
        *save.pointer_mut(place).unwrap() = value;
        Holotable::new()
            .file("a.holosave", save.to_string())
            .run("play a.holosave")
            .exits(code)
            .says(message);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_deepest_nesting_fits_the_stack_that_windows_gives() {
    let blocks = nested("imperial may \"A\" {\n", "set f\n", "}\n", 63);
    let brackets = format!("if {} {{ set f }}", nested("(f and ", "f", ")", 63));
    let holotable = Holotable::new().file("a.mission", running(&format!("{blocks}{brackets}")));

    for command in ["check", "sheet", "graph", "fmt", "simulate --games 1"] {
        let line = format!("ulimit -s 1024 && exec \"$0\" {command} \"$1\"");
        let mut shell = std::process::Command::new("sh");
        let run = shell
            .args(["-c", &line, env!("CARGO_BIN_EXE_holotable")])
            .arg(holotable.path("a.mission"));
        assert_eq!(run.output().unwrap().status.code(), Some(0), "{command}");
    }
}
