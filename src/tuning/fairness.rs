//! For whom a mission is fair: the win rate by size of party, by threat level and by hero.

use super::games::Record;
use super::rates::{self, Score, rounded};
use crate::balance::WinRate;
use crate::model::{CardId, Mission};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// The Rebels' win rates, in percent, that count as fair.
pub(crate) const FAIR: RangeInclusive<f64> = 40.0..=60.0;

/// The games of one size of party, or at one threat level.
pub(super) struct Slice {
    pub key: i32,
    pub score: Score,
    /// Whether its rate is unfair, and so far from that of the other games that it needs telling.
    pub stands_out: bool,
}

/// What having one hero along is worth.
#[derive(serde::Serialize)]
pub(super) struct HeroEffect {
    pub name: String,
    pub games: usize,
    /// The points by which parties with the hero beat those of the same size and level without.
    pub points: f64,
    #[serde(skip)]
    pub stands_out: bool,
}

pub(super) struct Fairness {
    pub rate: WinRate,
    pub score: Score,
    pub parties: usize,
    pub sizes: Vec<Slice>,
    pub levels: Vec<Slice>,
    /// The scores by size of party and threat level.
    pub cells: BTreeMap<(i32, i32), Score>,
    /// The heroes, from the most helpful to the least.
    pub heroes: Vec<HeroEffect>,
}

fn size(record: &Record) -> i32 {
    record.heroes.len() as i32
}

impl Fairness {
    pub(super) fn new(mission: &Mission, records: &[Record]) -> Self {
        Self {
            rate: rates::across_parties(records),
            score: Score::of(records),
            parties: rates::scores_by(records, |record| record.heroes.clone()).len(),
            sizes: slices(records, size),
            levels: slices(records, |record| record.deal.level),
            cells: rates::scores_by(records, |record| (size(record), record.deal.level)),
            heroes: hero_effects(mission, records),
        }
    }
}

fn slices(records: &[Record], key: impl Fn(&Record) -> i32) -> Vec<Slice> {
    let all = Score::of(records);
    let slice = |(key, score): (i32, Score)| {
        let others = Score {
            wins: all.wins - score.wins,
            games: all.games - score.games,
        };
        let (own, rest) = (score.rate(), others.rate());
        let is_apart = own.high < rest.low || rest.high < own.low;
        Slice {
            key,
            score,
            stands_out: is_apart && (own.percent - rest.percent).abs() >= 12.0 && !FAIR.contains(&own.percent),
        }
    };
    rates::scores_by(records, key).into_iter().map(slice).collect()
}

fn hero_effects(mission: &Mission, records: &[Record]) -> Vec<HeroEffect> {
    let mut heroes: Vec<CardId> = records.iter().flat_map(|record| record.heroes.clone()).collect();
    heroes.sort_unstable();
    heroes.dedup();

    let effects = heroes.into_iter().filter_map(|id| hero_effect(mission, id, records));
    let mut effects: Vec<HeroEffect> = effects.collect();
    effects.sort_by(|a, b| b.points.total_cmp(&a.points));
    effects
}

/// Compares like with like, since a hero is more often in a large party. Returns `None` for a hero who is in them all.
fn hero_effect(mission: &Mission, hero: CardId, records: &[Record]) -> Option<HeroEffect> {
    let key = |record: &Record| (size(record), record.deal.level, record.heroes.contains(&hero));
    let cells = rates::scores_by(records, key);

    let (mut total, mut weights) = (0.0_f64, 0.0_f64);
    for (&(size, level, has_hero), with) in &cells {
        if has_hero && let Some(without) = cells.get(&(size, level, false)) {
            let weight = with.games as f64 * without.games as f64 / (with.games + without.games) as f64;
            total += weight * (with.percent() - without.percent());
            weights += weight;
        }
    }
    if weights <= 0.0 {
        return None;
    }

    let points = total / weights;
    // Many heroes are compared, so one must be three standard errors out, at the most that a game can vary.
    let luck = 3.0 * 50.0 / weights.sqrt();
    Some(HeroEffect {
        name: mission.card(hero).name.clone(),
        games: records.iter().filter(|record| record.heroes.contains(&hero)).count(),
        points: rounded(points),
        stands_out: points.abs() >= luck.max(10.0),
    })
}
