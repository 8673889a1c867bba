//! Sets of things: `healthy heroes adjacent to payload`.

use super::{
    CardId, Comparison, ConditionId, GroupName, ObjectId, Seat, Side, TokenId, TraitId, Value, VariableId, worded,
};
use crate::board::{Marker, SpaceId, TileId};
use crate::finding::Span;
use crate::ids::{Bits, id};
use fixedbitset::FixedBitSet;

id!(
    /// A name given with `as`, by its depth in the rule.
    LocalId
);

worded! {
    /// The kinds of thing, as far as types go.
    Sort {
        Figure = "figure", Door = "door", Terminal = "terminal", Crate = "crate", Token = "token", Point = "point",
        Barrier = "wall", Entrance = "entrance", Tile = "tile", Space = "space",
    }
}

impl Sort {
    /// What lies on a space and can be attacked, carried or discarded.
    pub(crate) const PIECES: [Self; 3] = [Self::Terminal, Self::Crate, Self::Token];
}

worded! {
    State {
        Healthy = "healthy", Wounded = "wounded", Withdrawn = "withdrawn", Defeated = "defeated", Escaped = "escaped",
        Deployed = "deployed", Elite = "elite", Regular = "regular", Open = "open", Closed = "closed",
        Locked = "locked", Concealed = "concealed", Obscured = "obscured", Revealed = "revealed",
        Discarded = "discarded", Destroyed = "destroyed", Carried = "carried", Claimed = "claimed",
        Active = "active", Inactive = "inactive", Ready = "ready", Exhausted = "exhausted", Interior = "interior",
        Exterior = "exterior",
        // A mission's own names take precedence over the words from here on.
        Friendly = "friendly", Hostile = "hostile", Other = "other", Small = "small", Large = "large",
        Unique = "unique", Mercenary = "mercenary",
        /// The thing was damaged by the attack in progress.
        Struck = "struck",
        /// A space with no figure in it.
        Empty = "empty",
        /// The figure's group has an attachment.
        Attached = "attached",
        /// The figure has a harmful condition.
        Harmed = "harmed",
        /// The types of tile (R173), which are also true of what stands on one.
        Forest = "forest", Desert = "desert", Snow = "snow", City = "city",
        /// The figure could not see the active figure when that activation began.
        Unaware = "unaware",
        /// The figure stays on the map, but can only move (R81).
        Incapacitated = "incapacitated",
        /// The figure's group is in the Imperial hand or the reserves.
        Undeployed = "undeployed",
    }
}

/// How far beyond what is in play a set looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Extent {
    InPlay,
    /// Also figures that have left the map, though they stand nowhere.
    Departed,
    /// Also whatever is hidden or gone, where it last was. Groups that never deployed are left out.
    Known,
    /// Also figures that have yet to deploy.
    All,
}

impl State {
    /// How far a set must look to find things in this state.
    pub(crate) fn extent(self) -> Extent {
        match self {
            Self::Undeployed => Extent::All,
            Self::Healthy | Self::Wounded => Extent::Departed,
            Self::Withdrawn | Self::Defeated | Self::Escaped | Self::Open | Self::Concealed | Self::Obscured => {
                Extent::Known
            }
            Self::Revealed | Self::Discarded | Self::Destroyed | Self::Claimed => Extent::Known,
            _ => Extent::InPlay,
        }
    }

    pub(crate) fn is_built_in(self) -> bool {
        self <= Self::Exterior
    }

    /// Whether the state is one of a tile, and so of whatever stands on the tile.
    pub(crate) fn is_of_the_ground(self) -> bool {
        matches!(
            self,
            Self::Interior | Self::Exterior | Self::Forest | Self::Desert | Self::Snow | Self::City
        )
    }

    pub(crate) fn applies_to(self) -> Bits<Sort> {
        let pieces = Bits::of(&Sort::PIECES);
        match self {
            Self::Open | Self::Closed | Self::Locked => Bits::of(&[Sort::Door]),
            Self::Concealed | Self::Obscured | Self::Revealed | Self::Other => Bits::FULL,
            Self::Discarded | Self::Destroyed => pieces | Bits::of(&[Sort::Door, Sort::Barrier, Sort::Point]),
            Self::Carried | Self::Claimed => pieces,
            Self::Struck => pieces | Bits::of(&[Sort::Figure, Sort::Door]),
            Self::Active | Self::Inactive => Bits::of(&[Sort::Point]),
            _ if self.is_of_the_ground() => Bits::FULL,
            Self::Empty => Bits::of(&[Sort::Space]),
            _ => Bits::of(&[Sort::Figure]),
        }
    }
}

/// A set as it is written: a noun, and the filters that narrow it.
#[derive(Clone, Debug)]
pub(crate) struct Things {
    pub noun: Noun,
    pub filters: Vec<Filter>,
    /// How far the set must look for the states in its own filters.
    pub extent: Extent,
    pub sorts: Bits<Sort>,
    /// The area's name, if the author named the spaces by their area.
    pub area: Option<Box<str>>,
    pub span: Span,
}

