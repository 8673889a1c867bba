//! The map, with its legend and the list of its tiles.

use super::Sheet;
use super::elements::{field, inline};
use crate::drawing::{LegendRow, MapPicture};
use crate::model::Visibility;
use crate::wording::{Phrase, phrase, tile_label};
use crate::words;
use maud::{Markup, html};

/// A map of more columns than this takes the width of the page, with its legend below.
const WIDEST_BESIDE: i32 = 20;
/// The key to floors and lines runs on like text, which takes less height than a row for each.
const KEY_STYLE: &str = "display:flex;flex-wrap:wrap;gap:.4mm 2.5mm;margin-bottom:1mm";
const KEY_ENTRY_STYLE: &str = "display:grid;grid-template-columns:3.6mm auto;gap:1mm;align-items:center";

fn legend_row(row: &LegendRow) -> Markup {
    html! {
        li {
            (row.icon())
            span {
                (inline(&row.caption))
                @if let Some(places) = &row.places { " " small { (places) } }
            }
        }
    }
}

impl Sheet<'_> {
    pub(super) fn map(&self) -> Markup {
        let Some(picture) = MapPicture::new(self.known_map(), &self.wording) else {
            return html! {};
        };

        html! {
            div.chart.wide[picture.columns() > WIDEST_BESIDE] {
                figure { (picture.setup()) }
                aside {
                    ul { @for row in picture.marker_rows() { (legend_row(&row)) } }
                    p style=(KEY_STYLE) {
                        @for row in picture.key_rows() {
                            span style=(KEY_ENTRY_STYLE) { (row.icon()) span { (inline(&row.caption)) } }
                        }
                    }
                    (field("Map Tiles", &self.tiles_by_box()))
                    @if let Some(counts) = self.known_map().counts() { (field("Pieces", &phrase!("{}", counts))) }
                    (self.hidden_tile_field("Obscured", Visibility::Obscured))
                    (self.hidden_tile_field("Concealed until revealed", Visibility::Concealed))
                    @for area in self.wording.areas() { p { (inline(&area.finished())) } }
                }
            }
        }
    }

    /// Lists the tiles, as in `Core Set 02B, 14B (2); 1 home-made area`.
    fn tiles_by_box(&self) -> Phrase {
        // A face is named by its box's prefix and its number: `core-02B`.
        let names = self.known_map().tiles().filter_map(|tile| tile.face.as_deref());
        let mut faces: Vec<(&str, &str)> = names.map(|name| name.rsplit_once('-').unwrap_or(("", name))).collect();
        faces.sort_unstable();

        let mut parts = Vec::new();
        for of_one_box in faces.chunk_by(|(a, _), (b, _)| a == b) {
            let (prefix, _) = of_one_box[0];
            let name = self.mission.catalog.box_of_tiles(prefix);
            let numbers = Phrase::tallied(of_one_box.iter().map(|(_, number)| phrase!("{}", number)));
            parts.push(Phrase::joined([phrase!("{}", name), numbers], " "));
        }

        let home_made = self.known_map().tiles().count() - faces.len();
        if home_made > 0 {
            parts.push(phrase!("{}", words::count(home_made, "home-made area")));
        }
        Phrase::joined(parts, "; ")
    }

    fn hidden_tile_field(&self, name: &str, visibility: Visibility) -> Markup {
        let tiles = self.known_map().tiles().filter(|tile| tile.visibility == visibility);
        let labels = Phrase::tallied(tiles.map(|tile| phrase!("{}", tile_label(self.mission, tile))));
        html! { @if !labels.is_empty() { (field(name, &labels)) } }
    }
}
