//! What each marker, floor and line of a picture means. Whoever shows the picture lays these rows out.

use super::markers::Marker;
use super::shapes::{self, Floor};
use super::{CELL, MapPicture};
use crate::board::{SpaceId, Terrain};
use crate::wording::{Phrase, phrase};
use crate::words;
use maud::{Markup, html};

/// The top left corner of a sample.
const SAMPLE_CORNER: (i32, i32) = (-CELL / 2, -CELL / 2);
/// Path data for a short line across a sample.
const SAMPLE_LINE: &str = "M-17 0h34";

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
        let mut rows: Vec<LegendRow> = self.markers.iter().map(|marker| self.marker_row(marker)).collect();

        for terrain in [Terrain::Difficult, Terrain::Impassable, Terrain::Blocking] {
            if self.spaces().any(|(_, it)| it == terrain) {
                let sample = shapes::space(terrain, Floor::Shown, SAMPLE_CORNER);
                rows.push(LegendRow::new(sample, &format!("{} terrain", terrain.word())));
            }
        }
        if self.spaces().count() > self.shown.len() {
            let sample = shapes::space(Terrain::Open, Floor::Hidden, SAMPLE_CORNER);
            rows.push(LegendRow::new(sample, "hidden at the start"));
        }

        for &(kind, _) in &self.edges {
            rows.push(LegendRow::new(shapes::edges(kind, SAMPLE_LINE), kind.word()));
        }
        if self.map.tiles().count() > 1 {
            rows.push(LegendRow::new(shapes::seams(SAMPLE_LINE), "where tiles meet"));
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
