//! JSON to the model. Old versions need nothing of their own: like the app, we give a missing field its default.

mod actions;
mod events;
mod fields;
mod groups;
mod map;
mod package;
mod requirements;
mod translation;

use super::json::{self, Json};
use super::model::Index;
use super::{BannedAllies, Mission, MissionType, Need, Properties, SectionId};
use crate::finding::{Finding, Kind};
use crate::limits;
use fields::{Fields, Problems};
pub(super) use package::{manifest, mission_guid};
pub(super) use requirements::{Needed, Unmet};
pub(crate) use translation::resembles_translation;
pub(super) use translation::{original, translation};

const LISTS: [&str; 8] = [
    "mapSections",
    "mapEntities",
    "globalTriggers",
    "globalEvents",
    "eventGroups",
    "entityGroups",
    "initialDeploymentGroups",
    "reservedDeploymentGroups",
];

const YES_NO_ALL: &[&str] = &["Yes", "No", "All", "Multi"];
const MISSION_TYPES: [(&str, MissionType); 6] = [
    ("Story", MissionType::Story),
    ("Side", MissionType::Side),
    ("Forced", MissionType::Forced),
    ("Introduction", MissionType::Introduction),
    ("Interlude", MissionType::Interlude),
    ("Finale", MissionType::Finale),
];

/// Tells a mission, even a damaged one, from a translation or other JSON without reading all of it.
pub(crate) fn resembles(text: &str) -> bool {
    json::has_top_key(text, "mapSections")
}

/// Reads a mission's JSON. The errors are what would keep the app from loading the file.
pub(crate) fn read(text: &str) -> Result<Mission, Vec<Finding>> {
    from_json(&json::parse(text).map_err(|finding| vec![finding])?)
}

/// Like [`read`], with what the app requires and the file lacks.
pub(super) fn read_strictly(text: &str, is_packaged: bool) -> Result<(Mission, Vec<Unmet>), Vec<Finding>> {
    let root = json::parse(text).map_err(|finding| vec![finding])?;
    Ok((from_json(&root)?, requirements::unmet(&root, text, is_packaged)))
}

fn from_json(root: &Json) -> Result<Mission, Vec<Finding>> {
    let problems = Problems::default();
    let is_mission = |top: &Fields| top.has("mapSections") || top.has("globalEvents");
    let Some(top) = Fields::of(root, &problems).filter(is_mission) else {
        let other = Kind::Syntax.at(root.opening(), "this JSON is not an Imperial Commander 2 mission");
        return Err(vec![other.help(
            "a mission has `mapSections`; a campaign is checked as a whole, in its zip",
        )]);
    };

    let mut mission = mission(top);
    mission.omissions = problems.omissions.take();
    problems.or(mission).map(Mission::indexed)
}

fn mission(top: Fields) -> Mission {
    for key in LISTS {
        top.require(key, None, Need::AtStart);
    }
    top.require("missionProperties", None, Need::AtStart);

    // Tiles are listed by section. Events and triggers may be either global or a section's.
    let sections: Vec<Fields> = limited(top, "sections", top.objects("mapSections"));
    let in_sections = |key: &'static str| {
        let numbered = sections.iter().enumerate();
        numbered.flat_map(move |(index, section)| section.objects(key).map(move |item| (item, SectionId::new(index))))
    };
    let everywhere = |global: &'static str, local: &'static str| {
        let locals = in_sections(local).map(|(item, section)| (item, Some(section)));
        top.objects(global).map(|item| (item, None)).chain(locals)
    };

    let (events, placeholders): (Vec<_>, Vec<_>) = everywhere("globalEvents", "missionEvents")
        .map(|(event, _)| events::event(event))
        .partition(|event| event.guid.is_set());
    let triggers = everywhere("globalTriggers", "triggers").map(|(item, section)| events::trigger(item, section));
    let tiles = in_sections("mapTiles").map(|(tile, section)| map::tile(tile, section));

    Mission {
        properties: properties(top),
        sections: sections.iter().copied().map(map::section).collect(),
        tiles: limited(top, "tiles", tiles),
        entities: limited(top, "entities", top.objects("mapEntities").filter_map(map::entity)),
        triggers: limited(top, "triggers", triggers.filter(|trigger| trigger.guid.is_set())),
        events: limited(top, "events", events),
        event_groups: limited(top, "event groups", top.all("eventGroups", events::event_group)),
        entity_groups: limited(top, "entity groups", top.all("entityGroups", map::entity_group)),
        initial_groups: limited(top, "initial groups", top.all("initialDeploymentGroups", groups::group)),
        reserved_groups: limited(
            top,
            "reserved groups",
            top.all("reservedDeploymentGroups", groups::group),
        ),
        custom_characters: limited(
            top,
            "custom characters",
            top.all("customCharacters", groups::custom_character),
        ),
        has_none_event: !placeholders.is_empty(),
        omissions: Vec::new(),
        index: Index::default(),
    }
}

/// The items, or none and a fault if there are too many.
fn limited<T>(top: Fields, what: &str, items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    if items.len() > limits::ITEMS {
        top.fault(Kind::Limit.at(top.span, format!("a mission has at most {} {what}", limits::ITEMS)));
        items.clear();
    }
    items
}

fn properties(top: Fields) -> Properties {
    let fields = top.object("missionProperties");
    if top.has("missionProperties") {
        fields.require("missionInfo", None, Need::AtStart);
    }

    let card = |key| Some(fields.string(key)).filter(|id| !id.is_empty());
    Properties {
        name: fields.text("missionName"),
        description: fields.text("missionDescription"),
        additional_info: fields.text("additionalMissionInfo"),
        campaign: fields.text("campaignName"),
        id: fields.string("missionID"),
        kind: fields.choice("missionType", MISSION_TYPES),
        starting_event: fields.guid("startingEvent"),
        starting_objective: fields.text("startingObjective"),
        info: fields.text("missionInfo"),
        round_limit: Some(fields.int_or("roundLimit", -1)).filter(|&limit| limit != -1),
        round_limit_event: fields.guid("roundLimitEvent"),
        first_in_first_out: fields.flag("useAlternateEventSystem"),
        faction_imperial: fields.flag("factionImperial"),
        faction_mercenary: fields.flag("factionMercenary"),
        fixed_ally: card("fixedAlly").filter(|_| fields.ordinal("useFixedAlly", YES_NO_ALL) == 0),
        banned_allies: match fields.ordinal("useBannedAlly", YES_NO_ALL) {
            0 => BannedAllies::These(card("bannedAlly").into_iter().collect()),
            2 => BannedAllies::All,
            3 => BannedAllies::These(fields.strings("multipleBannedAllies")),
            _ => BannedAllies::These(Vec::new()),
        },
        banned_groups: fields.strings("bannedGroups"),
        reposition: fields.optional("changeRepositionOverride").map(actions::reposition),
        span: fields.span_of("missionName"),
    }
}
