//! Numbers the names of the packs' cards and abilities as labels, without compiling their rules.

use super::CatalogBuilder;
use crate::model::{Card, CardId, Catalog, Labels};
use crate::syntax::{self, TokenKind};
use crate::words;

impl CatalogBuilder {
    /// Gives a label to each card and ability, and to whatever their rules quote. The rules themselves are compiled
    /// only when they are needed.
    pub(super) fn label_cards(&mut self) {
        let Catalog { cards, labels, .. } = &mut self.catalog;
        for (index, card) in cards.iter().enumerate() {
            label_card(labels, CardId::new(index), card);
        }
    }
}

fn label_card(labels: &mut Labels, id: CardId, card: &Card) {
    labels.add_to_card(&card.name, id);
    for ability in &card.abilities {
        labels.add_to_card(&ability.name, id);
    }

    for rules in card.rule_texts().filter(|rules| rules.text.contains('"')) {
        let text = quoting_lines(&rules.text);
        let tokens = syntax::tokens(text);
        for (before, token) in tokens.iter().zip(tokens.iter().skip(1)) {
            if token.kind != TokenKind::Quoted {
                continue;
            }

            let name = syntax::unescaped(&text[token.inner.range()]);
            if words::is_among(before.text, "ability action interaction") {
                labels.add_to_card(&name, id);
            } else {
                labels.intern(&name);
            }
        }
    }
}

/// The lines from the first that has a quote to the last, since the rest need not be split into tokens.
fn quoting_lines(text: &str) -> &str {
    let (first, last) = (text.find('"').unwrap_or(0), text.rfind('"').unwrap_or(0));
    let start = text[..first].rfind('\n').unwrap_or(0);
    let end = text[last..].find('\n').map_or(text.len(), |length| last + length);
    &text[start..end]
}
