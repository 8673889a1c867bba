//! The stored names of groups, figures, objects and places.
//!
//! `narration` has names that look much the same. Those may be reworded, and keep secrets; these do neither.

use crate::board::{Position, Size};
use crate::engine::{FigureId, Game, GroupId, Thing};

/// A group's number by the order of set-up, hidden groups included.
pub(crate) fn number_as_dealt(game: &Game, id: GroupId) -> usize {
    let so_far = game.group_ids().take(id.index() + 1);
    so_far.filter(|&other| are_numbered_together(game, id, other)).count()
}

/// Groups whose names begin alike share one series of numbers, so that their marks on the map differ.
pub(crate) fn are_numbered_together(game: &Game, a: GroupId, b: GroupId) -> bool {
    let initial = |id: GroupId| game.mission().card(game.group(id).card).name.chars().next();
    b.index() >= game.lineup().heroes.len() && initial(a) == initial(b)
}

/// A group's name, such as `Stormtrooper 2` or `Darth Vader`.
pub(super) fn group(game: &Game, id: GroupId) -> String {
    let card = game.group(id).card;
    let title = game.mission().card(card).title();

    if game.rule_index().profile(card).unique && !is_in_both_armies(game, &title) {
        return title;
    }
    format!("{title} {}", number_as_dealt(game, id))
}

fn is_in_both_armies(game: &Game, title: &str) -> bool {
    let enlisted = game.groups().iter().filter(|group| group.origin.is_none());
    let copies = enlisted.filter(|group| game.mission().card(group.card).title() == title);
    game.skirmish().is_some() && copies.count() > 1
}

/// A figure's name, such as `Stormtrooper 2b`. The only figure of a group has no letter.
pub(super) fn figure(game: &Game, id: FigureId) -> String {
    let group_id = game.figure(id).group;
    let members = &game.group(group_id).figures;

    let mut name = group(game, group_id);
    if members.len() > 1 {
        let index = members.iter().position(|&member| member == id).unwrap_or(0);
        name.push(char::from(b'a' + (index % 26) as u8));
    }
    name
}

/// A position's name, such as `E5`, or `E5..F6` for a large figure.
pub(super) fn position(game: &Game, at: Position, piece: Thing) -> String {
    let size = piece.figure().map_or(Size::SMALL, |id| game.figure(id).size);
    let corner = game.layout().grid.coord(at.anchor);
    if !size.is_large() {
        return corner.to_string();
    }

    let (width, height) = size.extent(at.turned);
    format!("{corner}..{}", corner.offset(width - 1, height - 1))
}

pub(super) fn thing(game: &Game, thing: Thing) -> String {
    let map = &game.mission().map;
    let grid = &game.layout().grid;

    match thing {
        Thing::Figure(id) => figure(game, id),
        Thing::Space(id) => grid.coord(id).to_string(),
        Thing::Tile(id) => format!("tile {}", map.tile(id).label()),
        Thing::Object(id) => {
            let object = map.object(id);
            let name = object.name.clone().unwrap_or_else(|| object.sort.to_string());
            match game.covers(thing).iter().map(|&space| grid.coord(space)).min() {
                Some(at) => format!("{name} at {at}"),
                None => name,
            }
        }
    }
}
