//! Runs the grammar and builds the tree.

use super::scan::scan;
use super::{Node, Tree, expected};
use crate::finding::{Finding, Kind, Span};
use crate::limits;
use pest::Parser;
use pest::iterators::Pair;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/mission.pest"]
pub(super) struct Grammar;

/// More than this in one file means that it is not a mission at all.
const MOST_ERRORS: usize = 100;

pub(crate) fn parse(source: &str) -> Tree<'_> {
    let mut tree = Tree::default();
    if source.len() > limits::SOURCE_BYTES {
        tree.errors.push(too_large(limits::SOURCE_BYTES));
        return tree;
    }

    let whole = scan(source, 0);
    tree.comments = whole.comments;
    if let Some(excess) = whole.excess {
        tree.errors.push(excess.about(subject_of(source)));
        return tree;
    }
    if whole.fault.is_none() {
        Builder {
            source,
            offset: 0,
            tree: &mut tree,
        }
        .run(Rule::file);
        return tree;
    }

    // With a quote or brace astray, the layout is the only guide to where items begin.
    let starts: Vec<usize> = [0].into_iter().chain(whole.item_starts).chain([source.len()]).collect();
    for part in starts.windows(2) {
        if tree.errors.len() < MOST_ERRORS {
            read_part(&source[part[0]..part[1]], part[0], Rule::file, &mut tree);
        }
    }
    tree
}

/// The finding for a file of more than `limit` bytes.
pub(crate) fn too_large(limit: usize) -> Finding {
    let message = format!("the file is larger than the limit of {} MiB", limit >> 20);
    Kind::Limit
        .at(Span::default(), message)
        .help("split it into several files")
}

/// Parses a piece of the language that stands at `offset` in another file or inside a quoted text.
pub(crate) fn parse_fragment(entry: Rule, source: &str, offset: usize) -> Tree<'_> {
    let mut tree = Tree::default();
    read_part(source, offset, entry, &mut tree);
    tree
}

fn read_part<'s>(source: &'s str, offset: usize, entry: Rule, tree: &mut Tree<'s>) {
    let scan = scan(source, offset);
    match scan.excess.or(scan.fault) {
        Some(fault) => {
            tree.errors.push(fault.about(subject_of(source)));
            tree.broken.push(source);
        }
        None => Builder { source, offset, tree }.run(entry),
    }
}

/// Turns pest's pairs into nodes of `tree`. `source` stands at `offset` in its file.
struct Builder<'s, 't> {
    source: &'s str,
    offset: usize,
    tree: &'t mut Tree<'s>,
}

impl<'s> Builder<'s, '_> {
    fn run(&mut self, entry: Rule) {
        let pairs = match Grammar::parse(entry, self.source) {
            Ok(pairs) => pairs,
            Err(error) => {
                let finding = expected::explain(&error, self.source, self.offset, entry);
                self.tree.errors.push(finding);
                return;
            }
        };

        for pair in pairs.filter(|pair| pair.as_rule() != Rule::EOI) {
            let earlier_errors = self.tree.errors.len();
            let subject = subject_of(pair.as_str());
            if let Some(item) = self.node(pair) {
                self.tree.items.push(item);
            }
            for error in &mut self.tree.errors[earlier_errors..] {
                error.subject = subject.to_owned();
            }
        }
    }

    /// Builds the node for a pair. A broken line becomes an error instead.
    fn node(&mut self, pair: Pair<'s, Rule>) -> Option<Node<'s>> {
        let (rule, text) = (pair.as_rule(), pair.as_str());
        let start = pair.as_span().start();
        if let Some(strict) = strict_form(rule) {
            if self.tree.errors.len() < MOST_ERRORS {
                let error = self.diagnose(strict, start, text);
                self.tree.errors.push(error);
                self.tree.broken.push(text);
            }
            return None;
        }

        // Most nodes have one child, and a growing list would make room for four.
        let inner = pair.into_inner();
        let mut children = Vec::with_capacity(inner.len());
        for child in inner {
            children.extend(self.node(child));
        }

        // A rule's own span takes in the blanks and comments around its optional parts.
        let span = match (children.first(), children.last()) {
            (Some(first), Some(last)) => first.span.to(last.span),
            _ => Span::new(self.offset + start, self.offset + start + text.trim_end().len()),
        };
        let text = &self.source[span.start as usize - self.offset..span.end as usize - self.offset];
        Some(Node {
            rule,
            span,
            text,
            children,
        })
    }

    /// Parses a broken line again, by a rule that cannot skip it, to learn what was expected.
    fn diagnose(&self, strict: Rule, start: usize, line: &str) -> Finding {
        let (rest, offset) = (&self.source[start..], self.offset + start);
        match Grammar::parse(strict, rest) {
            Err(error) => expected::explain(&error, rest, offset, strict),
            Ok(_) => Kind::Syntax.at(Span::new(offset, offset + line.len()), "this line cannot be read"),
        }
    }
}

/// For a rule that skips a broken line, the rule that would have read that line.
fn strict_form(broken: Rule) -> Option<Rule> {
    match broken {
        Rule::broken_item => Some(Rule::lone_item),
        Rule::broken_statement => Some(Rule::lone_statement),
        Rule::broken_map => Some(Rule::lone_map),
        Rule::broken_setup => Some(Rule::lone_setup),
        Rule::broken_card => Some(Rule::lone_card),
        _ => None,
    }
}

/// The title on an item's first line, or else its first word.
fn subject_of(item: &str) -> &str {
    let header = item.split(['\n', '{']).next().unwrap_or_default();
    let title = header.split('"').nth(1).filter(|title| !title.is_empty());
    title.or_else(|| header.split_whitespace().next()).unwrap_or_default()
}
