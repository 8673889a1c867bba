//! What a step costs one thing at this moment, and where it may stop (R26 to R28, R38, R39).

use super::geometry::LayoutFor;
use crate::board::{Footprint, Gait, Layout, Mover, Position, Routes, Size, SpaceId, Terrain};
use crate::engine::{FigureId, Game, Pace, Status, Thing};
use crate::model::{Keyword, State};
use std::borrow::Cow;

/// The costs and obstacles of movement for one thing at this moment.
pub(crate) struct Footing<'g, 't> {
    game: &'g Game<'t>,
    pub view: LayoutFor<'g>,
    pub mover: Mover,
    /// The spaces that the figure stands in now.
    own: &'t [SpaceId],
    figure: Option<FigureId>,
    /// Whether the thing may stop where a figure is.
    shares_space: bool,
    slowed_by_terrain: bool,
    /// Whether the thing spends movement points on a map where a rule may add to their cost.
    pays_surcharges: bool,
    /// Whether a rule may keep the thing from stopping somewhere.
    minds_stops: bool,
    /// The side whose figures cost extra to move through, as an index into a space's entry of `Caches::crowd`.
    slowed_by: Option<usize>,
    /// The spaces of the figures that the moving figure ignores.
    ignored: Footprint,
    massive: bool,
}

impl Footing<'_, '_> {
    /// What entering a position costs, if it can be entered.
    #[inline(always)]
    pub(crate) fn price(&self, to: Position) -> Option<u16> {
        if !self.mover.size.is_large() && !self.massive {
            return Some(self.price_of(&[to.anchor]));
        }
        let spaces = self.view.grid.footprint(to, self.mover.size);
        (!self.massive || self.suits_massive(spaces)).then(|| self.price_of(spaces))
    }

    #[inline(always)]
    fn price_of(&self, spaces: &[SpaceId]) -> u16 {
        let rough = |&space: &SpaceId| self.slowed_by_terrain && self.view.terrain(space) == Some(Terrain::Difficult);
        let contested = |space: &SpaceId| {
            self.slowed_by
                .is_some_and(|side| self.game.caches.crowd()[space.index()][side] > 0)
                && !self.ignored.contains(space)
        };
        let surcharge = if self.pays_surcharges {
            self.surcharge(spaces)
        } else {
            0
        };
        1 + u16::from(spaces.iter().any(rough)) + u16::from(spaces.iter().any(contested)) + surcharge
    }

    #[cold]
    fn surcharge(&self, spaces: &[SpaceId]) -> u16 {
        let surcharges = spaces.iter().map(|&space| self.view.features(space).surcharge);
        surcharges.max().unwrap_or(0).into()
    }

    #[cold]
    fn forbids_stopping(&self, at: Position) -> bool {
        let spaces = self.view.grid.footprint(at, self.mover.size);
        spaces.iter().any(|&space| self.view.features(space).forbids_stopping)
    }

    /// Whether a Massive figure may enter these spaces: it cannot go indoors, or onto another Massive figure (R39).
    fn suits_massive(&self, spaces: &[SpaceId]) -> bool {
        let game = self.game;
        let indoors = |&space: &SpaceId| {
            !self.own.contains(&space) && game.is_ground(space, State::Interior) && !self.is_let_into(space)
        };
        let in_the_way = |id| {
            Some(id) != self.figure
                && game.figure(id).on_map()
                && game.keywords(id).has(Keyword::Massive)
                && game.covers(id.into()).iter().any(|s| spaces.contains(s))
        };
        !spaces.iter().any(indoors) && !game.figure_ids().any(in_the_way)
    }

    /// Whether a rule has the figure ignore the space or its tile, which lets a Massive figure indoors.
    fn is_let_into(&self, space: SpaceId) -> bool {
        let is_its_ground = |thing: &Thing| {
            matches!(thing, Thing::Tile(_) | Thing::Space(_)) && self.game.overlaps(*thing, Thing::Space(space))
        };
        self.game.may_see_otherwise(self.figure) && self.game.ignored_by(self.figure).iter().any(is_its_ground)
    }

    /// Whether no other figure is there. A token shares any space.
    #[inline(always)]
    pub(crate) fn is_clear(&self, at: Position) -> bool {
        let free = |space: SpaceId| match self.game.caches.crowd()[space.index()] {
            [0, 0, 0, 0] => true,
            crowd => crowd.iter().sum::<u8>() == u8::from(self.own.contains(&space)),
        };

        if self.shares_space {
            true
        } else if self.mover.size.is_large() {
            self.view.grid.footprint(at, self.mover.size).iter().copied().all(free)
        } else {
            free(at.anchor)
        }
    }

