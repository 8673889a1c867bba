//! Scripted tests of a mission.

use super::{Attribute, CardId, Colour, Cond, ConditionId, Effect, Face, Label, RuleId, Side, Things};
use crate::board::SpaceId;
use crate::finding::Span;

#[derive(Debug, Default)]
pub(crate) struct Playtest {
    pub title: String,
    pub span: Span,
    /// The party. An empty list means the default party.
    pub heroes: Vec<CardId>,
    pub ally: Option<CardId>,
    pub hand: Vec<CardId>,
    pub waves: Vec<Vec<CardId>>,
    pub threat_level: Option<i32>,
    /// The values that campaign flags and counters start at.
    pub remembered: Vec<(super::VariableId, i32)>,
    /// With a seed, the playtest is a real game from its set-up on, and `answer` takes every decision.
    pub seed: Option<u64>,
    /// Each upgrade card, with the hero who holds it, or with `None` if a side holds it.
    pub upgrades: Vec<(CardId, Option<CardId>)>,
    /// The cards that open groups and waves are picked from. An empty list means the usual cards.
    pub recruits: Vec<CardId>,
    /// Each side's Deployment cards. An empty list means the shipped army.
    pub armies: [Vec<CardId>; 2],
    /// Each side's Command deck, from the top down.
    pub commands: [Vec<CardId>; 2],
    pub steps: Vec<(Step, Span)>,
}

#[derive(Debug)]
pub(crate) enum Step {
    Effect(Effect),
    Act(Things, PlayerAction),
    EndRound,
    NextRoll(Vec<Face>),
    /// The next cards to come off the Supply deck or a Command deck.
    NextDraw(Vec<CardId>),
    /// In a recorded game, what chance picks next, by name.
    NextChance(Vec<String>),
    NextAnswer(Answer),
    /// Choices by name, one for each decision in turn.
    Answers(Vec<String>),
    Expect(Cond),
    ExpectEnding(Option<RuleId>),
    ExpectWinner(Option<Side>),
    ExpectIllegal(Things, PlayerAction),
}

#[derive(Debug)]
pub(crate) enum PlayerAction {
    MoveTo(SpaceId),
    /// Attacks with this weapon, or else with the first weapon that can.
    Attack(Things, Option<CardId>),
    Interact(Things),
    Rest,
    StrainToMove,
    Remove(ConditionId),
    Use(Label),
    EndActivation,
}

/// What `next choice` and `next pick` leave for a coming decision.
#[derive(Debug)]
pub(crate) enum Answer {
    Label(String),
    Thing(Things),
    Attribute(Attribute),
    Die(Colour),
}
