//! The names of needs. One part of the builder gives a fact and another asks for it, and both get the same node.

use super::prescan::FigureGroupId;
use crate::board::{Gait, SpaceId, TileId};
use crate::model::{ObjectId, RuleId, Side, State, VariableId};

/// Anything that a rule can be about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Thing {
    Group(FigureGroupId),
    Object(ObjectId),
    Tile(TileId),
    Space(SpaceId),
}

impl Thing {
    pub(crate) fn object(self) -> Option<ObjectId> {
        match self {
            Self::Object(id) => Some(id),
            _ => None,
        }
    }

    pub(crate) fn group(self) -> Option<FigureGroupId> {
        match self {
            Self::Group(id) => Some(id),
            _ => None,
        }
    }

    pub(crate) fn space(self) -> Option<SpaceId> {
        match self {
            Self::Space(id) => Some(id),
            _ => None,
        }
    }

    /// A tile or a space, as against a piece that stands on one.
    pub(crate) fn is_floor(self) -> bool {
        matches!(self, Self::Tile(_) | Self::Space(_))
    }
}

/// Figures or objects whose reach over the map is worked out together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Mover {
    Heroes,
    /// The ally that the heroes bring along.
    Ally,
    /// The other figures of a side.
    Figures(Side),
    /// Objects that an effect moves.
    Tokens,
    /// A side's attacks and abilities, which only walls and closed doors are sure to stop.
    Sight(Side),
}

impl Mover {
    pub(crate) fn side(self) -> Side {
        match self {
            Self::Heroes | Self::Ally => Side::Rebel,
            Self::Figures(side) | Self::Sight(side) => side,
            Self::Tokens => Side::Neutral,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Closeness {
    On,
    Beside,
}

/// Something that can come true. Once it can, it is taken to stay true.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Fact {
    Fires(RuleId),
    InPlay(Thing),
    /// The thing gets into this state during the mission, whatever it was at first.
    Becomes(Thing, State),
    /// A flag is set. The thing is its owner, if it has one.
    Set(VariableId, Option<Thing>),
    Unset(VariableId),
    Unlocked(ObjectId, Side),
    /// The object is discarded, destroyed or claimed.
    Gone(ObjectId),
    /// A door or named edge no longer stands in the way.
    Passable(ObjectId),
    /// A rule lets this mover pass through a door or named edge.
    Ignored(ObjectId, Mover),
    Attackable(ObjectId),
    /// Something deals the thing damage, which a rule may keep it from suffering.
    Damaged(Thing),
    /// The thing would be defeated or destroyed, unless a rule saves it.
    Doomed(Thing),
    /// A rule that forbids something, or that saves something from defeat, does not apply.
    Lifted(RuleId),
    /// A Blast or an ability of this side may catch whatever it can get at, friends included.
    Splash(Side),
    Removed(FigureGroupId),
    ChangesSide(FigureGroupId),
    /// The object is put down or picked up.
    Relocated(ObjectId),
    /// The object is put down at a place that the analysis cannot tell.
    Strayed(ObjectId),
    /// The object is moved some spaces.
    Shifted(ObjectId),
    SomethingConcealed,
    /// The Imperial player has something to spend threat on.
    GroupsToBuy,
    /// The Imperial player may spend threat to bring this group back.
    Returns(FigureGroupId),
    /// No wall or closed door need lie between this group and that side.
    Exposed(FigureGroupId, Side),
    /// The mover can cross what this gait crosses.
    Travels(Mover, Gait),
    /// One of the mover's figures is Massive, and so pushes others aside.
    Massive(Mover),
    /// The mover was put down at a place that the analysis cannot tell.
    Anywhere(Mover),
    Near(Mover, Thing, Closeness),
    /// Something lets a hero do more than plain walking does.
    HeroesSpedUp,
    /// The mission gives a hero more Endurance.
    EnduranceRaised,
}

/// A number that effects change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Quantity {
    /// A counter. If it is kept `per` thing, a single range serves all its owners.
    Counter(VariableId),
    /// The spaces that an object has been moved.
    Travel(ObjectId),
    /// How many tokens have been placed from the pile that is set aside with this one.
    Placed(ObjectId),
    /// The figures that have escaped.
    Escapes,
}
