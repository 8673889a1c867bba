//! Stand-ins for the game's characters, for terminals and fonts that have only ASCII.

use crate::columns;

/// Gives exactly one character for each, so that columns stay in line.
pub(super) fn ascii_char(c: char) -> char {
    match c {
        _ if c.is_ascii() => c,
        '─' | '╴' | '╶' | '—' | '–' => '-',
        '│' | '╵' | '╷' => '|',
        '═' => '=',
        '║' => 'H',
        '╌' | '┄' | '·' | '…' => '.',
        '╎' | '┆' => ':',
        '━' | '┃' | '█' => '#',
        '•' => '*',
        '▲' => '^',
        '▼' => 'v',
        '◄' => '<',
        '►' => '>',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '\u{2500}'..='\u{257f}' => '+',
        _ => '?',
    }
}

/// A wide character gets two stand-ins and an accent none, so that columns stay in line.
pub(crate) fn to_ascii(text: &str) -> String {
    let mut ascii = String::with_capacity(text.len());
    for letter in columns::letters(text) {
        if letter.is_ascii() {
            ascii += letter;
        } else if let Some(first) = letter.chars().next() {
            ascii.extend(std::iter::repeat_n(ascii_char(first), columns::width(letter)));
        }
    }
    ascii
}
