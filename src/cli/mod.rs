//! The command line: the commands, the terminal and the exit codes.

mod balance;
mod build;
mod campaign;
mod cards;
mod check;
mod completions;
mod console;
mod explain;
mod export;
mod faults;
mod fmt;
mod graph;
mod import;
mod lsp;
mod map;
mod new;
mod odds;
mod party;
mod play;
mod play_save;
mod printable;
mod progress;
mod sheet;
mod simulate;
mod solve;
mod test;
mod tiles;
mod watch;

use console::{Console, Format};

use crate::escape;
use crate::failure::{Failure, Fallible};
use clap::Parser;
use std::ffi::OsString;
use std::io::{ErrorKind, Write};
use std::process::ExitCode;

/// Write, check and playtest missions for Star Wars: Imperial Assault
#[derive(Parser)]
#[command(name = "holotable", bin_name = "holotable", version)]
enum Command {
    /// Write a mission, a campaign or a pack to start from
    New(new::Arguments),
    /// Turn an Imperial Commander 2 mission into one of ours
    Import(import::Arguments),
    /// Write a mission or a campaign for the app Imperial Commander 2
    Export(export::Arguments),
    /// Find the mistakes in missions and campaigns
    Check(check::Arguments),
    /// Say what a finding means, with a failing and a fixed example
    Explain(explain::Arguments),
    /// Lay missions out in the standard way
    Fmt(fmt::Arguments),
    /// Put a mission and its content packs in one .holo file
    Build(build::Arguments),
    /// Run the playtests in missions
    Test(test::Arguments),
    /// Play a mission, against a bot or a friend
    Play(play::Arguments),
    /// Find a way for the Rebels to win, or what stops them
    Solve(solve::Arguments),
    /// Have bots play a mission many times, and report on its balance
    Simulate(simulate::Arguments),
    /// Say for whom a mission is fair, why a side loses, and what to change
    Balance(balance::Arguments),
    /// Keep the log of a campaign, play its stages, or have bots play it
    #[command(subcommand)]
    Campaign(campaign::Command),
    /// Draw a mission's map
    Map(map::Arguments),
    /// Show what leads to what in a mission
    Graph(graph::Arguments),
    /// Make a sheet or a booklet to print, as a page or a PDF
    Sheet(sheet::Arguments),
    /// Work out the exact odds of an attack
    Odds(odds::Arguments),
    /// List the cards, and which of their abilities are played
    Cards(cards::Arguments),
    /// List the map tiles, or draw one
    Tiles(tiles::Arguments),
    /// Serve an editor, by the Language Server Protocol
    Lsp(lsp::Arguments),
    /// Print the script that lets a shell finish commands and options
    Completions(completions::Arguments),
}

impl Command {
    fn run(&self, console: &mut Console) -> Fallible {
        match self {
            Self::New(arguments) => new::run(arguments, console),
            Self::Import(arguments) => import::run(arguments, console),
            Self::Export(arguments) => export::run(arguments, console),
            Self::Fmt(arguments) => fmt::run(arguments, console),
            Self::Completions(arguments) => completions::run(arguments, console),
            Self::Check(arguments) => check::run(arguments, console),
            Self::Explain(arguments) => explain::run(arguments, console),
            Self::Build(arguments) => build::run(arguments, console),
            Self::Test(arguments) => test::run(arguments, console),
            Self::Play(arguments) => play::run(arguments, console),
            Self::Solve(arguments) => solve::run(arguments, console),
            Self::Simulate(arguments) => simulate::run(arguments, console),
            Self::Balance(arguments) => balance::run(arguments, console),
            Self::Campaign(command) => campaign::run(command, console),
            Self::Map(arguments) => map::run(arguments, console),
            Self::Graph(arguments) => graph::run(arguments, console),
            Self::Sheet(arguments) => sheet::run(arguments, console),
            Self::Odds(arguments) => odds::run(arguments, console),
            Self::Cards(arguments) => cards::run(arguments, console),
            Self::Lsp(arguments) => lsp::run(arguments),
            Self::Tiles(arguments) => tiles::run(arguments, console),
        }
    }
}

const INPUT_IS_WRONG: u8 = 1;
const CALL_IS_WRONG: u8 = 2;

/// Runs the `holotable` command. The first argument is the program's own name.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    let command = match Command::try_parse_from(arguments) {
        Ok(command) => command,
        Err(error) => {
            let _ = error.print();
            return if error.use_stderr() {
                CALL_IS_WRONG.into()
            } else {
                ExitCode::SUCCESS
            };
        }
    };

    let mut console = Console::new();
    match command.run(&mut console).and_then(|()| Ok(console.flush()?)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => explain_failure(&failure),
    }
}

/// Prints whatever has not been said yet, and gives the exit code.
fn explain_failure(failure: &Failure) -> ExitCode {
    let (message, help) = match failure {
        Failure::Reported => return INPUT_IS_WRONG.into(),
        Failure::Faults(reports) => {
            for report in reports {
                faults::print_unusable(report);
            }
            return INPUT_IS_WRONG.into();
        }
        Failure::Console(error) if error.kind() == ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Failure::Console(error) => (error.to_string(), ""),
        Failure::Usage { message, help } => (message.clone(), help.as_str()),
    };

    let style = anstyle::AnsiColor::Red.on_default().bold();
    console::print_to_stderr(&format!("{style}error:{style:#} {}\n", escape::one_line(&message)));
    if !help.is_empty() {
        console::print_to_stderr(&format!("  help: {}\n", escape::one_line(help)));
    }
    CALL_IS_WRONG.into()
}
