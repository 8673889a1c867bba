//! The search for a win, which runs on a thread of its own so that the other findings need not wait for it.

use crate::finding::Finding;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread::{self, JoinHandle};

/// The search thread's stack, as large as the main thread's on most systems.
const STACK_BYTES: usize = 8 << 20;

/// The search for one version of a text. If that version is dropped, the search's findings are discarded.
pub(crate) enum Search {
    /// The search has yet to start. The closure runs it, and returns all the findings of the text.
    Due(Box<dyn FnOnce() -> Vec<Finding> + Send>),
    Running(Receiver<Vec<Finding>>),
    Over,
}

impl Search {
    pub(super) fn is_over(&self) -> bool {
        matches!(self, Self::Over)
    }

    /// Starts a search that is due, and returns its thread. If no thread can be started, the editor does without.
    pub(super) fn start(&mut self) -> Option<JoinHandle<()>> {
        let work = match std::mem::replace(self, Self::Over) {
            Self::Due(work) => work,
            other => {
                *self = other;
                return None;
            }
        };

        let (sender, receiver) = mpsc::channel();
        *self = Self::Running(receiver);
        let thread = thread::Builder::new().stack_size(STACK_BYTES);
        thread.spawn(move || drop(sender.send(work()))).ok()
    }

    /// Returns the search's findings once, when they have come.
    pub(super) fn take_findings(&mut self) -> Option<Vec<Finding>> {
        let Self::Running(receiver) = self else { return None };
        let received = receiver.try_recv();
        if !matches!(received, Err(TryRecvError::Empty)) {
            *self = Self::Over;
        }
        received.ok()
    }
}
