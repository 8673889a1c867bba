//! Quoted text: indents, paragraphs, escapes and `{icons}`.

use super::Node;
use crate::finding::{Finding, Kind, Span};

/// A part of a quoted text.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Piece {
    Words(String),
    /// What stood between braces, and where.
    Placeholder(String, Span),
}

/// What a `\` may stand before.
const ESCAPABLE: [char; 4] = ['"', '{', '}', '\\'];

/// How many quotes a closed text has at each end.
pub(crate) fn quote_length(text: &str) -> usize {
    if text.len() >= 6 && text.starts_with("\"\"\"") {
        3
    } else {
        1
    }
}

/// What stands between the quotes, untouched, and its offset in the file.
pub(crate) fn verbatim<'s>(string: &Node<'s>) -> (&'s str, usize) {
    let quote = quote_length(string.text);
    let inner = string
        .text
        .get(quote..string.text.len().saturating_sub(quote))
        .unwrap_or_default();
    (inner, string.span.start as usize + quote)
}

/// Splits a quoted text into words and placeholders. Lines are joined into paragraphs, which a blank line parts.
pub(crate) fn pieces(string: &Node) -> Result<Vec<Piece>, Finding> {
    let (whole, start) = verbatim(string);
    let inner = if whole.contains('\n') { whole.trim() } else { whole };
    let start = start + whole.find(inner).unwrap_or(0);

    let mut pieces = Vec::new();
    let mut words = String::new();
    let mut rest = inner;
    while let Some(next) = rest.chars().next() {
        let at = start + inner.len() - rest.len();
        let mut length = next.len_utf8();
        match next {
            '\\' => {
                words.push(escaped_char(rest, at)?);
                length = 2;
            }
            '{' => {
                length = placeholder_length(rest, at)?;
                pieces.push(Piece::Words(std::mem::take(&mut words)));
                pieces.push(Piece::Placeholder(
                    rest[1..length - 1].trim().to_owned(),
                    Span::new(at, at + length),
                ));
            }
            '\r' | '\n' => {
                length = rest.len() - rest.trim_start().len();
                words.truncate(words.trim_end_matches([' ', '\t']).len());
                words.push_str(if rest[..length].matches('\n').count() > 1 {
                    "\n\n"
                } else {
                    " "
                });
            }
            // An author's text must not steer the reader's terminal.
            _ if next.is_control() => words.push(' '),
            _ => words.push(next),
        }
        rest = &rest[length..];
    }

    pieces.push(Piece::Words(words));
    pieces.retain(|piece| !matches!(piece, Piece::Words(words) if words.is_empty()));
    Ok(pieces)
}

/// What the `\` at the start of `rest` stands before. `at` is its offset in the file.
fn escaped_char(rest: &str, at: usize) -> Result<char, Finding> {
    rest[1..]
        .chars()
        .next()
        .filter(|c| ESCAPABLE.contains(c))
        .ok_or_else(|| {
            let unknown = Kind::Syntax.at(Span::new(at, at + 1), "this `\\` escapes nothing");
            unknown.help("the escapes are `\\\"`, `\\{` and `\\\\`; a blank line starts a paragraph")
        })
}

/// The length of the `{…}` at the start of `rest`.
fn placeholder_length(rest: &str, at: usize) -> Result<usize, Finding> {
    rest.find('}').map(|end| end + 1).ok_or_else(|| {
        let open = Kind::Syntax.at(Span::new(at, at + 1), "this `{` in the text is never closed");
        open.help("braces hold an icon or a counter, as in `{damage}`; write `\\{` for the brace itself")
    })
}

/// What must stand between quotes for [`plain`] to give this title back.
pub(crate) fn escaped(title: &str) -> String {
    title.replace('\\', "\\\\").replace('"', "\\\"")
}

/// The text of a title, label or card name, in which braces are only braces.
pub(crate) fn plain(string: &Node) -> String {
    unescaped(verbatim(string).0)
}

/// As [`plain`], for what stands between the quotes.
pub(crate) fn unescaped(inner: &str) -> String {
    let mut chars = inner.chars().peekable();
    let mut text = String::new();
    while let Some(next) = chars.next() {
        let escaped = chars.next_if(|following| next == '\\' && ESCAPABLE.contains(following));
        text.push(escaped.unwrap_or(next));
    }

    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
