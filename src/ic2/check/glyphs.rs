//! Codes in text that the app does not replace, and tags that it cannot use: `bad-glyph`.

use super::codes::{self, is_glyph};
use super::rich_text::{self, TagFault};
use super::{MOST_REASONS, warn};
use crate::finding::{Finding, Kind, Span};
use crate::ic2::{Mission, Text};
use crate::words;
use foldhash::{HashMap, HashSet};

/// Further mistakes are only counted, since a "did you mean" may search through every trigger.
const MOST_FINDINGS: usize = 50;
const VERBATIM: &str = "the players see it just as it is written";

/// A wrong code, or a tag and what is wrong with it.
type Mistake<'t> = (&'t str, Option<TagFault>);

/// Reports each mistake once, however often it was copied. Each text comes with the name of its holder, and is written
/// in `source`. Without the mission, any `&name&` passes.
pub(super) fn check(texts: &[(&str, &Text)], source: &str, mission: Option<&Mission>) -> Vec<Finding> {
    let triggers = mission.map(trigger_names);
    let mut found = Vec::<Finding>::new();
    let mut index_of = HashMap::<Mistake, usize>::default();

    for &(subject, text) in texts {
        let wrong_codes = codes::wrong(text, triggers.as_ref()).map(|code| (code, None));
        let wrong_tags = rich_text::faults(text).into_iter();
        let mistakes = wrong_codes.chain(wrong_tags.map(|(tag, fault)| (tag, Some(fault))));

        let mut seen = HashSet::default();
        for mistake @ (code, fault) in mistakes.filter(|&mistake| seen.insert(mistake)) {
            let next = index_of.len();
            let index = *index_of.entry(mistake).or_insert(next);
            match found.get_mut(index) {
                Some(first) if first.reasons.len() < 2 * MOST_REASONS => {
                    let reason = format!("and in \"{subject}\"");
                    first.reasons.push((locate(code, text, source), reason));
                }
                Some(_) => {}
                None if index >= MOST_FINDINGS => {}
                None => {
                    let span = locate(code, text, source);
                    found.push(match fault {
                        Some(fault) => wrong_tag(subject, code, fault, span),
                        None => wrong_code(mission, subject, code, span),
                    });
                }
            }
        }
    }

    let unreported = index_of.len() - found.len();
    if let Some(last) = found.last_mut().filter(|_| unreported > 0) {
        last.notes.push(format!("and {unreported} more wrong codes and tags"));
    }
    found
}

pub(super) fn trigger_names(mission: &Mission) -> HashSet<String> {
    let triggers = mission.triggers.iter();
    triggers.map(|trigger| trigger.name.to_lowercase()).collect()
}

/// Where the code is in the file. If JSON's escapes disguise more than its quotes, the whole text stands for it.
fn locate(code: &str, text: &Text, source: &str) -> Span {
    let escaped = code.replace('"', "\\\"");
    let Some(offset) = source.get(text.span.range()).and_then(|written| written.find(&escaped)) else {
        return text.span;
    };
    let start = text.span.start as usize + offset;
    Span::new(start, start + escaped.len())
}

fn wrong_code(mission: Option<&Mission>, subject: &str, code: &str, span: Span) -> Finding {
    let (what, label, help) = if code.starts_with('*') {
        (
            "a multiple of the threat level",
            "the app raises an error",
            "only a number may stand between asterisks".to_owned(),
        )
    } else if code.starts_with('&') {
        let triggers = mission.iter().flat_map(|mission| &mission.triggers);
        let help = match words::nearest(code.trim_matches('&'), triggers.map(|trigger| &*trigger.name)) {
            Some(name) => format!("did you mean `&{name}&`?"),
            None => "write a trigger's name between the ampersands".to_owned(),
        };
        ("the name of a trigger", VERBATIM, help)
    } else {
        ("a glyph", VERBATIM, glyph_help(code))
    };

    let message = format!("`{code}` in \"{subject}\" is not {what}");
    warn(Kind::BadGlyph, span, subject, message).label(label).help(help)
}

fn glyph_help(code: &str) -> String {
    let inner = code.trim_matches(|c: char| !c.is_alphanumeric());
    let recased = [inner.to_owned(), inner.to_uppercase()];
    let meant = recased.iter().map(String::as_str).find(|inner| is_glyph(inner));

    match meant.or_else(|| words::nearest(inner, ["rebel"])) {
        Some(inner) => format!("did you mean `{{{inner}}}`?"),
        None if inner.chars().count() > 2 => "`{rebel}` is the only word in braces, in every language".to_owned(),
        None => "a glyph is one letter in braces, such as `{A}`".to_owned(),
    }
}

fn wrong_tag(subject: &str, tag: &str, fault: TagFault, span: Span) -> Finding {
    let (what, label, help) = match fault {
        TagFault::UnknownTag => (
            "is not a tag",
            VERBATIM,
            "tags such as `<b>`, `<i>` and `<color=\"red\">` are the same in every language".to_owned(),
        ),
        TagFault::UnknownColour => (
            "names no colour that the app knows",
            VERBATIM,
            format!("write `<color=#ff8800>`, or one of {}", rich_text::COLOURS.join(", ")),
        ),
        TagFault::Mistyped => (
            "is mistyped",
            VERBATIM,
            "a tag has both brackets and no spaces, as in `<color=\"red\">` and `</color>`".to_owned(),
        ),
        TagFault::NeverClosed => (
            "is never closed",
            "it lasts to the end of the text",
            "close it, as `</i>` closes `<i>`".to_owned(),
        ),
        TagFault::NeverOpened => (
            "closes nothing",
            "no such tag is open here",
            "put the opening tag back, or remove this one".to_owned(),
        ),
    };

    let message = format!("`{tag}` in \"{subject}\" {what}");
    warn(Kind::BadGlyph, span, subject, message).label(label).help(help)
}
