//! Attribute tests (R85 to R88).

use crate::engine::frame::{Answer, Frame};
use crate::engine::rules::triggers::Circumstance;
use crate::engine::{Choice, FigureId, Game, Question, Report, RollInProgress, Scope};
use crate::model::{Attribute, Colour, Symbol, Test, Timing};

/// An attribute test that is under way.
#[derive(Clone, Copy, Debug)]
pub(in crate::engine) struct TestInProgress<'t> {
    figure: FigureId,
    test: &'t Test,
    attribute: Attribute,
    scope: Scope,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::engine) enum TestStep {
    Choose,
    Roll,
    Modify,
    Judge,
}

impl<'t> Game<'t> {
    pub(in crate::engine) fn begin_test(&mut self, figure: FigureId, test: &'t Test, scope: Scope) {
        if let Some(&attribute) = test.attributes.first() {
            let pending = TestInProgress {
                figure,
                test,
                attribute,
                scope,
            };
            self.resolving.push(Frame::Test(pending, TestStep::Choose));
        }
        self.raise(Timing::WouldTest, Some(figure.into()), None);
    }

    /// The dice that a figure rolls to test an attribute. Only heroes have any.
    pub(crate) fn attribute_dice(&self, id: FigureId, attribute: Attribute) -> &'t [Colour] {
        self.rule_index
            .profile(self.figure(id).card)
            .hero
            .as_ref()
            .map_or(&[], |side| &side.attributes[attribute as usize])
    }

    pub(in crate::engine) fn advance_test(&mut self, mut pending: TestInProgress<'t>, step: TestStep, answer: Answer) {
        let figure = pending.figure;
        let is_hero = self.figure(pending.figure).is_hero;
        let (next, window) = match (step, answer) {
            (TestStep::Choose, None) if is_hero && pending.test.attributes.len() > 1 => {
                let side = Some(self.figure(figure).side.player());
                self.ask(
                    Frame::Test(pending, step),
                    side,
                    Question::Attribute(figure),
                    |_, offers| {
                        offers.extend(pending.test.attributes.iter().copied().map(Choice::Attribute));
                    },
                );
                return;
            }
            (TestStep::Choose, _) => {
                if let Some(Choice::Attribute(attribute)) = answer {
                    pending.attribute = attribute;
                }
                self.report(|_| Report::Tests {
                    figure,
                    attribute: pending.attribute,
                });
                self.resolving.begin_roll(RollInProgress::new(figure));
                self.add_dice(self.attribute_dice(figure, pending.attribute));
                (TestStep::Roll, Timing::Pool)
            }
            (TestStep::Roll, _) if is_hero => {
                self.roll_pool();
                (TestStep::Modify, Timing::Reroll)
            }
            (TestStep::Roll | TestStep::Modify, _) => (TestStep::Judge, Timing::Modify),
            (TestStep::Judge, _) => return self.judge_test(pending),
        };

        self.resolving.push(Frame::Test(pending, next));
        self.raise_in(window, Some(figure.into()), None, Circumstance::Test(pending.attribute));
    }

    fn judge_test(&mut self, pending: TestInProgress<'t>) {
        let TestInProgress {
            figure,
            test,
            mut scope,
            ..
        } = pending;

        // A hero's successes are surges. An elite figure has one, and a regular figure always fails.
        let rolled = self
            .resolving
            .end_roll()
            .map_or(0, |roll| self.total(&roll).net(Symbol::Surge));
        let profile = self.rule_index.profile(self.figure(figure).card);
        let is_regular = if self.figure(figure).is_companion() {
            !self.is_stand_in(figure)
        } else {
            profile.hero.is_none() && !profile.elite
        };
        let successes = if is_regular {
            0
        } else {
            rolled + i16::from(profile.elite)
        };
        let needed = test.successes.as_ref().map_or(1, |value| self.amount(value, &scope));

        let store = scope.target.filter(|_| scope.interacting && !is_regular);
        let banked = store.map_or(0, |target| self.banked_on(target));
        let total = successes.saturating_add(banked);
        let passed = !is_regular && total >= needed;

        if let Some(target) = store {
            self.counters.retain_banked(|thing| thing != target);
            if !passed && total > 0 {
                self.counters.bank(target, total);
            }
            self.unsettled.note_change();
        }

        self.report(|_| Report::TestResult {
            successes,
            banked,
            needed,
            passed,
        });
        scope.rolled[Scope::SUCCESSES] = total;
        self.run_block(if passed { &test.pass } else { &test.fail }, scope);
    }
}
