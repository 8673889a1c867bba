//! The saves that lie round a campaign's log, and the other logs that they may belong to.

use super::log_file::{self, LogFile};
use crate::campaign::Log;
use crate::disk::files;
use crate::limits;
use crate::project::save;
use serde::Deserialize;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// The most saves, and the most logs, that are read in one folder.
const MOST_FILES: usize = 1000;

/// A save, as far as it can be known without compiling its mission.
pub(super) struct SaveSummary {
    pub path: PathBuf,
    pub seed: u64,
    pub fingerprint: String,
    pub modified: Option<SystemTime>,
}

#[derive(Deserialize)]
struct SaveJson {
    game: GameJson,
}

#[derive(Deserialize)]
struct GameJson {
    seed: u64,
}

impl SaveSummary {
    /// Returns `None` if the file is missing or cannot be read as a save.
    pub(super) fn at(path: &Path) -> Option<Self> {
        let text = text_of(path, limits::JSON_BYTES)?;
        let json: SaveJson = serde_json::from_str(&text).ok()?;
        let modified = path.metadata().and_then(|known| known.modified()).ok();
        Some(Self {
            path: path.to_owned(),
            seed: json.game.seed,
            fingerprint: fingerprint(&text),
            modified,
        })
    }
}

/// Hashes a save with FNV-1a, since a log stores the result and the standard library's hashes may change.
fn fingerprint(text: &str) -> String {
    let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
    for byte in text.bytes() {
        hash = (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    }
    format!("{hash:016x}")
}

/// What the log's folder shows about which saves belong to the pending mission.
pub(super) struct Nearby {
    log: PathBuf,
    /// The pending mission's number in the campaign.
    number: usize,
    /// The pending mission's seed.
    seed: u64,
    /// Each save that another log notes, by its real path, with that log.
    noted: HashMap<PathBuf, PathBuf>,
    /// The other logs that do not say where their game is, by their stems.
    logs_without_notes: HashMap<String, PathBuf>,
}

impl Nearby {
    /// Reads the other logs in the folder, to learn which saves they claim.
    pub(super) fn of(log_file: &LogFile) -> Self {
        let mut nearby = Self {
            log: log_file.path.to_owned(),
            number: log_file.run.mission_number(),
            seed: log_file.run.mission_seed(),
            noted: HashMap::new(),
            logs_without_notes: HashMap::new(),
        };

        for path in listed(log_file.folder(), log_file::EXTENSION) {
            if canonical(&path) == canonical(log_file.path) {
                continue;
            }
            let log = text_of(&path, limits::SOURCE_BYTES).and_then(|text| Log::parse(&text).ok());
            let notes = log.as_ref().map_or(&[][..], Log::under_way);
            if log.is_none() || notes.iter().any(|note| note.save.is_none()) {
                nearby.logs_without_notes.insert(stem(&path), path.clone());
            }
            for save in notes.iter().filter_map(|note| note.save.as_ref()) {
                nearby
                    .noted
                    .insert(canonical(&log_file.folder().join(save)), path.clone());
            }
        }
        nearby
    }

    fn folder(&self) -> &Path {
        self.log.parent().unwrap_or(Path::new(""))
    }

    /// The saves with this mission's seed, the newest first. The current folder is searched too, since `save NAME`
    /// writes there.
    pub(super) fn saves(&self) -> Vec<SaveSummary> {
        let mut paths = listed(self.folder(), save::EXTENSION);
        if !self.is_beside_log(Path::new("here")) {
            paths.extend(listed(Path::new(""), save::EXTENSION));
        }
        let mut saves: Vec<SaveSummary> = paths.iter().filter_map(|path| SaveSummary::at(path)).collect();
        saves.retain(|save| save.seed == self.seed);
        saves.sort_by_key(|save| std::cmp::Reverse(save.modified));
        saves
    }

    /// The files that are named after this log and mission, whatever they hold. The highest number comes first.
    pub(super) fn named_after_log(&self) -> Vec<PathBuf> {
        let mut paths = listed(self.folder(), save::EXTENSION);
        paths.retain(|path| self.log_in_name(path) == Some(stem(&self.log)));
        paths.sort_by_key(|path| std::cmp::Reverse((stem(path).len(), stem(path))));
        paths
    }

    /// The stem of the log that a save is named after. If the second mission is pending, that is `saga` for
    /// `saga-mission-2.holosave` or `saga-mission-2-3.holosave`.
    fn log_in_name(&self, save: &Path) -> Option<String> {
        let name = stem(save);
        let (log, numbers) = name.rsplit_once("-mission-")?;
        let mut numbers = numbers.split('-').map(str::parse::<usize>);
        (numbers.next() == Some(Ok(self.number)) && numbers.all(|number| number.is_ok())).then(|| log.to_owned())
    }

    pub(super) fn is_beside_log(&self, save: &Path) -> bool {
        canonical(save).parent() == canonical(&self.folder().join("here")).parent()
    }

    /// The other log that this save belongs to, or may belong to.
    pub(super) fn other_owner(&self, save: &Path) -> Option<&Path> {
        if let Some(log) = self.noted.get(&canonical(save)) {
            return Some(log);
        }
        if !self.is_beside_log(save) {
            return None;
        }
        self.logs_without_notes
            .get(&self.log_in_name(save)?)
            .map(PathBuf::as_path)
    }

    /// Whether the campaign may write to this save.
    pub(super) fn is_ours(&self, save: &Path) -> bool {
        self.is_beside_log(save) && self.other_owner(save).is_none()
    }

    /// Whether the campaign may remove this save. A save that a player has named is the player's.
    pub(super) fn is_disposable(&self, save: &Path) -> bool {
        self.is_ours(save) && self.log_in_name(save).is_some()
    }

    /// A name that no file has and no other log notes.
    pub(super) fn free_name(&self) -> PathBuf {
        let mut attempt = 1;
        loop {
            let suffix = if attempt > 1 {
                format!("-{attempt}")
            } else {
                String::new()
            };
            let name = format!(
                "{}-mission-{}{suffix}.{}",
                stem(&self.log),
                self.number,
                save::EXTENSION
            );
            let path = self.log.with_file_name(name);
            if path.symlink_metadata().is_err() && !self.noted.contains_key(&canonical(&path)) {
                return path;
            }
            attempt += 1;
        }
    }

    /// The name under which the log notes a save. It is bare where that will do, so that the two can be moved together.
    pub(super) fn name_in_log(&self, save: &Path) -> String {
        let real = canonical(save);
        let name = real.file_name().filter(|_| self.is_beside_log(save));
        name.unwrap_or(real.as_os_str()).to_string_lossy().into_owned()
    }
}

fn stem(path: &Path) -> String {
    files::as_named(path)
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

/// The canonical path, which is worked out even for a file that does not exist.
fn canonical(path: &Path) -> PathBuf {
    let in_real_folder = || {
        let folder = Path::new(".").join(path.parent()?).canonicalize().ok()?;
        Some(folder.join(path.file_name()?))
    };
    path.canonicalize()
        .ok()
        .or_else(in_real_folder)
        .unwrap_or_else(|| path.to_owned())
}

fn text_of(path: &Path, limit: usize) -> Option<String> {
    // To read a pipe or a device could take for ever.
    if !path.is_file() {
        return None;
    }
    files::read_text(path, limit).ok()?.ok()
}

fn listed(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut paths = log_file::files_in(folder, extension);
    paths.truncate(MOST_FILES);
    paths
}
