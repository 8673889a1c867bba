//! Tiles, and the sections that show and hide them together.

use super::pieces;
use super::terrain::TerrainMap;
use crate::board::Coord;
use crate::ic2::import::flow::Flow;
use crate::ic2::import::text::names::Names;
use crate::ic2::import::text::{self, script};
use crate::ic2::import::{Importer, named};
use crate::ic2::{ActionKind, Geometry, Mission, PlacedTile, SectionId, Tile, TileId};
use crate::limits;
use std::collections::BTreeSet;

/// The state that an action puts a section or a tile in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Visibility {
    Shown,
    Hidden,
}

impl Visibility {
    fn verb(self) -> &'static str {
        match self {
            Self::Shown => "reveal",
            Self::Hidden => "conceal",
        }
    }
}

pub(crate) struct LaidTile {
    spaces: BTreeSet<Coord>,
    name: Option<String>,
    is_hidden: bool,
}

#[derive(Default)]
pub(crate) struct Tiles {
    /// By [`TileId`]. A tile that cannot be laid has `None`.
    laid: Vec<Option<LaidTile>>,
    /// By [`SectionId`], whether the section shows from the start.
    pub starts_shown: Vec<bool>,
    /// By [`SectionId`], the name of the area that stands for its tiles.
    areas: Vec<Option<String>>,
    pub terrain: TerrainMap,
}

/// A section's name without its number: `Section 2 - Hangar` gives `Hangar`.
fn section_name(name: &str) -> &str {
    name.split_once(" - ")
        .filter(|(number, _)| number.starts_with("Section"))
        .map_or(name, |(_, rest)| rest)
}

/// For each section, whether it shows from the start. The heroes are placed before any event runs, so their sections
/// do. Some tile always shows.
fn starts_shown(source: &Mission, start_sections: &[SectionId]) -> Vec<bool> {
    let mut shown: Vec<bool> = source
        .each_section()
        .map(|(id, section)| !section.starts_hidden || start_sections.contains(&id))
        .collect();
    if !source.tiles.iter().any(|tile| shown[tile.section.index()])
        && let Some(first) = source.tiles.first()
    {
        shown[first.section.index()] = true;
    }
    shown
}

impl Tiles {
    /// Lays and names the tiles. `start_sections` are the sections where the heroes start.
    pub(crate) fn plan(
        source: &Mission,
        flow: &Flow,
        geometry: &Geometry,
        start_sections: &[SectionId],
        names: &mut Names,
    ) -> Self {
        let mut tiles = Self {
            starts_shown: starts_shown(source, start_sections),
            ..Self::default()
        };
        for (id, tile) in source.each_tile() {
            tiles.lay(tile, geometry.tile(id));
        }

        // Only what an action shows or hides needs a name.
        let mut sections = BTreeSet::new();
        let mut singles = BTreeSet::new();
        for (_, action) in flow.live_actions(source) {
            if let ActionKind::Map {
                show_section,
                hide_section,
                show_tile,
                hide_tile,
            } = *action
            {
                sections.extend(source.section(show_section));
                sections.extend(source.section(hide_section));
                singles.extend(source.tile(show_tile));
                singles.extend(source.tile(hide_tile));
            }
        }

        tiles.areas = vec![None; source.sections.len()];
        for id in sections {
            tiles.name_section(source, id, names);
        }
        for id in singles {
            if tiles.name_of(id).is_none() {
                tiles.name(id, names.name(&format!("tile {}", source[id].face), "tile"));
            }
        }
        tiles
    }

    fn lay(&mut self, tile: &Tile, placed: &PlacedTile) {
        let fits = |at: &Coord| at.x.max(at.y) < limits::COLUMNS_OR_ROWS;
        let Some(shape) = placed.shape().filter(|shape| shape.spaces.keys().all(fits)) else {
            self.laid.push(None);
            return;
        };

        self.terrain.lay(&shape);
        self.laid.push(Some(LaidTile {
            spaces: shape.spaces.into_keys().collect(),
            name: None,
            is_hidden: !tile.is_active || !self.starts_shown[tile.section.index()],
        }));
    }

    /// Names the section's tiles after it. If there are several, an area may stand for them all.
    fn name_section(&mut self, source: &Mission, id: SectionId, names: &mut Names) {
        let members = self.of_section(source, id);
        if members.is_empty() {
            return;
        }

        let stem = names.name(section_name(&source[id].name), "section");
        if let [only] = members[..] {
            self.name(only, stem);
            return;
        }
        for (number, &member) in (1..).zip(&members) {
            self.name(member, names.name(&format!("{stem} {number}"), "tile"));
        }

        // `tiles in` an area would also take in any other tile that overlaps it.
        let laid = members.iter().filter_map(|member| self.laid[member.index()].as_ref());
        let is_alone = laid
            .flat_map(|tile| &tile.spaces)
            .all(|&at| self.over(at).all(|tile| members.contains(&tile)));
        if is_alone {
            self.areas[id.index()] = Some(stem);
        }
    }

