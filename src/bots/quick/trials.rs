//! Choices that are tried out in the engine first, on a copy of the view with other dice.

use super::course::Course;
use super::judge::Judge;
use super::places::{landings, leaper};
use super::shots::{FUTILE, Targets, best_shot, best_shot_from, includes_attack};
use super::turn::{Intent, Move, VITAL};
use crate::bots::route::{Job, Outset, ROUND, Route, bears_on_a_route};
use crate::bots::tables::Tables;
use crate::engine::{Choice, FigureId, Game, Question, Scope, Source};
use crate::model::{Arms, Binding, Colour, Effect, EffectKind, Face, FigureEffect, Role, Side, Symbol, Timing};

/// The worth of winning the game, or the cost of losing it, in points of damage.
pub(super) const DECISIVE: f32 = 1000.0;
/// The worth of being one action nearer to a win.
const ACTION: f32 = 2.5;
/// In actions: what is added to an ending that only waiting leads to, and what one counts as that nothing leads to.
const ONLY_WAITING: f32 = 30.0;
const NO_ROUTE: f32 = 80.0;
/// A trial stops after this many decisions.
const LONGEST_TRIAL: usize = 40;

/// What doing a task now would come to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Risk {
    None,
    /// The deed is meant to move something, and would not.
    Futile,
    /// The deed leaves the side with no route, or the enemy one turn from a win.
    DeadEnd,
    Loss,
}

