//! What the server offers, and how each request about a document is put to `ide`.

use super::support::ClientSupport;
use super::text::Text;
use super::{Language, Projects, convert, uri};
use crate::ide::{self, AnyDocument, Document, Occurrence, RenameError};
use lsp_server::{ErrorCode, ResponseError};
use lsp_types::request::{
    CodeActionRequest, Completion, DocumentHighlightRequest, DocumentSymbolRequest, Formatting, GotoDefinition,
    HoverRequest, PrepareRenameRequest, References, Rename, Request,
};
use lsp_types::{
    CodeActionKind, CodeActionOptions, CodeActionParams, CompletionOptions, DocumentHighlight, ExecuteCommandOptions,
    Hover, HoverContents, Location, MarkupContent, MarkupKind, OneOf, PositionEncodingKind, Range, ReferenceParams,
    RenameOptions, RenameParams, ServerCapabilities, TextDocumentPositionParams, TextDocumentSyncKind,
    TextDocumentSyncOptions, Uri,
};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::path::Path;

pub(super) type Reply<T = Value> = Result<T, ResponseError>;

/// An open document, checked as it now stands.
pub(super) struct OpenFile<'a> {
    pub uri: &'a Uri,
    pub folder: Option<&'a Path>,
    pub text: &'a Text,
    pub language: Language,
    pub document: &'a AnyDocument,
    pub support: &'a ClientSupport,
    pub projects: &'a mut dyn Projects,
}

pub(super) fn capabilities(support: &ClientSupport) -> ServerCapabilities {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::INCREMENTAL),
        ..Default::default()
    };
    let fixes = CodeActionOptions {
        code_action_kinds: Some(vec![CodeActionKind::QUICKFIX]),
        ..Default::default()
    };
    let renames = RenameOptions {
        prepare_provider: Some(true),
        work_done_progress_options: Default::default(),
    };
    let commands = ExecuteCommandOptions {
        commands: vec![convert::APPLY_FIX.to_owned()],
        ..Default::default()
    };

    // The protocol allows these options only if the editor has said that it knows them.
    let renames = if support.prepare_rename {
        OneOf::Right(renames)
    } else {
        OneOf::Left(true)
    };
    let fixes = if support.action_literals {
        fixes.into()
    } else {
        support.apply_edit.into()
    };

    ServerCapabilities {
        position_encoding: Some(PositionEncodingKind::UTF16),
        text_document_sync: Some(sync.into()),
        completion_provider: Some(CompletionOptions {
            trigger_characters: Some(vec!["\"".to_owned()]),
            ..Default::default()
        }),
        hover_provider: Some(true.into()),
        definition_provider: Some(OneOf::Left(true)),
        references_provider: Some(OneOf::Left(true)),
        document_highlight_provider: Some(OneOf::Left(true)),
        rename_provider: Some(renames),
        document_symbol_provider: Some(OneOf::Left(true)),
        document_formatting_provider: Some(OneOf::Left(true)),
        code_action_provider: Some(fixes),
        execute_command_provider: (support.apply_edit && !support.action_literals).then_some(commands),
        ..Default::default()
    }
}

pub(super) fn refusal(code: ErrorCode, message: impl Into<String>) -> ResponseError {
    ResponseError {
        code: code as i32,
        message: message.into(),
        data: None,
    }
}

pub(super) fn read<P: DeserializeOwned>(params: &Value) -> Reply<P> {
    P::deserialize(params).map_err(|error| refusal(ErrorCode::InvalidParams, error.to_string()))
}

pub(super) fn handler<'a>(method: &str) -> Option<fn(&mut OpenFile<'a>, &Value) -> Reply> {
    Some(match method {
        Completion::METHOD => OpenFile::completion,
        HoverRequest::METHOD => OpenFile::hover,
        GotoDefinition::METHOD => OpenFile::definition,
        References::METHOD => OpenFile::references,
        DocumentHighlightRequest::METHOD => OpenFile::highlights,
        PrepareRenameRequest::METHOD => OpenFile::prepare_rename,
        Rename::METHOD => OpenFile::rename,
        DocumentSymbolRequest::METHOD => OpenFile::outline,
        Formatting::METHOD => OpenFile::formatting,
        CodeActionRequest::METHOD => OpenFile::code_actions,
        _ => return None,
    })
}

impl From<RenameError> for ResponseError {
    fn from(error: RenameError) -> Self {
        refusal(ErrorCode::RequestFailed, error.to_string())
    }
}

