//! The studio as the page sees it: requests in, answers out. `studio/tests/` drives the page itself.

use super::Studio;
use crate::project::{shipped, starters};
use base64::prelude::*;
use serde_json::{Value, json};

const PATH: &str = "a.mission";

fn ask(studio: &mut Studio, name: &str, request: &Value) -> Value {
    let answer = studio.answer(name, &request.to_string());
    serde_json::from_str(&answer.unwrap_or_else(|why| panic!("{name}: {why}"))).unwrap()
}

fn refusal(studio: &mut Studio, name: &str, request: &Value) -> String {
    studio.answer(name, &request.to_string()).unwrap_err().to_string()
}

fn with_files(files: &Value) -> Studio {
    let mut studio = Studio::default();
    ask(&mut studio, "update", &json!({ "changed": files, "removed": [] }));
    studio
}

fn with_mission(text: &str) -> Studio {
    with_files(&json!([{ "path": PATH, "kind": "mission", "content": text }]))
}

fn tutorial() -> &'static str {
    shipped::named(shipped::SHIPPED, "tutorial").unwrap().1
}

fn open(files: &[(&str, &[u8])]) -> Value {
    let upload = |(path, bytes): &(&str, &[u8])| json!({ "path": path, "base64": BASE64_STANDARD.encode(bytes) });
    ask(&mut Studio::default(), "open", &files.iter().map(upload).collect())
}

fn paths(opened: &Value) -> Vec<&str> {
    let files = opened["files"].as_array().unwrap().iter();
    files.map(|file| file["path"].as_str().unwrap()).collect()
}

#[test]
fn every_starter_but_the_empty_one_has_no_finding() {
    let cards = ask(&mut Studio::default(), "starters", &Value::Null);
    let keys = cards
        .as_array()
        .unwrap()
        .iter()
        .filter(|card| card["summary"].is_string());
    for key in keys
        .map(|card| &card["key"])
        .filter(|&key| key != starters::KINDS[0].key)
    {
        let start = json!({ "key": key, "title": "A \"new\" one", "joins": false });
        let files = ask(&mut Studio::default(), "start", &start);

        let mut studio = with_files(&files);
        for file in files.as_array().unwrap() {
            let problems = match file["kind"].as_str() {
                Some("mission") => ask(&mut studio, "search", &file["path"]),
                _ => ask(&mut studio, "analyse", &file["path"])["problems"].take(),
            };
            assert_eq!(problems, json!([]), "{}", file["path"]);
        }
    }
}

#[test]
fn a_finding_is_at_its_place_after_curly_quotes_and_emoji() {
    let text = "mission “🚀 Tür”\nmap { grid \"\"\"\n…\n\"\"\" }\nending “🚀” when nothng is open { rebels win }\n";
    let analysis = ask(&mut with_mission(text), "analyse", &json!(PATH));

    let range = &analysis["problems"][0]["range"];
    let units: Vec<u16> = text.encode_utf16().collect();
    let [from, to] = ["from", "to"].map(|end| range[end].as_u64().unwrap() as usize);
    assert_eq!(String::from_utf16_lossy(&units[from..to]), "nothng");
}

#[test]
fn a_file_opens_the_same_however_it_was_saved() {
    let text = "mission \"Tür zur Höhle\"\n// Über die Brücke müssen größere Truppen kommen.\n";
    let windows = text.replace('\n', "\r\n");
    let utf16: Vec<u8> = ["\u{feff}", &windows]
        .concat()
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let (legacy, ..) = encoding_rs::WINDOWS_1252.encode(&windows);

    for file in [
        ("a.mission", &*utf16),
        ("folder/a.mission.txt", &legacy),
        ("a.txt", text.as_bytes()),
    ] {
        let opened = open(&[file]);
        assert_eq!(
            opened["files"],
            json!([{ "path": PATH, "kind": "mission", "content": text }])
        );
        assert_eq!(opened["name"], "Tür zur Höhle");
    }
}

#[test]
fn what_cannot_be_opened_is_named_and_the_rest_opens() {
    let large = vec![b' '; crate::limits::SOURCE_BYTES + 1];
    let opened = open(&[
        (PATH, tutorial().as_bytes()),
        ("../b.mission", b"mission \"B\""),
        ("c.mission", &large),
        ("d.docx", b"PK"),
        ("e.zip", b"PK"),
        ("f.holo", b"{"),
        ("g.json", b"[]"),
    ]);
    assert_eq!(paths(&opened), [PATH]);
    assert_eq!(opened["notes"][0]["lines"].as_array().unwrap().len(), 6, "{opened}");
}

