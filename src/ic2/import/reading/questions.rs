//! What a question asks for: a decision of the players', or a fact that the app cannot see for itself.

use super::sentences::sentences;
use super::{Reader, after, around};

/// The openings of a question about a fact.
const FACTS: [&str; 13] = [
    "is ",
    "are ",
    "was ",
    "were ",
    "has ",
    "have ",
    "did ",
    "does ",
    "how many ",
    "how much ",
    "who ",
    "what is ",
    "can ",
];
/// Words that make a question an offer.
const OFFERS: [&str; 6] = [" want", " wish", "would you", "will you", "do you ", "choose"];

pub(crate) enum Asked {
    Decision,
    /// Whether this condition holds.
    Condition(String),
    /// What this value is.
    Value(String),
    /// Whether the mission is played as part of a campaign.
    Campaign,
    /// A fact that cannot be put into our words.
    Unread,
}

impl Reader<'_, '_> {
    pub(crate) fn question(&self, prose: &str) -> Asked {
        let sentences = sentences(prose);
        let is_quiz = sentences.iter().any(|it| it.words.contains("select the correct"));
        let asking = sentences.iter().rfind(|it| it.written.ends_with('?'));
        let Some(words) = asking.map(|it| it.words.as_str()).filter(|_| !is_quiz) else {
            return if is_quiz { Asked::Unread } else { Asked::Decision };
        };

        let is_which_fact = words.starts_with("which ") && (words.contains(" is ") || words.contains(" has "));
        let is_fact = after(words, &FACTS).is_some() || is_which_fact;
        if words.contains("this mission as part of") {
            return Asked::Campaign;
        }
        if !is_fact || OFFERS.iter().any(|offer| words.contains(offer)) {
            return Asked::Decision;
        }
        match self.fact(words) {
            Some(Asked::Condition(read) | Asked::Value(read)) if self.importer.faulty.blame(&read) => Asked::Unread,
            fact => fact.unwrap_or(Asked::Unread),
        }
    }

    fn fact(&self, words: &str) -> Option<Asked> {
        if words.starts_with("what is the threat level") {
            return Some(Asked::Value("threat-level".to_owned()));
        }
        if let Some(things) = self.asked_about_moving(words) {
            return self
                .importer
                .prose_rules
                .move_flag(&things)
                .cloned()
                .map(Asked::Condition);
        }
        if let Some(rest) = words.strip_prefix("how many ") {
            return self.count(rest).map(Asked::Value);
        }

        self.condition(&as_statement(words)?).map(Asked::Condition)
    }
}

/// What a question asks to be so. A statement of where something is needs no verb.
fn as_statement(words: &str) -> Option<String> {
    if let Some(rest) = after(words, &["is there ", "are there "]) {
        return Some(format!("there is {rest}"));
    }
    if let Some(rest) = after(words, &["has ", "have "]) {
        return match rest.split_once(" been ") {
            Some((subject, fate)) => Some(format!("{subject} is {fate}")),
            None => around(rest, &[" reached ", " entered "]).map(|(who, place)| format!("{who} is in {place}")),
        };
    }

    let rest = after(words, &["is ", "are ", "does "])?;
    Some(match rest.rsplit_once(' ') {
        Some((subject, fate @ ("defeated" | "destroyed"))) => format!("{subject} is {fate}"),
        _ => rest.to_owned(),
    })
}
