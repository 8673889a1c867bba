//! What an attack is worth, from its exact odds.

use crate::engine::{Aim, FigureId, Game, Thing};
use crate::ids::Bits;
use crate::model::{Bonus, Colour, ConditionId, Range, Tally};
use crate::odds::Matchup;
use std::cell::OnceCell;
use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

/// No die reaches further, with any usual bonus.
pub(super) const LONGEST_SHOT: u16 = 15;
const MOST_CACHED: usize = 20_000;
/// What finishing a target off is worth on top of the damage, in damage.
const KILL: f32 = 2.5;

/// One attacker against one defender, at any distance.
pub(super) struct Forecast {
    matchup: Matchup,
    /// By distance, then by amount: the chance of at least that much damage, from 1.
    tails: [OnceCell<Box<[f32]>>; LONGEST_SHOT as usize + 1],
}

#[derive(Default)]
pub(super) struct Forecasts {
    known: HashMap<u64, Rc<Forecast>, std::hash::BuildHasherDefault<Mixer>>,
    /// Gathering the bonuses costs more than the look-up, and within an activation it is conditions that change them.
    recent: Vec<(Pairing, Rc<Forecast>)>,
}

/// Who attacks what, with what, and the conditions of both. A group's first figure stands for them all.
type Pairing = (Thing, FigureId, Aim, [Bits<ConditionId>; 2]);

/// The keys are not an adversary's, and the standard hasher would cost more than the look-up.
#[derive(Default)]
pub(super) struct Mixer(u64);

impl Hasher for Mixer {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let word = chunk.iter().fold(1, |word, &byte| word << 8 ^ word >> 56 ^ u64::from(byte));
            self.0 = (self.0.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            self.0 ^= self.0 >> 29;
        }
    }
}

impl Forecasts {
    pub(super) fn forget_recent(&mut self) {
        self.recent.clear();
    }

    pub(super) fn get(&mut self, game: &Game, attacker: FigureId, target: Thing, aim: Aim) -> Rc<Forecast> {
        let conditions =
            [Some(attacker), target.figure()].map(|id| id.map_or(Bits::EMPTY, |id| game.figure(id).conditions));
        let first = |id: FigureId| game.group(game.figure(id).group).figures.first().copied().unwrap_or(id);
        let pairing = (target.figure().map_or(target, |id| first(id).into()), first(attacker), aim, conditions);
        if let Some((_, forecast)) = self.recent.iter().find(|recent| recent.0 == pairing) {
            return Rc::clone(forecast);
        }
        let forecast = self.look_up(game, attacker, target, aim);
        self.recent.push((pairing, Rc::clone(&forecast)));
        forecast
    }

    fn look_up(&mut self, game: &Game, attacker: FigureId, target: Thing, aim: Aim) -> Rc<Forecast> {
        let (bonuses, blocks) = game.foreseeable_bonuses(attacker, target, aim.weapon);
        let dice = game.arms(attacker, aim.weapon).map_or(&[][..], |arms| &arms.dice);
        // A bonus never moves, so its address says which it is.
        let mut key = Mixer::default();
        (dice.as_ptr(), game.defense_dice(target).as_ptr(), blocks, aim.range).hash(&mut key);
        bonuses.iter().for_each(|&bonus| std::ptr::from_ref(bonus).hash(&mut key));
        if self.known.len() > MOST_CACHED {
            self.known.clear();
        }
        let fresh = || {
            let distance = (aim.range == Range::Ranged).then_some(0);
            let mut matchup = Matchup {
                attack: dice.to_vec(),
                defense: game.defense_dice(target).to_vec(),
                bonus: blocks,
                distance,
                ..Matchup::default()
            };
            bonuses.iter().for_each(|bonus| add(&mut matchup, bonus));
            Rc::new(Forecast { matchup, tails: Default::default() })
        };
        Rc::clone(self.known.entry(key.finish()).or_insert_with(fresh))
    }
}

/// Larger pools take long to work out, and are worth attacking with anyway.
const MOST_DICE: usize = 5;

fn add(matchup: &mut Matchup, bonus: &Bonus) {
    match *bonus {
        Bonus::Symbol(symbol, amount) => matchup.bonus += Tally::of(symbol, amount),
        Bonus::Surge(ref surge) => matchup.surges.push((surge.cost, surge.tally)),
        Bonus::Dice(colour, count) => {
            let pool = if colour.is_some_and(Colour::defends) { &mut matchup.defense } else { &mut matchup.attack };
            pool.extend(
                [Colour::Blue, Colour::Red, Colour::Green]
                    .into_iter()
                    .cycle()
                    .take(count.max(0) as usize)
                    .map(|any| colour.unwrap_or(any)),
            );
        }
        _ => {}
    }
    matchup.attack.truncate(MOST_DICE);
    matchup.defense.truncate(MOST_DICE);
}

impl Forecast {
    /// The damage to expect, up to the Health that is left, and more for the chance of a defeat.
    #[inline]
    pub(super) fn worth(&self, game: &Game, distance: u16, health_left: i16) -> f32 {
        let distance = if self.matchup.distance.is_some() { distance } else { 0 };
        let Some(cell) = self.tails.get(usize::from(distance)) else { return 0.0 };
        let tail = cell.get_or_init(|| {
            let matchup = Matchup { distance: self.matchup.distance.map(|_| distance), ..self.matchup.clone() };
            matchup
                .odds(&game.mission().catalog.dice)
                .map_or([1.0; 4].into(), |odds| (1..odds.0.len()).map(|damage| odds.at_least(damage) as f32).collect())
        });
        let left = health_left.max(1) as usize;
        tail.iter().take(left).sum::<f32>() + KILL * tail.get(left - 1).unwrap_or(&0.0)
    }
}
