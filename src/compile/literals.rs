//! Numbers and words, read from one node, and the findings that every part of the compiler shares.

use super::Result;
use crate::finding::{Finding, Kind, Span};
use crate::model::Worded;
use crate::syntax::Node;
use crate::{limits, words};
use std::ops::RangeInclusive;

pub(super) fn integer(node: &Node) -> Result<i32> {
    node.text.parse().map_err(|_| {
        let large = Kind::Limit.at(node.span, "this number is too large");
        large.help(format!("the limit is {}", i32::MAX)).into()
    })
}

/// Reads a number that must lie in a range. `what` names it in the error.
pub(super) fn bounded<T: TryFrom<i32>>(node: &Node, range: RangeInclusive<i32>, what: &str) -> Result<T> {
    let number = integer(node)?;
    if range.contains(&number)
        && let Ok(number) = T::try_from(number)
    {
        return Ok(number);
    }

    let message = format!("{what} must be from {} to {}", range.start(), range.end());
    Err(Kind::Limit
        .at(node.span, message)
        .help("choose a number in that range")
        .into())
}

/// Reads the size of a bonus.
pub(super) fn amount(node: &Node) -> Result<i16> {
    bounded(node, -limits::STAT..=limits::STAT, "a bonus")
}

/// Reads a node's word as a variant of the enum `T`. `what` names that kind of word in the error.
pub(super) fn worded<T: Worded>(node: &Node, what: &str) -> Result<T> {
    if let Some(known) = T::named(node.text) {
        return Ok(known);
    }

    let meant = words::nearest(node.text, T::words());
    let help = match meant {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!(
            "write {}",
            words::list(T::words().map(|word| format!("`{word}`")), "or")
        ),
    };
    let unknown = Kind::Syntax.at(node.span, format!("`{}` is not {what}", node.text));
    Err(unknown.help(help).suggest(node.span, meant).into())
}

pub(super) fn too_many(span: Span, limit: usize, what: &str) -> Finding {
    Kind::Limit
        .at(span, format!("a mission has at most {limit} {what}"))
        .help("use fewer")
}
