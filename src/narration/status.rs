//! How a game stands: its figures, objects, counters and scores.

use super::{names, pieces, skirmish};
use crate::columns::{flush_left, width};
use crate::engine::{FigureId, Game, Held, Holder, Thing, View, Zone};
use crate::escape::harmless;
use crate::model::{ConditionId, Deck, Sort, Stat, VariableId};
use crate::words::{capitalised, count};

/// The round, each figure on the map, the objects, and the counters.
pub(crate) fn game_status(game: &View) -> String {
    let mut text = format!("Round {}", game.round());
    if game.mission().has_threat() {
        text += &format!(", threat {}", game.threat());
    }
    text.push('\n');

    let on_map = || game.figure_ids().filter(|&id| game.figure(id).on_map());
    let tag_width = 1 + on_map().map(|id| width(&names::tag(game, id))).fold(3, usize::max);
    for id in on_map() {
        let name = capitalised(&names::located(game, id.into()));
        let facts = figure_facts(game, id).join(", ");
        let tag = names::tag(game, id);
        text += &format!("  {}{} {facts}\n", flush_left(&tag, tag_width), flush_left(&name, 32));
    }

    let lists = [
        ("On the map", objects(game)),
        ("Counters", counters(game)),
        ("Imperial hand", imperial_hand(game)),
    ];
    for (heading, items) in lists {
        if !items.is_empty() {
            text += &format!("  {heading}: {}\n", items.join(", "));
        }
    }

    for (_, lines) in skirmish::standings(game) {
        text += &format!("  {}\n", lines.join("\n    "));
    }
    harmless(&text)
}

/// The objects on the map, each as in `relay F6 (3 health)`.
fn objects(game: &View) -> Vec<String> {
    let mut entries = Vec::new();
    for (id, space, _) in pieces(game) {
        let object = game.mission().map.object(id);
        if object.sort == Sort::Entrance {
            continue;
        }

        let mut facts = Vec::new();
        if let Some(left) = game.health_left(id.into()) {
            facts.push(format!("{left} health"));
        }
        facts.extend(held_tokens(game, id.into()));
        facts.extend(skirmish::token_facts(game, id.into()));

        let name = object.name.clone().unwrap_or_else(|| object.sort.to_string());
        let mut entry = format!("{name} {}", game.layout().grid.coord(space));
        if !facts.is_empty() {
            entry += &format!(" ({})", facts.join(", "));
        }
        entries.push(entry);
    }
    entries
}

/// The counters and flags that the reader may know, but not those that each thing has for itself.
pub(crate) fn counters(game: &View) -> Vec<String> {
    let mut entries = Vec::new();
    for (index, variable) in game.mission().variables.iter().enumerate() {
        if variable.per.is_some() || variable.secret && !game.has_secrets() {
            continue;
        }

        let name = &variable.name;
        entries.push(match game.variable(VariableId::new(index), None) {
            0 if variable.is_flag => format!("{name} not set"),
            _ if variable.is_flag => format!("{name} set"),
            value => format!("{name} {value}"),
        });
    }
    entries
}

/// The tokens that a thing holds, each kind as in `2 block tokens`.
fn held_tokens(game: &Game, thing: Thing) -> Vec<String> {
    let noun = |kind| format!("{} token", game.mission().catalog.token_name(kind));
    game.tokens()
        .on(thing)
        .map(|(kind, number)| count(number, &noun(kind)))
        .collect()
}

fn imperial_hand(game: &View) -> Vec<String> {
    if !game.has_secrets() {
        return Vec::new();
    }
    let in_hand = game.groups().iter().filter(|group| group.zone == Zone::Hand);
    in_hand
        .map(|group| crate::wording::card_title(game.mission(), group.card))
        .collect()
}

/// A figure's health, a hero's strain, and then its states, conditions and cards, and what it carries.
pub(crate) fn figure_facts(game: &Game, id: FigureId) -> Vec<String> {
    let figure = game.figure(id);
    let mission = game.mission();

    let health = game.health(id.into()).unwrap_or(0);
    let mut facts = vec![format!("health {}/{health}", (health - figure.damage).max(0))];
    if figure.is_hero {
        facts.push(format!("strain {}/{}", figure.strain, game.stat(id, Stat::Endurance)));
    }

    if figure.incapacitated {
        facts.push("incapacitated".to_owned());
    } else if figure.wounded {
        facts.push("wounded".to_owned());
    }
    if game.group(figure.group).tokens == 0 {
        facts.push("exhausted".to_owned());
    }
    for index in figure.conditions.positions() {
        facts.push(mission.catalog.condition_name(ConditionId::new(index)).to_owned());
    }

    facts.extend(held_tokens(game, id.into()));

    let is_attachment = |held: &Held| held.holder == Holder::Group(figure.group);
    let is_supply = |held: &Held| held.holder == Holder::Figure(id) && mission.card(held.card).deck == Deck::Supply;
    for held in game.held().iter().filter(|held| is_attachment(held) || is_supply(held)) {
        facts.push(mission.card(held.card).name.clone());
    }
    for object in game.carried_by(id) {
        facts.push(format!("carrying {}", names::thing(game, Thing::Object(object))));
    }
    facts
}
