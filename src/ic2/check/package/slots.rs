//! What the app requires of the slots of a campaign, one for each stage.

use crate::finding::{Finding, Kind};
use crate::ic2::{Guid, Slot, stock};
use foldhash::HashSet;

const UNSTARTABLE: &str = "the app cannot start this mission";

/// The first fault of a slot. `listed` has the missions of the package.
pub(super) fn fault(slot: &Slot, title: &str, listed: &HashSet<Guid>) -> Option<Finding> {
    let id = &slot.mission;
    if id.is_blank() {
        let missing = Kind::MissingField.at(id.span, format!("{title} has no `missionID`"));
        let help = "for a slot that the players fill, write \"00000000-0000-0000-0000-000000000000\"";
        return Some(missing.label("the app fails on the campaign's page").help(help));
    }
    if let Some(span) = slot.null_project {
        let null = Kind::MissingField.at(span, format!("`projectItem` is null in {title}"));
        let help = "give it the mission's `Title` and `missionGUID`, or write `{}` for an open slot";
        return Some(null.label("the app fails when the slot has a mission").help(help));
    }

    match Guid::parse(id) {
        Some(Guid::NULL) => None,
        None if !slot.is_embedded => {
            let help = stock::unknown_mission(id)?;
            let unknown = Kind::UnknownMission.at(id.span, format!("{title} names a mission that the app lacks"));
            Some(unknown.label(UNSTARTABLE).help(help))
        }
        guid => fixed_fault(slot, title, guid.is_some_and(|guid| listed.contains(&guid))),
    }
}

/// The first fault of a slot that is meant to hold a mission of the package.
fn fixed_fault(slot: &Slot, title: &str, is_listed: bool) -> Option<Finding> {
    let (id, copy) = (&slot.mission, &slot.project_guid);
    let (span, what, help) = if !is_listed {
        let help = "write the `missionGUID` of one of `campaignMissionItems`";
        (id.span, "names a mission that the manifest does not list", help)
    } else if !slot.is_embedded {
        let help = "write `\"missionSource\": 3`";
        (id.span, "does not say that its mission is in the package", help)
    } else if !is_plain(id) {
        let help = "write it in lower case with hyphens, since the app compares it as text";
        (id.span, "has its mission's GUID in another form", help)
    } else if copy.text != id.text {
        let help = "write the same text in `missionID` and `projectItem.missionGUID`";
        (copy.span, "does not have its mission's GUID in `projectItem`", help)
    } else if slot.title.is_blank() {
        let untitled = Kind::MissingField.at(slot.title.span, format!("{title} has no `Title`"));
        let untitled = untitled.warning().label("the campaign's page shows no name for it");
        return Some(untitled.help("write the mission's name in `projectItem.Title`"));
    } else {
        return None;
    };

    let fault = Kind::UnknownMission.at(span, format!("{title} {what}"));
    Some(fault.label(UNSTARTABLE).help(help))
}

/// Whether a GUID is written as the app writes one.
fn is_plain(guid: &str) -> bool {
    guid.len() == 36 && guid.chars().all(|c| matches!(c, '0'..='9' | 'a'..='f' | '-'))
}
