//! Why a snapshot cannot be restored.

use super::LONGEST_LIST;
use std::fmt;

/// What is wrong with a snapshot. Each `String` is a name as the snapshot gives it.
#[derive(Debug)]
pub(crate) enum SnapshotError {
    ListTooLong,
    PileTooLong,
    Unknown { noun: &'static str, name: String },
    UnknownCounter(String),
    UnknownZone(String),
    UnknownGroupName(String),
    ListedTwice { noun: &'static str, name: String },
    MemberListedTwice(String),
    NoEntry(String),
    MissingField { owner: String, field: &'static str },
    OutOfRange { field: &'static str, value: i64 },
    InNoGroup(String),
    DoesNotFit(String),
    NotATile(String),
    NotACondition(String),
    NotAMissionRule(String),
    CardWithoutFigures(String),
    HeroesNotFirst,
    WrongKindOfMission,
}

impl fmt::Display for SnapshotError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ListTooLong => write!(f, "one of its lists has more than the limit of {LONGEST_LIST} entries"),
            Self::PileTooLong => write!(f, "a pile has more than the limit of {LONGEST_LIST} cards"),
            Self::Unknown { noun, name } => write!(f, "there is no {noun} \"{name}\""),
            Self::UnknownCounter(name) => write!(f, "there is no counter `{name}`"),
            Self::UnknownZone(name) => write!(f, "there is no zone `{name}`"),
            Self::UnknownGroupName(name) => write!(f, "no group is called `{name}`"),
            Self::ListedTwice { noun, name } => write!(f, "the {noun} \"{name}\" is listed twice"),
            Self::MemberListedTwice(name) => write!(f, "a figure of \"{name}\" is listed twice"),
            Self::NoEntry(name) => write!(f, "\"{name}\" has no entry"),
            Self::MissingField { owner, field } => write!(f, "\"{owner}\" has no `{field}`"),
            Self::OutOfRange { field, value } => write!(f, "`{field}` cannot be {value}"),
            Self::InNoGroup(name) => write!(f, "\"{name}\" is in no group"),
            Self::DoesNotFit(name) => write!(f, "\"{name}\" does not fit where it stands"),
            Self::NotATile(name) => write!(f, "\"{name}\" is no tile"),
            Self::NotACondition(name) => write!(f, "\"{name}\" is no condition"),
            Self::NotAMissionRule(name) => write!(f, "\"{name}\" is not one of the mission's rules"),
            Self::CardWithoutFigures(name) => write!(f, "\"{name}\" has no figures"),
            Self::HeroesNotFirst => write!(f, "`figure_order` does not begin with the heroes"),
            Self::WrongKindOfMission => write!(f, "`skirmish` does not suit the mission"),
        }
    }
}

impl std::error::Error for SnapshotError {}
