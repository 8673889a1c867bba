//! What helps an author to lay out a map: the drawing while there are errors, and the tiles that close a gap.

use crate::common::{Holotable, SMALL_MISSION, shipped_mission};

/// Bunker Buster without the line that lays this tile.
fn without_tile(face: &str) -> String {
    let source = shipped_mission("bunker-buster");
    let lines = source.lines().filter(|line| !line.contains(&format!("tile {face} ")));
    lines.map(|line| format!("{line}\n")).collect()
}

#[test]
fn a_map_with_a_tile_missing_shows_its_numbers_and_free_openings() {
    let holotable = Holotable::new().file("a.mission", without_tile("core-27B"));
    let run = holotable.run("map a.mission");
    run.exits(1);
    insta::assert_snapshot!(run.stdout);
    holotable
        .run("map a.mission --format svg")
        .exits(1)
        .says("Free opening")
        .says("31B");
}

#[test]
fn the_tile_that_is_suggested_for_a_gap_mends_the_map() {
    for face in ["core-27B", "core-31B", "core-13B", "core-07B"] {
        let source = without_tile(face);
        let holotable = Holotable::new().file("a.mission", &source);
        let report = holotable.run("check a.mission --format json").stdout;
        let (_, advice) = report
            .split_once("close the gap")
            .unwrap_or_else(|| panic!("{face}: {report}"));
        let line = advice.split('`').nth(1).unwrap();

        holotable.write("a.mission", source.replacen("map {", &format!("map {{\n{line}"), 1));
        holotable.run("map a.mission").never_says("free opening");
    }
}

#[test]
fn a_map_is_drawn_although_a_quote_is_left_open_above_it() {
    let source = shipped_mission("bunker-buster").replacen("map {", "author \"\"\"\nmap {", 1);
    Holotable::new()
        .file("a.mission", source)
        .run("map a.mission")
        .exits(1)
        .says("20B");
}

#[test]
fn a_wide_initial_keeps_the_columns_of_a_game_in_line() {
    let source = format!(
        "{SMALL_MISSION}\ncard \"守卫\" {{ health 3 }}\nrule when mission starts {{ deploy \"守卫\" to B1 }}\n"
    );
    let holotable = Holotable::new().file("a.mission", source);
    let shown = holotable
        .run_typing("play a.mission --plain --seed 1 --no-save", "1\n1\n1\nmap\nquit\n")
        .stdout;

    let width = |line: &str| line.chars().map(|it| if it >= '一' { 2 } else { 1 }).sum::<usize>();
    let to_last_wall = |line: &str| width(&line[..line.rfind('│').unwrap()]);
    let rows: Vec<&str> = shown.lines().filter(|line| line.matches('│').count() >= 2).collect();
    assert!(rows.iter().any(|row| row.contains('守')), "{shown}");
    assert!(
        rows.iter().all(|row| to_last_wall(row) == to_last_wall(rows[0])),
        "{shown}"
    );
}
