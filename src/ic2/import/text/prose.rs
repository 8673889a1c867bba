//! The few rules that prose states plainly enough to be played.

use crate::ic2::import::text;
use crate::limits;

const ATTRIBUTES: [(&str, &str); 3] = [("{K}", "strength"), ("{J}", "insight"), ("{I}", "tech")];

/// An amount that may grow with the threat level, such as `2 + 3 * threat-level`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ScaledAmount {
    pub fixed: i32,
    pub per_level: i32,
}

impl ScaledAmount {
    /// Reads `4`, `*2*`, `*1*+1`, `10 plus *2*` and `twice the threat level`.
    fn read(text: &str) -> Option<Self> {
        let text = text
            .replace("equal to", "")
            .replace("twice the threat level", "*2*")
            .replace("three times the threat level", "*3*")
            .replace("the threat level", "*1*");

        let mut amount = Self::default();
        for term in text.replace("plus", "+").split('+').map(str::trim) {
            let number = i32::from(term.trim_matches('*').parse::<u8>().ok()?);
            if term.starts_with('*') {
                amount.per_level += number;
            } else {
                amount.fixed += number;
            }
        }
        Some(amount)
    }

    pub(crate) fn value(self) -> String {
        let scaled = if self.per_level == 1 {
            "threat-level".into()
        } else {
            format!("{} * threat-level", self.per_level)
        };
        match (self.fixed, self.per_level) {
            (fixed, 0) => fixed.to_string(),
            (0, _) => scaled,
            (fixed, _) => format!("{fixed} + {scaled}"),
        }
    }
}

/// The words of a text, in lower case and without punctuation.
pub(crate) fn words(text: &str) -> Vec<String> {
    let text = text::plain(text).to_lowercase();
    text.split(|next: char| !next.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

pub(crate) fn mentions(text: &str, any_of: &[&str]) -> bool {
    words(text).iter().any(|word| any_of.contains(&word.as_str()))
}

/// What follows the first `open`, up to the next `close`.
fn between<'t>(text: &'t str, open: &str, close: &str) -> Option<&'t str> {
    let (_, after) = text.split_once(open)?;
    let (inside, _) = after.split_once(close)?;
    Some(inside)
}

/// What it takes to destroy an object.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Toughness {
    /// The figures that can attack it.
    pub by: &'static str,
    /// What follows `with` in `make … attackable`.
    pub numbers: String,
    /// The blocks that it has besides, as a value in which `target` is the object.
    pub extra_blocks: Option<String>,
}

/// The first clause of a text.
fn clause(text: &str) -> &str {
    let head = text.split([',', ';', '.', ')', '\n']).next().unwrap_or_default();
    head.split(" and ").next().unwrap_or_default()
}

/// The Health in "Health: 4" or "4 Health", and the text that follows that word.
fn health(prose: &str) -> Option<(ScaledAmount, &str)> {
    let (head, tail) = prose.split_once("(Health").or_else(|| prose.split_once("Health"))?;
    let before = || ScaledAmount::read(head.split_whitespace().next_back()?);
    let amount = ScaledAmount::read(clause(tail.trim_start_matches(':'))).or_else(before)?;
    Some((amount, tail))
}

/// The words for the defense in "Defense: 1 black die" or "1 black defense die", up to the end of the statement.
fn defense_words(stats: &str) -> Option<String> {
    let stats = stats.split([')', '\n']).next().unwrap_or_default();
    if let Some((_, rest)) = stats.split_once("Defense") {
        return Some(rest.split('.').next()?.replace(':', "").replace('{', " {"));
    }
    match stats.split_once(" defense di") {
        Some((head, _)) => {
            let mut words = head.split_whitespace();
            let (colour, number) = (words.next_back()?, words.next_back()?);
            Some(format!("{number} {colour} die"))
        }
        None => (!stats.contains("defense")).then(|| "none".to_owned()),
    }
}

