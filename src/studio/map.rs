//! The map that is drawn on: what it shows, and what a gesture does to the text.

use super::palette::FacePicture;
use super::positions::{Positions, Range, TextEdit};
use super::writing::Cursor;
use super::{Studio, refusal};
use crate::board::{Compass, Coord, Layout, Placement};
use crate::drawing::{SetupMap, canvas};
use crate::editing::{self, Gesture, ItemKind, MapItem, Rewritten, Sketch, Snap, Switch};
use crate::failure::Fallible;
use crate::finding::Span;
use crate::ide::Document;
use std::collections::HashMap;

#[derive(serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct Scene {
    /// SVG, with a space 40 units wide and A1 at the origin.
    picture: String,
    items: Vec<SceneItem>,
    /// The spaces that rules name, each with where it is written.
    mentions: Vec<(Range, Vec<Coord>)>,
}

#[derive(serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct SceneItem {
    kind: ItemKind,
    noun: String,
    name: Option<String>,
    can_be_named: bool,
    range: Range,
    line: Range,
    /// Where rules use its name.
    uses: Vec<Range>,
    spaces: Vec<Coord>,
    side: Option<Compass>,
    placement: Option<Placement>,
    switches: Vec<Switch>,
}

pub(super) fn scene(document: &Document, positions: &Positions) -> Option<Scene> {
    let sketch = Sketch::new(document.source(), &document.mission().catalog);
    if sketch.hides_its_map() {
        return None;
    }

    let mut uses = uses_by_declaration(document);
    let mut scene_item = |item: MapItem| {
        // A line of several pieces has one name, so only its first piece is told of the uses.
        let used = item.name().and_then(|name| uses.remove(&name.span));
        SceneItem {
            kind: item.kind,
            noun: item.noun(),
            name: item.name().map(|name| name.text.to_owned()),
            can_be_named: item.can_be_named(),
            range: positions.range(item.span()),
            line: positions.range(item.line.span),
            uses: used.into_iter().flatten().map(|span| positions.range(span)).collect(),
            side: item.side,
            placement: item.placement,
            switches: item.switches(),
            spaces: item.spaces,
        }
    };

    let mentions = sketch.mentions().into_iter();
    Some(Scene {
        picture: canvas::author_layers(document.mission()),
        items: sketch.items().into_iter().map(&mut scene_item).collect(),
        mentions: mentions.map(|(span, spaces)| (positions.range(span), spaces)).collect(),
    })
}

fn uses_by_declaration(document: &Document) -> HashMap<Span, Vec<Span>> {
    let references = document.references();
    let mut uses: HashMap<Span, Vec<Span>> = HashMap::new();
    for reference in references.all().iter().filter(|it| it.declares.is_none()) {
        if let Some(declaration) = references.declaration_of(reference) {
            uses.entry(declaration.span).or_default().push(reference.span);
        }
    }
    uses
}

#[derive(serde::Deserialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct GestureRequest {
    cursor: Cursor,
    gesture: Gesture,
}

#[derive(serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct Rewrite {
    edits: Vec<TextEdit>,
    /// What was added or changed, in the new text.
    range: Range,
    /// How far the whole map has moved.
    shift: Coord,
}

impl Rewrite {
    pub(super) fn new(rewritten: &Rewritten, positions: &Positions) -> Self {
        Self {
            edits: positions.edits_to(&rewritten.text),
            range: Positions::new(&rewritten.text, &rewritten.text).range(rewritten.span),
            shift: rewritten.shift,
        }
    }
}

pub(super) fn gesture(studio: &mut Studio, GestureRequest { cursor, gesture }: GestureRequest) -> Fallible<Rewrite> {
    studio.with_mission(&cursor.path, |document, positions| {
        let offset = positions.in_source(cursor.offset);
        let rewritten = editing::perform(document.source(), &document.mission().catalog, offset, &gesture)?;
        Ok(Rewrite::new(&rewritten, positions))
    })
}

#[derive(serde::Deserialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct SnapRequest {
    cursor: Cursor,
    /// The face of a new tile. With none, the tile at the cursor is meant.
    face: Option<String>,
}

#[derive(serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct Snaps {
    snaps: Vec<Snap>,
    /// The face at each number of quarter turns.
    pictures: Vec<FacePicture>,
}

pub(super) fn snaps(studio: &mut Studio, SnapRequest { cursor, face }: SnapRequest) -> Fallible<Snaps> {
    studio.with_mission(&cursor.path, |document, positions| {
        let catalog = &document.mission().catalog;
        let sketch = Sketch::new(document.source(), catalog);
        let lifted = sketch
            .item_at(positions.in_source(cursor.offset))
            .filter(|_| face.is_none());

        let name = face.as_deref().or(lifted.as_ref().and_then(MapItem::face));
        let face = name
            .and_then(|name| catalog.tile(name))
            .ok_or_else(|| refusal("that is not a tile"))?;
        Ok(Snaps {
            snaps: editing::snaps(&sketch, face, lifted.map(|item| item.line)),
            pictures: (0..4).map(|turns| FacePicture::new(face, turns)).collect(),
        })
    })
}

#[derive(serde::Deserialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct SightRequest {
    path: String,
    from: Coord,
}

#[derive(serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct SightMark {
    pub at: Coord,
    pub distance: Option<u16>,
    pub is_seen: bool,
}

/// Sight and distance from one space, with doors open and no figures.
pub(super) fn sight(studio: &mut Studio, SightRequest { path, from }: SightRequest) -> Fallible<Vec<SightMark>> {
    studio.with_mission(&path, |document, _| {
        let layout = SetupMap::new(document.mission()).layout;
        let Some(viewer) = layout.grid.at(from) else {
            return Ok(Vec::new());
        };

        let distances = layout.distances(viewer);
        let marks = layout.grid.spaces().map(|space| SightMark {
            at: layout.grid.coord(space),
            distance: Some(distances[space.index()]).filter(|&it| it != Layout::NO_ROUTE),
            is_seen: layout.sees(viewer, space),
        });
        Ok(marks.collect())
    })
}
