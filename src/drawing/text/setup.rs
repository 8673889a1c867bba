//! A mission's map as it is set up, in characters: what stands where, and the legend that says so.

use super::map::{MISFIT, Mark, draw, key, terrain_key, text_map};
use super::tile_numbers::{number, write_numbers};
use crate::board::{Coord, Edge, Layout, SpaceId, Terrain};
use crate::drawing::KnownMap;
use crate::drawing::floor_plan::{FloorPlan, bounds, edges_of};
use crate::drawing::tiling::{Misfits, borders, tile_line};
use crate::escape::one_line;
use crate::model::{Colour, DeploymentZone, Map, Mission, Object, Side, Sort, Tile, Visibility, Worded, spaces_in};
use crate::words;
use anstyle::{AnsiColor, Style};
use std::collections::HashMap;
use std::sync::Arc;

/// The objects that stand in spaces, each with its letter and its usual colour.
const OBJECT_MARKS: [(Sort, &str, AnsiColor); 5] = [
    (Sort::Point, "P", AnsiColor::Green),
    (Sort::Entrance, "E", AnsiColor::Cyan),
    (Sort::Crate, "C", AnsiColor::Yellow),
    (Sort::Terminal, "T", AnsiColor::Yellow),
    (Sort::Token, "M", AnsiColor::Yellow),
];

const OVERLAP: &str = "!!!";

/// One line of the legend: a zone, a group, or the objects that share a name.
struct LegendLine {
    mark: String,
    colour: AnsiColor,
    name: String,
    /// The spaces under each piece.
    pieces: Vec<Vec<SpaceId>>,
}

impl LegendLine {
    fn style(&self) -> Style {
        self.colour.on_default().bold()
    }
}

pub(crate) struct SetupMap<'m> {
    pub(in crate::drawing) mission: &'m Mission,
    /// The board with every tile in place and every door open.
    pub layout: Arc<Layout>,
    doors: Vec<Edge>,
    /// The marks of later lines are drawn over those of earlier ones.
    legend: Vec<LegendLine>,
}

impl<'m> SetupMap<'m> {
    pub(crate) fn new(mission: &'m Mission) -> Self {
        let map = &mission.map;
        let doors = map.objects_of(Sort::Door).flat_map(|id| edges_of(map, map.object(id)));

        let mut legend = zone_lines(map);
        for (sort, letter, colour) in OBJECT_MARKS {
            legend.extend(object_lines(map, sort, letter, colour));
        }
        legend.extend(group_lines(mission));

        Self {
            mission,
            layout: map.board.layout(&map.doors_open()),
            doors: doors.copied().collect(),
            legend,
        }
    }

    /// Each row in the characters of the language's `grid`, from A1.
    pub(crate) fn rows(&self) -> Vec<String> {
        let grid = &self.layout.grid;
        let mark = |at| {
            let terrain = grid.at(at).and_then(|space| self.layout.terrain(space));
            terrain.map_or(Terrain::NOTHING, Terrain::mark)
        };
        let row = |y| (0..grid.width).map(|x| mark(Coord::new(x, y))).collect();
        (0..grid.height).map(row).collect()
    }

    /// The other spaces in the viewer's line of sight.
    pub(crate) fn seen_from(&self, viewer: SpaceId) -> impl Iterator<Item = SpaceId> {
        let spaces = self.layout.grid.spaces();
        spaces.filter(move |&space| space != viewer && self.layout.sees(viewer, space))
    }

    /// The map with its tiles and its pieces, and the legend.
    pub(crate) fn text(&self) -> String {
        let misfits = Misfits::new(self.mission);
        let title = one_line(&self.mission.title);
        format!("{title}\n\n{}{}", self.tiled_map(&misfits), self.legend_text(&misfits))
    }

    fn tiled_map(&self, misfits: &Misfits) -> String {
        let Some(plan) = FloorPlan::new(&self.layout, &self.doors) else {
            return String::new();
        };
        let tiles = &self.mission.map.tiles;
        let free_edges = misfits.openings.iter().flat_map(|free| free.opening.edges());
        let plan = plan.with_tiles(borders(&self.layout.grid, tiles.iter()), free_edges.collect());

        let mut marks = HashMap::new();
        for line in &self.legend {
            for &space in line.pieces.iter().flatten() {
                marks.insert(space, Mark::new(&line.mark, line.style()));
            }
        }
        for space in misfits.overlapped_spaces() {
            marks.insert(space, Mark::new(OVERLAP, MISFIT));
        }
        let edge_marks = write_numbers(&plan, tiles, &mut marks);

        let picture = draw(&plan, |space| marks.get(&space).cloned(), &edge_marks);
        format!("{picture}\n{}\n", key(&plan))
    }

