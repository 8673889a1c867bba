//! Doors, walls, entrances, crates, terminals, tokens and points.

use super::compass;
use crate::board::{Barrier, Compass, Edge, Partition, PartitionId, SpaceId, Terrain};
use crate::compile::names::Meaning;
use crate::compile::{Compiler, Declared, Error, Result, bounded, too_many, worded};
use crate::finding::{Kind, Span};
use crate::limits;
use crate::model::{Map, Object, ObjectId, Side, Sort};
use crate::syntax::{Node, Rule};

/// The one deployment point that is active from the start (R102).
const ACTIVE_POINT: &str = "green";

impl Compiler<'_> {
    pub(in crate::compile) fn place_objects(&mut self, lines: &[&Node]) {
        for line in lines {
            if !matches!(line.rule, Rule::tile | Rule::grid | Rule::area | Rule::zone) {
                self.attempt(|this| this.object_line(line));
            }
        }
    }

    fn object_line(&mut self, line: &Node) -> Result<()> {
        let name = line.find(Rule::word);
        self.subject = name.unwrap_or(line.first()?).text.to_owned();
        let sort = match line.rule {
            Rule::door => Sort::Door,
            Rule::barrier => Sort::Barrier,
            Rule::entrance => Sort::Entrance,
            Rule::point => Sort::Point,
            Rule::token => Sort::Token,
            _ if line.has(Rule::k_crate) => Sort::Crate,
            _ => Sort::Terminal,
        };

        let ids = self.attempt(|this| this.objects(line, sort));
        match name {
            Some(name) => self.name_objects(name, sort, ids),
            None => Ok(()),
        }
    }

    /// Declares the name of a line's objects. Tokens, points and walls may gather several lines under one name.
    fn name_objects(&mut self, name: &Node, sort: Sort, ids: Option<Vec<ObjectId>>) -> Result<()> {
        let declared = match sort {
            Sort::Door => Declared::Door,
            Sort::Barrier => Declared::Wall,
            Sort::Point => Declared::Point,
            Sort::Token => Declared::Token,
            Sort::Crate => Declared::Crate,
            _ => Declared::Terminal,
        };

        match self.names.get(name.text).map(|entry| &mut entry.meaning) {
            Some(Meaning::Objects(known, members))
                if *known == sort && matches!(sort, Sort::Token | Sort::Point | Sort::Barrier) =>
            {
                members.extend(ids.unwrap_or_default());
                self.record_declaration(name, declared);
                Ok(())
            }
            _ => self.declare(
                name,
                declared,
                ids.map_or(Meaning::Faulty, |ids| Meaning::Objects(sort, ids)),
            ),
        }
    }

    fn objects(&mut self, line: &Node, sort: Sort) -> Result<Vec<ObjectId>> {
        let spaces = match line.find(Rule::spaces) {
            Some(spaces) => self.spaces(spaces)?,
            None => Vec::new(),
        };
        let unplaced = unplaced_object(line, sort)?;
        let map = self.map.as_mut().ok_or(Error::AlreadyReported)?;
        let first = map.objects.len();
        if first + spaces.len() >= limits::ITEMS {
            return Err(too_many(line.span, limits::ITEMS, "objects").into());
        }

        if let Some(side) = line.find(Rule::compass) {
            let (partition, flanks) = match partition(map, line, compass(side)?, &spaces) {
                Err(_) if self.map_is_partial => return Err(Error::AlreadyReported),
                result => result?,
            };
            let id = PartitionId::new(map.board.partitions.len());
            map.objects.push(Object {
                spaces: flanks,
                partition: Some(id),
                ..unplaced
            });
            map.board.partitions.push(partition);
        } else {
            // A Mobile figure can be deployed on blocking terrain, so `check` judges points by who uses them.
            if sort != Sort::Point {
                for &(space, span) in &spaces {
                    refuse_blocking(map, space, span)?;
                }
            }
            for &(space, span) in &spaces {
                map.objects.push(Object {
                    spaces: vec![space],
                    span,
                    ..unplaced.clone()
                });
            }
            if let Some(aside) = line.find(Rule::aside) {
                let count = bounded(aside.last()?, 0..=1000, "the tokens set aside")?;
                map.objects.extend(std::iter::repeat_n(unplaced, count));
            }
        }
        Ok((first..map.objects.len()).map(ObjectId::new).collect())
    }
}

