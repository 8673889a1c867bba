//! Where the simple bot wants a figure or token to be, read from the rules in force and the endings.

use crate::board::{Gait, SpaceId};
use crate::engine::{FigureId, Game, Scope, Thing};
use crate::model::{
    Claim, Cond, CondKind, Detail, Extent, Filter, Quantifier, Relation, Role, Rule, Side, Things, Timing, TriggerKind,
};

/// The steps from each space to the nearest goal, counting doors as open and hidden tiles as there.
pub(super) fn steps_to(game: &Game, goals: &[SpaceId]) -> Vec<u16> {
    let map = &game.mission().map;
    map.board.layout(&map.doors_open()).spread(goals, Gait::Walking)
}

fn wins(rule: &Rule, side: Side) -> bool {
    matches!(rule.role, Role::Ending(Some(winner)) if winner == side)
}

/// The places that an ending of `side` wants `thing` to get to.
pub(super) fn destinations(game: &Game, thing: Thing, side: Side) -> Vec<SpaceId> {
    let scope = Scope::default();
    let mut wants: Vec<(&Things, &Things)> = Vec::new();
    for trigger in game.mission().rules.iter().filter(|rule| wins(rule, side)).flat_map(|rule| &rule.triggers) {
        match &trigger.kind {
            TriggerKind::Moment(moment) => {
                if let (Timing::Enters, Some(who), Detail::Place(place)) =
                    (moment.timing, &moment.actor, &moment.detail)
                {
                    wants.push((who, place));
                }
            }
            TriggerKind::Each(claim) | TriggerKind::Last(claim) => wants.extend(placing(claim)),
            TriggerKind::Turns(cond) => placings(cond, &mut wants),
        }
    }
    let mine = wants.into_iter().filter(|(who, _)| game.includes(who, thing, &scope, Extent::InPlay));
    mine.flat_map(|(_, place)| game.site_of(place, &scope)).collect()
}

fn placing(claim: &Claim) -> Option<(&Things, &Things)> {
    match &claim.test {
        Some(Filter::Relation(Relation::In | Relation::Adjacent | Relation::OnOrAdjacent, place))
            if !claim.negated && claim.quantifier != Quantifier::No =>
        {
            Some((&claim.things, place))
        }
        _ => None,
    }
}

fn placings<'m>(cond: &'m Cond, found: &mut Vec<(&'m Things, &'m Things)>) {
    match &cond.kind {
        CondKind::Claim(claim) => found.extend(placing(claim)),
        CondKind::And(parts) | CondKind::Or(parts) => parts.iter().for_each(|part| placings(part, found)),
        _ => {}
    }
}

/// The first that there are of: things to interact with or destroy, tiles to explore, a place to reach, a token to
/// escort, and enemies.
pub(super) fn goals(game: &Game, id: FigureId) -> Vec<SpaceId> {
    let (side, map) = (game.figure(id).side, &game.mission().map);
    let spaces =
        |things: &mut dyn Iterator<Item = Thing>| things.flat_map(|thing| game.covers(thing)).collect::<Vec<_>>();
    let objects = || map.object_ids().map(Thing::Object).filter(|&thing| game.in_play(thing));
    let deeds = game.deeds_open_to(id);
    let is_task = |&thing: &Thing| {
        deeds.iter().any(|&source| game.applies_to(id, thing, source).is_ok()) || game.is_fair_game(id, thing).is_ok()
    };
    let has_tasks = deeds.iter().any(|source| matches!(game.table.rule(source.rule).role, Role::Interaction { .. }));
    let unexplored = |&tile: &Thing| {
        side == Side::Rebel
            && has_tasks
            && matches!(tile, Thing::Tile(id) if map.tile(id).visibility == crate::model::Visibility::Obscured)
            && !game.in_play(tile)
    };
    let candidates: [&dyn Fn() -> Vec<SpaceId>; 5] = [
        &|| spaces(&mut objects().filter(is_task)),
        &|| spaces(&mut map.tile_ids().map(Thing::Tile).filter(unexplored)),
        &|| destinations(game, id.into(), side),
        &|| spaces(&mut objects().filter(|&thing| !destinations(game, thing, side).is_empty())),
        &|| spaces(&mut game.possible_targets().filter(|&thing| game.is_fair_game(id, thing).is_ok())),
    ];
    candidates.into_iter().map(|find| find()).find(|goals| !goals.is_empty()).unwrap_or_default()
}
