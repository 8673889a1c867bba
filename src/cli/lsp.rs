//! `holotable lsp`: the language server, with each folder's project kept up to date.

use crate::diagnostics::FileFindings;
use crate::disk::files;
use crate::failure::{Failure, Fallible};
use crate::finding::{Kind, Span};
use crate::ide::AnyDocument;
use crate::limits;
use crate::lsp::{self, Checked, Language, Projects, Search};
use crate::model::SourceFile;
use crate::project::{LoadedCampaign, LoadedMission, Project, campaign, text};
use std::collections::HashMap;
use std::convert::Infallible;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Talk over standard input and output, as it always does; some editors pass this
    #[arg(long)]
    stdio: bool,
}

pub(crate) fn run(_: &Arguments) -> Fallible {
    // The protocol asks for exit code 1 if the editor leaves without `shutdown`.
    if lsp::serve(&mut Folders::default())? {
        Ok(())
    } else {
        Err(Failure::Reported)
    }
}

/// When a file was last changed, and its size. It is `None` for a file that does not exist.
type Stamp = Option<(SystemTime, u64)>;
type Stamps = Vec<(PathBuf, Stamp)>;

/// The project of each folder that has an open document.
#[derive(Default)]
struct Folders(HashMap<PathBuf, WatchedProject>);

/// A folder's project as it was last read, with the stamps that show whether it has changed since.
struct WatchedProject {
    project: Arc<Project>,
    stamps: Stamps,
    /// The files that the folder's open campaigns name.
    missions: HashMap<PathBuf, Stamp>,
}

impl WatchedProject {
    /// The stamps are taken first, so that a change during the reading is not missed. Packs that are not among
    /// `known_packs` therefore count as changed once.
    fn new(folder: &Path, known_packs: &[PathBuf]) -> Self {
        let stamps = stamps(folder, known_packs);
        let settings = crate::disk::find_settings(folder);
        let project = crate::disk::read_project(settings.as_deref()).unwrap_or_else(|failure| {
            let faults = vec![unreadable(&settings.unwrap_or_default(), failure)];
            Project {
                faults,
                ..Project::with_packs(Vec::new())
            }
        });
        Self {
            project: Arc::new(project),
            stamps,
            missions: HashMap::new(),
        }
    }
}

fn unreadable(path: &Path, failure: Failure) -> FileFindings {
    let message = match failure {
        Failure::Usage { message, .. } => message,
        _ => "this file cannot be read".to_owned(),
    };
    text::unreadable(path.display().to_string(), Kind::Syntax.at(Span::default(), message))
}

fn stamp(path: &Path) -> Stamp {
    let known = path.metadata().ok()?;
    Some((known.modified().ok()?, known.len()))
}

fn stamps(folder: &Path, packs: &[PathBuf]) -> Stamps {
    let packs = packs
        .iter()
        .flat_map(|pack| files::files_under(pack, "toml").unwrap_or_default());
    crate::disk::find_settings(folder)
        .into_iter()
        .chain(packs)
        .map(|path| (path.clone(), stamp(&path)))
        .collect()
}

impl Folders {
    fn project(&mut self, folder: Option<&Path>) -> Arc<Project> {
        let Some(folder) = folder else {
            return Arc::new(Project::with_packs(Vec::new()));
        };
        let watched = self.0.entry(folder.to_owned());
        Arc::clone(&watched.or_insert_with(|| WatchedProject::new(folder, &[])).project)
    }

    /// Loads a campaign from its text. Its missions are read from the disk, and watched from now on.
    fn campaign(&mut self, folder: Option<&Path>, text: &str, project: Arc<Project>) -> LoadedCampaign {
        let path_of = |name: &str| Some(folder?.join(name));
        if let Some(watched) = folder.and_then(|folder| self.0.get_mut(folder)) {
            for path in campaign::mission_files(text).iter().filter_map(|name| path_of(name)) {
                let path = files::in_any_case(&path).unwrap_or(path);
                watched.missions.entry(path).or_insert_with_key(|path| stamp(path));
            }
        }

        let read_beside = |name: &str| {
            let path = files::in_any_case(&path_of(name)?)?;
            let source = files::read_source(&path, limits::SOURCE_BYTES);
            Some(source.unwrap_or_else(|failure| unreadable(&path, failure)))
        };
        let source = text::readable(String::new(), text.to_owned());
        let read_beside = |name: &str| Ok::<_, Infallible>(read_beside(name));
        let Ok(loaded) = LoadedCampaign::new(source, project, Some(&read_beside));
        loaded.checked()
    }
}

fn mission_document(text: &str, project: Arc<Project>) -> (AnyDocument, Search) {
    let file = SourceFile {
        name: String::new(),
        text: text.to_owned().into(),
    };
    let loaded = LoadedMission::new(file, Arc::clone(&project));
    let search = if loaded.awaits_search() {
        search_of(loaded.report.file.clone(), project)
    } else {
        Search::Over
    };

    (loaded.into_document(), search)
}

/// Prepares the search for a win. It compiles the text again, since the document keeps its own mission for the editor's
/// requests.
fn search_of(file: SourceFile, project: Arc<Project>) -> Search {
    Search::Due(Box::new(move || LoadedMission::new(file, project).searched_findings()))
}

impl Projects for Folders {
    fn check(&mut self, folder: Option<&Path>, language: Language, text: &str) -> Checked {
        let project = self.project(folder);
        let faults = project.faults.clone();

        let (document, search) = match language {
            Language::Mission => mission_document(text, project),
            Language::Campaign => (self.campaign(folder, text, project).into_document(), Search::Over),
        };
        Checked {
            document,
            faults,
            search,
        }
    }

    fn refresh(&mut self, folders: &[&Path]) -> bool {
        self.0.retain(|folder, _| folders.contains(&folder.as_path()));
        let mut changed = false;
        for (folder, watched) in &mut self.0 {
            if stamps(folder, &watched.project.pack_paths) != watched.stamps {
                *watched = WatchedProject::new(folder, &watched.project.pack_paths);
                changed = true;
            }
            if watched.missions.iter().any(|(path, before)| stamp(path) != *before) {
                watched.missions.clear();
                changed = true;
            }
        }
        changed
    }
}
