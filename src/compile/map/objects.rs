//! Doors, walls, entrances, crates, terminals, tokens and points.

use super::partitions;
use crate::board::{Marker, PartitionId, SpaceId, Terrain};
use crate::compile::names::Meaning;
use crate::compile::{Compiler, Declared, Error, Result, bounded, too_many, worded};
use crate::finding::{Kind, Span};
use crate::limits;
use crate::model::{Map, Object, ObjectId, Side, Sort};
use crate::syntax::{Node, Rule};

/// The one deployment point that is active from the start (R102).
pub(crate) const ACTIVE_POINT: &str = "green";

impl Compiler<'_> {
    pub(in crate::compile) fn place_objects(&mut self, lines: &[&Node]) {
        for line in lines {
            if line.rule == Rule::markers {
                self.attempt(|this| this.markers_line(line));
            } else if !matches!(line.rule, Rule::tile | Rule::grid | Rule::area | Rule::zone) {
                self.attempt(|this| this.object_line(line));
            }
        }
    }

    /// Lays the rubble or energy shields that the map starts with.
    fn markers_line(&mut self, line: &Node) -> Result<()> {
        self.subject = line.first()?.text.to_owned();
        let marker = if line.has(Rule::k_rubble) {
            Marker::Rubble
        } else {
            Marker::Shield
        };

        let spaces = self.spaces(line.last()?)?;
        let map = self.map.as_mut().ok_or(Error::AlreadyReported)?;
        map.board
            .markers
            .extend(spaces.iter().map(|&(space, _)| (space, marker)));
        map.board.markers.sort_unstable();
        map.board.markers.dedup();
        Ok(())
    }

    fn object_line(&mut self, line: &Node) -> Result<()> {
        let name = line.find(Rule::word);
        self.subject = name.unwrap_or(line.first()?).text.to_owned();
        let sort = match line.rule {
            Rule::door => Sort::Door,
            Rule::barrier | Rule::named_edge | Rule::passage => Sort::Barrier,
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
        let far_ends = line
            .all(Rule::spaces)
            .nth(1)
            .map(|ends| self.spaces(ends))
            .transpose()?;
        let unplaced = unplaced_object(line, sort)?;
        let map = self.map.as_mut().ok_or(Error::AlreadyReported)?;
        let first = map.objects.len();
        if first + spaces.len() >= limits::ITEMS {
            return Err(too_many(line.span, limits::ITEMS, "objects").into());
        }

        if matches!(sort, Sort::Door | Sort::Barrier) {
            let laid = match far_ends {
                Some(far_ends) => partitions::passage(map, line, &spaces, &far_ends),
                None => partitions::along_edges(map, line, &spaces),
            };
            let (partition, flanks) = match laid {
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
            if line.has(Rule::as_one) {
                let mut covered: Vec<SpaceId> = spaces.iter().map(|&(space, _)| space).collect();
                covered.sort_unstable();
                covered.dedup();
                map.objects.push(Object {
                    spaces: covered,
                    ..unplaced.clone()
                });
            } else {
                map.objects.extend(spaces.iter().map(|&(space, span)| Object {
                    spaces: vec![space],
                    span,
                    ..unplaced.clone()
                }));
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
        noun: match line.first()?.rule {
            Rule::k_edge => Some("edge"),
            Rule::k_one_way => Some("one-way edge"),
            Rule::k_passage => Some("passage"),
            _ => None,
        },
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
