//! What one effect does for the figure or object that it is done to, in points of damage.

use super::judge::Judge;
use super::shots::fights_only_in_melee;
use super::worth::{ATTACK, MOVEMENT, worth_of_losing};
use crate::engine::{FigureId, Held, Holder, Scope, Thing};
use crate::model::{AttackOrder, Bonus, Extent, FigureEffect, Harm, SetEffect, Stat, TurnPlace, Verb};

impl Judge<'_, '_> {
    /// What the effect is worth to the figure's own side.
    pub(super) fn benefit_of_acting(&self, thing: Thing, effect: &FigureEffect, scope: &Scope) -> f32 {
        let game = self.game;
        let Some(id) = thing.figure() else { return 0.0 };

        match effect {
            // Two figures who may each shoot first would go on interrupting each other for ever.
            FigureEffect::PerformAttack(_) if game.is_about_to_roll(thing) => -ATTACK,
            FigureEffect::PerformAttack(order) => self.worth_of_ordered_attack(id, order, scope),
            FigureEffect::PerformMove => self.worth_of_moving(id, game.stat(id, Stat::Speed)),
            FigureEffect::GainMovement(value) if let lost @ ..0 = game.value(value, scope) => MOVEMENT * lost as f32,
            FigureEffect::GainMovement(value) | FigureEffect::Shift(None, value) => {
                self.worth_of_moving(id, game.amount(value, scope))
            }
            FigureEffect::LoseOne(conditions) => {
                let held = (game.figure(id).conditions & *conditions).positions();
                held.map(|index| worth_of_losing(game, index))
                    .reduce(f32::max)
                    .unwrap_or(0.0)
            }
            FigureEffect::DrawSupply
            | FigureEffect::ExhaustClassCard
            | FigureEffect::ReadyClassCard
            | FigureEffect::PerformInteraction => 1.0,
            FigureEffect::SearchSupply(_) => 1.8,
            FigureEffect::PerformRest => {
                0.45 * f32::from(game.figure(id).strain.saturating_add(game.figure(id).damage).min(4))
            }
            // A figure is pulled to where it can be attacked.
            FigureEffect::PushTo(..) => -1.0,
            FigureEffect::Shift(Some(_), _) | FigureEffect::ScoutSupply | FigureEffect::Test(_) => 0.0,
        }
    }

    /// An attack that a friend is told to make is worth that friend's best shot. A figure's own may follow a move.
    fn worth_of_ordered_attack(&self, id: FigureId, order: &AttackOrder, scope: &Scope) -> f32 {
        let game = self.game;
        let is_a_friends = game.figure(id).side == self.side && scope.bearer() != Some(id);
        if is_a_friends && order.targets.is_none() {
            return self.plain_shot(id).map_or(0.0, |shot| shot.0);
        }

        // An attack that is ordered must be made, even if the side's own token is all that there is to shoot at.
        let is_own_token = |it: Thing| it.object().is_some() && game.side_of(it) == Some(self.side);
        let mut own_tokens = game.possible_targets().filter(|&it| is_own_token(it));
        if own_tokens.any(|it| game.is_fair_game(id, it).is_ok()) && self.plain_shot(id).is_none() {
            return -ATTACK;
        }

        let in_melee = fights_only_in_melee(game, id);
        let is_named = |other: Thing| {
            order
                .targets
                .as_ref()
                .is_none_or(|it| game.includes(it, other, scope, Extent::InPlay))
        };
        let is_near = |&other: &Thing| {
            game.is_fair_game(id, other).is_ok()
                && game.distance(id.into(), other).is_some_and(|distance| distance <= 4)
                && is_named(other)
                && (in_melee || game.sees(id.into(), other))
        };
        let mut targets = game.possible_targets().filter(is_near);
        if game.figure(id).side != self.side {
            return targets.next().map_or(0.0, |_| ATTACK);
        }
        targets
            .map(|target| self.weights.extra_attack * self.enmity(target))
            .fold(0.0, f32::max)
    }

    /// A trooper who is in the fight already, or who must stand still to fire, has no use for a move.
    fn worth_of_moving(&self, id: FigureId, points: i16) -> f32 {
        let (game, figure) = (self.game, self.game.figure(id));
        let points = points.unsigned_abs();
        let Some(at) = figure.position.filter(|_| figure.side == self.side) else {
            return MOVEMENT * f32::from(points);
        };

        let has_a_task = self
            .last_jobs
            .iter()
            .any(|&(other, job)| other == id && !job.is_a_fight());
        if figure.is_hero || has_a_task {
            let pull = if has_a_task {
                0.8 * self.pull_at(self.outlook.urgency)
            } else {
                0.0
            };
            return pull.max(MOVEMENT) * f32::from(points);
        }
        let range = if game.is_rooted_by_attacking(id) { 6 } else { 3 };
        1.5 * MOVEMENT * f32::from(self.gap_to_enemy(at.anchor).saturating_sub(range).min(points))
    }

