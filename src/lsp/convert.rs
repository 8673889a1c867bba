//! The answers of `ide`, and findings, in the protocol's types.

use super::support::ClientSupport;
use super::text::Text;
use crate::compile::Declared;
use crate::finding::{Finding, Kind};
use crate::ide::{Completion, CompletionKind, Edit, OutlineItem, OutlineKind, QuickFix};
use lsp_types::{
    CodeAction, CodeActionKind, Command, CompletionItem, CompletionItemKind, CompletionTextEdit, Diagnostic,
    DiagnosticRelatedInformation, DiagnosticSeverity, DiagnosticTag, DocumentSymbol, Location, NumberOrString,
    SymbolInformation, SymbolKind, Uri, WorkspaceEdit,
};
use serde_json::{Value, json};

/// The command that carries a quick fix to an editor which cannot take the edit itself.
pub(super) const APPLY_FIX: &str = "holotable.applyFix";

/// The most findings that are sent for one file. More would slow the editor, and tell the author nothing.
const MOST_DIAGNOSTICS: usize = 500;

pub(super) fn diagnostics(uri: &Uri, text: &Text, findings: &[Finding], support: &ClientSupport) -> Vec<Diagnostic> {
    let shown = findings.iter().take(MOST_DIAGNOSTICS);
    shown.map(|finding| diagnostic(uri, text, finding, support)).collect()
}

fn diagnostic(uri: &Uri, text: &Text, finding: &Finding, support: &ClientSupport) -> Diagnostic {
    let mut lines = vec![finding.message.clone()];
    if !support.related_information {
        for (span, reason) in &finding.reasons {
            lines.push(format!("line {}: {reason}", text.range(*span).start.line + 1));
        }
    }
    lines.extend(finding.notes.iter().map(|note| format!("note: {note}")));
    if !finding.help.is_empty() {
        lines.push(format!("help: {}", finding.help));
    }

    let related = finding
        .reasons
        .iter()
        .map(|(span, reason)| DiagnosticRelatedInformation {
            location: Location::new(uri.clone(), text.range(*span)),
            message: reason.clone(),
        });
    let severity = if finding.is_error() {
        DiagnosticSeverity::ERROR
    } else {
        DiagnosticSeverity::WARNING
    };
    let is_unused = matches!(finding.kind, Kind::UnusedName | Kind::UnusedReserve);

    Diagnostic {
        range: text.range(finding.span),
        severity: Some(severity),
        code: Some(NumberOrString::String(finding.kind.name().to_owned())),
        source: Some("holotable".to_owned()),
        message: crate::escape::harmless(&lines.join("\n")),
        related_information: (support.related_information && !finding.reasons.is_empty()).then(|| related.collect()),
        tags: (support.unnecessary_tag && is_unused).then(|| vec![DiagnosticTag::UNNECESSARY]),
        ..Diagnostic::default()
    }
}

pub(super) fn workspace_edit(uri: &Uri, text: &Text, edits: &[Edit]) -> WorkspaceEdit {
    let edits = edits.iter().map(|edit| text.edit(edit)).collect();
    WorkspaceEdit::new([(uri.clone(), edits)].into())
}

/// A `CodeAction`, or else a `Command`.
pub(super) fn code_action(uri: &Uri, text: &Text, fix: QuickFix, support: &ClientSupport) -> Value {
    let edit = workspace_edit(uri, text, &[fix.edit]);
    if !support.action_literals {
        return json!(Command::new(fix.title, APPLY_FIX.to_owned(), Some(vec![json!(edit)])));
    }

    json!(CodeAction {
        title: fix.title,
        kind: Some(CodeActionKind::QUICKFIX),
        diagnostics: Some(vec![diagnostic(uri, text, fix.finding, support)]),
        edit: Some(edit),
        is_preferred: support.preferred_actions.then_some(fix.is_preferred),
        ..CodeAction::default()
    })
}

/// Editors list the items by `rank`.
pub(super) fn completion_item(
    text: &Text,
    rank: usize,
    completion: Completion,
    support: &ClientSupport,
) -> CompletionItem {
    let kind = match completion.kind {
        CompletionKind::Keyword => CompletionItemKind::KEYWORD,
        CompletionKind::Name => CompletionItemKind::VARIABLE,
        CompletionKind::Title => CompletionItemKind::EVENT,
        CompletionKind::Card => CompletionItemKind::CLASS,
        CompletionKind::Tile => CompletionItemKind::STRUCT,
        CompletionKind::BuiltIn => CompletionItemKind::CONSTANT,
        CompletionKind::ListedWord => CompletionItemKind::ENUM_MEMBER,
    };
    CompletionItem {
        label: completion.label,
        kind: Some(support.completion_kinds.pick(kind, CompletionItemKind::VALUE)),
        detail: completion.detail,
        sort_text: Some(format!("{rank:05}")),
        text_edit: Some(CompletionTextEdit::Edit(text.edit(&completion.edit))),
        ..CompletionItem::default()
    }
}

#[expect(deprecated, reason = "the field `deprecated` must still be given")]
pub(super) fn document_symbol(text: &Text, item: OutlineItem, support: &ClientSupport) -> DocumentSymbol {
    let kind = match item.kind {
        OutlineKind::Declaration(Declared::Counter) => SymbolKind::NUMBER,
        OutlineKind::Declaration(Declared::Flag) => SymbolKind::BOOLEAN,
        OutlineKind::Declaration(Declared::Event | Declared::Ending) => SymbolKind::EVENT,
        OutlineKind::Declaration(Declared::Interaction | Declared::Action) => SymbolKind::METHOD,
        OutlineKind::Declaration(Declared::Card) => SymbolKind::CLASS,
        OutlineKind::Declaration(_) => SymbolKind::OBJECT,
        OutlineKind::Title => SymbolKind::FILE,
        OutlineKind::Playtest => SymbolKind::FUNCTION,
        OutlineKind::Section => SymbolKind::MODULE,
        OutlineKind::Rule => SymbolKind::PROPERTY,
    };
    let symbols = |items: Vec<OutlineItem>| {
        items
            .into_iter()
            .map(|item| document_symbol(text, item, support))
            .collect()
    };

    DocumentSymbol {
        // VS Code drops the whole outline if one name is empty.
        name: if item.name.is_empty() {
            "…".to_owned()
        } else {
            item.name
        },
        detail: item.detail,
        kind: support.symbol_kinds.pick(kind, SymbolKind::VARIABLE),
        tags: None,
        deprecated: None,
        range: text.range(item.span),
        selection_range: text.range(item.head),
        children: item.children.map(symbols),
    }
}

/// The symbol and all under it, for an editor that cannot show a tree.
#[expect(deprecated, reason = "the field `deprecated` must still be given")]
pub(super) fn flattened(uri: &Uri, symbol: DocumentSymbol, container: Option<&str>) -> Vec<SymbolInformation> {
    let mut all = vec![SymbolInformation {
        name: symbol.name.clone(),
        kind: symbol.kind,
        tags: None,
        deprecated: None,
        location: Location::new(uri.clone(), symbol.range),
        container_name: container.map(str::to_owned),
    }];
    for child in symbol.children.into_iter().flatten() {
        all.extend(flattened(uri, child, Some(&symbol.name)));
    }
    all
}
