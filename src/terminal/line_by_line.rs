//! A game line by line, at a terminal or through a pipe.

use super::without_styles;
use crate::engine::{FigureId, Question};
use crate::escape;
use crate::model::Side;
use crate::narration::{self, names};
use crate::play::Session;
use crate::play::commands::{self, Reply};
use crate::play::menu::Menu;
use std::io::{self, BufRead, Read, Write};

/// The most bytes that are read of one line, which is far more than any command needs.
const LONGEST_LINE: u64 = 4096;

/// Where the game is read from and written to.
pub(crate) struct Streams<'io> {
    pub input: &'io mut dyn BufRead,
    pub output: &'io mut dyn Write,
    /// Clears the terminal that a person is typing at. It is absent for piped commands, which are echoed instead, and
    /// never asked to pass the keyboard.
    pub wipe: Option<fn() -> io::Result<()>>,
    pub ascii: bool,
}

pub(crate) struct LineByLine<'s, 'io> {
    session: &'s mut Session,
    streams: Streams<'io>,
    /// For each side, how many lines of its log have been printed.
    told: [usize; 2],
    /// The turn for which the map was last drawn.
    drawn_for: Option<TurnKey>,
}

/// Tells one activation from every other in a game.
#[derive(Clone, Copy, PartialEq)]
struct TurnKey {
    figure: FigureId,
    round: i32,
    /// The group's activation tokens. A figure that activates twice in a round has fewer the second time.
    tokens: u8,
}

impl<'s, 'io> LineByLine<'s, 'io> {
    pub(crate) fn new(session: &'s mut Session, streams: Streams<'io>) -> Self {
        // A game that is resumed is told from the start of its round.
        let start_of_round = |reader| {
            log_of(session, reader)
                .iter()
                .rposition(|line| line.starts_with("=== "))
        };
        let mut told = [0; 2];
        if session.game().round() > 1 {
            told = Side::PLAYERS.map(|reader| start_of_round(reader).unwrap_or(0));
        }
        Self {
            session,
            streams,
            told,
            drawn_for: None,
        }
    }

    pub(crate) fn run(&mut self) -> io::Result<()> {
        loop {
            while self.session.play_on().map_err(io::Error::other)? {}
            let is_there = self.hand_over()?;
            self.session.autosave();
            self.narrate()?;

            let (Some(menu), Some(side)) = (self.session.menu(), self.session.side()) else {
                return Ok(());
            };
            if !is_there || !self.ask(&menu, side)? {
                return self.print(&format!("\n{}\n", self.session.last_line()));
            }
        }
    }

    fn print(&mut self, text: &str) -> io::Result<()> {
        if self.streams.ascii {
            self.streams.output.write_all(super::to_ascii(text).as_bytes())
        } else {
            self.streams.output.write_all(text.as_bytes())
        }
    }

    fn print_line(&mut self, text: &str) -> io::Result<()> {
        self.print(&(escape::one_line(text) + "\n"))
    }

    fn is_piped(&self) -> bool {
        self.streams.wipe.is_none()
    }

    /// Prints the notices, and the lines of the log that the reader has not seen.
    fn narrate(&mut self) -> io::Result<()> {
        for notice in self.session.take_notices() {
            self.print(&format!("{notice}\n"))?;
        }

        let reader = if self.session.game().skirmish().is_some() {
            self.session.viewer()
        } else if self.session.shows_secrets() {
            Side::Imperial
        } else {
            Side::Rebel
        };
        let log = log_of(self.session, reader);
        let unseen = log.iter().skip(self.told[reader as usize]);
        let news: String = unseen.map(|line| format!("{line}\n")).collect();
        self.told[reader as usize] = log.len();

        // Only two people at a terminal each catch up on their own log.
        if !self.session.has_two_people() || self.is_piped() {
            self.skip_log();
        }
        self.print(&news)
    }

    fn skip_log(&mut self) {
        self.told = Side::PLAYERS.map(|reader| log_of(self.session, reader).len());
    }

