//! What may come next in a line that is still being written, found by trying each word on the grammar itself.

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

    /// Whether the parser tried a keyword in this very form, as against its singular or plural.
    pub(crate) fn names(&self, keyword: &str) -> bool {
        KEYWORDS.get(keyword).is_some_and(|&rule| self.wants(rule))
    }
}

static KEYWORDS: LazyLock<BTreeMap<String, Rule>> = LazyLock::new(|| {
    let keyword = |&rule: &Rule| Some((format!("{rule:?}").strip_prefix("k_")?.to_owned(), rule));
    Rule::all_rules().iter().filter_map(keyword).collect()
});

/// What the parser tries after `text`. Returns `None` if it gives up before the end.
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

/// The words in the grammar's classes, such as `colour` and `state`, that have no keyword rule of their own.
const CLASS_WORDS: &str = "accuracy actor are attached black blast bleeding blue brawler choose city claim claimed \
    cleave close closed conceal creature credit deactivate declare defeat defend deployed \
    desert destroy destroyed discarded dodge draw droid drop east empty enter escape escaped \
    evade exhausted exterior figure focused force-user forest friendly gain green group \
    guardian harmed have heal healthy heavy-weapon hidden hostile hunter ignore incapacitate \
    insight interior item join large leader locked lose mercenary neutral north object \
    opponent other perform pierce reach ready rebel rebuild red reveal revealed scout small \
    smuggler snow south space spy strength struck stunned success take target tech test \
    trooper undeployed unique use vehicle weakened west white wookiee wounded yellow";

/// Every word that the grammar spells out.
pub(crate) fn vocabulary() -> &'static BTreeSet<&'static str> {
    static WORDS: LazyLock<BTreeSet<&str>> = LazyLock::new(|| {
        let keywords = KEYWORDS.keys().map(String::as_str);
        keywords.chain(CLASS_WORDS.split(' ')).collect()
    });
    &WORDS
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::words;

    #[test]
    fn the_vocabulary_keeps_up_with_the_grammar() {
        let grammar = include_str!("../../grammar/mission.pest");
        let (classes, _keywords) = grammar.split_once("\nk_").unwrap();
        let literals = classes.split("^\"").skip(1).filter_map(|rest| rest.split('"').next());
        // A single letter is an ending, or the `x` of a base's size.
        let literals: BTreeSet<&str> = literals.filter(|literal| literal.len() > 1).collect();

        for literal in &literals {
            let is_known = vocabulary().iter().any(|word| words::same(word, literal));
            assert!(is_known, "add `{literal}` to CLASS_WORDS");
        }
        for word in CLASS_WORDS.split(' ') {
            assert!(literals.contains(word), "the grammar has no `{word}`");
        }
    }
}
