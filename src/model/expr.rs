//! Values, conditions and text.

use super::{
    Colour, Extent, Filter, Label, Ledger, Range, RuleId, Seat, State, Symbol, Things, TokenId, TraitId, VariableId,
    worded,
};
use crate::finding::Span;
use crate::ids::Bits;

worded! {
    /// A number that the game keeps.
    Gauge {
        Round = "round", Threat = "threat", ThreatLevel = "threat-level", HeroCount = "hero-count",
        RolledDamage = "rolled-damage", RolledSurges = "rolled-surges", RolledBlocks = "rolled-blocks",
        RolledSuccesses = "rolled-successes",
        // A mission's own names take precedence over the words from here on.
        /// What the attack in progress deals to its target.
        DamageDealt = "damage-dealt",
        /// The distance from the attacker to the target.
        Distance = "attack-distance",
        /// The blank faces among the defense dice.
        Blanks = "defense-blanks",
        /// The blocks that the defense dice show.
        DefenseBlocks = "defense-blocks",
        /// The tokens on the card that the rule is printed on.
        CardTokens = "card-tokens",
        /// The cost of the Command card that is being played.
        CommandPoints = "command-points",
        /// The damage whose suffering set the rule off.
        DamageSuffered = "damage-suffered",
        /// 1 in a side mission, which an agenda mission also is, and otherwise 0.
        SideMission = "side-mission",
    }
}

impl Gauge {
    pub(crate) fn is_built_in(self) -> bool {
        self <= Self::RolledSuccesses
    }
}

