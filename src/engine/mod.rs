//! The rules, as a state machine of decisions.
//!
//! A [`Game`] says which decision is pending, whose it is and what the options are. Applying one runs on to the next
//! decision. Interrupted work waits on a stack of frames inside the state, so a game can be cloned at any decision.
//!
//! `state` holds the parts of a game, and `frame` the loop that runs it. Every other folder adds the methods of one
//! subject. `R12` and the like are the rules of `docs/rules.md`.

mod combat;
mod components;
mod decision;
mod effects;
mod foresight;
mod frame;
mod movement;
mod report;
mod rounds;
mod rules;
mod secrets;
mod skirmish;
mod snapshot;
mod state;

pub(crate) use combat::roll::RollInProgress;
pub(crate) use combat::targeting::Aim;
pub(crate) use components::tokens::TokenTask;
pub(crate) use decision::{Choice, Decision, Question, Refusal};
pub(crate) use effects::rewards::CREDITS_PER_CRATE;
pub(crate) use movement::walk::Pace;
pub(crate) use report::{Award, Awardee, Fate, Report, Undertaking};
pub(crate) use rounds::lineup::{Lineup, Member};
pub(crate) use rounds::setup::Start;
pub(crate) use rules::card_index::CardIndex;
pub(crate) use rules::index::{RuleIndex, RuleKey};
pub(crate) use secrets::prompt::Prompt;
pub(crate) use secrets::resample::{GUESSES, Guess};
pub(crate) use secrets::start_view::{StartView, is_part_of_set_up};
pub(crate) use secrets::view::View;
pub(crate) use skirmish::{PlayerState, Skirmish, SkirmishEvent, VictoryReason, VpSource};
pub(crate) use snapshot::{Names, Snapshot};
pub(crate) use state::chance::{SUPPLY_DRAWS, random_below};
pub(crate) use state::*;

use crate::board::Arrangement;
use crate::model::{CardId, Effect, Face, Role, Side};
use rounds::round::TurnOrder;
use secrets::journal::Journal;
use state::chance::Chance;
use std::sync::Arc;

/// One game, at one decision.
#[derive(Clone, Debug)]
pub(crate) struct Game<'t> {
    rule_index: &'t RuleIndex<'t>,
    lineup: &'t Lineup,

    // What is on the table.
    pieces: Pieces,
    /// Which tiles, doors and walls are in place. This seldom changes, so copies of a game share it.
    arrangement: Arc<Arrangement>,
    dials: Dials,
    counters: Counters,
    tokens: HeldTokens,
    chance: Chance,
    /// The state that only a skirmish has. A campaign's mission has `None`.
    skirmish: Option<Box<Skirmish>>,

    // Where play has got to.
    turn: TurnOrder,
    activation: Option<Activation>,
    /// Whether the game is between its set-up and an ending, which is when rules can fire.
    running: bool,
    outcome: Option<Outcome>,
    /// What the mission has given out so far, for a campaign to keep.
    awards: Vec<Award<'t>>,
    progress: Progress,

    // What the rules have done, and are doing.
    in_force: InForce<'t>,
    resolving: Stack<'t>,
    unsettled: Unsettled,
    caches: Caches,

    // Who is looking on.
    /// Whether the game stops at what is left to chance, as at any other decision, so that a playtest can answer.
    waits_for_chance: bool,
    /// The reports of what has happened. Only a narrated game keeps them.
    journal: Option<Box<Journal<'t>>>,
    /// In a [`View`] with secrets taken out, the side whose view it is.
    viewer: Option<Side>,
}

impl<'t> Game<'t> {
    pub(crate) fn is_setting_up(&self) -> bool {
        !self.running && self.outcome.is_none()
    }

    /// The pending decision, or `None` once the game is over.
    pub(crate) fn decision(&self) -> Option<&Decision<'t>> {
        self.resolving.pending()
    }

    /// Fills `options` with every legal answer to the pending decision. Where it can be declined, that comes last.
    pub(crate) fn options(&self, options: &mut Vec<Choice>) {
        options.clear();
        let Some(decision) = self.decision() else { return };

        if let Question::Turn(figure) = decision.question {
            self.turn_candidates(figure, options);
            options.retain(|&candidate| !self.is_ruled_out(figure, candidate));
        } else {
            options.extend_from_slice(self.resolving.offers());
        }
    }

    /// Runs on to the next decision. A refused choice changes nothing.
    pub(crate) fn apply(&mut self, choice: Choice) -> Result<(), Refusal> {
        match self.decision().ok_or(Refusal::GameOver)?.question {
            Question::Turn(figure) => {
                self.take_turn(figure, choice)?;
                self.end_broken_move(figure, choice);
                self.resolving.clear_pending();
            }
            _ if self.resolving.offers().contains(&choice) => self.answer(choice),
            _ => return Err(Refusal::NotOnOffer),
        }

        self.progress.count_decision();
        self.resume();
        Ok(())
    }

    /// Draws an answer to a decision that is left to chance.
    pub(crate) fn ask_chance(&mut self) -> Option<Choice> {
        let index = self.chance.below(self.resolving.offers().len());
        self.resolving.offers().get(index).copied()
    }

    /// Resolves an effect at once and for free, between activations or between a figure's actions.
    pub(crate) fn inject(&mut self, effect: &'t Effect) -> Result<(), Refusal> {
        let decision = self.decision().ok_or(Refusal::GameOver)?;
        if !matches!(decision.question, Question::Activate | Question::Turn(_)) {
            return Err(Refusal::NotOnOffer);
        }

        self.run_block(std::slice::from_ref(effect), Scope::default());
        self.resolving.clear_pending();
        self.resume();
        Ok(())
    }

    /// Fixes the next die of this colour.
    pub(crate) fn load_die(&mut self, face: Face) {
        self.chance.load_die(face);
    }

    /// Fixes the next card to be turned up from the deck that holds it.
    pub(crate) fn load_card(&mut self, card: CardId) {
        self.chance.load_card(card);
    }

    /// Takes back the loaded dice that have not been rolled.
    pub(crate) fn unload_dice(&mut self) -> Vec<Face> {
        self.chance.unload_dice()
    }

    pub(crate) fn loaded_dice(&self) -> &[Face] {
        self.chance.loaded_dice()
    }

    pub(crate) fn winner(&self) -> Option<Side> {
        match self.outcome? {
            Outcome::Ending(id) => match self.mission().rule(id).role {
                Role::Ending(winner) => winner,
                _ => None,
            },
            Outcome::Victory(winner, _) => Some(winner),
            Outcome::Unfinished(_) => None,
        }
    }
}
