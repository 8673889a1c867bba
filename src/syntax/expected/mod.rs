//! Turns a failed parse into plain words.

mod hints;
mod phrases;

pub(crate) use phrases::rephrase;

use super::Rule;
use crate::finding::{Finding, Kind, Span};
use crate::words;
use pest::error::{Error, ErrorVariant, InputLocation};

/// A longer list of what could come next helps nobody.
const MOST_CHOICES: usize = 12;

/// The finding for a failed parse. `text` begins where the broken line does, at `offset` in its file.
pub(super) fn explain(error: &Error<Rule>, text: &str, offset: usize, entry: Rule) -> Finding {
    let (InputLocation::Pos(failed_at) | InputLocation::Span((failed_at, _))) = error.location;
    let span = |start: usize, length: usize| Span::new(offset + start, offset + start + length);
    let ErrorVariant::ParsingError { positives, .. } = &error.variant else {
        // The parser stops by itself before it runs out of stack.
        let deep = Kind::Limit.at(span(failed_at, 0), "this is nested too deep");
        return deep.help("move the inner part into an event");
    };

    let before = without_trailing_comments(&text[..failed_at]);
    let found = first_token(&text[failed_at..]);
    let opening = first_token(text);
    let is_on_next_line = text[before.len()..failed_at].contains('\n') && !before.ends_with([',', '{', '}']);

    let mut finding = if before.len() <= opening.len()
        && let Some(finding) = hints::unknown_opening(entry, opening, found, span(0, opening.len()), failed_at == 0)
    {
        finding
    } else if is_on_next_line || found.is_empty() {
        let last = before.rsplit(char::is_whitespace).next().unwrap_or_default();
        let stopped = Kind::Syntax.at(span(before.len() - last.len(), last.len()), "this line stops too early");
        stopped.help(format!("go on with {}", offer(&choices(positives))))
    } else {
        unexpected(found, span(failed_at, found.len()), &choices(positives))
    };

    let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
    let line = text[line_start..].lines().next().unwrap_or_default();
    if let Some(help) = hints::for_phrase(line, found) {
        finding.help = help;
        finding.fixes.clear();
    }
    finding
}

/// The rules that the parser tried, in words and without repeats.
fn choices(rules: &[Rule]) -> Vec<String> {
    let mut choices = Vec::new();
    for choice in rules.iter().flat_map(|&rule| describe(rule)) {
        if !choices.contains(&choice) {
            choices.push(choice);
        }
    }
    choices
}

fn unexpected(found: &str, span: Span, choices: &[String]) -> Finding {
    let literals = choices
        .iter()
        .filter_map(|choice| choice.strip_prefix('`')?.strip_suffix('`'));
    let keywords = literals.filter(|literal| literal.starts_with(char::is_alphabetic));
    let meant = words::nearest(found, keywords).filter(|_| found.len() > 2);
    let help = match meant {
        Some(keyword) => format!("did you mean `{keyword}`?"),
        None => format!("what can come here is {}", offer(choices)),
    };

    let shown: String = found.chars().take(40).collect();
    let unexpected = Kind::Syntax.at(span, format!("`{shown}` cannot stand here"));
    unexpected.help(help).suggest(span, meant)
}

/// The choices as a phrase. The two longest lists are summed up by examples.
fn offer(choices: &[String]) -> String {
    let verbs = ["`suffers`", "`becomes`", "`gains`"];
    if verbs.iter().all(|verb| choices.iter().any(|choice| choice == verb)) {
        return "what happens to it, such as `suffers 1 damage`, `becomes stunned` or `gains 2 movement`".into();
    }
    if choices.iter().any(|choice| choice == "`enters`") {
        return "what sets it off, such as `opens`, `enters hall`, `is defeated` or `>= 3`".into();
    }

    // A set or a sum can always go on, so those choices come last.
    let continues = |choice: &&String| choice.starts_with("a qualifier") || choice.starts_with("an operator");
    let ordered = choices
        .iter()
        .filter(|choice| !continues(choice))
        .chain(choices.iter().filter(continues));
    words::list(ordered.take(MOST_CHOICES), "or")
}

