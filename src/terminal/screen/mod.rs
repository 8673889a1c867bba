//! The full-screen game: what is in view and what is picked. It draws into a frame, and never touches a terminal.

mod board;
mod decision;
mod draw;
mod foot;
mod input;
mod inspection;
mod mouse;
mod panels;
mod roster;
#[cfg(test)]
mod tests;
mod text;

use super::without_styles;
use crate::board::{Coord, SpaceId};
use crate::engine::{Choice, FigureId, Game, Question, Thing, View};
use crate::escape;
use crate::narration;
use crate::play::Session;
use crate::play::commands::{self, Reply};
use crate::play::forecast::{Forecast, forecast};
use crate::play::menu::{Menu, about};
use crate::play::reach::Reach;
use crate::stored::record::{RecordedStep, standing};
use ratatui::layout::Rect;

/// What the terminal may be sent: colours or none, and any character or only ASCII.
#[derive(Clone, Copy)]
pub(crate) struct DisplayOptions {
    pub colour: bool,
    pub ascii: bool,
}

/// Text that lies over the game until it is closed.
struct Page {
    title: &'static str,
    text: String,
    /// The first line in view. Drawing keeps it within the text.
    top: usize,
}

/// What a click on some part of the screen means.
#[derive(Clone, Copy)]
enum ClickTarget {
    Space(Coord),
    Option(usize),
    Figure(FigureId),
    Key(char),
}

pub(crate) struct Screen<'s> {
    session: &'s mut Session,
    display: DisplayOptions,
    /// The seed and the party.
    heading: String,
    /// The pending decision. It is `None` while a bot plays, and once the mission is over.
    menu: Option<Menu>,
    /// For each space, whether and at what cost the piece in question can get there.
    reach: Vec<Option<Reach>>,
    cursor: Coord,
    /// The top left space in view.
    corner: Coord,
    /// The option that Enter takes. With none, Enter acts on the cursor's space.
    selected: Option<usize>,
    /// The odds of the marked option, if it is an attack.
    forecast: Option<Forecast>,
    /// The arrows move the cursor even though the question is not about the map.
    arrows_move_cursor: bool,
    shows_sight: bool,
    /// What is shown near the foot of the screen until the next key.
    message: String,
    page: Option<Page>,
    /// The command that is being typed at the foot of the screen.
    typed: Option<String>,
    /// A key that must be pressed again to take effect.
    awaiting_repeat: Option<char>,
    /// How many lines of the public log have been searched for story.
    told: usize,
    is_paused: bool,
    is_done: bool,
    /// The window is too small to show the game.
    is_too_small: bool,
    /// What the last drawing put where.
    click_targets: Vec<(Rect, ClickTarget)>,
}

impl<'s> Screen<'s> {
    pub(crate) fn new(session: &'s mut Session, heading: String, display: DisplayOptions) -> Self {
        let layout = &session.view().layout();
        let present = layout.grid.spaces().find(|&space| layout.contains(space));
        let first = present.map_or(Coord::new(0, 0), |space| layout.grid.coord(space));
        let is_new = session.steps().is_empty();
        let notices = session.take_notices();
        let told = if is_new { 0 } else { session.log(false).len() };

        let mut screen = Self {
            session,
            display,
            heading,
            menu: None,
            reach: Vec::new(),
            cursor: first,
            corner: first,
            selected: None,
            forecast: None,
            arrows_move_cursor: false,
            shows_sight: false,
            message: String::new(),
            page: None,
            typed: None,
            awaiting_repeat: None,
            told,
            is_paused: false,
            is_done: false,
            is_too_small: false,
            click_targets: Vec::new(),
        };
        screen.skip_bots_setup();
        screen.refresh();
        screen.greet(is_new, &notices);
        screen
    }

    /// Nobody needs to watch a bot set up.
    fn skip_bots_setup(&mut self) {
        let has_begun = |session: &Session| session.steps().iter().any(RecordedStep::is_activation);
        while !has_begun(self.session) && self.session.play_on() == Ok(true) {}
    }

