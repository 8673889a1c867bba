//! Between the compiler's offsets, which count bytes, and the editor's, which count UTF-16 units.
//!
//! The compiler's text has had its curly quotes straightened. That keeps each word in its line and column, so offsets go
//! by way of those.

use crate::finding::Span;
use crate::ide::{self, Edit};
use line_index::{LineIndex, TextSize, WideEncoding, WideLineCol};

#[derive(Clone, Copy, Debug, serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct Range {
    pub from: u32,
    pub to: u32,
}

#[derive(serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct TextEdit {
    from: u32,
    to: u32,
    insert: String,
}

pub(super) struct Positions<'t> {
    source: &'t str,
    index: LineIndex,
    /// Where each line starts in the editor, and then where one more would.
    line_starts: Vec<u32>,
}

impl<'t> Positions<'t> {
    /// `typed` is the editor's text, and `source` is what the compiler was given for it.
    pub(super) fn new(typed: &str, source: &'t str) -> Self {
        let mut line_starts = vec![0];
        let mut start = 0;
        for line in typed.split('\n') {
            start += line.encode_utf16().count() as u32 + 1;
            line_starts.push(start);
        }

        Self {
            source,
            index: LineIndex::new(source),
            line_starts,
        }
    }

    fn in_editor(&self, offset: u32) -> u32 {
        let offset = self.source.floor_char_boundary(offset as usize);
        let place = self.index.line_col(TextSize::new(offset as u32));
        let column = self
            .index
            .to_wide(WideEncoding::Utf16, place)
            .map_or(place.col, |wide| wide.col);

        let line = (place.line as usize).min(self.line_starts.len() - 2);
        (self.line_starts[line] + column).min(self.line_starts[line + 1] - 1)
    }

    pub(super) fn in_source(&self, offset: u32) -> usize {
        let line = self.line_starts.partition_point(|&start| start <= offset) - 1;
        let wide = WideLineCol {
            line: line as u32,
            col: offset - self.line_starts[line],
        };
        let found = self
            .index
            .to_utf8(WideEncoding::Utf16, wide)
            .and_then(|place| self.index.offset(place));
        self.source.floor_char_boundary(found.map_or(usize::MAX, usize::from))
    }

    pub(super) fn range(&self, span: Span) -> Range {
        Range {
            from: self.in_editor(span.start),
            to: self.in_editor(span.end.max(span.start)),
        }
    }

    pub(super) fn edit(&self, edit: &Edit) -> TextEdit {
        let Range { from, to } = self.range(edit.span);
        let insert = edit.text.clone();
        TextEdit { from, to, insert }
    }

    pub(super) fn edits(&self, edits: &[Edit]) -> Vec<TextEdit> {
        edits.iter().map(|edit| self.edit(edit)).collect()
    }

    /// The edits that turn the text into another.
    pub(super) fn edits_to(&self, text: &str) -> Vec<TextEdit> {
        self.edits(&ide::differences(self.source, text))
    }
}
