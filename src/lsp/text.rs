//! A document's text, and the way between its byte offsets and the editor's lines and UTF-16 columns.

use crate::finding::Span;
use crate::ide::Edit;
use line_index::{LineIndex, TextSize, WideEncoding, WideLineCol};
use lsp_types::{Position, Range, TextEdit};

pub(super) struct Text {
    /// The text with `\n` between its lines and straight quotes, as `holotable check` reads it. No word changes its
    /// position.
    pub source: String,
    /// The text before it was straightened, if that changed it. A later edit may give a quote another meaning.
    typed: Option<Box<Text>>,
    lines: LineIndex,
    /// What the editor has between its lines.
    line_break: &'static str,
}

impl Text {
    pub(super) fn new(text: &str) -> Self {
        let typed = Self::exact(text);
        let plain = crate::syntax::straightened(&typed.source).into_owned();
        if plain == typed.source {
            return typed;
        }
        Self {
            line_break: typed.line_break,
            typed: Some(Box::new(typed)),
            ..Self::exact(&plain)
        }
    }

    fn exact(text: &str) -> Self {
        let mut source = text.replace("\r\n", "\n").replace('\r', "\n");
        if source.starts_with('\u{feff}') {
            // A blank is as wide as the byte order mark, and means as little.
            source.replace_range(..'\u{feff}'.len_utf8(), " ");
        }

        Self {
            lines: LineIndex::new(&source),
            source,
            typed: None,
            line_break: if text.contains("\r\n") { "\r\n" } else { "\n" },
        }
    }

    /// Applies an edit from the editor. With no range, the whole text is replaced.
    pub(super) fn change(&mut self, range: Option<Range>, new: &str) {
        let Some(range) = range else {
            *self = Self::new(new);
            return;
        };

        let typed = self.typed.as_deref().unwrap_or(self);
        let mut changed = typed.source.clone();
        changed.replace_range(typed.span(range).range(), new);
        *self = Self {
            line_break: self.line_break,
            ..Self::new(&changed)
        };
    }

    /// A position past the end of its line, or of the text, stands for that end.
    pub(super) fn offset(&self, position: Position) -> usize {
        let Some(line) = self.lines.line(position.line) else {
            return self.source.len();
        };
        let text = self.source[line].trim_end_matches('\n');

        let wide = WideLineCol {
            line: position.line,
            col: position.character,
        };
        let column = self
            .lines
            .to_utf8(WideEncoding::Utf16, wide)
            .map_or(text.len(), |at| at.col as usize);
        usize::from(line.start()) + text.floor_char_boundary(column)
    }

    pub(super) fn span(&self, range: Range) -> Span {
        let (start, end) = (self.offset(range.start), self.offset(range.end));
        Span::new(start.min(end), start.max(end))
    }

    fn position(&self, offset: u32) -> Position {
        let offset = TextSize::new(self.source.floor_char_boundary(offset as usize) as u32);
        let wide = self
            .lines
            .try_line_col(offset)
            .and_then(|at| self.lines.to_wide(WideEncoding::Utf16, at));
        wide.map_or_else(Position::default, |at| Position::new(at.line, at.col))
    }

    pub(super) fn range(&self, span: Span) -> Range {
        Range::new(self.position(span.start), self.position(span.end))
    }

    pub(super) fn edit(&self, edit: &Edit) -> TextEdit {
        TextEdit::new(self.range(edit.span), edit.text.replace('\n', self.line_break))
    }
}
