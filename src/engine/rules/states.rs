//! Whether a thing is in a state that the language has a word for, such as `wounded` or `open`.

use crate::board::SpaceId;
use crate::engine::{FigureId, Game, Holder, Scope, Status, Thing, Whereabouts, Zone};
use crate::model::{Affiliation, Deck, Side, Sort, State, Visibility};

impl Game<'_> {
    pub(super) fn is(&self, thing: Thing, state: State, scope: &Scope) -> bool {
        let map = &self.mission().map;
        let tiles = || self.covers(thing).iter().flat_map(|&space| map.tiles_over(space));
        let is_obscured = |tile| map.tile(tile).visibility == Visibility::Obscured && !self.in_play(Thing::Tile(tile));
        match (state, thing) {
            (State::Revealed, _) => !self.is_hidden(thing),
            (State::Obscured, Thing::Tile(tile)) => is_obscured(tile),
            (State::Obscured, _) => self.is_hidden(thing) && tiles().any(is_obscured),
            (State::Concealed, Thing::Object(id)) if self.pieces[id].concealed => self.is_hidden(thing),
            (State::Concealed, _) => self.is_hidden(thing) && !self.is(thing, State::Obscured, scope),
            (_, Thing::Tile(tile)) if state.is_of_the_ground() => map.tile(tile).is(state),
            (State::Exterior, _) => !self.is(thing, State::Interior, scope),
            _ if state.is_of_the_ground() => self.covers(thing).iter().any(|&space| self.is_ground(space, state)),
            (State::Other, _) => scope.bearer().map(Thing::Figure) != Some(thing),
            (State::Struck, _) => self.attack().is_some_and(|attack| attack.struck.contains(&thing)),
            (State::Empty, Thing::Space(space)) => {
                self.caches.crowd()[space.index()] == [0; 4] && !self.has_sharer_on(thing)
            }
            (State::Friendly | State::Hostile, Thing::Space(space)) => {
                let side = self
                    .owner(scope)
                    .map(|own| if state == State::Friendly { own } else { own.rival() });
                side.and_then(|side| self.zone_of(side))
                    .is_some_and(|zone| zone.spaces.contains(space.index()))
            }
            (_, Thing::Figure(id)) => self.figure_is(id, state, scope),
            (_, Thing::Object(id)) => {
                let object = &self.pieces[id];
                let sort = map.object(id).sort;
                match state {
                    State::Open => sort == Sort::Door && object.on,
                    State::Closed => sort == Sort::Door && !object.on,
                    State::Active => sort == Sort::Point && object.on,
                    State::Inactive => sort == Sort::Point && !object.on,
                    State::Locked => !object.locked.is_empty(),
                    State::Discarded => object.whereabouts == Whereabouts::Discarded,
                    State::Destroyed => object.whereabouts == Whereabouts::Destroyed,
                    State::Carried => matches!(object.whereabouts, Whereabouts::Carried(_)),
                    State::Claimed => matches!(object.whereabouts, Whereabouts::Claimed(_)),
                    _ => false,
                }
            }
            _ => false,
        }
    }

    /// Whether a state of the ground is true of a space. Of several tiles that can lie there, the one on the table counts.
    pub(crate) fn is_ground(&self, space: SpaceId, state: State) -> bool {
        let map = &self.mission().map;
        let counts = |tile| self.in_play(Thing::Tile(tile)) || !self.layout().contains(space);
        map.tiles_over(space)
            .any(|tile| map.tile(tile).is(state) && counts(tile))
    }

    fn figure_is(&self, id: FigureId, state: State, scope: &Scope) -> bool {
        let figure = self.figure(id);
        let profile = || self.rule_index.profile(figure.card);
        let defeated = figure.wounded || figure.status == Status::Defeated;
        match state {
            State::Healthy => !defeated,
            State::Defeated => defeated,
            State::Wounded => figure.wounded,
            State::Withdrawn => figure.status == Status::Withdrawn || figure.incapacitated && figure.is_hero,
            State::Incapacitated => figure.incapacitated,
            State::Escaped => figure.status == Status::Escaped,
            State::Deployed => figure.on_map(),
            State::Elite => profile().elite,
            State::Regular => !figure.is_hero && !profile().elite,
            State::Ready => self.group(figure.group).tokens > 0,
            State::Exhausted => self.group(figure.group).tokens == 0,
            // No figure is friendly to one that its enemy attacks with (R161).
            State::Friendly | State::Hostile if self.is_estranged(id, scope) => {
                state == State::Hostile && figure.side != Side::Neutral
            }
            State::Friendly => self.owner(scope) == Some(figure.side),
            State::Hostile => self.owner(scope).and_then(Side::opponent) == Some(figure.side),
            State::Small => !figure.size.is_large(),
            State::Large => figure.size.is_large(),
            State::Unique => profile().unique,
            State::Mercenary => profile().affiliation == Affiliation::Mercenary,
            State::Attached => self.held().iter().any(|held| {
                held.holder == Holder::Group(figure.group) && self.mission().card(held.card).deck != Deck::Form
            }),
            State::Undeployed => matches!(self.group(figure.group).zone, Zone::Hand | Zone::Reserved),
            State::Unaware => self.is_unaware(id, scope),
            State::Harmed => figure
                .conditions
                .positions()
                .any(|index| self.mission().catalog.conditions[index].harmful),
            _ => false,
        }
    }
}
