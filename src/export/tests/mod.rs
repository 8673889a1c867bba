//! Exports, played through our model of the app's queue.

mod logic;
mod routes;
mod rules;
mod table;

use crate::ic2;
use crate::model::SourceFile;
use crate::project::{LoadedMission, Project, shipped};
use std::sync::Arc;

fn load(text: &str) -> LoadedMission {
    let file = SourceFile {
        name: "a.mission".to_owned(),
        text: text.to_owned().into(),
    };
    let loaded = LoadedMission::new(file, Arc::new(Project::with_packs(Vec::new())));
    assert!(loaded.compiles, "{:?}\n{text}", loaded.report.findings);
    loaded
}

fn json_of(loaded: &LoadedMission) -> String {
    String::from_utf8(super::mission(loaded).unwrap().bytes).unwrap()
}

fn export(text: &str) -> ic2::Mission {
    ic2::read(&json_of(&load(text))).unwrap()
}

/// The shipped missions, and the adaptations of published ones if they lie beside the repository.
fn whole_missions() -> Vec<LoadedMission> {
    let own = shipped::SHIPPED.iter().chain(shipped::CAMPAIGN_MISSIONS);
    let mut all: Vec<LoadedMission> = own.map(|(_, text)| load(text)).collect();
    let published = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/cases/published"));
    for file in published.into_iter().flatten() {
        all.push(load(&std::fs::read_to_string(file.unwrap().path()).unwrap()));
    }
    all
}

#[test]
fn check_finds_nothing_in_an_export() {
    for loaded in whole_missions() {
        let findings = ic2::findings(&json_of(&loaded), &loaded.mission.catalog);
        let findings: Vec<_> = findings
            .iter()
            .map(|it| format!("{}: {}", it.kind.name(), it.message))
            .collect();
        assert_eq!(findings, [""; 0], "{}", loaded.mission.title);
    }
}

#[test]
fn tiles_and_doors_lie_where_they_did() {
    for loaded in whole_missions() {
        let (map, app) = (&loaded.mission.map, ic2::read(&json_of(&loaded)).unwrap());
        let geometry = ic2::Geometry::of(&app, &loaded.mission.catalog);
        let coords = |spaces: &mut dyn Iterator<Item = crate::board::SpaceId>| {
            let grid = &map.board.grid;
            let all = || grid.spaces().map(|it| grid.coord(it));
            let (left, top) = (all().map(|it| it.x).min().unwrap(), all().map(|it| it.y).min().unwrap());
            spaces
                .map(|it| grid.coord(it).offset(-left, -top))
                .collect::<std::collections::BTreeSet<_>>()
        };

        for tile in &map.tiles {
            let spaces = coords(&mut crate::model::spaces_in(&tile.spaces));
            let is_it =
                |it: &ic2::PlacedTile| it.quarter_turns == tile.turns && it.shape().unwrap().spaces.keys().eq(&spaces);
            assert!(
                geometry.tiles.iter().any(is_it),
                "{} in {}",
                tile.label(),
                loaded.mission.title
            );
        }
        for door in map.objects_of(crate::model::Sort::Door) {
            let spaces = coords(&mut map.object(door).spaces.iter().copied());
            assert!(
                geometry
                    .places
                    .iter()
                    .any(|it| it.spaces().collect::<std::collections::BTreeSet<_>>() == spaces)
            );
        }
    }
}

#[test]
fn an_edit_keeps_the_ids_of_all_that_it_does_not_touch() {
    let text = shipped::named(shipped::SHIPPED, "shell-game").unwrap().1;
    let edited = text.replace(
        "secret flag",
        "// New.\nevent \"Early\" when round 1 ends { say \"Hm.\" }\nsecret flag",
    );
    let (before, after) = (export(text), export(&edited));
    assert_eq!(json_of(&load(text)), json_of(&load(text)));

    assert!(before.entities.iter().all(|it| {
        after
            .entity(it.guid)
            .is_some_and(|id| after[id].name.text == it.name.text)
    }));
    let stories = before
        .events
        .iter()
        .filter(|it| it.name.starts_with("The Plates") || it.name.starts_with("End of Mission"));
    assert!(stories.clone().count() > 5);
    for event in stories {
        assert_eq!(after[after.event(event.guid).unwrap()].name.text, event.name.text);
    }
}
