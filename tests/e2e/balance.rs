//! `holotable balance`, end to end. Each mission is tiny and has one fault so gross that any sound bot shows it.

use crate::common::{Holotable, SMALL_MISSION, items};
use serde_json::{Value, json};

const HALL: &str = r#"mission "Hall"
kind story
threat level 2
map {
  grid """
    ......
    ......
    ......
    """
  entrance at A2
  terminal panel at C2
}
"#;

/// One try a round, which half of the time wins at once.
const LOTTERY: &str = r#"flag done
interaction "Try" once per round by hero with panel {
  chance chooses {
    option "Hit" { set done }
    option "Miss" { say "Nothing." }
  }
}
ending "Won" when done { rebels win }
"#;

/// A test that takes about five rounds.
const SLICING: &str = r#"// The panel is the goal.
interaction "Slice" once per round by hero with panel {
  actor tests tech for 5 successes {
    pass { discard panel }
  }
}
ending "Won" when panel is discarded { rebels win }
"#;

fn clock(rounds: u32) -> String {
    format!("ending \"Late\" when round {rounds} ends or all heroes are wounded {{ imperial wins }}  // Dawn.\n")
}

fn hall_with(rules: &str) -> Holotable {
    Holotable::new().file("a.mission", format!("{HALL}{rules}"))
}

fn balance(holotable: &Holotable, flags: &str) -> Value {
    let run = holotable.run(&format!("balance a.mission --format json {flags}"));
    run.exits(0).json()
}

fn summary(report: &Value) -> String {
    let paragraphs: Vec<&str> = items(&report["summary"]).iter().filter_map(Value::as_str).collect();
    paragraphs.join("\n")
}

#[track_caller]
fn assert_opening_says(rules: &str, flags: &str, cause: &str) -> Value {
    let report = balance(&hall_with(rules), flags);
    assert!(summary(&report).contains(cause), "{}", summary(&report));
    report
}

#[test]
fn a_short_clock_is_named() {
    let rules = format!("{}{}", SLICING.replace("for 5", "for 3"), clock(1));
    let report = assert_opening_says(&rules, "--games 240", "cause is that the clock is too short");

    assert_eq!(report["losses"][0]["kind"], "clock");
    assert_eq!(report["tension"]["last_round"], 1);
}

#[test]
fn a_countdown_is_a_clock_too() {
    let countdown = r#"counter fuse = 1
rule when each round ends { decrease fuse by 1 }
ending "Late" when fuse == 0 { imperial wins }
"#;
    let rules = format!("{}{countdown}", SLICING.replace("for 5", "for 3"));
    let report = assert_opening_says(&rules, "--games 240", "cause is that the clock is too short");

    assert_eq!(report["causes"][0]["change"]["before"], "counter fuse = 1");
    assert_eq!(report["losses"][0]["kind"], "clock");
}

#[test]
fn a_tough_boss_is_named() {
    let boss = r#"card "Warlord" {
  side imperial
  health 90
  speed 0
  defense black
}
setup { initial "Warlord" at D2 }
ending "Won" when "Warlord" is defeated { rebels win }
"#;
    assert_opening_says(&format!("{boss}{}", clock(3)), "--games 30", "Warlord is too tough");
}

#[test]
fn a_dominant_option_is_named() {
    let choice = r#"flag jammed
event "Orders" when mission starts {
  imperial chooses {
    option "Shout" { increase threat by 1 }
    option "Jam" { set jammed }
  }
}
"#;
    let rules = format!(
        "{choice}{}{}",
        LOTTERY.replace("when done", "when done and not jammed"),
        clock(2)
    );
    assert_opening_says(&rules, "--games 60", "the option \"Jam\" is dominant");
}

#[test]
fn a_hopeless_party_of_two_is_named() {
    let rules = LOTTERY.replace("when done", "when done and count(heroes within 1 of panel) >= 3") + &clock(2);
    let report = assert_opening_says(&rules, "--games 90", "It is hopeless with two heroes");

    assert_eq!(report["by_heroes"][0]["rebel_win_rate"]["percent"], 0.0);
}

