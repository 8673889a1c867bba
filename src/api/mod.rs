//! The library's public face. Every item here must keep working in every later release.

mod balance;
mod finding;
mod game;

pub use balance::Balance;
pub use finding::{Finding, Severity};
pub use game::{Decision, Played, Side};

use crate::failure::Failure;
use crate::limits;
use crate::model::SourceFile;
use crate::project::levels::Levels;
use crate::project::party::Party;
use crate::project::{LoadedMission, Project, text};
use crate::upgrades::Lineups;
use std::fmt;
use std::sync::Arc;

/// A mission, compiled and checked. One with errors can be loaded and checked, but not played.
pub struct Mission(LoadedMission);

impl Mission {
    /// Reads a mission or a bundle, with the packs and warning levels of the `holotable.toml` above it.
    /// A shipped mission goes by its name, such as `tutorial`.
    ///
    /// It fails only if there is nothing to read. What is wrong inside a file is for [`Self::check`] to say.
    #[cfg(feature = "cli")]
    pub fn load(path: impl AsRef<std::path::Path>) -> Result<Self, Error> {
        Ok(Self(crate::disk::open_mission(path.as_ref()).map_err(Error::of)?))
    }

    /// Compiles a mission's text with the stock cards and tiles. Findings give `name` as their file.
    pub fn from_source(name: &str, text: &str) -> Self {
        let file = SourceFile {
            name: name.to_owned(),
            text: text::as_source(text).into(),
        };
        Self(LoadedMission::new(file, Arc::new(Project::with_packs(Vec::new()))))
    }

    /// The title on its `mission` line.
    pub fn title(&self) -> &str {
        &self.0.mission.title
    }

    /// What `holotable check` reports: the faults of its settings and packs, then its own findings.
    ///
    /// Each call searches for a way to win. That takes milliseconds, or up to a few seconds if none is found.
    pub fn check(&self) -> Vec<Finding> {
        let (mut own, _) = self.0.searched();
        Levels::default().apply(&self.0.project.levels, &mut own.findings);

        let reports = self.0.project.faults.iter().chain([&own]);
        reports.flat_map(Finding::all_in).collect()
    }

    /// Makes the lineup of each seed. It fails if the mission has errors, or the set-up does not fit it.
    fn lineups(&self, setup: &Setup) -> Result<Lineups, Error> {
        let reports = self.0.project.faults.iter().chain([&self.0.report]);
        let mut findings = reports.flat_map(Finding::all_in);
        if let Some(first) = findings.find(|finding| finding.severity == Severity::Error) {
            let Finding {
                file,
                line,
                column,
                message,
                ..
            } = first;
            return Err(Error(format!("{file}:{line}:{column}: {message}")));
        }

        let threat_level = setup.threat_level.map(i32::from);
        if threat_level.is_some_and(|level| level > limits::THREAT) {
            return Err(Error(format!("a threat level is at most {}", limits::THREAT)));
        }

        let party = Party {
            heroes: setup.heroes.clone(),
            threat_level,
            ..Party::default()
        };
        party.lineups(&self.0).map_err(Error::of)
    }
}

impl fmt::Debug for Mission {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Mission").field(&self.title()).finish()
    }
}

/// What the players bring to a game. The default is that of `holotable simulate`.
#[derive(Clone, Debug)]
pub struct Setup {
    seed: u64,
    heroes: Vec<String>,
    threat_level: Option<u8>,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            seed: 1,
            heroes: Vec::new(),
            threat_level: None,
        }
    }
}

impl Setup {
    /// Sets the seed. The same seed and the same choices give the same game.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the party: two to four heroes, each by any part of its name.
    #[must_use]
    pub fn heroes(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            heroes: names.into_iter().map(Into::into).collect(),
            ..self
        }
    }

    /// Sets a threat level in place of the mission's own. Both sides get the upgrades that are typical of the level.
    #[must_use]
    pub fn threat_level(self, level: u8) -> Self {
        Self {
            threat_level: Some(level),
            ..self
        }
    }
}

/// Why a mission could not be read or played, in words for a person.
#[derive(Debug)]
pub struct Error(String);

impl Error {
    pub(crate) fn of(failure: Failure) -> Self {
        Self(match failure {
            Failure::Usage { message, help } if help.is_empty() => message,
            Failure::Usage { message, help } => format!("{message}; {help}"),
            #[cfg(feature = "cli")]
            Failure::Console(error) => error.to_string(),
            Failure::Faults(reports) => crate::words::joined(reports.iter().flat_map(Finding::all_in), "\n"),
            #[cfg(feature = "cli")]
            Failure::Reported => "a file has errors".to_owned(),
        })
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
