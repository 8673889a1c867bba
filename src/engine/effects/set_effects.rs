//! Effects that change a whole set at once.

use crate::board::{Footprint, Marker};
use crate::engine::rules::interest::Topic;
use crate::engine::{
    Attackable, FigureId, Game, Grant, Group, GroupId, Report, Retrievable, Scope, Status, Thing, ThingList,
    Whereabouts, Zone,
};
use crate::ids::Bits;
use crate::limits;
use crate::model::{Ban, Bonus, Deed, Extent, Harm, Noun, ObjectId, SetEffect, Side, Sort, Things, Timing, Verb};
use smallvec::SmallVec;

impl<'t> Game<'t> {
    pub(in crate::engine) fn alter(&mut self, things: &Things, set_effect: &'t SetEffect, scope: &Scope) {
        let mut members = self.subjects(things, set_effect, scope);
        if let SetEffect::Lay(marker) | SetEffect::Lift(marker) = *set_effect {
            let spaces: Footprint = members.iter().flat_map(|&thing| self.covers(thing)).copied().collect();
            return self.set_markers(marker, &spaces, matches!(set_effect, SetEffect::Lay(_)));
        }
        members.retain(|thing| !self.is_immune(*thing, scope) && !self.is_unaffected(*thing, scope));

        if let SetEffect::Tokens(effect) = set_effect {
            return self.begin_token_effect(&members, effect, scope);
        }

        let amount = match set_effect {
            SetEffect::Suffer(value, _) | SetEffect::Recover(value, _) => self.amount(value, scope),
            SetEffect::GainActions(value) => self.value(value, scope).clamp(-limits::STAT, limits::STAT) as i16,
            SetEffect::Attackable { health, .. } => self.amount(health, scope),
            _ => 0,
        };

        self.unsettled.note_change();
        if let SetEffect::Retrievable { by, limit } = set_effect {
            self.in_force.override_retrievable(Retrievable {
                objects: members.clone(),
                by,
                scope: *scope,
                limit: *limit,
            });
        }

        if let SetEffect::Grant(bonuses) = set_effect {
            return self.grant(&members, bonuses, scope);
        }

        // Strain that is meant for figures passes objects by, as does a card's.
        let is_for_objects = !things.sorts.has(Sort::Figure) && !self.is_on_card(scope);
        for thing in members {
            match set_effect {
                SetEffect::Suffer(_, Harm::Strain) if is_for_objects => self.strain_object(thing, amount),
                SetEffect::Recover(_, Harm::Strain) if is_for_objects => self.strain_object(thing, -amount),
                _ => self.alter_one(thing, set_effect, amount, scope),
            }
        }
    }

    /// Gives lasting bonuses. Their values are worked out once, before any of them is given.
    fn grant(&mut self, members: &[Thing], bonuses: &'t [Bonus], scope: &Scope) {
        let value_of = |bonus: &Bonus| bonus.scale().map_or(0, |value| self.value(value, scope));
        let values: SmallVec<[i32; 4]> = bonuses.iter().map(value_of).collect();
        let given = || bonuses.iter().zip(values.iter().copied());

        for &to in members {
            for (bonus, value) in given() {
                self.in_force.grant(Grant { to, bonus, value });
            }
            self.report(|_| {
                let sized = given().map(|(bonus, value)| bonus.sized(|_| value).into_owned());
                Report::Granted(to, sized.collect())
            });
            if let Some(id) = to.figure() {
                self.refresh(id);
            }
            self.check_for_defeat(to);
        }
    }

    /// The players' cards leave a neutral figure alone, unless the mission has made it attackable (R94).
    fn is_immune(&self, thing: Thing, scope: &Scope) -> bool {
        thing.figure().is_some_and(|id| self.figure(id).side == Side::Neutral)
            && self.owner(scope).is_some_and(|side| side != Side::Neutral)
            && self.in_force.attackables().iter().all(|entry| entry.thing != thing)
    }

