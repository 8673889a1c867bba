//! Putting words and lines into a text, and taking them out, with its comments and indents left as they are.

use super::{Rewritten, Sketch};
use crate::finding::Span;
use crate::ide::{self, Edit};
use crate::syntax::{self, Node, Rule};

const INDENT: &str = "  ";

pub(super) fn replacing(span: Span, text: impl Into<String>) -> Edit {
    Edit {
        span,
        text: text.into(),
    }
}

pub(super) fn inserting(offset: u32, text: impl Into<String>) -> Edit {
    replacing(Span::new(offset as usize, offset as usize), text)
}

/// Where an offset is after the edits. One at an insertion goes after it if it is `an_end`.
fn moved(offset: u32, edits: &[Edit], is_an_end: bool) -> usize {
    let mut moved = offset as usize;
    for edit in edits {
        let is_passed = edit.span.end <= offset && (edit.span.start < offset || is_an_end);
        if is_passed {
            moved = moved + edit.text.len() - edit.span.range().len();
        }
    }
    moved
}

impl Sketch<'_> {
    /// The text with edits that do not overlap. `span` is what they are about, in the old text.
    pub(super) fn rewritten(&self, mut edits: Vec<Edit>, span: Span) -> Rewritten {
        edits.sort_by_key(|edit| edit.span);
        let span = Span::new(moved(span.start, &edits, false), moved(span.end, &edits, true));
        Rewritten::new(ide::edited(self.source, &edits), span)
    }

    fn end_of_line(&self, offset: u32) -> usize {
        let rest = &self.source[offset as usize..];
        offset as usize + rest.find('\n').unwrap_or(rest.len())
    }

    /// The text with `before`, `text` and `after` in the place of `span`.
    fn spliced(&self, span: Span, [before, text, after]: [&str; 3]) -> Rewritten {
        let start = span.start as usize + before.len();
        let edit = replacing(span, [before, text, after].concat());
        Rewritten::new(ide::edited(self.source, &[edit]), Span::new(start, start + text.len()))
    }

    /// Adds items to the file, below another and a blank line. With no other, they go at the end.
    pub(super) fn with_items(&self, below: Option<&Node>, text: &str) -> Rewritten {
        let offset = match below {
            Some(item) => self.end_of_line(item.span.end),
            None => self.source.trim_end().len(),
        };
        let gap = if offset == 0 { "" } else { "\n\n" };
        self.spliced(Span::new(offset, offset), [gap, text, ""])
    }

    /// Adds a line to the map or the set-up: below the last line that is of its kind, or else last.
    pub(super) fn with_line(&self, section: Rule, is_its_kind: impl Fn(&Node) -> bool, text: &str) -> Rewritten {
        let Some(block) = self.section(section) else {
            return self.with_section(section, text);
        };

        let last_line = block
            .lines()
            .filter(|line| is_its_kind(line))
            .last()
            .or(block.lines().last());
        let anchor = last_line.or(block.find(Rule::open_brace)).unwrap_or(block);
        let outer = syntax::indent_at(self.source, block.span.start as usize);
        let indent = match syntax::indent_at(self.source, anchor.span.start as usize) {
            own if own.len() > outer.len() => own.to_owned(),
            _ => format!("{outer}{INDENT}"),
        };

        let line_end = self.end_of_line(anchor.span.end);
        let brace = block.span.end as usize - 1;
        if brace > line_end {
            return self.spliced(Span::new(line_end, line_end), [&format!("\n{indent}"), text, ""]);
        }

        // The block closes on the anchor's own line, so the brace moves down.
        let blanks = Span::new(anchor.span.end as usize, brace);
        self.spliced(blanks, [&format!("\n{indent}"), text, &format!("\n{outer}")])
    }

    fn with_section(&self, section: Rule, line: &str) -> Rewritten {
        let keyword = if section == Rule::map { "map" } else { "setup" };
        let is_above = |item: &&Node| matches!(item.rule, Rule::title | Rule::kind | Rule::threat_level | Rule::map);

        let opening = format!("{keyword} {{\n{INDENT}");
        let whole = self.with_items(self.tree.items.iter().rfind(is_above), &format!("{opening}{line}\n}}"));
        let start = whole.span.start as usize + opening.len();
        Rewritten::new(whole.text, Span::new(start, start + line.len()))
    }

    /// The edit that takes a word out, with the blanks before it.
    pub(super) fn without_word(&self, word: Span) -> Edit {
        let before = self.source[..word.start as usize].trim_end_matches([' ', '\t']);
        replacing(Span::new(before.len(), word.end as usize), "")
    }

    /// The edits that take `span` out of a line. Any comment inside it moves above that line.
    pub(super) fn without(&self, span: Span, line: &Node) -> Vec<Edit> {
        let start = syntax::line_start(self.source, line.span.start as usize);
        let indent = syntax::indent_at(self.source, start);

        let mut edits = Vec::new();
        for comment in self.tree.comments.iter().filter(|&&comment| span.contains(comment)) {
            let text = &self.source[comment.range()];
            edits.push(inserting(start as u32, format!("{indent}{text}\n")));
        }
        edits.push(replacing(span, ""));
        edits
    }

    pub(super) fn without_line(&self, line: &Node) -> Vec<Edit> {
        self.without(syntax::whole_line(line.span, self.source), line)
    }
}

/// The edit that takes an item out of a file, with its line and any blank line above it.
pub(crate) fn removal(source: &str, item: Span) -> Edit {
    let mut span = syntax::whole_line(item, source);
    if span != item
        && source[..span.start as usize].ends_with("\n\n")
        && !source[span.end as usize..].starts_with(char::is_alphabetic)
    {
        span.start -= 1;
    }
    replacing(span, "")
}
