//! `holotable solve`: a way for the Rebels to win, or what stops them.

use super::party::PartyArguments;
use super::{Console, Format, console};
use crate::bots::{self, Obstacle, Solution};
use crate::diagnostics::Lines;
use crate::disk::{Input, Loader, Output, Product};
use crate::engine::{CardIndex, Game, Outcome, RuleIndex};
use crate::escape::one_line;
use crate::failure::{Failure, Fallible};
use crate::model::Side;
use crate::narration::blocker::{Blocker, conclusion};
use crate::narration::walkthrough::{Deed, Walkthrough};
use crate::play::proof::Prover;
use crate::upgrades::USUAL_SEED;
use crate::{balance, limits, words};
use anstyle::Style;
use serde_json::{Value, json};
use std::path::PathBuf;

const BOLD: Style = Style::new().bold();
const WIDTH: usize = 100;
/// How many of the last steps of a failed attempt are printed.
const MOST_STEPS_OF_AN_ATTEMPT: usize = 12;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A mission, a .holo bundle, or a shipped mission by name
    file: PathBuf,
    #[command(flatten)]
    party: PartyArguments,
    /// [default: the mission's own]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i32).range(0..=i64::from(limits::THREAT)))]
    threat_level: Option<i32>,
    #[arg(long, default_value = "human")]
    format: Format,
    /// Also write the win as a playtest block
    #[arg(long, value_name = "OUT")]
    playtest: Option<PathBuf>,
    /// Replace that file even if `solve` did not write it
    #[arg(long, requires = "playtest")]
    force: bool,
}

pub(crate) fn run(arguments: &Arguments, console: &mut Console) -> Fallible {
    let input = Input::one(&arguments.file)?;
    let loaded = Loader::default().load(&input)?.without_errors()?;
    if loaded.mission.has_armies {
        return Err(Failure::usage(
            "a skirmish cannot be solved, since it is won on points against the other army",
            "`holotable simulate` has bots play it",
        ));
    }
    let inputs = input.files(&loaded.project);
    let output = match &arguments.playtest {
        Some(path) => Some(Output::new(path, Product::Playtest, arguments.force, &inputs)?),
        None => None,
    };

    let lineups = arguments.party.lineups(&loaded, arguments.threat_level)?;
    let lineup = lineups.for_seed(&loaded.mission, USUAL_SEED);
    let card_index = CardIndex::new(&loaded.project.library);
    let rule_index = RuleIndex::new(&loaded.mission, &card_index);
    let solution = match bots::solve(&rule_index, &lineup) {
        Ok(solution) => solution,
        Err(obstacle) => {
            let attempt = Walkthrough::new(&rule_index, &lineup, &obstacle.attempt);
            // A closed pipe must not turn this into success.
            let _ = print_attempt(&attempt, &obstacle, &loaded.report.lines(), arguments.format, console);
            return Err(Failure::Reported);
        }
    };

    // The file goes first, in case standard output leads to it. The steps are printed even if it fails.
    let prover = Prover {
        source: &loaded.report.file.text,
        library: &loaded.project.library,
        rule_index: &rule_index,
        lineup: &lineup,
    };
    let written = output.map(|output| write_playtest(&output, &prover, &solution));
    let win = Walkthrough::new(&rule_index, &lineup, &solution);
    let printed = print_win(&win, &loaded.report.lines(), arguments.format, console);
    if let Some(notice) = written.transpose()? {
        console::print_to_stderr(&(one_line(&notice) + "\n"));
    }
    printed
}

/// Writes the win as a playtest, and returns what to tell the author.
fn write_playtest(output: &Output, prover: &Prover, solution: &Solution) -> Fallible<String> {
    let name = output.path().display();
    let block = prover
        .proof(solution)
        .map_err(|why| Failure::usage(format!("{name} is not written, since it would not pass: {why}"), ""))?;

    output.write(&block)?;
    Ok(format!("Wrote {name}. Paste it at the end of the mission."))
}

