//! How a searching player steers the bot. Left alone, the bot has no orders.

use crate::bots::ground::Spaces;
use crate::bots::route::Job;
use crate::engine::{Choice, FigureId, Thing};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::bots) enum Style {
    #[default]
    Usual,
    /// The tasks before all else.
    Rush,
    /// The enemy before the tasks.
    Fight,
    /// Out of the enemy's fire.
    Hide,
    /// Into the narrowest part of the enemy's way.
    Block,
    /// All fire on one target.
    Hunt(Thing),
    /// As usual, but with the doors left shut.
    Wait,
    /// Nothing at all.
    Pass,
}

/// For one activation.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::bots) struct Order {
    pub figure: FigureId,
    /// In place of the side's.
    pub style: Option<Style>,
    /// In place of the task that it would have been dealt.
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
