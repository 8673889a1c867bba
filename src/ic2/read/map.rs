//! Reads sections, tiles and entities.

use super::fields::Fields;
use super::groups::TRAITS;
use crate::finding::Kind;
use crate::ic2::{Button, Entity, EntityGroup, EntityKind, EntityProperties, Marker, Need, PointFilter};
use crate::ic2::{Section, SectionId, Tile};

/// The app's names for the boxes, which in lower case are also ours.
const EXPANSIONS: [&str; 7] = ["Core", "Twin", "Hoth", "Bespin", "Jabba", "Empire", "Lothal"];
const FACTIONS_AND_SIZES: [&str; 6] = [
    "incImperial",
    "incMercenary",
    "incSmall",
    "incMedium",
    "incLarge",
    "incHuge",
];

pub(super) const MARKERS: [(&str, Marker); 3] = [
    ("Neutral", Marker::Neutral),
    ("Rebel", Marker::Rebel),
    ("Imperial", Marker::Imperial),
];

pub(super) fn section(fields: Fields) -> Section {
    let name = fields.text("name");
    for key in ["mapTiles", "triggers", "missionEvents"] {
        fields.require(key, Some(&name), Need::AtStart);
    }
    Section {
        guid: fields.guid("GUID"),
        name,
        starts_hidden: fields.flag("invisibleUntilActivated"),
    }
}

pub(super) fn tile(fields: Fields, section: SectionId) -> Tile {
    let expansion = fields.ordinal("expansion", &EXPANSIONS);
    let known = usize::try_from(expansion).ok().and_then(|at| EXPANSIONS.get(at));
    let set = match known {
        Some(name) => name.to_lowercase(),
        None => format!("expansion{expansion}"),
    };
    Tile {
        guid: fields.guid("GUID"),
        face: format!(
            "{set}-{:0>2}{}",
            fields.text("tileID").trim().trim_start_matches('0'),
            fields.text("tileSide").to_uppercase()
        ),
        section,
        position: fields.position(),
        rotation: fields.rotation(),
        is_active: fields.object("entityProperties").flag_or("isActive", true),
        span: fields.span_of("tileID"),
    }
}

pub(super) fn entity(fields: Fields) -> Option<Entity> {
    let (number, span) = fields.tag("entityType", "entity")?;
    let kind = match number {
        1 => EntityKind::Terminal,
        2 => EntityKind::Crate,
        3 => EntityKind::DeploymentPoint(fields.optional("deploymentPointProps").map(filter).unwrap_or_default()),
        4 => EntityKind::Token(fields.choice("markerType", MARKERS)),
        5 => EntityKind::Highlight {
            width: fields.int("Width"),
            height: fields.int("Height"),
            duration: fields.int("Duration"),
        },
        6 => EntityKind::Door,
        _ => {
            let unknown = Kind::Syntax.at(span, format!("there is no entity of type {number}"));
            fields.fault(
                unknown
                    .about(fields.string("name"))
                    .help("the types in `mapEntities` are 1 to 6"),
            );
            return None;
        }
    };

    let mut properties = properties(fields.object("entityProperties"));
    if properties.colour.is_empty() {
        let is_token = matches!(kind, EntityKind::Token(_));
        properties.colour = fields.string(if is_token { "tokenColor" } else { "deploymentColor" });
    }

    Some(Entity {
        guid: fields.guid("GUID"),
        name: fields.text("name"),
        kind,
        position: fields.position(),
        rotation: fields.rotation(),
        section: fields.guid("mapSectionOwner"),
        properties,
    })
}

fn filter(fields: Fields) -> PointFilter {
    let off = FACTIONS_AND_SIZES
        .into_iter()
        .chain(TRAITS)
        .filter(|key| !fields.flag(key));
    PointFilter {
        excluded: off.map(|key| key.trim_start_matches("inc")).collect(),
    }
}

pub(super) fn properties(fields: Fields) -> EntityProperties {
    EntityProperties {
        name: fields.text("name"),
        is_active: fields.flag_or("isActive", true),
        active_span: fields.span_of("isActive"),
        text: fields.text("theText"),
        colour: fields.string("entityColor"),
        buttons: fields.all("buttonActions", button),
    }
}

pub(super) fn button(fields: Fields) -> Button {
    Button {
        label: fields.text("buttonText"),
        trigger: fields.guid("triggerGUID"),
        event: fields.guid("eventGUID"),
    }
}

pub(super) fn entity_group(fields: Fields) -> EntityGroup {
    EntityGroup {
        name: fields.text("name"),
        members: fields.guids("missionEntities"),
    }
}
