//! `holotable new`: a mission, a campaign or a pack to start from.

use super::{Console, console};
use crate::disk::{files, write};
use crate::escape::one_line;
use crate::failure::{Failure, Fallible};
use crate::project::{Project, starters};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The file's name, which also gives the title: `night-raid` makes "Night Raid" in night-raid.mission
    name: PathBuf,
    /// Write a campaign with two missions; a NAME that ends in .campaign does the same
    #[arg(long)]
    campaign: bool,
    /// Write a folder of cards
    #[arg(long, conflicts_with = "campaign")]
    pack: bool,
}

pub(crate) fn run(arguments: &Arguments, console: &mut Console) -> Fallible {
    let name = &arguments.name;
    let message = if arguments.pack {
        new_pack(name)?
    } else if arguments.campaign || files::has_extension(name, "campaign") {
        new_campaign(name)?
    } else {
        new_mission(name)?
    };
    console.print(&message)
}

/// The path of a new file of this kind, and the title that its name gives.
fn path_and_title(name: &Path, kind: &str) -> Fallible<(PathBuf, String)> {
    let path = if files::has_extension(name, kind) {
        name.to_owned()
    } else {
        name.with_added_extension(kind)
    };
    let title = starters::title_of(&path.file_stem().unwrap_or_default().to_string_lossy());
    if title.is_empty() {
        return Err(Failure::usage(
            format!("a {kind} needs a name"),
            "try `holotable new night-raid`",
        ));
    }
    Ok((path, title))
}

/// Says what was written, and names a command that plays it.
fn written(path: &Path, title: &str, play: &str) -> String {
    let file = one_line(&path.display().to_string());
    let word = console::as_argument(&file);
    format!(
        "Wrote \"{}\" to {file}. Open it in a text editor, or try:\n  holotable check {word}\n  holotable {play} {word}\n",
        one_line(title)
    )
}

fn new_mission(name: &Path) -> Fallible<String> {
    let (path, title) = path_and_title(name, "mission")?;
    write::create(&path, &starters::titled(starters::MISSION, &title))?;
    Ok(written(&path, &title, "play"))
}

fn new_campaign(name: &Path) -> Fallible<String> {
    let (path, title) = path_and_title(name, "campaign")?;
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let (campaign, missions) = starters::campaign(&stem, &title);
    let mut files = vec![(path.clone(), campaign)];
    files.extend(missions.map(|(name, text)| (path.with_file_name(name), text)));

    // Nothing is written unless all three can be.
    files.iter().try_for_each(|(path, _)| write::must_be_new(path))?;
    files.iter().try_for_each(|(path, text)| write::create(path, text))?;
    Ok(written(&path, &title, "campaign new") + "Its two missions are beside it.\n")
}

fn new_pack(folder: &Path) -> Fallible<String> {
    // A new settings file here would hide one in a folder above.
    let has_settings = Project::here().map_or(true, |project| !project.files.is_empty());
    let path = folder.join("cards.toml");
    write::create_folder(folder)?;
    write::create(&path, starters::PACK)?;

    let listed = toml::Value::from(folder.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"));
    let file = one_line(&path.display().to_string());
    if has_settings {
        return Ok(format!(
            "Wrote {file}. To use it, add its folder to `packs` in holotable.toml.\n"
        ));
    }
    write::create(Path::new("holotable.toml"), &format!("packs = [{listed}]\n"))?;
    Ok(format!(
        "Wrote {file}, and a holotable.toml that names it. Open it in a text editor, or try:\n  holotable cards enforcer\n"
    ))
}
