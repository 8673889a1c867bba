//! What may come next in a line that is still being written. The grammar itself is asked, so no list can fall behind it.

use super::Rule;
use super::parse::Grammar;
use super::scan::scan;
use crate::finding::Kind;
use pest::Parser;
use pest::error::{ErrorVariant, InputLocation};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

/// The rules that the parser tried at the end of a text.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Attempt(Vec<Rule>);

impl Attempt {
    pub(crate) fn wants(&self, rule: Rule) -> bool {
        self.0.contains(&rule)
    }

    /// Whether it tried a keyword in this very form, as against its singular or plural.
    pub(crate) fn names(&self, keyword: &str) -> bool {
        KEYWORDS.get(keyword).is_some_and(|&rule| self.wants(rule))
    }
}

static KEYWORDS: LazyLock<BTreeMap<String, Rule>> = LazyLock::new(|| {
    let keyword = |&rule: &Rule| Some((format!("{rule:?}").strip_prefix("k_")?.to_owned(), rule));
    Rule::all_rules().iter().filter_map(keyword).collect()
});

/// Nothing if the parser gives up before the end of `text`.
pub(crate) fn attempt(entry: Rule, text: &str) -> Option<Attempt> {
    if scan(text, 0).fault.is_some_and(|fault| fault.kind == Kind::Limit) {
        return None;
    }
    // No rule reads `§`, so the parser must fail, and say where.
    let error = Grammar::parse(entry, format!("{text} §").trim_start()).err()?;
    let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
    match error.variant {
        ErrorVariant::ParsingError { positives, .. } if at >= text.len() => Some(Attempt(positives)),
        _ => None,
    }
}

/// Every word that the grammar spells out.
pub(crate) fn vocabulary() -> &'static BTreeSet<String> {
    static WORDS: LazyLock<BTreeSet<String>> = LazyLock::new(|| {
        let grammar = include_str!("../../grammar/mission.pest");
        let classes = grammar.split("\nk_").next().unwrap_or_default();
        let literals = classes.split("^\"").skip(1).filter_map(|rest| rest.split('"').next());
        // Less the endings and stems from which plurals are built.
        let whole = literals.filter(|word| word.len() > 2 && !["allie", "spie", "successe"].contains(word));
        whole.map(str::to_owned).chain(KEYWORDS.keys().cloned()).collect()
    });
    &WORDS
}
