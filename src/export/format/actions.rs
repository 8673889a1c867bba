//! The actions of an event, but for those that deploy.

use super::{Ids, NULL, merged, priority_traits};
use crate::export::program::Counter;
use crate::ic2::Change;
use serde_json::{Value, json};

const TEXT_BOX: i32 = 16;

pub(super) fn action(number: i32, name: &str, fields: Value) -> Value {
    merged(
        json!({ "GUID": null, "eventActionType": number, "displayName": name }),
        fields,
    )
}

/// `switches` are the names of those to turn on, such as `endMission`.
pub(in crate::export) fn manage(switches: &[&str]) -> Value {
    let mut fields = json!({
        "incRoundCounter": false, "pauseDeployment": false, "unpauseDeployment": false, "pauseThreat": false,
        "unpauseThreat": false, "endMission": false,
    });
    for &switch in switches {
        fields[switch] = true.into();
    }
    action(0, "Mission Management", fields)
}

pub(in crate::export) fn change(ids: &Ids, counter: &Counter, change: Change) -> Value {
    let entry = |set: i32, add: i32| {
        let id = ids.of("counter", &counter.name);
        json!({ "triggerName": counter.name, "triggerGUID": id, "setValue": set, "modifyValue": add })
    };
    // A negative `setValue` means that `modifyValue` is added.
    let list = match change {
        Change::Set(value @ 0..) => vec![entry(value, 0)],
        Change::Set(value) => vec![entry(0, 0), entry(-1, value)],
        Change::Add(amount) => vec![entry(-1, amount)],
    };
    action(3, "Modify Variable(s)", json!({ "triggerList": list }))
}

pub(in crate::export) fn threat(amount: i32) -> Value {
    let fields = json!({ "threatAction": 0, "threatModifierType": 1, "fixedValue": amount, "threatValue": 0 });
    action(4, "Modify Threat", fields)
}

pub(in crate::export) fn threat_levels(times: i32) -> Value {
    merged(threat(0), json!({ "threatModifierType": 2, "threatValue": times }))
}

pub(in crate::export) fn button(label: &str, event: &str) -> Value {
    json!({ "GUID": null, "buttonText": label, "triggerGUID": NULL, "eventGUID": event })
}

pub(in crate::export) fn question(text: &str, buttons: Vec<Value>) -> Value {
    action(
        5,
        "Question Prompt",
        json!({ "theText": text, "includeCancel": false, "buttonList": buttons }),
    )
}

/// The events are for 0, 1 and so on, and the last also for every higher number.
pub(in crate::export) fn number_prompt(text: &str, events: &[String]) -> Value {
    let range = |(from, event): (usize, &String)| {
        let to = if from + 1 == events.len() { -1 } else { from as i64 };
        json!({ "GUID": null, "theText": "", "fromValue": from, "toValue": to, "triggerGUID": NULL, "eventGUID": event })
    };
    let ranges: Vec<Value> = events.iter().enumerate().map(range).collect();
    let fields = json!({
        "theText": text, "inputList": ranges, "failText": "", "failTriggerGUID": NULL, "failEventGUID": NULL,
    });
    action(20, "Input Prompt", fields)
}

pub(in crate::export) fn text_box(text: &str) -> Value {
    action(TEXT_BOX, "Text Box", json!({ "theText": text }))
}

pub(in crate::export) fn text_of_box(action: &mut Value) -> Option<&mut String> {
    let is_a_box = action["eventActionType"] == TEXT_BOX;
    match action.get_mut("theText") {
        Some(Value::String(text)) if is_a_box => Some(text),
        _ => None,
    }
}

pub(in crate::export) fn draw(group: &str) -> Value {
    action(19, "Activate Event Group", json!({ "eventGroupGUID": group }))
}

/// Lines that go before the usual orders of every group.
pub(in crate::export) fn instructions(text: &str) -> Value {
    action(
        11,
        "Change Group Instructions",
        json!({ "theText": text, "instructionType": 0, "groupsToAdd": [] }),
    )
}

pub(in crate::export) fn priority_target(target: &str, percent: i32) -> Value {
    let fields = json!({
        "targetType": 3, "groupType": 0, "otherTarget": target, "specificAlly": "A001", "specificHero": "H1",
        "percentChance": percent, "groupsToAdd": [], "groupPriorityTraits": priority_traits(),
    });
    action(12, "Change Priority Target", fields)
}

pub(in crate::export) fn reposition(text: &str) -> Value {
    action(
        17,
        "Change Reposition Instructions",
        json!({ "theText": text, "useSpecific": false, "repoGroups": [] }),
    )
}

pub(in crate::export) fn show_section(section: &str, is_shown: bool) -> Value {
    let (shown, hidden) = if is_shown { (section, NULL) } else { (NULL, section) };
    let fields = json!({ "mapSection": shown, "mapSectionRemove": hidden, "mapTile": NULL, "mapTileRemove": NULL });
    action(14, "Map Management", fields)
}

/// Gives each of the entities these properties.
pub(in crate::export) fn modify(entities: &[String], properties: &Value) -> Value {
    let entry = |entity| json!({ "GUID": null, "sourceGUID": entity, "hasColor": true, "hasProperties": true, "entityProperties": properties });
    let list: Vec<Value> = entities.iter().map(entry).collect();
    action(15, "Modify Map Entity", json!({ "entitiesToModify": list }))
}

pub(in crate::export) fn xp(amount: i32) -> Value {
    action(24, "Modify XP", json!({ "xpToAdd": amount }))
}

pub(in crate::export) fn credits(amount: i32, per_hero: bool) -> Value {
    action(
        25,
        "Modify Credits",
        json!({ "creditsToModify": amount, "multiplyByHeroCount": per_hero }),
    )
}

pub(in crate::export) fn next_mission(identifier: &str) -> Value {
    action(
        27,
        "Set Next Mission",
        json!({ "missionID": "Custom", "customMissionID": identifier }),
    )
}

/// `list` is `campaignRewards`, `earnedVillains` or `earnedAllies`.
pub(in crate::export) fn reward(list: &str, card: &str) -> Value {
    let mut fields = json!({
        "campaignItems": [], "campaignRewards": [], "earnedVillains": [], "earnedAllies": [], "medpacsToModify": 0,
        "threatToModify": 0,
    });
    fields[list] = json!([card]);
    action(30, "Add Campaign Reward", fields)
}

/// Whether the action adds nothing to threat, XP or credits.
pub(in crate::export) fn is_idle(action: &Value) -> bool {
    let adds_no_threat = action["threatModifierType"] == 1 && action["fixedValue"] == 0;
    adds_no_threat || action["xpToAdd"] == 0 || action["creditsToModify"] == 0
}
