//! What a `.campaign` file says. Data only.

use crate::campaign::Gain;
use crate::finding::Span;
use crate::ids::id;
use crate::model::{CardColour, CardId, Catalog, MissionCard, MissionKind, Side};
use crate::words;

id!(
    /// An index into [`Outline::missions`].
    MissionId
);

#[derive(Debug, Default)]
pub(crate) struct Outline {
    pub title: String,
    /// Where the title is written.
    pub head: Span,
    pub author: Option<String>,
    pub briefing: Option<String>,
    /// What the players are given before the first mission.
    pub start: Vec<Gain>,
    /// The Item decks on sale before the first mission.
    pub start_tiers: Vec<u8>,
    pub stages: Vec<Stage>,
    pub missions: Vec<MissionEntry>,
}

/// A line of the log: a mission, and the upgrade stages after it.
#[derive(Debug)]
pub(crate) struct Stage {
    pub kind: MissionKind,
    pub threat_level: i32,
    /// The Item decks on sale after the mission.
    pub tiers: Vec<u8>,
    pub span: Span,
}

/// A mission of the campaign.
#[derive(Debug)]
pub(crate) struct MissionEntry {
    pub title: String,
    pub span: Span,
    pub kind: MissionKind,
    pub colour: CardColour,
    /// The hero whose red side mission this is.
    pub hero: Option<CardId>,
    pub venue: Venue,
    /// What the campaign's file says that the mission leads to.
    pub forks: Vec<Fork>,
    /// The players added the mission, so it is sure of a place in the side mission deck.
    pub is_guest: bool,
}

/// Where a mission is played from.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Venue {
    /// The mission has no file, and the players report its result.
    Table,
    /// A path from the campaign's folder.
    File(String),
    /// The file, or else the shipped mission, with this stem.
    Named(String),
}

/// An `if` with its `else` branches, each a test and its leads. The first branch whose test holds is taken.
pub(crate) type Fork = Vec<(BranchTest, Vec<Lead>)>;

#[derive(Debug)]
pub(crate) enum BranchTest {
    Always,
    Winner(Option<Side>),
    Ending(String, Span),
}

/// What one mission does for a later one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Lead {
    Unlock(MissionId),
    Force(MissionId),
    /// The mission is forced if the players agree to play it.
    Offer(MissionId),
    /// The printed campaign guide says what comes next, and the players enter that.
    Any,
}

impl Lead {
    pub(crate) fn mission(self) -> Option<MissionId> {
        match self {
            Self::Unlock(id) | Self::Force(id) | Self::Offer(id) => Some(id),
            Self::Any => None,
        }
    }
}

impl Stage {
    /// Whether the mission is of a kind that can be played in this stage.
    pub(crate) fn takes(&self, entry: &MissionEntry) -> bool {
        self.kind == entry.kind || self.kind == MissionKind::Side && entry.kind == MissionKind::Agenda
    }
}

impl MissionEntry {
    /// A new entry takes its colour and its hero from the mission card with its title, if there is one.
    pub(crate) fn new(title: String, kind: MissionKind, venue: Venue, catalog: &Catalog) -> Self {
        let card = mission_card(catalog, &title);
        let hero = card.and_then(|card| card.hero.as_ref());
        Self {
            colour: card.and_then(|card| card.colour).unwrap_or(CardColour::Gray),
            hero: hero.and_then(|name| {
                catalog
                    .ids()
                    .find(|&id| is_hero(catalog, id) && catalog.card(id).name == *name)
            }),
            span: Span::default(),
            forks: Vec::new(),
            is_guest: false,
            title,
            kind,
            venue,
        }
    }

    pub(crate) fn leads_after(&self, winner: Option<Side>, ending: Option<&str>) -> Vec<Lead> {
        let holds = |test: &BranchTest| match test {
            BranchTest::Always => true,
            BranchTest::Winner(side) => *side == winner,
            BranchTest::Ending(title, _) => ending.is_some_and(|ending| same_title(ending, title)),
        };
        let taken = self
            .forks
            .iter()
            .filter_map(|fork| fork.iter().find(|(test, _)| holds(test)));
        taken.flat_map(|(_, leads)| leads.iter().copied()).collect()
    }
}

impl Outline {
    pub(crate) fn entry(&self, id: MissionId) -> &MissionEntry {
        &self.missions[id.index()]
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = MissionId> + Clone + use<> {
        (0..self.missions.len()).map(MissionId::new)
    }

    pub(crate) fn named(&self, title: &str) -> Option<MissionId> {
        self.ids().find(|&id| same_title(&self.entry(id).title, title))
    }

    pub(crate) fn titles(&self) -> impl Iterator<Item = &str> {
        self.missions.iter().map(|entry| entry.title.as_str())
    }

    /// Adds a mission that the players bring, as a side mission. If the campaign has one with that title, returns its
    /// id instead.
    pub(crate) fn welcome(&mut self, title: &str, catalog: &Catalog) -> MissionId {
        self.named(title).unwrap_or_else(|| {
            let entry = MissionEntry::new(title.to_owned(), MissionKind::Side, Venue::Table, catalog);
            self.missions.push(MissionEntry {
                is_guest: true,
                ..entry
            });
            MissionId::new(self.missions.len() - 1)
        })
    }
}

pub(crate) fn same_title(a: &str, b: &str) -> bool {
    words::fold(a) == words::fold(b)
}

pub(crate) fn mission_card<'c>(catalog: &'c Catalog, title: &str) -> Option<&'c MissionCard> {
    catalog.mission_cards.iter().find(|card| same_title(&card.name, title))
}

pub(crate) fn is_hero(catalog: &Catalog, id: CardId) -> bool {
    catalog.card(id).deck == crate::model::Deck::Hero && !catalog.card(id).is_wounded_side()
}
