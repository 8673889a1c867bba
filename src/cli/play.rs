//! `holotable play`: one game, new or saved, full-screen or line by line.

use super::party::PartyArguments;
use super::play_save::{self, DiskStore};
use super::{Console, console};
use crate::disk::{Input, Loader, files, write};
use crate::engine::Lineup;
use crate::escape;
use crate::failure::{Failure, Fallible};
use crate::model::{Mission, Side};
use crate::narration;
use crate::play::{Session, SessionSetup};
use crate::project::{LoadedMission, save};
use crate::stored::{Record, Who};
use crate::terminal::full_screen;
use crate::terminal::{LineByLine, Streams, to_ascii};
use crate::{limits, upgrades, words};
use clap::builder::PossibleValue;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A mission, a .holo bundle, a shipped mission by name, or a .holosave
    #[arg(required_unless_present = "load")]
    file: Option<PathBuf>,
    /// The same seed and choices give the same game [default: a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    party: PartyArguments,
    /// [default: the mission's own]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i32).range(0..=i64::from(limits::THREAT)))]
    threat_level: Option<i32>,
    /// Who plays the Rebels, or the first army [default: human]
    #[arg(long, value_name = "WHO")]
    rebels: Option<Who>,
    /// Who plays the Empire, or the second army [default: bot]
    #[arg(long, value_name = "WHO")]
    imperial: Option<Who>,
    #[command(flatten)]
    display: DisplayFlags,
    /// Go on with a saved game, which holds its own mission
    #[arg(long, value_name = "SAVE")]
    load: Option<PathBuf>,
    /// Save to this new file [default: MISSION.holosave, when a person plays at a terminal]
    #[arg(long, value_name = "PATH")]
    save: Option<PathBuf>,
    /// Write no save, and leave a loaded one as it is
    #[arg(long, conflicts_with = "save")]
    no_save: bool,
    /// Start in author mode, which shows the secrets and runs effects
    #[arg(long)]
    author: bool,
    /// When the game stops, write it to this new file as a playtest block
    #[arg(long, value_name = "OUT")]
    playtest: Option<PathBuf>,
}

impl clap::ValueEnum for Who {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Human, Self::Bot, Self::Expert, Self::Random]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(match self {
            Self::Human => "human",
            Self::Bot => "bot",
            Self::Expert => "expert",
            Self::Random => "random",
        }))
    }
}

/// How a game is put in front of its players.
#[derive(clap::Args)]
pub(super) struct DisplayFlags {
    /// Play line by line, as is always done through a pipe
    #[arg(long)]
    plain: bool,
    /// Draw with ASCII characters only
    #[arg(long)]
    ascii: bool,
}

impl DisplayFlags {
    pub(super) fn is_plain(&self) -> bool {
        self.plain || !full_screen::is_capable()
    }

    pub(super) fn shown(&self, text: String) -> String {
        if self.ascii { to_ascii(&text) } else { text }
    }
}

/// A game with a given lineup, and its players.
pub(super) struct OpenGame {
    pub session: Session,
    heading: String,
}

impl OpenGame {
    /// `who` says who plays each side.
    pub(super) fn new(
        loaded: &LoadedMission,
        lineup: Lineup,
        seed: u64,
        who: [Who; 2],
        author: bool,
        saves: DiskStore,
    ) -> Fallible<Self> {
        let heading = heading(&loaded.mission, &lineup, seed);
        let (source, library) = (loaded.report.file.text.to_string(), loaded.project.library.clone());
        let setup = SessionSetup {
            source,
            library,
            lineup,
            seed,
            who,
            author,
        };
        let session = Session::new(setup, Box::new(saves)).map_err(|why| Failure::usage(why.to_string(), ""))?;
        Ok(Self { session, heading })
    }

    /// Goes on with the game of the save at `path`.
    pub(super) fn resume(&mut self, record: &Record, path: &Path) -> Fallible {
        self.session
            .resume(record)
            .map_err(|why| play_save::damaged(path, &format!("in `game.history`, {why}")))
    }

