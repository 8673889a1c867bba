//! Reads the texts of a translation, and those of a mission in the same shape.

use super::fields::{Fields, Problems};
use crate::finding::{Finding, Kind};
use crate::ic2::{Need, Omission, Part, PartKey, Script, json};

/// A field as a mission has it, with dots between the keys on the way to it, and as a translation has it.
type Field = (&'static str, &'static str);

const PROPERTIES: &[Field] = &[
    ("missionName", "missionName"),
    ("missionDescription", "missionDescription"),
    ("additionalMissionInfo", "additionalMissionInfo"),
    ("missionInfo", "missionInfo"),
    ("startingObjective", "startingObjective"),
    ("changeRepositionOverride.theText", "repositionOverride"),
];
const ENTITY_BUTTONS: Field = ("entityProperties.buttonActions", "buttonList");
const REPOSITION: Field = ("repositionInstructions", "repositionInstructions");
const ORDERS: Field = ("enemyGroupData.customText", "customText");

/// The texts of the action with this type number.
fn action_texts(number: i32) -> &'static [Field] {
    match number {
        1 => &[("theText", "theText")],
        2 => &[("theText", "shortText"), ("longText", "longText")],
        5 => &[("theText", "mainText")],
        6 => &[
            ("enemyName", "enemyName"),
            ("modification", "modification"),
            ORDERS,
            REPOSITION,
        ],
        7 => &[("allyName", "customName")],
        11 => &[("theText", "newInstructions")],
        12 => &[("otherTarget", "otherTarget")],
        16 => &[("theText", "tbText")],
        17 => &[("theText", "repositionText")],
        20 => &[("theText", "mainText"), ("failText", "failText")],
        21 => &[
            ("enemyGroupData.cardName", "cardName"),
            ("surges", "surges"),
            ("keywords", "keywords"),
            ("abilities", "abilities"),
            ("bonuses", "bonuses"),
            ORDERS,
            REPOSITION,
        ],
        _ => &[],
    }
}

/// Tells a translation, even a damaged one, from a mission or other JSON.
pub(crate) fn resembles_translation(text: &str) -> bool {
    let has = |key: &str| json::has_top_key(text, key);
    if has("mapSections") || has("globalEvents") {
        return false;
    }
    let marks = ["languageID", "missionProperties", "events", "initialGroups"];
    marks.into_iter().filter(|key| has(key)).count() >= 2
}

/// Reads a translation, and notes the fields at which the app would give it up.
pub(crate) fn translation(text: &str) -> Result<(Script, Vec<Omission>), Vec<Finding>> {
    read(text, Side::Translation)
}

/// Reads the texts of a mission that a translation replaces.
pub(crate) fn original(text: &str) -> Option<Script> {
    read(text, Side::Mission).ok().map(|(script, _)| script)
}

fn read(text: &str, side: Side) -> Result<(Script, Vec<Omission>), Vec<Finding>> {
    let root = json::parse(text).map_err(|finding| vec![finding])?;
    let problems = Problems::default();
    let Some(top) = Fields::of(&root, &problems) else {
        let other = Kind::Syntax.at(root.opening(), "this JSON is not a translation");
        return Err(vec![
            other.help("a translation is one object, with `languageID` and `events`"),
        ]);
    };

    let script = Script {
        language: top.text("languageID"),
        root: side.root(top),
    };
    problems.or((script, problems.omissions.take()))
}

/// The sort of file that is being read.
#[derive(Clone, Copy, PartialEq)]
enum Side {
    Mission,
    Translation,
}

impl Side {
    /// The object that holds a field, and the field's key there.
    fn find(self, mut fields: Fields<'_>, (path, translated): Field) -> (Fields<'_>, &'static str) {
        if self == Self::Translation {
            return (fields, translated);
        }

        let mut key = path;
        while let Some((outer, rest)) = key.split_once('.') {
            fields = fields.object(outer);
            key = rest;
        }
        (fields, key)
    }

