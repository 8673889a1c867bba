//! Choices, picks, loops, tests and rolls: all that is settled by a player, a die or a draw.

use super::exporter::{Exporter, Scope};
use super::numbers::{HIGHEST_ANSWER, Sum};
use super::program::{ALWAYS, Block, Bounds, Step, Test};
use super::prompts::Offer;
use super::summary::Heading;
use super::text::{BULLET, literal, rich};
use crate::finding::Span;
use crate::model::{
    Adjustment, Alternative, Chooser, Colour, Comparison, Cost, Currency, Dial, Effect, EffectKind, Extent, Side,
    Things, any_effect,
};
use crate::wording::{Item, Phrase, Selection, attributes, dice, phrase};
use crate::words;

/// The most successes that can wait on a target.
const MOST_SUCCESSES: i32 = 40;

impl<'m> Exporter<'m> {
    /// With `may_decline`, it is a `may`. The app's Empire never declines.
    pub(super) fn choose(
        &mut self,
        chooser: &Chooser,
        options: &'m [Alternative],
        may_decline: bool,
        scope: &Scope<'m>,
    ) -> Block {
        let is_automatic = self.is_automatic(chooser);
        let is_empire = is_automatic && !matches!(chooser, Chooser::Chance);
        let mut offers: Vec<Offer> = options
            .iter()
            .map(|option| self.offer(option, is_empire, scope))
            .collect();
        if may_decline && !is_empire {
            let is_open = Test::any(offers.iter_mut().map(|it| std::mem::replace(&mut it.when, ALWAYS)));
            offers.push(Offer::new("No", ALWAYS, Vec::new()));
            return vec![Step::when(is_open, self.decide(chooser, offers, scope))];
        }

        if let Some(first) = options.first().filter(|_| is_empire) {
            self.note_difference(first.head, "The Empire takes one of the options at random.");
        }
        self.decide(chooser, offers, scope)
    }

    fn decide(&mut self, chooser: &Chooser, offers: Vec<Offer>, scope: &Scope) -> Block {
        if self.is_automatic(chooser) {
            return self.at_random(&scope.name, offers.into_iter().map(|it| (it.when, it.steps)).collect());
        }
        let text = rich(&scope.wording.who_does(chooser, "choose").capitalised()) + ":";
        self.menu(&scope.name, &text, offers)
    }

    fn offer(&mut self, option: &'m Alternative, is_empire: bool, scope: &Scope<'m>) -> Offer {
        let mut tests = vec![self.guard(option.guard.as_ref(), scope), self.can_begin(&option.body)];
        let mut steps = Vec::new();
        if let Some(once) = option.once {
            let key = format!("option {} taken: {}", once.index() + 1, option.label);
            let taken = self.program.counter(&key, 0, Bounds::FLAG);
            tests.push(Test::is_set(taken).negated());
            steps.push(self.program.set(taken, 1));
        }

        let label = literal(&option.label);
        if is_empire && !scope.is_secret && !self.sets_a_secret(&option.body) {
            steps.push(Step::say(format!("The Empire chooses “{label}”.")));
        }
        steps.extend(self.pay(&option.costs, option.head, scope));
        steps.extend(self.block(&option.body, scope));

        let costs = Phrase::joined(scope.wording.costs(&option.costs), ", ");
        let label = if costs.is_empty() {
            label
        } else {
            format!("{label} ({})", rich(&costs))
        };
        Offer::new(label, Test::all(tests), steps)
    }

    fn sets_a_secret(&self, block: &[Effect]) -> bool {
        any_effect(
            block,
            |kind| matches!(kind, EffectKind::Change(Dial::Variable(slot), ..) if self.mission.variable(slot.variable).secret),
        )
    }

