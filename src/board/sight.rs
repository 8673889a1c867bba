//! Line of sight (R45 to R49), in exact integers. `docs/rules.md` states the rule.
//!
//! A *bar* is a wall or blocking edge, a space is *solid* if it is blocking or off the map, and the *arms* of a corner
//! are its edges that are bars or that part an open space from a solid one. Lines between corners are traced once and
//! shared by the four spaces around each end.
//!
//! A space with an energy shield is solid too, except to sight that starts or ends in it (R150, R151).

use super::{Barrier, Compass, Coord, Layout, Marker, SpaceId, Terrain};
use std::sync::OnceLock;

const SOLID: u8 = 1;
const BAR_NORTH: u8 = 2;
const BAR_WEST: u8 = 4;
/// The upper four bits of a cell hold the arms of its top left corner: east, south, west, north.
const ARMS_SHIFT: u8 = 4;

/// One of eight directions, clockwise from east. An even one runs along an arm, an odd one into a space.
type Heading = usize;

fn heading(dx: i32, dy: i32) -> Heading {
    [[5, 6, 7], [4, 0, 0], [3, 2, 1]][(dy.signum() + 1) as usize][(dx.signum() + 1) as usize]
}

const fn has_arm(arms: usize, heading: Heading) -> bool {
    heading.is_multiple_of(2) && arms >> (heading % 8 / 2) & 1 == 1
}

const fn arm_between(arms: usize, from: Heading, to: Heading) -> bool {
    let mut turn = 1;
    while turn < (to + 8 - from) % 8 {
        if has_arm(arms, from + turn) {
            return true;
        }
        turn += 1;
    }
    false
}

/// Whether an arm lies strictly between two headings, whichever way round one goes.
const fn split(arms: usize, a: Heading, b: Heading) -> bool {
    arm_between(arms, a, b) && arm_between(arms, b, a)
}

/// What a corner does to a line that leaves it on some heading. Bit `n` of a mask stands for the space whose `n`th
/// corner this is.
#[derive(Clone, Copy)]
struct Junction {
    stops_line: bool,
    viewers: u8,
    targets: u8,
}

/// Every possible junction, indexed by the corner's arms and then by the line's heading.
const JUNCTIONS: [[Junction; 8]; 16] = {
    let mut table = [[Junction {
        stops_line: false,
        viewers: 0,
        targets: 0,
    }; 8]; 16];
    let mut case = 0;
    while case < 16 * 8 * 4 {
        let arms = case / 32;
        let line = case / 4 % 8;
        let corner = case % 4;
        let centre = 2 * corner + 1;
        let joined = !split(arms, line, centre);
        let turn = (centre + 8 - line) % 8;
        let behind_corner =
            has_arm(arms, line) && (turn == 3 && has_arm(arms, line + 2) || turn == 5 && has_arm(arms, line + 6));
        table[arms][line].stops_line = split(arms, line, (line + 4) % 8);
        table[arms][line].viewers |= (joined as u8) << corner;
        table[arms][line].targets |= ((joined && !behind_corner) as u8) << corner;
        case += 1;
    }
    table
};

/// What a line meets on its way. Places are indices of cells.
#[derive(Clone, Copy)]
enum Passage {
    Through(usize),
    /// The line runs along the edge between these two cells.
    Between(usize, usize),
    /// The line crosses an edge of this cell. The flag, `BAR_NORTH` or `BAR_WEST`, says which edge.
    Across(usize, u8),
    Corner(usize),
}

/// What one space sees on the empty map.
#[derive(Clone, Copy)]
pub(crate) struct VisibleSpaces<'s>(&'s [u16]);

impl VisibleSpaces<'_> {
    #[inline]
    pub(crate) fn includes(self, space: SpaceId) -> bool {
        self.0[space.index()] != 0
    }
}

#[derive(Debug)]
pub(super) struct Sight {
    /// The map with a solid border, row by row.
    cells: Vec<u8>,
    spaces: Vec<Option<SpaceId>>,
    /// The spaces that only a shield makes solid.
    shields: Vec<SpaceId>,
    stride: i32,
    /// For each cell, the bars above it and to its left, to skip boxes that hold none.
    bars_before: Vec<u32>,
    /// For each pair of corners, the viewers (low four bits) and targets (high four bits) that can use the line between
    /// the corners. See [`Junction`].
    lines: Vec<OnceLock<Box<[u8]>>>,
    /// From each space to each: bit `4 * p + s` is set if the viewer's corner `p` sees the target's side `s`.
    views: Vec<OnceLock<Box<[u16]>>>,
}

