//! What every command shares: paths, encodings, exit codes and the terminal.

use crate::common::{Holotable, SMALL_MISSION, fixture, strings, utf16};
use std::time::{Duration, Instant};

#[test]
fn a_wrong_call_exits_with_2() {
    let holotable = Holotable::new()
        .file("empty/notes.txt", "")
        .file("raid.mission", SMALL_MISSION);

    holotable.run("").exits(2).says("Usage");
    holotable.run("check").exits(2);
    holotable.run("check raid.mission --format xml").exits(2);

    holotable
        .run("check raid.mission lost.mission")
        .exits(2)
        .says("there is no file or folder lost.mission");
    holotable.run("check raid").exits(2).says("did you mean raid.mission?");
    holotable
        .run("check tutorail")
        .exits(2)
        .says("did you mean `tutorial`?");
    holotable
        .run("check empty")
        .exits(2)
        .says("there are no missions in empty");

    holotable
        .run("check raid.mission --deny unused-nam")
        .exits(2)
        .says("did you mean `unused-name`?");

    holotable.run("--help").exits(0);
    holotable.run("--version").exits(0);
}

#[test]
fn a_shipped_mission_goes_by_its_stem_unless_a_file_does() {
    Holotable::new().run("map tutorial").exits(0).says("Tutorial");
    Holotable::new()
        .file("tutorial", SMALL_MISSION)
        .run("map tutorial")
        .exits(0)
        .says("Small");
}

#[test]
fn a_folder_stands_for_its_missions_in_order() {
    let names = [
        "b.mission",
        "a/z.MISSION",
        "a/y.mission",
        ".hidden/x.mission",
        "a/notes.txt",
    ];

    let holotable = Holotable::new();
    for name in names {
        holotable.write(name, "wrong");
    }

    let json = holotable.run("check . b.mission --format json").exits(1).json();
    let mut files: Vec<String> = strings(&json["findings"], "file")
        .iter()
        .map(|file| file.replace('\\', "/"))
        .collect();
    files.dedup();
    assert_eq!(files, ["./a/y.mission", "./a/z.MISSION", "./b.mission"]);
    assert_eq!(json["files"], 3);
    holotable.run("map a").exits(2).says("a holds 2 missions");
}

#[test]
fn files_are_read_as_people_save_them() {
    let source = SMALL_MISSION.replace("Small", "Tür").replace('\n', "\r\n");

    let latin: Vec<u8> = source.chars().map(|c| c as u8).collect();
    for bytes in [format!("\u{feff}{source}").into_bytes(), utf16(&source), latin] {
        Holotable::new()
            .file("a.mission", bytes)
            .run("map a.mission")
            .exits(0)
            .says("Tür\n");
    }

    let document = Holotable::new().file("a.mission", b"PK\x03\x04\x14\0\x06\0 a word processor's file");
    document
        .run("check a.mission")
        .exits(1)
        .says("this is not a plain text file");
}

#[test]
fn an_oversize_file_is_refused_quickly() {
    let holotable = Holotable::new();
    let file = std::fs::File::create(holotable.path("big.mission")).unwrap();
    file.set_len(64 << 20).unwrap();

    let start = Instant::now();
    let run = holotable.run("check big.mission --format json");
    assert_eq!(run.exits(1).says("4 MiB").findings(), ["limit"]);
    assert!(start.elapsed() < Duration::from_secs(5));
}

#[test]
fn a_closed_pipe_ends_quietly_and_keeps_the_verdict() {
    let holotable = Holotable::new().file("bad.mission", "wrong");
    let cases = [
        ("cards", 0),
        ("map tutorial --sight --format json", 0),
        ("check bad.mission", 1),
    ];

    for (line, code) in cases {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = holotable.command(line).stdout(writer).output().unwrap();
        assert_eq!(output.status.code(), Some(code), "{line}");
        assert_eq!(output.stderr, b"", "{line}");
    }
}

#[test]
fn colour_needs_a_terminal_and_gives_way_to_no_color() {
    Holotable::new().run("map tutorial").never_says("\x1b");
    let forced = Holotable::new().env("CLICOLOR_FORCE", "1");
    forced.run("map tutorial").says("\x1b[");
    forced.env("NO_COLOR", "1").run("map tutorial").never_says("\x1b");
}

#[test]
fn an_authors_text_cannot_control_the_terminal() {
    let control_codes = "\x1b]0;title\x07\u{9b}2J\u{202e}";
    let source = SMALL_MISSION.replace("Small", control_codes) + &format!("setup {{ reserved \"{control_codes}\" }}\n");
    let holotable = Holotable::new().file("a.mission", source).env("CLICOLOR_FORCE", "1");
    let lines = [
        "check",
        "check --format json",
        "check --format github",
        "check --format sarif",
        "map",
        "graph",
    ];

    for line in lines {
        let run = holotable.run(&format!("{line} a.mission"));
        run.exits(1)
            .never_says("\x1b]")
            .never_says("\x07")
            .never_says("\u{9b}")
            .never_says("\u{202e}");
    }
}

#[test]
fn a_bundle_stands_for_its_mission() {
    let holotable = Holotable::new();
    holotable.run("build bunker-buster").exits(0).says("bunker-buster.holo");
    assert_eq!(
        holotable.run("map bunker-buster.holo").exits(0).stdout,
        holotable.run("map bunker-buster").stdout
    );
    holotable.run("build bunker-buster.holo -o copy.json").exits(0);
    holotable.run("check copy.json").exits(0);
}

#[test]
fn a_version_1_bundle_is_still_read() {
    Holotable::new()
        .file("old.holo", fixture("version-1.holo"))
        .run("map old.holo")
        .exits(0)
        .says("Dock Guard");
}

#[test]
fn a_bundle_is_checked_like_source() {
    let holotable = Holotable::new().file("a.mission", SMALL_MISSION);
    holotable.run("build a.mission").exits(0);

    let bundle = holotable.read("a.holo");
    holotable.write("edited.holo", bundle.replace("at A1", "at Z9"));
    holotable.run("check edited.holo").exits(1).says("bad-placement");

    holotable.write(
        "newer.holo",
        r#"{"format": "holotable-mission", "version": 3, "body": []}"#,
    );

    holotable
        .run("map newer.holo")
        .exits(1)
        .says("a newer Holotable made this bundle");

    holotable.write("cut.holo", &bundle[..bundle.len() / 2]);
    holotable
        .run("check cut.holo")
        .exits(1)
        .says("this is not a whole Holotable bundle");
}

#[test]
fn a_failed_build_changes_nothing() {
    let holotable = Holotable::new()
        .file("a.mission", SMALL_MISSION)
        .file("b.mission", "wrong")
        .file("b.holo", "old");

    holotable.run("build b.mission").exits(1);
    holotable.run("build a.mission -o a.mission").exits(2);
    holotable
        .run("build a.mission -o nowhere/a.holo")
        .exits(2)
        .says("cannot write");
    assert_eq!(
        [holotable.read("b.holo"), holotable.read("a.mission")],
        ["old", SMALL_MISSION]
    );
    assert_eq!(holotable.file_names(), ["a.mission", "b.holo", "b.mission"]);
}
