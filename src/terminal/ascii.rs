//! Stand-ins for the game's characters, for terminals and fonts that have only ASCII.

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

pub(crate) fn to_ascii(text: &str) -> String {
    text.chars().map(ascii_char).collect()
}
