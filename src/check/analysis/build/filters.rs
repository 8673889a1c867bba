//! Whether a state or a qualifier can be true of a thing, and whether it can be false.

use super::{Builder, Member, Scope, Verdicts};
use crate::check::analysis::{Closeness, Fact, Need, Thing};
use crate::model::{Affiliation, Extent, Filter, ObjectId, Profile, Side, Sort, State, Verb};

impl Builder<'_> {
    pub(super) fn test_filter(
        &mut self,
        members: &[Member],
        filter: &Filter,
        scope: &Scope,
        extent: Extent,
    ) -> Verdicts {
        if let Filter::Relation(relation, other) = filter {
            return self.relate(members, *relation, other, scope, extent);
        }

        let [passes, fails] = [true, false].map(|truth| {
            members
                .iter()
                .map(|member| self.filter(member.thing, filter, truth, scope))
                .collect()
        });
        Verdicts { passes, fails }
    }

    /// What it takes for a filter to be `truth` of one thing.
    fn filter(&mut self, thing: Thing, filter: &Filter, truth: bool, scope: &Scope) -> Need {
        match filter {
            Filter::State(State::Deployed) if truth => self.presence(thing, Extent::InPlay),
            Filter::State(State::Deployed) => self.absence(thing, Extent::InPlay, scope),
            Filter::State(state) => self.state(thing, *state, truth),
            Filter::Trait(id) => {
                let card = thing.group().and_then(|group| self.prescan.group(group).card);
                self.graph
                    .constant(card.is_none_or(|card| self.mission.card(card).traits.has(*id) == truth))
            }
            Filter::Side(side) => {
                let is_of_side = match thing {
                    Thing::Object(id) if !self.mission.has_armies => self.mission.map.object(id).side == Some(*side),
                    Thing::Group(id) if !self.prescan.can_change_sides => self.prescan.group(id).side == *side,
                    _ => return self.graph.always,
                };
                self.graph.constant(is_of_side == truth)
            }
            Filter::Marked(flag, set) if *set == truth => self.graph.fact(Fact::Set(*flag, Some(thing))),
            Filter::Condition(condition) if truth => self.may_become(thing, *condition),
            Filter::ControlledBy(seat) if truth => self.controlled_by(thing, seat.fixed()),
            Filter::Marked(..)
            | Filter::Under(_)
            | Filter::ControlledBy(_)
            | Filter::Condition(_)
            | Filter::OwnedBy(_)
            | Filter::Holding(_)
            | Filter::Measured(_)
            | Filter::Relation(..) => self.graph.always,
        }
    }

    /// The need that `side` controls the thing or, with `None`, that any side does.
    fn controlled_by(&mut self, thing: Thing, side: Option<Side>) -> Need {
        let closeness = if thing.is_floor() {
            Closeness::On
        } else {
            Closeness::Beside
        };
        let mut ways = Vec::new();
        for mover in self.movers() {
            if side.is_none_or(|side| self.may_fight_for(mover, side)) {
                ways.push(self.near(mover, thing, closeness));
            }
        }
        self.graph.any(ways)
    }

    /// What it takes for "the thing is in this state" to be `truth`.
    pub(super) fn state(&mut self, thing: Thing, state: State, truth: bool) -> Need {
        let becomes = |state| Fact::Becomes(thing, state);
        match (state, truth) {
            (State::Healthy, false) | (State::Wounded | State::Withdrawn | State::Defeated, true) => {
                self.graph.fact(becomes(State::Defeated))
            }
            (
                State::Escaped | State::Discarded | State::Destroyed | State::Carried | State::Claimed | State::Locked,
                true,
            ) => self.graph.fact(becomes(state)),
            (State::Open | State::Closed | State::Active | State::Inactive, _) => {
                let sort = if matches!(state, State::Open | State::Closed) {
                    Sort::Door
                } else {
                    Sort::Point
                };
                let on = matches!(state, State::Open | State::Active) == truth;
                match thing {
                    Thing::Object(id) if self.mission.map.object(id).sort == sort => self.switched(id, on),
                    _ => self.graph.constant(!truth),
                }
            }
            (State::Locked, false) => self.unlocked(thing),
            (State::Revealed, true) => self.revealed(thing),
            (State::Revealed, false) | (State::Concealed | State::Obscured, true) => self.ever_hidden(thing),
            (State::Interior | State::Exterior | State::Forest | State::Desert | State::Snow | State::City, _) => {
                let Thing::Tile(id) = thing else {
                    return self.graph.always;
                };
                let holds = self.mission.map.tile(id).is(state);
                self.graph.constant(holds == truth)
            }
            (State::Incapacitated, _) if !truth || self.prescan.verbs.has(Verb::Incapacitate) => self.graph.always,
            (State::Incapacitated, _) => self.graph.fact(becomes(State::Defeated)),
            (State::Elite, _) => self.printed(thing, truth, |profile| profile.elite),
            (State::Regular, _) => self.printed(thing, truth, |profile| !profile.elite),
            (State::Small, _) => self.printed(thing, truth, |profile| !profile.size.is_large()),
            (State::Large, _) => self.printed(thing, truth, |profile| profile.size.is_large()),
            (State::Unique, _) => self.printed(thing, truth, |profile| profile.unique),
            (State::Mercenary, _) => {
                self.printed(thing, truth, |profile| profile.affiliation == Affiliation::Mercenary)
            }
            // These hold at the start, or are not followed.
            (State::Healthy, true)
            | (State::Wounded | State::Withdrawn | State::Defeated | State::Escaped | State::Concealed, false)
            | (State::Discarded | State::Destroyed | State::Carried | State::Claimed | State::Obscured, false)
            | (
                State::Deployed
                | State::Ready
                | State::Exhausted
                | State::Friendly
                | State::Hostile
                | State::Undeployed,
                _,
            )
            | (State::Other | State::Struck | State::Empty | State::Attached | State::Harmed | State::Unaware, _) => {
                self.graph.always
            }
        }
    }

    /// The need that a test of a figure's card comes out as `truth`. It can go either way if the card is not known.
    fn printed(&self, thing: Thing, truth: bool, test: fn(&Profile) -> bool) -> Need {
        let profile = thing
            .group()
            .and_then(|id| self.prescan.group(id).profile(self.mission));
        self.graph
            .constant(profile.is_none_or(|profile| test(profile) == truth))
    }

    fn unlocked(&mut self, thing: Thing) -> Need {
        match thing {
            Thing::Object(id) if self.mission.map.object(id).sort == Sort::Door => {
                self.graph.all_facts(Side::PLAYERS.map(|side| Fact::Unlocked(id, side)))
            }
            _ => self.graph.always,
        }
    }

    fn revealed(&mut self, thing: Thing) -> Need {
        match thing {
            Thing::Object(id) if !self.mission.map.object(id).spaces.is_empty() => {
                self.graph.any_fact([Fact::InPlay(thing), Fact::Gone(id)])
            }
            Thing::Tile(_) | Thing::Space(_) => self.presence(thing, Extent::InPlay),
            Thing::Object(_) | Thing::Group(_) => self.graph.always,
        }
    }

    /// The need that a door is open or a point active or, if `on` is false, that it is closed or inactive.
    fn switched(&mut self, id: ObjectId, on: bool) -> Need {
        let object = self.mission.map.object(id);
        if object.starts_on == on {
            return self.graph.always;
        }

        let becomes = |state| Fact::Becomes(Thing::Object(id), state);
        match object.sort {
            Sort::Door if on => self.graph.fact(becomes(State::Open)),
            Sort::Door => self.graph.fact(becomes(State::Closed)),
            _ if on => self.graph.fact(becomes(State::Active)),
            _ => self.graph.any_fact([becomes(State::Inactive), Fact::Gone(id)]),
        }
    }

    pub(super) fn ever_hidden(&mut self, thing: Thing) -> Need {
        let relocated = match thing {
            _ if self.starts_hidden(thing) => return self.graph.always,
            // A group may be put down on a tile that has yet to appear.
            Thing::Group(_) => return self.graph.always,
            Thing::Object(id) => self.graph.fact(Fact::Relocated(id)),
            Thing::Tile(_) | Thing::Space(_) => self.graph.never,
        };
        let concealed = if self.prescan.verbs.has(Verb::Conceal) {
            self.graph.fact(Fact::SomethingConcealed)
        } else {
            self.graph.never
        };
        self.graph.any([concealed, relocated])
    }
}
