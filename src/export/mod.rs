//! A mission as a file of the app Imperial Commander 2, and a campaign as its package (`docs/exporting.md`).
//!
//! The [`Exporter`] turns rules into a [`program`] of routines over counters, in which all that the app cannot know is a
//! button or a question. [`pruning`] drops what nothing comes of, [`events`] writes the rest as the app's events, and
//! [`format`] knows its JSON.

mod cards;
mod changes;
mod choices;
mod clock;
mod conditions;
mod copies;
mod deeds;
mod deployment;
mod effects;
mod endings;
mod events;
mod exporter;
mod file;
mod format;
mod goals;
mod map;
mod numbers;
mod package;
mod pieces;
mod program;
mod prompts;
mod pruning;
mod roster;
mod rules;
mod sets;
mod summary;
#[cfg(test)]
mod tests;
mod text;
mod triggers;

pub(crate) use package::{campaign, is_a_package};

use crate::diagnostics::FileFindings;
use crate::engine::StartView;
use crate::failure::{Failure, Fallible};
use crate::ic2::CardIds;
use crate::project::LoadedMission;
use exporter::Exporter;

pub(crate) struct Exported {
    pub title: String,
    pub extension: &'static str,
    pub bytes: Vec<u8>,
    /// What was not left to the app, as headings with their notes.
    pub summary: Vec<(String, Vec<String>)>,
}

impl Exported {
    pub(crate) fn where_it_goes(&self) -> String {
        let folder = if self.extension == "zip" {
            "CustomCampaigns"
        } else {
            "CustomMissions"
        };
        format!(
            "Put it in Documents/ImperialCommander/{folder}. No export has been played in the app yet, so try it first."
        )
    }
}

/// The mission must have no errors. What the app cannot express is a [`Failure::Faults`].
pub(crate) fn mission(loaded: &LoadedMission) -> Fallible<Exported> {
    mission_in(loaded, None).map_err(|refusals| Failure::Faults(vec![refusals]))
}

fn mission_in(loaded: &LoadedMission, setting: Option<package::Setting>) -> Result<Exported, FileFindings> {
    let (view, card_ids) = (StartView::new(&loaded.mission), CardIds::new(&loaded.mission.catalog));
    match Exporter::new(loaded, &view, &card_ids, setting).write() {
        Ok((json, summary)) => Ok(Exported {
            title: loaded.mission.title.clone(),
            extension: "json",
            bytes: json.into_bytes(),
            summary: summary.sections(&loaded.report),
        }),
        Err(findings) => Err(FileFindings {
            file: loaded.report.file.clone(),
            findings,
        }),
    }
}

/// Whether an export wrote this JSON, and none of the app's editors has saved it since.
pub(crate) fn is_a_mission(json: &str) -> bool {
    serde_json::from_str::<serde_json::Value>(json).is_ok_and(|file| file["generator"] == format::GENERATOR)
}
