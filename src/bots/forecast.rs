//! What an attack is likely to do, from its exact odds.

use crate::engine::{Aim, FigureId, Game, Thing};
use crate::model::{Bonus, Colour, Range, Symbols};
use crate::odds::Matchup;
use foldhash::HashMap;
use foldhash::quality::FixedState;
use std::cell::{Ref, RefCell};
use std::hash::{BuildHasher, Hash, Hasher};

/// In spaces: no attack reaches further than this, with any usual bonus.
pub(super) const LONGEST_SHOT: u16 = 15;
const MOST_CACHED: usize = 10_000;
/// A target with more Health left is judged as if it had this much.
const MOST_HEALTH: usize = 32;
/// Larger pools take long to work out, and are worth attacking with anyway.
const MOST_DICE: usize = 5;

/// The fingerprints of the attacker and of the target: hashes of their dice and bonuses.
type Prints = (u64, u64);
type ByDistance = [f32; LONGEST_SHOT as usize + 1];

#[derive(Clone, Copy, Default)]
pub(super) struct Forecast {
    /// The damage to expect, up to the Health that is left.
    pub damage: ByDistance,
    /// The chance of a defeat.
    pub defeat: ByDistance,
}

/// An attacker and its weapon. `print` is a fingerprint, shared by every attacker with the same dice and bonuses.
#[derive(Clone, Copy)]
pub(super) struct Offense {
    attacker: FigureId,
    aim: Aim,
    print: u64,
}

impl Offense {
    pub(super) fn new(game: &Game, attacker: FigureId, aim: Aim) -> Self {
        let (bonuses, _) = game.foreseeable_bonuses(Some(attacker), None, aim.weapon);

        // Dice and bonuses never move, so their addresses say which they are.
        let mut print = FixedState::default().build_hasher();
        (attack_dice(game, attacker, aim).as_ptr(), aim.range).hash(&mut print);
        for bonus in &bonuses {
            add_to_print(bonus, &mut print);
        }

        let print = print.finish();
        Self { attacker, aim, print }
    }
}

/// A target. `print` is a fingerprint, shared by every target with the same defense dice and bonuses.
#[derive(Clone, Copy)]
pub(super) struct Defender {
    pub thing: Thing,
    print: u64,
    /// This is `None` if the thing cannot be damaged.
    pub health_left: Option<i16>,
}

impl Defender {
    pub(super) fn new(game: &Game, thing: Thing) -> Self {
        Self {
            thing,
            print: print_of_defense(game, thing),
            health_left: game.health_left(thing),
        }
    }
}

fn print_of_defense(game: &Game, target: Thing) -> u64 {
    let (bonuses, blocks) = game.foreseeable_bonuses(None, Some(target), None);
    let mut print = FixedState::default().build_hasher();
    (
        game.defense_dice(target).as_ptr(),
        game.defense_dice(target).len(),
        blocks,
    )
        .hash(&mut print);
    for bonus in &bonuses {
        add_to_print(bonus, &mut print);
    }
    print.finish()
}

/// A bonus with a number is known by what it gives, since its size may come from a value. A surge is known by its address.
fn add_to_print(bonus: &Bonus, print: &mut impl Hasher) {
    match bonus {
        Bonus::Symbol(symbol, amount) => (0u8, symbol, amount).hash(print),
        Bonus::Dice(colour, count) => (1u8, colour, count).hash(print),
        Bonus::Surge(surge) => std::ptr::from_ref(&**surge).hash(print),
        _ => {}
    }
}

fn attack_dice<'t>(game: &Game<'t>, attacker: FigureId, aim: Aim) -> &'t [Colour] {
    game.attack_dice(attacker, aim.weapon)
}

#[derive(Default)]
pub(super) struct Forecasts {
    /// Forecasts by the two fingerprints, then by the Health left, from 1. The last serves for any greater Health.
    known: RefCell<HashMap<Prints, Vec<Forecast>>>,
}

