//! Lays the tiles and grids out. The modules below put objects and areas on them.

mod areas;
mod grid;
mod joints;
mod objects;
mod partitions;
mod salvage;

pub(crate) use objects::ACTIVE_POINT;
pub(crate) use salvage::salvage_map;

use super::names::Meaning;
use super::{Compiler, Declared, Error, Namespace, Result, integer, too_many, worded};
use crate::board::{Barrier, Board, Compass, Coord, Grid, Patch, Shape, SpaceId, TileId};
use crate::finding::{Finding, Kind, Span};
use crate::model::{Map, State, Tile, TileFace, Visibility, Worded};
use crate::syntax::{Node, Rule};
use crate::{limits, words};
use fixedbitset::FixedBitSet;
use joints::LaidTiles;
use std::collections::BTreeSet;
use std::sync::Arc;

/// How many spaces the tiles may cover in all, counting a space once for each tile over it.
const MOST_OVERLAID: usize = 16 * limits::SPACES;

/// A tile or a grid, with its shape where it lies on the map.
pub(super) struct Piece {
    shape: Shape,
    tile: Tile,
}

pub(super) fn compass(word: &Node) -> Result<Compass> {
    let side = Compass::ALL
        .into_iter()
        .find(|side| side.word().eq_ignore_ascii_case(word.text));
    Ok(side.ok_or(word.missing_child())?)
}

pub(super) fn coord(space: &Node) -> Result<Coord> {
    let at = Coord::parse(space.text).ok_or(Error::AlreadyReported)?;
    if at.y < 0 {
        return Err(Kind::BadPlacement
            .at(space.span, "there is no row 0")
            .help("the top left space is `A1`")
            .into());
    }
    if at.x.max(at.y) >= limits::COLUMNS_OR_ROWS {
        Err(too_wide(space.span).into())
    } else {
        Ok(at)
    }
}

fn too_wide(span: Span) -> Finding {
    let message = format!("a map has at most {} columns and rows", limits::COLUMNS_OR_ROWS);
    Kind::Limit.at(span, message).help("move it nearer to `A1`")
}

/// The top left and bottom right of a `rectangle` node, or of a single `space`.
pub(super) fn corners(rectangle: &Node) -> Result<(Coord, Coord)> {
    if rectangle.rule == Rule::space {
        return coord(rectangle).map(|at| (at, at));
    }

    let (a, b) = (coord(rectangle.first()?)?, coord(rectangle.last()?)?);
    Ok((
        Coord::new(a.x.min(b.x), a.y.min(b.y)),
        Coord::new(a.x.max(b.x), a.y.max(b.y)),
    ))
}

