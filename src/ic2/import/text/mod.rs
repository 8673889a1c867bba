//! The app's text in our notation: icons for glyphs, counters for `&Name&`, and no rich-text tags.
//! The modules below make names, read rules out of prose, and lay statements out.

pub(super) mod names;
pub(super) mod prose;
pub(super) mod script;

/// The app's glyphs, each with our icon for it.
const ICONS: [(&str, &str); 11] = [
    ("A", "action"),
    ("H", "damage"),
    ("B", "surge"),
    ("C", "strain"),
    ("G", "block"),
    ("F", "evade"),
    ("E", "dodge"),
    ("K", "strength"),
    ("J", "insight"),
    ("I", "tech"),
    ("D", "threat"),
];
/// The glyphs that we have no icon for.
const WORDS: [(&str, &str); 18] = [
    ("Q", "(attack)"),
    ("O", "(ranged)"),
    ("P", "(melee)"),
    ("W", "Mercenary"),
    ("h", "damage token"),
    ("b", "surge token"),
    ("g", "block token"),
    ("f", "evade token"),
    ("R1", "the target"),
    ("rebel", "a Rebel figure"),
    ("-", ""),
    ("0", "Core "),
    ("1", "Twin Shadows "),
    ("2", "Hoth "),
    ("3", "Bespin "),
    ("4", "Jabba "),
    ("5", "Empire "),
    ("6", "Lothal "),
];
/// The rich-text tags that the app's text may hold.
const TAGS: [&str; 14] = [
    "color", "b", "i", "u", "s", "size", "align", "font", "sup", "sub", "mark", "indent", "br", "nobr",
];
const BULLET: &str = "{-}";
/// Words that mark a line as a rule rather than story.
const TERMS: [&str; 9] = [
    " Focused",
    " Stunned",
    " Bleeding",
    " Weakened",
    " Hidden",
    " Health",
    "Reinforce ",
    "mission token",
    " spaces",
];
/// The openings of sentences that only announce what an action does anyway.
const ANNOUNCEMENTS: [&str; 6] = [
    "The Rebels win the mission",
    "The Rebels lose the mission",
    "The Rebels lose when all heroes are wounded.",
    "The mission will progress",
    "Deploy the heroes to the blue highlighted space.",
    "Place Story Mission card",
];

/// Maps the author's name for a counter to ours.
pub(super) type Counters<'a> = &'a dyn Fn(&str) -> Option<String>;

/// Replaces each `open…close` whose inside `convert` knows, and leaves the rest as it is.
fn replace(text: &str, [open, close]: [char; 2], convert: impl Fn(&str) -> Option<String>) -> String {
    let mut done = String::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once(open) {
        done.push_str(before);
        let near = after.char_indices().take(80).find(|&(_, next)| next == close);
        match near.and_then(|(end, _)| Some((convert(&after[..end])?, &after[end + 1..]))) {
            Some((converted, tail)) => {
                done.push_str(&converted);
                rest = tail;
            }
            None => {
                done.push(open);
                rest = after;
            }
        }
    }
    done + rest
}

pub(super) fn untagged(text: &str) -> String {
    replace(text, ['<', '>'], |tag| {
        let name = tag
            .trim_start_matches('/')
            .split(['=', ' '])
            .next()
            .unwrap_or_default()
            .to_lowercase();
        (name.starts_with('#') || TAGS.contains(&name.as_str())).then(|| if name == "br" { "\n" } else { "" }.into())
    })
}

fn icon(code: &str) -> Option<&'static str> {
    ICONS.iter().find(|&&(glyph, _)| glyph == code).map(|&(_, icon)| icon)
}

fn word(code: &str) -> Option<&'static str> {
    WORDS
        .iter()
        .find(|&&(glyph, _)| glyph == code || code.len() > 1 && glyph.eq_ignore_ascii_case(code))
        .map(|&(_, word)| word)
}

