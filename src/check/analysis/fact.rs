//! What the analysis can know. Once a fact can hold, it is taken to hold for good.

use super::survey::CastId;
use crate::board::{Gait, SpaceId, TileId};
use crate::model::{ObjectId, RuleId, Side, State, VariableId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Thing {
    Cast(CastId),
    Object(ObjectId),
    Tile(TileId),
    Space(SpaceId),
}

/// Those whose reach over the map is worked out together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Mover {
    Heroes,
    /// The figures of a side, heroes apart.
    Figures(Side),
    /// Objects that an effect moves.
    Tokens,
    /// A side's attacks and abilities, which only walls and closed doors are sure to stop.
    Eyes(Side),
}

impl Mover {
    pub(crate) fn side(self) -> Side {
        match self {
            Self::Heroes => Side::Rebel,
            Self::Figures(side) | Self::Eyes(side) => side,
            Self::Tokens => Side::Neutral,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Closeness {
    On,
    Beside,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Fact {
    Fires(RuleId),
    InPlay(Thing),
    /// It gets into this state during the mission, whatever it was at first.
    Becomes(Thing, State),
    /// A flag, and whose it is.
    Set(VariableId, Option<Thing>),
    Unset(VariableId),
    Unlocked(ObjectId, Side),
    /// Discarded, destroyed or claimed.
    Gone(ObjectId),
    /// A door or named edge no longer stands in the way.
    Passable(ObjectId),
    Ignored(ObjectId, Mover),
    Attackable(ObjectId),
    Damaged(Thing),
    /// A Blast or an ability of this side may catch whatever it can get at, friends included.
    Hurts(Side),
    Removed(CastId),
    Defects(CastId),
    /// Put down or picked up, and so possibly anywhere.
    Relocated(ObjectId),
    /// Moved some spaces.
    Shifted(ObjectId),
    SomethingConcealed,
    /// The Imperial player has something to spend threat on.
    Recruits,
    /// The group may come back as such a recruit.
    Returns(CastId),
    /// No wall or closed door need lie between this group and that side.
    Exposed(CastId, Side),
    Travels(Mover, Gait),
    Anywhere(Mover),
    Near(Mover, Thing, Closeness),
    /// Something lets a hero do more than plain walking does.
    Hastened,
}

/// A number that effects change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Meter {
    /// One kept `per` thing has a single range for all its owners.
    Counter(VariableId),
    /// The spaces that an object has been moved.
    Travel(ObjectId),
}
