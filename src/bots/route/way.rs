//! A way of making something true: what it costs, and a graph of the steps in it.

use super::{Job, Planner};
use crate::bots::ground::Spaces;
use crate::engine::{FigureId, Scope, Thing};
use crate::finding::Span;
use crate::model::{Claim, Cond, ObjectId, Things, Value, VariableId};
use smallvec::SmallVec;

/// The actions that a figure has in a round.
pub(in crate::bots) const ROUND: f32 = 2.0;
/// How much the total of the actions counts beside the longest chain of them, when two ways are compared.
const WEIGHT_OF_TOTAL: f32 = 0.3;

/// The result of a search. It is `None` if the side cannot bring the goal about.
pub(super) type Found = Option<Way>;

/// A way to a goal, measured in actions. Like any relaxed plan, it ignores that one step may undo another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Way {
    /// The actions of all the figures together.
    pub cost: f32,
    /// The longest chain of steps that follow each other, waiting included.
    pub span: f32,
    /// The actions that one repetition would take, with the walking left out.
    pub work: f32,
    pub wait: f32,
    /// How often the rule that this way is part of must fire.
    pub times: f32,
    /// How often the deed that this way is part of must be tried, for a test to be passed.
    pub tries: f32,
    pub node: usize,
    /// Where the figure whose deed is being planned must stand, as an index into the planner's spots.
    pub spot: Option<usize>,
}

impl Way {
    /// The way to a goal that is met already.
    pub(super) const DONE: Self = Self {
        cost: 0.0,
        span: 0.0,
        work: 0.0,
        wait: 0.0,
        times: 1.0,
        tries: 1.0,
        node: 0,
        spot: None,
    };

    /// Actions that cannot be planned yet, or that chance will bring.
    pub(super) fn guess(actions: f32) -> Self {
        Self {
            cost: actions,
            span: actions,
            ..Self::DONE
        }
    }

    pub(super) fn waiting(rounds: f32) -> Self {
        Self {
            span: rounds * ROUND,
            wait: ROUND,
            ..Self::DONE
        }
    }

    /// A way that only says how often its rule must fire.
    pub(super) fn needed(times: f32) -> Self {
        Self {
            times: times.max(1.0),
            ..Self::DONE
        }
    }

    pub(super) fn is_pending(self) -> bool {
        self.span > 0.0
    }

    pub(super) fn rank(self) -> f32 {
        self.span + WEIGHT_OF_TOTAL * self.cost
    }
}

/// One thing for a figure to do, as first drawn up.
#[derive(Clone, Debug)]
pub(super) struct Draft {
    pub job: Job,
    pub site: Spaces,
    pub doers: SmallVec<[FigureId; 8]>,
    pub work: f32,
    pub span: f32,
    /// Movement points that the deed itself costs.
    pub movement: u16,
}