    fn legend_text(&self, misfits: &Misfits) -> String {
        let mission = self.mission;
        let mut text = String::new();
        let mut add = |mark: &str, style: Style, meaning: &str| {
            text += &format!("{style}{mark:<3}{style:#} {}\n", one_line(meaning));
        };

        for line in &self.legend {
            add(&line.mark, line.style(), &self.describe(line));
        }
        for remark in self.remarks() {
            add("", Style::new(), &remark);
        }
        if let Some(counts) = (KnownMap { mission, view: None }).counts() {
            add("", Style::new(), &format!("in all: {counts}"));
        }
        for tile in &mission.map.tiles {
            if let Some((number, line)) = number(tile).zip(tile_line(mission, tile)) {
                add(number, Style::new(), &line);
            }
        }
        for remark in misfits.opening_remarks() {
            add("???", MISFIT, &remark);
        }
        for remark in misfits.overlap_remarks() {
            add(OVERLAP, MISFIT, &remark);
        }
        text
    }

    /// The map with a star in each space that `viewer` sees.
    pub(crate) fn text_of_sight(&self, viewer: SpaceId) -> String {
        let style = AnsiColor::Green.on_default().bold();
        let picture = self.titled_map(|space| {
            if space == viewer {
                return Some(Mark::new("@", style));
            }
            self.layout.sees(viewer, space).then(|| Mark::new("*", style))
        });

        let at = self.layout.grid.coord(viewer);
        let seen = words::count(self.seen_from(viewer).count(), "space");
        format!("{picture}@   {at}\n*   in its line of sight, with doors open and no figures: {seen}\n")
    }

    /// The map with, in each space, the number of spaces that it sees.
    pub(crate) fn text_of_exposure(&self) -> String {
        let picture = self.titled_map(|space| {
            if self.layout.terrain(space) == Some(Terrain::Blocking) {
                return None;
            }
            let seen = self.seen_from(space).count().min(999);
            Some(Mark::new(seen.to_string(), Style::new()))
        });
        format!("{picture}Each number counts the spaces in line of sight, with doors open and no figures.\n")
    }

    fn titled_map(&self, mark: impl Fn(SpaceId) -> Option<Mark>) -> String {
        let picture = text_map(&self.layout, &self.doors, mark);
        let key = terrain_key(&self.layout, &self.doors);
        format!("{}\n\n{picture}\n{key}\n", one_line(&self.mission.title))
    }

    /// Describes a line of the legend, as in `terminal at B2, F6`.
    fn describe(&self, line: &LegendLine) -> String {
        let coord = |&space: &SpaceId| self.layout.grid.coord(space);
        let places = line.pieces.iter().filter_map(|piece| match piece.as_slice() {
            [] => None,
            [only] => Some(coord(only).to_string()),
            [first, .., last] => Some(format!("{}..{}", coord(first), coord(last))),
        });
        format!("{} at {}", line.name, words::joined(places, ", "))
    }

    /// A line for each door, named edge and passage, and for each tile that the Rebels do not see at first.
    pub(in crate::drawing) fn remarks(&self) -> Vec<String> {
        let map = &self.mission.map;
        let doors = map.objects_of(Sort::Door).map(|id| door_remark(map, map.object(id)));
        let doors = doors.chain(map.objects.iter().filter_map(|object| crossing_remark(map, object)));
        let hidden = map.tiles.iter().filter_map(|tile| hidden_tile_remark(map, tile));
        doors.chain(hidden).map(|remark| one_line(&remark)).collect()
    }
}

fn door_remark(map: &Map, door: &Object) -> String {
    let edges = edges_of(map, door);
    let is_vertical = edges.first().is_some_and(|edge| edge.vertical);
    let side = if is_vertical { "east" } else { "south" };
    let spaces = words::joined(edges.iter().map(|edge| edge.flanks()[0]), ", ");
    let state = if door.starts_on { ", open" } else { "" };
    format!("{} {side} of {spaces}{state}", object_name(door))
}

fn hidden_tile_remark(map: &Map, tile: &Tile) -> Option<String> {
    let how = match tile.visibility {
        Visibility::Shown => return None,
        Visibility::Obscured => "obscured",
        Visibility::Concealed => "concealed",
    };
    let (first, last) = bounds(spaces_in(&tile.spaces).map(|space| map.board.grid.coord(space)))?;
    Some(format!("{how} tile {} in {first}..{last}", tile.label()))
}

