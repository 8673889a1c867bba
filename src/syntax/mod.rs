//! Text to a tree with spans and comments. Parsing is a pure function, and a broken file still yields a tree.

mod expected;
mod format;
mod hints;
mod next;
mod parse;
mod scan;
mod text;
mod tree;

pub(crate) use format::format;
pub(crate) use next::{Attempt, attempt, vocabulary};
pub(crate) use parse::{Rule, parse, parse_fragment};
pub(crate) use scan::starts_item;
pub(crate) use text::{Piece, escaped, pieces, plain, verbatim};
pub(crate) use tree::{Node, Tree};
