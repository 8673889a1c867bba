//! A campaign's mission, played in Holotable. A game that is left half-way waits in a save beside the log.

use super::book::Book;
use crate::campaign::{Debrief, MissionId};
use crate::cli::play::{Showing, Sitting};
use crate::cli::play_save::{self, Saves};
use crate::cli::{Console, build};
use crate::engine::Lineup;
use crate::play::{Record, Who};
use crate::project::{Loaded, Outcome, files};
use crate::render;
use std::path::PathBuf;

/// A mission that is taken back and begun again gets a save with the next number. These many are looked for.
const MOST_TRIES: u32 = 100;

/// Says whether the mission came to an end, which is then in the log.
pub(super) fn play(
    book: &mut Book,
    id: MissionId,
    who: [Who; 2],
    showing: &Showing,
    console: &mut Console,
) -> Outcome<bool> {
    let Some(current) = &book.loaded.missions[id.index()] else { return Ok(false) };
    let (lineup, seed) = (book.run.lineup(&current.mission), book.run.mission_seed());
    let (mut saves, saved) = match waiting_game(book, current, &lineup)? {
        Some((saves, loaded, record)) => (saves, Some((loaded, record))),
        None => (Saves::new(build::bundled(current), save_name(book, 1)), None),
    };
    saves.is_on = who.contains(&Who::Human) || saved.is_some();
    let mut sitting = Sitting::new(saved.as_ref().map_or(current, |saved| &saved.0), lineup, seed, who, false, saves)?;
    saved.iter().for_each(|saved| sitting.session.resume(&saved.1));
    console.print("\n")?;
    let played = sitting.play(showing, console);
    let session = &mut sitting.session;
    session.autosave();
    let mut told = session.take_notices();
    let debrief = Debrief::of_game(book.run.campaign, session.game(), &session.awards);
    if let Some(debrief) = &debrief {
        book.conclude(debrief)?;
        // The log holds all that matters of it. A save that cannot be removed does no harm.
        session.saved_as().into_iter().for_each(|name| _ = std::fs::remove_file(name));
    } else {
        told.extend(session.saved_as().map(|name| format!("The game so far is saved as {name}.")));
    }
    played?;
    told.splice(0..0, (!showing.is_plain()).then(|| session.last_line()));
    console.print(&showing.shown(told.iter().map(|line| render::one_line(line) + "\n").collect()))?;
    Ok(debrief.is_some())
}

fn save_name(book: &Book, attempt: u32) -> PathBuf {
    let stem = files::as_named(book.path).file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let suffix = if attempt > 1 { format!("-{attempt}") } else { String::new() };
    book.path.with_file_name(format!("{stem}-mission-{}{suffix}.{}", book.run.mission_number(), play_save::EXTENSION))
}

/// The newest save of this very game. It holds its own mission, so an edit to the file does not spoil it.
fn waiting_game(book: &Book, current: &Loaded, lineup: &Lineup) -> Outcome<Option<(Saves, Loaded, Record)>> {
    for path in (1..=MOST_TRIES).rev().map(|attempt| save_name(book, attempt)).filter(|path| path.is_file()) {
        let (saves, loaded, record) = Saves::open(&path)?;
        let cards = |loaded: &Loaded| loaded.mission.catalog.cards.iter().map(render::full_title).collect::<Vec<_>>();
        if record.seed == book.run.mission_seed()
            && loaded.mission.title == current.mission.title
            && cards(&loaded) == cards(current)
            && record.party.lineup(&loaded.mission).is_ok_and(|party| party == *lineup)
        {
            return Ok(Some((saves, loaded, record)));
        }
    }
    Ok(None)
}