    /// What the change does for the thing itself.
    pub(super) fn benefit(&self, thing: Thing, set_effect: &SetEffect, scope: &Scope) -> f32 {
        let game = self.game;
        let figure = thing.figure().map(|id| game.figure(id));
        let amount = |value| game.amount(value, scope);

        match set_effect {
            SetEffect::Suffer(..) | SetEffect::Recover(..) | SetEffect::Become(_) if !game.in_play(thing) => 0.0,
            SetEffect::Suffer(value, Harm::Strain) if figure.is_some_and(|it| it.is_hero) => {
                -self.weights.strain * f32::from(amount(value))
            }
            SetEffect::Suffer(value, _) => -self.worth_of_damage(thing, amount(value)),
            SetEffect::Recover(value, Harm::Damage) => 0.6 * f32::from(amount(value).min(game.damage(thing))),
            SetEffect::Recover(value, Harm::Strain) => {
                0.45 * f32::from(amount(value).min(figure.map_or(0, |it| it.strain.saturating_add(it.damage))))
            }
            SetEffect::Become(condition) if figure.is_some_and(|it| !it.conditions.has(*condition)) => {
                -worth_of_losing(game, condition.index())
            }
            SetEffect::Lose(conditions) => {
                let held = figure.map(|it| it.conditions & *conditions).unwrap_or_default();
                held.positions().map(|index| worth_of_losing(game, index)).sum()
            }
            SetEffect::Verb(Verb::Defeat | Verb::Remove | Verb::Destroy | Verb::Incapacitate) => {
                -2.5 - f32::from(game.health_left(thing).unwrap_or(0))
            }
            SetEffect::Activates(TurnPlace::Now) => 1.0,
            SetEffect::Activates(TurnPlace::Next) => -0.3,
            SetEffect::Activates(TurnPlace::With(_)) => 0.0,
            SetEffect::Verb(Verb::Exhaust) => -ATTACK,
            SetEffect::GainActions(value) if game.value(value, scope) < 0 => -ATTACK,
            SetEffect::Verb(Verb::Ready) | SetEffect::GainActions(_) => ATTACK,
            SetEffect::Verb(Verb::Heal) => {
                let is_down = figure.is_some_and(|it| it.wounded || it.incapacitated);
                0.6 * f32::from(game.damage(thing)) + if is_down { 3.0 * ATTACK } else { 0.0 }
            }
            SetEffect::TurnCards { face_down: true, .. } => -2.0 * ATTACK,
            SetEffect::TurnCards { .. } => {
                let is_its_own = |held: &&Held| thing.figure().map(Holder::Figure) == Some(held.holder);
                ATTACK
                    * game
                        .held()
                        .iter()
                        .filter(is_its_own)
                        .filter(|held| held.face_down)
                        .count() as f32
            }
            SetEffect::Grant(bonuses) => bonuses
                .iter()
                .map(|bonus| worth_of_bonus(&game.sized(bonus, scope)))
                .sum(),

            // These are worth only what they do for a route.
            SetEffect::Verb(
                Verb::Activate
                | Verb::Deactivate
                | Verb::Open
                | Verb::Close
                | Verb::Rebuild
                | Verb::Reveal
                | Verb::Conceal
                | Verb::Discard,
            )
            | SetEffect::Become(_)
            | SetEffect::Lock(_)
            | SetEffect::Unlock(_)
            | SetEffect::Escape
            | SetEffect::Join(_)
            | SetEffect::Attackable { .. }
            | SetEffect::Retrievable { .. }
            | SetEffect::Take(_)
            | SetEffect::Drop(_)
            | SetEffect::Claim(_)
            | SetEffect::Tokens(_)
            | SetEffect::Swap(_)
            | SetEffect::Lay(_)
            | SetEffect::Lift(_) => 0.0,
        }
    }

    /// What this much damage to the victim is worth to the side that deals it.
    pub(super) fn worth_of_damage(&self, victim: Thing, amount: i16) -> f32 {
        let left = self.game.health_left(victim).unwrap_or(0);
        let defeat = if (1..=amount).contains(&left) {
            self.worth_of_defeat(victim)
        } else {
            0.0
        };
        f32::from(amount.min(left)) + defeat
    }
}

fn worth_of_bonus(bonus: &Bonus) -> f32 {
    match *bonus {
        Bonus::Stat(Stat::Health, amount) => 0.8 * f32::from(amount),
        Bonus::Stat(_, amount) | Bonus::Symbol(_, amount) | Bonus::Dice(_, amount) | Bonus::Cleave(amount) => {
            1.5 * f32::from(amount)
        }
        Bonus::Inflict(_) | Bonus::Surge(_) | Bonus::Keyword(_) | Bonus::Scaled(_) => 1.5,
    }
}
