//! `holotable build`: a mission or a campaign in one file, with its packs and pictures.

use super::Console;
use super::printable::Printable;
use crate::disk::{Output, Product};
use crate::escape;
use crate::failure::Fallible;
use crate::project::bundle::{self, Bundle};
use crate::project::campaign_bundle::CampaignBundle;
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A mission or a campaign, or a shipped one by name
    file: PathBuf,
    /// Where to write the bundle [default: its name with .holo, beside it]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Replace that file even if it is not a bundle
    #[arg(long)]
    force: bool,
}

pub(crate) fn run(arguments: &Arguments, console: &mut Console) -> Fallible {
    let loaded = Printable::one(&arguments.file)?;
    let path = arguments
        .output
        .clone()
        .unwrap_or_else(|| loaded.beside(&format!(".{}", bundle::EXTENSION)));
    let output = Output::new(&path, Product::Bundle, arguments.force, &loaded.inputs())?;
    loaded.note_guesses(&[]);

    let (title, json) = match (&loaded.campaign, loaded.missions.first()) {
        (Some(it), _) => (
            &it.outline.title,
            bundle::text_of(&CampaignBundle::of(it, &loaded.album))?,
        ),
        (None, Some(it)) => (&it.mission.title, bundle::text_of(&Bundle::of(it, &loaded.album))?),
        (None, None) => return Ok(()),
    };
    output.write(&json)?;
    let done = format!("Built \"{title}\" as {}", path.display());
    console.print(&(escape::one_line(&done) + "\n"))
}
