//! What stays hidden or shut: `never-shown` and `door-never-opens`.
//!
//! Where an action would show or open it and never runs, that is the one fault, and `unreachable-event` reports it.

use super::analysis::floor::Floor;
use super::analysis::links::LinkEffect;
use super::analysis::reach::Reachability;
use super::buttons::does_something;
use super::{titled, warn};
use crate::board::{Coord, Edge};
use crate::finding::{Finding, Kind};
use crate::ic2::{Button, Entity, EntityId, EntityKind, Guid, SectionId};
use foldhash::HashSet;

pub(super) fn check(reach: &Reachability, floor: Option<&Floor>, findings: &mut Vec<Finding>) {
    map(reach, findings);
    entities(reach, findings);
    doors(reach, floor, findings);
}

/// The targets of the links with one of these effects, whether or not the links are ever followed.
fn targets(reach: &Reachability, effects: [LinkEffect; 2]) -> HashSet<Guid> {
    reach
        .links
        .all
        .iter()
        .filter(|link| effects.contains(&link.effect))
        .map(|link| link.target.guid)
        .collect()
}

/// Whether the entity starts active or some action makes it so, even an action that never runs.
fn is_ever_written_active(reach: &Reachability, entity: EntityId) -> bool {
    reach.states_of[entity.index()]
        .iter()
        .any(|&state| reach.links.states[state].properties.is_active)
}

fn map(reach: &Reachability, findings: &mut Vec<Finding>) {
    let mission = reach.mission;
    let named = targets(reach, [LinkEffect::ShowSection, LinkEffect::ShowTile]);
    let unseen_tiles = || {
        mission
            .each_tile()
            .filter(|&(id, tile)| !reach.shows(id) && !named.contains(&tile.guid.guid))
    };

    // A hidden section may be only a store for points that are named and highlights that an action lights.
    let unseen = mission.each_entity().filter(|&(id, entity)| {
        !reach.in_view[id.index()]
            && !matches!(
                entity.kind,
                EntityKind::DeploymentPoint(_) | EntityKind::Highlight { .. }
            )
    });
    let homes = unseen.filter_map(|(_, entity)| mission.section(entity.section));
    let wanted: HashSet<SectionId> = unseen_tiles().map(|(_, tile)| tile.section).chain(homes).collect();
    for (id, section) in mission.each_section() {
        if !reach.sections_shown[id.index()] && !named.contains(&section.guid.guid) && wanted.contains(&id) {
            let message = format!("the section \"{}\" never shows", section.name.text);
            let finding = warn(Kind::NeverShown, section.name.span, &section.name, message);
            findings.push(
                finding
                    .label("it starts hidden, and no action shows it")
                    .help("show it with a Map Management action"),
            );
        }
    }

    for (_, tile) in unseen_tiles().filter(|(_, tile)| reach.sections_shown[tile.section.index()]) {
        let message = format!("the tile {} never shows", tile.face);
        let finding = warn(Kind::NeverShown, tile.span, &tile.face, message);
        findings.push(
            finding
                .label("it starts inactive, and no action shows it")
                .help("make it active, or show it with a Map Management action"),
        );
    }
}

fn entities(reach: &Reachability, findings: &mut Vec<Finding>) {
    let mission = reach.mission;

    // An inactive member of a shuffled group is there to give the active ones another place.
    let mut dummies = HashSet::default();
    for group in &mission.entity_groups {
        let members = || group.members.iter().filter_map(|&member| mission.entity(member));
        if members().any(|member| is_ever_written_active(reach, member)) {
            dummies.extend(members());
        }
    }

    for (id, entity) in mission.each_entity() {
        let can_hide = !matches!(entity.kind, EntityKind::Door | EntityKind::DeploymentPoint(_));
        if can_hide && !is_ever_written_active(reach, id) && !dummies.contains(&id) {
            let message = format!("{} never shows", titled(entity));
            let finding = warn(Kind::NeverShown, entity.name.span, &entity.name, message);
            let finding = finding.because(
                entity.properties.active_span,
                "it starts inactive, and no action activates it",
            );
            findings.push(finding.help("make it active, activate it with a Modify Map Entity action, or delete it"));
        }
    }
}

/// What lies behind a door that stays shut.
enum BehindDoor {
    /// Nothing: it is scenery, or a way out whose button ends the mission.
    DeadEnd,
    /// Entities that cannot be reached another way.
    CutOff,
    /// A place that has another way in, or one that we cannot see.
    Other,
}

fn doors(reach: &Reachability, floor: Option<&Floor>, findings: &mut Vec<Finding>) {
    let mission = reach.mission;
    let removed = targets(reach, [LinkEffect::HideSection, LinkEffect::HideTile]);
    let doors = mission.each_entity().filter(|&(id, entity)| {
        matches!(entity.kind, EntityKind::Door) && reach.in_view[id.index()] && !removed.contains(&entity.section.guid)
    });
    let shut: Vec<EntityId> = doors
        .map(|(id, _)| id)
        .filter(|&id| !is_ever_written_active(reach, id))
        .collect();
    if shut.is_empty() {
        return;
    }

    let behind = match floor {
        Some(floor) => behind(reach, floor, &shut),
        None => shut.iter().map(|_| BehindDoor::Other).collect(),
    };

    for (id, behind) in shut.into_iter().zip(behind) {
        let states = reach.states_of[id.index()]
            .iter()
            .filter(|&&state| reach.is_entered(state));
        let mut buttons = states.flat_map(|&state| &reach.links.states[state].properties.buttons);
        let button: Option<&Button> = buttons.find(|button| does_something(button));
        let label = match (behind, button) {
            (BehindDoor::CutOff, _) => "no action opens it, and there is no way round",
            (BehindDoor::Other, Some(_)) => "no action opens it",
            (BehindDoor::DeadEnd | BehindDoor::Other, _) => continue,
        };
        findings.push(never_opens(&mission[id], button).label(label));
    }
}

fn never_opens(door: &Entity, button: Option<&Button>) -> Finding {
    let message = format!("{} never opens", titled(door));
    let mut finding = warn(Kind::DoorNeverOpens, door.name.span, &door.name, message);
    if let Some(button) = button {
        finding = finding.because(button.label.span, "a button does not open its door by itself");
    }
    finding.help("let an event make it active, with a Modify Map Entity action")
}

/// What lies behind each of the doors that stay shut.
fn behind(reach: &Reachability, floor: &Floor, shut: &[EntityId]) -> Vec<BehindDoor> {
    let edges = |&door: &EntityId| floor.geometry.place(door).edges();
    let regions = floor.regions(&shut.iter().flat_map(edges).collect());
    let things = reach
        .mission
        .each_entity()
        .filter(|(_, entity)| !matches!(entity.kind, EntityKind::Door));
    let spaces = things.filter_map(|(id, _)| floor.geometry.place(id).spaces().next());
    let with_entities: HashSet<Coord> = spaces.filter_map(|space| regions.get(&space).copied()).collect();
    let sides = |edge: &Edge| edge.flanks().map(|space| regions.get(&space).copied());
    let judge = |door: &EntityId| match edges(door).first().map(sides) {
        Some([a, b]) if a == b => BehindDoor::Other,
        Some([Some(a), Some(b)]) if with_entities.contains(&a) && with_entities.contains(&b) => BehindDoor::CutOff,
        _ => BehindDoor::DeadEnd,
    };
    shut.iter().map(judge).collect()
}
