//! `holotable simulate`: many games between bots, and a report on them.

use super::party::PartyArguments;
use super::progress::Progress;
use super::{Console, Format, console};
use crate::balance;
use crate::balance::Summary;
use crate::bots::Strategy;
use crate::disk::{Input, Loader, Output, Product};
use crate::engine::{CardIndex, RuleIndex};
use crate::escape;
use crate::failure::{Failure, Fallible};
use crate::project::LoadedMission;
use crate::simulate::{Simulation, Subjects};
use crate::upgrades::Lineups;
use crate::{limits, threads, words};
use std::fmt::Display;
use std::ops::Range;
use std::path::PathBuf;
use std::str::FromStr;

pub(super) const MOST_THREADS: i64 = 1024;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A mission, a .holo bundle, or a shipped mission by name
    file: PathBuf,
    /// How many games to play at each threat level
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// The seed of the first game. Each game after it takes the next
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The results are the same on any number [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MOST_THREADS))]
    threads: Option<u16>,
    #[command(flatten)]
    party: PartyArguments,
    /// One level, or each from A to B [default: the mission's own]
    #[arg(long, value_name = "N|A..B", value_parser = threat_levels)]
    threat_level: Option<Bounds<i32>>,
    #[command(flatten)]
    players: Players,
    #[arg(long, default_value = "human")]
    format: Format,
    /// Also write a page with charts and heat maps
    #[arg(long, value_name = "OUT.html")]
    report: Option<PathBuf>,
    /// Replace that file even if it is not a report
    #[arg(long, requires = "report")]
    force: bool,
    /// Fail unless the Rebels win from A to B percent of the games, at every threat level
    #[arg(long, value_name = "A..B", value_parser = percentages)]
    expect_rebel_wins: Option<Bounds<f64>>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum PlayerKind {
    Bot,
    Expert,
    Random,
}

impl PlayerKind {
    fn strategy(self) -> Strategy {
        match self {
            Self::Bot => Strategy::Bot,
            Self::Expert => Strategy::Expert,
            Self::Random => Strategy::Random,
        }
    }

    fn word(self) -> &'static str {
        match self {
            Self::Bot => "bot",
            Self::Expert => "expert",
            Self::Random => "random",
        }
    }
}

/// A range from the command line. Both ends are included.
#[derive(Clone, Copy)]
pub(super) struct Bounds<T> {
    pub low: T,
    pub high: T,
    /// It was written `A..B`, even if the two are equal.
    is_range: bool,
}

/// Reads `N` or `A..B`. The error is for clap to show.
fn bounds<T: FromStr + PartialOrd + Display + Default + Copy>(text: &str, most: T) -> Result<Bounds<T>, String> {
    let number = |word: &str| {
        let number = word
            .trim()
            .parse()
            .ok()
            .filter(|number| (T::default()..=most).contains(number));
        number.ok_or_else(|| format!("`{word}` is not a number from 0 to {most}"))
    };

    let (low, high) = text.split_once("..").unwrap_or((text, text));
    let (low, high) = (number(low)?, number(high)?);
    if low > high {
        return Err(format!("the lower number comes first: {high}..{low}"));
    }
    Ok(Bounds {
        low,
        high,
        is_range: text.contains(".."),
    })
}

pub(super) fn threat_levels(text: &str) -> Result<Bounds<i32>, String> {
    bounds(text, limits::THREAT)
}

pub(super) fn percentages(text: &str) -> Result<Bounds<f64>, String> {
    let bounds = bounds(&text.replace('%', ""), 100.0)?;
    if !bounds.is_range {
        return Err("write a range in percent, such as 40..60".to_owned());
    }
    Ok(bounds)
}

pub(crate) fn run(arguments: &Arguments, console: &mut Console) -> Fallible {
    let seeds = seeds(arguments.seed, arguments.games)?;
    let input = Input::one(&arguments.file)?;
    let loaded = Loader::default().load(&input)?.without_errors()?;
    let inputs = [input.files(&loaded.project), arguments.party.armies.files()].concat();
    let page = match &arguments.report {
        Some(path) => Some(Output::new(path, Product::Report, arguments.force, &inputs)?),
        None => None,
    };

    let levels = arguments.lineups(&loaded)?;
    let card_index = CardIndex::new(&loaded.project.library);
    let rule_index = RuleIndex::new(&loaded.mission, &card_index);
    let subjects = Subjects::new(&loaded.mission);
    let lines = loaded.report.lines();
    let pool = threads(arguments.threads)?;

    let progress = Progress::start(arguments.games.saturating_mul(levels.len() as u64));
    let mut summaries = Vec::new();
    for lineups in &levels {
        let simulation = Simulation {
            rule_index: &rule_index,
            subjects: &subjects,
            lineups,
            strategies: arguments.players.strategies(),
            traced: page.is_some(),
        };
        let advance = |games| progress.advance(games);
        let shares = threads::share_seeds(&pool, seeds.clone(), advance, |share| simulation.play(share));
        summaries.push(Summary::new(
            &simulation,
            seeds.clone(),
            simulation.total(&shares),
            &lines,
        ));
    }
    progress.finish();

    present(arguments, &summaries, page.as_ref(), console)
}