    fn list(self, fields: Fields<'_>, field: Field) -> impl Iterator<Item = Fields<'_>> {
        let (holder, key) = self.find(fields, field);
        holder.objects(key).filter(|item| !item.is_empty())
    }

    /// A part that is known by its GUID.
    fn part(self, noun: &'static str, fields: Fields, name: Field, texts: &[Field]) -> Part {
        let text = |field: Field| {
            let (holder, key) = self.find(fields, field);
            holder.text(key)
        };

        let guid = fields.guid("GUID");
        Part {
            noun,
            key: PartKey::Guid(guid.guid),
            name: text(name).shortened(),
            span: guid.span,
            texts: texts.iter().map(|&field| (field.1, text(field))).collect(),
            parts: Vec::new(),
        }
    }

    fn root(self, top: Fields) -> Part {
        top.require("missionProperties", None, Need::AtStart);
        let fields = top.object("missionProperties");
        if top.has("missionProperties") {
            fields.require("missionInfo", None, Need::AtStart);
        }

        let mut root = self.part("mission", fields, ("missionName", "missionName"), PROPERTIES);
        root.key = PartKey::Only;
        root.span = top.span;

        for event in self.list(top, ("globalEvents", "events")) {
            root.parts.push(self.event(event));
        }
        for section in top.objects("mapSections") {
            root.parts
                .extend(section.objects("missionEvents").map(|event| self.event(event)));
        }
        for entity in self.list(top, ("mapEntities", "mapEntities")) {
            root.parts.push(self.entity(entity, "name", "mainText"));
        }
        for group in self.list(top, ("initialDeploymentGroups", "initialGroups")) {
            root.parts.push(self.group(group));
        }
        root
    }

    fn event(self, fields: Fields) -> Part {
        let mut event = self.part("event", fields, ("name", "eventName"), &[("eventText", "eventText")]);
        fields.require("eventActions", Some(&fields.text("eventName")), Need::WhenEventRuns);

        let actions = self.list(fields, ("eventActions", "eventActions"));
        event.parts = actions.filter_map(|action| self.action(action)).collect();
        event
    }

    fn action(self, fields: Fields) -> Option<Part> {
        let (number, _) = fields.tag("eventActionType", "action")?;
        let mut action = self.part("action", fields, ("displayName", "eaName"), action_texts(number));
        action.key = PartKey::Action(fields.guid("GUID").guid, number);

        action.parts = match number {
            5 => self.buttons(fields, ("buttonList", "buttonList")),
            15 => {
                let changes = self.list(fields, ("entitiesToModify", "translatedEntityProperties"));
                let change = |change| self.entity(change, "entityProperties.name", "theText");
                changes.map(change).collect()
            }
            20 => {
                const REPLY: Field = ("theText", "theText");
                let ranges = self.list(fields, ("inputList", "inputList"));
                ranges.map(|range| self.part("reply", range, REPLY, &[REPLY])).collect()
            }
            _ => Vec::new(),
        };
        Some(action)
    }

    /// An entity, or what an action makes of one.
    fn entity(self, fields: Fields, name: &'static str, translated_text: &'static str) -> Part {
        let texts = [("entityProperties.theText", translated_text)];
        let mut entity = self.part("entity", fields, (name, "entityName"), &texts);
        entity.parts = self.buttons(fields, ENTITY_BUTTONS);
        entity
    }

    fn buttons(self, fields: Fields, list: Field) -> Vec<Part> {
        const LABEL: Field = ("buttonText", "theText");
        let buttons = self.list(fields, list);
        buttons
            .map(|button| self.part("button", button, LABEL, &[LABEL]))
            .collect()
    }

    fn group(self, fields: Fields) -> Part {
        let texts = [("customText", "customInstructions")];
        let mut group = self.part("initial group", fields, ("cardName", "cardName"), &texts);
        group.key = PartKey::Name(group.name.clone());
        group.span = fields.span_of("cardName");
        group
    }
}
