//! What the fuzzer in `fuzz/` runs, where no command serves. A fault is a panic.

use crate::archive::{self, Entry};
use crate::bots::{Player, Strategy};
use crate::compile::{self, Library};
use crate::diagnostics::{self, FileFindings};
use crate::engine::{CardIndex, Game, Lineup, RuleIndex};
use crate::finding::{Finding, Kind};
use crate::model::{Mission, Side, SourceFile};
use crate::narration;
use crate::play::{NoStore, Session, SessionSetup};
use crate::stored::Who;
use crate::terminal::{LineByLine, Streams};
use crate::{check, syntax};
use std::sync::Arc;

/// The most decisions that are played of one game, which is enough for a few rounds.
const DECISIONS: usize = 400;

/// The input as a zip. A checksum stops most changed zips at the door, so other input is zipped here, as names and
/// contents parted by `\0`.
pub fn zipped(data: &[u8]) -> Option<Vec<u8>> {
    if data.starts_with(b"PK") {
        return Some(data.to_vec());
    }

    let parts: Vec<&[u8]> = data.split(|&byte| byte == 0).collect();
    let entries = parts.chunks_exact(2).map(|pair| Entry {
        name: String::from_utf8_lossy(pair[0]).into_owned(),
        bytes: pair[1].to_vec(),
    });
    archive::write(&entries.collect::<Vec<_>>()).ok()
}

/// Checks a mission, with a pack if one is given, and plays it if it compiles. Returns whether it was played.
pub fn mission(source: &str, pack: Option<&str>) -> bool {
    let file = |text: &str| SourceFile {
        name: "fuzzed".to_owned(),
        text: text.to_owned().into(),
    };
    let library = pack.map_or_else(Library::stock, |pack| Arc::new(Library::with_packs(vec![file(pack)])));
    for (index, finding) in &library.findings {
        draw(library.catalog.files[*index].clone(), vec![finding.clone()]);
    }
    if !library.findings.is_empty() {
        return false;
    }

    let compiled = compile::compile(source, &library.catalog);
    draw(file(source), check::findings(source, &compiled, None));
    if compiled.findings.iter().any(Finding::is_error) {
        return false;
    }

    if let Err(refusal) = syntax::format(source) {
        assert!(
            refusal.iter().all(|finding| finding.kind == Kind::Limit),
            "it cannot be formatted: {refusal:?}"
        );
    }
    play(&compiled.mission, &library, source.len() as u64);
    true
}

/// Draws the first few findings, as `check` would.
fn draw(file: SourceFile, findings: Vec<Finding>) {
    let report = FileFindings { file, findings };
    let lines = report.lines();
    for finding in report.findings.iter().take(3) {
        assert!(
            report.file.text.get(finding.span.range()).is_some(),
            "it points outside its file: {finding:?}"
        );
        diagnostics::diagnostic(&lines, finding);
    }
}

fn play(mission: &Mission, library: &Library, seed: u64) {
    let card_index = CardIndex::new(library);
    let rule_index = RuleIndex::new(mission, &card_index);
    let lineup = Lineup::new(mission, &Lineup::legal_party(mission), None);
    let mut game = Game::new(&rule_index, &lineup, seed, true);

    // Now and then a bot plays one side, as it reads the mission too.
    let strategy = |side: Side| {
        if seed % 16 == side as u64 {
            Strategy::Bot
        } else {
            Strategy::Random
        }
    };
    let mut players = Side::PLAYERS.map(|side| Player::new(strategy(side), side, seed));

    for _ in 0..DECISIONS {
        let Some(side) = game.decision().and_then(|decision| decision.side) else {
            break;
        };
        let played = players[side.player() as usize].play(&mut game);
        assert!(played.is_ok(), "a choice on offer was refused: {played:?}");

        let reports = game.take_reports();
        narration::narrate(&game.full_view(), &reports);
        let reports = game.take_public_reports();
        narration::narrate(&game.view(game.public_side()), &reports);
    }
}

/// Types at the prompt of a game between two people, in author mode.
pub fn prompt(source: &str, typed: &[u8]) {
    let library = Library::stock();
    let mission = compile::compile(source, &library.catalog).mission;
    let lineup = Lineup::new(&mission, &Lineup::legal_party(&mission), None);
    let setup = SessionSetup {
        source: source.to_owned(),
        library,
        lineup,
        seed: 1,
        who: [Who::Human; 2],
        author: true,
    };
    let played = play_typed(setup, typed).map_err(|error| error.to_string());
    assert_eq!(played, Ok(()));
}

fn play_typed(setup: SessionSetup, mut typed: &[u8]) -> Result<(), Box<dyn std::error::Error>> {
    let mut session = Session::new(setup, Box::new(NoStore)).map_err(|error| error.to_string())?;
    let streams = Streams {
        input: &mut typed,
        output: &mut std::io::sink(),
        wipe: None,
        ascii: false,
    };
    Ok(LineByLine::new(&mut session, streams).run()?)
}