#[test]
fn a_test_that_takes_too_many_successes_is_named() {
    let rules = format!("{}{}", SLICING.replace("for 5", "for 12"), clock(6));
    assert_opening_says(
        &rules,
        "--games 120",
        "cause is that \"Slice\" takes too many successes",
    );
}

#[test]
fn a_deadly_event_is_named() {
    let gas = "event \"Gas\" each time when each round ends { heroes suffer 14 damage }\n";
    let rules = format!("{gas}{}{}", SLICING.replace("for 5", "for 3"), clock(6));
    let report = assert_opening_says(&rules, "--games 160", "cause is that \"Gas\" deals too much damage");

    assert_eq!(report["losses"][0]["kind"], "wounds");
    assert_eq!(report["damage"][0]["name"], "\"Gas\"");
}

#[test]
fn a_doubt_comes_first_and_leaves_no_verdict() {
    let rules = format!("{}{}", SLICING.replace("for 5", "for 40"), clock(2));
    let report = balance(&hall_with(&rules), "--games 6");

    assert!(summary(&report).starts_with("The Rebel bot cannot win"));
    assert_eq!(report["verdict"], Value::Null);
}

#[test]
fn threads_do_not_change_the_report() {
    let holotable = hall_with(&format!("{LOTTERY}{}", clock(1)));
    let on_one = balance(&holotable, "--games 6 --threat-level 2..3 --threads 1 --report 1.html");

    assert_eq!(on_one["games"], 12);
    assert_eq!(
        on_one,
        balance(&holotable, "--games 6 --threat-level 2..3 --threads 3 --report 3.html")
    );
    assert_eq!(holotable.read("1.html"), holotable.read("3.html"));
}

#[test]
fn one_party_plays_the_games_of_simulate() {
    let holotable = hall_with(&format!("{SLICING}{}", clock(4)));
    let flags = "--games 20 --seed 9 --heroes jyn,fenn --threat-level 4";
    let simulated = holotable
        .run(&format!("simulate a.mission --format json {flags}"))
        .json();
    let compared = balance(&holotable, &format!("{flags} --against a.mission"));

    assert_eq!(compared["rebel_win_rate"], simulated["rebel_win_rate"]);
    assert_eq!(
        compared["against"]["difference"],
        json!({ "points": 0.0, "low": 0.0, "high": 0.0 })
    );
}

#[test]
fn a_longer_clock_is_a_clear_difference() {
    let holotable = hall_with(&format!("{LOTTERY}{}", clock(4)));
    holotable.write("old.mission", format!("{HALL}{LOTTERY}{}", clock(1)));

    let run = holotable.run("balance a.mission --against old.mission --games 60");
    run.exits(0).says("This draft is easier for the Rebels");
}

#[test]
fn a_target_is_reached_by_an_edit_to_one_line() {
    let playtest = "playtest \"Long\" {\n  end round\n  expect no ending\n}\n";
    let holotable = hall_with(&format!("{LOTTERY}{}{playtest}", clock(4)));
    let report = balance(&holotable, "--games 120 --target 35..62 -o b.mission");

    assert_eq!(
        holotable.read("b.mission"),
        format!("{HALL}{LOTTERY}{}{playtest}", clock(1))
    );
    assert_eq!(report["target"]["proposals"][0]["failing_playtests"], json!(["Long"]));
    holotable
        .run("balance a.mission --target 35..62 -o b.mission")
        .exits(2)
        .says("is there already");
}

#[test]
fn a_target_out_of_reach_writes_nothing() {
    let holotable = Holotable::new().file("a.mission", SMALL_MISSION);
    let run = holotable.run("balance a.mission --games 4 --threat-level 2 --target 45..55 -o b.mission");

    run.exits(1).says("out of reach");
    assert_eq!(holotable.file_names(), ["a.mission"]);
}

#[test]
fn a_skirmish_is_refused() {
    Holotable::new()
        .run("balance reprogrammed")
        .exits(2)
        .says("holotable simulate");
}