/// What all the objects of a line have in common.
fn unplaced_object(line: &Node, sort: Sort) -> Result<Object> {
    let name = line.find(Rule::word).map(|word| word.text);
    let is_green = sort == Sort::Point && name.is_some_and(|name| name.eq_ignore_ascii_case(ACTIVE_POINT));
    let side = line
        .find(Rule::side)
        .map_or(Ok(Side::Neutral), |side| worded(side, "a side"))?;

    Ok(Object {
        sort,
        name: name.map(str::to_owned),
        side: (sort == Sort::Token).then_some(side),
        spaces: Vec::new(),
        partition: None,
        concealed: line.has(Rule::k_concealed),
        starts_on: line.has(Rule::k_open) || line.has(Rule::k_active) || is_green && !line.has(Rule::k_inactive),
        span: line.span,
    })
}

/// The gentlest terrain that any tile gives the space.
pub(in crate::compile) fn terrain(map: &Map, space: SpaceId) -> Option<Terrain> {
    let of_tile = |tile: crate::board::TileId| {
        let spaces = &map.board.patches[tile.index()].spaces;
        spaces
            .binary_search_by_key(&space, |entry| entry.0)
            .ok()
            .map(|index| spaces[index].1)
    };
    map.tiles_over(space).filter_map(of_tile).min()
}

fn refuse_blocking(map: &Map, space: SpaceId, span: Span) -> Result<()> {
    if terrain(map, space) == Some(Terrain::Blocking) {
        let blocked = Kind::BadPlacement.at(span, format!("{} is blocking terrain", map.board.grid.coord(space)));
        return Err(blocked
            .help("choose an open space; `holotable map` shows blocking terrain as `#`")
            .into());
    }
    Ok(())
}

/// Refuses a door unless it has a space on each side, and no wall between them.
fn refuse_useless_door(map: &Map, space: SpaceId, side: Compass, span: Span) -> Result<()> {
    let at = map.board.grid.coord(space);
    let wall = (Edge::of(at, side), Barrier::Wall);
    let is_walled = |space| {
        map.tiles_over(space)
            .all(|tile| map.board.patches[tile.index()].barriers.contains(&wall))
    };

    let message = match map.board.grid.at(at.towards(side)) {
        None => format!("there is no space {} of {at}, so this door leads nowhere", side.word()),
        Some(beyond) if is_walled(space) || is_walled(beyond) => format!("there is a wall {} of {at}", side.word()),
        Some(_) => return Ok(()),
    };
    let help = "a door lies between two spaces; `holotable map` shows where they are";
    Err(Kind::BadPlacement.at(span, message).help(help).into())
}

/// The edges of a door or wall, and the spaces on both sides of them.
fn partition(map: &Map, line: &Node, side: Compass, spaces: &[(SpaceId, Span)]) -> Result<(Partition, Vec<SpaceId>)> {
    let grid = &map.board.grid;
    let mut edges = Vec::new();
    let mut flanks = Vec::new();
    for &(space, span) in spaces {
        if line.rule == Rule::door {
            refuse_useless_door(map, space, side, span)?;
        }
        let at = grid.coord(space);
        edges.push(Edge::of(at, side));
        flanks.push(space);
        flanks.extend(grid.at(at.towards(side)));
    }
    flanks.sort_unstable();
    flanks.dedup();

    let barrier = match line.first()?.rule {
        Rule::k_impassable => Barrier::Impassable,
        Rule::k_blocking => Barrier::Blocking,
        _ => Barrier::Wall,
    };
    Ok((Partition { edges, barrier }, flanks))
}
