//! Finds the tiles that would close a gap between free openings, for a finding to suggest.

use super::free_openings::FreeOpening;
use super::lines_above;
use super::spare_tiles::{Fit, SpareTiles};
use crate::board::{Coord, Edge, Opening, Placement, Shape, Terrain, snap_placements};
use crate::finding::Finding;
use crate::model::{Mission, Tile, TileFace, Visibility};
use crate::words;
use foldhash::HashMap;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

const MOST_SUGGESTED: usize = 3;
/// Bounds the search, in spaces tried. With every stock tile to try, it allows for some hundreds of free openings.
const MOST_WORK: usize = 8_000_000;

/// Two or more free openings that one tile would join.
pub(super) struct Gap {
    pub openings: Vec<Opening>,
    /// Whether the tiles that fit have an opening too many.
    pub adds_opening: bool,
    /// The lines of source to choose from, the best first.
    lines: Vec<String>,
}

impl Gap {
    pub(super) fn advice(&self) -> String {
        let openings = words::joined(&self.openings, " and ");
        let lines = words::list(self.lines.iter().map(|line| format!("`{line}`")), "or");
        let drawback = if self.adds_opening {
            ", and then close what that leaves open"
        } else {
            ""
        };
        format!("close the gap {openings} with {lines}{drawback}")
    }

    /// Gives the finding a fix for each choice, which lays it on the line above `tile`.
    pub(super) fn with_fixes(&self, mut finding: Finding, tile: &Tile) -> Finding {
        for line in &self.lines {
            let title = format!("Close the gap with `{line}`");
            finding = lines_above(finding, title, tile, std::slice::from_ref(line));
        }
        finding
    }
}

/// A tile in a place where it joins several free openings.
struct Bridge<'m> {
    fit: Fit<'m>,
    /// The openings that it joins, as indices into [`Search::openings`].
    joined: Vec<usize>,
    /// How many edges of its own openings would lead nowhere.
    loose_edges: usize,
}

/// The gaps whose openings `is_wanted` accepts. No opening is in two of them.
/// The first choice for each gap that closes exactly is taken from `spare`.
pub(super) fn find<'m>(
    mission: &'m Mission,
    free: &[FreeOpening],
    spare: &mut SpareTiles<'m>,
    is_wanted: impl Fn(&[Opening]) -> bool,
) -> Vec<Gap> {
    if free.len() < 2 {
        return Vec::new();
    }

    let search = Search::new(mission, free);
    let mut bridges = search.bridges(spare);
    bridges.retain(|bridge| is_wanted(&search.openings_of(bridge)));
    bridges.sort_by_cached_key(|bridge| search.rank(bridge, spare));

    // Every gap gets its first choice before any gets a second, so that no other choice takes what another gap needs.
    let mut left = spare.clone();
    let mut closed = BTreeSet::new();
    let mut firsts = Vec::new();
    for bridge in &bridges {
        let is_new = bridge.joined.iter().all(|index| !closed.contains(index));
        if is_new && left.has(bridge.fit.face) && left.has_room_for(&bridge.fit) {
            closed.extend(bridge.joined.iter().copied());
            left.take(&bridge.fit);
            firsts.push(bridge);
        }
    }
    firsts.sort_by_key(|bridge| bridge.joined[0]);

    let mut gaps = Vec::new();
    for first in firsts {
        left.put_back(&first.fit);
        gaps.push(search.gap(first, &bridges, &left));
        left.take(&first.fit);
        if first.loose_edges == 0 {
            spare.take(&first.fit);
        }
    }
    gaps
}

struct Search<'m> {
    mission: &'m Mission,
    openings: Vec<Opening>,
    /// The tile that has each of the openings.
    tiles: Vec<&'m Tile>,
    /// The index of the opening along each edge.
    along: HashMap<Edge, usize>,
}

impl<'m> Search<'m> {
    fn new(mission: &'m Mission, free: &[FreeOpening]) -> Self {
        let mut search = Self {
            mission,
            openings: Vec::new(),
            tiles: Vec::new(),
            along: HashMap::default(),
        };
        for FreeOpening { tile, opening } in free {
            // Concealed tiles that are alternatives may have the same opening.
            if opening.edges().any(|edge| search.along.contains_key(&edge)) {
                continue;
            }

            let index = search.openings.len();
            search.along.extend(opening.edges().map(|edge| (edge, index)));
            search.openings.push(opening.clone());
            search.tiles.push(mission.map.tile(*tile));
        }
        search
    }

    fn openings_of(&self, bridge: &Bridge) -> Vec<Opening> {
        let opening = |&index: &usize| self.openings[index].clone();
        bridge.joined.iter().map(opening).collect()
    }

