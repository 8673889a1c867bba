//! The lines of a text, for edits that keep its layout.

use crate::finding::Span;

/// The span with its indent and line break, if nothing else is on its line. A comment there is kept.
pub(crate) fn whole_line(span: Span, source: &str) -> Span {
    let before = source[..span.start as usize].trim_end_matches([' ', '\t']);
    let after = source[span.end as usize..].trim_start_matches([' ', '\t']);

    if before.ends_with('\n') && after.starts_with('\n') {
        Span::new(before.len(), source.len() - after.len() + 1)
    } else {
        span
    }
}

pub(crate) fn line_start(source: &str, offset: usize) -> usize {
    source[..offset].rfind('\n').map_or(0, |line_break| line_break + 1)
}

/// The whole line that holds an offset, less its line break.
pub(crate) fn line_at(source: &str, offset: usize) -> &str {
    let from_start = &source[line_start(source, offset)..];
    from_start.split('\n').next().unwrap_or_default()
}

/// The blanks that the line at an offset begins with.
pub(crate) fn indent_at(source: &str, offset: usize) -> &str {
    let line = line_at(source, offset);
    &line[..line.len() - line.trim_start().len()]
}
