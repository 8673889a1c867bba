//! What an editor offers, as plain functions of a [`Document`] and a byte offset. `docs/editors.md` describes each.
//!
//! Nothing here knows of a protocol or of files. `lsp` puts these answers on the wire.

mod campaign;
mod colours;
mod completion;
mod fixes;
mod format;
mod hover;
mod outline;
mod rename;

pub(crate) use campaign::CampaignDocument;
pub(crate) use colours::{Highlight, colours};
pub(crate) use completion::{Completion, CompletionKind};
pub(crate) use fixes::{QuickFix, quick_fixes};
pub(crate) use format::{differences, format};
pub(crate) use hover::Hover;
pub(crate) use outline::{OutlineItem, OutlineKind};
pub(crate) use rename::{RenameError, rename, rename_target, valid_name};

use crate::compile::{self, References};
use crate::finding::{Finding, Span};
use crate::model::Mission;
use std::cell::OnceCell;

/// A mission's text as it now stands, and what `holotable check` makes of it.
pub(crate) struct Document {
    source: String,
    /// The compiled mission. If there are errors, it holds whatever could be read.
    mission: Mission,
    /// Whether every line was understood, whatever the checks then found.
    compiles: bool,
    /// The findings, with the project's levels applied.
    pub findings: Vec<Finding>,
    /// Worked out when first asked for, as most versions of a text are only checked.
    references: OnceCell<References>,
}

impl Document {
    pub(crate) fn new(source: String, mission: Mission, compiles: bool, findings: Vec<Finding>) -> Self {
        Self {
            source,
            mission,
            compiles,
            findings,
            references: OnceCell::new(),
        }
    }

    pub(crate) fn source(&self) -> &str {
        &self.source
    }

    pub(crate) fn mission(&self) -> &Mission {
        &self.mission
    }

    pub(crate) fn references(&self) -> &References {
        self.references
            .get_or_init(|| compile::compile_with_references(&self.source, &self.mission.catalog).1)
    }
}

/// A file that is open in an editor.
pub(crate) enum AnyDocument {
    Mission(Box<Document>),
    Campaign(CampaignDocument),
}

impl AnyDocument {
    pub(crate) fn source(&self) -> &str {
        match self {
            Self::Mission(document) => &document.source,
            Self::Campaign(document) => &document.source,
        }
    }

    pub(crate) fn findings(&self) -> &[Finding] {
        match self {
            Self::Mission(document) => &document.findings,
            Self::Campaign(document) => &document.findings,
        }
    }

    pub(crate) fn set_findings(&mut self, findings: Vec<Finding>) {
        match self {
            Self::Mission(document) => document.findings = findings,
            Self::Campaign(document) => document.findings = findings,
        }
    }

    /// What can be written at the cursor, the likeliest first.
    pub(crate) fn completions(&self, offset: usize) -> Vec<Completion> {
        match self {
            Self::Mission(document) => completion::completions(document, offset),
            Self::Campaign(document) => document.completions(offset),
        }
    }

    pub(crate) fn hover(&self, offset: usize) -> Option<Hover> {
        match self {
            Self::Mission(document) => hover::hover(document, offset),
            Self::Campaign(document) => document.hover(offset),
        }
    }

    pub(crate) fn outline(&self) -> Vec<OutlineItem> {
        match self {
            Self::Mission(document) => outline::outline(document),
            Self::Campaign(document) => document.outline(),
        }
    }

    /// Every declaration and use of the thing under the cursor. Tokens, groups and labels may be declared several times.
    pub(crate) fn occurrences(&self, offset: usize) -> Vec<Occurrence> {
        let occurrence = |span, is_declaration| Occurrence { span, is_declaration };
        match self {
            Self::Mission(document) => {
                let all = document.references();
                let same = all.at(offset).into_iter().flat_map(|reference| all.same_as(reference));
                same.map(|it| occurrence(it.span, it.declares.is_some())).collect()
            }
            Self::Campaign(document) => {
                let titles = document.references(offset).into_iter();
                titles.map(|it| occurrence(it.span, it.is_declaration)).collect()
            }
        }
    }
}

pub(crate) struct Occurrence {
    pub span: Span,
    pub is_declaration: bool,
}

/// The source after some edits, which are in order and do not overlap.
pub(crate) fn edited(source: &str, edits: &[Edit]) -> String {
    let mut result = String::new();
    let mut copied = 0;
    for edit in edits {
        result += &source[copied..edit.span.start as usize];
        result += &edit.text;
        copied = edit.span.end as usize;
    }
    result + &source[copied..]
}

/// `text` takes the place of `span`.
#[derive(Clone, Debug)]
pub(crate) struct Edit {
    pub span: Span,
    pub text: String,
}
