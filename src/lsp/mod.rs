//! The language server: the protocol and the loop. `ide` works out the answers.

mod convert;
mod requests;
mod search;
mod server;
mod support;
mod text;
mod uri;
mod wire;

pub(crate) use search::Search;
pub(crate) use server::serve;

use crate::diagnostics::FileFindings;
use crate::ide::AnyDocument;
use std::path::Path;

/// A text as `holotable check` sees it.
pub(crate) struct Checked {
    pub document: AnyDocument,
    /// What is wrong with the project's settings and packs. Each is named by its path.
    pub faults: Vec<FileFindings>,
    /// The search for a win, which may yet change the document's findings.
    pub search: Search,
}

#[derive(Clone, Copy)]
pub(crate) enum Language {
    Mission,
    Campaign,
}

/// The `holotable.toml` files and packs around the open missions. A mission that was never saved has no folder.
pub(crate) trait Projects {
    fn check(&mut self, folder: Option<&Path>, language: Language, text: &str) -> Checked;

    /// Reads again what has changed for these folders, and forgets the others. Returns whether anything had changed.
    fn refresh(&mut self, folders: &[&Path]) -> bool;
}
