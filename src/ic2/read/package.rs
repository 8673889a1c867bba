//! Reads the manifest of a campaign package.

use super::MISSION_TYPES;
use super::fields::{Fields, Problems};
use crate::finding::{Finding, Kind};
use crate::ic2::{Guid, ListedMission, ListedTranslation, Manifest, Slot, json};
use crate::limits;

const MISSIONS: &str = "campaignMissionItems";
const TRANSLATIONS: &str = "campaignTranslationItems";
const SOURCES: &[&str] = &["None", "Official", "Custom", "Embedded"];

/// Reads a manifest. The errors are what would keep the app from loading it.
pub(crate) fn manifest(text: &str) -> Result<Manifest, Vec<Finding>> {
    let root = json::parse(text).map_err(|finding| vec![finding])?;
    let problems = Problems::default();
    let Some(top) = Fields::of(&root, &problems) else {
        let other = Kind::Syntax.at(root.opening(), "this JSON is not the manifest of a campaign");
        return Err(vec![
            other.help("a manifest is one object, with `campaignMissionItems`"),
        ]);
    };

    let null = |key| Some((key, top.null(key)?));
    let manifest = Manifest {
        guid: top.guid("GUID"),
        name: top.text("campaignName"),
        instructions: top.text("campaignInstructions"),
        version_span: top.span_of("packageVersion"),
        missions: limited(top, MISSIONS, mission),
        translations: limited(top, TRANSLATIONS, translation),
        slots: limited(top, "campaignStructure", slot),
        slots_span: top.span_of("campaignStructure"),
        null_lists: [MISSIONS, TRANSLATIONS].into_iter().filter_map(null).collect(),
    };
    problems.or(manifest)
}

/// The GUID of a mission, even of one that is too faulty for the model.
pub(crate) fn mission_guid(text: &str) -> Option<Guid> {
    let root = json::parse(text).ok()?;
    let problems = Problems::default();
    let guid = Fields::of(&root, &problems)?.guid("missionGUID");
    guid.is_set().then_some(guid.guid)
}

/// Reads a list, which need be no longer than a zip's list of files.
fn limited<T>(top: Fields, key: &'static str, read: fn(Fields) -> T) -> Vec<T> {
    let items = top.all(key, read);
    if items.len() > limits::ZIP_FILES {
        let message = format!("`{key}` holds at most {} items", limits::ZIP_FILES);
        top.fault(Kind::Limit.at(top.span_of(key), message).about(key));
    }
    items
}

fn mission(fields: Fields) -> ListedMission {
    // This is read only for its type.
    fields.guid("GUID");
    ListedMission {
        guid: fields.guid("missionGUID"),
        name: fields.text("missionName"),
        identifier: fields.text("customMissionIdentifier"),
    }
}

fn translation(fields: Fields) -> ListedTranslation {
    ListedTranslation {
        file_name: fields.text("fileName"),
        is_instruction: fields.flag("isInstruction"),
        mission: fields.guid("assignedMissionGUID"),
    }
}

fn slot(fields: Fields) -> Slot {
    // These are read only for their types.
    fields.guid("structureGUID");
    fields.int("threatLevel");
    fields.flag("isAgendaMission");
    fields.strings("itemTier");

    let project = fields.object("projectItem");
    Slot {
        kind: fields.choice("missionType", MISSION_TYPES),
        mission: fields.text("missionID"),
        is_embedded: fields.ordinal("missionSource", SOURCES) == 3,
        null_project: fields.null("projectItem"),
        title: project.text("Title"),
        project_guid: project.text("missionGUID"),
    }
}
