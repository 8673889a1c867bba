//! Splits a text into words, quoted texts and signs. Unlike the tree, these exist however broken a line is.

use super::starts_item;
use crate::finding::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenKind {
    /// A word, a number, or a space such as `C3`.
    Word,
    Quoted,
    Comment,
    Sign,
    LineBreak,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'s> {
    pub kind: TokenKind,
    pub span: Span,
    pub text: &'s str,
    /// What stands between the quotes, or else the whole token.
    pub inner: Span,
}

impl Token<'_> {
    pub(crate) fn is_open_quote(&self) -> bool {
        self.kind == TokenKind::Quoted && self.inner.end == self.span.end
    }
}

fn is_word_char(c: char) -> bool {
    let is_accent = ('\u{300}'..='\u{36f}').contains(&c);
    c.is_alphanumeric() || is_accent || c == '_' || c == '-'
}

fn word_length(text: &str) -> usize {
    text.find(|c| !is_word_char(c)).unwrap_or(text.len())
}

pub(crate) fn tokens(source: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut at = 0;
    while let Some(next) = source[at..].chars().next() {
        let rest = &source[at..];
        let unquoted = |kind, length: usize| {
            let span = Span::new(at, at + length);
            Token {
                kind,
                span,
                text: &rest[..length],
                inner: span,
            }
        };
        let token = match next {
            ' ' | '\t' => {
                at += 1;
                continue;
            }
            '"' => quoted(rest, at),
            '\n' => unquoted(TokenKind::LineBreak, 1),
            '/' if rest.starts_with("//") => unquoted(TokenKind::Comment, rest.find('\n').unwrap_or(rest.len())),
            _ if next.is_alphanumeric() => unquoted(TokenKind::Word, word_length(rest)),
            _ => unquoted(TokenKind::Sign, next.len_utf8()),
        };

        at += token.text.len();
        tokens.push(token);
    }
    tokens
}

/// The quoted text that `rest` begins with. If it is never closed it ends with its line, or with its item if it has
/// triple quotes.
fn quoted(rest: &str, offset: usize) -> Token<'_> {
    let quote = if rest.starts_with("\"\"\"") { "\"\"\"" } else { "\"" };
    let token = |inner_end: usize, end: usize| Token {
        kind: TokenKind::Quoted,
        span: Span::new(offset, offset + end),
        text: &rest[..end],
        inner: Span::new(offset + quote.len(), offset + inner_end),
    };

    let mut is_escaped = false;
    let mut next_item = None;
    for (at, next) in rest.char_indices().skip(quote.len()) {
        match next {
            '\n' if quote.len() == 1 => return token(at, at),
            '\n' if next_item.is_none() && starts_item(&rest[at + 1..]) => next_item = Some(at),
            '"' if !is_escaped && rest[at..].starts_with(quote) => return token(at, at + quote.len()),
            _ => {}
        }
        is_escaped = next == '\\' && !is_escaped;
    }

    let end = next_item.unwrap_or(rest.len());
    token(end, end)
}

/// The word after each `{` of a text. It is empty where none has been written yet.
pub(crate) fn placeholders(source: &str, inner: Span) -> Vec<Span> {
    let text = &source[inner.range()];
    let mut found = Vec::new();
    let mut is_escaped = false;
    for (at, next) in text.char_indices() {
        if next == '{' && !is_escaped {
            let word = text[at + 1..].trim_start_matches([' ', '\t']);
            let start = inner.end as usize - word.len();
            found.push(Span::new(start, start + word_length(word)));
        }
        is_escaped = next == '\\' && !is_escaped;
    }
    found
}
