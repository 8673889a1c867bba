//! A project on its way out: as a zip, a bundle, an export or a link.

use super::files::{self, FileKind};
use super::workspace::Workspace;
use super::{Studio, link, refusal};
use crate::archive::{self, Entry};
use crate::export::{self, Exported};
use crate::failure::Fallible;
use crate::project::bundle::{self, Bundle};
use crate::project::campaign_bundle::CampaignBundle;
use crate::project::pictures::Album;
use base64::prelude::*;

#[derive(serde::Deserialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
#[serde(tag = "as", rename_all = "lowercase")]
pub(super) enum DownloadRequest {
    /// Every file, errors and all. `name` is the project's.
    Zip {
        name: String,
    },
    Bundle {
        path: String,
    },
    /// For Imperial Commander 2.
    Export {
        path: String,
    },
}

#[derive(serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct Download {
    name: String,
    base64: String,
    /// What the author should know of the file, as headings with their lines.
    notes: Vec<(String, Vec<String>)>,
}

pub(super) fn download(studio: &mut Studio, request: DownloadRequest) -> Fallible<Download> {
    let mut notes = Vec::new();
    let (name, bytes) = match request {
        DownloadRequest::Zip { name } => (files::stem_for(&name) + ".zip", zip(&studio.workspace)?),
        DownloadRequest::Bundle { path } => {
            let name = format!("{}.{}", files::stem_of(&path), bundle::EXTENSION);
            (name, bundle(&studio.workspace, &path)?.into_bytes())
        }
        DownloadRequest::Export { path } => {
            let exported = exported(&studio.workspace, &path)?;
            notes.push(("Next".to_owned(), vec![exported.where_it_goes()]));
            notes.extend(exported.summary);
            (
                format!("{}.{}", files::stem_of(&path), exported.extension),
                exported.bytes,
            )
        }
    };

    let base64 = BASE64_STANDARD.encode(bytes);
    Ok(Download { name, base64, notes })
}

fn exported(workspace: &Workspace, path: &str) -> Fallible<Exported> {
    match workspace.file(path)?.kind {
        FileKind::Campaign => export::campaign(&workspace.sound_campaign(path)?),
        _ => export::mission(&workspace.sound_mission(path)?),
    }
}

fn zip(workspace: &Workspace) -> Fallible<Vec<u8>> {
    let mut entries = Vec::new();
    for file in workspace.files() {
        entries.push(Entry {
            name: file.path.clone(),
            bytes: match file.kind {
                FileKind::Picture => BASE64_STANDARD.decode(&file.content).unwrap_or_default(),
                _ => file.content.clone().into_bytes(),
            },
        });
    }
    archive::write(&entries).map_err(|why| refusal(why.to_string()))
}

fn bundle(workspace: &Workspace, path: &str) -> Fallible<String> {
    if workspace.file(path)?.kind == FileKind::Campaign {
        let loaded = workspace.sound_campaign(path)?;
        let album = workspace.whole_album(&loaded.project, loaded.wanted_pictures())?;
        return bundle::text_of(&CampaignBundle::of(&loaded, &album));
    }

    let loaded = workspace.sound_mission(path)?;
    let album = workspace.whole_album(&loaded.project, loaded.wanted_pictures())?;
    bundle::text_of(&Bundle::of(&loaded, &album))
}

/// The fragment of a link to a mission or a campaign, with its packs but not its pictures. A mission may have errors,
/// since a link is a way to ask for help with them.
pub(super) fn link(studio: &mut Studio, path: String) -> Fallible<String> {
    let (workspace, album) = (&studio.workspace, Album::default());
    let bundle = match workspace.file(&path)?.kind {
        FileKind::Campaign => bundle::text_of(&CampaignBundle::of(&workspace.sound_campaign(&path)?, &album)),
        _ => bundle::text_of(&Bundle::of(&workspace.mission(&path)?, &album)),
    };
    link::fragment(&bundle?)
}
