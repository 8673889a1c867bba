//! How the tiles meet: `tile-overlap`, and `open-connector` for a tile that is turned or placed wrongly.

use super::analysis::floor::Floor;
use super::analysis::links::LinkEffect;
use super::analysis::reach::Reachability;
use super::warn;
use crate::board::{Coord, Edge, Opening, Shape};
use crate::finding::{Finding, Kind};
use crate::ic2::{Guid, Mission, Place, TileId};
use crate::words;
use foldhash::HashSet;
use std::collections::BTreeSet;

pub(super) fn check(reach: &Reachability, floor: &Floor, findings: &mut Vec<Finding>) {
    let overlaps = overlaps(reach, floor);
    // On a map that does not fit together, loose openings are only symptoms.
    if overlaps.is_empty() {
        findings.extend(misfits(reach, floor));
    }
    findings.extend(overlaps);
}

/// Finds the tiles that overlap by mistake. Each tile is reported once at most.
fn overlaps(reach: &Reachability, floor: &Floor) -> Vec<Finding> {
    let hides = reach
        .followed()
        .filter(|link| matches!(link.effect, LinkEffect::HideSection | LinkEffect::HideTile));
    let hidden: HashSet<Guid> = hides.map(|link| link.target.guid).collect();

    let mut reported = BTreeSet::new();
    let mut findings = Vec::new();
    for (id, _) in reach.mission.each_tile() {
        let spaces = floor.shape(id).spaces.keys();
        let stacked: BTreeSet<TileId> = spaces.flat_map(|&space| floor.tiles_over(space)).copied().collect();
        let clashes =
            |&other: &TileId| other < id && clash(reach, floor, &hidden, id, other) && !reported.contains(&other);
        if let Some(other) = stacked.into_iter().find(clashes) {
            reported.extend([id, other]);
            findings.push(overlap(reach.mission, floor, id, other));
        }
    }
    findings
}

/// Whether it is a mistake that two tiles overlap. `hidden` has the tiles and sections that some action hides.
fn clash(reach: &Reachability, floor: &Floor, hidden: &HashSet<Guid>, a: TileId, b: TileId) -> bool {
    let mission = reach.mission;
    let section = |id: TileId| &mission[mission[id].section];
    let at_start = |id: TileId| mission[id].is_active && !section(id).starts_hidden;
    let stays = |id: TileId| !hidden.contains(&mission[id].guid.guid) && !hidden.contains(&section(id).guid.guid);
    let covers = |top: TileId, below: TileId| {
        floor
            .shape(below)
            .spaces
            .keys()
            .all(|at| floor.shape(top).spaces.contains_key(at))
    };

    // Tiles of two hidden sections may be alternatives, and a later tile may be meant to replace an earlier one.
    let lands_on =
        |top, below| at_start(below) && stays(below) && reach.shows(top) && !covers(top, below) && !covers(below, top);
    let together = mission[a].section == mission[b].section && mission[a].is_active && mission[b].is_active;
    together || at_start(a) && at_start(b) || lands_on(a, b) || lands_on(b, a)
}

fn overlap(mission: &Mission, floor: &Floor, later: TileId, earlier: TileId) -> Finding {
    let spaces = floor.shape(later).spaces.keys();
    let shared = spaces
        .filter(|space| floor.shape(earlier).spaces.contains_key(space))
        .count();
    let tile = &mission[later];
    let other = &mission[earlier];

    let message = format!(
        "{} and {} both cover {}",
        other.face,
        tile.face,
        words::count(shared, "space")
    );
    warn(Kind::TileOverlap, tile.position.span, &tile.face, message)
        .label(format!("{} lies here", tile.face))
        .because(other.position.span, format!("{} is already there", other.face))
        .help("move or turn one of them")
}

/// Another way to lay a tile, in which all its openings meet others.
struct BetterFit {
    tile: TileId,
    quarter_turns: u8,
    shape: Shape,
    origin: Coord,
    /// The loose edges, its own and its neighbours', that it would mend.
    mends: Vec<Edge>,
}

