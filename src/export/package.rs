//! A campaign as the app's package: a zip of its missions and a list of its stages.

use super::Exported;
use super::format::{self, Ids, NULL};
use super::text::{list, literal};
use crate::archive::{self, Entry};
use crate::campaign::{Lead, MissionId, Outline, Stage};
use crate::failure::{Failure, Fallible};
use crate::model::{MissionKind, Side};
use crate::project::LoadedCampaign;
use crate::sheet;
use crate::wording::{Item, Phrase, Voice, phrase};
use serde_json::{Value, json};

const MANIFEST: &str = "campaign_package.json";

/// A mission's place in a campaign.
#[derive(Clone, Copy)]
pub(super) struct Setting<'c> {
    campaign: &'c LoadedCampaign,
    id: MissionId,
}

impl Setting<'_> {
    pub(super) fn ids(self) -> Ids {
        let outline = &self.campaign.outline;
        Ids::new(&[&outline.title, &outline.entry(self.id).title])
    }

    pub(super) fn campaign_name(self) -> String {
        literal(&self.campaign.outline.title)
    }

    /// The identifier by which the app puts a mission in the next slot. It does that only for the story.
    fn identifier(self, id: MissionId) -> Option<String> {
        let is_story = matches!(
            self.campaign.outline.entry(id).kind,
            MissionKind::Story | MissionKind::Finale
        );
        (is_story && has_file(self.campaign, id)).then(|| Self { id, ..self }.ids().own())
    }

    pub(super) fn next_in_story(self, title: &str) -> Option<String> {
        self.identifier(self.campaign.outline.named(title)?)
    }

    /// What the campaign's file says after this ending, and the next mission of the story if only one is sure to be.
    pub(super) fn sequel(self, winner: Option<Side>, ending: Option<&str>) -> (Vec<Item>, Option<String>) {
        let outline = &self.campaign.outline;
        let (items, leads) = sheet::sequel(outline, outline.entry(self.id), winner, ending);
        let unlocked = leads.into_iter().filter_map(|lead| {
            if let Lead::Unlock(id) = lead {
                self.identifier(id)
            } else {
                None
            }
        });
        let mut unlocked: Vec<String> = unlocked.collect();
        (items, unlocked.pop().filter(|_| unlocked.is_empty()))
    }
}

fn has_file(campaign: &LoadedCampaign, id: MissionId) -> bool {
    campaign.missions.get(id.index()).is_some_and(Option::is_some)
}

pub(super) fn type_number(kind: MissionKind) -> i32 {
    match kind {
        MissionKind::Story | MissionKind::Tutorial | MissionKind::Skirmish => 0,
        MissionKind::Side | MissionKind::Agenda => 1,
        MissionKind::Forced => 2,
        MissionKind::Introduction => 3,
        MissionKind::Finale => 5,
    }
}

/// The campaign and its missions must have no errors.
pub(crate) fn campaign(campaign: &LoadedCampaign) -> Fallible<Exported> {
    let outline = &campaign.outline;
    let (mut entries, mut items, mut summary, mut refusals) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (id, loaded) in outline.ids().zip(&campaign.missions) {
        let (Some(loaded), setting) = (loaded, Setting { campaign, id }) else {
            continue;
        };
        match super::mission_in(loaded, Some(setting)) {
            Ok(exported) => {
                let (ids, title) = (setting.ids(), exported.title);
                items.push(json!({
                    "GUID": ids.of("item", ""), "missionGUID": ids.own(), "missionName": literal(&title),
                    "customMissionIdentifier": ids.own(),
                }));
                entries.push(Entry {
                    name: format!("Missions/{}.json", ids.own()),
                    bytes: exported.bytes,
                });
                summary.extend(
                    exported
                        .summary
                        .into_iter()
                        .map(|(heading, notes)| (format!("{title}: {}", heading.to_lowercase()), notes)),
                );
            }
            Err(findings) => refusals.push(findings),
        }
    }
    if !refusals.is_empty() {
        return Err(Failure::Faults(refusals));
    }

    entries.insert(
        0,
        Entry {
            name: MANIFEST.to_owned(),
            bytes: manifest(campaign, items).into_bytes(),
        },
    );
    let note = "The players fill the slots of side missions, and keep the side deck, forced missions, influence and Agenda cards themselves.";
    summary.push(("The campaign".to_owned(), vec![note.to_owned()]));
    Ok(Exported {
        title: outline.title.clone(),
        extension: "zip",
        bytes: archive::write(&entries).map_err(|why| Failure::usage(format!("cannot make the package: {why}"), ""))?,
        summary,
    })
}

