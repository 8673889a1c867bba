//! How each kind of space, line and marker looks, on the map and in its legend alike.

use super::CELL;
use super::markers::{Marker, MarkerKind};
use crate::board::Terrain;
use crate::drawing::floor_plan::EdgeKind;
use crate::model::{Colour, Side};
use maud::{Markup, html};

pub(super) const WHITE: &str = "#fff";
const BLACK: &str = "#16181d";
const RED: &str = "#b3261e";
const TEAL: &str = "#0b7285";
/// The colour of what the author has yet to mend.
const MAGENTA: &str = "#c2188b";

/// Path data for slanting lines over a space, from its top left corner.
const HATCHING: &str = "m0 10l10-10m-10 20l20-20m-20 30l30-30m-30 40l40-40m-30 40l30-30m-20 30l20-20m-10 20l10-10";

/// How a space is coloured. Its terrain's pattern is always drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Floor {
    /// In the tint of its tile.
    Shown(&'static str),
    /// The same under hatching, on a tile that the Rebels do not see at the start.
    Hidden(&'static str),
    /// In greys, for a map on which any colour would pass for heat.
    Grey,
}

/// A space whose top left corner is at `(x, y)`.
pub(super) fn space(terrain: Terrain, floor: Floor, (x, y): (i32, i32)) -> Markup {
    let fill = match (terrain, floor) {
        (Terrain::Blocking, Floor::Grey) => "#b4b4b8",
        (_, Floor::Grey) => WHITE,
        (Terrain::Open, Floor::Shown(tint) | Floor::Hidden(tint)) => tint,
        (Terrain::Difficult, _) => "#d5e6f5",
        (Terrain::Impassable, _) => "#f8e3df",
        (Terrain::Blocking, _) => "#9b8582",
    };
    let pattern = match terrain {
        Terrain::Open => None,
        Terrain::Difficult => Some(("m4 13q4-6 8 0t8 0 8 0 8 0m-32 14q4-6 8 0t8 0 8 0 8 0", "#3d76ab")),
        Terrain::Impassable => Some(("m4 4h32v32h-32z", RED)),
        Terrain::Blocking => Some(("l40 40m0-40l-40 40", "#4a2622")),
    };
    let dashes = (terrain == Terrain::Impassable).then_some("4 4");

    html! {
        rect x=(x) y=(y) width=(CELL) height=(CELL) fill=(fill) stroke="#bdbab2" {}
        @if let Floor::Hidden(_) = floor {
            path d={ "M" (x) " " (y) (HATCHING) } fill="none" stroke="#9b9da4" stroke-width=".8" {}
        }
        @if let Some((strokes, colour)) = pattern {
            @let colour = if floor == Floor::Grey { "#77777c" } else { colour };
            path d={ "M" (x) " " (y) (strokes) } fill="none" stroke=(colour) stroke-width="2"
                stroke-dasharray=[dashes] {}
        }
    }
}

/// Draws edges of one kind along `path`, which is SVG path data.
pub(super) fn edges(kind: EdgeKind, path: &str) -> Markup {
    let line = |colour: &str, width: &str| html! { path d=(path) fill="none" stroke=(colour) stroke-width=(width) {} };
    match kind {
        EdgeKind::Wall => html! {
            path d=(path) fill="none" stroke=(BLACK) stroke-width="5" stroke-linecap="square" {}
        },
        EdgeKind::Door => html! { (line(BLACK, "12")) (line("#ffd98a", "7")) },
        EdgeKind::Impassable => html! {
            path d=(path) fill="none" stroke=(RED) stroke-width="4" stroke-dasharray="6 4" {}
        },
        EdgeKind::Blocking => html! { (line(RED, "6")) (line(WHITE, "1.5")) },
        EdgeKind::Named => html! {
            path d=(path) fill="none" stroke=(TEAL) stroke-width="3" stroke-dasharray="2 4" {}
        },
        EdgeKind::OneWay(_) => line(TEAL, "3"),
        EdgeKind::Seam => line("#3c4049", "2.2"),
        EdgeKind::FreeOpening => html! {
            (line(WHITE, "7"))
            path d=(path) fill="none" stroke=(MAGENTA) stroke-width="5" stroke-dasharray="3 3" {}
        },
    }
}

/// Path data for the side of a space where two tiles meet. Its jigsaw tab tells it from every other line, and shows
/// from under a door.
pub(super) fn seam((x, y): (i32, i32), vertical: bool) -> String {
    let strokes = if vertical {
        "v17a5 5 0 1 1 0 6v17"
    } else {
        "h17a5 5 0 1 0 6 0h17"
    };
    format!("M{x} {y}{strokes}")
}

/// Draws a sign at `(x, y)` that calls the author's eye to a misfit.
pub(super) fn alert(sign: &str, (x, y): (i32, i32)) -> Markup {
    html! {
        circle cx=(x) cy=(y) r="8" fill=(MAGENTA) {}
        text x=(x) y=(y + 5) font-size="13" font-weight="bold" fill=(WHITE) { (sign) }
    }
}

/// Marks a space that two tiles cover, whose top left corner is at `(x, y)`.
pub(super) fn overlap((x, y): (i32, i32)) -> Markup {
    html! {
        rect x=(x + 2) y=(y + 2) width=(CELL - 4) height=(CELL - 4) fill=(MAGENTA) fill-opacity=".25"
            stroke=(MAGENTA) stroke-width="2" {}
        (alert("!", (x + CELL - 10, y + CELL - 10)))
    }
}

/// Draws an arrow with its middle at `(x, y)`. It points up, and then turns as a tile does.
pub(super) fn arrow(quarter_turns: u8, (x, y): (i32, i32)) -> Markup {
    let transform = format!("translate({x} {y}) rotate({})", 90 * u32::from(quarter_turns));
    html! { path d="M0-6l5 7h-3.6v5h-2.8v-5h-3.6z" transform=(transform) fill=(BLACK) stroke="none" {} }
}

/// Draws a marker round the origin. Only a figure's `size` is ever larger than a space.
pub(super) fn marker(marker: &Marker, size: (i32, i32)) -> Markup {
    let colour = colour_of(marker.kind);
    let is_hollow = marker.is_faint || marker.kind == MarkerKind::Edge;
    let (fill, ink) = if is_hollow { (WHITE, colour) } else { (colour, WHITE) };
    let dashes = marker.is_faint.then_some("4 2");

    // A letter takes the place of the detail.
    let outline = |path: &str, detail: Option<&str>| {
        html! {
            path d=(path) {}
            @if let Some(detail) = detail.filter(|_| marker.mark.is_empty()) {
                path d=(detail) fill="none" stroke=(ink) stroke-dasharray="none" {}
            }
        }
    };
    let shape = match marker.kind {
        MarkerKind::Figure { is_elite: true, .. } => html! {
            (base(size, 4))
            g fill="none" stroke=(WHITE) stroke-width="1.5" { (base(size, 7)) }
        },
        MarkerKind::Figure { .. } => base(size, 6),
        MarkerKind::Entrance => outline("M-14-5h13v-9l16 14-16 14v-9h-13z", None),
        MarkerKind::Crate => outline("M-12-12h24v24h-24z", Some("M-8-8h16v16h-16zl16 16m0-16l-16 16")),
        MarkerKind::Terminal => outline("M-14-12h28v21h-11v3h6v3h-18v-3h6v-3h-11z", Some("M-9-6l5 4-5 4m8 0h9")),
        MarkerKind::Token(_) => outline("M0-16l14 8v16l-14 8-14-8v-16z", None),
        MarkerKind::Point(_) => outline("M0-17l17 17-17 17-17-17z", None),
        MarkerKind::Rubble => outline("M-14 12l4-11 8 3 1 8zm14 0l3-8 9-2 2 10zm-6-15l3-10 10 2 1 8z", None),
        MarkerKind::Shield => outline("M0-15l13 4v11q0 11-13 16-13-5-13-16v-11z", Some("M0-9v19m-8-12h16")),
        MarkerKind::Passage => outline("M-13 14v-15a13 13 0 0 1 26 0v15z", None),
        MarkerKind::Edge => html! { circle r="10" {} },
        MarkerKind::Zone(_) => return zone(&marker.mark, colour),
    };

    html! {
        g fill=(fill) stroke=(colour) stroke-width="2" stroke-dasharray=[dashes] { (shape) }
        @if !marker.mark.is_empty() {
            text y="5" font-size="16" font-weight="bold" fill=(ink) { (marker.mark) }
        }
    }
}

/// A figure's round base, `inset` from the edges of its spaces.
fn base((width, height): (i32, i32), inset: i32) -> Markup {
    let width = width - 2 * inset;
    let height = height - 2 * inset;
    html! { rect x=(-width / 2) y=(-height / 2) width=(width) height=(height) rx=(width.min(height) / 2) {} }
}

fn zone(mark: &str, colour: &str) -> Markup {
    html! {
        path d="M-20-20h40v40h-40z" fill=(colour) opacity=".2" {}
        text x="-13" y="17" font-size="11" fill=(colour) { (mark) }
    }
}

fn colour_of(kind: MarkerKind) -> &'static str {
    use MarkerKind::{Crate, Edge, Entrance, Figure, Passage, Point, Rubble, Shield, Terminal, Token, Zone};
    use Side::{Neutral, Rebel};

    match kind {
        Figure { is_elite: true, .. } | Point(Some(Colour::Red)) | Zone(Some(Colour::Red)) => RED,
        Figure { side: Rebel, .. } | Token(Rebel) | Entrance => "#b4530a",
        Figure { side: Neutral, .. } | Token(Neutral) | Crate | Rubble => "#6d5a2a",
        Passage => TEAL,
        Point(Some(Colour::Green)) => "#23732b",
        Point(Some(Colour::Blue)) | Zone(Some(Colour::Blue)) | Terminal | Shield => "#1f4fa8",
        Point(Some(Colour::Yellow)) => "#9a7500",
        Figure { .. } | Token(_) | Zone(_) | Point(_) | Edge => "#23262d",
    }
}
