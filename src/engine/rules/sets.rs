//! Which things a set holds right now.

use crate::board::{Footprint, SpaceId};
use crate::engine::{FigureId, Game, HeldId, Scope, Status, Thing, ThingList, Whereabouts};
use crate::model::{
    Binding, Extent, FigureClass, Filter, Keyword, Noun, Relation, Side, Sort, State, Things, spaces_in,
};

impl Game<'_> {
    #[inline]
    pub(crate) fn select(&self, things: &Things, scope: &Scope) -> ThingList {
        self.select_within(things, scope, Extent::InPlay)
    }

    /// The members of a set, looking at least as far as `extent`.
    #[inline(always)]
    pub(crate) fn select_within(&self, things: &Things, scope: &Scope, extent: Extent) -> ThingList {
        let mut list = ThingList::new();
        match things.noun {
            // Most sets on cards are a bare `self` or `target`.
            Noun::Bound(binding) if things.filters.is_empty() => {
                if let Some(it) = self.bound(binding, scope) {
                    list.push(it);
                }
            }
            _ => self.fill(things, scope, extent.max(things.extent), &mut list),
        }
        list
    }

    fn fill(&self, things: &Things, scope: &Scope, extent: Extent, list: &mut ThingList) {
        self.gather(&things.noun, scope, extent, list);
        for filter in &things.filters {
            self.retain(list, filter, scope, self.uses_last_places(things, extent));
        }
    }

    /// Whether things out of play count as being where they last were.
    pub(in crate::engine) fn uses_last_places(&self, things: &Things, extent: Extent) -> bool {
        extent.max(things.extent) >= Extent::Known || matches!(things.noun, Noun::Bound(_))
    }

    #[inline(always)]
    pub(crate) fn includes(&self, things: &Things, thing: Thing, scope: &Scope, extent: Extent) -> bool {
        match things.noun {
            Noun::Bound(Binding::Bearer) if things.filters.is_empty() => {
                scope.bearer().map(Thing::Figure) == Some(thing)
            }
            _ => self.is_member(things, thing, scope, extent.max(things.extent)),
        }
    }

    fn is_member(&self, things: &Things, thing: Thing, scope: &Scope, extent: Extent) -> bool {
        let named = match &things.noun {
            Noun::Bound(binding) => self.bound(*binding, scope) == Some(thing),
            Noun::Union(parts) => parts.iter().any(|part| self.includes(part, thing, scope, extent)),
            noun => self.names(noun, thing) && self.is_present(thing, extent),
        };

        named
            && things
                .filters
                .iter()
                .all(|filter| self.passes(thing, filter, scope, self.uses_last_places(things, extent)))
    }

    /// The spaces of a destination. What is named stands for where it last was, or where it will appear.
    pub(crate) fn site_of(&self, place: &Things, scope: &Scope) -> Footprint {
        let mut members = self.select(place, scope);
        if members.is_empty() && !matches!(place.noun, Noun::Figures(_) | Noun::Every(_)) {
            members = self.select_within(place, scope, Extent::Known);
        }

        let mut spaces: Footprint = members
            .into_iter()
            .flat_map(|member| self.covers(member))
            .copied()
            .collect();
        spaces.sort_unstable();
        spaces.dedup();
        spaces
    }

    fn bound(&self, binding: Binding, scope: &Scope) -> Option<Thing> {
        match binding {
            Binding::Actor => scope.actor,
            Binding::Target => scope.target,
            Binding::Bearer => scope.bearer().map(Thing::Figure),
            Binding::TargetSpace => self.attack().map(|attack| Thing::Space(attack.space)),
            Binding::Local(local) => scope.locals[local.index()],
        }
    }

    /// Adds what a noun names, before any filter.
    pub(in crate::engine) fn gather(&self, noun: &Noun, scope: &Scope, extent: Extent, list: &mut ThingList) {
        let map = &self.mission().map;
        let named = |thing: &Thing| self.names(noun, *thing);

        match noun {
            Noun::Figures(FigureClass::Hero) => self.add_present(self.heroes().map(Thing::Figure), extent, list),
            Noun::Figures(FigureClass::Any) => self.add_present(self.figure_ids().map(Thing::Figure), extent, list),
            Noun::Figures(_) | Noun::Cards(_) | Noun::Group(_) => {
                self.add_present(self.figure_ids().map(Thing::Figure).filter(named), extent, list)
            }
            Noun::Objects(ids) => self.add_present(ids.iter().copied().map(Thing::Object), extent, list),
            Noun::Tile(tile) => self.add_present([Thing::Tile(*tile)], extent, list),
            Noun::Spaces(spaces) => self.add_present(spaces_in(spaces).map(Thing::Space), extent, list),
            Noun::Every(sorts) if sorts.has(Sort::Tile) => {
                self.add_present(map.tile_ids().map(Thing::Tile), extent, list)
            }
            Noun::Every(sorts) if sorts.has(Sort::Space) => {
                self.add_present(map.board.grid.spaces().map(Thing::Space), extent, list)
            }
            Noun::Every(_) => self.add_present(map.object_ids().map(Thing::Object).filter(named), extent, list),
            Noun::Bound(binding) => {
                if let Some(thing) = self.bound(*binding, scope) {
                    list.push(thing);
                }
            }
            Noun::Union(parts) => {
                for thing in parts.iter().flat_map(|part| self.select_within(part, scope, extent)) {
                    if !list.contains(&thing) {
                        list.push(thing);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn add_present(&self, things: impl IntoIterator<Item = Thing>, extent: Extent, list: &mut ThingList) {
        for thing in things {
            if self.is_present(thing, extent) {
                list.push(thing);
            }
        }
    }

    #[inline]
    pub(in crate::engine) fn names(&self, noun: &Noun, thing: Thing) -> bool {
        match (noun, thing) {
            (Noun::Figures(class), Thing::Figure(id)) => {
                let figure = self.figure(id);
                match class {
                    FigureClass::Any => true,
                    FigureClass::Hero => figure.is_hero,
                    FigureClass::Ally => {
                        self.group(figure.group).side == Side::Rebel && !figure.is_hero && !figure.is_companion()
                    }
                    FigureClass::Of(side) => self.counts_for(id, *side),
                }
            }
            (Noun::Cards(cards), Thing::Figure(id)) => cards.contains(&self.group(self.figure(id).group).card),
            (Noun::Group(name), Thing::Figure(id)) => self.pieces.is_named(self.figure(id).group, *name),
            (Noun::Objects(ids), Thing::Object(id)) => ids.contains(&id),
            (Noun::Tile(tile), Thing::Tile(id)) => *tile == id,
            (Noun::Spaces(spaces), Thing::Space(id)) => spaces.contains(id.index()),
            (Noun::Every(sorts), _) => sorts.has(self.sort_of(thing)),
            _ => false,
        }
    }

    pub(crate) fn sort_of(&self, thing: Thing) -> Sort {
        match thing {
            Thing::Figure(_) => Sort::Figure,
            Thing::Object(id) => self.mission().map.object(id).sort,
            Thing::Tile(_) => Sort::Tile,
            Thing::Space(_) => Sort::Space,
        }
    }

    #[inline]
    pub(crate) fn in_play(&self, thing: Thing) -> bool {
        match thing {
            Thing::Figure(id) => self.figure(id).on_map(),
            Thing::Object(id) => match self.pieces[id].whereabouts {
                Whereabouts::Placed => !self.is_hidden(thing),
                Whereabouts::Carried(carrier) => self.figure(carrier).on_map(),
                _ => false,
            },
            Thing::Tile(id) => !self.arrangement.absent_tiles.contains(id.index()),
            Thing::Space(id) => self.layout().contains(id),
        }
    }

    #[inline]
    pub(in crate::engine) fn is_present(&self, thing: Thing, extent: Extent) -> bool {
        let needed = match thing {
            Thing::Figure(id) => match self.figure(id).status {
                Status::OnMap => Extent::InPlay,
                Status::Defeated | Status::Withdrawn | Status::Escaped => Extent::Departed,
                Status::Waiting | Status::Concealed => Extent::Known,
                Status::Reserve | Status::Removed => Extent::All,
            },
            _ if extent >= Extent::Known || self.in_play(thing) => Extent::InPlay,
            _ => Extent::Known,
        };
        needed <= extent
    }

    /// Whether the thing is concealed, or on a tile that has yet to appear.
    pub(crate) fn is_hidden(&self, thing: Thing) -> bool {
        match thing {
            Thing::Figure(id) => matches!(self.figure(id).status, Status::Waiting | Status::Concealed),
            Thing::Object(id) => {
                let state = &self.pieces[id];
                let shown = || match state.space {
                    Some(space) => self.layout().contains(space),
                    None => self
                        .mission()
                        .map
                        .object(id)
                        .spaces
                        .iter()
                        .any(|&space| self.layout().contains(space)),
                };
                state.whereabouts == Whereabouts::Placed && (state.concealed || !shown())
            }
            Thing::Tile(_) | Thing::Space(_) => !self.in_play(thing),
        }
    }

    pub(in crate::engine) fn retain(
        &self,
        list: &mut ThingList,
        filter: &Filter,
        scope: &Scope,
        uses_last_places: bool,
    ) {
        match filter {
            // The other set is worked out once for the whole list.
            Filter::Relation(relation, other) if list.len() > 1 && !is_fixed_place(*relation, other) => {
                let others = self.counterparts(*relation, other, scope);
                if let (Some(range), &[centre]) = (range_of(*relation), &others[..]) {
                    self.drop_the_distant(list, centre, range);
                }
                keep(list, |thing| {
                    self.relates_to_any(thing, *relation, &others, uses_last_places)
                });
            }
            Filter::State(state @ (State::Friendly | State::Hostile)) if self.turn.lent.is_none() => {
                let own = self.owner(scope);
                let side = if *state == State::Friendly {
                    own
                } else {
                    own.and_then(Side::opponent)
                };
                keep(list, |thing| match thing {
                    Thing::Figure(id) => Some(self.figure(id).side) == side,
                    _ => self.is(thing, *state, scope),
                });
            }
            Filter::Measured(measured) => self.retain_measured(list, measured, scope),
            Filter::State(state) => keep(list, |thing| self.is(thing, *state, scope)),
            _ => keep(list, |thing| self.passes(thing, filter, scope, uses_last_places)),
        }
    }

    /// Drops the small figures and spaces that are plainly out of range, which is much quicker than testing each.
    fn drop_the_distant(&self, list: &mut ThingList, centre: Thing, range: u16) {
        let layout = self.layout();
        let &[middle] = self.covers(centre) else { return };
        if self.may_see_otherwise(centre.figure()) || layout.is_shut_in(middle) {
            return;
        }

        let distances = layout.distances(middle);
        keep(list, |thing| match thing {
            Thing::Space(space) => distances[space.index()] <= range || layout.is_shut_in(space),
            Thing::Figure(id) if !self.figure(id).size.is_large() && !self.may_see_otherwise(Some(id)) => {
                let is_near = |space: SpaceId| distances[space.index()] <= range || layout.is_shut_in(space);
                self.figure(id).position.is_none_or(|at| is_near(at.anchor))
            }
            _ => true,
        });
    }

    pub(crate) fn passes(&self, thing: Thing, filter: &Filter, scope: &Scope, uses_last_places: bool) -> bool {
        let figure = thing.figure().map(|id| self.figure(id));
        match filter {
            Filter::State(state) => self.is(thing, *state, scope),
            Filter::Condition(condition) => figure.is_some_and(|figure| figure.conditions.has(*condition)),
            Filter::Trait(id) => thing.figure().is_some_and(|figure| self.has_trait(figure, *id)),
            Filter::Under(marker) => {
                matches!(thing, Thing::Space(space) if self.arrangement.has_marker(space, *marker))
            }
            Filter::Holding(kinds) => self.tokens.count(thing, *kinds) > 0,
            Filter::Side(side) => match thing {
                Thing::Figure(id) => self.counts_for(id, *side),
                _ => self.side_of(thing) == Some(*side),
            },
            Filter::Measured(measured) => self.measures_up(thing, measured, scope),
            Filter::Marked(flag, set) => (self.variable(*flag, Some(thing)) != 0) == *set,
            Filter::OwnedBy(seat) => self
                .seated(*seat, scope)
                .is_some_and(|side| self.side_of(thing) == Some(side)),
            Filter::ControlledBy(seat) => self.seated(*seat, scope).is_some_and(|side| {
                self.is_near(thing, side) && side.opponent().is_none_or(|enemy| !self.is_near(thing, enemy))
            }),
            Filter::Relation(Relation::Among, other) => self.includes(other, thing, scope, Extent::All),
            Filter::Relation(Relation::In, other) if is_fixed_place(Relation::In, other) => {
                let spaces = match &other.noun {
                    Noun::Tile(tile) => &self.mission().map.tile(*tile).spaces,
                    Noun::Spaces(spaces) => spaces,
                    _ => return false,
                };
                (uses_last_places || self.in_play(thing))
                    && self.covers(thing).iter().any(|space| spaces.contains(space.index()))
            }
            Filter::Relation(relation, other) => self.relates_to_any(
                thing,
                *relation,
                &self.counterparts(*relation, other, scope),
                uses_last_places,
            ),
        }
    }

    /// The things that a relation compares with. A token that has left the map with its carrier still counts as
    /// carried.
    fn counterparts(&self, relation: Relation, things: &Things, scope: &Scope) -> ThingList {
        let extent = if relation == Relation::Carrying {
            Extent::Known
        } else {
            Extent::InPlay
        };
        let mut others = self.select_within(things, scope, extent);

        // As a place, what is named and has left the map stands for where it last was.
        if others.is_empty() && relation == Relation::In && things.is_named() {
            others = self.select_within(things, scope, Extent::Known);
            others.retain(|other| !self.is_hidden(*other));
        }
        others
    }

    #[inline(always)]
    fn relates_to_any(&self, thing: Thing, relation: Relation, others: &[Thing], uses_last_places: bool) -> bool {
        if relation.is_spatial() && !uses_last_places && !self.in_play(thing) {
            return false;
        }

        let carries = |figure: Thing, load: Thing| {
            load.object()
                .zip(figure.figure())
                .is_some_and(|(load, figure)| self.pieces[load].whereabouts == Whereabouts::Carried(figure))
        };
        let group = |thing: Thing| thing.figure().map(|id| self.figure(id).group);
        let traits = |thing: Thing| {
            thing
                .figure()
                .map(|id| self.mission().card(self.figure(id).card).traits)
                .unwrap_or_default()
        };

        let related = |&other: &Thing| match relation {
            Relation::In => self.overlaps(thing, other),
            Relation::Adjacent => thing != other && self.is_adjacent(thing, other),
            Relation::OnOrAdjacent => self.is_adjacent(thing, other),
            Relation::Within(spaces) => self.is_within(spaces, other, thing),
            Relation::InSightOf => self.sees(other, thing),
            Relation::Carrying => carries(thing, other),
            Relation::CarriedBy => carries(other, thing),
            Relation::GroupedWith => group(thing).is_some() && group(thing) == group(other),
            Relation::SharesTrait => traits(thing).overlaps(traits(other)),
            Relation::Among => thing == other,
            // `spaces except hall` leaves out what the hall covers.
            Relation::Except => thing == other || matches!(thing, Thing::Space(_)) && self.overlaps(thing, other),
        };
        others.iter().any(related) != (relation == Relation::Except)
    }

    /// Whether a side has a figure next to the token, or inside the tile or space (R90).
    fn is_near(&self, thing: Thing, side: Side) -> bool {
        let near = |id: FigureId| match thing {
            Thing::Tile(_) | Thing::Space(_) => self.overlaps(id.into(), thing),
            _ => self.is_adjacent(id.into(), thing),
        };
        self.figure_ids()
            .any(|id| self.figure(id).is_able() && self.figure(id).side == side && near(id))
    }

    /// Whether the figure is among `rebels` or `imperials`. One that its enemy attacks with is among both (R161).
    #[inline]
    fn counts_for(&self, id: FigureId, side: Side) -> bool {
        let figure = self.figure(id);
        (figure.side == side || self.turn.lent == Some(id) && side != Side::Neutral)
            && !figure.summary.keywords.has(Keyword::Remote)
    }

    pub(crate) fn side_of(&self, thing: Thing) -> Option<Side> {
        match thing {
            Thing::Figure(id) => Some(self.figure(id).side),
            Thing::Object(id) => self.pieces[id].side,
            Thing::Tile(_) | Thing::Space(_) => None,
        }
    }

    /// The side whose card this rule is on. For a skirmish's own rule, the player that it is about.
    pub(crate) fn owner(&self, scope: &Scope) -> Option<Side> {
        let of_card = |held: HeldId| {
            let held = &self.pieces[held];
            held.owner
                .or_else(|| self.mission().card(held.card).upgrade.as_ref().map(|card| card.side))
        };
        let acting = || self.skirmish.as_ref().and_then(|_| self.side_of(scope.actor?));
        let bearing = || scope.bearer().map(|bearer| self.figure(bearer).side);

        scope
            .player
            .or_else(bearing)
            .or_else(|| scope.source?.held.and_then(of_card))
            .or_else(acting)
    }
}

/// Like `retain`, but with no branch on the answer, which the processor would often guess wrongly.
#[inline(always)]
fn keep(list: &mut ThingList, passes: impl Fn(Thing) -> bool) {
    let things = list.as_mut_slice();
    let mut kept = 0;
    for index in 0..things.len() {
        things[kept] = things[index];
        kept += usize::from(passes(things[index]));
    }
    list.truncate(kept);
}

/// The most spaces that can lie between two things that stand in this relation.
fn range_of(relation: Relation) -> Option<u16> {
    match relation {
        Relation::Within(spaces) => Some(spaces),
        Relation::Adjacent | Relation::OnOrAdjacent => Some(1),
        _ => None,
    }
}

/// Whether the filter is `in` a named tile or area, which is a place even before it appears.
fn is_fixed_place(relation: Relation, other: &Things) -> bool {
    relation == Relation::In && other.filters.is_empty() && matches!(other.noun, Noun::Tile(_) | Noun::Spaces(_))
}
