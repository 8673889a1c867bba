//! Tokens and figures that the heroes push or escort.

use super::rules::ProseRule;
use super::sentences::Sentence;
use super::{Reader, after, around, before, leading_number, up_to};
use crate::ic2::import::text::{prose, script};
use std::collections::BTreeMap;

/// The number in "…up to 3 spaces" or "…1 space", and the words before it.
fn distance(phrase: &str) -> Option<(&str, u8)> {
    let (head, _) = phrase.split_once(" space")?;
    let (pushed, number) = head.rsplit_once(' ')?;
    Some((pushed.trim_end_matches(" up to"), number.parse().ok()?))
}

impl Reader<'_, '_> {
    /// The rule that the first of the sentences begins. `flags` has one for the things whose moves the app asks about.
    pub(super) fn moving_rule(&self, sentences: &[Sentence], flags: &BTreeMap<String, String>) -> Option<ProseRule> {
        self.push_for_strain(sentences)
            .or_else(|| self.push_by_test(sentences))
            .or_else(|| self.escort(sentences, flags))
    }

    /// The things in "Did you advance the cart?".
    pub(super) fn asked_about_moving(&self, words: &str) -> Option<String> {
        self.things(after(words, &["did you advance ", "did you move "])?)
    }

    /// "Once per activation, a hero [adjacent to X] can suffer 1 strain to push X 2 spaces."
    fn push_for_strain(&self, sentences: &[Sentence]) -> Option<ProseRule> {
        let words = &sentences.first()?.words;
        let rest = after(words, &["once per activation, ", "once during his activation, "])?;
        let (who, rest) = rest.split_once(" can suffer ")?;
        let (strain, rest) = leading_number(rest)?;
        let (pushed, spaces) = distance(rest.strip_prefix("strain to push ")?)?;

        let (who, pushed) = match who.split_once(" adjacent to ") {
            Some(both) => both,
            None => (who, pushed.split_once("adjacent ")?.1),
        };
        let head = format!("once per activation costs {strain} strain");
        let Some((test, further)) = optional_test(sentences) else {
            return self.push(&head, who, pushed, push_statement(spaces));
        };
        let rule = self.push(&head, who, pushed, tested_push(&test, further, spaces))?;
        Some(ProseRule { length: 3, ..rule })
    }

    /// "During his activation, a hero adjacent to X may test strength. If successful, … 2 spaces. Otherwise, … 1 space."
    fn push_by_test(&self, sentences: &[Sentence]) -> Option<ProseRule> {
        let [first, passed, failed, ..] = sentences else {
            return None;
        };
        let (who, _) = around(
            first.words.strip_prefix("during his activation, ")?,
            &[" may test ", " can test "],
        )?;
        let (who, pushed) = who.split_once(" adjacent to ")?;
        let pushes = |it: &Sentence, opening| Some(distance(it.words.strip_prefix(opening)?.split_once(" push")?.1)?.1);

        let test = prose::test(&first.written)?;
        let body = tested_push(
            &test,
            pushes(passed, "if successful, ")?,
            pushes(failed, "otherwise, ")?,
        );
        let rule = self.push("once per activation", who, pushed, body)?;
        Some(ProseRule { length: 3, ..rule })
    }

    fn push(&self, terms: &str, who: &str, pushed: &str, body: String) -> Option<ProseRule> {
        let (figures, things) = (self.figures(who)?, self.things(pushed)?);
        let head = format!("free interaction \"Push\" {terms} by {figures} with {things}");
        Some(ProseRule::new(
            format!("push {things}"),
            script::tall_block(&head, &[body]),
        ))
    }

    /// "At the start of each Status Phase, each X adjacent to a hero may move up to 3 spaces", or "…if CONDITION, the
    /// heroes may advance it. If they do, they move X up to 3 spaces."
    fn escort(&self, sentences: &[Sentence], flags: &BTreeMap<String, String>) -> Option<ProseRule> {
        let openings = [
            "at the start of each status phase, ",
            "at the start of a status phase, ",
        ];
        let rest = after(&sentences.first()?.words, &openings)?;

        let (things, condition, statement, length) = if let Some(condition) = rest.strip_prefix("if ") {
            let (moved, spaces) = distance(sentences.get(1)?.words.strip_prefix("if they do, they move ")?)?;
            let things = self.things(moved)?;
            let statement = format!("rebels moves {things} {spaces} spaces");
            (things, self.condition(up_to(condition, &[","]))?, statement, 2)
        } else {
            let (moved, spaces) = distance(rest)?;
            let (noun, escorts) = before(moved, &[" may move", " can move"])?.split_once(" adjacent to ")?;
            let things = self.things(noun)?;
            let escorted = format!("{things} adjacent to {}", self.figures(escorts)?);
            (
                things,
                format!("any {escorted}"),
                format!("rebels moves {escorted} {spaces} spaces"),
                1,
            )
        };

        let head = format!("if {condition}");
        let body = match flags.get(&things) {
            Some(flag) => vec![
                format!("clear {flag}"),
                script::block(&head, &[format!("set {flag}"), statement]),
            ],
            None => vec![script::block(&head, &[statement])],
        };
        Some(ProseRule {
            key: format!("escort {things}"),
            item: script::tall_block("rule when status phase starts", &body),
            length,
        })
    }
}

/// The test and the longer push of "That hero may test strength. If successful, … 2 spaces instead."
fn optional_test(sentences: &[Sentence]) -> Option<(String, u8)> {
    let [_, test, passed, ..] = sentences else {
        return None;
    };
    let (_, spaces) = distance(passed.words.strip_prefix("if successful, ")?)?;
    Some((
        prose::test(&test.written).filter(|_| test.words.contains(" may test "))?,
        spaces,
    ))
}

fn push_statement(spaces: u8) -> String {
    format!("rebels moves target {spaces} spaces")
}

fn tested_push(test: &str, passed: u8, failed: u8) -> String {
    let results = [("pass", passed), ("fail", failed)];
    let results = results.map(|(word, spaces)| script::block(word, &[push_statement(spaces)]));
    script::tall_block(&format!("actor tests {test}"), &results)
}
