//! Decides whether a mission begins or goes on. A mission that may be half-played begins again only if a person says
//! so.

use super::save_search::{SaveSearch, SavedGame};
use crate::cli::Console;
use crate::cli::play::DisplayFlags;
use crate::disk::files;
use crate::escape;
use crate::failure::{Failure, Fallible};
use crate::terminal::read_line;
use crate::words;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

/// The most saves that are listed. Any other can still be named.
const MOST_LISTED: usize = 10;

/// The answer, given beforehand.
#[derive(clap::Args, Clone, Default)]
pub(super) struct ResumeFlags {
    /// Begin a half-played mission again, and leave its save as it is
    #[arg(long, conflicts_with = "table")]
    restart: bool,
    /// Go on with the mission from this save [default: the one that the log notes]
    #[arg(long, value_name = "SAVE", conflicts_with_all = ["restart", "table"])]
    resume: Option<PathBuf>,
}

pub(super) enum MissionStart {
    Afresh,
    From(Box<SavedGame>),
    NotNow,
}

pub(super) fn decide(
    search: &SaveSearch,
    resume_flags: &ResumeFlags,
    display: &DisplayFlags,
    console: &mut Console,
) -> Fallible<MissionStart> {
    if let Some(path) = &resume_flags.resume {
        let game = search.open_chosen(&with_extension(path));
        return game
            .map(|game| MissionStart::From(game.into()))
            .map_err(|why| Failure::usage(why, "change --resume"));
    }
    let Some(note) = search.log_file.under_way().filter(|_| !resume_flags.restart) else {
        return Ok(MissionStart::Afresh);
    };

    let why = match search.game(note) {
        Ok(Some(game)) => return Ok(MissionStart::From(game.into())),
        Ok(None) => {
            let notice = "This log does not say whether the mission was begun. No save of it is beside the log.\n";
            return console.print(notice).map(|()| MissionStart::Afresh);
        }
        Err(why) => why,
    };
    let doubt = format!("a mission was left half-way, but {why}");
    let mut saves: Vec<PathBuf> = search.nearby.saves().into_iter().map(|save| save.path).collect();
    saves.truncate(MOST_LISTED);

    // What comes through a pipe was written for the game, and is no answer to this.
    if !io::stdin().is_terminal() {
        return Err(Failure::usage(doubt, flags_help(&saves)));
    }
    ask(search, &doubt, &saves, display, console)
}

fn flags_help(saves: &[PathBuf]) -> String {
    let names = words::list(saves.iter().map(|path| path.display()), "or");
    let hint = if saves.is_empty() {
        String::new()
    } else {
        format!(", such as {names}")
    };
    format!("add --restart to begin it again, or --resume with a save to go on from{hint}")
}

fn ask(
    search: &SaveSearch,
    doubt: &str,
    saves: &[PathBuf],
    display: &DisplayFlags,
    console: &mut Console,
) -> Fallible<MissionStart> {
    let mut text = format!("\n{}.\n", words::capitalised(doubt));
    for (number, path) in (1..).zip(saves) {
        text += &format!("{number:>3}  go on from {}\n", path.display());
    }
    text += if saves.is_empty() {
        "Type the path of its save"
    } else {
        "Type a number or the path of its save"
    };
    text += ", `restart` to begin the mission again, or `quit`.\n";

    loop {
        console.print(&display.shown(escape::harmless(&text) + "> "))?;
        console.flush()?;
        let Some(line) = read_line(&mut io::stdin().lock())? else {
            return Ok(MissionStart::NotNow);
        };
        let listed = line
            .parse::<usize>()
            .ok()
            .and_then(|number| saves.get(number.checked_sub(1)?));
        let path = match words::fold(&line).as_str() {
            "" => continue,
            "restart" => return Ok(MissionStart::Afresh),
            "quit" | "exit" | "q" => return Ok(MissionStart::NotNow),
            _ => listed
                .cloned()
                .unwrap_or_else(|| with_extension(Path::new(line.trim_matches(['"', '\''])))),
        };
        match search.open_chosen(&path) {
            Ok(game) => return Ok(MissionStart::From(game.into())),
            Err(why) => text = format!("{why}. Name another save, or type `restart` or `quit`.\n"),
        }
    }
}

fn with_extension(path: &Path) -> PathBuf {
    let longer = files::as_saved(&path.with_added_extension(crate::project::save::EXTENSION));
    if !path.is_file() && longer.is_file() {
        longer
    } else {
        files::as_saved(path)
    }
}
