//! Questions and number prompts, as choices or as attribute tests.

use super::answers::Answer;
use crate::ic2::import::Importer;
use crate::ic2::import::flow::{self, Call, Caller};
use crate::ic2::import::map::buttons::ButtonMeaning;
use crate::ic2::import::map::changes::LONGEST_CHAIN;
use crate::ic2::import::reading::Reader;
use crate::ic2::import::text::{self, prose, script};
use crate::ic2::{Button, EntityId, EventId, InputRange, Reply};

/// The highest number that the app lets the players enter.
const HIGHEST_ANSWER: i32 = 100;

/// The answers from `from` up to the next band, which all lead to the same statements.
struct AnswerBand {
    from: i32,
    call: Call,
    body: Vec<String>,
}

/// An attribute test, with the statements for each result.
struct Test {
    /// Such as `tech or insight`.
    attributes: String,
    successes: String,
    pass: Vec<String>,
    fail: Vec<String>,
}

impl Importer<'_> {
    pub(crate) fn question(&self, id: EventId, question: &str, buttons: &[Button], can_cancel: bool) -> Vec<String> {
        let title = self.title(id);
        if question.trim().is_empty() {
            self.left_out(&format!("A question without text in {title}, which the app skips."));
            return Vec::new();
        }
        let buttons = &buttons[..buttons.len().min(Button::MOST)];
        let press = |button: &Button| self.call(Call::of_button(self.source, button));
        let labelled = |words: &[&str]| buttons.iter().find(|button| prose::mentions(&button.label, words));

        // A question that only asks whether a test was passed becomes that test.
        if buttons.len() == 2
            && let Some(pass) = labelled(&["success", "pass", "passed"])
            && let Some(fail) = labelled(&["failure", "fail", "failed"])
            && let Some(attributes) = self.attributes(id, question)
        {
            let mut lines = Vec::new();
            let successes = match prose::successes_needed(question) {
                Some(needed) => needed.value(),
                None => {
                    lines.push(self.guess(&format!("The test in {title} needs 1 success.")));
                    "1".to_owned()
                }
            };
            let test = Test {
                attributes,
                successes,
                pass: press(pass),
                fail: press(fail),
            };
            lines.extend(self.test(id, question, &test));
            return lines;
        }

        let answer = |button: &Button| Answer {
            label: text::label(&button.label, "Continue"),
            least: button.label.trim().parse().ok(),
            call: Call::of_button(self.source, button),
            body: press(button),
        };

        let answers: Vec<Answer> = buttons.iter().map(answer).collect();
        self.answers(question, answers, can_cancel)
    }

    pub(crate) fn number_prompt(
        &self,
        id: EventId,
        prompt: &str,
        ranges: &[InputRange],
        otherwise: &Reply,
    ) -> Vec<String> {
        let attributes = self.attributes(id, prompt);
        let bands = self.bands(ranges, otherwise, attributes.is_some());

        // A prompt for the number of successes becomes a test, which the lowest band fails.
        if let Some(attributes) = attributes
            && let [fail, lowest_pass, better @ ..] = &bands[..]
        {
            let mut pass = lowest_pass.body.clone();
            if !better.is_empty() {
                let arm = |band: &AnswerBand| (Some(format!("rolled-successes >= {}", band.from)), band.body.clone());
                pass = vec![script::branches(better.iter().rev().map(arm).chain([(None, pass)]))];
            }
            let test = Test {
                attributes,
                successes: lowest_pass.from.to_string(),
                pass,
                fail: fail.body.clone(),
            };
            return self.test(id, prompt, &test);
        }

        let mut answers = Vec::new();
        for (index, band) in bands.iter().enumerate() {
            let label = match bands.get(index + 1).map(|next| next.from - 1) {
                Some(to) if to == band.from => to.to_string(),
                Some(to) => format!("{} to {to}", band.from),
                None => format!("{} or more", band.from),
            };
            answers.push(Answer {
                label,
                least: Some(band.from),
                call: band.call,
                body: band.body.clone(),
            });
        }
        self.number_answers(prompt, answers)
    }

    fn bands(&self, ranges: &[InputRange], otherwise: &Reply, is_test: bool) -> Vec<AnswerBand> {
        let range_of = |number: i32| ranges.iter().position(|range| range.holds(number));

        let mut bands: Vec<AnswerBand> = Vec::new();
        for from in (0..=HIGHEST_ANSWER).filter(|&number| number == 0 || range_of(number) != range_of(number - 1)) {
            let reply = range_of(from).map_or(otherwise, |index| &ranges[index].reply);
            let lines = if is_test {
                prose::without_test_instructions(&reply.text)
            } else {
                text::lines(&reply.text)
            };
            let mut body = self.narration(&lines);
            let call = Call::new(self.source, reply.trigger, reply.event);
            body.extend(self.call(call));

            if bands.last().is_none_or(|last| last.body != body) {
                bands.push(AnswerBand { from, call, body });
            }
        }
        bands
    }

    /// What a prompt about a test has the figure roll, from its own words or from the button that led to it.
    fn attributes(&self, id: EventId, prompt: &str) -> Option<String> {
        if !prose::speaks_of_test(prompt) {
            return None;
        }
        let mut texts = [prompt, &self.source[id].text].into_iter().chain(self.prose_before(id));
        texts.find_map(prose::attributes)
    }

    fn test(&self, id: EventId, prompt: &str, test: &Test) -> Vec<String> {
        self.carried("attribute test", 1);

        let mut results = Vec::new();
        for (word, body) in [("pass", &test.pass), ("fail", &test.fail)] {
            if !body.is_empty() {
                results.push(script::block(word, body));
            }
        }
        let mut what = test.attributes.clone();
        if test.successes != "1" {
            what += &format!(" for {} successes", test.successes);
        }
        let taken_by = |who: &str| script::tall_block(&format!("{who} tests {what}"), &results);

        let mut lines = self.before_test(id, prompt);
        if self.has_actor(id, LONGEST_CHAIN) {
            lines.push(taken_by("actor"));
        } else {
            let title = self.title(id);
            let tester = &self.tester;
            lines.push(self.guess(&format!("The Rebels pick the hero who takes the test in {title}.")));
            lines.push(script::tall_block(
                &format!("rebels picks hero as {tester}"),
                &[taken_by(tester)],
            ));
        }
        lines
    }

    /// The prompt's text, and the changes that it makes to the test of an interaction.
    fn before_test(&self, id: EventId, prompt: &str) -> Vec<String> {
        let is_interaction = |entity: EntityId| {
            let offers = self.piece(entity).controls.offers.iter();
            let mut calling = offers.filter(|offer| offer.call.event == Some(id));
            calling.all(|offer| matches!(offer.meaning, ButtonMeaning::Interaction(_)))
        };

        match &self.flow.callers[id.index()][..] {
            [Caller::Button(entity)] if is_interaction(*entity) && self.has_actor(id, 0) => {
                let modifiers = Reader::about(self, entity).test_modifiers(prompt);
                let story = self.narration(&prose::without_test_instructions(&modifiers.rest));
                [story, modifiers.statements].concat()
            }
            _ => self.narration(&prose::without_test_instructions(prompt)),
        }
    }

    /// Whether every call of the event comes from something that a figure does.
    pub(crate) fn has_actor(&self, id: EventId, depth: u8) -> bool {
        let acts = |caller: &Caller| match *caller {
            Caller::Button(entity) => {
                let mut offers = self
                    .piece(entity)
                    .controls
                    .offers
                    .iter()
                    .filter(|offer| offer.call.event == Some(id));
                offers.all(|offer| offer.has_actor())
            }
            Caller::Answer(asker) => depth > 0 && self.has_actor(asker, depth - 1),
            Caller::Draw(_) | Caller::Other => false,
        };
        let event = &self.source[id];
        !flow::has_conditions(event) && !event.is_deferred && self.flow.callers[id.index()].iter().all(acts)
    }
}
