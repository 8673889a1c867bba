//! `holotable test`: runs the `playtest` blocks of missions.

use super::Console;
use crate::diagnostics;
use crate::disk::{Input, Loader};
use crate::engine::{CardIndex, RuleIndex};
use crate::escape;
use crate::failure::{Failure, Fallible};
use crate::finding::Kind;
use crate::playtest;
use crate::project::LoadedMission;
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Missions, folders of them, or shipped missions by name
    #[arg(required = true)]
    paths: Vec<PathBuf>,
}

#[derive(Default)]
struct Totals {
    passed: usize,
    failed: usize,
}

pub(crate) fn run(arguments: &Arguments, console: &mut Console) -> Fallible {
    let loader = Loader::default();
    let mut totals = Totals::default();
    for input in Input::all(&arguments.paths)? {
        let loaded = loader.load(&input)?;
        console.print(&format!("{}\n", escape::one_line(&loaded.report.file.name)))?;
        if loaded.print_errors() == 0 {
            run_playtests(&loaded, &mut totals, console)?;
        } else {
            console.print("  FAILED  it has errors, so its playtests cannot run\n")?;
            totals.failed += loaded.mission.playtests.len().max(1);
        }
    }

    console.print(&format!("{} passed, {} failed\n", totals.passed, totals.failed))?;
    if totals.failed == 0 {
        Ok(())
    } else {
        Err(Failure::Reported)
    }
}

fn run_playtests(loaded: &LoadedMission, totals: &mut Totals, console: &mut Console) -> Fallible {
    let card_index = CardIndex::new(&loaded.project.library);
    let rule_index = RuleIndex::new(&loaded.mission, &card_index);
    for test in &loaded.mission.playtests {
        let title = escape::one_line(&test.title);
        let Err(failure) = playtest::run(&rule_index, test) else {
            totals.passed += 1;
            console.print(&format!("  ok      {title}\n"))?;
            continue;
        };

        totals.failed += 1;
        // Only the drawing of a finding is wanted, so its kind is never shown.
        let mut drawing = Kind::Syntax.at(failure.span, failure.message);
        let mut facts = failure.facts.into_iter();
        if let Some((span, fact)) = facts.next() {
            drawing.span = span;
            drawing.label = fact;
            drawing.reasons = facts.collect();
        }
        console.print(&format!(
            "  FAILED  {title}\n\n{}\n",
            diagnostics::titled(&loaded.report.lines(), &drawing, "playtest")
        ))?;
    }
    Ok(())
}
