//! Keeps `check` from calling impossible what some game can do.
//!
//! The rules are first judged for the usual games, which gives the plainest reasons and the most warnings. Whatever
//! that finds is then held to more and more unusual ones.

use super::analysis::{Analyses, Analysis, Games};
use crate::finding::{Finding, Kind, Severity};

/// What `judge` finds in the `usual` analysis, as far as it holds for other games.
pub(super) fn findings(
    analyses: &Analyses,
    usual: &Analysis,
    judge: impl Fn(&Analysis) -> Vec<Finding>,
) -> Vec<Finding> {
    let mut findings = judge(usual);

    if !analyses.mission.has_armies
        && findings.iter().any(|finding| !is_about_one_game(finding.kind))
        && let Some(analysis) = analyses.of(Games::WithAlly)
        // A mission that only an ally can win is worth a warning still.
        && usual.can_be_won() == analysis.can_be_won()
    {
        findings = allow_for_an_ally(findings, judge(analysis));
    }

    if findings.iter().any(Finding::is_error)
        && !usual.may_do_anything()
        && let Some(analysis) = analyses.of(Games::All)
    {
        let proven = if analysis.may_do_anything() {
            Vec::new()
        } else {
            judge(analysis)
        };
        allow_for_unusual_games(&mut findings, &proven);
    }
    findings
}

/// Whether findings of this kind say that some game goes badly, which stays true whatever other games do.
fn is_about_one_game(kind: Kind) -> bool {
    matches!(
        kind,
        Kind::SoftLock | Kind::TightClock | Kind::MayRepeat | Kind::TiedEndings | Kind::EventLoop | Kind::CrowdedGoal
    )
}

/// Any party may have earned an ally, so a rule that waits for one is no mistake.
fn allow_for_an_ally(alone: Vec<Finding>, with_ally: Vec<Finding>) -> Vec<Finding> {
    // A crate or a terminal that no hero can get to is a mistake, though an ally might fly there.
    let stands = |finding: &Finding| is_about_one_game(finding.kind) || finding.kind == Kind::UnreachableObject;
    let still_holds = |finding: &Finding| stands(finding) || is_among(finding, &with_ally);
    if alone.iter().all(still_holds) {
        return alone;
    }

    let mut findings = with_ally;
    for finding in alone {
        if stands(&finding) && !is_among(&finding, &findings) {
            findings.push(finding);
        }
    }
    findings
}

fn allow_for_unusual_games(findings: &mut [Finding], proven: &[Finding]) {
    const NOTE: &str = "a card that a player has earned, or a crowd that pushes figures aside, may change this";

    for finding in findings {
        let is_proven = proven
            .iter()
            .any(|other| other.is_error() && other.span == finding.span && !is_about_one_game(other.kind));
        if finding.is_error() && !is_proven && !is_about_one_game(finding.kind) {
            finding.severity = Severity::Warning;
            finding.notes.push(NOTE.to_owned());
        } else if finding.is_error() && !is_about_one_game(finding.kind) {
            qualify_consequences(finding, proven);
        }
    }
}

/// What follows from an error in the usual games need not follow in all of them.
fn qualify_consequences(finding: &mut Finding, proven: &[Finding]) {
    for note in &mut finding.notes {
        if let Some(consequence) = note.strip_prefix("so ")
            && !proven.iter().any(|other| other.notes.contains(note))
        {
            *note = format!("so in a usual game, {consequence}");
        }
    }
}

fn is_among(finding: &Finding, others: &[Finding]) -> bool {
    others
        .iter()
        .any(|other| (other.kind, other.span) == (finding.kind, finding.span))
}