#[test]
fn every_stored_bundle_opens_whole_and_comes_back_from_a_zip() {
    let bundles: [&[u8]; 3] = [
        include_bytes!("../../tests/fixtures/version-1.holo"),
        include_bytes!("../../tests/fixtures/version-2.holo"),
        include_bytes!("../../tests/fixtures/campaign-1.holo"),
    ];
    for bundle in bundles {
        let opened = open(&[("old.holo", bundle)]);
        assert_eq!(opened["notes"], json!([]));

        let mut studio = with_files(&opened["files"]);
        let request = json!({ "path": paths(&opened)[0], "booklet": null, "for_rebels": false, "on_letter": false, "with_cards": true });
        let page = ask(&mut studio, "print", &request);
        let has_pictures = String::from_utf8_lossy(bundle).contains("base64");
        assert_eq!(page.as_str().unwrap().contains("data:image/"), has_pictures);

        let zip = ask(&mut studio, "download", &json!({ "as": "zip", "name": "Old" }));
        let again = open(&[(
            "old.zip",
            &BASE64_STANDARD.decode(zip["base64"].as_str().unwrap()).unwrap(),
        )]);
        let files = again["files"].as_array().unwrap();
        assert_eq!(files.len(), paths(&opened).len());
        assert!(
            opened["files"]
                .as_array()
                .unwrap()
                .iter()
                .all(|file| files.contains(file))
        );
    }
}

#[test]
fn a_link_carries_a_mission_and_a_damaged_one_says_so() {
    let mut studio = with_mission(tutorial());
    let fragment = ask(&mut studio, "link", &json!(PATH)).as_str().unwrap().to_owned();

    let (start, end) = fragment.split_at(70);
    let opened = ask(
        &mut studio,
        "open_link",
        &json!(format!("file:///a.html#{start}\r\n {end}")),
    );
    assert_eq!(opened["files"][0]["content"], tutorial());

    assert!(refusal(&mut studio, "open_link", &json!(start)).starts_with("this link is cut short"));
    assert!(refusal(&mut studio, "open_link", &json!("#holo2=abc")).starts_with("a newer Holotable"));
}

#[test]
fn a_link_of_version_1_opens() {
    let link = include_str!("../../tests/fixtures/link-1.txt");
    let opened = ask(&mut Studio::default(), "open_link", &json!(link));
    assert_eq!(
        paths(&opened),
        ["old-link.mission", "pack-1/cards.toml", "holotable.toml"]
    );
}

/// Plays each order in shares of this size, the last share first.
fn conclusion(studio: &mut Studio, question: &str, share: u64) -> Value {
    let mut progress = ask(
        studio,
        "inquire",
        &json!({ "path": PATH, "question": question, "games": 12 }),
    );
    while let Value::Object(order) = progress["order"].take() {
        let games = order["games"].as_u64().unwrap();
        for from in (0..games.div_ceil(share)).rev().map(|number| number * share) {
            let request = json!({ "path": PATH, "work": order["work"], "from": from, "to": games.min(from + share) });
            let played = ask(studio, "play_share", &request);
            progress = ask(studio, "deliver", &played);
        }
    }
    progress["verdict"].take()
}

#[test]
fn how_games_are_shared_out_changes_no_answer() {
    let mut studio = with_mission(tutorial());
    for question in ["assess", "simulate"] {
        let whole = conclusion(&mut studio, question, 1000);
        assert_eq!(whole["games"], json!([12, 12]));
        assert_eq!(conclusion(&mut studio, question, 5), whole);
    }
}

#[test]
fn a_replay_ends_as_the_simulated_game_did() {
    let mut studio = with_mission(starters::KINDS[2].text);
    let verdict = conclusion(&mut studio, "assess", 1000);
    let examples = verdict["examples"].as_array().unwrap();
    assert!(examples.len() > 1);

    for example in examples {
        let (ending, rest) = example[0].as_str().unwrap().split_once(" in ").unwrap();
        let replay = ask(&mut studio, "replay", &json!({ "path": PATH, "game": example[1] }));
        let end = replay["summary"][1].as_str().unwrap();
        assert!(end.contains(ending.trim_matches(['“', '”'])), "{end}");
        assert!(end.contains(rest.split(',').next().unwrap()), "{end}");
    }
}

#[test]
fn the_rebels_are_shown_nothing_that_is_concealed() {
    let text = starters::KINDS[1]
        .text
        .replace("  crate at F10", "  neutral token ambush at F10 concealed");
    let mut studio = with_mission(&text);
    let mut table = |author: bool| {
        let game = json!({
            "path": PATH, "seed": 1, "rebels": "human", "imperial": "bot", "heroes": [], "threat_level": null,
            "armies": [null, null], "author": author,
        });
        ask(&mut studio, "new_game", &game);
        let view = ask(&mut studio, "play", &json!({ "do": "advance", "hurry": true }));
        let secrets = ask(&mut studio, "play", &json!({ "do": "type", "line": "secrets" }));
        format!("{view}{secrets}")
    };
    assert!(!table(false).contains("ambush"));
    assert!(table(true).contains("ambush"));
}
