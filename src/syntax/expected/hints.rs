//! The right form for phrases that authors will try.

use crate::finding::{Finding, Kind, Span};
use crate::syntax::Rule;
use crate::syntax::scan::ITEM_WORDS;
use crate::words;

const MAP_WORDS: [&str; 12] = [
    "tile",
    "grid",
    "wall",
    "impassable",
    "blocking",
    "door",
    "entrance",
    "crate",
    "terminal",
    "token",
    "point",
    "area",
];
const SETUP_WORDS: [&str; 9] = [
    "initial",
    "reserved",
    "open",
    "waves",
    "heroes",
    "requires",
    "bans",
    "withdrawn",
    "special",
];
const CARD_WORDS: [&str; 7] = ["side", "health", "speed", "figures", "cost", "defense", "attack"];
const EFFECT_WORDS: [&str; 34] = [
    "say",
    "manual",
    "increase",
    "decrease",
    "set",
    "clear",
    "deploy",
    "reinforce",
    "optional",
    "activate",
    "deactivate",
    "open",
    "close",
    "lock",
    "unlock",
    "reveal",
    "conceal",
    "discard",
    "destroy",
    "place",
    "make",
    "defeat",
    "remove",
    "ready",
    "exhaust",
    "grant",
    "roll",
    "trigger",
    "cancel",
    "redirect",
    "expect",
    "next",
    "reroll",
    "apply",
];

/// The finding for a line that goes wrong at its first word, or straight after it. An effect may begin with any name,
/// so there a slip in the first word shows only at the second.
pub(super) fn unknown_opening(entry: Rule, word: &str, next: &str, span: Span, at_first_word: bool) -> Option<Finding> {
    let (what, known): (&str, &[&str]) = match entry {
        Rule::lone_item if at_first_word => ("an item", &ITEM_WORDS),
        Rule::lone_map if at_first_word => ("a line of the map", &MAP_WORDS),
        Rule::lone_setup if at_first_word => ("a line of the set-up", &SETUP_WORDS),
        Rule::lone_card if at_first_word => ("a line of a card", &CARD_WORDS),
        Rule::lone_statement => ("an effect", &EFFECT_WORDS),
        _ => return None,
    };

    let holds = |list: &[&str]| list.iter().any(|known| known.eq_ignore_ascii_case(word));
    if holds(known) {
        return None;
    }

    let homes: [(&[&str], &str); 4] = [
        (&ITEM_WORDS[..12], "outside any block"),
        (&MAP_WORDS, "inside `map { … }`"),
        (
            &["initial", "reserved", "waves", "requires", "bans", "special"],
            "inside `setup { … }`",
        ),
        (&EFFECT_WORDS, "inside an event, a rule or `special { … }`"),
    ];
    let could_be_subject = !at_first_word && !next.starts_with('"');

    let mut fix = None;
    let help = if let Some((_, home)) = homes.iter().find(|home| holds(home.0)).filter(|_| !could_be_subject) {
        format!("`{word}` belongs {home}")
    } else if let Some(meant) = words::nearest(word, known.iter().copied()).filter(|_| !holds(&MAP_WORDS)) {
        fix = Some(meant);
        format!("did you mean `{meant}`?")
    } else if at_first_word {
        format!(
            "{what} begins with a word such as {}",
            words::list(known.iter().take(12).map(|w| format!("`{w}`")), "or")
        )
    } else {
        return None;
    };

    let shown: String = word.chars().take(40).collect();
    Some(
        Kind::Syntax
            .at(span, format!("{what} cannot begin with `{shown}`"))
            .help(help)
            .suggest(span, fix),
    )
}

fn is_invisible(sign: char) -> bool {
    matches!(sign, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}' | '\u{feff}')
}

/// Better help than a list of words, where the broken line holds a known slip.
pub(super) fn for_phrase(line: &str, found: &str) -> Option<String> {
    let unquoted = line.split('"').step_by(2).collect::<Vec<_>>().join(" ").to_lowercase();
    let words = unquoted.split(|c: char| c.is_whitespace() || c == '{');
    let words = Words(words.filter(|word| !word.is_empty()).collect());
    for_trigger(&words).or_else(|| for_token(line, &words, &found.to_lowercase()))
}

/// The words of a line, in lower case and without its quoted texts.
struct Words<'l>(Vec<&'l str>);