fn print_win(win: &Walkthrough, lines: &Lines, format: Format, console: &mut Console) -> Fallible {
    let trusted = balance::taken_on_trust(win.game.mission(), &win.manual_rules);
    let on_trust: Vec<_> = trusted.iter().map(|span| lines.place(span.start).line).collect();

    match format {
        Format::Json => console.json(&json(&win.deeds, &win.game, None, &on_trust)),
        Format::Human => {
            let mut blocks = vec![
                introduction(&win.game, "a way for the Rebels to win"),
                steps(&win.deeds, 0),
                heading(&conclusion(&win.game)),
            ];
            if !on_trust.is_empty() {
                blocks.push(paragraph(&trust_warning(&on_trust)));
            }
            console.print(&blocks.join("\n"))
        }
    }
}

fn trust_warning(lines: &[usize]) -> String {
    let (rules, verb) = match lines {
        [_] => ("rule at line", "is"),
        _ => ("rules at lines", "are"),
    };
    let lines = words::list(lines, "and");
    format!("This win is taken on trust: it runs through the `manual` {rules} {lines}, which {verb} not played.")
}

fn print_attempt(
    attempt: &Walkthrough,
    obstacle: &Obstacle,
    lines: &Lines,
    format: Format,
    console: &mut Console,
) -> Fallible {
    let blocker = Blocker::new(obstacle, Side::Rebel, lines);
    match format {
        Format::Json => console.json(&json(&attempt.deeds, &obstacle.end, Some(&blocker), &[])),
        Format::Human => {
            let left_out = attempt.deeds.len().saturating_sub(MOST_STEPS_OF_AN_ATTEMPT);
            let lead = match (attempt.deeds.len(), left_out) {
                (0, _) => "No attempt came any nearer to a win than the start.".to_owned(),
                (_, 0) => "The attempt that came nearest:".to_owned(),
                _ => format!(
                    "The attempt that came nearest, after {}:",
                    words::count(left_out, "step")
                ),
            };

            let blocks = [
                introduction(&obstacle.end, "no way was found for the Rebels to win"),
                paragraph(&lead) + &steps(&attempt.deeds, left_out),
                heading("What stopped it") + &paragraph(&blocker.step) + &paragraph(&conclusion(&obstacle.end)),
            ];
            console.print(&blocks.join("\n"))
        }
    }
}

/// `end` is the game once it was over.
fn json(deeds: &[Deed], end: &Game, blocker: Option<&Blocker>, on_trust: &[usize]) -> Value {
    let ending = match end.outcome() {
        Some(Outcome::Ending(id)) => Some(&end.mission().rule(id).title),
        _ => None,
    };
    json!({
        "mission": end.mission().title,
        "threat_level": end.lineup().threat_level,
        "solved": blocker.is_none(),
        "steps": deeds,
        "ending": ending,
        "round": end.round(),
        "obstacle": blocker,
        "on_trust": on_trust,
    })
}

fn introduction(game: &Game, verdict: &str) -> String {
    let (mission, lineup) = (game.mission(), game.lineup());
    let heroes = lineup.heroes.iter().map(|member| &mission.card(member.hero).name);
    let level = if mission.has_threat() {
        format!(", at threat level {}", lineup.threat_level)
    } else {
        String::new()
    };

    heading(&format!("{}: {verdict}", mission.title))
        + &paragraph(&format!("The heroes are {}{level}.", words::list(heroes, "and")))
        + "The Empire passes whenever it may, and the dice are kind.\n"
}

/// Lists the deeds by round. They are numbered from the first, though the first `left_out` are not shown.
fn steps(deeds: &[Deed], left_out: usize) -> String {
    let mut text = String::new();
    let mut round = None;
    for (index, deed) in deeds.iter().enumerate().skip(left_out) {
        if round.replace(deed.round) != Some(deed.round) {
            text += &match deed.round {
                0 => heading("Set-up"),
                number => heading(&format!("Round {number}")),
            };
        }

        let number = format!("{:>4}. ", index + 1);
        let indent = " ".repeat(number.len());
        let layout = textwrap::Options::new(WIDTH)
            .initial_indent(&number)
            .subsequent_indent(&indent);
        let sentences = words::joined([&deed.text].into_iter().chain(&deed.results), " ");
        text += &(textwrap::fill(&one_line(&sentences), layout) + "\n");
    }
    text
}

fn heading(text: &str) -> String {
    format!("{BOLD}{}{BOLD:#}\n", one_line(text))
}

fn paragraph(text: &str) -> String {
    textwrap::fill(&one_line(text), WIDTH) + "\n"
}
