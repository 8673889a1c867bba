//! Distance and sight between things, and moving or placing them.

pub(super) mod footing;
pub(super) mod geometry;
mod moments;
pub(super) mod placement;
mod sight;
pub(super) mod walk;
