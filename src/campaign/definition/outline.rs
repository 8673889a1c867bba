//! What a `.campaign` file says. Data only.

use crate::campaign::Gain;
use crate::campaign::definition::story::{Fork, Memory};
use crate::content::Precedence;
use crate::finding::Span;
use crate::ids::id;
use crate::model::{CardColour, CardId, Catalog, MissionCard, MissionKind, PictureName};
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
    pub version: Option<String>,
    /// The picture on the booklet's cover.
    pub picture: Option<PictureName>,
    /// Whom the author thanks.
    pub credits: Option<String>,
    pub briefing: Option<String>,
    /// What the players are given before the first mission.
    pub start: Vec<Gain>,
    /// The Item decks on sale before the first mission.
    pub start_tiers: Vec<u8>,
    pub stages: Vec<Stage>,
    pub missions: Vec<MissionEntry>,
    pub rules: Rules,
    pub memories: Vec<Memory>,
}

/// The rules in which campaigns differ.
#[derive(Debug)]
pub(crate) struct Rules {
    pub time_period: Option<u8>,
    /// How many green cards the side mission deck takes. `gray_cards` is the same for gray (R175).
    pub green_cards: usize,
    pub gray_cards: usize,
    /// The most Agenda cards that are kept after an upgrade stage (R179).
    pub agenda_limit: Option<usize>,
    /// Whether choosing a story mission discards the other active ones (R180).
    pub story_missions_expire: bool,
    pub delays_ally_threat: bool,
    /// The villains who cannot be earned (R185).
    pub barred_villains: Vec<CardId>,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            time_period: None,
            green_cards: 4,
            gray_cards: 4,
            agenda_limit: None,
            story_missions_expire: false,
            delays_ally_threat: false,
            barred_villains: Vec::new(),
        }
    }
}

impl Rules {
    /// Whether a card with this range of time periods can be used (R176).
    pub(crate) fn is_in_period(&self, range: Option<[u8; 2]>) -> bool {
        range
            .zip(self.time_period)
            .is_none_or(|([first, last], period)| (first..=last).contains(&period))
    }
}

/// A line of the log: a mission, and the upgrade stages after it.
#[derive(Debug)]
pub(crate) struct Stage {
    pub kind: MissionKind,
    /// Whether the players may leave the stage out, with its upgrade stages (R182).
    pub is_optional: bool,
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
    /// The index of the mission's card in [`Catalog::mission_cards`].
    pub card: Option<usize>,
    /// What is told as the mission is chosen.
    pub briefing: Option<String>,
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
    ///
    /// Fans had used the titles of the stock cards that were added after the first release. So such a card serves only a
    /// mission that `is_printed`.
    pub(crate) fn new(title: String, kind: MissionKind, venue: Venue, is_printed: bool, catalog: &Catalog) -> Self {
        let is_its_card = |card: &MissionCard| {
            same_title(&card.name, &title)
                && (is_printed || Precedence::of_mission_card(card) != Precedence::AddedSince)
        };
        let index = catalog.mission_cards.iter().position(is_its_card);
        let card = index.map(|index| &catalog.mission_cards[index]);
        let hero = card.and_then(|card| card.hero.as_ref());
        Self {
            colour: card.and_then(|card| card.colour).unwrap_or(CardColour::Gray),
            hero: hero.and_then(|name| {
                catalog
                    .ids()
                    .find(|&id| is_hero(catalog, id) && catalog.card(id).name == *name)
            }),
            span: Span::default(),
            card: index,
            briefing: None,
            forks: Vec::new(),
            is_guest: false,
            title,
            kind,
            venue,
        }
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

    pub(crate) fn memory(&self, name: &str) -> Option<&Memory> {
        self.memories.iter().find(|memory| words::same(&memory.name, name))
    }

    pub(crate) fn titles(&self) -> impl Iterator<Item = &str> {
        self.missions.iter().map(|entry| entry.title.as_str())
    }

    /// Adds a mission that the players bring, as a side mission. If the campaign has one with that title, returns its
    /// id instead.
    pub(crate) fn welcome(&mut self, title: &str, catalog: &Catalog) -> MissionId {
        self.named(title).unwrap_or_else(|| {
            let entry = MissionEntry::new(title.to_owned(), MissionKind::Side, Venue::Table, false, catalog);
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

pub(crate) fn is_hero(catalog: &Catalog, id: CardId) -> bool {
    catalog.card(id).deck == crate::model::Deck::Hero && !catalog.card(id).is_wounded_side()
}
