//! The printed skirmish cards that the stock content lacks, so that a list which names one is not told of a slip.

use crate::finding::{Finding, Kind, Span};
use crate::words;

/// The names, one on each line.
pub(super) const DEPLOYMENTS: &str = include_str!("../../content/skirmish/absent-deployments.txt");
pub(super) const COMMANDS: &str = include_str!("../../content/skirmish/absent-commands.txt");

/// The finding for a name that is among `names`, whatever its punctuation or subtitle.
pub(super) fn finding(names: &str, name: &str, span: Span) -> Option<Finding> {
    let letters = |text: &str| words::fold(text).replace(|sign: char| !sign.is_alphanumeric(), "");
    let wanted = letters(name.split(',').next().unwrap_or(name));
    let printed = names.lines().find(|printed| letters(printed) == wanted)?;

    let message = format!("\"{printed}\" is a real card, but Holotable does not have it for a skirmish");
    let help = "use another card, or write this one in a pack; docs/cards.md says how";
    Some(Kind::UnknownCard.at(span, message).about(name).help(help))
}
