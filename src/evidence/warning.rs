//! `no-win-found` and `too-few-heroes`, with how far the best attempt got.

use super::search::{STEPS_FOR_GAMES, budget};
use super::{Evidence, in_words, rebel_endings};
use crate::bots::{Hindrance, Job, Solver};
use crate::compile::Library;
use crate::diagnostics::Lines;
use crate::engine::{CardIndex, Lineup, RuleIndex, Thing};
use crate::finding::{Finding, Kind, Span};
use crate::model::{Mission, Side};
use crate::narration::blocker::{Blocker, conclusion};

/// The warning. It stands at the Rebels' first ending wherever the attempt stopped, so that an `// allow:` there goes
/// on working.
pub(super) fn no_win_found(mission: &Mission, evidence: &Evidence) -> Option<Finding> {
    let ending = rebel_endings(mission).next()?;
    let label = if rebel_endings(mission).count() == 1 {
        "none of their games came to this ending"
    } else {
        "none of their games came to this ending, or to another that they win by"
    };
    let sizes = in_words(&evidence.no_win_with, "or");
    let (kind, help) = if evidence.is_winnable() {
        let help = "make what the win asks for depend on `hero-count`, or allow this warning if the mission is meant for no fewer";
        (Kind::TooFewHeroes, help)
    } else {
        let help = "`holotable solve` searches for longer and shows its steps; if you have won, add that game as a recorded playtest";
        (Kind::NoWinFound, help)
    };
    let mut finding = kind
        .at(ending.head, format!("no way was found for {sizes} heroes to win"))
        .about(&ending.title)
        .label(label)
        .help(help);

    if !evidence.won_with.is_empty() {
        let sizes = in_words(&evidence.won_with, "and");
        finding.notes.push(format!("a win was found with {sizes} heroes"));
    }
    Some(finding)
}

pub(super) fn cut_short(mut finding: Finding, round: i32) -> Finding {
    let note = format!("the mission is so large that the search ran out of steps in round {round} of its first game");
    finding.notes.push(note);
    finding
}

/// Adds how far the best attempt got. The bot's games are played again, this time measuring how near each position is
/// to the win.
pub(super) fn with_best_attempt(
    mut finding: Finding,
    mission: &Mission,
    library: &Library,
    lineup: &Lineup,
    lines: &Lines,
) -> Finding {
    let card_index = CardIndex::new(library);
    let rule_index = RuleIndex::new(mission, &card_index);
    let Some(obstacle) = Solver::new(&rule_index).obstacle(lineup, &budget(mission, STEPS_FOR_GAMES)) else {
        return finding;
    };

    let round = obstacle.position.round();
    let step = Blocker::new(&obstacle, Side::Rebel, lines).step;
    finding.notes.extend([
        format!("the best attempt came nearest in round {round}. {step}"),
        format!("that game was played on. {}", conclusion(&obstacle.end)),
    ]);
    match place_of(mission, &obstacle.hindrance) {
        Some(span) => finding.because(span, "the best attempt got no further than this"),
        None => finding,
    }
}

/// Where the mission states the step, or declares what it is done to.
fn place_of(mission: &Mission, hindrance: &Hindrance) -> Option<Span> {
    match *hindrance {
        Hindrance::NoRoute(unmet) => unmet,
        Hindrance::Stalled { job, .. } => match job {
            Job::Interact(_, Some(rule)) | Job::Use(rule) => Some(mission.rule(rule).head),
            Job::Interact(Thing::Object(id), None) | Job::Attack(Thing::Object(id)) => {
                Some(mission.map.object(id).span)
            }
            _ => None,
        },
        Hindrance::OutOfTime => None,
    }
}
