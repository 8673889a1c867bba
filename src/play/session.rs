//! The game in progress, its history, and who may see what. Both front ends play through it.

use super::menu::Menu;
use super::record::{self, Party, Record, Step, Who};
use super::stage::{Script, Stage};
use crate::board::SpaceId;
use crate::bots::Player;
use crate::compile::Library;
use crate::engine::{Choice, FigureId, Game, Lineup, Question, Refusal};
use crate::ids::Bits;
use crate::model::Side;
use crate::playtest::notation;
use crate::render::{self, names};
use std::sync::Arc;

/// Where a session's files go. Each error is a sentence for the player.
pub(crate) trait Desk {
    /// Does nothing if the game is not being saved. It may have something to tell the player.
    fn autosave(&mut self, record: Record) -> Result<Option<String>, String>;
    /// Saves now and from now on, under a new name if one is given. Returns the name.
    fn save(&mut self, record: Record, name: Option<&str>) -> Result<String, String>;
    /// Writes a new file, and returns its name.
    fn write_playtest(&mut self, block: &str, name: Option<&str>) -> Result<String, String>;
    /// The file that holds the game, if one does.
    fn saved_as(&self) -> Option<String>;
    /// Leaves the file that the game came from as it is, from now on.
    fn spare_original(&mut self);
}

pub(crate) struct Setting {
    pub source: String,
    pub library: Arc<Library>,
    pub lineup: Lineup,
    pub seed: u64,
    /// By side.
    pub who: [Who; 2],
    pub author: bool,
}

pub(crate) struct Session {
    pub(super) game: Game<'static>,
    pub(super) script: Script,
    pub(super) seed: u64,
    pub(super) steps: Vec<Step>,
    pub(super) desk: Box<dyn Desk>,
    /// Author mode is on.
    pub(super) author: bool,
    /// One of two people may not turn it on to look at the other's cards.
    pub(super) may_author: bool,
    /// What the player has yet to be told, outside the story.
    pub(super) notices: Vec<String>,
    /// What the mission has given out so far, for a campaign to keep.
    pub(crate) awards: Vec<crate::engine::Award<'static>>,
    stage: Stage,
    who: [Who; 2],
    players: [Option<Player>; 2],
    /// Without the secrets, and with them.
    logs: [Vec<String>; 2],
    /// Which of two people has the keyboard.
    seat: Side,
    unsaved: bool,
}

impl Session {
    pub(crate) fn new(setting: Setting, desk: Box<dyn Desk>) -> Result<Self, String> {
        let Setting { source, library, lineup, seed, who, author } = setting;
        let script = Script::new(source, library);
        let stage = script.stage(&[])?;
        let mut session = Self {
            game: Game::new(stage.table, Box::leak(Box::new(lineup)), seed, true),
            script,
            seed,
            steps: Vec::new(),
            desk,
            author,
            may_author: author || who != [Who::Human; 2],
            notices: Vec::new(),
            awards: Vec::new(),
            stage,
            who,
            players: [None, None],
            logs: Default::default(),
            seat: Side::Rebel,
            unsaved: false,
        };
        session.replay(&[]).map_err(|(_, why)| why)?;
        Ok(session)
    }

    /// Plays a saved game again, as far as it fits. If it does not, the player is told and its file is left alone.
    pub(crate) fn resume(&mut self, record: &Record) {
        let (steps, mut misfit) = (&record.steps, None);
        let effects: Vec<(usize, &str)> =
            steps.iter().enumerate().filter_map(|(index, step)| Some((index, step.effect()?))).collect();
        let texts: Vec<&str> = effects.iter().map(|effect| effect.1).collect();
        // Each try compiles the mission, so the first effect that does not compile is found by halving.
        let (mut sound, mut faulty, mut count) = (0, effects.len() + 1, effects.len());
        while count > sound {
            match self.script.stage(&texts[..count]) {
                Ok(stage) => (self.stage, sound) = (stage, count),
                Err(why) => (misfit, faulty) = (Some((effects[count - 1].0, why)), count),
            }
            count = sound.midpoint(faulty);
        }
        let usable = misfit.as_ref().map_or(steps.len(), |misfit| misfit.0);
        let now = |session: &Self| record::standing(&session.game);
        let notice = match self.replay(&steps[..usable]).err().or(misfit) {
            Some((index, why)) => format!(
                "Step {} of {} in the save, \"{}\", does not fit the rules: {why}. The game goes on from just before it.",
                index + 1,
                steps.len(),
                steps[index].text()
            ),
            None if now(self) == record.standing => return,
            None => "Every step in the save was played, but the figures or dials are not as they were left.".to_owned(),
        };
        self.desk.spare_original();
        self.notices.push(format!("{notice} That file is left as it is."));
    }

