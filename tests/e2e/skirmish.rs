//! Skirmishes and their armies, through the commands.

use crate::common::{Holotable, Run, SMALL_MISSION, items, playtest_titles, project_file, utf16};

const MANUAL: &str = include_str!("../../docs/skirmish.md");
const VANGUARD: &str = include_str!("../../content/armies/rebel-vanguard.army");
const SHIPPED: [&str; 4] = ["counter-slice", "deception-game", "infiltration-games", "reprogrammed"];
/// The choices of the first army's player up to the first activation of Deception Game, on seed 2 against random play.
const SET_UP: &str = "red\nN10\nN11\nN12\nN13\nO10\nO11\nO12\nO13\nP10\n";

/// The block of the manual that holds this text.
fn example(text: &str) -> &'static str {
    let mut blocks = MANUAL.split("```").skip(1).step_by(2);
    let block = blocks.find(|block| block.contains(text)).unwrap();
    let (_language, body) = block.split_once('\n').unwrap();
    body
}

fn hill() -> Holotable {
    Holotable::new().file("hill.mission", example("mission \"Hill\""))
}

fn simulate_with_army(list: impl AsRef<[u8]>) -> Run {
    hill()
        .file("my.army", list)
        .run("simulate hill.mission --armies my,imperial-garrison --games 1")
}

fn with_deployments(cards: &str) -> String {
    let commands = VANGUARD.split_once("commands").map_or("", |(_, rest)| rest);
    format!("name = \"Mine\"\naffiliation = \"imperial\"\ndeployments = [{cards}]\ncommands{commands}")
}

#[test]
fn the_shipped_skirmishes_pass_check() {
    Holotable::new()
        .run(&format!("check {} --deny warnings", SHIPPED.join(" ")))
        .exits(0)
        .says("4 missions");
}

#[test]
fn the_examples_of_the_manual_work() {
    hill().run("check hill.mission --deny warnings").exits(0);
    hill().run("test hill.mission").exits(0).says("1 passed");
    simulate_with_army(example("Hired Blasters"))
        .exits(0)
        .says("Hired Blasters");
}

fn all_playtest_titles() -> Vec<String> {
    ["tests/rules", "tests/cards", "missions"].map(playtest_titles).concat()
}

#[test]
fn each_rule_of_the_skirmish_is_in_the_index_and_has_a_playtest() {
    let index = include_str!("../../docs/rules.md");
    let titles = all_playtest_titles();
    // Army building is tested in this file, R132 is not played, and R135 is tested with the Officer's card.
    let tested_otherwise = [124, 125, 132, 135];

    for number in 124..=135 {
        let rule = format!("R{number}");
        assert!(index.contains(&format!("| {rule} ")), "{rule}");
        assert!(
            tested_otherwise.contains(&number) || titles.iter().any(|title| title.contains(&rule)),
            "{rule}"
        );
    }
}

#[test]
fn every_command_card_has_a_playtest() {
    let cards = Holotable::new().run("cards command --format json").json();
    let commands: Vec<_> = items(&cards).iter().filter(|card| card["deck"] == "command").collect();
    assert_eq!(commands.len(), 44);

    let titles = all_playtest_titles();
    for card in commands {
        let name = card["name"].as_str().unwrap();
        assert!(titles.iter().any(|title| title.starts_with(name)), "{card}");
        assert_eq!(card["abilities"][0]["status"], "played");
    }
}

