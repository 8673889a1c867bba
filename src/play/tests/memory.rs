//! A session frees each mission that it compiles. A mission holds a count on its catalogue, which shows how many live.

use super::{load, open_session, usual_lineup};
use crate::compile::Library;
use crate::stored::Who;
use std::sync::Arc;

const TUTORIAL: &str = include_str!("../../../missions/tutorial.mission");

/// A library for one test alone, since other tests share the stock library.
fn own_library() -> Arc<Library> {
    Arc::new(Library::with_packs(Vec::new()))
}

#[test]
fn dropped_sessions_free_their_missions_and_cards() {
    let library = own_library();
    let catalog = Arc::downgrade(&library.catalog);
    let compiled_cards = Arc::downgrade(&library.compiled_cards);
    let loaded = load(TUTORIAL, library);
    let before = catalog.strong_count();

    for seed in 0..3 {
        let mut session = open_session(&loaded, usual_lineup(&loaded), seed, [Who::Human, Who::Bot]);
        while session.play_on().unwrap() {}
        assert_eq!(catalog.strong_count(), before + 1);

        drop(session);
        assert_eq!(catalog.strong_count(), before);
    }

    drop(loaded);
    assert_eq!((catalog.strong_count(), compiled_cards.strong_count()), (0, 0));
}

#[test]
fn effects_undo_and_loading_leave_a_session_with_one_mission() {
    let library = own_library();
    let catalog = Arc::downgrade(&library.catalog);
    let loaded = load(TUTORIAL, library);
    let before = catalog.strong_count();
    let open = || open_session(&loaded, usual_lineup(&loaded), 1, [Who::Human; 2]);

    let mut session = open();
    while session.game().activation().is_none() {
        session.choose(session.hint().unwrap().first).unwrap();
    }
    for _ in 0..3 {
        session.run_effect("say \"Again.\"").unwrap();
    }
    session.run_effect("no such effect").unwrap_err();
    session.undo().unwrap();
    assert_eq!(catalog.strong_count(), before + 1);

    let mut resumed = open();
    resumed.resume(&session.record()).unwrap();
    assert_eq!(resumed.history.effects().len(), 2);
    assert_eq!(catalog.strong_count(), before + 2);

    drop((session, resumed));
    assert_eq!(catalog.strong_count(), before);
}
