//! A campaign's mission, played in Holotable. A game that is left half-way waits in a save, which the log notes.

use super::log_file::LogFile;
use super::nearby::{Nearby, SaveSummary};
use super::resume::{self, MissionStart, ResumeFlags};
use super::save_search::{SaveSearch, SavedGame};
use crate::campaign::{MissionId, MissionResult, UnderWay};
use crate::cli::Console;
use crate::cli::play::{DisplayFlags, OpenGame};
use crate::cli::play_save::{self, DiskStore};
use crate::disk::{files, write};
use crate::escape;
use crate::failure::Fallible;
use crate::limits;
use crate::project::LoadedMission;
use crate::stored::Who;
use std::path::{Path, PathBuf};

/// Plays the pending mission. Returns whether it came to an end, in which case its result is in the log.
pub(super) fn play(
    log_file: &mut LogFile,
    id: MissionId,
    who: [Who; 2],
    resume_flags: &ResumeFlags,
    display: &DisplayFlags,
    console: &mut Console,
) -> Fallible<bool> {
    let current = log_file.loaded.missions[id.index()].as_ref();
    if current.is_none() && log_file.under_way().is_none_or(|note| note.save.is_none()) {
        return Ok(false);
    }

    let nearby = Nearby::of(log_file);
    let search = SaveSearch {
        log_file,
        nearby: &nearby,
        mission: id,
    };
    let start = resume::decide(&search, resume_flags, display, console)?;

    let is_new = matches!(start, MissionStart::Afresh);
    let (mut open_game, save) = match (start, current) {
        (MissionStart::From(game), _) => {
            let from = game.path.clone();
            let (open_game, save) = go_on(*game, &nearby, who)?;
            tell(&[going_on_from(&from, &save)], display, console)?;
            (open_game, Some(save))
        }
        (MissionStart::Afresh, Some(current)) => begin(log_file, current, &nearby, who)?,
        (MissionStart::Afresh, None) => return log_file.forget_game().map(|()| false),
        (MissionStart::NotNow, _) => return Ok(false),
    };
    if let Some(save) = &save {
        log_file.note_game(note(log_file, id, &nearby, save))?;
    }

    console.print("\n")?;
    let played = open_game.play(display, console);
    open_game.session.autosave();
    let mut told = open_game.session.take_notices();
    let last_save = open_game.session.saved_as().map(PathBuf::from);
    let result = MissionResult::of_game(log_file.run.campaign, open_game.session.game());

    if let Some(result) = &result {
        log_result(log_file, result, last_save.as_deref())?;
    } else if let Some(last) = last_save {
        let is_first_save = is_new && Some(&last) == save.as_ref();
        told.extend(log_unfinished(log_file, id, &last, is_first_save)?);
    }
    played?;

    if !display.is_plain() {
        told.insert(0, open_game.session.last_line());
    }
    tell(&told, display, console)?;
    Ok(result.is_some())
}

fn going_on_from(original: &Path, save: &Path) -> String {
    if save == original {
        return format!("The mission goes on from {}.", original.display());
    }
    format!(
        "The mission goes on from {}, in a copy, {}.",
        original.display(),
        save.display()
    )
}

fn log_result(log_file: &mut LogFile, result: &MissionResult, save: Option<&Path>) -> Fallible {
    // The folder is read again, since the log may have been copied while the game went on.
    let nearby = Nearby::of(log_file);

    log_file.log.forget_game(log_file.run.mission_number());
    log_file.conclude(result)?;
    remove(save, &nearby);
    Ok(())
}

/// Notes the save of a game that was left half-way, and returns what to tell the players. A new game in which nobody
/// chose anything is forgotten instead.
fn log_unfinished(log_file: &mut LogFile, id: MissionId, save: &Path, is_new: bool) -> Fallible<Option<String>> {
    let nearby = Nearby::of(log_file);
    if is_new && is_untouched(save) {
        log_file.forget_game()?;
        remove(Some(save), &nearby);
        return Ok(None);
    }

    let fingerprint = SaveSummary::at(save).map(|file| file.fingerprint);
    log_file.note_game(UnderWay {
        fingerprint,
        ..note(log_file, id, &nearby, save)
    })?;
    Ok(Some(format!("The game so far is saved as {}.", save.display())))
}

/// Starts a new game. Unless only bots play, it is saved at once, so that the log never notes a missing save.
fn begin(
    log_file: &LogFile,
    current: &LoadedMission,
    nearby: &Nearby,
    who: [Who; 2],
) -> Fallible<(OpenGame, Option<PathBuf>)> {
    let path = nearby.free_name();
    let mut saves = DiskStore::new(current, path.clone());
    if who.contains(&Who::Human) {
        saves.save_to(&path)?;
    }

    let (lineup, seed) = (log_file.run.lineup(&current.mission), log_file.run.mission_seed());
    let mut open_game = OpenGame::new(current, lineup, seed, who, false, saves)?;
    open_game.session.mark_unsaved();
    open_game.session.autosave();
    let save = open_game.session.saved_as().map(PathBuf::from);
    Ok((open_game, save))
}

/// Resumes a saved game. A save that may be another log's is left as it is, and the game goes on in a copy.
fn go_on(game: SavedGame, nearby: &Nearby, who: [Who; 2]) -> Fallible<(OpenGame, PathBuf)> {
    let SavedGame {
        mut path,
        mut saves,
        loaded,
        record,
        lineup,
    } = game;
    if !nearby.is_ours(&path) {
        let text = files::read_text(&path, limits::JSON_BYTES)?;
        let text = text.map_err(|finding| play_save::damaged(&path, &finding.message))?;
        path = nearby.free_name();
        write::create(&path, &text)?;
        saves = DiskStore::open(&path)?.0;
    }

    saves.is_on = true;
    let mut open_game = OpenGame::new(&loaded, lineup, record.seed, who, false, saves)?;
    open_game.resume(&record, &path)?;
    Ok((open_game, path))
}

fn note(log_file: &LogFile, id: MissionId, nearby: &Nearby, save: &Path) -> UnderWay {
    UnderWay {
        number: log_file.run.mission_number(),
        save: Some(nearby.name_in_log(save)),
        file: super::log_file::file_name(log_file.loaded, id),
        ..UnderWay::default()
    }
}

/// Whether nobody has made a choice in this save, so that there is nothing to go on with.
fn is_untouched(save: &Path) -> bool {
    DiskStore::open(save).is_ok_and(|(_, _, record)| !record.is_begun())
}

/// Removes a save that the log no longer needs, if it is the campaign's own. A failure to remove it does no harm.
fn remove(save: Option<&Path>, nearby: &Nearby) {
    if let Some(save) = save.filter(|save| nearby.is_disposable(save)) {
        write::remove(save);
    }
}

fn tell(lines: &[String], display: &DisplayFlags, console: &mut Console) -> Fallible {
    console.print(&display.shown(lines.iter().map(|line| escape::one_line(line) + "\n").collect()))
}
