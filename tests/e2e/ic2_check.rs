//! `check` on missions of Imperial Commander 2: the files that it takes, and how it reads them.

mod clock;
mod draft;
mod events;
mod loading;
mod map;
mod package;
mod translation;

use crate::common::{Holotable, Run, SMALL_MISSION};
use draft::Draft;
use insta::assert_snapshot;
use serde_json::{Value, json};

fn check(text: impl AsRef<[u8]>) -> Run {
    Holotable::new().file("a.json", text).run("check a.json")
}

fn with_a_warning() -> String {
    Draft::new().event(2, "Forgotten", json!({}), []).text()
}

#[test]
fn a_folder_gives_its_missions_and_translations_and_no_other_json() {
    let holotable = Holotable::new()
        .file("a.json", Draft::new().text())
        .file("deep/b.JSON", Draft::new().text())
        .file("c.mission", SMALL_MISSION)
        .file("other.json", r#"{ "events": [{ "mapSections": "mapSections" }] }"#)
        .file(
            "d_DE.json",
            r#"{ "languageID": "German (DE)", "missionProperties": { "missionInfo": "" } }"#,
        )
        .file("broken.json", "{ nonsense")
        .file(".git/d.json", with_a_warning())
        .file("node_modules/e.json", with_a_warning());

    holotable
        .run("check .")
        .exits(0)
        .says("Checked 3 missions and 1 translation: all is well.");
    holotable
        .run("check other.json")
        .exits(1)
        .says("not an Imperial Commander 2 mission");

    holotable.write("cut.json", r#"{ "mapSections": [ {"#);
    holotable.run("check .").exits(1).says("the file ends here");
}

#[test]
fn other_commands_point_to_import() {
    let holotable = Holotable::new().file("all/a.json", Draft::new().text());
    let cases = [
        "play all/a.json",
        "map all/a.json",
        "fmt all/a.json",
        "build all/a.json",
        "test all",
    ];
    for command in cases {
        holotable.run(command).exits(2).says("holotable import");
    }
}

#[test]
fn levels_and_formats_apply() {
    let holotable = Holotable::new().file("a.json", with_a_warning());
    holotable.run("check a.json").exits(0).says("1 warning");
    holotable.run("check a.json --deny warnings").exits(1);
    holotable
        .run("check a.json --allow unreachable-event")
        .says("all is well");

    holotable
        .run("check a.json --format github")
        .says("::warning file=a.json,line=");
    assert_eq!(
        holotable.run("check a.json --format sarif").json()["runs"][0]["results"][0]["level"],
        "warning"
    );

    holotable.write("holotable.toml", "[warnings]\nunreachable-event = \"deny\"\n");
    holotable.run("check a.json").exits(1).says("this warning is denied");
}

#[test]
fn what_the_app_accepts_is_read() {
    let text = "\u{feff}// An old file, edited by hand.
    { 'FILEVERSION': 13, relativePath: null,
      'missionproperties': { 'missionInfo': 'two\r\nlines', 'missionType': 'Side', 'missionName': null, },
      /* Lists */ 'mapEntities': [], 'globalTriggers': [], 'eventGroups': [], 'entityGroups': [],
      'initialDeploymentGroups': [], 'reservedDeploymentGroups': [],
      'globalEvents': [{ 'name': 'None', 'additionalTriggers': [] }],
      'mapSections': [{ 'mapTiles': [],
        'triggers': [{ 'GUID': 'AAAAAAAA-0000-0000-0000-000000000000', 'initialValue': 7 }],
        'missionEvents': [{ 'guid': 'bbbbbbbb-0000-0000-0000-000000000000',
          'additionalTriggers': [{ 'triggerGUID': 'aaaaaaaa-0000-0000-0000-000000000000', 'triggerValue': '0' }],
          'eventActions': [{}, null, { 'eventActionType': 0, 'endMission': 'true' },] }] }] }";
    check(text).exits(0).says("all is well");
}

#[test]
fn what_the_app_cannot_load_is_reported_in_one_run() {
    let actions = [json!({ "eventActionType": 31 }), json!({ "EventActionType": 0 })];
    let draft = Draft::new().event(2, "Odd", json!({ "isRepeatable": null }), actions);
    assert_snapshot!(
        draft
            .property("startingEvent", "Briefing")
            .entity(3, "Thing", 9, "0,0", json!({}))
            .check()
            .exits(1)
    );
}

#[test]
fn broken_json_is_an_error_with_its_place() {
    check("{ \"mapSections\": []\n  \"a\": 1 }")
        .exits(1)
        .says("expected `,` or `}`")
        .says("a.json:2:3");
    check("{ \"ä\": \"open").exits(1).says("a.json:1:8");
    check("{} {}").exits(1).says("expected the end of the file");
    check("").exits(1).says("the file ends here");
    check("[".repeat(1_000_000)).exits(1).says("nest at most 64 deep");
    check(" ".repeat((32 << 20) + 1)).exits(1).says("32 MiB");
}

#[test]
fn a_missing_list_stops_the_start() {
    let mut draft = Draft::new();
    draft.0["globalEvents"] = Value::Null;
    assert_eq!(draft.findings(), ["missing-field!: globalEvents"]);
}

#[test]
fn each_wrong_code_is_one_finding() {
    let says = |text: &str| json!({ "eventText": text, "useStartOfEachRound": true });
    let draft = Draft::new().trigger(9, "Alarm level", json!({}));
    let right = "{A} {h} {-} {0}21B {REBEL} *2* &alarm LEVEL&, R&D and Q&A, 2 * 3 * 4, {a long aside in braces}";
    draft.clone().event(2, "Right", says(right), []).is_clean();

    let wrong =
        draft
            .event(2, "One", says("Test {I)} or {k}."), [])
            .event(3, "Two", says("{I)} (A} &Alarm levl& *two*"), []);
    assert_snapshot!(wrong.check());
}

#[test]
fn a_tag_must_be_whole_and_closed() {
    let saying =
        |text: &str| Draft::new().event(2, "Talk", json!({ "eventText": text, "useStartOfEachRound": true }), []);
    for right in [
        "<b>A</b> <color=\"red\">B <i>C</i></color> <color=#ff8800>D</color> <color=orange>E</color>",
        "<i>All of this is an aside.",
        "If a < b and c > d, ask <the hero's name>.<br>",
    ] {
        saying(right).is_clean();
    }

    for (wrong, message) in [
        ("You are <color=\"rot\">Stunned</color>.", "names no colour"),
        ("You are <farbe=\"red\">Stunned</farbe>.", "is not a tag"),
        ("You are <color=\"red\">Stunned</color.", "is mistyped"),
        ("You are <color = red>Stunned</color>.", "is mistyped"),
        ("You are <b>Stunned. Run.", "is never closed"),
        ("You are Stunned</i>.", "closes nothing"),
    ] {
        saying(wrong).check().says(message).says("1 warning");
    }
    assert_snapshot!(saying("You are <color=\"rot\">Stunned</color>.").check().exits(0));
}
