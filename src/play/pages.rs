//! What a player can look up, as text. Each page keeps to what its reader may know.

use super::forecast::{CAVEAT, forecast, percent};
use super::lookup;
use super::menu::{Menu, about};
use super::session::Session;
use crate::engine::{FigureId, Game, Holder, RuleKey, Thing, Zone};
use crate::escape;
use crate::model::{Card, CardId, Role, Side, VariableId};
use crate::narration::{self, names};
use crate::wording;
use crate::words::{self, capitalised};

const MOST_CARDS: usize = 6;

pub(crate) struct Objective {
    pub winner: Option<Side>,
    pub text: String,
}

impl Session {
    /// The endings that the reader may know of, the Rebels' victories first.
    pub(crate) fn objectives(&self) -> Vec<Objective> {
        let game = self.game();
        let mission = game.mission();
        let secrets = self.shows_secrets();

        let mut objectives = Vec::new();
        for id in mission.rule_ids() {
            let rule = mission.rule(id);
            let Role::Ending(winner) = rule.role else { continue };
            if !secrets && game.is_secret_rule(RuleKey::of_mission(id)) {
                continue;
            }
            let text = match wording::worded_trigger(mission, id, secrets) {
                Some(occasion) => format!("{}, {occasion}", rule.title),
                None => rule.title.clone(),
            };
            objectives.push(Objective {
                winner,
                text: escape::one_line(&text),
            });
        }
        if mission.has_armies {
            for side in Side::PLAYERS {
                objectives.push(Objective {
                    winner: Some(side),
                    text: narration::skirmish_goal(),
                });
            }
        }

        objectives.sort_by_key(|objective| objective.winner != Some(Side::Rebel));
        objectives
    }

    /// A line for each objective.
    pub(crate) fn goals(&self) -> String {
        let objectives = self.objectives();
        if objectives.is_empty() {
            return "The endings are secret.\n".to_owned();
        }
        let line = |goal: &Objective| format!("{}: {}.\n", self.verdict(goal.winner), goal.text);
        objectives.iter().map(line).collect()
    }

    pub(super) fn objectives_page(&self) -> String {
        let mission = self.game().mission();
        let rules = escape::harmless(&wording::public_rules(mission));
        let briefing = names::text(&mission.briefing, &self.view().counters_in(&mission.briefing));
        format!("{}\n{rules}{briefing}", self.goals())
    }

    /// All that the Rebels cannot see.
    pub(super) fn secrets_page(&self) -> String {
        let game = self.view();
        let mut text = String::new();
        for (_, lines) in narration::standings(game) {
            text.extend(lines.into_iter().map(|line| line + "\n"));
        }

        let lists = [
            ("Imperial hand", group_titles(game, |zone| zone == Zone::Hand)),
            ("Reserved", group_titles(game, |zone| zone == Zone::Reserved)),
            ("In waves", group_titles(game, |zone| matches!(zone, Zone::Wave(_)))),
            ("Hidden", hidden_things(game)),
            ("Secret counters", secret_counters(game)),
        ];
        for (heading, list) in lists {
            if !list.is_empty() {
                text += &format!("{heading}: {}\n", list.join(", "));
            } else if !game.mission().has_armies {
                text += &format!("{heading}: none\n");
            }
        }

        text + &event_lines(game)
    }

    /// Shows the cards of a figure, named by its mark or space, or any card by words of its name or of an ability's.
    pub(super) fn cards_page(&self, query: &str) -> Result<String, String> {
        let game = self.view();
        let query = words::fold(query);
        if let Some(figure) = named_or_active_figure(game, &query) {
            return Ok(figure_page(game, figure));
        }
        if query.is_empty() {
            return Err("Say which, as in `card S1a`, `card E5` or `card stunned`.".to_owned());
        }

        let known = self.known_cards();
        let is_match = |text: &str| lookup::has_every_word(text, &query);
        let mut found: Vec<&&Card> = known.iter().filter(|card| is_match(&card.full_title())).collect();
        if found.is_empty() {
            let has_ability = |card: &&&Card| card.abilities.iter().any(|ability| is_match(&ability.name));
            found = known.iter().filter(has_ability).collect();
        }

        match found.len() {
            0 => Err(format!("No card is called `{query}`.")),
            1..=MOST_CARDS => {
                let texts = found
                    .iter()
                    .map(|card| wording::card_text(&game.mission().catalog, card, true));
                Ok(words::joined(texts, "\n"))
            }
            _ => Ok(format!(
                "That could be {}.\n",
                words::list(found.iter().map(|card| card.title()), "or")
            )),
        }
    }

    /// The cards that the reader may look up. A card that the mission makes up is a surprise until it is on the table.
    fn known_cards(&self) -> Vec<&Card> {
        let game = self.view();
        let mission = game.mission();
        let is_known = |&id: &CardId| {
            self.shows_secrets()
                || id.index() < mission.catalog.cards.len()
                || game.figures().iter().any(|figure| figure.card == id && figure.on_map())
        };

        let cards = mission.card_ids().filter(is_known).map(|id| mission.card(id));
        cards
            .filter(|card| !card.is_wounded_side() && card.suits(mission.has_armies))
            .collect()
    }

