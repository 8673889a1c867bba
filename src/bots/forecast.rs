//! What an attack is worth, from its exact odds.

use crate::engine::{Aim, FigureId, Game, Thing};
use crate::ids::Bits;
use crate::model::{Bonus, Colour, ConditionId, Range, Tally};
use crate::odds::Matchup;
use foldhash::HashMap;
use foldhash::quality::FixedState;
use std::cell::OnceCell;
use std::hash::{BuildHasher, Hash, Hasher};
use std::rc::Rc;

/// No die reaches further, with any usual bonus.
pub(super) const LONGEST_SHOT: u16 = 15;
const MOST_CACHED: usize = 20_000;
/// What finishing a target off is worth on top of the damage, in damage.
const KILL: f32 = 2.5;

/// One attacker against one defender, at any distance.
pub(super) struct Forecast {
    matchup: Matchup,
    /// By distance, then by the Health that is left, from 1. The last serves for any more.
    worths: [OnceCell<Box<[f32]>>; LONGEST_SHOT as usize + 1],
}

#[derive(Default)]
pub(super) struct Forecasts {
    known: HashMap<u64, Rc<Forecast>>,
    /// Gathering the bonuses costs more than the look-up, and within an activation it is conditions that change them.
    recent: Vec<(Pairing, Rc<Forecast>)>,
}

/// Who attacks what, with what, and the conditions of both. A group's first figure stands for them all.
type Pairing = (Thing, FigureId, Aim, [Bits<ConditionId>; 2]);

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
        let mut key = FixedState::default().build_hasher();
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
            Rc::new(Forecast { matchup, worths: Default::default() })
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
    #[inline(always)]
    pub(super) fn worth(&self, game: &Game, distance: u16, health_left: i16) -> f32 {
        let distance = if self.matchup.distance.is_some() { distance } else { 0 };
        let Some(cell) = self.worths.get(usize::from(distance)) else { return 0.0 };
        let worths = cell.get_or_init(|| self.work_out(game, distance));
        worths[(health_left.max(1) as usize).min(worths.len()) - 1]
    }

    #[cold]
    fn work_out(&self, game: &Game, distance: u16) -> Box<[f32]> {
        let matchup = Matchup { distance: self.matchup.distance.map(|_| distance), ..self.matchup.clone() };
        let at_least: Vec<f32> = matchup
            .odds(&game.mission().catalog.dice)
            .map_or(vec![1.0; 4], |odds| (1..odds.0.len()).map(|damage| odds.at_least(damage) as f32).collect());
        let worths = at_least.into_iter().chain([0.0]).scan(0.0, |mean, chance| {
            *mean += chance;
            Some(*mean + KILL * chance)
        });
        worths.collect()
    }
}
