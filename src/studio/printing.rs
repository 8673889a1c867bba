//! The sheet of a mission, or the booklet of a campaign or of a project's missions.

use super::Studio;
use super::files::FileKind;
use crate::failure::Fallible;
use crate::project::LoadedMission;
use crate::sheet::{self, Booklet, Edition, Paper, Reader};

#[derive(serde::Deserialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct PrintRequest {
    path: String,
    /// A title for a booklet of all the project's missions, which is then printed in the place of `path`.
    booklet: Option<String>,
    for_rebels: bool,
    on_letter: bool,
    with_cards: bool,
}

/// A whole HTML page, which runs nothing and loads nothing.
pub(super) fn print(studio: &mut Studio, request: PrintRequest) -> Fallible<String> {
    let workspace = &studio.workspace;
    let mut campaign = None;
    let mut missions: Vec<LoadedMission> = Vec::new();
    if request.booklet.is_some() {
        for file in workspace.files().filter(|file| file.kind == FileKind::Mission) {
            missions.push(workspace.sound_mission(&file.path)?);
        }
    } else if workspace.file(&request.path)?.kind == FileKind::Campaign {
        campaign = Some(workspace.sound_campaign(&request.path)?);
    } else {
        missions.push(workspace.sound_mission(&request.path)?);
    }

    let project = workspace.project(&request.path);
    let mut wanted: Vec<_> = missions.iter().flat_map(LoadedMission::wanted_pictures).collect();
    wanted.extend(missions.iter().flat_map(|loaded| loaded.project.wanted_pictures()));
    wanted.extend(campaign.iter().flat_map(|loaded| loaded.wanted_pictures()));
    let edition = Edition {
        reader: if request.for_rebels {
            Reader::Rebels
        } else {
            Reader::Imperial
        },
        paper: Some(if request.on_letter { Paper::Letter } else { Paper::A4 }),
        album: &workspace.whole_album(&project, wanted)?,
    };

    let title = request
        .booklet
        .or(campaign.as_ref().map(|loaded| loaded.outline.title.clone()));
    Ok(match (title, missions.first()) {
        (None, Some(only)) => sheet::sheet(only, edition, &[], request.with_cards),
        (title, _) => {
            let booklet = Booklet {
                title: title.unwrap_or_default(),
                campaign: campaign.as_ref(),
                missions: &missions,
            };
            booklet.page(edition)
        }
    })
}