    /// Whether the thing cannot be affected by the card whose rule is running.
    pub(super) fn is_unaffected(&self, thing: Thing, scope: &Scope) -> bool {
        let repels = |ban: &Ban, _: &Scope| {
            let card = scope.source.and_then(|source| self.rule_index.card_of(source.rule));
            matches!((ban, card), (Ban::AffectedBy(id), Some(card)) if self.mission().card(card).traits.has(*id))
        };
        self.is_on_card(scope) && self.ban(thing, Topic::OtherBans, repels).is_some()
    }

    /// The things that a set effect applies to. Besides those in play, a hidden thing can be revealed, and a door or
    /// token can be prepared before it appears. The set-up can grant bonuses to a group in reserve.
    fn subjects(&self, things: &Things, set_effect: &SetEffect, scope: &Scope) -> ThingList {
        let prepares = set_effect.prepares();
        let named = !matches!(things.noun, Noun::Figures(_) | Noun::Every(_));
        let extent = match set_effect {
            SetEffect::Verb(Verb::Reveal | Verb::Rebuild) => Extent::Known,
            SetEffect::Take(_) | SetEffect::Drop(_) => Extent::InPlay,
            _ if things.marker().is_some() => Extent::InPlay,
            SetEffect::Grant(_) if named && self.is_setting_up() => Extent::All,
            _ if prepares && (named || !self.running) && !things.sorts.has(Sort::Figure) => Extent::Known,
            _ => Extent::InPlay,
        };
        self.select_within(things, scope, extent)
    }

    fn alter_one(&mut self, thing: Thing, set_effect: &'t SetEffect, amount: i16, scope: &Scope) {
        match (set_effect, thing) {
            (SetEffect::Verb(verb), _) => self.apply_verb(thing, *verb, scope),
            (SetEffect::Suffer(_, Harm::Damage), _) => {
                self.suffer_damage(thing, amount);
            }
            (SetEffect::Recover(_, Harm::Damage), _) => self.recover_damage(thing, amount),
            (SetEffect::Attackable { .. }, Thing::Space(space))
                if !self.arrangement.has_marker(space, Marker::Shield) => {}
            (SetEffect::Attackable { by, defense, .. }, _) => {
                self.in_force.replace_attackable(Attackable {
                    thing,
                    by: by.as_ref(),
                    scope: *scope,
                    health: amount.max(1),
                    shield_damage: 0,
                    defense,
                });
                self.report(|_| Report::Attackable { thing, health: amount });
            }
            (SetEffect::Swap(new), Thing::Tile(old)) => self.swap_tiles(old, *new),
            (SetEffect::Retrievable { .. }, _) => self.report(|_| Report::Retrievable(thing)),
            (SetEffect::Lock(sides), Thing::Object(door)) => self.set_locked(door, *sides, true),
            (SetEffect::Unlock(sides), Thing::Object(door)) => self.set_locked(door, *sides, false),
            (SetEffect::Join(seat), Thing::Object(id)) => {
                let joined = self.seated(*seat, scope);
                let before = self.pieces[id].side;
                if let Some(side) = joined.filter(|&side| before.is_some_and(|before| before != side)) {
                    self.pieces[id].side = joined;
                    self.report(|_| Report::Joins(thing, side));
                }
            }
            (&SetEffect::TurnCards { cards, face_down }, Thing::Figure(id)) => self.turn_cards(id, cards, face_down),
            (SetEffect::Claim(chooser), Thing::Object(id)) => {
                self.claim(id, self.decider(chooser, scope).unwrap_or(Side::Neutral))
            }
            (_, Thing::Figure(id)) if self.figure(id).on_map() => self.alter_figure(id, set_effect, amount, scope),
            _ => {}
        }
    }

    fn set_locked(&mut self, door: ObjectId, sides: Bits<Side>, locked: bool) {
        let state = &mut self.pieces[door];
        state.locked = if locked {
            state.locked | sides
        } else {
            state.locked.without(sides)
        };
        self.report(|_| Report::Locks { door, sides, locked });
    }

