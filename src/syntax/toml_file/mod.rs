//! Reads TOML as people save it: in any letter case, and perhaps from a word processor.

mod any_case;
mod salvage;

pub(crate) use salvage::{Gaps, Salvaged, salvage_toml};

use super::parse::too_large;
use super::typography::{Dialect, Straightened};
use crate::finding::{Finding, Kind, Span};
use crate::{limits, words};
use any_case::AnyCase;
use serde::de::DeserializeOwned;
use std::ops::Range;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer, Error};

/// `toml::from_str`, but it forgives a word processor's quotes, spaces and dashes, and the letter case of keys and of
/// an enum's words. Every span, in the value or in the finding, points into `text`.
///
/// Serde reads what is `flatten`ed, `untagged` or tagged by a key without naming its keys, so there the case matters.
pub(crate) fn from_toml<T: DeserializeOwned>(text: &str) -> Result<T, Finding> {
    if text.len() > limits::SOURCE_BYTES {
        return Err(too_large(limits::SOURCE_BYTES));
    }
    if text.len() > limits::TOML_VALUES && Straightened::of(text, Dialect::Toml).signs > limits::TOML_VALUES {
        let message = format!("a TOML file holds at most {} keys and values", limits::TOML_VALUES);
        return Err(Kind::Limit
            .at(Span::default(), message)
            .help("split it into several files"));
    }

    let plain;
    let root = match DeTable::parse(text) {
        Ok(root) => root,
        Err(_) => {
            plain = Straightened::of(text, Dialect::Toml);
            let to_original = |span: Range<usize>| {
                text.floor_char_boundary(plain.origin(span.start))..text.ceil_char_boundary(plain.origin(span.end))
            };
            let root = DeTable::parse(&plain.text).map_err(|error| finding(&error, error.span().map(to_original)))?;
            Spanned::new(to_original(root.span()), moved_table(root.into_inner(), &to_original))
        }
    };

    T::deserialize(AnyCase::new(Deserializer::from(root))).map_err(|error| finding(&error, error.span()))
}

/// Maps a span of the straightened text to the span in the original.
type SpanMap<'m> = &'m dyn Fn(Range<usize>) -> Range<usize>;

fn moved_table<'t>(table: DeTable<'t>, to: SpanMap) -> DeTable<'t> {
    table
        .into_iter()
        .map(|(key, value)| (Spanned::new(to(key.span()), key.into_inner()), moved(value, to)))
        .collect()
}

fn moved<'t>(value: Spanned<DeValue<'t>>, to: SpanMap) -> Spanned<DeValue<'t>> {
    let span = to(value.span());
    let value = match value.into_inner() {
        DeValue::Table(table) => DeValue::Table(moved_table(table, to)),
        DeValue::Array(list) => DeValue::Array(list.into_iter().map(|item| moved(item, to)).collect()),
        single => single,
    };
    Spanned::new(span, value)
}

/// Other words for a key, as the printed cards and other games have them.
const SYNONYMS: [(&str, &str); 14] = [
    ("credits", "price gold"),
    ("health", "hp life"),
    ("speed", "move movement"),
    ("defense", "defence armor armour"),
    ("attack", "dice"),
    ("kind", "type"),
    ("tier", "level"),
    ("owner", "hero class"),
    ("affiliation", "faction"),
    ("figures", "count group_size"),
    ("reinforce", "reinforcement reinforcement_cost"),
    ("abilities", "rule text effect"),
    ("innate", "bonus"),
    ("deployments", "enemy villain ally unit figure"),
];

/// Which of the `known` words an unknown `word` stands for.
fn meant_by<'k>(word: &str, known: impl Iterator<Item = &'k str> + Clone) -> Option<&'k str> {
    let is_synonym = |key: &&str| {
        let mut synonyms = SYNONYMS.iter();
        synonyms.any(|(own, others)| own == key && words::is_among(word, others))
    };
    let same = known.clone().find(|key| words::same(key, word) || is_synonym(key));
    same.or_else(|| words::nearest(word, known))
}