    pub(super) fn pay(&mut self, costs: &[Cost], span: Span, scope: &Scope) -> Block {
        let mut steps = Vec::new();
        for cost in costs {
            if let Cost::Pay(amount, Currency::Threat) = cost {
                self.note_difference(span, "The cost is paid even if threat is short.");
                steps.extend(self.change_threat(Adjustment::Decrease, amount, span, scope));
            } else {
                let words = Phrase::joined(scope.wording.costs(std::slice::from_ref(cost)), ", ");
                steps.extend(self.told(&[Item::clause(phrase!("this {}", words))], Some(span), scope));
            }
        }
        steps
    }

    pub(super) fn pick(&mut self, chooser: &Chooser, things: &Things, body: &'m [Effect], scope: &Scope<'m>) -> Block {
        if let Some(members) = self.individuals(things, Extent::InPlay, scope) {
            let mut offers = Vec::new();
            for (piece, test) in members {
                let steps = self.block(body, &scope.with_local(Some(piece), self.phrase(piece)));
                offers.push(Offer::new(words::capitalised(&literal(self.name(piece))), test, steps));
            }
            return self.decide(chooser, offers, scope);
        }

        let (inner, note) = self.naming(things, Selection::Chosen, scope);
        let what = phrase!("{}{}", scope.wording.any(things), note);
        let words = match chooser {
            Chooser::Side(Side::Imperial) if self.is_automatic(chooser) => {
                phrase!("choose {}, as the Empire would", what)
            }
            _ => scope.wording.choosing(Some(chooser), "choose", what),
        };
        let text = self.sentence(words, scope);
        self.summary.note(Heading::Questions, things.span, &text);
        let answers = vec![
            ("Done".to_owned(), self.block(body, &inner)),
            ("There is none".to_owned(), Vec::new()),
        ];
        vec![Step::Choose(text, answers)]
    }

    fn naming(&self, things: &Things, selection: Selection, scope: &Scope<'m>) -> (Scope<'m>, Option<Phrase>) {
        let (wording, note) = scope.wording.naming(things, selection);
        let mut inner = Scope {
            wording,
            ..scope.clone()
        };
        inner.locals.push(None);
        (inner, note)
    }

    pub(super) fn for_each(&mut self, things: &Things, body: &'m [Effect], scope: &Scope<'m>) -> Block {
        let Some(members) = self.individuals(things, Extent::InPlay, scope) else {
            if scope.wording.is_single(things) && things.filters.is_empty() {
                return self.block(body, &scope.with_local(None, scope.wording.that(things)));
            }
            let (inner, note) = self.naming(things, Selection::Each, scope);
            let steps = self.block(body, &inner);
            return self.in_turn(
                phrase!("{}{}", scope.wording.one_by_one(things), note),
                things.span,
                steps,
                scope,
            );
        };

        // The set is fixed before the first block runs, which may change who belongs to it.
        let (mut steps, mut bodies) = (Vec::new(), Vec::new());
        let is_alone = members.len() == 1;
        for (piece, mut test) in members {
            if !is_alone && !test.is_fixed(true) {
                let belongs = self.program.new_flag(&format!("{} {}", scope.name, self.name(piece)));
                steps.push(Step::either(
                    test,
                    vec![self.program.set(belongs, 1)],
                    vec![self.program.set(belongs, 0)],
                ));
                test = Test::is_set(belongs);
            }
            bodies.push(Step::when(
                test,
                self.block(body, &scope.with_local(Some(piece), self.phrase(piece))),
            ));
        }
        [steps, bodies].concat()
    }

    /// Runs the steps for as long as the players say that there is another.
    fn in_turn(&mut self, each: Phrase, span: Span, mut steps: Block, scope: &Scope) -> Block {
        let text = self.sentence(phrase!("take {} in turn", each), scope);
        self.summary.note(Heading::Questions, span, &text);

        let again = self.program.routine(&format!("{}, in turn", scope.name), Vec::new());
        steps.push(Step::Call(again));
        let answers = vec![
            ("The next one".to_owned(), steps),
            ("There are no more".to_owned(), Vec::new()),
        ];
        self.program.routines[again.0].steps = vec![Step::Choose(text, answers)];
        vec![Step::Call(again)]
    }

