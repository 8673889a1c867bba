//! What each change to a set of things gives.

use super::irreversible::Affected;
use super::{Builder, Member, Scope};
use crate::board::{Gait, TileId};
use crate::check::analysis::prescan::HEROES;
use crate::check::analysis::{Fact, Mover, Need, Power, Thing};
use crate::finding::Span;
use crate::ids::Bits;
use crate::model::{Bonus, Deed, Extent, Keyword, SetEffect, Side, Stat, State, Things, Verb, Worded};

impl Builder<'_> {
    pub(super) fn alter(&mut self, things: &Things, set_effect: &SetEffect, span: Span, scope: &Scope) {
        let prepares = set_effect.prepares() || matches!(set_effect, SetEffect::Verb(Verb::Reveal | Verb::Rebuild));
        // Set-up acts on what it goes on to conceal.
        let extent = if matches!(set_effect, SetEffect::Grant(_)) && scope.rule.is_none() {
            Extent::All
        } else if prepares || scope.rule.is_none() {
            Extent::Known
        } else {
            Extent::InPlay
        };
        let members = self.members(things, scope, extent);
        let others = match set_effect {
            SetEffect::Attackable { by: Some(others), .. } | SetEffect::Retrievable { by: others, .. } => {
                self.members(others, scope, Extent::InPlay)
            }
            SetEffect::Take(load) => self.members(load, scope, Extent::Known),
            _ => Vec::new(),
        };

        if matches!(set_effect, SetEffect::Escape | SetEffect::Take(_)) {
            let runs = self.site(span, self.graph.always, scope);
            match set_effect {
                SetEffect::Escape => self.tally_escapes(things, runs, scope),
                _ => self.tally_placed(&others, None, runs, scope),
            }
        }

        let mut affected = Vec::new();
        for member in &members {
            let site = self.site(span, member.inside, scope);
            self.alter_one(member.thing, set_effect, &others, site);
            affected.push(Affected {
                thing: member.thing,
                site,
            });
        }
        self.note_set_effect(things, set_effect, &affected, span, scope);
    }

    /// `others` are the figures or objects that the effect itself names.
    fn alter_one(&mut self, thing: Thing, set_effect: &SetEffect, others: &[Member], site: Need) {
        let becomes = |state| Fact::Becomes(thing, state);
        match (set_effect, thing) {
            (SetEffect::Verb(verb), _) => self.verb(thing, *verb, site),
            (SetEffect::Lock(_), _) => self.graph.give(becomes(State::Locked), site),
            (SetEffect::Unlock(sides), Thing::Object(id)) => {
                for side in Side::all().filter(|&side| sides.has(side)) {
                    self.graph.give(Fact::Unlocked(id, side), site);
                }
            }
            // Strain that a figure cannot take is damage, and a condition may bring strain.
            (SetEffect::Suffer(..) | SetEffect::Become(_), _) => self.graph.give(Fact::Damaged(thing), site),
            (SetEffect::Escape, _) => {
                let may_move = self.may_do(thing, &[Deed::Move]);
                let escapes = self.graph.all([site, may_move]);
                self.graph.give(becomes(State::Escaped), escapes);
            }
            (SetEffect::Join(_), Thing::Group(id)) => {
                self.graph.give(Fact::ChangesSide(id), site);
                self.graph
                    .give(Fact::Travels(self.prescan.group(id).mover(), Gait::Walking), site);
            }
            (SetEffect::Grant(bonuses), _) => self.grant(thing, bonuses, site),
            (SetEffect::Attackable { by, .. }, _) => self.make_attackable(thing, by.as_ref().map(|_| others), site),
            (SetEffect::Retrievable { .. }, _) => {
                for (mover, there) in self.by_mover(others) {
                    let allowed = self.graph.all([site, there]);
                    let retrieved = self.interact(mover, thing, allowed);
                    for group in others.iter().filter_map(|other| other.thing.group()) {
                        if self.prescan.group(group).mover() == mover {
                            self.carry(thing, group, retrieved);
                        }
                    }
                }
            }
            (SetEffect::Take(_), Thing::Group(carrier)) => {
                for load in others {
                    let taken = self.graph.all([site, load.inside]);
                    self.carry(load.thing, carrier, taken);
                }
            }
            // Markers only hinder, so the analysis leaves them out.
            (SetEffect::Lay(_) | SetEffect::Lift(_), _) => {}
            (SetEffect::Swap(new), _) => self.swap(thing, *new, site),
            (SetEffect::Claim(_), _) => self.graph.give(becomes(State::Claimed), site),
            (SetEffect::GainActions(_), Thing::Group(HEROES)) => self.graph.give(Fact::HeroesSpedUp, site),
            (SetEffect::Recover(..) | SetEffect::Lose(_) | SetEffect::Drop(_), _)
            | (
                SetEffect::Unlock(_)
                | SetEffect::Join(_)
                | SetEffect::Take(_)
                | SetEffect::GainActions(_)
                | SetEffect::Tokens(_)
                | SetEffect::TurnCards { .. }
                | SetEffect::Activates(_),
                _,
            ) => {}
        }
    }

    fn verb(&mut self, thing: Thing, verb: Verb, site: Need) {
        let state = match (verb, thing) {
            (Verb::Activate, _) => State::Active,
            (Verb::Deactivate, _) => State::Inactive,
            (Verb::Open, _) => State::Open,
            (Verb::Close, _) => State::Closed,
            (Verb::Rebuild, _) => {
                self.graph.give(Fact::InPlay(thing), site);
                State::Closed
            }
            (Verb::Reveal, _) => State::Revealed,
            (Verb::Conceal, _) => {
                self.graph.give(Fact::SomethingConcealed, site);
                State::Concealed
            }
            (Verb::Discard, _) => State::Discarded,
            (Verb::Destroy, _) => State::Destroyed,
            (Verb::Defeat, _) => return self.graph.give(Fact::Doomed(thing), site),
            (Verb::Remove, Thing::Group(id)) => return self.graph.give(Fact::Removed(id), site),
            (Verb::Ready, Thing::Group(HEROES)) => return self.graph.give(Fact::HeroesSpedUp, site),
            (Verb::Incapacitate, Thing::Group(HEROES)) => State::Defeated,
            (Verb::Remove | Verb::Ready | Verb::Exhaust | Verb::Heal | Verb::Incapacitate, _) => return,
        };
        self.graph.give(Fact::Becomes(thing, state), site);
    }

    /// Whatever can be on the old tile can be anywhere on the new one.
    fn swap(&mut self, old: Thing, new: TileId, site: Need) {
        self.verb(old, Verb::Conceal, site);
        self.verb(Thing::Tile(new), Verb::Reveal, site);

        let (before, after) = (self.spaces_of(old), self.spaces_of(Thing::Tile(new)));
        for mover in self.movers().into_iter().chain([Mover::Tokens]) {
            let is_aboard = self.reach_any(mover, &before);
            let rides = self.graph.all([site, is_aboard]);
            self.arrive_in(mover, &after, rides);
        }
        // A side that can see the new tile can get at every group that was on the old one.
        for sight in Side::PLAYERS.map(Mover::Sight) {
            let sees_it = self.reach_any(sight, &after);
            let follows = self.graph.all([site, sees_it]);
            self.arrive_in(sight, &before, follows);
        }

        for id in self.mission.map.object_ids() {
            if self.prescan.may_ride(self.mission, id) {
                self.graph.give(Fact::Relocated(id), site);
                self.graph.give(Fact::Strayed(id), site);
            }
        }
    }

    pub(super) fn grant(&mut self, thing: Thing, bonuses: &[Bonus], site: Need) {
        for bonus in bonuses.iter().flat_map(Bonus::possible_signs) {
            match (bonus, thing) {
                (Bonus::Keyword(Keyword::Mobile), Thing::Group(id)) => {
                    self.give_gait(self.prescan.group(id).mover(), Gait::Flying, site);
                }
                (Bonus::Keyword(Keyword::Massive), Thing::Group(id)) => {
                    let powers = Bits::of(&[Power::Flies, Power::Massive]);
                    self.use_powers(powers, self.prescan.group(id).mover(), site);
                }
                (Bonus::Stat(Stat::Health, ..0), _) => {
                    self.graph.give(Fact::Damaged(thing), site);
                    self.graph.give(Fact::Doomed(thing), site);
                }
                (Bonus::Stat(Stat::Endurance, 1..), _) => self.graph.give(Fact::EnduranceRaised, site),
                (
                    Bonus::Stat(Stat::Speed | Stat::Activations | Stat::Actions, 1..)
                    | Bonus::Keyword(Keyword::SureFooted),
                    Thing::Group(HEROES),
                ) => {
                    self.graph.give(Fact::HeroesSpedUp, site);
                }
                (Bonus::Symbol(..) | Bonus::Cleave(_) | Bonus::Surge(_), Thing::Group(id)) => {
                    self.graph.give(Fact::Splash(self.prescan.group(id).side), site);
                }
                _ => {}
            }
        }
    }

    /// Lets an object be attacked and destroyed. With no `attackers`, either side may attack it.
    fn make_attackable(&mut self, thing: Thing, attackers: Option<&[Member]>, site: Need) {
        let Thing::Object(id) = thing else {
            self.graph.give(Fact::Damaged(thing), site);
            if thing.is_floor() {
                self.graph.give(Fact::Splash(Side::Rebel), site);
            }
            return;
        };

        // A side that may not attack the object can still catch it in a Blast.
        let mut movers = attackers.map(|attackers| self.by_mover(attackers)).unwrap_or_default();
        for side in Side::PLAYERS {
            let able = if attackers.is_some() {
                self.graph.fact(Fact::Splash(side))
            } else {
                self.graph.always
            };
            movers.push((Mover::Figures(side), able));
        }
        for (mover, able) in &mut movers {
            let may_strike = self.may_strike(mover.side(), thing);
            *able = self.graph.all([*able, may_strike]);
        }

        let in_play = self.presence(thing, Extent::InPlay);
        let in_range = self.in_range(&movers, thing);
        let attacked = self.graph.all([site, in_play, in_range]);
        self.graph.give(Fact::Attackable(id), site);
        self.graph.give(Fact::Damaged(thing), attacked);
        self.graph.give(Fact::Splash(Side::Rebel), attacked);
        self.falls_to_damage(thing, State::Destroyed, site);
    }
}
