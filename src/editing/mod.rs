//! Changing a mission without typing: gestures on its map, and forms for its rules.
//!
//! Each is a function from a text to a text. It rewrites only the words that it must, so comments and layout are kept.

mod forms;
mod items;
mod lines;
mod pieces;
mod placing;
mod properties;
mod shifting;
mod sketch;
mod steps;
#[cfg(test)]
mod tests;
mod tiles;

pub(crate) use forms::{Filled, Forms, forms, write_form};
pub(crate) use items::{ItemKind, MapItem};
pub(crate) use lines::removal;
pub(crate) use placing::{NewPiece, deployable_cards};
pub(crate) use properties::Switch;
pub(crate) use sketch::Sketch;
pub(crate) use steps::{NextStep, next_steps};
pub(crate) use tiles::{Snap, snaps};

use crate::board::{Compass, Coord, Placement};
use crate::failure::{Failure, Fallible};
use crate::finding::{Finding, Kind, Span};
use crate::limits;
use crate::model::Catalog;
use std::sync::Arc;

/// One thing that is done on the map. All but the first two are done to what the cursor is in.
#[derive(Clone, Debug, serde::Deserialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
#[serde(tag = "do", rename_all = "kebab-case")]
pub(crate) enum Gesture {
    Lay {
        face: String,
        placement: Placement,
    },
    /// `from` and `to` are the corners of a drag. `side` is the edge of `from` that is meant, for a door or a wall.
    Put {
        piece: NewPiece,
        from: Coord,
        to: Coord,
        side: Compass,
    },
    MoveTile {
        placement: Placement,
    },
    /// Moves a piece by so many columns and rows. A door may change its side as well.
    Move {
        by: Coord,
        side: Option<Compass>,
    },
    Turn,
    Flip,
    Remove,
    Name {
        name: String,
    },
    Switch {
        word: String,
    },
}

/// A text after a gesture or a form.
#[derive(Debug)]
pub(crate) struct Rewritten {
    pub text: String,
    /// What was added or changed, in the new text.
    pub span: Span,
    /// How far the whole map has moved, to keep it right of column A and below row 1.
    pub shift: Coord,
}

impl Rewritten {
    fn new(text: String, span: Span) -> Self {
        Self {
            text,
            span,
            shift: Coord::new(0, 0),
        }
    }
}

/// The text after the gesture. It is refused if the line that it writes would not compile.
pub(crate) fn perform(source: &str, catalog: &Arc<Catalog>, cursor: usize, gesture: &Gesture) -> Fallible<Rewritten> {
    gesture.check_reach()?;
    let sketch = Sketch::new(source, catalog);
    sketch.check_map_is_readable()?;

    let selected = || {
        let nothing = || refusal("nothing on the map is selected");
        sketch.item_at(cursor).ok_or_else(nothing)
    };
    let rewritten = match gesture {
        Gesture::Lay { face, placement } => tiles::lay(&sketch, face, *placement),
        Gesture::Put { piece, from, to, side } => placing::put(&sketch, piece, (*from, *to), *side),
        Gesture::MoveTile { placement } => tiles::move_to(&sketch, &selected()?, *placement),
        Gesture::Move { by, side } => pieces::move_by(&sketch, &selected()?, *by, *side),
        Gesture::Turn => pieces::turn(&sketch, &selected()?),
        Gesture::Flip => tiles::flip(&sketch, &selected()?),
        Gesture::Remove => pieces::remove(&sketch, &selected()?),
        Gesture::Name { name } => properties::name(&sketch, &selected()?, name),
        Gesture::Switch { word } => properties::switch(&sketch, &selected()?, word),
    }?;

    refuse_new_errors(&sketch, &rewritten)?;
    Ok(rewritten)
}

impl Gesture {
    /// No sum can overflow with coordinates that pass this.
    fn check_reach(&self) -> Fallible {
        let corners = match *self {
            Self::Lay { placement, .. } | Self::MoveTile { placement } => vec![placement.origin],
            Self::Put { from, to, .. } => vec![from, to],
            Self::Move { by, .. } => vec![by],
            _ => Vec::new(),
        };

        let reach = -limits::COLUMNS_OR_ROWS..limits::COLUMNS_OR_ROWS;
        if corners.iter().all(|at| reach.contains(&at.x) && reach.contains(&at.y)) {
            return Ok(());
        }
        Err(refusal(format!("a map has at most {} columns and rows", reach.end)))
    }
}

fn refusal(message: impl Into<String>) -> Failure {
    Failure::usage(message, "")
}

/// A gesture may well cause an error in a rule, as when it removes what the rule names. It must not write one itself.
fn refuse_new_errors(before: &Sketch, rewritten: &Rewritten) -> Fallible {
    let after = Sketch::new(&rewritten.text, &before.mission().catalog);
    let count = |sketch: &Sketch, kind: Kind| sketch.errors().filter(|error| error.kind == kind).count();

    let is_own = |error: &&Finding| {
        let touches = error.span.start < rewritten.span.end && rewritten.span.start < error.span.end;
        touches || matches!(error.kind, Kind::Syntax | Kind::Limit | Kind::DuplicateName)
    };
    let mut errors = after.errors().filter(is_own);
    match errors.find(|error| count(&after, error.kind) > count(before, error.kind)) {
        Some(error) => Err(refusal(&error.message)),
        None => Ok(()),
    }
}
