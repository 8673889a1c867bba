//! What a card, a surge or a `grant` adds.

use super::{Colour, ConditionId, Symbol, Symbols, worded};
use crate::ids::Bits;

worded! {
    /// A number that belongs to a figure rather than to one attack.
    Stat {
        Health = "health", Speed = "speed", Endurance = "endurance", Cost = "cost",
        /// What bringing back one figure of its group costs.
        Reinforcement = "reinforcement",
        /// The number of activation tokens.
        Activations = "activation",
        /// Supply cards looked at for each one kept.
        SupplyChoice = "supply-choice",
        /// How far from the figure its attacks may take their line of sight.
        Vantage = "vantage",
    }
}

worded! {
    Keyword {
        Mobile = "mobile", Massive = "massive",
        /// The figure may make any number of attacks in an activation.
        Assault = "assault",
        /// Each surge ability can be bought twice.
        Overload = "overload",
        /// One surge ability can be bought twice.
        RepeatSurge = "repeat-surge",
        /// Difficult terrain costs nothing extra.
        SureFooted = "sure-footed",
        /// Hostile figures cost nothing extra.
        Nimble = "nimble",
        /// Other figures do not block the figure's attacks.
        ClearShot = "clear-shot",
        /// Other figures do not block the figure's sight, for any purpose.
        ClearSight = "clear-sight",
        /// Of the dice that the figure chooses, at most two are of one colour.
        VariedDice = "varied-dice",
        /// The heroes with this keyword pass one extra activation token round (R83).
        SharedActivation = "shared-activation",
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Bonus {
    Symbol(Symbol, i16),
    /// Cleave is not a [`Symbol`] to be summed, since each Cleave picks its own victim (R64).
    Cleave(i16),
    /// A condition keyword such as Stun.
    Inflict(ConditionId),
    Stat(Stat, i16),
    /// Adds this many dice, or removes them if the number is negative. With no colour, the attacker picks each attack
    /// die.
    Dice(Option<Colour>, i16),
    Surge(Box<Surge>),
    Keyword(Keyword),
}

/// What spending surges on an ability gives.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Surge {
    pub cost: i16,
    pub tally: Symbols,
    pub cleave: i16,
    pub conditions: Bits<ConditionId>,
    /// The gains as written, such as `+1 damage, stun`.
    pub text: String,
}
