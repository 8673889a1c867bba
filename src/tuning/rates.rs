//! Win rates and differences between them, with intervals that are honest about what was sampled.

use super::games::Record;
use crate::balance::WinRate;
use std::collections::BTreeMap;

/// 95% of a normal distribution lies within this many standard deviations of its mean.
const Z: f64 = 1.959_964;

pub(super) fn percent(part: usize, whole: usize) -> f64 {
    rounded(100.0 * part as f64 / whole.max(1) as f64)
}

pub(super) fn rounded(number: f64) -> f64 {
    // Adding zero turns a negative zero into a plain one.
    (number * 100.0).round() / 100.0 + 0.0
}

/// How often the Rebels won some games.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Score {
    pub wins: usize,
    pub games: usize,
}

impl Score {
    pub(super) fn of<'r>(records: impl IntoIterator<Item = &'r Record>) -> Self {
        let mut score = Self::default();
        for record in records {
            score.add(record);
        }
        score
    }

    pub(super) fn add(&mut self, record: &Record) {
        self.wins += usize::from(record.is_won());
        self.games += 1;
    }

    pub(super) fn percent(self) -> f64 {
        percent(self.wins, self.games)
    }

    /// The rate, with the interval for the luck of the draw.
    pub(super) fn rate(self) -> WinRate {
        WinRate::new(self.wins as u64, self.games as u64)
    }
}

pub(super) fn scores_by<K: Ord>(records: &[Record], key: impl Fn(&Record) -> K) -> BTreeMap<K, Score> {
    let mut scores: BTreeMap<K, Score> = BTreeMap::new();
    for record in records {
        scores.entry(key(record)).or_default().add(record);
    }
    scores
}

/// The rate over all the games. The games of one party count as one cluster, so the more that parties differ, the wider
/// the interval is.
pub(super) fn across_parties(records: &[Record]) -> WinRate {
    let all = Score::of(records);
    let by_luck = all.rate();
    let parties = scores_by(records, |record| record.heroes.clone());
    if parties.len() < 2 {
        return by_luck;
    }

    let share = all.wins as f64 / all.games as f64;
    let surplus = |party: &Score| party.wins as f64 - share * party.games as f64;
    let squares: f64 = parties.values().map(|party| surplus(party) * surplus(party)).sum();
    let count = parties.len() as f64;
    let margin = 100.0 * Z * (squares * count / (count - 1.0)).sqrt() / all.games as f64;
    WinRate {
        percent: by_luck.percent,
        low: rounded((by_luck.percent - margin).clamp(0.0, by_luck.low)),
        high: rounded((by_luck.percent + margin).clamp(by_luck.high, 100.0)),
    }
}

/// How many points more often the Rebels win in one set of games than in another, with the 95% interval.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub(super) struct Difference {
    pub points: f64,
    pub low: f64,
    pub high: f64,
}

impl Difference {
    /// Compares games in pairs. Each pair is a seed, whether the Rebels won before, and whether they won after.
    ///
    /// If nothing has changed but the dice, each seed's net gain is as likely to be negative as positive. The interval
    /// comes from the spread that this gives, and is widened by one seed's gain because the total moves in steps.
    pub(super) fn paired(pairs: impl IntoIterator<Item = (u64, bool, bool)>) -> Self {
        let mut gains: BTreeMap<u64, f64> = BTreeMap::new();
        let mut games = 0.0_f64;
        for (seed, before, after) in pairs {
            *gains.entry(seed).or_default() += f64::from(i8::from(after) - i8::from(before));
            games += 1.0;
        }

        let total: f64 = gains.values().sum();
        let squares: f64 = gains.values().map(|gain| gain * gain).sum();
        let step = gains.values().fold(1.0, |most, gain| gain.abs().max(most));
        let margin = Z * squares.max(1.0).sqrt() + step;

        let points = |wins: f64| rounded((100.0 * wins / games.max(1.0)).clamp(-100.0, 100.0));
        Self {
            points: points(total),
            low: points(total - margin),
            high: points(total + margin),
        }
    }

    /// Compares the records of the same deals.
    pub(super) fn between<'r>(
        before: impl IntoIterator<Item = &'r Record>,
        after: impl IntoIterator<Item = &'r Record>,
    ) -> Self {
        let pairs = before.into_iter().zip(after);
        Self::paired(pairs.map(|(before, after)| (before.deal.seed, before.is_won(), after.is_won())))
    }

    /// Whether it is more than luck would give.
    pub(super) fn is_clear(self) -> bool {
        self.low > 0.0 || self.high < 0.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::random_below;
    use rand_core::SeedableRng;
    use rand_pcg::Pcg64Mcg;

    /// The share of 2,000 comparisons that find a difference. Each seed has `copies` games, which all go the same way.
    fn alarms(seeds: u64, copies: usize, before: usize, after: usize) -> f64 {
        let mut rng = Pcg64Mcg::seed_from_u64(seeds);
        let mut alarms = 0;
        for _ in 0..2000 {
            let mut pairs = Vec::new();
            for seed in 0..seeds {
                let [before, after] = [before, after].map(|chance| random_below(&mut rng, 100) < chance);
                pairs.extend(vec![(seed, before, after); copies]);
            }
            alarms += usize::from(Difference::paired(pairs).is_clear());
        }
        percent(alarms, 2000)
    }

    #[test]
    fn other_dice_alone_seldom_look_like_a_difference() {
        for (seeds, copies, chance) in [(5, 1, 50), (12, 5, 50), (40, 1, 5), (240, 1, 50), (60, 5, 20)] {
            let share = alarms(seeds, copies, chance, chance);
            assert!(share <= 5.0, "{share}% with {seeds} seeds at {chance}%");
        }
    }

    #[test]
    fn a_real_difference_is_found() {
        assert!(alarms(240, 1, 40, 60) > 95.0);
    }
}