#[test]
fn only_fewer_ready_groups_may_pass() {
    let test = |second: &str, places: &str| {
        let armies = format!("seed 1\nrebel army \"Jyn Odan\"\nimperial army \"IG-88\", \"{second}\"");

        let answers = format!(r#"answer "initiative rebel", "zone red", "go to A1", {places}, "done""#);
        let source = format!(
            "{}playtest \"Pass\" {{\n{armies}\n{answers}\n}}\n",
            example("mission \"Hill\"")
        );
        Holotable::new().file("a.mission", source).run("test a.mission")
    };

    test("Gaarkhan", r#""go to L1", "go to L2""#).exits(0);
    test("First Strike", r#""go to L1""#)
        .exits(1)
        .says("\"done\" is not on offer");
}

#[test]
fn a_list_is_held_to_each_rule() {
    let list = r#"name = "Greedy"
affiliation = "imperial"
deployments = [
  "Darth Vader",
  "Darth Vader",
  "elite Probe Droid", "elite Probe Droid", "elite Probe Droid",
  "Imperial Officer", "Imperial Officer", "Imperial Officer", "Imperial Officer", "Imperial Officer",
  "Han Solo",
  "Vader's Finest",
]
commands = [
  "Force Lightning", "Lord of the Sith", "Covering Fire", "Maximum Firepower", "Shadow Ops",
  "Pummel", "Pummel", "Pummel",
]
"#;

    insta::assert_snapshot!(simulate_with_army(list).exits(1));
    simulate_with_army(with_deployments("\"Vader's Finest\""))
        .exits(1)
        .says("this army has no figures");

    let crowded = with_deployments(r#""Stormtrooper", "Vader's Finest", "Cross-Training""#);
    simulate_with_army(crowded)
        .exits(1)
        .says("no group is left")
        .says("1 error");
}

#[test]
fn a_card_that_cannot_be_used_is_pointed_at() {
    let cards = "\n\"Stormtroper\",\n\"Rancor\",\n\"Rally\",\n\"elite Stormtropper\",\n\"Biv Bodhrik\",\n\"Zzz\",\n";
    insta::assert_snapshot!(simulate_with_army(with_deployments(cards)).exits(1));
}

#[test]
fn upgrades_raise_the_limits() {
    let allied = |cards| with_deployments(&format!(r#""Temporary Alliance, Hired Guns", {cards}"#));
    simulate_with_army(allied(r#""Nexu", "IG-88""#)).exits(0);
    simulate_with_army(allied(r#""Nexu", "IG-88", "Nexu""#))
        .exits(1)
        .says("only 2 mercenary cards");

    let too_costly = VANGUARD.replace("Rally", "Shadow Ops");
    simulate_with_army(&too_costly).exits(1).says("the Command deck costs");
    simulate_with_army(too_costly.replace("Gideon Argus", "Balance of the Force")).exits(0);
}

#[test]
fn a_list_means_the_same_however_it_is_saved() {
    let usual = simulate_with_army(VANGUARD).exits(0).stdout.clone();
    let typed = VANGUARD
        .replace("\"Rally\"", "“ rally ”")
        .replace("name =", "Name\u{a0}=")
        .replace("\"rebel\"", "'Rebel'");
    let saved = utf16(&typed.replace('\n', "\r\n"));
    assert_eq!(simulate_with_army(saved).exits(0).stdout, usual);
    hill()
        .file("my.army.txt", VANGUARD)
        .run("simulate hill.mission --armies my.army,my --games 1")
        .exits(0)
        .says("Rebel Vanguard 2");
}

#[test]
fn a_wrong_call_says_what_to_write() {
    let calls = [
        "simulate reprogrammed --armies rebel-vanguard",
        "simulate reprogrammed --armies rebel-vangard,imperial-garrison",
        "simulate reprogrammed --threat-level 3",
        "play reprogrammed --heroes jyn,fenn",
        "play tutorial --armies rebel-vanguard,imperial-garrison",
    ];

    let faults = ["format = 2\nunits = []", "", "name = \"A\"\nafiliation = \"rebel\""]
        .map(|list| simulate_with_army(list).exits(1).to_string());
    let refusals = calls.map(|call| Holotable::new().run(call).exits(2).to_string());
    insta::assert_snapshot!(refusals.concat() + &faults.concat());
}

#[test]
fn what_belongs_to_the_other_mode_is_an_error() {
    let skirmish = example("mission \"Hill\"").replace("  token", "  entrance at A1\n  token")
        + "setup { open groups 2 }\nrule when round 2 ends { player scores 1 vp }\nrule when round 3 ends { deploy \"Rancor\" }\n";
    let campaign = SMALL_MISSION.to_owned() + "rule when round 1 ends { rebels score 1 vp\n heroes gain \"Rally\" }\n";
    let one_zone = example("mission \"Hill\"").replace("zone blue = J1..L4", "");
    let holotable = Holotable::new()
        .file("a.mission", skirmish)
        .file("b.mission", campaign)
        .file("c.mission", one_zone);
    insta::assert_snapshot!(holotable.run("check a.mission b.mission c.mission").exits(1));
}

#[test]
fn a_skirmish_with_an_entrance_and_no_zones_is_played_by_heroes() {
    let holotable = Holotable::new().file("a.mission", format!("{SMALL_MISSION}kind skirmish\n"));
    let game = holotable
        .run("simulate a.mission --games 1 --format json")
        .exits(0)
        .json();
    assert_eq!(game["heroes"][0]["name"], "Diala Passil");
    assert_eq!(game["rebel_wins"], 1);
}

#[test]
fn check_finds_what_no_army_can_reach_and_nothing_else() {
    let rules = r#"
flag never
event "Dead" when round 2 ends if never { say "No." }
event "Vader falls" once when any "Darth Vader" is defeated { rebels score 1 vp }
event "Ahead" once when vp of imperial >= 20 { imperial draws 1 command }
counter visits = 0
rule when round 1 ends { for each player { increase visits by 1 } }
event "Both" once when visits == 2 { say "Twice." }
"#;

    let run = Holotable::new()
        .file("a.mission", example("mission \"Hill\"").to_owned() + rules)
        .run("check a.mission --format json");
    assert_eq!(run.findings(), ["unreachable-event"]);
    assert_eq!(run.json()["findings"][0]["subject"], "Dead");
}

#[test]
fn a_simulation_reports_on_both_armies() {
    let holotable = hill();
    insta::assert_snapshot!(
        holotable
            .run("simulate hill.mission --games 4 --rebels random --imperial random --report page.html")
            .exits(0)
    );

    let page = holotable.read("page.html");
    assert!(
        page.contains("Played by Imperial Garrison") && !page.to_lowercase().contains("threat"),
        "{page}"
    );

    let json = holotable
        .run("simulate hill.mission --games 4 --format json")
        .exits(0)
        .json();
    assert_eq!(json["armies"][0]["wins"], json["rebel_wins"]);
    assert_eq!(json["armies"][1]["wins"], json["imperial_wins"]);
    assert_eq!(json["armies"][1]["name"], "Imperial Garrison");
    assert_eq!(json["unfinished"], 0);
    assert!(json["armies"][0]["victory_points"]["defeats"].as_f64() > Some(0.0));
}

#[test]
fn a_sheet_has_the_zones_and_the_rules_and_lists_armies_only_when_asked() {
    let holotable = Holotable::new();
    for name in SHIPPED {
        holotable.run(&format!("sheet {name}")).exits(0);
        let page = holotable.read(&format!("{name}.html"));
        for text in ["Red deployment zone", "For both players", "40 VPs"] {
            assert!(page.contains(text), "{name} lacks `{text}`");
        }

        assert!(
            !page.contains("Threat Level") && !page.contains("Command Deck"),
            "{name}"
        );
    }

    holotable
        .run("sheet reprogrammed --armies imperial-garrison,rebel-vanguard")
        .exits(0);
    assert!(holotable.read("reprogrammed.html").contains("Set for Stun"));
}

#[test]
fn a_bot_game_is_told_to_its_end_and_becomes_a_playtest() {
    let holotable = hill();
    let run = holotable.run("play hill.mission --rebels bot --seed 3 --playtest game.txt");
    run.exits(0).says("has initiative").says(" plays ");
    assert!(run.last_line().contains(" wins, with "), "{run}");

    holotable.write(
        "hill.mission",
        holotable.read("hill.mission") + &holotable.read("game.txt"),
    );
    holotable.run("test hill.mission").exits(0).says("2 passed");
}

#[test]
fn each_player_hides_one_red_token_and_up_to_two_blue() {
    let typed = format!("{SET_UP}Luke\nyes\nFenn\nyes\nJyn\n");
    let run = Holotable::new()
        .stdin(&typed)
        .run("play deception-game --seed 2 --imperial random");
    run.exits(0)
        .says("Red-token: L1a\n    Blue-token: F1a, J1a\n")
        .never_says("`red-token`")
        .never_says("`blue-token`");

    let seen = run.stdout.rsplit_once("Round 1\n").unwrap().1;
    assert_eq!(
        ["Hand:", "Red-token", "Facedown-token"].map(|text| seen.matches(text).count()),
        [1, 1, 2],
        "{seen}"
    );
    run.says("Imperial Garrison draws a Command card");

    // The tokens are told of in the order of the figures, and not red first.
    let run = Holotable::new()
        .stdin(&format!("{SET_UP}Jyn\nyes\nLuke\nno\n"))
        .run("play deception-game --seed 2 --imperial random");
    run.says("Luke Skywalker is marked `facedown-token`.\n  Jyn Odan is marked `facedown-token`.");
}

#[test]
fn a_save_holds_its_armies_by_name_and_undo_goes_back_through_it() {
    let holotable = Holotable::new()
        .file("my.army", VANGUARD.replace("Rebel Vanguard", "Mine"))
        .stdin(SET_UP);
    holotable
        .run("play deception-game --seed 2 --imperial random --armies my.army,imperial-garrison --save game.holosave")
        .exits(0);

    std::fs::remove_file(holotable.path("my.army")).unwrap();

    let save = holotable.read("game.holosave");
    assert!(
        save.contains("\"zone red\"") && save.contains("\"elite ISB Infiltrator\""),
        "{save}"
    );
    holotable
        .run_typing("play game.holosave --no-save", "undo\n")
        .exits(0)
        .says("Mine (")
        .says("Took back: move P10")
        .never_says("does not fit");

    holotable.write("game.holosave", save.replace("\"Gideon Argus\"", "\"Darth Vader\""));
    holotable.run("play game.holosave").exits(1).says("in `party.armies`");
}

#[test]
fn the_first_saves_of_a_skirmish_still_open() {
    let save = project_file("tests/fixtures/skirmish-version-1.holosave");
    let run = Holotable::new().run(&format!("play '{}' --no-save --rebels human", save.display()));
    run.exits(0)
        .says(" wins, with ")
        .never_says("That file is left as it is");
}

#[test]
fn check_takes_army_lists_and_the_other_commands_say_where_they_go() {
    let holotable = Holotable::new()
        .file("good.army", VANGUARD)
        .file("a.mission", SMALL_MISSION);
    holotable
        .run("check .")
        .exits(0)
        .says("Checked 1 mission and 1 army list: all is well.");

    holotable.write("Bad.ARMY.txt", VANGUARD.replace("\"rebel\"", "\"imperial\""));
    let findings = holotable.run("check . --format json").exits(1).findings();
    assert!(findings.iter().any(|name| name == "type-mismatch"), "{findings:?}");
    holotable.run("play good.army").exits(2).says("--armies");
}