impl Compiler<'_> {
    pub(super) fn assemble_map(&mut self, lines: &[&Node], span: Span) {
        let mut placed = Vec::new();
        let mut covered = BTreeSet::new();
        let mut overlaid = 0;
        for line in lines.iter().filter(|line| matches!(line.rule, Rule::tile | Rule::grid)) {
            let Some(piece) = self.named_piece(line, &placed) else {
                continue;
            };
            overlaid += piece.shape.spaces.len();
            covered.extend(piece.shape.spaces.keys().copied());
            placed.push(piece);

            let counts = [
                (covered.len(), limits::SPACES, "spaces"),
                (overlaid, MOST_OVERLAID, "spaces, counting those that lie over others"),
                (placed.len(), limits::ITEMS, "tiles"),
            ];
            if let Some((_, limit, what)) = counts.into_iter().find(|(count, limit, _)| count > limit) {
                self.abandon_map(line, limit, what);
                placed.clear();
                covered.clear();
                break;
            }
        }

        let grid = Arc::new(Grid::new(covered));
        let (patches, tiles) = placed.into_iter().map(|piece| lay(&grid, piece)).unzip();
        self.map = Some(Map {
            board: Board::new(grid, patches, Vec::new()),
            tiles,
            objects: Vec::new(),
            zones: Vec::new(),
            span,
        });
    }

    /// Reads a `tile` or `grid` line, and declares its name even if it cannot be laid.
    fn named_piece(&mut self, line: &Node, placed: &[Piece]) -> Option<Piece> {
        let alias = line.alias();
        self.subject = alias
            .or(line.find(Rule::tile_name))
            .map_or("grid", |name| name.text)
            .to_owned();
        let piece = self.attempt(|this| this.piece(line, placed));
        self.map_is_partial |= piece.is_none();

        if let Some(alias) = alias {
            let meaning = match piece {
                Some(_) => Meaning::Tile(TileId::new(placed.len())),
                None => Meaning::Faulty,
            };
            self.attempt(|this| this.declare(alias, Declared::Tile, meaning));
        }
        piece
    }

    /// Gives up on a map that `line` has made too large.
    fn abandon_map(&mut self, line: &Node, limit: usize, what: &str) {
        self.attempt::<()>(|_| Err(too_many(line.first()?.span, limit, what).into()));
        self.map_is_partial = true;
        for entry in &mut self.names.entries {
            entry.meaning = Meaning::Faulty;
        }
    }

    fn piece(&mut self, line: &Node, pieces: &[Piece]) -> Result<Piece> {
        let face = line.find(Rule::tile_name).map(|name| self.face(name)).transpose()?;
        let (turns, origin) = match face {
            Some(face) if line.has(Rule::joint) => {
                let laid = LaidTiles {
                    pieces,
                    is_partial: self.map_is_partial,
                };
                laid.join(line, face)?
            }
            _ => (
                quarter_turns(line)?,
                line.find(Rule::space).map_or(Ok(Coord::new(0, 0)), coord)?,
            ),
        };

        let (shape, span) = match face {
            Some(face) => (face.shape.placed(turns, origin), line.span),
            None => (
                grid::shape(line.child(Rule::string)?)?.placed(0, origin),
                line.first()?.span,
            ),
        };
        if (origin.x + shape.width).max(origin.y + shape.height) > limits::COLUMNS_OR_ROWS {
            return Err(too_wide(span).into());
        }

        let mut tile = Tile {
            face: face.map(|face| face.name.clone()),
            name: line.alias().map(|alias| alias.text.to_owned()),
            visibility: visibility(line, span)?,
            interior: face.is_some_and(|face| face.interior),
            types: face.map(|face| face.types.clone()).unwrap_or_default(),
            spaces: FixedBitSet::new(),
            turns,
            openings: shape.openings.clone(),
            span,
        };
        for word in line.all(Rule::ground) {
            match worded(word, "a kind of ground")? {
                State::Interior => tile.interior = true,
                State::Exterior => tile.interior = false,
                other => tile.types.push(other.word().to_owned()),
            }
        }
        Ok(Piece { shape, tile })
    }

    /// The spaces of a `rectangle` node that are on the map. There is at least one.
    pub(super) fn rectangle(&self, rectangle: &Node) -> Result<Vec<SpaceId>> {
        let (from, to) = corners(rectangle)?;
        let Some(map) = &self.map else {
            return Err(Kind::TypeMismatch
                .at(rectangle.span, "a card cannot name a space")
                .help("use a mission rule")
                .into());
        };

        let grid = &map.board.grid;
        let row = |y| (from.x..=to.x.min(grid.width)).filter_map(move |x| grid.at(Coord::new(x, y)));
        let spaces: Vec<SpaceId> = (from.y..=to.y.min(grid.height)).flat_map(row).collect();
        if !spaces.is_empty() {
            return Ok(spaces);
        }
        if self.map_is_partial {
            return Err(Error::AlreadyReported);
        }

        let closest = grid
            .spaces()
            .map(|s| grid.coord(s))
            .min_by_key(|c| (c.x - from.x).abs() + (c.y - from.y).abs());
        let help = closest.map_or("lay a `tile` or a `grid` first".to_owned(), |closest| {
            format!("the nearest space is {closest}; `holotable map` draws the map with its coordinates")
        });
        Err(Kind::BadPlacement
            .at(rectangle.span, format!("{} is off the map", rectangle.text))
            .help(help)
            .into())
    }

    /// The spaces of a `spaces` node in the order written, each with the part that names it.
    pub(super) fn spaces(&self, spaces: &Node) -> Result<Vec<(SpaceId, Span)>> {
        let mut all = Vec::new();
        for rectangle in spaces.all(Rule::rectangle) {
            all.extend(
                self.rectangle(rectangle)?
                    .into_iter()
                    .map(|space| (space, rectangle.span)),
            );
            if all.len() > limits::SPACES {
                return Err(too_many(rectangle.span, limits::SPACES, "spaces").into());
            }
        }
        Ok(all)
    }
}

