//! Cheapest routes for a base of any size (R26, R28, R34, R35).

use super::{Compass, Gait, Layout, Position, Size};
use smallvec::{SmallVec, smallvec};
use std::sync::OnceLock;

/// The properties of a base that decide where it can step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mover {
    pub size: Size,
    pub gait: Gait,
    /// A large base turns only when it spends movement points.
    pub may_turn: bool,
}

/// The steps of a large base from each position, cached by the base's width, height and gait.
#[derive(Debug, Default)]
pub(super) struct LargeSteps([[[StepTable; 3]; Size::LONGEST as usize]; Size::LONGEST as usize]);

/// An upper bound on the steps and turns that a base can take from one position.
const MOST_STEPS: usize = 64;

type StepTable = OnceLock<Box<[OnceLock<Box<[Position]>>]>>;

/// A position's index in a table that has both orientations of every anchor.
#[inline]
fn key(position: Position) -> usize {
    2 * position.anchor.index() + usize::from(position.turned)
}

impl Mover {
    pub(crate) const TOKEN: Self = Self {
        size: Size::SMALL,
        gait: Gait::Walking,
        may_turn: false,
    };

    /// Calls `visit` with each position that is one step or quarter turn away.
    #[inline(always)]
    pub(crate) fn each_step(self, layout: &Layout, from: Position, mut visit: impl FnMut(Position)) {
        if !self.size.is_large() {
            for space in layout.steps(from.anchor, self.gait) {
                visit(space.into());
            }
            return;
        }

        for &to in self.large_steps(layout, from) {
            if self.may_turn || to.turned == from.turned {
                visit(to);
            }
        }
    }

    fn large_steps(self, layout: &Layout, from: Position) -> &[Position] {
        let (width, height) = (usize::from(self.size.width), usize::from(self.size.height));
        let table = &layout.large_steps.0[width - 1][height - 1][self.gait as usize];
        let table = table.get_or_init(|| (0..2 * layout.grid.len()).map(|_| OnceLock::new()).collect());
        table[key(from)].get_or_init(|| {
            let mut steps = Vec::new();
            self.find_large_steps(layout, from, |to| steps.push(to));
            steps.into()
        })
    }

    fn find_large_steps(self, layout: &Layout, from: Position, mut visit: impl FnMut(Position)) {
        let covered = layout.grid.footprint(from, self.size);
        for side in Compass::ALL {
            if let Some(anchor) = layout.step(from.anchor, side, self.gait)
                && covered
                    .iter()
                    .all(|&space| layout.step(space, side, self.gait).is_some())
                && layout.fits(Position { anchor, ..from }, self.size, self.gait)
            {
                visit(Position { anchor, ..from });
            }
        }

        if self.size.width != self.size.height {
            self.find_turns(layout, from, visit);
        }
    }

    /// A quarter turn must leave the base on at least half of the spaces that it covered (R35).
    fn find_turns(self, layout: &Layout, from: Position, mut visit: impl FnMut(Position)) {
        let origin = layout.grid.coord(from.anchor);
        let (width, height) = self.size.extent(from.turned);
        // The turned base is `height` wide and `width` tall.
        let overlap = |offset: i32, old: i32, new: i32| (offset + new).min(old) - offset.max(0);

        for dy in 1 - width..height {
            for dx in 1 - height..width {
                let shared = overlap(dx, width, height) * overlap(dy, height, width);
                if 2 * shared >= width * height
                    && let Some(anchor) = layout.grid.at(origin.offset(dx, dy))
                {
                    let to = Position {
                        anchor,
                        turned: !from.turned,
                    };
                    if layout.fits(to, self.size, self.gait) {
                        visit(to);
                    }
                }
            }
        }
    }
}

/// A position that a search has reached. `previous` is the index of the stop before it on the route.
#[derive(Clone, Copy, Debug)]
struct Stop {
    position: Position,
    cost: u16,
    previous: u16,
}

/// The steps of a route, last first, so that they can be popped as they are walked.
pub(crate) type Path = SmallVec<[Position; 8]>;

/// Every position within a budget, with the cheapest way there.
#[derive(Debug)]
pub(crate) struct Routes {
    stops: Vec<Stop>,
}

impl Routes {
    /// Finds the cheapest routes from `start`, and stops early on reaching `goal`. `price` gives the cost of entering a
    /// position, which is at least 1, or `None` if the position cannot be entered.
    #[inline(always)]
    pub(crate) fn search(
        layout: &Layout,
        mover: Mover,
        start: Position,
        budget: u16,
        goal: Option<Position>,
        price: impl Fn(Position) -> Option<u16>,
    ) -> Self {
        let mut routes = Self {
            stops: Vec::with_capacity(128),
        };
        routes.stops.push(Stop {
            position: start,
            cost: 0,
            previous: 0,
        });

        let mut seen: SmallVec<[bool; 512]> = smallvec![false; 2 * layout.grid.len()];
        let seen = seen.as_mut_slice();
        let stops = &mut routes.stops;
        seen[key(start)] = true;

        // No walk is shorter than the count of spaces, so a stop too far from the goal leads nowhere.
        let is_counted = mover.gait == Gait::Walking && !mover.size.is_large();
        let to_go = goal.filter(|_| is_counted).map(|goal| layout.distances(goal.anchor));

        // A price depends only on the position entered, so the first way found, in order of cost, is the cheapest.
        let mut waiting = 0;
        let mut fresh = [start; MOST_STEPS];
        for cost in 0..budget {
            for index in waiting..stops.len() {
                let from = stops[index];
                let is_astray = |to_go: &[u16]| index > 0 && to_go[from.position.anchor.index()] > budget - cost;
                if from.cost != cost || to_go.is_some_and(is_astray) {
                    continue;
                }

                // The unseen steps are gathered without a branch, which the processor would mispredict half the time.
                let mut count = 0;
                mover.each_step(layout, from.position, |to| {
                    fresh[count % MOST_STEPS] = to;
                    count += usize::from(!std::mem::replace(&mut seen[key(to)], true));
                });

                for &position in fresh.iter().take(count) {
                    if let Some(total) = price(position).map(|price| cost.saturating_add(price))
                        && total <= budget
                    {
                        stops.push(Stop {
                            position,
                            cost: total,
                            previous: index as u16,
                        });
                    }
                }
                if goal.is_some_and(|goal| seen[key(goal)]) {
                    return routes;
                }
            }

            while stops.get(waiting).is_some_and(|stop| stop.cost <= cost) {
                waiting += 1;
            }
            if waiting == stops.len() {
                break;
            }
        }
        routes
    }

    /// Each position and its cost, the start first.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (Position, u16)> {
        self.stops.iter().map(|stop| (stop.position, stop.cost))
    }

    pub(crate) fn path_to(&self, goal: Position) -> Option<Path> {
        let mut index = self.stops.iter().rposition(|stop| stop.position == goal)?;
        let mut path = Path::new();
        while index != 0 {
            path.push(self.stops[index].position);
            index = usize::from(self.stops[index].previous);
        }
        Some(path)
    }
}