/// Explains the loose edges: those of an opening with no passage through them.
fn misfits(reach: &Reachability, floor: &Floor) -> Vec<Finding> {
    let mission = reach.mission;
    // A door in an outer opening is a way out.
    let doors: HashSet<Edge> = floor.geometry.places.iter().copied().flat_map(Place::edges).collect();
    let is_loose = |edge: &Edge| !floor.is_passage(*edge) && !doors.contains(edge);
    let shown = || mission.each_tile().map(|(id, _)| id).filter(|&id| reach.shows(id));
    let mut loose: HashSet<Edge> = shown()
        .flat_map(|id| floor.shape(id).openings.iter().copied())
        .filter(is_loose)
        .collect();

    let mut findings = Vec::new();
    if loose.is_empty() {
        return findings;
    }

    // First blame the tiles that would fit if they were laid another way, starting with the one that mends most.
    let touches_loose = |&id: &TileId| {
        floor
            .shape(id)
            .outline()
            .any(|(at, side)| loose.contains(&Edge::of(at, side)))
    };

    let mut better_fits: Vec<BetterFit> = shown()
        .filter(touches_loose)
        .filter_map(|id| better_fit(floor, id, &loose))
        .collect();
    better_fits.sort_by_key(|better_fit| (std::cmp::Reverse(better_fit.mends.len()), better_fit.shape.spaces.len()));
    for better_fit in better_fits {
        if better_fit.mends.iter().all(|edge| loose.contains(edge)) {
            loose.retain(|edge| !better_fit.mends.contains(edge));
            findings.push(misplaced(mission, floor, &better_fit));
        }
    }

    for id in shown() {
        findings.extend(staggered(mission, floor, id, &loose));
        findings.extend(dead_end(mission, floor, id, &loose));
    }
    findings
}

fn dead_end(mission: &Mission, floor: &Floor, id: TileId, loose: &HashSet<Edge>) -> Option<Finding> {
    // A narrow opening may meet a wide one, so only one that is loose from end to end counts.
    let is_dead = |gap: &Opening| gap.spaces.iter().all(|&at| loose.contains(&Edge::of(at, gap.side)));
    let gaps = floor.shape(id).gaps();
    let sides: Vec<_> = gaps.into_iter().filter(is_dead).map(|gap| gap.side.word()).collect();
    if sides.is_empty() {
        return None;
    }

    let tile = &mission[id];
    let sides = words::list(sides, "and");
    let message = format!("{} has an opening to the {sides} that leads nowhere", tile.face);
    let finding = warn(Kind::OpenConnector, tile.span, &tile.face, message).label("it meets a wall, or no tile at all");
    Some(finding.help("close it with an end cap, or move or turn the tile that should meet it"))
}

/// Finds two openings that each stick out past the other, and so cannot be joined on the table.
fn staggered(mission: &Mission, floor: &Floor, id: TileId, loose: &HashSet<Edge>) -> Option<Finding> {
    let sticking_out = |tile: TileId| {
        let edges = |gap: Opening| gap.spaces.iter().map(|&at| Edge::of(at, gap.side)).collect::<Vec<_>>();
        floor
            .shape(tile)
            .gaps()
            .into_iter()
            .map(edges)
            .filter(|gap| gap.iter().any(|edge| loose.contains(edge)))
    };

    let other = sticking_out(id).flatten().find_map(|edge| {
        let mut beside = edge
            .flanks()
            .into_iter()
            .flat_map(|space| floor.tiles_over(space))
            .copied();
        beside.find(|&other| other < id && sticking_out(other).any(|gap| gap.contains(&edge)))
    })?;

    let tile = &mission[id];
    let other = &mission[other];
    let message = format!("the openings of {} and {} meet only in part", other.face, tile.face);
    let finding = warn(Kind::OpenConnector, tile.position.span, &tile.face, message);
    let finding = finding.label(format!("{} lies here", tile.face));
    let finding = finding.because(other.position.span, format!("{} lies here", other.face));
    Some(finding.help("slide one of them along the joint, with the tiles behind it"))
}

