//! Byte offsets to the lines and columns that people count.

use crate::finding::Span;
use line_index::{LineIndex, TextSize};

/// A place in a file. The line and the column count from 1, and the column counts characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct LineColumn {
    pub line: usize,
    pub column: usize,
}

/// A file's name and text, indexed by line.
pub(crate) struct Lines<'a> {
    pub name: &'a str,
    text: &'a str,
    index: LineIndex,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(name: &'a str, text: &'a str) -> Self {
        let index = LineIndex::new(text);
        Self { name, text, index }
    }

    /// The line and column of an offset. One inside a character, or past the end, counts as the boundary before it.
    pub(crate) fn place(&self, offset: u32) -> LineColumn {
        let offset = self.text.floor_char_boundary(offset as usize);
        let found = self.index.line_col(TextSize::new(offset as u32));
        let before = &self.text[offset - found.col as usize..offset];
        LineColumn {
            line: found.line as usize + 1,
            column: before.chars().count() + 1,
        }
    }

    /// Where a span starts, and the column just past its end on that first line.
    pub(crate) fn first_line_of(&self, span: Span) -> (LineColumn, usize) {
        let start = self.place(span.start);
        let end = self.place(span.end.max(span.start));
        if end.line == start.line {
            return (start, end.column);
        }

        let end_of_line = self.line(start.line).trim_end().chars().count() + 1;
        (start, end_of_line.max(start.column))
    }

    /// The text of a line, without its line break.
    pub(crate) fn line(&self, number: usize) -> &'a str {
        let range = self.index.line(number as u32 - 1).unwrap_or_default();
        self.text[range].trim_end_matches('\n')
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters() {
        let lines = Lines::new("a", "one\ntür x\n");
        let at = |line, column| LineColumn { line, column };
        assert_eq!(lines.place(9), at(2, 5));
        assert_eq!(lines.place(6), at(2, 2));
        assert_eq!(lines.place(99), at(3, 1));
        assert_eq!(lines.first_line_of(Span::new(1, 9)), (at(1, 2), 4));
    }
}
