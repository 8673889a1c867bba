//! Reads the text of a `grid`, in which an author draws an area of their own.

use super::too_wide;
use crate::board::Shape;
use crate::compile::Result;
use crate::finding::{Kind, Span};
use crate::limits;
use crate::syntax::{self, Node};

/// The shape that the text of a `grid` draws.
pub(super) fn shape(string: &Node) -> Result<Shape> {
    let (text, offset) = syntax::verbatim(string);
    let rows: Vec<&str> = text.trim().lines().map(str::trim).collect();
    let opening = Span::new(string.span.start as usize, offset);
    let width = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
    if rows.len().max(width) > limits::COLUMNS_OR_ROWS as usize {
        return Err(too_wide(opening).into());
    }

    let offset_of = |part: &str| offset + (part.as_ptr() as usize - text.as_ptr() as usize);
    // Blanks are not marks, so an indent that differs would shift a row in silence.
    let indent = |row: &str| {
        text[..offset_of(row) - offset]
            .rsplit_once('\n')
            .map(|(_, blanks)| blanks.replace('\t', "    ").len())
    };
    let indents: Vec<(usize, &str)> = rows.iter().filter_map(|&row| Some((indent(row)?, row))).collect();
    if let Some((_, row)) = indents
        .iter()
        .find(|(width, row)| *width != indents[0].0 || row.is_empty())
    {
        let span = Span::new(offset_of(row), offset_of(row) + row.len());
        let ragged = Kind::Syntax.at(span, "this row of the grid does not line up with the first");
        return Err(ragged
            .help("indent every row alike, and write `_` where there is no space")
            .into());
    }

    Shape::from_rows(rows.iter().copied()).map_err(|(mark, at)| {
        let start = offset_of(rows[at.y as usize]) + at.x as usize;
        let unknown = Kind::Syntax.at(
            Span::new(start, start + mark.len_utf8()),
            format!("`{mark}` is not a kind of space"),
        );
        unknown
            .help("the marks are `.` open, `~` difficult, `o` impassable, `#` blocking and `_` nothing")
            .into()
    })
}
