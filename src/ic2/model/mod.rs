//! A mission as the app holds it, with the app's defaults filled in. Data only.
//!
//! Every `span` of an object is that of its name, or of its type if it has no name.

mod action;
mod event;
mod group;
mod map;
mod package;
mod translation;

pub(crate) use action::*;
pub(crate) use event::*;
pub(crate) use group::*;
pub(crate) use map::*;
pub(crate) use package::*;
pub(crate) use translation::*;

use super::{Guid, Ref};
use crate::finding::Span;
use crate::ids::id;
use foldhash::HashMap;

id!(SectionId);
id!(TileId);
id!(EntityId);
id!(TriggerId);
id!(EventId);
id!(EventGroupId);

/// A string, with the place where it is written. One that is null or left out is empty.
#[derive(Clone, Debug, Default)]
pub(crate) struct Text {
    pub text: String,
    pub span: Span,
}

impl Text {
    pub(crate) fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    /// Enough of a name to know it by. Many findings may each hold a copy.
    pub(crate) fn shortened(&self) -> String {
        self.text.chars().take(80).collect()
    }
}

impl std::ops::Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

#[derive(Debug)]
pub(crate) struct Mission {
    pub properties: Properties,
    pub sections: Vec<Section>,
    /// The tiles of every section, in file order.
    pub tiles: Vec<Tile>,
    pub entities: Vec<Entity>,
    /// The global triggers and then each section's, without the placeholder "None".
    pub triggers: Vec<Trigger>,
    /// The events in the order in which the app tests their conditions (a "scan"), without the placeholder "None".
    pub events: Vec<Event>,
    pub event_groups: Vec<EventGroup>,
    pub entity_groups: Vec<EntityGroup>,
    pub initial_groups: Vec<Group>,
    /// The app reads only the card of a reserved group.
    pub reserved_groups: Vec<Group>,
    pub custom_characters: Vec<CustomCharacter>,
    /// Whether the placeholder event "None" is there, which a call to no event needs.
    pub has_none_event: bool,
    pub omissions: Vec<Omission>,
    pub(super) index: Index,
}

/// A field that the app loads without, and then fails for want of.
#[derive(Debug)]
pub(crate) struct Omission {
    pub key: &'static str,
    /// The name of the section or event that lacks the field, or `None` if the mission itself does.
    pub holder: Option<String>,
    pub span: Span,
    pub need: Need,
}

/// When the app needs a field.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Need {
    AtStart,
    WhenEventRuns,
}

/// Finds each part by its GUID. If two share one, the first is found.
#[derive(Debug, Default)]
pub(super) struct Index {
    pub sections: HashMap<Guid, SectionId>,
    pub tiles: HashMap<Guid, TileId>,
    pub entities: HashMap<Guid, EntityId>,
    pub triggers: HashMap<Guid, TriggerId>,
    pub events: HashMap<Guid, EventId>,
    pub event_groups: HashMap<Guid, EventGroupId>,
}

/// For each list of the mission: a look-up by reference, an iterator with ids, and indexing by id.
macro_rules! lists {
    ($($list:ident: $id:ident -> $item:ident, $find:ident, $each:ident;)+) => {
        impl Mission {
            $(
                /// Returns `None` for a null or dangling reference.
                pub(crate) fn $find(&self, reference: Ref) -> Option<$id> {
                    self.index.$list.get(&reference.guid).copied()
                }

                pub(crate) fn $each(&self) -> impl Iterator<Item = ($id, &$item)> {
                    self.$list.iter().enumerate().map(|(index, item)| ($id::new(index), item))
                }
            )+

            pub(super) fn indexed(mut self) -> Self {
                $(for (index, item) in self.$list.iter().enumerate().filter(|(_, item)| item.guid.is_set()) {
                    self.index.$list.entry(item.guid.guid).or_insert($id::new(index));
                })+
                self
            }
        }

        $(impl std::ops::Index<$id> for Mission {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$list[id.index()]
            }
        })+
    };
}

lists! {
    sections: SectionId -> Section, section, each_section;
    tiles: TileId -> Tile, tile, each_tile;
    entities: EntityId -> Entity, entity, each_entity;
    triggers: TriggerId -> Trigger, trigger, each_trigger;
    events: EventId -> Event, event, each_event;
    event_groups: EventGroupId -> EventGroup, event_group, each_event_group;
}

#[derive(Debug)]
pub(crate) struct Properties {
    pub name: Text,
    pub description: Text,
    pub additional_info: Text,
    pub campaign: Text,
    /// Such as `Core 2` or `Custom`.
    pub id: String,
    pub kind: MissionType,
    pub starting_event: Ref,
    pub starting_objective: Text,
    pub info: Text,
    pub round_limit: Option<i32>,
    pub round_limit_event: Ref,
    /// Called events queue at the back, not directly behind the running one.
    pub first_in_first_out: bool,
    pub faction_imperial: bool,
    pub faction_mercenary: bool,
    pub fixed_ally: Option<String>,
    pub banned_allies: BannedAllies,
    pub banned_groups: Vec<String>,
    pub reposition: Option<Reposition>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MissionType {
    Story,
    Side,
    Forced,
    Introduction,
    Interlude,
    Finale,
}

#[derive(Debug)]
pub(crate) enum BannedAllies {
    All,
    /// Card ids. Empty if none is banned.
    These(Vec<String>),
}
