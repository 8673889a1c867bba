//! Which of the cards that share a name is meant when nothing else is said.

use crate::model::{Card, MissionCard};
use crate::words;

/// The deck and the name of each stock card of the first release. It never changes.
const FIRST_NAMES: &str = include_str!("../../content/first-release-names.txt");

/// A name means the card that comes first here, so that a card which is added never changes what an old file says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Precedence {
    FirstRelease,
    FanMade,
    AddedSince,
}

impl Precedence {
    pub(crate) fn of(card: &Card) -> Self {
        Self::of_name(&card.deck.to_string(), &card.name, card.is_stock)
    }

    pub(crate) fn of_mission_card(card: &MissionCard) -> Self {
        Self::of_name("mission", &card.name, card.is_stock)
    }

    fn of_name(deck: &str, name: &str, is_stock: bool) -> Self {
        let mut released = FIRST_NAMES.lines().filter_map(|line| line.split_once(": "));
        if released.any(|(its_deck, its_name)| its_deck == deck && words::alike(its_name, name)) {
            Self::FirstRelease
        } else if is_stock {
            Self::AddedSince
        } else {
            Self::FanMade
        }
    }
}