    /// Plays until the mission ends or the players leave.
    pub(super) fn play(&mut self, display: &DisplayFlags, console: &mut Console) -> Fallible {
        if !display.is_plain() {
            return Ok(full_screen::run(
                &mut self.session,
                self.heading.clone(),
                display.ascii,
            )?);
        }

        let hint = if self.session.has_person() {
            "Type `help` for the commands.\n\n"
        } else {
            "\n"
        };
        console.print(&display.shown(self.heading.clone() + hint))?;
        let wipe = io::stdin()
            .is_terminal()
            .then_some(full_screen::wipe as fn() -> io::Result<()>);

        let streams = Streams {
            input: &mut io::stdin().lock(),
            output: console,
            wipe,
            ascii: display.ascii,
        };
        Ok(LineByLine::new(&mut self.session, streams).run()?)
    }
}

/// A game that is about to begin, or to go on.
struct Opening {
    loaded: LoadedMission,
    lineup: Lineup,
    saves: DiskStore,
    record: Option<Record>,
}

pub(crate) fn run(arguments: &Arguments, console: &mut Console) -> Fallible {
    let named_save = arguments
        .file
        .as_ref()
        .filter(|file| files::has_extension(file, save::EXTENSION));
    let loaded_from = arguments.load.as_ref().or(named_save);
    let new_seed = arguments.seed.unwrap_or_else(fresh_seed);
    let Opening {
        loaded,
        lineup,
        mut saves,
        record,
    } = match (loaded_from, &arguments.file) {
        (Some(save), _) => saved_game(arguments, save)?,
        (None, file) => new_game(arguments, file.as_deref().unwrap_or(Path::new("")), new_seed)?,
    };

    let seed = match &record {
        Some(record) => record.seed,
        None => new_seed,
    };
    let who = players(arguments, record.as_ref());
    let has_person = who.contains(&Who::Human);
    let is_typed = io::stdin().is_terminal();

    match &arguments.save {
        Some(path) => saves.save_to(path)?,
        None => saves.is_on = !arguments.no_save && has_person && (is_typed || record.is_some()),
    }

    if let Some(path) = &arguments.playtest {
        write::must_be_new(path)?;
    }

    let mut open_game = OpenGame::new(&loaded, lineup, seed, who, arguments.author, saves)?;
    if let (Some(record), Some(path)) = (&record, loaded_from) {
        open_game.resume(record, path)?;
    }

    if arguments.save.is_some() {
        open_game.session.mark_unsaved();
    }

    let played = open_game.play(&arguments.display, console);
    let closed = close(arguments, &mut open_game.session);
    played?;
    if !arguments.display.is_plain() {
        console.print(&arguments.display.shown(open_game.session.last_line() + "\n"))?;
    }
    closed
}

/// Who plays each side: as the flags say, or else as the save does, or else a person against the bot.
fn players(arguments: &Arguments, record: Option<&Record>) -> [Who; 2] {
    let [rebels, imperial] = match record {
        Some(record) => [record.rebels, record.imperial],
        None => [Who::Human, Who::Bot],
    };
    [
        arguments.rebels.unwrap_or(rebels),
        arguments.imperial.unwrap_or(imperial),
    ]
}

/// Writes what is still to be written, however the game stopped.
fn close(arguments: &Arguments, session: &mut Session) -> Fallible {
    let tell = |text: &str| console::print_to_stderr(&(escape::one_line(text) + "\n"));
    session.autosave();
    for notice in session.take_notices() {
        tell(&notice);
    }

    match session.saved_as() {
        Some(name) if session.game().outcome().is_some() => tell(&format!("The game is saved as {name}.")),
        Some(name) if name.contains(' ') => tell(&format!("Saved. To go on: holotable play --load \"{name}\"")),
        Some(name) => tell(&format!("Saved. To go on: holotable play --load {name}")),
        None => {}
    }

    if let Some(path) = &arguments.playtest {
        let written = session.write_playtest(Some(&path.to_string_lossy()));
        tell(&written.map_err(|why| Failure::usage(why, ""))?);
    }

    match &arguments.save {
        Some(path) if session.is_unsaved() => Err(Failure::usage(format!("{} is not up to date", path.display()), "")),
        _ => Ok(()),
    }
}