impl Words<'_> {
    fn holds(&self, word: &str) -> bool {
        self.0.contains(&word)
    }

    fn opens_with(&self, words: &[&str]) -> bool {
        self.0.first().is_some_and(|first| words.contains(first))
    }

    /// `round 4` if the line names that round, and else `each round`.
    fn round(&self) -> String {
        let is_numbered = |pair: &&[&str]| pair[0] == "round" && pair[1].parse::<u32>().is_ok();
        match self.0.windows(2).find(is_numbered) {
            Some(pair) => pair.join(" "),
            None => "each round".to_owned(),
        }
    }
}

/// Help for a trigger that is written as English would have it.
fn for_trigger(words: &Words) -> Option<String> {
    const MOMENTS: &str = "starts ends opens closes enters activates interacts attacks escapes";
    let holds = |word: &str| words.holds(word);

    for (noun, verb) in [("end", "ends"), ("start", "starts"), ("beginning", "starts")] {
        let has_phrase = words.0.windows(2).any(|pair| pair == [noun, "of"]);
        if has_phrase && holds("phase") {
            return Some("write `when status phase starts`".to_owned());
        }
        if has_phrase && holds("round") {
            return Some(format!("write `when {} {verb}`", words.round()));
        }
    }

    if holds("when") && holds("and") && !holds("if") && MOMENTS.split(' ').any(holds) {
        let example = if holds("round") {
            format!("{} ends", words.round())
        } else {
            "gate opens".to_owned()
        };
        return Some(format!(
            "a moment is not a condition, so put the rest in a guard: `when {example} if …`"
        ));
    }
    None
}

/// Help for a slip that shows at `found`, the token where the parser stopped.
fn for_token(line: &str, words: &Words, found: &str) -> Option<String> {
    let holds = |word: &str| words.holds(word);
    let unquoted_word = !line.contains('"') && found.starts_with(char::is_alphabetic);

    let help = match found {
        _ if found.starts_with(|c: char| c.is_control() || is_invisible(c)) => {
            "this is an invisible character, perhaps from pasting; delete it"
        }
        "“" | "”" | "„" => "these are a word processor's curly quotes; retype them as `\"` in a plain editor",
        "‘" | "’" | "'" | "«" | "»" => "text goes between straight double quotes: `\"like this\"`",
        "–" | "—" | "−" => "write a plain hyphen, `-`",
        "=" if holds("set") => "write `set alarm to 3`",
        "=" if !holds("counter") && !holds("area") => "to compare, write `==`",
        "+" | "-" if line.contains("+=") || line.contains("-=") => {
            "write `increase alarm by 1` or `decrease alarm by 1`"
        }
        _ if holds("whenever") => "write `each time when` in place of `whenever`",
        "unless" => "write `if not` in place of `unless`",
        "on" | "in" | "at" | "during" if holds("round") && !holds("when") && words.opens_with(&["event", "ending"]) => {
            return Some(format!("write `when {0} starts` or `when {0} ends`", words.round()));
        }
        "-" => "a minus needs a space on each side",
        "#" => "a comment begins with `//`",
        "&" | "|" | "!" => "write `and`, `or` and `not` as words",
        ";" => "write one statement a line, with nothing after it",
        ":" | "then" | "do" => "the effects go between `{` and `}`",
        "the" | "a" | "an" => "leave out `the`, `a` and `an`",
        "else" => "`else` follows the `}` of an `if`",
        "if" if words.opens_with(&["ending"]) && !holds("when") => "an ending waits with `when`, not `if`",
        "if" if words.opens_with(&["event"]) && !holds("when") => "an event waits with `when`; `if` can follow that",
        "once" if holds("when") => "`once` comes before `when`",
        "at" if words.opens_with(&["door", "wall"]) => "it lies between spaces, so say which side: `east of C1`",
        _ if unquoted_word && words.opens_with(&["say", "manual", "trigger"]) => {
            "put the words in quotes: `\"like this\"`"
        }
        _ if holds("threat") && ["add", "raise", "gain"].into_iter().any(holds) => "write `increase threat by 2`",
        _ if holds("the") => "leave out `the`",
        _ if words.0.windows(2).any(|pair| matches!(pair, ["when", "a" | "an"])) => "write `any` in place of `a`",
        _ if holds("every") => "write `each` in place of `every`",
        _ if holds("after") && holds("round") => return Some(format!("write `when {} ends`", words.round())),
        _ if holds("begins") => "write `starts` in place of `begins`",
        _ => return None,
    };
    Some(help.to_owned())
}
