//! The app's JSON, with every field that its classes need. Nothing here knows our language.

mod actions;
mod groups;
mod map;

pub(in crate::export) use actions::*;
pub(in crate::export) use groups::*;
pub(in crate::export) use map::*;

use super::program::Counter;
use serde::Serialize;
use serde_json::{Value, json};
use uuid::Uuid;

/// No event, trigger or section. As a deployment point, any active one.
pub(super) const NULL: &str = "00000000-0000-0000-0000-000000000000";
/// The first section. As a deployment point, no place at all.
pub(super) const ONES: &str = "11111111-1111-1111-1111-111111111111";
/// The value of the key `generator`, which the app ignores and its editors drop when they save.
pub(super) const GENERATOR: &str = "Holotable";

/// Makes ids from names, so that another export of the mission keeps its translations and saved campaigns.
pub(super) struct Ids(Uuid);

impl Ids {
    pub(super) fn new(names: &[&str]) -> Self {
        let within = |outer: Uuid, name: &&str| Uuid::new_v5(&outer, name.as_bytes());
        Self([GENERATOR].iter().chain(names).fold(Uuid::nil(), within))
    }

    pub(super) fn own(&self) -> String {
        self.0.to_string()
    }

    pub(super) fn of(&self, kind: &str, name: &str) -> String {
        Uuid::new_v5(&self.0, format!("{kind}\n{name}").as_bytes()).to_string()
    }

    pub(super) fn event(&self, routine: &str, part: usize) -> String {
        self.of(&format!("event {part}"), routine)
    }

    /// Replaces each `"GUID": null` in a value. Translations find actions and buttons by these.
    pub(super) fn fill(&self, value: &mut Value, place: &str) {
        match value {
            Value::Array(items) => {
                for (index, item) in items.iter_mut().enumerate() {
                    self.fill(item, &format!("{place}/{index}"));
                }
            }
            Value::Object(fields) => {
                for (key, field) in fields {
                    if key == "GUID" && field.is_null() {
                        *field = self.of("part", place).into();
                    } else if field.is_array() || field.is_object() {
                        self.fill(field, &format!("{place}/{key}"));
                    }
                }
            }
            _ => {}
        }
    }
}

/// The fields of both objects. Those of `more` win.
fn merged(mut base: Value, more: Value) -> Value {
    if let (Some(fields), Value::Object(more)) = (base.as_object_mut(), more) {
        fields.extend(more);
    }
    base
}

/// An object whose second part must follow its first, although keys are otherwise sorted.
#[derive(Serialize)]
pub(super) struct InOrder<Second = Value> {
    #[serde(flatten)]
    pub first: Value,
    #[serde(flatten)]
    pub second: Second,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Contents {
    pub mission_properties: Value,
    pub map_sections: Vec<Value>,
    pub map_entities: Vec<InOrder>,
    pub global_triggers: Vec<Value>,
    pub global_events: Vec<Value>,
    pub initial_deployment_groups: Vec<Value>,
    pub reserved_deployment_groups: Vec<Value>,
    pub event_groups: Vec<Value>,
    pub entity_groups: Vec<Value>,
    pub custom_characters: Vec<Value>,
}

/// The date is fixed, so that a mission always gives the same bytes.
pub(super) fn mission_file(ids: &Ids, contents: Contents) -> String {
    let first = json!({
        "generator": GENERATOR, "missionGUID": ids.own(), "fileName": format!("{}.json", ids.own()),
        "fileVersion": "22", "saveDate": "1/1/2026", "timeTicks": 1_767_225_600_000_u64, "languageID": "English (EN)",
    });
    let file = InOrder {
        first,
        second: contents,
    };
    serde_json::to_string_pretty(&file).unwrap_or_default() + "\n"
}

pub(super) fn properties(own: Value) -> Value {
    let usual = json!({
        "campaignName": "", "missionID": "Custom", "fixedAlly": "A001", "bannedAlly": "A001", "useFixedAlly": 1,
        "optionalDeployment": false, "factionImperial": true, "factionMercenary": true, "useAlternateEventSystem": false,
        "roundLimit": -1, "roundLimitEvent": NULL, "customInstructionType": 2, "priorityTargetType": 0,
        "specificAlly": "A001", "specificHero": "H1", "priorityOther": "", "changeRepositionOverride": null,
        "missionSubType": [],
    });
    merged(usual, own)
}

pub(super) fn no_trigger() -> Value {
    json!({
        "name": "None (Global)", "GUID": NULL, "isGlobal": true, "useReset": false, "maxValue": -1, "initialValue": 0,
        "eventGUID": NULL,
    })
}

pub(super) fn trigger(ids: &Ids, counter: &Counter) -> Value {
    let cap = counter.bounds.highest.filter(|&highest| highest > 0).unwrap_or(-1);
    let own = json!({
        "name": counter.name, "GUID": ids.of("counter", &counter.name), "maxValue": cap, "initialValue": counter.initial,
    });
    merged(no_trigger(), own)
}

pub(super) fn wait(ids: &Ids, counter: &Counter, value: i32) -> Value {
    json!({ "triggerName": counter.name, "triggerGUID": ids.of("counter", &counter.name), "triggerValue": value })
}

/// The placeholder that every call to no event needs.
pub(super) fn no_event() -> Value {
    json!({
        "GUID": NULL, "isGlobal": true, "name": "None (Global)", "eventText": "", "allyDefeated": "A001",
        "heroWounded": "H1", "heroWithdraws": "H1", "activationOf": "DG001", "startOfRound": 1, "endOfRound": 1,
        "useStartOfRound": false, "useEndOfRound": false, "useStartOfEachRound": false, "useEndOfEachRound": false,
        "useAllGroupsDefeated": false, "useAllHeroesWounded": false, "useAllyDefeated": false, "useHeroWounded": false,
        "useHeroWithdraws": false, "useAnyHeroWounded": false, "useAnyHeroDefeated": false, "useActivation": false,
        "isRepeatable": false, "isEndOfCurrentRound": false, "behaviorAll": true, "additionalTriggers": [],
        "eventActions": [],
    })
}

pub(super) fn event(ids: &Ids, routine: &str, part: usize, conditions: Value, actions: Vec<Value>) -> Value {
    let id = ids.event(routine, part);
    let name = if part == 0 {
        routine.to_owned()
    } else {
        format!("{routine} ({})", part + 1)
    };
    let mut actions = Value::Array(actions);
    ids.fill(&mut actions, &id);

    let own = json!({ "GUID": id, "name": name, "isRepeatable": true, "eventActions": actions });
    merged(merged(no_event(), own), conditions)
}

pub(super) fn event_group(id: &str, name: &str, events: &[String]) -> Value {
    json!({
        "name": name, "GUID": id, "repeateable": true, "isUnique": false, "triggerGUID": NULL, "missionEvents": events,
    })
}
