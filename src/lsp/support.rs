//! The capabilities that the editor declares. One that it does not mention is taken to be missing.

use serde::Serialize;
use serde_json::{Value, json};

/// Every client knows the kinds of symbol and of completion up to this one.
const LAST_BASIC_KIND: u64 = 18;
const UNNECESSARY_TAG: u64 = 1;

#[derive(Default)]
pub(super) struct ClientSupport {
    pub related_information: bool,
    pub unnecessary_tag: bool,
    pub diagnostic_version: bool,
    pub markdown_hover: bool,
    pub symbol_tree: bool,
    pub action_literals: bool,
    pub preferred_actions: bool,
    pub apply_edit: bool,
    pub prepare_rename: bool,
    pub symbol_kinds: Kinds,
    pub completion_kinds: Kinds,
}

/// The kinds that a client lists. With no list it has only the basic ones.
#[derive(Default)]
pub(super) struct Kinds(Option<Vec<Value>>);

impl ClientSupport {
    /// Reads the parameters of `initialize` one by one, so that an odd value spoils no other.
    pub(super) fn of(params: &Value) -> Self {
        let capabilities = &params["capabilities"];
        let at = |path: &str| capabilities["textDocument"].pointer(path);
        let is_true = |path: &str| at(path) == Some(&Value::Bool(true));
        let list = |path: &str| at(path).and_then(Value::as_array);

        // The formats are in the order of the client's liking.
        let mut formats = list("/hover/contentFormat").into_iter().flatten();
        let format = formats.find(|&format| format == "markdown" || format == "plaintext");
        let tags = list("/publishDiagnostics/tagSupport/valueSet");

        Self {
            related_information: is_true("/publishDiagnostics/relatedInformation"),
            unnecessary_tag: tags.is_some_and(|tags| tags.contains(&json!(UNNECESSARY_TAG))),
            diagnostic_version: is_true("/publishDiagnostics/versionSupport"),
            markdown_hover: format.is_some_and(|format| format == "markdown"),
            symbol_tree: is_true("/documentSymbol/hierarchicalDocumentSymbolSupport"),
            action_literals: at("/codeAction/codeActionLiteralSupport").is_some_and(Value::is_object),
            preferred_actions: is_true("/codeAction/isPreferredSupport"),
            apply_edit: capabilities["workspace"]["applyEdit"] == true,
            prepare_rename: is_true("/rename/prepareSupport"),
            symbol_kinds: Kinds(list("/documentSymbol/symbolKind/valueSet").cloned()),
            completion_kinds: Kinds(list("/completion/completionItemKind/valueSet").cloned()),
        }
    }
}

impl Kinds {
    /// `wanted` if the client knows it, and else `basic`.
    pub(super) fn pick<K: Serialize>(&self, wanted: K, basic: K) -> K {
        let number = json!(wanted);
        let is_known = match &self.0 {
            Some(listed) => listed.contains(&number),
            None => number.as_u64().is_some_and(|number| number <= LAST_BASIC_KIND),
        };
        if is_known { wanted } else { basic }
    }
}
