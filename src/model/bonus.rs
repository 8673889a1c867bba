//! What a card, a surge or a `grant` adds.

use super::{Colour, ConditionId, Symbol, Symbols, Value, worded};
use crate::ids::Bits;
use crate::limits;
use std::borrow::Cow;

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
/// How many power tokens the figure may hold beyond the usual two.
        TokenLimit = "token-limit",
        /// From how far away the figure may spend the power tokens of friendly figures.
        TokenReach = "token-reach",
        /// The number of actions in each activation.
        Actions = "action",
        /// From how many spaces beyond the adjacent ones the figure may interact with objects.
        InteractReach = "interact-reach",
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
        /// The figure may spend any power token as one of any kind.
        WildTokens = "wild-tokens",
        /// The figure shares spaces, cannot interact, fails tests and is no ally (R144 to R149).
        Companion = "companion",
        /// The figure may stop where others are, and is in nobody's way (R144).
        SharesSpace = "shares-space",
        /// The figure is not among `rebels` or `imperials`.
        Remote = "remote",
        /// The figure may change the colour of a die that its own card rerolls.
        SwapsRerolls = "swaps-rerolls",
        /// The figure may use the interactions for heroes that have a tech test.
        Slicer = "slicer",
        /// A companion with this keyword interacts as a hero does, and its tests count the surges that are applied.
        StandIn = "stand-in",
        /// The figure's ranged attacks may target a figure that is next to an empty space in its sight.
        IndirectFire = "indirect-fire",
        /// All the copies of the card count as one open group.
        Detachment = "detachment",
    }
}

#[derive(Clone, Debug)]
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
    Scaled(Box<ScaledBonus>),
}

/// A bonus whose size is a value, as in `+threat-level health`.
#[derive(Clone, Debug)]
pub(crate) struct ScaledBonus {
    /// The bonus for a value of 1, whose own size is 1 or -1.
    pub unit: Bonus,
    pub value: Value,
}

impl ScaledBonus {
    /// The plain bonus that this is while its value is `value`.
    pub(crate) fn at(&self, value: i32) -> Bonus {
        let size = |sign: i16, most: i32| sign * value.clamp(-most, most) as i16;
        match self.unit {
            Bonus::Symbol(symbol, sign) => Bonus::Symbol(symbol, size(sign, limits::STAT)),
            Bonus::Stat(stat, sign) => Bonus::Stat(stat, size(sign, limits::STAT)),
            Bonus::Cleave(sign) => Bonus::Cleave(size(sign, limits::STAT)),
            Bonus::Dice(colour, sign) => Bonus::Dice(colour, size(sign, limits::DICE as i32)),
            _ => self.unit.clone(),
        }
    }
}

impl Bonus {
    /// The bonus itself, or for one that is scaled, the bonus that it is a multiple of.
    pub(crate) fn unit(&self) -> &Self {
        match self {
            Self::Scaled(scaled) => &scaled.unit,
            plain => plain,
        }
    }

    /// The value that gives the bonus its size, if it is not a plain number.
    pub(crate) fn scale(&self) -> Option<&Value> {
        match self {
            Self::Scaled(scaled) => Some(&scaled.value),
            _ => None,
        }
    }

    /// The bonus with a plain size. `evaluate` is called only if the size is a value.
    #[inline]
    pub(crate) fn sized(&self, evaluate: impl FnOnce(&Value) -> i32) -> Cow<'_, Self> {
        match self {
            Self::Scaled(scaled) => Cow::Owned(scaled.at(evaluate(&scaled.value))),
            plain => Cow::Borrowed(plain),
        }
    }

    /// A plain bonus for each sign that this one's size can have.
    pub(crate) fn possible_signs(&self) -> impl Iterator<Item = Self> {
        let opposite = match self {
            Self::Scaled(scaled) if scaled.value.may_be_negative() => Some(scaled.at(-1)),
            _ => None,
        };
        std::iter::once(self.unit().clone()).chain(opposite)
    }
}

impl Bonus {
    /// Whether the bonus serves its figure as the target of an attack.
    #[inline]
    pub(crate) fn defends(&self) -> bool {
        match self {
            Self::Symbol(symbol, _) => symbol.defends(),
            Self::Dice(colour, _) => colour.is_some_and(Colour::defends),
            _ => false,
        }
    }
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
