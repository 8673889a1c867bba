//! What the app needs in order to load a mission, start it and run its actions.

use super::draft::{Draft, FIRST_SECTION, edited, guid, in_round};
use crate::common::{Holotable, merged};
use insta::assert_snapshot;
use serde_json::{Value, json};

const TILE: &str = "/mapSections/0/mapTiles/0";
const POINT: &str = "/mapEntities/0";
const GROUP: &str = "/initialDeploymentGroups/0";
const ENEMY: &str = "/globalEvents/2/eventActions/0";
const CUSTOM: &str = "/globalEvents/2/eventActions/1";
const REWARDS: &str = "/globalEvents/2/eventActions/2";
const REMOVAL: &str = "/globalEvents/2/eventActions/3";
const NEXT: &str = "/globalEvents/2/eventActions/4";

fn group(card: &str) -> Value {
    json!({ "cardName": "Guards", "cardID": card, "pointList": [{ "GUID": guid(0) }], "groupPriorityTraits": {} })
}

fn actions() -> [Value; 5] {
    [
        json!({
            "eventActionType": 6, "deploymentGroup": "DG002", "enemyGroupData": group("DG002"),
            "canBeDefeated": true, "showMod": true, "modification": "",
        }),
        json!({
            "eventActionType": 21, "enemyGroupData": group(&guid(50)), "canBeDefeated": true, "groupSize": 3,
            "iconType": 2, "thumbnailGroupImperial": "DG001", "groupAttack": "1Blue 2Red", "groupDefense": "",
            "surges": "", "keywords": "", "abilities": "Aim: Gain 1 accuracy.", "bonuses": "",
        }),
        json!({
            "eventActionType": 30, "campaignItems": ["item101"], "campaignRewards": ["general01"],
            "earnedVillains": ["DG072"], "earnedAllies": ["A001"],
        }),
        json!({ "eventActionType": 22, "groupsToRemove": [{ "id": "DG001" }], "allyGroupsToRemove": [] }),
        json!({ "eventActionType": 27, "missionID": "core4" }),
    ]
}

/// A mission with one of everything, and all that the app requires of each.
fn whole() -> Value {
    let mut draft = Draft::saved(100)
        .property("missionInfo", "The alarm is at &Alarm&.")
        .tile("36A", "1020,1010", 180)
        .tile("36A", "1000,1010", 0)
        .entity(20, "Post", 3, "1000,1000", json!({}))
        .trigger(8, "Spare", json!({}))
        .trigger(9, "Alarm", json!({}))
        .event(2, "Ambush", in_round(1), actions())
        .push("initialDeploymentGroups", group("DG001"));

    draft.0["mapEntities"][0]["deploymentPointProps"] = json!({ "incImperial": true });
    for tile in draft.0["mapSections"][0]["mapTiles"].as_array_mut().unwrap() {
        *tile = merged(
            tile.take(),
            json!({ "entityProperties": {}, "mapSectionOwner": FIRST_SECTION }),
        );
    }
    draft.0
}

fn changed(holder: &str, key: &str, value: Option<Value>) -> Draft {
    Draft(edited(whole(), &format!("{holder}/{key}"), value))
}

#[test]
fn each_required_field_is_an_error_when_left_out_or_null() {
    Draft(whole()).is_clean();

    let required = [
        (TILE, "entityPosition entityProperties", "36A"),
        (POINT, "entityPosition entityProperties deploymentPointProps", "Post"),
        (GROUP, "cardID pointList groupPriorityTraits", "Guards"),
        (ENEMY, "deploymentGroup enemyGroupData modification", "Ambush"),
        (CUSTOM, "enemyGroupData surges keywords abilities bonuses", "Ambush"),
        (CUSTOM, "groupAttack groupDefense thumbnailGroupImperial", "Ambush"),
        (
            REWARDS,
            "campaignItems campaignRewards earnedVillains earnedAllies",
            "Ambush",
        ),
        (REMOVAL, "allyGroupsToRemove", "Ambush"),
        ("/globalTriggers/0", "name", ""),
    ];
    for (holder, keys, subject) in required {
        for key in keys.split(' ') {
            let found = changed(holder, key, None).findings();
            assert!(
                found.contains(&format!("missing-field!: {subject}")),
                "{key}: {found:?}"
            );
            changed(holder, key, Some(Value::Null)).check().exits(1).says(key);
        }
    }
}

