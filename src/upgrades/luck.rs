//! What differs from one campaign to the next: which items turn up, and what the players fancy.

use crate::model::CardId;
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// This keeps the draws apart from the game's other streams of chance.
const STREAM: u64 = 0x7368_6f70 << 32;

/// The luck of one seed. Each card has a draw of its own, so the order in which they are looked at cannot matter.
#[derive(Clone, Copy)]
pub(super) struct Luck(pub u64);

impl Luck {
    /// The card's place among its equals. The lowest goes first.
    pub(super) fn lot(self, card: CardId) -> u64 {
        Pcg64Mcg::seed_from_u64(self.0 ^ STREAM ^ ((card.index() as u64) << 40)).next_u64()
    }

    /// Half of an Item deck is dealt in each upgrade stage, and a tier is on sale for about two stages. So three cards
    /// in four turn up.
    pub(super) fn was_on_sale(self, card: CardId) -> bool {
        !self.lot(card).is_multiple_of(4)
    }

    /// How much the players want an item: its price, less up to a quarter.
    pub(super) fn appeal(self, card: CardId, price: u16) -> u64 {
        u64::from(price) * (768 + (self.lot(card) >> 56))
    }
}
