//! Runs a mission's `playtest` blocks.

mod actions;
mod answers;
mod chance;
mod evidence;
mod lineup;

pub(crate) use chance::ChanceResults;

use crate::engine::{Choice, Game, Outcome, Refusal, RuleIndex, Scope, Start};
use crate::finding::Span;
use crate::model::{Playtest, Step};
use crate::narration::names;
use crate::stored::notation;
use answers::QueuedAnswers;
use std::collections::VecDeque;

/// The seed of a playtest that names none, so that the rolls it does not fix are the same on every run.
const SEED: u64 = 1;

/// Why a playtest failed, and at which step.
#[derive(Debug)]
pub(crate) struct Failure {
    pub span: Span,
    pub message: String,
    /// What is really the case, by the part of the step that it bears on.
    pub facts: Vec<(Span, String)>,
}

/// A [`Failure`] that has yet to be given its place in the file.
struct StepError {
    message: String,
    facts: Vec<(Span, String)>,
}

impl StepError {
    fn new(message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            facts: Vec::new(),
        }
    }

    fn at(self, span: Span) -> Failure {
        Failure {
            span,
            message: self.message,
            facts: self.facts,
        }
    }
}

pub(crate) fn run(rule_index: &RuleIndex, test: &Playtest) -> Result<(), Failure> {
    play(rule_index, test, Start::new(test.seed.unwrap_or(SEED), false)).map(drop)
}

/// What chance gives in a recorded game: before its first decision, and then after each answer or effect.
pub(crate) fn chance_results(
    rule_index: &RuleIndex,
    test: &Playtest,
    supply_draws: u64,
) -> Result<Vec<ChanceResults>, Failure> {
    play(
        rule_index,
        test,
        Start {
            supply_draws,
            ..Start::new(test.seed.unwrap_or(SEED), true)
        },
    )
}

fn play(rule_index: &RuleIndex, test: &Playtest, start: Start) -> Result<Vec<ChanceResults>, Failure> {
    let lineup = lineup::of(rule_index.mission, test)?;
    let start = Start {
        waits_for_chance: true,
        ..start
    };
    let mut runner = Runner {
        game: Game::dealt(rule_index, &lineup, &start),
        answers: QueuedAnswers::default(),
        picks: VecDeque::new(),
        chance: Vec::new(),
    };

    // A recorded game starts before its set-up, so its first lines may say how that falls out.
    let fixes_chance = |step: &Step| matches!(step, Step::NextRoll(_) | Step::NextDraw(_) | Step::NextChance(_));
    let early = test
        .steps
        .iter()
        .take_while(|(step, _)| !lineup.scripted && fixes_chance(step));
    let (before_setup, after_setup) = test.steps.split_at(early.count());

    runner.steps(before_setup)?;
    runner.game.begin();
    runner.play_on().map_err(|error| error.at(test.span))?;
    runner.steps(after_setup)?;
    Ok(runner.chance)
}

/// A playtest in progress.
#[derive(Clone)]
struct Runner<'t> {
    game: Game<'t>,
    answers: QueuedAnswers<'t>,
    /// The picks that `next chance` has named, and that have yet to be used.
    picks: VecDeque<&'t String>,
    /// What chance has given so far.
    chance: Vec<ChanceResults>,
}

impl<'t> Runner<'t> {
    fn steps(&mut self, steps: &'t [(Step, Span)]) -> Result<(), Failure> {
        for (step, span) in steps {
            self.step(step).map_err(|error| error.at(*span))?;

            if let Some(Outcome::Unfinished(stall)) = self.game.outcome() {
                let message = format!("the game stopped here, because {}", names::stall(stall));
                return Err(StepError::new(message).at(*span));
            }
        }
        Ok(())
    }

