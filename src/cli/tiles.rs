//! `holotable tiles`: the catalogue of map tiles.

use super::Console;
use crate::drawing;
use crate::failure::{Failure, Fallible};
use crate::model::{Catalog, TileFace};
use crate::project::Project;
use crate::words;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Tiles to draw, such as core-02B; or words to look for, such as hoth, forest, interior or 4x4
    query: Vec<String>,
}

pub(crate) fn run(arguments: &Arguments, console: &mut Console) -> Fallible {
    let project = Project::here()?;
    let catalog = &project.library.catalog;
    let query = words::fold(&arguments.query.join(" "));
    if let Some(faces) = named_faces(catalog, &query) {
        return console.print(&words::joined(faces.into_iter().map(drawing::tile_text), "\n"));
    }

    let faces: Vec<&TileFace> = catalog
        .tiles
        .iter()
        .filter(|face| matches(catalog, face, &query))
        .collect();
    if faces.is_empty() {
        let help = match words::nearest(&query, catalog.tiles.iter().map(|face| face.name.as_str())) {
            Some(meant) => format!("did you mean {meant}?"),
            None => "`holotable tiles` lists them all".to_owned(),
        };
        return Err(Failure::usage(format!("no tile matches \"{query}\""), help));
    }
    if let [only] = faces.as_slice() {
        return console.print(&drawing::tile_text(only));
    }

    let rows: String = faces.iter().map(|face| drawing::tile_row(face)).collect();
    console.print(&format!(
        "{rows}\n{} faces. `holotable tiles NAME` draws one.\n",
        faces.len()
    ))
}

/// The faces that the query names. Returns `None` unless every word names a face, or a tile and so both of its faces.
fn named_faces<'c>(catalog: &'c Catalog, query: &str) -> Option<Vec<&'c TileFace>> {
    let mut faces = Vec::new();
    for word in query.split_whitespace() {
        let is_named = |face: &&TileFace| words::fold(&face.name) == word || words::fold(face.tile()) == word;
        let before = faces.len();
        faces.extend(catalog.tiles.iter().filter(is_named));
        if faces.len() == before {
            return None;
        }
    }
    if faces.is_empty() { None } else { Some(faces) }
}

fn matches(catalog: &Catalog, face: &TileFace, query: &str) -> bool {
    let set = catalog.sets.iter().find(|set| set.tiles.as_deref() == Some(face.set()));
    let set = set.map(|set| format!("{} {}", set.key, set.name)).unwrap_or_default();
    let (width, height) = (face.shape.width, face.shape.height);
    let side = if face.interior { "interior" } else { "exterior" };
    let text = words::fold(&format!(
        "{} {} {side} {set} {width}x{height} {height}x{width}",
        face.name,
        face.types.join(" ")
    ));
    query.split_whitespace().all(|word| text.contains(word))
}
