//! Buttons that show the room behind a door and leave the door closed: `door-stays-shut`.

use super::analysis::floor::Floor;
use super::analysis::links::{LinkEffect, Origin};
use super::sequels::{ANY_WAY, Node, Sequels, Way};
use super::{titled, warn};
use crate::finding::{Finding, Kind};
use crate::ic2::{EntityId, EntityKind, EventId, Guid};
use foldhash::{HashMap, HashSet};

/// The events that change the map, each under the GUID of what it changes.
#[derive(Default)]
struct MapChanges {
    shows: HashMap<Guid, Vec<Node>>,
    /// Opening a door, and hiding a section with its doors.
    opens: HashMap<Guid, Vec<Node>>,
}

/// What bears on one door.
struct Door {
    id: EntityId,
    /// The events that show what is behind it.
    showers: HashSet<Node>,
    /// The events that open it.
    openers: Vec<Node>,
    /// What opens it with no further choice, and what may open it at all.
    opens: HashSet<Node>,
    may_open: HashSet<Node>,
}

struct Doors<'s, 'r, 'm> {
    sequels: &'s Sequels<'r, 'm>,
    changes: MapChanges,
    /// What ends the mission, after which no door matters.
    ends: HashSet<Node>,
    /// What opens any door.
    opens_any: HashSet<Node>,
}

pub(super) fn check(sequels: &Sequels, floor: &Floor, findings: &mut Vec<Finding>) {
    let Some(doors) = Doors::of(sequels) else { return };
    for (id, entity) in sequels.reach.mission.each_entity() {
        if matches!(entity.kind, EntityKind::Door) && !entity.properties.is_active {
            findings.extend(doors.door(id, floor).and_then(|door| doors.judge(&door)));
        }
    }
}

impl MapChanges {
    fn of(sequels: &Sequels) -> Self {
        let reach = sequels.reach;
        let mut changes = Self::default();
        for link in reach.followed() {
            let list = match link.effect {
                LinkEffect::ShowSection | LinkEffect::ShowTile => &mut changes.shows,
                LinkEffect::HideSection => &mut changes.opens,
                LinkEffect::SetState(state) if let Some(entity) = reach.mission.entity(link.target) => {
                    let is_door = matches!(reach.mission[entity].kind, EntityKind::Door);
                    if !is_door || !reach.links.states[state].properties.is_active {
                        continue;
                    }
                    &mut changes.opens
                }
                _ => continue,
            };
            let event = Node::Happening(link.origin);
            list.entry(link.target.guid).or_default().push(event);
        }
        changes
    }
}

impl<'s, 'r, 'm> Doors<'s, 'r, 'm> {
    fn of(sequels: &'s Sequels<'r, 'm>) -> Option<Self> {
        let changes = MapChanges::of(sequels);
        let openers: Vec<Node> = changes.opens.values().flatten().copied().collect();
        Some(Self {
            sequels,
            ends: sequels.leading_to(&sequels.endings(), &[Way::Direct])?,
            opens_any: sequels.leading_to(&openers, ANY_WAY)?,
            changes,
        })
    }

    /// Returns `None` if nothing is hidden behind the door. A door that nothing opens is left to `door-never-opens`.
    fn door(&self, id: EntityId, floor: &Floor) -> Option<Door> {
        let sequels = self.sequels;
        let mission = sequels.reach.mission;
        let door = &mission[id];

        let mut hidden = HashSet::default();
        for space in floor.geometry.place(id).spaces() {
            for tile in floor.tiles_over(space).iter().map(|&tile| &mission[tile]) {
                let section = &mission[tile.section];
                if !tile.is_active {
                    hidden.insert(tile.guid.guid);
                } else if section.starts_hidden && section.guid.guid != door.section.guid {
                    hidden.insert(section.guid.guid);
                }
            }
        }

        let shown = hidden.iter().filter_map(|guid| self.changes.shows.get(guid));
        let mut openers = self.changes.opens.get(&door.guid.guid)?.clone();
        openers.extend(self.changes.opens.get(&door.section.guid).into_iter().flatten());
        sequels.spend(openers.len() + shown.clone().map(Vec::len).sum::<usize>())?;

        let showers: HashSet<Node> = shown.flatten().copied().collect();
        if showers.is_empty() {
            return None;
        }
        Some(Door {
            id,
            showers,
            opens: sequels.leading_to(&openers, &[Way::Direct, Way::Guarded])?,
            may_open: sequels.leading_to(&openers, ANY_WAY)?,
            openers,
        })
    }

    /// A finding for the first button that shows the room and leaves the door shut.
    fn judge(&self, door: &Door) -> Option<Finding> {
        let showers: Vec<Node> = door.showers.iter().copied().collect();
        let leads = self.sequels.leading_to(&showers, &[Way::Direct, Way::Choice])?;
        let mut presses: Vec<Node> = leads.into_iter().collect();
        presses.sort();

        // Where the room is shown only as the door opens, a button elsewhere that shows it was meant to open it too.
        let go_together = door.openers.iter().all(|opener| door.showers.contains(opener));
        for press in presses {
            let Node::Press(state, number) = press else { break };
            let is_own = self.sequels.reach.links.states[state].entity == door.id;
            if !is_own && (!go_together || self.opens_any.contains(&press)) {
                continue;
            }
            if let Some(shower) = self.shows_without_opening(door, press) {
                return Some(self.finding(door, state, number, shower));
            }
        }
        None
    }

    /// The event that shows the room, on some way from this press that does not open the door.
    fn shows_without_opening(&self, door: &Door, press: Node) -> Option<EventId> {
        let mut seen = HashSet::default();
        let mut choices = vec![press];
        while let Some(choice) = choices.pop() {
            if !seen.insert(choice) || door.opens.contains(&choice) || self.ends.contains(&choice) {
                continue;
            }

            let mut results: Vec<Node> = self.sequels.following(&[choice], &[Way::Direct])?.into_iter().collect();
            results.sort();
            match results.iter().find(|node| door.showers.contains(node)) {
                Some(&Node::Happening(Origin::Event(event))) if !door.may_open.contains(&choice) => return Some(event),
                // The players see the room, and are then asked whether to open the door.
                Some(_) => {}
                None => {
                    let edges = results.iter().flat_map(|&node| self.sequels.next(node));
                    choices.extend(edges.filter(|(_, way)| *way == Way::Choice).map(|&(node, _)| node));
                }
            }
        }
        None
    }

    fn finding(&self, door: &Door, state: usize, number: usize, shower: EventId) -> Finding {
        let reach = self.sequels.reach;
        let mission = reach.mission;
        let label = &reach.links.states[state].properties.buttons[number].label;
        let entity = &mission[door.id];

        let message = format!(
            "the button \"{}\" shows what is behind {}, and leaves the door shut",
            label.text,
            titled(entity)
        );
        let mut finding = warn(Kind::DoorStaysShut, label.span, &entity.name, message)
            .label("nothing that this sets off opens the door")
            .because(mission[shower].name.span, "this shows the room")
            .help("let that event also make the door active, with a Modify Map Entity action");
        if let Some(&Node::Happening(Origin::Event(opener))) = door.openers.first() {
            finding = finding.because(mission[opener].name.span, "this one opens the door");
        }
        finding
    }
}
