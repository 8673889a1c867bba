//! A game, cut down to what the exploration follows.

use crate::check::analysis::{Range, Time};
use crate::limits;
use crate::model::{Effect, LocalId, ObjectId, OnceId, RuleId, VariableId};
use foldhash::fast::FixedState;
use std::hash::{BuildHasher, Hash, Hasher};
use std::rc::Rc;

/// Whether something holds, in order of certainty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Truth {
    No,
    Maybe,
    Yes,
}

impl Truth {
    pub(super) fn of(holds: bool) -> Self {
        if holds { Self::Yes } else { Self::No }
    }

    pub(super) fn between(can_hold: bool, can_fail: bool) -> Self {
        if can_hold == can_fail {
            Self::Maybe
        } else {
            Self::of(can_hold)
        }
    }

    pub(super) fn and(self, other: Self) -> Self {
        self.min(other)
    }

    pub(super) fn or(self, other: Self) -> Self {
        self.max(other)
    }

    pub(super) fn negated(self) -> Self {
        Self::between(self != Self::Yes, self != Self::No)
    }
}

/// One number of the state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Cell {
    Round,
    /// The threat is known only from an effect that sets it until figures next act.
    Threat,
    /// A counter or a flag, and whose it is.
    Variable(VariableId, Option<ObjectId>),
    /// 1 for an open door or an active point.
    On(ObjectId),
    /// A [`Fate`].
    Fate(ObjectId),
    Fired(RuleId),
    /// The uses that count against a limit, and the target if the limit is for each.
    Uses(RuleId, Option<ObjectId>),
    /// 1 once the rule's `first` trigger has been used.
    FirstSpent(RuleId),
    /// The [`Enactment`] of the `from now on` or `next time` that begins with this rule.
    Enactment(RuleId),
    /// 1 once an `option … once` has been taken.
    Taken(OnceId),
}

/// What has become of an object.
#[derive(Clone, Copy)]
pub(super) enum Fate {
    Present,
    Discarded,
    Destroyed,
    Claimed,
}

/// Whether a `from now on` or a `next time` is in force.
#[derive(Clone, Copy)]
pub(super) enum Enactment {
    NotYet,
    InForce,
    Repealed,
    /// The rules have been put in force more than once, so any number of copies may be.
    Repeated,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Phase {
    /// No trigger is heard yet.
    SetUp,
    MissionStart,
    /// The round has been counted on, and has yet to start.
    NewRound,
    RoundStart,
    Activations,
    Status,
    RoundEnd,
}

/// The state that the exploration follows: the phase, and a range for each [`Cell`].
///
/// It is copied, compared and hashed far more often than it is changed, so copies share their cells and a digest.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Values {
    pub phase: Phase,
    /// The hashes of all that is in `changed`, joined by exclusive or.
    digest: u64,
    /// The cells that are not as they began, in order.
    changed: Rc<Vec<(Cell, Range)>>,
}

impl Hash for Values {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.digest ^ self.phase as u64);
    }
}

fn hash_of(entry: (Cell, Range)) -> u64 {
    FixedState::default().hash_one(entry)
}

impl Values {
    pub(super) fn at_set_up() -> Self {
        Self {
            phase: Phase::SetUp,
            digest: 0,
            changed: Rc::default(),
        }
    }

    /// Returns `None` if the cell has its first value.
    pub(super) fn get(&self, cell: Cell) -> Option<Range> {
        let index = self.changed.binary_search_by_key(&cell, |entry| entry.0).ok()?;
        Some(self.changed[index].1)
    }

    /// Sets a cell or, with `None`, gives it its first value again.
    pub(super) fn put(&mut self, cell: Cell, value: Option<Range>) {
        let place = self.changed.binary_search_by_key(&cell, |entry| entry.0);
        let before = place.ok().map(|index| self.changed[index].1);
        if before == value {
            return;
        }

        for range in [before, value].into_iter().flatten() {
            self.digest ^= hash_of((cell, range));
        }
        let changed = Rc::make_mut(&mut self.changed);
        match (place, value) {
            (Ok(index), Some(value)) => changed[index].1 = value,
            (Ok(index), None) => drop(changed.remove(index)),
            (Err(index), Some(value)) => changed.insert(index, (cell, value)),
            (Err(_), None) => {}
        }
    }

