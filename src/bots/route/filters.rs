//! Ways to make one thing pass a filter, or fail it: its state, its marks, and how it stands to other things.

use super::Planner;
use super::causes::Change;
use super::conditions::{LUCK, UNSEEN, if_so};
use super::planner::Fact;
use super::values::Push;
use super::way::{Found, Item, Way};
use crate::board::Marker;
use crate::bots::ground::Spaces;
use crate::engine::{Scope, Thing, ThingList};
use crate::model::{
    EffectKind, Extent, Filter, Measure, Measured, Noun, Relation, Side, Sort, Standard, State, Things, Verb,
};

impl<'t> Planner<'_, 't> {
    pub(super) fn make_pass(&mut self, thing: Thing, filter: &'t Filter, scope: &Scope, truth: bool) -> Found {
        let is_so = self.game.passes(thing, filter, scope, true) == truth;

        match filter {
            Filter::State(state) if is_so => self.keep_state(thing, *state, truth),
            Filter::Relation(relation, others) => self.relate(thing, *relation, others, scope, truth, is_so),
            Filter::ControlledBy(seat) => {
                let side = self.game.seated(*seat, scope)?;
                self.control(thing, side, truth).or(if_so(is_so))
            }
            _ if is_so => Some(Way::DONE),
            Filter::Measured(measured) => self.make_measure_up(thing, measured, scope, truth),
            Filter::State(state) => self.change_state(thing, *state, truth),
            Filter::Condition(condition) if truth => {
                // Weapons and abilities give conditions too.
                let by_rules = self.change(Change::Become(*condition), thing);
                by_rules.or_else(|| {
                    self.attack(thing, None, 1)
                        .map(|way| self.both(way, Way::guess(2.0 * LUCK)))
                })
            }
            Filter::Condition(condition) => self.change(Change::Lose(*condition), thing).or(Some(Way::guess(LUCK))),
            Filter::Marked(flag, set) => self.set_flag(*flag, Some(thing), *set == truth),
            Filter::Side(_) | Filter::OwnedBy(_) => self.change(Change::Join, thing),
            Filter::Holding(kinds) => self.change_tokens(thing, *kinds, truth),
            Filter::Under(marker) if truth => self.lay(*marker, thing),
            Filter::Under(marker) => {
                let lifted = self.change(Change::Lift(*marker), thing);
                let shot = if_so(*marker == Marker::Shield).and_then(|_| self.defeat(thing));
                self.either(lifted, shot)
            }
            Filter::Trait(_) => None,
        }
    }

    /// Has a rule put a marker on the space: by naming the space, or by naming something that covers it or can get there.
    fn lay(&mut self, marker: Marker, space: Thing) -> Found {
        let game = self.game;
        let site = Spaces::of(game, game.covers(space));
        self.once(Fact::Changed(Change::Lay(marker), space), |planner| {
            planner.any_cause(Change::Lay(marker), |planner, cause| {
                let EffectKind::Alter(place, _) = &cause.find(game.mission()).0.kind else {
                    return None;
                };
                if place.sorts.has(Sort::Space) {
                    return planner.run(cause, &[(place, space, Extent::InPlay)], &|_, _, _| Some(Way::DONE));
                }

                let objects = game.mission().map.object_ids().map(Thing::Object);
                let tiles = game.mission().map.tile_ids().map(Thing::Tile);
                let covering = objects.chain(tiles).filter(|&it| game.overlaps(it, space));
                let ours = game.figure_ids().map(Thing::Figure).filter(|&it| planner.is_ours(it));
                let bearers: Vec<Thing> = covering
                    .chain(ours)
                    .filter(|&it| place.sorts.has(game.sort_of(it)))
                    .collect();
                planner.any_of(bearers, |planner, bearer| {
                    planner.run(cause, &[(place, bearer, Extent::InPlay)], &|planner, _, _| {
                        planner.be_at(bearer, site.clone())
                    })
                })
            })
        })
    }

    fn make_measure_up(&mut self, thing: Thing, measured: &'t Measured, scope: &Scope, truth: bool) -> Found {
        let is_most = matches!(measured.standard, Standard::Most(_));
        let by_changing = match (&measured.measure, &measured.standard) {
            (Measure::Value(local, value), Standard::Compared(comparison, bound)) => {
                let wanted = if truth { *comparison } else { comparison.negated() };
                return self.compare(value, wanted, bound, &scope.with(*local, thing));
            }
            (Measure::Value(local, value), _) => {
                self.push(value, &scope.with(*local, thing), Push::at_least(is_most == truth, 1))
            }
            (Measure::Distance(others), _) if is_most != truth => {
                self.relate(thing, Relation::OnOrAdjacent, others, scope, true, false)
            }
            (Measure::Distance(_), _) => None,
        };

        // Who has the least or the most also changes with the run of play.
        by_changing.or(Some(Way::guess(2.0 * LUCK)))
    }

    /// Keeps a thing in the wanted state, which it is in already.
    fn keep_state(&mut self, thing: Thing, state: State, truth: bool) -> Found {
        let must_last = match state {
            State::Healthy | State::Deployed => truth,
            State::Wounded | State::Withdrawn | State::Defeated | State::Destroyed => !truth,
            _ if state.is_of_the_ground() && self.is_ours(thing) => return self.change_state(thing, state, truth),
            _ => false,
        };
        Some(if must_last {
            self.note(Item::Keep(thing))
        } else {
            Way::DONE
        })
    }

    fn change_state(&mut self, thing: Thing, state: State, truth: bool) -> Found {
        let verb = |verb| Change::Verb(verb);
        let is_hero = thing.figure().is_some_and(|id| self.game.figure(id).is_hero);

        match (state, truth) {
            (State::Defeated, true) | (State::Healthy, false) => self.defeat(thing),
            (State::Wounded, true) => if_so(is_hero).and_then(|_| self.defeat(thing)),
            (State::Withdrawn, true) => if_so(is_hero).and_then(|_| self.withdraw(thing)),
            (State::Destroyed, true) => self.defeat(thing),
            (State::Defeated, false) | (State::Healthy, true) if is_hero => self.change(verb(Verb::Heal), thing),
            (State::Wounded | State::Withdrawn | State::Incapacitated, false) => self.change(verb(Verb::Heal), thing),
            (State::Incapacitated, true) => self
                .change(verb(Verb::Incapacitate), thing)
                .or_else(|| if_so(is_hero).and_then(|_| self.withdraw(thing))),
            (State::Escaped, true) => self.change(Change::Escape, thing),
            (State::Discarded, true) => self.change(verb(Verb::Discard), thing),
            (State::Claimed, true) => self.claim(thing),

            (State::Deployed, _) => self.make_in_play(thing, truth),
            (State::Defeated | State::Escaped | State::Discarded | State::Destroyed | State::Claimed, false)
            | (State::Healthy | State::Revealed, true)
            | (State::Concealed | State::Obscured, false) => self.make_in_play(thing, true),
            (State::Revealed, false) | (State::Concealed | State::Obscured, true) => {
                self.change(verb(Verb::Conceal), thing)
            }

            (State::Open, true) | (State::Closed, false) => self.open(thing.object()?),
            (State::Open, false) | (State::Closed, true) => self.change(verb(Verb::Close), thing),
            (State::Locked, true) => self.change(Change::Lock, thing),
            (State::Locked, false) => self.any_of(Side::PLAYERS, |planner, side| {
                planner.change(Change::Unlock(side), thing)
            }),
            (State::Active, true) | (State::Inactive, false) => self.change(verb(Verb::Activate), thing),
            (State::Active, false) | (State::Inactive, true) => self.change(verb(Verb::Deactivate), thing),

            (State::Carried, true) => self.carry(thing.object()?, None),
            (State::Carried, false) => self.put_down(thing.object()?),
            (State::Interior | State::Exterior | State::Forest | State::Desert | State::Snow | State::City, _) => {
                let game = self.game;
                self.be_at(
                    thing,
                    Spaces::matching(game, |space| game.is_ground(space, state) == truth),
                )
            }
            (State::Empty, _) => self.occupy(thing, !truth),
            (State::Friendly | State::Hostile, _) => self.change(Change::Join, thing),

            // These come and go with the run of play.
            (State::Ready | State::Exhausted, _) => Some(Way::waiting(0.5)),
            (State::Struck | State::Harmed | State::Unaware | State::Undeployed | State::Attached, _) => {
                Some(Way::guess(LUCK))
            }
            // These are printed on the card.
            (
                State::Elite
                | State::Regular
                | State::Other
                | State::Small
                | State::Large
                | State::Unique
                | State::Mercenary,
                _,
            ) => None,
        }
    }

    fn relate(
        &mut self,
        thing: Thing,
        relation: Relation,
        others: &'t Things,
        scope: &Scope,
        truth: bool,
        is_so: bool,
    ) -> Found {
        match relation {
            Relation::In | Relation::Adjacent | Relation::OnOrAdjacent | Relation::Within(_) | Relation::InSightOf => {
                let found = if truth {
                    self.bring_together(thing, relation, others, scope, is_so)
                } else {
                    self.keep_apart(thing, relation, others, scope)
                };
                found.or(if_so(is_so))
            }
            Relation::Among if truth => self.make_member(thing, others, scope, Extent::All),
            Relation::Among => self.make_outsider(thing, others, scope, Extent::All),
            Relation::Except if truth && !is_so => self.make_outsider(thing, others, scope, Extent::InPlay),
            Relation::Except if !is_so => self.make_member(thing, others, scope, Extent::InPlay),
            _ if is_so => Some(Way::DONE),
            Relation::Carrying | Relation::CarriedBy => {
                let is_carrier = relation == Relation::Carrying;
                self.relate_by_carrying(thing, is_carrier, others, scope, truth)
            }
            Relation::GroupedWith | Relation::SharesTrait | Relation::Except => None,
        }
    }

    fn relate_by_carrying(
        &mut self,
        thing: Thing,
        is_carrier: bool,
        others: &'t Things,
        scope: &Scope,
        truth: bool,
    ) -> Found {
        let game = self.game;
        let pair = |other: Thing| if is_carrier { (thing, other) } else { (other, thing) };
        let candidates = game.candidates(others, scope);

        if !truth {
            return self.all_of(candidates, |planner, other| {
                let (carrier, load) = pair(other);
                match load.object().filter(|&load| game.carrier(load) == carrier.figure()) {
                    Some(load) => planner.put_down(load),
                    None => Some(Way::DONE),
                }
            });
        }

        self.any_of(candidates, |planner, other| {
            let (carrier, load) = pair(other);
            let carried = planner.carry(load.object()?, Some(carrier.figure()?))?;
            let member = planner.make_member(other, others, scope, Extent::Known)?;
            Some(planner.both(carried, member))
        })
    }

    /// Brings the thing and one of `others` together. The side's own figure moves if it can, as walking is simplest.
    fn bring_together(
        &mut self,
        thing: Thing,
        relation: Relation,
        others: &'t Things,
        scope: &Scope,
        is_so: bool,
    ) -> Found {
        if self.is_ours(thing) {
            let walked = self.go_to_any(thing, relation, others, scope);
            return walked.or_else(|| self.bring_any_to(thing, relation, others, scope));
        }

        let by_others = self.bring_any_to(thing, relation, others, scope);
        let is_walked = self
            .game
            .candidates(others, scope)
            .iter()
            .any(|&other| self.is_ours(other));
        if by_others.is_some_and(|way| is_walked || !way.is_pending()) {
            return by_others;
        }

        // A door lies along spaces that are next to a figure without being next to that figure itself (R42).
        let by_thing = self
            .go_to_any(thing, relation, others, scope)
            .filter(|way| is_so || way.is_pending() || way.spot.is_some());
        self.either(by_others, by_thing)
    }

    fn go_to_any(&mut self, thing: Thing, relation: Relation, others: &'t Things, scope: &Scope) -> Found {
        let game = self.game;
        let mut anchors = game.select(others, scope);
        anchors.retain(|anchor| *anchor != thing && game.in_play(*anchor));
        if !anchors.is_empty() {
            return self.be_at(thing, site_around(game, &anchors, relation));
        }

        let candidates = game.candidates(others, scope).into_iter().take(MOST_ANCHORS);
        let appears = self.any_of(candidates, |planner, other| {
            if_so(other != thing && !planner.is_ours(other))?;
            let present = planner.make_in_play(other, true)?;
            let member = planner.make_member(other, others, scope, Extent::Known)?;
            Some(planner.both(present, member))
        })?;
        Some(self.then(appears, Way::guess(UNSEEN)))
    }

    fn bring_any_to(&mut self, thing: Thing, relation: Relation, others: &'t Things, scope: &Scope) -> Found {
        let game = self.game;
        if_so(others.sorts.has(Sort::Figure) || Sort::PIECES.iter().any(|&sort| others.sorts.has(sort)))?;
        let present = self
            .make_in_play(thing, true)
            .filter(|_| !self.is_ours(thing))
            .unwrap_or(Way::DONE);
        if !game.in_play(thing) {
            return present.is_pending().then(|| self.then(present, Way::guess(UNSEEN)));
        }

        let site = site_around(game, &[thing], relation);
        let mut candidates = game.candidates(others, scope);
        candidates.retain(|other| *other != thing);
        if candidates.iter().any(|&other| self.is_ours(other)) {
            candidates
                .retain(|other| self.is_ours(*other) || game.in_play(*other) && site.contains_any(game.covers(*other)));
        }
        self.any_of(candidates.into_iter().take(MOST_ANCHORS), |planner, other| {
            let there = planner.be_at(other, site.clone())?;
            let member = planner.make_member(other, others, scope, Extent::InPlay)?;
            Some(planner.then(member, there))
        })
    }

    fn keep_apart(&mut self, thing: Thing, relation: Relation, others: &'t Things, scope: &Scope) -> Found {
        let game = self.game;
        let mut anchors = game.select(others, scope);
        anchors.retain(|anchor| *anchor != thing && game.in_play(*anchor));
        if anchors.is_empty() || !game.in_play(thing) {
            return Some(Way::DONE);
        }

        let by_thing = self.be_at(thing, site_around(game, &anchors, relation).outside(game));
        if matches!(others.noun, Noun::Spaces(_) | Noun::Tile(_)) || by_thing.is_some_and(|way| !way.is_pending()) {
            return by_thing;
        }

        let near = site_around(game, &[thing], relation);
        anchors.retain(|anchor| near.contains_any(game.covers(*anchor)));
        let by_others = self.all_of(anchors, |planner, other| {
            let away = planner.be_at(other, near.outside(game));
            if away.is_some() && planner.is_ours(other) {
                return away;
            }
            let gone = planner.make_outsider(other, others, scope, Extent::InPlay);
            planner.either(away, gone)
        });
        self.either(by_thing, by_others)
    }

    /// R90: one of the side's figures is next to a token, or inside a place, and none of the other's is.
    fn control(&mut self, thing: Thing, side: Side, truth: bool) -> Found {
        let game = self.game;
        let present = self.make_in_play(thing, true)?;
        if present.is_pending() {
            return if truth {
                Some(self.then(present, Way::guess(UNSEEN)))
            } else {
                Some(Way::DONE)
            };
        }

        let near = match thing {
            Thing::Tile(_) | Thing::Space(_) => Spaces::of(game, game.covers(thing)),
            Thing::Figure(_) | Thing::Object(_) => Spaces::next_to(game, thing),
        };
        let is_ours = side == self.side;
        if is_ours != truth {
            // The side can step away, but it cannot make the enemy come.
            let ours = self.ours.clone();
            let away = near.outside(game);
            return if_so(is_ours)
                .and_then(|_| self.all_of(ours, |planner, id| planner.be_at(id.into(), away.clone())));
        }

        let ours = self.ours.clone();
        let held = self.any_of(ours, |planner, id| planner.be_at(id.into(), near.clone()));
        let is_rival = |&id: &_| {
            let figure = game.figure(id);
            figure.is_able() && Some(figure.side) == self.side.opponent() && near.contains_any(game.covers(id.into()))
        };
        let rivals: ThingList = game.figure_ids().filter(is_rival).map(Thing::Figure).collect();
        let cleared = self.all_of(rivals, |planner, rival| planner.make_in_play(rival, false));

        if truth {
            Some(self.both(held?, cleared?))
        } else {
            self.either(held, cleared)
        }
    }

    fn occupy(&mut self, space: Thing, truth: bool) -> Found {
        let game = self.game;
        let site = Spaces::of(game, game.covers(space));
        if truth {
            let ours = self.ours.clone();
            return self.any_of(ours, |planner, id| planner.be_at(id.into(), site.clone()));
        }

        let occupants = game.figure_ids().map(Thing::Figure);
        let occupants: ThingList = occupants
            .filter(|&it| game.in_play(it) && game.overlaps(it, space))
            .collect();
        self.all_of(occupants, |planner, occupant| {
            let away = planner.be_at(occupant, site.outside(game));
            away.or_else(|| planner.make_in_play(occupant, false))
        })
    }
}

/// How many members of a set are tried. A large set, such as the spaces of a hidden room, appears all at once.
const MOST_ANCHORS: usize = 16;

/// Where a thing stands in this relation to one of the anchors.
pub(super) fn site_around(game: &crate::engine::Game, anchors: &[Thing], relation: Relation) -> Spaces {
    let mut site = Spaces::none(game);
    for &anchor in anchors {
        match relation {
            Relation::Adjacent | Relation::OnOrAdjacent => site.add(&Spaces::next_to(game, anchor)),
            Relation::Within(range) => site.add(&Spaces::within(game, anchor, range)),
            Relation::InSightOf => site.add(&Spaces::in_sight_of(game, anchor)),
            Relation::In
            | Relation::Carrying
            | Relation::CarriedBy
            | Relation::Except
            | Relation::GroupedWith
            | Relation::SharesTrait
            | Relation::Among => {
                for &space in game.covers(anchor) {
                    site.insert(space);
                }
            }
        }
    }
    site
}
