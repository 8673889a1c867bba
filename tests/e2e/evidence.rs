//! The search for a win that `check` runs, and `no-win-found`.

use crate::common::{Holotable, Run, project_files};
use holotable::Mission;
use serde_json::json;

const HEAD: &str = r#"mission "Trial"
map {
  grid """
    ........
    ........
    ........
    """
  entrance at A1
  terminal console at H1
  door vault east of D1, D2, D3
}
ending "Late" when round 2 ends { imperial wins }
"#;

/// No proof looks at whether a fight is too long. The ending is on line 15.
const HOPELESS: &str = r#"card "Colossus" { health 900 }
setup { initial "Colossus" at C2 as boss }
ending "Toppled" when boss is defeated { rebels win }
"#;

const SLICE: &str = r#"flag sliced
interaction "Slice" by hero with console { set sliced }
ending "Sliced" when sliced { rebels win }
"#;

pub fn unwinnable() -> String {
    format!("{HEAD}{HOPELESS}")
}

fn check(rules: &str, flags: &str) -> Run {
    Holotable::new()
        .file("a.mission", format!("{HEAD}{rules}"))
        .run(&format!("check a.mission {flags}"))
}

#[track_caller]
fn assert_won_with(rules: &str, sizes: &[usize]) {
    let run = check(rules, "--format json");
    assert_eq!(run.json()["searches"][0]["won_with"], json!(sizes), "\n{run}");
    assert_eq!(run.json()["winnable"], 1, "\n{run}");
    assert!(!run.findings().contains(&"no-win-found".to_owned()), "\n{run}");
}

#[test]
fn every_shipped_mission_is_won_by_every_size_of_party() {
    for path in project_files("missions", "mission") {
        let run = Holotable::new().run(&format!("check '{}' --format json", path.display()));
        assert_eq!(run.findings(), [""; 0], "\n{run}");

        let is_skirmish = std::fs::read_to_string(&path).unwrap().contains("\nkind skirmish");
        let expected = if is_skirmish { json!(null) } else { json!([]) };
        assert_eq!(run.json()["searches"][0]["no_win_with"], expected, "\n{run}");
    }
}

#[test]
fn with_no_win_it_warns_at_the_ending_and_says_how_far_it_got() {
    check(HOPELESS, "")
        .exits(0)
        .says("no way was found for two, three or four heroes to win")
        .says("a.mission:15:")
        .says("the best attempt came nearest in round")
        .says("Ending: \"Late\"")
        .says("Checked 1 mission: 1 warning. No mission was shown to be winnable.");
}

#[test]
fn the_closing_line_and_the_json_count_the_wins() {
    let holotable = Holotable::new()
        .file("lost.mission", unwinnable())
        .file("won.mission", format!("{HEAD}{SLICE}"))
        .file("wrong.mission", format!("{HEAD}{SLICE}nonsense\n"));
    assert_eq!(
        holotable.run("check . tutorial").last_line(),
        "Checked 4 missions: 1 error and 1 warning. 2 missions were shown to be winnable."
    );

    let report = holotable
        .run("check lost.mission won.mission wrong.mission --format json")
        .json();
    assert_eq!((&report["files"], &report["winnable"]), (&json!(3), &json!(1)));
    assert_eq!(
        report["searches"],
        json!([
            { "file": "lost.mission", "won_with": [], "no_win_with": [2, 3, 4] },
            { "file": "won.mission", "won_with": [2, 3, 4], "no_win_with": [] },
        ])
    );
}

#[test]
fn the_warning_has_levels_and_stops_no_other_command() {
    check(HOPELESS, "--deny no-win-found").exits(1);
    check(HOPELESS, "--allow no-win-found").says("all is well. No mission was shown");
    check(&HOPELESS.replace("ending", "// allow: no-win-found\nending"), "").says("all is well");

    let denying = Holotable::new()
        .file("a.mission", unwinnable())
        .file("holotable.toml", "[warnings]\nno-win-found = \"deny\"\n");
    denying.run("check a.mission").exits(1).says("this warning is denied");
    denying
        .run("sheet a.mission -o a.html")
        .exits(0)
        .never_says("no-win-found");
}

