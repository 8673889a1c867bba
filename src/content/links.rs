//! The names that tie one entry of a pack to another. They are checked once every entry has been read.

use super::CatalogBuilder;
use crate::finding::{Kind, Span};
use crate::model::{Catalog, Deck};
use crate::words;
use toml::Spanned;

/// What a key of an entry names.
#[derive(Clone, Copy)]
pub(super) enum Named {
    Hero,
    Figure,
    Setting,
    Supply,
    Prize,
}

/// A name that some entry, perhaps of a later file, should have.
pub(super) struct Link {
    named: Named,
    name: String,
    file: usize,
    span: Span,
}

impl CatalogBuilder {
    pub(super) fn link(&mut self, named: Named, name: &Spanned<String>) {
        self.links.push(Link {
            named,
            name: name.get_ref().clone(),
            file: self.file,
            span: name.span().into(),
        });
    }

    /// Reports each link to a name that no entry has. They are warnings, since the name may be in a pack that this
    /// project does not use.
    pub(super) fn report_broken_links(&mut self) {
        let names = [Named::Hero, Named::Figure, Named::Setting, Named::Supply, Named::Prize].map(|named| {
            let mut names: Vec<&str> = names_of(&self.catalog, named).collect();
            names.dedup();
            names
        });
        for link in &self.links {
            let known = || names[link.named as usize].iter().copied();
            if known().any(|name| words::alike(name, &link.name)) {
                continue;
            }

            let name = &link.name;
            let message = match link.named {
                Named::Hero => format!("no hero is called \"{name}\", so nobody can have this card"),
                Named::Figure => format!("no pack has a figure called \"{name}\" to play this card"),
                Named::Setting => format!("no tile has the setting \"{name}\", so this is never an open group"),
                Named::Supply => format!("no Supply card is called \"{name}\", so this trade is never made"),
                Named::Prize => format!("no reward, item or ally is called \"{name}\", so this trade gives nothing"),
            };
            let help = match words::nearest(name, known()) {
                Some(meant) => format!("did you mean \"{meant}\"?"),
                None => "add the pack that has it, or leave this key out".to_owned(),
            };
            let unknown = Kind::UnknownName.at(link.span, message).about(name).help(help);
            self.findings.push((link.file, unknown.warning()));
        }
    }
}

fn names_of(catalog: &Catalog, named: Named) -> impl Iterator<Item = &str> {
    let cards = catalog.cards.iter().filter(move |card| match named {
        Named::Hero => card.deck == Deck::Hero,
        Named::Figure => card.figure.is_some(),
        Named::Supply => card.deck == Deck::Supply,
        Named::Prize => matches!(card.deck, Deck::Reward | Deck::Item | Deck::Deployment),
        Named::Setting => false,
    });
    let tiles = catalog.tiles.iter().filter(move |_| matches!(named, Named::Setting));
    cards
        .map(|card| card.name.as_str())
        .chain(tiles.flat_map(|face| &face.types).map(String::as_str))
}
