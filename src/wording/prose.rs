//! Worded text before it is HTML or plain: phrases with icons, in nested lists.

use super::Emphasis;
use super::english::indefinite_article;
use crate::escape::{harmless, one_line};
use crate::model::Icon;
use crate::words;
use std::fmt;

/// The lead-in of standing rules that have no condition.
pub(super) const AT_ALL_TIMES: &str = "at all times";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Fragment {
    Words(String),
    Icon(Icon),
    /// The name of an elite group.
    Elite(String),
    /// A title or label that the author gave.
    Label(String),
    Emphasised(Emphasis, Phrase),
}

/// A run of words, icons and names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Phrase(pub Vec<Fragment>);

/// What can fill a gap in [`phrase!`].
pub(crate) trait PhrasePart {
    fn add_to(&self, phrase: &mut Phrase);
}

/// Like `format!` with bare `{}`, but icons and labels stay what they are.
macro_rules! phrase {
    ($template:expr $(, $part:expr)* $(,)?) => { $crate::wording::Phrase::fill($template, &[$(&$part),*]) };
}
pub(crate) use phrase;

macro_rules! displayed {
    ($($kind:ty),+) => {
        $(impl PhrasePart for $kind {
            fn add_to(&self, phrase: &mut Phrase) {
                phrase.push_words(&self.to_string());
            }
        })+
    };
}
displayed!(str, String, u8, i16, i32, usize);

impl<T: PhrasePart + ?Sized> PhrasePart for &T {
    fn add_to(&self, phrase: &mut Phrase) {
        (**self).add_to(phrase);
    }
}

impl<T: PhrasePart> PhrasePart for Option<T> {
    fn add_to(&self, phrase: &mut Phrase) {
        if let Some(part) = self {
            part.add_to(phrase);
        }
    }
}

impl PhrasePart for Icon {
    fn add_to(&self, phrase: &mut Phrase) {
        phrase.0.push(Fragment::Icon(*self));
    }
}

impl PhrasePart for Fragment {
    fn add_to(&self, phrase: &mut Phrase) {
        match self {
            Self::Words(words) => phrase.push_words(words),
            Self::Icon(_) | Self::Elite(_) | Self::Label(_) | Self::Emphasised(..) => phrase.0.push(self.clone()),
        }
    }
}

impl PhrasePart for Phrase {
    fn add_to(&self, phrase: &mut Phrase) {
        for fragment in &self.0 {
            fragment.add_to(phrase);
        }
    }
}

impl Phrase {
    /// Fills each `{}` of the template. The template is never an author's text, so an author's braces stay braces.
    pub(crate) fn fill(template: &'static str, parts: &[&dyn PhrasePart]) -> Self {
        debug_assert_eq!(template.matches("{}").count(), parts.len(), "{template}");
        let mut phrase = Self::default();
        for (index, words) in template.split("{}").enumerate() {
            phrase.push_words(words);
            if let Some(part) = parts.get(index) {
                part.add_to(&mut phrase);
            }
        }
        phrase
    }

    pub(crate) fn label(title: &str) -> Self {
        Self(vec![Fragment::Label(title.to_owned())])
    }

    fn push_words(&mut self, more: &str) {
        match self.0.last_mut() {
            _ if more.is_empty() => {}
            Some(Fragment::Words(words)) => words.push_str(more),
            _ => self.0.push(Fragment::Words(more.to_owned())),
        }
    }

    pub(crate) fn push(&mut self, part: impl PhrasePart) {
        part.add_to(self);
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn joined(parts: impl IntoIterator<Item = Self>, separator: &str) -> Self {
        let mut whole = Self::default();
        for part in parts {
            if !whole.is_empty() {
                whole.push(separator);
            }
            whole.push(part);
        }
        whole
    }

    /// Joins the parts as `a`, `a or b` or `a, b or c`.
    pub(crate) fn list(parts: impl IntoIterator<Item = Self>, conjunction: &str) -> Self {
        let mut parts: Vec<Self> = parts.into_iter().collect();
        let last = parts.pop().unwrap_or_default();
        if parts.is_empty() {
            last
        } else {
            phrase!("{} {} {}", Self::joined(parts, ", "), conjunction, last)
        }
    }

    /// Each different phrase with how often it occurs, in the order in which they first came.
    pub(crate) fn counts(phrases: impl IntoIterator<Item = Self>) -> Vec<(Self, usize)> {
        let mut counts: Vec<(Self, usize)> = Vec::new();
        for phrase in phrases {
            match counts.iter_mut().find(|(known, _)| *known == phrase) {
                Some((_, count)) => *count += 1,
                None => counts.push((phrase, 1)),
            }
        }
        counts
    }

    /// Lists the phrases with counts for repeats: `Stormtrooper (2), Probe Droid`.
    pub(crate) fn tallied(phrases: impl IntoIterator<Item = Self>) -> Self {
        let each = Self::counts(phrases).into_iter().map(|(phrase, count)| match count {
            1 => phrase,
            _ => phrase!("{} ({})", phrase, count),
        });
        Self::joined(each, ", ")
    }

    /// Puts notes in brackets, as ` (a; b)`. The phrase is empty if there are none.
    pub(super) fn aside(notes: impl IntoIterator<Item = Self>) -> Self {
        let notes = Self::joined(notes, "; ");
        if notes.is_empty() {
            notes
        } else {
            phrase!(" ({})", notes)
        }
    }

    pub(crate) fn capitalised(mut self) -> Self {
        if let Some(Fragment::Words(words) | Fragment::Elite(words)) = self.0.first_mut() {
            let start = if words.starts_with('“') { '“'.len_utf8() } else { 0 };
            *words = format!("{}{}", &words[..start], words::capitalised(&words[start..]));
        }
        self
    }

    /// What follows the words with which the phrase begins, if it does.
    pub(super) fn after(&self, start: &str) -> Option<Self> {
        let (Fragment::Words(words), others) = self.0.split_first()? else {
            return None;
        };
        Some(phrase!("{}{}", words.strip_prefix(start)?, Self(others.to_vec())))
    }

    /// The phrase with `a` or `an` before it.
    pub(super) fn indefinite(&self) -> Self {
        if let Some(rest) = self.after("other ") {
            return phrase!("another {}", rest);
        }
        phrase!("{} {}", indefinite_article(&self.to_string()), self)
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|fragment| match fragment {
            Fragment::Words(words) | Fragment::Elite(words) => f.write_str(&harmless(words)),
            Fragment::Icon(icon) => write!(f, "{icon}"),
            Fragment::Label(label) => write!(f, "“{}”", one_line(label)),
            Fragment::Emphasised(emphasis, inner) => write!(f, "{0}{inner}{0}", emphasis.mark()),
        })
    }
}

