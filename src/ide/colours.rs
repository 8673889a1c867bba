//! Syntax colours. They go by the tokens, so a line keeps its colours while it is half written.

use super::AnyDocument;
use crate::board::Coord;
use crate::compile::Namespace;
use crate::finding::Span;
use crate::syntax::{self, Token, TokenKind};
use std::collections::HashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Highlight {
    Comment,
    Text,
    /// The first word of a line.
    Keyword,
    /// Any other word of the language.
    Word,
    /// A name that the author has given.
    Name,
    Number,
    /// A space, or a tile's face.
    Place,
}

pub(crate) fn colours(document: &AnyDocument) -> Vec<(Span, Highlight)> {
    let mut known = HashMap::new();
    if let AnyDocument::Mission(mission) = document {
        for reference in mission.references().all() {
            match reference.namespace {
                Namespace::Name if reference.declaration.is_some() => known.insert(reference.span, Highlight::Name),
                Namespace::TileFace => known.insert(reference.span, Highlight::Place),
                _ => None,
            };
        }
    }

    let mut colours = Vec::new();
    let mut starts_line = true;
    for token in syntax::tokens(document.source()) {
        let colour = known.get(&token.span).copied().or(by_spelling(&token, starts_line));
        colours.extend(colour.map(|colour| (token.span, colour)));
        starts_line = token.kind == TokenKind::LineBreak || token.text == "{";
    }
    colours
}

fn by_spelling(token: &Token, starts_line: bool) -> Option<Highlight> {
    Some(match token.kind {
        TokenKind::Comment => Highlight::Comment,
        TokenKind::Quoted => Highlight::Text,
        TokenKind::Word if token.text.starts_with(|c: char| c.is_ascii_digit()) => Highlight::Number,
        TokenKind::Word if Coord::parse(token.text).is_some() => Highlight::Place,
        TokenKind::Word if starts_line => Highlight::Keyword,
        TokenKind::Word => Highlight::Word,
        TokenKind::Sign | TokenKind::LineBreak => return None,
    })
}
