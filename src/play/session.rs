//! The game in progress and its history. Both front ends play through it.

use super::SaveStore;
use super::menu::Menu;
use super::owned_game::OwnedGame;
use super::source::{CompileError, MissionSource};
use crate::board::SpaceId;
use crate::bots::Player;
use crate::compile::Library;
use crate::engine::{Choice, FigureId, Game, Lineup, Question, Refusal, SUPPLY_DRAWS};
use crate::escape;
use crate::model::Side;
use crate::narration::names;
use crate::stored::history::History;
use crate::stored::record::{self, RecordedStep};
use crate::stored::{Record, SavedParty, Who, notation};
use std::sync::Arc;

pub(crate) struct SessionSetup {
    /// The mission's text.
    pub source: String,
    pub library: Arc<Library>,
    pub lineup: Lineup,
    pub seed: u64,
    /// Who plays each side.
    pub who: [Who; 2],
    /// Begin in author mode.
    pub author: bool,
}

/// One game with its mission, its history, its players and the place where it is saved.
pub(crate) struct Session {
    pub(super) source: MissionSource,
    pub(super) owned: OwnedGame,
    pub(super) seed: u64,
    /// See [`Record::supply_draws`].
    pub(super) supply_draws: u64,
    pub(super) history: History,

    /// Who plays each side.
    pub(super) who: [Who; 2],
    /// The bot of each side, or `None` for a side that a person plays.
    pub(super) bots: [Option<Player>; 2],
    /// Which of two people has the keyboard.
    pub(super) seat: Side,
    pub(super) is_author: bool,
    /// Whether author mode can be turned on. When two people play, neither may use it to look at the other's cards.
    pub(super) may_author: bool,

    pub(super) store: Box<dyn SaveStore>,
    is_unsaved: bool,
    pub(crate) dice: super::dice::DiceTray,
    /// What the player has yet to be told, outside the story.
    pub(super) notices: Vec<String>,
}

impl Session {
    pub(crate) fn new(setup: SessionSetup, store: Box<dyn SaveStore>) -> Result<Self, CompileError> {
        let source = MissionSource {
            text: setup.source,
            library: setup.library,
        };
        let mission = source.prepare(&setup.lineup, &[])?;

        let mut session = Self {
            source,
            owned: OwnedGame::new(mission, setup.seed),
            seed: setup.seed,
            supply_draws: SUPPLY_DRAWS,
            history: History::default(),
            who: setup.who,
            bots: [None, None],
            seat: Side::Rebel,
            is_author: setup.author,
            may_author: setup.author || setup.who != [Who::Human; 2],
            store,
            is_unsaved: false,
            dice: super::dice::DiceTray::default(),
            notices: Vec::new(),
        };
        session.reset_bots();
        session.record_progress();
        Ok(session)
    }

    /// The whole game, secrets and all. What a person reads comes from [`Self::view`].
    pub(crate) fn game(&self) -> &Game<'_> {
        self.owned.game()
    }

    /// The lines of narration so far, with or without the secrets.
    pub(crate) fn log(&self, secrets: bool) -> &[String] {
        if secrets {
            &self.history.log.secret
        } else {
            &self.history.log.public
        }
    }

    pub(crate) fn steps(&self) -> &[RecordedStep] {
        &self.history.steps
    }

    pub(crate) fn take_notices(&mut self) -> Vec<String> {
        self.notices.drain(..).map(|notice| escape::one_line(&notice)).collect()
    }

    /// Whose decision it is.
    pub(crate) fn side(&self) -> Option<Side> {
        Some(self.game().decision()?.side.unwrap_or(Side::Imperial).player())
    }

    /// What is being asked, of a person or of a bot.
    pub(crate) fn question(&self) -> Option<Question<'_>> {
        self.game().decision().map(|decision| decision.question)
    }

    pub(super) fn is_human(&self, side: Side) -> bool {
        self.who[side as usize] == Who::Human
    }

    pub(crate) fn has_person(&self) -> bool {
        self.who.contains(&Who::Human)
    }

    pub(crate) fn has_two_people(&self) -> bool {
        self.who == [Who::Human; 2]
    }

    fn is_asking_a_person(&self) -> bool {
        self.side().is_some_and(|side| self.is_human(side))
    }

    /// The pending decision, if it is a person's.
    pub(crate) fn menu(&self) -> Option<Menu> {
        if !self.is_asking_a_person() {
            return None;
        }

        let game = self.game();
        let prompt = game.prompt()?;
        let view = if self.is_author {
            game.full_view()
        } else {
            game.view(prompt.side)
        };
        Some(Menu::new(&view, &prompt))
    }

    /// How the game stands, as the last line of its output.
    pub(crate) fn last_line(&self) -> String {
        let game = self.game();
        match game.outcome() {
            Some(outcome) => escape::one_line(&names::outcome(game, outcome)),
            None => format!("The game was left unfinished in round {}.", game.round()),
        }
    }
}

