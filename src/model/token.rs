//! The tokens that figures hold: power tokens (R136 to R141), and those that a pack declares (R154 to R157).

use super::{Catalog, Chooser, Symbol, Value, Worded};
use crate::ids::{Bit, Bits, id};
use crate::words;

id!(
    /// A kind of token. The power tokens come first, and then those of [`Catalog::tokens`].
    TokenId
);

impl Bit for TokenId {
    fn bit(self) -> u32 {
        self.index() as u32
    }
}

/// What each power token adds to an attack.
const POWER_SYMBOLS: [Symbol; 4] = [Symbol::Damage, Symbol::Surge, Symbol::Block, Symbol::Evade];

/// The most kinds of token that the packs may declare.
pub(crate) const MOST_TOKEN_KINDS: usize = Bits::<TokenId>::CAPACITY - POWER_SYMBOLS.len();

impl TokenId {
    /// The symbol of a power token. Any other token has none.
    pub(crate) fn symbol(self) -> Option<Symbol> {
        POWER_SYMBOLS.get(self.index()).copied()
    }

    pub(crate) fn power() -> Bits<Self> {
        (0..POWER_SYMBOLS.len()).map(Self::new).collect()
    }

    pub(crate) fn each(kinds: Bits<Self>) -> impl Iterator<Item = Self> {
        kinds.positions().map(Self::new)
    }
}

/// A kind of token that a pack declares.
#[derive(Clone, Debug)]
pub(crate) struct TokenKind {
    pub name: String,
    /// How many of them there are, on all holders together.
    pub supply: Option<u8>,
    /// How many of them one holder may have.
    pub limit: Option<u8>,
    /// Whether one is lifted from another holder when the supply is empty.
    pub moves: bool,
    /// Whether a hero keeps it between the missions of a campaign (R157).
    pub kept: bool,
}

/// An effect that gives or takes tokens.
#[derive(Clone, Debug)]
pub(crate) struct TokenEffect {
    pub verb: TokenVerb,
    /// How many tokens change hands. `None` stands for all that are held.
    pub amount: Option<Value>,
    /// The kinds to choose from, for each token.
    pub kinds: Bits<TokenId>,
    /// Whether no two of the tokens may be of one kind.
    pub different: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum TokenVerb {
    Gain,
    Discard,
    /// The chooser gives at most so many in all to the members of the set (R141).
    Distribute(Chooser),
}

impl Catalog {
    pub(crate) fn token_ids(&self) -> impl Iterator<Item = TokenId> + use<> {
        (0..POWER_SYMBOLS.len() + self.tokens.len()).map(TokenId::new)
    }

    /// How a pack has declared the kind. A power token is not declared.
    pub(crate) fn token_kind(&self, id: TokenId) -> Option<&TokenKind> {
        self.tokens.get(id.index().checked_sub(POWER_SYMBOLS.len())?)
    }

    pub(crate) fn token_name(&self, id: TokenId) -> &str {
        match self.token_kind(id) {
            Some(kind) => &kind.name,
            None => id.symbol().map_or("", Symbol::word),
        }
    }

    /// The kind of this name, if heroes keep it between missions.
    pub(crate) fn kept_token(&self, name: &str) -> Option<TokenId> {
        let is_it = |kind: &TokenKind| kind.kept && words::same(&kind.name, name);
        self.token_ids().find(|&id| self.token_kind(id).is_some_and(is_it))
    }

    /// The kinds that a word stands for. `power` stands for all four power tokens.
    pub(crate) fn tokens_named(&self, word: &str) -> Option<Bits<TokenId>> {
        if words::same(word, "power") {
            return Some(TokenId::power());
        }
        let id = self.token_ids().find(|&id| words::same(self.token_name(id), word))?;
        Some(Bits::of(&[id]))
    }

    /// Names one token of any of these kinds, as in `damage or block token`.
    pub(crate) fn token_noun(&self, kinds: Bits<TokenId>) -> String {
        if kinds == TokenId::power() {
            return "power token".to_owned();
        }
        let names = TokenId::each(kinds).map(|id| self.token_name(id));
        format!("{} token", words::list(names, "or"))
    }
}
