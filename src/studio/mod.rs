//! All that the page in `studio/` asks of the core, as requests and answers in JSON. It is no part of the public face.
//!
//! Each of the page's workers has a [`Studio`], and is told of a project's files before it is asked about them. Offsets
//! count UTF-16 units, as JavaScript's do.

mod balancing;
mod board;
mod files;
mod findings;
pub(crate) mod link;
mod map;
mod opening;
mod palette;
mod positions;
mod printing;
mod replay;
mod rules;
mod saving;
mod shares;
mod starting;
mod table;
#[cfg(test)]
mod tests;
#[cfg(feature = "studio")]
mod web;
mod workspace;
mod writing;

use crate::Error;
use crate::failure::{Failure, Fallible};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A project's files, and whatever is under way with them.
#[derive(Default)]
pub struct Studio {
    workspace: workspace::Workspace,
    table: Option<table::Table>,
    inquiry: Option<balancing::Inquiry>,
    drafts: shares::Drafts,
}

/// Declares each request: the function that answers it, and the TypeScript for what goes in and comes out.
macro_rules! requests {
    ($($module:ident :: $name:ident ($request:literal) -> $answer:literal;)+) => {
        impl Studio {
            /// Answers the request of this name. The error is for the author to read.
            pub fn answer(&mut self, name: &str, request: &str) -> Result<String, Error> {
                let answer = match name {
                    $(stringify!($name) => in_json(request, |request| $module::$name(self, request)),)+
                    _ => Err(refusal(format!("there is no request `{name}`"))),
                };
                answer.map_err(Error::of)
            }
        }

        #[cfg(feature = "studio")]
        #[wasm_bindgen::prelude::wasm_bindgen(typescript_custom_section)]
        const REQUESTS: &str = concat!(
            "export interface Requests {\n",
            $(stringify!($name), ": [", $request, ", ", $answer, "];\n",)+
            "}"
        );
    };
}

requests! {
    workspace::update("Update") -> "null";

    starting::starters("null") -> "StarterCard[]";
    starting::start("Start") -> "ProjectFile[]";
    opening::open("Upload[]") -> "Opened";
    opening::open_link("string") -> "Opened";
    saving::link("string") -> "string";
    saving::download("DownloadRequest") -> "Download";
    printing::print("PrintRequest") -> "string";

    findings::analyse("string") -> "Analysis";
    findings::search("string") -> "Problem[]";
    writing::complete("Cursor") -> "Offer[]";
    writing::hover("Cursor") -> "Tip | null";
    writing::fixes("Cursor") -> "Repair[]";
    writing::rename_target("Cursor") -> "Range";
    writing::rename("Renaming") -> "TextEdit[]";
    writing::format("string") -> "TextEdit[]";

    map::gesture("GestureRequest") -> "Rewrite";
    map::snaps("SnapRequest") -> "Snaps";
    map::sight("SightRequest") -> "SightMark[]";
    palette::palette("string") -> "Palette";
    palette::faces("FacesRequest") -> "FacePicture[]";
    palette::set_boxes("BoxesRequest") -> "ProjectFile";
    rules::rules("string") -> "RulesPage";
    rules::draft_rule("FormRequest") -> "RuleDraft";

    table::new_game("NewGame") -> "TableView";
    table::load_game("string") -> "TableView";
    table::save_game("null") -> "string";
    table::play("Move") -> "TableView";
    table::table_sight("Coord") -> "SightMark[]";
    replay::replay("ReplayRequest") -> "Replay";

    balancing::inquire("InquiryRequest") -> "Progress";
    balancing::deliver("string") -> "Progress";
    shares::play_share("ShareRequest") -> "string";
}

fn in_json<R: DeserializeOwned, A: Serialize>(
    request: &str,
    answer: impl FnOnce(R) -> Fallible<A>,
) -> Fallible<String> {
    let request = serde_json::from_str(request).map_err(|why| refusal(format!("the request is damaged: {why}")))?;
    serde_json::to_string(&answer(request)?).map_err(|why| refusal(why.to_string()))
}

fn refusal(message: impl Into<String>) -> Failure {
    Failure::usage(message, "")
}

fn refusal_of(finding: &crate::finding::Finding) -> Failure {
    Failure::usage(&finding.message, &finding.help)
}
