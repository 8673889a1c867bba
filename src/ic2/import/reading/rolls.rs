//! Changes to a roll: "If there is an Imperial figure adjacent to the terminal, apply -1 surge to the results."

use super::sentences::{Sentence, sentences};
use super::{Reader, around};
use crate::ic2::import::text::{self, prose, script};

/// The ways in which the prose speaks of the figure that takes a test.
const TESTERS: [&str; 3] = [" that hero", " that figure", " you"];

/// The statements that change the test of an interaction, and the text without the sentences that they stand for.
pub(crate) struct TestModifiers {
    pub statements: Vec<String>,
    pub rest: String,
}

impl Reader<'_, '_> {
    pub(crate) fn test_modifiers(&self, prose: &str) -> TestModifiers {
        let mut rest = text::untagged(prose);
        let mut rules = Vec::new();
        for sentence in sentences(prose) {
            if let Some(rule) = self.roll_rule(&sentence, "any figure tests", "surge") {
                rest = rest.replace(&sentence.written, "");
                rules.push(rule);
            }
        }

        let head = "from now on until any figure ends interaction";
        let statements = Vec::from_iter((!rules.is_empty()).then(|| script::tall_block(head, &rules)));
        TestModifiers { statements, rest }
    }

    /// The rules that change the defense of the thing of this name.
    pub(crate) fn defense_modifiers(&self, name: &str, prose: &str) -> Vec<String> {
        let roll = format!("{name} defends");
        let sentences = sentences(prose);
        sentences
            .iter()
            .filter_map(|it| self.roll_rule(it, &roll, "block"))
            .collect()
    }

    /// Reads "[If CONDITION,] apply BONUS [to the results] [if CONDITION]", where the bonus is of this `symbol`.
    fn roll_rule(&self, sentence: &Sentence, roll: &str, symbol: &str) -> Option<String> {
        let (opening, rest) = sentence.words.split_once("apply ")?;
        let (_, rest) = rest.split_once(symbol)?;
        let (object, closing) = rest
            .split_once(" if ")
            .map_or((rest, None), |(object, it)| (object, Some(it)));
        if !(object.is_empty() || object.starts_with(" to the ") && object.ends_with(" results")) {
            return None;
        }

        let condition = match (opening, closing) {
            ("", None) => None,
            ("", Some(condition)) => Some(condition),
            (_, None) => Some(opening.strip_prefix("if ")?.strip_suffix(", ")?),
            (_, Some(_)) => return None,
        };
        let condition = match condition {
            Some(phrase) => Some(self.condition(&with_actor(phrase))?),
            None => None,
        };

        let bonus = self.applied(&sentence.written).filter(|it| it.ends_with(symbol))?;
        let rule = format!("rule while {roll}{} {{ apply {bonus} }}", script::guard(condition));
        (!self.importer.faulty.blame(&rule)).then_some(rule)
    }

    /// The bonus that follows "apply", whose size may be a counter.
    fn applied(&self, written: &str) -> Option<String> {
        let (_, rest) = written.split_once("pply ")?;
        let bonus = &rest[..=rest.find('}')?];
        match around(bonus, &["&"]) {
            Some((sign, rest)) => {
                let (name, symbol) = rest.split_once('&')?;
                let counter = self
                    .importer
                    .counter_called(name)
                    .filter(|_| matches!(sign, "+" | "-"))?;
                Some(format!("{sign}{counter} {}", text::plain(symbol)))
            }
            None => prose::bonus(bonus),
        }
    }
}

fn with_actor(phrase: &str) -> String {
    match super::before(phrase, &TESTERS) {
        Some(head) => format!("{head} actor"),
        None => phrase.to_owned(),
    }
}
