//! What a player's words stand for on the map. The words have been through [`words::fold`].

use crate::board::{Coord, SpaceId};
use crate::engine::{Game, Thing};
use crate::model::Sort;
use crate::narration::names;
use crate::wording::spoken;
use crate::words;

/// The space at an address such as `e5`. Returns `None` if the text is not an address. The error is a sentence for the
/// player.
pub(super) fn space(game: &Game, text: &str) -> Option<Result<SpaceId, String>> {
    let at = Coord::parse(text)?;
    let layout = game.layout();
    let space = layout.grid.at(at).filter(|&space| layout.contains(space));
    Some(space.ok_or_else(|| format!("{at} is not on the map.")))
}

/// Whether the text is a space that the thing covers, its mark on the map, or a part of its name.
pub(super) fn answers_to(game: &Game, thing: Thing, text: &str) -> bool {
    if let Some(space) = space(game, text) {
        return space.is_ok_and(|space| game.covers(thing).contains(&space));
    }

    let is_mark = thing
        .figure()
        .is_some_and(|id| names::tag(game, id).eq_ignore_ascii_case(text));
    let name = names::thing(game, thing);
    match thing {
        Thing::Figure(_) => is_mark || words::fold(&name).contains(text),
        _ => has_every_word(&name, text),
    }
}

/// The figures and objects in play that answer to the text.
pub(super) fn things(game: &Game, text: &str) -> Vec<Thing> {
    let figures = game.figure_ids().map(Thing::Figure);
    let objects = game.mission().map.object_ids().map(Thing::Object);
    let objects = objects.filter(|&object| game.sort_of(object) != Sort::Point);

    figures
        .chain(objects)
        .filter(|&thing| game.in_play(thing) && answers_to(game, thing, text))
        .collect()
}

/// A name may be typed as the mission writes it, with `-` or `_` for a space.
pub(super) fn has_every_word(label: &str, text: &str) -> bool {
    let label = words::fold(label);
    spoken(text).split_whitespace().all(|word| label.contains(word))
}
