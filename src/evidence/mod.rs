//! Whether the Rebels can be shown to win: the search that `check` runs once it has found no error.
//!
//! `check` proves that a win is impossible, and this shows that one is possible, by playing it. `no-win-found` is for
//! the missions in between. `docs/checks.md` lists what is tried.

mod cards;
mod parties;
mod search;
mod warning;

use crate::compile::Library;
use crate::diagnostics::FileFindings;
use crate::finding::{Finding, Kind};
use crate::model::{EffectKind, Mission, MissionKind, Role, Rule, Side, any_effect};
use crate::words;
use parties::Parties;

/// The sizes of party that were tried, each list from the smallest up.
#[derive(serde::Serialize)]
pub(crate) struct Evidence {
    won_with: Vec<usize>,
    no_win_with: Vec<usize>,
    /// Whether the sizes with no win are left out of the warnings, because the search says little about them.
    #[serde(skip)]
    is_excused: bool,
}

impl Evidence {
    /// Whether the full party has won.
    pub(crate) fn is_winnable(&self) -> bool {
        self.won_with.last() > self.no_win_with.last()
    }

    /// What to tell the author if the full party has won, and a smaller one has not but is excused.
    pub(crate) fn reservation(&self) -> Option<String> {
        (self.is_winnable() && self.is_excused && !self.no_win_with.is_empty()).then(|| {
            let (won, not_won) = (in_words(&self.won_with, "and"), in_words(&self.no_win_with, "or"));
            format!("a win was found with {won} heroes, but not with {not_won}")
        })
    }
}

/// Sizes of party in words, such as `two or three`.
fn in_words(sizes: &[usize], conjunction: &str) -> String {
    let word = |&size: &usize| match size {
        2 => "two",
        3 => "three",
        _ => "four",
    };
    words::list(sizes.iter().map(word), conjunction)
}

/// Whether there is a win to look for. A skirmish has none, since it is won on points against the other army.
pub(crate) fn is_wanted(mission: &Mission, findings: &[Finding]) -> bool {
    !mission.has_armies && rebel_endings(mission).next().is_some() && !findings.iter().any(Finding::is_error)
}

/// Searches, and amends the report: a win takes `tight-clock` out of it, and a size of party with none adds
/// `no-win-found` or `too-few-heroes`. `boxes` holds the keys of the boxes that the players have.
pub(crate) fn gather(
    mission: &Mission,
    library: &Library,
    boxes: Option<&[String]>,
    report: &mut FileFindings,
) -> Option<Evidence> {
    let parties = Parties::new(mission, library, &report.file.text, boxes);
    if parties.sizes().is_empty() {
        return None;
    }

    let wins = search::run(mission, library, &parties);
    let mut evidence = Evidence {
        no_win_with: parties.sizes().filter(|size| !wins.sizes.contains(size)).collect(),
        won_with: wins.sizes,
        is_excused: has_manual_rule(mission),
    };
    if evidence.is_winnable() {
        report.findings.retain(|finding| finding.kind != Kind::TightClock);
        // A tutorial gives a small party no extra activations, so it is not meant to do all that four can.
        let is_tutorial = mission.kind == MissionKind::Tutorial;
        evidence.is_excused |= is_tutorial || wins.needed_a_playtest || wins.cut_short_in.is_some();
    }

    if let Some(&size) = evidence.no_win_with.last().filter(|_| !evidence.is_excused) {
        let finding = warning::no_win_found(mission, &evidence)?;
        let explained = match wins.cut_short_in {
            Some(round) => warning::cut_short(finding, round),
            None => warning::with_best_attempt(finding, mission, library, &parties.usual(size), &report.lines()),
        };
        report.findings.push(explained);
    }
    Some(evidence)
}

fn rebel_endings(mission: &Mission) -> impl Iterator<Item = &Rule> {
    let rules = mission.rules.iter();
    rules.filter(|rule| matches!(rule.role, Role::Ending(Some(Side::Rebel))))
}

/// Whether a `manual` effect can run. The engine does not play one, and the win may hang on it. `manual-rule` has
/// already told the author.
fn has_manual_rule(mission: &Mission) -> bool {
    let on_cards = mission.own_cards.iter().flat_map(|own| &own.compiled_card.rules);
    let in_play = mission
        .blocks()
        .filter(|&block| !std::ptr::eq(block, mission.rewards.as_slice()));
    let mut blocks = in_play.chain(on_cards.map(|rule| rule.body.as_slice()));
    blocks.any(|block| any_effect(block, |effect| matches!(effect, EffectKind::Manual(_))))
}
