//! The codes that the app replaces in a text: glyphs, multiples of the threat level, and the values of triggers.

use foldhash::HashSet;

/// Each character is a code that the app replaces when it stands in braces, such as `{A}`.
const GLYPHS: &str = "AQHBCGFEKJIOPDWVRSUXhbgfecs-0123456";
/// Several words between braces are prose if they are longer than this.
const LONGEST_CODE: usize = 12;

pub(super) fn is_glyph(inner: &str) -> bool {
    inner.len() == 1 && GLYPHS.contains(inner) || inner == "R1" || inner.eq_ignore_ascii_case("rebel")
}

/// The codes that the app cannot replace. `triggers` has their names in lower case, or is `None` if they are unknown.
pub(super) fn wrong<'t>(text: &'t str, triggers: Option<&HashSet<String>>) -> impl Iterator<Item = &'t str> {
    let is_unknown = move |code: &str| {
        let Some(name) = code.strip_prefix('&') else {
            return false;
        };
        triggers.is_some_and(|names| !names.contains(&name.trim_end_matches('&').to_lowercase()))
    };
    scan(text).filter_map(move |(code, form)| (form == Form::Wrong || is_unknown(code)).then_some(code))
}

/// The codes that are well formed.
pub(super) fn of(text: &str) -> impl Iterator<Item = &str> {
    scan(text).filter_map(|(code, form)| (form == Form::Right).then_some(code))
}

/// Every code of the forms `{A}`, `*2*` and `&Trigger&`.
fn scan(text: &str) -> impl Iterator<Item = (&str, Form)> {
    // Where the last code ended, so that its closing mark does not open another.
    let mut done = 0;
    text.match_indices(['{', '}', '&', '*']).filter_map(move |(at, mark)| {
        if at < done {
            return None;
        }

        let rest = &text[at + 1..];
        let code = match mark {
            "{" => glyph_code(rest),
            "*" => threat_code(rest)?,
            "&" => trigger_code(&text[..at], rest)?,
            _ => {
                // Such as `(A}`: the opening brace is mistyped or missing.
                let start = text.floor_char_boundary(at.saturating_sub(2)).max(done);
                let code = text[start..=at].trim_start();
                let inner = code.trim_start_matches(['(', '[']).trim_end_matches('}');
                return is_glyph(inner).then_some((code, Form::Wrong));
            }
        };

        done = at + 1 + code.length;
        (code.form != Form::Prose).then(|| (&text[at..done], code.form))
    })
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Right,
    Wrong,
    Prose,
}

/// What follows an opening mark.
struct Code {
    /// The length in bytes, with the closing mark if there is one.
    length: usize,
    form: Form,
}

fn glyph_code(rest: &str) -> Code {
    if let Some(end) = rest.find(['{', '}'])
        && rest[end..].starts_with('}')
    {
        let inner = &rest[..end];
        // One word of any length is a code that was translated with its text.
        let is_code = inner.chars().count() < LONGEST_CODE || inner.chars().all(char::is_alphabetic);
        let form = match (is_glyph(inner), is_code) {
            (true, _) => Form::Right,
            (false, true) => Form::Wrong,
            (false, false) => Form::Prose,
        };
        return Code { length: end + 1, form };
    }

    // The closing brace is mistyped or missing.
    let length = leading(rest, |c| c.is_alphanumeric() || ")]-".contains(c)).len();
    let is_code = length > 0 && length < LONGEST_CODE;
    let form = if is_code { Form::Wrong } else { Form::Prose };
    Code { length, form }
}

fn threat_code(rest: &str) -> Option<Code> {
    let inner = leading(rest, is_in_name);
    let digits = inner.trim();
    let is_number = !digits.is_empty() && digits.bytes().all(|b| b.is_ascii_digit());
    rest[inner.len()..].starts_with('*').then_some(Code {
        length: inner.len() + 1,
        form: if is_number { Form::Right } else { Form::Wrong },
    })
}

fn trigger_code(before: &str, rest: &str) -> Option<Code> {
    let name = leading(rest, is_in_name);
    // An ampersand with a space after it, or in the middle of a word, is only prose.
    let is_prose = name.is_empty() || name.trim() != name || before.ends_with(char::is_alphanumeric);
    rest[name.len()..].starts_with('&').then_some(Code {
        length: name.len() + 1,
        form: if is_prose { Form::Prose } else { Form::Right },
    })
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c.is_whitespace()
}

fn leading(text: &str, fits: fn(char) -> bool) -> &str {
    &text[..text.find(|c| !fits(c)).unwrap_or(text.len())]
}
