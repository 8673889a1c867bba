//! Where figures start and arrive: `bad-placement`.

use super::keywords::Grants;
use super::open_map::{OpenMap, fixed_spaces, spaces_of_sort};
use super::zones;
use crate::board::{Gait, Position, SpaceId, Terrain};
use crate::check::each_effect;
use crate::check::explaining::names;
use crate::check::setup::cards_of;
use crate::check::setup::parties::Party;
use crate::finding::{Finding, Kind};
use crate::ids::Bits;
use crate::model::{
    CardId, Deployment, EffectKind, Keyword, Mission, ObjectId, Recruits, SetEffect, SetupGroup, Sort, Things, Verb,
};
use std::collections::HashMap;

pub(super) fn check(mission: &Mission, open_map: &OpenMap, grants: &Grants) -> Vec<Finding> {
    let mut findings = Vec::new();

    let mut standing = HashMap::new();
    for setup_group in &mission.setup.groups {
        let first_fault = setup_group.positions.iter().flatten().find_map(|&position| {
            cannot_stand(mission, open_map, setup_group, position, grants.gait(setup_group.card))
                .or_else(|| shares_a_space(mission, setup_group, position, &mut standing))
        });
        if let Some(fault) = first_fault {
            findings.push(fault.about(names::of_setup_group(mission, setup_group)));
        }
    }

    if mission.has_armies {
        findings.extend(zones::check(mission, open_map));
    } else {
        findings.extend(no_start(mission, open_map));
    }
    findings.extend(blocked_points(mission, open_map, grants));
    findings
}

fn cannot_stand(
    mission: &Mission,
    open_map: &OpenMap,
    setup_group: &SetupGroup,
    position: Position,
    gait: Gait,
) -> Option<Finding> {
    let card = mission.card(setup_group.card);
    let size = card.figure.as_ref()?.size;
    let layout = &open_map.layout;
    if layout.fits(position, size, gait) {
        return None;
    }

    let footprint = layout.grid.footprint(position, size);
    let bad_space = footprint.iter().copied().find(|&space| !layout.admits(space, gait));
    let at = layout.grid.coord(bad_space.unwrap_or(position.anchor));
    let name = &card.name;
    let (message, help) = match bad_space.and_then(|space| layout.terrain(space)) {
        Some(terrain) => (
            format!("the {name} cannot stand at {at}, which is {} terrain", terrain.word()),
            format!(
                "choose an open space; `holotable map` shows such terrain as `{}`",
                terrain.mark()
            ),
        ),
        None => (
            format!("the base of the {name} at {at} lies across a wall or an edge of terrain"),
            "move it so that the whole base is on one side; `holotable map` shows the edges".to_owned(),
        ),
    };
    Some(Kind::BadPlacement.at(setup_group.span, message).help(help))
}

/// Reports a figure that starts on another, or else adds it to `standing`. Two groups may share a space if no party
/// gets both.
fn shares_a_space<'m>(
    mission: &Mission,
    setup_group: &'m SetupGroup,
    position: Position,
    standing: &mut HashMap<SpaceId, Vec<&'m SetupGroup>>,
) -> Option<Finding> {
    if mission
        .card(setup_group.card)
        .keywords
        .overlaps(Bits::of(&[Keyword::Companion, Keyword::SharesSpace]))
    {
        return None;
    }

    let grid = &mission.map.board.grid;
    for &space in grid.footprint(position, mission.card(setup_group.card).figure.as_ref()?.size) {
        let here = standing.entry(space).or_default();
        let together = |other: &&&SetupGroup| {
            Party::all(mission).any(|party| party.surely_meets(setup_group) && party.surely_meets(other))
        };
        if let Some(other) = here.iter().find(together) {
            let crowded = Kind::BadPlacement
                .at(setup_group.span, format!("two figures start in {}", grid.coord(space)))
                .help("give each figure a space of its own");
            return Some(if other.span == setup_group.span {
                crowded
            } else {
                crowded.because(other.span, "this group is already there")
            });
        }
        here.push(setup_group);
    }
    None
}

fn no_start(mission: &Mission, open_map: &OpenMap) -> Option<Finding> {
    let map = &mission.map;
    let nowhere = |span| {
        Kind::BadPlacement
            .at(span, "the heroes have nowhere to start")
            .about("entrance")
    };

    let (spaces, span) = match (&mission.setup.hero_start, map.objects_of(Sort::Entrance).next()) {
        (Some(place), _) => (fixed_spaces(map, place)?, place.span),
        (None, Some(first)) => (spaces_of_sort(map, Sort::Entrance), map.object(first).span),
        (None, None) => {
            return Some(
                nowhere(map.span).help("add `entrance at SPACE` to the map, or `heroes start in PLACE` to the set-up"),
            );
        }
    };

    let has_ground = spaces
        .iter()
        .any(|&space| open_map.layout.terrain(space) < Some(Terrain::Impassable));
    (!has_ground).then(|| {
        nowhere(span)
            .label("no figure can stand here")
            .help("choose a place with an open space")
    })
}

/// A deployment point on blocking terrain is a mistake, unless a figure that can stand there may use it. It is only a
/// warning, since the others land beside it, and an attachment can make them Mobile.
fn blocked_points(mission: &Mission, open_map: &OpenMap, grants: &Grants) -> Vec<Finding> {
    let map = &mission.map;
    let mut findings = Vec::new();
    for id in map.objects_of(Sort::Point) {
        let point = map.object(id);
        let Some(&space) = point.spaces.first() else { continue };
        if !open_map.layout.admits(space, Gait::Counting) && !may_serve_a_flyer(mission, grants, id, space) {
            let finding = Kind::BadPlacement
                .at(
                    point.span,
                    format!("{} is blocking terrain", map.board.grid.coord(space)),
                )
                .about(names::of_object(point))
                .label("no Mobile or Massive figure deploys here")
                .help("choose an open space; `holotable map` shows blocking terrain as `#`");
            findings.push(finding.warning());
        }
    }
    findings
}

fn may_serve_a_flyer(mission: &Mission, grants: &Grants, point: ObjectId, space: SpaceId) -> bool {
    let map = &mission.map;
    let is_here = |place: &Things| fixed_spaces(map, place).is_none_or(|spaces| spaces.contains(&space));
    let mut may_be_active = map.object(point).starts_on;
    each_effect(mission, |effect| {
        may_be_active |=
            matches!(&effect.kind, EffectKind::Alter(things, SetEffect::Verb(Verb::Activate)) if is_here(things));
    });

    let flies = |card: CardId| grants.gait(card) == Gait::Flying;
    let may_fly = |recruits: &Recruits| {
        let cards = cards_of(mission, recruits);
        cards.is_empty() || cards.into_iter().any(flies)
    };
    let can_buy_one = mission.setup.open_groups > 0 || mission.setup.groups.iter().any(|group| flies(group.card));
    let lands_here = |place: &Option<Things>| place.as_ref().map_or(may_be_active, is_here);

    let mut serves = may_be_active && can_buy_one;
    each_effect(mission, |effect| {
        serves |= match &effect.kind {
            EffectKind::Deploy(Deployment { recruits, place, .. }) | EffectKind::Reinforce(recruits, place) => {
                lands_here(place) && may_fly(recruits)
            }
            EffectKind::OptionalDeployment(place) => lands_here(place) && can_buy_one,
            EffectKind::Place { things, place, .. } => things.sorts.has(Sort::Figure) && is_here(place),
            _ => false,
        };
    });
    serves
}
