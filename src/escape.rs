//! Keeps an author's text from sending commands to the terminal that shows it.

/// Whether a character is a control character, or turns the direction of the text round.
fn is_harmful(c: char) -> bool {
    let is_control = c.is_control() && !matches!(c, '\n' | '\t');
    is_control || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

pub(crate) fn harmless_char(c: char) -> char {
    if is_harmful(c) { char::REPLACEMENT_CHARACTER } else { c }
}

/// The text with each harmful character replaced. Its line breaks and tabs are kept.
pub(crate) fn harmless(text: &str) -> String {
    text.chars().map(harmless_char).collect()
}

/// As [`harmless`], with a space for each line break and tab.
pub(crate) fn one_line(text: &str) -> String {
    let flatten = |c| match c {
        '\n' | '\t' => ' ',
        _ => harmless_char(c),
    };
    text.chars().map(flatten).collect()
}

/// Escapes the harmful characters that JSON allows bare. The JSON means the same afterwards.
pub(crate) fn harmless_json(json: &str) -> String {
    let mut text = String::with_capacity(json.len());
    for c in json.chars() {
        if is_harmful(c) {
            text += &format!("\\u{:04x}", u32::from(c));
        } else {
            text.push(c);
        }
    }
    text
}
