//! `// allow: NAME` comments, which silence a warning for the item below them, or above the title for the whole file.

use crate::finding::{Finding, Kind, Span};

/// Drops the warnings that a comment allows. Errors cannot be allowed.
pub(crate) fn silence(findings: &mut Vec<Finding>, source: &str, comments: &[Span], title: Span) {
    let mut allowed = Vec::new();
    for &comment in comments {
        let kinds = kinds_in(&source[comment.range()]);
        if kinds.is_empty() || !findings.iter().any(|finding| kinds.contains(&finding.kind)) {
            continue;
        }

        let is_above_title = comment.end <= title.start;
        let covered = if is_above_title {
            Span::new(0, source.len())
        } else {
            item(source, comment)
        };
        allowed.push((kinds, covered.range()));
    }

    let is_allowed = |finding: &Finding| {
        let start = finding.span.start as usize;
        allowed
            .iter()
            .any(|(kinds, covered)| kinds.contains(&finding.kind) && covered.contains(&start))
    };
    findings.retain(|finding| finding.is_error() || !is_allowed(finding));
}

/// The findings that a comment allows. Their names may be followed by a remark.
fn kinds_in(comment: &str) -> Vec<Kind> {
    match comment.trim_start_matches('/').split_once(':') {
        Some((word, names)) if word.trim().eq_ignore_ascii_case("allow") => {
            names.split([',', ' ', '\t', '\r']).filter_map(Kind::named).collect()
        }
        _ => Vec::new(),
    }
}

/// The item below a comment, or the comment's own line if it follows a statement.
fn item(source: &str, comment: Span) -> Span {
    let line = source[..comment.start as usize].rfind('\n').map_or(0, |end| end + 1);

    let mut at = line;
    let mut depth = 0;
    let mut has_begun = false;
    while let Some(next) = source[at..].chars().next() {
        let rest = &source[at..];
        at += match next {
            '/' if rest.starts_with("//") => rest.find('\n').unwrap_or(rest.len()),
            '"' => text_length(rest),
            '\n' if has_begun && depth <= 0 && !goes_on(&source[line..at], rest) => break,
            _ => {
                depth += i32::from(next == '{') - i32::from(next == '}');
                has_begun |= !next.is_whitespace();
                next.len_utf8()
            }
        };
    }
    Span::new(line, at)
}

/// The length in bytes of the quoted text that `text` begins with, quotes included.
fn text_length(text: &str) -> usize {
    let quote = if text.starts_with("\"\"\"") { "\"\"\"" } else { "\"" };
    let mut chars = text.char_indices().skip(quote.len());
    while let Some((at, next)) = chars.next() {
        if next == '\\' {
            chars.next();
        } else if text[at..].starts_with(quote) {
            return at + quote.len();
        }
    }
    text.len()
}

/// Whether a statement continues over a line break. A leading `if` is a guard unless a block has just closed.
fn goes_on(before: &str, after: &str) -> bool {
    let among = |word: Option<&str>, words: &[&str]| {
        word.is_some_and(|word| words.iter().any(|known| known.eq_ignore_ascii_case(word)))
    };

    let (before, next) = (before.trim_end(), after.split_whitespace().next());
    before.ends_with(',')
        || among(before.split_whitespace().next_back(), &["and", "or", "if"])
        || next.is_some_and(|word| word.starts_with('{'))
        || among(next, &["and", "or", "when", "else"])
        || among(next, &["if"]) && !before.ends_with('}')
}
