//! Where figures end up when they are put on the map, or pushed aside.
//!
//! A figure goes to the nearest free space that can be counted to, which may be across impassable terrain (R103, R105).
//! If there is none, one that must land goes to the nearest as the crow flies, past walls and locked doors. That is a
//! hero who is off the map, a figure under a Massive one (R40), or any figure whose place is blocking terrain.

use super::rooms::LARGE_ROOM;
use super::{Builder, Member};
use crate::board::{Gait, SpaceId};
use crate::check::analysis::games::Games;
use crate::check::analysis::prescan::HEROES;
use crate::check::analysis::time::Delay;
use crate::check::analysis::{Fact, FigureGroupId, Mover, Need, Thing};
use crate::check::map::open_map::a_rule_ignores_terrain;
use crate::model::{Keyword, Side};
use fixedbitset::FixedBitSet;
use std::collections::BTreeSet;

impl Builder<'_> {
    /// Puts a group's figures down at any of `places`. Returns the need that they land.
    pub(super) fn land(&mut self, group: FigureGroupId, places: &[Member], when: Need) -> Need {
        // An area comes as its spaces, which fill up together.
        let area: Vec<SpaceId> = places.iter().filter_map(|place| place.thing.space()).collect();
        if area.len() > 1 {
            self.land_around(group, &area, when);
        }

        let mut landings = Vec::new();
        for place in places {
            let lands = self.graph.all([when, place.inside]);
            self.land_at(group, place.thing, lands);
            if area.len() <= 1 || place.thing.space().is_none() {
                let site = self.spaces_of(place.thing);
                self.land_around(group, &site, lands);
            }
            landings.push(lands);
        }
        let landed = self.graph.any(landings);

        // A Massive figure pushes others aside as it lands, whatever becomes of it afterwards.
        let figures = self.prescan.group(group);
        if figures
            .card
            .is_some_and(|card| self.mission.card(card).keywords.has(Keyword::Massive))
        {
            self.graph.give(Fact::Massive(figures.mover()), landed);
        }
        landed
    }

    fn land_at(&mut self, group: FigureGroupId, place: Thing, when: Need) {
        // Beside a figure could be anywhere.
        let is_unknown = match place {
            Thing::Group(_) => self.graph.always,
            Thing::Object(id) => self.note_landing_at_object(group, id, when),
            Thing::Tile(_) | Thing::Space(_) => self.graph.never,
        };
        let anywhere = self.graph.all([when, is_unknown]);
        self.graph
            .give(Fact::Anywhere(self.prescan.group(group).mover()), anywhere);
        for side in Side::PLAYERS {
            self.graph.give(Fact::Exposed(group, side), anywhere);
        }

        for space in self.spaces_of(place) {
            self.stand(group, space, when);
        }
    }

    /// Puts a figure of the group in exactly this space.
    pub(super) fn stand(&mut self, group: FigureGroupId, space: SpaceId, when: Need) {
        let there = self.reach(self.prescan.group(group).mover(), space);
        self.graph.link(when, there, Delay::None);

        // Wherever the group then goes, the sight of a side that meets it can follow its way back here.
        for side in Side::PLAYERS {
            let seen = self.reach(Mover::Sight(side), space);
            let exposed = self.graph.all([when, seen]);
            self.graph.give(Fact::Exposed(group, side), exposed);
        }
    }

    /// Lands those figures of the group that find no space on the site itself.
    fn land_around(&mut self, group: FigureGroupId, site: &[SpaceId], when: Need) {
        let Some(&origin) = site.first() else { return };
        let mover = self.prescan.group(group).mover();
        let room = self.room_around(site);

        let comes_during_play = when != self.graph.always;
        let wanted = if group == HEROES && comes_during_play && self.prescan.games == Games::All {
            self.crowd_in(&room)
        } else {
            self.spaces_wanted(group, &room)
        };
        for space in self.nearest_spaces(site, wanted) {
            // Figures that are not neutral can walk to the rest of the room.
            if mover.side() == Side::Neutral || !room.contains(&space) {
                self.stand(group, space, when);
            }
        }
        if room.len() >= LARGE_ROOM.min(wanted) {
            return;
        }

        self.graph.give(Fact::Travels(mover, Gait::Walking), when);
        self.give_gait(mover, Gait::Counting, when);
        if group == HEROES || self.may_be_blocked(site) {
            for space in self.spaces_beyond(origin, &room, wanted - room.len()) {
                let shown = self.shown(space);
                let lands = self.graph.all([when, shown]);
                self.stand(group, space, lands);
            }
        }
    }

    /// Whether every space of the site may be blocking terrain.
    fn may_be_blocked(&self, site: &[SpaceId]) -> bool {
        site.iter().all(|&space| {
            !self.open_map.layout.admits(space, Gait::Counting) || self.prescan.maybe_impassable.contains(space.index())
        })
    }

    /// The `wanted` spaces nearest to the site, and any others that are as near as the last of them.
    fn nearest_spaces(&self, site: &[SpaceId], wanted: usize) -> Vec<SpaceId> {
        if site.len() >= LARGE_ROOM {
            return Vec::new();
        }

        let layout = &self.open_map.layout;
        let mut region = self.region_around(site);
        region.retain(|&space| layout.admits(space, Gait::Walking));
        let distance = |space: &SpaceId| layout.distance_between(site, &[*space]);
        region.sort_by_key(distance);

        let last_wanted = region.get(wanted.saturating_sub(1));
        let furthest = last_wanted.or(region.last()).and_then(distance);
        region.retain(|space| distance(space) <= furthest);
        region
    }

    /// A Massive figure that fills a shut room pushes the others out of it.
    pub(super) fn push_out_of_full_rooms(&mut self) {
        if self.prescan.largest_massive == 0 {
            return;
        }

        let map = &self.mission.map;
        let layout = &self.open_map.layout;
        let may_go_indoors = a_rule_ignores_terrain(self.mission);
        let is_outdoors =
            |space: &SpaceId| may_go_indoors || map.tiles_over(*space).any(|tile| !map.tile(tile).interior);
        let mut seen = FixedBitSet::with_capacity(layout.grid.len());
        for space in layout.grid.spaces() {
            if seen.put(space.index()) {
                continue;
            }
            let region = self.region_around(&[space]);
            seen.extend(region.iter().map(|space| space.index()));

            if region.len() < LARGE_ROOM && region.iter().any(is_outdoors) && !self.is_exhausted() {
                self.push_out_of(&region);
            }
        }
    }

    fn push_out_of(&mut self, room: &[SpaceId]) {
        let is_always_walkable = |space: &&SpaceId| {
            self.open_map.layout.admits(**space, Gait::Walking)
                && !self.prescan.maybe_impassable.contains(space.index())
        };
        let capacity = room.iter().filter(is_always_walkable).count();
        let lacking = self.crowd_in(room).saturating_sub(capacity);
        if lacking == 0 {
            return;
        }

        let movers = self.movers();
        let inside: Vec<Need> = movers.iter().map(|&mover| self.reach_any(mover, room)).collect();
        let mut ways_to_fill = Vec::new();
        for (&mover, &is_inside) in movers.iter().zip(&inside) {
            let is_massive = self.graph.fact(Fact::Massive(mover));
            ways_to_fill.push(self.graph.all([is_massive, is_inside]));
        }
        let is_full = self.graph.any(ways_to_fill);

        let mut beyond = BTreeSet::new();
        for &origin in room {
            beyond.extend(self.spaces_beyond(origin, room, lacking));
        }
        let beyond: Vec<SpaceId> = beyond.into_iter().collect();

        for (&mover, &is_inside) in movers.iter().zip(&inside) {
            let is_pushed = self.graph.all([is_full, is_inside]);
            self.arrive_in(mover, &beyond, is_pushed);
        }
        // A side that can see where the pushed figures land can get at every group that was in the room.
        for side in Side::PLAYERS {
            let sees_them = self.reach_any(Mover::Sight(side), &beyond);
            let follows = self.graph.all([is_full, sees_them]);
            self.arrive_in(Mover::Sight(side), room, follows);
        }
    }

    pub(super) fn reach_any(&mut self, mover: Mover, spaces: &[SpaceId]) -> Need {
        let needs: Vec<Need> = spaces.iter().map(|&space| self.reach(mover, space)).collect();
        self.graph.any(needs)
    }

    pub(super) fn arrive_in(&mut self, mover: Mover, spaces: &[SpaceId], when: Need) {
        for &space in spaces {
            let shown = self.shown(space);
            let arrives = self.graph.all([when, shown]);
            let there = self.reach(mover, space);
            self.graph.link(arrives, there, Delay::None);
        }
    }
}
