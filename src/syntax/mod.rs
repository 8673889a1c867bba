//! Text to a tree with spans and comments. Parsing is a pure function, and a broken file still yields a tree.

mod expected;
mod format;
mod lines;
mod next;
mod parse;
mod scan;
mod text;
mod tokens;
mod toml_file;
mod tree;
mod typography;

pub(crate) use expected::rephrase;
pub(crate) use format::{format, format_with};
pub(crate) use lines::{indent_at, line_at, line_start, whole_line};
pub(crate) use next::{Attempt, attempt, vocabulary};
pub(crate) use parse::{Rule, parse, parse_fragment, too_large};
pub(crate) use scan::{scan, starts_item};
pub(crate) use text::{Piece, escaped, pieces, plain, quote_length, unescaped, verbatim};
pub(crate) use tokens::{Token, TokenKind, placeholders, tokens};
pub(crate) use toml_file::{Gaps, Salvaged, from_toml, salvage_toml};
pub(crate) use tree::{MissingChild, Node, Tree};
pub(crate) use typography::straightened;
