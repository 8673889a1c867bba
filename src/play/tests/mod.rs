//! Tests of whole sessions, and the helpers that they share.

mod memory;
mod odds;
mod saves;
mod secrets;

use super::{NoStore, Session, SessionSetup};
use crate::compile::Library;
use crate::engine::{Choice, Lineup, random_below};
use crate::model::SourceFile;
use crate::project::{LoadedMission, Project};
use crate::stored::Who;
use rand_pcg::Pcg64Mcg;
use std::sync::Arc;

const EVERY_STATE: &str = include_str!("../../../tests/fixtures/every-state.mission");

fn load(source: &str, library: Arc<Library>) -> LoadedMission {
    let file = SourceFile {
        name: "test.mission".to_owned(),
        text: source.to_owned().into(),
    };
    let loaded = LoadedMission::new(file, Arc::new(Project::of(library)));
    assert!(loaded.compiles, "{source}\n{:?}", loaded.report.findings);
    loaded
}

fn usual_lineup(loaded: &LoadedMission) -> Lineup {
    let mission = &loaded.mission;
    if mission.has_armies {
        return Lineup::of_armies(crate::army::defaults(&mission.catalog));
    }
    Lineup::new(mission, &Lineup::legal_party(mission), None)
}

fn open_session(loaded: &LoadedMission, lineup: Lineup, seed: u64, who: [Who; 2]) -> Session {
    let (source, library) = (loaded.report.file.text.to_string(), loaded.project.library.clone());
    Session::new(
        SessionSetup {
            source,
            library,
            lineup,
            seed,
            who,
            author: false,
        },
        Box::new(NoStore),
    )
    .unwrap()
}

fn any_of(options: &[Choice], rng: &mut Pcg64Mcg) -> Choice {
    options[random_below(rng, options.len())]
}