#[test]
fn the_library_finds_what_the_command_finds() {
    let findings = Mission::from_source("a.mission", &unwinnable()).check();
    assert_eq!(findings.len(), 1);
    check(HOPELESS, "").says(&findings[0].to_string());
}

const THREE_PLATES: &str = "ending \"Three\" when count(heroes in C1..C3) >= 3 { rebels win }\n";

#[test]
fn the_warning_names_the_smaller_parties_that_found_no_win() {
    check(THREE_PLATES, "")
        .says("too-few-heroes")
        .says("no way was found for two heroes to win")
        .says("a win was found with three and four heroes")
        .says("1 warning. 1 mission was shown to be winnable.");
    check(&format!("// allow: too-few-heroes\n{THREE_PLATES}"), "").says("all is well");
}

#[test]
fn a_tutorial_for_no_fewer_than_three_gets_a_line_and_no_warning() {
    let rules = format!("kind tutorial\n{THREE_PLATES}");
    assert_won_with(&rules, &[3, 4]);
    check(&rules, "--deny warnings")
        .exits(0)
        .says("In a.mission, a win was found with three and four heroes, but not with two.");
}

#[test]
fn a_long_chain_of_locked_rooms_is_won() {
    use std::fmt::Write;

    // One door leads from each column to the next, and only the terminal before it opens it.
    let (mut map, mut rules) = (String::new(), String::new());
    for (number, column) in ('B'..='Y').enumerate() {
        writeln!(map, "door gate_{number} east of {column}1, {column}2").unwrap();
        writeln!(map, "terminal panel_{number} at {column}1").unwrap();
        writeln!(
            rules,
            "interaction \"Slice {number}\" by hero with panel_{number} {{ open gate_{number} }}"
        )
        .unwrap();
    }
    let floor = ".".repeat(26);
    let source = format!(
        "mission \"Rooms\"\nmap {{\ngrid \"\"\"\n{floor}\n{floor}\n\"\"\"\nentrance at A1\n{map}}}\n\
         setup {{ special {{ lock doors }} }}\n{rules}\
         ending \"Through\" when any hero is in Z1 {{ rebels win }}\n\
         ending \"Late\" when round 30 ends {{ imperial wins }}\n"
    );
    let run = Holotable::new().file("a.mission", source).run("check a.mission");
    run.says("all is well. 1 mission was shown to be winnable.");
}

#[test]
fn a_mission_that_the_full_party_cannot_win_is_warned_of() {
    let rules = "ending \"Aboard\" when round 1 ends if hero-count < 4 { rebels win }\n";
    check(rules, "")
        .says("no way was found for four heroes to win")
        .says("a win was found with two and three heroes");
}

#[test]
fn only_legal_parties_are_tried() {
    let three =
        "setup {\n  requires hero \"Gideon Argus\"\n  requires hero \"Fenn Signis\"\n  requires hero \"Gaarkhan\"\n}\n";
    assert_won_with(&format!("{three}{SLICE}"), &[3, 4]);

    let only_jyn = "rule { heroes except \"Jyn Odan\" cannot interact }\n";
    assert_won_with(&format!("{only_jyn}{SLICE}"), &[2, 3, 4]);
    let banned = check(
        &format!("setup {{ bans \"Jyn Odan\" }}\n{only_jyn}{SLICE}"),
        "--format json",
    );
    assert_eq!(banned.json()["winnable"], 0, "\n{banned}");
}

#[test]
fn a_win_may_need_a_hero_who_is_not_one_of_the_usual_four() {
    let by_name = "rule { heroes except \"Mak Eshka'rey\" cannot interact }\n";
    assert_won_with(&format!("{by_name}{SLICE}"), &[2, 3, 4]);

    let by_ability = SLICE.replace("with console", "with console if actor has \"Covert\"");
    assert_won_with(&by_ability, &[2, 3, 4]);
}

