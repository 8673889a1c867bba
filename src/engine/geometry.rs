//! Adjacency, distance and sight between things (R16 to R22, R42 to R49).

use super::table::Topic;
use super::{FigureId, Game, Thing, ThingList, Whereabouts};
use crate::board::{Arrangement, Compass, Footprint, Gait, Layout, SpaceId, Terrain};
use crate::model::{Ban, Extent, Keyword, ModifierKind, Sort, spaces_in};
use std::borrow::Cow;
use std::sync::Arc;

pub(crate) type View<'g> = Cow<'g, Arc<Layout>>;

impl Game<'_> {
    /// The spaces that a thing covers, or last covered. A door covers those on both its sides.
    #[inline]
    pub(crate) fn covers(&self, thing: Thing) -> Footprint {
        match thing {
            Thing::Figure(id) => {
                let figure = self.figure(id);
                figure.position.map(|position| self.layout.grid.footprint(position, figure.size)).unwrap_or_default()
            }
            Thing::Object(id) => match (self.objects[id.index()].whereabouts, self.objects[id.index()].space) {
                (Whereabouts::Carried(carrier), _) => self.covers(carrier.into()),
                (_, Some(space)) => Footprint::from_slice(&[space]),
                (_, None) => Footprint::from_slice(&self.mission().map.object(id).spaces),
            },
            Thing::Tile(id) => spaces_in(&self.mission().map.tile(id).spaces).collect(),
            Thing::Space(space) => Footprint::from_slice(&[space]),
        }
    }

    pub(crate) fn overlaps(&self, a: Thing, b: Thing) -> bool {
        match (a, b) {
            (Thing::Tile(tile), other) | (other, Thing::Tile(tile)) => {
                self.covers(other).iter().any(|space| self.mission().map.tile(tile).spaces.contains(space.index()))
            }
            _ => {
                let under_a = self.covers(a);
                self.covers(b).iter().any(|space| under_a.contains(space))
            }
        }
    }

    /// The things that a figure moves, sees and counts through.
    pub(super) fn ignored_by(&self, viewer: Option<FigureId>) -> ThingList {
        let mut ignored = ThingList::new();
        if let Some(viewer) = viewer {
            self.each_modifier_on(viewer.into(), Topic::Ignoring, |kind, scope| {
                if let ModifierKind::Ignores(things) = kind {
                    ignored.extend(self.select(things, scope));
                }
            });
        }
        ignored
    }

    /// How the map differs for this figure from what is on the table.
    fn arrangement_for(&self, viewer: Option<FigureId>) -> Option<Arrangement> {
        let mut overlays = Vec::new();
        self.each_modifier(Topic::Terrain, viewer, |modifier, scope| {
            let ModifierKind::Terrain(terrain, to) = &modifier.kind else { return };
            if to.as_ref().is_none_or(|to| viewer.is_some_and(|id| self.includes(to, id.into(), scope, Extent::All))) {
                let spaces = self.select(&modifier.subject, scope).into_iter().flat_map(|thing| self.covers(thing));
                overlays.extend(
                    spaces.filter(|&space| self.layout.terrain(space) < Some(*terrain)).map(|space| (space, *terrain)),
                );
            }
        });
        let ignored = self.ignored_by(viewer);
        if overlays.is_empty() && ignored.is_empty() {
            return None;
        }
        // Of two overlays on a space, the later and harsher one counts.
        overlays.sort_unstable();
        let mut arrangement = Arrangement { overlays, ..self.arrangement.clone() };
        for thing in ignored {
            match (thing, thing.object().and_then(|id| self.mission().map.object(id).partition)) {
                (_, Some(partition)) => arrangement.absent_partitions.insert(partition.index()),
                (Thing::Tile(_) | Thing::Space(_), _) => {
                    arrangement.overlays.extend(self.covers(thing).into_iter().map(|space| (space, Terrain::Open)))
                }
                _ => arrangement.overlays.retain(|overlay| !self.covers(thing).contains(&overlay.0)),
            }
        }
        Some(arrangement)
    }

    /// The map as this figure finds it.
    #[inline]
    pub(crate) fn view(&self, viewer: Option<FigureId>) -> View<'_> {
        let modified = self.is_at_issue(Topic::Terrain, viewer) || self.is_at_issue(Topic::Ignoring, viewer);
        match modified.then(|| self.arrangement_for(viewer)).flatten() {
            Some(arrangement) => Cow::Owned(self.mission().map.board.layout(&arrangement)),
            None => Cow::Borrowed(&self.layout),
        }
    }

    /// The map between two things, less the blocking terrain that either stands on or is walled in by (R19, R20).
    #[inline]
    fn view_between(&self, ends: [(Thing, &[SpaceId]); 2]) -> View<'_> {
        let viewer = ends[0].0.figure().or(ends[1].0.figure());
        let view = self.view(viewer);
        let occupants = ends.iter().filter(|(thing, _)| matches!(thing, Thing::Figure(_) | Thing::Object(_)));
        let spaces = occupants.flat_map(|(_, spaces)| spaces.iter().copied());
        let mut shut_in = spaces
            .filter(|&space| view.steps(space, Gait::Counting).next().is_none() && view.contains(space))
            .peekable();
        if shut_in.peek().is_none() {
            drop(shut_in);
            return view;
        }
        let mut arrangement = self.arrangement_for(viewer).unwrap_or_else(|| self.arrangement.clone());
        let blocking = |space: &SpaceId| view.terrain(*space) == Some(Terrain::Blocking);
        for space in shut_in {
            let beside = Compass::ALL.map(|side| view.step(space, side, Gait::Flying));
            let walled_in = beside.iter().flatten().all(blocking);
            let cleared = beside.into_iter().flatten().filter(|_| walled_in).chain([space]).filter(blocking);
            arrangement.overlays.extend(cleared.map(|space| (space, Terrain::Impassable)));
        }
        Cow::Owned(self.mission().map.board.layout(&arrangement))
    }

    /// R21. Nothing if there is no route.
    pub(crate) fn distance(&self, from: Thing, to: Thing) -> Option<u16> {
        let (starts, ends) = (self.covers(from), self.covers(to));
        let view = self.view_between([(from, &starts), (to, &ends)]);
        // A blocking space can never be picked as a space within some distance (R19).
        if matches!(to, Thing::Space(space) if !view.admits(space, Gait::Counting)) {
            return None;
        }
        starts
            .iter()
            .flat_map(|&start| ends.iter().map(move |&end| (start, end)))
            .filter_map(|(a, b)| view.distance(a, b))
            .min()
    }

    /// Sharing a space counts. Only the spaces along a door are adjacent to it (R42).
    pub(crate) fn is_adjacent(&self, a: Thing, b: Thing) -> bool {
        let (grid, under_a, under_b) = (&self.layout.grid, self.covers(a), self.covers(b));
        let touch = |x: SpaceId, y: SpaceId| {
            (grid.coord(x).x - grid.coord(y).x).abs() <= 1 && (grid.coord(x).y - grid.coord(y).y).abs() <= 1
        };
        if !under_a.iter().any(|&x| under_b.iter().any(|&y| touch(x, y))) {
            return false;
        }
        if self.is_on_edges(a) || self.is_on_edges(b) {
            return under_a.iter().any(|space| under_b.contains(space));
        }
        self.distance(a, b).is_some_and(|distance| distance <= 1)
    }

    pub(super) fn is_on_edges(&self, thing: Thing) -> bool {
        matches!(self.sort_of(thing), Sort::Door | Sort::Barrier)
    }

    pub(crate) fn sees(&self, viewer: Thing, seen: Thing) -> bool {
        self.sighted_space(viewer, &self.covers(viewer), seen, false).is_some()
    }

    /// The nearest space of `seen` that `viewer` can see from any of `eyes`.
    pub(crate) fn sighted_space(
        &self,
        viewer: Thing,
        eyes: &[SpaceId],
        seen: Thing,
        past_figures: bool,
    ) -> Option<SpaceId> {
        let (own, mut targets) = (self.covers(viewer), self.covers(seen));
        let view = self.view_between([(viewer, eyes), (seen, &targets)]);
        let adjacent =
            |from: SpaceId, to: SpaceId| from == to || view.steps(from, Gait::Counting).any(|step| step == to);
        if !targets.iter().any(|&to| eyes.iter().any(|&from| view.sees(from, to) || adjacent(from, to))) {
            return None;
        }
        let mut unseen = ThingList::new();
        self.each_modifier_on(viewer, Topic::Seeing, |kind, scope| {
            if let ModifierKind::Cannot(Ban::See(things)) = kind {
                unseen.extend(self.select(things, scope));
            }
        });
        if unseen.contains(&seen) {
            return None;
        }
        let mut open = own.clone();
        let clear = unseen.into_iter().chain(self.ignored_by(viewer.figure())).chain([seen]);
        open.extend(clear.filter(|thing| thing.figure().is_some()).flat_map(|figure| self.covers(figure)));
        let has = |thing: Thing, any: &[Keyword]| {
            thing.figure().is_some_and(|id| self.keywords(id).overlaps(crate::ids::Bits::of(any)))
        };
        let past_figures =
            past_figures || has(viewer, &[Keyword::Massive, Keyword::ClearSight]) || has(seen, &[Keyword::Massive]);
        let occupied = |space: SpaceId| self.crowd[space.index()][..3] != [0; 3] && !open.contains(&space);
        if self.is_on_edges(seen) {
            // A door fills only the empty spaces along it (R43).
            targets.retain(|space| !occupied(*space));
        }
        if targets.len() > 1 {
            targets.sort_by_key(|&to| eyes.iter().map(|&from| view.distances(from)[to.index()]).min());
        }
        let line = |from, to| {
            adjacent(from, to)
                || view.sees_past(from, to, |space| !past_figures && space != to && space != from && occupied(space))
        };
        targets.into_iter().find(|&to| eyes.iter().any(|&from| line(from, to)))
    }
}
