//! Doors, tokens and tiles coming and going.

use crate::board::{Gait, SpaceId, TileId};
use crate::engine::frame::Frame;
use crate::engine::{FigureId, Game, Report, Status, Thing, Whereabouts};
use crate::model::{ObjectId, Side, Sort, Timing, Verb, Visibility};

impl Game<'_> {
    pub(in crate::engine) fn alter_object(&mut self, id: ObjectId, verb: Verb, actor: Option<Thing>) {
        let sort = self.mission().map.object(id).sort;
        let state = &mut self.pieces[id];
        let gone = matches!(state.whereabouts, Whereabouts::Discarded | Whereabouts::Destroyed);
        let was_on = state.on;

        match (verb, sort) {
            (Verb::Rebuild, Sort::Door | Sort::Barrier) if gone => {
                (state.on, state.damage) = (false, 0);
                self.set_whereabouts(id, Whereabouts::Placed);
            }
            _ if gone => return,
            (Verb::Open, Sort::Door) | (Verb::Activate, Sort::Point) if !was_on => state.on = true,
            (Verb::Close, Sort::Door) | (Verb::Deactivate, Sort::Point) if was_on => state.on = false,
            (Verb::Discard | Verb::Destroy, _) => {
                let whereabouts = if verb == Verb::Discard {
                    Whereabouts::Discarded
                } else {
                    Whereabouts::Destroyed
                };
                self.set_whereabouts(id, whereabouts);
                // Destroying a door counts as opening it (R44).
                self.pieces[id].on = sort == Sort::Door;
            }
            _ => return,
        }

        self.unsettled.note_change();
        self.report(|_| Report::Altered(id.into(), verb));
        if sort == Sort::Door && self.pieces[id].on != was_on {
            let timing = if was_on { Timing::Closes } else { Timing::Opens };
            let figure = actor.filter(|actor| actor.figure().is_some());
            self.raise(timing, figure, Some(id.into()));
        }
        self.update_partition(id);
    }

    /// Whether the object keeps the spaces that the map gives it: it lies along edges, or on several spaces.
    pub(in crate::engine) fn is_fixed(&self, id: ObjectId) -> bool {
        self.is_on_edges(id.into()) || self.mission().map.object(id).is_large()
    }

    /// Changes an object's whereabouts, remembering the space where it was.
    fn set_whereabouts(&mut self, id: ObjectId, whereabouts: Whereabouts) {
        if !self.is_fixed(id) {
            self.pieces[id].space = self.covers(id.into()).first().copied();
        }
        self.pieces[id].whereabouts = whereabouts;
        self.progress.count_development();
        self.unsettled.note_change();
    }

    fn update_partition(&mut self, id: ObjectId) {
        let Some(partition) = self.mission().map.object(id).partition else {
            return;
        };
        let absent = !self.pieces[id].stands(&self.mission().map.board.partitions[partition.index()]);
        if self.arrangement.absent_partitions.contains(partition.index()) != absent {
            self.arrangement_mut().absent_partitions.set(partition.index(), absent);
            self.lay_out();
        }
    }

    /// Switches to the layout of the present arrangement, and updates the figures whose tiles have come or gone.
    pub(super) fn lay_out(&mut self) {
        self.caches
            .set_layout(self.mission().map.board.layout(&self.arrangement));
        self.unsettled.note_change();
        self.progress.count_development();
        self.resolving.push(Frame::Explore);

        for id in self.figure_ids() {
            let figure = self.figure(id);
            let Some(position) = figure
                .position
                .filter(|_| matches!(figure.status, Status::OnMap | Status::Waiting))
            else {
                continue;
            };

            let shown = self.layout().contains(position.anchor);
            if shown != figure.on_map() {
                self.figure_mut(id).status = if shown { Status::OnMap } else { Status::Waiting };
            }

            // R41: a door that closes across a large figure pushes it aside.
            if shown
                && self.figure(id).size.is_large()
                && !self.layout().fits(position, self.figure(id).size, Gait::Flying)
            {
                self.displace(id);
            }
        }
    }

    pub(in crate::engine) fn set_hidden(&mut self, thing: Thing, hidden: bool) {
        let verb = if hidden { Verb::Conceal } else { Verb::Reveal };
        match thing {
            Thing::Tile(tile) if self.in_play(thing) == hidden => {
                self.arrangement_mut().absent_tiles.set(tile.index(), hidden);
                self.report(|_| Report::Altered(thing, verb));
                self.progress.count_interruption();
                self.lay_out();
            }
            Thing::Object(id) if self.pieces[id].concealed != hidden => {
                self.pieces[id].concealed = hidden;
                self.report(|_| Report::Altered(thing, verb));
                self.update_partition(id);
            }
            Thing::Figure(id) if hidden && self.figure(id).on_map() => {
                self.report(|_| Report::Altered(thing, verb));
                self.leave_map(id, Status::Concealed);
            }
            Thing::Figure(id) if !hidden && self.figure(id).status == Status::Concealed => self.displace(id),
            _ => {}
        }
    }

    /// Reveals one obscured tile that a Rebel figure is next to, and comes back for more.
    pub(in crate::engine) fn explore(&mut self) {
        let rebels = self
            .figure_ids()
            .filter(|&id| self.figure(id).on_map() && self.figure(id).side == Side::Rebel);
        let found = rebels.flat_map(|id| self.covers(id.into())).find_map(|&space| {
            let nearby = self.rule_index.obscured_nearby[space.index()].iter().copied();
            nearby
                .filter(|&tile| !self.in_play(Thing::Tile(tile)))
                .find(|&tile| self.would_touch(space, tile))
        });

        if let Some(tile) = found.filter(|_| self.running) {
            self.set_hidden(Thing::Tile(tile), false);
        }
    }

    /// Whether the space would be adjacent to the tile, were every obscured tile shown.
    fn would_touch(&self, space: SpaceId, tile: TileId) -> bool {
        let map = &self.mission().map;
        let mut arrangement = self.arrangement().clone();
        for id in map.tile_ids() {
            if map.tile(id).visibility == Visibility::Obscured {
                arrangement.absent_tiles.remove(id.index());
            }
        }

        let layout = map.board.layout(&arrangement);
        layout
            .steps(space, Gait::Counting)
            .any(|step| map.tile(tile).spaces.contains(step.index()))
    }

    pub(in crate::engine) fn claim(&mut self, id: ObjectId, side: Side) {
        if self.in_play(id.into()) || self.is_hidden(id.into()) {
            self.pieces[id].concealed = false;
            self.report(|_| Report::Claimed(id, side));
            self.set_whereabouts(id, Whereabouts::Claimed(side));
        }
    }

    pub(in crate::engine) fn pick_up(&mut self, figure: FigureId, object: ObjectId) {
        if !self.is_fixed(object) {
            self.set_whereabouts(object, Whereabouts::Carried(figure));
            self.pieces[object].concealed = false;
            self.report(|_| Report::Carries {
                figure,
                object,
                holds: true,
            });
        }
    }

    pub(in crate::engine) fn put_down(&mut self, figure: FigureId, object: ObjectId) {
        self.set_whereabouts(object, Whereabouts::Placed);
        self.report(|_| Report::Carries {
            figure,
            object,
            holds: false,
        });
    }

    pub(crate) fn carried_by(&self, figure: FigureId) -> impl Iterator<Item = ObjectId> {
        self.mission()
            .map
            .object_ids()
            .filter(move |&id| self.pieces[id].whereabouts == Whereabouts::Carried(figure))
    }

    /// A figure that is defeated or removed leaves what it carried where it stood (R91).
    pub(in crate::engine) fn drop_everything(&mut self, figure: FigureId) {
        while let Some(object) = { self.carried_by(figure).next() } {
            self.put_down(figure, object);
        }
    }
}
