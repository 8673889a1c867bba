//! What rules do.

use super::{
    Attribute, Bonus, Card, CardId, Colour, Cond, ConditionId, Cost, Deck, Defense, Gear, GroupName, Label, LocalId,
    PlayerEffect, Range, RuleId, Seat, Side, Slot, Symbol, Text, Things, TokenEffect, TraitId, Value, worded,
};
use crate::board::{Marker, TileId};
use crate::finding::Span;
use crate::ids::{Bits, id};
use smallvec::{SmallVec, smallvec};

id!(
    /// An `option … once`, numbered within its mission or card.
    OnceId
);

#[derive(Clone, Debug)]
pub(crate) struct Effect {
    pub kind: EffectKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum EffectKind {
    Say(Text),
    Manual(Text),
    Change(Dial, Adjustment, Value),
    Deploy(Deployment),
    Reinforce(Recruits, Option<Things>),
    OptionalDeployment(Option<Things>),
    /// An effect that is done to the whole set at once.
    Alter(Things, SetEffect),
    /// An effect that is done by or to each member of the set in turn, since it takes decisions.
    Direct(Things, FigureEffect),
    Place {
        chooser: Option<Chooser>,
        count: Option<usize>,
        things: Things,
        place: Things,
    },
    Roll(Vec<Colour>, Vec<Effect>),
    Choose(Chooser, Vec<Alternative>),
    May(Chooser, Box<Alternative>),
    Pick(Chooser, Things, LocalId, Vec<Effect>),
    If(Vec<(Cond, Vec<Effect>)>, Vec<Effect>),
    /// Runs a block for each member of a set, in the order that the chooser picks if there is a chooser.
    ForEach(Option<Chooser>, Things, LocalId, Vec<Effect>),
    Trigger(RuleId),
    /// Resolves the bearer's ability of this name, for free.
    TriggerAbility(Label),
    /// Puts rules in force: `next time` and `from now on`.
    Enact(Vec<RuleId>),
    Cancel,
    Redirect(Things),
    Reward(Reward),
    /// A change to the attack or test in progress.
    RollEffect(RollEffect),
    ReadyCard(CardToReady),
    /// The Rebels see the Imperial hand and reserves.
    ShowHand,
    /// Adds an open group to the Imperial hand, if the box has a copy left.
    AddToHand(CardId),
    /// Runs a block for each player of a skirmish, starting with the player who has initiative.
    EachPlayer(Vec<Effect>),
    PlayerEffect(Seat, PlayerEffect),
}

/// A number that an effect can change.
#[derive(Clone, Debug)]
pub(crate) enum Dial {
    Threat,
    /// The round dial, which can only be advanced.
    Round,
    CardTokens,
    Variable(Slot),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Adjustment {
    Set,
    Increase,
    Decrease,
}

#[derive(Clone, Debug)]
pub(crate) struct Deployment {
    pub recruits: Recruits,
    /// How many figures to deploy, or how many waves for [`Recruits::Wave`].
    pub count: Option<u8>,
    pub place: Option<Things>,
    pub name: Option<GroupName>,
    /// Whether only a copy in the Imperial hand will do.
    pub from_hand: bool,
    /// The figure that a companion is tied to (R142).
    pub leader: Option<Things>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum CardToReady {
    /// The card that the rule is printed on.
    This,
    /// An Imperial class card that the Imperial player picks.
    ImperialClass,
}

/// Which groups a deployment or reinforcement may bring.
#[derive(Clone, Debug)]
pub(crate) enum Recruits {
    Group(GroupName),
    Cards(Vec<CardId>),
    Wave,
}

#[derive(Clone, Debug)]
pub(crate) enum Chooser {
    Side(Side),
    Chance,
    /// The player of this figure.
    Owner(Things),
    /// `player` or `opponent`.
    Seat(Seat),
}

/// One `option` of a `chooses`, or what a `may` offers.
#[derive(Clone, Debug)]
pub(crate) struct Alternative {
    pub label: String,
    pub once: Option<OnceId>,
    pub costs: Vec<Cost>,
    pub guard: Option<Cond>,
    pub body: Vec<Effect>,
    pub head: Span,
}

worded! {
    /// An effect that is one verb and a set.
    Verb {
        Activate = "activate", Deactivate = "deactivate", Open = "open", Close = "close", Reveal = "reveal",
        Conceal = "conceal", Discard = "discard", Destroy = "destroy", Defeat = "defeat", Remove = "remove",
        Ready = "ready", Exhaust = "exhaust", Rebuild = "rebuild", Heal = "heal", Incapacitate = "incapacitate",
    }
}

worded! {
    Harm { Damage = "damage", Strain = "strain" }
}

/// What is done to a whole set at once.
#[derive(Clone, Debug)]
pub(crate) enum SetEffect {
    Verb(Verb),
    Lock(Bits<Side>),
    Unlock(Bits<Side>),
    Suffer(Value, Harm),
    Recover(Value, Harm),
    Become(ConditionId),
    Lose(Bits<ConditionId>),
    Escape,
    Join(Seat),
    Grant(Vec<Bonus>),
    Attackable {
        by: Option<Things>,
        health: Value,
        defense: Defense,
    },
    Retrievable {
        by: Things,
        limit: Option<usize>,
    },
    Take(Things),
    Drop(Things),
    Claim(Chooser),
    /// Puts a marker on each space that the set covers.
    Lay(Marker),
    /// Takes the marker off each space of the set.
    Lift(Marker),
    /// Lifts the tile and lays this one, with all that stood on the first (R174).
    Swap(TileId),
    /// A negative number takes actions away.
    GainActions(Value),
    /// Turns cards that a figure holds face down, where they do nothing, or face up again.
    TurnCards {
        cards: HeldCards,
        face_down: bool,
    },
    Tokens(TokenEffect),
    /// Changes when the figure's group takes its turn.
    Activates(TurnPlace),
}

/// Where a group goes in the order of activations.
#[derive(Clone, Debug)]
pub(crate) enum TurnPlace {
    /// The group activates as soon as the present one has finished.
    Now,
    /// The group must be the next that its side activates, if it can.
    Next,
    /// The group is tied to this figure's, as a companion is (R143).
    With(Things),
}

/// A look through the Supply deck for one card.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SupplySearch {
    /// How many cards are seen from the top. `None` stands for the whole deck.
    pub depth: Option<u8>,
    pub of_trait: TraitId,
    /// Whether the card must lack the trait, and not have it.
    pub lacks: bool,
}

/// Some of the cards that a figure holds.
#[derive(Clone, Copy, Debug)]
pub(crate) enum HeldCards {
    All,
    /// Item cards, and the weapons and other gear of any deck.
    Items,
    Weapons,
    Of(Deck),
    Named(CardId),
}

impl HeldCards {
    pub(crate) fn include(self, id: CardId, card: &Card) -> bool {
        let is_gear = card
            .gear()
            .is_some_and(|gear| !matches!(gear, Gear::Skill | Gear::Attachment));
        match self {
            // A card that makes up for a small party is part of the rules, and no hero's belonging.
            _ if card.upgrade.as_ref().is_none_or(|upgrade| upgrade.party_size.is_some()) => false,
            Self::All => true,
            Self::Items => card.deck == Deck::Item || is_gear && card.deck != Deck::Supply,
            Self::Weapons => card.gear() == Some(Gear::Weapon),
            Self::Of(deck) => card.deck == deck,
            Self::Named(named) => named == id,
        }
    }
}

/// What one figure does, or has done to it.
#[derive(Clone, Debug)]
pub(crate) enum FigureEffect {
    /// A negative number takes movement points away.
    GainMovement(Value),
    PerformMove,
    PerformAttack(Box<AttackOrder>),
    /// Moves up to this many spaces. A chooser pushes the figure, and with no chooser the figure moves of its own will.
    Shift(Option<Chooser>, Value),
    Test(Box<Test>),
    /// The figure loses one of these conditions, which its player picks.
    LoseOne(Bits<ConditionId>),
    DrawSupply,
    /// Looks at the top Supply card, and may put it at the bottom.
    ScoutSupply,
    SearchSupply(SupplySearch),
    /// The chooser pushes the figure up to this many spaces, and it must end in the place.
    PushTo(Chooser, Value, Things),
    /// The figure interacts at no cost in actions, if it is having its activation.
    PerformInteraction,
    PerformRest,
    /// The figure's player exhausts one of the Imperial class cards.
    ExhaustClassCard,
    /// The figure readies one of its own class cards.
    ReadyClassCard,
}

/// An attack that a rule grants.
#[derive(Clone, Debug, Default)]
pub(crate) struct AttackOrder {
    /// The range to use in place of the weapon's or figure's own.
    pub range: Option<Range>,
    pub targets: Option<Things>,
    pub arms: Arms,
    /// A name for the target, for the rest of the block.
    pub victim: Option<LocalId>,
    /// The effects that run when the attack is declared.
    pub extras: Vec<Effect>,
    /// Who makes the attack with the figure, in place of its own player (R161).
    pub controller: Option<Chooser>,
}

/// What a granted attack is made with.
#[derive(Clone, Debug, Default)]
pub(crate) enum Arms {
    #[default]
    Any,
    Weapon(WeaponClass),
    /// The weapon whose card gives the order, or that the card modifies.
    This,
    /// The weapon of the attack that has just been made.
    Same,
    Dice(Vec<Colour>),
    /// The printed dice and range of another figure.
    DiceOf(Things),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum WeaponClass {
    Range(Range),
    Trait(TraitId),
}

/// An attribute test, and what follows from it.
#[derive(Clone, Debug)]
pub(crate) struct Test {
    pub attributes: Vec<Attribute>,
    pub successes: Option<Value>,
    pub pass: Vec<Effect>,
    pub fail: Vec<Effect>,
}

/// A change to the attack or test in progress.
#[derive(Clone, Debug)]
pub(crate) enum RollEffect {
    Apply(Vec<Bonus>),
    ApplyValue(Symbol, Value),
    Reroll(Option<Chooser>, SomeDice),
    Remove(SomeDice),
    /// Replaces dice with dice of this colour. With no colour, the rule's owner picks one.
    Replace(SomeDice, Option<Colour>),
    /// Turns dice that have been rolled to the face with the most of this symbol.
    Turn(SomeDice, Symbol),
    Convert(Amount, Symbol, Symbol),
    /// A block that runs once the attack has dealt its damage.
    Afterwards(Vec<Effect>),
    Miss,
    /// The attacker's own card adds nothing to the attack.
    NoAbilities,
    /// Gains the surge abilities of the attacker's other weapons of this class.
    BorrowFromWeapons(WeaponClass),
    BorrowFromFigures(Things),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct SomeDice {
    pub amount: Amount,
    pub colours: Bits<Colour>,
    /// Whether a die must show exactly one damage or surge (R163).
    pub single_icon: bool,
    /// Whether a die must have been rerolled.
    pub rerolled: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Amount {
    Exactly(u8),
    /// As many as the player likes.
    Any,
    All,
}

#[derive(Clone, Debug)]
pub(crate) enum Reward {
    Gain(Recipient, Prize),
    UnlockMission(String),
    ForceMission(String),
}

#[derive(Clone, Debug)]
pub(crate) enum Recipient {
    EachPlayer,
    EachHero,
    Heroes,
    OneHero,
    Imperial,
    Figures(Things),
}

#[derive(Clone, Debug)]
pub(crate) enum Prize {
    Amount {
        resource: Resource,
        value: Value,
        per_hero: bool,
    },
    Card(CardId),
}

worded! {
    Resource { Xp = "xp", Credits = "credits", Influence = "influence" }
}

impl Effect {
    /// The conditions that decide which of the effect's blocks runs.
    pub(crate) fn conditions(&self) -> Vec<&Cond> {
        match &self.kind {
            EffectKind::If(branches, _) => branches.iter().map(|(cond, _)| cond).collect(),
            EffectKind::Choose(_, options) => options.iter().filter_map(|option| option.guard.as_ref()).collect(),
            EffectKind::May(_, option) => option.guard.iter().collect(),
            _ => Vec::new(),
        }
    }

    /// The blocks of effects directly inside this one.
    pub(crate) fn blocks(&self) -> SmallVec<[&[Effect]; 4]> {
        match &self.kind {
            EffectKind::Roll(_, body)
            | EffectKind::Pick(.., body)
            | EffectKind::ForEach(.., body)
            | EffectKind::EachPlayer(body)
            | EffectKind::RollEffect(RollEffect::Afterwards(body)) => smallvec![body.as_slice()],
            EffectKind::Choose(_, options) => options.iter().map(|option| option.body.as_slice()).collect(),
            EffectKind::May(_, option) => smallvec![option.body.as_slice()],
            EffectKind::If(branches, otherwise) => branches
                .iter()
                .map(|(_, body)| body.as_slice())
                .chain([otherwise.as_slice()])
                .collect(),
            EffectKind::Direct(_, FigureEffect::Test(test)) => smallvec![test.pass.as_slice(), test.fail.as_slice()],
            EffectKind::Direct(_, FigureEffect::PerformAttack(order)) => smallvec![order.extras.as_slice()],
            _ => SmallVec::new(),
        }
    }
}

/// Calls `visit` with every effect of a block, however deep.
pub(crate) fn walk_effects<'m>(block: &'m [Effect], visit: &mut impl FnMut(&'m Effect)) {
    for effect in block {
        visit(effect);
        for inner in effect.blocks() {
            walk_effects(inner, visit);
        }
    }
}

pub(crate) fn any_effect(block: &[Effect], test: impl Fn(&EffectKind) -> bool) -> bool {
    let mut found = false;
    walk_effects(block, &mut |effect| found |= test(&effect.kind));
    found
}

impl SetEffect {
    /// Whether the effect can be done to a door or token that has yet to appear.
    pub(crate) fn prepares(&self) -> bool {
        let is_switch = matches!(self, Self::Verb(Verb::Activate | Verb::Deactivate));
        is_switch
            || matches!(
                self,
                Self::Lock(_) | Self::Unlock(_) | Self::Attackable { .. } | Self::Retrievable { .. }
            )
    }
}
