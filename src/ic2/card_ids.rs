//! The app's card ids, and the cards of ours that they stand for.

use crate::compile::{Grade, find_cards};
use crate::finding::Span;
use crate::model::{Card, CardId, Catalog, Deck};
use std::collections::BTreeMap;

const TABLE: &str = include_str!("../../content/ic2-cards.toml");

#[derive(serde::Deserialize)]
pub(super) struct Entry {
    pub name: String,
    #[serde(default)]
    pub elite: bool,
}

/// The table of ids. A unit test checks that it can be read.
pub(super) fn table() -> BTreeMap<String, Entry> {
    toml::from_str(TABLE).unwrap_or_default()
}

/// A group, a hero or a reward.
pub(super) fn find(catalog: &Catalog, name: &str, elite: bool) -> Option<CardId> {
    let cards = catalog
        .cards
        .iter()
        .enumerate()
        .map(|(index, card)| (CardId::new(index), card));
    let grade = if elite { Grade::Elite } else { Grade::Default };
    let wanted = |card: &Card| matches!(card.deck, Deck::Deployment | Deck::Hero | Deck::Reward);
    let found = find_cards(cards, name, grade, ("a card", &wanted), Span::default());
    found.ok()?.first().copied()
}

/// The ids of the cards that are in a catalogue just as they are in the app.
pub(crate) struct CardIds(Vec<(String, CardId)>);

impl CardIds {
    pub(crate) fn new(catalog: &Catalog) -> Self {
        let found = |(id, entry): (String, Entry)| Some((id, find(catalog, &entry.name, entry.elite)?));
        let all = table().into_iter().filter_map(found);
        Self(all.filter(|(_, card)| catalog.card(*card).is_stock).collect())
    }

    /// An id for each copy of the card.
    pub(crate) fn of(&self, card: CardId) -> impl Iterator<Item = &str> {
        self.0
            .iter()
            .filter(move |(_, it)| *it == card)
            .map(|(id, _)| id.as_str())
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(id, _)| id.as_str())
    }
}