    /// From the start. The error is the index of the first step that does not fit, and why.
    fn replay(&mut self, steps: &[Step]) -> Result<(), (usize, String)> {
        self.game = Game::new(self.stage.table, self.game.lineup, self.seed, true);
        let player = |side| self.who[side as usize].strategy().map(|strategy| Player::new(strategy, side, self.seed));
        self.players = Side::PLAYERS.map(player);
        (self.steps, self.logs, self.awards) = Default::default();
        self.narrate();
        let mut effects = self.stage.effects.clone().into_iter();
        for (index, step) in steps.iter().enumerate() {
            let done = if step.effect().is_some() {
                effects.next().map_or(Err(Refusal::NotOnOffer), |effect| self.game.inject(effect))
            } else {
                let choice = notation::find(&self.game, step.text()).map_err(|why| (index, why))?;
                // A bot thinks it through again, so that it goes on as if the game had never stopped.
                if let Some(player) = self.side().and_then(|side| self.players[side as usize].as_mut()) {
                    let _ = player.play(&mut self.game.clone());
                }
                self.game.apply(choice)
            };
            done.map_err(|refusal| (index, names::refusal(&self.game, refusal)))?;
            self.steps.push(step.clone());
            self.narrate();
        }
        Ok(())
    }

    fn narrate(&mut self) {
        let reports = self.game.take_reports();
        self.awards.extend(reports.iter().filter_map(crate::engine::Report::award));
        for (log, secrets) in self.logs.iter_mut().zip([false, true]) {
            log.extend(render::narrate(&self.game, &reports, secrets).lines().map(str::to_owned));
        }
    }

    pub(super) fn log(&self, secrets: bool) -> &[String] {
        &self.logs[usize::from(secrets)]
    }

