//! Undoes what a word processor does to code: curly quotes, no-break spaces, long dashes and ellipses.
//!
//! Comments and the words between quotes are the author's own, and stay as they are.

use crate::words;
use std::borrow::Cow;

/// The marks that stand for one kind of quote.
struct Quotes {
    straight: char,
    opening: &'static str,
    closing: &'static str,
    /// TOML's single quotes, which know no escapes and double as apostrophes.
    is_literal: bool,
}

const DOUBLE: Quotes = Quotes {
    straight: '"',
    opening: "“„",
    closing: "”",
    is_literal: false,
};
const SINGLE: Quotes = Quotes {
    straight: '\'',
    opening: "‘‚",
    closing: "’",
    is_literal: true,
};
/// What a row of a map is drawn with, and what becomes of three dots.
const ROW_MARKS: &str = ".~oO#_…";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    Mission,
    Toml,
}

/// Source as it would have been typed in a plain editor. Every line keeps its number, and every word its column.
pub(crate) fn straightened(source: &str) -> Cow<'_, str> {
    if source.is_ascii() {
        source.into()
    } else {
        Straightened::of(source, Dialect::Mission).text.into()
    }
}

/// A text with its typography undone, and the way back from its offsets to the original's.
#[derive(Default)]
pub(super) struct Straightened {
    pub text: String,
    /// How many signs outside quotes and comments begin a key or a value of TOML, for the limit on those.
    pub signs: usize,
    /// How much of the original has been read.
    read: usize,
    /// The offsets in `text` and in the original just after each change of length.
    shifts: Vec<(usize, usize)>,
}

impl Straightened {
    pub(super) fn of(original: &str, dialect: Dialect) -> Self {
        let (comment, families) = match dialect {
            Dialect::Mission => ("//", &[DOUBLE][..]),
            Dialect::Toml => ("#", &[DOUBLE, SINGLE][..]),
        };

        let mut this = Self::default();
        // The last character that was not a blank.
        let mut last = '\n';
        while let Some(next) = original[this.read..].chars().next() {
            let rest = &original[this.read..];
            let is_here = |word: &&str| rest.get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word));
            if rest.starts_with(comment) {
                this.keep(first_line(rest));
            } else if let Some(quotes) = families.iter().find(|quotes| quotes.holds(next)) {
                this.quoted(rest, quotes, matches!(last, '[' | ','));
            } else if dialect == Dialect::Toml
                && last == '='
                && let Some(word) = ["true", "false"].into_iter().find(is_here)
            {
                this.keep(word);
            } else {
                this.signs += usize::from(matches!(next, '=' | '.' | ',' | '[' | '{'));
                this.replace(next, [words::plain_sign(next)]);
            }
            if !next.is_whitespace() {
                last = next;
            }
        }
        this
    }

    /// Where an offset in the straightened text lies in the original.
    pub(super) fn origin(&self, offset: usize) -> usize {
        let passed = &self.shifts[..self.shifts.partition_point(|shift| shift.0 <= offset)];
        passed.last().map_or(offset, |&(here, there)| there + offset - here)
    }

    fn keep(&mut self, text: &str) {
        self.text += text;
        self.read += text.len();
    }

    fn replace(&mut self, old: char, new: impl IntoIterator<Item = char>) {
        let before = self.text.len();
        self.text.extend(new);
        self.read += old.len_utf8();
        if self.text.len() - before != old.len_utf8() {
            self.shifts.push((self.text.len(), self.read));
        }
    }

    /// Reads the quoted text that `rest` begins with. If it is never closed, it is left for the parser to point at.
    fn quoted(&mut self, rest: &str, quotes: &Quotes, is_in_list: bool) {
        let is_long = rest.chars().take(3).filter(|&mark| quotes.holds(mark)).count() == 3;
        let marks = if is_long { 3 } else { 1 };
        let (opening, rest) = rest.split_at(rest.chars().take(marks).map(char::len_utf8).sum());
        let end = if is_long {
            quotes.long_end(rest).unwrap_or(rest.len())
        } else {
            quotes
                .short_end(rest, opening.is_ascii())
                .unwrap_or_else(|| first_line(rest).len())
        };
        let (inner, rest) = rest.split_at(end);
        let is_map = (is_long || is_in_list) && inner.chars().all(|c| c.is_whitespace() || ROW_MARKS.contains(c));

        for mark in opening.chars() {
            self.replace(mark, [quotes.straight]);
        }

        let mut is_indent = false;
        let mut is_escaped = false;
        for next in inner.chars() {
            is_indent = next == '\n' || is_indent && next.is_whitespace();
            match next {
                '…' if is_map => self.replace(next, ['.'; 3]),
                _ if is_indent => self.replace(next, [words::plain_sign(next)]),
                _ if is_escaped && quotes.holds(next) => self.replace(next, [quotes.straight]),
                _ => self.replace(next, [next]),
            }
            is_escaped = next == '\\' && !is_escaped && !quotes.is_literal;
        }

        for mark in rest.chars().take(marks).take_while(|&mark| quotes.holds(mark)) {
            self.replace(mark, [quotes.straight]);
        }
    }
}

