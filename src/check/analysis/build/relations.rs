//! Qualifiers that hold one set up against another: `in`, `adjacent to`, `except`, `carrying` and their like.

use super::{Builder, Member, Scope, Verdicts};
use crate::check::analysis::{Closeness, Fact, Mover, Need, Thing};
use crate::model::{Extent, Relation, Side, Sort, State, Things};
use std::collections::{HashMap, HashSet};

/// The most pairs of things that a spatial qualifier compares. With more, it is left undecided.
const MOST_PAIRS: usize = 20_000;

impl Builder<'_> {
    pub(super) fn relate(
        &mut self,
        members: &[Member],
        relation: Relation,
        other: &Things,
        scope: &Scope,
        extent: Extent,
    ) -> Verdicts {
        match relation {
            Relation::Among => self.among(members, other, scope),
            Relation::Except => self.except(members, other, scope, extent),
            Relation::Carrying => {
                let carries = self.any_is_carried(other, scope);
                self.may_always_fail(vec![carries; members.len()])
            }
            Relation::CarriedBy => {
                let carried = |member: &Member| self.graph.fact(Fact::Becomes(member.thing, State::Carried));
                let passes = members.iter().map(carried).collect();
                self.may_always_fail(passes)
            }
            Relation::GroupedWith | Relation::SharesTrait => self.undecided(members),
            Relation::In | Relation::Adjacent | Relation::OnOrAdjacent | Relation::Within(_) | Relation::InSightOf => {
                self.spatial(members, relation, other, scope, extent)
            }
        }
    }

    fn may_always_fail(&self, passes: Vec<Need>) -> Verdicts {
        let fails = vec![self.graph.always; passes.len()];
        Verdicts { passes, fails }
    }

    fn undecided(&self, members: &[Member]) -> Verdicts {
        self.may_always_fail(vec![self.graph.always; members.len()])
    }

    fn among(&mut self, members: &[Member], other: &Things, scope: &Scope) -> Verdicts {
        let mut ways_in: HashMap<Thing, Vec<Need>> = HashMap::new();
        for member in self.members(other, scope, Extent::All) {
            ways_in.entry(member.thing).or_default().push(member.inside);
        }
        let certain: HashSet<Thing> = self.certain(other).into_iter().collect();

        let (mut passes, mut fails) = (Vec::new(), Vec::new());
        for member in members {
            let ways = ways_in.get(&member.thing).into_iter().flatten();
            passes.push(self.graph.any(ways.copied()));
            fails.push(self.graph.constant(!certain.contains(&member.thing)));
        }
        Verdicts { passes, fails }
    }

    fn except(&mut self, members: &[Member], other: &Things, scope: &Scope, extent: Extent) -> Verdicts {
        let among = self.among(members, other, scope);

        let (mut passes, mut fails) = (Vec::new(), Vec::new());
        for (index, member) in members.iter().enumerate() {
            // What is out of play is not excepted.
            let absent = if extent >= Extent::Known {
                self.absence(member.thing, Extent::InPlay, scope)
            } else {
                self.graph.never
            };
            passes.push(self.graph.any([among.fails[index], absent]));
            // A space is excepted by anything that covers it.
            fails.push(if member.thing.is_floor() {
                self.graph.always
            } else {
                among.passes[index]
            });
        }
        Verdicts { passes, fails }
    }

    fn any_is_carried(&mut self, things: &Things, scope: &Scope) -> Need {
        let mut ways = Vec::new();
        for load in self.members(things, scope, Extent::InPlay) {
            let carried = self.graph.fact(Fact::Becomes(load.thing, State::Carried));
            ways.push(self.graph.all([load.inside, carried]));
        }
        self.graph.any(ways)
    }

    fn spatial(
        &mut self,
        members: &[Member],
        relation: Relation,
        other: &Things,
        scope: &Scope,
        extent: Extent,
    ) -> Verdicts {
        let others = self.places(other, scope);
        if members.len() * others.len() > MOST_PAIRS || self.is_exhausted() {
            return self.undecided(members);
        }

        let mut passes = Vec::new();
        for member in members {
            // A group that waits on a hidden tile stands where no figure has yet got to.
            let may_be_waiting = extent >= Extent::Known && matches!(member.thing, Thing::Group(_));
            passes.push(if may_be_waiting {
                self.graph.always
            } else {
                self.meets_any(member.thing, relation, &others)
            });
        }

        let mut area = if relation == Relation::In {
            self.certain(other)
        } else {
            Vec::new()
        };
        area.retain(|place| place.is_floor());
        let fails = members
            .iter()
            .map(|member| self.is_outside(member.thing, &area))
            .collect();
        Verdicts { passes, fails }
    }

    /// The need that a thing is outside `area`. It is always met, except for an object that starts in the area.
    fn is_outside(&mut self, thing: Thing, area: &[Thing]) -> Need {
        if let Thing::Object(id) = thing
            && !self.starts_hidden(thing)
            && area.iter().any(|&place| self.gap(thing, place) == 0)
        {
            self.graph
                .any_fact([Fact::Relocated(id), Fact::Shifted(id), Fact::SomethingConcealed])
        } else {
            self.graph.always
        }
    }

    /// The need that the thing stands in a spatial relation to one of `others`.
    pub(super) fn meets_any(&mut self, thing: Thing, relation: Relation, others: &[Member]) -> Need {
        let mut ways = Vec::new();
        for other in others {
            let meets = self.meets(thing, relation, other.thing);
            ways.push(self.graph.all([other.inside, meets]));
        }
        self.graph.any(ways)
    }

    fn meets(&mut self, a: Thing, relation: Relation, b: Thing) -> Need {
        let distance = match relation {
            Relation::In => 0,
            Relation::Adjacent | Relation::OnOrAdjacent => 1,
            Relation::Within(spaces) => spaces,
            _ => u16::MAX,
        };

        if let (Thing::Group(group), other) | (other, Thing::Group(group)) = (a, b) {
            let mover = self.prescan.group(group).mover();
            return match distance {
                0 => self.near(mover, other, Closeness::On),
                1 => self.near(mover, other, Closeness::Beside),
                _ if mover.side() == Side::Neutral => {
                    self.observations.watched_by_neutrals.insert(other);
                    self.graph.always
                }
                _ => self.near(Mover::Sight(mover.side()), other, Closeness::Beside),
            };
        }
        if self.gap(a, b) <= distance || distance > 0 && self.open_map.layout.has_passages() {
            return self.graph.always;
        }

        // The two start too far apart, so one has to be moved. Of two objects, only the first's way is measured.
        let moves = [(a, b), (b, a)].map(|(moved, goal)| {
            let Thing::Object(id) = moved else {
                return self.graph.never;
            };
            let is_second_object = moved != a && matches!(goal, Thing::Object(_));
            if !is_second_object && Sort::PIECES.contains(&self.mission.map.object(id).sort) {
                self.travels_to(id, goal, distance)
            } else {
                self.displaced(id)
            }
        });
        self.graph.any(moves)
    }
}
