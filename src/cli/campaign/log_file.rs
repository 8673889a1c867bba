//! A log on disk, with the campaign that it belongs to.

use crate::campaign::{Header, Log, MissionId, MissionResult, Run, Task, UnderWay};
use crate::cli::console;
use crate::cli::play_save::refuse;
use crate::diagnostics::FileFindings;
use crate::disk::{Input, Loader, files, write};
use crate::escape;
use crate::failure::{Failure, Fallible};
use crate::finding::Finding;
use crate::model::SourceFile;
use crate::project::LoadedCampaign;
use crate::{limits, words};
use std::path::{Path, PathBuf};

pub(super) const EXTENSION: &str = "hololog";

#[derive(clap::Args)]
pub(crate) struct LogArgument {
    /// The campaign's log [default: the one .hololog in this folder]
    log: Option<PathBuf>,
}

impl LogArgument {
    fn path(&self) -> Fallible<PathBuf> {
        if let Some(path) = &self.log {
            let extended = files::as_saved(&path.with_added_extension(EXTENSION));
            return Ok(if !path.is_file() && extended.is_file() {
                extended
            } else {
                files::as_saved(path)
            });
        }

        match logs_here().as_slice() {
            [only] => Ok(only.clone()),
            [] => Err(Failure::usage(
                "there is no campaign log in this folder",
                "name one, or run `holotable campaign new`",
            )),
            all => Err(Failure::usage(
                format!("this folder holds {} campaign logs", all.len()),
                format!("name {}", words::list(all.iter().map(|path| path.display()), "or")),
            )),
        }
    }
}

fn logs_here() -> Vec<PathBuf> {
    files_in(Path::new(""), EXTENSION)
}

/// The files with this extension directly in a folder, in the order of their names.
pub(super) fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
    let paths = entries.map(|entry| folder.join(entry.file_name()));
    let mut paths: Vec<PathBuf> = paths
        .filter(|path| files::has_extension(path, extension) && path.is_file())
        .collect();
    paths.sort();
    paths
}

/// The name of a mission's file, without its folder.
pub(super) fn file_name(loaded: &LoadedCampaign, id: MissionId) -> Option<String> {
    let mission = loaded.missions.get(id.index())?.as_ref()?;
    Some(
        Path::new(&mission.report.file.name)
            .file_name()?
            .to_string_lossy()
            .into_owned(),
    )
}

/// An open log: its contents, the campaign that it names, and the run that it records.
pub(super) struct LogFile<'c> {
    pub path: &'c Path,
    pub loaded: &'c LoadedCampaign,
    pub log: Log,
    pub run: Run<'c>,
    /// What the file held when it was last read or written. A file that holds anything else is never replaced.
    seen: Option<String>,
}

impl<'c> LogFile<'c> {
    /// Starts a new log, which has no file until it is saved.
    pub(super) fn begin(path: &'c Path, loaded: &'c LoadedCampaign, header: Header, run: Run<'c>) -> Fallible<Self> {
        let log = Log::new(header, &run).map_err(|why| unwritable(path, &why))?;
        Ok(Self {
            path,
            loaded,
            log,
            run,
            seen: None,
        })
    }

    /// Reads a log and loads its campaign, then lends both to `work`.
    pub(super) fn open(which: &LogArgument, work: impl FnOnce(&mut LogFile) -> Fallible) -> Fallible {
        let path = &which.path()?;
        if files::has_extension(path, "campaign") {
            let message = format!("{} is a campaign, not the log of one", path.display());
            return Err(Failure::usage(
                message,
                format!("`holotable campaign new {}` begins a log", path.display()),
            ));
        }

        let text = files::read_text(path, limits::SOURCE_BYTES)?;
        let text = text.map_err(|finding| unreadable(path, "", finding))?;
        let mut log = Log::parse(&text).map_err(|finding| unreadable(path, &text, finding))?;

        let header = log.header().clone();
        let loaded = campaign_of(path, &header)?;
        let campaign = loaded.campaign(header.boxes.as_deref());
        let retitled = log.follow_retitling(&loaded.outline, |id| file_name(&loaded, id));
        let run = log.resume(&campaign).map_err(|why| damaged(path, &why))?;
        if let Some((old, new)) = retitled {
            let notice = format!("The campaign no longer has \"{old}\", so \"{new}\" is taken to be that mission.");
            console::print_to_stderr(&(escape::one_line(&notice) + "\n"));
        }

        work(&mut LogFile {
            path,
            loaded: &loaded,
            log,
            run,
            seen: Some(text),
        })
    }

    /// Writes down how the run now stands. With `step`, `undo` comes back to how it stood before.
    pub(super) fn save(&mut self, step: Option<String>) -> Fallible {
        self.log
            .note(&self.run, step)
            .map_err(|why| unwritable(self.path, &why))?;
        self.write()
    }

