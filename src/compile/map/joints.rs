//! Places a tile by joining it to another: `tile core-14B east of hall`.

use super::{Piece, compass, coord, quarter_turns};
use crate::board::{Compass, Coord, Edge, Opening, Shape};
use crate::compile::{Error, Result};
use crate::finding::{Finding, Kind};
use crate::model::{Tile, TileFace, Visibility};
use crate::syntax::{Node, Rule};
use crate::words;

/// The tiles that are down so far.
pub(in crate::compile) struct LaidTiles<'a> {
    pub pieces: &'a [Piece],
    /// A tile on an earlier line could not be laid, and has had its finding.
    pub is_partial: bool,
}

/// The laid tiles that a new one may not overlap.
struct Obstacles<'a>(Vec<&'a Piece>);

impl Obstacles<'_> {
    fn at(&self, at: Coord) -> Option<&Piece> {
        self.0
            .iter()
            .copied()
            .find(|piece| piece.shape.spaces.contains_key(&at))
    }

    /// The openings of a piece that lead to no other piece.
    fn free_openings(&self, piece: &Piece) -> Vec<Opening> {
        let is_free = |&(at, side): &(Coord, Compass)| is_open(piece, at, side) && self.at(at.towards(side)).is_none();
        Opening::gather(piece.shape.outline().filter(is_free))
    }

    fn overlap(&self, shape: &Shape) -> bool {
        shape.spaces.keys().any(|&at| self.at(at).is_some())
    }

    /// How many edges of a shape put an opening against a wall, or a wall against an opening.
    fn mismatched_edges(&self, shape: &Shape) -> usize {
        let is_mismatched = |&(at, side): &(Coord, Compass)| {
            let beyond = at.towards(side);
            let is_open_here = shape.openings.contains(&Edge::of(at, side));
            self.at(beyond)
                .is_some_and(|other| is_open(other, beyond, side.opposite()) != is_open_here)
        };
        shape.outline().filter(is_mismatched).count()
    }
}

impl LaidTiles<'_> {
    /// The quarter turns and origin of a `tile` line that has a `joint`.
    pub(in crate::compile) fn join(&self, line: &Node, face: &TileFace) -> Result<(u8, Coord)> {
        let joint = line.child(Rule::joint)?;
        let side = compass(joint.first()?)?;
        let target = joint.last()?;
        let space = (target.rule == Rule::space).then(|| coord(target)).transpose()?;
        let neighbour = self.neighbour(target, space)?;

        // Concealed tiles may share spaces, as alternatives.
        let is_alternative = |tile: &Tile| line.has(Rule::k_concealed) && tile.visibility == Visibility::Concealed;
        let is_solid = |piece: &&Piece| std::ptr::eq(*piece, neighbour) || !is_alternative(&piece.tile);
        let obstacles = Obstacles(self.pieces.iter().filter(is_solid).collect());

        let free = obstacles.free_openings(neighbour);
        let is_meant = |opening: &&Opening| opening.side == side && space.is_none_or(|at| opening.spaces.contains(&at));
        let Some(opening) = free.iter().find(is_meant) else {
            return Err(no_opening(joint, &neighbour.tile, &free).into());
        };

        let rotations = if line.has(Rule::rotation) {
            vec![quarter_turns(line)?]
        } else {
            vec![0, 1, 2, 3]
        };
        let mut candidates = Vec::new();
        for turns in rotations {
            for (origin, slack) in opening.fits(&face.shape, turns) {
                let placed = face.shape.placed(turns, origin);
                let badness = (obstacles.overlap(&placed), slack, obstacles.mismatched_edges(&placed));
                candidates.push((badness, turns, origin));
            }
        }

        match candidates.into_iter().min_by_key(|&(badness, ..)| badness) {
            None => Err(no_fit(line, face, opening).into()),
            Some((_, _, origin)) if origin.x < 0 || origin.y < 0 => Err(off_the_page(line, origin).into()),
            Some((_, turns, origin)) => Ok((turns, origin)),
        }
    }

    /// The latest tile that covers `space`, or else that has the name in `target`.
    fn neighbour(&self, target: &Node, space: Option<Coord>) -> Result<&Piece> {
        let is_meant = |piece: &&Piece| match space {
            Some(at) => piece.shape.spaces.contains_key(&at),
            None => piece
                .tile
                .name
                .as_ref()
                .is_some_and(|name| name.to_lowercase() == target.text.to_lowercase()),
        };
        if let Some(piece) = self.pieces.iter().rfind(is_meant) {
            return Ok(piece);
        }
        if self.is_partial {
            return Err(Error::AlreadyReported);
        }

        let names = self.pieces.iter().filter_map(|piece| piece.tile.name.as_deref());
        let help = match words::nearest(target.text, names) {
            Some(meant) if space.is_none() => format!("did you mean `{meant}`?"),
            _ => "a tile joins one that is laid on an earlier line; `as NAME` names a tile".to_owned(),
        };
        let missing = match space {
            Some(at) => Kind::BadPlacement.at(target.span, format!("no tile above this line covers {at}")),
            None => Kind::UnknownName.at(
                target.span,
                format!("no tile above this line is named `{}`", target.text),
            ),
        };
        Err(missing.help(help).into())
    }
}

fn no_fit(line: &Node, face: &TileFace, opening: &Opening) -> Finding {
    let fitting = (0..4).filter(|&turns| opening.fits(&face.shape, turns).into_iter().next().is_some());
    let others = words::list(fitting.map(|turns| format!("`rotate {}`", 90 * u32::from(turns))), "or");
    let help = if others.is_empty() {
        "place it with `at`".to_owned()
    } else {
        format!("try {others}")
    };

    let side = opening.side.opposite().word();
    let message = format!("{} has no opening on its {side} side to join with", face.name);
    Kind::BadPlacement.at(line.span, message).help(help)
}

/// Whether this side of a piece's space is an opening. A home-made area is open all round.
fn is_open(piece: &Piece, at: Coord, side: Compass) -> bool {
    piece.tile.face.is_none() || piece.shape.openings.contains(&Edge::of(at, side))
}

fn no_opening(joint: &Node, tile: &Tile, free: &[Opening]) -> Finding {
    let place = |opening: &Opening| format!("`{} of {}`", opening.side.word(), opening.spaces[0]);
    let help = match free {
        [] => "all its openings are taken, so join another tile".to_owned(),
        _ => format!("what is free is {}", words::list(free.iter().take(6).map(place), "and")),
    };
    let message = format!("there is no free opening {}", joint.text);
    Kind::BadPlacement
        .at(joint.span, message)
        .because(tile.span, "on this tile")
        .help(help)
}

fn off_the_page(line: &Node, origin: Coord) -> Finding {
    let moves = [(-origin.x, "column", "right"), (-origin.y, "row", "down")];
    let needed = moves
        .iter()
        .filter(|(count, ..)| *count > 0)
        .map(|(count, unit, way)| format!("{} {way}", words::count(*count, unit)));
    let finding = Kind::BadPlacement.at(line.span, "this tile would stick out past column A or row 1");
    finding.help(format!(
        "move the first tile {}; those that are joined to it go with it",
        words::list(needed, "and")
    ))
}
