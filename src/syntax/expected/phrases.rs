//! Gives an error the right form of the phrase that it stands in, if `phrases.txt` knows that phrase.
//!
//! A guess may fail in the parser, or read as something else and fail in the compiler, so this works on the text.

use crate::finding::{Finding, Kind, Span};
use crate::syntax::{Token, TokenKind, parse, tokens};
use crate::words;

const PHRASES: &str = include_str!("phrases.txt");
/// The longest line that is looked up, in bytes.
const LONGEST_LINE: usize = 400;
/// The longest clause that is looked up, in tokens. Matching tries every way to share them out among a pattern.
const LONGEST_CLAUSE: usize = 16;

/// What is expected where a clause stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Position {
    Effect,
    Trigger,
    Condition,
}

/// One line of `phrases.txt`: what an author may write, and the rewrite or advice that answers it.
struct Phrase {
    position: Position,
    pattern: &'static str,
    answer: &'static str,
    /// The answer can take the clause's place as it is.
    is_rewrite: bool,
}

/// What a pattern's X, Y or N stands for.
type Captures = Vec<(&'static str, Span)>;

/// Replaces a finding's help if its clause is a known phrase. `text` holds its line, and begins at `offset` in its
/// file.
pub(crate) fn rephrase(finding: &mut Finding, text: &str, offset: usize) {
    if !finding.is_error() || !matches!(finding.kind, Kind::Syntax | Kind::UnknownName | Kind::TypeMismatch) {
        return;
    }
    let Some((line, start)) = line_at(text, (finding.span.start as usize).wrapping_sub(offset)) else {
        return;
    };
    let line_offset = offset + start;
    let fault = finding.span.start - line_offset as u32;

    let tokens = tokens(line);
    let (position, clause) = clause_at(&tokens, fault);
    let Some((first, last)) = clause.first().zip(clause.last()) else {
        return;
    };
    let Some((phrase, captures, answer)) = find_phrase(position, clause, line) else {
        return;
    };

    // Leave the finding alone if the phrase is right and only a name in it is wrong.
    let is_in_capture = captures.iter().any(|(_, span)| span.start <= fault && fault < span.end);
    let written = first.span.to(last.span);
    if finding.kind == Kind::UnknownName && is_in_capture || words::alike(&answer, &line[written.range()]) {
        return;
    }

    finding.fixes.clear();
    if !phrase.is_rewrite {
        finding.help = answer;
        return;
    }
    let lead = if position == Position::Trigger { "when " } else { "" };
    let span = Span::new(line_offset + written.start as usize, line_offset + written.end as usize);
    *finding = finding
        .clone()
        .help(format!("write `{lead}{answer}`"))
        .suggest(span, Some(answer));
}

/// The line around an offset, and where it starts.
fn line_at(text: &str, offset: usize) -> Option<(&str, usize)> {
    let start = text.get(..offset)?.rfind('\n').map_or(0, |newline| newline + 1);
    let line = text[start..].lines().next()?;
    (line.len() <= LONGEST_LINE).then_some((line, start))
}

/// The run of tokens around `fault` that holds one effect, trigger or condition.
fn clause_at<'t, 's>(tokens: &'t [Token<'s>], fault: u32) -> (Position, &'t [Token<'s>]) {
    let (mut position, mut start) = (Position::Effect, 0);
    for (index, token) in tokens.iter().enumerate() {
        let before = index.checked_sub(1).map_or("", |before| tokens[before].text);
        let after = tokens.get(index + 1).map_or("", |after| after.text);
        let is_in_phrase = words::is_among(after, "adjacent more less fewer higher lower greater");

        let next = match token.text.to_lowercase().as_str() {
            "{" | "}" => Position::Effect,
            "when" | "until" => Position::Trigger,
            "time" if before.eq_ignore_ascii_case("next") => Position::Trigger,
            "if" | "while" | "expect" => Position::Condition,
            "and" | "or" if position != Position::Effect && !is_in_phrase => position,
            "not" if index == start => position,
            _ if token.kind == TokenKind::Comment => return (position, &tokens[start..index]),
            _ => continue,
        };
        if token.span.end > fault {
            return (position, &tokens[start..index]);
        }
        (position, start) = (next, index + 1);
    }
    (position, &tokens[start..])
}

fn phrases() -> Vec<Phrase> {
    let mut position = Position::Effect;
    let mut phrases = Vec::new();
    for line in PHRASES.lines().filter(|line| !line.starts_with('#')) {
        match line {
            "[trigger]" => position = Position::Trigger,
            "[condition]" => position = Position::Condition,
            "[effect]" => position = Position::Effect,
            _ => {}
        }

        let rewrite = line.split_once(" => ");
        if let Some((pattern, answer)) = rewrite.or(line.split_once(" -> ")) {
            phrases.push(Phrase {
                position,
                pattern,
                answer,
                is_rewrite: rewrite.is_some(),
            });
        }
    }
    phrases
}

