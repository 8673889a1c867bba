//! The map, and what shows on it.

use super::draft::{Draft, button, change_entity, guid, in_round, set, waits_for};
use insta::assert_snapshot;
use serde_json::{Value, json};

const CRATE: u8 = 2;
const POINT: u8 = 3;
const TOKEN: u8 = 4;
const DOOR: u8 = 6;

/// Two end caps that make a square, from "1000,1000".
fn room() -> Draft {
    Draft::new().tile("36A", "1020,1010", 180).tile("36A", "1000,1010", 0)
}

fn map_action(key: &str, target: u32) -> [Value; 1] {
    [json!({ "eventActionType": 14, key: guid(target) })]
}

#[test]
fn a_tile_that_is_turned_wrongly_is_one_finding_with_its_remedy() {
    room().is_clean();

    assert_snapshot!(
        Draft::new()
            .tile("36A", "1000,1000", 0)
            .tile("36A", "1000,1010", 0)
            .check()
            .exits(0)
    );

    Draft::new()
        .tile("36A", "1030,1010", 180)
        .tile("36A", "1000,1010", 0)
        .check()
        .says("it fits at \"1020,1010\"");
    Draft::new()
        .tile("36A", "1000,1000", 0)
        .check()
        .says("an opening to the north that leads nowhere");
}

#[test]
fn only_tiles_that_show_together_overlap() {
    assert_eq!(
        room().tile("18A", "1010,1010", 0).findings(),
        ["tile-overlap: core-18A"]
    );

    let stacked = room().section(&guid(30), "Rubble", true).tile("18A", "1000,1010", 0);
    stacked
        .clone()
        .event(2, "Collapse", in_round(2), map_action("mapSection", 30))
        .is_clean();
    assert_eq!(stacked.findings(), ["never-shown: Rubble"]);
}

#[test]
fn an_unknown_tile_is_an_error_and_hides_its_symptoms() {
    assert_eq!(
        Draft::new()
            .tile("36A", "1000,1000", 0)
            .tile("99A", "0,0", 0)
            .findings(),
        ["unknown-tile!: core-99A"]
    );
}

#[test]
fn a_token_may_stand_where_a_point_may_not() {
    let placed = |kind, position| {
        let findings = Draft::new()
            .tile("1A", "1000,1000", 0)
            .entity(20, "It", kind, position, json!({}))
            .findings();
        findings.contains(&"bad-placement: It".to_owned())
    };

    assert_eq!(
        ["1000,1000", "1010,1010", "900,900"].map(|at| placed(POINT, at)),
        [false, true, true]
    );
    assert_eq!(
        ["1010,1010", "900,900", "1000,5,1000,5"].map(|at| placed(TOKEN, at)),
        [false, false, true]
    );
    room()
        .entity(20, "Gate", DOOR, "1000,990", json!({}))
        .check()
        .says("lies along a wall");
}

#[test]
fn a_door_must_open_if_something_is_behind_it() {
    let shut = json!({ "isActive": false, "theText": "A door.", "buttonActions": [button("Open", 1)] });
    let exit = room()
        .entity(20, "Vault", DOOR, "1000,1000", shut)
        .entity(21, "Post", POINT, "1000,1000", json!({}));

    exit.is_clean();
    let vault = exit.entity(22, "Loot", CRATE, "1000,1010", json!({}));
    assert_snapshot!(vault.check().exits(0));

    let opening = || [change_entity(20, json!({ "isActive": true }))];
    vault.clone().event(2, "Unlock", in_round(1), opening()).is_clean();
    vault
        .event(2, "Unlock", json!({}), opening())
        .check()
        .says("1 warning")
        .says("so the door \"Vault\" never opens");
}

#[test]
fn an_inactive_entity_never_shows_unless_it_is_a_dummy() {
    let draft = room().entity(20, "Real", TOKEN, "1000,1000", json!({}));
    let draft = draft.entity(21, "Spare", TOKEN, "1000,1010", json!({ "isActive": false }));
    assert_eq!(draft.findings(), ["never-shown: Spare"]);
    draft
        .push("entityGroups", json!({ "missionEntities": [guid(20), guid(21)] }))
        .is_clean();
}

#[test]
fn only_a_group_that_flies_may_start_on_blocking_terrain() {
    let is_misplaced = |cards: &[&str], is_active: bool| {
        let mut draft = Draft::new().tile("1A", "1000,1000", 0);
        draft = draft.entity(20, "Perch", POINT, "1010,1010", json!({ "isActive": is_active }));
        for card in cards {
            let group = json!({ "cardID": card, "pointList": [{ "GUID": guid(20) }] });
            draft = draft.push("initialDeploymentGroups", group);
        }
        draft.findings().contains(&"bad-placement: Perch".to_owned())
    };

    let (probe_droid, walker, stormtrooper) = ("DG011", "DG014", "DG001");
    assert!(!is_misplaced(&[probe_droid, walker], false));
    assert!(is_misplaced(&[probe_droid, stormtrooper], false));
    assert!(is_misplaced(&[probe_droid], true));
}

/// A hatch with a hidden room behind it. "Open" shows the room and opens the hatch, and "Destroy" calls event 4.
fn hatch() -> Draft {
    let buttons = [button("Open", 3), button("Destroy", 4)];
    let shut = json!({ "isActive": false, "theText": "A hatch.", "buttonActions": buttons });
    Draft::new()
        .tile("36A", "1020,1010", 180)
        .section(&guid(30), "Closet", true)
        .tile("36A", "1000,1010", 0)
        .entity(20, "Hatch", DOOR, "1000,1000", shut)
        .event(3, "Opened", json!({}), [show_closet(), open_hatch()])
}

fn show_closet() -> Value {
    json!({ "eventActionType": 14, "mapSection": guid(30) })
}

fn open_hatch() -> Value {
    change_entity(20, json!({ "isActive": true }))
}

#[test]
fn a_button_that_shows_a_room_must_open_its_door() {
    let destroyed = |actions: [Value; 1]| hatch().event(4, "Destroyed", json!({}), actions);
    assert_snapshot!(destroyed([show_closet()]).check().exits(0));

    let ask = |event| json!({ "eventActionType": 5, "theText": "Did it break?", "buttonList": [button("Yes", event)] });
    destroyed([ask(3)]).is_clean();
    let asked = destroyed([ask(5)]).event(5, "Broken", json!({}), [show_closet()]);
    assert_eq!(asked.findings(), ["door-stays-shut: Hatch"]);
}

#[test]
fn a_counter_may_open_the_door_that_a_button_left_shut() {
    hatch()
        .trigger(9, "Broken", json!({}))
        .event(4, "Destroyed", json!({}), [show_closet(), set(9, 1)])
        .event(5, "Falls open", waits_for(&[(9, 1)]), [open_hatch()])
        .is_clean();
}
