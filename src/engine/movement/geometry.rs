//! Adjacency and distance between things, on the map as each figure finds it (R16 to R22, R42 to R44).

use crate::board::{Arrangement, Compass, Coord, Feature, Footprint, Gait, Layout, SpaceId, Terrain};
use crate::engine::rules::interest::Topic;
use crate::engine::{FigureId, Game, Thing, ThingList, Whereabouts};
use crate::model::{Ban, Extent, ModifierKind, Sort, Things};
use std::borrow::Cow;
use std::sync::Arc;

/// The game's own layout, or one that rules have changed for a figure.
pub(crate) type LayoutFor<'g> = Cow<'g, Arc<Layout>>;

impl<'t> Game<'t> {
    /// The spaces that a thing covers, or last covered. A door covers those on both its sides.
    #[inline(always)]
    pub(crate) fn covers(&self, thing: Thing) -> &'t [SpaceId] {
        let map = &self.mission().map;
        let under = |id: FigureId| {
            let figure = self.figure(id);
            figure
                .position
                .map_or(&[][..], |position| map.board.grid.footprint(position, figure.size))
        };

        match thing {
            Thing::Figure(id) => under(id),
            Thing::Object(id) => match (self.pieces[id].whereabouts, self.pieces[id].space) {
                (Whereabouts::Carried(carrier), _) => under(carrier),
                (_, Some(space)) => map.board.grid.only(space),
                (_, None) => &map.object(id).spaces,
            },
            Thing::Tile(id) => &self.rule_index.tile_spaces[id.index()],
            Thing::Space(space) => map.board.grid.only(space),
        }
    }

    pub(crate) fn overlaps(&self, a: Thing, b: Thing) -> bool {
        match (a, b) {
            (Thing::Tile(tile), other) | (other, Thing::Tile(tile)) => self
                .covers(other)
                .iter()
                .any(|space| self.mission().map.tile(tile).spaces.contains(space.index())),
            _ => {
                let under_a = self.covers(a);
                self.covers(b).iter().any(|space| under_a.contains(space))
            }
        }
    }

    /// The things that a figure moves, sees and counts through.
    #[inline]
    pub(in crate::engine) fn ignored_by(&self, viewer: Option<FigureId>) -> ThingList {
        let mut ignored = ThingList::new();
        if let Some(viewer) = viewer {
            self.each_modifier_on(viewer.into(), Topic::Ignoring, |kind, scope| {
                if let ModifierKind::Ignores(things) = kind
                    && things.marker().is_none()
                {
                    ignored.extend(self.select(things, scope));
                }
            });
        }
        ignored
    }

    #[inline]
    pub(in crate::engine) fn under_figures(&self, things: &[Thing]) -> Footprint {
        let mut spaces = Footprint::new();
        for &figure in things.iter().filter(|thing| thing.figure().is_some()) {
            spaces.extend_from_slice(self.covers(figure));
        }
        spaces
    }

    /// How the map differs for this figure from what is on the table.
    pub(in crate::engine) fn arrangement_for(&self, viewer: Option<FigureId>) -> Option<Arrangement> {
        let mut overlays = self.terrain_overlays(viewer);
        let ignored = self.ignored_by(viewer);
        let features = self.features_for(viewer);
        if overlays.is_empty() && ignored.is_empty() && features.is_none() {
            return None;
        }

        // Of two overlays on a space, the later and harsher one counts.
        overlays.sort_unstable();
        let mut arrangement = Arrangement {
            overlays,
            ..self.arrangement().clone()
        };

        if let Some(features) = features {
            arrangement.features = features;
        }
        for thing in ignored {
            let spaces = self.covers(thing);
            if let Some(partition) = thing.object().and_then(|id| self.mission().map.object(id).partition) {
                arrangement.absent_partitions.insert(partition.index());
            } else if matches!(thing, Thing::Tile(_) | Thing::Space(_)) {
                arrangement
                    .overlays
                    .extend(spaces.iter().map(|&space| (space, Terrain::Open)));
            } else {
                arrangement.overlays.retain(|(space, _)| !spaces.contains(space));
            }
        }
        Some(arrangement)
    }

    /// What is laid on the spaces for this figure, or `None` if no rule makes that differ from what is on the table.
    fn features_for(&self, viewer: Option<FigureId>) -> Option<Vec<(SpaceId, Feature)>> {
        let figure = Thing::Figure(viewer?);
        let mut features = Cow::Borrowed(self.arrangement().features.as_slice());
        self.each_modifier_on(figure, Topic::Ignoring, |kind, scope| {
            if let ModifierKind::Ignores(things) = kind
                && let Some(marker) = things.marker()
            {
                let is_ignored = |space| self.includes(things, Thing::Space(space), scope, Extent::InPlay);
                features
                    .to_mut()
                    .retain(|&(space, feature)| feature != Feature::Marker(marker) || !is_ignored(space));
            }
        });

        self.each_modifier(Topic::Terrain, viewer, |modifier, scope| {
            let is_among = |figures: &Things| self.includes(figures, figure, scope, Extent::All);
            let (place, feature) = match &modifier.kind {
                ModifierKind::Surcharge(points, to) if to.as_ref().is_none_or(is_among) => {
                    (&modifier.subject, Feature::Surcharge(*points))
                }
                ModifierKind::Cannot(Ban::StopIn(place)) if is_among(&modifier.subject) => (place, Feature::NoStopping),
                _ => return,
            };

            let members = self.select(place, scope);
            let mut spaces: Footprint = members.iter().flat_map(|&thing| self.covers(thing)).copied().collect();
            spaces.sort_unstable();
            spaces.dedup();
            features
                .to_mut()
                .extend(spaces.into_iter().map(|space| (space, feature)));
        });

        match features {
            Cow::Borrowed(_) => None,
            Cow::Owned(mut features) => {
                features.sort_unstable();
                Some(features)
            }
        }
    }

    /// The spaces that standing rules make harsher for this figure.
    fn terrain_overlays(&self, viewer: Option<FigureId>) -> Vec<(SpaceId, Terrain)> {
        let mut overlays = Vec::new();
        self.each_modifier(Topic::Terrain, viewer, |modifier, scope| {
            let ModifierKind::Terrain(terrain, to) = &modifier.kind else {
                return;
            };
            let applies = to
                .as_ref()
                .is_none_or(|to| viewer.is_some_and(|id| self.includes(to, id.into(), scope, Extent::All)));
            if !applies {
                return;
            }

            for &thing in &self.select(&modifier.subject, scope) {
                for &space in self.covers(thing) {
                    if self.layout().terrain(space) < Some(*terrain) {
                        overlays.push((space, *terrain));
                    }
                }
            }
        });
        overlays
    }

    /// The map as this figure finds it.
    #[inline(always)]
    pub(crate) fn layout_for(&self, viewer: Option<FigureId>) -> LayoutFor<'_> {
        if self.may_see_otherwise(viewer) {
            self.modified_view(viewer)
        } else {
            Cow::Borrowed(self.layout())
        }
    }

    /// Whether any rule might make the map differ for this figure from what is on the table.
    #[inline(always)]
    pub(crate) fn may_see_otherwise(&self, viewer: Option<FigureId>) -> bool {
        self.has_rules_about(Topic::Terrain, viewer) | self.has_rules_about(Topic::Ignoring, viewer)
    }

    /// The one space of a small figure or a token, or a space itself.
    #[inline(always)]
    fn sole_space(&self, thing: Thing) -> Option<SpaceId> {
        match thing {
            Thing::Figure(id) => self
                .figure(id)
                .position
                .filter(|_| !self.figure(id).size.is_large())
                .map(|at| at.anchor),
            _ => match self.covers(thing) {
                [only] => Some(*only),
                _ => None,
            },
        }
    }

    /// The distance in the usual case, which is looked up: one space each, and no rule in the way.
    #[inline(always)]
    fn plain_distance(&self, from: Thing, to: Thing) -> Option<u16> {
        let distance = self.layout().distances(self.sole_space(from)?)[self.sole_space(to)?.index()];
        let is_odd = || {
            [from, to]
                .into_iter()
                .filter_map(|end| self.sole_space(end))
                .any(|end| self.layout().is_shut_in(end))
        };
        let is_plain = (1..Layout::NO_ROUTE).contains(&distance) || distance == Layout::NO_ROUTE && !is_odd();
        (is_plain && !self.may_see_otherwise(from.figure().or(to.figure()))).then_some(distance)
    }

    fn modified_view(&self, viewer: Option<FigureId>) -> LayoutFor<'_> {
        match self.arrangement_for(viewer) {
            Some(arrangement) => Cow::Owned(self.mission().map.board.layout(&arrangement)),
            None => Cow::Borrowed(self.layout()),
        }
    }

    /// The map between two things, less the blocking terrain that either stands on or is walled in by (R19, R20).
    #[inline(always)]
    pub(super) fn view_between(&self, ends: [(Thing, &[SpaceId]); 2]) -> LayoutFor<'_> {
        let viewer = ends[0].0.figure().or(ends[1].0.figure());
        let view = self.layout_for(viewer);
        let is_shut_in = |(thing, spaces): (Thing, &[SpaceId])| {
            matches!(thing, Thing::Figure(_) | Thing::Object(_)) && spaces.iter().any(|&space| view.is_shut_in(space))
        };

        if is_shut_in(ends[0]) || is_shut_in(ends[1]) {
            self.opened_up(&view, viewer, ends)
        } else {
            view
        }
    }

    /// The layout in which the blocking terrain that shuts either end in is only impassable.
    #[cold]
    fn opened_up(&self, view: &Layout, viewer: Option<FigureId>, ends: [(Thing, &[SpaceId]); 2]) -> LayoutFor<'_> {
        let occupants = ends
            .iter()
            .filter(|(thing, _)| matches!(thing, Thing::Figure(_) | Thing::Object(_)));
        let shut_in = occupants
            .flat_map(|(_, spaces)| spaces.iter().copied())
            .filter(|&space| view.is_shut_in(space));
        let mut arrangement = self
            .arrangement_for(viewer)
            .unwrap_or_else(|| self.arrangement().clone());
        let blocking = |space: &SpaceId| view.terrain(*space) == Some(Terrain::Blocking);

        for space in shut_in {
            let beside = Compass::ALL.map(|side| view.step(space, side, Gait::Flying));
            let walled_in = beside.iter().flatten().all(blocking);
            let cleared = beside
                .into_iter()
                .flatten()
                .filter(|_| walled_in)
                .chain([space])
                .filter(blocking);
            arrangement
                .overlays
                .extend(cleared.map(|space| (space, Terrain::Impassable)));
        }
        Cow::Owned(self.mission().map.board.layout(&arrangement))
    }

    /// How many spaces apart two things are (R21), or `None` if there is no route between them.
    #[inline]
    pub(crate) fn distance(&self, from: Thing, to: Thing) -> Option<u16> {
        match self.plain_distance(from, to) {
            Some(Layout::NO_ROUTE) => None,
            Some(distance) => Some(distance),
            None => self.count_spaces(from, to),
        }
    }

    #[inline(never)]
    fn count_spaces(&self, from: Thing, to: Thing) -> Option<u16> {
        let starts = self.covers(from);
        let ends = self.covers(to);
        let view = self.view_between([(from, starts), (to, ends)]);
        // A blocking space can never be picked as a space within some distance (R19).
        if matches!(to, Thing::Space(space) if !view.admits(space, Gait::Counting)) {
            return None;
        }
        view.distance_between(starts, ends)
    }

    #[inline]
    pub(in crate::engine) fn is_within(&self, spaces: u16, from: Thing, to: Thing) -> bool {
        let counted = || {
            self.may_be_within(spaces, self.covers(from), self.covers(to))
                .then(|| self.count_spaces(from, to))?
        };
        self.plain_distance(from, to)
            .or_else(counted)
            .is_some_and(|distance| distance <= spaces && distance != Layout::NO_ROUTE)
    }

    /// Whether two footprints would be within `spaces` of each other on a map with nothing in the way. A passage can
    /// bring any two together.
    #[inline(always)]
    pub(in crate::engine) fn may_be_within(&self, spaces: u16, under_a: &[SpaceId], under_b: &[SpaceId]) -> bool {
        let grid = &self.layout().grid;
        let touch = |x: Coord, y: Coord| (x.x - y.x).abs().max((x.y - y.y).abs()) <= spaces.into();
        match (under_a, under_b) {
            _ if self.layout().has_passages() => true,
            (&[x], &[y]) => touch(grid.coord(x), grid.coord(y)),
            _ => under_a
                .iter()
                .any(|&x| under_b.iter().any(|&y| touch(grid.coord(x), grid.coord(y)))),
        }
    }

    /// Whether two things are adjacent or share a space. Only the spaces along a door are adjacent to it (R42).
    pub(crate) fn is_adjacent(&self, a: Thing, b: Thing) -> bool {
        if self.is_on_edges(a) || self.is_on_edges(b) {
            self.overlaps(a, b)
        } else {
            self.is_within(1, a, b)
        }
    }

    #[inline]
    pub(in crate::engine) fn is_on_edges(&self, thing: Thing) -> bool {
        matches!(self.sort_of(thing), Sort::Door | Sort::Barrier)
    }
}
