//! The manifest of a campaign package: `campaign_package.json`.

use super::{MissionType, Text};
use crate::finding::Span;
use crate::ic2::Ref;

#[derive(Debug)]
pub(crate) struct Manifest {
    pub guid: Ref,
    pub name: Text,
    pub instructions: Text,
    /// The place of `packageVersion`, or of the opening brace.
    pub version_span: Span,
    pub missions: Vec<ListedMission>,
    pub translations: Vec<ListedTranslation>,
    pub slots: Vec<Slot>,
    pub slots_span: Span,
    /// The lists of missions and translations that are null, each with its place.
    pub null_lists: Vec<(&'static str, Span)>,
}

#[derive(Debug)]
pub(crate) struct ListedMission {
    pub guid: Ref,
    pub name: Text,
    /// What a Next Story Mission action calls the mission, in any letter case.
    pub identifier: Text,
}

#[derive(Debug)]
pub(crate) struct ListedTranslation {
    pub file_name: Text,
    /// The file holds the campaign's instructions, and not a mission's texts.
    pub is_instruction: bool,
    pub mission: Ref,
}

/// One stage of the campaign.
#[derive(Debug)]
pub(crate) struct Slot {
    pub kind: MissionType,
    /// A GUID as text, which is the null one if the slot is open, or the id of one of the app's own missions.
    pub mission: Text,
    /// The slot says that its mission is in the package.
    pub is_embedded: bool,
    /// The place of a `projectItem` that is null. One that is left out is only empty.
    pub null_project: Option<Span>,
    /// The mission's name and a copy of its GUID, both from `projectItem`.
    pub title: Text,
    pub project_guid: Text,
}