/// What kind of text an item is, which decides how it joins others and how it is finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Voice {
    /// Words that can go on from a comma.
    Clause,
    /// Words with a lead-in of their own, which would be misread after another.
    Sentence,
    /// A rule in the author's words, which are left as they are.
    Verbatim,
    /// Text that is read aloud.
    Story,
}

/// One entry of a list, and the list under it.
#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub voice: Voice,
    /// The words, with no capital or closing mark yet.
    pub phrase: Phrase,
    pub children: Vec<Item>,
}

impl Item {
    pub(crate) fn new(voice: Voice, phrase: Phrase) -> Self {
        Self {
            voice,
            phrase,
            children: Vec::new(),
        }
    }

    pub(crate) fn clause(phrase: Phrase) -> Self {
        Self::new(Voice::Clause, phrase)
    }

    /// Puts `body` after a lead-in. A lone clause runs on (`If it passes, open the door`), and more make a list.
    pub(crate) fn led(lead: Phrase, mut body: Vec<Self>) -> Self {
        if body.is_empty() {
            return Self::new(Voice::Sentence, phrase!("{}, nothing happens", lead));
        }
        if body.len() == 1 && body[0].voice == Voice::Clause {
            let only = body.remove(0);
            return Self::new(Voice::Sentence, phrase!("{}, {}", lead, only.phrase)).with_children(only.children);
        }
        Self::new(Voice::Sentence, lead).with_children(body)
    }

    /// Puts rules after a lead-in that says how long they hold, where `at all times` would add nothing.
    pub(crate) fn period(lead: Phrase, rules: Vec<Self>) -> Self {
        let mut body = Vec::new();
        for rule in rules {
            if rule.phrase == Phrase::fill(AT_ALL_TIMES, &[]) {
                body.extend(rule.children);
            } else {
                body.push(rule);
            }
        }
        Self::led(lead, body)
    }

    /// Puts `body` after `head`. A lone item runs on after `mark` (`Roll 1 red die. Each hero suffers…`), and more make
    /// a list.
    pub(super) fn followed(head: Phrase, mark: &str, mut body: Vec<Self>) -> Self {
        if body.len() == 1 && matches!(body[0].voice, Voice::Clause | Voice::Sentence) {
            let only = body.remove(0);
            let whole = phrase!("{}{} {}", head, mark, only.phrase.capitalised());
            return Self::clause(whole).with_children(only.children);
        }
        Self::clause(head).with_children(body)
    }

    /// The item under a name, as in `Cower: While defending, …`.
    pub(crate) fn named(self, name: &str) -> Self {
        let phrase = phrase!("{}: {}", Phrase::label(name), self.phrase.capitalised());
        Self { phrase, ..self }
    }

    pub(super) fn with_children(self, children: Vec<Self>) -> Self {
        Self { children, ..self }
    }

    /// The item's phrase as it is printed, with a capital and a closing mark.
    pub(crate) fn finished(&self) -> Phrase {
        if matches!(self.voice, Voice::Verbatim | Voice::Story) {
            return self.phrase.clone();
        }
        let mark = if self.children.is_empty() { "." } else { ":" };
        phrase!("{}{}", self.phrase.clone().capitalised(), mark)
    }
}

/// The items as plain text. The outermost have no bullet.
pub(super) fn plain(items: &[Item]) -> String {
    let mut lines = Vec::new();
    add_lines(&mut lines, items, 0);
    lines.join("\n")
}

fn add_lines(lines: &mut Vec<String>, items: &[Item], depth: usize) {
    let bullet = match depth {
        0 => String::new(),
        _ => "  ".repeat(depth - 1) + "- ",
    };
    for item in items {
        let text = item.finished().to_string().replace("\n\n", " ");
        if item.voice == Voice::Story {
            lines.push(format!("{bullet}Read aloud: “{text}”"));
        } else {
            lines.push(format!("{bullet}{text}"));
        }
        add_lines(lines, &item.children, depth + 1);
    }
}
