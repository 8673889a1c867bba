//! Going back in a game, and on again from there: loading, undo, and an author's effects.

use super::Session;
use super::owned_game::OwnedGame;
use crate::engine::{Question, Refusal, Start};
use crate::escape;
use crate::narration::prompts;
use crate::stored::history::History;
use crate::stored::notation;
use crate::stored::record::{self, Record, RecordedStep};

impl Session {
    /// Goes on with a saved game. The error says what is wrong with its position.
    ///
    /// Only the action that was in progress is played again. If that goes differently, the game goes on from just
    /// before it, the player is told, and the file is left alone. A save of version 1 has no position, and so is all
    /// played again.
    pub(crate) fn resume(&mut self, record: &Record) -> Result<(), String> {
        let history = &record.history;
        let total = history.steps.len();
        self.supply_draws = record.supply_draws;

        let usable = self.compile_effects_of(&history.steps);
        let reached = self.go_to(history.clone(), usable)?;
        if reached == total && (history.is_at_checkpoint() || record::standing(self.game()) == record.standing) {
            return Ok(());
        }

        // The step itself is not quoted, since it may be the other side's secret.
        let notice = match history.last_checkpoint() {
            Some(checkpoint) if checkpoint <= reached => {
                self.go_to(history.clone(), checkpoint)?;
                "The action that was in progress does not fit the rules as they now are, so it is played again."
                    .to_owned()
            }
            _ if reached < total => format!(
                "Step {} of {total} in the save does not fit the rules. The game goes on from just before it.",
                reached + 1
            ),
            _ => "Every step in the save was played, but the figures or dials are not as they were left.".to_owned(),
        };
        self.store.spare_original();
        self.notices.push(format!("{notice} That file is left as it is."));
        Ok(())
    }

    /// Changes to a mission that has the author's effects among these steps, up to the first that does not compile.
    /// Returns how many steps come before that one.
    fn compile_effects_of(&mut self, steps: &[RecordedStep]) -> usize {
        let effects = steps
            .iter()
            .enumerate()
            .filter_map(|(index, step)| Some((index, step.effect()?)));
        let (indices, texts): (Vec<usize>, Vec<&str>) = effects.unzip();

        // Each try compiles the mission, so the first faulty effect is found by halving.
        let mut sound = 0;
        let mut faulty = texts.len() + 1;
        let mut count = texts.len();
        while count > sound {
            match self.source.prepare(self.game().lineup(), &texts[..count]) {
                Ok(mission) => {
                    self.owned = OwnedGame::new(mission, self.seed);
                    sound = count;
                }
                Err(_) => faulty = count,
            }
            count = sound.midpoint(faulty);
        }
        indices.get(sound).copied().unwrap_or(steps.len())
    }

    /// Puts the game where it stood after so many steps of a history, or as far on as those fit. Returns how many did.
    /// After an error nothing has changed.
    pub(super) fn go_to(&mut self, mut history: History, steps: usize) -> Result<usize, String> {
        let steps_to_replay = history.rewind(steps);
        match history.position().map_err(|error| error.to_string())? {
            Some(snapshot) => self.owned.restore(&snapshot, self.seed)?,
            None => self.owned.restart(&Start {
                supply_draws: self.supply_draws,
                ..Start::new(self.seed, true)
            }),
        }

        // The log may come from a file that someone has edited.
        for line in history.log.public.iter_mut().chain(&mut history.log.secret) {
            *line = escape::one_line(line);
        }
        self.history = history;
        self.dice.0.clear();
        self.reset_bots();
        self.record_progress();

        for step in steps_to_replay {
            if self.play_again(&step).is_err() {
                break;
            }
            self.history.steps.push(step);
            self.record_progress();
        }
        Ok(self.history.steps.len())
    }

    fn play_again(&mut self, step: &RecordedStep) -> Result<(), Refusal> {
        if step.effect().is_some() {
            return self.owned.run_effect(self.history.effects().len());
        }
        let choice = notation::find(self.game(), step.text()).map_err(|_| Refusal::NotOnOffer)?;

        // A bot thinks it through again, so that it goes on as if the game had never stopped.
        if let Some(side) = self.side()
            && let Some(bot) = &mut self.bots[side as usize]
        {
            let _ = bot.play(&mut self.owned.game().clone());
        }
        self.owned.apply(choice)
    }

    pub(crate) fn can_undo(&self) -> bool {
        self.steps().iter().any(RecordedStep::is_by_person)
    }

    /// Takes back the last thing that a person did, and all that followed. Both the result and the error are a sentence
    /// to show.
    pub(super) fn undo(&mut self) -> Result<String, String> {
        let Some(last) = self.steps().iter().rposition(RecordedStep::is_by_person) else {
            return Err("There is nothing to undo.".to_owned());
        };
        let undone = self.steps()[last].clone();
        let asker = self.side();

        self.go_to(self.history.clone(), last)
            .map_err(|why| format!("The save is damaged before this point: {why}."))?;
        self.mark_unsaved();

        if self.has_two_people() && self.side() != asker {
            self.put_secrets_away();
            return Ok("Took back the other player's last choice.".to_owned());
        }
        Ok(match self.describe_undone(&undone) {
            Some(what) => format!("Took back: {what}."),
            None => "Took back the last step.".to_owned(),
        })
    }

    /// Words an undone step as its option was worded, since its stored name says more than a player may know.
    fn describe_undone(&self, step: &RecordedStep) -> Option<String> {
        if let Some(effect) = step.effect() {
            return self.shows_secrets().then(|| effect.to_owned());
        }
        let choice = notation::find(self.game(), step.text()).ok()?;
        self.menu().map(|_| prompts::standalone_option(self.view(), choice))
    }

    /// Runs an effect of the language, at once and for free. The error is a sentence for the player.
    pub(super) fn run_effect(&mut self, effect: &str) -> Result<(), String> {
        match self.question() {
            Some(Question::Activate | Question::Turn(_)) => {}
            Some(_) => return Err("Answer the question first. An effect runs between actions.".to_owned()),
            None => return Err("The mission is over. Undo to go back into it.".to_owned()),
        }

        let mut history = self.history.clone();
        history.steps.push(RecordedStep::Effect(effect.to_owned()));
        let mission = self.source.prepare(self.game().lineup(), &history.effects());
        let mission = mission.map_err(|why| format!("That cannot be run: {why}"))?;

        // The game is carried over to the newly compiled mission by way of its history.
        self.mark_unsaved();
        let before = std::mem::replace(&mut self.owned, OwnedGame::new(mission, self.seed));
        if let Err(why) = self.go_to(history, usize::MAX) {
            self.owned = before;
            return Err(format!("That cannot be run: {why}"));
        }
        Ok(())
    }
}
