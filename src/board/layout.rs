//! The map as it stands at one moment: what is adjacent, passable and how far.

use super::flood::StepSets;
use super::paths::LargeSteps;
use super::sight::{Sight, VisibleSpaces};
use super::{Compass, Coord, Crossing, Edge, Feature, Features, Grid, Partition, Position, Size, SpaceId};
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Terrain {
    Open,
    Difficult,
    Impassable,
    Blocking,
}

impl Terrain {
    /// The mark for a place that has no space.
    pub(crate) const NOTHING: char = '_';

    pub(crate) fn mark(self) -> char {
        ['.', '~', 'o', '#'][self as usize]
    }

    pub(crate) fn word(self) -> &'static str {
        ["open", "difficult", "impassable", "blocking"][self as usize]
    }

    pub(crate) fn from_mark(mark: char) -> Option<Self> {
        let all = [Self::Open, Self::Difficult, Self::Impassable, Self::Blocking];
        all.into_iter()
            .find(|terrain| terrain.mark() == mark.to_ascii_lowercase())
    }
}

/// What lies along an edge, weakest first. A closed door is a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Barrier {
    None,
    Impassable,
    Blocking,
    Wall,
}

/// A way of getting from space to space (R15).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Gait {
    Walking,
    /// Adjacency and distance, which pass over impassable terrain.
    Counting,
    /// Mobile and Massive figures, which only walls and doors stop.
    Flying,
}

impl Gait {
    fn crosses(self, barrier: Barrier) -> bool {
        barrier <= [Barrier::None, Barrier::Impassable, Barrier::Blocking][self as usize]
    }

    fn enters(self, terrain: Terrain) -> bool {
        terrain <= [Terrain::Difficult, Terrain::Impassable, Terrain::Blocking][self as usize]
    }
}

/// The map with one set of tiles, doors and terrain. Its tables of distance and sight are filled in on demand.
#[derive(Debug)]
pub(crate) struct Layout {
    pub grid: Arc<Grid>,
    /// Each space's terrain, or `None` if the space's tile is not on the table.
    terrain: Vec<Option<Terrain>>,
    /// What is laid on each space. The list is empty if nothing is laid on any.
    features: Vec<Features>,
    /// The barrier on each side of each space, indexed by [`Compass`].
    sides: Vec<[Barrier; 4]>,
    /// For each gait, one bit for each of the eight steps that can be taken.
    exits: Vec<[u8; 3]>,
    /// For each space, the far spaces that passages make adjacent to it. The list is empty if there is no passage.
    links: Vec<Vec<SpaceId>>,
    /// The edges that are marked but are no barrier, each with the only direction in which it is crossed, if any.
    lines: BTreeMap<Edge, Option<Compass>>,
    pub(super) step_sets: StepSets,
    distances: Vec<OnceLock<Box<[u16]>>>,
    sight: OnceLock<Sight>,
    pub(super) large_steps: LargeSteps,
}

impl Layout {
    pub(crate) const NO_ROUTE: u16 = u16::MAX;

    pub(super) fn new(
        grid: Arc<Grid>,
        terrain: Vec<Option<Terrain>>,
        printed: impl Iterator<Item = (Edge, Barrier)>,
        partitions: &[&Partition],
    ) -> Self {
        let added = partitions
            .iter()
            .flat_map(|it| it.edges.iter().map(|&edge| (edge, it.barrier)));
        let mut sides = vec![[Barrier::None; 4]; grid.len()];
        for (edge, barrier) in printed.chain(added) {
            let facing = if edge.vertical {
                [Compass::East, Compass::West]
            } else {
                [Compass::South, Compass::North]
            };
            for (flank, side) in edge.flanks().into_iter().zip(facing) {
                if let Some(space) = grid.at(flank) {
                    let slot = &mut sides[space.index()][side as usize];
                    *slot = barrier.max(*slot);
                }
            }
        }
        let distances = grid.spaces().map(|_| OnceLock::new()).collect();

        let mut layout = Self {
            grid,
            terrain,
            features: Vec::new(),
            sides,
            exits: Vec::new(),
            links: Vec::new(),
            lines: BTreeMap::new(),
            step_sets: StepSets::default(),
            distances,
            sight: OnceLock::new(),
            large_steps: LargeSteps::default(),
        };
        for partition in partitions.iter().filter(|it| it.barrier == Barrier::None) {
            layout.add_crossing(partition);
        }
        let exits = |space| [Gait::Walking, Gait::Counting, Gait::Flying].map(|gait| layout.find_exits(space, gait));
        layout.exits = layout.grid.spaces().map(exits).collect();
        layout
    }

