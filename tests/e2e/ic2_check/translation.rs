//! Translations, alone and held against their mission.

use super::draft::{Draft, edited, findings, guid, in_round};
use crate::common::Holotable;
use insta::assert_snapshot;
use serde_json::{Value, json};

pub fn mission(number: u32) -> Draft {
    let buttons = [json!({ "GUID": guid(21), "buttonText": "{A} Use", "eventGUID": guid(1) })];
    let say = json!({ "GUID": guid(31), "eventActionType": 16, "theText": "{rebel} suffers *2* {H}." });
    Draft::saved(number)
        .property("missionInfo", "The alarm is at &Alarm&.")
        .trigger(9, "Alarm", json!({}))
        .entity(
            20,
            "Relay",
            4,
            "0,0",
            json!({ "theText": "A relay.", "buttonActions": buttons }),
        )
        .event(2, "Blast", in_round(1), [say])
}

fn translation(language: &str, [name, info, blast, relay, button]: [&str; 5]) -> Value {
    json!({
        "languageID": language,
        "missionProperties": { "missionName": name, "missionInfo": info },
        "events": [{
            "GUID": guid(2), "eventName": "Blast", "eventText": "",
            "eventActions": [{ "GUID": guid(31), "eventActionType": 16, "eaName": "Text Box", "tbText": blast }],
        }],
        "mapEntities": [{
            "GUID": guid(20), "entityName": "Relay", "mainText": relay,
            "buttonList": [{ "GUID": guid(21), "theText": button }],
        }],
    })
}

pub fn german() -> Value {
    let texts = [
        "Klein",
        "Alarm: &alarm&.",
        "{rebel} erleidet *2* {H}.",
        "Ein Relais.",
        "{A} Benutzen",
    ];
    translation("German (DE)", texts)
}

fn english() -> Value {
    let texts = [
        "Small",
        "The alarm is at &Alarm&.",
        "{rebel} suffers *2* {H}.",
        "A relay.",
        "{A} Use",
    ];
    translation("English (EN)", texts)
}

fn beside(name: &str, translation: &Value) -> Holotable {
    Holotable::new()
        .file("raid.json", mission(100).text())
        .file(name, format!("{translation:#}"))
}

const BLAST: &str = "/events/0/eventActions/0/tbText";
const INFO: &str = "/missionProperties/missionInfo";

#[test]
fn a_faithful_translation_is_clean() {
    let holotable = beside("raid_DE.json", &german()).file("raid_EN.json", english().to_string());
    holotable
        .run("check .")
        .says("Checked 1 mission and 2 translations: all is well.");
}

#[test]
fn a_translation_is_held_against_its_mission() {
    let cases = [
        (BLAST, Some(json!("{Rebell} erleidet *2* {H}.")), "bad-glyph: Blast"),
        (BLAST, Some(json!("{rebel} erleidet *3* {H}.")), "bad-glyph: Blast"),
        (BLAST, Some(json!("{rebel} erleidet *2* Schaden.")), "bad-glyph: Blast"),
        (BLAST, Some(json!("{rebel} <b>erleidet *2* {H}.")), "bad-glyph: Blast"),
        (BLAST, None, "missing-translation: Blast"),
        (INFO, Some(json!("Alarm: &Warnung&.")), "bad-glyph: Klein"),
        ("/mapEntities/0/buttonList", None, "missing-translation: Relay"),
        ("/events", None, "missing-translation: Blast"),
        ("/events/0/GUID", Some(json!("two")), "type-mismatch!: GUID"),
    ];
    for (pointer, value, finding) in cases {
        let holotable = beside("raid_DE.json", &edited(german(), pointer, value));
        assert_eq!(findings(&holotable, "raid_DE.json"), [finding], "{pointer}");
    }
}

#[test]
fn findings_point_into_the_translation() {
    let mut json = edited(german(), BLAST, Some(json!("{rebel} erleidet *2* Schaden.")));
    json = edited(json, "/mapEntities/0/GUID", Some(guid(77).into()));
    assert_snapshot!(beside("raid_DE.json", &json).run("check raid_DE.json").exits(0));
}

#[test]
fn a_translation_without_mission_info_stops_the_start() {
    let holotable = beside("raid_DE.json", &edited(german(), INFO, None));
    holotable.run("check raid_DE.json").exits(1).says("cannot start");
}

#[test]
fn parts_that_share_a_guid_get_mixed_up() {
    let mut json = german();
    let buttons = json["mapEntities"][0]["buttonList"].as_array_mut().unwrap();
    buttons.push(json!({ "GUID": guid(21), "theText": "Zerstören" }));
    let found = findings(&beside("raid_DE.json", &json), "raid_DE.json");
    assert!(found.contains(&"duplicate-name: Relay".to_owned()), "{found:?}");
}

#[test]
fn without_its_mission_only_the_codes_are_judged() {
    let alone = |text: &str| {
        let json = edited(german(), BLAST, Some(text.into()));
        findings(&beside("other_DE.json", &json), "other_DE.json")
    };
    assert_eq!(alone("&Warnung& {A}"), [""; 0]);
    assert_eq!(alone("{Rebell}"), ["bad-glyph: Blast"]);
}

#[test]
fn checking_a_mission_finds_the_stale_english_file_beside_it() {
    let old = edited(english(), BLAST, Some(json!("Nothing happens.")));
    assert_snapshot!(beside("raid_EN.json", &old).run("check raid.json").exits(0));
}

#[test]
fn a_translation_that_is_cut_short_is_an_error() {
    let text = format!("{:#}", german());
    let holotable = Holotable::new().file("raid_DE.json", &text[..text.len() - 2]);
    holotable.run("check .").exits(1).says("the file ends here");
}

#[test]
fn a_flood_of_wrong_codes_is_counted() {
    let codes: String = (0..5000).map(|number| format!("{{w{number}}} ")).collect();
    let holotable = beside("raid_DE.json", &edited(german(), BLAST, Some(codes.into())));
    holotable
        .run("check raid_DE.json")
        .says("50 warnings")
        .says("and 4950 more");
}