/// Playing.
impl Session {
    /// Takes one decision that needs no person. Returns whether there was one.
    pub(crate) fn play_on(&mut self) -> Result<bool, String> {
        self.take_automatic_choice()
            .map_err(|why| format!("the bot is stuck: {}", names::refusal(self.game(), why)))
    }

    fn take_automatic_choice(&mut self) -> Result<bool, Refusal> {
        let Some(side) = self.side() else { return Ok(false) };

        // A bot plays on a copy, since its choice must be named before it is applied.
        let choice = match &mut self.bots[side as usize] {
            Some(bot) => Some(bot.play(&mut self.owned.game().clone())?),
            None => self.menu().and_then(|menu| menu.forced()),
        };
        let Some(choice) = choice else { return Ok(false) };

        self.apply(choice, RecordedStep::Then)?;
        Ok(true)
    }

    /// Takes a person's choice.
    pub(crate) fn choose(&mut self, choice: Choice) -> Result<(), Refusal> {
        // A Rebel who answers in the middle of an Imperial attack is looking at the screen.
        if self.side() == Some(Side::Rebel) {
            self.take_seat();
        }
        self.apply(choice, RecordedStep::Chose)
    }

    /// Moves a figure to a space, taking as many move actions as the way needs.
    pub(super) fn walk(&mut self, figure: FigureId, goal: SpaceId) -> Result<(), Refusal> {
        let mut choice = self.game().towards(figure, goal)?;
        self.choose(choice)?;

        while choice == Choice::Move
            && matches!(self.question(), Some(Question::Turn(id)) if id == figure)
            && let Ok(next) = self.game().towards(figure, goal)
        {
            choice = next;
            self.apply(choice, RecordedStep::Then)?;
        }
        Ok(())
    }

    fn apply(&mut self, choice: Choice, to_step: fn(String) -> RecordedStep) -> Result<(), Refusal> {
        let name = notation::name(self.game(), choice);
        let was_in_activation = self.game().activation().is_some();

        self.owned.apply(choice)?;
        self.history.steps.push(to_step(name));
        self.record_progress();

        self.mark_unsaved();
        if was_in_activation && self.game().activation().is_none() {
            self.autosave();
        }
        Ok(())
    }

    pub(super) fn reset_bots(&mut self) {
        for side in Side::PLAYERS {
            let strategy = self.who[side as usize].strategy();
            self.bots[side as usize] = strategy.map(|strategy| Player::new(strategy, side, self.seed));
        }
    }

    /// Writes up what has just happened, and notes the position if the game is between actions.
    pub(super) fn record_progress(&mut self) {
        self.owned.narrate_into(&mut self.history.log, &mut self.dice);

        // Nobody undoes to the middle of a bot's activation.
        let is_bots_turn = self.game().activation().is_some() && !self.is_asking_a_person();
        if !is_bots_turn
            && !self.history.is_at_checkpoint()
            && let Some(snapshot) = self.owned.snapshot()
        {
            self.history.add_checkpoint(&snapshot);
        }

        // A save holds no bot's plans. So in a game that a person may undo or load, they never outlast a checkpoint.
        if self.has_person() && self.history.is_at_checkpoint() {
            let seed = self.seed.wrapping_add((self.history.checkpoints() as u64) << 32);
            for bot in self.bots.iter_mut().flatten() {
                bot.forget_plans(seed);
            }
        }
    }
}

/// Saving.
impl Session {
    pub(crate) fn record(&self) -> Record {
        let game = self.game();
        Record {
            seed: self.seed,
            rebels: self.who[Side::Rebel as usize],
            imperial: self.who[Side::Imperial as usize],
            party: SavedParty::of(game.mission(), game.lineup()),
            supply_draws: self.supply_draws,
            history: self.history.clone(),
            standing: record::standing(game),
        }
    }

    /// Saves whatever is new. Trouble becomes a notice, since the game can go on.
    pub(crate) fn autosave(&mut self) {
        if !self.is_unsaved {
            return;
        }

        let saved = self.store.autosave(self.record());
        self.is_unsaved = saved.is_err();
        if let Ok(Some(notice)) | Err(notice) = saved
            && !self.notices.contains(&notice)
        {
            self.notices.push(notice);
        }
    }

    /// The file that holds all of the game so far, if one does.
    pub(crate) fn saved_as(&self) -> Option<String> {
        if self.is_unsaved { None } else { self.store.saved_as() }
    }

    /// Makes the next autosave write, even if nothing new has happened.
    pub(crate) fn mark_unsaved(&mut self) {
        self.is_unsaved = true;
    }

    pub(crate) fn is_unsaved(&self) -> bool {
        self.is_unsaved
    }
}