impl Sight {
    pub(super) fn new(layout: &Layout) -> Self {
        let grid = &layout.grid;
        let stride = grid.width + 2;
        let size = (stride * (grid.height + 2)) as usize;
        let mut sight = Self {
            cells: vec![SOLID; size],
            spaces: vec![None; size],
            shields: Vec::new(),
            stride,
            bars_before: vec![0; size],
            lines: grid.corners.iter().map(|_| OnceLock::new()).collect(),
            views: grid.spaces().map(|_| OnceLock::new()).collect(),
        };

        for space in grid.spaces().filter(|&space| layout.contains(space)) {
            let at = grid.coord(space);
            let cell = sight.cell(grid.coord(space));
            let bar = |side, flag| {
                let inner = grid.at(at.towards(side)).is_some_and(|beyond| layout.contains(beyond));
                if inner && layout.barrier(space, side) >= Barrier::Blocking {
                    flag
                } else {
                    0
                }
            };

            let is_blocking = layout.terrain(space) == Some(Terrain::Blocking);
            let is_shielded = !is_blocking && layout.features(space).has(Marker::Shield);
            if is_shielded {
                sight.shields.push(space);
            }
            let solid = if is_blocking || is_shielded { SOLID } else { 0 };
            sight.cells[cell] = solid | bar(Compass::North, BAR_NORTH) | bar(Compass::West, BAR_WEST);
            sight.spaces[cell] = Some(space);
        }

        sight.add_arms_and_counts();
        sight
    }

    /// Works out the arms of each corner, and `bars_before`, from the cells.
    fn add_arms_and_counts(&mut self) {
        let row = self.stride as usize;
        for cell in (row..self.cells.len()).filter(|cell| cell % row != 0) {
            let before = &self.bars_before;
            let bars = u32::from(self.cells[cell] & (BAR_NORTH | BAR_WEST) != 0);
            self.bars_before[cell] = bars + before[cell - 1] + before[cell - row] - before[cell - row - 1];
            self.set_arms(cell);
        }
    }

    /// Works out the arms of a cell's top left corner.
    #[inline]
    fn set_arms(&mut self, cell: usize) {
        let (cells, row) = (&self.cells, self.stride as usize);
        let arm = |a: usize, b: usize, bar| u8::from(cells[a] & bar != 0 || (cells[a] ^ cells[b]) & SOLID != 0);
        let (left, up, diagonal) = (cell - 1, cell - row, cell - row - 1);
        let arms = arm(cell, up, BAR_NORTH)
            | arm(cell, left, BAR_WEST) << 1
            | arm(left, diagonal, BAR_NORTH) << 2
            | arm(up, diagonal, BAR_WEST) << 3;
        self.cells[cell] = self.cells[cell] & (SOLID | BAR_NORTH | BAR_WEST) | arms << ARMS_SHIFT;
    }

    /// Lowers the shield on a space, or raises it again. The cached lines no longer hold afterwards.
    fn toggle_shield(&mut self, at: Coord) {
        let (cell, row) = (self.cell(at), self.stride as usize);
        self.cells[cell] ^= SOLID;
        for corner in [cell, cell + 1, cell + row, cell + row + 1] {
            self.set_arms(corner);
        }
    }

    #[inline]
    fn cell(&self, at: Coord) -> usize {
        ((at.y + 1) * self.stride + at.x + 1) as usize
    }

    #[inline]
    fn junction(&self, cell: usize, line: Heading) -> Junction {
        JUNCTIONS[usize::from(self.cells[cell] >> ARMS_SHIFT)][line]
    }

