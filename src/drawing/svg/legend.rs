//! What each marker, floor and line of a picture means. Whoever shows the picture lays these rows out.

use super::markers::Marker;
use super::settings::{self, PAPER};
use super::shapes::{self, Floor};
use super::{CELL, MapPicture};
use crate::board::{SpaceId, Terrain};
use crate::drawing::floor_plan::EdgeKind;
use crate::wording::{Phrase, phrase};
use crate::words;
use maud::{Markup, html};
use std::collections::BTreeSet;

/// The top left corner of a sample.
pub(super) const SAMPLE_CORNER: (i32, i32) = (-CELL / 2, -CELL / 2);
/// Path data for a short line across a sample.
pub(super) const SAMPLE_LINE: &str = "M-17 0h34";

pub(crate) struct LegendRow {
    /// Shapes that fill a square of 40 round the origin, with their text anchored in the middle.
    pub(super) sample: Markup,
    pub caption: Phrase,
    /// `C3, E5–F6`, for pieces that stand in spaces.
    pub places: Option<String>,
}

impl LegendRow {
    pub(super) fn new(sample: Markup, caption: &str) -> Self {
        Self {
            sample,
            caption: phrase!("{}", caption).capitalised(),
            places: None,
        }
    }

    /// The sample as an element for a page.
    pub(crate) fn icon(&self) -> Markup {
        html! { svg viewBox="-20 -20 40 40" text-anchor="middle" aria-hidden="true" { (self.sample) } }
    }

    /// The caption and the places as plain text.
    pub(crate) fn text(&self) -> String {
        match &self.places {
            Some(places) => format!("{} at {places}", self.caption),
            None => self.caption.to_string(),
        }
    }
}

impl MapPicture<'_> {
    /// The rows of the legend. It explains only what this map has.
    pub(crate) fn legend(&self) -> Vec<LegendRow> {
        let mut rows = self.marker_rows();
        rows.extend(self.key_rows());
        if let Some(counts) = self.map.counts() {
            rows.push(LegendRow::new(html! {}, &format!("in all: {counts}")));
        }
        rows
    }

    /// The rows for what stands on the map.
    pub(crate) fn marker_rows(&self) -> Vec<LegendRow> {
        self.markers.iter().map(|marker| self.marker_row(marker)).collect()
    }

    /// The rows for floors and lines, whose captions are short.
    pub(crate) fn key_rows(&self) -> Vec<LegendRow> {
        let floor = |terrain, floor| shapes::space(terrain, floor, SAMPLE_CORNER);
        let mut rows = Vec::new();

        let settings: BTreeSet<&str> = self.map.tiles().filter_map(settings::setting).collect();
        for setting in settings {
            let sample = floor(Terrain::Open, Floor::Shown(settings::tint(Some(setting))));
            rows.push(LegendRow::new(sample, setting));
        }
        for terrain in [Terrain::Difficult, Terrain::Impassable, Terrain::Blocking] {
            if self.spaces().any(|(_, it)| it == terrain) {
                let sample = floor(terrain, Floor::Shown(PAPER));
                rows.push(LegendRow::new(sample, &format!("{} terrain", terrain.word())));
            }
        }
        if self.floors.values().any(|floor| matches!(floor, Floor::Hidden(_))) {
            let sample = floor(Terrain::Open, Floor::Hidden(PAPER));
            rows.push(LegendRow::new(sample, "hidden at the start"));
        }

        for &(kind, _) in &self.edges {
            let sample = match kind {
                EdgeKind::Seam => shapes::edges(kind, &shapes::seam((-CELL / 2, 0), false)),
                _ => shapes::edges(kind, SAMPLE_LINE),
            };
            rows.push(LegendRow::new(sample, kind.word()));
        }
        if self.map.tiles().any(|tile| tile.face.is_some()) {
            let sample = html! { g transform="scale(2.2)" { (shapes::arrow(0, (0, 0))) } };
            rows.push(LegendRow::new(sample, "top of the tile"));
        }
        rows
    }

    fn marker_row(&self, marker: &Marker) -> LegendRow {
        let coord = |&space: &SpaceId| self.layout.grid.coord(space);
        let places = marker.pieces.iter().filter_map(|piece| match piece.as_slice() {
            [] => None,
            [only] => Some(coord(only).to_string()),
            [first, .., last] => Some(format!("{}–{}", coord(first), coord(last))),
        });
        LegendRow {
            sample: shapes::marker(marker, (CELL, CELL)),
            caption: marker.caption.clone(),
            places: marker.kind.is_solid().then(|| words::joined(places, ", ")),
        }
    }
}
