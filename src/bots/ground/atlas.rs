//! How far it is to walk from anywhere to a set of spaces, counting the doors that must be opened on the way.

use super::{Ranges, Spaces};
use crate::board::{Arrangement, Gait, Layout, SpaceId, Terrain};
use crate::engine::{FigureId, Game};
use crate::model::{Keyword, ObjectId, Side, Sort};
use foldhash::HashMap;
use smallvec::SmallVec;
use std::cell::{Cell, OnceCell, RefCell};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;
use std::sync::Arc;

/// The cost from a space that has no way there.
pub(in crate::bots) const FAR: u16 = 1000;
/// In movement points: an action to open a door, and a guess at what forcing one takes.
const OPENING: u16 = 3;
pub(in crate::bots) const FORCING: u16 = 9;
/// Roughly the memory that one player's atlases may take.
const CACHE_BYTES: usize = 16 << 20;

/// A shut door or an added wall, and the movement points that getting through it is counted as.
type Tolls = SmallVec<[(ObjectId, u16); 8]>;

/// Who is walking, and what it may pass.
#[derive(Clone, Copy)]
pub(in crate::bots) struct Passage<'a> {
    pub side: Side,
    /// With none, any small figure of the side.
    pub walker: Option<FigureId>,
    /// Whether the side means to get through this door or wall, which it cannot simply open.
    pub forces: &'a dyn Fn(ObjectId) -> bool,
    /// Doors to leave shut, though they would open.
    pub shuns: &'a [ObjectId],
    /// Spaces to keep out of.
    pub avoids: Option<&'a Spaces>,
}

/// The cost from each space to one goal.
pub(in crate::bots) struct Field {
    costs: Box<[u16]>,
    /// By space: the first shut door on the way, and the space beyond it.
    gates: Box<[Option<(ObjectId, SpaceId)>]>,
}

impl Field {
    #[inline(always)]
    pub(in crate::bots) fn at(&self, space: SpaceId) -> u16 {
        self.costs[space.index()]
    }

    /// From the nearest of these.
    #[inline]
    pub(in crate::bots) fn from(&self, spaces: &[SpaceId]) -> u16 {
        spaces.iter().fold(FAR, |least, &space| least.min(self.at(space)))
    }

    /// The shut doors and walls on the way, nearest first.
    pub(in crate::bots) fn gates_from(&self, spaces: &[SpaceId]) -> impl Iterator<Item = ObjectId> + use<'_> {
        let start = spaces.iter().min_by_key(|&&space| self.at(space));
        let first = start.and_then(|start| self.gates[start.index()]);
        std::iter::successors(first, |&(_, beyond)| self.gates[beyond.index()]).map(|(gate, _)| gate)
    }
}

/// The fields of one map, for one way of getting about.
pub(in crate::bots) struct Atlas {
    /// With everything open that can be passed.
    open: Arc<Layout>,
    /// As it stands.
    actual: Arc<Layout>,
    gait: Gait,
    /// By space: the gates that it lies along.
    gates: Vec<SmallVec<[(ObjectId, u16); 2]>>,
    to_spaces: Vec<OnceCell<Rc<Field>>>,
    to_sites: RefCell<HashMap<Spaces, Rc<Field>>>,
    /// The bytes that the fields of all the atlases take.
    bytes: Rc<Cell<usize>>,
}

#[derive(PartialEq, Eq, Hash)]
struct Key {
    arrangement: Arrangement,
    gait: Gait,
    tolls: Tolls,
}

type ByLayout = HashMap<(usize, Tolls), (Arc<Layout>, Rc<Atlas>)>;

/// Atlases and fields of fire, kept from game to game. They only save time: no answer depends on what is kept.
#[derive(Default)]
pub(in crate::bots) struct Atlases {
    atlases: RefCell<HashMap<Key, Rc<Atlas>>>,
    /// For the usual walker, whose map is the one on the table. It is found by the address of the layout.
    usual: RefCell<ByLayout>,
    ranges: RefCell<HashMap<usize, Rc<Ranges>>>,
    bytes: Rc<Cell<usize>>,
}

impl Atlases {
    pub(in crate::bots) fn get(&self, game: &Game, passage: Passage) -> Rc<Atlas> {
        self.make_room();
        let tolls = tolls(game, passage);
        let gait = gait_of(game, passage.walker);
        let is_usual = gait == Gait::Walking && passage.avoids.is_none() && !game.may_see_otherwise(passage.walker);
        if !is_usual {
            return self.look_up(game, passage, gait, tolls);
        }

        let key = (Arc::as_ptr(game.layout()).addr(), tolls);
        if let Some((_, atlas)) = self.usual.borrow().get(&key) {
            return Rc::clone(atlas);
        }
        let atlas = self.look_up(game, passage, gait, key.1.clone());
        // Holding the layout keeps its address from being used again.
        let entry = (Arc::clone(game.layout()), Rc::clone(&atlas));
        self.usual.borrow_mut().insert(key, entry);
        atlas
    }

    pub(in crate::bots) fn ranges(&self, game: &Game) -> Rc<Ranges> {
        let mut known = self.ranges.borrow_mut();
        let ranges = known.entry(Arc::as_ptr(game.layout()).addr()).or_insert_with(|| {
            self.bytes.set(self.bytes.get() + 2 * game.layout().grid.len().pow(2));
            Rc::new(Ranges::new(Arc::clone(game.layout())))
        });
        Rc::clone(ranges)
    }