    /// Follows a line from a corner for `dx` and `dy` half spaces, while `clear` accepts what it meets.
    #[inline]
    fn trace(&self, from: Coord, dx: i32, dy: i32, clear: impl Fn(Passage) -> bool) -> bool {
        let (right, down) = (dx.signum() as isize, (dy.signum() * self.stride) as isize);
        let (wide, tall) = (dx.abs(), dy.abs());
        let mut corner = self.cell(from);

        // The offset from the corner last passed to the cell that lies ahead of that corner.
        let ahead = right.min(0) + down.min(0);
        if dx == 0 || dy == 0 {
            let beside = if dx == 0 { 1 } else { self.stride as usize };
            return (0..(wide + tall) / 2).all(|step| {
                let at = corner;
                let cell = corner.wrapping_add_signed(ahead);
                corner = corner.wrapping_add_signed(right + down);
                (step == 0 || clear(Passage::Corner(at))) && clear(Passage::Between(cell, cell - beside))
            });
        }

        // When the line reaches the next column and the next row, on a scale where it ends at `wide * tall`.
        let (mut column, mut row) = (2 * tall, 2 * wide);
        loop {
            if !clear(Passage::Through(corner.wrapping_add_signed(ahead))) {
                return false;
            }
            if column.min(row) >= wide * tall {
                return true;
            }
            let passage = if column < row {
                corner = corner.wrapping_add_signed(right);
                column += 2 * tall;
                Passage::Across(corner.wrapping_add_signed(down.min(0)), BAR_WEST)
            } else if row < column {
                corner = corner.wrapping_add_signed(down);
                row += 2 * wide;
                Passage::Across(corner.wrapping_add_signed(right.min(0)), BAR_NORTH)
            } else {
                corner = corner.wrapping_add_signed(right + down);
                column += 2 * tall;
                row += 2 * wide;
                Passage::Corner(corner)
            };
            if !clear(passage) {
                return false;
            }
        }
    }

    /// The entry of `lines` for two corners. It is 0 if the line between them is blocked.
    fn line(&self, from: Coord, to: Coord) -> u8 {
        let (dx, dy) = (to.x - from.x, to.y - from.y);
        let onward = heading(dx, dy);
        let clear = |passage| match passage {
            Passage::Through(cell) => self.cells[cell] & SOLID == 0,
            Passage::Between(a, b) => self.cells[a] & self.cells[b] & SOLID == 0,
            Passage::Across(cell, bar) => self.cells[cell] & bar == 0,
            Passage::Corner(cell) => !self.junction(cell, onward).stops_line,
        };
        if from == to || !self.trace(from, 2 * dx, 2 * dy, clear) {
            return 0;
        }
        self.junction(self.cell(from), onward).viewers | self.junction(self.cell(to), (onward + 4) % 8).targets << 4
    }

    fn any_bar_between(&self, a: Coord, b: Coord) -> bool {
        let count = |x, y| self.bars_before[self.cell(Coord::new(x, y))];
        let (left, top, right, bottom) = (a.x.min(b.x) - 1, a.y.min(b.y) - 1, a.x.max(b.x), a.y.max(b.y));
        count(right, bottom) + count(left, top) != count(left, bottom) + count(right, top)
    }

    /// The entry of `views` for one viewer's space.
    fn find_views(&self, layout: &Layout, from: SpaceId) -> Box<[u16]> {
        let grid = &layout.grid;
        let lines = grid.corners_of[from.index()].map(usize::from).map(|p| {
            &**self.lines[p].get_or_init(|| grid.corners.iter().map(|&q| self.line(grid.corners[p], q)).collect())
        });

        let view = |to| self.view(layout, from, to, |p, end| lines[p][end]);
        let mut views: Box<[u16]> = grid.spaces().map(view).collect();
        if !self.shields.is_empty() {
            self.add_views_of_shields(layout, from, &mut views);
        }
        views
    }

    /// Works out the sight that starts or ends in a shield, on a copy of the map without the shields at its two ends.
    #[cold]
    fn add_views_of_shields(&self, layout: &Layout, from: SpaceId, views: &mut [u16]) {
        let grid = &layout.grid;
        let is_shielded = |space: SpaceId| self.shields.binary_search(&space).is_ok();
        let origins = grid.corners_of[from.index()].map(|p| grid.corners[usize::from(p)]);
        let mut lowered = Self {
            cells: self.cells.clone(),
            spaces: Vec::new(),
            shields: Vec::new(),
            stride: self.stride,
            bars_before: self.bars_before.clone(),
            lines: Vec::new(),
            views: Vec::new(),
        };
        if is_shielded(from) {
            lowered.toggle_shield(grid.coord(from));
        }

        for to in grid.spaces().filter(|&to| is_shielded(from) || is_shielded(to)) {
            let far_shield = (to != from && is_shielded(to)).then(|| grid.coord(to));
            if let Some(at) = far_shield {
                lowered.toggle_shield(at);
            }
            views[to.index()] = lowered.view(layout, from, to, |p, end| lowered.line(origins[p], grid.corners[end]));
            if let Some(at) = far_shield {
                lowered.toggle_shield(at);
            }
        }
    }