impl<'t> Judge<'_, 't> {
    /// The game once all that the choice sets off is over.
    fn play_out(&self, choice: Choice, is_lucky: bool) -> Option<Game<'t>> {
        let mut trial = self.game.with_other_dice(self.salt);
        if is_lucky {
            load_for_tests(&mut trial);
        }
        trial.apply(choice).ok()?;

        let mut options = Vec::new();
        for _ in 0..LONGEST_TRIAL {
            let Some(&decision) = trial.decision() else { break };
            if matches!(
                decision.question,
                Question::Turn(_) | Question::Activate | Question::Deploy
            ) {
                break;
            }

            trial.options(&mut options);
            let is_ours = decision.side.map(Side::player) == Some(self.side);
            let judge = Judge {
                game: &trial,
                is_in_a_trial: true,
                ..*self
            };
            let answer = if is_ours {
                judge.answer(decision.question, &options)
            } else {
                options.last().copied()
            };
            trial.apply(answer?).ok()?;
        }
        Some(trial)
    }

    /// Tries the deed out. The route ignores that one step may undo another, and this is where that comes to light.
    pub(super) fn risk_of(&self, deed: Choice) -> Risk {
        let Some(after) = self.play_out(deed, true) else {
            return Risk::None;
        };
        if after.outcome().is_some() {
            return if after.winner() == Some(self.side) {
                Risk::None
            } else {
                Risk::Loss
            };
        }

        if self.is_futile(deed, &after) {
            return Risk::Futile;
        }

        let is_dead_end = self.outlook.route.exists
            && after.developments() != self.game.developments()
            && !Route::find(&after, self.side, &Outset::fresh(self.tables)).exists;
        if is_dead_end || self.leaves_a_post(&after) {
            Risk::DeadEnd
        } else {
            Risk::None
        }
    }

    fn is_futile(&self, deed: Choice, after: &Game) -> bool {
        let Choice::Interact {
            thing,
            rule: Some(source),
        } = deed
        else {
            return false;
        };
        let is_a_load = self.outlook.route.deliveries.iter().any(|delivery| delivery.0 == thing);
        let is_a_push = !bears_on_a_route(&self.game.rule_index().rule(source.rule).body);
        let is_a_test = |effect: &Effect| matches!(effect.kind, EffectKind::Direct(_, FigureEffect::Test(_)));
        let moves_it = |effect: &Effect| matches!(effect.kind, EffectKind::Direct(_, FigureEffect::Shift(Some(_), _)));

        let mut effects = self.game.rule_index().effects(source.rule).iter();
        let is_certain = !effects.clone().any(|&effect| is_a_test(effect)) && effects.any(|&effect| moves_it(effect));
        is_a_load && is_a_push && is_certain && after.position(thing) == self.game.position(thing)
    }

    /// Whether the deed takes what the side is guarding out of its reach, with an enemy still to act.
    fn leaves_a_post(&self, after: &Game) -> bool {
        let mut defences = self.outlook.rival.defence.tasks.iter();
        let is_guarding = defences.any(|task| task.job == Job::Stand && task.is_due() && task.stake >= VITAL);
        if !is_guarding || self.is_last_round() || !self.enemies().any(|enemy| after.is_yet_to_act(enemy)) {
            return false;
        }

        let is_one_turn = |route: &Route| {
            route
                .effort
                .is_some_and(|effort| effort.total.max(effort.span) <= ROUND + 0.3)
        };
        !is_one_turn(&self.outlook.rival.route)
            && is_one_turn(&Route::of_rival(after, self.side, &Outset::fresh(self.tables)).route)
    }

    /// Whether the walk would lose the game, if it goes where a blunder may lie.
    pub(super) fn is_a_fatal_walk(&self, intent: &Intent, course: &Course) -> bool {
        if course.avoids.is_some() || self.outlook.hazard.is_none() {
            return false;
        }

        let mut trial = self.game.with_other_dice(self.salt);
        let gains = std::iter::repeat_n(Choice::Strain, intent.strain.into()).chain([Choice::Move; 2]);
        for gain in gains {
            if trial.activation().is_none_or(|turn| turn.movement >= intent.cost) || trial.apply(gain).is_err() {
                break;
            }
        }
        trial.apply(Choice::Go(intent.goal)).is_ok() && trial.outcome().is_some() && trial.winner() != Some(self.side)
    }

    /// How the game would stand after the choice.
    pub(super) fn worth_by_trial(&self, choice: Choice) -> f32 {
        self.play_out(choice, false)
            .map_or(-DECISIVE, |after| standing(&after, self.side, self.tables))
    }

    pub(super) fn gain_by_trial(&self, deed: Choice) -> f32 {
        let Some(after) = self.play_out(deed, true).filter(|_| !self.is_in_a_trial) else {
            return 0.0;
        };
        // A little is taken off, so that a free deed that does nothing is not done for ever.
        standing(&after, self.side, self.tables) - standing(self.game, self.side, self.tables) - FUTILE
    }

    /// Whether all that the block does is to offer a move that the bot would decline.
    pub(super) fn would_go_nowhere(&self, body: &[Effect], scope: &Scope) -> bool {
        let Some((thing, options)) = only_moves(body)
            .then(|| self.game.foreseeable_move(body, scope))
            .flatten()
        else {
            return false;
        };
        self.choose_place(thing, &options) == Some(Choice::Done)
    }

    /// The game at the very next decision.
    fn step_into(&self, choice: Choice) -> Option<(Game<'t>, Question<'t>)> {
        let mut trial = self.game.with_other_dice(0);
        trial.apply(choice).ok()?;
        let question = trial.decision()?.question;
        Some((trial, question))
    }

    /// Whether the figure would go anywhere with the movement points that the choice gives it.
    pub(super) fn would_walk_after(&self, id: FigureId, course: &Course, choice: Choice) -> bool {
        let Some((trial, _)) = self.step_into(choice) else {
            return false;
        };
        let judge = Judge { game: &trial, ..*self };
        matches!(
            judge.manoeuvre(id, course, trial.can_attack(id).is_ok(), None),
            Some(Move::Walk(_))
        )
    }

    /// For an ability that only prepares an attack: the worth of that attack, or 0 if it is no better than without.
    pub(super) fn prepared_shot(&self, choice: Choice) -> Option<f32> {
        let Choice::Use(source) = choice else { return None };
        let id = source
            .bearer
            .filter(|_| only_steadies_the_next_attack(self.game, source))?;
        let (trial, question) = self.step_into(choice)?;

        let worth_in = |game| Judge { game, ..*self }.plain_shot(id).map_or(0.0, |shot| shot.0);
        let (before, after) = (worth_in(self.game), worth_in(&trial));
        let can_follow = !matches!(question, Question::Turn(_)) || trial.can_attack(id).is_ok();
        Some(if can_follow && after > before + FUTILE {
            after
        } else {
            0.0
        })
    }

    /// Whether this special action moves the figure and then attacks, with nothing to gain anywhere that it can get to.
    pub(super) fn would_charge_in_vain(&self, id: FigureId, course: &Course, choice: Choice) -> bool {
        let game = self.game;
        let (Choice::Use(source), true) = (choice, includes_attack(game, choice)) else {
            return false;
        };
        let Some(places) = self.places_for_a_charge(id, choice) else {
            return false;
        };

        let mut targets = Targets::new();
        self.find_targets(id, 6, None, &mut targets);
        let has_equal = is_a_plain_charge(game, source) && game.can_attack(id).is_ok();
        let plain = if has_equal {
            best_shot(game, id, &targets).map_or(0.0, |shot| shot.0)
        } else {
            0.0
        };

        let figure = game.figure(id);
        let way = |at| f32::from(course.remoteness(game, at, figure.size));
        let start = figure.position.map_or(0.0, way);
        let pull = course.job.map_or(0.0, |_| course.pull);
        let mut places = places.into_iter().filter_map(|place| {
            if let Choice::Go(at) = place {
                Some(at)
            } else {
                figure.position
            }
        });
        places.all(|at| {
            best_shot_from(
                game,
                id,
                at,
                &targets,
                FUTILE + plain + pull * (way(at) - start).max(0.0),
            )
            .is_none()
        })
    }

    fn places_for_a_charge(&self, id: FigureId, choice: Choice) -> Option<Vec<Choice>> {
        let (trial, question) = self.step_into(choice)?;
        let is_its_move =
            matches!(question, Question::Travel { thing, .. } | Question::Place(thing) if thing == id.into());
        if !is_its_move && leaper(&trial, question) != Some(id) {
            return None;
        }

        let mut options = Vec::new();
        trial.options(&mut options);
        Some(if is_its_move {
            options
        } else {
            landings(&trial, id, &options)
        })
    }
}

