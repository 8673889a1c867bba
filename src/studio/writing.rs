//! What the editor asks at its cursor. `ide` has the answers.

use super::positions::{Positions, Range, TextEdit};
use super::{Studio, refusal};
use crate::failure::Fallible;
use crate::finding::Span;
use crate::ide::{self, AnyDocument, CompletionKind, Document};
use crate::model::SourceFile;
use crate::project::LoadedMission;
use std::sync::Arc;

#[derive(serde::Deserialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct Cursor {
    pub path: String,
    pub offset: u32,
}

impl Studio {
    /// Calls `answer` with a file's document, and the way between its offsets and the editor's.
    pub(super) fn with_document<T>(
        &self,
        path: &str,
        answer: impl FnOnce(&AnyDocument, &Positions) -> Fallible<T>,
    ) -> Fallible<T> {
        let document = self.workspace.document(path)?;
        let positions = Positions::new(&self.workspace.file(path)?.content, document.source());
        answer(&document, &positions)
    }

    pub(super) fn with_mission<T>(
        &self,
        path: &str,
        answer: impl FnOnce(&Document, &Positions) -> Fallible<T>,
    ) -> Fallible<T> {
        self.with_document(path, |document, positions| match document {
            AnyDocument::Mission(document) => answer(document, positions),
            AnyDocument::Campaign(_) => Err(refusal("that works only in a mission")),
        })
    }
}

#[derive(serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct Offer {
    label: String,
    /// One of the kinds that CodeMirror has an icon for.
    icon: &'static str,
    detail: Option<String>,
    edit: TextEdit,
}

pub(super) fn complete(studio: &mut Studio, cursor: Cursor) -> Fallible<Vec<Offer>> {
    studio.with_document(&cursor.path, |document, positions| {
        let completions = document.completions(positions.in_source(cursor.offset));
        let offers = completions.into_iter().map(|completion| Offer {
            icon: match completion.kind {
                CompletionKind::Keyword => "keyword",
                CompletionKind::Name => "variable",
                CompletionKind::Title => "text",
                CompletionKind::Card | CompletionKind::Tile => "class",
                CompletionKind::BuiltIn | CompletionKind::ListedWord => "constant",
            },
            edit: positions.edit(&completion.edit),
            label: completion.label,
            detail: completion.detail,
        });
        Ok(offers.collect())
    })
}

#[derive(serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct Tip {
    range: Range,
    text: String,
}

pub(super) fn hover(studio: &mut Studio, cursor: Cursor) -> Fallible<Option<Tip>> {
    studio.with_document(&cursor.path, |document, positions| {
        let hover = document.hover(positions.in_source(cursor.offset));
        Ok(hover.map(|hover| Tip {
            range: positions.range(hover.span),
            text: hover.plain_text(),
        }))
    })
}

#[derive(serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct Repair {
    /// The name of the finding that it is for, and where that starts.
    finding: (&'static str, u32),
    title: String,
    edit: TextEdit,
}

/// The fixes for the findings at the cursor.
pub(super) fn fixes(studio: &mut Studio, cursor: Cursor) -> Fallible<Vec<Repair>> {
    let project = studio.workspace.project(&cursor.path);
    studio.with_document(&cursor.path, |document, positions| {
        let check = |text: &str| {
            let file = SourceFile {
                name: cursor.path.clone(),
                text: text.to_owned().into(),
            };
            match document {
                AnyDocument::Mission(_) => LoadedMission::new(file, Arc::clone(&project)).report.findings,
                AnyDocument::Campaign(_) => document.findings().to_vec(),
            }
        };

        let offset = positions.in_source(cursor.offset);
        let fixes = ide::quick_fixes(document, Span::new(offset, offset), check);
        let repairs = fixes.into_iter().map(|fix| Repair {
            finding: (fix.finding.kind.name(), positions.range(fix.finding.span).from),
            edit: positions.edit(&fix.edit),
            title: fix.title,
        });
        Ok(repairs.collect())
    })
}

pub(super) fn rename_target(studio: &mut Studio, cursor: Cursor) -> Fallible<Range> {
    studio.with_mission(&cursor.path, |document, positions| {
        let target = ide::rename_target(document, positions.in_source(cursor.offset));
        Ok(positions.range(target.map_err(|why| refusal(why.to_string()))?.span))
    })
}

#[derive(serde::Deserialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct Renaming {
    cursor: Cursor,
    name: String,
}

pub(super) fn rename(studio: &mut Studio, Renaming { cursor, name }: Renaming) -> Fallible<Vec<TextEdit>> {
    studio.with_mission(&cursor.path, |document, positions| {
        let edits = ide::rename(document, positions.in_source(cursor.offset), &name);
        Ok(positions.edits(&edits.map_err(|why| refusal(why.to_string()))?))
    })
}

pub(super) fn format(studio: &mut Studio, path: String) -> Fallible<Vec<TextEdit>> {
    studio.with_document(&path, |document, positions| {
        let edits = ide::format(document).ok_or_else(|| refusal("mend the lines that cannot be read first"))?;
        Ok(positions.edits_to(&ide::edited(document.source(), &edits)))
    })
}
