//! Moving and pushing, a step at a time (R24 to R40).

use crate::board::{Path, Position};
use crate::engine::frame::{Answer, Frame};
use crate::engine::rules::triggers::Circumstance;
use crate::engine::{
    Choice, FigureId, Game, ObjectState, Question, Refusal, Report, Status, Thing, ThingList, Whereabouts,
};
use crate::model::{Deed, Side, Timing};

/// The index in a space's entry of `Caches::crowd` for incapacitated figures, which only keep others from stopping
/// there.
const INCAPACITATED: usize = 3;

/// A budget that no route exceeds, with room left for the dearest step.
pub(in crate::engine) const ANY_DISTANCE: u16 = u16::MAX - 3;

/// The way in which a thing moves, which decides what its steps cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pace {
    /// The thing spends movement points, and pays extra for terrain and hostile figures.
    Points,
    /// The thing moves a number of spaces, at no extra cost (R30).
    Spaces,
    /// The thing is pushed, against its will (R31).
    Pushed,
}

/// Movement that must be used at once.
#[derive(Clone, Copy, Debug)]
pub(in crate::engine) struct Journey {
    pub thing: Thing,
    pub budget: u16,
    pub pace: Pace,
    pub side: Option<Side>,
}

/// A move that is under way.
#[derive(Clone, Debug)]
pub(in crate::engine) struct Walk {
    thing: Thing,
    at: Position,
    path: Path,
    /// The granted movement that pays for the walk. With `None`, the activation's movement points pay.
    journey: Option<Journey>,
    /// The count of interruptions when the path was chosen.
    interruptions: u32,
}

