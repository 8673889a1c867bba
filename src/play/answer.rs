//! Reads a typed answer to a decision: an option's number, some of its words, or a command such as `attack G3`.

use super::lookup::{self, answers_to};
use super::menu::{Menu, about};
use crate::board::{Coord, SpaceId};
use crate::engine::{Choice, FigureId, Game, Refusal, Thing, View};
use crate::narration::names;
use crate::words;

const FILLER_WORDS: [&str; 4] = ["to ", "with ", "at ", "the "];
/// Outside a figure's turn these add nothing, so `place E5` is read as `E5`.
const OPTIONAL_VERBS: [&str; 5] = ["move", "attack", "activate", "place", "pick"];
/// Refusals that say little, the least telling first.
const VAGUE_REFUSALS: [Refusal; 4] = [
    Refusal::NothingToDo,
    Refusal::NotHostile,
    Refusal::NotAttackable,
    Refusal::NotAdjacent,
];
const LONGEST_QUOTE: usize = 40;

pub(super) enum TypedAnswer {
    Choose(Choice),
    Walk(FigureId, SpaceId),
    Map,
    Options,
}

/// What a typed line was understood as. The error is a sentence for the player.
type Reading = Result<TypedAnswer, String>;

/// Words are matched against the player's `view`. The `game` itself only says what the rules allow.
pub(super) fn read(game: &Game, view: &View, menu: &Menu, line: &str) -> Reading {
    let line = words::fold(line);
    if let Some(reading) = by_number_or_keyword(menu, &line) {
        return reading;
    }

    let (verb, mut rest) = split_verb(&line);
    for filler in FILLER_WORDS {
        rest = rest.strip_prefix(filler).unwrap_or(rest);
    }

    if let Some(figure) = menu.turn {
        let command = TurnCommand {
            game,
            view,
            figure,
            verb,
            rest,
        };
        return command.read().unwrap_or_else(|| by_words(menu, &line));
    }
    let object = if OPTIONAL_VERBS.contains(&verb) && !rest.is_empty() {
        rest
    } else {
        &line
    };
    by_place(view, menu, object).unwrap_or_else(|| by_words(menu, object))
}

/// The first word of a line, and the rest of it.
pub(super) fn split_verb(line: &str) -> (&str, &str) {
    let (verb, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (verb, rest.trim())
}

fn by_number_or_keyword(menu: &Menu, line: &str) -> Option<Reading> {
    if let Ok(number) = line.parse::<usize>() {
        return Some(match menu.numbered.get(number.wrapping_sub(1)) {
            Some(option) => Ok(TypedAnswer::Choose(option.choice)),
            None => Err(format!("There is no option {number}. Type `options` to see them.")),
        });
    }

    let can_decline = menu.choices().any(|choice| choice == Choice::Done);
    let is_yes_or_no = can_decline && menu.numbered.len() == 2 && menu.places.is_empty();
    Some(match line {
        "map" | "look" | "status" => Ok(TypedAnswer::Map),
        "" | "options" => Ok(TypedAnswer::Options),
        "no" | "n" if menu.turn.is_some() => {
            Err("Nothing is being asked. Type `end` to end the activation.".to_owned())
        }
        "done" | "no" | "n" | "end" | "pass" | "skip" => {
            if can_decline {
                Ok(TypedAnswer::Choose(Choice::Done))
            } else {
                Err("This choice cannot be declined. Type `options` to see it again.".to_owned())
            }
        }
        "yes" | "y" if is_yes_or_no => Ok(TypedAnswer::Choose(menu.numbered[0].choice)),
        _ => return None,
    })
}

/// A line that was typed during a figure's turn.
struct TurnCommand<'a> {
    game: &'a Game<'a>,
    view: &'a View<'a>,
    figure: FigureId,
    verb: &'a str,
    rest: &'a str,
}