/// The app looks for the exact text `"packageVersion": "2"`, so this must stay indented.
fn manifest(campaign: &LoadedCampaign, items: Vec<Value>) -> String {
    let outline = &campaign.outline;
    let ids = Ids::new(&[&outline.title, ""]);
    let slots: Vec<Value> = outline
        .stages
        .iter()
        .enumerate()
        .map(|(index, stage)| slot(campaign, stage, &ids.of("stage", &index.to_string())))
        .collect();
    let manifest = json!({
        "generator": format::GENERATOR, "packageVersion": "2", "GUID": ids.own(), "campaignName": literal(&outline.title),
        "campaignInstructions": list(&instructions(campaign)), "campaignIconName": "", "campaignMissionItems": items,
        "campaignTranslationItems": [], "campaignStructure": slots,
    });
    serde_json::to_string_pretty(&manifest).unwrap_or_default() + "\n"
}

fn instructions(campaign: &LoadedCampaign) -> Vec<Item> {
    let outline = &campaign.outline;
    let mut items = Vec::from_iter(
        outline
            .briefing
            .as_ref()
            .map(|it| Item::new(Voice::Story, Phrase::authored(it))),
    );
    items.extend(
        sheet::campaign_rules(outline, &campaign.project.library.catalog)
            .into_iter()
            .map(Item::clause),
    );

    let titles = |is_listed: &dyn Fn(MissionId) -> bool| {
        Phrase::list(
            outline
                .ids()
                .filter(|&id| is_listed(id))
                .map(|id| Phrase::label(&outline.entry(id).title)),
            "and",
        )
    };
    for (words, missions) in [
        (
            "the side missions are",
            titles(&|id| outline.entry(id).kind == MissionKind::Side),
        ),
        (
            "the agenda missions are",
            titles(&|id| outline.entry(id).kind == MissionKind::Agenda),
        ),
        (
            "these are not in this package, and are played from their own books:",
            titles(&|id| !has_file(campaign, id)),
        ),
    ] {
        items.extend((!missions.is_empty()).then(|| Item::clause(phrase!("{} {}", words, missions))));
    }
    items
}

/// The mission of a stage that can have only one.
fn only_mission(outline: &Outline, stage: &Stage) -> Option<MissionId> {
    let mut fitting = outline.ids().filter(|&id| stage.takes(outline.entry(id)));
    let is_alone = outline.stages.iter().filter(|other| other.kind == stage.kind).count() == 1;
    fitting
        .next()
        .filter(|_| is_alone && stage.kind != MissionKind::Side && fitting.next().is_none())
}

fn slot(campaign: &LoadedCampaign, stage: &Stage, id: &str) -> Value {
    let fixed = only_mission(&campaign.outline, stage).filter(|&id| has_file(campaign, id));
    let mission = fixed.map_or(NULL.to_owned(), |id| Setting { campaign, id }.ids().own());
    let title = fixed.map_or("Player’s Choice".to_owned(), |id| {
        literal(&campaign.outline.entry(id).title)
    });
    json!({
        "missionType": type_number(stage.kind), "threatLevel": stage.threat_level,
        "itemTier": stage.tiers.iter().map(u8::to_string).collect::<Vec<_>>(), "isAgendaMission": false,
        "expansionCode": "Imported", "structureGUID": id, "missionID": mission,
        "missionSource": if fixed.is_some() { 3 } else { 0 }, "projectItem": { "Title": title, "missionGUID": mission },
    })
}

/// Whether an export wrote this zip, and the app's editor has not saved it since.
pub(crate) fn is_a_package(zip: &[u8]) -> bool {
    let is_ours =
        |entry: &Entry| entry.name.ends_with(".json") && super::is_a_mission(&String::from_utf8_lossy(&entry.bytes));
    archive::read(zip).is_ok_and(|entries| !entries.is_empty() && entries.iter().all(is_ours))
}
