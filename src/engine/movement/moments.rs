//! The moments of a move that rules can wait for: entering, exiting, crossing an edge and stopping (R32, R164).

use crate::board::{Compass, Edge, Gait, Position, Size, SpaceId};
use crate::engine::rules::triggers::Circumstance;
use crate::engine::{Choice, FigureId, Game, Pace, Scope, Thing};
use crate::ids::Bits;
use crate::model::{Noun, Sort, Things, Timing};
use smallvec::SmallVec;

impl<'t> Game<'t> {
    /// Whether any rule may wait for this thing to meet one of these moments.
    #[inline(always)]
    pub(super) fn is_awaited(&self, thing: Thing, timings: &[Timing]) -> bool {
        let own = thing.figure().map(|id| self.figure(id).summary.own.timings);
        (self.caches.interests().all.timings | own.unwrap_or_default()).overlaps(Bits::of(timings))
    }

    /// Announces what a step does besides entering and exiting.
    #[cold]
    pub(super) fn raise_step(&mut self, thing: Thing, from: Position, to: Position, pace: Pace) {
        self.raise_in(Timing::Crosses, Some(thing), None, Circumstance::From(from));
        if pace != Pace::Pushed {
            self.raise_exit(Timing::ExitsVoluntarily, thing, from, to);
        }
    }

    /// Announces an exit, whose target is the first of the spaces that the thing has left.
    #[cold]
    pub(super) fn raise_exit(&mut self, timing: Timing, thing: Thing, from: Position, to: Position) {
        let after = self.footprint_at(thing, to);
        if let Some(&left) = self.footprint_at(thing, from).iter().find(|it| !after.contains(it)) {
            self.raise_in(timing, Some(thing), Some(Thing::Space(left)), Circumstance::From(from));
        }
    }

    /// Announces that a figure has stopped. If a rule has only broken the active figure's move off, its player may yet
    /// go on, so the announcement waits for that player's next choice.
    #[cold]
    pub(super) fn raise_stop(&mut self, thing: Thing, is_broken_off: bool) {
        if let Some(turn) = self.activation_of_mut(thing) {
            turn.under_way = is_broken_off;
            if is_broken_off {
                return;
            }
        }
        self.raise(Timing::EndsMove, Some(thing), None);
    }

    /// Ends a move that was broken off, if this choice is not a way to go on with it.
    #[inline]
    pub(in crate::engine) fn end_broken_move(&mut self, id: FigureId, choice: Choice) {
        let is_under_way = self.activation.as_ref().is_some_and(|turn| turn.under_way);
        if is_under_way && !matches!(choice, Choice::Go(_) | Choice::Move | Choice::Strain) {
            self.raise_stop(id.into(), false);
        }
    }

    fn footprint_at(&self, thing: Thing, at: Position) -> &'t [SpaceId] {
        let size = thing.figure().map_or(Size::SMALL, |id| self.figure(id).size);
        self.mission().map.board.grid.footprint(at, size)
    }

    /// Whether the mover has met a moment of movement at the place that a trigger names.
    pub(in crate::engine) fn has_moved_at(
        &self,
        timing: Timing,
        mover: Thing,
        circumstance: Circumstance,
        place: &Things,
        scope: &Scope,
    ) -> bool {
        let before = match circumstance {
            Circumstance::From(position) => self.footprint_at(mover, position),
            _ => &[],
        };
        let after = self.covers(mover);
        let mut members = self.select(place, scope);
        members.retain(|member| *member != mover);

        let is_of_spaces = matches!(place.noun, Noun::Every(sorts) if sorts.has(Sort::Space));
        match timing {
            Timing::EndsMove => members.iter().any(|&member| self.overlaps(mover, member)),
            Timing::Crosses => members.iter().any(|&member| self.crosses(before, after, member)),
            Timing::Enters if is_of_spaces && self.is_on_card(scope) => {
                members.iter().any(|&member| self.overlaps(mover, member))
            }
            Timing::Enters => self.gets_into(before, after, &members, place.marker().is_some()),
            _ => self.gets_into(after, before, &members, is_of_spaces),
        }
    }

    /// Whether going from one footprint to another gets into a place. A step within one area does not, unless it is
    /// judged `by_space`, but a step from one token to the next does.
    fn gets_into(&self, before: &[SpaceId], after: &[SpaceId], place: &[Thing], by_space: bool) -> bool {
        let mut was_inside = false;
        let mut is_inside = false;
        for &member in place {
            let is_on = |spaces: &[SpaceId]| spaces.iter().any(|&space| self.overlaps(Thing::Space(space), member));
            let (was, is) = (is_on(before), is_on(after));
            if matches!(member, Thing::Space(_) | Thing::Tile(_)) && !by_space {
                was_inside |= was;
                is_inside |= is;
            } else if is && !was {
                return true;
            }
        }
        is_inside && !was_inside
    }

    /// Whether a step crosses a door or a named edge. A large base crosses with its leading side, and a diagonal step
    /// only if there is no way round its corner that does not.
    fn crosses(&self, before: &[SpaceId], after: &[SpaceId], divider: Thing) -> bool {
        let (map, layout) = (&self.mission().map, self.layout());
        let Some(id) = divider.object().and_then(|id| map.object(id).partition) else {
            return false;
        };
        let partition = &map.board.partitions[id.index()];
        if let (&[from], &[to]) = (before, after)
            && layout.linked_to(from).contains(&to)
        {
            return partition
                .links()
                .iter()
                .any(|&link| link == (from, to) || link == (to, from));
        }

        let is_across = |from: SpaceId, side| partition.edges.contains(&Edge::of(layout.grid.coord(from), side));
        let beyond = |from: SpaceId, side| layout.grid.at(layout.grid.coord(from).towards(side));

        for &from in before {
            let enters = |side| beyond(from, side).is_some_and(|to| after.contains(&to) && !before.contains(&to));
            if Compass::ALL
                .into_iter()
                .any(|side| enters(side) && is_across(from, side))
            {
                return true;
            }
        }

        let (&[from], &[to]) = (before, after) else {
            return false;
        };
        for gait in [Gait::Walking, Gait::Flying] {
            let mut ways: SmallVec<[bool; 2]> = SmallVec::new();
            for first in Compass::ALL {
                let Some(middle) = layout.step(from, first, gait) else {
                    continue;
                };
                let second = Compass::ALL
                    .into_iter()
                    .find(|&side| layout.step(middle, side, gait) == Some(to));
                ways.extend(second.map(|second| is_across(from, first) || is_across(middle, second)));
            }
            if !ways.is_empty() {
                return !ways.contains(&false);
            }
        }
        false
    }
}
