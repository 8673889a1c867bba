//! What a change to the attack or test in progress is worth, in points of damage.

use super::judge::Judge;
use super::worth::ATTACK;
use crate::engine::{Choice, Game, Scope};
use crate::model::{Bonus, ConditionId, Face, RollEffect, Surge, Symbol, Symbols};

/// Plans for spending surges are searched over this many abilities.
const MOST_PLANNED: usize = 5;

impl Judge<'_, '_> {
    pub(super) fn worth_of_roll_effect(&self, roll_effect: &RollEffect, scope: &Scope, depth: u8) -> f32 {
        let game = self.game;
        let Some(roll) = game.current_roll() else { return 0.5 };
        let ours = if game.figure(roll.roller).side == self.side {
            1.0
        } else {
            -1.0
        };
        let total = game.total(roll);
        let change = |gain: Symbols| {
            let mut after = total;
            after += gain;
            let blind = f32::from(
                gain[Symbol::Damage] + gain[Symbol::Surge] + gain[Symbol::Pierce]
                    - gain[Symbol::Block]
                    - gain[Symbol::Evade],
            ) * 0.7;
            ours * if roll.rolled {
                result(game, after) - result(game, total)
            } else {
                blind
            }
        };
        match roll_effect {
            RollEffect::Apply(bonuses) => bonuses
                .iter()
                .map(|bonus| match *game.sized(bonus, scope) {
                    Bonus::Symbol(Symbol::Blast, amount) => {
                        let victims = game
                            .attack()
                            .filter(|_| result(game, total) > 0.0)
                            .map(|attack| game.blast_victims(attack.target, attack.space));
                        let harm = |victim| self.sympathy(victim) * self.worth_of_damage(victim, amount);
                        -victims.into_iter().flatten().map(harm).sum::<f32>()
                    }
                    Bonus::Symbol(symbol, amount) => change(Symbols::of(symbol, amount)),
                    Bonus::Dice(colour, count) => {
                        ours * f32::from(count)
                            * if colour.is_some_and(|colour| colour.defends()) {
                                -1.1
                            } else {
                                1.4
                            }
                    }
                    Bonus::Cleave(_)
                    | Bonus::Inflict(_)
                    | Bonus::Stat(..)
                    | Bonus::Surge(_)
                    | Bonus::Keyword(_)
                    | Bonus::Scaled(_) => 0.5,
                })
                .sum(),
            RollEffect::ApplyValue(symbol, value) => change(Symbols::of(*symbol, game.amount(value, scope))),
            RollEffect::Convert(_, from, to) => {
                let mut gain = Symbols::of(*to, 1);
                gain += Symbols::of(*from, -1);
                change(gain)
            }
            RollEffect::Reroll(_, dice) => {
                let open = (0..roll.dice.len())
                    .filter(|&index| game.is_die_among(roll.dice[index].face, *dice) && !roll.dice[index].rerolled);
                open.map(|index| ours * reroll_gain(game, index)).fold(-1.0, f32::max) - 0.01
            }
            RollEffect::Turn(dice, symbol) => {
                let turned = |face: Face| {
                    let mut gain = game.symbols(game.face_with_most(face.colour, *symbol));
                    gain -= game.symbols(face);
                    change(gain)
                };
                let faces = roll.dice.iter().map(|die| die.face);
                faces
                    .filter(|&face| game.is_die_among(face, *dice))
                    .map(turned)
                    .fold(-1.0, f32::max)
            }
            RollEffect::NoAbilities => -0.5 * ours,
            RollEffect::Remove(_) => 1.5,
            RollEffect::Miss => -ours * ATTACK,
            RollEffect::Afterwards(block) => self.worth(block, scope, depth + 1),
            RollEffect::Replace(..) | RollEffect::BorrowFromWeapons(_) | RollEffect::BorrowFromFigures(_) => 0.3,
        }
    }
}

/// What the roll in progress would come to with this total: the damage after the best surges, or a test's successes.
fn result(game: &Game, total: Symbols) -> f32 {
    let Some(attack) = game.current_roll().and_then(|roll| roll.attack.as_ref()) else {
        return 3.0 * f32::from(total.net(Symbol::Surge).min(2));
    };
    let open = &attack.surges[..attack.surges.len().min(MOST_PLANNED)];
    let best = most_damage(total, total.spendable_surges(), open, attack.accuracy_needed());
    let left = game.health_left(attack.target).unwrap_or(0);
    f32::from(best.min(left)) + if best >= left { 2.5 } else { 0.0 }
}

fn most_damage(total: Symbols, surges: i16, open: &[(&Surge, u8)], distance: Option<u16>) -> i16 {
    let mut most = total.damage(distance);
    for (index, (surge, _)) in open.iter().enumerate().filter(|(_, (surge, _))| surge.cost <= surges) {
        let mut after = total;
        after += surge.tally;
        most = most.max(most_damage(after, surges - surge.cost, &open[index + 1..], distance));
    }
    most
}

/// What the roller gains on average if this die is rolled again.
pub(super) fn reroll_gain(game: &Game, index: usize) -> f32 {
    let Some((roll, die)) = game.current_roll().and_then(|roll| Some((roll, roll.dice.get(index)?))) else {
        return 0.0;
    };
    let mut rest = roll.bonus;
    for (_, other) in roll.dice.iter().enumerate().filter(|(other, _)| *other != index) {
        rest += game.symbols(other.face);
    }

    let with = |face: Symbols| {
        let mut total = rest;
        total += face;
        result(game, total)
    };
    let faces = game.mission().catalog.dice.faces(die.face.colour);
    faces.iter().map(|&face| with(face)).sum::<f32>() / faces.len() as f32 - with(game.symbols(die.face))
}

/// A surge that adds no damage may still heal, or leave a condition on a hit.
pub(super) fn spare_surge(game: &Game, choice: Choice) -> f32 {
    let Some((roll, attack)) = game.attack_roll().zip(game.attack()) else {
        return 0.0;
    };
    let hurts = game.total(roll).damage(attack.accuracy_needed()) > 0;
    match choice {
        Choice::Surge(index) => {
            let surge = attack.surges[usize::from(index)].0;
            let healed = surge.tally[Symbol::Recover].min(game.figure(roll.roller).damage);
            // Harmful conditions go to the target if it is a figure, and the rest to the attacker (R67).
            let takes_hold = |index: usize| {
                let harmful = game.mission().catalog.conditions[index].harmful;
                let bearer = if harmful {
                    attack.target.figure()
                } else {
                    Some(roll.roller)
                };
                bearer.is_some_and(|id| !harmful || !game.figure(id).conditions.has(ConditionId::new(index)))
            };
            f32::from(healed) * 0.6
                + if hurts && surge.conditions.positions().any(takes_hold) {
                    1.3
                } else {
                    0.0
                }
        }
        Choice::CatchBreath => 0.55,
        _ => 0.5,
    }
}
