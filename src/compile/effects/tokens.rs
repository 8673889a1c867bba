//! The tokens that figures hold: their kinds, and the effects, costs and values that name them.

use crate::compile::expressions::things::FIGURES;
use crate::compile::rules::triggers::ATTACKABLE;
use crate::compile::{Compiler, Result};
use crate::finding::Kind;
use crate::ids::Bits;
use crate::model::{Cost, EffectKind, SetEffect, Sort, TokenEffect, TokenId, TokenVerb, Value};
use crate::syntax::{Node, Rule};
use crate::words;

/// What can hold tokens of these kinds. Objects hold no power tokens (R140).
pub(in crate::compile) fn holders_of(kinds: Bits<TokenId>) -> &'static [Sort] {
    if kinds.overlaps(TokenId::power()) {
        FIGURES
    } else {
        ATTACKABLE
    }
}

impl Compiler<'_> {
    /// Compiles a `token_kinds` node, such as `damage or block tokens`.
    pub(in crate::compile) fn token_kinds(&self, node: &Node) -> Result<Bits<TokenId>> {
        let mut kinds = Bits::EMPTY;
        for word in node.all(Rule::word) {
            kinds |= self.token_word(word)?;
        }
        Ok(kinds)
    }

    fn token_word(&self, word: &Node) -> Result<Bits<TokenId>> {
        if let Some(kinds) = self.catalog.tokens_named(word.text) {
            return Ok(kinds);
        }

        let declared = self.catalog.token_ids().map(|id| self.catalog.token_name(id));
        let names: Vec<&str> = ["power"].into_iter().chain(declared).collect();
        let meant = words::nearest(word.text, names.iter().copied());
        let help = match meant {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!(
                "write {}; a token on the map is picked up with `takes`",
                words::list(&names, "or")
            ),
        };
        let unknown = Kind::UnknownName.at(word.span, format!("no figure can hold a `{}` token", word.text));
        Err(unknown.help(help).suggest(word.span, meant).into())
    }

    /// Compiles `gains`, `discards` or `distributes` with some tokens.
    pub(super) fn token_effect(&mut self, subject: &Node, predicate: &Node) -> Result<EffectKind> {
        let kinds = self.token_kinds(predicate.child(Rule::token_kinds)?)?;
        if predicate.has(Rule::k_gains) && predicate.has(Rule::k_all) {
            let vague = Kind::Syntax.at(predicate.span, "this does not say how many tokens are gained");
            return Err(vague.help("write a number, as in `gains 2 damage tokens`").into());
        }

        let (verb, holders) = match predicate.first()?.rule {
            Rule::k_gains => (TokenVerb::Gain, subject),
            Rule::k_distributes => (TokenVerb::Distribute(self.chooser(subject)?), predicate.last()?),
            _ => (TokenVerb::Discard, subject),
        };
        let effect = TokenEffect {
            verb,
            amount: predicate.find(Rule::value).map(|value| self.value(value)).transpose()?,
            kinds,
            different: predicate.has(Rule::k_different),
        };
        let holders = self.affected(holders, holders_of(kinds), "hold these tokens")?;
        Ok(EffectKind::Alter(holders, SetEffect::Tokens(effect)))
    }

    /// Compiles a cost such as `1 style token`.
    pub(in crate::compile) fn token_cost(&mut self, node: &Node) -> Result<Cost> {
        let kinds: Vec<TokenId> = TokenId::each(self.token_kinds(node.last()?)?).collect();
        let [kind] = kinds[..] else {
            let vague = Kind::TypeMismatch.at(node.last()?.span, "a cost is in one kind of token");
            return Err(vague
                .help("name the kind, or begin the block with `actor discards 1 power token`")
                .into());
        };
        Ok(Cost::Tokens(self.value(node.first()?)?, kind))
    }

    /// Compiles a value such as `block-tokens of boss`. Returns `None` if the name is not of that form.
    pub(in crate::compile) fn token_count(&mut self, name: &Node, owner: &Node) -> Result<Option<Value>> {
        let kind = name
            .text
            .rsplit_once('-')
            .filter(|(_, noun)| words::same(noun, "tokens"));
        let Some(kinds) = kind.and_then(|(word, _)| self.catalog.tokens_named(word)) else {
            return Ok(None);
        };
        let holders = self.things_of(owner, holders_of(kinds), "hold these tokens")?;
        Ok(Some(Value::Tokens(kinds, holders)))
    }
}