    pub(super) fn for_each_player(&mut self, body: &'m [Effect], scope: &Scope<'m>) -> Block {
        let steps = self.block(body, scope);
        let steps = self.program.shared(&format!("{}, for a player", scope.name), steps);
        let turn = |who: &str| [vec![Step::say(format!("<b>{who}:</b>"))], steps.clone()].concat();
        [turn("For the player with initiative"), turn("For the other player")].concat()
    }

    pub(super) fn roll(&mut self, colours: &[Colour], body: &'m [Effect], span: Span, scope: &Scope<'m>) -> Block {
        let roll = self.told(&[Item::clause(phrase!("roll {}", dice(colours)))], Some(span), scope);
        [roll, self.block(body, scope)].concat()
    }

    pub(super) fn attribute_test(
        &mut self,
        testers: &Things,
        test: &'m crate::model::Test,
        span: Span,
        scope: &Scope<'m>,
    ) -> Block {
        let is_single = scope.wording.is_single(testers);
        let who = if is_single {
            scope.wording.any(testers)
        } else {
            scope.wording.that(testers)
        };
        let text = self.sentence(
            phrase!("{} tests {}", who, attributes(test.attributes.iter().copied())),
            scope,
        );
        self.summary
            .note(Heading::Questions, span, &format!("{text} How many successes?"));

        let (pass, fail) = (self.block(&test.pass, scope), self.block(&test.fail, scope));
        let needed = test
            .successes
            .as_ref()
            .map_or(Some(Sum::number(1)), |value| self.sum(value, scope));
        let steps = match (needed, &test.successes) {
            (None, Some(value)) => {
                let passes = self.ask(
                    phrase!(
                        "the successes, with any from before, are at least {}",
                        scope.wording.value(value)
                    ),
                    span,
                    scope,
                );
                vec![Step::say(text), Step::either(passes, pass, fail)]
            }
            (needed, _) => self.count_successes(text, needed.unwrap_or_default(), (pass, fail), span, scope),
        };
        if is_single {
            steps
        } else {
            self.in_turn(scope.wording.one_by_one(testers), testers.span, steps, scope)
        }
    }

    /// In an interaction, successes that fall short wait on its target for the next try.
    fn count_successes(
        &mut self,
        text: String,
        needed: Sum,
        (mut pass, mut fail): (Block, Block),
        span: Span,
        scope: &Scope,
    ) -> Block {
        let text = format!("{text}\n\nEnter the number of successes.");
        if needed.as_number() == Some(1) {
            return vec![Step::Number(text, vec![fail, pass])];
        }

        let highest = needed
            .as_number()
            .map_or(HIGHEST_ANSWER, |needed| needed.clamp(1, MOST_SUCCESSES));
        let key = match scope.target.filter(|_| scope.is_interaction) {
            Some(target) => self.key(target, "successes"),
            None => format!("successes: {}", scope.name),
        };
        let total = self.program.counter(&key, 0, Bounds::between(0, MOST_SUCCESSES));

        pass.insert(0, self.program.set(total, 0));
        fail.insert(
            0,
            match scope.is_interaction {
                true => Step::say(format!(
                    "{BULLET}Successes so far: {}. They count towards the next try.",
                    self.program.placeholder(total)
                )),
                false => self.program.set(total, 0),
            },
        );

        let answers = (0..=highest)
            .map(|successes| vec![self.program.add(total, successes)])
            .collect();
        let is_enough = match Sum::of(total).plus(-1, needed) {
            Some(surplus) => self.compare_with_zero(surplus, Comparison::AtLeast, span, scope),
            None => Test::Fixed(false),
        };
        vec![Step::Number(text, answers), Step::either(is_enough, pass, fail)]
    }
}
