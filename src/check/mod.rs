//! Finds the mistakes in a mission that compiles. `docs/checks.md` says how, and what cannot be seen.
//!
//! | Folder | Its subject |
//! |---|---|
//! | `map` | Whether the tiles fit together, and whether figures fit on them |
//! | `setup` | Whether the boxes hold what the mission uses, and whether the engine plays it all |
//! | `analysis` | What can ever happen, and how soon. It reports nothing itself. |
//! | `logic` | The rules and endings, mostly by questioning the analysis |
//! | `explaining` | Why something can never happen, in words |

mod allow;
mod analysis;
mod explaining;
mod logic;
mod map;
mod outline;
mod possibility;
mod setup;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use allow::silence;
pub(crate) use map::{FreeOpening, free_openings};
pub(crate) use outline::{Outline, OutlineNode, OutlineNodeKind};

use crate::compile::Compiled;
use crate::finding::{Finding, Kind, Severity};
use crate::model::{Effect, Mission, walk_effects};
use analysis::{Analyses, Analysis, Games};

/// Everything the compiler and the checks find, sorted by place, less what `// allow:` silences.
/// `boxes` has the keys of the boxes that tiles may be suggested from. With `None`, that is every box.
pub(crate) fn findings(source: &str, compiled: &Compiled, boxes: Option<&[String]>) -> Vec<Finding> {
    let mut findings = compiled.findings.clone();
    if findings.iter().any(Finding::is_error) {
        map::note_gaps(&mut findings, &compiled.mission, boxes);
    } else {
        findings.extend(of_model(&Analyses::new(&compiled.mission), boxes));
    }
    allow::silence(&mut findings, source, &compiled.comments, compiled.mission.head);
    findings.sort_by_key(|finding| (finding.span, finding.kind));
    findings
}

fn of_model(analyses: &Analyses, boxes: Option<&[String]>) -> Vec<Finding> {
    let mission = analyses.mission;
    let mut findings = map::check(mission, &analyses.open_map, boxes);
    let map_is_faulty = findings.iter().any(|it| it.is_error() && map::is_fault(it.kind));

    findings.extend(setup::check(mission));
    findings.extend(logic::missing_ending(mission));

    let Some(analysis) = analyses.of(Games::Usual) else {
        findings.push(too_large_to_analyse(mission));
        return findings;
    };
    let judge = |analysis: &Analysis| logic::check(analysis, map_is_faulty);
    findings.extend(possibility::findings(analyses, analysis, judge));

    // The analysis takes each round to follow the last, so what it says of time does not hold if rounds are skipped.
    if mission.advances_rounds() {
        findings.retain(|finding| !rests_on_the_clock(finding.kind));
    }
    if analysis.may_do_anything() {
        allow_for_manual_rules(&mut findings);
    }
    findings
}

fn too_large_to_analyse(mission: &Mission) -> Finding {
    Kind::Limit
        .at(
            mission.head,
            "this mission has too many rules about too many things to work out what can happen",
        )
        .about(&mission.title)
        .help("let its rules name the things that they are about, rather than every one of a kind")
        .warning()
}

/// A `manual` rule can do anything, so with one in play these errors are no longer proofs.
fn allow_for_manual_rules(findings: &mut [Finding]) {
    for finding in findings {
        if rests_on_knowing_every_rule(finding.kind) {
            finding.severity = Severity::Warning;
            finding.notes.push("a `manual` rule may change this".to_owned());
        }
    }
}

fn rests_on_the_clock(kind: Kind) -> bool {
    matches!(
        kind,
        Kind::UnreachableEvent
            | Kind::UnreachableEnding
            | Kind::UnreachableInteraction
            | Kind::Unwinnable
            | Kind::TooFewRounds
            | Kind::TightClock
            | Kind::ConstantCondition
    )
}

fn rests_on_knowing_every_rule(kind: Kind) -> bool {
    matches!(
        kind,
        Kind::UnreachableEvent
            | Kind::UnreachableEnding
            | Kind::UnreachableInteraction
            | Kind::Unwinnable
            | Kind::TooFewRounds
            | Kind::NoEnding
            | Kind::DisconnectedMap
    )
}

/// Every effect that a game can run, those of the mission's own cards included.
fn each_effect<'m>(mission: &'m Mission, mut visit: impl FnMut(&'m Effect)) {
    for block in mission.blocks() {
        walk_effects(block, &mut visit);
    }
    for rule in mission.own_cards.iter().flat_map(|own| &own.compiled_card.rules) {
        walk_effects(&rule.body, &mut visit);
    }
}
