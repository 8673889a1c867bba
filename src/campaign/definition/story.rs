//! What a campaign remembers, and what its file says happens after each mission. Data only.

use super::outline::{Lead, MissionId, same_title};
use crate::finding::Span;
use crate::model::{Adjustment, Comparison, Side};

/// A flag or a counter that lasts for the whole campaign.
#[derive(Debug)]
pub(crate) struct Memory {
    pub name: String,
    pub is_flag: bool,
    pub secret: bool,
    pub initial: i32,
    pub span: Span,
}

crate::model::worded! {
    /// A counter that every campaign keeps by itself.
    Tally { RebelWins = "rebel-wins", ImperialWins = "imperial-wins", Boons = "boons", Banes = "banes" }
}

/// A change to a flag or a counter. A flag is 1 while it is set.
#[derive(Clone, Debug)]
pub(crate) struct Change {
    pub name: String,
    pub adjustment: Adjustment,
    pub amount: i32,
}

/// An `if` with its `else` branches. The first branch whose test holds is taken.
pub(crate) type Fork = Vec<Branch>;

#[derive(Debug)]
pub(crate) struct Branch {
    pub test: BranchTest,
    pub leads: Vec<Lead>,
    pub deeds: Vec<Deed>,
}

/// What a branch does besides leading to a mission.
#[derive(Debug)]
pub(crate) enum Deed {
    Say(String),
    Change(Change),
    DrawThreatMissions(usize),
}

#[derive(Debug)]
pub(crate) enum BranchTest {
    Always,
    Winner(Option<Side>),
    Ending(String, Span),
    Recalls(Recollection),
    Not(Box<Self>),
    All(Vec<Self>),
    Any(Vec<Self>),
}

/// A test of what came before the mission that has just ended.
#[derive(Debug)]
pub(crate) enum Recollection {
    Compare(String, Comparison, i32),
    Played(MissionId),
    Won(MissionId, Option<Side>),
    Ended(MissionId, String, Span),
}

/// How a mission went, and what is known of the past.
#[derive(Clone, Copy)]
pub(crate) struct Known<'k> {
    pub winner: Option<Side>,
    pub ending: Option<&'k str>,
    /// Gives `None` where the answer could be either.
    pub recall: &'k dyn Fn(&Recollection) -> Option<bool>,
}

impl BranchTest {
    /// Returns `None` if what is known does not settle the test.
    pub(crate) fn holds(&self, known: Known) -> Option<bool> {
        // One part with the `decisive` answer settles them all.
        let joined = |parts: &[Self], decisive: bool| {
            let answers = || parts.iter().map(|part| part.holds(known));
            if answers().any(|answer| answer == Some(decisive)) {
                return Some(decisive);
            }
            answers().all(|answer| answer.is_some()).then_some(!decisive)
        };

        match self {
            Self::Always => Some(true),
            Self::Winner(side) => Some(*side == known.winner),
            Self::Ending(title, _) => Some(known.ending.is_some_and(|ending| same_title(ending, title))),
            Self::Recalls(recollection) => (known.recall)(recollection),
            Self::Not(inner) => inner.holds(known).map(|holds| !holds),
            Self::All(parts) => joined(parts, false),
            Self::Any(parts) => joined(parts, true),
        }
    }

    /// The simple tests that this one is made of.
    pub(crate) fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Not(inner) => inner.parts(),
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::parts).collect(),
            _ => vec![self],
        }
    }
}