/// Loads the dice with their most surges, so that a deed is judged by what it does when its test is passed.
fn load_for_tests(game: &mut Game) {
    for colour in Colour::ATTACK {
        let faces = game.mission().catalog.dice.faces(colour);
        let best = (0..faces.len()).max_by_key(|&number| faces[number][Symbol::Surge]);
        let number = best.unwrap_or(0) as u8;
        game.load_die(Face { colour, number });
        game.load_die(Face { colour, number });
    }
}

/// How well a side stands: the actions that each side has to go, and what each has on the table.
pub(in crate::bots) fn standing(game: &Game, side: Side, tables: &Tables) -> f32 {
    if game.outcome().is_some() {
        return if game.winner() == Some(side) {
            DECISIVE
        } else {
            -DECISIVE
        };
    }
    ACTION * (actions_to_go(game, side.rival(), tables) - actions_to_go(game, side, tables)) + material(game, side)
}

pub(in crate::bots) fn actions_to_go(game: &Game, side: Side, tables: &Tables) -> f32 {
    if let Some(player) = game.player_state(side) {
        return -(player.score as f32) / ACTION;
    }
    let route = Route::find(game, side, &Outset::fresh(tables));
    match route.effort {
        Some(effort) => (0.7 * effort.total + 0.3 * effort.span).min(NO_ROUTE - 1.0),
        None if route.exists => ONLY_WAITING + route.soonest.min(ONLY_WAITING),
        None => NO_ROUTE,
    }
}

/// The side's lead in Health, figures, conditions and threat, in points of damage.
pub(in crate::bots) fn material(game: &Game, side: Side) -> f32 {
    let sign = |of: Side| if of == side { 1.0 } else { -1.0 };
    let mut total = sign(Side::Imperial) * super::worth::THREAT * game.threat() as f32;

    for id in game.figure_ids() {
        let figure = game.figure(id);
        if !figure.is_able() || figure.side == Side::Neutral {
            continue;
        }
        let health = f32::from(game.health_left(id.into()).unwrap_or(0));
        let worth = match (figure.is_hero, figure.wounded) {
            (true, false) => 16.0 + health,
            (true, true) => 6.0 + 0.5 * health,
            (false, _) => 1.0 + 0.5 * health,
        };
        let conditions: f32 = figure
            .conditions
            .positions()
            .map(|index| super::worth::worth_of_losing(game, index))
            .sum();
        total += sign(figure.side) * (worth - conditions - 0.5 * f32::from(figure.strain));
    }
    total
}

pub(in crate::bots) fn only_moves(block: &[Effect]) -> bool {
    block.iter().all(|effect| {
        matches!(
            effect.kind,
            EffectKind::Direct(
                _,
                FigureEffect::PerformMove | FigureEffect::GainMovement(_) | FigureEffect::Shift(None, _)
            )
        )
    })
}

/// Whether the rule is a move and one attack, with nothing added to the attack.
fn is_a_plain_charge(game: &Game, source: Source) -> bool {
    let mut others = game.rule_index().effects(source.rule).iter().filter(|effect| {
        !matches!(
            effect.kind,
            EffectKind::Pick(..) | EffectKind::May(..) | EffectKind::Place { .. }
        ) && !only_moves(std::slice::from_ref(effect))
    });
    matches!(
        (others.next().map(|effect| &effect.kind), others.next()),
        (Some(EffectKind::Direct(_, FigureEffect::PerformAttack(order))), None)
            if order.extras.is_empty() && !matches!(order.arms, Arms::Dice(_))
    )
}

/// Whether the rule only puts standing rules in force until an attack, so that the odds show what it is worth.
fn only_steadies_the_next_attack(game: &Game, source: Source) -> bool {
    let [
        Effect {
            kind: EffectKind::Enact(rules),
            ..
        },
    ] = &game.rule_index().rule(source.rule).body[..]
    else {
        return false;
    };
    let rules = || {
        rules
            .iter()
            .map(|&id| game.rule_index().rule(game.rule_index().sibling(Some(source.rule), id)))
    };
    let mut lapses = rules()
        .filter(|rule| matches!(rule.role, Role::Until))
        .flat_map(|rule| &rule.triggers);
    game.current_roll().is_none()
        && rules().all(|rule| matches!(rule.role, Role::Until | Role::Standing { .. }))
        && lapses.any(|trigger| {
            trigger.moment().is_some_and(|moment| {
                moment.timing == Timing::Attacks && moment.actor.as_ref().is_some_and(|actor| actor.is(Binding::Bearer))
            })
        })
}
