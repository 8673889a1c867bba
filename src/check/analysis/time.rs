//! When something can first happen, and how long steps and actions take.

use crate::model::Timing;

/// A round, and a tick within it. Set-up is round 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Time {
    pub round: u32,
    tick: u16,
}

/// The ticks of a round's fixed moments. Those from [`FIRST_ACTION`] up to [`STATUS`] count a hero's movement points.
const START: u16 = 0;
const FIRST_ACTION: u16 = 1;
const STATUS: u16 = u16::MAX - 1;
const END: u16 = u16::MAX;

/// What a hero spends on the way from one need to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Delay {
    None,
    Step,
    DifficultStep,
    /// The next need comes in an activation, but takes none of a hero's actions.
    Activation,
    Action,
}

/// How fast the heroes are taken to be.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Pace {
    /// Movement and actions are free, so that every time is a proven lower bound.
    Unlimited,
    /// Heroes have two actions a round, each worth this many spaces.
    Walking(u16),
}

impl Time {
    pub(crate) const SET_UP: Self = Self { round: 0, tick: START };
    pub(crate) const NEVER: Self = Self {
        round: u32::MAX,
        tick: END,
    };
    /// Later than anything that can happen.
    pub(crate) const EVENTUALLY: Self = Self {
        round: u32::MAX - 1,
        tick: END,
    };

    pub(crate) fn start_of(round: u32) -> Self {
        Self { round, tick: START }
    }

    pub(super) fn last_activation_of(round: u32) -> Self {
        Self {
            round,
            tick: STATUS - 1,
        }
    }

    pub(super) fn status_of(round: u32) -> Self {
        Self { round, tick: STATUS }
    }

    pub(crate) fn end_of(round: u32) -> Self {
        Self { round, tick: END }
    }

    /// Returns `None` for a moment that is not on the clock.
    pub(crate) fn of(timing: Timing, round: u32) -> Option<Self> {
        match timing {
            Timing::RoundStarts => Some(Self { round, tick: START }),
            Timing::StatusStarts => Some(Self { round, tick: STATUS }),
            Timing::RoundEnds => Some(Self { round, tick: END }),
            _ => None,
        }
    }

    /// The first time from now on that is at the same point of its round as `moment`.
    pub(super) fn next(self, moment: Self) -> Self {
        Self {
            round: (self.round + u32::from(self.tick > moment.tick)).max(1),
            tick: moment.tick,
        }
    }

    pub(super) fn after(self, delay: Delay, pace: Pace) -> Self {
        let (points, speed) = match (delay, pace) {
            (Delay::None, _) | (Delay::Step | Delay::DifficultStep, Pace::Unlimited) => return self,
            (Delay::Activation, _) | (Delay::Action, Pace::Unlimited) => return self.in_activations(),
            (Delay::Step, Pace::Walking(speed)) => (1, speed),
            (Delay::DifficultStep, Pace::Walking(speed)) => (2, speed),
            (Delay::Action, Pace::Walking(speed)) => (speed, speed),
        };

        // Points beyond the round's two actions are spent in the next round.
        let Self { round, tick } = self.in_activations();
        let spent = tick - FIRST_ACTION + points;
        match spent.checked_sub(2 * speed) {
            Some(over @ 1..) => Self {
                round: round + 1,
                tick: FIRST_ACTION + over,
            },
            _ => Self {
                round,
                tick: FIRST_ACTION + spent,
            },
        }
    }

    /// The first time from now on at which figures activate.
    fn in_activations(self) -> Self {
        if self.round == 0 || self.tick >= STATUS {
            Self {
                round: self.round + 1,
                tick: FIRST_ACTION,
            }
        } else {
            Self {
                tick: self.tick.max(FIRST_ACTION),
                ..self
            }
        }
    }
}
