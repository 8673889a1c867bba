//! What `sheet`, `build` and `export` start from: a campaign or missions with no errors, and their pictures.

use super::faults;
use crate::disk::{Input, Loader, files, pictures};
use crate::failure::{Failure, Fallible};
use crate::finding::Severity;
use crate::project::pictures::{Album, Wanted};
use crate::project::{LoadedCampaign, LoadedMission, Project};
use std::path::{Path, PathBuf};

/// Every mission is held in memory at once, and a browser has to lay them all out.
const MOST_MISSIONS: usize = 500;

pub(super) struct Printable {
    pub campaign: Option<LoadedCampaign>,
    /// The missions that are no part of the campaign.
    pub missions: Vec<LoadedMission>,
    pub album: Album,
    /// The campaign, or else the first mission.
    pub first: Input,
    /// The text files that were read.
    sources: Vec<PathBuf>,
    pictures: Vec<PathBuf>,
}

impl Printable {
    /// One campaign, or one mission.
    pub(super) fn one(path: &Path) -> Fallible<Self> {
        match Input::campaign_and_missions(&[path.to_owned()])? {
            (Some(campaign), _) => Self::load(Some(campaign), &[]),
            (None, _) => Self::load(None, &[Input::one(path)?]),
        }
    }

    pub(super) fn load(campaign: Option<Input>, missions: &[Input]) -> Fallible<Self> {
        let Some(first) = campaign
            .as_ref()
            .or(missions.first())
            .filter(|_| missions.len() <= MOST_MISSIONS)
        else {
            let message = format!("a booklet holds from 1 to {MOST_MISSIONS} missions");
            return Err(Failure::usage(message, "name fewer"));
        };
        let loader = Loader::default();
        let mut printable = Self {
            campaign: None,
            missions: Vec::new(),
            album: Album::default(),
            first: first.clone(),
            sources: Vec::new(),
            pictures: Vec::new(),
        };

        if let Some(input) = &campaign {
            let loaded = loader.campaign(input, None)?.checked().without_errors()?;
            printable.sources.extend(input.files(&loaded.project));
            printable
                .sources
                .extend(input.missions_beside().into_iter().filter_map(Input::into_path));
            printable.add_pictures(&loaded.project, loaded.wanted_pictures());
            printable.campaign = Some(loaded);
        }
        for input in missions {
            let loaded = loader.load(input)?.without_errors()?;
            printable.sources.extend(input.files(&loaded.project));
            printable.add_pictures(&loaded.project, loaded.wanted_pictures());
            printable.missions.push(loaded);
        }

        printable.refuse_bad_pictures()?;
        Ok(printable)
    }

    fn add_pictures<'p>(&mut self, project: &'p Project, mut wanted: Vec<Wanted<'p>>) {
        wanted.extend(project.wanted_pictures());
        self.pictures.extend(pictures::paths(&wanted));
        pictures::add(&mut self.album, project, wanted);
    }

    /// A game can do without a picture, but a page or a bundle would be incomplete.
    fn refuse_bad_pictures(&mut self) -> Fallible {
        let Some(report) = self.album.faults.first_mut() else {
            return Ok(());
        };
        for finding in &mut report.findings {
            finding.severity = Severity::Error;
        }
        faults::print_unusable(report);
        Err(Failure::Reported)
    }

    /// Every file that was read.
    pub(super) fn inputs(&self) -> Vec<PathBuf> {
        [self.sources.as_slice(), &self.pictures].concat()
    }

    pub(super) fn note_guesses(&self, others: &[PathBuf]) {
        let mut paths = [self.sources.as_slice(), others].concat();
        let mut seen = std::collections::HashSet::new();
        paths.retain(|path| seen.insert(path.clone()));
        faults::note_guesses(&paths);
    }

    /// A file that is named after the first input, and lies beside it. `ending` follows the stem.
    pub(super) fn beside(&self, ending: &str) -> PathBuf {
        let name = self.first.stem() + ending;
        match &self.first {
            Input::File(path) => files::as_named(path).with_file_name(name),
            Input::Shipped { .. } => Path::new(&name).to_owned(),
        }
    }
}