/// What a set starts from.
#[derive(Clone, Debug)]
pub(crate) enum Noun {
    Figures(FigureClass),
    Cards(Vec<CardId>),
    Group(GroupName),
    Objects(Vec<ObjectId>),
    Tile(TileId),
    /// Every object, tile or space of these sorts.
    Every(Bits<Sort>),
    Spaces(FixedBitSet),
    Bound(Binding),
    Union(Vec<Things>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FigureClass {
    Any,
    Hero,
    Ally,
    Of(Side),
}

/// A name for one thing in the scope of the rule in progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binding {
    Actor,
    Target,
    /// `self`: the figure that has the card.
    Bearer,
    /// The space that the attack in progress is aimed at.
    TargetSpace,
    Local(LocalId),
}

#[derive(Clone, Debug)]
pub(crate) enum Filter {
    State(State),
    Condition(ConditionId),
    Trait(TraitId),
    Side(Side),
    Relation(Relation, Box<Things>),
    ControlledBy(Seat),
    OwnedBy(Seat),
    Marked(VariableId, bool),
    /// The thing holds a token of one of these kinds.
    Holding(Bits<TokenId>),
    /// The thing is a space with this marker on it.
    Under(Marker),
    Measured(Box<Measured>),
}

/// A test of a number that each thing has, as in `with cost 4 or less` or `nearest to boss`.
#[derive(Clone, Debug)]
pub(crate) struct Measured {
    pub measure: Measure,
    pub standard: Standard,
}

#[derive(Clone, Debug)]
pub(crate) enum Measure {
    /// A value in which the local stands for the thing that is measured.
    Value(LocalId, Value),
    /// The number of spaces to the nearest of these.
    Distance(Things),
}

/// What a thing's number must be for the thing to pass.
#[derive(Clone, Debug)]
pub(crate) enum Standard {
    Compared(Comparison, Value),
    /// No member of the set has a lower number.
    Least(Things),
    /// No member of the set has a higher number.
    Most(Things),
}

impl Measured {
    fn reads(&self, picked: &dyn Fn(VariableId) -> bool) -> bool {
        let in_measure = match &self.measure {
            Measure::Value(_, value) => value.reads(picked),
            Measure::Distance(things) => things.reads(picked),
        };
        in_measure || matches!(&self.standard, Standard::Compared(_, bound) if bound.reads(picked))
    }

    fn is_spatial(&self) -> bool {
        match (&self.measure, &self.standard) {
            (Measure::Distance(_), _) => true,
            (Measure::Value(_, value), Standard::Compared(_, bound)) => value.is_spatial() || bound.is_spatial(),
            (Measure::Value(_, value), Standard::Least(_) | Standard::Most(_)) => value.is_spatial(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    In,
    /// A thing is never adjacent to itself (R16).
    Adjacent,
    OnOrAdjacent,
    Within(u16),
    InSightOf,
    Carrying,
    CarriedBy,
    Except,
    GroupedWith,
    SharesTrait,
    /// The thing is a member of the other set, as in `is THINGS`.
    Among,
}

impl Relation {
    pub(crate) fn is_spatial(self) -> bool {
        matches!(
            self,
            Self::In | Self::Adjacent | Self::OnOrAdjacent | Self::Within(_) | Self::InSightOf
        )
    }
}

impl Filter {
    pub(super) fn reads(&self, picked: &dyn Fn(VariableId) -> bool) -> bool {
        match self {
            Self::Marked(flag, _) => picked(*flag),
            Self::Measured(measured) => measured.reads(picked),
            Self::Relation(_, other) => other.reads(picked),
            _ => false,
        }
    }

    /// How far a set must look when this filter is applied to it.
    pub(crate) fn extent(&self) -> Extent {
        match self {
            Self::State(state) => state.extent(),
            Self::Relation(Relation::Among | Relation::CarriedBy, things) => things.extent,
            _ => Extent::InPlay,
        }
    }

    /// Whether a step of movement alone can change what passes the filter.
    pub(crate) fn is_spatial(&self) -> bool {
        match self {
            Self::State(state) => state.is_of_the_ground() || *state == State::Empty,
            Self::Relation(relation, things) => relation.is_spatial() || things.is_spatial(),
            Self::ControlledBy(_) => true,
            Self::Measured(measured) => measured.is_spatial(),
            Self::Condition(_)
            | Self::Trait(_)
            | Self::Side(_)
            | Self::OwnedBy(_)
            | Self::Marked(..)
            | Self::Under(_)
            | Self::Holding(_) => false,
        }
    }
}

impl Things {
    pub(crate) fn plain(noun: Noun, sorts: Bits<Sort>, span: Span) -> Self {
        Self {
            noun,
            filters: Vec::new(),
            extent: Extent::InPlay,
            sorts,
            area: None,
            span,
        }
    }

    pub(super) fn reads(&self, picked: &dyn Fn(VariableId) -> bool) -> bool {
        self.filters.iter().any(|filter| filter.reads(picked))
            || matches!(&self.noun, Noun::Union(parts) if parts.iter().any(|part| part.reads(picked)))
    }

    /// The marker that the set's noun names, if the noun is `rubble` or `energy-shield`.
    pub(crate) fn marker(&self) -> Option<Marker> {
        self.filters.iter().find_map(|filter| match filter {
            Filter::Under(marker) => Some(*marker),
            _ => None,
        })
    }

    /// Whether the noun picks things out by a name, and not every thing of a kind.
    pub(crate) fn is_named(&self) -> bool {
        !matches!(self.noun, Noun::Figures(_) | Noun::Every(_))
    }

    pub(crate) fn is(&self, binding: Binding) -> bool {
        matches!(self.noun, Noun::Bound(bound) if bound == binding)
    }

    pub(crate) fn is_spatial(&self) -> bool {
        self.filters.iter().any(Filter::is_spatial)
            || matches!(&self.noun, Noun::Union(parts) if parts.iter().any(Self::is_spatial))
    }
}

pub(crate) fn spaces_in(set: &FixedBitSet) -> impl Iterator<Item = SpaceId> {
    set.ones().map(SpaceId::new)
}
