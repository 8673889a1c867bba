//! Sentences that give a group more Health or defense.
//!
//! There are many ways to say it, so the order of the words is not looked at. Each must be an amount, a number of the
//! figure's, one of the words that join those, or a part of the group's name.

use super::rules::ProseRule;
use super::sentences::{PER_LEVEL, Sentence};
use super::{Reader, after, leading_number};
use crate::ic2::import::text::prose::ScaledAmount;
use crate::ic2::import::text::script;

const NUMBERS: [&str; 4] = ["health", "block", "evade", "speed"];
/// The words that say that an amount is added, as a plus sign does.
const MORE: [&str; 9] = [
    "additional",
    "extra",
    "bonus",
    "more",
    "add",
    "gain",
    "gains",
    "increase",
    "increased",
];
const JOINING: [&str; 20] = [
    "apply", "to", "get", "gets", "has", "have", "receive", "receives", "is", "by", "s", "equal", "of", "the", "a",
    "an", "defense", "results", "plus", "each",
];

/// Reads `3` or `2xlevel`.
fn amount(word: &str) -> Option<ScaledAmount> {
    let mut amount = ScaledAmount::default();
    match word.strip_suffix(PER_LEVEL) {
        Some(factor) => amount.per_level = factor.parse::<u8>().ok()?.into(),
        None => amount.fixed = word.parse::<u8>().ok()?.into(),
    }
    Some(amount)
}

/// The words, with "twice the threat level" as `2xlevel`, and X as what the sentence says that it is.
fn with_amounts(words: &str) -> String {
    let mut words = words.to_owned();
    if let Some((head, tail)) = words.split_once("the threat level") {
        let mut before: Vec<&str> = head.split_whitespace().collect();
        let (factor, length) = match before[..] {
            [.., "twice" | "double"] => (2, 1),
            [.., number, "times" | "x"] => leading_number(number).map_or((1, 0), |(factor, _)| (factor, 2)),
            _ => (1, 0),
        };
        before.truncate(before.len() - length);
        words = format!("{} {factor}{PER_LEVEL}{tail}", before.join(" "));
    }

    let Some((rule, meaning)) = words.split_once(" where x ") else {
        return words;
    };
    let value = after(meaning, &["is equal to ", "is ", "equals "]).unwrap_or(meaning);
    rule.trim_end_matches(',').replace(" x ", &format!(" {value} "))
}

/// Whether the sentence speaks of adding something.
pub(super) fn adds(sentence: &Sentence) -> bool {
    let mut words = sentence.words.split([' ', ',']);
    // The words have lost their signs.
    (sentence.written.contains('+') || words.any(|word| MORE.contains(&word))) && !sentence.written.contains(" -")
}

/// One number of a figure's and its amount, with whatever other words stood by them.
struct Bonus<'w> {
    number: &'w str,
    size: ScaledAmount,
    name: Vec<&'w str>,
}

impl<'w> Bonus<'w> {
    fn of(phrase: &'w str) -> Option<Self> {
        let (mut numbers, mut size, mut name) = (Vec::new(), ScaledAmount::default(), Vec::new());
        let mut previous = "";
        for word in phrase.split(' ') {
            // A number straight after a name is a part of it, as in IG-88.
            let follows_name = name.last() == Some(&previous);
            previous = word;
            if let Some(term) = amount(word).filter(|_| !follows_name) {
                size.fixed += term.fixed;
                size.per_level += term.per_level;
            } else if NUMBERS.contains(&word) {
                numbers.push(word);
            } else if !JOINING.contains(&word) && !MORE.contains(&word) {
                name.push(word);
            }
        }
        let [number] = numbers[..] else { return None };
        (size != ScaledAmount::default()).then_some(Self { number, size, name })
    }
}

impl Reader<'_, '_> {
    /// "Apply +*2* Health to X", "X gains +4 Health and +1 block", "X's Health is increased by the threat level".
    pub(super) fn bonuses(&self, sentence: &Sentence) -> Vec<ProseRule> {
        let words = with_amounts(&sentence.words);
        let read = || {
            let bonuses: Vec<Bonus> = words.split(" and ").map(Bonus::of).collect::<Option<_>>()?;
            let names: Vec<&Bonus> = bonuses.iter().filter(|it| !it.name.is_empty()).collect();
            let [only] = names[..] else { return None };
            let group = self.group(&only.name.join(" ")).filter(|_| adds(sentence))?;
            Some(bonuses.iter().map(|bonus| self.grant(&group, bonus)).collect())
        };
        read().unwrap_or_default()
    }

    fn grant(&self, group: &str, Bonus { number, size, .. }: &Bonus) -> ProseRule {
        let mut planned = self.importer.groups_called(group).into_iter();
        let item = if planned.any(|planned| planned.is_modified(number)) {
            script::comment(&format!(
                "The extra {number} of `{group}` is granted as it is deployed."
            ))
        } else if size.per_level == 0 {
            format!("rule {{ grant {group} +{} {number} }}", size.fixed)
        } else {
            format!("rule {{ grant {group} +({}) {number} }}", size.value())
        };
        ProseRule::new(format!("{number} {group}"), item)
    }

    /// "When X has suffered *2* damage, he is defeated", or "X has *2* Health instead of its listed Health".
    pub(super) fn fixed_health(&self, words: &str) -> Option<ProseRule> {
        let words = with_amounts(words);
        let (who, number) = match words.strip_prefix("when ") {
            Some(rest) => {
                let (who, rest) = rest.split_once(" has suffered ")?;
                let (number, fate) = rest.split_once(" damage, ")?;
                after(fate, &["he ", "she ", "it "]).filter(|&it| it == "is defeated")?;
                (who, number.trim_end_matches(" or more"))
            }
            None => words.split_once(" health instead of ")?.0.split_once(" has ")?,
        };
        let (group, limit) = (self.group(who)?, amount(number)?.value());

        // Bots go by Health, so a limit on damage is put in those terms too.
        let mut grants = Vec::new();
        for planned in self.importer.groups_called(&group) {
            grants.push(format!(
                "grant {} +({limit} - {}) health",
                planned.name,
                planned.printed_health()?
            ));
        }
        Some(ProseRule::new(
            format!("health {group}"),
            script::block("rule", &grants),
        ))
    }
}