/// What a way hangs on, which the other side would like to be otherwise.
#[derive(Clone, Copy, Debug)]
pub(super) enum Reliance<'t> {
    /// A condition, the truth that it must have, and the actions that bringing that about takes.
    Condition(&'t Cond, bool, f32),
    Claim(&'t Claim),
    /// The figure is to be where the set would take it in.
    Member(&'t Things, Thing),
    /// The value is to grow.
    Amount(&'t Value),
    /// The thing is to be damaged.
    Damage(Thing),
    /// The counter is to go up, or down.
    Counter(VariableId, Option<Thing>, bool),
}

#[derive(Clone, Debug)]
pub(super) enum Item<'t> {
    Task(Draft),
    /// Something that cannot walk must get there.
    Delivery(Thing, Spaces),
    /// The effect must run, on this thing if there is one.
    Effect(Span, Option<Thing>),
    /// The thing must not be defeated or destroyed.
    Keep(Thing),
    /// The way leads through this locked door or wall.
    Breach(ObjectId),
    /// This much threat must be saved up.
    Threat(i32),
    Relies(Reliance<'t>, Scope),
}

#[derive(Clone, Debug)]
pub(super) enum Node<'t> {
    Nothing,
    Item(Box<Item<'t>>),
    Both(usize, usize),
    /// The second cannot be done until the first is.
    Then(usize, usize),
    /// The second could be done sooner, but would be wasted.
    OnlyAfter(usize, usize),
    /// The best way, another that would serve, and how many more actions the other takes.
    Either(Way, Way, f32),
    /// The chosen ways, a spare that could stand in for one of them, and how many more actions the spare takes.
    Spare(usize, usize, f32),
    Repeated(usize, f32),
}

impl<'t> Planner<'_, 't> {
    fn add_node(&mut self, node: Node<'t>) -> usize {
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    /// A way that costs nothing, and only records something.
    pub(super) fn note(&mut self, item: Item<'t>) -> Way {
        Way {
            node: self.add_node(Node::Item(Box::new(item))),
            ..Way::DONE
        }
    }

    pub(super) fn standing_on(&mut self, spot: Spaces) -> Way {
        self.spots.push(spot);
        Way {
            spot: Some(self.spots.len() - 1),
            ..Way::DONE
        }
    }

    /// Joins two ways that can be taken in any order, or at the same time.
    #[inline(always)]
    pub(super) fn both(&mut self, a: Way, b: Way) -> Way {
        let node = match (a.node, b.node) {
            (node, 0) | (0, node) => node,
            _ => self.add_node(Node::Both(a.node, b.node)),
        };
        Way {
            cost: a.cost + b.cost,
            span: a.span.max(b.span),
            work: a.work + b.work,
            wait: a.wait.max(b.wait),
            times: a.times * b.times,
            tries: a.tries.max(b.tries),
            node,
            spot: match (a.spot, b.spot) {
                (Some(one), Some(other)) => self.common_spot(one, other),
                _ => a.spot.or(b.spot),
            },
        }
    }

    pub(super) fn then(&mut self, first: Way, next: Way) -> Way {
        self.in_turn(first, next, Node::Then)
    }

    pub(super) fn only_after(&mut self, first: Way, next: Way) -> Way {
        self.in_turn(first, next, Node::OnlyAfter)
    }

    fn in_turn(&mut self, first: Way, next: Way, join: fn(usize, usize) -> Node<'t>) -> Way {
        let both = self.both(first, next);
        if !first.is_pending() {
            return both;
        }

        // A figure can walk to the next step while the first is being seen to.
        let span = next.span.max(first.span + next.work.max(0.5 * next.span));
        Way {
            span,
            work: next.work,
            node: self.add_node(join(first.node, next.node)),
            ..both
        }
    }

    /// The better of two ways, with the other kept as a spare.
    pub(super) fn either(&mut self, a: Found, b: Found) -> Found {
        let (Some(a), Some(b)) = (a, b) else {
            return a.or(b);
        };

        if let (Some(one), Some(other), false) = (a.spot, b.spot, a.is_pending() || b.is_pending()) {
            let mut spot = self.spots[one].clone();
            spot.add(&self.spots[other]);
            let spot = self.standing_on(spot).spot;
            return Some(Way { spot, ..a });
        }

        let (rank_a, rank_b) = (self.rank_with_spot(a), self.rank_with_spot(b));
        let (best, spare) = if rank_b < rank_a { (b, a) } else { (a, b) };
        if spare.node == 0 && spare.wait == 0.0 {
            return Some(best);
        }
        let node = self.add_node(Node::Either(best, spare, (rank_a - rank_b).abs()));
        Some(Way { node, ..best })
    }

    /// The cheapest `count` of the ways, with the rest kept as spares.
    pub(super) fn some_of(&mut self, mut ways: Vec<Way>, count: usize) -> Found {
        if ways.len() < count {
            return None;
        }
        ways.sort_by(|a, b| a.rank().total_cmp(&b.rank()));

        let mut all = Way::DONE;
        for &way in &ways[..count] {
            all = self.both(all, way);
        }
        let dearest = count.checked_sub(1).map_or(0.0, |last| ways[last].rank());
        for spare in ways[count..].iter().filter(|spare| spare.node != 0 && count > 0) {
            all.node = self.add_node(Node::Spare(all.node, spare.node, spare.rank() - dearest));
        }
        Some(all)
    }

    /// Splits waiting from doing: `round 6 ends or all heroes are wounded` is two ways to win, and not a best and a spare.
    pub(super) fn add_alternatives(&self, way: Way, ways: &mut Vec<Way>) {
        let mut left = vec![way];
        while let Some(way) = left.pop() {
            match self.nodes[way.node] {
                Node::Either(best, spare, _)
                    if (best.cost == 0.0) != (spare.cost == 0.0) && best.wait + spare.wait > 0.0 =>
                {
                    left.extend([spare, best]);
                }
                _ => ways.push(way),
            }
        }
    }

    /// Adds the cost of every firing after the first.
    pub(super) fn repeated(&mut self, way: Way) -> Way {
        if way.times <= 1.0 {
            return way;
        }

        let more = way.times - 1.0;
        Way {
            cost: way.cost + more * way.work,
            // Two figures can usually share the work.
            span: way.span + more * (way.wait + 0.5 * way.work),
            times: 1.0,
            node: self.add_node(Node::Repeated(way.node, way.times)),
            ..way
        }
    }

    /// Where two places have nothing in common the first counts, since it is the nearer to the effect that is wanted.
    fn common_spot(&mut self, one: usize, other: usize) -> Option<usize> {
        let common = self.spots[one].common(&self.spots[other]);
        if common.is_empty() {
            Some(one)
        } else {
            self.standing_on(common).spot
        }
    }

    fn rank_with_spot(&self, way: Way) -> f32 {
        let (Some(spot), Some(actor)) = (way.spot, self.actor) else {
            return way.rank();
        };
        // Any place at all is a little worse than none.
        way.rank() + 0.01 + self.actions_to_walk(actor, &self.spots[spot])
    }
}
