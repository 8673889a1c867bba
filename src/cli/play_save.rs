//! A game's save on disk, and the care that no other file is lost to it.

use super::console;
use crate::disk::files;
use crate::disk::write::{self, create_numbered, must_be_new};
use crate::escape;
use crate::failure::{Failure, Fallible};
use crate::limits;
use crate::play::SaveStore;
use crate::project::LoadedMission;
use crate::project::save::{self, Components, EXTENSION, Unreadable};
use crate::stored::Record;
use std::io;
use std::path::{Path, PathBuf};

/// Keeps one game's save in a file.
pub(crate) struct DiskStore {
    /// Whether the game is saved automatically.
    pub is_on: bool,
    /// A file was asked for by name, so even a game that nobody has touched is written.
    is_named: bool,
    components: Components,
    /// The name for a new file, or the one to number if it is taken.
    wanted: PathBuf,
    own: Option<OwnFile>,
}

/// The file that holds this game.
struct OwnFile {
    path: PathBuf,
    /// The text that was last read or written. A file that holds anything else is never replaced.
    text: String,
}

impl OwnFile {
    fn is_unchanged(&self) -> bool {
        self.path.is_file()
            && matches!(files::read_text(&self.path, limits::JSON_BYTES), Ok(Ok(now)) if now == self.text)
    }
}

/// Prints why a save or a log cannot be opened, and returns the failure for that.
pub(super) fn refuse(message: &str, help: &str) -> Failure {
    let style = anstyle::AnsiColor::Red.on_default().bold();
    console::print_to_stderr(&format!(
        "{style}error:{style:#} {}\n  help: {help}\n",
        escape::one_line(message)
    ));
    Failure::Reported
}

pub(crate) fn damaged(path: &Path, reason: &dyn std::fmt::Display) -> Failure {
    let message = format!("{} is damaged, or is not a Holotable save: {reason}", path.display());
    refuse(
        &message,
        "the file is left as it is; a save is JSON, so an editor may mend it",
    )
}

fn explain(path: &Path, why: Unreadable) -> Failure {
    match why {
        Unreadable::Damaged(reason) => damaged(path, &reason),
        Unreadable::Newer(version) => {
            let message = format!("a newer Holotable made {}: its `version` is {version}", path.display());
            refuse(
                &message,
                &format!("update Holotable; this one reads saves up to version {}", save::VERSION),
            )
        }
        Unreadable::Faulty(loaded) => {
            loaded.print_errors();
            damaged(path, &"its `mission` has the errors above")
        }
    }
}

impl DiskStore {
    pub(crate) fn new(loaded: &LoadedMission, wanted: PathBuf) -> Self {
        Self {
            is_on: false,
            is_named: false,
            components: Components::of(loaded),
            wanted,
            own: None,
        }
    }

    pub(crate) fn open(path: &Path) -> Fallible<(Self, LoadedMission, Record)> {
        let text = files::read_text(path, limits::JSON_BYTES)?.map_err(|finding| damaged(path, &finding.message))?;
        let (loaded, record) = save::read(&path.display().to_string(), &text).map_err(|why| explain(path, why))?;
        let saves = Self {
            own: Some(OwnFile {
                path: path.to_owned(),
                text,
            }),
            ..Self::new(&loaded, path.to_owned())
        };
        Ok((saves, loaded, record))
    }

    fn is_own(&self, path: &Path) -> bool {
        let real = |path: &Path| path.canonicalize().ok();
        self.own
            .as_ref()
            .is_some_and(|own| real(&own.path).is_some() && real(&own.path) == real(path))
    }

    /// Saves to this file from now on.
    pub(crate) fn save_to(&mut self, path: &Path) -> Fallible {
        if !self.is_own(path) {
            must_be_new(path)?;
            self.wanted = path.to_owned();
            self.own = None;
        }
        self.is_on = true;
        self.is_named = true;
        Ok(())
    }

    fn write(&mut self, game: Record) -> Fallible<PathBuf> {
        let text = self.components.with_game(&game).map_err(io::Error::from)?;
        if text.len() > limits::JSON_BYTES {
            return Err(Failure::usage(
                format!("it would pass the limit of {} MiB", limits::JSON_BYTES >> 20),
                "",
            ));
        }

        let path = match &self.own {
            Some(own) if own.is_unchanged() => {
                write::replace(&own.path, &text)?;
                own.path.clone()
            }
            _ => create_numbered(&self.wanted, &text)?,
        };
        self.own = Some(OwnFile {
            path: path.clone(),
            text,
        });
        Ok(path)
    }
}

fn sentence(lead: &str, failure: Failure) -> String {
    match failure {
        Failure::Usage { message, .. } => format!("{lead}: {message}."),
        Failure::Console(error) => format!("{lead}: {error}."),
        Failure::Reported | Failure::Faults(_) => format!("{lead}."),
    }
}

const NOT_SAVED: &str = "The game is not saved";

impl SaveStore for DiskStore {
    fn autosave(&mut self, record: Record) -> Result<Option<String>, String> {
        if !self.is_on || !(self.is_named || self.own.is_some() || record.is_begun()) {
            return Ok(None);
        }
        let before = self.own.as_ref().map(|own| own.path.clone());
        let path = self.write(record).map_err(|failure| sentence(NOT_SAVED, failure))?;
        Ok(before.filter(|before| *before != path).map(|before| {
            format!(
                "Something else has changed {}, so this game is now saved as {}.",
                before.display(),
                path.display()
            )
        }))
    }

    fn save(&mut self, record: Record, name: Option<&str>) -> Result<String, String> {
        if let Some(name) = name {
            let mut path = PathBuf::from(name);
            if path.extension().is_none() {
                path.set_extension(EXTENSION);
            }
            self.save_to(&path).map_err(|failure| sentence(NOT_SAVED, failure))?;
        }

        let path = self.write(record).map_err(|failure| sentence(NOT_SAVED, failure))?;
        self.is_on = true;
        Ok(path.display().to_string())
    }

    fn write_playtest(&mut self, block: &str, name: Option<&str>) -> Result<String, String> {
        let not_written = |failure| sentence("The playtest is not written", failure);
        let wanted = match name {
            Some(name) => {
                must_be_new(Path::new(name)).map_err(not_written)?;
                PathBuf::from(name)
            }
            None => Path::new(self.wanted.file_name().unwrap_or_default()).with_extension("playtest"),
        };

        let path = create_numbered(&wanted, block).map_err(not_written)?;
        Ok(path.display().to_string())
    }

    fn saved_as(&self) -> Option<String> {
        self.own
            .as_ref()
            .filter(|_| self.is_on)
            .map(|own| own.path.display().to_string())
    }

    fn spare_original(&mut self) {
        self.own = None;
    }
}
