//! The dice and the Supply deck. Nothing outside the engine can read either.

use crate::model::{CardId, Colour, FACES, Face};
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// The numbers of a seed's stream that are set aside for shuffling the Supply deck, whatever its size. So one more
/// Supply card moves no die.
pub(crate) const SUPPLY_DRAWS: u64 = 7;

#[derive(Clone, Debug)]
pub(in crate::engine) struct Chance {
    stream: Pcg64Mcg,
    /// How many numbers the stream has given. With the seed, it says where the stream stands.
    draws: u64,
    /// The Supply deck. The top card is last.
    supplies: Vec<CardId>,
    /// What a playtest has fixed: the next dice of these colours, and the next cards to be turned up.
    loaded_dice: Vec<Face>,
    loaded_cards: Vec<CardId>,
}

impl Chance {
    pub(in crate::engine) fn new(seed: u64) -> Self {
        Self {
            stream: Pcg64Mcg::seed_from_u64(seed),
            draws: 0,
            supplies: Vec::new(),
            loaded_dice: Vec::new(),
            loaded_cards: Vec::new(),
        }
    }

    pub(in crate::engine) fn draws(&self) -> u64 {
        self.draws
    }

    pub(in crate::engine) fn skip(&mut self, draws: u64) {
        self.stream.advance(draws.into());
        self.draws = self.draws.wrapping_add(draws);
    }

    pub(in crate::engine) fn below(&mut self, bound: usize) -> usize {
        self.draws = self.draws.wrapping_add(1);
        random_below(&mut self.stream, bound)
    }

    pub(in crate::engine) fn roll(&mut self, colour: Colour) -> Face {
        match self.loaded_dice.iter().position(|face| face.colour == colour) {
            Some(index) => self.loaded_dice.remove(index),
            None => Face {
                colour,
                number: self.below(FACES) as u8,
            },
        }
    }

    pub(in crate::engine) fn shuffle<T>(&mut self, pile: &mut [T]) {
        for last in (1..pile.len()).rev() {
            pile.swap(last, self.below(last + 1));
        }
    }

    /// Shuffles `cards` into the Supply deck on a copy of the stream, and then skips `draws` numbers of the real
    /// stream.
    pub(in crate::engine) fn deal_supplies(&mut self, mut cards: Vec<CardId>, draws: u64) {
        self.clone().shuffle(&mut cards);
        self.supplies = cards;
        self.skip(draws);
    }

    pub(in crate::engine) fn load_die(&mut self, face: Face) {
        self.loaded_dice.push(face);
    }

    pub(in crate::engine) fn unload_dice(&mut self) -> Vec<Face> {
        std::mem::take(&mut self.loaded_dice)
    }

    pub(in crate::engine) fn loaded_dice(&self) -> &[Face] {
        &self.loaded_dice
    }

    pub(in crate::engine) fn load_card(&mut self, card: CardId) {
        self.loaded_cards.push(card);
    }

    /// Brings the next card that a playtest has named to the top of a Command deck.
    pub(in crate::engine) fn stack_deck<T>(&mut self, deck: &mut [T], card_of: impl Fn(&T) -> CardId) {
        stack_pile(deck, 1, &mut self.loaded_cards, card_of);
    }

    /// Brings the cards that a playtest has named to the top of the Supply deck, before `count` cards are turned up.
    pub(in crate::engine) fn stack_supplies(&mut self, count: usize) {
        stack_pile(&mut self.supplies, count, &mut self.loaded_cards, |card| *card);
    }

    /// The Supply deck. The top card is last.
    pub(in crate::engine) fn supplies(&self) -> &[CardId] {
        &self.supplies
    }

    pub(in crate::engine) fn set_supplies(&mut self, supplies: Vec<CardId>) {
        self.supplies = supplies;
    }

    pub(in crate::engine) fn remove_supply(&mut self, index: usize) {
        self.supplies.remove(index);
    }

    /// Moves the top cards to the bottom.
    pub(in crate::engine) fn bury_supplies(&mut self, count: usize) {
        self.supplies.rotate_right(count);
    }

    /// Shuffles the Supply deck, and then brings these cards to the top.
    pub(in crate::engine) fn reshuffle_supplies(&mut self, mut on_top: Vec<CardId>) {
        let mut deck = std::mem::take(&mut self.supplies);
        self.shuffle(&mut deck);
        stack_pile(&mut deck, on_top.len(), &mut on_top, |card| *card);
        self.supplies = deck;
    }

    /// Starts a new stream from `seed`, and drops all that could tell what is coming. The deck keeps its cards, but not
    /// their order.
    pub(in crate::engine) fn forget(&mut self, seed: u64) {
        let mut supplies = std::mem::take(&mut self.supplies);
        supplies.sort_unstable();
        *self = Self {
            supplies,
            ..Self::new(seed)
        };
    }
}

/// Brings the cards that a playtest has named to the top of a pile, for the `count` that are about to be turned up.
fn stack_pile<T>(pile: &mut [T], count: usize, loaded: &mut Vec<CardId>, card_of: impl Fn(&T) -> CardId) {
    for depth in 0..count.min(pile.len()) {
        let end = pile.len() - depth;
        let Some(&wanted) = loaded.first() else { return };
        let Some(index) = pile[..end].iter().rposition(|item| card_of(item) == wanted) else {
            return;
        };

        pile[index..end].rotate_left(1);
        loaded.remove(0);
    }
}

/// A random number below `bound`. The result is the same on every machine, whatever the width of `usize`.
pub(crate) fn random_below(rng: &mut Pcg64Mcg, bound: usize) -> usize {
    ((u128::from(rng.next_u64()) * bound as u128) >> 64) as usize
}