impl TurnCommand<'_> {
    /// Returns `None` if the verb is not a command.
    fn read(&self) -> Option<Reading> {
        let Self {
            game,
            figure,
            verb,
            rest,
            ..
        } = *self;
        Some(match verb {
            "move" | "m" if rest.is_empty() => self.action(Choice::Move),
            "move" | "m" | "go" => self
                .walk_to(rest)
                .unwrap_or_else(|| Err("Say where, as in `move E5`.".to_owned())),
            "rest" => self.action(Choice::Rest),
            "strain" => self.action(Choice::Strain),
            "attack" | "a" | "shoot" => self.act_on_one(|target| game.attack_on(figure, target, None)),
            "interact" | "i" | "open" => self.act_on_one(|thing| game.interaction_with(figure, thing, |_| false)),
            "use" | "u" | "remove" => self.special_action(),
            _ if rest.is_empty() => self.walk_to(verb)?,
            _ => return None,
        })
    }

    fn action(&self, choice: Choice) -> Reading {
        self.game
            .check_turn(self.figure, choice)
            .map_err(|why| self.refused(why))?;
        Ok(TypedAnswer::Choose(choice))
    }

    fn special_action(&self) -> Reading {
        let is_named = |source| {
            let label = names::label(self.view, source).unwrap_or(names::UNKNOWN_ACTION);
            words::fold(label).contains(self.rest)
        };
        let choice = self.game.special_action(self.figure, is_named);
        choice.map(TypedAnswer::Choose).map_err(|why| self.refused(why))
    }

    /// Returns `None` if the text is not the address of a space.
    fn walk_to(&self, text: &str) -> Option<Reading> {
        Some(lookup::space(self.game, text)?.and_then(|goal| {
            self.game.towards(self.figure, goal).map_err(|why| self.refused(why))?;
            Ok(TypedAnswer::Walk(self.figure, goal))
        }))
    }

    /// Tries the action on each thing that the line could mean. It must be legal on exactly one.
    fn act_on_one(&self, attempt: impl Fn(Thing) -> Result<Choice, Refusal>) -> Reading {
        let mut legal = Vec::new();
        let mut refusals = Vec::new();
        for thing in lookup::things(self.view, self.rest) {
            match attempt(thing) {
                Ok(choice) => legal.push(choice),
                Err(why) => refusals.push(why),
            }
        }

        match *legal.as_slice() {
            [only] => Ok(TypedAnswer::Choose(only)),
            [] => Err(self.why_none(refusals)),
            _ => Err("That could mean several things. Give a space or an option's number.".to_owned()),
        }
    }

    fn why_none(&self, refusals: Vec<Refusal>) -> String {
        if self.rest.is_empty() {
            return match refusals.into_iter().find(|&why| !is_about_reach(why)) {
                Some(why) => self.refused(why),
                None => format!("There is nothing to {} from here.", self.verb),
            };
        }

        let vagueness = |why: &Refusal| VAGUE_REFUSALS.iter().rev().position(|vague| vague == why);
        match (refusals.into_iter().min_by_key(vagueness), Coord::parse(self.rest)) {
            (Some(why), _) => self.refused(why),
            (None, Some(at)) => format!("There is nothing at {at}."),
            (None, None) => format!("Nothing here is called `{}`.", self.rest),
        }
    }

    fn refused(&self, refusal: Refusal) -> String {
        let name = words::capitalised(&names::figure(self.view, self.figure));
        format!("{name} cannot do that: {}.", names::refusal(self.game, refusal))
    }
}

/// Whether a refusal says only that this is the wrong thing, or is too far off.
fn is_about_reach(refusal: Refusal) -> bool {
    VAGUE_REFUSALS.contains(&refusal) || matches!(refusal, Refusal::NotInSight | Refusal::AlreadyOpen)
}

/// Finds the option at a space, or about the figure with a mark. Returns `None` if the text names neither.
fn by_place(game: &Game, menu: &Menu, text: &str) -> Option<Reading> {
    let is_named = |&choice: &Choice| about(choice).is_some_and(|thing| answers_to(game, thing, text));
    let named: Vec<Choice> = menu.choices().filter(is_named).collect();
    if let [only] = *named.as_slice() {
        return Some(Ok(TypedAnswer::Choose(only)));
    }

    let space = menu.piece.and(lookup::space(game, text))?;
    Some(space.and_then(|space| match menu.place_over(game, space) {
        Some(at) => Ok(TypedAnswer::Choose(Choice::Go(at))),
        None => Err(format!(
            "{} is too far, in the way of something, or taken. `map` stars the spaces that will do.",
            text.to_uppercase()
        )),
    }))
}

fn by_words(menu: &Menu, text: &str) -> Reading {
    let is_match = |&index: &usize| lookup::has_every_word(&menu.numbered[index].label, text);
    let matching: Vec<usize> = (0..menu.numbered.len()).filter(is_match).collect();

    let quoted: String = text.chars().take(LONGEST_QUOTE).collect();
    match matching.as_slice() {
        [only] => Ok(TypedAnswer::Choose(menu.numbered[*only].choice)),
        [] => Err(format!(
            "`{quoted}` is not a command or an option here. Type `options` or `help`."
        )),
        several => {
            let numbers = words::list(several.iter().map(|index| index + 1), "or");
            Err(format!("`{quoted}` could mean option {numbers}."))
        }
    }
}