    /// Clears away what the Imperial player has seen before a Rebel looks. Returns whether anyone is still there.
    fn hand_over(&mut self) -> io::Result<bool> {
        let is_rebel_after_imperial = self.session.side() == Some(Side::Rebel) && self.session.seat() == Side::Imperial;
        let side = match self.session.hand_over() {
            Some(side) => side,
            None if is_rebel_after_imperial => Side::Rebel,
            None => return Ok(true),
        };

        if let Some(wipe) = self.streams.wipe {
            self.session.autosave();
            self.streams.output.flush()?;
            if side == Side::Rebel || self.session.game().skirmish().is_some() {
                wipe()?;
            }

            let player = names::army(self.session.game().lineup(), side);
            let typed = self.read_line(&format!("\nPass the keyboard to {player}, then press Enter. "))?;
            if typed.is_none() {
                return Ok(false);
            }
        }
        self.session.take_seat();
        Ok(true)
    }

    fn draw(&mut self, menu: &Menu) -> io::Result<()> {
        let view = self.session.view();
        self.print(&format!(
            "\n{}{}",
            narration::game_map(view, &menu.reachable),
            narration::game_status(view)
        ))
    }

    /// Whether to draw the map before the pending question. It also remembers which turn the map was drawn for.
    fn wants_map(&mut self) -> bool {
        let game = self.session.game();
        match self.session.question() {
            Some(Question::Activate) => {
                self.drawn_for = None;
                true
            }
            Some(Question::Turn(_)) => {
                let turn = game.activation().map(|turn| TurnKey {
                    figure: turn.figure,
                    round: game.round(),
                    tokens: game.group(game.figure(turn.figure).group).tokens,
                });
                // The map drawn for picking a figure serves for the start of its turn too.
                let is_new_turn = self.drawn_for.is_some() && self.drawn_for != turn;
                self.drawn_for = turn;
                is_new_turn
            }
            Some(Question::Travel { .. } | Question::Place(_) | Question::Point(_) | Question::Zone) => true,
            _ => false,
        }
    }

    /// Asks until the game has changed. Returns whether the player is still there.
    fn ask(&mut self, menu: &Menu, side: Side) -> io::Result<bool> {
        if self.wants_map() {
            self.draw(menu)?;
        }
        self.print(&format!("\n{}", menu.text))?;

        loop {
            let Some(line) = self.read_line(&format!("{side}> "))? else {
                return Ok(false);
            };
            match self.session.run_command(&line) {
                Ok(Reply::Quit) => return Ok(false),
                Ok(Reply::Played) => return Ok(true),
                Ok(Reply::Rewound(text) | Reply::Switched(text)) => {
                    self.skip_log();
                    self.print_line(&text)?;
                    return Ok(true);
                }
                Ok(Reply::Said(text)) | Err(text) => self.print_line(&text)?,
                Ok(Reply::Page(_, text)) => self.print(&format!("{}\n", without_styles(&text).trim_end()))?,
                Ok(Reply::Help) => self.print(commands::HELP)?,
                Ok(Reply::Options) => self.print(&menu.text)?,
                Ok(Reply::Map) => {
                    self.draw(menu)?;
                    self.print(&format!("\n{}", menu.text))?;
                }
            }
        }
    }

    fn read_line(&mut self, prompt: &str) -> io::Result<Option<String>> {
        self.print(prompt)?;
        self.streams.output.flush()?;

        let line = read_line(self.streams.input)?;
        if let Some(line) = &line
            && self.is_piped()
        {
            self.print_line(line)?;
        }
        Ok(line)
    }
}

/// In a campaign the Imperial player reads the secrets. The two players of a skirmish read the same log.
fn log_of(session: &Session, reader: Side) -> &[String] {
    let is_skirmish = session.game().skirmish().is_some();
    session.log(if is_skirmish {
        session.shows_secrets()
    } else {
        reader == Side::Imperial
    })
}

/// Reads what a player has typed, trimmed. Returns `None` at the end of the input.
pub(crate) fn read_line(input: &mut dyn BufRead) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    if (&mut *input).take(LONGEST_LINE).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }

    let line = String::from_utf8_lossy(&bytes);
    let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    Ok(Some(crate::syntax::straightened(line).into_owned()))
}
