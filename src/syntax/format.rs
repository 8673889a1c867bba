//! The formatter. It sets indents, spaces and the case of keywords, and leaves the author's line breaks alone.

use super::{Node, Rule, Tree, parse};
use crate::finding::{Finding, Kind, Span};
use std::borrow::Cow;
use std::collections::HashSet;

const INDENT: &str = "  ";

/// Formats a mission, or returns its syntax errors. The text keeps its kind of line ending.
pub(crate) fn format(source: &str) -> Result<String, Vec<Finding>> {
    format_with(source, parse)
}

/// As [`format()`], for any language whose tree has the braces, commas, texts and `else` of a mission's.
pub(crate) fn format_with(source: &str, parse: fn(&str) -> Tree<'_>) -> Result<String, Vec<Finding>> {
    let tree = parse(source);
    if !tree.errors.is_empty() {
        return Err(tree.errors);
    }

    let before = leaves(source, &tree);
    let text = Printer::default().print(source, &before);
    let again = parse(&text);
    let after = leaves(&text, &again);

    // A fault here must not cost an author their mission.
    let changed = before.iter().zip(&after).find(|(old, new)| !old.is_same(new));
    if !again.errors.is_empty() || before.len() != after.len() || changed.is_some() {
        let place = changed.map_or(Span::default(), |(old, _)| old.span);
        let refusal = Kind::Syntax.at(
            place,
            "formatting would change the meaning of this, so nothing was changed",
        );
        return Err(vec![refusal.help("put spaces between its words, and format it again")]);
    }

    Ok(if source.contains("\r\n") {
        text.replace('\n', "\r\n")
    } else {
        text
    })
}

/// A leaf of the tree or a comment, spelled as it will be printed.
struct Leaf<'s> {
    /// `None` for a comment.
    rule: Option<Rule>,
    span: Span,
    text: Cow<'s, str>,
    starts_statement: bool,
}

impl Leaf<'_> {
    fn is(&self, rules: &[Rule]) -> bool {
        self.rule.is_some_and(|rule| rules.contains(&rule))
    }

    /// Whether the two leaves differ at most in their blanks.
    fn is_same(&self, other: &Self) -> bool {
        self.rule == other.rule && self.text.split_whitespace().eq(other.text.split_whitespace())
    }
}

fn leaves<'s>(source: &'s str, tree: &Tree<'s>) -> Vec<Leaf<'s>> {
    let mut starts: HashSet<u32> = tree.items.iter().map(|item| item.span.start).collect();
    let comment = |&span: &Span| Leaf {
        rule: None,
        span,
        text: source[span.range()].into(),
        starts_statement: false,
    };
    let mut leaves: Vec<Leaf> = tree.comments.iter().map(comment).collect();

    let mut covered = 0;
    let mut visit = |node: &Node<'s>| {
        starts.extend(node.lines().map(|line| line.span.start));
        if (node.children.is_empty() || node.rule == Rule::rectangle) && node.span.start >= covered {
            let (span, text) = spelling(node);
            covered = span.end;
            leaves.push(Leaf {
                rule: Some(node.rule),
                span,
                text,
                starts_statement: starts.contains(&span.start),
            });
        }
    };
    for item in &tree.items {
        item.walk(&mut visit);
    }

    leaves.sort_by_key(|leaf| leaf.span);
    leaves
}

fn spelling<'s>(node: &Node<'s>) -> (Span, Cow<'s, str>) {
    let Span { start, end } = node.span;
    match node.rule {
        // The spans of these rules take in the blanks and comments beside them.
        Rule::comma | Rule::open_bracket => (Span { start, end: start + 1 }, node.text[..1].into()),
        Rule::close_bracket => (Span { start: end - 1, end }, ")".into()),
        Rule::space | Rule::rectangle => (
            node.span,
            node.text.split_whitespace().collect::<String>().to_uppercase().into(),
        ),
        Rule::string | Rule::word | Rule::name | Rule::tile_name => (node.span, node.text.into()),
        _ => (node.span, node.text.to_lowercase().into()),
    }
}

