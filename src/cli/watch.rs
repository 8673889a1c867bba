//! Runs a command again whenever a file that it reads changes.
//!
//! It compares sizes and times, which works alike on network drives and with editors that save by renaming.

use super::{Console, console};
use crate::disk::{self, Input, files};
use crate::failure::{Failure, Fallible};
use std::collections::{BTreeMap, BTreeSet};
use std::io::{IsTerminal, Write};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

const PAUSE: Duration = Duration::from_millis(200);
const CLEAR_SCREEN: &[u8] = b"\x1b[2J\x1b[H";

/// When each file was last changed, and its size.
type Stamps = BTreeMap<PathBuf, Option<(SystemTime, u64)>>;

/// Calls `run` now and after each change, until an interrupt or a closed pipe.
pub(super) fn watch(paths: &[PathBuf], console: &mut Console, run: impl Fn(&mut Console) -> Fallible) -> Fallible {
    Input::checkable(paths)?;
    loop {
        let packs = pack_paths(paths);
        // The stamps are taken first, so that a change during the run is not missed.
        let before = stamps(paths, &packs);

        if std::io::stdout().is_terminal() {
            std::io::stdout().write_all(CLEAR_SCREEN)?;
        }
        match run(console) {
            Err(closed @ Failure::Console(_)) => return Err(closed),
            // The file may be back in a moment.
            Err(failure) => drop(super::explain_failure(&failure)),
            Ok(()) => {}
        }

        // Fails if the reader has gone, which a run that found errors does not report.
        console.print("\n")?;
        console::print_to_stderr("Watching for changes. Ctrl-C stops.\n");
        wait_for_change(&before, || stamps(paths, &packs));
    }
}

/// Returns once something has changed, and the writing has stopped.
fn wait_for_change(before: &Stamps, look: impl Fn() -> Stamps) {
    let mut last = before.clone();
    loop {
        std::thread::sleep(PAUSE);
        let now = look();
        if now != *before && now == last {
            return;
        }
        last = now;
    }
}

/// The files that the paths stand for now. A path that has gone does not hide the others.
fn input_files(paths: &[PathBuf]) -> Vec<PathBuf> {
    let inputs = paths
        .chunks(1)
        .flat_map(|path| Input::checkable(path).unwrap_or_default());
    inputs.filter_map(Input::into_path).collect()
}

fn settings_files(inputs: &[PathBuf]) -> BTreeSet<PathBuf> {
    let folders: BTreeSet<_> = inputs.iter().filter_map(|path| path.parent()).collect();
    folders.into_iter().filter_map(disk::find_settings).collect()
}

fn pack_paths(paths: &[PathBuf]) -> Vec<PathBuf> {
    let settings = settings_files(&input_files(paths));
    let projects = settings.iter().filter_map(|path| disk::read_project(Some(path)).ok());
    projects.flat_map(|project| project.pack_paths).collect()
}

fn stamps(paths: &[PathBuf], packs: &[PathBuf]) -> Stamps {
    let mut watched = input_files(paths);
    watched.extend(settings_files(&watched));
    for folder in packs {
        watched.extend(files::files_under(folder, "toml").unwrap_or_default());
    }

    let mut stamps = Stamps::new();
    for path in watched {
        let stamp = path
            .metadata()
            .and_then(|metadata| Ok((metadata.modified()?, metadata.len())));
        stamps.insert(path, stamp.ok());
    }
    stamps
}