impl Game<'_> {
    pub(crate) fn position(&self, thing: Thing) -> Option<Position> {
        match thing {
            Thing::Figure(id) => self.figure(id).position,
            Thing::Object(id) => self.pieces[id]
                .space
                .filter(|_| self.pieces[id].whereabouts == Whereabouts::Placed)
                .map(Position::from),
            Thing::Tile(_) | Thing::Space(_) => None,
        }
    }

    /// Counts a figure into `Caches::crowd`, if the figure stands on the map.
    #[inline]
    pub(in crate::engine) fn add_to_crowd(&mut self, id: FigureId) {
        self.count_in_crowd(id, true);
    }

    /// Undoes [`Self::add_to_crowd`]. It must come before a change to the figure's position, side or status.
    #[inline]
    pub(in crate::engine) fn remove_from_crowd(&mut self, id: FigureId) {
        self.count_in_crowd(id, false);
    }

    fn count_in_crowd(&mut self, id: FigureId, present: bool) {
        let figure = self.figure(id);
        let entry = if figure.incapacitated {
            INCAPACITATED
        } else {
            figure.side as usize
        };

        if matches!(figure.status, Status::OnMap | Status::Waiting) && !figure.shares_space {
            self.caches.count_figure(self.covers(id.into()), entry, present);
        }
    }

    /// Whether a thing is in play, or is an object that lies concealed on the map and so can be moved unseen.
    #[inline]
    pub(in crate::engine) fn is_movable(&self, thing: Thing) -> bool {
        self.in_play(thing)
            || thing.object().is_some() && self.position(thing).is_some_and(|at| self.layout().contains(at.anchor))
    }

    /// Whether a thing may leave its space at this pace.
    pub(crate) fn can_travel(&self, thing: Thing, pace: Pace) -> Result<(), Refusal> {
        if !self.is_movable(thing) {
            return Err(Refusal::NotInPlay);
        }
        if pace == Pace::Pushed {
            self.may(thing, Deed::BePushed)?;
            if thing.figure().is_some() {
                return Ok(());
            }
        }
        if self
            .activation
            .as_ref()
            .is_some_and(|turn| turn.halted && Thing::Figure(turn.figure) == thing)
        {
            return Err(Refusal::Halted);
        }
        self.may(thing, Deed::Move)
    }

    pub(in crate::engine) fn destinations(&self, thing: Thing, budget: u16, pace: Pace, offers: &mut Vec<Choice>) {
        let Some(from) = self.position(thing) else { return };
        if budget == 0 || self.can_travel(thing, pace).is_err() {
            return;
        }

        let footing = self.footing(thing, pace);
        for (to, _) in footing.routes(from, budget, None).iter().skip(1) {
            if footing.can_stop(to) {
                offers.push(Choice::Go(to));
            }
        }
    }

    pub(in crate::engine) fn plan_walk(
        &self,
        thing: Thing,
        to: Position,
        budget: u16,
        journey: Option<Journey>,
    ) -> Result<Walk, Refusal> {
        let pace = journey.map_or(Pace::Points, |journey| journey.pace);
        self.can_travel(thing, pace)?;

        let from = self.position(thing).ok_or(Refusal::NotInPlay)?;
        let footing = self.footing(thing, pace);
        if from == to {
            return Err(Refusal::AlreadyThere);
        }
        if !footing.can_stop(to) {
            return Err(Refusal::Occupied);
        }

        let path = footing.routes(from, budget, Some(to)).path_to(to).ok_or_else(|| {
            let needs = footing
                .routes(from, ANY_DISTANCE, Some(to))
                .iter()
                .find(|stop| stop.0 == to);
            needs.map_or(Refusal::NoRoute, |(_, needs)| Refusal::TooFar { needs, has: budget })
        })?;

        Ok(Walk {
            thing,
            at: from,
            path,
            journey,
            interruptions: self.progress.interruptions(),
        })
    }

    pub(in crate::engine) fn travel(&mut self, journey: Journey, answer: Answer) {
        let Journey {
            thing,
            budget,
            pace,
            side,
        } = journey;

        match answer {
            Some(Choice::Go(to)) => {
                if let Ok(walk) = self.plan_walk(thing, to, budget, Some(journey)) {
                    self.resolving.push(Frame::Walk(walk));
                }
            }
            Some(_) => {}
            None => {
                self.ask(
                    Frame::Travel(journey),
                    side,
                    Question::Travel { thing, budget, pace },
                    |game, offers| {
                        game.destinations(thing, budget, pace, offers);
                        offers.push(Choice::Done);
                    },
                );
            }
        }
    }

    /// Walks on for as long as no step sets anything off.
    pub(in crate::engine) fn walk(&mut self, mut walk: Walk) {
        let depth = self.resolving.depth();
        while self.take_step(&mut walk) {
            if !self.unsettled.is_empty() || self.resolving.depth() > depth {
                return self.resolving.insert(depth, Frame::Walk(walk));
            }
        }
    }

    /// Takes one step, unless the way has closed or a rule has fired since the player chose it. Says whether it did.
    #[inline(always)]
    fn take_step(&mut self, walk: &mut Walk) -> bool {
        let thing = walk.thing;
        let from = walk.at;
        if !self.is_movable(thing) || self.position(thing) != Some(from) {
            return false;
        }

        let pace = walk.journey.map_or(Pace::Points, |journey| journey.pace);
        let turn = self.activation.as_ref().filter(|turn| !turn.cut_short);
        let budget = walk
            .journey
            .map_or(turn.map_or(0, |turn| turn.movement), |journey| journey.budget);
        let footing = self.footing(thing, pace);
        let interrupted = walk.interruptions != self.progress.interruptions();
        let alone = footing.is_clear(from);
        let may_stop = footing.can_stop(from);

        let still_open = |to: &Position| {
            let mut found = false;
            footing
                .mover
                .each_step(&footing.view, from, |step| found |= step == *to);
            found && (walk.journey.is_some() || !alone || !may_stop)
        };

        let has_further = !walk.path.is_empty();
        let next = walk
            .path
            .pop()
            .filter(|to| !interrupted || still_open(to) && self.can_travel(thing, pace).is_ok());
        let priced = next.and_then(|to| Some((to, footing.price(to)?)));
        let Some((to, price)) = priced.filter(|&(_, price)| price <= budget) else {
            self.end_walk(walk, alone, may_stop);
            if pace != Pace::Pushed && self.is_awaited(thing, &[Timing::EndsMove]) {
                self.raise_stop(thing, has_further && walk.journey.is_none() && budget > 0);
            }
            return false;
        };

        self.pay_for_step(walk, to, price);
        self.report(|_| Report::Steps { thing, from, to });
        self.relocate(thing, to, Some(from));
        if self.is_awaited(thing, &[Timing::ExitsVoluntarily, Timing::Crosses]) {
            self.raise_step(thing, from, to, pace);
        }
        true
    }

    #[inline(always)]
    fn pay_for_step(&mut self, walk: &mut Walk, to: Position, price: u16) {
        if let Some(turn) = self.activation_of_mut(walk.thing) {
            turn.spaces_moved = turn.spaces_moved.saturating_add(1);
            if walk.journey.is_none() {
                turn.movement -= price;
                turn.last_step = Some(to);
            }
        }

        if let Some(journey) = &mut walk.journey {
            journey.budget -= price;
        }
        walk.at = to;
    }

    /// Offers what is left of a journey, and parts figures that have ended up in one space.
    #[inline(always)]
    fn end_walk(&mut self, walk: &Walk, alone: bool, may_stop: bool) {
        if let Some(journey) = walk.journey
            && journey.budget > 0
            && journey.side.is_some()
            && alone
            && may_stop
        {
            self.resolving.push(Frame::Travel(journey));
        }

        match walk.thing.figure() {
            Some(id) if !may_stop => self.displace(id),
            // The rules for the end of the move come first, while the other figures are still underfoot.
            Some(id) if !alone => self.resolving.push(Frame::PushAside(id)),
            _ => {}
        }
    }

    /// Puts a thing that is on the map somewhere else, which counts as entering (R32).
    pub(in crate::engine) fn relocate(&mut self, thing: Thing, to: Position, from: Option<Position>) {
        let circumstance = from.map_or(Circumstance::None, Circumstance::From);
        if self.watches_positions() {
            self.unsettled.note_movement();
        }

        if self.is_awaited(thing, &[Timing::Exits])
            && let Some(from) = from
        {
            self.raise_exit(Timing::Exits, thing, from, to);
        }

        let is_awaited = |id| {
            self.rule_index.awaits_figures
                || self.caches.interests().any_listens_for(Timing::Enters)
                || self.figure(id).summary.own.timings.has(Timing::Enters)
        };

        let is_unseen = || thing.object().is_some_and(|id| self.pieces[id].concealed);
        if thing.figure().map_or_else(|| !is_unseen(), is_awaited) {
            self.raise_in(Timing::Enters, Some(thing), None, circumstance);
        }
        match thing {
            Thing::Figure(id) => self.relocate_figure(id, to, circumstance),
            Thing::Object(id) => self.pieces[id].space = Some(to.anchor),
            Thing::Tile(_) | Thing::Space(_) => {}
        }
    }

    #[inline(always)]
    fn relocate_figure(&mut self, id: FigureId, to: Position, circumstance: Circumstance) {
        self.remove_from_crowd(id);
        self.pieces[id].position = Some(to);
        self.add_to_crowd(id);

        // Tiles are revealed once all the figures that are being put down together have their places.
        if self.figure(id).side == Side::Rebel && !self.rule_index.obscured_nearby[to.anchor.index()].is_empty() {
            let frames = self.resolving.frames();
            let below_placements = frames.iter().rposition(|frame| !matches!(frame, Frame::Place { .. }));
            let depth = below_placements.map_or(0, |index| index + 1);
            self.resolving.insert(depth, Frame::Explore);
        }

        // The objects that the figure carries enter with it.
        let is_carried = |object: &ObjectState| object.whereabouts == Whereabouts::Carried(id);
        if self.caches.interests().all.timings.has(Timing::Enters) && self.objects().iter().any(is_carried) {
            let load: ThingList = self.carried_by(id).map(Thing::Object).collect();
            for object in load {
                self.raise_in(Timing::Enters, Some(object), None, circumstance);
            }
        }
    }

    /// R40: a Massive figure that stops on others pushes them aside, its own side first, and moves no further.
    pub(in crate::engine) fn push_aside_figures_under(&mut self, id: FigureId) {
        let mut under: Vec<FigureId> = self
            .figure_ids()
            .filter(|&other| !self.figure(other).shares_space)
            .filter(|&other| other != id && self.figure(other).on_map() && self.overlaps(id.into(), other.into()))
            .collect();
        under.sort_by_key(|&other| self.figure(other).side == self.figure(id).side);

        if !under.is_empty()
            && let Some(turn) = self.activation_of_mut(id)
        {
            turn.halted = true;
        }
        for other in under {
            self.displace(other);
        }
    }
}
