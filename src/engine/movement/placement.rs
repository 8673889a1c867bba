//! Putting things down on, or as near as can be to, a place (R32, R36, R103 to R105).

use super::footing::Footing;
use crate::board::{Gait, Layout, Position, SpaceId};
use crate::engine::components::deploy::Site;
use crate::engine::frame::{Answer, Frame};
use crate::engine::{
    Choice, FigureId, Game, Pace, Question, Report, Scope, Stall, Status, Thing, ThingList, Whereabouts, Zone,
};
use crate::ids::Bits;
use crate::model::{Chooser, Extent, Noun, Side, Things, Verb};
use std::borrow::Cow;

/// How well a position suits a thing that is being put down. The least is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    distance: u32,
    spaces_outside_site: usize,
    /// Whether an object of the same name and sort already lies there.
    has_twin: bool,
}

impl<'t> Game<'t> {
    /// Runs the effect `place`. Things that are off the map are placed first, and things on the map make up the count.
    pub(in crate::engine) fn place_things(
        &mut self,
        chooser: Option<&Chooser>,
        count: Option<usize>,
        things: &Things,
        place: &Things,
        scope: &Scope,
    ) {
        let site = Site::anywhere_in(self.site_of(place, scope));
        let is_fixed = |thing: &Thing| thing.object().is_some_and(|id| self.is_fixed(id));
        let mut present = self.select(things, scope);
        present.retain(|thing| !is_fixed(thing));
        let named = !matches!(things.noun, Noun::Figures(_) | Noun::Every(_));
        let can_return = |thing: &Thing| match *thing {
            Thing::Object(id) => named || self.pieces[id].whereabouts == Whereabouts::Aside,
            Thing::Figure(id) => named && present.is_empty() && self.figure(id).status != Status::Withdrawn,
            Thing::Tile(_) | Thing::Space(_) => false,
        };

        let absent = self
            .select_within(things, scope, Extent::All)
            .into_iter()
            .filter(|thing| !present.contains(thing) && !is_fixed(thing));
        let mut first: ThingList = absent.filter(can_return).collect();

        first.sort_by_key(|thing| {
            thing
                .object()
                .is_none_or(|id| self.pieces[id].whereabouts != Whereabouts::Aside)
        });
        first.truncate(count.unwrap_or(usize::MAX));

        let side =
            |game: &Self, thing| chooser.map_or(Some(game.player_of(thing)), |chooser| game.decider(chooser, scope));
        match (count.map(|count| count - first.len()), present.first()) {
            (Some(0), _) => {}
            (Some(count), Some(&one)) if count < present.len() => {
                self.resolving.push(Frame::PlaceSome {
                    side: side(self, one),
                    things: Box::new(present),
                    count,
                    site: site.clone(),
                });
            }
            _ => first.extend(present),
        }

        for thing in first.into_iter().rev() {
            self.resolving.push(Frame::Place {
                thing,
                site: site.clone(),
                side: side(self, thing),
            });
        }
    }

    pub(in crate::engine) fn place_some(
        &mut self,
        mut things: Box<ThingList>,
        count: usize,
        site: Site,
        side: Option<Side>,
        answer: Answer,
    ) {
        let Some(Choice::Thing(thing)) = answer else {
            let frame = Frame::PlaceSome {
                things: things.clone(),
                count,
                site,
                side,
            };
            self.ask(frame, side, Question::WhichToPlace, |_, offers| {
                offers.extend(things.iter().copied().map(Choice::Thing))
            });
            return;
        };

        things.retain(|other| *other != thing);
        if count > 1 {
            self.resolving.push(Frame::PlaceSome {
                things,
                count: count - 1,
                site: site.clone(),
                side,
            });
        }
        self.resolving.push(Frame::Place { thing, site, side });
    }

