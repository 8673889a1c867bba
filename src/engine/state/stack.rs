//! Work in progress: the frames that wait their turn, the dice on the table, and the question being asked.

use crate::engine::combat::attack::Attack;
use crate::engine::frame::Frame;
use crate::engine::{Choice, Decision, RollInProgress};

/// The work in progress. While a decision is pending, the top frame is the one that takes the answer.
#[derive(Clone, Debug, Default)]
pub(in crate::engine) struct Stack<'t> {
    frames: Vec<Frame<'t>>,
    /// One roll may interrupt another. The innermost is last.
    rolls: Vec<RollInProgress<'t>>,
    /// For each thing that is about to happen, whether a rule has cancelled it. The innermost is last.
    cancelled: Vec<bool>,
    pending: Option<Decision<'t>>,
    /// The answers to the pending decision, unless that is a figure's turn.
    offers: Vec<Choice>,
}

impl<'t> Stack<'t> {
    pub(in crate::engine) fn new() -> Self {
        Self {
            frames: Vec::with_capacity(16),
            ..Self::default()
        }
    }

    #[inline]
    pub(in crate::engine) fn frames(&self) -> &[Frame<'t>] {
        &self.frames
    }

    #[inline]
    pub(in crate::engine) fn frames_mut(&mut self) -> &mut [Frame<'t>] {
        &mut self.frames
    }

    #[inline]
    pub(in crate::engine) fn depth(&self) -> usize {
        self.frames.len()
    }

    #[inline]
    pub(in crate::engine) fn top(&self) -> Option<&Frame<'t>> {
        self.frames.last()
    }

    #[inline]
    pub(in crate::engine) fn push(&mut self, frame: Frame<'t>) {
        self.frames.push(frame);
    }

    /// Pushes several frames, of which the last runs first.
    #[inline]
    pub(in crate::engine) fn extend(&mut self, frames: impl IntoIterator<Item = Frame<'t>>) {
        self.frames.extend(frames);
    }

    #[inline]
    pub(in crate::engine) fn insert(&mut self, depth: usize, frame: Frame<'t>) {
        self.frames.insert(depth, frame);
    }

    #[inline]
    pub(in crate::engine) fn pop(&mut self) -> Option<Frame<'t>> {
        self.frames.pop()
    }

    #[inline]
    pub(in crate::engine) fn truncate(&mut self, depth: usize) {
        self.frames.truncate(depth);
    }

    pub(in crate::engine) fn clear_frames(&mut self) {
        self.frames.clear();
    }

    #[inline]
    pub(in crate::engine) fn rolls(&self) -> &[RollInProgress<'t>] {
        &self.rolls
    }

    #[inline]
    pub(in crate::engine) fn current_roll_mut(&mut self) -> Option<&mut RollInProgress<'t>> {
        self.rolls.last_mut()
    }

    /// The innermost attack, though a test may have interrupted it.
    #[inline]
    pub(in crate::engine) fn attack_mut(&mut self) -> Option<&mut Attack<'t>> {
        self.rolls.iter_mut().rev().find_map(|roll| roll.attack.as_mut())
    }

    #[inline]
    pub(in crate::engine) fn begin_roll(&mut self, roll: RollInProgress<'t>) {
        self.rolls.push(roll);
    }

    #[inline]
    pub(in crate::engine) fn end_roll(&mut self) -> Option<RollInProgress<'t>> {
        self.rolls.pop()
    }

    pub(in crate::engine) fn clear_rolls(&mut self) {
        self.rolls.clear();
    }

    /// Opens a chance for rules to cancel what is about to happen. [`Self::take_cancelled`] must follow.
    #[inline]
    pub(in crate::engine) fn begin_cancellable(&mut self) {
        self.cancelled.push(false);
    }

    pub(in crate::engine) fn cancel(&mut self) {
        if let Some(cancelled) = self.cancelled.last_mut() {
            *cancelled = true;
        }
    }

    /// Ends the chance to cancel, and says whether a rule took it.
    #[inline]
    pub(in crate::engine) fn take_cancelled(&mut self) -> bool {
        self.cancelled.pop() == Some(true)
    }

    #[inline]
    pub(in crate::engine) fn pending(&self) -> Option<&Decision<'t>> {
        self.pending.as_ref()
    }

    /// Stops the game until the decision is taken.
    #[inline]
    pub(in crate::engine) fn wait_for(&mut self, decision: Decision<'t>, frame: Frame<'t>) {
        self.frames.push(frame);
        self.pending = Some(decision);
    }

    #[inline]
    pub(in crate::engine) fn clear_pending(&mut self) {
        self.pending = None;
    }

    #[inline]
    pub(in crate::engine) fn offers(&self) -> &[Choice] {
        &self.offers
    }

    /// Lends out the list of offers, emptied, so that each decision uses the same memory.
    #[inline]
    pub(in crate::engine) fn take_offers(&mut self) -> Vec<Choice> {
        self.clear_offers();
        std::mem::take(&mut self.offers)
    }

    #[inline]
    pub(in crate::engine) fn set_offers(&mut self, offers: Vec<Choice>) {
        self.offers = offers;
    }

    #[inline]
    pub(in crate::engine) fn clear_offers(&mut self) {
        self.offers.clear();
    }
}
