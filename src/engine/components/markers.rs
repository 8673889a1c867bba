//! Rubble and energy shields (R150 to R153). A marker goes by the space that it lies on.

use crate::board::{Marker, SpaceId};
use crate::engine::{Game, Report, Thing};

impl Game<'_> {
    /// Puts a marker on each of these spaces that is on the table, or takes it off them.
    pub(in crate::engine) fn set_markers(&mut self, marker: Marker, spaces: &[SpaceId], is_laid: bool) {
        let mut has_changed = false;
        for &space in spaces {
            if !self.layout().contains(space) || self.arrangement.has_marker(space, marker) == is_laid {
                continue;
            }

            has_changed = true;
            self.arrangement_mut().set_marker(space, marker, is_laid);
            self.report(|_| Report::Marker { marker, space, is_laid });
            if marker == Marker::Shield && !is_laid {
                // The next shield on this space has none of this one's Health or bonuses.
                self.in_force.retain_things(|thing| thing != Thing::Space(space));
            }
        }

        if has_changed {
            self.lay_out();
        }
    }
}