    fn add_crossing(&mut self, partition: &Partition) {
        let direction = match partition.crossing {
            Crossing::OneWay(direction) => Some(direction),
            Crossing::Plain | Crossing::Passage(_) => None,
        };
        for &edge in &partition.edges {
            let known = self.lines.entry(edge).or_default();
            *known = direction.or(*known);

            let Some(back) = direction.map(Compass::opposite) else {
                continue;
            };
            let beyond = edge.flanks().into_iter().find(|&at| Edge::of(at, back) == edge);
            if let Some(space) = beyond.and_then(|at| self.grid.at(at)) {
                let slot = &mut self.sides[space.index()][back as usize];
                *slot = Barrier::Impassable.max(*slot);
            }
        }

        for &(a, b) in partition.links() {
            if self.admits(a, Gait::Counting) && self.admits(b, Gait::Counting) {
                self.links.resize(self.grid.len(), Vec::new());
                for (from, to) in [(a, b), (b, a)] {
                    if !self.links[from.index()].contains(&to) {
                        self.links[from.index()].push(to);
                    }
                }
            }
        }
    }

    #[inline]
    pub(crate) fn has_passages(&self) -> bool {
        !self.links.is_empty()
    }

    /// The spaces that a passage makes adjacent to this one.
    #[inline]
    pub(crate) fn linked_to(&self, space: SpaceId) -> &[SpaceId] {
        self.links.get(space.index()).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn is_marked(&self, edge: Edge) -> bool {
        self.lines.contains_key(&edge)
    }

    /// The only direction in which an edge can be walked across, if it is a one-way edge.
    pub(crate) fn one_way(&self, edge: Edge) -> Option<Compass> {
        self.lines.get(&edge).copied().flatten()
    }

    /// Whether a step may be possible although the step back is not.
    #[inline]
    pub(crate) fn has_one_way_edges(&self) -> bool {
        self.lines.values().any(Option::is_some)
    }

    pub(super) fn add_features(&mut self, features: &[(SpaceId, Feature)]) {
        for &(space, feature) in features {
            if self.contains(space) {
                self.features.resize(self.grid.len(), Features::default());
                self.features[space.index()].add(feature);
            }
        }
    }

    #[inline]
    pub(crate) fn has_features(&self) -> bool {
        !self.features.is_empty()
    }

    #[inline]
    pub(crate) fn features(&self, space: SpaceId) -> Features {
        self.features.get(space.index()).copied().unwrap_or_default()
    }

    fn find_exits(&self, from: SpaceId, gait: Gait) -> u8 {
        // A figure can walk off terrain that appeared under it, but a blocking space is adjacent to nothing (R19).
        if !self.contains(from) || gait == Gait::Counting && !self.admits(from, gait) {
            return 0;
        }

        let step = |from: SpaceId, side: usize| {
            let to = self.grid.neighbours[from.index()][side];
            (to != from && gait.crosses(self.sides[from.index()][side]) && self.admits(to, gait)).then_some(to)
        };
        let route = |first, second| step(from, first).and_then(|middle| step(middle, second)).is_some();

        (0..4).fold(0, |exits, side| {
            let next = (side + 1) % 4;
            // R18: a diagonal is open if either way round its corner is.
            let diagonal = route(side, next) || route(next, side);
            exits | u8::from(step(from, side).is_some()) << side | u8::from(diagonal) << (side + 4)
        })
    }

    #[inline]
    pub(crate) fn terrain(&self, space: SpaceId) -> Option<Terrain> {
        self.terrain[space.index()]
    }

    #[inline]
    pub(crate) fn contains(&self, space: SpaceId) -> bool {
        self.terrain(space).is_some()
    }

    #[inline]
    pub(crate) fn admits(&self, space: SpaceId, gait: Gait) -> bool {
        self.terrain(space).is_some_and(|terrain| gait.enters(terrain))
    }

    /// The top left and bottom right of the spaces that are present.
    pub(crate) fn bounds(&self) -> (Coord, Coord) {
        let present = self.grid.spaces().filter(|&space| self.contains(space));
        let mut coords = present.map(|space| self.grid.coord(space));

        let mut first = coords.next().unwrap_or(Coord::new(0, 0));
        let mut last = first;
        for at in coords {
            first = Coord::new(first.x.min(at.x), first.y.min(at.y));
            last = Coord::new(last.x.max(at.x), last.y.max(at.y));
        }
        (first, last)
    }

    pub(crate) fn barrier(&self, space: SpaceId, side: Compass) -> Barrier {
        self.sides[space.index()][side as usize]
    }

    /// The spaces one step away, orthogonal ones first and those beyond a passage last.
    #[inline]
    pub(crate) fn steps(&self, from: SpaceId, gait: Gait) -> impl Iterator<Item = SpaceId> {
        let neighbours = &self.grid.neighbours[from.index()];
        let mut exits = self.exits[from.index()][gait as usize];
        let mut linked = self.linked_to(from).iter();
        std::iter::from_fn(move || {
            let Some(step) = neighbours.get(exits.trailing_zeros() as usize) else {
                return linked.find(|&&to| self.admits(to, gait)).copied();
            };
            exits &= exits - 1;
            Some(*step)
        })
    }

    /// Whether the space is on the table, but adjacent to no other.
    #[inline]
    pub(crate) fn is_shut_in(&self, space: SpaceId) -> bool {
        self.exits[space.index()][Gait::Counting as usize] == 0
            && self.contains(space)
            && self.linked_to(space).is_empty()
    }

    /// Whether the two spaces are the same or adjacent.
    #[inline]
    pub(crate) fn touches(&self, from: SpaceId, to: SpaceId) -> bool {
        self.distances(from)[to.index()] <= 1
    }

    pub(crate) fn step(&self, from: SpaceId, side: Compass, gait: Gait) -> Option<SpaceId> {
        let open = self.exits[from.index()][gait as usize] >> side as u8 & 1 == 1;
        open.then(|| self.grid.neighbours[from.index()][side as usize])
    }

    /// Whether a base can rest here: wholly on spaces that it may enter, and across no barrier (R34).
    pub(crate) fn fits(&self, position: Position, size: Size, gait: Gait) -> bool {
        if !size.is_large() {
            return self.admits(position.anchor, gait);
        }

        let spaces = self.grid.footprint(position, size);
        let joined = |space: SpaceId, side: Compass| {
            let next = self.grid.neighbours[space.index()][side as usize];
            // The two sides of a one-way edge differ, and a base may lie across one.
            let barrier = || self.barrier(space, side).min(self.barrier(next, side.opposite()));
            next == space || !spaces.contains(&next) || gait.crosses(barrier())
        };

        spaces.len() == size.area()
            && spaces
                .iter()
                .all(|&s| self.admits(s, gait) && joined(s, Compass::East) && joined(s, Compass::South))
    }

    /// The distance (R21) to every space, or [`Self::NO_ROUTE`].
    #[inline]
    pub(crate) fn distances(&self, from: SpaceId) -> &[u16] {
        self.distances[from.index()].get_or_init(|| self.spread(&[from], Gait::Counting).into())
    }

    /// The distance between the nearest two spaces.
    #[inline]
    pub(crate) fn distance_between(&self, starts: &[SpaceId], ends: &[SpaceId]) -> Option<u16> {
        let mut least = Self::NO_ROUTE;
        for &start in starts {
            let distances = self.distances(start);
            least = ends.iter().fold(least, |least, end| least.min(distances[end.index()]));
        }
        (least != Self::NO_ROUTE).then_some(least)
    }

    /// The fewest steps from any of `sources` to each space, or [`Self::NO_ROUTE`].
    pub(crate) fn spread(&self, sources: &[SpaceId], gait: Gait) -> Vec<u16> {
        let mut steps = vec![Self::NO_ROUTE; self.grid.len()];
        let mut queue = Vec::with_capacity(self.grid.len());
        for &source in sources {
            steps[source.index()] = 0;
            queue.push(source);
        }

        let mut next = 0;
        while let Some(&from) = queue.get(next) {
            next += 1;
            for to in self.steps(from, gait) {
                if steps[to.index()] == Self::NO_ROUTE {
                    steps[to.index()] = steps[from.index()] + 1;
                    queue.push(to);
                }
            }
        }
        steps
    }

    /// Whether there is line of sight between two spaces on the empty map.
    #[inline]
    pub(crate) fn sees(&self, from: SpaceId, to: SpaceId) -> bool {
        self.visible_from(from).includes(to)
    }

    #[inline]
    pub(crate) fn visible_from(&self, from: SpaceId) -> VisibleSpaces<'_> {
        self.sight().visible_from(self, from)
    }

    /// Whether there is line of sight past figures. `occupied` must be false for the viewer's and the target's spaces.
    #[inline]
    pub(crate) fn sees_past(&self, from: SpaceId, to: SpaceId, occupied: impl Fn(SpaceId) -> bool) -> bool {
        self.sight().sees_past(self, from, to, occupied)
    }

    #[inline]
    fn sight(&self) -> &Sight {
        self.sight.get_or_init(|| Sight::new(self))
    }
}
