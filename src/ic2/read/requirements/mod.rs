//! What the app requires of a mission and the model can do without. `check` reports these, and `import` does not care.

mod actions;
mod groups;
mod map;
mod values;

use super::LISTS;
use super::fields::{Fields, Problems};
use crate::finding::{Finding, Kind};
use crate::ic2::json::Json;
use crate::ic2::{Ref, Text};
use foldhash::HashSet;

/// Either editor writes these at each save.
const SAVE_MARKS: [&str; 4] = ["missionGUID", "fileName", "saveDate", "timeTicks"];
/// The most unmet requirements that are kept.
const MOST_UNMET: usize = 10_000;

/// A requirement that the file does not meet.
pub(crate) struct Unmet {
    pub finding: Finding,
    pub needed: Needed,
}

/// When the app comes upon a fault.
#[derive(Clone, Copy)]
pub(crate) enum Needed {
    ToLoad,
    ToStart,
    /// When the players select an entity.
    ToSelect,
    /// When this event runs.
    InEvent(Ref),
    /// When a group looks for a place while this deployment point is active.
    WhileActive(Ref),
    /// When a text names a trigger between ampersands.
    ByPlaceholder,
    /// The mission goes on, with this consequence.
    Never(&'static str),
}

/// The object that a requirement is about.
#[derive(Clone)]
struct Holder {
    /// Such as `the entity "Vault"`.
    title: String,
    name: Text,
    needed: Needed,
}

impl Holder {
    fn new(noun: &str, name: Text, needed: Needed) -> Self {
        let text = name.shortened();
        Self {
            title: format!("{noun} \"{text}\""),
            name: Text { text, span: name.span },
            needed,
        }
    }

    fn needed(&self, needed: Needed) -> Self {
        Self { needed, ..self.clone() }
    }
}

struct Requirements {
    /// The file has none of the marks of a save, so it is not meant for the app yet. It may leave fields out.
    is_sketch: bool,
    /// The ids of the cards that the mission adds to the app's.
    own_cards: HashSet<String>,
    unmet: Vec<Unmet>,
}

/// The requirements that a mission does not meet. A mission in a package is never a sketch.
pub(super) fn unmet(root: &Json, text: &str, is_packaged: bool) -> Vec<Unmet> {
    let problems = Problems::default();
    let Some(top) = Fields::of(root, &problems) else {
        return Vec::new();
    };

    let mut requirements = Requirements {
        is_sketch: !is_packaged && !SAVE_MARKS.iter().any(|key| top.has(key)),
        own_cards: groups::own_cards(top),
        unmet: Vec::new(),
    };
    let mission = Holder {
        title: "the mission".to_owned(),
        name: Text {
            text: top.object("missionProperties").text("missionName").shortened(),
            span: top.span,
        },
        needed: Needed::ToStart,
    };
    requirements.top_level(&mission, top, text);
    requirements.properties(&mission, top.object("missionProperties"));
    requirements.map(&mission, top);
    requirements.groups(top);
    requirements.events_and_triggers(top);

    // These walks list some objects twice, so the reader alone judges the limit on their number.
    let mut mistyped = problems.faults.take();
    mistyped.retain(|finding| finding.kind != Kind::Limit);
    mistyped.extend(values::mistyped(root));
    mistyped.sort_by_key(|finding| finding.span);
    mistyped.dedup_by_key(|finding| finding.span);

    let needed = Needed::ToLoad;
    let mut unmet = requirements.unmet;
    unmet.extend(mistyped.into_iter().map(|finding| Unmet { finding, needed }));
    unmet
}

impl Requirements {
    fn report(&mut self, holder: &Holder, finding: Finding) {
        if self.unmet.len() < MOST_UNMET {
            self.unmet.push(Unmet {
                finding: finding.about(&holder.name.text),
                needed: holder.needed,
            });
        }
    }

