//! Small missions of Imperial Commander 2. Things are numbered, and a number stands for a GUID.

use crate::common::{Holotable, Run, items, merged};
use serde_json::{Value, json};

pub const FIRST_SECTION: &str = "11111111-1111-1111-1111-111111111111";

pub fn guid(number: u32) -> String {
    format!("00000000-0000-0000-0000-{number:012}")
}

pub fn button(label: &str, event: u32) -> Value {
    json!({ "buttonText": label, "eventGUID": guid(event) })
}

pub fn end() -> Value {
    json!({ "eventActionType": 0, "displayName": "Mission Management", "endMission": true })
}

pub fn set(trigger: u32, value: i32) -> Value {
    json!({ "eventActionType": 3, "triggerList": [{ "triggerGUID": guid(trigger), "setValue": value }] })
}

pub fn add(trigger: u32, step: i32) -> Value {
    json!({ "eventActionType": 3, "triggerList": [{ "triggerGUID": guid(trigger), "setValue": -1, "modifyValue": step }] })
}

pub fn change_entity(entity: u32, properties: Value) -> Value {
    json!({ "eventActionType": 15, "entitiesToModify": [{ "sourceGUID": guid(entity), "entityProperties": properties }] })
}

pub fn in_round(round: i32) -> Value {
    json!({ "useEndOfRound": true, "endOfRound": round })
}

/// The conditions of an event that needs each of these triggers to hold its value.
pub fn waits_for(values: &[(u32, i32)]) -> Value {
    let wait = |&(trigger, value): &(u32, i32)| json!({ "triggerGUID": guid(trigger), "triggerValue": value });
    json!({ "additionalTriggers": values.iter().map(wait).collect::<Value>() })
}

pub fn repeatable(conditions: Value) -> Value {
    merged(conditions, json!({ "isRepeatable": true }))
}

/// The findings of a path, each as `name: subject`, sorted, with a `!` after the name of an error.
pub fn findings(holotable: &Holotable, path: &str) -> Vec<String> {
    let json = holotable.run(&format!("check {path} --format json")).json();
    let line = |found: &Value| {
        let mark = if found["severity"] == "error" { "!" } else { "" };
        let (name, subject) = (found["name"].as_str().unwrap(), found["subject"].as_str().unwrap());
        format!("{name}{mark}: {subject}")
    };

    let mut lines: Vec<String> = items(&json["findings"]).iter().map(line).collect();
    lines.sort();
    lines
}

/// Puts a value at a JSON pointer, or with `None` takes the key away.
pub fn edited(mut json: Value, pointer: &str, value: Option<Value>) -> Value {
    let (holder, key) = pointer.rsplit_once('/').unwrap();
    let holder = json.pointer_mut(holder).unwrap().as_object_mut().unwrap();
    match value {
        Some(value) => _ = holder.insert(key.to_owned(), value),
        None => _ = holder.remove(key).unwrap(),
    }
    json
}

/// The JSON of a mission, built up piece by piece.
#[derive(Clone)]
pub struct Draft(pub Value);

impl Draft {
    /// It passes every check. Event 1 ends it.
    pub fn new() -> Self {
        let mission = json!({
            "missionProperties": { "missionName": "Small", "missionInfo": "", "roundLimit": 6, "roundLimitEvent": guid(1) },
            "mapSections": [], "mapEntities": [], "globalTriggers": [], "eventGroups": [], "entityGroups": [],
            "globalEvents": [{ "name": "None", "additionalTriggers": [] }],
            "initialDeploymentGroups": [], "reservedDeploymentGroups": [],
        });
        Self(mission)
            .section(FIRST_SECTION, "Start", false)
            .event(1, "Time is up", json!({}), [end()])
    }

    /// It also has what the app requires of a mission that is no sketch. `number` stands for its own GUID.
    pub fn saved(number: u32) -> Self {
        let mut draft = Self::new().property("missionID", "Custom").property("useFixedAlly", 1);
        draft.0["missionGUID"] = guid(number).into();
        draft
    }

    pub fn push(mut self, list: &str, item: Value) -> Self {
        self.0[list].as_array_mut().unwrap().push(item);
        self
    }

    pub fn property(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.0["missionProperties"][key] = value.into();
        self
    }

    pub fn section(self, guid: &str, name: &str, hidden: bool) -> Self {
        let lists = json!({ "mapTiles": [], "triggers": [], "missionEvents": [] });
        self.push(
            "mapSections",
            merged(
                lists,
                json!({ "GUID": guid, "name": name, "invisibleUntilActivated": hidden }),
            ),
        )
    }

    /// A tile of the core box, such as `36A`, in the last section.
    pub fn tile(mut self, face: &str, position: &str, rotation: i32) -> Self {
        let (number, side) = face.split_at(face.len() - 1);
        let tile =
            json!({ "tileID": number, "tileSide": side, "entityPosition": position, "entityRotation": rotation });
        let section = self.0["mapSections"].as_array_mut().unwrap().last_mut().unwrap();
        section["mapTiles"].as_array_mut().unwrap().push(tile);
        self
    }

    pub fn event<const N: usize>(self, number: u32, name: &str, more: Value, actions: [Value; N]) -> Self {
        let event = json!({
            "GUID": guid(number), "name": name, "behaviorAll": true, "additionalTriggers": [], "eventActions": actions.to_vec(),
        });
        self.push("globalEvents", merged(event, more))
    }

    pub fn trigger(self, number: u32, name: &str, more: Value) -> Self {
        self.push(
            "globalTriggers",
            merged(json!({ "GUID": guid(number), "name": name, "maxValue": -1 }), more),
        )
    }

    pub fn entity(self, number: u32, name: &str, kind: u8, position: &str, properties: Value) -> Self {
        let entity = json!({
            "GUID": guid(number), "name": name, "entityType": kind, "entityPosition": position,
            "mapSectionOwner": FIRST_SECTION, "entityProperties": properties,
        });
        self.push("mapEntities", entity)
    }

    pub fn text(&self) -> String {
        serde_json::to_string_pretty(&self.0).unwrap()
    }

    pub fn check(&self) -> Run {
        Holotable::new().file("a.json", self.text()).run("check a.json")
    }

    pub fn findings(&self) -> Vec<String> {
        findings(&Holotable::new().file("a.json", self.text()), "a.json")
    }

    #[track_caller]
    pub fn is_clean(&self) {
        self.check().says("all is well");
    }
}
