//! Campaign packages: the manifest, the files beside it, and the links between the missions.

use super::draft::{Draft, edited, findings, guid, in_round};
use super::translation::{german, mission};
use crate::common::{Holotable, items};
use insta::assert_snapshot;
use serde_json::{Value, json};
use std::io::{Cursor, Write};

const MANIFEST: &str = "campaign_package.json";
const OPENING: &str = "Missions/opening.json";
const FINALE: &str = "Missions/finale.json";
const GERMAN: &str = "Translations/opening_DE.json";

fn leading_to(draft: Draft, identifier: &str) -> String {
    let next = json!({ "eventActionType": 27, "missionID": "Custom", "customMissionID": identifier });
    draft.event(3, "Onward", in_round(2), [next]).text()
}

fn manifest() -> Value {
    let item =
        |number, name| json!({ "missionGUID": guid(number), "missionName": name, "customMissionIdentifier": name });
    let project = json!({ "Title": "Opening", "missionGUID": guid(101) });
    json!({
        "packageVersion": "2", "GUID": guid(100), "campaignName": "Relay Run",
        "campaignMissionItems": [item(101, "Opening"), item(102, "Finale")],
        "campaignTranslationItems": [{ "fileName": "opening_DE.json", "assignedMissionGUID": guid(101) }],
        "campaignStructure": [
            { "missionType": 3, "missionID": guid(101), "missionSource": 3, "projectItem": project },
            { "missionType": 5, "missionID": guid(0), "missionSource": 0 },
        ],
    })
}

fn zipped(files: &[(&str, String)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A sound package as `run.zip`, with these files put in, or with `None` taken out.
fn package<const N: usize>(changes: [(&'static str, Option<String>); N]) -> Holotable {
    let mut files = vec![
        (MANIFEST, format!("{:#}", manifest())),
        (OPENING, leading_to(mission(101), "finale")),
        (FINALE, Draft::saved(102).text()),
        (GERMAN, format!("{:#}", german())),
    ];
    for (name, text) in changes {
        files.retain(|(other, _)| *other != name);
        files.extend(text.map(|text| (name, text)));
    }
    Holotable::new().file("run.zip", zipped(&files))
}

fn with_manifest(pointer: &str, value: Option<Value>) -> Holotable {
    package([(MANIFEST, Some(format!("{:#}", edited(manifest(), pointer, value))))])
}

#[test]
fn a_folder_gives_its_packages_and_no_other_zip() {
    let holotable = package([]).file("art.zip", zipped(&[("notes.txt", String::new())]));
    holotable
        .run("check .")
        .says("Checked 1 campaign package: all is well.");
    holotable
        .run("check art.zip")
        .exits(1)
        .says("has no campaign_package.json");

    holotable.write("cut.zip", "PK");
    holotable.run("check cut.zip").exits(1).says("not a whole zip file");
}

#[test]
fn the_version_must_be_written_with_its_space() {
    let holotable = package([(MANIFEST, Some(manifest().to_string()))]);
    assert_eq!(findings(&holotable, "run.zip"), ["missing-field!: packageVersion"]);
}

#[test]
fn a_listed_file_must_be_there() {
    assert_snapshot!(package([(FINALE, None), (GERMAN, None)]).run("check run.zip").exits(1));
}

#[test]
fn a_file_that_is_there_must_be_listed() {
    let holotable = package([
        ("Missions/spare.json", Some(Draft::saved(103).text())),
        ("Missions/twin.json", Some(Draft::saved(102).text())),
        ("Translations/opening_FR.json", Some(german().to_string())),
    ]);
    assert_eq!(
        findings(&holotable, "run.zip"),
        [
            "duplicate-name: Small",
            "unreachable-mission: Small",
            "unused-name: opening_FR.json"
        ]
    );
}

#[test]
fn a_slot_is_open_or_holds_a_mission() {
    let unhyphenated = guid(101).replace('-', "");
    let cases = [
        ("0/missionID", Some(unhyphenated.into()), "unknown-mission!: slot 1"),
        ("0/missionSource", Some(json!(0)), "unknown-mission!: slot 1"),
        ("0/projectItem", None, "unknown-mission!: slot 1"),
        ("0/projectItem/Title", None, "missing-field: slot 1"),
        ("1/missionID", Some(json!("")), "missing-field!: slot 2"),
        ("1/missionID", Some(json!("core99")), "unknown-mission!: slot 2"),
        ("1/missionID", Some(guid(77).into()), "unknown-mission!: slot 2"),
        ("1/projectItem", Some(Value::Null), "missing-field!: slot 2"),
        ("1/threatLevel", Some(json!("high")), "type-mismatch!: threatLevel"),
    ];
    for (pointer, value, finding) in cases {
        let holotable = with_manifest(&format!("/campaignStructure/{pointer}"), value);
        assert_eq!(findings(&holotable, "run.zip"), [finding], "{pointer}");
    }

    let empty = with_manifest("/campaignStructure", Some(json!([])));
    empty.run("check run.zip").exits(1).says("nothing to play");
}

#[test]
fn a_link_needs_a_mission_and_a_slot() {
    let misspelt = package([(OPENING, Some(leading_to(mission(101), "finael")))]);
    assert_snapshot!(misspelt.run("check run.zip").exits(0));

    let sides_only = with_manifest("/campaignStructure/1/missionType", Some(json!(1)));
    assert_eq!(findings(&sides_only, "run.zip"), ["no-op-action: Onward"]);

    let twins = with_manifest("/campaignMissionItems/0/customMissionIdentifier", Some(json!("FINALE")));
    assert_eq!(
        findings(&twins, "run.zip"),
        ["duplicate-name: Finale", "unreachable-mission: Finale"]
    );
}

#[test]
fn every_format_names_the_file_inside_the_zip() {
    let wrong = edited(german(), "/mapEntities/0/mainText", Some(json!("Ein {Relais}.")));
    let text = format!("{wrong:#}");
    let line = text.lines().position(|line| line.contains("{Relais}")).unwrap() + 1;
    let holotable = package([(GERMAN, Some(text.replace('\n', "\r\n")))]);

    let file = format!("run.zip/{GERMAN}");
    holotable.run("check run.zip").exits(0).says(&format!("{file}:{line}:"));
    holotable
        .run("check run.zip --format github")
        .says(&format!("::warning file={file},line={line},"));
    holotable.run("check run.zip --format sarif").says(&file);
    holotable.run("check run.zip --deny bad-glyph").exits(1);

    let json = holotable.run("check run.zip --format json").json();
    assert_eq!(items(&json["findings"]).len(), 1);
    assert_eq!(json["findings"][0]["file"], file);
}

#[test]
fn a_packaged_mission_is_never_a_sketch() {
    let holotable = package([(FINALE, Some(Draft::new().text()))]);
    holotable
        .run("check run.zip")
        .exits(1)
        .says("the mission has no `missionGUID`");
}

#[test]
fn a_manifest_lists_no_more_than_a_zip_can_hold() {
    let holotable = with_manifest("/campaignStructure", Some(vec![json!({}); 2001].into()));
    assert_eq!(findings(&holotable, "run.zip"), ["limit!: campaignStructure"]);
}