#[test]
fn a_win_may_need_an_earned_ally() {
    assert_won_with("ending \"Out\" when any ally enters C3 { rebels win }\n", &[2, 3, 4]);
    let by_name = "ending \"Out\" when \"Chewbacca\" enters C3 { rebels win }\n";
    assert_won_with(by_name, &[2, 3, 4]);
}

#[test]
fn a_win_may_need_the_empire_to_move() {
    let guards = "setup {\n  initial \"Stormtrooper\" at F1, F2, F3\n  special { lock vault to rebels }\n}\n";
    let source = format!("{HEAD}{guards}{SLICE}").replace("round 2", "round 6");
    let run = Holotable::new().file("a.mission", source).run("check a.mission");
    run.says("all is well. 1 mission was shown to be winnable.");
}

#[test]
fn a_win_may_need_the_heroes_to_hold_their_fire() {
    let rules = HOPELESS.replace(
        "boss is defeated",
        "round 1 ends if count(heroes adjacent to boss) >= 2",
    );
    let harmed = "ending \"Woken\" when boss suffers damage { imperial wins }\n";
    assert_won_with(&format!("{harmed}{rules}"), &[2, 3, 4]);
}

#[test]
fn a_win_may_come_late() {
    let source = format!("{HEAD}ending \"Held\" when round 40 ends {{ rebels win }}\n");
    let holotable = Holotable::new().file(
        "a.mission",
        source
            .replace("round 2 ends", "all heroes are wounded")
            .replace("map {", "setup { initial \"Stormtrooper\" at F1, F2, F3 }\nmap {"),
    );
    holotable
        .run("check a.mission")
        .says("1 mission was shown to be winnable");
}

#[test]
fn a_manual_rule_may_be_the_way_to_win() {
    let rules =
        format!("{HOPELESS}event \"Gift\" when round 2 starts {{ manual \"The roof falls on the Colossus.\" }}\n");
    let run = check(&rules, "--format json");
    assert_eq!(run.findings(), ["manual-rule"]);
    assert_eq!(run.json()["winnable"], 0);
}

#[test]
fn a_win_that_is_found_takes_back_tight_clock() {
    let corridor = |length: usize, goal: &str| {
        let floor = ".".repeat(length);
        let source = format!(
            "mission \"Dash\"\nmap {{\n  grid \"{floor}\"\n  entrance at A1\n}}\n\
             ending \"Away\" when any hero is in {goal} {{ rebels win }}\n\
             ending \"Late\" when round 1 ends {{ imperial wins }}\n"
        );
        let holotable = Holotable::new().file("a.mission", source);
        holotable.run("check a.mission --format json").findings()
    };

    // The last hero starts in D1 and walks ten spaces, and strain is good for two more.
    assert_eq!(corridor(15, "O1"), [""; 0]);
    assert_eq!(corridor(25, "Y1"), ["tight-clock", "no-win-found"]);
}

#[test]
fn a_recorded_game_counts_as_a_win_and_a_staged_one_does_not() {
    // No seed that is tried throws the same side thirty times running.
    let toss = "chance chooses {\noption \"Heads\" { increase heads by 1 }\noption \"Tails\" { say \"No.\" }\n}\n";
    let tosses = toss.repeat(30);
    let lucky = format!(
        "counter heads = 0\nrule when mission starts {{\n{tosses}}}\nending \"Lucky\" when heads == 30 {{ rebels win }}\n"
    );
    let placed = "answer \"go to A1\", \"go to A2\", \"go to B1\", \"go to B2\"\n";
    let with_playtest =
        |steps: &str| format!("{lucky}playtest \"Luck\" {{\nseed 1\n{steps}expect ending \"Lucky\"\n}}\n");

    let staged = with_playtest(&format!("{placed}set heads to 30\n"));
    let holotable = Holotable::new().file("a.mission", format!("{HEAD}{staged}"));
    holotable.run("test a.mission").exits(0);
    holotable.run("check a.mission").says("no-win-found");

    let chances = "next chance \"choose Heads\"\n".repeat(30);
    assert_won_with(&with_playtest(&format!("{chances}{placed}")), &[4]);
}
