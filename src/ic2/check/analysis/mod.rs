//! What can happen in a mission, and where its tiles lie. The findings are read off these.

pub(super) mod counters;
pub(super) mod floor;
pub(super) mod links;
pub(crate) mod queue;
pub(in crate::ic2) mod reach;
