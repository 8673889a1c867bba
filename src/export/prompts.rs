//! Buttons: those of the things on the map, those of the panel beside it, and those of a question.

use super::exporter::Exporter;
use super::format;
use super::program::{Block, RoutineId, Step, Test};
use crate::ic2::Button;
use crate::model::ObjectId;
use serde_json::Value;

/// With more offers than this that come and go, a question for each combination would be too many.
const MOST_VARIED: usize = 3;
const MORE: &str = "More…";

/// What is tapped to get a prompt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Holder {
    Object(ObjectId),
    /// A highlight beside the map, for all that has no place of its own.
    Panel,
}

#[derive(Default)]
pub(super) struct Prompt {
    pub lines: Vec<String>,
    /// The offers that the Rebels know of. Each always has a button, which says so if it is not available.
    pub known: Vec<Offer>,
    /// The offers that are shown only while they are available.
    pub hidden: Vec<Offer>,
}

#[derive(Clone)]
pub(super) struct Offer {
    pub label: String,
    pub when: Test,
    pub steps: Block,
}

impl Offer {
    pub(super) fn new(label: impl Into<String>, when: Test, steps: Block) -> Self {
        Self {
            label: label.into(),
            when,
            steps,
        }
    }
}

impl Exporter<'_> {
    pub(super) fn prompt(&mut self, holder: Holder) -> &mut Prompt {
        self.prompts.entry(holder).or_default()
    }

    /// The buttons of an entity. It must be called once every rule has been written.
    pub(super) fn buttons(&mut self, name: &str, text: &str, prompt: Prompt) -> Vec<Value> {
        let possible = |offers: Vec<Offer>| -> Vec<Offer> {
            let settled = |offer: Offer| Offer {
                when: self.program.settled(offer.when),
                ..offer
            };
            offers
                .into_iter()
                .map(settled)
                .filter(|it| !it.when.is_fixed(false))
                .collect()
        };
        let (mut known, mut others) = (possible(prompt.known), possible(prompt.hidden));
        if known.len() + usize::from(!others.is_empty()) > Button::MOST {
            others.splice(0..0, known.drain(Button::MOST - 1..));
        }

        let mut routines: Vec<(String, RoutineId)> = Vec::new();
        for Offer { label, when, steps } in known {
            let steps = vec![Step::either(when, steps, vec![Step::say("That cannot be done now.")])];
            let routine = self
                .program
                .routine(&format!("{name}: {}", super::text::unmarked(&label)), steps);
            routines.push((label, routine));
        }
        if !others.is_empty() {
            let has_any = Test::any(others.iter().map(|it| {
                if it.when.asks() {
                    Test::Fixed(true)
                } else {
                    it.when.clone()
                }
            }));
            others.push(Offer::new("Cancel", Test::Fixed(true), Vec::new()));
            let menu = self.menu(&format!("{name}: more"), text, others);
            let steps = vec![Step::either(
                has_any,
                menu,
                vec![Step::say("There is nothing more to do here now.")],
            )];
            routines.push((MORE.to_owned(), self.program.routine(&format!("{name}: {MORE}"), steps)));
        }

        self.program.roots.extend(routines.iter().map(|(_, routine)| routine));
        let button = |(label, routine): &(String, RoutineId)| format::button(label, &self.event_of(*routine));
        routines.iter().map(button).collect()
    }

    pub(super) fn event_of(&self, routine: RoutineId) -> String {
        self.ids.event(&self.program.routines[routine.0].name, 0)
    }

    /// Has the players choose among the offers that are available, if any is.
    pub(super) fn menu(&mut self, name: &str, text: &str, mut offers: Vec<Offer>) -> Block {
        offers.retain(|offer| !offer.when.is_fixed(false));
        let varied = offers.iter().filter(|offer| !offer.when.is_fixed(true)).count();
        if varied > 0 {
            for offer in &mut offers {
                let label = super::text::unmarked(&offer.label);
                offer.steps = self
                    .program
                    .shared(&format!("{name}: {label}"), std::mem::take(&mut offer.steps));
            }
        }

        if varied <= MOST_VARIED {
            self.combinations(name, text, offers)
        } else {
            self.one_by_one(name, text, offers)
        }
    }

    fn combinations(&mut self, name: &str, text: &str, mut offers: Vec<Offer>) -> Block {
        let Some(varied) = offers.iter().position(|offer| !offer.when.is_fixed(true)) else {
            return self.pages(name, text, offers);
        };
        let test = std::mem::replace(&mut offers[varied].when, Test::Fixed(true));
        let with = self.combinations(name, text, offers.clone());
        offers.remove(varied);
        vec![Step::either(test, with, self.combinations(name, text, offers))]
    }

    /// Routines for questions that lead round to each other.
    fn ring(&mut self, name: &str, length: usize) -> Vec<RoutineId> {
        (0..length)
            .map(|_| self.program.routine(&format!("{name}, page"), Vec::new()))
            .collect()
    }

    fn pages(&mut self, name: &str, text: &str, offers: Vec<Offer>) -> Block {
        let options: Vec<(String, Block)> = offers.into_iter().map(|it| (it.label, it.steps)).collect();
        if options.len() <= Button::MOST {
            return vec![Step::Choose(text.to_owned(), options)];
        }

        let pages = options.chunks(Button::MOST - 1);
        let ring = self.ring(name, pages.len());
        for (index, page) in pages.enumerate() {
            let next = (MORE.to_owned(), vec![Step::Call(ring[(index + 1) % ring.len()])]);
            self.program.routines[ring[index].0].steps = vec![Step::Choose(text.to_owned(), [page, &[next]].concat())];
        }
        vec![Step::Call(ring[0])]
    }

    /// Finds out first which offers are available, and then shows each in turn until one is taken.
    fn one_by_one(&mut self, name: &str, text: &str, offers: Vec<Offer>) -> Block {
        let ring = self.ring(name, offers.len());
        let (mut steps, mut flags) = (Vec::new(), Vec::new());
        for (index, offer) in offers.into_iter().enumerate() {
            let flag = self.program.new_flag(&format!("{name} offers"));
            steps.push(Step::either(
                offer.when,
                vec![self.program.set(flag, 1)],
                vec![self.program.set(flag, 0)],
            ));
            flags.push(Test::is_set(flag));

            let next = vec![Step::Call(ring[(index + 1) % ring.len()])];
            let question = Step::Choose(
                text.to_owned(),
                vec![(offer.label, offer.steps), (MORE.to_owned(), next.clone())],
            );
            self.program.routines[ring[index].0].steps = vec![Step::either(Test::is_set(flag), vec![question], next)];
        }
        steps.push(Step::when(Test::any(flags), vec![Step::Call(ring[0])]));
        steps
    }

    /// Runs one of the blocks whose test holds, each as likely as the others.
    pub(super) fn at_random(&mut self, name: &str, mut options: Vec<(Test, Block)>) -> Block {
        options.retain(|(test, _)| !test.is_fixed(false));
        if options.len() <= 1 {
            return vec![Step::If(options, Vec::new())];
        }
        if options.iter().all(|(test, _)| test.is_fixed(true)) {
            return vec![Step::Draw(options.into_iter().map(|(_, block)| block).collect())];
        }

        // An option that is not available is crossed off, and the draw is made again.
        let draw = self.program.routine(&format!("{name}, draw"), Vec::new());
        let (mut steps, mut outcomes, mut untried) = (Vec::new(), Vec::new(), Vec::new());
        for (test, block) in options {
            if test.is_fixed(true) {
                untried.push(test);
                outcomes.push(block);
                continue;
            }
            let tried = self.program.new_flag(&format!("{name} tried"));
            let is_untried = Test::is_set(tried).negated();
            let again = vec![self.program.set(tried, 1), Step::Call(draw)];
            steps.push(self.program.set(tried, 0));
            let attempt = vec![Step::either(test, block, again)];
            outcomes.push(vec![Step::either(is_untried.clone(), attempt, vec![Step::Call(draw)])]);
            untried.push(is_untried);
        }
        self.program.routines[draw.0].steps = vec![Step::when(Test::any(untried), vec![Step::Draw(outcomes)])];
        steps.push(Step::Call(draw));
        steps
    }
}
