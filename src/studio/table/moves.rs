//! What each click or typed line does to a game.

use super::Table;
use crate::board::{Coord, SpaceId};
use crate::engine::{Choice, Thing};
use crate::narration;
use crate::play::Session;
use crate::play::commands::{self, Reply};
use crate::play::menu::about;

#[derive(serde::Deserialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
#[serde(tag = "do", rename_all = "kebab-case")]
pub(in crate::studio) enum Move {
    Choose {
        option: usize,
    },
    /// A click on the map.
    Point {
        at: Coord,
    },
    /// Any of the commands of `holotable play`.
    Type {
        line: String,
    },
    Hint,
    /// Lets a bot play until there is something new to see, or else until a person is asked.
    Advance {
        hurry: bool,
    },
    TakeSeat,
    Playtest,
}

impl Table {
    /// The error is a sentence for the player.
    pub(super) fn make(&mut self, request: Move) -> Result<(), String> {
        let marked = self.marked.take();
        self.hinted = None;
        if self.session.hand_over().is_some() && !matches!(request, Move::TakeSeat) {
            return Err("The other player must take the seat first.".to_owned());
        }

        match request {
            Move::Choose { option } => self.choose(option),
            Move::Point { at } => self.point(at, marked),
            Move::Type { line } => self.type_in(&line),
            Move::Hint => self.hint(),
            Move::Advance { hurry } => self.advance(hurry),
            Move::TakeSeat => {
                self.session.take_seat();
                Ok(())
            }
            Move::Playtest if self.session.is_author() => {
                self.page = Some(("Playtest".to_owned(), self.session.playtest().0));
                Ok(())
            }
            Move::Playtest => Err("That is for author mode.".to_owned()),
        }
    }

    fn choose(&mut self, option: usize) -> Result<(), String> {
        let choice = self.session.menu().and_then(|menu| menu.choices().nth(option));
        self.take(choice.ok_or("That is no longer on offer.")?)
    }

    fn take(&mut self, choice: Choice) -> Result<(), String> {
        self.session.choose(choice).map_err(|why| self.session.refused(why))
    }

    /// What spends an action is only marked by the first click, so that its odds can be seen.
    fn point(&mut self, at: Coord, marked: Option<usize>) -> Result<(), String> {
        let game = self.session.view();
        let (Some(menu), Some(space)) = (self.session.menu(), game.layout().grid.at(at)) else {
            return Ok(());
        };
        if let Some(place) = menu.place_over(game, space) {
            return self.take(Choice::Go(place));
        }

        let options = self.options_at(space);
        let is_attack = |option: usize| matches!(menu.numbered[option].choice, Choice::Attack { .. });
        match (marked.filter(|it| options.contains(it)), options.as_slice()) {
            (Some(marked), _) => self.choose(marked),
            (None, &[only]) if menu.turn.is_none() && !is_attack(only) => self.choose(only),
            (None, &[first, ..]) => {
                self.marked = Some(first);
                Ok(())
            }
            (None, []) => match (menu.turn, game.occupant(space).figure()) {
                (Some(active), Some(other)) if game.figure(other).side != game.figure(active).side => {
                    self.type_in(&format!("attack {at}"))
                }
                (Some(_), None) => self.type_in(&format!("move {at}")),
                (Some(active), Some(other)) if active != other => self.type_in(&format!("move {at}")),
                (_, Some(_)) => self.type_in(&format!("card {at}")),
                (None, None) => Ok(()),
            },
        }
    }

    /// The options that are about what is on a space. In a turn, a space that can be walked to is for walking to.
    fn options_at(&self, space: SpaceId) -> Vec<usize> {
        let game = self.session.view();
        let Some(menu) = self.session.menu() else {
            return Vec::new();
        };

        let is_in_reach = crate::play::reach::of(game, Some(&menu))[space.index()].is_some();
        let is_meant = |thing: Thing| game.covers(thing).contains(&space) && (thing.figure().is_some() || !is_in_reach);
        let options = menu.choices().enumerate();
        options
            .filter(|&(_, choice)| about(choice).is_some_and(is_meant))
            .map(|it| it.0)
            .collect()
    }

    fn type_in(&mut self, line: &str) -> Result<(), String> {
        let plain = |text: &str| anstream::adapter::strip_str(text).to_string();
        match self.session.run_command(line.trim())? {
            Reply::Played | Reply::Options | Reply::Quit => {}
            Reply::Rewound(text) | Reply::Switched(text) | Reply::Said(text) => self.said.push(text),
            Reply::Page(title, text) => self.page = Some((title.to_owned(), plain(&text))),
            Reply::Map => self.page = Some(("Figures".to_owned(), narration::game_status(self.session.view()))),
            Reply::Help => self.page = Some(("Commands".to_owned(), commands::HELP.to_owned())),
        }
        Ok(())
    }

    fn hint(&mut self) -> Result<(), String> {
        let hint = self.session.hint()?;
        self.marked = self
            .session
            .menu()
            .and_then(|menu| menu.choices().position(|it| it == hint.first));
        if let Choice::Go(place) = hint.first {
            self.hinted = Some(self.session.view().layout().grid.coord(place.anchor));
        }
        self.said.push(hint.text);
        Ok(())
    }

    fn advance(&mut self, hurry: bool) -> Result<(), String> {
        let lines = |session: &Session| session.log(session.shows_secrets()).len();
        let before = lines(&self.session);
        while self.session.play_on()? {
            let game = self.session.game();
            let is_news = lines(&self.session) > before && game.current_roll().is_none() && !game.is_setting_up();
            if is_news && !hurry {
                break;
            }
        }
        Ok(())
    }
}
