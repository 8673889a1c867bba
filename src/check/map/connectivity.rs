//! Whether the map is in one piece: `disconnected-map`. A part that is cut off is fine if something puts figures there,
//! or moves tokens there.

use super::free_openings;
use super::gaps::{self, Gap};
use super::keywords::Grants;
use super::open_map::{OpenMap, a_rule_ignores_terrain, fixed_spaces, spaces_of_sort};
use super::spare_tiles::SpareTiles;
use crate::board::{Gait, Opening, SpaceId};
use crate::check::each_effect;
use crate::check::setup::cards_of;
use crate::finding::{Finding, Kind};
use crate::model::{
    EffectKind, FigureClass, FigureEffect, Map, Mission, Noun, SetEffect, Side, Sort, Things, spaces_in,
};
use crate::words;
use petgraph::unionfind::UnionFind;
use std::collections::{BTreeMap, BTreeSet};

pub(super) fn check(mission: &Mission, open_map: &OpenMap, grants: &Grants, boxes: Option<&[String]>) -> Vec<Finding> {
    let parts = Parts::new(open_map);
    if parts.spaces.len() < 2 {
        return Vec::new();
    }
    let largest = parts.largest();

    let arrivals = Arrivals::new(mission, grants);
    let starting = parts.under(&starting_spaces(mission));
    let mut visited = &starting | &parts.under(&arrivals.spaces);
    if arrivals.can_fly {
        let by_air = label_parts(open_map, Gait::Flying);
        let flown: BTreeSet<PartId> = visited.iter().map(|&part| by_air[part]).collect();
        visited.extend(parts.spaces.keys().filter(|&&part| flown.contains(&by_air[part])));
    }

    // If the heroes are shut in a small part, that part is at fault and not the rest of the map.
    let only_start = starting.first().copied().filter(|_| starting.len() == 1);
    let shut_in = only_start
        .filter(|&part| Some(part) != largest && parts.spaces.contains_key(&part) && !arrivals.can_move_rebels);
    let excuses_largest = shut_in.is_some() || starting.is_empty();

    let mut faulty = BTreeSet::new();
    for &part in parts.spaces.keys() {
        let is_fine = visited.contains(&part)
            || parts.is_pocket(&mission.map, open_map, part)
            || Some(part) == largest && excuses_largest;
        if shut_in == Some(part) || !is_fine {
            faulty.insert(part);
        }
    }
    if faulty.is_empty() {
        return Vec::new();
    }

    let gaps = gaps_between_parts(mission, open_map, &parts, boxes);
    let mut findings = Vec::new();
    for &part in &faulty {
        // A gap that leads to a sound part mends this one by itself.
        let beside = gaps.iter().filter(|(_, joined)| joined.contains(&part));
        let best = beside.min_by_key(|(gap, joined)| (joined.is_subset(&faulty), gap.adds_opening));
        let gap = best.map(|(gap, _)| gap);
        findings.push(cut_off(
            mission,
            open_map,
            &parts.spaces[&part],
            shut_in == Some(part),
            gap,
        ));
    }
    findings
}

/// The gaps in which one tile would join different parts, each with those parts.
fn gaps_between_parts(
    mission: &Mission,
    open_map: &OpenMap,
    parts: &Parts,
    boxes: Option<&[String]>,
) -> Vec<(Gap, BTreeSet<PartId>)> {
    let parts_behind = |openings: &[Opening]| {
        let coords = openings.iter().flat_map(|opening| &opening.spaces);
        let spaces: Vec<SpaceId> = coords.filter_map(|&at| open_map.layout.grid.at(at)).collect();
        let mut behind = parts.under(&spaces);
        behind.retain(|part| parts.spaces.contains_key(part));
        behind
    };

    let free = free_openings::of_map(&mission.map, open_map);
    let mut spare = SpareTiles::new(mission, boxes);
    let mut between = Vec::new();
    for gap in gaps::find(mission, &free, &mut spare, |openings| parts_behind(openings).len() > 1) {
        let joined = parts_behind(&gap.openings);
        between.push((gap, joined));
    }
    between
}

fn starting_spaces(mission: &Mission) -> Vec<SpaceId> {
    let map = &mission.map;
    match &mission.setup.hero_start {
        Some(place) => fixed_spaces(map, place).unwrap_or_default(),
        None if mission.has_armies => map.zones.iter().flat_map(|zone| spaces_in(&zone.spaces)).collect(),
        None => spaces_of_sort(map, Sort::Entrance),
    }
}

/// A part of the map goes by the index of one of its spaces.
type PartId = usize;

/// The pieces that walls and blocking terrain cut the map into.
struct Parts {
    /// The part that holds each space, by the space's index.
    part_of: Vec<PartId>,
    spaces: BTreeMap<PartId, Vec<SpaceId>>,
}

impl Parts {
    fn new(open_map: &OpenMap) -> Self {
        let part_of = label_parts(open_map, Gait::Counting);
        let mut spaces: BTreeMap<PartId, Vec<SpaceId>> = BTreeMap::new();
        for space in open_map.layout.grid.spaces() {
            if open_map.layout.admits(space, Gait::Counting) {
                spaces.entry(part_of[space.index()]).or_default().push(space);
            }
        }
        Self { part_of, spaces }
    }

    /// The largest part, or the first of several that are as large.
    fn largest(&self) -> Option<PartId> {
        let (&part, _) = self.spaces.iter().rev().max_by_key(|(_, spaces)| spaces.len())?;
        Some(part)
    }

