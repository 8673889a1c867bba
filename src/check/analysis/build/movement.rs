//! The map's part of the graph: where each mover can get, and what it can get next to.

use super::Builder;
use crate::board::{Barrier, Compass, Crossing, Gait, Layout, SpaceId, Terrain};
use crate::check::analysis::time::Delay;
use crate::check::analysis::{About, Closeness, Fact, Gate, Mover, Need, Quantity, Thing};
use crate::model::{Comparison, Extent, ObjectId, Side, Sort, spaces_in};
use smallvec::SmallVec;
use std::rc::Rc;

/// Spaces, each with what it takes to step there.
type Ways = SmallVec<[(SpaceId, Need); 8]>;

impl Builder<'_> {
    /// The spaces that a thing other than a figure covers at set-up.
    pub(super) fn spaces_of(&self, thing: Thing) -> SmallVec<[SpaceId; 8]> {
        match thing {
            Thing::Object(id) => SmallVec::from_slice(&self.mission.map.object(id).spaces),
            Thing::Tile(id) => spaces_in(&self.mission.map.tile(id).spaces).collect(),
            Thing::Space(space) => SmallVec::from_slice(&[space]),
            Thing::Group(_) => SmallVec::new(),
        }
    }

    pub(super) fn movers(&self) -> Vec<Mover> {
        let mut movers: Vec<Mover> = self
            .prescan
            .group_ids()
            .map(|id| self.prescan.group(id).mover())
            .collect();
        movers.sort_unstable();
        movers.dedup();
        movers
    }

    pub(super) fn may_fight_for(&self, mover: Mover, side: Side) -> bool {
        mover.side() == side || self.prescan.can_change_sides
    }

    /// The need that the mover can be in this space.
    pub(super) fn reach(&mut self, mover: Mover, space: SpaceId) -> Need {
        let first = match self.first_reach.get(&mover) {
            Some(&first) => first,
            None => self.add_reach_needs(mover),
        };
        Need::new(first + space.index())
    }

    /// Adds a mover's need for each space, linked as the map lets it step. Gives the index of the first.
    fn add_reach_needs(&mut self, mover: Mover) -> usize {
        let anywhere = self.graph.fact(Fact::Anywhere(mover));
        let first = self.graph.node_count();
        self.first_reach.insert(mover, first);
        for _ in self.mission.map.board.grid.spaces() {
            self.graph.node(Gate::Any, About::Reach, [anywhere]);
        }

        let at = |space: SpaceId| Need::new(first + space.index());
        self.link_steps(mover, at);

        // A side's sight spreads from wherever its figures can be.
        if let Mover::Sight(side) = mover {
            for owner in self.movers() {
                if self.may_fight_for(owner, side) {
                    for space in self.mission.map.board.grid.spaces() {
                        let there = self.reach(owner, space);
                        self.graph.link(there, at(space), Delay::None);
                    }
                }
            }
        }
        first
    }

    fn link_steps(&mut self, mover: Mover, at: impl Fn(SpaceId) -> Need) {
        let (free, can_move) = match mover {
            Mover::Sight(_) => (Gait::Flying, self.graph.always),
            Mover::Figures(Side::Neutral) => (Gait::Walking, self.graph.fact(Fact::Travels(mover, Gait::Walking))),
            Mover::Heroes | Mover::Ally | Mover::Figures(_) => (Gait::Walking, self.may_walk(mover)),
            Mover::Tokens => (Gait::Walking, self.graph.always),
        };

        // Only heroes are timed. The others need no diagonals, which lead nowhere that two straight steps do not.
        let is_timed = mover == Mover::Heroes;
        for from in self.mission.map.board.grid.spaces() {
            for (to, way) in self.ways(mover, from, free, is_timed) {
                let delay = match self.open_map.layout.terrain(to) {
                    _ if !is_timed => Delay::None,
                    Some(Terrain::Difficult) => Delay::DifficultStep,
                    _ => Delay::Step,
                };
                let step = self.graph.all([at(from), can_move, way]);
                self.graph.link(step, at(to), delay);
            }
        }
    }

    /// The spaces one step away, each with what the step needs. Gaits up to `free` need nothing.
    fn ways(&mut self, mover: Mover, from: SpaceId, free: Gait, diagonals: bool) -> Ways {
        let straight = Compass::ALL.map(|side| self.crossing(mover, from, side, free));
        let mut ways: Ways = straight.iter().flatten().copied().collect();
        ways.extend(self.passages_from(mover, from, free));
        if !diagonals {
            return ways;
        }

        // A diagonal step is open if either way round its corner is.
        for corner in 0..4 {
            let mut routes = Ways::new();
            for (first, second) in [(corner, (corner + 1) % 4), ((corner + 1) % 4, corner)] {
                if let Some((middle, before)) = straight[first]
                    && let Some((to, after)) = self.crossing(mover, middle, Compass::ALL[second], free)
                {
                    routes.push((to, self.graph.all([before, after])));
                }
            }
            if let Some(&(to, _)) = routes.first() {
                ways.push((to, self.graph.any(routes.iter().map(|&(_, need)| need))));
            }
        }
        ways
    }

    /// The far ends of the passages from a space, each with what it takes to step there.
    fn passages_from(&mut self, mover: Mover, from: SpaceId, free: Gait) -> Ways {
        let (map, layout) = (&self.mission.map, &self.open_map.layout);
        let mut ways = Ways::new();
        if layout.linked_to(from).is_empty() {
            return ways;
        }

        for id in map.objects_of(Sort::Barrier) {
            for &(a, b) in map.partition_of(id).map_or(&[][..], |it| it.links()) {
                if a != from && b != from {
                    continue;
                }
                let to = if a == from { b } else { a };
                let gait = if layout.admits(to, Gait::Walking) {
                    Gait::Walking
                } else {
                    Gait::Counting
                };
                let needs = [
                    self.presence(Thing::Object(id), Extent::InPlay),
                    self.gait(mover, gait, free),
                    self.shown(to),
                ];
                ways.push((to, self.graph.all(needs)));
            }
        }
        ways
    }

    /// The space across one side of `from`, with what it takes to step into it.
    fn crossing(&mut self, mover: Mover, from: SpaceId, side: Compass, free: Gait) -> Option<(SpaceId, Need)> {
        let open_map = self.open_map;
        let mut gaits = [Gait::Walking, Gait::Counting, Gait::Flying].into_iter();
        let (to, gait) = gaits.find_map(|gait| Some((open_map.layout.step(from, side, gait)?, gait)))?;

        let mut needs: SmallVec<[Need; 4]> = SmallVec::new();
        for &divider in open_map.dividers_at(from, side) {
            let over = match self.barrier_of(divider) {
                Some(Barrier::Impassable) => self.gait(mover, Gait::Counting, free),
                Some(Barrier::Blocking) => self.gait(mover, Gait::Flying, free),
                Some(Barrier::None) if self.is_against(divider, side) => self.gait(mover, Gait::Counting, free),
                Some(Barrier::None) => self.graph.always,
                _ => self.graph.never,
            };
            let gone = self
                .graph
                .any_fact([Fact::Passable(divider), Fact::Ignored(divider, mover)]);
            needs.push(self.graph.any([gone, over]));
        }

        needs.extend([self.gait(mover, gait, free), self.shown(to)]);
        Some((to, self.graph.all(needs)))
    }

    /// Whether a step in this direction goes the wrong way over a one-way edge.
    fn is_against(&self, divider: ObjectId, side: Compass) -> bool {
        let partition = self.mission.map.partition_of(divider);
        partition.is_some_and(|it| it.crossing == Crossing::OneWay(side.opposite()))
    }

    /// What kind of edge a door or named edge is while it stands.
    pub(super) fn barrier_of(&self, divider: ObjectId) -> Option<Barrier> {
        Some(self.mission.map.partition_of(divider)?.barrier)
    }

    fn gait(&mut self, mover: Mover, gait: Gait, free: Gait) -> Need {
        if gait <= free {
            self.graph.always
        } else {
            self.graph.fact(Fact::Travels(mover, gait))
        }
    }

    pub(super) fn give_gait(&mut self, mover: Mover, best: Gait, when: Need) {
        for gait in [Gait::Counting, Gait::Flying].into_iter().filter(|&gait| gait <= best) {
            self.graph.give(Fact::Travels(mover, gait), when);
        }
    }

    /// The need that a tile with this space is on the table.
    pub(super) fn shown(&mut self, space: SpaceId) -> Need {
        let tiles = &self.open_map.tiles[space.index()];
        if tiles.iter().any(|&tile| !self.starts_hidden(Thing::Tile(tile))) {
            return self.graph.always;
        }
        self.graph
            .any_fact(tiles.iter().map(|&tile| Fact::InPlay(Thing::Tile(tile))))
    }

    /// The need that a mover gets on or beside a thing.
    pub(super) fn near(&mut self, mover: Mover, thing: Thing, closeness: Closeness) -> Need {
        match (thing, closeness) {
            (Thing::Group(_), _) if mover.side() == Side::Neutral => return self.graph.always,
            (Thing::Group(group), _) => return self.graph.fact(Fact::Exposed(group, mover.side())),
            (Thing::Space(space), Closeness::On) => return self.reach(mover, space),
            _ => {}
        }

        let fact = Fact::Near(mover, thing, closeness);
        let is_known = self.graph.find(fact).is_some();
        let near = self.graph.fact(fact);
        self.note_approach(mover, thing, near);
        if is_known {
            return near;
        }

        // Only the spaces along a door are adjacent to it (R42).
        let on_edges = matches!(thing, Thing::Object(id) if self.mission.map.object(id).partition.is_some());
        let mut spaces = self.spaces_of(thing);
        if self.whereabouts.is_moved_at_set_up(thing) {
            spaces.clear();
        }
        spaces.sort_unstable();
        for &space in &spaces {
            let mut ways = Ways::from_slice(&[(space, self.graph.always)]);
            let is_outside = |next: SpaceId| spaces.binary_search(&next).is_err();
            if closeness == Closeness::Beside
                && !on_edges
                && self.open_map.layout.steps(space, Gait::Flying).any(is_outside)
            {
                ways.extend(self.ways(mover, space, Gait::Counting, true));
            }
            for (from, way) in ways {
                let there = self.reach(mover, from);
                let step = self.graph.all([there, way]);
                self.graph.link(step, near, Delay::None);
            }
        }

        if let Thing::Object(id) = thing {
            self.near_once_moved(mover, id, closeness, near);
        }
        near
    }

    pub(super) fn displaced(&mut self, object: ObjectId) -> Need {
        self.graph.any_fact([Fact::Relocated(object), Fact::Shifted(object)])
    }

    /// The need that an object is moved to within `slack` spaces of a place.
    pub(super) fn travels_to(&mut self, object: ObjectId, place: Thing, slack: u16) -> Need {
        let relocated = self.brought_to(object, place, slack);
        let spread = || {
            self.open_map
                .layout
                .spread(&self.mission.map.object(object).spaces, Gait::Walking)
                .into()
        };
        let distances = Rc::clone(self.distances.entry(object).or_insert_with(spread));
        let walked = self.spaces_of(place).iter().map(|space| distances[space.index()]).min();

        // A walk to the place itself is measured round the walls, and one to somewhere near it as the crow flies.
        let (distance, way) = match (slack, walked) {
            (0, None) => return relocated,
            (0, Some(Layout::NO_ROUTE)) => return self.graph.node(Gate::Any, About::NoWay(object), [relocated]),
            (0, Some(distance)) => (distance, self.near(Mover::Tokens, place, Closeness::On)),
            _ => (
                self.gap(Thing::Object(object), place).saturating_sub(slack),
                self.graph.always,
            ),
        };

        let (changes, travel) = self.quantity(Quantity::Travel(object));
        let test = Gate::Test(travel, Comparison::AtLeast, self.terms.exactly(distance.into()));
        let far_enough = self.graph.node(test, About::Distance(object, distance), [changes]);
        let shifted = self.graph.all([far_enough, way]);
        self.graph.any([relocated, shifted])
    }

    /// The spaces between two things at set-up, as the crow flies.
    pub(super) fn gap(&mut self, a: Thing, b: Thing) -> u16 {
        let grid = &self.mission.map.board.grid;
        let (under_a, under_b) = (self.spaces_of(a), self.spaces_of(b));
        self.effort_spent += 1 + under_a.len() * under_b.len() / 64;

        let pairs = under_a
            .iter()
            .flat_map(|&a| under_b.iter().map(move |&b| (grid.coord(a), grid.coord(b))));
        pairs
            .map(|(a, b)| a.x.abs_diff(b.x).max(a.y.abs_diff(b.y)) as u16)
            .min()
            .unwrap_or(u16::MAX)
    }
}
