//! A game written down by names: all that a save holds besides its mission.

use super::history::History;
use super::names;
use super::{SavedParty, notation};
use crate::bots::Strategy;
use crate::engine::Game;
use crate::model::{Mission, Side};
use serde::{Deserialize, Serialize};

/// Who plays a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Who {
    Human,
    Bot,
    Expert,
    Random,
}

impl Who {
    pub(crate) fn strategy(self) -> Option<Strategy> {
        match self {
            Self::Human => None,
            Self::Bot => Some(Strategy::Bot),
            Self::Expert => Some(Strategy::Expert),
            Self::Random => Some(Strategy::Random),
        }
    }
}

/// A saved game: how it began, who plays it, and all that has happened.
#[derive(Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Record {
    pub seed: u64,
    /// How far the shuffle of the Supply deck moved the seed's dice on.
    pub supply_draws: u64,
    pub rebels: Who,
    pub imperial: Who,
    pub party: SavedParty,
    /// How things stood after the last step, to notice an action that is played again and goes differently.
    pub standing: Vec<String>,
    pub history: History,
}

/// A game as version 1 of the save holds it: only its seed and its steps.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct FirstRecord {
    seed: u64,
    rebels: Who,
    imperial: Who,
    party: SavedParty,
    steps: Vec<RecordedStep>,
    standing: Vec<String>,
}

impl FirstRecord {
    /// Converts the record to the present version. `mission` must have the cards of the first release, whose dice
    /// followed the shuffle of the whole Supply deck.
    pub(crate) fn migrated(self, mission: &Mission) -> Record {
        Record {
            seed: self.seed,
            supply_draws: mission.supply_deck().len().saturating_sub(1) as u64,
            rebels: self.rebels,
            imperial: self.imperial,
            party: self.party,
            standing: self.standing,
            history: History::of_steps(self.steps),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum RecordedStep {
    /// A choice that a person made. Undo goes back to just before such a step.
    Chose(String),
    /// What followed: a bot's choice, the only option, or the rest of a walk.
    Then(String),
    /// An author's effect, as source.
    Effect(String),
}

impl Record {
    /// Whether a person has done anything yet.
    pub(crate) fn is_begun(&self) -> bool {
        self.history.steps.iter().any(RecordedStep::is_by_person)
    }
}

impl RecordedStep {
    pub(crate) fn is_by_person(&self) -> bool {
        !matches!(self, Self::Then(_))
    }

    /// Whether the step picks a figure to activate.
    pub(crate) fn is_activation(&self) -> bool {
        self.text().starts_with(notation::ACTIVATE)
    }

    pub(crate) fn text(&self) -> &str {
        let (Self::Chose(text) | Self::Then(text) | Self::Effect(text)) = self;
        text
    }

    pub(crate) fn effect(&self) -> Option<&str> {
        if let Self::Effect(text) = self {
            Some(text)
        } else {
            None
        }
    }
}

/// The dials, and each figure's place and damage.
pub(crate) fn standing(game: &Game) -> Vec<String> {
    let mut lines = vec![format!("round {}, threat {}", game.round(), game.threat())];
    for side in Side::PLAYERS {
        if let Some(player) = game.player_state(side) {
            lines.push(format!("{side} vp {}", player.score));
        }
    }

    for id in game.figure_ids() {
        let figure = game.figure(id);
        if figure.on_map()
            && let Some(at) = figure.position
        {
            let place = names::position(game, at, id.into());
            lines.push(format!(
                "{} at {place}, damage {}",
                names::figure(game, id),
                figure.damage
            ));
        }
    }
    lines
}
