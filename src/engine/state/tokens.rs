//! The tokens that figures and objects hold.

use crate::engine::Thing;
use crate::ids::Bits;
use crate::model::TokenId;

/// Each holder's number of tokens of each kind. The entries are sorted, and none has the number 0.
#[derive(Clone, Debug, Default)]
pub(crate) struct HeldTokens(Vec<(Thing, TokenId, u8)>);

impl HeldTokens {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn entries(&self) -> &[(Thing, TokenId, u8)] {
        &self.0
    }

    /// The kinds that the thing holds, each with its number.
    pub(crate) fn on(&self, thing: Thing) -> impl Iterator<Item = (TokenId, u8)> {
        let own = self.0.iter().filter(move |entry| entry.0 == thing);
        own.map(|&(_, kind, count)| (kind, count))
    }

    pub(crate) fn count(&self, thing: Thing, kinds: Bits<TokenId>) -> i32 {
        let wanted = self.on(thing).filter(|&(kind, _)| kinds.has(kind));
        wanted.map(|(_, count)| i32::from(count)).sum()
    }

    /// Adds tokens, or takes them away if `change` is negative.
    pub(in crate::engine) fn add(&mut self, thing: Thing, kind: TokenId, change: i16) {
        let place = self.0.binary_search_by_key(&(thing, kind), |entry| (entry.0, entry.1));
        let index = place.unwrap_or_else(|index| {
            self.0.insert(index, (thing, kind, 0));
            index
        });

        let count = &mut self.0[index].2;
        *count = i16::from(*count).saturating_add(change).clamp(0, u8::MAX.into()) as u8;
        if *count == 0 {
            self.0.remove(index);
        }
    }

    #[inline]
    pub(in crate::engine) fn clear(&mut self, thing: Thing) {
        self.0.retain(|entry| entry.0 != thing);
    }
}
