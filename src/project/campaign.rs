//! From a campaign's source to a checked campaign, with all of its missions compiled against the same cards.

use super::bundle::Bundle;
use super::{LoadedMission, Project, shipped, text};
use crate::campaign::{self, Campaign, Outline, Venue};
use crate::diagnostics::FileFindings;
use crate::failure::{Failure, Fallible};
use crate::finding::{Finding, Kind, Span};
use crate::model::MissionKind;
use std::sync::Arc;

pub(crate) const EXTENSION: &str = "campaign";

/// Gives the file that a campaign names, if the campaign's folder has it.
pub(crate) type ReadBeside<'r, E = Failure> = &'r dyn Fn(&str) -> Result<Option<FileFindings>, E>;

pub(crate) struct LoadedCampaign {
    pub report: FileFindings,
    pub project: Arc<Project>,
    pub outline: Outline,
    /// The compiled missions, by [`MissionId`](campaign::MissionId). A mission that is for the table only is `None`.
    pub missions: Vec<Option<LoadedMission>>,
    /// Whether the campaign and all its missions were found and understood, whatever the checks then find.
    pub compiles: bool,
}

impl LoadedCampaign {
    /// Compiles a campaign and its missions, without checking its story. A shipped campaign has no folder, and so no
    /// `read_beside`.
    pub(crate) fn new<E>(
        mut report: FileFindings,
        project: Arc<Project>,
        read_beside: Option<ReadBeside<E>>,
    ) -> Result<Self, E> {
        let (outline, findings) = campaign::read(&report.file.text, &project.library.catalog);
        if report.findings.is_empty() {
            report.findings = findings;
        }

        let mut missions = Vec::new();
        if report.findings.is_empty() {
            for entry in &outline.missions {
                let Some(name) = file_name(&entry.venue) else {
                    missions.push(None);
                    continue;
                };

                let loaded = match find_source(&name, &entry.venue, read_beside)? {
                    Some(source) => compile(source, &project, entry.span),
                    None => Err(no_file(&name, &entry.title, entry.span)),
                };
                match loaded {
                    Ok(loaded) => missions.push(Some(loaded)),
                    Err(finding) => {
                        report.findings.push(finding.about(&entry.title));
                        missions.push(None);
                    }
                }
            }
        }

        Ok(Self {
            compiles: report.findings.is_empty(),
            report,
            project,
            outline,
            missions,
        })
    }

    /// `boxes` holds the keys of the boxes that the players have. Without it, every box is at hand.
    pub(crate) fn campaign<'c>(&'c self, boxes: Option<&'c [String]>) -> Campaign<'c> {
        let missions = self.missions.iter().map(|loaded| Some(&loaded.as_ref()?.mission));
        Campaign {
            outline: &self.outline,
            catalog: &self.project.library.catalog,
            missions: missions.collect(),
            boxes,
        }
    }

    /// Adds the findings about the campaign's story, which hold for any boxes.
    pub(crate) fn checked(mut self) -> Self {
        if self.compiles {
            self.report.findings = campaign::findings(&self.campaign(None), &self.report.file.text);
        }
        self
    }

    /// Adds a mission that the players bring, as a side mission or in the place of one with its title.
    pub(crate) fn add_mission(&mut self, source: FileFindings) -> Fallible {
        let loaded = compile(source, &self.project, Span::default())
            .map_err(|finding| Failure::usage(&finding.message, &finding.help))?;

        let title = &loaded.mission.title;
        let has_side_stage = self.outline.stages.iter().any(|stage| stage.kind == MissionKind::Side);
        if self.outline.named(title).is_none() && !has_side_stage {
            let message = format!("\"{}\" has no side mission stage for \"{title}\"", self.outline.title);
            return Err(Failure::usage(
                message,
                "a mission can take the place of one with the same title",
            ));
        }

        let id = self.outline.welcome(title, &self.project.library.catalog);
        self.missions.resize_with(self.outline.missions.len(), || None);
        self.missions[id.index()] = Some(loaded);
        Ok(())
    }
}

/// The files that a campaign's source looks for beside it.
pub(crate) fn mission_files(source: &str) -> Vec<String> {
    campaign::venues(source).iter().filter_map(file_name).collect()
}

/// Returns `None` for a mission that is only played at the table.
pub(super) fn file_name(venue: &Venue) -> Option<String> {
    match venue {
        Venue::Table => None,
        Venue::File(path) => Some(path.clone()),
        Venue::Named(stem) => Some(format!("{stem}.mission")),
    }
}

/// The source of one of a campaign's missions: the campaign's own file, or else the shipped mission of that name.
fn find_source<E>(name: &str, venue: &Venue, read_beside: Option<ReadBeside<E>>) -> Result<Option<FileFindings>, E> {
    let own = match read_beside {
        Some(read) => read(name)?,
        None => shipped_source(shipped::CAMPAIGN_MISSIONS, venue),
    };
    Ok(own.or_else(|| shipped_source(shipped::SHIPPED, venue)))
}

fn shipped_source(files: shipped::Embedded, venue: &Venue) -> Option<FileFindings> {
    let Venue::Named(name) = venue else { return None };
    let (stem, source) = shipped::named(files, name)?;
    Some(text::readable(format!("{stem}.mission"), source))
}

fn no_file(name: &str, title: &str, span: Span) -> Finding {
    let missing = Kind::UnknownMission.at(span, format!("there is no file {name} for \"{title}\""));
    missing.help("put it beside the campaign, or name it with `from \"FILE\"`, or write `at the table`")
}

/// Compiles one of a campaign's missions. The finding points at `span` in the campaign.
fn compile(source: FileFindings, project: &Arc<Project>, span: Span) -> Result<LoadedMission, Finding> {
    let name = source.file.name.clone();
    let broken = |error: &Finding| {
        let finding = error.kind.at(span, format!("{name} has an error: {}", error.message));
        finding.help("fix that file first; `holotable check` shows the place")
    };
    if let Some(unreadable) = source.findings.first() {
        return Err(broken(unreadable));
    }
    if Bundle::resembles(&source.file.text) {
        let message = format!("{name} is not a mission's source, which a campaign needs");
        return Err(Kind::TypeMismatch.at(span, message).help("name a .mission file"));
    }

    let loaded = LoadedMission::new(source.file, Arc::clone(project));
    if !loaded.compiles
        && let Some(error) = loaded.report.findings.iter().find(|finding| finding.is_error())
    {
        return Err(broken(error));
    }

    let kind = loaded.mission.kind;
    if matches!(kind, MissionKind::Tutorial | MissionKind::Skirmish) {
        let message = format!("{name} is a {kind}, which has no place in a campaign");
        return Err(Kind::TypeMismatch
            .at(span, message)
            .help("give it another `kind`, or leave it out"));
    }
    Ok(loaded)
}
