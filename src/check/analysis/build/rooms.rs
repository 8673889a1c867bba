//! How much space there is round a place while every door is shut, and where figures go when it is too little.

use super::Builder;
use crate::board::{Barrier, Compass, Gait, SpaceId};
use crate::check::analysis::games::Games;
use crate::check::analysis::prescan::{HAND, LARGEST_BASE};
use crate::check::analysis::{FigureGroupId, Origin, Thing};
use crate::check::map::open_map::{fixed_spaces, spaces_of_sort};
use crate::check::setup::parties::HERO_COUNTS;
use crate::model::{Deployment, EffectKind, Sort, Things, any_effect};

/// A room this large is never full.
pub(super) const LARGE_ROOM: usize = 32;
/// The spaces that a few bought groups take.
const BOUGHT_SPACES: usize = 12;
const ALLY_SPACES: usize = 4;
const HERO_SPACES: usize = *HERO_COUNTS.end() as usize;

impl Builder<'_> {
    /// The spaces that can be walked to with every door shut, up to a large room.
    pub(super) fn room_around(&self, place: &[SpaceId]) -> Vec<SpaceId> {
        let is_always_walkable = |space: SpaceId| {
            self.open_map.layout.admits(space, Gait::Walking) && !self.prescan.maybe_impassable.contains(space.index())
        };
        let standable = place
            .iter()
            .copied()
            .filter(|&space| is_always_walkable(space))
            .collect();
        self.flood(standable, Gait::Walking, |_| true, is_always_walkable)
    }

    /// The spaces that can be counted to with every door shut, up to a large room.
    pub(super) fn region_around(&self, place: &[SpaceId]) -> Vec<SpaceId> {
        let stops = |barrier| barrier > Some(Barrier::Impassable);
        self.flood(place.to_vec(), Gait::Counting, stops, |_| true)
    }

    /// Grows a region step by step, up to a large room. `stops` says which doors and named edges hold it back.
    fn flood(
        &self,
        mut region: Vec<SpaceId>,
        gait: Gait,
        stops: impl Fn(Option<Barrier>) -> bool,
        enters: impl Fn(SpaceId) -> bool,
    ) -> Vec<SpaceId> {
        let mut next = 0;
        while next < region.len() && region.len() < LARGE_ROOM {
            let from = region[next];
            next += 1;
            for side in Compass::ALL {
                let dividers = self.open_map.dividers_at(from, side);
                if !dividers.iter().any(|&divider| stops(self.barrier_of(divider)))
                    && let Some(to) = self.open_map.layout.step(from, side, gait)
                    && enters(to)
                    && self.is_there_with(to, from)
                    && !region.contains(&to)
                {
                    region.push(to);
                }
            }
        }
        region
    }

    /// Whether a space is on the table whenever its neighbour is.
    fn is_there_with(&self, space: SpaceId, neighbour: SpaceId) -> bool {
        let tiles = &self.open_map.tiles;
        tiles[space.index()] == tiles[neighbour.index()] || self.is_always_shown(space)
    }

    fn is_always_shown(&self, space: SpaceId) -> bool {
        !self.starts_hidden(Thing::Space(space)) && !self.prescan.concealable.contains(space.index())
    }

    /// Where a figure at `origin` goes if it must land and `room` is `lacking` spaces too small: the nearest spaces
    /// outside the room as the crow flies, with some allowance for those that are taken.
    pub(super) fn spaces_beyond(&mut self, origin: SpaceId, room: &[SpaceId], lacking: usize) -> Vec<SpaceId> {
        let layout = &self.open_map.layout;
        let mut by_gap = Vec::new();
        for space in layout.grid.spaces() {
            if layout.admits(space, Gait::Walking) && !room.contains(&space) {
                by_gap.push((self.gap(Thing::Space(origin), Thing::Space(space)), space));
            }
        }
        by_gap.sort_unstable();

        let allowance = if self.prescan.games == Games::All {
            BOUGHT_SPACES
        } else {
            (lacking + room.len()).min(BOUGHT_SPACES)
        };
        let is_sure =
            |space: SpaceId| self.is_always_shown(space) && !self.prescan.maybe_impassable.contains(space.index());
        let last_needed = by_gap.iter().filter(|it| is_sure(it.1)).nth(lacking + allowance);
        let furthest = last_needed.map_or(u16::MAX, |&(gap, _)| gap);

        let near_enough = by_gap.into_iter().take_while(|&(gap, _)| gap <= furthest);
        near_enough.map(|(_, space)| space).collect()
    }

    /// The spaces that the group's figures need, plus those that the set-up has already taken in the room.
    pub(super) fn spaces_wanted(&self, id: FigureGroupId, room: &[SpaceId]) -> usize {
        let own = match self.prescan.group(id).origin {
            Origin::Heroes if self.set_up_may_deploy_in(room) => HERO_SPACES + BOUGHT_SPACES,
            Origin::Ally => HERO_SPACES + ALLY_SPACES,
            _ => self.spaces_of_group(id),
        };
        own + self.spaces_taken_at_set_up(room)
    }

    /// The spaces that may be wanted in a room at one time during play.
    pub(super) fn crowd_in(&self, room: &[SpaceId]) -> usize {
        if self.prescan.games == Games::All {
            // Of the groups that are bought, only a Massive figure is counted.
            let own_groups = self.prescan.group_ids().filter(|&id| id != HAND);
            let bought = if self.prescan.has_hand { LARGEST_BASE } else { 0 };
            bought + own_groups.map(|id| self.spaces_of_group(id)).sum::<usize>()
        } else {
            HERO_SPACES + self.prescan.largest_massive + self.spaces_taken_at_set_up(room)
        }
    }

    fn spaces_of_group(&self, id: FigureGroupId) -> usize {
        let group = self.prescan.group(id);
        match (group.origin, group.profile(self.mission)) {
            (_, Some(profile)) => usize::from(profile.figures) * profile.size.area(),
            (Origin::Heroes, _) => HERO_SPACES,
            (Origin::Ally, _) => ALLY_SPACES,
            // With no open groups, only reinforcements and a figure or two are bought.
            (Origin::Hand, _) if !self.prescan.has_hand || self.prescan.only_in_hand.is_some() => HERO_SPACES,
            _ => BOUGHT_SPACES,
        }
    }

    fn spaces_taken_at_set_up(&self, room: &[SpaceId]) -> usize {
        let mut taken = 0;
        for setup_group in &self.mission.setup.groups {
            let positions = setup_group.positions.iter().flatten();
            let inside = positions.filter(|position| room.contains(&position.anchor)).count();
            let profile = self.mission.card(setup_group.card).figure.as_ref();
            taken += inside * profile.map_or(1, |profile| profile.size.area());
        }
        taken
    }

    fn set_up_may_deploy_in(&self, room: &[SpaceId]) -> bool {
        let map = &self.mission.map;
        let is_here = |place: Option<&Things>| {
            let spaces = match place {
                Some(place) => fixed_spaces(map, place),
                None => Some(spaces_of_sort(map, Sort::Point)),
            };
            spaces.is_none_or(|spaces| spaces.iter().any(|space| room.contains(space)))
        };

        any_effect(&self.mission.setup.special, |effect: &EffectKind| match effect {
            EffectKind::Deploy(Deployment { place, .. })
            | EffectKind::OptionalDeployment(place)
            | EffectKind::Reinforce(_, place) => is_here(place.as_ref()),
            EffectKind::Place { things, place, .. } => things.sorts.has(Sort::Figure) && is_here(Some(place)),
            EffectKind::Direct(things, _) => things.sorts.has(Sort::Figure),
            EffectKind::Trigger(_) => true,
            _ => false,
        })
    }

    /// Whether an object lies in the room with the entrance, and no rule takes it from there.
    pub(super) fn stays_where_heroes_start(&self, thing: Thing) -> bool {
        let (mission, map) = (self.mission, &self.mission.map);
        let entrances = spaces_of_sort(map, Sort::Entrance);
        let room = self.room_around(entrances.get(..1).unwrap_or_default());

        mission.setup.hero_start.is_none()
            && thing.object().is_some_and(|id| !self.prescan.may_move(mission, id))
            && self.spaces_of(thing).iter().all(|space| room.contains(space))
    }
}