    fn alter_figure(&mut self, id: FigureId, set_effect: &'t SetEffect, amount: i16, scope: &Scope) {
        match set_effect {
            SetEffect::Suffer(_, Harm::Strain) => self.suffer_strain(id, amount),
            SetEffect::Recover(_, Harm::Strain) => self.recover_strain(id, amount),
            SetEffect::Become(condition) => self.inflict(id, *condition),
            SetEffect::Activates(place) => self.set_turn_place(id, place, scope),
            SetEffect::Lose(conditions) => self.remove_conditions(id, *conditions),
            SetEffect::Escape if self.may(id, Deed::Move).is_ok() => {
                self.report(|_| Report::Escapes(id));
                self.leave_map(id, Status::Escaped);
                self.raise(Timing::Escapes, Some(id.into()), None);
            }
            SetEffect::Join(seat) => {
                if let Some(side) = self.seated(*seat, scope).filter(|&side| side != self.figure(id).side) {
                    self.change_side(id, side);
                }
            }
            SetEffect::Take(load) => {
                let extent = if matches!(load.noun, Noun::Objects(_)) {
                    Extent::Known
                } else {
                    Extent::InPlay
                };
                let mut objects = self.select(load, scope);
                if objects.is_empty() {
                    objects = self.select_within(load, scope, extent);
                }
                for object in objects.into_iter().filter_map(Thing::object) {
                    self.pick_up(id, object);
                }
            }
            SetEffect::Drop(load) => {
                for object in self.select(load, scope).into_iter().filter_map(Thing::object) {
                    if self.pieces[object].whereabouts == Whereabouts::Carried(id) {
                        self.put_down(id, object);
                    }
                }
            }
            SetEffect::GainActions(_) => self.change_actions(id, amount.into(), scope),
            _ => {}
        }
    }

    fn apply_verb(&mut self, thing: Thing, verb: Verb, scope: &Scope) {
        match (verb, thing) {
            (Verb::Reveal | Verb::Conceal, _) => self.set_hidden(thing, verb == Verb::Conceal),
            (_, Thing::Object(id)) => self.alter_object(id, verb, scope.actor),
            (Verb::Heal, Thing::Figure(id)) => self.heal(id),
            (Verb::Incapacitate, Thing::Figure(id)) => self.put_out_of_action(id),
            (Verb::Defeat, Thing::Figure(_)) => self.begin_defeat(thing),
            (Verb::Remove, Thing::Figure(id)) if self.figure(id).is_fielded() => {
                self.report(|_| Report::Altered(thing, verb));
                self.drop_everything(id);
                self.leave_map(id, Status::Removed);
            }
            (Verb::Ready | Verb::Exhaust, Thing::Figure(id)) => {
                let group = self.figure(id).group;
                if (self.group(group).tokens > 0) != (verb == Verb::Ready) {
                    self.report(|_| Report::Altered(thing, verb));
                    self.set_tokens(group, (verb == Verb::Ready).into());
                }
            }
            _ => {}
        }
    }

    /// Moves a figure to another side. It joins a group split off from its own, which is made if there is none yet.
    fn change_side(&mut self, id: FigureId, side: Side) {
        let old = self.figure(id).group;
        let origin = self.group(old).origin.unwrap_or(old);
        let comrades = |&other: &GroupId| {
            (other == origin || self.group(other).origin == Some(origin)) && self.group(other).side == side
        };
        let new = self
            .group_ids()
            .find(comrades)
            .unwrap_or(GroupId::new(self.groups().len()));

        if new.index() == self.groups().len() {
            let names: Vec<_> = self.pieces.names_of(old).collect();
            for name in names {
                self.pieces.name_group(new, name);
            }
            self.pieces.add_group(Group {
                side,
                figures: Default::default(),
                origin: Some(origin),
                ..self.group(old).clone()
            });
        }

        self.group_mut(old).figures.retain(|other| *other != id);
        self.group_mut(new).figures.push(id);
        self.group_mut(new).zone = Zone::Table;
        self.remove_from_crowd(id);

        let figure = self.figure_mut(id);
        figure.group = new;
        figure.side = side;
        self.add_to_crowd(id);
        self.refresh(id);
        self.report(|_| Report::Joins(id.into(), side));
    }
}
