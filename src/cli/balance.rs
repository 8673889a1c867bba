//! `holotable balance`: for whom a mission is fair, why a side loses, and what to change.

use super::party::Upgrades;
use super::progress::Progress;
use super::simulate::{self, Bounds, MOST_THREADS};
use super::{Console, Format, console};
use crate::disk::{Input, Loader, Output, Product};
use crate::failure::{Failure, Fallible};
use crate::model::Mission;
use crate::tuning::{self, Batch, Draft, PendingRecords, Plan, Report, Runner, Target};
use crate::{escape, threads};
use pollster::block_on;
use std::path::PathBuf;

/// A record is kept of every game, so their number has a limit.
const MOST_GAMES: u64 = 100_000;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A mission, a .holo bundle, or a shipped mission by name
    file: PathBuf,
    /// Compare it with an older draft, in the same games
    #[arg(long, value_name = "OLD", conflicts_with = "target")]
    against: Option<PathBuf>,
    /// Find the smallest edits with which the Rebels win from A to B percent of the games
    #[arg(long, value_name = "A..B", value_parser = simulate::percentages)]
    target: Option<Bounds<f64>>,
    /// Write a copy of the mission with the best edit
    #[arg(short, long, value_name = "OUT.mission", requires = "target")]
    output: Option<PathBuf>,
    /// How many games to play at each threat level [default: 1,200 over all the levels]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MOST_GAMES))]
    games: Option<u64>,
    /// The seed of the first game. Each game after it takes the next
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The results are the same on any number [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MOST_THREADS))]
    threads: Option<u16>,
    /// Only this party, by any part of their names [default: varied parties of two, three and four]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    heroes: Vec<String>,
    /// One level, or each from A to B [default: those at which a campaign can meet the mission]
    #[arg(long, value_name = "N|A..B", value_parser = simulate::threat_levels)]
    threat_level: Option<Bounds<i32>>,
    /// The class cards and items that both sides bring
    #[arg(long, value_name = "WHICH", default_value = "typical")]
    upgrades: Upgrades,
    #[arg(long, default_value = "human")]
    format: Format,
    /// Also write a page with charts
    #[arg(long, value_name = "OUT.html")]
    report: Option<PathBuf>,
    /// Replace the copy, or a file that is not a report
    #[arg(long)]
    force: bool,
}

/// Plays each batch on all of a pool's threads.
struct PoolRunner {
    pool: rayon::ThreadPool,
    progress: Progress,
}

impl Runner for PoolRunner {
    fn play<'b>(&'b self, batch: &'b Batch) -> PendingRecords<'b> {
        self.progress.make_room_for(batch.games() as u64);
        let shares = threads::share_numbers(&self.pool, batch.games(), |numbers| {
            batch.play(numbers.inspect(|_| self.progress.advance(1)))
        });
        Box::pin(std::future::ready(shares.into_iter().flatten().collect()))
    }
}

pub(crate) fn run(arguments: &Arguments, console: &mut Console) -> Fallible {
    let loader = Loader::default();
    let mut inputs = Vec::new();
    let mut load = |path| -> Fallible<_> {
        let input = Input::one(path)?;
        let loaded = loader.load(&input)?.without_errors()?;
        inputs.extend(input.files(&loaded.project));
        Ok(loaded)
    };
    let loaded = load(&arguments.file)?;
    let older = arguments.against.as_deref().map(load).transpose()?;

    let output = |path: &Option<PathBuf>, product| {
        let checked = path
            .as_ref()
            .map(|it| Output::new(it, product, arguments.force, &inputs));
        checked.transpose()
    };
    if arguments.report.is_some() && arguments.report == arguments.output {
        return Err(Failure::usage(
            "the report and the copy have the same name",
            "give each its own",
        ));
    }
    let page = output(&arguments.report, Product::Report)?;
    let copy = output(&arguments.output, Product::Mission)?;

    let plan = arguments.plan(&loaded.mission)?;
    let draft = Draft::new(loaded, &plan)?;
    let older = older.map(|loaded| Draft::new(loaded, &plan)).transpose()?;
    let runner = PoolRunner {
        pool: simulate::threads(arguments.threads)?,
        progress: Progress::start(arguments.likely_games(&plan)),
    };

    let mut advice = None;
    let report = if let Some(older) = &older {
        Report::of_comparison(&draft, &plan, &block_on(tuning::compare(&draft, older, &plan, &runner)))
    } else if let Some(Bounds { low, high, .. }) = arguments.target {
        let found = advice.insert(block_on(tuning::search(&draft, &plan, Target { low, high }, &runner)));
        Report::of_advice(&draft, &plan, found)
    } else {
        Report::of_assessment(&draft, &plan, &block_on(tuning::assess(&draft, &plan, &runner)))
    };
    runner.progress.finish();

    // The files go first, in case standard output leads to one of them. The results are printed even if that fails.
    let best = advice.as_ref().and_then(|advice| advice.best_source());
    let page_written = page.map_or(Ok(()), |page| write(&page, &report.page()));
    let copy_written = copy.zip(best).map_or(Ok(()), |(copy, best)| write(&copy, best));
    let printed = match arguments.format {
        Format::Human => console.print(&report.text()),
        Format::Json => console.json(&report.json()),
    };
    page_written.and(copy_written)?;

    // A closed pipe must not turn a missed target into success.
    if advice.is_some() && best.is_none() {
        return Err(Failure::Reported);
    }
    printed
}

fn write(output: &Output, text: &str) -> Fallible {
    output.write(text)?;
    let name = escape::one_line(&output.path().display().to_string());
    console::print_to_stderr(&format!("Wrote {name}.\n"));
    Ok(())
}

impl Arguments {
    fn plan(&self, mission: &Mission) -> Fallible<Plan> {
        let levels = match self.threat_level {
            Some(Bounds { low, high, .. }) => low..=high,
            None => tuning::usual_levels(mission),
        };
        let usual_games = Plan::usual_games(&levels);
        Ok(Plan {
            seeds: simulate::seeds(self.seed, self.games.unwrap_or(usual_games))?,
            levels,
            heroes: self.heroes.clone(),
            starting_cards_only: self.upgrades == Upgrades::None,
        })
    }

    /// About how many games there will be, for the progress bar.
    fn likely_games(&self, plan: &Plan) -> u64 {
        let times = if self.target.is_some() { 20 } else { 2 };
        plan.games() as u64 * times
    }
}
