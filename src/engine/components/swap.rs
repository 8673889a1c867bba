//! One tile taking the place of another, with all that stands on it (R174).

use crate::board::{Gait, Marker, Position, SpaceId, TileId};
use crate::engine::{FigureId, Game, Pace, Report, Status, Thing, Whereabouts};
use crate::model::{Verb, spaces_in};

impl Game<'_> {
    /// Lifts `old` and lays `new`. What rides along neither exits nor enters anything, unless it has to make room.
    pub(in crate::engine) fn swap_tiles(&mut self, old: TileId, new: TileId) {
        let ground = &self.mission().map.tile(old).spaces;
        let is_aboard = |&id: &FigureId| {
            let mut spaces = self.covers(id.into()).iter();
            self.figure(id).is_fielded() && spaces.any(|space| ground.contains(space.index()))
        };
        let riders: Vec<FigureId> = self.figure_ids().filter(is_aboard).collect();

        let absent = &mut self.arrangement_mut().absent_tiles;
        absent.insert(old.index());
        absent.remove(new.index());
        self.report(|_| Report::Altered(Thing::Tile(old), Verb::Conceal));
        self.report(|_| Report::Altered(Thing::Tile(new), Verb::Reveal));
        self.progress.count_interruption();

        self.carry_markers(old, new);
        self.caches
            .set_layout(self.mission().map.board.layout(&self.arrangement));
        self.carry_objects(old, new);
        for &id in &riders {
            self.carry_figure(id, old, new);
        }
        self.lay_out();

        for id in riders {
            // Laying out has already seen to a large base that lies across a wall.
            let figure = self.figure(id);
            let is_seen_to = |at| figure.size.is_large() && !self.layout().fits(at, figure.size, Gait::Flying);
            let can_stay = |at| is_seen_to(at) || self.footing(id.into(), Pace::Spaces).can_be_placed(at);
            if figure.status == Status::OnMap && !figure.position.is_none_or(can_stay) {
                self.displace(id);
            }
        }
    }

    /// The space of `new` that matches a space of `old`, or else the nearest to that among those that `suit`.
    fn counterpart(
        &self,
        old: TileId,
        new: TileId,
        space: SpaceId,
        suits: impl Fn(SpaceId) -> bool,
    ) -> Option<SpaceId> {
        let map = &self.mission().map;
        let goal = map.matching_place(old, new, space);
        let gap = |&space: &SpaceId| {
            let at = map.board.grid.coord(space);
            let (across, down) = (at.x.abs_diff(goal.x), at.y.abs_diff(goal.y));
            (across.max(down), across + down)
        };
        spaces_in(&map.tile(new).spaces)
            .filter(|&space| suits(space))
            .min_by_key(gap)
    }

    fn carry_markers(&mut self, old: TileId, new: TileId) {
        for marker in Marker::ALL {
            let spaces = spaces_in(&self.mission().map.tile(old).spaces);
            let marked = spaces.filter(|&space| self.arrangement.has_marker(space, marker));
            let moves: Vec<_> = marked
                .map(|from| (from, self.counterpart(old, new, from, |_| true)))
                .collect();

            // All are lifted before any is laid, since the tiles may overlap.
            let mut lifted = Vec::new();
            for (from, to) in moves {
                self.arrangement_mut().set_marker(from, marker, false);
                let mut health = None;
                if marker == Marker::Shield {
                    health = self.in_force.attackable(Thing::Space(from)).cloned();
                    self.in_force.retain_things(|thing| thing != Thing::Space(from));
                }
                lifted.extend(to.map(|to| (to, health)));
            }
            for (to, health) in lifted {
                self.arrangement_mut().set_marker(to, marker, true);
                if let Some(mut health) = health.filter(|_| !self.is_vulnerable(Thing::Space(to))) {
                    health.thing = Thing::Space(to);
                    self.in_force.add_attackable(health);
                }
            }
        }
    }

    fn carry_objects(&mut self, old: TileId, new: TileId) {
        let map = &self.mission().map;
        for id in map.object_ids() {
            let state = self.pieces[id];
            if let Some(from) = state.space.filter(|space| map.tile(old).spaces.contains(space.index()))
                && state.whereabouts == Whereabouts::Placed
            {
                let to = self.counterpart(old, new, from, |space| self.layout().admits(space, Gait::Counting));
                self.pieces[id].space = to.or(Some(from));
            }
        }
    }

    fn carry_figure(&mut self, id: FigureId, old: TileId, new: TileId) {
        let map = &self.mission().map;
        let grid = &map.board.grid;
        let size = self.figure(id).size;
        let Some(from) = self.figure(id).position else { return };

        // A long base turns with its tile, and another of its spaces may then be the top left.
        let spaces = self.covers(id.into()).iter();
        let places: Vec<_> = spaces
            .map(|&space| (map.matching_place(old, new, space), space))
            .collect();
        let Some(&(corner, top_left)) = places.iter().min() else {
            return;
        };
        let width = places.iter().filter(|(at, _)| at.y == corner.y).count();
        let turned = width != usize::from(size.width);

        let is_whole = |anchor| {
            self.layout().contains(anchor) && grid.footprint(Position { anchor, turned }, size).len() == size.area()
        };
        let Some(anchor) = self.counterpart(old, new, top_left, is_whole) else {
            return self.displace(id);
        };

        let at = Position { anchor, turned };
        self.remove_from_crowd(id);
        self.figure_mut(id).position = Some(at);
        self.add_to_crowd(id);
        if at != from && self.figure(id).on_map() {
            self.report(|_| Report::Placed { thing: id.into(), at });
        }
    }
}