    fn name(&mut self, id: TileId, name: String) {
        if let Some(laid) = &mut self.laid[id.index()] {
            laid.name = Some(name);
        }
    }

    fn name_of(&self, id: TileId) -> Option<String> {
        self.laid[id.index()].as_ref()?.name.clone()
    }

    /// The tile's name, or else its spaces.
    pub(crate) fn place_of(&self, id: TileId) -> Option<String> {
        let laid = self.laid[id.index()].as_ref()?;
        let spaces = || pieces::bracketed(&Vec::from_iter(laid.spaces.iter().copied()));
        Some(laid.name.clone().unwrap_or_else(spaces))
    }

    fn of_section(&self, source: &Mission, section: SectionId) -> Vec<TileId> {
        let members = source
            .each_tile()
            .filter(|(id, tile)| tile.section == section && tile.is_active && self.laid[id.index()].is_some());
        members.map(|(id, _)| id).collect()
    }

    pub(crate) fn over(&self, at: Coord) -> impl Iterator<Item = TileId> {
        let covers = move |laid: &Option<LaidTile>| laid.as_ref().is_some_and(|laid| laid.spaces.contains(&at));
        self.laid
            .iter()
            .enumerate()
            .filter(move |(_, laid)| covers(laid))
            .map(|(index, _)| TileId::new(index))
    }

    pub(crate) fn shows_at_first(&self, at: Coord) -> bool {
        self.over(at)
            .any(|id| self.laid[id.index()].as_ref().is_some_and(|laid| !laid.is_hidden))
    }
}

impl Importer<'_> {
    pub(crate) fn tile_lines(&self) -> Vec<String> {
        let mut paragraphs = Vec::new();
        for (section, about) in self.source.each_section() {
            let tiles = self.source.each_tile().filter(|(_, tile)| tile.section == section);
            let mut lines: Vec<String> = tiles.map(|(id, _)| self.tile_line(id)).collect();
            if self.source.sections.len() > 1 && !lines.is_empty() {
                lines.insert(0, script::comment(&text::label(&about.name, "A section")));
            }
            if let Some(area) = &self.tiles.areas[section.index()] {
                lines.push(format!("area {area} = {}", script::list(&self.tile_names(section))));
            }
            if about.starts_hidden && self.tiles.starts_shown[section.index()] {
                lines.push(self.guess(&format!(
                    "{} shows from the start, so that the heroes can be placed.",
                    named(&about.name)
                )));
            }
            paragraphs.push(lines.join("\n"));
        }
        self.carried("tile", self.tiles.laid.iter().flatten().count());
        paragraphs
    }

    fn tile_line(&self, id: TileId) -> String {
        let placed = self.geometry.tile(id);
        let (Some(laid), Some(face)) = (&self.tiles.laid[id.index()], placed.face) else {
            let fault = if placed.face.is_some() {
                "lies too far from the others"
            } else {
                "is not in the catalogue"
            };
            return self.to_do(&format!(
                "The tile {} {fault}, and is not laid.",
                text::plain(&self.source[id].face)
            ));
        };

        let mut line = format!("tile {} at {}", face.name, placed.origin);
        if placed.quarter_turns > 0 {
            line += &format!(" rotate {}", 90 * u32::from(placed.quarter_turns));
        }
        if let Some(name) = &laid.name {
            line += &format!(" as {name}");
        }
        if laid.is_hidden {
            line += " concealed";
        }
        line
    }

    fn tile_names(&self, section: SectionId) -> Vec<String> {
        self.tiles
            .of_section(self.source, section)
            .into_iter()
            .filter_map(|id| self.tiles.name_of(id))
            .collect()
    }

    pub(crate) fn section_place(&self, section: SectionId) -> Option<String> {
        let tiles = self.tiles.of_section(self.source, section);
        let places: Vec<String> = tiles.into_iter().filter_map(|id| self.tiles.place_of(id)).collect();
        let each = (!places.is_empty()).then(|| script::union(&places));
        self.tiles.areas[section.index()].clone().or(each)
    }

    pub(crate) fn is_interior(&self, at: Coord) -> bool {
        let mut faces = self.tiles.over(at).filter_map(|id| self.geometry.tile(id).face);
        faces.any(|face| face.interior)
    }

    pub(crate) fn change_section(&self, section: SectionId, to: Visibility) -> Vec<String> {
        let mut lines = self.follow_section(section, to);
        let names = self.tile_names(section);
        let tiles = match &self.tiles.areas[section.index()] {
            Some(area) => format!("tiles in {area}"),
            None if names.is_empty() => return lines,
            None => script::union(&names),
        };

        // The tiles are the first to come and the last to go.
        let position = if to == Visibility::Shown { 0 } else { lines.len() };
        lines.insert(position, format!("{} {tiles}", to.verb()));
        if to == Visibility::Shown {
            lines.extend(self.open_way_into(section));
        }
        lines
    }

    pub(crate) fn change_tile(&self, tile: TileId, to: Visibility) -> Option<String> {
        self.tiles.name_of(tile).map(|name| format!("{} {name}", to.verb()))
    }
}
