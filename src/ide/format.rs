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
    Some(Vec::from_iter(changed_lines(old, &new)))
}

/// One edit for all the lines from the first that differs to the last. Returns `None` if the texts are the same.
fn changed_lines(old: &str, new: &str) -> Option<Edit> {
    let head = shared_length(lines(old), lines(new));
    let tail = shared_length(lines(&old[head..]).rev(), lines(&new[head..]).rev());
    (old != new).then(|| Edit {
        span: Span::new(head, old.len() - tail),
        text: new[head..new.len() - tail].to_owned(),
    })
}

/// The edits that turn one text into the other. Where no line comes or goes, they touch only the lines that differ.
pub(crate) fn differences(old: &str, new: &str) -> Vec<Edit> {
    if lines(old).count() != lines(new).count() {
        return Vec::from_iter(changed_lines(old, new));
    }

    let mut edits = Vec::new();
    let mut start = 0;
    for (before, after) in lines(old).zip(lines(new)) {
        if before != after {
            edits.push(Edit {
                span: Span::new(start, start + before.len()),
                text: after.to_owned(),
            });
        }
        start += before.len();
    }
    edits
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