    /// The entry of `views` for two spaces. `line` is given one of the viewer's four corners and any corner of the grid,
    /// and returns their entry of `lines`.
    #[inline(always)]
    fn view(&self, layout: &Layout, from: SpaceId, to: SpaceId, line: impl Fn(usize, usize) -> u8) -> u16 {
        let grid = &layout.grid;
        let open = |space| self.cells[self.cell(grid.coord(space))] & SOLID == 0;
        let origins = grid.corners_of[from.index()].map(usize::from);
        let ends = grid.corners_of[to.index()].map(usize::from);

        let mut views = 0;
        for p in 0..4 {
            let reaches = |q: usize| {
                let line = line(p, ends[q]);
                u16::from(line >> p & line >> (4 + q) & 1) << q
            };
            let seen = reaches(0) | reaches(1) | reaches(2) | reaches(3);
            views |= (seen & (seen >> 1 | seen << 3)) << (4 * p);
        }
        if views == 0 || !open(from) || !open(to) {
            return 0;
        }

        let bars = self.any_bar_between(grid.coord(from), grid.coord(to));
        for view in set_bits(views) {
            let p = grid.corners[origins[view / 4]];
            let [a, b] = [view % 4, (view + 1) % 4].map(|q| grid.corners[ends[q]]);
            let (dx, dy) = (a.x + b.x - 2 * p.x, a.y + b.y - 2 * p.y);
            let crosses_no_bar = |passage| !matches!(passage, Passage::Across(c, bar) if self.cells[c] & bar != 0);
            // The line to the middle of the side catches a bar that stands between the lines to the side's two ends.
            if dx == 0 || dy == 0 || bars && !self.trace(p, dx, dy, crosses_no_bar) {
                views &= !(1 << view);
            }
        }
        views
    }

    #[inline]
    pub(super) fn visible_from(&self, layout: &Layout, from: SpaceId) -> VisibleSpaces<'_> {
        VisibleSpaces(self.views[from.index()].get_or_init(|| self.find_views(layout, from)))
    }

    pub(super) fn sees_past(
        &self,
        layout: &Layout,
        from: SpaceId,
        to: SpaceId,
        occupied: impl Fn(SpaceId) -> bool,
    ) -> bool {
        let grid = &layout.grid;
        let free = |cell: usize| {
            if self.cells[cell] & SOLID == 0 {
                !self.spaces[cell].is_some_and(&occupied)
            } else {
                // Either end may be a shield, which does not stop its own sight.
                self.spaces[cell] == Some(from) || self.spaces[cell] == Some(to)
            }
        };
        let clear = |passage| match passage {
            Passage::Through(cell) => free(cell),
            Passage::Between(a, b) => free(a) || free(b),
            Passage::Across(..) | Passage::Corner(_) => true,
        };

        let corner = |space: SpaceId, n: usize| grid.corners[usize::from(grid.corners_of[space.index()][n])];
        // Bit `4 * p + q` stands for the line from the viewer's corner `p` to the target's corner `q`.
        let mut views = self.visible_from(layout, from).0[to.index()];
        let mut open = 0u16;

        while views != 0 {
            let view = views.trailing_zeros() as usize;
            let (p, side) = (view / 4, view % 4);
            let Some(q) = [side, (side + 1) % 4]
                .into_iter()
                .find(|q| open >> (4 * p + q) & 1 == 0)
            else {
                return true;
            };

            let (start, end) = (corner(from, p), corner(to, q));
            if self.trace(start, 2 * (end.x - start.x), 2 * (end.y - start.y), clear) {
                open |= 1 << (4 * p + q);
            } else {
                views &= !((1 << q | 1 << ((q + 3) % 4)) << (4 * p));
            }
        }
        false
    }
}

fn set_bits(mut bits: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}