impl<'c> Compiler<'c> {
    fn face(&self, name: &Node) -> Result<&'c TileFace> {
        self.recorder.usage(name.span, Namespace::TileFace, None);
        let catalog = self.catalog;
        if let Some(face) = catalog.tile(name.text) {
            return Ok(face);
        }

        // The usual slips are to leave out the box, the leading 0 or the face.
        let (set, number) = name.text.rsplit_once('-').unwrap_or(("core", name.text));
        let repaired = [
            format!("{set}-{number}"),
            format!("{set}-0{number}"),
            format!("{set}-{number:0>2}A"),
        ];
        let names = catalog.tiles.iter().map(|face| face.name.as_str());
        let meant = repaired
            .iter()
            .find_map(|guess| catalog.tile(guess))
            .map(|face| face.name.as_str());
        let last = catalog.tiles.iter().rfind(|face| face.set().eq_ignore_ascii_case(set));
        let meant = meant.or_else(|| words::nearest(name.text, names).filter(|_| last.is_none()));

        let help = match (meant, last) {
            (Some(meant), _) => format!("did you mean `{meant}`?"),
            (None, Some(last)) => format!("that box ends at `{}`; `holotable tiles {set}` lists it", last.name),
            (None, None) => "a tile is named by box, number and face, as in `core-02B`".to_owned(),
        };
        let unknown = Kind::UnknownTile.at(name.span, format!("there is no tile `{}`", name.text));
        Err(unknown.about(name.text).help(help).suggest(name.span, meant).into())
    }
}

fn visibility(line: &Node, span: Span) -> Result<Visibility> {
    match (line.has(Rule::k_concealed), line.has(Rule::k_obscured)) {
        (true, true) => Err(Kind::Syntax
            .at(span, "a tile is obscured or concealed, not both")
            .help("keep one")
            .into()),
        (true, false) => Ok(Visibility::Concealed),
        (false, true) => Ok(Visibility::Obscured),
        (false, false) => Ok(Visibility::Shown),
    }
}

pub(super) fn quarter_turns(line: &Node) -> Result<u8> {
    let Some(rotation) = line.find(Rule::rotation) else {
        return Ok(0);
    };

    let degrees = rotation.last()?;
    if let Ok(degrees @ (0 | 90 | 180 | 270)) = integer(degrees) {
        return Ok((degrees / 90) as u8);
    }
    let odd = Kind::Syntax.at(degrees.span, format!("a tile cannot be turned by {}", degrees.text));
    Err(odd
        .help("write `rotate 90`, `rotate 180` or `rotate 270`, clockwise")
        .into())
}

/// Gives a piece its spaces in the finished grid, and makes its patch of the board.
fn lay(grid: &Grid, piece: Piece) -> (Patch, Tile) {
    let Piece { shape, mut tile } = piece;
    let spaces: Vec<_> = shape
        .spaces
        .iter()
        .filter_map(|(&at, &terrain)| Some((grid.at(at)?, terrain)))
        .collect();
    tile.spaces.grow(grid.len());
    tile.spaces.extend(spaces.iter().map(|(space, _)| space.index()));

    // A home-made area has no outline of its own, so it joins whatever it touches.
    let walls = shape
        .walls()
        .filter(|_| tile.face.is_some())
        .map(|edge| (edge, Barrier::Wall));
    let barriers = walls.chain(shape.barriers.iter().copied()).collect();
    (Patch { spaces, barriers }, tile)
}
