//! What happened, as typed values. Words are made from them only when someone reads.

use super::{FigureId, GroupId, HeldId, Outcome, SkirmishEvent, Source, Thing, TokenTask};
use crate::board::{Marker, Position, SpaceId};
use crate::ids::Bits;
use crate::model::{
    Attribute, Bonus, CardId, ConditionId, Face, Harm, ObjectId, Resource, Side, Surge, Symbols, Text, TokenId,
    VariableId, Verb,
};

#[derive(Clone, Debug)]
pub(crate) enum Report<'t> {
    /// The text, and the value of each counter in it.
    Say(&'t Text, Vec<i32>),
    Manual(&'t Text, Vec<i32>),
    RoundStarts(i32),
    StatusPhase,
    Threat {
        change: i32,
        now: i32,
    },
    Variable {
        variable: VariableId,
        owner: Option<Thing>,
        now: i32,
    },
    /// A rule, event, interaction, action or ability takes effect.
    Fired {
        source: Source,
        actor: Option<Thing>,
        target: Option<Thing>,
    },
    Chose {
        side: Option<Side>,
        label: &'t str,
    },
    Activates(FigureId),
    ExtraActivation(FigureId),
    Rests(FigureId),
    GainsMovement {
        figure: FigureId,
        points: u16,
    },
    Steps {
        thing: Thing,
        from: Position,
        to: Position,
    },
    Placed {
        thing: Thing,
        at: Position,
    },
    /// No space was free for the thing, so it stays where it was, on the map or off it.
    NoRoom(Thing),
    Deploys(GroupId),
    Reinforces(GroupId),
    Attached(GroupId, CardId),
    Attacks {
        attacker: FigureId,
        target: Thing,
        weapon: Option<HeldId>,
        distance: Option<u16>,
    },
    /// The side is about to attack with a figure that is not its own.
    Commandeers(Side, FigureId),
    /// One of the Imperial player's class cards is exhausted by an enemy.
    Exhausts(CardId),
    ReadiesCard(CardId),
    /// A die has been turned to another face, and not rolled.
    Turned {
        from: Face,
        to: Face,
    },
    Redirected(Thing),
    Tests {
        figure: FigureId,
        attribute: Attribute,
    },
    Rolled(Vec<Face>),
    Rerolled {
        from: Face,
        to: Face,
    },
    /// A card comes off the top of a deck, or is looked at there.
    TurnsUp(CardId),
    SpendsSurge(&'t Surge),
    /// A hero spends a surge on strain (R55).
    CatchesBreath,
    /// `tally` is the sum of dice, bonuses and surges bought.
    AttackResult {
        tally: Symbols,
        distance: Option<u16>,
        missed: bool,
        damage: i16,
    },
    TestResult {
        successes: i16,
        banked: i16,
        needed: i16,
        passed: bool,
    },
    Cancelled(Undertaking),
    /// `left` is the Health that remains after damage, or the strain now held.
    Suffers {
        thing: Thing,
        harm: Harm,
        amount: i16,
        left: i16,
    },
    Recovers {
        thing: Thing,
        harm: Harm,
        amount: i16,
    },
    /// The strain on an object has changed.
    Strained {
        thing: Thing,
        now: i16,
    },
    /// The figure's actions or movement points have been added to or cut, for this activation or its next.
    Allowance {
        figure: FigureId,
        actions: i16,
        movement: i16,
        is_for_later: bool,
    },
    TurnsCard {
        figure: FigureId,
        card: CardId,
        face_down: bool,
    },
    RoundAdvanced(i32),
    Passes(Side),
    Condition {
        figure: FigureId,
        condition: ConditionId,
        gained: bool,
    },
    /// A token is gained, discarded or spent.
    Token {
        holder: Thing,
        kind: TokenId,
        task: TokenTask,
    },
    Defeated {
        figure: FigureId,
        at: Option<Position>,
        fate: Fate,
    },
    Escapes(FigureId),
    Joins(Thing, Side),
    Altered(Thing, Verb),
    /// Rubble or a shield is put on a space, or taken off it.
    Marker {
        marker: Marker,
        space: SpaceId,
        is_laid: bool,
    },
    Locks {
        door: ObjectId,
        sides: Bits<Side>,
        locked: bool,
    },
    Attackable {
        thing: Thing,
        health: i16,
    },
    Retrievable(Thing),
    Granted(Thing, Vec<Bonus>),
    Carries {
        figure: FigureId,
        object: ObjectId,
        holds: bool,
    },
    Claimed(ObjectId, Side),
    Draws(FigureId, CardId),
    Hand {
        hand: Vec<CardId>,
        reserves: Vec<CardId>,
    },
    Awarded(Award<'t>),
    Skirmish(SkirmishEvent),
    Ended(Outcome),
}

/// What a rule can cancel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Undertaking {
    Attack,
    Interaction,
    Command,
    Defeat,
}

/// What becomes of a figure that is defeated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    Wounded,
    Withdrawn,
    Incapacitated,
    Removed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Award<'t> {
    Amount(Awardee, Resource, i32),
    Card(Awardee, CardId),
    Mission { title: &'t str, forced: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Awardee {
    EachPlayer,
    EachHero,
    Side(Side),
    Figure(FigureId),
}
