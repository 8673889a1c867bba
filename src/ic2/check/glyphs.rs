//! Codes in text that the app does not replace: `bad-glyph`.

use super::{MOST_REASONS, warn};
use crate::finding::{Finding, Kind, Span};
use crate::ic2::{ActionKind, Button, Deployment, EntityProperties, Mission, Target, Text};
use crate::words;
use foldhash::{HashMap, HashSet};

/// Each character is a code that the app replaces when it stands in braces, such as `{A}`.
const GLYPHS: &str = "AQHBCGFEKJIOPDWVRSUXhbgfecs-0123456";
/// Anything longer between braces is prose.
const LONGEST_CODE: usize = 12;
/// Only this many findings get help, since a "did you mean" may search through every trigger.
const MOST_HINTS: usize = 50;

/// Reports each wrong code once, however often it was copied.
pub(super) fn check(mission: &Mission, source: &str, findings: &mut Vec<Finding>) {
    let triggers: HashSet<String> = mission
        .triggers
        .iter()
        .map(|trigger| trigger.name.to_lowercase())
        .collect();
    let mut found = Vec::<Finding>::new();
    let mut index_of = HashMap::<&str, usize>::default();

    for (subject, text) in texts(mission) {
        let mut seen = HashSet::default();
        for code in wrong_codes(text, &triggers).filter(|&code| seen.insert(code)) {
            let index = *index_of.entry(code).or_insert(found.len());
            match found.get_mut(index) {
                Some(first) if first.reasons.len() < 2 * MOST_REASONS => {
                    first
                        .reasons
                        .push((locate(code, text, source), format!("and in \"{subject}\"")));
                }
                Some(_) => {}
                None if index < MOST_HINTS => found.push(finding(mission, subject, code, locate(code, text, source))),
                None => {
                    let message = format!("the app does not replace `{code}`");
                    found.push(warn(Kind::BadGlyph, text.span, subject, message));
                }
            }
        }
    }
    findings.extend(found);
}

/// Where the code is in the file. If JSON's escapes disguise it, the whole text stands for it.
fn locate(code: &str, text: &Text, source: &str) -> Span {
    let Some(offset) = source.get(text.span.range()).and_then(|written| written.find(code)) else {
        return text.span;
    };
    let start = text.span.start as usize + offset;
    Span::new(start, start + code.len())
}

fn finding(mission: &Mission, subject: &str, code: &str, span: Span) -> Finding {
    const VERBATIM: &str = "the players see it just as it is written";
    let (what, label, help) = if code.starts_with('*') {
        (
            "a multiple of the threat level",
            "the app raises an error",
            "only a number may stand between asterisks".to_owned(),
        )
    } else if code.starts_with('&') {
        let meant = words::nearest(
            code.trim_matches('&'),
            mission.triggers.iter().map(|trigger| &*trigger.name),
        );
        let help = meant.map_or("write a trigger's name between the ampersands".to_owned(), |name| {
            format!("did you mean `&{name}&`?")
        });
        ("the name of a trigger", VERBATIM, help)
    } else {
        let inner = code.trim_matches(|c: char| !c.is_alphanumeric());
        let meant = [inner.to_owned(), inner.to_uppercase()]
            .into_iter()
            .find(|inner| is_glyph(inner));
        let help = meant.map_or("a glyph is one letter in braces, such as `{A}`".to_owned(), |inner| {
            format!("did you mean `{{{inner}}}`?")
        });
        ("a glyph", VERBATIM, help)
    };

    warn(
        Kind::BadGlyph,
        span,
        subject,
        format!("`{code}` in \"{subject}\" is not {what}"),
    )
    .label(label)
    .help(help)
}

fn is_glyph(inner: &str) -> bool {
    inner.len() == 1 && GLYPHS.contains(inner) || inner == "R1" || inner.eq_ignore_ascii_case("rebel")
}

/// The codes of the forms `{A}`, `*2*` and `&Trigger&` that the app cannot replace.
fn wrong_codes<'t>(text: &'t str, triggers: &HashSet<String>) -> impl Iterator<Item = &'t str> {
    // Where the last code ended, so that its closing mark does not open another.
    let mut done = 0;
    text.match_indices(['{', '}', '&', '*']).filter_map(move |(at, mark)| {
        if at < done {
            return None;
        }

        let rest = &text[at + 1..];
        let code = match mark {
            "{" => glyph_code(rest),
            "*" => threat_code(rest)?,
            "&" => trigger_code(&text[..at], rest, triggers)?,
            _ => {
                // Such as `(A}`: the opening brace is mistyped or missing.
                let start = text.floor_char_boundary(at.saturating_sub(2)).max(done);
                let code = text[start..=at].trim_start();
                return is_glyph(code.trim_start_matches(['(', '[']).trim_end_matches('}')).then_some(code);
            }
        };

        done = at + 1 + code.length;
        code.is_wrong.then(|| &text[at..done])
    })
}

