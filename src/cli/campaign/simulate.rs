//! `holotable campaign simulate`: whole campaigns between bots, and a report on them.

use super::{Format, Party};
use crate::campaign::{CampaignTally, Run, Simulation, Summary};
use crate::cli::Console;
use crate::cli::progress::Progress;
use crate::cli::simulate::{MOST_THREADS, Players};
use crate::disk::{Input, Loader};
use crate::engine::CardIndex;
use crate::failure::{Failure, Fallible};
use crate::words;
use rayon::prelude::*;
use std::path::{Path, PathBuf};

const MOST_GAMES: u64 = 1_000_000;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A .campaign file, or a shipped campaign by name
    campaign: PathBuf,
    /// How many campaigns to play
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..=MOST_GAMES))]
    games: u64,
    /// The seed of the first campaign. Each one after it takes the next
    #[arg(long, value_name = "N", default_value_t = 1,
          value_parser = clap::value_parser!(u64).range(..=i64::MAX.unsigned_abs() - MOST_GAMES))]
    seed: u64,
    /// The results are the same on any number [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MOST_THREADS))]
    threads: Option<u16>,
    #[command(flatten)]
    party: Party,
    #[command(flatten)]
    players: Players,
    #[arg(long, default_value = "human")]
    format: Format,
}

pub(super) fn run(arguments: &Arguments, console: &mut Console) -> Fallible {
    let input = Input::campaign(&arguments.campaign)?;
    let loaded = Loader::default()
        .campaign(&input, Some(Path::new("")))?
        .checked()
        .without_errors()?;
    let campaign = loaded.campaign(loaded.project.boxes.as_deref());
    let at_table: Vec<_> = loaded
        .outline
        .ids()
        .filter(|&id| campaign.mission(id).is_none())
        .collect();

    if let Some(&first) = at_table.first() {
        let (count, first) = (words::count(at_table.len(), "mission"), campaign.title(first));
        let message = format!("bots cannot play this campaign: it has {count} for the table only, such as \"{first}\"");
        return Err(Failure::usage(
            message,
            "`holotable campaign new` keeps its log while you play it",
        ));
    }

    let heroes = arguments.party.heroes(&campaign)?;
    Run::new(&campaign, arguments.seed)
        .form_party(&heroes)
        .map_err(Party::refuse)?;
    let card_index = CardIndex::new(&loaded.project.library);
    let simulation = Simulation::new(&campaign, &card_index, heroes, arguments.players.strategies());

    let threads = crate::cli::simulate::threads(arguments.threads)?;
    let progress = Progress::start(arguments.games);
    let seeds = (arguments.seed..arguments.seed + arguments.games).into_par_iter();
    let tally = threads.install(|| {
        seeds
            .map(|seed| simulation.play([seed]))
            .inspect(|_| progress.advance(1))
            .reduce(CampaignTally::default, CampaignTally::merged)
    });
    progress.finish();

    let summary = Summary::new(&campaign, &tally);
    let printed = match arguments.format {
        Format::Human => console.print(&summary.text()),
        Format::Json => console.json(&summary),
    };

    // The verdict stands even if nobody read to the end.
    if summary.is_sound() {
        printed
    } else {
        Err(Failure::Reported)
    }
}
