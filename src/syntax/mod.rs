//! Text to a tree with spans and comments. Parsing is a pure function, and a broken file still yields a tree.

mod expected;
mod format;
mod hints;
mod parse;
mod scan;
mod text;
mod tree;

pub(crate) use format::format;
pub(crate) use parse::{Rule, parse, parse_fragment};
pub(crate) use text::{Piece, pieces, plain, verbatim};
pub(crate) use tree::{Node, Tree};
