//! English for the names that authors give: spelling, number and articles.

use crate::words;

/// Names that already say what the thing is, and need no `door` after them.
const DOORWAYS: [&str; 10] = [
    "door", "gate", "hatch", "airlock", "shutter", "bulkhead", "portal", "exit", "grate", "entry",
];

/// A name as it is said: `weak-point` becomes `weak point`.
pub(crate) fn spoken(name: &str) -> String {
    name.replace(['-', '_'], " ")
}

/// Adds `door` to a name that needs it: `front door`, but `gate`.
pub(super) fn door_name(name: &str) -> String {
    let is_plain = DOORWAYS.into_iter().any(|word| name.to_lowercase().ends_with(word));
    if is_plain {
        name.to_owned()
    } else {
        format!("{name} door")
    }
}

/// The plural of a name that may be singular or plural already.
pub(crate) fn pluralised(name: &str) -> String {
    plural(&singular(name))
}

pub(super) fn plural(noun: &str) -> String {
    match noun {
        _ if noun.ends_with('x') || noun.ends_with("ch") || noun.ends_with("sh") => format!("{noun}es"),
        _ if noun.ends_with('o') && !noun.ends_with("hero") => format!("{noun}s"),
        _ => words::count("", noun).trim_start().to_owned(),
    }
}

pub(super) fn singular(name: &str) -> String {
    let ends = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
    match name.strip_suffix("ies") {
        Some(stem) => format!("{stem}y"),
        None if ends(&["ss", "us", "is", "gas"]) => name.to_owned(),
        None if ends(&["sses", "xes", "tches", "shes", "nches"]) => name[..name.len() - 2].to_owned(),
        None => name.strip_suffix('s').unwrap_or(name).to_owned(),
    }
}

/// `a` or `an`, by how the text is likely to sound.
pub(super) fn indefinite_article(text: &str) -> &'static str {
    // Names such as `E-Web` and `AT-ST` are said letter by letter.
    let mut letters = text.chars();
    let is_spelt_out = letters.next().is_some_and(char::is_uppercase)
        && letters
            .next()
            .is_some_and(|c| c.is_uppercase() || c.is_numeric() || c == '-');

    let lower = text.to_lowercase();
    let begins = |starts: &[&str]| starts.iter().any(|start| lower.starts_with(start));
    let has_vowel_sound = if is_spelt_out {
        lower.starts_with(|c| "aefhilmnorsx".contains(c))
    } else {
        begins(&["a", "e", "i", "o", "u", "hour", "hono"]) && !begins(&["uni", "use", "uti", "eu", "one"])
    };
    if has_vowel_sound { "an" } else { "a" }
}

/// Whether a name is one word that can follow `is`, such as `armed` or `open`.
pub(super) fn describes_a_state(name: &str) -> bool {
    const STATES: &str = "active alive asleep awake broken busy cut dead done down empty found free frozen full gone \
        held hidden hit hurt known lit lost off offline on online open ready safe seen sent shut spent stolen stuck \
        taken up";
    const NOUNS: &str = "bed red shed sled seed feed speed";

    let word = name.to_lowercase();
    let is_among = |list: &str| list.split(' ').any(|known| known == word);
    word.chars().all(char::is_alphabetic) && (is_among(STATES) || word.ends_with("ed") && !is_among(NOUNS))
}