    pub(crate) fn verdict(&self, winner: Option<Side>) -> String {
        match winner {
            Some(Side::Rebel) if self.game().skirmish().is_none() => "Rebels win".to_owned(),
            Some(side) => escape::one_line(&format!("{} wins", names::side(self.game().lineup(), side))),
            None => "Nobody wins".to_owned(),
        }
    }
}

/// A figure's own card, then those that it holds and its conditions.
pub(crate) fn figure_page(game: &Game, id: FigureId) -> String {
    let mission = game.mission();
    let figure = game.figure(id);

    let mut cards: Vec<_> = game.cards_of(id).collect();
    cards.retain(|&(card, _)| mission.card(card).command().is_none());
    cards.sort_by_key(|&(card, _)| card != figure.card);
    for held in game.held() {
        if held.holder == Holder::Side(figure.side) && !mission.card(held.card).is_secret() {
            cards.push((held.card, None));
        }
    }

    let name = capitalised(&names::located(game, id.into()));
    let mut text = format!("{name}: {}\n", narration::figure_facts(game, id).join(", "));
    for (card, held) in cards {
        text += &format!("\n{}", wording::card_text(&mission.catalog, mission.card(card), true));
        if held.is_some_and(|held| game.held()[held.index()].exhausted) {
            text += "  It is exhausted.\n";
        }
    }
    text
}

/// Shows the odds of each attack on offer against what `query` names.
pub(super) fn odds_page(game: &Game, menu: &Menu, query: &str) -> Result<String, String> {
    let targets = lookup::things(game, &words::fold(query));

    let mut text = String::new();
    for option in &menu.numbered {
        if about(option.choice).is_some_and(|target| targets.contains(&target))
            && let Some(odds) = forecast(game, option.choice)
        {
            let chances = (1..)
                .zip(&odds.at_least)
                .map(|(damage, &chance)| format!("{damage}+ {}", percent(chance)));
            let chances = words::joined(chances, "   ");
            text += &format!(
                "{}\n  {}: {}\n  {chances}\n",
                capitalised(&option.label),
                odds.terms,
                odds.summary
            );
            if !odds.abilities.is_empty() {
                text += &format!("  {}\n", odds.abilities);
            }
        }
    }

    if text.is_empty() {
        return Err("No such attack can be made now.".to_owned());
    }
    Ok(format!("{text}{CAVEAT}\n"))
}

/// The figures that can be seen from a space, or by a figure.
pub(super) fn sight_page(game: &Game, query: &str) -> Result<String, String> {
    let query = words::fold(query);
    let viewer = match (named_or_active_figure(game, &query), lookup::space(game, &query)) {
        (Some(figure), _) => Thing::Figure(figure),
        (None, Some(space)) => Thing::Space(space?),
        (None, None) => return Err("Say from where, as in `sight E5`.".to_owned()),
    };

    let is_seen = |&thing: &Thing| thing != viewer && game.in_play(thing) && game.sees(viewer, thing);
    let seen = game.figure_ids().map(Thing::Figure).filter(is_seen);
    let list = words::list(seen.map(|thing| names::located(game, thing)), "and");
    let list = if list.is_empty() { "no figure" } else { &list };
    Ok(format!("In sight of {}: {list}.", names::thing(game, viewer)))
}

fn named_or_active_figure(game: &Game, query: &str) -> Option<FigureId> {
    if query.is_empty() {
        return game.activation().map(|turn| turn.figure);
    }
    lookup::things(game, query).into_iter().find_map(Thing::figure)
}

/// The titles of the groups in some zones, such as the Imperial player's hand.
pub(crate) fn group_titles(game: &Game, is_wanted: fn(Zone) -> bool) -> Vec<String> {
    let groups = game.groups().iter().filter(|group| is_wanted(group.zone));
    groups.map(|group| game.mission().card(group.card).title()).collect()
}

/// The name and the place of each hidden figure, object and tile.
fn hidden_things(game: &Game) -> Vec<String> {
    let map = &game.mission().map;
    let figures = game.figure_ids().map(Thing::Figure);
    let things = figures
        .chain(map.object_ids().map(Thing::Object))
        .chain(map.tile_ids().map(Thing::Tile));

    let with_place = |thing| {
        let name = names::thing(game, thing);
        match game.position(thing) {
            Some(at) if !name.contains(" at ") => format!("{name} at {}", game.layout().grid.coord(at.anchor)),
            _ => name,
        }
    };
    things.filter(|&thing| game.is_hidden(thing)).map(with_place).collect()
}

fn secret_counters(game: &Game) -> Vec<String> {
    let mut counters = Vec::new();
    for (index, variable) in game.mission().variables.iter().enumerate() {
        if variable.secret && variable.per.is_none() {
            counters.push(format!(
                "{} {}",
                variable.name,
                game.variable(VariableId::new(index), None)
            ));
        }
    }
    counters
}

/// Each event and secret rule, with how often it has fired.
fn event_lines(game: &Game) -> String {
    let mission = game.mission();
    let mut text = String::new();
    for (id, fired) in mission.rule_ids().zip(game.fired()) {
        let rule = mission.rule(id);
        if matches!(rule.role, Role::Event) || rule.secret && !rule.triggers.is_empty() {
            let title = if rule.title.is_empty() {
                "A secret rule"
            } else {
                &rule.title
            };
            let trigger = wording::worded_trigger(mission, id, true).unwrap_or_default();
            text += &format!("{title}, {trigger}: fired {}\n", words::count(fired, "time"));
        }
    }
    text
}