/// The first phrase that fits the clause, and its answer. A rewrite counts only if it can be parsed.
fn find_phrase(position: Position, clause: &[Token], line: &str) -> Option<(Phrase, Captures, String)> {
    // In `when a hero dies`, the article means `any`.
    let means_any = position != Position::Effect && ["a", "an"].contains(&clause.first()?.text);

    let mut clause = with_signs_joined(clause);
    clause.retain(|(word, _)| !["the", "a", "an"].contains(&word.as_str()));
    if clause.len() > LONGEST_CLAUSE {
        return None;
    }

    // Any condition can be a trigger.
    let fits = |phrase: &Phrase| {
        phrase.position == position || (phrase.position, position) == (Position::Condition, Position::Trigger)
    };
    phrases().into_iter().filter(fits).find_map(|phrase| {
        let pattern: Vec<&str> = phrase.pattern.split(' ').collect();
        let captures = matches(&pattern, &clause)?;
        let is_quantified = means_any && phrase.is_rewrite && phrase.answer.starts_with("X ");
        let answer = format!(
            "{}{}",
            if is_quantified { "any " } else { "" },
            filled(phrase.answer, &captures, line)
        );
        (!phrase.is_rewrite || parses(position, &answer)).then_some((phrase, captures, answer))
    })
}

fn parses(position: Position, clause: &str) -> bool {
    let item = match position {
        Position::Trigger => format!("rule when {clause} {{ }}"),
        Position::Condition => format!("rule while {clause} {{ }}"),
        Position::Effect => format!("rewards {{ {clause} }}"),
    };
    parse(&item).errors.is_empty()
}

/// The tokens in lower case, with `==`, `<=` and `>=` as one token each.
fn with_signs_joined(clause: &[Token]) -> Vec<(String, Span)> {
    let mut joined: Vec<(String, Span)> = Vec::new();
    for token in clause {
        match joined.last_mut() {
            Some((sign, span)) if token.text == "=" && ["=", "<", ">"].contains(&sign.as_str()) => {
                sign.push('=');
                *span = span.to(token.span);
            }
            _ => joined.push((token.text.to_lowercase(), token.span)),
        }
    }
    joined
}

/// Matches a whole clause against a pattern. X and Y take as few words as they can.
fn matches(pattern: &[&'static str], clause: &[(String, Span)]) -> Option<Captures> {
    let Some((&part, rest)) = pattern.split_first() else {
        return clause.is_empty().then(Vec::new);
    };
    let capture = |length: usize| {
        let mut captures = matches(rest, &clause[length..])?;
        captures.push((part, clause[0].1.to(clause[length - 1].1)));
        Some(captures)
    };
    let word = clause.first().map_or("", |(word, _)| word.as_str());

    match part {
        "X" | "Y" => (1..=clause.len()).find_map(capture),
        "N" if word.parse::<u32>().is_ok() => capture(1),
        "N" => None,
        _ => {
            let mut choices = part.trim_start_matches('?').split('|');
            let is_next = !word.is_empty() && choices.any(|choice| words::same(choice, word));
            let with_it = if is_next { matches(rest, &clause[1..]) } else { None };
            if with_it.is_none() && part.starts_with('?') {
                return matches(rest, clause);
            }
            with_it
        }
    }
}

/// The answer, with the author's words in the place of its capitals.
fn filled(answer: &str, captures: &Captures, line: &str) -> String {
    let captured = |name: &str| {
        let (_, span) = captures.iter().find(|(own, _)| *own == name)?;
        Some(&line[span.range()])
    };
    let subject = captured("X").unwrap_or_default().to_lowercase();
    let is_plural = subject.starts_with("all ") || subject.ends_with('s') && !subject.ends_with("ss");

    let mut text = String::new();
    for piece in answer.split_inclusive(|c: char| !c.is_alphabetic()) {
        let word = piece.trim_end_matches(|c: char| !c.is_alphabetic());
        text += match word {
            "IS" if is_plural => "are",
            "IS" => "is",
            _ => captured(word).unwrap_or(word),
        };
        text += &piece[word.len()..];
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_rewrite_is_in_the_language() {
        let names = "boss hall 2";
        let captures = vec![("X", Span::new(0, 4)), ("Y", Span::new(5, 9)), ("N", Span::new(10, 11))];

        for phrase in phrases().iter().filter(|phrase| phrase.is_rewrite) {
            let written = match phrase.answer {
                "say X" | "trigger X" => phrase.answer.replace('X', "\"Text\""),
                "X gains Y" => "boss gains \"E-11\"".to_owned(),
                "count(Y X) >= N" => "count(wounded heroes) >= 2".to_owned(),
                answer => filled(answer, &captures, names),
            };
            assert!(parses(phrase.position, &written), "{written}");
        }
    }
}