    /// Asks a figure's player to move it to the nearest place where it may stand.
    pub(in crate::engine) fn displace(&mut self, id: FigureId) {
        let site = Site::anywhere_in(self.covers(id.into()).into());
        self.resolving.push(Frame::Place {
            thing: id.into(),
            site,
            side: Some(self.figure(id).side.player()),
        });
    }

    /// Whether the figure could stand with some of its base on `site` (R36).
    pub(in crate::engine) fn fits_on(&self, id: FigureId, site: &[SpaceId]) -> bool {
        let footing = self.footing_at(id.into(), site);
        let grid = &footing.view.grid;
        site.iter().any(|&space| {
            grid.positions_over(space, footing.mover.size)
                .any(|at| footing.can_be_placed(at))
        })
    }

    /// The footing that decides where a thing may be put down at `site`.
    fn footing_at(&self, thing: Thing, site: &[SpaceId]) -> Footing<'_, 't> {
        let map = &self.mission().map;
        let mut footing = self.footing(thing, Pace::Spaces);
        if thing.figure().is_none() {
            footing.mover.gait = Gait::Counting;
        }
        if !site.iter().any(|&space| footing.view.contains(space)) {
            // The site is not on the table yet, so the thing will wait there until the tile appears.
            let mut arrangement = self.arrangement().clone();
            for tile in site.iter().filter_map(|&space| map.tiles_over(space).next()) {
                arrangement.absent_tiles.remove(tile.index());
            }
            footing.view = Cow::Owned(map.board.layout(&arrangement));
        }
        footing
    }

    /// The legal positions nearest to `site`. A large base covers as much of it as it can.
    pub(in crate::engine) fn nearest_positions(&self, thing: Thing, site: &[SpaceId], offers: &mut Vec<Choice>) {
        let footing = self.footing_at(thing, site);
        let view = &footing.view;
        let size = footing.mover.size;
        let distances = match site {
            [] => return,
            [only] => Cow::Borrowed(view.distances(*only)),
            _ => Cow::Owned(view.spread(site, Gait::Counting)),
        };

        // Only a thing that must be put somewhere may land beyond walls and shut doors. Those spaces rank by
        // straight-line distance.
        let jumps = self.must_land(thing) || !site.iter().any(|&space| view.admits(space, Gait::Counting));
        let furthest = if jumps { u32::MAX } else { u32::from(u16::MAX) - 1 };
        let remoteness = |space: SpaceId| match distances[space.index()] {
            Layout::NO_ROUTE => {
                let (a, b) = (view.grid.coord(space), view.grid.coord(site[0]));
                u32::from(u16::MAX) + (a.x - b.x).unsigned_abs().max((a.y - b.y).unsigned_abs())
            }
            distance => distance.into(),
        };

        // A small figure nearly always finds room within a step, which rules out most of the map at once.
        let mut nearby = site
            .iter()
            .flat_map(|&space| view.steps(space, Gait::Counting).chain([space]));
        let has_room = !size.is_large() && nearby.any(|space| footing.can_be_placed(space.into()));

        let mut best = Rank {
            distance: if has_room { 1 } else { furthest },
            spaces_outside_site: usize::MAX,
            has_twin: true,
        };
        let is_near = |anchor: &SpaceId| !has_room || distances[anchor.index()] <= 1;
        for anchor in view.grid.spaces().filter(is_near) {
            for at in size.orientations().iter().map(|&turned| Position { anchor, turned }) {
                let spaces = view.grid.footprint(at, size);
                let distance = spaces.iter().map(|&space| remoteness(space)).min().unwrap_or(u32::MAX);
                if distance > best.distance || !footing.can_be_placed(at) {
                    continue;
                }

                let is_outside = |space: &&SpaceId| site.len() > 1 && distances[space.index()] > 0;
                let rank = Rank {
                    distance,
                    spaces_outside_site: spaces.iter().filter(is_outside).count(),
                    has_twin: self.has_twin_at(thing, at),
                };

                if rank < best {
                    offers.clear();
                    best = rank;
                }
                if rank == best {
                    offers.push(Choice::Go(at));
                }
            }
        }

        // A Massive figure may land on others, but does not by default.
        offers.sort_by_key(|offer| matches!(offer, Choice::Go(at) if !footing.is_clear(*at)));
    }