/// Reads "A hero can attack it (Health: 4, Defense: 1 {G})", or "It has 4 Health and 1 black defense die".
pub(crate) fn toughness(prose: &str) -> Option<Toughness> {
    let prose = text::untagged(prose);
    let (health, rest) = health(&prose)?;
    let defense = defense_words(rest)?;

    let mut extra_blocks = None;
    let defense = match defense.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
        ["none" | "0" | "-"] => "none".to_owned(),
        [number, "{g}"] if number.starts_with('*') => {
            extra_blocks = Some(ScaledAmount::read(number)?.value());
            "none".to_owned()
        }
        [number, "{g}"] => format!("{} block", number.parse::<u8>().ok()?),
        [
            "{g}",
            "equal",
            "to",
            "the",
            "number",
            "of",
            "adjacent",
            side @ ("rebel" | "imperial"),
            "figures",
        ] => {
            extra_blocks = Some(format!("count({side}s adjacent to target)"));
            "none".to_owned()
        }
        [number, colour @ ("black" | "white"), "die" | "dice"] => {
            let count = number.parse().ok().filter(|count| (1..=limits::DICE).contains(count))?;
            vec![colour; count].join(", ")
        }
        _ => return None,
    };
    Some(Toughness {
        by: attackers(&prose),
        numbers: format!("health {}, defense {defense}", health.value()),
        extra_blocks,
    })
}

/// Reads the Speed of "(Health: 8, Speed: 2, Defense: none)".
pub(crate) fn speed(prose: &str) -> Option<u8> {
    between(prose, "Speed:", ",")?.trim().parse().ok()
}

fn attackers(prose: &str) -> &'static str {
    let words = words(prose.split_once(" can attack").map_or("", |(who, _)| who));
    let last: Vec<&str> = words.iter().rev().take(2).map(String::as_str).collect();
    match last[..] {
        ["figure" | "figures", "imperial"] => "imperials",
        ["figure", "a" | "any"] => "figures",
        ["hero" | "heroes", ..] => "heroes",
        _ => "rebels",
    }
}

/// What follows `tests`, from "({K} or {I})" or "(2 {I})".
pub(crate) fn test(prose: &str) -> Option<String> {
    let attributes = attributes(prose)?;
    let first = ATTRIBUTES.iter().filter_map(|(glyph, _)| prose.find(glyph)).min()?;
    let needed = prose[..first]
        .rsplit_once('(')
        .and_then(|(_, number)| ScaledAmount::read(number));
    Some(match needed {
        Some(needed) => format!("{attributes} for {} successes", needed.value()),
        None => attributes,
    })
}

/// The attributes whose icons are in the prose, in the order written, such as `tech or insight`.
pub(crate) fn attributes(prose: &str) -> Option<String> {
    let mut found: Vec<_> = ATTRIBUTES
        .iter()
        .filter_map(|(glyph, word)| Some((prose.find(glyph)?, *word)))
        .collect();
    found.sort_unstable();

    let words: Vec<&str> = found.into_iter().map(|(_, word)| word).collect();
    (!words.is_empty()).then(|| words.join(" or "))
}

pub(crate) fn speaks_of_test(prose: &str) -> bool {
    mentions(prose, &["test", "success", "successes"])
}

/// Reads the number from a phrase such as "You need 3 successes".
pub(crate) fn successes_needed(prose: &str) -> Option<ScaledAmount> {
    let prose = text::untagged(prose);
    let amount = between(&prose, " need ", "success")?;
    ScaledAmount::read(amount.trim().trim_start_matches("at least").trim_end_matches("or more"))
}

