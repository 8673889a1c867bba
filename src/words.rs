//! Small English: comparing names in any case or number, suggesting a near miss, and writing lists and counts.

use std::fmt::Display;
use unicode_normalization::UnicodeNormalization;

/// The form in which names are compared. macOS may store an accent apart from its letter.
pub(crate) fn fold(word: &str) -> String {
    if word.is_ascii() {
        word.to_ascii_lowercase()
    } else {
        word.to_lowercase().nfc().map(plain_sign).collect()
    }
}

/// The key on a keyboard that a word processor's space, dash or apostrophe stands for.
pub(crate) fn plain_sign(sign: char) -> char {
    match sign {
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{205f}' | '\u{3000}' => ' ',
        '\u{2010}'..='\u{2015}' | '−' => '-',
        '‘' | '’' => '\'',
        _ => sign,
    }
}

/// A folded word, then each word that it could be the singular or the plural of.
pub(crate) fn forms(word: &str) -> Vec<String> {
    let takes_es = |stem: &str| ["s", "x", "z", "ch", "sh", "o"].iter().any(|end| stem.ends_with(end));
    let mut forms = vec![word.to_owned()];

    if let Some(stem) = word.strip_suffix('s')
        && !stem.ends_with('s')
    {
        forms.push(stem.to_owned());
    }
    if let Some(stem) = word.strip_suffix("es")
        && takes_es(stem)
    {
        forms.push(stem.to_owned());
    }
    if let Some(stem) = word.strip_suffix("ies") {
        forms.push(format!("{stem}y"));
    }

    if !word.ends_with('s') {
        forms.push(format!("{word}s"));
    }
    if takes_es(word) {
        forms.push(format!("{word}es"));
    }
    if let Some(stem) = word.strip_suffix('y') {
        forms.push(format!("{stem}ies"));
    }
    forms
}

/// Whether two names differ only in case, or in a word processor's signs.
pub(crate) fn alike(a: &str, b: &str) -> bool {
    if a.is_ascii() && b.is_ascii() {
        a.eq_ignore_ascii_case(b)
    } else {
        fold(a) == fold(b)
    }
}

/// Whether two words differ only in case or in number.
pub(crate) fn same(a: &str, b: &str) -> bool {
    // Number changes only the end of a word, and most words differ at the start.
    if let ([one, _, _, _, ..], [other, _, _, _, ..]) = (a.as_bytes(), b.as_bytes())
        && !one.eq_ignore_ascii_case(other)
        && a.is_ascii()
        && b.is_ascii()
    {
        return false;
    }
    a.eq_ignore_ascii_case(b) || forms(&fold(a)).contains(&fold(b))
}

/// Whether a word is one of a list with blanks between them, in any case or number.
pub(crate) fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| same(known, word))
}

/// Finds a word, in any case or number, in a table of lower-case words.
pub(crate) fn look_up<T: Copy>(word: &str, table: &[(&str, T)]) -> Option<T> {
    let find = |form: &str| {
        table
            .iter()
            .find(|entry| entry.0.eq_ignore_ascii_case(form))
            .map(|entry| entry.1)
    };
    find(word).or_else(|| forms(&fold(word)).iter().find_map(|form| find(form)))
}

/// The candidate that `word` is most likely a slip for.
pub(crate) fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = fold(word).chars().take(64).collect();
    let tolerance = word.chars().count().div_ceil(3).min(3);
    let similar_length = |candidate: &&str| candidate.len().abs_diff(word.len()) <= 2 * tolerance;
    let distance = |candidate: &'a str| (strsim::osa_distance(&word, &fold(candidate)), candidate);
    let best = candidates.into_iter().filter(similar_length).map(distance).min()?;
    (best.0 <= tolerance).then_some(best.1)
}

/// Lists items as `a`, `a or b`, or `a, b or c`, with any conjunction.
pub(crate) fn list<T: Display>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.as_slice() {
        [] => String::new(),
        [only] => only.clone(),
        [most @ .., last] => format!("{} {conjunction} {last}", most.join(", ")),
    }
}

pub(crate) fn joined<T: Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items
        .into_iter()
        .map(|item| item.to_string())
        .collect::<Vec<_>>()
        .join(separator)
}

/// A number with its noun, such as `1 space` or `2 spaces`.
pub(crate) fn count(number: impl Display, noun: &str) -> String {
    let number = number.to_string();
    match noun.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o'])) {
        _ if number == "1" => format!("1 {noun}"),
        Some(stem) => format!("{number} {stem}ies"),
        None if noun.ends_with(['s', 'o']) => format!("{number} {noun}es"),
        None => format!("{number} {noun}s"),
    }
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars
        .next()
        .map(|first| first.to_uppercase().chain(chars).collect())
        .unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn number_and_case_never_matter() {
        for (a, b) in [
            ("hero", "Heroes"),
            ("boss", "bosses"),
            ("ally", "ALLIES"),
            ("site", "sites"),
            ("Tür", "TÜR"),
        ] {
            assert!(same(a, b) && same(b, a), "{a} and {b}");
        }
        for (a, b) in [("sit", "sites"), ("bos", "boss"), ("plan", "plane")] {
            assert!(!same(a, b) && !same(b, a), "{a} and {b}");
        }
    }

    #[test]
    fn only_a_close_word_is_suggested() {
        assert_eq!(nearest("vualt", ["vault", "console"]), Some("vault"));
        assert_eq!(nearest("alarm", ["vault", "console"]), None);
    }
}