impl Quotes {
    fn holds(&self, mark: char) -> bool {
        mark == self.straight || !mark.is_ascii() && (self.opening.contains(mark) || self.closing.contains(mark))
    }

    /// Each character that no `\` escapes, with its offset.
    fn unescaped(&self, text: &str) -> impl Iterator<Item = (usize, char)> {
        let mut chars = text.char_indices();
        std::iter::from_fn(move || {
            let next = chars.next()?;
            if next.1 == '\\' && !self.is_literal && !chars.as_str().starts_with('\n') {
                chars.next();
            }
            Some(next)
        })
    }

    /// Where a text in triple quotes ends: at the last three marks of the first run of three or more.
    fn long_end(&self, text: &str) -> Option<usize> {
        let mut run = Vec::new();
        for (at, next) in self.unescaped(text) {
            if self.holds(next) {
                run.push(at);
            } else if run.len() >= 3 {
                break;
            } else {
                run.clear();
            }
        }
        run.len().checked_sub(3).map(|first| run[first])
    }

    /// Where a one-line text ends. Curly quotes are part of a text that straight ones enclose, and may stand in pairs
    /// inside any other.
    fn short_end(&self, text: &str, opened_straight: bool) -> Option<usize> {
        let marks = || {
            self.unescaped(text)
                .take_while(|next| next.1 != '\n')
                .filter(|next| self.holds(next.1))
        };
        if opened_straight && let Some((at, _)) = marks().find(|mark| mark.1 == self.straight) {
            return Some(at);
        }

        let mut depth = 0;
        for (at, mark) in marks() {
            let after = &text[at + mark.len_utf8()..];
            let starts_word = at == 0 || text[..at].ends_with(|c: char| c.is_whitespace() || c == '(');
            if self.opening.contains(mark) && starts_word && after.starts_with(|c: char| !c.is_whitespace()) {
                depth += 1;
            } else if self.is_literal && after.starts_with(char::is_alphanumeric) {
                // An apostrophe.
            } else if depth == 0 {
                return Some(at);
            } else {
                depth -= 1;
            }
        }
        None
    }
}

fn first_line(text: &str) -> &str {
    text.split('\n').next().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn code_is_straightened_and_words_are_not() {
        for (pasted, typed) in [
            ("say “Run — now!”", "say \"Run — now!\""),
            ("heroes „A“, ”B”, \"C”", "heroes \"A\", \"B\", \"C\""),
            (
                "say “He said “no”, \\“twice\\”.”",
                "say \"He said “no”, \\\"twice\\\".\"",
            ),
            ("say “””a\n\u{a0} “b””””\nsay “”", "say \"\"\"a\n  “b”\"\"\"\nsay \"\""),
            (
                "set\u{a0}weak‑point to 3 – −1 // “so” – there",
                "set weak-point to 3 - -1 // “so” – there",
            ),
            ("grid “““\n….\n”””", "grid \"\"\"\n....\n\"\"\""),
            ("say “open\nsay “shut”", "say \"open\nsay \"shut\""),
        ] {
            assert_eq!(straightened(pasted), typed);
            assert_eq!(straightened(typed), typed);
        }
        let own = "say \"“Quoi\u{a0}?” // … –\" say \"…\" say \"5” tall\"";
        assert_eq!(straightened(own), own);
    }

    #[test]
    fn an_offset_leads_back_to_the_original() {
        let original = "a\u{a0}= [‘Jabba’s’, “…”] # it’s\nb = True";
        let plain = Straightened::of(original, Dialect::Toml);
        assert_eq!(plain.text, "a = ['Jabba’s', \"...\"] # it’s\nb = true");
        for sign in ['=', 'J', ',', ']', 'b'] {
            assert_eq!(plain.text.rfind(sign).map(|at| plain.origin(at)), original.rfind(sign));
        }
    }
}
