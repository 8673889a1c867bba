//! The studio's readers, for the fuzzer in `fuzz/`. A fault is a panic. A refusal is none.

use crate::studio::Studio;
use base64::prelude::*;
use serde_json::{Value, json};

fn ask(studio: &mut Studio, name: &str, request: &Value) -> Option<Value> {
    serde_json::from_str(&studio.answer(name, &request.to_string()).ok()?).ok()
}

/// A studio with the files that were opened, each of which has been analysed.
fn studio_with(files: &Value) -> Option<Studio> {
    let mut studio = Studio::default();
    ask(&mut studio, "update", &json!({ "changed": files, "removed": [] }))?;
    for file in files.as_array()?.iter().take(4) {
        ask(&mut studio, "analyse", &file["path"]);
    }
    Some(studio)
}

/// Opens a zip.
pub fn zip(data: &[u8]) -> Option<()> {
    let zip = super::fuzz::zipped(data)?;
    let upload = json!([{ "path": "a.zip", "base64": BASE64_STANDARD.encode(zip) }]);
    let opened = ask(&mut Studio::default(), "open", &upload)?;
    studio_with(&opened["files"]).map(drop)
}

/// Opens a link. JSON is first made into one, since few changes to a link leave it whole.
pub fn link(text: &str) -> Option<()> {
    let link = if text.starts_with('{') {
        crate::studio::link::fragment(text).ok()?
    } else {
        text.to_owned()
    };
    let opened = ask(&mut Studio::default(), "open_link", &json!(link))?;
    studio_with(&opened["files"]).map(drop)
}

/// Asks about a mission, sound or not, as the panes do, and makes each gesture at one place in it.
pub fn panes(text: &str) -> Option<()> {
    let path = "a.mission";
    let mut studio = studio_with(&json!([{ "path": path, "kind": "mission", "content": text }]))?;
    ask(&mut studio, "rules", &json!(path));

    let sum: usize = text.bytes().map(usize::from).sum();
    let map = text.find("map").unwrap_or(0);
    let cursor = json!({ "path": path, "offset": map + sum % 400 });
    let space = json!({ "x": sum % 13, "y": sum % 7 });
    ask(&mut studio, "sight", &json!({ "path": path, "from": space }));
    ask(&mut studio, "snaps", &json!({ "cursor": cursor }));
    for request in ["complete", "hover", "fixes"] {
        ask(&mut studio, request, &cursor);
    }

    for gesture in [
        json!({ "do": "move", "by": { "x": -3, "y": sum % 3 } }),
        json!({ "do": "turn" }),
        json!({ "do": "flip" }),
        json!({ "do": "remove" }),
        json!({ "do": "name", "name": "fuzzed" }),
    ] {
        ask(&mut studio, "gesture", &json!({ "cursor": cursor, "gesture": gesture }));
    }
    Some(())
}
