//! Sections, tiles and what lies on them.

use super::{SectionId, Text};
use crate::finding::Span;
use crate::ic2::Ref;

#[derive(Debug)]
pub(crate) struct Section {
    pub guid: Ref,
    pub name: Text,
    pub starts_hidden: bool,
}

/// A place on the map in the app's units, of which ten make a space.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Position {
    pub x: f64,
    pub y: f64,
    /// The position is written with more than two parts, and the app reads only the first two.
    pub has_decimal_commas: bool,
    pub span: Span,
}

/// A clockwise turn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rotation {
    pub degrees: f64,
    pub span: Span,
}

impl Rotation {
    /// The nearest number of quarter turns, from 0 to 3.
    pub(crate) fn quarter_turns(self) -> u8 {
        (self.degrees / 90.0).round().rem_euclid(4.0) as u8
    }
}

#[derive(Debug)]
pub(crate) struct Tile {
    pub guid: Ref,
    /// Our name for the tile, such as `core-02B`. The catalogue may not have it.
    pub face: String,
    /// The section that lists the tile.
    pub section: SectionId,
    /// The tile's top left corner, before it is turned about that corner.
    pub position: Position,
    pub rotation: Rotation,
    /// An inactive tile stays hidden until an action names it.
    pub is_active: bool,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) struct Entity {
    pub guid: Ref,
    pub name: Text,
    pub kind: EntityKind,
    pub position: Position,
    /// The rotation matters only for a door.
    pub rotation: Rotation,
    pub section: Ref,
    pub properties: EntityProperties,
}

#[derive(Debug)]
pub(crate) enum EntityKind {
    Terminal,
    Crate,
    DeploymentPoint(PointFilter),
    Token(Marker),
    /// A highlight with a `duration` above 0 goes after that many round ends.
    Highlight {
        width: i32,
        height: i32,
        duration: i32,
    },
    Door,
}

impl EntityKind {
    pub(crate) fn word(&self) -> &'static str {
        match self {
            Self::Terminal => "terminal",
            Self::Crate => "crate",
            Self::DeploymentPoint(_) => "deployment point",
            Self::Token(_) => "token",
            Self::Highlight { .. } => "highlight",
            Self::Door => "door",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Marker {
    Neutral,
    Rebel,
    Imperial,
}

/// The groups that a deployment point turns away while another will take them.
#[derive(Debug, Default)]
pub(crate) struct PointFilter {
    /// Factions, sizes and traits, such as `Mercenary`, `Huge` or `ForceUser`.
    pub excluded: Vec<&'static str>,
}

#[derive(Debug)]
pub(crate) struct EntityProperties {
    /// A stale copy of the entity's name.
    pub name: Text,
    /// An active entity shows on the map. An active door is open.
    pub is_active: bool,
    pub active_span: Span,
    pub text: Text,
    /// Such as `Gray` or `LightBlue`.
    pub colour: String,
    pub buttons: Vec<Button>,
}

/// A press fires the trigger and then calls the event.
#[derive(Debug)]
pub(crate) struct Button {
    pub label: Text,
    pub trigger: Ref,
    pub event: Ref,
}

impl Button {
    /// The most buttons that a prompt may have. With one more, the app fails to show any.
    pub(crate) const MOST: usize = 5;
}

/// Entities whose places and sections are shuffled among them at setup.
#[derive(Debug)]
pub(crate) struct EntityGroup {
    pub name: Text,
    pub members: Vec<Ref>,
}
