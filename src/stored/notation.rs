//! Each choice by name, as saves and `answer` steps hold it.
//!
//! Files keep these names for ever, so they must not follow the wording of the prompts.

use super::names::{self, group as group_name, thing};
use crate::board::{Coord, Position};
use crate::engine::{Choice, Game, Question, Source};
use crate::model::CardId;
use crate::words;
use std::collections::HashMap;

pub(super) const ACTIVATE: &str = "activate ";
const GO: &str = "go to ";
const MOST_LISTED: usize = 8;

/// What the choice is called at the pending decision. Namesakes are told apart by `#2`, `#3` and so on.
pub(crate) fn name(game: &Game, choice: Choice) -> String {
    // No two places share a name, and listing them takes a search.
    if !matches!(choice, Choice::Go(_))
        && let Some((_, name)) = offers(game).into_iter().find(|(offered, _)| *offered == choice)
    {
        return name;
    }
    unnumbered(game, choice)
}

/// The choice with this name. The error says what is on offer instead.
pub(crate) fn find(game: &Game, name: &str) -> Result<Choice, String> {
    if game.decision().is_none() {
        return Err(format!("\"{name}\" comes after the end of the mission"));
    }

    let offers = offers(game);
    let wanted = words::fold(name);
    if let Some((choice, _)) = offers.iter().find(|(_, offered)| words::fold(offered) == wanted) {
        return Ok(*choice);
    }
    // A place that is not on offer is passed on, since the engine can say why not.
    if let Some(choice) = named_place(game, name) {
        return Ok(choice);
    }

    let mut listed: Vec<String> = offers
        .iter()
        .take(MOST_LISTED)
        .map(|(_, name)| format!("\"{name}\""))
        .collect();
    if offers.len() > MOST_LISTED {
        listed.push(format!("{} more", offers.len() - MOST_LISTED));
    }
    let listed = words::list(listed, "and");
    Err(format!(
        "\"{name}\" is not on offer in round {}; the options are {listed}",
        game.round()
    ))
}

fn named_place(game: &Game, name: &str) -> Option<Choice> {
    let corner = name.strip_prefix(GO)?.split("..").next()?;
    let anchor = game.layout().grid.at(Coord::parse(corner)?)?;
    let ways_round = [false, true].map(|turned| Choice::Go(Position { anchor, turned }));
    ways_round.into_iter().find(|&choice| unnumbered(game, choice) == name)
}

/// Every legal choice, with its name.
pub(crate) fn offers(game: &Game) -> Vec<(Choice, String)> {
    let mut options = Vec::new();
    game.options(&mut options);
    let mut seen = HashMap::<String, usize>::new();
    let numbered = |choice| {
        let name = unnumbered(game, choice);
        let count = seen.entry(words::fold(&name)).or_default();
        *count += 1;
        (choice, if *count == 1 { name } else { format!("{name} #{count}") })
    };
    options.into_iter().map(numbered).collect()
}

/// The name without its `#2`, and spaced as the language reads a quoted text.
fn unnumbered(game: &Game, choice: Choice) -> String {
    let name = raw_name(game, choice);
    let parts = name.split(|c: char| c.is_whitespace() || c.is_control());
    words::joined(parts.filter(|part| !part.is_empty()), " ")
}

fn die_name(game: &Game, index: usize) -> Option<String> {
    let roll = game.current_roll()?;
    let face = roll.dice.get(index)?.face;
    if roll.rolled {
        Some(format!("die {} {}", face.colour, face.number + 1))
    } else {
        Some(format!("die {}", face.colour))
    }
}

fn raw_name(game: &Game, choice: Choice) -> String {
    let question = game.decision().map(|decision| decision.question);
    let card = |id: CardId| game.mission().card(id).full_title();
    let title = |source: Source| &game.rule_index().rule(source.rule).title;
    match (choice, question) {
        (Choice::Done, _) => "done".to_owned(),
        (Choice::Move, _) => "move".to_owned(),
        (Choice::Strain, _) => "strain".to_owned(),
        (Choice::Rest, _) => "rest".to_owned(),
        (Choice::CatchBreath, _) => "recover 1 strain".to_owned(),
        (Choice::Activate(id), _) => format!("{ACTIVATE}{}", thing(game, id.into())),
        (Choice::Attack { target, weapon }, _) => {
            let with = weapon.map(|held| format!(" with {}", card(game.held()[held.index()].card)));
            format!("attack {}{}", thing(game, target), with.unwrap_or_default())
        }
        (Choice::Interact { thing: object, rule }, _) => {
            let label = rule.map(|source| format!(": {}", title(source)));
            format!("interact with {}{}", thing(game, object), label.unwrap_or_default())
        }
        (Choice::Use(source), _) => {
            let bearer = source.bearer.filter(|_| matches!(question, Some(Question::Ability)));
            let by = bearer.map(|id| format!(" by {}", thing(game, id.into())));
            format!("use {}{}", title(source), by.unwrap_or_default())
        }
        (Choice::Go(at), Some(Question::Turn(id))) => {
            format!("{GO}{}", names::position(game, at, id.into()))
        }
        (Choice::Go(at), Some(Question::Place(piece) | Question::Travel { thing: piece, .. })) => {
            format!("{GO}{}", names::position(game, at, piece))
        }
        (Choice::Go(at), _) => format!("{GO}{}", game.layout().grid.coord(at.anchor)),
        (Choice::Option(index), Some(Question::Choose { options, .. })) => {
            format!(
                "choose {}",
                options.get(usize::from(index)).map_or("", |option| &option.label)
            )
        }
        (Choice::Option(index), _) => format!("choose {index}"),
        (Choice::Thing(picked), _) => format!("pick {}", thing(game, picked)),
        (Choice::Die(index), _) => die_name(game, index.into()).unwrap_or_else(|| "die".to_owned()),
        (Choice::Colour(colour), _) => format!("colour {colour}"),
        (Choice::Number(wave), Some(Question::WhichWave)) => format!("wave {}", u16::from(wave) + 1),
        (Choice::Number(cards), Some(Question::Strain(..))) => format!("discard {cards}"),
        (Choice::Number(number), _) => format!("convert {number}"),
        (Choice::Surge(index), _) => {
            let surge = game.attack().and_then(|attack| attack.surges.get(usize::from(index)));
            surge
                .map(|(surge, _)| format!("surge {}: {}", surge.cost, surge.text))
                .unwrap_or_default()
        }
        (Choice::Attribute(attribute), _) => format!("test {attribute}"),
        (Choice::Condition(id), _) => format!("lose {}", game.mission().catalog.condition_name(id)),
        (Choice::Token(holder, kind), _) => format!(
            "token {} of {}",
            game.mission().catalog.token_name(kind),
            thing(game, holder)
        ),
        (Choice::Card(id), _) => format!("card {}", card(id)),
        (Choice::Deploy(group), _) => format!("deploy {}", group_name(game, group)),
        (Choice::Reinforce(group), _) => format!("reinforce {}", group_name(game, group)),
        (Choice::Side(side), _) => format!("initiative {side}"),
        (Choice::Zone(zone), _) => format!("zone {}", game.mission().map.zones[usize::from(zone)].name),
        (Choice::Group(group), _) => format!("group {}", group_name(game, group)),
        (Choice::Attach(held), _) => format!("attach {}", card(game.held()[held.index()].card)),
    }
}
