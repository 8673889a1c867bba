//! What there is to choose from: the tiles and cards of the boxes at hand.

use super::files::{FileKind, ProjectFile};
use super::{Studio, refusal};
use crate::drawing::canvas;
use crate::editing;
use crate::failure::Fallible;
use crate::model::{Catalog, Deck, Mission, TileFace};
use crate::project::settings;
use crate::wording;
use std::collections::HashMap;

#[derive(serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct Palette {
    boxes: Vec<GameBox>,
    tiles: Vec<PaletteTile>,
    groups: Vec<PaletteGroup>,
    heroes: Vec<String>,
}

#[derive(serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct GameBox {
    key: String,
    name: String,
    is_owned: bool,
    is_required: bool,
}

#[derive(serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct PaletteTile {
    face: String,
    box_name: String,
    setting: String,
    /// The copies of the piece, with either face up, that the map does not use.
    left: usize,
}

#[derive(serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct PaletteGroup {
    /// What a gesture calls the card.
    card: String,
    title: String,
    cost: i16,
    figures: u8,
    side: String,
    box_name: String,
}

pub(super) fn palette(studio: &mut Studio, path: String) -> Fallible<Palette> {
    let project = studio.workspace.project(&path);
    let owned = project.boxes.as_deref();

    studio.with_mission(&path, |document, _| {
        let mission = document.mission();
        let boxes = mission.catalog.sets.iter().map(|set| GameBox {
            key: set.key.clone(),
            name: set.name.clone(),
            is_owned: owned.is_none_or(|owned| owned.contains(&set.key)),
            is_required: set.required,
        });
        let heroes = mission.catalog.cards.iter();
        let heroes = heroes.filter(|card| card.deck == Deck::Hero && !card.is_wounded_side());

        Ok(Palette {
            boxes: boxes.collect(),
            tiles: tiles(mission, owned),
            groups: groups(mission, owned),
            heroes: heroes.map(|card| card.name.clone()).collect(),
        })
    })
}

fn tiles(mission: &Mission, owned: Option<&[String]>) -> Vec<PaletteTile> {
    let catalog = &mission.catalog;
    let mut used: HashMap<&str, usize> = HashMap::new();
    for name in mission.map.tiles.iter().filter_map(|tile| tile.face.as_deref()) {
        if let Some(face) = catalog.tile(name) {
            *used.entry(face.tile()).or_default() += 1;
        }
    }

    let at_hand = catalog.tiles.iter().filter(|face| is_at_hand(catalog, face, owned));
    let tiles = at_hand.map(|face| PaletteTile {
        face: face.name.clone(),
        box_name: catalog.box_of_tiles(face.set()).to_owned(),
        setting: face.setting.clone(),
        left: usize::from(face.copies).saturating_sub(used.get(face.tile()).copied().unwrap_or(0)),
    });
    tiles.collect()
}

fn is_at_hand(catalog: &Catalog, face: &TileFace, owned: Option<&[String]>) -> bool {
    let set = catalog.sets.iter().find(|set| set.tiles.as_deref() == Some(face.set()));
    set.zip(owned).is_none_or(|(set, owned)| owned.contains(&set.key))
}

fn groups(mission: &Mission, owned: Option<&[String]>) -> Vec<PaletteGroup> {
    let mut groups = Vec::new();
    for (name, card) in editing::deployable_cards(mission, owned) {
        if let Some(profile) = &card.figure {
            groups.push(PaletteGroup {
                card: name,
                title: card.full_title(),
                cost: profile.cost,
                figures: profile.figures,
                side: profile.side().to_string(),
                box_name: wording::box_of(&mission.catalog, card).unwrap_or("Your own").to_owned(),
            });
        }
    }
    groups
}

#[derive(serde::Deserialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct FacesRequest {
    path: String,
    faces: Vec<String>,
}

#[derive(serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct FacePicture {
    face: String,
    /// In spaces.
    width: i32,
    height: i32,
    picture: String,
}

impl FacePicture {
    pub(super) fn new(face: &TileFace, turns: u8) -> Self {
        let shape = &face.shape;
        let is_sideways = turns % 2 == 1;
        Self {
            face: face.name.clone(),
            width: if is_sideways { shape.height } else { shape.width },
            height: if is_sideways { shape.width } else { shape.height },
            picture: canvas::face_layers(face, turns),
        }
    }
}

pub(super) fn faces(studio: &mut Studio, request: FacesRequest) -> Fallible<Vec<FacePicture>> {
    let project = studio.workspace.project(&request.path);
    let faces = request
        .faces
        .iter()
        .filter_map(|name| project.library.catalog.tile(name));
    Ok(faces.map(|face| FacePicture::new(face, 0)).collect())
}

#[derive(serde::Deserialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct BoxesRequest {
    path: String,
    keys: Vec<String>,
}

/// The settings that govern a file, with these as the boxes owned.
pub(super) fn set_boxes(studio: &mut Studio, BoxesRequest { path, keys }: BoxesRequest) -> Fallible<ProjectFile> {
    changed_settings(studio, &path, |text| settings::with_boxes(text, keys))
}

/// The settings that govern a file, or new ones, after a change to their text.
pub(super) fn changed_settings(
    studio: &Studio,
    path: &str,
    change: impl FnOnce(&str) -> Option<String>,
) -> Fallible<ProjectFile> {
    let file = studio.workspace.settings_for(path);
    let path = file.map_or(settings::FILE_NAME, |file| &file.path).to_owned();
    let content = change(file.map_or("", |file| &file.content));
    Ok(ProjectFile {
        content: content.ok_or_else(|| refusal(format!("mend {path} first")))?,
        kind: FileKind::Toml,
        path,
    })
}