/// An object's name in the language's own words: `concealed rebel token plans`.
fn object_name(object: &Object) -> String {
    let state = match object.sort {
        _ if object.concealed => Some("concealed".to_owned()),
        Sort::Point if !object.starts_on => Some("inactive".to_owned()),
        _ => None,
    };
    let parts = [
        state,
        object.side.map(|side| side.to_string()),
        Some(object.sort.to_string()),
        object.name.clone(),
    ];
    words::joined(parts.into_iter().flatten(), " ")
}

fn colour_of_side(side: Side) -> AnsiColor {
    match side {
        Side::Rebel => AnsiColor::Cyan,
        Side::Imperial => AnsiColor::Red,
        Side::Neutral => AnsiColor::Yellow,
    }
}

/// The colour that a name spells, if any. By custom, a deployment point or zone is named after its colour.
fn colour_of_name(name: &str) -> Option<AnsiColor> {
    Some(match Colour::named(name)? {
        Colour::Red => AnsiColor::Red,
        Colour::Blue => AnsiColor::Blue,
        Colour::Yellow => AnsiColor::Yellow,
        _ => AnsiColor::Green,
    })
}

fn zone_lines(map: &Map) -> Vec<LegendLine> {
    let lines = (1..).zip(&map.zones).map(|(number, zone)| LegendLine {
        mark: format!("Z{number}"),
        colour: colour_of_name(&zone.name).unwrap_or(AnsiColor::Yellow),
        name: format!("{} deployment zone", zone.name),
        pieces: rows_of(map, zone),
    });
    lines.collect()
}

/// Describes a named edge or a passage, as in `passage vent at A1, F6`.
fn crossing_remark(map: &Map, object: &Object) -> Option<String> {
    let (noun, name) = object.noun.zip(object.name.as_ref())?;
    let spaces = object.spaces.iter().map(|&space| map.board.grid.coord(space));
    let state = if object.concealed { ", concealed" } else { "" };
    let remark = format!("{noun} {name} at {}{state}", words::joined(spaces, ", "));
    Some(one_line(&remark))
}

/// A zone as its runs of neighbouring spaces, row by row.
fn rows_of(map: &Map, zone: &DeploymentZone) -> Vec<Vec<SpaceId>> {
    let grid = &map.board.grid;
    let spaces: Vec<SpaceId> = spaces_in(&zone.spaces).collect();
    let runs = spaces.chunk_by(|&a, &b| grid.coord(a).offset(1, 0) == grid.coord(b));
    runs.map(<[_]>::to_vec).collect()
}

/// A line for each name that objects of this sort have. If there are several, their letters are numbered.
fn object_lines(map: &Map, sort: Sort, letter: &str, usual_colour: AnsiColor) -> Vec<LegendLine> {
    let mut lines: Vec<LegendLine> = Vec::new();
    let mut line_of_name = HashMap::new();
    for object in map.objects_of(sort).map(|id| map.object(id)) {
        if object.spaces.is_empty() {
            continue;
        }

        let name = object_name(object);
        let index = *line_of_name.entry(name.clone()).or_insert(lines.len());
        if index == lines.len() {
            lines.push(LegendLine {
                mark: letter.to_owned(),
                colour: own_colour(object).unwrap_or(usual_colour),
                name,
                pieces: Vec::new(),
            });
        }
        lines[index].pieces.push(object.spaces.clone());
    }

    if lines.len() > 1 {
        for (number, line) in (1..).zip(&mut lines) {
            line.mark = format!("{letter}{number}");
        }
    }
    lines
}

fn own_colour(object: &Object) -> Option<AnsiColor> {
    match (object.side, &object.name) {
        (Some(side), _) => Some(colour_of_side(side)),
        (None, Some(name)) if object.sort == Sort::Point => colour_of_name(name),
        (None, _) => None,
    }
}

/// A line for each group that starts on the map.
fn group_lines(mission: &Mission) -> Vec<LegendLine> {
    let mut lines = Vec::new();
    for group in &mission.setup.groups {
        let card = mission.card(group.card);
        let (Some(profile), Some(positions)) = (&card.figure, &group.positions) else {
            continue;
        };

        let mut name = card.title();
        if let Some(alias) = group.name {
            name += &format!(" ({})", mission.group_names[alias.index()]);
        }
        if group.condition.is_some() {
            name += ", in some games,";
        }

        let mark = match lines.len() + 1 {
            digit @ ..10 => format!("({digit})"),
            number => number.to_string(),
        };
        let footprint = |&position| mission.map.board.grid.footprint(position, profile.size).to_vec();
        lines.push(LegendLine {
            mark,
            colour: colour_of_side(profile.side()),
            name,
            pieces: positions.iter().map(footprint).collect(),
        });
    }
    lines
}
