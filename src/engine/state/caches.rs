//! What follows from the rest of the state, and is kept only for speed. No snapshot holds any of it.

use crate::board::{Layout, SpaceId};
use crate::engine::rules::interest::{Interest, Interests, Listener, Topic};
use crate::ids::Bits;
use std::cell::Cell;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub(in crate::engine) struct Caches {
    /// The layout of the game's arrangement.
    layout: Arc<Layout>,
    /// For each space, the numbers of Rebel, Imperial, neutral and incapacitated figures in it.
    crowd: Vec<[u8; 4]>,
    interests: Interests,
    /// Whether any figure has ever shared spaces.
    has_sharing: bool,
    /// The topics being worked out, so that modifiers that depend on each other come to an end.
    considering: Cell<Bits<Topic>>,
}

impl Caches {
    pub(in crate::engine) fn new(layout: Arc<Layout>, of_mission: Interest) -> Self {
        Self {
            crowd: vec![[0; 4]; layout.grid.len()],
            layout,
            interests: Interests::new(of_mission),
            considering: Cell::default(),
            has_sharing: false,
        }
    }

    #[inline]
    pub(in crate::engine) fn layout(&self) -> &Arc<Layout> {
        &self.layout
    }

    pub(in crate::engine) fn set_layout(&mut self, layout: Arc<Layout>) {
        self.layout = layout;
    }

    #[inline]
    pub(in crate::engine) fn crowd(&self) -> &[[u8; 4]] {
        &self.crowd
    }

    #[inline]
    pub(in crate::engine) fn has_sharing(&self) -> bool {
        self.has_sharing
    }

    pub(in crate::engine) fn note_sharing(&mut self) {
        self.has_sharing = true;
    }

    /// Counts a figure into one entry of the crowd in each space, or out of it.
    #[inline]
    pub(in crate::engine) fn count_figure(&mut self, spaces: &[SpaceId], entry: usize, present: bool) {
        for space in spaces {
            let count = &mut self.crowd[space.index()][entry];
            *count = if present {
                count.saturating_add(1)
            } else {
                count.saturating_sub(1)
            };
        }
    }

    #[inline]
    pub(in crate::engine) fn interests(&self) -> &Interests {
        &self.interests
    }

    #[inline]
    pub(in crate::engine) fn add_interest(&mut self, listener: Listener, interest: Interest) {
        self.interests.add(listener, interest);
    }

    #[inline]
    pub(in crate::engine) fn considering(&self) -> Bits<Topic> {
        self.considering.get()
    }

    #[inline]
    pub(in crate::engine) fn consider(&self, topics: Bits<Topic>) {
        self.considering.set(topics);
    }
}