pub(super) fn seeds(first: u64, games: u64) -> Fallible<Range<u64>> {
    let Some(end) = first.checked_add(games) else {
        let message = format!("the seeds would go past {}", u64::MAX - 1);
        return Err(Failure::usage(message, "lower --seed or --games"));
    };
    Ok(first..end)
}

impl Arguments {
    /// The lineups of each threat level that was asked for.
    fn lineups(&self, loaded: &LoadedMission) -> Fallible<Vec<Lineups>> {
        let Some(Bounds { low, high, .. }) = self.threat_level else {
            return Ok(vec![self.party.lineups_for_a_bot(loaded, None)?]);
        };
        (low..=high)
            .map(|level| self.party.lineups_for_a_bot(loaded, Some(level)))
            .collect()
    }
}

/// Writes the page, prints the results, and compares them with what was expected.
fn present(arguments: &Arguments, summaries: &[Summary], page: Option<&Output>, console: &mut Console) -> Fallible {
    let replay = replay_command(arguments);
    let is_range = arguments.threat_level.is_some_and(|levels| levels.is_range);

    // The page goes first, in case standard output leads to the same file. The results are printed even if it fails.
    let written = page.map_or(Ok(()), |page| page.write(&balance::page(summaries, &replay)));
    let printed = match (arguments.format, summaries) {
        (Format::Human, _) => console.print(&balance::text(summaries, &replay)),
        (Format::Json, [only]) if !is_range => console.json(&balance::json(only)),
        (Format::Json, _) => console.json(&summaries.iter().map(balance::json).collect::<Vec<_>>()),
    };
    written?;
    if let Some(page) = page {
        console::print_to_stderr(&format!(
            "Wrote {}.\n",
            escape::one_line(&page.path().display().to_string())
        ));
    }

    // A closed pipe must not turn a missed expectation into success.
    if let Some(expected) = arguments.expect_rebel_wins {
        expect_rebel_wins(expected, summaries)?;
    }
    printed
}

#[derive(clap::Args)]
pub(super) struct Players {
    /// Who plays the Rebels, or the first army
    #[arg(long, value_name = "WHO", default_value = "bot")]
    rebels: PlayerKind,
    /// Who plays the Empire, or the second army
    #[arg(long, value_name = "WHO", default_value = "bot")]
    imperial: PlayerKind,
}

impl Players {
    pub(super) fn strategies(&self) -> [Strategy; 2] {
        [self.rebels, self.imperial].map(PlayerKind::strategy)
    }
}

/// The command that shows one of the games, with SEED and perhaps LEVEL left to fill in.
fn replay_command(arguments: &Arguments) -> String {
    let file = quoted(&arguments.file.display().to_string());
    let Players { rebels, imperial } = arguments.players;
    let mut command = format!(
        "holotable play {file} --rebels {} --imperial {}",
        rebels.word(),
        imperial.word()
    );

    for (flag, value) in arguments.party.flags() {
        command += &format!(" {flag} {}", quoted(&value));
    }
    match arguments.threat_level {
        Some(Bounds { low, high, .. }) if low == high => command += &format!(" --threat-level {low}"),
        Some(_) => command += " --threat-level LEVEL",
        None => {}
    }
    command + " --seed SEED"
}

/// Quotes a word as this system's shells need. PowerShell makes a list of whatever has a comma in it.
fn quoted(word: &str) -> String {
    let harmless = if cfg!(windows) { r"-_.\/:" } else { "-_.,/:" };
    if word.chars().all(|c| c.is_alphanumeric() || harmless.contains(c)) {
        word.to_owned()
    } else if cfg!(windows) {
        format!("\"{word}\"")
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

/// Names every doubt, and every threat level at which the win rate is out of bounds, and then fails.
fn expect_rebel_wins(Bounds { low, high, .. }: Bounds<f64>, summaries: &[Summary]) -> Fallible {
    let mut result = Ok(());
    for warning in balance::warnings(summaries) {
        console::print_to_stderr(&format!("The expectation is not met. {}\n", escape::one_line(&warning)));
        result = Err(Failure::Reported);
    }

    for summary in summaries.iter().filter(|summary| summary.can_judge()) {
        let wins = summary.tally.rebel_wins;
        let percent = 100.0 * wins as f64 / summary.tally.games as f64;
        if (low..=high).contains(&percent) {
            continue;
        }

        let lead = if summary.mission.has_armies {
            escape::one_line(&balance::first_side_wins(summary))
        } else {
            format!("At threat level {} the Rebels win", summary.lineup.threat_level)
        };
        let games = words::count(summary.tally.games, "game");
        console::print_to_stderr(&format!(
            "{lead} {wins} of {games} ({percent:.1}%), outside the expected {low}% to {high}%.\n"
        ));
        result = Err(Failure::Reported);
    }
    result
}

pub(super) fn threads(count: Option<u16>) -> Fallible<rayon::ThreadPool> {
    threads::pool(count)
        .map_err(|error| Failure::usage(format!("cannot start the threads: {error}"), "lower --threads"))
}
