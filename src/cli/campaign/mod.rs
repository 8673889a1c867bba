//! `holotable campaign`: keeping a log, playing its stages, and having bots play whole campaigns.

mod log_file;
mod mission;
mod nearby;
mod new;
mod next;
mod record;
mod resume;
mod save_search;
mod simulate;

use super::Console;
use crate::campaign::{Campaign, Status};
use crate::escape;
use crate::failure::{Failure, Fallible};
use crate::model::CardId;
use log_file::{LogArgument, LogFile};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Begin a campaign, in a new log
    New(new::Arguments),
    /// Show how a campaign stands, without the Imperial player's secrets
    Status {
        #[command(flatten)]
        log: LogArgument,
        /// Show the secrets too
        #[arg(long)]
        secrets: bool,
        #[arg(long, default_value = "human")]
        format: Format,
    },
    /// Play the next stage
    Next(next::Arguments),
    /// Enter the result of a mission that was played at the table
    Record(record::Arguments),
    /// Take back the last stage, or the last result
    Undo {
        #[command(flatten)]
        log: LogArgument,
    },
    /// Have bots play a campaign through many times
    Simulate(simulate::Arguments),
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Format {
    Human,
    Json,
}

pub(crate) fn run(command: &Command, console: &mut Console) -> Fallible {
    match command {
        Command::New(arguments) => new::run(arguments, console),
        Command::Status { log, secrets, format } => LogFile::open(log, |log_file| {
            let status = Status::new(&log_file.run, *secrets);
            match format {
                Format::Human => console.print(&(status.text() + &log_file.what_next())),
                Format::Json => console.json(&status),
            }
        }),
        Command::Next(arguments) => next::run(arguments, console),
        Command::Record(arguments) => record::run(arguments, console),
        Command::Undo { log } => LogFile::open(log, |log_file| {
            let what = log_file.undo()?;
            console.print(&format!(
                "Took back {}.\n{}",
                escape::one_line(&what),
                log_file.what_next()
            ))
        }),
        Command::Simulate(arguments) => simulate::run(arguments, console),
    }
}

#[derive(clap::Args)]
struct Party {
    /// Two to four heroes, by any part of their names [default: the Rebels choose]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    heroes: Vec<String>,
}

impl Party {
    fn heroes(&self, campaign: &Campaign) -> Fallible<Vec<CardId>> {
        self.heroes
            .iter()
            .map(|name| campaign.find_hero(name).map_err(Self::refuse))
            .collect()
    }

    fn refuse(why: String) -> Failure {
        Failure::usage(why, "change --heroes; `holotable cards hero` lists them")
    }
}