    /// Every way to join two or more of the openings with a tile that is left.
    fn bridges(&self, spare: &SpareTiles) -> Vec<Bridge<'m>> {
        let all_faces = self.mission.catalog.tiles.iter();
        let faces: Vec<&TileFace> = all_faces.filter(|face| spare.has(face)).collect();
        let work_of = |face: &&TileFace| face.shape.spaces.len() * face.shape.openings.len();
        let work_for_each_opening: usize = faces.iter().map(work_of).sum();
        let affordable = MOST_WORK / work_for_each_opening.max(1);
        let searched = &self.openings[..affordable.min(self.openings.len())];

        let mut bridges = Vec::new();
        for face in faces {
            for turns in 0..4 {
                let turned = face.shape.placed(turns, Coord::new(0, 0));
                for placement in snap_placements(&self.mission.map.board.grid, searched, &face.shape, turns) {
                    if self.meets_several(&turned, placement.origin) {
                        bridges.extend(self.bridge(Fit { face, placement }));
                    }
                }
            }
        }
        bridges
    }

    /// Whether the openings of a shape touch more than one free opening. This quick test rules out most placements.
    fn meets_several(&self, turned: &Shape, origin: Coord) -> bool {
        let mut met = turned.openings.iter().filter_map(|&edge| {
            let start = origin.offset(edge.start.x, edge.start.y);
            self.along.get(&Edge { start, ..edge })
        });
        let first = met.next();
        met.any(|other| Some(other) != first)
    }

    /// Returns `None` if the tile would put a wall across a free opening, or meet one only in part.
    fn bridge(&self, fit: Fit<'m>) -> Option<Bridge<'m>> {
        let Placement { origin, turns } = fit.placement;
        let shape = fit.face.shape.placed(turns, origin);
        if shape.walls().any(|edge| self.along.contains_key(&edge)) {
            return None;
        }

        let mut edges_met: BTreeMap<usize, usize> = BTreeMap::new();
        let mut loose_edges = 0;
        for own in shape.gaps() {
            for &at in &own.spaces {
                match self.along.get(&Edge::of(at, own.side)) {
                    Some(&index) if own.interlocks(&self.openings[index]) => *edges_met.entry(index).or_default() += 1,
                    Some(_) => return None,
                    None if self.is_home_made(at.towards(own.side)) => {}
                    None => loose_edges += 1,
                }
            }
        }

        let is_whole = |(&index, &edges): (&usize, &usize)| edges == self.openings[index].spaces.len();
        edges_met.iter().all(is_whole).then(|| Bridge {
            fit,
            joined: edges_met.keys().copied().collect(),
            loose_edges,
        })
    }

    /// Whether a space is part of a home-made area, which joins whatever it touches.
    fn is_home_made(&self, at: Coord) -> bool {
        let map = &self.mission.map;
        let space = map.board.grid.at(at);
        space.is_some_and(|space| map.tiles_over(space).all(|id| map.tile(id).face.is_none()))
    }

    /// Lowest for the tile that closes the most and opens the least, then looks most like its neighbours, needs no
    /// other box, and is the plainest.
    fn rank(&self, bridge: &Bridge, spare: &SpareTiles) -> impl Ord + use<> {
        let face = bridge.fit.face;
        let neighbours = || bridge.joined.iter().map(|&index| self.tiles[index]);
        // A tile's first type is its setting.
        let other_settings = neighbours().filter(|tile| tile.types.first() != face.types.first());
        let other_sides = neighbours().filter(|tile| tile.interior != face.interior);
        let obstacles = face.shape.spaces.values().filter(|&&terrain| terrain != Terrain::Open);

        (
            bridge.loose_edges,
            Reverse(bridge.joined.len()),
            other_settings.count(),
            spare.needs_another_box(face),
            other_sides.count(),
            obstacles.count() + face.shape.barriers.len(),
            face.shape.spaces.len(),
        )
    }

    /// The gap that `first` closes, with the best of the `ranked` bridges that close it just as well.
    fn gap(&self, first: &Bridge<'m>, ranked: &[Bridge<'m>], spare: &SpareTiles) -> Gap {
        let mut choices = vec![first.fit];
        for other in ranked {
            if choices.len() == MOST_SUGGESTED {
                break;
            }

            let is_as_good = other.joined == first.joined && other.loose_edges == first.loose_edges;
            let is_new = || choices.iter().all(|fit| fit.face.name != other.fit.face.name);
            if is_as_good && is_new() && spare.has(other.fit.face) && spare.has_room_for(&other.fit) {
                choices.push(other.fit);
            }
        }

        let is_hidden = |&index: &usize| self.tiles[index].visibility != Visibility::Shown;
        let is_obscured = first.joined.iter().all(is_hidden);
        Gap {
            openings: self.openings_of(first),
            adds_opening: first.loose_edges > 0,
            lines: choices.iter().map(|fit| fit.line(is_obscured)).collect(),
        }
    }
}