    #[inline(always)]
    pub(crate) fn can_stop(&self, at: Position) -> bool {
        (self.massive || self.is_clear(at)) && !(self.minds_stops && self.forbids_stopping(at))
    }

    pub(crate) fn can_be_placed(&self, at: Position) -> bool {
        self.view.fits(at, self.mover.size, self.mover.gait) && self.can_stop(at) && self.price(at).is_some()
    }

    /// [`Self::price`] with no branch, for the usual base: of one space, and ignoring no figure.
    #[inline(always)]
    fn plain_price(&self) -> Option<impl Fn(SpaceId) -> u16> {
        let layout: &Layout = &self.view;
        let crowd = self.game.caches.crowd();
        // The remainder spares a bounds check at each step.
        let side = self.slowed_by.unwrap_or(0) % 4;
        let slowed_by_terrain = self.slowed_by_terrain;
        let slowed_by_enemies = self.slowed_by.is_some();
        if self.mover.size.is_large() || self.massive || !self.ignored.is_empty() || self.minds_stops {
            return None;
        }

        Some(move |to: SpaceId| {
            let rough = slowed_by_terrain & (layout.terrain(to) == Some(Terrain::Difficult));
            1 + u16::from(rough) + u16::from(slowed_by_enemies & (crowd[to.index()][side] > 0))
        })
    }

    pub(crate) fn routes(&self, from: Position, budget: u16, goal: Option<Position>) -> Routes {
        let layout: &Layout = &self.view;
        // A size that is known here lets the compiler drop the code for large bases.
        let small = Mover {
            size: Size::SMALL,
            ..self.mover
        };

        match self.plain_price() {
            Some(price) => Routes::search(layout, small, from, budget, goal, |to| Some(price(to.anchor))),
            None => Routes::search(layout, self.mover, from, budget, goal, |to| self.price(to)),
        }
    }

    /// Every position but `from` where the thing could stop, with the cost of getting there, in no set order.
    pub(crate) fn stops(&self, from: Position, budget: u16) -> Vec<(Position, u16)> {
        let mut stops = Vec::with_capacity(128);
        match self.plain_price() {
            Some(price) => self
                .view
                .flood(self.mover.gait, from.anchor, budget, price, |to, cost| {
                    if self.shares_space || self.game.caches.crowd()[to.index()] == [0; 4] {
                        stops.push((to.into(), cost));
                    }
                }),
            None => stops.extend(
                self.routes(from, budget, None)
                    .iter()
                    .skip(1)
                    .filter(|stop| self.can_stop(stop.0)),
            ),
        }
        stops
    }
}

impl<'t> Game<'t> {
    pub(crate) fn footing(&self, thing: Thing, pace: Pace) -> Footing<'_, 't> {
        let figure = thing.figure();
        let keywords = figure.map(|id| self.keywords(id)).unwrap_or_default();
        let flies = keywords.has(Keyword::Mobile) || keywords.has(Keyword::Massive);
        let surcharged = pace == Pace::Points && !flies;
        let gait = if flies && pace != Pace::Pushed {
            Gait::Flying
        } else {
            Gait::Walking
        };

        let enemy = figure
            .and_then(|id| self.figure(id).side.opponent())
            .filter(|_| surcharged && !keywords.has(Keyword::Nimble));
        let is_down = |id: &FigureId| matches!(self.figure(*id).status, Status::OnMap | Status::Waiting);

        // Only a standing rule adds a surcharge or forbids stopping, and that gives the figure a layout of its own.
        let view = self.layout_for(figure);
        let is_hindered = matches!(view, Cow::Owned(_)) && view.has_features();

        Footing {
            game: self,
            view,
            pays_surcharges: is_hindered && pace == Pace::Points,
            minds_stops: is_hindered,
            mover: figure.map_or(Mover::TOKEN, |id| Mover {
                size: self.figure(id).size,
                gait,
                may_turn: pace == Pace::Points,
            }),
            own: figure
                .filter(is_down)
                .map(|id| self.covers(id.into()))
                .unwrap_or_default(),
            figure,
            shares_space: figure.is_none_or(|id| self.figure(id).shares_space),
            slowed_by_terrain: surcharged && !keywords.has(Keyword::SureFooted),
            slowed_by: enemy.map(|side| side as usize),
            ignored: if self.may_see_otherwise(figure) {
                self.under_figures(&self.ignored_by(figure))
            } else {
                Footprint::new()
            },
            massive: keywords.has(Keyword::Massive),
        }
    }
}
