//! Typed commands, which are the same in both front ends.

use super::answer::{self, TypedAnswer};
use super::menu::Menu;
use super::session::Session;
use super::{hint, pages};
use crate::engine::Refusal;
use crate::narration::names;
use crate::words;

pub(crate) const HELP: &str = "\
Answer with an option's number, or with words from it. During a figure's turn:
  move E5        go there by the cheapest path, taking move actions as needed
  attack G3      attack what stands there; a mark such as S1a or a name works too
  odds [G3]      the exact odds of that attack, or of each that can be made
  interact F7    open a door, take a crate or use an object there; with no space, whatever is next to you
  use NAME       take a special action
  rest, strain   rest, or take 1 strain for 1 movement point
  end            end the activation
At any time:
  map            draw the map and list the figures
  options        list the options again
  done, no       decline
  objectives     how the mission is won and lost, and its rules
  card WORDS     look up a card, or the cards of a figure
  sight [E5]     the figures in sight from there
  hint           what the expert would do
  undo           take back your last choice
  save [FILE]    save now, and from now on
  quit           leave the game
For the mission's author:
  author         turn author mode on or off; it shows the secrets
  secrets        the hand, the reserves, what is hidden, and the events
  do EFFECT      run an effect, as in `do increase threat by 4`
  playtest [FILE]  write the game so far as a playtest block
";

const NOT_ASKED: &str = "Nothing is being asked of you.";

/// What a front end should show after a command.
pub(crate) enum Reply {
    /// The game has moved on.
    Played,
    /// The game has gone back. The text says what was undone.
    Rewound(String),
    /// Author mode has been turned on or off.
    Switched(String),
    /// An answer of one line.
    Said(String),
    /// A title, and a longer text.
    Page(&'static str, String),
    Map,
    Options,
    Help,
    Quit,
}

impl Session {
    /// Carries out a typed line. The error is a sentence for the player.
    pub(crate) fn run_command(&mut self, line: &str) -> Result<Reply, String> {
        let menu = self.menu();
        let asked = || menu.as_ref().ok_or(NOT_ASKED);
        let (verb, rest) = answer::split_verb(line);
        let file_name = Some(rest.trim_matches('"')).filter(|name| !name.is_empty());

        // An option such as "Save the prisoner" is not a command.
        if let Some(menu) = &menu
            && !rest.is_empty()
            && menu
                .numbered
                .iter()
                .any(|option| words::fold(&option.label).starts_with(&words::fold(line)))
        {
            return self.answer(menu, line);
        }

        Ok(match (words::fold(verb).as_str(), rest) {
            ("quit" | "exit", "") => Reply::Quit,
            ("help" | "?", "") => Reply::Help,
            ("undo", "") => Reply::Rewound(self.undo()?),
            ("hint", "") => Reply::Said(self.hint()?.text),
            ("objectives" | "objective" | "briefing" | "rules" | "goals", "") => {
                Reply::Page("Objectives", self.objectives_page())
            }
            ("card" | "cards", _) => Reply::Page("Cards", self.cards_page(rest)?),
            ("odds", _) => Reply::Page("Odds", pages::odds_page(self.view(), asked()?, rest)?),
            ("sight", _) => Reply::Said(pages::sight_page(self.view(), rest)?),
            ("save", _) => Reply::Said(format!("Saved as {}.", self.store.save(self.record(), file_name)?)),
            ("author", "") => Reply::Switched(self.author_command()?),
            ("secrets", "") if self.shows_secrets() => Reply::Page("Secrets", self.secrets_page()),
            ("secrets", "") | ("do" | "playtest", _) if !self.is_author() => {
                return Err("That is for author mode. Type `author` to turn it on.".to_owned());
            }
            ("do", "") => return Err("Say what, as in `do increase threat by 4`.".to_owned()),
            ("do", _) => self.run_effect(rest).map(|()| Reply::Played)?,
            ("playtest", _) => Reply::Said(self.write_playtest(file_name)?),
            _ => self.answer(asked()?, line)?,
        })
    }

    fn answer(&mut self, menu: &Menu, line: &str) -> Result<Reply, String> {
        let played = match answer::read(self.game(), self.view(), menu, line)? {
            TypedAnswer::Choose(choice) => self.choose(choice),
            TypedAnswer::Walk(figure, goal) => self.walk(figure, goal),
            TypedAnswer::Map => return Ok(Reply::Map),
            TypedAnswer::Options => return Ok(Reply::Options),
        };
        played.map(|()| Reply::Played).map_err(|why| self.refused(why))
    }

    fn author_command(&mut self) -> Result<String, String> {
        if !self.may_author {
            return Err("With two people playing, author mode needs `--author` at the start.".to_owned());
        }

        self.switch_author_mode();
        let state = if self.is_author() {
            "on, with `secrets`, `do EFFECT` and `playtest`"
        } else {
            "off"
        };
        Ok(format!("Author mode is {state}."))
    }

    pub(crate) fn refused(&self, refusal: Refusal) -> String {
        format!("That is not allowed: {}.", names::refusal(self.game(), refusal))
    }

    pub(crate) fn hint(&self) -> Result<hint::Hint, String> {
        let prompt = self.game().prompt().filter(|_| self.menu().is_some());
        let hint = prompt.and_then(|prompt| hint::hint(&prompt, self.seed));
        hint.ok_or_else(|| NOT_ASKED.to_owned())
    }
}