    pub(crate) fn game(&self) -> &Game<'static> {
        &self.game
    }

    pub(crate) fn take_notices(&mut self) -> Vec<String> {
        self.notices.drain(..).map(|notice| render::one_line(&notice)).collect()
    }

    /// Whose decision it is.
    pub(super) fn side(&self) -> Option<Side> {
        Some(self.game.decision()?.side.unwrap_or(Side::Imperial).player())
    }

    pub(super) fn has_two_people(&self) -> bool {
        self.who == [Who::Human; 2]
    }

    /// The pending decision, if it is a person's.
    pub(super) fn menu(&self) -> Option<Menu<'static>> {
        let question = self.game.decision()?.question;
        (self.who[self.side()? as usize] == Who::Human).then(|| Menu::new(&self.game, question))
    }

    /// Whether whoever is looking may know what only the Imperial player does.
    pub(super) fn secrets(&self) -> bool {
        if self.game.skirmish.is_some() {
            return self.author || !self.who.contains(&Who::Human);
        }
        self.author
            || self.who[Side::Rebel as usize] != Who::Human
            || self.has_two_people() && self.seat == Side::Imperial && self.side() == Some(Side::Imperial)
    }

    /// The players of a skirmish whose hands and hidden tokens whoever is looking may see.
    pub(super) fn open_sides(&self) -> Bits<Side> {
        let is_away = self.has_two_people() && self.side() != Some(self.seat);
        match () {
            () if self.secrets() => Bits::of(&Side::PLAYERS),
            () if is_away => Bits::EMPTY,
            () => Bits::of(&[self.viewer()]),
        }
    }

    /// Who must take the keyboard before the pending decision is shown.
    pub(super) fn hand_over(&self) -> Option<Side> {
        // Dice and the cards that change them lie open on the table.
        let is_open = match self.game.decision()?.question {
            // Either hand may hold an answer to anything.
            _ if self.game.skirmish.is_some() => false,
            Question::Choose { .. } | Question::Pick { .. } | Question::Deploy | Question::WhichWave => false,
            Question::Ability if self.side() == Some(Side::Rebel) => true,
            _ => self.game.contest().is_some(),
        };
        self.side().filter(|&side| self.has_two_people() && !self.author && side != self.seat && !is_open)
    }

    /// The side of whoever is looking.
    pub(super) fn viewer(&self) -> Side {
        if self.who[Side::Imperial as usize] == Who::Human && !self.has_two_people() {
            Side::Imperial
        } else {
            self.seat
        }
    }

    pub(super) fn seat(&self) -> Side {
        self.seat
    }

    pub(super) fn take_seat(&mut self) {
        self.seat = self.side().unwrap_or(Side::Rebel);
    }

    /// Takes one decision that needs no person. Says whether there was one.
    pub(super) fn play_on(&mut self) -> Result<bool, String> {
        let Some(side) = self.side() else { return Ok(false) };
        let choice = match &mut self.players[side as usize] {
            Some(player) => player.play(&mut self.game.clone()).map(Some),
            None => Ok(self.menu().and_then(|menu| menu.forced())),
        };
        let played = choice.and_then(|choice| choice.map(|choice| self.apply(choice, Step::Then)).transpose());
        played
            .map(|done| done.is_some())
            .map_err(|why| format!("the bot is stuck: {}", names::refusal(&self.game, why)))
    }

    fn apply(&mut self, choice: Choice, step: fn(String) -> Step) -> Result<(), Refusal> {
        let (name, was_active) = (notation::name(&self.game, choice), self.game.activation.is_some());
        self.game.apply(choice)?;
        self.steps.push(step(name));
        self.narrate();
        self.unsaved = true;
        if was_active && self.game.activation.is_none() {
            self.autosave();
        }
        Ok(())
    }

    pub(super) fn choose(&mut self, choice: Choice) -> Result<(), Refusal> {
        // A Rebel who answers in the middle of an Imperial attack is looking at the screen.
        if self.side() == Some(Side::Rebel) {
            self.seat = Side::Rebel;
        }
        self.apply(choice, Step::Chose)
    }

    /// Takes as many move actions as the way needs.
    pub(super) fn walk(&mut self, figure: FigureId, goal: SpaceId) -> Result<(), Refusal> {
        let mut choice = self.game.towards(figure, goal)?;
        self.choose(choice)?;
        while choice == Choice::Move
            && matches!(self.game.decision().map(|decision| decision.question), Some(Question::Turn(id)) if id == figure)
            && let Ok(next) = self.game.towards(figure, goal)
        {
            choice = next;
            self.apply(choice, Step::Then)?;
        }
        Ok(())
    }

    pub(super) fn can_undo(&self) -> bool {
        self.steps.iter().any(Step::is_by_person)
    }

    /// Takes back the last thing that a person did, and all that followed.
    pub(super) fn undo(&mut self) -> Result<String, String> {
        let last = self.steps.iter().rposition(Step::is_by_person);
        let (last, asker) = (last.ok_or("There is nothing to undo.")?, self.side());
        let steps = std::mem::take(&mut self.steps);
        self.replay(&steps[..last]).map_err(|(_, why)| why)?;
        self.unsaved = true;
        if self.has_two_people() && self.side() != asker {
            // Whoever asked may be a Rebel, so the Imperial player must take the keyboard afresh.
            if let Some(side) = self.side().filter(|&side| side == Side::Imperial || self.game.skirmish.is_some()) {
                self.seat = side.rival();
            }
            return Ok("Took back the other player's last choice.".to_owned());
        }
        Ok(format!("Took back: {}.", steps[last].text()))
    }

    /// Runs an effect of the language, at once and for free.
    pub(super) fn run_effect(&mut self, source: &str) -> Result<(), String> {
        match self.game.decision().map(|decision| decision.question) {
            Some(Question::Activate | Question::Turn(_)) => {}
            Some(_) => return Err("Answer the question first. An effect runs between actions.".to_owned()),
            None => return Err("The mission is over. Undo to go back into it.".to_owned()),
        }
        let mut steps = self.steps.clone();
        steps.push(Step::Effect(source.to_owned()));
        let effects: Vec<&str> = steps.iter().filter_map(Step::effect).collect();
        self.stage = self.script.stage(&effects).map_err(|why| format!("That cannot be run: {why}"))?;
        self.unsaved = true;
        self.replay(&steps).map_err(|(_, why)| format!("That cannot be run: {why}"))
    }

    pub(super) fn record(&self) -> Record {
        Record {
            seed: self.seed,
            rebels: self.who[Side::Rebel as usize],
            imperial: self.who[Side::Imperial as usize],
            party: Party::of(self.game.mission(), self.game.lineup),
            steps: self.steps.clone(),
            standing: record::standing(&self.game),
        }
    }

    /// Saves whatever is new. Trouble becomes a notice, since the game can go on.
    pub(crate) fn autosave(&mut self) {
        if !self.unsaved {
            return;
        }
        let outcome = self.desk.autosave(self.record());
        self.unsaved = outcome.is_err();
        self.notices.extend(outcome.unwrap_or_else(Some).filter(|notice| !self.notices.contains(notice)));
    }

    /// The file that holds all of the game so far, if one does.
    pub(crate) fn saved_as(&self) -> Option<String> {
        self.desk.saved_as().filter(|_| !self.unsaved)
    }

    /// Makes the next autosave write, though nothing new has happened.
    pub(crate) fn mark_unsaved(&mut self) {
        self.unsaved = true;
    }

    pub(crate) fn is_unsaved(&self) -> bool {
        self.unsaved
    }

    /// How the game stands, as the last line of its output.
    pub(crate) fn last_line(&self) -> String {
        match self.game.outcome {
            Some(outcome) => render::one_line(&names::outcome(&self.game, outcome)),
            None => format!("The game was left unfinished in round {}.", self.game.round),
        }
    }
}