impl OpenFile<'_> {
    fn cursor(&self, params: &Value) -> Reply<usize> {
        Ok(self.text.offset(read::<TextDocumentPositionParams>(params)?.position))
    }

    /// The places of the thing under the cursor that are `wanted`.
    fn locations(&self, params: &Value, wanted: impl Fn(&Occurrence) -> bool) -> Reply {
        let occurrences = self.document.occurrences(self.cursor(params)?);
        let location = |found: Occurrence| Location::new(self.uri.clone(), self.text.range(found.span));
        Ok(json!(Vec::from_iter(
            occurrences.into_iter().filter(wanted).map(location)
        )))
    }

    fn mission_to_rename_in(&self) -> Reply<&Document> {
        match self.document {
            AnyDocument::Mission(document) => Ok(document),
            AnyDocument::Campaign(_) => Err(refusal(
                ErrorCode::RequestFailed,
                "a mission's title also names its file, so nothing in a campaign can be renamed from here",
            )),
        }
    }

    fn completion(&mut self, params: &Value) -> Reply {
        let ranked = self.document.completions(self.cursor(params)?).into_iter().enumerate();
        let items =
            ranked.map(|(rank, completion)| convert::completion_item(self.text, rank, completion, self.support));
        Ok(json!(Vec::from_iter(items)))
    }

    fn hover(&mut self, params: &Value) -> Reply {
        let Some(hover) = self.document.hover(self.cursor(params)?) else {
            return Ok(Value::Null);
        };
        let range = Some(self.text.range(hover.span));
        let (kind, value) = if self.support.markdown_hover {
            (MarkupKind::Markdown, hover.markdown)
        } else {
            (MarkupKind::PlainText, hover.plain_text())
        };
        let contents = HoverContents::Markup(MarkupContent { kind, value });
        Ok(json!(Hover { contents, range }))
    }

    fn definition(&mut self, params: &Value) -> Reply {
        if let AnyDocument::Campaign(campaign) = self.document
            && let Some(file) = campaign.file_declared_at(self.cursor(params)?).and_then(uri::of_path)
        {
            return Ok(json!([Location::new(file, Range::default())]));
        }
        self.locations(params, |found| found.is_declaration)
    }

    fn references(&mut self, params: &Value) -> Reply {
        let context = read::<ReferenceParams>(params)?.context;
        self.locations(params, |found| context.include_declaration || !found.is_declaration)
    }

    fn highlights(&mut self, params: &Value) -> Reply {
        let occurrences = self.document.occurrences(self.cursor(params)?);
        let highlight = |found: &Occurrence| DocumentHighlight {
            range: self.text.range(found.span),
            kind: None,
        };
        Ok(json!(Vec::from_iter(occurrences.iter().map(highlight))))
    }

    fn prepare_rename(&mut self, params: &Value) -> Reply {
        let target = ide::rename_target(self.mission_to_rename_in()?, self.cursor(params)?)?;
        Ok(json!({ "range": self.text.range(target.span), "placeholder": target.spelling }))
    }

    fn rename(&mut self, params: &Value) -> Reply {
        let offset = self.cursor(params)?;
        let edits = ide::rename(
            self.mission_to_rename_in()?,
            offset,
            &read::<RenameParams>(params)?.new_name,
        )?;
        Ok(json!(convert::workspace_edit(self.uri, self.text, &edits)))
    }

    fn outline(&mut self, _: &Value) -> Reply {
        let items = self.document.outline().into_iter();
        let symbols = items.map(|item| convert::document_symbol(self.text, item, self.support));
        if self.support.symbol_tree {
            return Ok(json!(Vec::from_iter(symbols)));
        }
        let flat = symbols.flat_map(|symbol| convert::flattened(self.uri, symbol, None));
        Ok(json!(Vec::from_iter(flat)))
    }

    /// A file with syntax errors is left alone. An error here would interrupt every save.
    fn formatting(&mut self, _: &Value) -> Reply {
        let Some(edits) = ide::format(self.document) else {
            return Ok(Value::Null);
        };
        Ok(json!(Vec::from_iter(edits.iter().map(|edit| self.text.edit(edit)))))
    }

    fn code_actions(&mut self, params: &Value) -> Reply {
        let CodeActionParams { range, context, .. } = read(params)?;
        let is_wanted = context
            .only
            .is_none_or(|kinds| kinds.contains(&CodeActionKind::QUICKFIX));
        let can_be_applied = self.support.action_literals || self.support.apply_edit;
        if !is_wanted || !can_be_applied {
            return Ok(json!([]));
        }

        let check = |source: &str| {
            self.projects
                .check(self.folder, self.language, source)
                .document
                .findings()
                .to_vec()
        };
        let fixes = ide::quick_fixes(self.document, self.text.span(range), check);
        let actions = fixes
            .into_iter()
            .map(|fix| convert::code_action(self.uri, self.text, fix, self.support));
        Ok(json!(Vec::from_iter(actions)))
    }
}
