//! What the bot does with a figure's actions. Every worth is in points of damage.

use super::bot::Bot;
use super::course::HURRIED;
use super::peril::LOW_HEALTH;
use super::shots::{Targets, best_shot, includes_attack};
use super::task::Job;
use crate::engine::{Choice, FigureId, Game};
use crate::model::{Deck, Deed, Role, Stat};

impl Bot {
    pub(super) fn take_turn(&mut self, game: &Game, id: FigureId, options: &mut Vec<Choice>) -> Option<Choice> {
        let turn = game.activation.as_ref()?;
        self.is_charging = false;
        let intent = self.intent.take().filter(|intent| intent.figure == id && intent.stamp == self.stamp(game));
        if let Some(intent) = intent.filter(|intent| !intent.has_set_out) {
            return self.pursue(game, intent);
        }
        let has_strain = game.check_turn(id, Choice::Strain).is_ok();
        options.clear();
        if turn.actions > 0 || game.figure(id).is_hero {
            game.deed_options(id, options);
        }
        if turn.actions == 0 && turn.movement == 0 && !has_strain && options.is_empty() {
            return None;
        }
        // What it came for needs no second thoughts, unless something else is on offer.
        let planned = intent.filter(|intent| options.is_empty() && game.figure(id).position == Some(intent.goal));
        if let Some(attack) =
            planned.and_then(|intent| intent.attack).filter(|&attack| game.check_turn(id, attack).is_ok())
        {
            return Some(attack);
        }
        if planned.is_some() && turn.actions == 0 {
            return None;
        }
        let atlas = self.think(game);
        let can_attack = game.can_attack(id).is_ok();
        let course = self.set_course(game, &atlas, id, can_attack);
        let is_condition = |choice: &Choice| matches!(choice, Choice::Use(source) if game.table.card_of(source.rule).is_some_and(|card| game.mission().card(card).deck == Deck::Condition));
        let is_task = |choice: &Choice| match (*choice, course.job) {
            (Choice::Interact { thing, .. }, _) if course.gate.is_some_and(|door| thing == door.into()) => {
                turn.actions > 1 || !self.is_wary_of_doors(game, id, &course)
            }
            (Choice::Interact { thing, rule }, _)
                if self.plan.tasks.iter().any(|task| {
                    task.job == Job::Interact(thing) && (Some(task.job) == course.job || rule.is_some())
                }) =>
            {
                rule.is_none_or(|source| {
                    self.worth_of_rule(game, source, &game.interaction_scope(id, thing, source)) >= 0.0
                })
            }
            (Choice::Use(source), Some(Job::Use(key, _))) => source.rule == key,
            _ => false,
        };
        let is_ailing = !game.figure(id).wounded && game.health_left(id.into()) <= Some(LOW_HEALTH);
        let is_stuck = !can_attack && game.may(id, Deed::Move).is_err()
            || turn.actions > 1 && (course.pull < HURRIED || is_ailing && game.figure(id).is_hero);
        if let Some(&choice) = options
            .iter()
            .find(|choice| is_task(choice))
            .or(options.iter().find(|choice| is_stuck && is_condition(choice)))
        {
            return Some(choice);
        }
        if game.skirmish.is_some() && options.iter().any(|&choice| includes_attack(game, choice)) {
            let mut targets = Targets::new();
            self.targets(game, &atlas.ranges, id, 0, None, &mut targets);
            self.best_plain_shot = best_shot(game, id, &targets).map_or(0.0, |shot| shot.0);
        }
        loop {
            let sideline = options
                .iter()
                .filter(|choice| !is_condition(choice))
                .map(|&choice| (self.worth_of_deed(game, id, choice), choice))
                .chain([(rest_worth(game, id, self.plan.is_fragile), Choice::Rest)])
                .filter(|(worth, _)| *worth > 0.0)
                .max_by(|a, b| a.0.total_cmp(&b.0));
            let choice = match sideline {
                Some((_, free)) if actions_for(game, free) == 0 => free,
                _ => self.manoeuvre(game, &atlas.ranges, id, &course, can_attack, sideline)?,
            };
            if !self.would_hit_nothing(game, &atlas.ranges, id, choice) && !self.would_go_nowhere(game, choice) {
                self.is_charging = includes_attack(game, choice);
                return Some(choice);
            }
            options.retain(|&option| option != choice);
        }
    }
}

fn actions_for(game: &Game, choice: Choice) -> u8 {
    match choice {
        Choice::Use(source) | Choice::Interact { rule: Some(source), .. } => match game.table.rule(source.rule).role {
            Role::Action { actions, .. } | Role::Interaction { actions, .. } => actions,
            _ => 1,
        },
        _ => 1,
    }
}

/// Healing matters most to a hero who is about to be wounded.
fn rest_worth(game: &Game, id: FigureId, is_fragile: bool) -> f32 {
    let figure = game.figure(id);
    if !figure.is_hero || game.check_turn(id, Choice::Rest).is_err() {
        return 0.0;
    }
    let shed = figure.strain.min(game.stat(id, Stat::Endurance));
    let healed = (game.stat(id, Stat::Endurance) - shed).min(figure.damage);
    let in_danger = !figure.wounded && game.health_left(id.into()) <= Some(LOW_HEALTH);
    let healing = match (in_danger, is_fragile) {
        (true, true) => 2.2,
        (true, false) => 1.5,
        (false, _) => 0.6,
    };
    0.3 * f32::from(shed) + healing * f32::from(healed)
}
