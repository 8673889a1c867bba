//! Line of sight between things, past other figures (R43, R45 to R49).

use crate::board::{Footprint, SpaceId};
use crate::engine::rules::interest::Topic;
use crate::engine::{Game, Thing, ThingList};
use crate::ids::Bits;
use crate::model::{Ban, Extent, Keyword, ModifierKind, Sightline};

impl Game<'_> {
    /// The figure on a space, or else the space. Sight is traced to the figure, which would otherwise hide its own
    /// space.
    pub(crate) fn occupant(&self, space: SpaceId) -> Thing {
        let stands = |&thing: &Thing| self.in_play(thing) && self.covers(thing).contains(&space);
        self.figure_ids()
            .map(Thing::Figure)
            .find(stands)
            .unwrap_or(Thing::Space(space))
    }

    pub(crate) fn sees(&self, viewer: Thing, seen: Thing) -> bool {
        let past_figures = self.sightline(viewer, seen) >= Some(Sightline::ThroughFigures);
        self.sighted_space(viewer, self.covers(viewer), seen, past_figures)
            .is_some()
    }

    /// The most that standing rules let `viewer` see `seen` through.
    #[inline]
    pub(crate) fn sightline(&self, viewer: Thing, seen: Thing) -> Option<Sightline> {
        let mut best = None;
        self.each_modifier_on(viewer, Topic::Seeing, |kind, scope| {
            if let ModifierKind::Sees(things, sightline) = kind
                && things
                    .as_ref()
                    .is_none_or(|things| self.includes(things, seen, scope, Extent::InPlay))
            {
                best = best.max(Some(*sightline));
            }
        });
        best
    }

    /// The nearest space of `seen` in a straight line, with the distance to it.
    pub(crate) fn straight_line(&self, eyes: &[SpaceId], seen: Thing) -> Option<(u16, SpaceId)> {
        let grid = &self.layout().grid;
        let mut nearest = None;
        for &to in self.covers(seen).iter().filter(|&&to| self.layout().contains(to)) {
            for &from in eyes {
                let (a, b) = (grid.coord(from), grid.coord(to));
                let line = (a.x.abs_diff(b.x).max(a.y.abs_diff(b.y)) as u16, to);
                nearest = Some(nearest.map_or(line, |nearest| line.min(nearest)));
            }
        }
        nearest
    }

    /// The spaces of the figures that `viewer` looks through, or `None` if a rule forbids `viewer` to see `seen`.
    #[inline(never)]
    fn seen_through(&self, viewer: Thing, seen: Thing) -> Option<Footprint> {
        let mut unseen = ThingList::new();
        self.each_modifier_on(viewer, Topic::Seeing, |kind, scope| {
            if let ModifierKind::Cannot(Ban::See(things)) = kind {
                unseen.extend(self.select(things, scope));
            }
        });
        if unseen.contains(&seen) {
            return None;
        }

        unseen.extend(self.ignored_by(viewer.figure()));
        Some(self.under_figures(&unseen))
    }

    /// A space of the figure `seen` that is next to an empty space which `viewer` can see from any of `eyes`.
    #[inline(never)]
    pub(in crate::engine) fn space_round_corner(
        &self,
        viewer: Thing,
        eyes: &[SpaceId],
        seen: Thing,
        past_figures: bool,
    ) -> Option<SpaceId> {
        let body = self.covers(seen.figure()?.into());
        let serves = |space: SpaceId| {
            self.may_be_within(1, body, &[space])
                && self.layout().contains(space)
                && self.caches.crowd()[space.index()] == [0; 4]
                && !self.has_sharer_on(Thing::Space(space))
                && self.is_adjacent(seen, Thing::Space(space))
                && self
                    .sighted_space(viewer, eyes, Thing::Space(space), past_figures)
                    .is_some()
        };
        let beside = self.layout().grid.spaces().find(|&space| serves(space))?;
        self.straight_line(&[beside], seen).map(|(_, space)| space)
    }

    /// The nearest space of `seen` that `viewer` can see from any of `eyes`.
    pub(crate) fn sighted_space(
        &self,
        viewer: Thing,
        eyes: &[SpaceId],
        seen: Thing,
        past_figures: bool,
    ) -> Option<SpaceId> {
        if self.sightline(viewer, seen) >= Some(Sightline::FromAnywhere) {
            self.seen_through(viewer, seen)?;
            return self.straight_line(eyes, seen).map(|(_, space)| space);
        }

        let own = self.covers(viewer);
        let targets = self.covers(seen);
        let view = self.view_between([(viewer, eyes), (seen, targets)]);
        let is_open_to = |&to: &SpaceId| eyes.iter().any(|&from| view.sees(from, to) || view.touches(from, to));
        if !targets.iter().any(is_open_to) {
            return None;
        }

        let is_impaired = self.has_rules_about(Topic::Seeing, viewer.figure())
            | self.has_rules_about(Topic::Ignoring, viewer.figure());
        let see_through = if is_impaired {
            self.seen_through(viewer, seen)?
        } else {
            Footprint::new()
        };

        let body = if seen.figure().is_some() { targets } else { &[] };
        let occupied = |space: SpaceId| {
            let is_empty = matches!(self.caches.crowd()[space.index()], [0, 0, 0, _]);
            !(is_empty || own.contains(&space) || body.contains(&space) || see_through.contains(&space))
        };
        let keywords = |thing: Thing| thing.figure().map(|id| self.keywords(id)).unwrap_or_default();
        let past_figures = past_figures
            || keywords(viewer).overlaps(Bits::of(&[Keyword::Massive, Keyword::ClearSight]))
            || keywords(seen).has(Keyword::Massive);

        // A door fills only the empty spaces along it (R43).
        let on_edges = self.is_on_edges(seen);
        let line = |from, to| {
            if past_figures {
                view.sees(from, to)
            } else {
                view.sees_past(from, to, |space| occupied(space) && space != to && space != from)
            }
        };

        let is_sighted = |to: &SpaceId| {
            !(on_edges && occupied(*to)) && eyes.iter().any(|&from| view.touches(from, *to) || line(from, *to))
        };
        if let [only] = targets {
            return Some(*only).filter(is_sighted);
        }

        let mut targets = Footprint::from_slice(targets);
        targets.sort_by_key(|&to| eyes.iter().map(|&from| view.distances(from)[to.index()]).min());
        targets.into_iter().find(is_sighted)
    }
}
