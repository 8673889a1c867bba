//! What the engine asks, what can be answered, and why an answer may be refused.

use super::{FigureId, GroupId, HeldId, Pace, Scope, Source, Thing, TokenTask};
use crate::board::Position;
use crate::model::{Alternative, Attribute, CardId, Colour, ConditionId, Deed, Effect, LocalId, Side, Symbol, TokenId};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Decision<'t> {
    /// The side that decides. `None` leaves the decision to chance, and only a game that waits for chance stops for it.
    pub side: Option<Side>,
    pub question: Question<'t>,
}

/// What a decision is about.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Question<'t> {
    OpenGroup,
    Wave {
        number: u8,
        budget: i16,
    },
    ExtraActivation,
    Activate,
    /// What the active figure does next.
    Turn(FigureId),
    /// Which option of a `chooses` to take, or whether to take the one option of a `may`.
    Choose {
        options: &'t [Alternative],
        scope: Scope,
    },
    Pick {
        local: LocalId,
        body: &'t [Effect],
        scope: Scope,
    },
    /// Which optional ability to use, if any.
    Ability,
    Place(Thing),
    WhichToPlace,
    /// Where to go, outside the figure's own movement.
    Travel {
        thing: Thing,
        budget: u16,
        pace: Pace,
    },
    /// Whom to attack, on an ability's or the mission's order.
    Target(FigureId),
    Reroll,
    RemoveDie,
    ReplaceDie,
    TurnDie,
    DieColour,
    Convert(Symbol, Symbol),
    Surges,
    Cleave(i16),
    Attribute(FigureId),
    LoseCondition(FigureId),
    Token(TokenTask),
    /// What to interact with, on an ability's order.
    Interact(FigureId),
    ExhaustCard,
    ReadyCard,
    /// What to spend threat on.
    Deploy,
    WhichWave,
    WhichToReinforce,
    Point(GroupId),
    Attach(GroupId),
    KeepSupply(FigureId),
    /// Whether to put this Supply card at the bottom of the deck.
    BurySupply(CardId),
    RewardHero,
    /// Who has initiative in the first round of a skirmish.
    Initiative,
    Zone,
    /// Which group takes this attachment.
    Host(CardId),
    /// Which Command card leaves the hand.
    Discard,
    /// Which of the opponent's discards to play.
    Borrow,
    /// How many cards to discard from the Command deck, against so much strain.
    Strain(FigureId, i16),
}

/// An answer to a decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    /// Declines, or stops.
    Done,
    Activate(FigureId),
    /// The move action, which gains movement points.
    Move,
    /// Suffers one strain to gain one movement point.
    Strain,
    Attack {
        target: Thing,
        weapon: Option<HeldId>,
    },
    /// Interacts by the mission's `rule`, or in the built-in way if there is no rule.
    Interact {
        thing: Thing,
        rule: Option<Source>,
    },
    Rest,
    Use(Source),
    /// Moves there by the cheapest path, or is placed there.
    Go(Position),
    Option(u16),
    Thing(Thing),
    Die(u8),
    Colour(Colour),
    Number(u8),
    Surge(u8),
    /// Spends a hero's surge to recover one strain (R55).
    CatchBreath,
    Attribute(Attribute),
    Condition(ConditionId),
    /// A token of this kind, for or from this holder.
    Token(Thing, TokenId),
    Card(CardId),
    Deploy(GroupId),
    Reinforce(GroupId),
    Attach(HeldId),
    Side(Side),
    /// An index into the map's zones.
    Zone(u8),
    Group(GroupId),
}

/// Why a choice cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    GameOver,
    NotOnOffer,
    Exhausted,
    NotInPlay,
    NoActionLeft,
    Incapacitated,
    OnlyHeroes,
    /// A companion cannot interact (R146).
    Companion,
    /// A `cannot` in this rule forbids the deed.
    Banned(Deed, Source),
    StrainedTwice,
    TooMuchStrain,
    AlreadyThere,
    Occupied,
    NoRoute,
    TooFar {
        needs: u16,
        has: u16,
    },
    Halted,
    NoAttack,
    OneAttackOnly,
    NotHostile,
    NotAttackable,
    NotAdjacent,
    NotInSight,
    NothingToDo,
    Locked,
    AlreadyOpen,
    HandsFull,
    UsedUp,
    CannotPay,
    ConditionUnmet,
    /// The ability's first effect would do nothing.
    Pointless,
}