    pub(super) fn reset_where(&mut self, is_reset: impl Fn(Cell) -> bool) {
        for &(cell, _) in Rc::clone(&self.changed).iter() {
            if is_reset(cell) {
                self.put(cell, None);
            }
        }
    }

    pub(super) fn round(&self) -> Range {
        self.get(Cell::Round).unwrap_or(Range::exactly(1))
    }

    /// The latest time that it can be in this state.
    pub(super) fn now(&self) -> Time {
        let Some(round) = self.round().only().and_then(|round| u32::try_from(round).ok()) else {
            return Time::EVENTUALLY;
        };
        match self.phase {
            Phase::SetUp | Phase::MissionStart => Time::SET_UP,
            Phase::NewRound | Phase::RoundStart => Time::start_of(round),
            Phase::Activations => Time::last_activation_of(round),
            Phase::Status => Time::status_of(round),
            Phase::RoundEnd => Time::end_of(round),
        }
    }
}

/// The objects that a block's words stand for. With none, a word may stand for anything, or for nothing.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Bindings {
    pub target: Option<ObjectId>,
    pub locals: [Option<ObjectId>; limits::LOCALS],
}

/// Most locals stand for no object, so only the others are hashed.
impl Hash for Bindings {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.target.hash(state);
        for object in self.locals.iter().flatten() {
            object.hash(state);
        }
    }
}

impl Bindings {
    pub(super) fn of_target(target: Option<ObjectId>) -> Self {
        Self {
            target,
            ..Self::default()
        }
    }

    pub(super) fn with(mut self, local: LocalId, object: Option<ObjectId>) -> Self {
        self.locals[local.index()] = object;
        self
    }
}

/// A slice of the mission's effects, compared and hashed by its address.
#[derive(Clone, Copy)]
pub(super) struct Effects<'m>(pub &'m [Effect]);

impl PartialEq for Effects<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Effects<'_> {}

impl Hash for Effects<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

/// How often something that may have been set off happens.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Times {
    Once,
    AtMostOnce,
    AnyNumber,
}

/// Work that waits on the stack.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Frame<'m> {
    /// The game goes on from its phase to the next.
    NextPhase,
    /// Figures take their turns, and may set off any rule that they can.
    Turns,
    /// Something that is not followed may set off rules, though nobody takes an action.
    Reactions,
    /// A rule has been set off, and its guard and limit are still to be tested.
    Fire(RuleId, Option<ObjectId>, Times),
    /// A rule fires.
    Run(RuleId, Option<ObjectId>),
    Block(Effects<'m>, Bindings),
    /// One of the blocks inside the first of these effects runs, as often as the figures that it is about make it.
    Inner(Effects<'m>, Bindings, Times),
}

/// A point in a game.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Point<'m> {
    pub values: Values,
    /// The work that is left. The last frame is done first.
    pub stack: Vec<Frame<'m>>,
    /// The index of the set of moves that this point is part of. Its values are added to that set's results once the
    /// stack is empty.
    pub moves: Option<usize>,
}

impl<'m> Point<'m> {
    pub(super) fn push(&mut self, frame: Frame<'m>) {
        let adds_nothing = match frame {
            Frame::Block(effects, _) => effects.0.is_empty(),
            Frame::Reactions => self.stack.last() == Some(&frame),
            _ => false,
        };
        if !adds_nothing {
            self.stack.push(frame);
        }
    }

    /// A copy that does `frames` next, in their order.
    pub(super) fn then(&self, frames: &[Frame<'m>]) -> Self {
        let mut stack = Vec::with_capacity(self.stack.len() + frames.len());
        stack.extend_from_slice(&self.stack);
        let mut point = Self {
            values: self.values.clone(),
            stack,
            moves: self.moves,
        };
        for &frame in frames.iter().rev() {
            point.push(frame);
        }
        point
    }
}
