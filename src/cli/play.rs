//! `holotable play`: one game, line by line.

use super::load::Loaded;
use super::party::Party;
use super::{Console, Outcome};
use crate::bots::Strategy;
use crate::engine::{Game, Lineup, Table};
use crate::play::Session;
use crate::{limits, render, upgrades, words};
use std::io::{self, IsTerminal};
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A mission, a .holo bundle, or a shipped mission by name
    file: PathBuf,
    /// The same seed and choices give the same game [default: a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    party: Party,
    /// [default: the mission's own]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i32).range(0..=i64::from(limits::THREAT)))]
    threat_level: Option<i32>,
    /// Who plays the Rebels
    #[arg(long, value_name = "WHO", default_value = "human")]
    rebels: Who,
    /// Who plays the Empire
    #[arg(long, value_name = "WHO", default_value = "bot")]
    imperial: Who,
    /// Play line by line, which works through a pipe too
    #[arg(long)]
    plain: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Who {
    Human,
    Bot,
    Random,
}

impl Who {
    fn strategy(self) -> Option<Strategy> {
        match self {
            Self::Human => None,
            Self::Bot => Some(Strategy::Bot),
            Self::Random => Some(Strategy::Random),
        }
    }
}

pub(crate) fn run(arguments: &Arguments, console: &mut Console) -> Outcome {
    let loaded = Loaded::open(&arguments.file)?.without_errors()?;
    let lineup = arguments.party.lineup(&loaded, arguments.threat_level)?;
    let kits = loaded.project.library.kits();
    let table = Table::new(&loaded.mission, &kits);
    let seed = arguments.seed.unwrap_or_else(fresh_seed);
    let strategies = [arguments.rebels.strategy(), arguments.imperial.strategy()];
    console.print(&render::harmless(&heading(&table, &lineup, seed, strategies.contains(&None))))?;
    let (mut input, echo) = (io::stdin().lock(), !io::stdin().is_terminal());
    Session::new(Game::new(&table, &lineup, seed, true), strategies, seed, &mut input, console, echo).run()?;
    Ok(())
}

/// Short enough to type again.
fn fresh_seed() -> u64 {
    std::time::UNIX_EPOCH.elapsed().map_or(0, |since| u64::from(since.subsec_micros()))
}

fn heading(table: &Table, lineup: &Lineup, seed: u64, has_person: bool) -> String {
    let mission = table.mission;
    let heroes = || lineup.heroes.iter().map(|member| mission.card(member.hero));
    let level = if mission.has_threat() { format!(", threat level {}", lineup.threat_level) } else { String::new() };
    let mut text = format!(
        "{} (seed {seed}{level})\nHeroes: {}.\n",
        mission.title,
        words::list(heroes().map(|hero| &hero.name), "and")
    );
    text.extend(mission.author.iter().map(|author| format!("Written by {author}.\n")));
    for (holder, cards) in upgrades::by_holder(mission, lineup) {
        text += &format!("{holder} has {cards}.\n");
    }
    let bought = lineup.heroes.iter().flat_map(|member| &member.cards).chain(&lineup.side_cards);
    let cards = heroes().chain(bought.map(|&id| mission.card(id))).chain(
        lineup
            .ally
            .into_iter()
            .chain(lineup.recruits.iter().copied().filter(|_| mission.setup.open_groups + mission.setup.waves > 0))
            .map(|id| mission.card(id)),
    );
    let unplayed: Vec<String> =
        cards.flat_map(|card| card.unplayed().map(|ability| format!("{} ({})", ability.name, card.title()))).collect();
    if !unplayed.is_empty() {
        text += &format!("Abilities that are not played: {}.\n", unplayed.join(", "));
    }
    if has_person {
        text += "Type `help` for the commands.\n";
    }
    text + "\n"
}
