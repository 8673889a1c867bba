//! Effects that change a whole set at once.

use super::watches::Change;
use super::{
    FigureId, Game, Group, GroupId, Portability, Report, Scope, Status, Thing, ThingList, Vulnerability, Whereabouts,
    Zone,
};
use crate::model::{Alteration, Deed, Extent, Harm, Noun, Side, Things, Timing, Verb};

impl<'t> Game<'t> {
    pub(super) fn alter(&mut self, things: &Things, alteration: &'t Alteration, scope: &Scope) {
        let mut members = self.subjects(things, alteration, scope);
        members.retain(|thing| !self.is_immune(*thing, scope));
        let amount = match alteration {
            Alteration::Suffer(value, _) | Alteration::Recover(value, _) | Alteration::GainActions(value) => {
                self.amount(value, scope)
            }
            Alteration::Attackable { health, .. } => self.amount(health, scope),
            _ => 0,
        };
        self.change = Change::Anything;
        if let Alteration::Retrievable { by, limit } = alteration {
            self.portabilities.insert(0, Portability { objects: members.clone(), by, scope: *scope, limit: *limit });
        }
        members.into_iter().for_each(|thing| self.alter_one(thing, alteration, amount, scope));
    }

    /// The players' cards leave a neutral figure alone, unless the mission has made it attackable (R94).
    fn is_immune(&self, thing: Thing, scope: &Scope) -> bool {
        thing.figure().is_some_and(|id| self.figure(id).side == Side::Neutral)
            && self.owner(scope).is_some_and(|side| side != Side::Neutral)
            && self.vulnerabilities.iter().all(|entry| entry.thing != thing)
    }

    /// What is hidden can be revealed, and a door or token can be prepared before it appears.
    fn subjects(&self, things: &Things, alteration: &Alteration, scope: &Scope) -> ThingList {
        let prepares = alteration.prepares();
        let named = !matches!(things.noun, Noun::Figures(_) | Noun::Every(_));
        let extent = match alteration {
            Alteration::Verb(Verb::Reveal) => Extent::Known,
            Alteration::Take(_) | Alteration::Drop(_) => Extent::InPlay,
            _ if prepares && (named || !self.running) && !things.sorts.has(crate::model::Sort::Figure) => Extent::Known,
            _ => Extent::InPlay,
        };
        self.select_within(things, scope, extent)
    }

    fn alter_one(&mut self, thing: Thing, alteration: &'t Alteration, amount: i16, scope: &Scope) {
        match (alteration, thing) {
            (Alteration::Verb(verb), _) => self.apply_verb(thing, *verb, scope),
            (Alteration::Suffer(_, Harm::Damage), _) => _ = self.suffer_damage(thing, amount),
            (Alteration::Recover(_, Harm::Damage), _) => self.recover_damage(thing, amount),
            (Alteration::Grant(bonuses), _) => {
                self.grants.extend(bonuses.iter().map(|bonus| (thing, bonus)));
                self.report(|_| Report::Granted(thing, bonuses));
                thing.figure().into_iter().for_each(|id| self.refresh(id));
                self.notice_wounds(thing);
            }
            (Alteration::Attackable { by, defense, .. }, _) => {
                self.vulnerabilities.retain(|entry| entry.thing != thing);
                self.vulnerabilities.push(Vulnerability {
                    thing,
                    by: by.as_ref(),
                    scope: *scope,
                    health: amount.max(1),
                    defense,
                });
                self.report(|_| Report::Attackable { thing, health: amount });
            }
            (Alteration::Retrievable { .. }, _) => self.report(|_| Report::Retrievable(thing)),
            (Alteration::Lock(sides) | Alteration::Unlock(sides), Thing::Object(door)) => {
                let (state, locked) = (&mut self.objects[door.index()], matches!(alteration, Alteration::Lock(_)));
                state.locked = if locked { state.locked | *sides } else { state.locked.without(*sides) };
                self.report(|_| Report::Locks { door, sides: *sides, locked });
            }
            (Alteration::Claim(chooser), Thing::Object(id)) => {
                self.claim(id, self.decider(chooser, scope).unwrap_or(Side::Neutral))
            }
            (_, Thing::Figure(id)) if self.figure(id).on_map() => self.alter_figure(id, alteration, amount, scope),
            _ => {}
        }
    }

    fn alter_figure(&mut self, id: FigureId, alteration: &'t Alteration, amount: i16, scope: &Scope) {
        match alteration {
            Alteration::Suffer(_, Harm::Strain) => self.suffer_strain(id, amount),
            Alteration::Recover(_, Harm::Strain) => self.recover_strain(id, amount),
            Alteration::Become(condition) => self.inflict(id, *condition),
            Alteration::Lose(conditions) => self.relieve(id, *conditions),
            Alteration::Escape if self.may(id, Deed::Move).is_ok() => {
                self.report(|_| Report::Escapes(id));
                self.leave_map(id, Status::Escaped);
                self.raise(Timing::Escapes, Some(id.into()), None);
            }
            Alteration::Join(side) if self.figure(id).side != *side => self.change_side(id, *side),
            Alteration::Take(load) => {
                let extent = if matches!(load.noun, Noun::Objects(_)) { Extent::Known } else { Extent::InPlay };
                let mut objects = self.select(load, scope);
                if objects.is_empty() {
                    objects = self.select_within(load, scope, extent);
                }
                objects.into_iter().filter_map(Thing::object).for_each(|object| self.pick_up(id, object));
            }
            Alteration::Drop(load) => {
                for object in self.select(load, scope).into_iter().filter_map(Thing::object) {
                    if self.objects[object.index()].whereabouts == Whereabouts::Carried(id) {
                        self.put_down(id, object);
                    }
                }
            }
            Alteration::GainActions(_) => {
                let turn = self.activation.as_mut().filter(|turn| turn.figure == id);
                turn.into_iter().for_each(|turn| turn.actions = turn.actions.saturating_add(amount.min(99) as u8));
            }
            _ => {}
        }
    }

    fn apply_verb(&mut self, thing: Thing, verb: Verb, scope: &Scope) {
        match (verb, thing) {
            (Verb::Reveal | Verb::Conceal, _) => self.set_hidden(thing, verb == Verb::Conceal),
            (_, Thing::Object(id)) => self.alter_object(id, verb, scope.actor),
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

    /// Figures that go over form a group apart, which the others of their card then join.
    fn change_side(&mut self, id: FigureId, side: Side) {
        let old = self.figure(id).group;
        let origin = self.group(old).origin.unwrap_or(old);
        let comrades = |&other: &GroupId| {
            (other == origin || self.group(other).origin == Some(origin)) && self.group(other).side == side
        };
        let new = self.group_ids().find(comrades).unwrap_or(GroupId::new(self.groups.len()));
        if new.index() == self.groups.len() {
            let names: Vec<_> =
                self.group_names.iter().filter(|entry| entry.1 == old).map(|entry| (entry.0, new)).collect();
            self.group_names.extend(names);
            self.groups.push(Group {
                side,
                figures: Default::default(),
                origin: Some(origin),
                ..self.group(old).clone()
            });
        }
        self.group_mut(old).figures.retain(|other| *other != id);
        self.group_mut(new).figures.push(id);
        self.group_mut(new).zone = Zone::Table;
        self.occupy(id, false);
        let figure = self.figure_mut(id);
        (figure.group, figure.side) = (new, side);
        self.occupy(id, true);
        self.refresh(id);
        self.report(|_| Report::Joins(id, side));
    }
}
