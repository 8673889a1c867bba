//! What `check` finds, and the words that an author reads.

use crate::common::{Holotable, Run, SMALL_MISSION, project_files};

/// Each case begins `// expect: clean`, or names its findings with commas. A bar joins names of which any one will do.
#[test]
fn each_case_gives_exactly_its_findings() {
    for path in project_files("tests/findings", "mission") {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let source = std::fs::read_to_string(&path).unwrap();
        let expected = source.lines().next().unwrap().strip_prefix("// expect: ").unwrap();

        let holotable = Holotable::new().file("case.mission", &source);
        let mut found = holotable.run("check case.mission --format json").findings();
        found.sort();
        // A mistake may well keep the Rebels from winning, but a clean case must not be doubted.
        found.retain(|name| !["no-win-found", "too-few-heroes"].contains(&name.as_str()) || expected == "clean");

        assert!(is_as_expected(&found, expected), "{name}: {found:?}, not {expected}");
        if !found.is_empty() {
            insta::assert_snapshot!(name, format!("{source}\n{}", check_apart_from_the_search(&holotable)));
        }
    }
}

/// A line `// instead: LINE` puts right the line above it, which leaves nothing to report.
#[test]
fn each_case_is_clean_once_it_is_put_right() {
    let mut twins = 0;
    for path in project_files("tests/findings", "mission") {
        let source = std::fs::read_to_string(&path).unwrap();
        let mut lines: Vec<&str> = Vec::new();
        for line in source.lines() {
            let right = line.trim_start().strip_prefix("// instead: ");
            if right.is_some() {
                lines.pop();
            }
            lines.push(right.unwrap_or(line));
        }

        if lines.len() < source.lines().count() {
            let holotable = Holotable::new().file("twin.mission", lines.join("\n"));
            let found = holotable.run("check twin.mission --format json").findings();
            assert!(found.is_empty(), "{}: {found:?}", path.display());
            twins += 1;
        }
    }
    assert!(twins > 0);
}

/// What the search for a win comes to depends on how the bots play, which no snapshot may.
fn check_apart_from_the_search(holotable: &Holotable) -> Run {
    holotable.write(
        "holotable.toml",
        "[warnings]\nno-win-found = \"allow\"\ntoo-few-heroes = \"allow\"\n",
    );
    let mut run = holotable.run("check case.mission");

    let mut kept = String::new();
    for line in run.stdout.lines().filter(|line| !line.starts_with("In case.mission, ")) {
        match line.split_once(". ") {
            Some((counts, _)) if line.starts_with("Checked ") => kept += &format!("{counts}.\n"),
            _ => kept += &format!("{line}\n"),
        }
    }
    run.stdout = kept;
    run
}

fn is_as_expected(found: &[String], expected: &str) -> bool {
    let wanted: Vec<&str> = expected.split(", ").filter(|&names| names != "clean").collect();
    let mut pairs = wanted.iter().zip(found);
    wanted.len() == found.len() && pairs.all(|(names, found)| names.split(" | ").any(|name| name == found))
}

fn bunker_buster_with(old: &str, new: &str) -> Run {
    let source = include_str!("../../missions/bunker-buster.mission");
    assert!(source.contains(old));
    Holotable::new()
        .file("bunker-buster.mission", source.replacen(old, new, 1))
        .run("check bunker-buster.mission")
}

#[test]
fn a_third_regular_group_needs_a_card_that_is_not_there() {
    insta::assert_snapshot!(
        bunker_buster_with("reserved elite", "reserved")
            .exits(1)
            .says("component-limit")
    );
}

#[test]
fn a_missing_tile_is_one_finding() {
    insta::assert_snapshot!(
        bunker_buster_with("tile core-14B at K3 rotate 270", "")
            .exits(1)
            .says("disconnected-map")
    );
}

#[test]
fn a_missing_trigger_strands_its_event() {
    insta::assert_snapshot!(
        bunker_buster_with("trigger \"The Legion\"", "")
            .exits(1)
            .says("unreachable-event")
    );
}

#[test]
fn a_short_clock_shows_the_count() {
    insta::assert_snapshot!(
        bunker_buster_with("round 6 ends", "round 4 ends")
            .exits(1)
            .says("14 spaces to go at 3 a round")
    );
    bunker_buster_with("round 6 ends", "round 5 ends").exits(0);
}

#[test]
fn a_long_chain_of_events_is_one_finding() {
    let link = |number: u32| format!("event \"E{number}\" {{ trigger \"E{}\" }}\n", number + 1);
    let chain: String = (0..5000).map(link).collect();
    let source = format!("{SMALL_MISSION}{chain}event \"E5000\" {{ say \"Done.\" }}\n");
    let run = Holotable::new()
        .file("chain.mission", source)
        .run("check chain.mission --format json");
    assert_eq!(run.findings(), ["unreachable-event"]);
}

#[test]
fn a_slicer_behind_a_locked_door_can_take_the_heroes_tech_test() {
    let source = r#"mission "Inside Job"
map {
  grid """
    ......
    ......
    """
  door gate east of C1, C2
  entrance at A1
  terminal console at F1
}
setup {
  initial "R2-D2" at E2
  special { lock gate }
}
interaction "Slice" by hero with console { actor tests tech { pass { discard target } } }
ending "Sliced" when console is discarded { rebels win }
ending "Late" when round 4 ends { imperial wins }
"#;
    let holotable = Holotable::new()
        .file("droid.mission", source)
        .file("droid-and-insight.mission", source.replace("tech", "insight"));
    holotable.run("check droid.mission").exits(0).never_says("can never");
    holotable
        .run("check droid-and-insight.mission")
        .exits(1)
        .says("unreachable-interaction");
}

#[test]
fn a_consequence_that_an_earned_card_could_avoid_is_said_only_of_a_usual_game() {
    let source = r#"mission "Chasm"
map {
  grid """
    ...ooo...
    ...ooo...
    """
  entrance at A1
  terminal winch at I1
}
event "Lift" when round 9 ends { place heroes at H1 }
interaction "Wind" by hero with winch { discard target }
ending "Held" when round 3 ends { rebels win }
"#;
    let holotable = Holotable::new().file("chasm.mission", source).file(
        "wall.mission",
        source
            .replace("  entrance", "  wall east of F1, F2\n  entrance")
            .replace("ooo", "..."),
    );
    holotable
        .run("check chasm.mission")
        .exits(1)
        .says("so in a usual game, \"Wind\" can never be used");
    holotable
        .run("check wall.mission")
        .exits(1)
        .says("so \"Wind\" can never be used");
}
