//! The spaces that the tiles make, for finding a place where a thing may lie.

use crate::board::{Coord, Edge, Shape, Size, Terrain};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub(crate) struct TerrainMap {
    terrain: BTreeMap<Coord, Terrain>,
    /// For each space, the sides that every tile over it walls off.
    walls: BTreeMap<Coord, BTreeSet<Edge>>,
    barriers: BTreeSet<Edge>,
}

impl TerrainMap {
    pub(crate) fn lay(&mut self, shape: &Shape) {
        let walls: BTreeSet<Edge> = shape.walls().collect();
        for (&at, &terrain) in &shape.spaces {
            self.terrain
                .entry(at)
                .and_modify(|known| *known = terrain.min(*known))
                .or_insert(terrain);
            let own: BTreeSet<Edge> = walls
                .iter()
                .copied()
                .filter(|edge| edge.flanks().contains(&at))
                .collect();
            self.walls
                .entry(at)
                .and_modify(|known| known.retain(|edge| own.contains(edge)))
                .or_insert(own);
        }
        self.barriers
            .extend(walls.into_iter().chain(shape.barriers.iter().map(|&(edge, _)| edge)));
    }

    pub(crate) fn is_empty(&self) -> bool {
        !self.terrain.keys().any(|&at| self.holds_figure(at))
    }

    pub(crate) fn has_space(&self, at: Coord) -> bool {
        self.terrain.contains_key(&at)
    }

    /// Whether a figure can stand there. One that `flies` is Mobile or Massive, and minds no terrain.
    pub(crate) fn holds(&self, at: Coord, flies: bool) -> bool {
        self.holds_figure(at) || flies && self.has_space(at)
    }

    pub(crate) fn holds_object(&self, at: Coord) -> bool {
        self.terrain
            .get(&at)
            .is_some_and(|&terrain| terrain != Terrain::Blocking)
    }

    pub(crate) fn holds_figure(&self, at: Coord) -> bool {
        self.terrain
            .get(&at)
            .is_some_and(|&terrain| terrain < Terrain::Impassable)
    }

    pub(crate) fn holds_door(&self, edge: Edge) -> bool {
        edge.flanks()
            .iter()
            .all(|at| self.walls.get(at).is_some_and(|walls| !walls.contains(&edge)))
    }

    pub(crate) fn nearest(&self, to: Coord, fits: impl Fn(Coord) -> bool) -> Option<Coord> {
        self.terrain
            .keys()
            .copied()
            .filter(|&at| fits(at))
            .min_by_key(|&at| distance(at, to))
    }

    /// The spaces under a base that covers `at`, with its top left corner there if it can be.
    pub(crate) fn base(&self, at: Coord, size: Size, flies: bool, taken: &BTreeSet<Coord>) -> Option<Vec<Coord>> {
        let mut bases: Vec<Vec<Coord>> = Vec::new();
        for &turned in size.orientations() {
            let (width, height) = size.extent(turned);
            let cells = || (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
            bases.extend(cells().map(|(left, up)| cells().map(|(x, y)| at.offset(x - left, y - up)).collect()));
        }

        let fits = |base: &Vec<Coord>| {
            base.iter()
                .all(|&space| self.holds(space, flies) && !taken.contains(&space))
                && !self
                    .barriers
                    .iter()
                    .any(|edge| edge.flanks().iter().all(|flank| base.contains(flank)))
        };
        bases.into_iter().filter(fits).min_by_key(|base| distance(base[0], at))
    }
}

pub(crate) fn distance(a: Coord, b: Coord) -> u64 {
    u64::from(a.x.abs_diff(b.x)) + u64::from(a.y.abs_diff(b.y))
}
