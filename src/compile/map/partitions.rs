//! What lies between spaces: doors, walls, named edges and passages.

use super::compass;
use crate::board::{Barrier, Compass, Crossing, Edge, Partition, SpaceId};
use crate::compile::{Result, too_many};
use crate::finding::{Kind, Span};
use crate::limits;
use crate::model::Map;
use crate::syntax::{Node, Rule};

/// A partition, and the spaces on both its sides.
type Laid = (Partition, Vec<SpaceId>);

/// Compiles a line that lays something along one side of some spaces.
pub(super) fn along_edges(map: &mut Map, line: &Node, spaces: &[(SpaceId, Span)]) -> Result<Laid> {
    let side = compass(line.child(Rule::compass)?)?;
    let (barrier, crossing) = match line.first()?.rule {
        Rule::k_impassable => (Barrier::Impassable, Crossing::Plain),
        Rule::k_blocking => (Barrier::Blocking, Crossing::Plain),
        Rule::k_edge => (Barrier::None, Crossing::Plain),
        Rule::k_one_way => (Barrier::None, Crossing::OneWay(side)),
        _ => (Barrier::Wall, Crossing::Plain),
    };

    let grid = &map.board.grid;
    let mut edges = Vec::new();
    let mut flanks = Vec::new();
    for &(space, span) in spaces {
        if line.rule == Rule::door || barrier == Barrier::None {
            refuse_dead_end(map, line, space, side, span)?;
        }
        let at = grid.coord(space);
        edges.push(Edge::of(at, side));
        flanks.push(space);
        flanks.extend(grid.at(at.towards(side)));
    }
    flanks.sort_unstable();
    flanks.dedup();

    let can_give_way = line.rule == Rule::door || line.has(Rule::word);
    let partition = Partition {
        replaces_print: can_give_way && take_over_print(map, &edges, barrier),
        edges,
        barrier,
        crossing,
    };
    Ok((partition, flanks))
}

/// Takes the tiles' own lines of this kind off those edges that have a space on each side, so that nothing is left there
/// once the partition has gone. Returns whether there were any.
fn take_over_print(map: &mut Map, edges: &[Edge], barrier: Barrier) -> bool {
    let board = &mut map.board;
    let mut inner = edges.to_vec();
    inner.retain(|edge| edge.flanks().into_iter().all(|at| board.grid.at(at).is_some()));
    inner.sort_unstable();

    let mut was_printed = false;
    for patch in &mut board.patches {
        let before = patch.barriers.len();
        patch
            .barriers
            .retain(|(edge, printed)| *printed != barrier || inner.binary_search(edge).is_err());
        was_printed |= patch.barriers.len() < before;
    }
    was_printed
}

/// Refuses something that is meant to be crossed, unless it has a space on each side.
fn refuse_dead_end(map: &Map, line: &Node, space: SpaceId, side: Compass, span: Span) -> Result<()> {
    let at = map.board.grid.coord(space);
    if map.board.grid.at(at.towards(side)).is_some() {
        return Ok(());
    }

    let (noun, one) = if line.rule == Rule::door {
        ("door", "a door")
    } else {
        ("edge", "an edge")
    };
    let message = format!(
        "there is no space {} of {at}, so this {noun} leads nowhere",
        side.word()
    );
    let help = format!("{one} lies between two spaces; `holotable map` shows where they are");
    Err(Kind::BadPlacement.at(span, message).help(help).into())
}

/// Compiles a `passage`, which makes each space at one end adjacent to each at the other.
pub(super) fn passage(map: &Map, line: &Node, near: &[(SpaceId, Span)], far: &[(SpaceId, Span)]) -> Result<Laid> {
    let crowded = || too_many(line.span, limits::LINKS, "passages from one space").into();
    if near.len().max(far.len()) > limits::LINKS {
        return Err(crowded());
    }

    let mut links = Vec::new();
    for &(from, _) in near {
        links.extend(far.iter().map(|&(to, _)| (from, to)).filter(|(from, to)| from != to));
    }
    if links.is_empty() {
        let circular = Kind::BadPlacement.at(line.span, "this passage leads from a space to itself");
        return Err(circular.help("name another space after `and`").into());
    }

    let mut ends = vec![0; map.board.grid.len()];
    for (from, to) in map.board.partitions.iter().flat_map(Partition::links).chain(&links) {
        ends[from.index()] += 1;
        ends[to.index()] += 1;
    }
    if ends.iter().any(|&count| count > limits::LINKS) {
        return Err(crowded());
    }

    let mut spaces: Vec<SpaceId> = near.iter().chain(far).map(|&(space, _)| space).collect();
    spaces.sort_unstable();
    spaces.dedup();
    let partition = Partition {
        edges: Vec::new(),
        barrier: Barrier::None,
        crossing: Crossing::Passage(links),
        replaces_print: false,
    };
    Ok((partition, spaces))
}
