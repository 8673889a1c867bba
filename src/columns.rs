//! Text measured in a terminal's columns, of which a Chinese character or an emoji takes two and an accent none.
//!
//! The padding of `format!` counts characters, so it serves only for text that no author wrote.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

pub(crate) fn width(text: &str) -> usize {
    text.width()
}

/// What a reader takes for the characters of a text: each letter with its accents, and each emoji whole.
pub(crate) fn letters(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.graphemes(true)
}

pub(crate) fn initial(text: &str) -> &str {
    letters(text).next().unwrap_or_default()
}

/// As much of the start of the text as fits.
pub(crate) fn clipped(text: &str, columns: usize) -> &str {
    &text[..bytes_that_fit(letters(text), columns)]
}

/// As much of the end of the text as fits.
pub(crate) fn tail(text: &str, columns: usize) -> &str {
    &text[text.len() - bytes_that_fit(letters(text).rev(), columns)..]
}

fn bytes_that_fit<'t>(letters: impl Iterator<Item = &'t str>, columns: usize) -> usize {
    let mut used = 0;
    let mut bytes = 0;
    for letter in letters {
        used += width(letter);
        if used > columns {
            break;
        }
        bytes += letter.len();
    }
    bytes
}

/// The text with blanks after it. One that is too wide sticks out.
pub(crate) fn flush_left(text: &str, columns: usize) -> String {
    text.to_owned() + &" ".repeat(columns.saturating_sub(width(text)))
}

/// The text with blanks before it. One that is too wide sticks out.
pub(crate) fn flush_right(text: &str, columns: usize) -> String {
    " ".repeat(columns.saturating_sub(width(text))) + text
}

/// The text in the middle of exactly this many columns, cut short if need be.
pub(crate) fn centred(text: &str, columns: usize) -> String {
    let text = clipped(text, columns);
    let before = " ".repeat(columns.saturating_sub(width(text)) / 2);
    flush_left(&(before + text), columns)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_is_as_wide_whatever_it_holds() {
        let cells = ["a", "abcd", "守", "守卫", "e\u{301}1a", "👩‍🚀1a"].map(|text| centred(text, 3));
        assert_eq!(cells, [" a ", "abc", "守 ", "守 ", "e\u{301}1a", "👩‍🚀1"]);
    }

    #[test]
    fn padding_and_cutting_count_columns() {
        assert_eq!(flush_left("守卫", 5), "守卫 ");
        assert_eq!(flush_right("e\u{301}", 2), " e\u{301}");
        assert_eq!(tail("a守卫", 3), "卫");
    }
}