    /// Plays on until the next step is due.
    fn play_on(&mut self) -> Result<(), StepError> {
        self.answers.play_on(&mut self.game);

        let mut results = ChanceResults::default();
        while self.game.decision().is_some_and(|decision| decision.side.is_none()) {
            let choice = match self.picks.pop_front() {
                Some(name) => notation::find(&self.game, name).map_err(StepError::new)?,
                None => self
                    .game
                    .ask_chance()
                    .ok_or_else(|| StepError::new("chance has nothing to pick"))?,
            };
            results.picks.push(notation::name(&self.game, choice));
            self.game
                .apply(choice)
                .map_err(|refusal| StepError::new(names::refusal(&self.game, refusal)))?;
        }

        results.note(self.game.take_reports());
        self.chance.push(results);
        Ok(())
    }

    fn step(&mut self, step: &'t Step) -> Result<(), StepError> {
        self.check_style(step)?;

        match step {
            Step::Answers(names) => {
                for name in names {
                    self.answer(name)?;
                }
            }
            Step::Act(who, action) => self.act(who, action)?.map_err(|why| self.refused(why))?,
            Step::EndRound => self.end_round().map_err(|why| self.refused(why))?,
            Step::Effect(effect) => {
                self.game.inject(effect).map_err(|why| self.refused(why))?;
                self.play_on()?;
            }

            Step::NextRoll(faces) => {
                for &face in faces {
                    self.game.load_die(face);
                }
            }
            Step::NextDraw(cards) => {
                for &card in cards {
                    self.game.load_card(card);
                }
            }
            Step::NextChance(names) => self.picks.extend(names),
            Step::NextAnswer(answer) => self.answers.push(answer),

            Step::Expect(cond) => {
                if !self.game.holds(cond, &Scope::default()) {
                    let facts = evidence::facts(&self.game, cond);
                    return Err(StepError {
                        facts,
                        ..StepError::new("this does not hold")
                    });
                }
            }
            Step::ExpectEnding(wanted) if self.game.outcome() == wanted.map(Outcome::Ending) => {}
            Step::ExpectWinner(wanted) if self.game.outcome().is_some() && self.game.winner() == *wanted => {}
            Step::ExpectEnding(_) | Step::ExpectWinner(_) => return Err(StepError::new(self.progress())),
            Step::ExpectIllegal(who, action) => {
                if self.clone().act(who, action)?.is_ok() {
                    return Err(StepError::new("this is legal"));
                }
            }
        }
        Ok(())
    }

    /// A recorded game has a `seed` and names every decision. A scripted one has none, and names only actions.
    fn check_style(&self, step: &Step) -> Result<(), StepError> {
        let is_scripted = self.game.lineup().scripted;
        match step {
            Step::Act(..) | Step::EndRound | Step::NextAnswer(_) | Step::ExpectIllegal(..) if !is_scripted => Err(
                StepError::new("a playtest with a `seed` takes each decision with `answer`"),
            ),
            Step::NextChance(_) if is_scripted => Err(StepError::new(
                "without a `seed`, `next choice` and `next pick` answer for chance",
            )),
            _ => Ok(()),
        }
    }

    fn answer(&mut self, name: &str) -> Result<(), StepError> {
        let choice = notation::find(&self.game, name).map_err(StepError::new)?;
        if let Err(refusal) = self.apply(choice) {
            let why = names::refusal(&self.game, refusal);
            return Err(StepError::new(format!("\"{name}\" is illegal: {why}")));
        }
        self.play_on()
    }

    fn refused(&self, refusal: Refusal) -> StepError {
        StepError::new(match refusal {
            Refusal::GameOver => format!("this cannot be done: {}", self.progress()),
            _ => format!("this is illegal: {}", names::refusal(&self.game, refusal)),
        })
    }

    fn progress(&self) -> String {
        match self.game.outcome() {
            Some(Outcome::Ending(id)) => {
                format!("the mission has ended with \"{}\"", self.game.mission().rule(id).title)
            }
            Some(Outcome::Victory(side, reason)) => format!("the {side} army has won ({reason})"),
            _ => format!("the mission has not ended, and it is round {}", self.game.round()),
        }
    }

    fn apply(&mut self, choice: Choice) -> Result<(), Refusal> {
        self.game.apply(choice)?;
        self.answers.play_on(&mut self.game);
        Ok(())
    }
}