    fn greet(&mut self, is_new: bool, notices: &[String]) {
        if !notices.is_empty() {
            self.open("The saved game", &notices.join("\n\n"));
        } else if is_new {
            let story = self.page.take().map(|page| page.text + "\n\n").unwrap_or_default();
            self.open(
                "Briefing",
                &format!("{story}{}\n{}", self.session.goals(), self.heading),
            );
        } else {
            self.say(&format!("Resumed in round {}.", self.game().round()));
        }
    }

    pub(crate) fn is_done(&self) -> bool {
        self.is_done
    }

    /// The game as whoever is looking may know it.
    fn game(&self) -> &View<'_> {
        self.session.view()
    }

    /// What a person is being asked.
    fn question(&self) -> Option<Question<'_>> {
        self.menu.as_ref().and(self.session.question())
    }

    /// Whether a person is being asked what a figure does in its turn.
    fn is_turn(&self) -> bool {
        matches!(self.question(), Some(Question::Turn(_)))
    }

    fn is_waiting_for_bot(&self) -> bool {
        self.menu.is_none() && self.game().decision().is_some()
    }

    /// Lets a bot play until there is something new to see. Returns whether the screen needs drawing again.
    pub(crate) fn advance_bot(&mut self) -> bool {
        let is_held_up = self.is_paused || self.is_too_small || self.page.is_some() || self.typed.is_some();
        if is_held_up || !self.is_waiting_for_bot() {
            return false;
        }

        let visible_state = |game: &Game| (standing(game), game.activation().map_or(0, |turn| turn.attacks_made));
        let before = visible_state(self.game());
        self.play_on(|game| game.current_roll().is_some() || visible_state(game) == before);
        true
    }

    fn play_on(&mut self, goes_on: impl Fn(&Game) -> bool) {
        loop {
            match self.session.play_on() {
                Ok(true) if goes_on(self.game()) => {}
                Ok(_) => break,
                Err(why) => {
                    self.is_paused = true;
                    self.message = why;
                    break;
                }
            }
        }
        self.refresh();
    }

    /// Brings the screen's state up to date after the game has changed.
    fn refresh(&mut self) {
        while self.session.menu().is_some_and(|menu| menu.forced().is_some()) && self.session.play_on() == Ok(true) {}
        self.menu = self.session.menu();

        if !self.is_waiting_for_bot() {
            self.session.autosave();
        }
        if let Some(notice) = self.session.take_notices().pop() {
            self.message = notice;
        }
        self.tell_story();

        self.reach = crate::play::reach::of(self.game(), self.menu.as_ref());
        self.arrows_move_cursor = false;
        self.focus_on_question();
    }

    /// Puts the cursor on what the question is about, and marks the likeliest answer.
    fn focus_on_question(&mut self) {
        let game = self.game();
        let active = game.activation().map(|turn| Thing::Figure(turn.figure));
        let (Some(menu), Some(question)) = (&self.menu, self.question()) else {
            self.select(None);
            self.look_at(active);
            return;
        };

        let target = game.attack().map(|attack| attack.target);
        let first_option = (!menu.numbered.is_empty()).then_some(0);
        let (piece, option) = match question {
            Question::Turn(id) => (Some(id.into()), None),
            Question::Travel { thing, .. } => (Some(thing), None),
            Question::Surges => (target, self.index_of(game.most_damaging_surge()).or(Some(0))),
            Question::Place(_) => (None, first_option),
            _ => (target.or(active), first_option),
        };

        if let Some(at) = menu.places.first() {
            self.cursor = game.layout().grid.coord(at.anchor);
        }
        self.look_at(piece);
        self.select(option);
    }

    /// Opens a page for new story text or an ending, which would be missed if it only scrolled by in the log.
    fn tell_story(&mut self) {
        let log = self.session.log(false);
        let news = log.get(self.told..).unwrap_or_default();
        self.told = log.len();

        let ending = news
            .iter()
            .position(|line| line.starts_with("*** ") || line.starts_with("Unfinished"));
        let is_story = |line: &String| crate::narration::is_story(line) || line.contains("Not played by Holotable");
        let story: Vec<String> = match ending {
            Some(start) => news[start..].to_vec(),
            None if news.iter().any(is_story) => news
                .iter()
                .filter(|line| is_story(line) || line.starts_with("Event: "))
                .cloned()
                .collect(),
            None => return,
        };

        let lines = crate::narration::unfolded(&story);
        let text = crate::words::joined(lines.iter().map(|line| line.trim_start_matches([' ', '|'])), "\n");
        let title = if ending.is_some() {
            "The mission is over"
        } else {
            "Story"
        };
        self.open(title, &text);
    }

    fn open(&mut self, title: &'static str, text: &str) {
        self.page = Some(Page {
            title,
            text: without_styles(text),
            top: 0,
        });
    }

    fn say(&mut self, text: &str) {
        self.message = escape::one_line(text);
    }

    fn index_of(&self, choice: Option<Choice>) -> Option<usize> {
        self.menu
            .as_ref()?
            .choices()
            .position(|offered| Some(offered) == choice)
    }

    fn choice_at(&self, index: usize) -> Option<Choice> {
        self.menu.as_ref()?.choices().nth(index)
    }

    fn selected_choice(&self) -> Option<Choice> {
        self.choice_at(self.selected?)
    }

    /// Moves the cursor to a thing, unless it is on it already.
    fn look_at(&mut self, thing: Option<Thing>) {
        let game = self.game();
        if let Some(thing) = thing
            && game.in_play(thing)
            && !self.is_under_cursor(thing)
            && let Some(&space) = game.covers(thing).first()
        {
            self.cursor = game.layout().grid.coord(space);
        }
    }

    fn is_under_cursor(&self, thing: Thing) -> bool {
        self.space()
            .is_some_and(|space| self.game().covers(thing).contains(&space))
    }

    /// Picks an option without taking it, and shows what it is about.
    fn select(&mut self, index: Option<usize>) {
        let choice = index.and_then(|index| self.choice_at(index));
        self.selected = index;
        self.forecast = choice.and_then(|choice| forecast(self.game(), choice));
        self.look_at(match choice {
            Some(Choice::Go(at)) => Some(Thing::Space(at.anchor)),
            _ => choice.and_then(about),
        });
    }

    /// The space under the cursor, if the map has one there.
    fn space(&self) -> Option<SpaceId> {
        self.space_at(self.cursor)
    }

    fn space_at(&self, at: Coord) -> Option<SpaceId> {
        let layout = self.game().layout();
        layout.grid.at(at).filter(|&space| layout.contains(space))
    }

    fn figure_here(&self) -> Option<FigureId> {
        let game = self.game();
        game.figure_ids()
            .find(|&id| game.figure(id).on_map() && self.is_under_cursor(id.into()))
    }

    fn answer(&mut self, reply: Result<Reply, String>) {
        match reply {
            Ok(Reply::Played) => self.refresh(),
            Ok(Reply::Rewound(text) | Reply::Switched(text)) => {
                self.told = self.session.log(false).len();
                self.say(&text);
                self.refresh();
            }
            Ok(Reply::Said(text)) | Err(text) => self.say(&text),
            Ok(Reply::Page(title, text)) => self.open(title, &text),
            Ok(Reply::Map) => self.open("Figures", &narration::game_status(self.game())),
            Ok(Reply::Help) => self.open(
                "Help",
                &format!("{}\n{}\n{}", input::KEYS, commands::HELP, self.heading),
            ),
            Ok(Reply::Options) => {}
            Ok(Reply::Quit) => self.is_done = true,
        }
    }
}
