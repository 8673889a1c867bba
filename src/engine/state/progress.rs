//! Counts of what a game has done, which stop one that would never end, and the ways in which a game ends.

use crate::engine::VictoryReason;
use crate::limits;
use crate::model::{RuleId, Side};
use serde::{Deserialize, Serialize};
use std::cell::Cell;

/// Why a game stopped with no ending.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Stall {
    RoundLimit,
    EndlessEffects,
    EndlessRound,
    Arithmetic,
    TooManyFigures,
    TooManyDice,
    TooManyRules,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Ending(RuleId),
    /// A side has won a skirmish by the standard rules (R134).
    Victory(Side, VictoryReason),
    Unfinished(Stall),
}

#[derive(Clone, Debug, Default)]
pub(in crate::engine) struct Progress {
    decisions: u32,
    decisions_before_round: u32,
    effects_since_decision: u32,
    /// Counts what may change a plan: rules fired, objects and tiles changed, figures come and gone.
    developments: u32,
    /// Counts what may spoil a walk or an attack that is under way.
    interruptions: u32,
    /// The first reason that there was to give up. It may be found while the game is only being read.
    stall: Cell<Option<Stall>>,
}

impl Progress {
    #[inline]
    pub(in crate::engine) fn decisions(&self) -> u32 {
        self.decisions
    }

    #[inline]
    pub(in crate::engine) fn count_decision(&mut self) {
        self.decisions += 1;
        if self.decisions - self.decisions_before_round > limits::DECISIONS_IN_A_ROUND {
            self.give_up(Stall::EndlessRound);
        }
    }

    pub(in crate::engine) fn begin_round(&mut self) {
        self.decisions_before_round = self.decisions;
    }

    #[inline]
    pub(in crate::engine) fn count_effect(&mut self) {
        self.effects_since_decision += 1;
        if self.effects_since_decision > limits::EFFECTS_BETWEEN_DECISIONS {
            self.give_up(Stall::EndlessEffects);
        }
    }

    #[inline]
    pub(in crate::engine) fn reset_effects(&mut self) {
        self.effects_since_decision = 0;
    }

    #[inline]
    pub(in crate::engine) fn developments(&self) -> u32 {
        self.developments
    }

    #[inline]
    pub(in crate::engine) fn count_development(&mut self) {
        self.developments += 1;
    }

    #[inline]
    pub(in crate::engine) fn interruptions(&self) -> u32 {
        self.interruptions
    }

    #[inline]
    pub(in crate::engine) fn count_interruption(&mut self) {
        self.interruptions += 1;
    }

    #[inline]
    pub(in crate::engine) fn stall(&self) -> Option<Stall> {
        self.stall.get()
    }

    /// Makes the game stop before its next frame. The first reason given is kept.
    pub(in crate::engine) fn give_up(&self, stall: Stall) {
        self.stall.set(self.stall.get().or(Some(stall)));
    }
}
