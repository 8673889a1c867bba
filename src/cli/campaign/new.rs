//! `holotable campaign new`: a log for a campaign that has yet to be set up.

use super::Party;
use super::log_file::{self, LogFile};
use crate::campaign::{Header, Outline, Run};
use crate::cli::{Console, play};
use crate::disk::{Input, Loader, write};
use crate::escape;
use crate::explain;
use crate::failure::{Failure, Fallible};
use crate::model::MissionKind;
use crate::stored::Who;
use std::path::{Path, PathBuf};

pub(super) const MOST_ADDED: usize = 100;
const WIDTH: usize = 80;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A .campaign file, or a shipped campaign: core, bespin or cold-lantern
    campaign: PathBuf,
    /// The new file [default: CAMPAIGN.hololog]
    log: Option<PathBuf>,
    /// The same seed and choices give the same campaign [default: a new one each time]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=i64::MAX.unsigned_abs()))]
    seed: Option<u64>,
    #[command(flatten)]
    party: Party,
    /// Who plays the Rebels
    #[arg(long, value_name = "WHO", default_value = "human")]
    rebels: Who,
    /// Who plays the Empire [default: bot, or human if the introduction is played at the table]
    #[arg(long, value_name = "WHO")]
    imperial: Option<Who>,
    /// Missions of your own: each joins the side mission deck, or stands in for the mission with its title
    #[arg(long, value_name = "MISSION")]
    add: Vec<PathBuf>,
}

pub(super) fn run(arguments: &Arguments, console: &mut Console) -> Fallible {
    let input = Input::campaign(&arguments.campaign)?;
    let path = new_log_path(arguments, &input)?;
    let home = path.parent().unwrap_or(Path::new(""));
    let mut loaded = Loader::default()
        .campaign(&input, Some(home))?
        .checked()
        .without_errors()?;

    let added_missions = Input::all(&arguments.add)?;
    if added_missions.len() > MOST_ADDED {
        let message = format!("at most {MOST_ADDED} missions can be added");
        return Err(Failure::usage(message, "add fewer"));
    }
    for added in &added_missions {
        loaded.add_mission(added.read()?)?;
    }
    if !added_missions.is_empty() {
        loaded = loaded.checked().without_errors()?;
    }

    let outline = &loaded.outline;
    let campaign = loaded.campaign(loaded.project.boxes.as_deref());
    let can_play_introduction = outline
        .ids()
        .any(|id| outline.entry(id).kind == MissionKind::Introduction && campaign.mission(id).is_some());
    let header = Header {
        source: input.named_from(home),
        added: added_missions.iter().map(|added| added.named_from(home)).collect(),
        boxes: loaded.project.boxes.clone(),
        seed: arguments.seed.unwrap_or_else(play::fresh_seed),
        rebels: arguments.rebels,
        imperial: arguments
            .imperial
            .unwrap_or(if can_play_introduction { Who::Bot } else { Who::Human }),
    };
    let mut text = heading(outline, header.seed);

    let heroes = arguments.party.heroes(&campaign)?;
    let run = Run::new(&campaign, header.seed);
    let step = run.upcoming().filter(|_| !heroes.is_empty());
    let mut log_file = LogFile::begin(&path, &loaded, header, run)?;
    log_file.run.form_party(&heroes).map_err(Party::refuse)?;
    log_file.save(step)?;

    text += &format!("{}\nThe log is {}.\n", log_file.run.take_news(false), path.display());
    console.print(&(escape::harmless(&text) + &log_file.what_next()))
}

fn new_log_path(arguments: &Arguments, input: &Input) -> Fallible<PathBuf> {
    let path = match &arguments.log {
        Some(path) if path.extension().is_some() => path.clone(),
        Some(path) => path.with_added_extension(log_file::EXTENSION),
        None => PathBuf::from(input.stem()).with_added_extension(log_file::EXTENSION),
    };

    if path.symlink_metadata().is_ok() {
        let message = format!("{} already exists, and is never overwritten", path.display());
        let help = "name a new log after the campaign, or go on with `holotable campaign next`";
        return Err(Failure::usage(message, help));
    }
    write::must_be_new(&path)?;
    Ok(path)
}

fn heading(outline: &Outline, seed: u64) -> String {
    let mut text = format!("{} (seed {seed})\n", outline.title);
    if let Some(author) = &outline.author {
        text += &format!("Written by {author}.\n");
    }
    if let Some(briefing) = &outline.briefing {
        text += &format!("\n{}\n", explain::wrapped(briefing, WIDTH));
    }
    text
}