impl Forecasts {
    #[inline]
    pub(super) fn get(&self, game: &Game, offense: Offense, defender: Defender) -> Ref<'_, Forecast> {
        let key = (offense.print, defender.print);
        let health_left = usize::from(defender.health_left.unwrap_or(i16::MAX).max(1).unsigned_abs());

        loop {
            let found = Ref::filter_map(self.known.borrow(), |known| {
                let by_health = known.get(&key)?;
                by_health.get(health_left.min(by_health.len()) - 1)
            });
            match found {
                Ok(forecast) => return forecast,
                Err(known) => drop(known),
            }
            self.add(game, offense, defender);
        }
    }

    #[cold]
    fn add(&self, game: &Game, offense: Offense, defender: Defender) {
        let mut known = self.known.borrow_mut();
        if known.len() > MOST_CACHED {
            known.clear();
        }
        known.insert((offense.print, defender.print), work_out(game, offense, defender.thing));
    }

    /// The damage to expect from an adjacent space, with the attacker's best weapon.
    pub(super) fn best_damage(&self, game: &Game, attacker: FigureId, target: Thing) -> f32 {
        let aims = game
            .weapons(attacker)
            .into_iter()
            .filter_map(|weapon| game.aim(attacker, weapon));
        let defender = Defender::new(game, target);
        let damages = aims.map(|aim| self.get(game, Offense::new(game, attacker, aim), defender).damage[1]);
        damages.fold(0.0, f32::max)
    }
}

fn work_out(game: &Game, Offense { attacker, aim, .. }: Offense, target: Thing) -> Vec<Forecast> {
    let (of_target, blocks) = game.foreseeable_bonuses(None, Some(target), None);
    let (of_attacker, _) = game.foreseeable_bonuses(Some(attacker), None, aim.weapon);
    let mut matchup = Matchup {
        attack: attack_dice(game, attacker, aim).to_vec(),
        defense: game.defense_dice(target).to_vec(),
        bonus: blocks,
        distance: (aim.range == Range::Ranged).then_some(0),
        ..Matchup::default()
    };
    for bonus in of_target.iter().chain(&of_attacker) {
        add(&mut matchup, bonus);
    }
    matchup.attack.truncate(MOST_DICE);
    matchup.defense.truncate(MOST_DICE);

    let dice = &game.mission().catalog.dice;
    let by_distance = matchup.odds_by_distance(dice, LONGEST_SHOT).unwrap_or_default();
    let most_damage = by_distance.first().map_or(4, |odds| odds.0.len().clamp(1, MOST_HEALTH));

    let mut forecast = Forecast::default();
    let mut by_health = Vec::new();
    for health in 1..=most_damage {
        for distance in 0..=usize::from(LONGEST_SHOT) {
            let chance = by_distance
                .get(distance)
                .map_or(1.0, |odds| odds.at_least(health) as f32);
            forecast.damage[distance] += chance;
            forecast.defeat[distance] = chance;
        }
        by_health.push(forecast);
    }
    by_health
}

fn add(matchup: &mut Matchup, bonus: &Bonus) {
    match *bonus {
        Bonus::Symbol(symbol, amount) => matchup.bonus += Symbols::of(symbol, amount),
        Bonus::Surge(ref surge) => matchup.surges.push((surge.cost, surge.tally)),
        Bonus::Dice(colour, count) => {
            let defends = colour.is_some_and(Colour::defends);
            let pool = if defends {
                &mut matchup.defense
            } else {
                &mut matchup.attack
            };
            let own_choice = [Colour::Blue, Colour::Red, Colour::Green].into_iter().cycle();
            pool.extend(own_choice.take(count.max(0) as usize).map(|any| colour.unwrap_or(any)));
        }
        Bonus::Cleave(_) | Bonus::Inflict(_) | Bonus::Stat(..) | Bonus::Keyword(_) | Bonus::Scaled(_) => {}
    }
}
