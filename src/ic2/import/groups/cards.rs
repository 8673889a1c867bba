//! The cards of ours that an import names.

use crate::ic2::card_ids::{self, Entry};
use crate::ic2::import::text::{self, script};
use crate::model::{Card, Catalog, Deck};
use std::collections::BTreeMap;

pub(crate) struct Cards<'c> {
    catalog: &'c Catalog,
    ids: BTreeMap<String, Entry>,
}

#[derive(Clone)]
pub(crate) struct StockCard<'c> {
    pub card: &'c Card,
    /// The card as a mission names it: `elite "Name"`.
    pub written: String,
}

impl<'c> Cards<'c> {
    pub(crate) fn new(catalog: &'c Catalog) -> Self {
        Self {
            catalog,
            ids: card_ids::table(),
        }
    }

    pub(crate) fn by_id(&self, id: &str) -> Option<StockCard<'c>> {
        self.ids.get(id).and_then(|entry| self.find(&entry.name, entry.elite))
    }

    /// Finds a Deployment card by the app's id, or else by the name that the file gives it.
    pub(crate) fn group(&self, id: &str, name: &str) -> Option<StockCard<'c>> {
        let name = text::plain(name);
        let named = || self.find(name.trim_end_matches("(Elite)").trim(), name.ends_with("(Elite)"));
        self.by_id(id)
            .or_else(named)
            .filter(|known| known.card.deck == Deck::Deployment)
    }

    pub(crate) fn hero_names(&self) -> impl Iterator<Item = &'c str> {
        let heroes = self.catalog.cards.iter().filter(|card| card.deck == Deck::Hero);
        heroes.map(|card| card.name.as_str())
    }

    /// Our word for a trait that the app writes as `Heavy Weapon` or `HeavyWeapon`.
    pub(crate) fn trait_called(&self, name: &str) -> Option<&'c str> {
        let letters = |name: &str| name.to_lowercase().replace([' ', '-'], "");
        let mut traits = self.catalog.traits.iter();
        traits.find(|known| letters(known) == letters(name)).map(String::as_str)
    }

    pub(crate) fn has_name(&self, name: &str) -> bool {
        self.catalog.cards.iter().any(|card| card.answers_to(name))
    }

    fn find(&self, name: &str, elite: bool) -> Option<StockCard<'c>> {
        let id = card_ids::find(self.catalog, name, elite)?;
        let written = format!("{}{}", if elite { "elite " } else { "" }, script::quoted(name));
        Some(StockCard {
            card: self.catalog.card(id),
            written,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_id_in_the_table_is_a_stock_card() {
        let library = crate::compile::Library::stock();
        let cards = Cards::new(&library.catalog);
        assert!(cards.ids.len() > 100);
        assert_eq!(cards.ids.keys().find(|id| cards.by_id(id).is_none()), None);
    }
}
