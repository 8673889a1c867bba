//! The steps of a scripted playtest in which a figure acts. Activations begin and end around them as needed.

use super::{Runner, StepError};
use crate::board::SpaceId;
use crate::engine::{Choice, FigureId, Question, Refusal, Scope, Source, Thing};
use crate::model::{Extent, PlayerAction, Things};
use crate::narration::names;
use crate::{limits, words};

const MOST_NAMED: usize = 6;

impl Runner<'_> {
    /// The inner error is the rules' refusal. The outer is a step that is unclear, which is a fault of the test that
    /// even `expect illegal` must not pass over.
    pub(super) fn act(&mut self, who: &Things, action: &PlayerAction) -> Result<Result<(), Refusal>, StepError> {
        let object = match action {
            PlayerAction::Attack(things, _) | PlayerAction::Interact(things) => self.at_most_one(things)?,
            _ => None,
        };
        Ok(match self.at_most_one(who)?.and_then(Thing::figure) {
            Some(figure) => self.perform(figure, action, object),
            None => Err(Refusal::NotInPlay),
        })
    }

    pub(super) fn end_round(&mut self) -> Result<(), Refusal> {
        self.end_activation()?;

        let has_just_ended = self.game.outcome().is_some() && self.game.activation().is_none();
        if has_just_ended {
            Ok(())
        } else {
            self.apply(Choice::Done)
        }
    }

    fn active_figure(&self) -> Option<FigureId> {
        match self.game.decision()?.question {
            Question::Turn(figure) => Some(figure),
            _ => None,
        }
    }

    fn end_activation(&mut self) -> Result<(), Refusal> {
        if self.game.decision().is_none() {
            return Err(Refusal::GameOver);
        }
        if self.active_figure().is_some() {
            self.apply(Choice::Done)?;
        }
        Ok(())
    }

    fn at_most_one(&self, things: &Things) -> Result<Option<Thing>, StepError> {
        let found = self.game.select_within(things, &Scope::default(), Extent::InPlay);
        if found.len() <= 1 {
            return Ok(found.first().copied());
        }

        let named = found
            .iter()
            .take(MOST_NAMED)
            .map(|&thing| names::located(&self.game, thing));
        Err(StepError {
            message: "this step needs exactly one; add a place, as in `(squad in C3)`".to_owned(),
            facts: vec![(things.span, format!("this is {}", words::list(named, "and")))],
        })
    }

    fn perform(&mut self, figure: FigureId, action: &PlayerAction, object: Option<Thing>) -> Result<(), Refusal> {
        if self.active_figure() != Some(figure) {
            self.end_activation()?;
            self.game.can_activate(figure)?;
            self.apply(Choice::Activate(figure))?;
        }
        // What the activation set off may have ended it at once.
        if self.active_figure() != Some(figure) {
            return match action {
                PlayerAction::EndActivation => Ok(()),
                _ => Err(Refusal::Exhausted),
            };
        }

        let game = &self.game;
        let object = object.ok_or(Refusal::NotInPlay);
        let choice = match action {
            PlayerAction::MoveTo(goal) => return self.walk(figure, *goal),
            PlayerAction::Attack(_, weapon) => game.attack_on(figure, object?, *weapon)?,
            PlayerAction::Interact(_) => self.interaction(figure, object?)?,
            PlayerAction::Rest => Choice::Rest,
            PlayerAction::StrainToMove => Choice::Strain,
            PlayerAction::EndActivation => Choice::Done,
            PlayerAction::Use(label) => {
                let has_label = |source: Source| game.rule_index().rule(source.rule).label == Some(*label);
                game.special_action(figure, has_label)?
            }
            PlayerAction::Remove(condition) => {
                let card = game.mission().catalog.conditions[condition.index()].card;
                game.special_action(figure, |source| game.rule_index().card_of(source.rule) == Some(card))?
            }
        };
        self.apply(choice)
    }

    /// The choice by which the figure interacts with the object. If there are several, a `next choice` says which.
    fn interaction(&mut self, figure: FigureId, object: Thing) -> Result<Choice, Refusal> {
        let game = &self.game;
        let is_named = |source| self.answers.has_answer_for(game, Choice::Use(source));
        let choice = game.interaction_with(figure, object, is_named)?;

        if let Choice::Interact { rule: Some(source), .. } = choice {
            self.answers.remove_answer_for(game, Choice::Use(source));
        }
        Ok(choice)
    }

    /// Moves the figure to `goal`. A move that was legal at its start may be cut short by what it sets off.
    fn walk(&mut self, figure: FigureId, goal: SpaceId) -> Result<(), Refusal> {
        let mut choice = self.game.towards(figure, goal)?;
        for _ in 0..limits::SPACES {
            self.apply(choice)?;

            let is_on_course = self.active_figure() == Some(figure) && self.game.is_on_course(choice);
            match self.game.towards(figure, goal) {
                Ok(next) if is_on_course => choice = next,
                _ => break,
            }
        }
        Ok(())
    }
}