    /// Reports a key that is left out or null, with a value that would do. Returns whether the key is there.
    fn require(&mut self, holder: &Holder, fields: Fields, key: &str, example: &str) -> bool {
        if fields.has(key) {
            return true;
        }

        if fields.null(key).is_some() {
            self.refuse_null(holder, fields, key, example);
        } else if !self.is_sketch {
            let missing = Kind::MissingField.at(holder.name.span, format!("{} has no `{key}`", holder.title));
            self.report(holder, missing.help(format!("add `\"{key}\": {example}`")));
        }
        false
    }

    /// Reports a key that is null. That takes away the value that the app has for a key that is left out.
    fn refuse_null(&mut self, holder: &Holder, fields: Fields, key: &str, example: &str) {
        if let Some(span) = fields.null(key) {
            let null = Kind::MissingField.at(span, format!("`{key}` is null in {}", holder.title));
            self.report(holder, null.help(format!("write `\"{key}\": {example}`")));
        }
    }

    fn top_level(&mut self, mission: &Holder, top: Fields, text: &str) {
        // The app tells a mission from other JSON by searching the text for this key.
        const KEY: &str = "missionGUID";
        let loading = mission.needed(Needed::ToLoad);
        if self.require(&loading, top, KEY, "\"a GUID of its own\"") && !text.contains(KEY) {
            let misspelt = Kind::MissingField.at(top.span_of(KEY), format!("the mission has no `{KEY}`"));
            self.report(&loading, misspelt.help("write the key in exactly these letters"));
        }

        self.refuse_null(mission, top, "customCharacters", "[]");
        for key in LISTS {
            if let Some(span) = top.null_in(key) {
                let hole = Kind::TypeMismatch.at(span, format!("`{key}` must be a list of objects"));
                self.report(mission, hole.help("remove the null"));
            }
        }

        let language = top.text("languageID");
        if top.has("languageID") && !(language.contains('(') && language.contains(')')) {
            let bare = Kind::TypeMismatch.at(language.span, "`languageID` has no code in brackets");
            let editing = mission.needed(Needed::Never("the desktop editor cannot save the mission"));
            self.report(&editing, bare.help("write it like \"English (EN)\""));
        }
    }

    fn properties(&mut self, mission: &Holder, properties: Fields) {
        let mut mission = mission.clone();
        mission.name.span = properties.span;

        if !self.is_sketch {
            let listing = mission.needed(Needed::Never("the app's list of missions reads it"));
            self.require(&listing, properties, "missionName", "\"Its name\"");
            self.require(&listing, properties, "missionID", "\"Custom\"");
        }
        self.refuse_null(&mission, properties, "bannedGroups", "[]");

        // 0 is yes, and so is a key that is left out.
        if properties.ordinal("useFixedAlly", super::YES_NO_ALL) == 0 {
            self.ally(&mission, properties, "fixedAlly");
        }
        if properties.ordinal("useBannedAlly", super::YES_NO_ALL) == 3 {
            self.refuse_null(&mission, properties, "multipleBannedAllies", "[]");
        }
    }

    fn events_and_triggers(&mut self, top: Fields) {
        let everywhere = |global: &'static str, local: &'static str| {
            let locals = top
                .objects("mapSections")
                .flat_map(move |section| section.objects(local));
            top.objects(global).chain(locals)
        };

        for event in everywhere("globalEvents", "missionEvents") {
            let mut holder = Holder::new("an action of", event.text("name"), Needed::InEvent(event.guid("GUID")));
            for action in event.objects("eventActions").filter(|action| !action.is_empty()) {
                holder.name.span = action.span_of("eventActionType");
                self.action(&holder, action);
            }
        }

        for trigger in everywhere("globalTriggers", "triggers") {
            let mut holder = Holder::new("", trigger.text("name"), Needed::ByPlaceholder);
            holder.title = "a trigger".to_owned();
            self.require(&holder, trigger, "name", "\"Alarm\"");
        }
    }
}
