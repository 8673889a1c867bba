//! Which objects a figure has to get to. One that only marks a place, or is only looked at, needs no visit.

use super::Builder;
use crate::check::analysis::{Mover, Need, Thing};
use crate::model::Sort;

/// How the mission's rules use an object.
#[derive(Default)]
pub(super) struct Use {
    /// Some rule wants a figure on or next to the object.
    is_approached: bool,
    /// For each side that a rule wants in sight or in range of the object, the need that it gets there.
    sightings: Vec<Need>,
}

impl Builder<'_> {
    pub(super) fn note_mention(&mut self, thing: Thing) {
        if let Thing::Object(id) = thing {
            self.uses.entry(id).or_default();
        }
    }

    /// Notes that a rule wants the mover at the thing. `near` is the need that it gets there.
    pub(super) fn note_approach(&mut self, mover: Mover, thing: Thing, near: Need) {
        let Thing::Object(id) = thing else { return };
        let used = self.uses.entry(id).or_default();
        match mover {
            Mover::Heroes | Mover::Ally | Mover::Figures(_) => used.is_approached = true,
            Mover::Sight(_) if !used.sightings.contains(&near) => used.sightings.push(near),
            Mover::Sight(_) | Mover::Tokens => {}
        }
    }

    pub(super) fn excuse_distant_objects(&mut self) {
        let mut visits = std::mem::take(&mut self.observations.visits);
        for visit in &mut visits {
            let Some(used) = self.uses.get(&visit.object) else {
                continue;
            };
            // A crate is there to be searched, whatever else it is for.
            if used.is_approached || self.mission.map.object(visit.object).sort == Sort::Crate {
                continue;
            }

            visit.need = if used.sightings.is_empty() {
                self.graph.always
            } else {
                self.graph.any(used.sightings.iter().copied().chain([visit.need]))
            };
        }
        self.observations.visits = visits;
    }
}
