//! Spaces, edges, adjacency, paths and line of sight. Knows no mission.

mod coord;
mod features;
mod flood;
mod grid;
mod joining;
mod layout;
mod paths;
mod plan;
mod shape;
mod sight;
mod snapping;
#[cfg(test)]
mod tests;

pub(crate) use coord::{Compass, Coord, Edge, rectangles};
pub(crate) use features::{Feature, Features, Marker};
pub(crate) use grid::{Footprint, Grid, Position, Size, SpaceId};
pub(crate) use joining::Opening;
pub(crate) use layout::{Barrier, Gait, Layout, Terrain};
pub(crate) use paths::{Mover, Path, Routes};
pub(crate) use plan::{Arrangement, Board, Crossing, Partition, PartitionId, Patch, TileId};
pub(crate) use shape::Shape;
pub(crate) use snapping::{Placement, interlocking_placements, snap_placements};