/// What follows an opening mark.
struct Code {
    /// The length in bytes, with the closing mark if there is one.
    length: usize,
    is_wrong: bool,
}

fn glyph_code(rest: &str) -> Code {
    if let Some(end) = rest.find(['{', '}'])
        && rest[end..].starts_with('}')
    {
        return Code {
            length: end + 1,
            is_wrong: end < LONGEST_CODE && !is_glyph(&rest[..end]),
        };
    }

    // The closing brace is mistyped or missing.
    let length = leading(rest, |c| c.is_alphanumeric() || ")]-".contains(c)).len();
    Code {
        length,
        is_wrong: length > 0 && length < LONGEST_CODE,
    }
}

fn threat_code(rest: &str) -> Option<Code> {
    let inner = leading(rest, |c| c.is_alphanumeric() || c == '_');
    let is_number = !inner.is_empty() && inner.bytes().all(|b| b.is_ascii_digit());
    rest[inner.len()..].starts_with('*').then_some(Code {
        length: inner.len() + 1,
        is_wrong: !is_number,
    })
}

fn trigger_code(before: &str, rest: &str, triggers: &HashSet<String>) -> Option<Code> {
    let name = leading(rest, |c| c.is_alphanumeric() || c == '_' || c.is_whitespace());
    // An ampersand with a space after it, or in the middle of a word, is only prose.
    let is_prose = name.is_empty() || name.trim() != name || before.ends_with(char::is_alphanumeric);
    let is_wrong = !is_prose && !triggers.contains(&name.to_lowercase());
    rest[name.len()..].starts_with('&').then_some(Code {
        length: name.len() + 1,
        is_wrong,
    })
}

fn leading(text: &str, fits: fn(char) -> bool) -> &str {
    &text[..text.find(|c| !fits(c)).unwrap_or(text.len())]
}

/// Every text that the players may be shown, with the name of its holder.
fn texts(mission: &Mission) -> Vec<(&str, &Text)> {
    let properties = &mission.properties;
    let mut own = vec![
        &properties.description,
        &properties.additional_info,
        &properties.starting_objective,
        &properties.info,
    ];
    if let Some(reposition) = &properties.reposition {
        own.push(&reposition.text);
    }
    let mut texts: Vec<_> = own.into_iter().map(|text| (&*properties.name, text)).collect();

    let mut of_event = Vec::new();
    for event in &mission.events {
        of_event.push(&event.text);
        for action in &event.actions {
            of_action(&action.kind, &mut of_event);
        }
        texts.extend(of_event.drain(..).map(|text| (&*event.name, text)));
    }

    for entity in &mission.entities {
        texts.extend(of_entity(&entity.properties).map(|text| (&*entity.name, text)));
    }
    for group in &mission.initial_groups {
        texts.push((&group.card.name, &group.instructions));
    }
    texts
}

fn labels(buttons: &[Button]) -> impl Iterator<Item = &Text> {
    buttons.iter().map(|button| &button.label)
}

fn of_entity(properties: &EntityProperties) -> impl Iterator<Item = &Text> {
    labels(&properties.buttons).chain([&properties.text])
}

fn of_action<'m>(action: &'m ActionKind, texts: &mut Vec<&'m Text>) {
    let of_deployment = |deployment: &'m Deployment| [&deployment.group.instructions, &deployment.reposition];
    match action {
        ActionKind::MissionInfo(text)
        | ActionKind::Say(text)
        | ActionKind::Instructions { text, .. }
        | ActionKind::PriorityTarget {
            target: Target::Other(text),
            ..
        } => texts.push(text),
        ActionKind::Objective { text, long_text } => texts.extend([text, long_text]),
        ActionKind::Question { text, buttons, .. } => texts.extend(labels(buttons).chain([text])),
        ActionKind::DeployEnemy(enemy) => texts.extend(
            of_deployment(&enemy.deployment)
                .into_iter()
                .chain([&enemy.modification]),
        ),
        ActionKind::DeployCustom(custom) => {
            texts.extend(of_deployment(&custom.deployment));
            texts.extend([
                &custom.card.surges,
                &custom.card.keywords,
                &custom.card.abilities,
                &custom.card.bonuses,
            ]);
        }
        ActionKind::ModifyEntities(changes) => {
            texts.extend(changes.iter().flat_map(|change| of_entity(&change.properties)))
        }
        ActionKind::Reposition(reposition) => texts.push(&reposition.text),
        ActionKind::NumberPrompt {
            text,
            ranges,
            otherwise,
        } => {
            texts.extend(
                ranges
                    .iter()
                    .map(|range| &range.reply.text)
                    .chain([text, &otherwise.text]),
            );
        }
        _ => {}
    }
}