/// Rewords serde's messages, which speak of fields, variants and Rust's types.
fn finding(error: &Error, span: Option<Range<usize>>) -> Finding {
    let span = span.map(Span::from).unwrap_or_default();
    let mut message = error
        .message()
        .trim()
        .replacen(" field `", " key `", 1)
        .replacen(" variant `", " value `", 1);
    for rust in ["u8", "u16", "u32", "u64", "i16", "i32", "i64", "usize"] {
        message = message.replace(&format!("expected {rust}"), "expected a small whole number");
    }

    if let Some((problem, expected)) = message
        .split_once(", expected ")
        .filter(|_| message.starts_with("unknown"))
    {
        let word = problem.split('`').nth(1).unwrap_or_default();
        let meant = meant_by(word, expected.split('`').skip(1).step_by(2));
        let help = match meant {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("write {expected}"),
        };
        let unknown = Kind::UnknownName.at(span, problem).about(word).help(help);
        // A value's span takes in its quotes, and a key's need not.
        return unknown.suggest(span, meant.filter(|_| problem.starts_with("unknown key")));
    }
    if message.contains("recurs") {
        return Kind::Limit
            .at(span, "lists and tables are nested too deep")
            .help("nest them less");
    }

    let help = if message.contains("escape") || message.contains("unicode") {
        "between double quotes a `\\` begins an escape; in a path, write `/` in its place"
    } else if message.starts_with("invalid boolean") || message.contains("must be quoted") {
        "a text goes between double quotes"
    } else if message.starts_with("duplicate key `") {
        "it may be there in another letter case; spell it one way"
    } else {
        "docs/cards.md and docs/commands.md describe each key"
    };
    Kind::Syntax.at(span, message).help(help)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeMap;

    #[derive(Debug, PartialEq, serde::Deserialize)]
    #[serde(rename_all = "kebab-case")]
    enum Role {
        HeavyWeapon,
        Leads { squad: String },
    }

    #[derive(Debug, serde::Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Entry {
        name: Spanned<String>,
        elite: Option<bool>,
        roles: Vec<Spanned<Role>>,
    }

    type Entries = BTreeMap<Spanned<String>, Entry>;

    const PASTED: &str =
        "[Dock–Guard]\nNAME\u{a0}= “Name”\nElite = True\nRoles = [‘Heavy–Weapon’, { LEADS = { Squad = “A–b” } }]\n";

    #[test]
    fn keys_and_words_are_forgiven_and_names_are_kept() {
        let entries: Entries = from_toml(PASTED).unwrap();
        let (key, entry) = entries.first_key_value().unwrap();
        assert_eq!(
            (key.get_ref().as_str(), entry.name.get_ref().as_str()),
            ("Dock-Guard", "Name")
        );
        assert_eq!(entry.elite, Some(true));
        assert_eq!(*entry.roles[0].get_ref(), Role::HeavyWeapon);
        assert_eq!(
            *entry.roles[1].get_ref(),
            Role::Leads {
                squad: "A–b".to_owned()
            }
        );
        let spans = [key.span(), entry.name.span(), entry.roles[0].span()];
        assert_eq!(
            spans.map(|span| &PASTED[span]),
            ["Dock–Guard", "“Name”", "‘Heavy–Weapon’"]
        );
    }

    #[test]
    fn a_finding_points_into_the_text_as_it_was_given() {
        for (more, place) in [("Feild = “x”", "Feild"), ("x = “a” “b”", "“b”"), ("Roles = 1", "Roles")]
        {
            let text = format!("{PASTED}{more}");
            let start = from_toml::<Entries>(&text).unwrap_err().span.start as usize;
            assert!(
                text[start..].trim_start().starts_with(place),
                "{more}: {}",
                &text[start..]
            );
        }
    }
}
