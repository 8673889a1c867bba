//! Statements of the mission language, as text. The formatter has the last word on their layout.

use crate::syntax;

/// The width of a line of text, which leaves room for the indent of a deep block.
const WIDTH: usize = 104;

/// `head { body }`, on one line if it is short.
pub(crate) fn block(head: &str, body: &[String]) -> String {
    match body {
        [] => format!("{head} {{ }}"),
        [only] if !only.contains(['\n', '{']) && !is_comment(only) && head.len() + only.len() < WIDTH => {
            format!("{head} {{ {only} }}")
        }
        _ => tall_block(head, body),
    }
}

pub(crate) fn tall_block(head: &str, body: &[String]) -> String {
    format!("{head} {{\n{}\n}}", indented(&body.join("\n")))
}

/// `if`, `else if` and `else`. An arm with no condition is the `else`.
pub(crate) fn branches(arms: impl IntoIterator<Item = (Option<String>, Vec<String>)>) -> String {
    let arm = |(index, (condition, body)): (usize, (Option<String>, Vec<String>))| match condition {
        Some(condition) if index == 0 => block(&format!("if {condition}"), &body),
        Some(condition) => block(&format!("else if {condition}"), &body),
        None => block("else", &body),
    };
    arms.into_iter().enumerate().map(arm).collect::<Vec<_>>().join("\n")
}

/// ` if CONDITION`, or an empty string if there is no condition.
pub(crate) fn guard(condition: Option<String>) -> String {
    condition
        .map(|condition| format!(" if {condition}"))
        .unwrap_or_default()
}

/// The conditions that there are, joined by `and`.
pub(crate) fn all_of(conditions: impl IntoIterator<Item = Option<String>>) -> Option<String> {
    let conditions: Vec<String> = conditions.into_iter().flatten().collect();
    (!conditions.is_empty()).then(|| conditions.join(" and "))
}

/// One name, or several in brackets.
pub(crate) fn union(names: &[String]) -> String {
    match names {
        [only] => only.clone(),
        _ => format!("({})", list(names)),
    }
}

pub(crate) fn list(names: &[String]) -> String {
    names
        .chunks(6)
        .map(|line| line.join(", "))
        .collect::<Vec<_>>()
        .join(",\n  ")
}

pub(crate) fn quoted(title: &str) -> String {
    format!("\"{}\"", syntax::escaped(title))
}

/// `keyword "text"`, from paragraphs that are escaped already.
pub(crate) fn passage(keyword: &str, paragraphs: &[String]) -> String {
    match paragraphs {
        [only] if only.len() <= WIDTH => format!("{keyword} \"{only}\""),
        _ => {
            let text = paragraphs
                .iter()
                .map(|paragraph| wrapped(paragraph).join("\n"))
                .collect::<Vec<_>>();
            format!("{keyword} \"\"\"\n{}\n  \"\"\"", indented(&text.join("\n\n")))
        }
    }
}

pub(crate) fn comment(text: &str) -> String {
    wrapped(text)
        .iter()
        .map(|line| format!("// {line}"))
        .collect::<Vec<_>>()
        .join("\n")
}

pub(crate) fn is_comment(statement: &str) -> bool {
    statement.starts_with("//")
}

/// Wraps a text into lines. It breaks only at spaces, because a line break reads as one. Like the other widths here,
/// this one is in bytes.
fn wrapped(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut().filter(|line| line.len() + word.len() < WIDTH) {
            Some(line) => {
                line.push(' ');
                line.push_str(word);
            }
            None => lines.push(word.to_owned()),
        }
    }
    lines
}

fn indented(text: &str) -> String {
    let line = |line: &str| {
        if line.is_empty() {
            String::new()
        } else {
            format!("  {line}")
        }
    };
    text.lines().map(line).collect::<Vec<_>>().join("\n")
}