    fn under(&self, spaces: &[SpaceId]) -> BTreeSet<PartId> {
        spaces.iter().map(|space| self.part_of[space.index()]).collect()
    }

    /// Whether a printed tile encloses the part, which is then not the author's doing.
    fn is_pocket(&self, map: &Map, open_map: &OpenMap, part: PartId) -> bool {
        let spaces = &self.spaces[&part];
        let tile = open_map.tiles[spaces[0].index()][0];
        let is_in_larger_part = |space: SpaceId| {
            open_map.layout.admits(space, Gait::Counting)
                && self.spaces[&self.part_of[space.index()]].len() > spaces.len()
        };

        map.tile(tile).face.is_some()
            && spaces.iter().all(|space| open_map.tiles[space.index()].contains(&tile))
            && spaces_in(&map.tile(tile).spaces).any(is_in_larger_part)
    }
}

/// For each space, the part that holds it.
fn label_parts(open_map: &OpenMap, gait: Gait) -> Vec<PartId> {
    let layout = &open_map.layout;
    let mut parts = UnionFind::new(layout.grid.len());
    for from in layout.grid.spaces() {
        for to in layout.steps(from, gait).filter(|&to| from < to) {
            parts.union(from.index(), to.index());
        }
    }
    parts.into_labeling()
}

/// Where the mission puts figures, the heroes' start apart, and where its rules move tokens about.
struct Arrivals {
    spaces: Vec<SpaceId>,
    /// Some figure crosses blocking terrain.
    can_fly: bool,
    /// Something can take Rebel figures out of the part that they start in.
    can_move_rebels: bool,
}

impl Arrivals {
    fn new(mission: &Mission, grants: &Grants) -> Self {
        let map = &mission.map;
        let mut spaces = spaces_of_sort(map, Sort::Point);
        let mut cards = Vec::new();
        for setup_group in &mission.setup.groups {
            cards.push(setup_group.card);
            spaces.extend(setup_group.positions.iter().flatten().map(|position| position.anchor));
        }

        let mut places_rebels = false;
        each_effect(mission, |effect| match &effect.kind {
            EffectKind::Deploy(deployment) => {
                cards.extend(cards_of(mission, &deployment.recruits));
                if let Some(place) = &deployment.place {
                    spaces.extend(possible_spaces(map, place));
                }
            }
            EffectKind::Reinforce(_, Some(place)) | EffectKind::OptionalDeployment(Some(place)) => {
                spaces.extend(possible_spaces(map, place));
            }
            EffectKind::Place { things, place, .. } if things.sorts.has(Sort::Figure) => {
                spaces.extend(possible_spaces(map, place));
                places_rebels |= !matches!(things.noun, Noun::Figures(FigureClass::Of(Side::Imperial)));
            }
            EffectKind::Alter(_, SetEffect::Swap(new)) => {
                spaces.extend(spaces_in(&map.tile(*new).spaces));
                places_rebels = true;
            }
            // Such a part may be a track that keeps a count, and figures may follow a token.
            EffectKind::Place { place, .. } => spaces.extend(possible_spaces(map, place)),
            EffectKind::Direct(things, FigureEffect::Shift(..)) if !things.sorts.has(Sort::Figure) => {
                spaces.extend(possible_spaces(map, things));
            }
            _ => {}
        });

        // An army may hold any card.
        let ignores_terrain = mission.has_armies || a_rule_ignores_terrain(mission);
        Self {
            spaces,
            can_fly: ignores_terrain
                || grants.gives_flight()
                || cards.into_iter().any(|card| grants.gait(card) == Gait::Flying),
            can_move_rebels: ignores_terrain || places_rebels || grants.gives_heroes_flight(),
        }
    }
}

/// The spaces that a place may mean. A word such as `target` may be anything of its sorts. A figure adds none, since
/// figures get there anyway.
fn possible_spaces(map: &Map, place: &Things) -> Vec<SpaceId> {
    let spaces = match place.noun {
        Noun::Bound(_) if place.sorts.has(Sort::Figure) => None,
        Noun::Bound(_) => fixed_spaces(map, &Things::plain(Noun::Every(place.sorts), place.sorts, place.span)),
        _ => fixed_spaces(map, place),
    };
    spaces.unwrap_or_default()
}

fn cut_off(
    mission: &Mission,
    open_map: &OpenMap,
    spaces: &[SpaceId],
    holds_heroes: bool,
    gap: Option<&Gap>,
) -> Finding {
    let grid = &open_map.layout.grid;
    let tile = mission.map.tile(open_map.tiles[spaces[0].index()][0]);
    let (first, last) = (grid.coord(spaces[0]), grid.coord(spaces[spaces.len() - 1]));
    let extent = if first == last {
        format!("at {first}")
    } else {
        format!("from {first} to {last}")
    };
    let label = if holds_heroes {
        "the heroes start here, and cannot leave"
    } else {
        "nothing puts a figure here"
    };

    let finding = Kind::DisconnectedMap
        .at(
            tile.span,
            format!(
                "part of the map is cut off from the rest: {} {extent}",
                words::count(spaces.len(), "space")
            ),
        )
        .about(tile.label())
        .label(label);
    match gap {
        Some(gap) => gap.with_fixes(finding, tile).help(gap.advice()),
        None => finding
            .help("add or move a tile so that two openings meet, or remove this part; `holotable map` shows the gap"),
    }
}
