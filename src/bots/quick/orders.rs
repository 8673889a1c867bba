//! How a searching player steers the bot. Left alone, the bot has no orders.

use crate::bots::ground::Spaces;
use crate::bots::route::Job;
use crate::engine::{Choice, FigureId, Thing};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::bots) enum Style {
    #[default]
    Usual,
    /// Puts the tasks before all else.
    Rush,
    /// Puts fighting before the tasks.
    Fight,
    /// Keeps out of the enemy's fire.
    Hide,
    /// Stands in the narrowest part of the enemy's way.
    Block,
    /// Turns all fire on one target.
    Hunt(Thing),
    /// Plays as usual, but leaves the doors shut.
    Wait,
    /// Does nothing at all.
    Pass,
}

/// What one figure is told to do in one activation.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::bots) struct Order {
    pub figure: FigureId,
    /// A style to use in place of the side's.
    pub style: Option<Style>,
    /// A job and its site, in place of the task that the figure would have been dealt.
    pub errand: Option<(Job, Spaces)>,
    /// What to do first, if the rules allow it.
    pub opener: Option<Choice>,
    /// The activation ends once the errand's deed is done.
    pub stops_after: bool,
}

impl Order {
    pub(in crate::bots) fn plain(figure: FigureId) -> Self {
        Self {
            figure,
            style: None,
            errand: None,
            opener: None,
            stops_after: false,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::bots) struct Orders {
    pub style: Style,
    /// The next activations, in order.
    pub next: Vec<Order>,
    /// No threat is spent on groups.
    pub saves_threat: bool,
    /// The other side is going to pass, so its route is not worked out.
    pub ignores_rival: bool,
}
