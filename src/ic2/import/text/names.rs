//! The author's names, made legal and unique.

use crate::compile::reserved_as;
use crate::ic2::import::text;
use crate::words;
use std::collections::HashSet;

/// Words that a name may be, but that would read as something else at the start of a statement or a set.
const MISLEADING: &str = "chance neutral nobody mission status self friendly hostile other small large unique mercenary \
    struck empty attached harmed object attack defense die dice one player phase time";
const MOST_WORDS: usize = 6;

#[derive(Default)]
pub(crate) struct Names {
    names: HashSet<String>,
    titles: HashSet<String>,
}

impl Names {
    /// A legal, unused name that is close to `wanted`. `noun` says what kind of thing it is, and is added to a name
    /// that cannot stand alone: a door called `Open` becomes `open-door`.
    pub(crate) fn name(&mut self, wanted: &str, noun: &str) -> String {
        let slug = slug(wanted);
        let is_refused =
            |name: &str| reserved_as(name).is_some() || MISLEADING.split(' ').any(|w| words::same(w, name));
        let stem = match slug.chars().next() {
            None => noun.to_owned(),
            Some(first) if !first.is_alphabetic() => format!("{noun}-{slug}"),
            Some(_) if is_refused(&slug) && !words::same(&slug, noun) => format!("{slug}-{noun}"),
            Some(_) => slug,
        };
        let is_free =
            |name: &String| !is_refused(name) && !words::forms(name).iter().any(|form| self.names.contains(form));

        // A stem that is legal counts as the first of its name, so numbering starts at 2.
        let first_number = if is_refused(&stem) { 1 } else { 2 };
        let numbered = (first_number..).map(|number| format!("{stem}-{number}"));
        // A counter often shares its name with the things that it counts.
        let counted = (noun == "counter").then(|| format!("{stem}-count"));
        let name = std::iter::once(stem.clone())
            .chain(counted)
            .chain(numbered)
            .find(is_free)
            .unwrap_or_default();
        self.names.insert(name.clone());
        name
    }

    /// An unused title for an event, an ending or a card, without its quotes.
    pub(crate) fn title(&mut self, wanted: &str, otherwise: &str) -> String {
        let stem = text::label(wanted, otherwise);
        let is_free = |title: &String| {
            !words::forms(&words::fold(title))
                .iter()
                .any(|form| self.titles.contains(form))
        };

        let numbered = (2..).map(|number| format!("{stem} ({number})"));
        let title = std::iter::once(stem.clone())
            .chain(numbered)
            .find(is_free)
            .unwrap_or_default();
        self.titles.insert(words::fold(&title));
        title
    }
}

/// Joins a name's words with hyphens, in lower case: `Crate1 (Duplicate)` gives `crate-1`.
fn slug(name: &str) -> String {
    let mut spaced = String::new();
    for next in text::label(name, "").to_lowercase().replace(['\'', '’'], "").chars() {
        if next.is_ascii_digit() && spaced.ends_with(|last: char| last.is_alphabetic()) {
            spaced.push(' ');
        }
        // Past Latin, Greek and Cyrillic, Rust and the grammar disagree on what a letter is.
        let is_kept = next.is_ascii_digit() || next.is_lowercase() && next > '@' && next < '\u{500}';
        spaced.push(if is_kept { next } else { ' ' });
    }

    let words = spaced
        .split_whitespace()
        .filter(|word| *word != "duplicate")
        .take(MOST_WORDS);
    words.collect::<Vec<_>>().join("-")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_is_legal_and_differs_from_the_others() {
        let mut names = Names::default();
        let wanted = [
            "Door",
            "door",
            "T1",
            "0-0-0",
            "Guard",
            "Guards",
            "Open",
            "",
            "Tür (Duplicate)",
            "Chance",
        ];

        let given = wanted.map(|name| names.name(name, "door"));
        let expected = "door-1 door-2 t-1 door-0-0-0 guard guards-2 open-door door-3 tür chance-door";
        assert_eq!(given.join(" "), expected);
    }
}
