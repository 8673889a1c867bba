//! What keeps the app from loading, starting or finishing a file that the model can read.

use super::analysis::reach::Reachability;
use super::{codes, shorten, texts};
use crate::finding::Finding;
use crate::ic2::read::{Needed, Unmet};

/// One wrong setting of a tool can spoil every entity, and this many examples are enough.
const MOST_ALIKE: usize = 5;

/// Each unmet requirement as an error, or as a warning if the app never comes upon it.
pub(super) fn check(reach: &Reachability, unmet: Vec<Unmet>) -> Vec<Finding> {
    let mission = reach.mission;
    let has_placeholder = || {
        let mut texts = texts::of(mission).into_iter();
        texts.any(|(_, text)| codes::of(text).any(|code| code.starts_with('&')))
    };
    let names_are_read = unmet.iter().any(|it| matches!(it.needed, Needed::ByPlaceholder)) && has_placeholder();

    let mut findings = Vec::new();
    for Unmet { finding, needed } in unmet {
        findings.push(match needed {
            Needed::ToLoad => finding.label("the app cannot load the mission"),
            Needed::ToStart => finding.label("the app cannot start the mission"),
            Needed::ToSelect => finding.label("the app fails when the players select the entity"),
            Needed::InEvent(event) if !mission.event(event).is_some_and(|id| reach.runs(id)) => {
                finding.label("this would matter if the event ever ran").warning()
            }
            Needed::InEvent(_) if finding.label.is_empty() => finding.label("the app fails when it comes to this"),
            Needed::InEvent(_) => finding,
            Needed::WhileActive(point) if mission.entity(point).is_some_and(|id| reach.is_ever_active(id)) => {
                finding.label("the app fails when a group looks for an active point")
            }
            Needed::WhileActive(_) => continue,
            Needed::ByPlaceholder if names_are_read => finding.label("the app fails on each text with a `&name&`"),
            Needed::ByPlaceholder => finding.label("the app would fail on a text with a `&name&`").warning(),
            Needed::Never(consequence) => finding.label(consequence).warning(),
        });
    }
    shorten(findings, MOST_ALIKE)
}
