//! A skirmish in progress, in words. A hand is shown only to those who may see it.

use super::names;
use crate::engine::{FigureId, Game, SkirmishEvent, Thing, View};
use crate::model::{Army, CardId, Mission, Side, Variable, VariableId, WINNING_SCORE, points_of};
use crate::words::{self, capitalised, count};

/// How every skirmish is won.
pub(crate) fn skirmish_goal() -> String {
    format!("reach {WINNING_SCORE} victory points, or defeat all of the other army")
}

pub(super) fn event(game: &Game, event: SkirmishEvent) -> String {
    let who = |side| names::army(game.lineup(), side);
    let card = |id| &game.mission().card(id).name;
    match event {
        SkirmishEvent::Initiative(side) => format!("{} has initiative.", who(side)),
        SkirmishEvent::Zone(side, zone) => {
            format!("{} has the {} zone.", who(side), game.mission().map.zones[zone].name)
        }
        SkirmishEvent::Unattached(id) => format!("No group is left for {}.", card(id)),
        SkirmishEvent::Passes(side) => format!("{} passes.", who(side)),
        SkirmishEvent::Scores { side, change, now } => {
            let verb = if change > 0 { "scores" } else { "loses" };
            format!(
                "{} {verb} {}, and has {now}.",
                who(side),
                count(change.abs(), "victory point")
            )
        }
        SkirmishEvent::Draws(side, Some(id)) => format!("{} draws {}.", who(side), card(id)),
        SkirmishEvent::Draws(side, None) => format!("{} draws a Command card.", who(side)),
        SkirmishEvent::Discards(side, id) => format!("{} discards {}.", who(side), card(id)),
        SkirmishEvent::Plays(side, id, user) => {
            let on = user
                .map(|user| format!(" on {}", names::figure(game, user)))
                .unwrap_or_default();
            format!("{} plays {}{on}.", who(side), card(id))
        }
        SkirmishEvent::Shuffles(side) => format!("{} shuffles its hand into its deck.", who(side)),
        SkirmishEvent::Borrows(side, id) => format!("{} may play the discarded {} this round.", who(side), card(id)),
        SkirmishEvent::Restrained(side, restraint) => format!("This round, {} {restraint}.", who(side)),
        SkirmishEvent::Commandeers(side, id) => format!("{} attacks with {}.", who(side), names::figure(game, id)),
    }
}

fn titles(mission: &Mission, cards: impl IntoIterator<Item = CardId>) -> String {
    let listed = words::joined(cards.into_iter().map(|id| mission.card(id).title()), ", ");
    if listed.is_empty() { "none".to_owned() } else { listed }
}

/// Lists an army, as in `Imperial Garrison (40 points): elite Stormtrooper, …`. It says nothing of the Command deck.
pub(crate) fn army_line(mission: &Mission, name: &str, army: &Army) -> String {
    let points = points_of(army.deployments.iter().map(|&id| mission.card(id)));
    format!(
        "{name} ({}): {}",
        count(points, "point"),
        titles(mission, army.deployments.iter().copied())
    )
}

/// Lists a side's hand. Returns `None` unless the reader may see it.
pub(crate) fn hand_line(game: &View, side: Side) -> Option<String> {
    let player = game.player_state(side).filter(|_| game.shows_hand_of(side))?;
    Some(format!("Hand: {}", titles(game.mission(), game.cards_in(&player.hand))))
}

/// For each player, a line with the score, and then lines for the cards and marks that the reader may know.
pub(crate) fn standings(game: &View) -> Vec<(Side, Vec<String>)> {
    let with_lines = |side| Some((side, standing(game, side)?));
    Side::PLAYERS.into_iter().filter_map(with_lines).collect()
}

fn standing(game: &View, side: Side) -> Option<Vec<String>> {
    let player = game.player_state(side)?;

    let mut facts = vec![format!("{} VP", player.score)];
    if game.players_in_order()[0] == side {
        facts.push("initiative".to_owned());
    }
    if let Some(zone) = game.zone_of(side) {
        facts.push(format!("{} zone", zone.name));
    }
    facts.push(format!("hand {}, deck {}", player.hand.len(), player.deck.len()));

    let mut lines = vec![format!("{}: {}", names::army(game.lineup(), side), facts.join(", "))];
    lines.extend(hand_line(game, side));
    if !player.discards.is_empty() {
        let discards = titles(game.mission(), game.cards_in(&player.discards));
        lines.push(format!("Discards: {discards}"));
    }
    lines.extend(marked_figures(game, side));
    Some(lines)
}

/// A line for each of the mission's flags that is on this side's figures. A secret one is known only to their player.
fn marked_figures(game: &View, side: Side) -> Vec<String> {
    let mut lines = Vec::new();
    for (id, flag) in marks(game.mission()) {
        if flag.secret && !game.shows_hand_of(side) {
            continue;
        }

        let is_marked = |&figure: &FigureId| {
            let is_ours = game.figure(figure).on_map() && game.figure(figure).side == side;
            is_ours && game.variable(id, Some(figure.into())) != 0
        };
        let tags = words::joined(game.figure_ids().filter(is_marked).map(|it| names::tag(game, it)), ", ");
        if !tags.is_empty() {
            lines.push(format!("{}: {tags}", capitalised(&flag.name)));
        }
    }
    lines
}

/// The flags that each figure or object has for itself.
fn marks(mission: &Mission) -> impl Iterator<Item = (VariableId, &Variable)> {
    let all = (0..).map(VariableId::new).zip(&mission.variables);
    all.filter(|(_, variable)| variable.is_flag && variable.per.is_some())
}

/// In a skirmish, the army that owns a token, and the public flags on it.
pub(super) fn token_facts(game: &Game, token: Thing) -> Vec<String> {
    if game.skirmish().is_none() {
        return Vec::new();
    }

    let mut facts = Vec::new();
    if let Some(owner @ (Side::Rebel | Side::Imperial)) = game.side_of(token) {
        facts.push(names::army(game.lineup(), owner));
    }
    for (id, flag) in marks(game.mission()) {
        if !flag.secret && game.variable(id, Some(token)) != 0 {
            facts.push(flag.name.clone());
        }
    }
    facts
}
