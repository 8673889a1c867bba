//! The bot's answers to everything but a figure's turn.

use super::judge::Judge;
use super::places::leaper;
use super::rolls::{reroll_gain, spare_surge};
use super::skirmish::FRAY;
use super::trials::Risk;
use super::worth::{HELPFUL, worth_of_losing};
use crate::bots::forecast::Offense;
use crate::bots::route::{Job, Task, bears_on_a_route, expected_successes};
use crate::engine::{Choice, FigureId, Question, Scope};
use crate::model::{Colour, Effect};

/// With more options than this, each is judged from its effects and not tried out.
const MOST_TRIED: usize = 6;
/// A worth that is large enough to put a figure's activation before any other.
const URGENT: f32 = 50.0;

impl<'t> Judge<'_, 't> {
    pub(super) fn answer(&self, question: Question<'t>, options: &[Choice]) -> Option<Choice> {
        let game = self.game;
        if let [only] = options {
            return Some(*only);
        }
        if let Some(landing) = leaper(game, question).and_then(|id| self.choose_landing(id, options)) {
            return Some(landing);
        }

        match question {
            Question::Travel { thing, .. } | Question::Place(thing) => self.choose_place(thing, options),
            Question::Interact(_) if !self.is_in_a_trial => self.best_by_trial(options),
            Question::Point(_) => self.choose_point(options),
            Question::Surges => game
                .most_damaging_surge()
                .or_else(|| best(options, |choice| spare_surge(game, choice))),
            Question::Choose {
                options: written,
                scope,
            } if self.is_worth_trying(options, &scope, written.iter().map(|it| &it.body[..])) => {
                self.best_by_trial(options)
            }
            Question::Pick { body, scope, .. } if self.is_worth_trying(options, &scope, [body].into_iter()) => {
                self.best_by_trial(options)
            }
            Question::Pick { local, body, scope } => {
                let chosen = best(options, |choice| self.worth_of_answer(question, choice))?;
                // The check is slow, so only the best pick is checked for a move that it would not use.
                if matches!(chosen, Choice::Thing(thing) if self.would_go_nowhere(body, &scope.with(local, thing))) {
                    let others: Vec<Choice> = options.iter().copied().filter(|&other| other != chosen).collect();
                    return self.answer(question, &others);
                }
                Some(chosen)
            }
            _ => best(options, |choice| self.worth_of_answer(question, choice)),
        }
    }

    /// Whether to try each option out. That is the best way to see what a mission's own choice does for either route.
    fn is_worth_trying<'e>(
        &self,
        options: &[Choice],
        scope: &Scope,
        mut bodies: impl Iterator<Item = &'e [Effect]>,
    ) -> bool {
        let is_on_a_card = scope
            .source
            .is_some_and(|source| self.game.rule_index().card_of(source.rule).is_some());
        let is_few = options.len() <= MOST_TRIED;
        !is_on_a_card && is_few && !self.is_in_a_trial && !self.game.is_setting_up() && bodies.any(bears_on_a_route)
    }

    fn best_by_trial(&self, options: &[Choice]) -> Option<Choice> {
        let question = self.game.decision()?.question;

        // An offer that is on the route needs only to be safe.
        if let &[offer, Choice::Done] = options
            && self.worth_of_answer(question, offer) > HELPFUL / 2.0
            && self.risk_of(offer) == Risk::None
        {
            return Some(offer);
        }

        let worths = options.iter().enumerate().map(|(index, &choice)| {
            // What the effects say settles what the trial cannot tell apart, such as a gain that comes later.
            let by_effects = if choice == Choice::Done {
                0.0
            } else {
                self.worth_of_answer(question, choice)
            };
            (
                self.worth_by_trial(choice) + 0.2 * by_effects + 0.3 * self.noise(index),
                choice,
            )
        });
        worths.max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
    }

    /// The worth of an answer, compared with declining, which is worth 0.
    fn worth_of_answer(&self, question: Question, choice: Choice) -> f32 {
        let game = self.game;
        match (question, choice) {
            (
                Question::Initiative | Question::Host(_) | Question::Discard | Question::Borrow | Question::Strain(..),
                _,
            ) => self.worth_of_skirmish_choice(question, choice).unwrap_or(0.0),
            (Question::Zone, Choice::Zone(zone)) => self.worth_of_zone(zone.into()) + self.noise(zone.into()),
            (Question::Reroll, Choice::Die(index)) => {
                let is_ours = game
                    .current_roll()
                    .is_some_and(|roll| game.figure(roll.roller).side == self.side);
                reroll_gain(game, index.into()) * if is_ours { 1.0 } else { -1.0 }
            }
            (Question::Choose { options, scope }, Choice::Option(index)) => {
                let option = &options[usize::from(index)];
                let spread = if options.len() > 1 && game.current_roll().is_none() {
                    0.3
                } else {
                    0.0
                };
                self.worth(&option.body, &scope, 0) - self.price(&option.costs, &scope)
                    + 0.01
                    + spread * self.noise(index.into())
            }
            (Question::Pick { local, body, scope }, Choice::Thing(thing)) => {
                self.worth(body, &scope.with(local, thing), 0) + 0.1 * self.noise_for(thing)
            }
            (_, Choice::Use(source)) => self.prepared_shot(choice).unwrap_or_else(|| {
                let scope = game.offered_scope(source);
                let worth = self.worth_of_rule(source, &scope);
                let body = &game.rule_index().rule(source.rule).body;
                if worth > 0.0 && self.would_go_nowhere(body, &scope) {
                    -1.0
                } else {
                    worth
                }
            }),
            (Question::Target(_), Choice::Attack { target, .. }) if self.enmity(target) <= 0.0 => -1.0,
            (Question::Target(id), Choice::Attack { target, weapon }) => {
                let Some(aim) = game.aim(id, weapon) else {
                    return self.enmity(target);
                };
                let worths = self.worths_of_attack(Offense::new(game, id, aim), self.appraise(target));
                let distance = game.distance(id.into(), target).unwrap_or(0);
                worths.get(usize::from(distance)).copied().unwrap_or(0.0)
            }
            (Question::Cleave(amount), Choice::Thing(victim)) => {
                self.enmity(victim) * self.worth_of_damage(victim, amount)
            }
            (Question::Attribute(id), Choice::Attribute(attribute)) => expected_successes(game, id, attribute),
            (Question::LoseCondition(id), Choice::Condition(condition)) => {
                self.sympathy(id.into()) * worth_of_losing(game, condition.index())
            }
            (Question::Token(task), Choice::Token(holder, kind)) => self.worth_of_token_choice(task, holder, kind),
            (_, Choice::Activate(id)) => self.worth_of_activating(id),
            (Question::Deploy, _) => self.worth_of_purchase(choice),
            (Question::OpenGroup | Question::Wave { .. }, Choice::Card(card)) => self.worth_in_hand(card),
            (Question::DieColour, Choice::Colour(colour)) => {
                let needed = game.attack().and_then(|attack| attack.accuracy_needed());
                let wanted = if needed.is_some_and(|needed| needed > 2) {
                    Colour::Blue
                } else {
                    Colour::Red
                };
                f32::from(u8::from(colour == wanted || colour == Colour::Black)) + self.noise(colour as usize)
            }
            (Question::BurySupply(_), _) => -1.0,
            (_, Choice::Thing(thing)) => 1.0 + self.noise_for(thing),
            (_, Choice::Card(card)) => 1.0 + self.noise(card.index()),
            (_, Choice::Number(number) | Choice::Die(number)) => 1.0 + self.noise(number.into()),
            _ => 1.0,
        }
    }

    /// A figure that can finish a task of its own goes first. Those nearest the enemy follow, before they are stopped.
    fn worth_of_activating(&self, id: FigureId) -> f32 {
        let (game, figure) = (self.game, self.game.figure(id));
        let Some(at) = figure.position else { return 0.0 };

        let can_finish = self.outlook.errands.iter().any(|errand| {
            let task = &errand.task;
            let is_its_own = task.is_due() && task.stake > 0.25 && task.doers.first().is_some_and(|doer| doer.0 == id);
            let points = || f32::from(self.outlook.way_to(game, errand).at(at.anchor));
            is_its_own
                && !(task.job == Job::Stand && points() == 0.0)
                && points() <= 2.0 * self.speed(id) + if figure.is_hero { 2.0 } else { 0.0 }
        });
        // A figure that is waiting for another's task goes last.
        let is_waiting = self.last_jobs.iter().all(|it| it.0 != id)
            && self
                .outlook
                .errands
                .iter()
                .any(|it| !it.task.is_due() && it.task.doers[..].iter().all(|doer| doer.0 == id));

        let hurt = if figure.wounded { 0.0 } else { f32::from(figure.damage) };
        let gap = f32::from(self.gap_to_enemy(at.anchor).min(12));
        // In a skirmish a turn can be passed, which is better than one with no enemy near.
        let eagerness = if game.skirmish().is_some() {
            self.weights.first_if_near * (f32::from(FRAY) + 0.5)
        } else {
            0.0
        };
        let order = URGENT * f32::from(u8::from(can_finish)) - 3.0 * f32::from(u8::from(is_waiting));
        let weights = self.weights;
        let is_leading =
            |task: &Task| task.is_due() && task.span > 0.0 && task.doers.first().is_some_and(|doer| doer.0 == id);
        let reasons = [
            (self.wards().any(|ward| ward == id.into()), weights.first_if_hunted),
            (
                self.outlook.route.tasks.iter().any(is_leading),
                weights.first_if_leading,
            ),
        ];
        let for_reasons: f32 = reasons.iter().filter(|it| it.0).map(|it| it.1).sum();

        order + eagerness + for_reasons + weights.first_if_hurt * hurt - weights.first_if_near * gap
            + 0.4 * self.noise_for(id.into())
    }
}

/// The option with the greatest worth. Declining is worth 0, and wins a tie.
pub(super) fn best(options: &[Choice], mut worth: impl FnMut(Choice) -> f32) -> Option<Choice> {
    let mut best: Option<(f32, Choice)> = None;
    for &choice in options.iter().rev() {
        let worth = if choice == Choice::Done { 0.0 } else { worth(choice) };
        if best.is_none_or(|best| worth > best.0) {
            best = Some((worth, choice));
        }
    }
    best.map(|best| best.1)
}