fn new_game(arguments: &Arguments, file: &Path, seed: u64) -> Fallible<Opening> {
    let input = Input::one(file)?;
    let loaded = Loader::default().load(&input)?.without_errors()?;
    let lineups = match arguments.rebels {
        None | Some(Who::Human) => arguments.party.lineups(&loaded, arguments.threat_level)?,
        Some(_) => arguments.party.lineups_for_a_bot(&loaded, arguments.threat_level)?,
    };
    let lineup = lineups.for_seed(&loaded.mission, seed);
    let saves = DiskStore::new(&loaded, PathBuf::from(format!("{}.{}", input.stem(), save::EXTENSION)));
    Ok(Opening {
        loaded,
        lineup,
        saves,
        record: None,
    })
}

/// The first of the given flags that only a new game can take.
fn flag_for_a_new_game(arguments: &Arguments) -> Option<&'static str> {
    if arguments.seed.is_some() {
        Some("--seed")
    } else if arguments.threat_level.is_some() {
        Some("--threat-level")
    } else {
        arguments.party.flags().first().map(|&(flag, _)| flag)
    }
}

fn saved_game(arguments: &Arguments, path: &Path) -> Fallible<Opening> {
    if let Some(flag) = flag_for_a_new_game(arguments) {
        return Err(Failure::usage(
            "a saved game has its own seed and party",
            format!("leave out {flag}"),
        ));
    }

    let (saves, loaded, record) = DiskStore::open(path)?;
    let lineup = record
        .party
        .lineup(&loaded.mission)
        .map_err(|why| play_save::damaged(path, &why))?;
    if let Some(file) = arguments.file.as_ref().filter(|file| *file != path)
        && crate::disk::open_mission(file)?.report.file.text != loaded.report.file.text
    {
        let note = format!(
            "The save holds its own mission, which is played. {} differs from it.",
            file.display()
        );
        console::print_to_stderr(&(escape::one_line(&note) + "\n"));
    }

    Ok(Opening {
        loaded,
        lineup,
        saves,
        record: Some(record),
    })
}

/// A seed from the clock, short enough to type again.
pub(super) fn fresh_seed() -> u64 {
    std::time::UNIX_EPOCH
        .elapsed()
        .map_or(0, |since| u64::from(since.subsec_micros()))
}

fn heading(mission: &Mission, lineup: &Lineup, seed: u64) -> String {
    let heroes = || lineup.heroes.iter().map(|member| mission.card(member.hero));
    let level = if mission.has_threat() {
        format!(", threat level {}", lineup.threat_level)
    } else {
        String::new()
    };
    let mut text = format!("{} (seed {seed}{level})\n", mission.title);
    if !mission.has_armies {
        text += &format!("Heroes: {}.\n", words::list(heroes().map(|hero| &hero.name), "and"));
    }

    for (side, army) in Side::PLAYERS.into_iter().zip(&lineup.armies) {
        text += &format!(
            "{}.\n",
            narration::army_line(mission, &narration::names::army(lineup, side), army)
        );
    }

    text.extend(mission.author.iter().map(|author| format!("Written by {author}.\n")));
    for (holder, cards) in upgrades::by_holder(mission, lineup) {
        text += &format!("{holder} has {cards}.\n");
    }

    let unplayed = unplayed_abilities(mission, lineup);
    if !unplayed.is_empty() {
        text += &format!("Abilities that are not played: {}.\n", unplayed.join(", "));
    }
    escape::harmless(&text)
}

/// The abilities that the engine does not play, on the cards that are brought to the game. Secret cards are left out.
fn unplayed_abilities(mission: &Mission, lineup: &Lineup) -> Vec<String> {
    let mut enlisted: Vec<_> = lineup
        .armies
        .iter()
        .flat_map(|army| army.deployments.iter().chain(&army.commands))
        .collect();
    enlisted.sort_unstable();
    enlisted.dedup();

    let mut cards: Vec<_> = lineup.heroes.iter().map(|member| member.hero).collect();
    cards.extend(lineup.heroes.iter().flat_map(|member| &member.cards));
    cards.extend(&lineup.side_cards);
    cards.extend(enlisted);
    cards.extend(lineup.ally);
    if mission.setup.open_groups + mission.setup.waves > 0 {
        cards.extend(&lineup.recruits);
    }

    let mut unplayed = Vec::new();
    for card in cards
        .into_iter()
        .map(|id| mission.card(id))
        .filter(|card| !card.is_secret())
    {
        unplayed.extend(
            card.unplayed()
                .map(|ability| format!("{} ({})", ability.name, card.title())),
        );
    }
    unplayed
}
