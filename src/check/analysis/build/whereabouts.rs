//! Where an object can be once an effect has placed it or a figure has picked it up.
//!
//! A rule may ask after an object before the rule that moves it has been read. So the questions and the moves are both
//! noted, and joined up at the end.

use super::{Builder, Member};
use crate::board::{Gait, SpaceId, Terrain};
use crate::check::analysis::time::Delay;
use crate::check::analysis::{About, Closeness, Fact, FigureGroupId, Gate, HEROES, Mover, Need, Thing};
use crate::finding::Span;
use crate::model::{Dial, EffectKind, Mission, Modifier, ModifierKind, Noun, ObjectId, Role, State};
use std::collections::{BTreeMap, HashMap, HashSet};

/// The most spaces that a place can have and not count as anywhere.
const LARGEST_PLACE: usize = 64;

/// The moves of objects, and the questions about them, that have been noted so far.
#[derive(Default)]
pub(super) struct Whereabouts {
    /// A standing rule may keep a token out of any space.
    may_block: bool,
    /// Some tile has blocking terrain.
    has_blocking: bool,
    moved_at_set_up: HashSet<ObjectId>,
    moves: HashMap<ObjectId, Vec<Move>>,
    approaches: Vec<Approach>,
    landings: Vec<Landing>,
    /// By object, place and number of spaces: the need that the object is brought that near to the place.
    deliveries: BTreeMap<(ObjectId, Thing, u16), Need>,
}

/// A rule asks whether a mover is on or beside an object.
struct Approach {
    mover: Mover,
    object: ObjectId,
    closeness: Closeness,
    /// Met when the mover gets there.
    near: Need,
}

/// An effect puts a group down at an object.
struct Landing {
    group: FigureGroupId,
    object: ObjectId,
    when: Need,
}

impl Whereabouts {
    pub(super) fn new(mission: &Mission) -> Self {
        let may_block = |modifier: &Modifier| match &modifier.kind {
            ModifierKind::Terrain(terrain, figures) => {
                *terrain == Terrain::Blocking || figures.is_none() && *terrain == Terrain::Impassable
            }
            ModifierKind::Ignores(_) | ModifierKind::Turns(_) | ModifierKind::Grant(_) | ModifierKind::Cannot(_) => {
                false
            }
            ModifierKind::Surcharge(..) | ModifierKind::Sees(..) => false,
        };
        let mut terrain = mission.map.board.patches.iter().flat_map(|patch| &patch.spaces);
        let mut roles = mission.rules.iter().map(|rule| &rule.role);
        Self {
            may_block: roles
                .any(|role| matches!(role, Role::Standing { modifiers, .. } if modifiers.iter().any(may_block))),
            has_blocking: terrain.any(|&(_, terrain)| terrain == Terrain::Blocking),
            moved_at_set_up: moved_at_set_up(mission),
            ..Self::default()
        }
    }

    /// Whether set-up moves the thing, so that no figure finds it where the map has it.
    pub(super) fn is_moved_at_set_up(&self, thing: Thing) -> bool {
        thing.object().is_some_and(|id| self.moved_at_set_up.contains(&id))
    }
}

/// The objects that the special set-up is sure to put on other spaces, before anything can ask where they are.
fn moved_at_set_up(mission: &Mission) -> HashSet<ObjectId> {
    let mut moved = HashSet::new();
    for effect in &mission.setup.special {
        match &effect.kind {
            EffectKind::Place {
                count: None,
                things,
                place,
                ..
            } if things.filters.is_empty() && place.filters.is_empty() => {
                if let (Noun::Objects(ids), Noun::Spaces(_) | Noun::Tile(_)) = (&things.noun, &place.noun) {
                    moved.extend(ids);
                }
            }
            EffectKind::Alter(things, set_effect) if set_effect.prepares() && things.filters.is_empty() => {}
            EffectKind::Say(_) | EffectKind::Change(Dial::Threat, ..) => {}
            _ => break,
        }
    }
    moved
}

#[derive(Clone)]
struct Move {
    to: Destination,
    when: Need,
    /// The `place` effect that makes the move. `None` if a figure picks the object up.
    effect: Option<Span>,
}

#[derive(Clone)]
enum Destination {
    Spaces(Vec<SpaceId>),
    /// Wherever a figure of the group can be.
    With(FigureGroupId),
}

