//! The `.holosave` format. `docs/playing.md` describes it.

use super::LoadedMission;
use super::bundle::{Bundle, StoredFile};
use crate::finding::Finding;
use crate::limits;
use crate::model::SourceFile;
use crate::stored::{FirstRecord, Record};
use serde::{Deserialize, Serialize};

pub(crate) const EXTENSION: &str = "holosave";
pub(crate) const VERSION: u64 = 2;
const FORMAT: &str = "holotable-save";

/// The stock cards and tiles of the only release that wrote version 1, whose saves do not hold them. It never changes.
const FIRST_STOCK: &str = include_str!("../../content/first-release.json");

/// The part that every version keeps.
#[derive(Deserialize)]
struct Header {
    format: String,
    version: u64,
}

/// A save of version 1.
#[derive(Deserialize)]
struct FirstSave {
    mission: Bundle,
    game: FirstRecord,
}

#[derive(Deserialize, Serialize)]
struct Save<G> {
    format: String,
    version: u64,
    game: G,
    mission: Bundle,
    /// The stock content as it was when the game began.
    stock: Vec<StoredFile>,
}

/// Why a save cannot be opened.
pub(crate) enum Unreadable {
    Damaged(String),
    /// A later release wrote the save, in this version of the format.
    Newer(u64),
    /// The save's mission, or one of its packs, has errors.
    Faulty(Box<LoadedMission>),
}

impl From<serde_json::Error> for Unreadable {
    fn from(error: serde_json::Error) -> Self {
        Self::Damaged(error.to_string())
    }
}

/// All that a save holds besides the game.
pub(crate) struct Components {
    mission: Bundle,
    stock: Vec<StoredFile>,
}

impl Components {
    pub(crate) fn of(loaded: &LoadedMission) -> Self {
        let pack = |file: &SourceFile| StoredFile {
            name: file.name.clone(),
            text: file.text.to_string(),
        };
        Self {
            mission: Bundle::of(loaded, &super::pictures::Album::default()),
            stock: loaded.project.library.stock_files().iter().map(pack).collect(),
        }
    }

    /// The text of a save of this game.
    pub(crate) fn with_game(&self, game: &Record) -> serde_json::Result<String> {
        let save = Save {
            format: FORMAT.to_owned(),
            version: VERSION,
            game,
            mission: self.mission.clone(),
            stock: self.stock.clone(),
        };
        Ok(serde_json::to_string_pretty(&save)? + "\n")
    }
}

/// Parses a save of any version, and compiles its mission. `name` is what findings call the file.
pub(crate) fn read(name: &str, text: &str) -> Result<(LoadedMission, Record), Unreadable> {
    let header: Header = serde_json::from_str(text)?;
    if header.format != FORMAT {
        return Err(Unreadable::Damaged(format!("its `format` is not \"{FORMAT}\"")));
    }

    match header.version {
        0 => Err(Unreadable::Damaged("there is no `version` 0".to_owned())),
        1 => {
            let save: FirstSave = serde_json::from_str(text)?;
            let loaded = load(name, save.mission, serde_json::from_str(FIRST_STOCK)?)?;
            let record = save.game.migrated(&loaded.mission);
            Ok((loaded, record))
        }
        VERSION => {
            let save: Save<Record> = serde_json::from_str(text)?;
            Ok((load(name, save.mission, save.stock)?, save.game))
        }
        newer => Err(Unreadable::Newer(newer)),
    }
}

fn load(name: &str, mission: Bundle, stock: Vec<StoredFile>) -> Result<LoadedMission, Unreadable> {
    if stock.len() > limits::ITEMS {
        return Err(Unreadable::Damaged(format!(
            "`stock` holds more than the limit of {} files",
            limits::ITEMS
        )));
    }

    let stock = stock.into_iter().map(|pack| SourceFile {
        name: pack.name,
        text: pack.text.into(),
    });
    let loaded = LoadedMission::unbundled(name, mission, stock.collect());
    // A check that is added later must not shut anyone out of a game that they have begun.
    if loaded.compiles && !loaded.project.findings().any(Finding::stops_play) {
        Ok(loaded)
    } else {
        Err(Unreadable::Faulty(Box::new(loaded)))
    }
}
