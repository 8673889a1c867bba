//! Who answers a prompt that is not a test. The Rebels make decisions, but a fact is never theirs to choose.

use crate::ic2::import::flow::Call;
use crate::ic2::import::reading::questions::Asked;
use crate::ic2::import::text::{self, prose, script};
use crate::ic2::import::{Importer, named};

/// One answer to a prompt.
pub(super) struct Answer {
    pub label: String,
    /// The lowest number that gives this answer, if it is one of numbers.
    pub least: Option<i32>,
    pub call: Call,
    pub body: Vec<String>,
}

impl Importer<'_> {
    pub(super) fn answers(&self, question: &str, mut answers: Vec<Answer>, can_cancel: bool) -> Vec<String> {
        let mut asked = self.reader().question(question);
        // However it is worded, a bare "Yes" that ends the mission is a claim to have won or lost.
        if let (Asked::Decision, Some([yes, no])) = (&asked, yes_and_no(&answers))
            && self.flow.decides(yes.call) != self.flow.decides(no.call)
            && !prose::mentions(question, &["want", "wish", "like", "choose", "may"])
        {
            asked = Asked::Unread;
        }

        if can_cancel && matches!(asked, Asked::Decision | Asked::Unread) {
            answers.push(Answer {
                label: "Cancel".to_owned(),
                least: None,
                call: Call::default(),
                body: Vec::new(),
            });
        }
        self.settle(question, &asked, &answers)
    }

    /// A number is a fact, unless the prompt offers a choice of one.
    pub(super) fn number_answers(&self, prompt: &str, answers: Vec<Answer>) -> Vec<String> {
        let asked = match self.reader().question(prompt) {
            Asked::Decision if !prose::mentions(prompt, &["want", "wish", "like", "choose"]) => Asked::Unread,
            asked => asked,
        };
        self.settle(prompt, &asked, &answers)
    }

    fn settle(&self, question: &str, asked: &Asked, answers: &[Answer]) -> Vec<String> {
        if answers.iter().all(|answer| answer.body == answers[0].body) {
            let body = answers.first().map(|only| only.body.clone());
            return [self.prose(question), body.unwrap_or_default()].concat();
        }

        let branches = match asked {
            Asked::Decision => {
                self.carried("choice", 1);
                return [self.prose(question), vec![choice("rebels choose", answers)]].concat();
            }
            Asked::Condition(condition) => by_condition(condition, answers),
            Asked::Value(value) => by_value(value, answers),
            Asked::Campaign => {
                self.asks_about_campaign.set(true);
                by_condition(&self.in_campaign, answers)
            }
            Asked::Unread => None,
        };

        let Some(branches) = branches else {
            return self.answers_by_hand(question, answers);
        };
        self.carried("answered question", 1);
        vec![
            script::comment(&format!("The app asks: {}", text::plain(question))),
            branches,
        ]
    }

    /// Unless the players judge the question, it gets an answer that brings no end nearer, if there is one.
    fn answers_by_hand(&self, question: &str, answers: &[Answer]) -> Vec<String> {
        let mut harmless: Vec<&Answer> = answers
            .iter()
            .filter(|answer| !self.flow.decides(answer.call))
            .collect();
        if harmless.is_empty() {
            harmless.extend(answers);
        }

        let mut otherwise = vec![self.by_hand_rule("Nobody has answered, so an answer is assumed.")];
        match harmless[..] {
            [only] => otherwise.extend(only.body.clone()),
            _ => otherwise.push(choice("chance chooses", harmless)),
        }

        let asked = text::lines(question).into_iter().rfind(|line| line.contains('?'));
        let asked = named(asked.as_deref().unwrap_or(question));
        let judged = vec![self.by_hand_rule(question), choice("rebels choose", answers)];
        vec![
            self.to_do(&format!(
                "This is left to the players, since it could not be read: {asked}"
            )),
            script::branches([(Some(self.by_hand_flag().to_owned()), judged), (None, otherwise)]),
        ]
    }
}

fn choice<'a>(head: &str, answers: impl IntoIterator<Item = &'a Answer>) -> String {
    let option = |answer: &Answer| script::block(&format!("option {}", script::quoted(&answer.label)), &answer.body);
    script::tall_block(head, &answers.into_iter().map(option).collect::<Vec<_>>())
}

fn yes_and_no(answers: &[Answer]) -> Option<[&Answer; 2]> {
    let labelled = |word: &str| answers.iter().find(|answer| answer.label.eq_ignore_ascii_case(word));
    Some([labelled("yes")?, labelled("no")?]).filter(|_| answers.len() == 2)
}

fn by_condition(condition: &str, answers: &[Answer]) -> Option<String> {
    let [yes, no] = yes_and_no(answers)?;
    let mut arms = vec![(Some(condition.to_owned()), yes.body.clone())];
    if !no.body.is_empty() {
        arms.push((None, no.body.clone()));
    }
    Some(script::branches(arms))
}

/// The highest answer that the value reaches. The lowest also stands for anything below it.
fn by_value(value: &str, answers: &[Answer]) -> Option<String> {
    let numbered: Option<Vec<_>> = answers.iter().map(|answer| Some((answer.least?, answer))).collect();
    let mut numbered = numbered?;
    numbered.sort_by_key(|&(least, _)| std::cmp::Reverse(least));

    let (_, lowest) = numbered.pop()?;
    let arm = |(least, answer): (i32, &Answer)| (Some(format!("{value} >= {least}")), answer.body.clone());
    Some(script::branches(
        numbered.into_iter().map(arm).chain([(None, lowest.body.clone())]),
    ))
}