impl Builder<'_> {
    pub(super) fn put_down(&mut self, id: ObjectId, places: &[Member], span: Span, site: Need) {
        self.graph.give(Fact::Relocated(id), site);
        if places.len() > LARGEST_PLACE {
            return self.graph.give(Fact::Strayed(id), site);
        }

        for place in places {
            let when = self.graph.all([site, place.inside]);
            let Some(to) = self.exact_destination(place.thing) else {
                self.graph.give(Fact::Strayed(id), when);
                continue;
            };
            let effect = Some(span);
            self.whereabouts
                .moves
                .entry(id)
                .or_default()
                .push(Move { to, when, effect });

            // An object may itself have been moved, and a figure that flies may be on blocking terrain.
            let is_elsewhere = match place.thing {
                Thing::Object(other) => self.displaced(other),
                Thing::Group(group) if self.whereabouts.has_blocking => self
                    .graph
                    .fact(Fact::Travels(self.prescan.group(group).mover(), Gait::Flying)),
                _ => self.graph.never,
            };
            let strays = self.graph.all([when, is_elsewhere]);
            self.graph.give(Fact::Strayed(id), strays);
        }
    }

    /// Returns `None` if the place may be blocking terrain, from where an object goes to the nearest space past any
    /// wall.
    fn exact_destination(&self, place: Thing) -> Option<Destination> {
        if let Thing::Group(id) = place {
            return (!self.whereabouts.may_block).then_some(Destination::With(id));
        }

        let spaces = self.spaces_of(place).to_vec();
        let is_always_walkable = |space: &SpaceId| {
            self.open_map.layout.admits(*space, Gait::Walking)
                && self.open_map.tiles[space.index()].len() == 1
                && !self.whereabouts.may_block
        };
        (spaces.len() <= LARGEST_PLACE && spaces.iter().any(is_always_walkable)).then_some(Destination::Spaces(spaces))
    }

    pub(super) fn carry(&mut self, load: Thing, carrier: FigureGroupId, when: Need) {
        let Thing::Object(id) = load else { return };
        self.graph.give(Fact::Becomes(load, State::Carried), when);
        self.graph.give(Fact::Relocated(id), when);

        let to = Destination::With(carrier);
        self.whereabouts
            .moves
            .entry(id)
            .or_default()
            .push(Move { to, when, effect: None });
    }

    /// Adds to `near` the ways in which the mover can get to the object after it has been moved.
    pub(super) fn near_once_moved(&mut self, mover: Mover, id: ObjectId, closeness: Closeness, near: Need) {
        let is_anywhere = self.graph.any_fact([Fact::Strayed(id), Fact::Shifted(id)]);
        self.graph.link(is_anywhere, near, Delay::None);
        self.whereabouts.approaches.push(Approach {
            mover,
            object: id,
            closeness,
            near,
        });
    }

    /// Notes that a group is put down at an object. Returns the need that the object's place is unknown.
    pub(super) fn note_landing_at_object(&mut self, group: FigureGroupId, id: ObjectId, when: Need) -> Need {
        self.whereabouts.landings.push(Landing {
            group,
            object: id,
            when,
        });
        self.graph.any_fact([Fact::Strayed(id), Fact::Shifted(id)])
    }

    fn land_at_moved_object(&mut self, group: FigureGroupId, to: Destination, when: Need) {
        let mover = self.prescan.group(group).mover();
        let places = match to {
            // The group has been there before, and lands no further off than the next free space.
            Destination::With(other) if other == group && group != HEROES => {
                return self.give_gait(mover, Gait::Counting, when);
            }
            Destination::With(other) => vec![Thing::Group(other)],
            Destination::Spaces(spaces) => spaces.into_iter().map(Thing::Space).collect(),
        };

        let always = self.graph.always;
        for thing in places {
            self.land(
                group,
                &[Member {
                    thing,
                    inside: always,
                    outside: always,
                }],
                when,
            );
        }
    }

    /// The need that the object is placed or carried to within `slack` spaces of a place.
    pub(super) fn brought_to(&mut self, id: ObjectId, place: Thing, slack: u16) -> Need {
        let key = (id, place, slack);
        if let Some(&known) = self.whereabouts.deliveries.get(&key) {
            return known;
        }

        let ways = [
            self.graph.fact(Fact::Strayed(id)),
            self.graph.all_facts([Fact::Relocated(id), Fact::Shifted(id)]),
        ];
        let brought = self.graph.node(Gate::Any, About::Nothing, ways);
        self.whereabouts.deliveries.insert(key, brought);
        brought
    }

    /// Joins each question about an object to each move of that object.
    pub(super) fn follow_moved_objects(&mut self) {
        self.link_landings();
        // A delivery may ask for an approach, so deliveries come first.
        self.link_deliveries();
        self.link_approaches();
    }

    fn link_landings(&mut self) {
        for landing in std::mem::take(&mut self.whereabouts.landings) {
            for Move { to, when, .. } in self.moves_of(landing.object) {
                let when = self.graph.all([landing.when, when]);
                self.land_at_moved_object(landing.group, to, when);
            }
        }
    }

    fn link_deliveries(&mut self) {
        for ((id, place, slack), brought) in std::mem::take(&mut self.whereabouts.deliveries) {
            for Move { to, when, .. } in self.moves_of(id) {
                let arrives = match to {
                    Destination::With(group) if slack == 0 => {
                        self.near(self.prescan.group(group).mover(), place, Closeness::On)
                    }
                    Destination::With(_) => self.graph.always,
                    Destination::Spaces(spaces) => {
                        let is_near = spaces
                            .iter()
                            .any(|&space| self.gap(Thing::Space(space), place) <= slack);
                        self.graph.constant(is_near)
                    }
                };
                let way = self.graph.all([when, arrives]);
                self.graph.link(way, brought, Delay::None);
            }
        }
    }

    fn link_approaches(&mut self) {
        for approach in std::mem::take(&mut self.whereabouts.approaches) {
            let Approach {
                mover,
                object,
                closeness,
                near,
            } = approach;
            for Move { to, when, effect } in self.moves_of(object) {
                let places: Vec<Thing> = match to {
                    Destination::With(group) => vec![Thing::Group(group)],
                    Destination::Spaces(spaces) => spaces.into_iter().map(Thing::Space).collect(),
                };
                let ways: Vec<Need> = places.into_iter().map(|it| self.near(mover, it, closeness)).collect();
                let gets_there = self
                    .graph
                    .node(Gate::Any, effect.map_or(About::Nothing, About::Placement), ways);
                let way = self.graph.all([when, gets_there]);
                self.graph.link(way, near, Delay::None);
            }
        }
    }

    fn moves_of(&self, id: ObjectId) -> Vec<Move> {
        let moves = self.whereabouts.moves.get(&id).filter(|_| !self.is_exhausted());
        moves.cloned().unwrap_or_default()
    }
}
