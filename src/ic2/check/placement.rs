//! Entities where they cannot be: `bad-placement`.

use super::analysis::floor::Floor;
use super::analysis::links::LinkEffect;
use super::analysis::reach::Reachability;
use super::{flyers, titled, warn};
use crate::board::{Edge, Terrain};
use crate::finding::{Finding, Kind};
use crate::ic2::{EntityId, EntityKind, Mission, Place, Position};
use crate::model::Catalog;
use foldhash::HashSet;
use std::cell::LazyCell;

/// Checks where the entities lie. Tokens and highlights are left alone: they mark things on blocking terrain, and keep
/// score beside the map.
pub(super) fn check(reach: &Reachability, floor: &Floor, catalog: &Catalog, findings: &mut Vec<Finding>) {
    let mission = reach.mission;
    let deployments = reach.followed().filter(|link| link.effect == LinkEffect::DeployAt);
    let named: HashSet<EntityId> = deployments.filter_map(|link| mission.entity(link.target)).collect();
    let for_flyers = LazyCell::new(|| flyers::points(mission, catalog));

    for (id, entity) in mission.each_entity() {
        if entity.position.has_decimal_commas {
            continue;
        }
        let place = floor.geometry.place(id);
        let fault = match &entity.kind {
            EntityKind::Door => door_fault(floor, place),
            kind if reach.is_ever_active(id) || named.contains(&id) => {
                // Any group may come to an active point.
                space_fault(floor, place, kind, || {
                    !reach.is_ever_active(id) && for_flyers.contains(&id)
                })
            }
            _ => None,
        };
        let Some(fault) = fault else { continue };

        let message = format!("{} {fault}", titled(entity));
        let mut finding = warn(Kind::BadPlacement, entity.position.span, &entity.name, message);
        if let Some(&under) = place.spaces().find_map(|space| floor.tiles_over(space).first()) {
            finding = finding.because(mission[under].span, format!("on {}", mission[under].face));
        }
        findings.push(finding.help("move it in the editor; ten units make one space"));
    }
}

fn door_fault(floor: &Floor, place: Place) -> Option<&'static str> {
    if place.spaces().all(|space| floor.terrain(space).is_none()) {
        return Some("is off the map");
    }

    let is_opening = |edge: &Edge| {
        let mut tiles = edge.flanks().into_iter().flat_map(|space| floor.tiles_over(space));
        tiles.any(|&tile| floor.shape(tile).openings.contains(edge))
    };
    let leads_somewhere = place
        .edges()
        .iter()
        .any(|edge| floor.is_passage(*edge) || is_opening(edge));
    (!leads_somewhere).then_some("lies along a wall")
}

fn space_fault(floor: &Floor, place: Place, kind: &EntityKind, only_flyers: impl Fn() -> bool) -> Option<&'static str> {
    let terrain = place.spaces().next().and_then(|space| floor.terrain(space));
    match (kind, terrain) {
        (EntityKind::DeploymentPoint(_) | EntityKind::Crate | EntityKind::Terminal, None) => Some("is off the map"),
        (EntityKind::DeploymentPoint(_), Some(Terrain::Blocking | Terrain::Impassable)) if only_flyers() => None,
        (EntityKind::DeploymentPoint(_), Some(Terrain::Blocking)) => Some("is on blocking terrain"),
        (EntityKind::DeploymentPoint(_), Some(Terrain::Impassable)) => Some("is on impassable terrain"),
        _ => None,
    }
}

pub(super) fn unreadable_positions(mission: &Mission, findings: &mut Vec<Finding>) {
    let tiles = mission.tiles.iter().map(|tile| (tile.face.as_str(), tile.position));
    let all = tiles.chain(mission.entities.iter().map(|entity| (&*entity.name, entity.position)));
    for (name, Position { x, y, span, .. }) in all.filter(|(_, position)| position.has_decimal_commas) {
        let message = format!("the position of \"{name}\" has more than two parts");
        let finding = warn(Kind::BadPlacement, span, name, message);
        findings.push(
            finding
                .label(format!("the app reads it as {x} across and {y} down"))
                .help("write decimals with a point"),
        );
    }

    for tile in mission.tiles.iter().filter(|tile| tile.rotation.degrees % 90.0 != 0.0) {
        let message = format!("{} is turned by {} degrees", tile.face, tile.rotation.degrees);
        findings
            .push(warn(Kind::BadPlacement, tile.rotation.span, &tile.face, message).help("write 0, 90, 180 or 270"));
    }
}