    fn look_up(&self, game: &Game, passage: Passage, gait: Gait, tolls: Tolls) -> Rc<Atlas> {
        let mut arrangement = game.arrangement_seen_by(passage.walker);
        for space in passage.avoids.iter().flat_map(|avoided| avoided.iter()) {
            arrangement.overlays.push((space, Terrain::Impassable));
        }

        let mut known = self.atlases.borrow_mut();
        let key = Key {
            arrangement,
            gait,
            tolls,
        };
        let atlas = known
            .entry(key)
            .or_insert_with_key(|key| Rc::new(Atlas::new(game, key, Rc::clone(&self.bytes))));
        Rc::clone(atlas)
    }

    fn make_room(&self) {
        if self.bytes.get() > CACHE_BYTES {
            self.atlases.borrow_mut().clear();
            self.usual.borrow_mut().clear();
            self.ranges.borrow_mut().clear();
            self.bytes.set(0);
        }
    }
}

fn gait_of(game: &Game, walker: Option<FigureId>) -> Gait {
    let keywords = walker.map(|id| game.keywords(id)).unwrap_or_default();
    if keywords.has(Keyword::Mobile) || keywords.has(Keyword::Massive) {
        Gait::Flying
    } else {
        Gait::Walking
    }
}

fn tolls(game: &Game, passage: Passage) -> Tolls {
    let map = &game.mission().map;
    let mut tolls = Tolls::new();

    for id in map.object_ids() {
        let Some(partition) = map.object(id).partition else {
            continue;
        };
        if game.arrangement().absent_partitions.contains(partition.index())
            || !game.in_play(id.into())
            || !map.board.partitions[partition.index()].hinders()
        {
            continue;
        }

        let opens = map.object(id).sort == Sort::Door && !game.objects()[id.index()].locked.has(passage.side);
        if opens && !passage.shuns.contains(&id) {
            tolls.push((id, OPENING));
        } else if !opens && (passage.forces)(id) {
            tolls.push((id, FORCING));
        }
    }
    tolls
}

impl Atlas {
    fn new(game: &Game, key: &Key, bytes: Rc<Cell<usize>>) -> Self {
        let map = &game.mission().map;
        let spaces = map.board.grid.len();
        bytes.set(bytes.get() + 64 * spaces);

        let mut open = key.arrangement.clone();
        let mut gates = vec![SmallVec::new(); spaces];
        for &(id, toll) in &key.tolls {
            let gate = map.object(id);
            if let Some(partition) = gate.partition {
                open.absent_partitions.insert(partition.index());
            }
            for space in &gate.spaces {
                gates[space.index()].push((id, toll));
            }
        }

        Self {
            open: map.board.layout(&open),
            actual: map.board.layout(&key.arrangement),
            gait: key.gait,
            gates,
            to_spaces: vec![OnceCell::new(); spaces],
            to_sites: RefCell::default(),
            bytes,
        }
    }

    #[inline]
    pub(in crate::bots) fn to_space(&self, goal: SpaceId) -> &Rc<Field> {
        self.to_spaces[goal.index()].get_or_init(|| Rc::new(self.spread(std::iter::once(goal))))
    }

    pub(in crate::bots) fn to_site(&self, site: &Spaces) -> Rc<Field> {
        if let Some(field) = self.to_sites.borrow().get(site) {
            return Rc::clone(field);
        }
        let field = Rc::new(self.spread(site.iter()));
        self.to_sites.borrow_mut().insert(site.clone(), Rc::clone(&field));
        field
    }

    /// Dijkstra's search, outwards from the goal.
    fn spread(&self, goals: impl Iterator<Item = SpaceId>) -> Field {
        let spaces = self.gates.len();
        self.bytes.set(self.bytes.get() + 10 * spaces);
        let mut costs = vec![FAR; spaces];
        let mut gates = vec![None; spaces];

        let mut waiting = BinaryHeap::new();
        for goal in goals.filter(|&goal| self.open.admits(goal, self.gait)) {
            costs[goal.index()] = 0;
            waiting.push(Reverse((0, goal)));
        }

        // With a one-way edge, the steps out of a space do not show all the steps into it.
        let backwards = if self.open.has_one_way_edges() {
            Gait::Flying
        } else {
            self.gait
        };

        while let Some(Reverse((cost, to))) = waiting.pop() {
            if cost > costs[to.index()] {
                continue;
            }
            let is_rough = self.gait == Gait::Walking && self.open.terrain(to) == Some(Terrain::Difficult);
            let price = 1 + u16::from(is_rough) + u16::from(self.open.features(to).surcharge);

            for from in self.open.steps(to, backwards) {
                if backwards != self.gait && !self.can_step(from, to) {
                    continue;
                }
                let gate = self.gate_between(from, to);
                let total = cost + price + gate.map_or(0, |(_, toll)| toll);
                if total < costs[from.index()] {
                    costs[from.index()] = total;
                    gates[from.index()] = gate.map(|(gate, _)| (gate, to)).or(gates[to.index()]);
                    waiting.push(Reverse((total, from)));
                }
            }
        }

        Field {
            costs: costs.into(),
            gates: gates.into(),
        }
    }

    fn can_step(&self, from: SpaceId, to: SpaceId) -> bool {
        self.open.admits(from, self.gait) && self.open.steps(from, self.gait).any(|step| step == to)
    }

    #[inline(always)]
    fn gate_between(&self, from: SpaceId, to: SpaceId) -> Option<(ObjectId, u16)> {
        let (near, far) = (&self.gates[from.index()], &self.gates[to.index()]);
        let any = near.first().or(far.first())?;
        if self.actual.steps(from, self.gait).any(|step| step == to) {
            return None;
        }
        Some(*near.iter().find(|gate| far.contains(gate)).unwrap_or(any))
    }
}
