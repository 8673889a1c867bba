//! `*Italic*` and `**bold**` in an author's text. A star that pairs with none stays a star.

use super::{Fragment, Phrase};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Emphasis {
    Italic,
    Bold,
}

impl Emphasis {
    pub(super) fn mark(self) -> &'static str {
        match self {
            Self::Italic => "*",
            Self::Bold => "**",
        }
    }
}

/// The text so far, with the emphases that have been opened and not yet closed. There is at most one of each.
#[derive(Default)]
struct Reader {
    whole: Phrase,
    open: Vec<(Emphasis, Phrase)>,
}

impl Reader {
    fn current(&mut self) -> &mut Phrase {
        self.open.last_mut().map_or(&mut self.whole, |(_, phrase)| phrase)
    }

    /// Takes the innermost opening mark to be plain stars.
    fn abandon(&mut self) {
        if let Some((emphasis, inner)) = self.open.pop() {
            self.current().push(emphasis.mark());
            self.current().push(inner);
        }
    }

    fn abandon_all(&mut self) {
        while !self.open.is_empty() {
            self.abandon();
        }
    }

    /// Takes in a run of stars. `before` and `after` are the characters beside it.
    fn stars(&mut self, count: usize, before: char, after: char) {
        let mut left = count;
        if !before.is_whitespace() && !after.is_alphanumeric() {
            while let Some((emphasis, inner)) = self.open.pop_if(|(it, _)| it.mark().len() <= left) {
                left -= emphasis.mark().len();
                self.current().push(Fragment::Emphasised(emphasis, inner));
            }
        }

        if left == count && count <= 3 && !before.is_alphanumeric() && !after.is_whitespace() {
            for emphasis in [Emphasis::Bold, Emphasis::Italic] {
                if emphasis.mark().len() <= left && self.open.iter().all(|(open, _)| *open != emphasis) {
                    left -= emphasis.mark().len();
                    self.open.push((emphasis, Phrase::default()));
                }
            }
        }
        self.current().push("*".repeat(left));
    }

    /// `before` and `after` stand for what is beside the words.
    fn words(&mut self, words: &str, mut before: char, after: char) {
        let mut rest = words;
        while let Some(start) = rest.find('*') {
            let (plain, from_stars) = rest.split_at(start);
            rest = from_stars.trim_start_matches('*');
            self.plain(plain);
            before = plain.chars().next_back().unwrap_or(before);
            self.stars(
                from_stars.len() - rest.len(),
                before,
                rest.chars().next().unwrap_or(after),
            );
        }
        self.plain(rest);
    }

    /// No emphasis runs on into the next paragraph.
    fn plain(&mut self, words: &str) {
        for part in words.split_inclusive("\n\n") {
            self.current().push(part);
            if part.ends_with("\n\n") {
                self.abandon_all();
            }
        }
    }
}

impl Phrase {
    /// An author's plain text, with its emphasis.
    pub(crate) fn authored(text: &str) -> Self {
        Self(vec![Fragment::Words(text.to_owned())]).with_emphasis()
    }

    pub(super) fn with_emphasis(self) -> Self {
        // An icon counts as a sign, which a mark may touch.
        let neighbour = |is_there: bool| if is_there { '#' } else { ' ' };
        let mut reader = Reader::default();
        for (index, fragment) in self.0.iter().enumerate() {
            match fragment {
                Fragment::Words(words) => {
                    reader.words(words, neighbour(index > 0), neighbour(index + 1 < self.0.len()))
                }
                other => reader.current().push(other),
            }
        }
        reader.abandon_all();
        reader.whole
    }
}
