//! The map of a game in progress, in characters.

use super::names;
use crate::board::{Edge, SpaceId};
use crate::columns;
use crate::drawing::{Mark, terrain_key, text_map};
use crate::engine::{Game, View};
use crate::escape::one_line;
use crate::model::{DeploymentZone, ObjectId, Side, Sort, spaces_in};
use anstyle::{AnsiColor, Style};

fn colour(side: Option<Side>) -> Style {
    match side {
        Some(Side::Rebel) => AnsiColor::Green.on_default().bold(),
        Some(Side::Imperial) => AnsiColor::Red.on_default().bold(),
        _ => AnsiColor::Yellow.on_default(),
    }
}

/// The known objects that lie on spaces, each with its space and its mark. The Rebels do not see deployment points.
pub(crate) fn pieces<'g>(game: &'g View) -> impl Iterator<Item = (ObjectId, SpaceId, String)> + 'g {
    let map = &game.mission().map;
    let in_play = map.object_ids().filter(|&id| game.in_play(id.into()));
    let marked = in_play.filter_map(move |id| {
        let object = map.object(id);
        let name = object.name.as_deref().unwrap_or("?");
        let mark = match object.sort {
            Sort::Terminal => "[T]".to_owned(),
            Sort::Crate => "[C]".to_owned(),
            Sort::Token => initial_between('(', name, ')'),
            Sort::Entrance => "<E>".to_owned(),
            Sort::Point if game.has_secrets() => initial_between('<', name, '>'),
            _ => return None,
        };
        (game.position(id.into()).is_some() || object.is_large()).then_some((id, mark))
    });
    marked.flat_map(|(id, mark)| {
        game.covers(id.into())
            .iter()
            .map(move |&space| (id, space, mark.clone()))
    })
}

/// A mark of three columns. A wide initial leaves room for only one bracket.
fn initial_between(open: char, name: &str, close: char) -> String {
    let mark = format!("{open}{}{close}", columns::initial(name));
    columns::clipped(&mark, 3).to_owned()
}

pub(crate) fn closed_doors(game: &Game) -> Vec<Edge> {
    let map = &game.mission().map;
    let closed = map
        .objects_of(Sort::Door)
        .filter(|&id| game.in_play(id.into()) && !game.objects()[id.index()].on);
    closed
        .filter_map(|id| map.object(id).partition)
        .flat_map(|id| map.board.partitions[id.index()].edges.iter().copied())
        .collect()
}

/// The deployment zones with their marks. There are none once the armies have deployed.
pub(crate) fn open_zones<'t>(game: &Game<'t>) -> impl Iterator<Item = (&'t DeploymentZone, String)> {
    let zones = game.mission().map.zones.iter().filter(|_| game.is_setting_up());
    zones.map(|zone| (zone, columns::initial(&zone.name).to_owned()))
}

/// The map with its key and its legend. `reachable` spaces are starred.
pub(crate) fn game_map(game: &View, reachable: &[SpaceId]) -> String {
    let map = &game.mission().map;
    let mut marks: Vec<Option<Mark>> = vec![None; map.board.grid.len()];
    let mut legend = Vec::new();

    // Each layer covers the one before: zones, what is in reach, objects, figures.
    for (zone, mark) in open_zones(game) {
        legend.push(format!("{mark} {} zone", zone.name));
        for space in spaces_in(&zone.spaces) {
            marks[space.index()].get_or_insert_with(|| Mark::new(&mark, Style::new().dimmed()));
        }
    }
    for &space in reachable {
        marks[space.index()] = Some(Mark::new("*", AnsiColor::Cyan.on_default()));
    }
    for (id, space, mark) in pieces(game) {
        let object = map.object(id);
        let entry = match &object.name {
            Some(name) => format!("{mark} {name} {}", object.sort),
            None => format!("{mark} {}", object.sort),
        };
        if !legend.contains(&entry) {
            legend.push(entry);
        }
        marks[space.index()] = Some(Mark::new(mark, colour(game.side_of(id.into()))));
    }
    mark_figures(game, &mut marks);

    if !reachable.is_empty() {
        legend.push("* in reach".to_owned());
    }
    let doors = closed_doors(game);
    let picture = text_map(game.layout(), &doors, |space| marks[space.index()].clone());
    let key = terrain_key(game.layout(), &doors);
    format!("{picture}{key}\n{}\n", one_line(&legend.join("   ")))
}

fn mark_figures(game: &Game, marks: &mut [Option<Mark>]) {
    for id in game.figure_ids().filter(|&id| game.figure(id).on_map()) {
        let mut style = colour(Some(game.figure(id).side));
        if game.activation().is_some_and(|turn| turn.figure == id) {
            style = style.invert();
        }
        for space in game.covers(id.into()).iter() {
            marks[space.index()] = Some(Mark::new(names::tag(game, id), style));
        }
    }
}
