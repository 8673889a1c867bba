//! How far it is to walk from anywhere to a set of spaces, counting the doors that must be opened on the way.

use super::field::{Field, Walkways};
use super::{Ranges, Spaces};
use crate::board::{Arrangement, Gait, Layout, SpaceId, Terrain};
use crate::engine::{FigureId, Game};
use crate::model::{Keyword, ObjectId, Side, Sort};
use foldhash::HashMap;
use smallvec::SmallVec;
use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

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
    /// The figure that walks. `None` stands for any small figure of the side.
    pub walker: Option<FigureId>,
    /// Whether the side means to get through this door or wall, which it cannot simply open.
    pub forces: &'a dyn Fn(ObjectId) -> bool,
    /// Doors to leave shut, though they would open.
    pub shuns: &'a [ObjectId],
    /// Spaces to keep out of.
    pub avoids: Option<&'a Spaces>,
}

/// The fields of one map, for one way of getting about.
pub(in crate::bots) struct Atlas {
    walkways: Rc<Walkways>,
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
    /// The atlases of the usual walker, whose map is the one on the table, keyed by the address of the layout.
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

        let walkways = Walkways {
            open: map.board.layout(&open),
            actual: map.board.layout(&key.arrangement),
            gait: key.gait,
            gates,
        };
        Self {
            walkways: Rc::new(walkways),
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

    fn spread(&self, goals: impl Iterator<Item = SpaceId>) -> Field {
        self.bytes.set(self.bytes.get() + 10 * self.to_spaces.len());
        Field::new(Rc::clone(&self.walkways), goals)
    }
}