    pub(super) fn write(&mut self) -> Fallible {
        let text = self.log.text().map_err(|why| unwritable(self.path, &why))?;
        if self.path.is_file() && files::read_text(self.path, limits::SOURCE_BYTES)?.ok() != self.seen {
            let message = format!(
                "something else has changed {}, so it is left as it is",
                self.path.display()
            );
            return Err(Failure::usage(
                message,
                "run the command again, to go on from what it now holds",
            ));
        }

        write::replace(self.path, &text)?;
        self.seen = Some(text);
        Ok(())
    }

    pub(super) fn folder(&self) -> &'c Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// What the log notes of a game of the pending mission.
    pub(super) fn under_way(&self) -> Option<&UnderWay> {
        self.log
            .under_way()
            .iter()
            .find(|note| note.number == self.run.mission_number())
    }

    pub(super) fn note_game(&mut self, note: UnderWay) -> Fallible {
        self.log.note_game(note);
        self.write()
    }

    pub(super) fn forget_game(&mut self) -> Fallible {
        self.log.forget_game(self.run.mission_number());
        self.write()
    }

    /// Enters the result of the pending mission.
    pub(super) fn conclude(&mut self, result: &MissionResult) -> Fallible {
        let title = self
            .run
            .pending_mission()
            .map(|(id, _)| self.run.campaign.title(id))
            .unwrap_or_default();
        self.run
            .conclude(result)
            .map_err(|_| Failure::usage("no mission is being played", ""))?;
        self.save(Some(format!("the result of \"{title}\"")))
    }

    /// Takes back the log's last step, and returns a description of that step.
    pub(super) fn undo(&mut self) -> Fallible<String> {
        let what = self.log.undo().map_err(|why| damaged(self.path, &why))?;
        let what = what.ok_or_else(|| Failure::usage("there is nothing to undo", ""))?;
        let before = self.log.resume(self.run.campaign);
        self.run = before.map_err(|why| damaged(self.path, &format!("with its last step undone, {why}")))?;
        self.write().map(|()| what)
    }

    /// A command for the reader to type, such as `holotable campaign next`, with the log's name where that is needed.
    pub(super) fn command(&self, verb: &str) -> String {
        match self.path.display().to_string() {
            _ if logs_here() == [self.path] => format!("holotable campaign {verb}"),
            name if name.contains(' ') => format!("holotable campaign {verb} \"{name}\""),
            name => format!("holotable campaign {verb} {name}"),
        }
    }

    /// The lines that end a command's output.
    pub(super) fn what_next(&self) -> String {
        let Some(upcoming) = self.run.upcoming() else {
            return String::new();
        };
        let record = format!("{} --winner rebels|imperial", self.command("record"));
        let how = match self.run.task() {
            Some(Task::Play { .. }) if self.under_way().is_some_and(|note| note.save.is_some()) => {
                format!("It was left half-way. To go on: {}", self.command("next"))
            }
            Some(Task::Play { mission, .. }) if self.run.campaign.mission(mission).is_none() => {
                format!(
                    "Play it at the table, then: {record}\nAdd its rewards with --xp, --credits, --crates and --influence."
                )
            }
            Some(Task::Play { .. }) => {
                format!(
                    "To play it here: {}\nAfter playing it at the table: {record}",
                    self.command("next")
                )
            }
            _ => format!("To go on: {}", self.command("next")),
        };
        escape::harmless(&format!("\nNext is {upcoming}.\n{how}\n"))
    }
}

/// Prints a finding about a log's text, and returns the failure for that.
fn unreadable(path: &Path, text: &str, finding: Finding) -> Failure {
    let file = SourceFile {
        name: path.display().to_string(),
        text: text.to_owned().into(),
    };
    let findings = vec![finding];
    console::print_to_stderr(&console::findings_text(&FileFindings { file, findings }));
    Failure::Reported
}

fn damaged(path: &Path, why: &dyn std::fmt::Display) -> Failure {
    let message = format!("{} does not fit its campaign: {why}", path.display());
    refuse(
        &message,
        "the file is left as it is; a log is TOML, so an editor may mend it",
    )
}

fn unwritable(path: &Path, why: &dyn std::fmt::Display) -> Failure {
    Failure::usage(format!("cannot write {}: {why}", path.display()), "")
}

fn campaign_of(log: &Path, header: &Header) -> Fallible<LoadedCampaign> {
    let home = log.parent().unwrap_or(Path::new(""));
    let find = |key: &str, name: &str| {
        Input::from_name(name, home).ok_or_else(|| {
            let message = format!(
                "{} names \"{name}\" in `campaign.{key}`, and there is no such file",
                log.display()
            );
            refuse(
                &message,
                "put the file back, or edit that path, which starts from the log's folder",
            )
        })
    };

    let mut loaded = Loader::default().campaign(&find("source", &header.source)?, Some(home))?;
    // A check that is added later must not shut anyone out of a campaign that they have begun.
    if !loaded.compiles || loaded.project.findings().any(|finding| finding.stops_play()) {
        return loaded.without_errors();
    }

    if header.added.len() > super::new::MOST_ADDED {
        return Err(damaged(
            log,
            &format!("`campaign.added` holds more than {} missions", super::new::MOST_ADDED),
        ));
    }

    for name in &header.added {
        loaded.add_mission(find("added", name)?.read()?)?;
    }
    Ok(loaded)
}
