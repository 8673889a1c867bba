//! What the groups, objects and tiles of a set-up are called in lists and legends.

use super::english::{door_name, spoken};
use super::terms::object_noun;
use super::{Phrase, Wording, phrase};
use crate::board::Position;
use crate::model::{Mission, Object, SetupGroup, Sort, Tile};
use crate::words;

/// A group that the reader knows of.
pub(crate) struct KnownGroup<'m> {
    pub group: &'m SetupGroup,
    /// Where its figures start. A reserved group starts nowhere.
    pub positions: Option<&'m [Position]>,
}

/// An object's name with what it is on the table: `payload (Rebel mission token)`.
pub(crate) fn object_name(object: &Object) -> String {
    match object.name.as_deref().map(spoken) {
        None => object_noun(object),
        Some(name) if object.sort == Sort::Door => door_name(&name),
        Some(name) if object.sort == Sort::Point => format!("{name} {}", object_noun(object)),
        Some(name) => format!("{name} ({})", object_noun(object)),
    }
}

/// A tile's number, with its box if that is not the one that every player has.
pub(crate) fn tile_label(mission: &Mission, tile: &Tile) -> String {
    let Some(face) = &tile.face else {
        return tile.name.as_deref().map_or("home-made".to_owned(), spoken);
    };

    let sets = &mission.catalog.sets;
    let is_basic = |prefix| {
        sets.iter()
            .any(|set| set.required && set.tiles.as_deref() == Some(prefix))
    };
    match face.rsplit_once('-') {
        Some((prefix, number)) if is_basic(prefix) => number.to_owned(),
        _ => words::capitalised(&spoken(face)),
    }
}

impl<'m> Wording<'m> {
    pub(crate) fn known_groups(&self) -> Vec<KnownGroup<'m>> {
        let Some(view) = self.view else {
            let all = self.mission.setup.groups.iter().map(|group| KnownGroup {
                group,
                positions: group.positions.as_deref(),
            });
            return all.collect();
        };

        let seen = view.groups().iter().map(|seen| KnownGroup {
            group: seen.setup_group,
            positions: Some(seen.positions.as_slice()),
        });
        seen.collect()
    }

    /// Describes a group of the set-up, as in `Stormtrooper (the guards) if there are 4 heroes`.
    pub(crate) fn setup_group(&self, group: &SetupGroup) -> Phrase {
        let condition = group.condition.as_ref().map(|cond| phrase!(" if {}", self.guard(cond)));
        let alias = group.name.and_then(|name| self.alias(name));
        phrase!("{}{}{}", self.group_name(group.card), alias, condition).capitalised()
    }
}
