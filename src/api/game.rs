//! One game, with the caller taking the decisions.

use super::{Error, Mission, Setup};
use crate::bots::{Player, Strategy};
use crate::engine::{CardIndex, Game, Outcome, RuleIndex};
use crate::model;
use crate::narration::{self, names, prompts};
use crate::stored::notation;

/// One of the two players. In a skirmish, the first army plays as the Rebels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The heroes and their allies.
    Rebels,
    /// The Imperial player.
    Imperial,
}

impl Side {
    fn of(side: model::Side) -> Self {
        if side == model::Side::Rebel {
            Self::Rebels
        } else {
            Self::Imperial
        }
    }
}

/// What a player is asked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Decision {
    /// Who decides.
    pub side: Side,
    /// The round, counted from 1. It is 0 during set-up.
    pub round: u32,
    /// The question, in words for a person.
    pub question: String,
    /// Every legal answer, by the names that saved games hold, such as `go to C4`. There is at least one.
    pub options: Vec<String>,
    /// The index of the option that the bot would take.
    pub advice: usize,
}

/// A game that is over.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Played {
    /// The title of the ending. There is none if the game stalled; the story's last line says why.
    pub ending: Option<String>,
    /// The side that won. Nobody wins a draw or a stalled game.
    pub winner: Option<Side>,
    /// The round in which it ended.
    pub round: u32,
    /// All that happened, secrets included, in words for a person.
    pub story: String,
}

impl Mission {
    /// Plays one game to its end. For each decision of either side, `choose` returns the index of an option.
    ///
    /// It fails if the mission has errors, the set-up does not fit it, or there is no option with that index.
    pub fn play(&self, setup: &Setup, mut choose: impl FnMut(&Decision) -> usize) -> Result<Played, Error> {
        let lineup = self.lineups(setup)?.for_seed(&self.0.mission, setup.seed);
        let card_index = CardIndex::new(&self.0.project.library);
        let rule_index = RuleIndex::new(&self.0.mission, &card_index);
        let mut game = Game::new(&rule_index, &lineup, setup.seed, true);
        let mut bots = model::Side::PLAYERS.map(|side| Player::new(Strategy::Bot, side, setup.seed));

        let mut story = String::new();
        loop {
            let reports = game.take_reports();
            story += &narration::narrate(&game.full_view(), &reports);
            let Some(prompt) = game.prompt() else { break };

            let side = prompt.side;
            let advised = bots[side as usize].advise(&prompt);
            let (choices, options): (Vec<_>, Vec<_>) = notation::offers(&game).into_iter().unzip();
            let index = choose(&Decision {
                side: Side::of(side),
                round: game.round().unsigned_abs(),
                question: prompts::question(&game.view(side), prompt.question),
                options,
                advice: choices.iter().position(|&choice| Some(choice) == advised).unwrap_or(0),
            });

            let Some(&choice) = choices.get(index) else {
                return Err(Error(format!("there is no option {index} among {}", choices.len())));
            };
            game.apply(choice)
                .map_err(|refusal| Error(names::refusal(&game, refusal)))?;
        }
        Ok(Played::of(&game, story))
    }
}

impl Played {
    /// `story` lacks only its last line, which is added here.
    fn of(game: &Game, mut story: String) -> Self {
        if let Some(outcome) = game.outcome() {
            story += &(names::outcome(game, outcome) + "\n");
        }
        let ending = match game.outcome() {
            Some(Outcome::Ending(id)) => Some(game.mission().rule(id).title.clone()),
            Some(Outcome::Victory(_, reason)) => Some(reason.to_string()),
            _ => None,
        };
        Self {
            ending,
            winner: game.winner().map(Side::of),
            round: game.round().unsigned_abs(),
            story,
        }
    }
}