#[derive(Default)]
struct Printer {
    text: String,
    /// For each open block, the indent of the statement that it belongs to.
    blocks: Vec<usize>,
    /// The indent of the statement being printed.
    statement: usize,
}

impl Printer {
    fn print(mut self, source: &str, leaves: &[Leaf]) -> String {
        let mut code = leaves.iter().filter(|leaf| leaf.rule.is_some()).peekable();
        for (index, leaf) in leaves.iter().enumerate() {
            if let Some(previous) = index.checked_sub(1).map(|index| &leaves[index]) {
                let gap = &source[previous.span.end as usize..leaf.span.start as usize];
                match gap.matches('\n').count() {
                    0 => self.text += &space_between(previous, leaf, gap),
                    breaks => {
                        let blank = breaks > 1 && !previous.is(&[Rule::open_brace]) && !leaf.is(&[Rule::close_brace]);
                        self.new_line(blank, leaf, code.peek().copied());
                    }
                }
            }

            match leaf.rule {
                Some(Rule::open_brace) => self.blocks.push(self.statement),
                Some(Rule::close_brace) => self.statement = self.blocks.pop().unwrap_or(0),
                _ => {}
            }
            self.write(leaf);
            code.next_if(|next| next.span == leaf.span);
        }

        if self.text.is_empty() {
            self.text
        } else {
            self.text + "\n"
        }
    }

    /// Starts a line for `leaf`. `code` is the next leaf that is not a comment, whose indent a comment takes.
    fn new_line(&mut self, blank: bool, leaf: &Leaf, code: Option<&Leaf>) {
        let inside = self.blocks.last().map_or(0, |indent| indent + 1);
        let indent = match code {
            _ if leaf.is(&[Rule::close_brace]) => inside.saturating_sub(1),
            Some(code) if code.is(&[Rule::open_brace, Rule::k_else]) => self.statement,
            Some(code) if !code.starts_statement && !code.is(&[Rule::close_brace]) => self.statement + 1,
            _ => inside,
        };
        if leaf.starts_statement {
            self.statement = indent;
        }
        self.text += if blank { "\n\n" } else { "\n" };
        self.text += &INDENT.repeat(indent);
    }

    /// Writes a leaf. The lines of a long text move together, so that a grid keeps its shape.
    fn write(&mut self, leaf: &Leaf) {
        let mut lines = leaf
            .text
            .split('\n')
            .map(|line| line.trim_end_matches([' ', '\t', '\r']));
        self.text += lines.next().unwrap_or_default();

        let is_content = |line: &&str| !matches!(line.trim_start(), "" | "\"\"\"");
        let shared = lines.clone().filter(is_content).map(margin).min().unwrap_or(0);
        for line in lines {
            self.text.push('\n');
            if !line.is_empty() {
                self.text += &INDENT.repeat(self.statement + 1);
                self.text += &" ".repeat(if is_content(&line) { margin(line) - shared } else { 0 });
                self.text += line.trim_start_matches([' ', '\t']);
            }
        }
    }
}

/// The width of a line's indent, with four columns for a tab.
fn margin(line: &str) -> usize {
    let blanks = line.chars().take_while(|c| matches!(c, ' ' | '\t'));
    blanks.map(|blank| if blank == '\t' { 4 } else { 1 }).sum()
}

fn space_between(previous: &Leaf, leaf: &Leaf, gap: &str) -> String {
    let is_tight = leaf.is(&[Rule::comma, Rule::close_bracket])
        || previous.is(&[Rule::open_bracket, Rule::bonus_sign])
        || previous.is(&[Rule::k_count]) && leaf.is(&[Rule::open_bracket])
        || previous.is(&[Rule::open_brace]) && leaf.is(&[Rule::close_brace]);

    // Authors line their comments up, so the gap before one is kept.
    if leaf.rule.is_none() {
        return " ".repeat(gap.len().max(1));
    }
    if is_tight { String::new() } else { " ".to_owned() }
}
