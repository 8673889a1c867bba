//! The things that rules speak of, and the state of each figure, group, object and card.

use crate::board::{Partition, Position, Size, SpaceId, TileId};
use crate::engine::rules::interest::Summary;
use crate::ids::{Bits, id};
use crate::model::{CardId, ConditionId, Keyword, ObjectId, Profile, Side};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

id!(FigureId);
id!(GroupId);
id!(
    /// One copy of a class, item, supply or reward card in play.
    HeldId
);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Thing {
    Figure(FigureId),
    Object(ObjectId),
    Tile(TileId),
    Space(SpaceId),
}

impl Thing {
    pub(crate) fn figure(self) -> Option<FigureId> {
        if let Self::Figure(id) = self { Some(id) } else { None }
    }

    pub(crate) fn object(self) -> Option<ObjectId> {
        if let Self::Object(id) = self { Some(id) } else { None }
    }
}

impl From<FigureId> for Thing {
    fn from(id: FigureId) -> Self {
        Self::Figure(id)
    }
}

impl From<ObjectId> for Thing {
    fn from(id: ObjectId) -> Self {
        Self::Object(id)
    }
}

pub(crate) type ThingList = SmallVec<[Thing; 16]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Status {
    /// The figure has never been on the map.
    Reserve,
    OnMap,
    /// The figure stands on a tile that has yet to appear.
    Waiting,
    Concealed,
    Defeated,
    Withdrawn,
    Escaped,
    Removed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Figure {
    /// The figure's Deployment card. For a hero, this is the side of the sheet that is up.
    pub card: CardId,
    pub group: GroupId,
    pub side: Side,
    pub is_hero: bool,
    pub size: Size,
    pub status: Status,
    /// Where the figure is, or last was.
    pub position: Option<Position>,
    pub damage: i16,
    pub strain: i16,
    pub conditions: Bits<ConditionId>,
    pub wounded: bool,
    pub incapacitated: bool,
    /// Whether the figure has had its turn in its group's activation.
    pub activated: bool,
    /// Whether the figure is in nobody's way, and so is left out of the crowd (R144). `Game::refresh` keeps it up to date.
    pub shares_space: bool,
    /// The actions to be added to the figure's next activation, or taken from it.
    pub actions_due: i8,
    /// The movement points to be taken from the next that the figure gains in its own activation.
    pub movement_debt: u8,
    /// What the figure's cards, conditions and grants add up to. `Game::refresh` keeps it up to date.
    pub(in crate::engine) summary: Summary,
}

impl Figure {
    pub(in crate::engine) fn in_reserve(card: CardId, profile: &Profile, group: GroupId) -> Self {
        Self {
            card,
            group,
            side: profile.side(),
            is_hero: profile.hero.is_some(),
            size: profile.size,
            status: Status::Reserve,
            position: None,
            damage: 0,
            strain: 0,
            conditions: Bits::EMPTY,
            wounded: false,
            incapacitated: false,
            activated: false,
            shares_space: false,
            actions_due: 0,
            movement_debt: 0,
            summary: Summary::default(),
        }
    }

    #[inline]
    pub(crate) fn on_map(&self) -> bool {
        self.status == Status::OnMap
    }

    #[inline]
    pub(crate) fn is_companion(&self) -> bool {
        self.summary.keywords.has(Keyword::Companion)
    }

    /// Whether the figure is on the map and not incapacitated (R81).
    #[inline]
    pub(crate) fn is_able(&self) -> bool {
        self.on_map() && !self.incapacitated
    }

    /// Whether the figure is on the map, or has a position where it will be once it is revealed.
    pub(crate) fn is_fielded(&self) -> bool {
        matches!(self.status, Status::OnMap | Status::Waiting | Status::Concealed)
    }
}

/// Where a group's card is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Zone {
    Reserved,
    Hand,
    Wave(u8),
    Table,
    /// The card is back in the box, from where only the mission's rules can deploy it.
    Box,
    /// The card is out for the rest of the mission.
    Gone,
}

/// How a group came into the game, which says how much the other side knows of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arrival {
    /// A hero, the ally, or part of an army.
    Party,
    /// The set-up's group with this index, on the map from the start.
    Initial(u16),
    Reserved,
    /// Picked for the hand or a wave, or taken from the box by a rule.
    Drawn,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Group {
    pub card: CardId,
    pub side: Side,
    pub zone: Zone,
    pub arrival: Arrival,
    pub figures: SmallVec<[FigureId; 4]>,
    /// The activations left this round. With none, the group is exhausted.
    pub tokens: u8,
    pub activations_taken: u8,
    /// The group from which this one split by changing sides. A split group uses up no copy of the card.
    pub origin: Option<GroupId>,
    /// The group just before or after which this one activates (R143).
    pub leader: Option<GroupId>,
}

// A derived clone would copy the list one member at a time.
impl Clone for Group {
    #[inline]
    fn clone(&self) -> Self {
        Self {
            figures: SmallVec::from_slice(&self.figures),
            ..*self
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Whereabouts {
    /// The object is on its space, though that may be on a tile that has yet to appear.
    Placed,
    Aside,
    Carried(FigureId),
    Claimed(Side),
    Discarded,
    Destroyed,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ObjectState {
    pub whereabouts: Whereabouts,
    /// Where the object is, or last was. Doors and walls keep the spaces that the map gives them.
    pub space: Option<SpaceId>,
    pub concealed: bool,
    /// Whether a door is open, or a point is active.
    pub on: bool,
    /// The sides that cannot open the door.
    pub locked: Bits<Side>,
    /// A token's colour, or the player that it has joined.
    pub side: Option<Side>,
    pub damage: i16,
}

impl ObjectState {
    /// Whether the object's partition is on the map. One that is concealed leaves what the tile shows there.
    pub(in crate::engine) fn stands(&self, partition: &Partition) -> bool {
        let is_shut = if self.concealed {
            partition.replaces_print
        } else {
            !self.on
        };
        is_shut && self.whereabouts == Whereabouts::Placed
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Holder {
    Figure(FigureId),
    Group(GroupId),
    Side(Side),
    /// A Command card in hand, for any figure of the side that can play it.
    AnyOf(Side),
    /// Discarded, or an attachment that is not on a group.
    Nobody,
}

/// The state of one copy of a card in play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Held {
    pub card: CardId,
    pub holder: Holder,
    /// In a skirmish, the player whose card it is.
    pub owner: Option<Side>,
    /// The weapon that a modification is on.
    pub weapon: Option<HeldId>,
    pub exhausted: bool,
    pub depleted: bool,
    /// Whether a rule has turned the card face down, where it does nothing.
    pub face_down: bool,
    pub tokens: i16,
}
