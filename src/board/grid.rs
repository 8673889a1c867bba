//! Every space that a map can ever have, numbered in reading order.

use super::Coord;
use crate::ids::id;
use smallvec::SmallVec;
use std::sync::OnceLock;

id!(SpaceId);

/// The eight steps: the four of [`super::Compass`], then each diagonal that follows one clockwise.
pub(super) const STEPS: [(i32, i32); 8] = [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];

/// The base of a figure, in spaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Size {
    pub width: u8,
    pub height: u8,
}

impl Size {
    pub(crate) const SMALL: Self = Self { width: 1, height: 1 };
    pub(super) const LONGEST: u8 = 4;

    #[inline]
    pub(crate) fn is_large(self) -> bool {
        self != Self::SMALL
    }

    pub(crate) fn area(self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    /// The values of [`Position::turned`] that give different footprints.
    pub(crate) fn orientations(self) -> &'static [bool] {
        if self.width == self.height {
            &[false]
        } else {
            &[false, true]
        }
    }

    pub(crate) fn extent(self, turned: bool) -> (i32, i32) {
        let (width, height) = (i32::from(self.width), i32::from(self.height));
        if turned { (height, width) } else { (width, height) }
    }

    /// Reads a size such as `2x3`.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (width, height) = text.split_once(['x', 'X'])?;
        let length = |text: &str| text.parse().ok().filter(|n| (1..=Self::LONGEST).contains(n));
        Some(Self {
            width: length(width)?,
            height: length(height)?,
        })
    }
}

/// Where a base stands: its top left space, and whether its width and height are swapped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Position {
    pub anchor: SpaceId,
    pub turned: bool,
}

impl From<SpaceId> for Position {
    fn from(anchor: SpaceId) -> Self {
        Self { anchor, turned: false }
    }
}

pub(crate) type Footprint = SmallVec<[SpaceId; 8]>;

/// The spaces of a map, with their coordinates, neighbours and corners.
#[derive(Debug)]
pub(crate) struct Grid {
    pub width: i32,
    pub height: i32,
    coords: Vec<Coord>,
    /// The space at each coordinate of the bounding box, row by row.
    ids: Vec<Option<SpaceId>>,
    /// Each space's neighbours, in the order of [`STEPS`]. Where a neighbour is missing, the entry is the space itself.
    pub(super) neighbours: Vec<[SpaceId; 8]>,
    pub(super) corners: Vec<Coord>,
    /// Each space's four corners, as indices into `corners`, clockwise from the top left.
    pub(super) corners_of: Vec<[u16; 4]>,
    /// Every space in order, so that one of them can be lent out as a slice.
    all: Vec<SpaceId>,
    /// The footprints of large bases, indexed by width and height, then by anchor.
    footprints: [[OnceLock<Box<[Footprint]>>; Size::LONGEST as usize]; Size::LONGEST as usize],
}

impl Grid {
    /// No coordinate may be negative.
    pub(crate) fn new(spaces: impl IntoIterator<Item = Coord>) -> Self {
        let coords = sorted_set(spaces.into_iter().collect());
        let width = coords.iter().map(|c| c.x + 1).max().unwrap_or(0);
        let height = coords.iter().map(|c| c.y + 1).max().unwrap_or(0);
        let mut ids = vec![None; (width * height) as usize];

        for (index, c) in coords.iter().enumerate() {
            ids[(c.y * width + c.x) as usize] = Some(SpaceId::new(index));
        }
        let around = |c: &Coord| [*c, c.offset(1, 0), c.offset(1, 1), c.offset(0, 1)];
        let corners = sorted_set(coords.iter().flat_map(around).collect());
        let corners_of = coords
            .iter()
            .map(|c| around(c).map(|p| corners.partition_point(|&q| q < p) as u16))
            .collect();
        let all = (0..coords.len()).map(SpaceId::new).collect();

        let mut grid = Self {
            width,
            height,
            coords,
            ids,
            neighbours: Vec::new(),
            corners,
            corners_of,
            all,
            footprints: Default::default(),
        };

        let neighbours = |space| STEPS.map(|(dx, dy)| grid.at(grid.coord(space).offset(dx, dy)).unwrap_or(space));
        grid.neighbours = grid.spaces().map(neighbours).collect();
        grid
    }

    pub(crate) fn len(&self) -> usize {
        self.coords.len()
    }

    pub(crate) fn spaces(&self) -> impl Iterator<Item = SpaceId> + use<> {
        (0..self.len()).map(SpaceId::new)
    }

    #[inline]
    pub(crate) fn coord(&self, space: SpaceId) -> Coord {
        self.coords[space.index()]
    }

    #[inline]
    pub(crate) fn at(&self, c: Coord) -> Option<SpaceId> {
        let inside = (0..self.width).contains(&c.x) && (0..self.height).contains(&c.y);
        if inside {
            self.ids[(c.y * self.width + c.x) as usize]
        } else {
            None
        }
    }

    /// The spaces under a base. There are fewer than its area where it overhangs the map.
    #[inline(always)]
    pub(crate) fn footprint(&self, position: Position, size: Size) -> &[SpaceId] {
        if size.is_large() {
            self.large_footprint(position, size)
        } else {
            self.only(position.anchor)
        }
    }

    /// A slice that holds only this space.
    #[inline]
    pub(crate) fn only(&self, space: SpaceId) -> &[SpaceId] {
        std::slice::from_ref(&self.all[space.index()])
    }

    #[inline(never)]
    fn large_footprint(&self, position: Position, size: Size) -> &[SpaceId] {
        let (width, height) = size.extent(position.turned);
        let from = |origin: &Coord| {
            (0..width * height)
                .filter_map(|n| self.at(origin.offset(n % width, n / width)))
                .collect()
        };
        let by_anchor = &self.footprints[width as usize - 1][height as usize - 1];
        &by_anchor.get_or_init(|| self.coords.iter().map(from).collect())[position.anchor.index()]
    }

    /// Every position of a base that covers `space`, whether or not it fits there.
    pub(crate) fn positions_over(&self, space: SpaceId, size: Size) -> impl Iterator<Item = Position> {
        let at = self.coord(space);
        size.orientations().iter().flat_map(move |&turned| {
            let (width, height) = size.extent(turned);
            let corners = (0..width * height).map(move |n| at.offset(-(n % width), -(n / width)));
            corners.filter_map(move |corner| {
                Some(Position {
                    anchor: self.at(corner)?,
                    turned,
                })
            })
        })
    }
}

fn sorted_set(mut coords: Vec<Coord>) -> Vec<Coord> {
    coords.sort_unstable();
    coords.dedup();
    coords
}
