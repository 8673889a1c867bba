//! The kinds of token that a pack declares, checked.

use super::CatalogBuilder;
use super::schema::TokenEntry;
use crate::finding::{Finding, Kind};
use crate::model::{MOST_TOKEN_KINDS, TokenId, TokenKind};
use crate::words;
use toml::Spanned;

impl CatalogBuilder {
    /// Adds a kind of token, in place of any with the same name.
    pub(super) fn add_token(&mut self, key: &Spanned<String>, entry: &TokenEntry) -> Result<(), Finding> {
        let name = words::fold(key.get_ref());
        let span = key.span().into();
        let is_word = name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || c == '-');
        let is_power = self
            .catalog
            .tokens_named(&name)
            .is_some_and(|kinds| kinds.overlaps(TokenId::power()));
        if !is_word || is_power || words::is_among(&name, "card activation different all or") {
            let refused = Kind::Syntax.at(span, format!("`{name}` cannot name a kind of token"));
            return Err(refused.help("use one word of your own, such as `device`"));
        }

        let tokens = &mut self.catalog.tokens;
        tokens.retain(|known| !words::same(&known.name, &name));
        if tokens.len() >= MOST_TOKEN_KINDS {
            let message = format!("the packs declare more than {MOST_TOKEN_KINDS} kinds of token");
            return Err(Kind::Limit.at(span, message).help("use fewer"));
        }

        tokens.push(TokenKind {
            name,
            kept: entry.kept,
            supply: entry.supply,
            limit: entry.limit,
            moves: entry.moves,
        });
        Ok(())
    }
}