#[test]
fn each_value_that_the_app_fails_on_is_an_error() {
    let wrong = [
        (TILE, "tileID", json!("036"), "unknown-tile!: 036A"),
        (TILE, "tileSide", json!("a"), "unknown-tile!: 36a"),
        (GROUP, "pointList", json!([]), "missing-field!: Guards"),
        (GROUP, "cardID", json!("DG070"), "unknown-card!: Guards"),
        (CUSTOM, "groupAttack", json!("1blue"), "type-mismatch!: Ambush"),
        (CUSTOM, "groupDefense", json!("10Black"), "type-mismatch!: Ambush"),
        (CUSTOM, "groupSize", json!(4), "group-size!: Ambush"),
        (CUSTOM, "thumbnailGroupImperial", json!(""), "unknown-card!: Ambush"),
        (
            CUSTOM,
            "useCustomInstructions",
            Value::Null,
            "type-mismatch!: useCustomInstructions",
        ),
        (REWARDS, "campaignItems", json!(["item199"]), "unknown-card!: Ambush"),
        (
            REWARDS,
            "campaignRewards",
            json!(["Life Debt"]),
            "unknown-card!: Ambush",
        ),
        ("/missionProperties", "useFixedAlly", json!(0), "missing-field!: Small"),
        (
            "/missionProperties",
            "bannedGroups",
            Value::Null,
            "missing-field!: Small",
        ),
        ("", "eventGroups", json!([null]), "type-mismatch!: Small"),
    ];
    for (holder, key, value, finding) in wrong {
        assert_eq!(changed(holder, key, Some(value)).findings(), [finding], "{key}");
    }
}

#[test]
fn what_the_app_gets_past_is_a_warning() {
    let odd = [
        (TILE, "mapSectionOwner", None, "dangling-reference: 36A"),
        (
            POINT,
            "entityProperties/entityColor",
            Some(json!("Pink")),
            "type-mismatch: Post",
        ),
        (ENEMY, "canBeDefeated", None, "missing-field: Ambush"),
        (
            CUSTOM,
            "abilities",
            Some(json!("Aim: Choose: this or that.")),
            "bad-glyph: Ambush",
        ),
        (NEXT, "missionID", Some(json!("core33")), "unknown-mission: Ambush"),
        ("", "languageID", Some(json!("English")), "type-mismatch: Small"),
    ];
    for (holder, key, value, finding) in odd {
        assert_eq!(changed(holder, key, value).findings(), [finding], "{key}");
    }

    let never_runs = edited(changed(CUSTOM, "surges", None).0, "/globalEvents/2/useEndOfRound", None);
    assert_eq!(
        Draft(never_runs).findings(),
        ["missing-field: Ambush", "unreachable-event: Ambush"]
    );
}

#[test]
fn a_custom_character_adds_its_id() {
    let mut draft = changed(GROUP, "cardID", Some(json!("TC1")));
    draft.0["customCharacters"] = json!([{ "cardID": "TC1", "deploymentCard": { "id": "TC1" } }]);
    draft.is_clean();
}

#[test]
fn only_a_sketch_may_lack_a_guid() {
    let mut draft = changed("", "missionGUID", None);
    draft.is_clean();

    draft.0["saveDate"] = "1/31/2026".into();
    assert_eq!(draft.findings(), ["missing-field!: Small"]);
    draft.0["MissionGuid"] = guid(100).into();
    draft.check().exits(1).says("exactly these letters");
}

#[test]
fn a_colour_must_follow_the_properties() {
    let check = |before: &str, after: &str| {
        let text = Draft::new().entity(20, "Flag", 4, "0,0", json!({})).text();
        let properties = "\"entityProperties\": {},";
        let text = text.replace(properties, &format!("{before}{properties}{after}"));
        Holotable::new().file("a.json", text).run("check a.json")
    };

    let colour = "\"tokenColor\": \"Red\",";
    check("", colour).says("all is well");
    assert_snapshot!(check(colour, "").exits(1));
}

#[test]
fn each_fault_says_when_the_app_fails_and_what_to_write() {
    let mut json = changed(GROUP, "pointList", Some(json!([]))).0;
    json = edited(json, &format!("{TILE}/tileID"), Some(json!("036")));
    json = edited(json, &format!("{CUSTOM}/groupAttack"), Some(json!("1blue")));
    json = edited(json, &format!("{POINT}/entityProperties"), None);
    assert_snapshot!(Draft(json).check().exits(1));
}

#[test]
fn a_fault_of_every_entity_is_shown_a_few_times() {
    let mut draft = Draft::saved(100);
    for number in 20..60 {
        draft = draft.push(
            "mapEntities",
            json!({ "GUID": guid(number), "entityType": 4, "mapSectionOwner": FIRST_SECTION, "entityProperties": {} }),
        );
    }
    draft.check().says("5 errors").says("and 35 more like this");
}
