//! Parts of the picture for the studio, which brings its own frame, grid and coordinates. A1 is at the origin.

use super::markers::{Marker, MarkerKind};
use super::picture::edge_paths;
use super::shapes::{self, Floor};
use super::standalone::misfit_layer;
use super::{CELL, KnownMap, MapPicture, corner, settings};
use crate::board::{self, Coord, Edge, SpaceId};
use crate::drawing::floor_plan::{FloorPlan, layout_of};
use crate::drawing::tiling::Misfits;
use crate::engine::{Thing, View};
use crate::html::file_text;
use crate::model::{Mission, ObjectId, TileFace, spaces_in};
use crate::wording::{Phrase, Wording};
use maud::{Markup, html};

/// The map as its author sees it, with what does not fit yet.
pub(crate) fn author_layers(mission: &Mission) -> String {
    let Some(picture) = MapPicture::new(KnownMap { mission, view: None }, &Wording::new(mission, None)) else {
        return String::new();
    };
    file_text(&html! {
        (picture.bare_layers(&[]))
        (misfit_layer(&Misfits::new(mission), &mission.map.board.grid))
    })
}

/// One face of a tile, turned, with gaps for its openings.
pub(crate) fn face_layers(face: &TileFace, turns: u8) -> String {
    let shape = face.shape.placed(turns, Coord::new(0, 0));
    let layout = layout_of(&shape);
    let Some(plan) = FloorPlan::new(&layout, &[]) else {
        return String::new();
    };

    let tint = settings::tint(settings::first_setting(&face.types));
    file_text(&ground(&plan.with_openings(&shape.openings), |_| tint))
}

/// A game's map as it stands, with these closed doors and these objects, but no figures.
pub(crate) fn game_layers(game: &View, doors: &[Edge], objects: &[(ObjectId, SpaceId)]) -> String {
    let (map, layout) = (&game.mission().map, game.layout());
    let Some(plan) = FloorPlan::new(layout, doors) else {
        return String::new();
    };

    let mut tints = vec![settings::PAPER; layout.grid.len()];
    for tile in map.tile_ids().filter(|&id| game.in_play(Thing::Tile(id))) {
        for space in spaces_in(&map.tile(tile).spaces) {
            tints[space.index()] = settings::tint(settings::setting(map.tile(tile)));
        }
    }

    let mut pieces = Vec::new();
    for space in layout.grid.spaces() {
        let kinds = board::Marker::ALL
            .into_iter()
            .zip([MarkerKind::Rubble, MarkerKind::Shield]);
        let laid = kinds.filter(|&(marker, _)| layout.features(space).has(marker));
        pieces.extend(laid.map(|(_, kind)| (kind, space)));
    }
    for &(id, space) in objects {
        pieces.extend(MarkerKind::of(map.object(id), map).map(|kind| (kind, space)));
    }

    file_text(&html! {
        (ground(&plan, |space| tints[space.index()]))
        @for (kind, space) in pieces { (piece(kind, layout.grid.coord(space))) }
    })
}

fn ground(plan: &FloorPlan, tint_of: impl Fn(SpaceId) -> &'static str) -> Markup {
    let layout = plan.layout;
    html! {
        @for space in layout.grid.spaces() {
            @if let Some(terrain) = layout.terrain(space) {
                (shapes::space(terrain, Floor::Shown(tint_of(space)), corner(layout.grid.coord(space))))
            }
        }
        @for (kind, path) in edge_paths(plan) { (shapes::edges(kind, &path)) }
    }
}

fn piece(kind: MarkerKind, at: Coord) -> Markup {
    let marker = Marker {
        kind,
        mark: String::new(),
        is_faint: false,
        caption: Phrase::default(),
        pieces: Vec::new(),
    };
    let (x, y) = corner(at);
    let transform = format!("translate({} {})", x + CELL / 2, y + CELL / 2);
    html! { g transform=(transform) { (shapes::marker(&marker, (CELL, CELL))) } }
}
