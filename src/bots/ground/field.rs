//! The cost of walking from each space to one goal, by Dijkstra's search outwards from the goal.
//!
//! The search goes only as far as it is asked about, so on a large map a nearby goal costs little.

use crate::board::{Gait, Layout, SpaceId, Terrain};
use crate::model::ObjectId;
use smallvec::SmallVec;
use std::cell::{Cell, RefCell};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;
use std::sync::Arc;

/// The cost from a space that has no way there. Any way, however long, counts as less.
pub(in crate::bots) const FAR: u16 = 1000;
/// The cost of a space that the search has yet to come to.
const UNREACHED: u16 = u16::MAX;
/// In movement points: how far the search goes at first. That is the whole of most maps.
const FIRST_REACH: u16 = 64;

/// The steps of one map, for one way of getting about.
pub(super) struct Walkways {
    /// The layout with every door and wall that can be passed taken away.
    pub open: Arc<Layout>,
    /// The layout as it stands.
    pub actual: Arc<Layout>,
    pub gait: Gait,
    /// By space: the gates that it lies along, each with its toll.
    pub gates: Vec<SmallVec<[(ObjectId, u16); 2]>>,
}

impl Walkways {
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

/// A shut door, and the space beyond it.
type Crossing = (ObjectId, SpaceId);

/// The cost from each space to one goal.
pub(in crate::bots) struct Field {
    costs: Box<[Cell<u16>]>,
    /// By space: the first shut door on the way.
    gates: Box<[Cell<Option<Crossing>>]>,
    /// The costs up to this one are final.
    reach: Cell<u16>,
    waiting: RefCell<BinaryHeap<Reverse<(u16, SpaceId)>>>,
    walkways: Rc<Walkways>,
}

impl Field {
    pub(super) fn new(walkways: Rc<Walkways>, goals: impl Iterator<Item = SpaceId>) -> Self {
        let spaces = walkways.gates.len();
        let mut costs = vec![Cell::new(UNREACHED); spaces];
        let mut waiting = BinaryHeap::new();
        for goal in goals.filter(|&goal| walkways.open.admits(goal, walkways.gait)) {
            costs[goal.index()] = Cell::new(0);
            waiting.push(Reverse((0, goal)));
        }

        let field = Self {
            costs: costs.into(),
            gates: vec![Cell::new(None); spaces].into(),
            reach: Cell::new(0),
            waiting: RefCell::new(waiting),
            walkways,
        };
        field.spread(FIRST_REACH);
        field
    }

    #[inline(always)]
    pub(in crate::bots) fn at(&self, space: SpaceId) -> u16 {
        let cost = self.costs[space.index()].get();
        if cost <= self.reach.get() {
            cost
        } else {
            self.spread_to(space)
        }
    }

    /// The cost from the nearest of these spaces.
    #[inline]
    pub(in crate::bots) fn from(&self, spaces: &[SpaceId]) -> u16 {
        spaces.iter().fold(FAR, |least, &space| least.min(self.at(space)))
    }

    /// The shut doors and walls on the way, nearest first.
    pub(in crate::bots) fn gates_from(&self, spaces: &[SpaceId]) -> impl Iterator<Item = ObjectId> + use<'_> {
        let start = spaces.iter().min_by_key(|&&space| self.at(space));
        let first = start.and_then(|start| self.gates[start.index()].get());
        std::iter::successors(first, |&(_, beyond)| self.gates[beyond.index()].get()).map(|(gate, _)| gate)
    }

    #[cold]
    fn spread_to(&self, space: SpaceId) -> u16 {
        let cost = &self.costs[space.index()];
        while cost.get() > self.reach.get() {
            // The costs from `FAR` up are cut down once the search is over, so none of them is final before that.
            let further = 2 * self.reach.get();
            self.spread(if further < FAR { further } else { UNREACHED });
        }
        cost.get()
    }

    /// Goes on with the search until the costs up to `reach` are final.
    fn spread(&self, reach: u16) {
        let (ways, costs, gates) = (&*self.walkways, &*self.costs, &*self.gates);
        let mut waiting = self.waiting.take();

        // With a one-way edge, the steps out of a space do not show all the steps into it.
        let backwards = if ways.open.has_one_way_edges() {
            Gait::Flying
        } else {
            ways.gait
        };

        while let Some(Reverse((cost, to))) = waiting.pop() {
            if cost > reach {
                waiting.push(Reverse((cost, to)));
                self.waiting.replace(waiting);
                self.reach.set(reach);
                return;
            }
            if cost > costs[to.index()].get() {
                continue;
            }
            let is_rough = ways.gait == Gait::Walking && ways.open.terrain(to) == Some(Terrain::Difficult);
            let price = 1 + u16::from(is_rough) + u16::from(ways.open.features(to).surcharge);

            for from in ways.open.steps(to, backwards) {
                if backwards != ways.gait && !ways.can_step(from, to) {
                    continue;
                }
                let gate = ways.gate_between(from, to);
                let total = cost.saturating_add(price + gate.map_or(0, |(_, toll)| toll));
                if total < costs[from.index()].get() {
                    costs[from.index()].set(total);
                    gates[from.index()].set(gate.map(|(gate, _)| (gate, to)).or(gates[to.index()].get()));
                    waiting.push(Reverse((total, from)));
                }
            }
        }

        for cost in costs {
            cost.update(|cost| if cost == UNREACHED { FAR } else { cost.min(FAR - 1) });
        }
        self.reach.set(UNREACHED);
    }
}
