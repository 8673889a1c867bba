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
