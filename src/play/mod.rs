//! A game at a terminal or through a pipe, line by line.

mod command;
mod menu;

use crate::board::SpaceId;
use crate::bots::{Player, Strategy};
use crate::engine::{Choice, Decision, FigureId, Game, Question};
use crate::model::Side;
use crate::render::{self, names};
use command::Command;
use menu::Menu;
use std::io::{self, BufRead, Read, Write};

/// Far longer than any command.
const LONGEST_LINE: u64 = 4096;

pub(crate) struct Session<'t, 'io> {
    game: Game<'t>,
    /// By side. A person has none.
    players: [Option<Player>; 2],
    /// The reader may know what only the Imperial player does.
    secrets: bool,
    input: &'io mut dyn BufRead,
    output: &'io mut dyn Write,
    /// Piped commands are shown, as typed ones would be.
    echo: bool,
    /// The figure for whose turn the map was last drawn.
    drawn_for: Option<(FigureId, i32, u8)>,
}

impl<'t, 'io> Session<'t, 'io> {
    /// `strategies` is by side, with none for a person.
    pub(crate) fn new(
        game: Game<'t>,
        strategies: [Option<Strategy>; 2],
        seed: u64,
        input: &'io mut dyn BufRead,
        output: &'io mut dyn Write,
        echo: bool,
    ) -> Self {
        let players =
            Side::PLAYERS.map(|side| strategies[side as usize].map(|strategy| Player::new(strategy, side, seed)));
        let secrets = strategies[Side::Rebel as usize].is_some();
        Self { game, players, secrets, input, output, echo, drawn_for: None }
    }

    pub(crate) fn run(&mut self) -> io::Result<()> {
        loop {
            self.narrate()?;
            let Some(&decision) = self.game.decision() else { return Ok(()) };
            let side = decision.side.unwrap_or(Side::Imperial).player();
            if let Some(player) = &mut self.players[side as usize] {
                let played = player.play(&mut self.game);
                played.map_err(|refusal| {
                    io::Error::other(format!("the bot is stuck: {}", names::refusal(&self.game, refusal)))
                })?;
            } else if !self.ask(decision, side)? {
                return writeln!(self.output, "\nThe game was left unfinished in round {}.", self.game.round);
            }
        }
    }

    fn narrate(&mut self) -> io::Result<()> {
        let reports = self.game.take_reports();
        write!(self.output, "{}", render::narrate(&self.game, &reports, self.secrets))
    }

    fn draw(&mut self, menu: &Menu, side: Side) -> io::Result<()> {
        let secrets = self.secrets || side == Side::Imperial;
        write!(
            self.output,
            "\n{}{}",
            render::game_map(&self.game, secrets, &menu.reachable),
            render::game_status(&self.game, secrets)
        )
    }

    /// Asks until the game has moved on. Says whether the player is still there.
    fn ask(&mut self, decision: Decision<'t>, side: Side) -> io::Result<bool> {
        let menu = Menu::new(&self.game, decision.question);
        if let Some(only) = menu.forced() {
            return Ok(self.game.apply(only).is_ok());
        }
        let turn =
            self.game.activation.as_ref().map(|turn| {
                (turn.figure, self.game.round, self.game.group(self.game.figure(turn.figure).group).tokens)
            });
        let wants_map = match decision.question {
            Question::Turn(_) => self.drawn_for != turn && self.drawn_for.is_some(),
            Question::Activate | Question::Travel { .. } | Question::Place(_) | Question::Point(_) => true,
            _ => false,
        };
        // The map drawn for picking a figure serves for the start of its turn too.
        self.drawn_for = match decision.question {
            Question::Activate => None,
            Question::Turn(_) => turn,
            _ => self.drawn_for,
        };
        if wants_map {
            self.draw(&menu, side)?;
        }
        write!(self.output, "\n{}", menu.text)?;
        loop {
            let Some(line) = self.read_line(side)? else { return Ok(false) };
            let refusal = match command::read(&self.game, &menu, &line) {
                Ok(Command::Quit) => return Ok(false),
                Ok(Command::Choose(choice)) => self.game.apply(choice).err(),
                Ok(Command::Walk(figure, goal)) => self.walk(figure, goal).err(),
                Ok(Command::Help) => {
                    write!(self.output, "{}", command::HELP)?;
                    continue;
                }
                Ok(Command::Map) => {
                    self.draw(&menu, side)?;
                    write!(self.output, "\n{}", menu.text)?;
                    continue;
                }
                Ok(Command::Options) => {
                    write!(self.output, "{}", menu.text)?;
                    continue;
                }
                Err(complaint) => {
                    writeln!(self.output, "{}", render::one_line(&complaint))?;
                    continue;
                }
            };
            match refusal {
                Some(refusal) => {
                    writeln!(self.output, "That is not allowed: {}.", names::refusal(&self.game, refusal))?
                }
                None => return Ok(true),
            }
        }
    }

    /// Takes as many move actions as the way needs.
    fn walk(&mut self, figure: FigureId, goal: SpaceId) -> Result<(), crate::engine::Refusal> {
        let mut choice = self.game.towards(figure, goal)?;
        loop {
            self.game.apply(choice)?;
            let still_moving = choice == Choice::Move
                && matches!(self.game.decision(), Some(Decision { question: Question::Turn(id), .. }) if *id == figure);
            match self.game.towards(figure, goal) {
                Ok(next) if still_moving => choice = next,
                _ => return Ok(()),
            }
        }
    }

    fn read_line(&mut self, side: Side) -> io::Result<Option<String>> {
        write!(self.output, "{side}> ")?;
        self.output.flush()?;
        let mut bytes = Vec::new();
        if (&mut *self.input).take(LONGEST_LINE).read_until(b'\n', &mut bytes)? == 0 {
            return Ok(None);
        }
        if !bytes.ends_with(b"\n") {
            self.input.skip_until(b'\n')?;
        }
        let line =
            String::from_utf8_lossy(&bytes).trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}').to_owned();
        if self.echo {
            writeln!(self.output, "{}", render::one_line(&line))?;
        }
        Ok(Some(line))
    }
}
