//! Prose as sentences, in a form that set phrases can be matched against.

use crate::ic2::import::text;

/// Longer sentences are not read. No rule is this long, and the limit bounds the work on any one.
const MOST_WORDS: usize = 60;
/// Follows the factor of an amount that grows with the threat level: `*2*` becomes `2xlevel`.
pub(super) const PER_LEVEL: &str = "xlevel";

/// Other ways to say what the set phrases do.
const SYNONYMS: [(&str, &str); 8] = [
    ("hero holding ", "hero carrying "),
    ("figure holding ", "figure carrying "),
    (" who is carrying ", " carrying "),
    (" that is carrying ", " carrying "),
    (" who carries ", " carrying "),
    (" next to ", " adjacent to "),
    (" can pick up ", " can retrieve "),
    (" can depart", " can escape"),
];

pub(crate) struct Sentence {
    /// The sentence as the author wrote it.
    pub written: String,
    /// Its words in lower case, with single spaces, and with no punctuation but commas. Brackets are dropped with what
    /// they hold, unless that is a place: "(green highlight)" gives `@green`, and "(tile {0}1A)" gives `@core1a`.
    pub words: String,
}

pub(crate) fn sentences(prose: &str) -> Vec<Sentence> {
    let mut found = Vec::new();
    for line in text::lines(prose) {
        for written in line.split_inclusive(['.', '?', '!']) {
            let words = simplified(written);
            if !words.is_empty() {
                let written = written.trim().to_owned();
                found.push(Sentence { written, words });
            }
        }
    }
    found
}

/// The form of [`Sentence::words`]. A sentence that is too long to read gives a word that matches no phrase.
pub(crate) fn simplified(written: &str) -> String {
    let mut scaled = String::new();
    for (index, part) in written.split('*').enumerate() {
        scaled += part;
        if index % 2 == 1 {
            scaled += PER_LEVEL;
        }
    }

    let plain = text::plain(&scaled).to_lowercase();
    let mut pieces = plain.split('(');
    let mut kept = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (inside, rest) = piece.split_once(')').unwrap_or(("", piece));
        kept += &format!(" {} {rest}", place_mark(inside).unwrap_or_default());
    }

    let is_kept = |next: char| next.is_alphanumeric() || matches!(next, ',' | '@');
    let words: Vec<&str> = kept
        .split(|next| !is_kept(next))
        .filter(|word| !word.is_empty())
        .collect();
    if words.len() > MOST_WORDS {
        return "...".to_owned();
    }

    let mut words = words.join(" ").replace(" ,", ",");
    for (rare, usual) in SYNONYMS {
        words = words.replace(rare, usual);
    }
    words
}

fn place_mark(inside: &str) -> Option<String> {
    if let Some(tile) = inside.strip_prefix("tile ") {
        return Some(format!("@{}", tile.replace(' ', "")));
    }
    let (colour, rest) = inside.split_once(' ')?;
    rest.starts_with("highlight").then(|| format!("@{colour}"))
}

/// The word without its plural ending, near enough to tell whether two words are the same.
pub(super) fn singular(word: &str) -> String {
    if let Some(stem) = word.strip_suffix("ies").filter(|stem| stem.len() > 2) {
        return format!("{stem}y");
    }
    match word {
        "heroes" => "hero".to_owned(),
        _ if word.ends_with("ss") => word.to_owned(),
        _ => word.strip_suffix('s').unwrap_or(word).to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sentence_keeps_its_words_amounts_and_places() {
        let found = sentences("{-} If Bo is on the <b>Pier</b> (green highlight), he takes *2* {H} ({K}). Run!");
        let words: Vec<&str> = found.iter().map(|sentence| sentence.words.as_str()).collect();
        assert_eq!(words, ["if bo is on the pier @green, he takes 2xlevel damage", "run"]);
    }
}
