//! Finds the references that the compiler did not record, by the words around them.
//!
//! Such references stand in broken lines and after errors, or may stand for several rules, as in `uses "Label"`.

use super::{Declared, Namespace, Record};
use crate::finding::Span;
use crate::model::{Icon, Worded};
use crate::syntax::{self, Node, Rule, Token, TokenKind, Tree};
use crate::words::is_among;
use std::collections::BTreeMap;

/// What a token seems to be.
enum Guess {
    Declaration(Declared),
    Use(Namespace),
    /// Prose, with counters between braces.
    Text,
}

/// A token that the parser has read.
struct Leaf {
    span: Span,
    rule: Rule,
    parent: Rule,
}

pub(super) fn add(source: &str, tree: &Tree, records: &mut BTreeMap<Span, Record>) {
    let mut leaves = Vec::new();
    for item in &tree.items {
        collect_leaves(item, &mut leaves);
    }

    let tokens = syntax::tokens(source);
    for (index, token) in tokens.iter().enumerate() {
        if records.contains_key(&token.inner) {
            continue;
        }

        let by_context = || guess(&tokens[..index], token, tokens.get(index + 1));
        let following = leaves.partition_point(|leaf| leaf.span.end <= token.span.start);
        let guess = match leaves.get(following).filter(|leaf| leaf.span.start <= token.span.start) {
            None => by_context(),
            Some(leaf) => match leaf.rule {
                Rule::name => Some(Guess::Use(Namespace::Name)),
                Rule::tile_name => Some(Guess::Use(Namespace::TileFace)),
                Rule::word => by_context().filter(|guess| matches!(guess, Guess::Declaration(_))),
                Rule::string if holds_reference(leaf.parent) => by_context(),
                _ => None,
            },
        };

        let mut record = |span, namespace, declares| {
            records.entry(span).or_insert(Record {
                namespace,
                declares,
                resolved_to: None,
            });
        };
        match guess {
            Some(Guess::Declaration(declared)) => record(token.inner, declared.namespace(), Some(declared)),
            Some(Guess::Use(namespace)) => record(token.inner, namespace, None),
            Some(Guess::Text) => {
                for span in syntax::placeholders(source, token.inner) {
                    if Icon::named(&source[span.range()]).is_none() {
                        record(span, Namespace::Name, None);
                    }
                }
            }
            None => {}
        }
    }
}

fn collect_leaves(parent: &Node, leaves: &mut Vec<Leaf>) {
    for child in &parent.children {
        if child.children.is_empty() {
            leaves.push(Leaf {
                span: child.span,
                rule: child.rule,
                parent: parent.rule,
            });
        }
        collect_leaves(child, leaves);
    }
}

/// Whether the quoted text in a node of this rule can name something.
fn holds_reference(rule: Rule) -> bool {
    let declares = matches!(
        rule,
        Rule::event | Rule::ending | Rule::interaction | Rule::action | Rule::card
    );
    let names_rule = matches!(
        rule,
        Rule::fire | Rule::fired | Rule::expect | Rule::happening | Rule::player_action
    );
    let names_card = matches!(
        rule,
        Rule::card_name | Rule::things | Rule::simple_things | Rule::has_test
    );
    declares || names_rule || names_card || matches!(rule, Rule::say | Rule::briefing)
}

fn guess(earlier: &[Token], token: &Token, next: Option<&Token>) -> Option<Guess> {
    let on_line = earlier
        .iter()
        .rev()
        .take_while(|token| token.kind != TokenKind::LineBreak);
    let mut words_before = on_line.map(|token| token.text);
    let before = words_before.next().unwrap_or_default();
    let opens_line = words_before.all(|word| is_among(word, "secret free rebel imperial neutral"));
    let declared = Declared::named(before).filter(|_| opens_line);

    match token.kind {
        TokenKind::Word => match declared {
            Some(Declared::Tile) => Some(Guess::Use(Namespace::TileFace)),
            _ if is_among(token.text, "at north east south west") => None,
            Some(declared) if declared.namespace() == Namespace::Name => Some(Guess::Declaration(declared)),
            _ if is_among(before, "as") => Some(Guess::Declaration(declared_by_alias(earlier))),
            _ => Some(Guess::Use(Namespace::Name)),
        },
        TokenKind::Quoted => match declared {
            Some(declared) if declared.namespace() != Namespace::Name => Some(Guess::Declaration(declared)),
            _ if is_among(before, "say manual text briefing") => Some(Guess::Text),
            _ if is_among(before, "trigger ending") => Some(Guess::Use(Namespace::Title)),
            _ if next.is_some_and(|next| is_among(next.text, "fired")) => Some(Guess::Use(Namespace::Title)),
            _ if is_among(before, "uses") => Some(Guess::Use(Namespace::Label)),
            _ if is_among(before, "mission author playtest option may choice surge grid") => None,
            _ => Some(Guess::Use(Namespace::Card)),
        },
        TokenKind::Comment | TokenKind::Sign | TokenKind::LineBreak => None,
    }
}

/// What `as NAME` declares, which depends on the first word of its statement.
fn declared_by_alias(earlier: &[Token]) -> Declared {
    let statement = earlier
        .iter()
        .rev()
        .take_while(|token| token.kind != TokenKind::LineBreak && token.text != "{");
    let first = statement.last().map_or("", |first| first.text);

    if is_among(first, "tile grid") {
        Declared::Tile
    } else if is_among(first, "initial reserved deploy") {
        Declared::Group
    } else {
        Declared::Local
    }
}