/// The text on one line, without tags, and with words for the codes that are not icons.
fn spelt_out(text: &str) -> String {
    let text = replace(&untagged(text), ['*', '*'], |factor| {
        match factor.parse::<u32>().ok()? {
            1 => Some("(threat level)".to_owned()),
            factor => Some(format!("({factor} x threat level)")),
        }
    });
    let text = replace(&text, ['{', '}'], |code| word(code).map(str::to_owned));
    text.split(|next: char| next.is_whitespace() || next.is_control())
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

/// The text on one line, with words for icons, for a comment or the summary.
pub(super) fn plain(text: &str) -> String {
    let text = replace(&spelt_out(&text.replace("{A}", "(action)")), ['{', '}'], |code| {
        icon(code).map(|icon| format!(" {icon} "))
    });
    text.split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
        .replace(" .", ".")
        .replace(" ,", ",")
        .replace("( ", "(")
        .replace(" )", ")")
}

/// The text as a title or a label, or `otherwise` if it is empty. The action icon is left out, since the rule says what
/// it costs.
pub(super) fn label(text: &str, otherwise: &str) -> String {
    let label = plain(&text.replace("({A})", "").replace("{A}", ""));
    if label.is_empty() { otherwise.to_owned() } else { label }
}

/// One line of the author's, fit to stand between quotes.
pub(super) fn paragraph(line: &str, counters: Counters) -> String {
    // A control character cannot be in the text by now, so it can stand for the braces that are ours.
    let ours = |name: &str| format!("\u{1}{name}}}");
    let text = replace(&spelt_out(line), ['{', '}'], |code| icon(code).map(ours));
    let text = replace(&text, ['&', '&'], |name| counters(name).map(|name| ours(&name)));
    crate::syntax::escaped(&text).replace('{', "\\{").replace('\u{1}', "{")
}

/// The lines of a text that are not blank. Each bullet starts a new line.
pub(super) fn lines(text: &str) -> Vec<String> {
    let text = untagged(text).replace(BULLET, "\n{-}");
    text.split(['\r', '\n'])
        .map(str::trim)
        .filter(|line| !plain(line).is_empty())
        .map(str::to_owned)
        .collect()
}

/// Whether a line is a rule rather than story. The app's authors mark a rule with a bullet, and one without a bullet
/// shows itself by its icons or its terms.
pub(super) fn is_rule(line: &str) -> bool {
    let has_icon = ICONS.iter().any(|(glyph, _)| line.contains(&format!("{{{glyph}}}")));
    let has_term = TERMS.iter().any(|term| line.contains(term));
    (line.starts_with(BULLET) || has_icon || has_term) && !plain(line).split_inclusive(". ").all(is_announcement)
}

/// Whether a sentence only announces something that one of the event's actions does anyway.
fn is_announcement(sentence: &str) -> bool {
    let is_payment = sentence.contains(" receive") && (sentence.contains(" XP") || sentence.contains(" credits"));
    is_payment || ANNOUNCEMENTS.iter().any(|opening| sentence.starts_with(opening))
}

/// `say` for each run of story, and `manual` for each run of rules. A rule that `is_played` is only said.
pub(super) fn statements(lines: &[String], counters: Counters, is_played: impl Fn(&str) -> bool) -> Vec<String> {
    let is_rule = |line: &str| is_rule(line) && !is_played(line);
    let statement = |run: &[String]| {
        let paragraphs: Vec<String> = run.iter().map(|line| paragraph(line, counters)).collect();
        script::passage(if is_rule(&run[0]) { "manual" } else { "say" }, &paragraphs)
    };
    lines.chunk_by(|a, b| is_rule(a) == is_rule(b)).map(statement).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn glyphs_tags_and_placeholders_are_converted_and_the_rest_is_escaped() {
        let counters = |name: &str| (name == "Alarm Level").then(|| "alarm-level".to_owned());
        let line = "{-} <color=\"red\">R&D</color> & \"Bo\": *2* {H} on {0}21B, &Alarm Level&/3 {V} a\\b 1<2";
        assert_eq!(
            paragraph(line, &counters),
            r#"R&D & \"Bo\": (2 x threat level) {damage} on Core 21B, {alarm-level}/3 \{V} a\\b 1<2"#
        );
    }
}