/// The turn and shift of the tile that mends the most loose edges, and breaks none of its joints.
fn better_fit(floor: &Floor, id: TileId, loose: &HashSet<Edge>) -> Option<BetterFit> {
    let placed = floor.geometry.tile(id);
    let now = floor.shape(id);
    let others = |space: Coord| floor.tiles_over(space).iter().filter(move |&&other| other != id);
    let is_met = |edge: &Edge| {
        edge.flanks()
            .into_iter()
            .flat_map(others)
            .any(|&other| floor.shape(other).openings.contains(edge))
    };

    let face = placed.face?;
    // A turn about a corner, as the editor makes it, moves the tile by up to its own length.
    let shifts = shifts_within(face.shape.width.max(face.shape.height));
    let mut best: Option<BetterFit> = None;
    for quarter_turns in (0..4).map(|more| (placed.quarter_turns + more) % 4) {
        let turned = face.shape.placed(quarter_turns, placed.origin);
        for &(x, y) in &shifts {
            let meets = |edge: &Edge| {
                is_met(&Edge {
                    start: edge.start.offset(x, y),
                    ..*edge
                })
            };
            let is_free = |at: &Coord| others(at.offset(x, y)).next().is_none();
            if !turned.openings.iter().all(meets) || !turned.spaces.keys().all(is_free) {
                continue;
            }

            let origin = placed.origin.offset(x, y);
            let shape = face.shape.placed(quarter_turns, origin);
            let own = now.openings.iter().filter(|edge| !shape.openings.contains(edge));
            let keeps_its_joints = own.clone().all(|edge| !is_met(edge));
            let mends: Vec<Edge> = own
                .chain(&shape.openings)
                .copied()
                .filter(|edge| loose.contains(edge))
                .collect();
            if keeps_its_joints && mends.len() > best.as_ref().map_or(0, |best| best.mends.len()) {
                best = Some(BetterFit {
                    tile: id,
                    quarter_turns,
                    shape,
                    origin,
                    mends,
                });
            }
        }
    }
    best
}

/// Every shift of up to `most` spaces along each axis, the shortest first.
fn shifts_within(most: i32) -> Vec<(i32, i32)> {
    let mut shifts: Vec<(i32, i32)> = (-most..=most)
        .flat_map(|x| (-most..=most).map(move |y| (x, y)))
        .collect();
    shifts.sort_by_key(|(x, y)| x.abs() + y.abs());
    shifts
}

fn misplaced(mission: &Mission, floor: &Floor, better_fit: &BetterFit) -> Finding {
    let tile = &mission[better_fit.tile];
    let placed = floor.geometry.tile(better_fit.tile);
    let now = floor.shape(better_fit.tile);

    // The app's position is the corner that was top left before the turn.
    let pivot = |origin: Coord, shape: &Shape, turns: u8| {
        let (right, down) = [(0, 0), (1, 0), (1, 1), (0, 1)][usize::from(turns % 4)];
        origin.offset(right * shape.width, down * shape.height)
    };

    let from = pivot(placed.origin, now, placed.quarter_turns);
    let to = pivot(better_fit.origin, &better_fit.shape, better_fit.quarter_turns);
    let moved = |units: f64, spaces: i32| ((units / 10.0).round() + f64::from(spaces)) * 10.0;
    let position = format!(
        "\"{},{}\"",
        moved(tile.position.x, to.x - from.x),
        moved(tile.position.y, to.y - from.y)
    );

    let (span, fault, help) = if better_fit.quarter_turns == placed.quarter_turns {
        (tile.position.span, "is out of place", format!("it fits at {position}"))
    } else {
        let degrees = 90 * u32::from(better_fit.quarter_turns);
        (
            tile.rotation.span,
            "is turned the wrong way",
            format!("it fits with a rotation of {degrees}, at {position}"),
        )
    };

    let finding = warn(Kind::OpenConnector, span, &tile.face, format!("{} {fault}", tile.face));
    finding
        .label("its openings do not meet those of its neighbours")
        .help(help)
}