worded! {
    /// A number that a thing has. Of a set, it is the sum.
    Property {
        Damage = "damage", Strain = "strain",
        // A mission's own names take precedence over the words from here on.
        Health = "health", Speed = "speed", Endurance = "endurance", Cost = "cost",
        ActivationTokens = "activation-tokens",
        /// The attacks made in the figure's own activation. `SpacesMoved` counts over the same period.
        AttacksMade = "attacks-made", SpacesMoved = "spaces-moved",
        /// 1 once the figure has had its turn in the activation of its group.
        TurnsTaken = "turns-taken",
        /// What defeating the figure scores (R131).
        FigureCost = "figure-cost",
        /// Of a set, the number of groups that have a figure in it.
        Groups = "groups",
/// The power tokens that the figure has spent in the attack in progress.
TokensSpent = "tokens-spent",
        /// The activations that the figure's group has finished this round.
        ActivationsTaken = "activations-taken",
        /// The cost of reinforcing the figure, or 0 if its card gives none.
        Reinforcement = "reinforcement",
        /// The dice of that colour in the figure's printed defense.
        BlackDice = "black-dice", WhiteDice = "white-dice",
        /// The dice other than red in a hero's insight pool.
        InsightDice = "insight-dice",
        /// The moves that the figure has performed in its own activation.
        MovesMade = "moves-made",
        /// The rests that the figure has taken in its own activation.
        RestsTaken = "rests-taken",
        /// The number of figures that the figure's card gives a full group.
        GroupSize = "group-size",
        /// The figure's melee weapons, or 1 if its printed attack is melee.
        MeleeWeapons = "melee-weapons",
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Value {
    Number(i32),
    Gauge(Gauge),
    Count(Things),
    Variable(Slot),
    Property(Property, Things),
    /// The tokens of these kinds that the set holds.
    Tokens(Bits<TokenId>, Things),
    /// The attack's total so far.
    OfAttack(Symbol),
    /// The dice of a colour in the attack.
    AttackDice(Colour),
    Ledger(Ledger, Seat),
    /// A calculation that is worked left to right. It is flat, so that a long sum does not nest.
    Chain(Box<Value>, Vec<(Operator, Value)>),
}

/// A counter or flag, and whose it is if it is kept `per` thing.
#[derive(Clone, Debug)]
pub(crate) struct Slot {
    pub variable: VariableId,
    pub owner: Option<Things>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
}

impl Operator {
    /// The result, or `None` on overflow or division by zero. Division rounds down.
    pub(crate) fn apply(self, a: i32, b: i32) -> Option<i32> {
        match self {
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide => Some(a.checked_div(b)? - i32::from(a % b != 0 && (a < 0) != (b < 0))),
        }
    }
}

worded! {
    Comparison { Equal = "==", Unequal = "!=", Less = "<", AtMost = "<=", More = ">", AtLeast = ">=" }
}

impl Comparison {
    pub(crate) fn negated(self) -> Self {
        match self {
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
            Self::Less => Self::AtLeast,
            Self::AtMost => Self::More,
            Self::More => Self::AtMost,
            Self::AtLeast => Self::Less,
        }
    }

    pub(crate) fn holds(self, a: i32, b: i32) -> bool {
        match self {
            Self::Equal => a == b,
            Self::Unequal => a != b,
            Self::Less => a < b,
            Self::AtMost => a <= b,
            Self::More => a > b,
            Self::AtLeast => a >= b,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quantifier {
    Any,
    /// Unlike in logic, `all` is false of an empty set.
    All,
    No,
}

#[derive(Clone, Debug)]
pub(crate) struct Cond {
    pub kind: CondKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum CondKind {
    Claim(Claim),
    Compare(Value, Comparison, Value),
    Flag(Slot),
    /// The rule has fired exactly this many times, or at least once if no number is given.
    Fired(RuleId, Option<i32>),
    /// The figure holds a card, or has an ability, of this name.
    Has(Things, Label),
    Attack(AttackFact),
    Not(Box<Cond>),
    And(Vec<Cond>),
    Or(Vec<Cond>),
}

/// A statement about the members of a set, such as `any heroes` or `all heroes are not wounded`.
#[derive(Clone, Debug)]
pub(crate) struct Claim {
    pub quantifier: Quantifier,
    pub things: Things,
    pub test: Option<Filter>,
    pub negated: bool,
}

impl Claim {
    pub(crate) fn reads(&self, picked: &dyn Fn(VariableId) -> bool) -> bool {
        self.things.reads(picked) || self.test.as_ref().is_some_and(|test| test.reads(picked))
    }

    pub(crate) fn is_spatial(&self) -> bool {
        self.things.is_spatial() || self.test.as_ref().is_some_and(Filter::is_spatial)
    }

    pub(crate) fn extent(&self) -> Extent {
        match (&self.test, self.negated) {
            (Some(Filter::State(State::Deployed)), true) => Extent::All,
            (test, _) => test.as_ref().map_or(Extent::InPlay, Filter::extent),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum AttackFact {
    Range(Range),
    Missed,
    WeaponRange(Range),
    WeaponTrait(TraitId),
    /// The ability of this name granted the attack, or was used in it.
    Used(Label),
}

impl Slot {
    fn reads(&self, picked: &dyn Fn(VariableId) -> bool) -> bool {
        picked(self.variable) || self.owner.as_ref().is_some_and(|owner| owner.reads(picked))
    }
}

impl Value {
    /// What the value comes to, if it is made of plain numbers.
    pub(crate) fn constant(&self) -> Option<i32> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Chain(first, rest) => rest.iter().try_fold(first.constant()?, |left, (operator, right)| {
                operator.apply(left, right.constant()?)
            }),
            _ => None,
        }
    }

    /// The value with the opposite sign.
    pub(crate) fn negated(self) -> Self {
        Self::Chain(Box::new(Self::Number(0)), vec![(Operator::Subtract, self)])
    }

    /// How much is lost by gaining this value, if it is written as a loss.
    pub(crate) fn as_loss(&self) -> Option<Self> {
        match self {
            Self::Number(number @ ..0) => Some(Self::Number(number.saturating_neg())),
            Self::Chain(first, rest) => match (&**first, rest.as_slice()) {
                (Self::Number(0), [(Operator::Subtract, lost)]) => Some(lost.clone()),
                _ => None,
            },
            _ => None,
        }
    }

    /// Whether the value reads a result of the attack in progress.
    pub(crate) fn counts_results(&self) -> bool {
        match self {
            Self::Chain(first, rest) => first.counts_results() || rest.iter().any(|(_, value)| value.counts_results()),
            other => matches!(other, Self::OfAttack(_)),
        }
    }

    /// Whether the value may be below 0. In doubt, it may.
    pub(crate) fn may_be_negative(&self) -> bool {
        match self {
            Self::Number(number) => *number < 0,
            Self::Gauge(_) | Self::Count(_) | Self::Property(..) | Self::AttackDice(_) => false,
            Self::Chain(first, rest) => {
                let lowers =
                    |(operator, value): &(Operator, Self)| *operator == Operator::Subtract || value.may_be_negative();
                first.may_be_negative() || rest.iter().any(lowers)
            }
            _ => true,
        }
    }

    pub(super) fn reads(&self, picked: &dyn Fn(VariableId) -> bool) -> bool {
        match self {
            Self::Count(things) | Self::Property(_, things) | Self::Tokens(_, things) => things.reads(picked),
            Self::Variable(slot) => slot.reads(picked),
            Self::Chain(first, rest) => first.reads(picked) || rest.iter().any(|(_, value)| value.reads(picked)),
            Self::Number(_) | Self::Gauge(_) | Self::OfAttack(_) | Self::AttackDice(_) | Self::Ledger(..) => false,
        }
    }

    pub(crate) fn is_spatial(&self) -> bool {
        match self {
            Self::Count(things) | Self::Tokens(_, things) => things.is_spatial(),
            Self::Property(property, things) => *property == Property::SpacesMoved || things.is_spatial(),
            Self::Variable(slot) => slot.owner.as_ref().is_some_and(Things::is_spatial),
            Self::Chain(first, rest) => first.is_spatial() || rest.iter().any(|(_, value)| value.is_spatial()),
            Self::Number(_) | Self::Gauge(_) | Self::OfAttack(_) | Self::AttackDice(_) | Self::Ledger(..) => false,
        }
    }
}

impl Cond {
    /// Whether the condition depends on any of the counters and flags that are `picked`.
    pub(crate) fn reads(&self, picked: &dyn Fn(VariableId) -> bool) -> bool {
        match &self.kind {
            CondKind::Claim(claim) => claim.reads(picked),
            CondKind::Compare(a, _, b) => a.reads(picked) || b.reads(picked),
            CondKind::Flag(slot) => slot.reads(picked),
            CondKind::Has(things, _) => things.reads(picked),
            CondKind::Fired(..) | CondKind::Attack(_) => false,
            CondKind::Not(inner) => inner.reads(picked),
            CondKind::And(parts) | CondKind::Or(parts) => parts.iter().any(|part| part.reads(picked)),
        }
    }

    /// Whether a step of movement alone can change the condition.
    pub(crate) fn is_spatial(&self) -> bool {
        match &self.kind {
            CondKind::Claim(claim) => claim.is_spatial(),
            CondKind::Compare(a, _, b) => a.is_spatial() || b.is_spatial(),
            CondKind::Flag(slot) => slot.owner.as_ref().is_some_and(Things::is_spatial),
            CondKind::Has(things, _) => things.is_spatial(),
            CondKind::Fired(..) | CondKind::Attack(_) => false,
            CondKind::Not(inner) => inner.is_spatial(),
            CondKind::And(parts) | CondKind::Or(parts) => parts.iter().any(Self::is_spatial),
        }
    }
}

worded! {
    Icon {
        Damage = "damage", Surge = "surge", Block = "block", Evade = "evade", Dodge = "dodge", Strain = "strain",
        Action = "action", Threat = "threat", Strength = "strength", Insight = "insight", Tech = "tech",
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Text(pub Vec<TextPart>);

#[derive(Clone, Debug)]
pub(crate) enum TextPart {
    Words(String),
    Icon(Icon),
    Counter(VariableId),
}
