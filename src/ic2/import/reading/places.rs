//! Where the text puts a group for which the app shows no point: "Deploy the walker to the red highlighted spaces".

use super::nouns::shares_a_name;
use super::sentences::sentences;
use super::{after, around, before};
use crate::board::Coord;
use crate::ic2::import::groups::PlannedGroup;
use crate::ic2::import::{Importer, flow};
use crate::ic2::{EntityId, EntityKind, EventId};
use std::collections::BTreeSet;

impl Importer<'_> {
    /// The spaces that the event marks out for the group. There are none if it does not.
    pub(crate) fn spaces_in_text(&self, planned: &PlannedGroup, event: EventId) -> Vec<Coord> {
        let group = format!("{} {}", planned.name, planned.card);
        let is_namesake = |id: &EntityId| shares_a_name(&self.source[*id].name, &group);
        let is_shown_now = |id: &EntityId| {
            let mut states = self.piece(*id).states.iter();
            states.any(|state| state.set_by == Some(event) && state.properties.is_active)
        };

        let colour = colour_for(&group, &flow::shown_text(&self.source[event]));
        let mut markers = self.markers(colour.as_deref());
        let is_named = narrow(&mut markers, is_namesake);
        let is_narrowed = narrow(&mut markers, is_shown_now);

        // Colours and names are both used again, so neither is enough by itself unless only one marker has it.
        let is_sure = match colour {
            Some(_) => is_narrowed || is_named || markers.len() == 1,
            None => is_named && (is_narrowed || markers.len() == 1),
        };
        if !is_sure {
            return Vec::new();
        }
        let spaces: BTreeSet<Coord> = markers.iter().flat_map(|&id| self.piece(id).spaces.clone()).collect();
        Vec::from_iter(spaces)
    }

    /// The highlights of a colour. With no colour, all highlights and tokens.
    fn markers(&self, colour: Option<&str>) -> Vec<EntityId> {
        let fits = |id: &EntityId| match (&self.source[*id].kind, colour) {
            (EntityKind::Highlight { .. }, Some(colour)) => self.piece(*id).has_colour(colour),
            (EntityKind::Highlight { .. } | EntityKind::Token(_), None) => true,
            _ => false,
        };
        self.source.each_entity().map(|(id, _)| id).filter(fits).collect()
    }
}

/// Keeps only those that pass the test, unless none does. Returns whether any does.
fn narrow(markers: &mut Vec<EntityId>, test: impl Fn(&EntityId) -> bool) -> bool {
    let has_any = markers.iter().any(&test);
    if has_any {
        markers.retain(test);
    }
    has_any
}

fn colour_for(group: &str, text: &str) -> Option<String> {
    sentences(text).iter().find_map(|sentence| {
        let order = after(&sentence.words, &["deploy ", "place "])?;
        let (who, place) = around(order, &[" to the ", " on the ", " in the "])?;
        let colour = before(
            place,
            &[" highlighted space", " highlighted spaces", " indicated space"],
        )?;
        shares_a_name(who, group).then(|| colour.to_owned())
    })
}
