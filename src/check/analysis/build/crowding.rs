//! Figures that do not fit in a room land outside it, even beyond a locked door (R103, R105).

use super::Builder;
use crate::board::{Compass, Gait, SpaceId};
use crate::check::analysis::{CastId, Origin, Thing};
use crate::check::floor::fixed_spaces;
use crate::check::parties::HERO_COUNTS;
use crate::model::{Deployment, EffectKind, Sort, Things, any_effect};

/// The spaces that a few bought groups take.
const RECRUITS: usize = 12;
/// A room this large is never full.
const HALL: usize = 32;

impl Builder<'_> {
    /// Where else figures may land, if they cannot all stand in the room around these spaces.
    pub(super) fn overflow(&mut self, cast: CastId, site: &[SpaceId]) -> Option<Vec<SpaceId>> {
        let (first, room) = (*site.first()?, self.room_around(site));
        let wanted = (room.len() < HALL).then(|| self.crowd(cast, &room)).filter(|&wanted| wanted > room.len())?;
        // As near as the crow flies, with some allowance for spaces that are taken.
        let layout = &self.floor.layout;
        let standable = layout.grid.spaces().filter(|&space| layout.admits(space, Gait::Walking));
        let mut spaces: Vec<_> =
            standable.map(|space| (self.gap(Thing::Space(first), Thing::Space(space)), space)).collect();
        spaces.sort_unstable();
        let furthest = spaces.get(2 * wanted).map_or(u16::MAX, |entry| entry.0);
        Some(spaces.into_iter().take_while(|entry| entry.0 <= furthest).map(|entry| entry.1).collect())
    }

    /// With every door shut.
    fn room_around(&self, site: &[SpaceId]) -> Vec<SpaceId> {
        let layout = &self.floor.layout;
        let mut room: Vec<SpaceId> =
            site.iter().copied().filter(|&space| layout.admits(space, Gait::Walking)).collect();
        let mut next = 0;
        while let Some(&from) = room.get(next).filter(|_| room.len() < HALL) {
            next += 1;
            for side in Compass::ALL.into_iter().filter(|&side| self.floor.dividers_at(from, side).is_empty()) {
                let fresh = layout.step(from, side, Gait::Walking).filter(|to| !room.contains(to));
                room.extend(fresh);
            }
        }
        room
    }

    /// The spaces that these figures need, with those that the set-up has already taken.
    fn crowd(&self, cast: CastId, room: &[SpaceId]) -> usize {
        let (mission, cast) = (self.mission, self.survey.cast(cast));
        let profile = |card| mission.card(card).figure.as_ref();
        let standing = mission.setup.groups.iter().map(|levy| {
            let inside = levy.positions.iter().flatten().filter(|position| room.contains(&position.anchor));
            inside.count() * profile(levy.card).map_or(1, |it| it.size.area())
        });
        let is_here = |place: Option<&Things>| match place {
            Some(place) => fixed_spaces(&mission.map, place).is_none_or(|all| all.iter().any(|it| room.contains(it))),
            None => mission
                .map
                .objects_of(Sort::Point)
                .any(|id| mission.map.object(id).spaces.iter().any(|it| room.contains(it))),
        };
        let lands_here = |effect: &EffectKind| match effect {
            EffectKind::Deploy(Deployment { place, .. }) | EffectKind::OptionalDeployment(place) => {
                is_here(place.as_ref())
            }
            EffectKind::Place { things, place, .. } => things.sorts.has(Sort::Figure) && is_here(Some(place)),
            _ => false,
        };
        let own = match (cast.origin, cast.card.and_then(profile)) {
            (Origin::Heroes, _) if any_effect(&mission.setup.special, lands_here) => {
                *HERO_COUNTS.end() as usize + RECRUITS
            }
            (Origin::Heroes, _) => *HERO_COUNTS.end() as usize,
            (_, Some(profile)) => usize::from(profile.figures) * profile.size.area(),
            (_, None) if self.survey.has_hand => RECRUITS,
            (_, None) => *HERO_COUNTS.end() as usize,
        };
        own + standing.sum::<usize>()
    }
}