    /// Whether the thing must be given a place: it is an object, a hero who is off the map, or a figure that shares its
    /// space.
    fn must_land(&self, thing: Thing) -> bool {
        match thing {
            Thing::Figure(id) if self.figure(id).on_map() => !self.is_alone(id),
            Thing::Figure(id) => self.figure(id).is_hero,
            _ => true,
        }
    }

    /// Whether the thing is an object, and another of its name and sort lies there.
    #[inline]
    fn has_twin_at(&self, thing: Thing, at: Position) -> bool {
        let Thing::Object(id) = thing else { return false };
        let map = &self.mission().map;
        let is_twin = |other| {
            other != id
                && map.object(other).name == map.object(id).name
                && map.object(other).sort == map.object(id).sort
        };

        map.object_ids()
            .any(|other| is_twin(other) && self.position(other.into()) == Some(at))
    }

    pub(in crate::engine) fn place(&mut self, thing: Thing, site: Site, side: Option<Side>, answer: Answer) {
        let Some(Choice::Go(at)) = answer else {
            let spaces = site.spaces.clone();
            let asked = self.ask(
                Frame::Place { thing, site, side },
                side,
                Question::Place(thing),
                |game, offers| game.nearest_positions(thing, &spaces, offers),
            );
            if !asked && !spaces.is_empty() {
                self.report(|_| Report::NoRoom(thing));
            }
            return;
        };
        self.put_at(thing, at);
    }

    pub(in crate::engine) fn put_at(&mut self, thing: Thing, at: Position) {
        let from = self.position(thing).filter(|_| self.in_play(thing));
        let was_concealed = thing.object().is_some_and(|id| self.pieces[id].concealed);
        self.unsettled.note_change();
        match thing {
            Thing::Figure(id) => self.bring_on(id, at),
            Thing::Object(id) => {
                let state = &mut self.pieces[id];
                state.whereabouts = Whereabouts::Placed;
                state.concealed = false;
                if from.is_none() {
                    state.damage = 0;
                }
            }
            Thing::Tile(_) | Thing::Space(_) => return,
        }

        self.relocate(thing, at, from);
        self.report(|_| Report::Placed { thing, at });
        if was_concealed {
            self.report(|_| Report::Altered(thing, Verb::Reveal));
        }
        if let Thing::Figure(id) = thing
            && !self.footing(thing, Pace::Spaces).is_clear(at)
        {
            self.push_aside_figures_under(id);
        }
    }

    /// Puts a figure on the map, and its group's card on the table. A figure other than a hero loses its damage and
    /// conditions if it comes from off the map.
    fn bring_on(&mut self, id: FigureId, at: Position) {
        self.remove_from_crowd(id);
        let status = if self.layout().contains(at.anchor) {
            Status::OnMap
        } else {
            Status::Waiting
        };

        let figure = self.figure_mut(id);
        let fresh = !figure.is_fielded() && !figure.is_hero;
        if fresh {
            figure.damage = 0;
            figure.conditions = Bits::EMPTY;
            figure.activated = false;
            figure.incapacitated = false;
            figure.actions_due = 0;
            figure.movement_debt = 0;
        }

        figure.status = status;
        figure.position = Some(at);
        self.add_to_crowd(id);

        let group = self.figure(id).group;
        if self.group(group).zone != Zone::Table {
            self.group_mut(group).zone = Zone::Table;
            self.set_tokens(group, 1);
        }
        if fresh {
            self.refresh(id);
        }
        if self.figures().iter().filter(|figure| figure.is_fielded()).count() > crate::limits::FIGURES {
            self.progress.give_up(Stall::TooManyFigures);
        }
    }
}