/// The lines, less the sentences that tell the players how to roll a test and keep its successes.
pub(crate) fn without_test_instructions(prose: &str) -> Vec<String> {
    let is_instruction = |sentence: &str| {
        let lower = sentence.to_lowercase();
        lower.contains("strain token")
            || lower.contains("number of success")
            || successes_needed(sentence).is_some()
            || attributes(sentence).is_some() && mentions(sentence, &["test"]) && words(sentence).len() <= 6
    };

    let kept = |line: &String| {
        line.split_inclusive(". ")
            .filter(|sentence| !is_instruction(sentence))
            .collect::<String>()
    };
    text::lines(prose)
        .iter()
        .map(kept)
        .filter(|line| !text::plain(line).is_empty())
        .collect()
}

/// One bonus in our words, from "+1 {G}" or "Pierce 2".
pub(crate) fn bonus(prose: &str) -> Option<String> {
    let mut plain = text::plain(&prose.replace(" ACC", " Accuracy").replace("+ ", "+")).to_lowercase();
    // Without its braces, the letter is short for Health and not the icon for damage.
    if plain.ends_with(" h") {
        plain += "ealth";
    }
    let is_number = |word: &str| word.parse::<u8>().is_ok_and(|number| number > 0) && !word.starts_with('+');
    let is_signed = |word: &str| word.strip_prefix(['+', '-']).is_some_and(is_number);

    match plain.split_whitespace().collect::<Vec<_>>()[..] {
        [
            n,
            "health" | "speed" | "damage" | "surge" | "accuracy" | "block" | "evade",
        ] if is_signed(n) => Some(plain),
        [word @ ("pierce" | "blast" | "cleave"), n] | [word @ ("blast" | "cleave"), n, "damage"] if is_number(n) => {
            Some(format!("{word} {n}"))
        }
        ["recover", n, "damage"] if is_number(n) => Some(plain),
        ["stun" | "bleed" | "weaken" | "focus" | "hide" | "reach" | "mobile" | "massive"] => Some(plain),
        _ => None,
    }
}

/// A bonus that grows with the threat level, from "+*2* Health".
pub(crate) fn scaled_health(prose: &str) -> Option<String> {
    let rest = prose.trim().strip_prefix('+')?;
    let amount = ScaledAmount::read(
        ["Health", "health", " H"]
            .iter()
            .find_map(|word| rest.strip_suffix(word))?,
    )?;
    (amount.per_level > 0).then(|| format!("+({}) health", amount.value()))
}

/// Converts a surge ability: "{B}{B}: +1 {H}, Stun" gives `2: +1 damage, stun`.
pub(crate) fn surge(prose: &str) -> Option<String> {
    const NOT_FOR_A_SURGE: [&str; 7] = ["health", "speed", "block", "evade", "reach", "mobile", "massive"];

    let cost = prose.matches("{B}").count();
    let gains = prose.replace("{B}", "");
    let gains: Vec<String> = gains
        .trim()
        .trim_start_matches(':')
        .split(',')
        .map(bonus)
        .collect::<Option<_>>()?;

    let can_be_bought = |gain: &String| !NOT_FOR_A_SURGE.iter().any(|word| gain.ends_with(word));
    let is_valid = (1..=4).contains(&cost) && gains.iter().all(can_be_bought);
    is_valid.then(|| format!("{cost}: {}", gains.join(", ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn toughness_is_read_only_where_it_is_plain() {
        let toughness = |prose| toughness(prose).map(|found| found.numbers);
        assert_eq!(
            toughness("It (Health: *1*+1; Defense: 2{G}).").as_deref(),
            Some("health 1 + threat-level, defense 2 block")
        );
        assert_eq!(
            toughness("(Health 5, Defense: 1 black  die)").as_deref(),
            Some("health 5, defense black")
        );
        assert_eq!(toughness("(Health: 5, Defense: {G} for each guard)"), None);
    }

    #[test]
    fn surges_become_ours() {
        assert_eq!(surge("{B}{B}: Blast 2{H}, Stun").as_deref(), Some("2: blast 2, stun"));
        assert_eq!(surge("{B}: Sing"), None);
    }
}
