//! Formatting, as an edit.

use super::{AnyDocument, Edit};
use crate::finding::Span;
use crate::{campaign, syntax};

/// Returns `None` for a file with syntax errors, and no edit for a file that is formatted already.
///
/// The edit leaves out the unchanged lines at both ends, so that the cursor stays where it can.
pub(crate) fn format(document: &AnyDocument) -> Option<Vec<Edit>> {
    let old = document.source();
    let new = match document {
        AnyDocument::Mission(_) => syntax::format(old).ok()?,
        AnyDocument::Campaign(_) => campaign::format(old).ok()?,
    };
    if old == new {
        return Some(Vec::new());
    }

    let head = shared_length(lines(old), lines(&new));
    let tail = shared_length(lines(&old[head..]).rev(), lines(&new[head..]).rev());
    Some(vec![Edit {
        span: Span::new(head, old.len() - tail),
        text: new[head..new.len() - tail].to_owned(),
    }])
}

fn lines(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split_inclusive('\n')
}

/// The bytes in the lines that both lists begin with.
fn shared_length<'t>(old: impl Iterator<Item = &'t str>, new: impl Iterator<Item = &'t str>) -> usize {
    old.zip(new)
        .take_while(|(old, new)| old == new)
        .map(|(line, _)| line.len())
        .sum()
}