fn without_trailing_comments(mut text: &str) -> &str {
    loop {
        text = text.trim_end();
        let line = &text[text.rfind('\n').map_or(0, |newline| newline + 1)..];
        let comment = line
            .match_indices("//")
            .find(|(at, _)| line[..*at].matches('"').count().is_multiple_of(2));
        match comment {
            Some((at, _)) => text = &text[..text.len() - line.len() + at],
            None => return text,
        }
    }
}

/// The word, quoted text or sign that `text` begins with. It is empty at the end of a line.
fn first_token(text: &str) -> &str {
    let line = text.lines().next().unwrap_or_default().trim_end();
    let is_word = |c: char| c.is_alphanumeric() || c == '_' || c == '-';
    let length = match line.chars().next() {
        None => 0,
        Some('"') => line[1..].find('"').map_or(line.len(), |end| end + 2),
        Some(c) if c.is_alphanumeric() => line.find(|c| !is_word(c)).unwrap_or(line.len()),
        Some(c) => c.len_utf8(),
    };
    &line[..length]
}

/// What an author would call the start of a rule. Most rules fail at one keyword, and so need no entry.
fn describe(rule: Rule) -> Vec<String> {
    let keywords = |words: &[&str]| words.iter().map(|word| format!("`{word}`")).collect();
    let phrase = match rule {
        Rule::line_end | Rule::EOI => "the end of the line",
        Rule::string => "a text in quotes",
        Rule::card_name => "a card's name in quotes",
        Rule::word | Rule::name | Rule::reading => "a name",
        Rule::number | Rule::integer => "a whole number",
        Rule::value | Rule::product => "a number or a counter",
        Rule::space | Rule::rectangle | Rule::spaces => "a space such as `C3`",
        Rule::tile_name => "a tile such as `core-02B`",
        Rule::things | Rule::simple_things | Rule::kind_word | Rule::union => "a thing such as `heroes` or a name",
        Rule::place => "a place such as `C3`, `C3..E5` or a name",
        Rule::state => "a state such as `open` or `wounded`",
        Rule::qualifier => "a qualifier such as `in hall`",
        Rule::condition | Rule::conjunction | Rule::negation => "a condition such as `alarm >= 3`",
        Rule::triggers | Rule::trigger => "a trigger such as `round 4 ends`",
        Rule::comparator => "a comparison such as `>=`",
        Rule::add_sign | Rule::times_sign => "an operator such as `+`",
        Rule::colour | Rule::dice | Rule::face => "a die's colour such as `blue`",
        Rule::defense => "dice such as `black`, a number of blocks such as `1 block`, or `none`",
        Rule::bonus | Rule::bonuses | Rule::signed | Rule::bonus_sign | Rule::sized_keyword => {
            "a bonus such as `+1 damage`"
        }
        Rule::surge => "a cost and a bonus, such as `1: +2 damage`",
        Rule::cost => "a cost such as `2 threat`",
        Rule::base_size => "a size such as `2x2`",
        Rule::some_dice => "some dice such as `1 attack die`",
        Rule::roll_of => "a roll such as `self attacks`",
        Rule::player_action => "an action such as `moves to C3`",
        Rule::limit => return keywords(&["once", "each time"]),
        Rule::compass => return keywords(&["north", "east", "south", "west"]),
        Rule::side | Rule::seat => return keywords(&["rebels", "imperials"]),
        Rule::attribute | Rule::attributes => return keywords(&["strength", "insight", "tech"]),
        Rule::period => return keywords(&["round", "activation", "actor", "target"]),
        Rule::currency => return keywords(&["threat", "strain", "movement"]),
        Rule::verdict => return keywords(&["pass", "fail"]),
        Rule::harm => return keywords(&["suffers", "recovers"]),
        Rule::condition_change => return keywords(&["becomes", "loses"]),
        Rule::handle => return keywords(&["takes", "drops", "claims"]),
        Rule::open_brace | Rule::block => "`{`",
        Rule::close_brace => "`}`",
        Rule::open_bracket => "`(`",
        Rule::close_bracket => "`)`",
        Rule::comma => "`,`",
        Rule::colon => "`:`",
        Rule::equals => "`=`",
        _ => {
            return keywords(format!("{rule:?}").strip_prefix("k_").as_slice());
        }
    };
    vec![phrase.to_owned()]
}
