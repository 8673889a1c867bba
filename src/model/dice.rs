//! Dice, and the sums that they and bonuses add up to.

use super::worded;
use std::ops::{AddAssign, Index, IndexMut, SubAssign};

worded! {
    Colour { Red = "red", Green = "green", Blue = "blue", Yellow = "yellow", Black = "black", White = "white" }
}

impl Colour {
    pub(crate) const ATTACK: [Self; 4] = [Self::Red, Self::Green, Self::Blue, Self::Yellow];
    pub(crate) const DEFENSE: [Self; 2] = [Self::Black, Self::White];

    pub(crate) fn defends(self) -> bool {
        Self::DEFENSE.contains(&self)
    }
}

worded! {
    Attribute { Strength = "strength", Insight = "insight", Tech = "tech" }
}

worded! {
    /// Something that an attack adds up.
    Symbol {
        Damage = "damage", Surge = "surge", Accuracy = "accuracy", Pierce = "pierce", Blast = "blast",
        Recover = "recover", Reach = "reach", Block = "block", Evade = "evade", Dodge = "dodge",
    }
}

impl Symbol {
    pub(crate) fn defends(self) -> bool {
        matches!(self, Self::Block | Self::Evade | Self::Dodge)
    }
}

/// An amount of each [`Symbol`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Symbols([i16; 10]);

impl Symbols {
    pub(crate) fn of(symbol: Symbol, amount: i16) -> Self {
        let mut tally = Self::default();
        tally[symbol] = amount;
        tally
    }

    /// A negative symbol cancels a positive one and does nothing more (R53).
    pub(crate) fn net(&self, symbol: Symbol) -> i16 {
        self[symbol].max(0)
    }

    pub(crate) fn spendable_surges(&self) -> i16 {
        (self.net(Symbol::Surge) - self.net(Symbol::Evade)).max(0)
    }

    /// Whether the attack misses, by a dodge or for want of accuracy (R56). `distance` is `None` for a melee attack.
    pub(crate) fn misses(&self, distance: Option<u16>) -> bool {
        self[Symbol::Dodge] > 0 || distance.is_some_and(|d| i32::from(self.net(Symbol::Accuracy)) < i32::from(d))
    }

    /// What gets past the blocks (R57), before the cap at the target's Health.
    pub(crate) fn damage(&self, distance: Option<u16>) -> i16 {
        let blocks = (self.net(Symbol::Block) - self.net(Symbol::Pierce)).max(0);
        if self.misses(distance) {
            0
        } else {
            (self.net(Symbol::Damage) - blocks).max(0)
        }
    }
}

impl Index<Symbol> for Symbols {
    type Output = i16;

    fn index(&self, symbol: Symbol) -> &i16 {
        &self.0[symbol as usize]
    }
}

impl IndexMut<Symbol> for Symbols {
    fn index_mut(&mut self, symbol: Symbol) -> &mut i16 {
        &mut self.0[symbol as usize]
    }
}

impl AddAssign for Symbols {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        for (sum, amount) in self.0.iter_mut().zip(other.0) {
            *sum = sum.saturating_add(amount);
        }
    }
}

impl SubAssign for Symbols {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        for (sum, amount) in self.0.iter_mut().zip(other.0) {
            *sum = sum.saturating_sub(amount);
        }
    }
}

pub(crate) const FACES: usize = 6;

/// The symbols on each face of each die, indexed by [`Colour`].
#[derive(Clone, Debug, Default)]
pub(crate) struct Dice(pub [[Symbols; FACES]; 6]);

impl Dice {
    #[inline]
    pub(crate) fn faces(&self, colour: Colour) -> &[Symbols; FACES] {
        &self.0[colour as usize]
    }
}

/// A die as it lies. Faces count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Face {
    pub colour: Colour,
    pub number: u8,
}

/// What an object or a mission's own card defends with.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Defense {
    pub dice: Vec<Colour>,
    pub blocks: i16,
    /// Whether the author gave none, so that a figure keeps the dice of its card.
    pub is_unstated: bool,
}
