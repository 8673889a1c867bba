//! The settings of a dial that is a number.

use super::amount::Amount;
use super::{Ladder, Setting};
use crate::limits;
use crate::model::Side;
use std::ops::RangeInclusive;

/// A small number is moved by these steps, and a large one by these ratios.
const STEPS: [i32; 8] = [1, 2, 3, 4, 5, 6, 8, 12];
const RATIOS: [f64; 14] = [
    0.1, 0.17, 0.25, 0.35, 0.45, 0.55, 0.67, 0.8, 1.25, 1.5, 1.75, 2.0, 2.5, 3.0,
];
const MOST_SETTINGS: usize = 9;
/// Any edit at all has this size, so that one change beats two that come to as much.
const SIZE_OF_AN_EDIT: f64 = 0.1;
/// The size of the probe of a number that is not unusual.
const SMALL_EDIT: f64 = 0.3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// The round limit, or what a countdown runs to.
    Clock,
    Threat,
    /// The threat that an option or a rule costs.
    Price,
    Health,
    /// A bonus to Health.
    ExtraHealth,
    Successes,
    /// A number that an ending waits for.
    Count,
    OpenGroups,
    WaveCost,
    Damage,
    /// The spaces that a rule moves something.
    Distance,
}

impl Kind {
    /// The least that the number may be, and the most that it is raised to unless it is already large.
    fn bounds(self) -> (i32, i32) {
        match self {
            Self::Clock => (1, 10),
            Self::Threat | Self::Price => (0, limits::THREAT),
            Self::Health => (1, 30),
            Self::ExtraHealth | Self::WaveCost => (1, 16),
            Self::Successes | Self::Count | Self::Distance => (1, 8),
            Self::OpenGroups => (0, 6),
            Self::Damage => (1, 6),
        }
    }

    /// What missions usually have. Only the clock's range is counted from published missions; the rest are judgement.
    fn usual(self, level: i32) -> RangeInclusive<i32> {
        match self {
            Self::Clock => 6..=7,
            Self::Threat => 1..=2 * level,
            Self::Health => 4..=12,
            Self::Price | Self::ExtraHealth => 1..=6,
            Self::Successes | Self::Damage => 1..=3,
            Self::Count => 1..=5,
            Self::OpenGroups | Self::Distance => 2..=4,
            Self::WaveCost => 5..=10,
        }
    }

    /// The side that a larger number helps. Health and the clock may serve either side.
    fn raising_helps(self) -> Option<Side> {
        match self {
            Self::Threat | Self::OpenGroups | Self::WaveCost | Self::Successes => Some(Side::Imperial),
            Self::Price => Some(Side::Rebel),
            Self::Clock | Self::Health | Self::ExtraHealth | Self::Count | Self::Damage | Self::Distance => None,
        }
    }

    fn fault(self, subject: &str, is_too_low: bool) -> String {
        let either = |low: &'static str, high: &'static str| if is_too_low { low } else { high };
        let (many, much) = (either("few", "many"), either("little", "much"));
        match self {
            Self::Clock => format!("the clock is too {}", either("short", "long")),
            Self::Threat => format!("the Empire gets too {much} threat from {subject}"),
            Self::Price => format!("{subject} costs too {much} threat"),
            Self::Health | Self::ExtraHealth => format!("{subject} has too {much} Health"),
            Self::Successes => format!("{subject} takes too {many} successes"),
            Self::Count => format!("the count that {subject} waits for is too {}", either("low", "high")),
            Self::OpenGroups => format!("the Empire has too {many} open groups"),
            Self::WaveCost => format!("the waves are too {}", either("small", "large")),
            Self::Damage => format!("{subject} deals too {much} damage"),
            Self::Distance => format!("{subject} moves things too {many} spaces"),
        }
    }
}

pub(super) struct Dial {
    pub kind: Kind,
    pub amount: Amount,
    /// What the number belongs to, in words.
    pub subject: String,
}

impl Dial {
    /// The ladder up and the ladder down, if there is room for each.
    pub(super) fn ladders(&self, levels: &RangeInclusive<i32>) -> Vec<Ladder> {
        let level = i32::midpoint(*levels.start(), *levels.end());
        let now = self.amount.at(level);
        if !(0..=limits::STAT).contains(&now) {
            return Vec::new();
        }

        let others = self.other_amounts(level, levels);
        let up = others.iter().filter(|amount| amount.at(level) > now);
        let down = others.iter().rev().filter(|amount| amount.at(level) < now);
        let ladders = [(up.collect(), true), (down.collect(), false)].into_iter();
        ladders
            .filter_map(|(amounts, is_up)| self.ladder(thinned(amounts), is_up, level))
            .collect()
    }

    /// The amounts that could stand in this one's place, from the least to the most at this level.
    fn other_amounts(&self, level: i32, levels: &RangeInclusive<i32>) -> Vec<Amount> {
        let now = self.amount.at(level);
        // Of two that come to the same, the first is kept, and a multiplier keeps the mission's way of scaling.
        let mut amounts: Vec<Amount> = (-8..=3).filter_map(|more| self.amount.scaled(more)).collect();
        for step in STEPS {
            amounts.extend([self.amount.plus(step), self.amount.plus(-step)]);
        }
        for ratio in RATIOS {
            amounts.push(self.amount.plus((f64::from(now) * ratio).round() as i32 - now));
        }

        let (least, most) = self.kind.bounds();
        let most = match self.kind {
            Kind::Threat | Kind::Price => most.max(now),
            Kind::Clock => most.max(now + 3),
            _ => most.max(2 * now),
        };
        let corners = [*levels.start(), *levels.end()]
            .map(|level| [(level, 2), (level, 4)])
            .concat();
        amounts.retain(|amount| {
            let is_enough = |&(level, heroes): &(i32, i32)| amount.with_heroes(level, heroes) >= least;
            corners.iter().all(is_enough) && amount.at(level) <= most
        });
        amounts.sort_by_key(|amount| amount.at(level));
        amounts.dedup_by_key(|amount| amount.at(level));
        amounts
    }

    fn ladder(&self, amounts: Vec<&Amount>, is_up: bool, level: i32) -> Option<Ladder> {
        let last = amounts.len().checked_sub(1)?;
        let now = self.amount.at(level);
        let settings: Vec<Setting> = amounts.iter().map(|amount| self.setting(amount, level)).collect();

        let usual = self.kind.usual(level);
        let is_short_of_usual = |number: i32| {
            if is_up {
                number < *usual.start()
            } else {
                number > *usual.end()
            }
        };
        let probe = if is_short_of_usual(now) {
            let reaching = amounts.iter().position(|amount| !is_short_of_usual(amount.at(level)));
            reaching.unwrap_or(last)
        } else {
            settings.iter().rposition(|it| it.size <= SMALL_EDIT).unwrap_or(0)
        };

        let helped = self.kind.raising_helps();
        Some(Ladder {
            settings,
            probe,
            helps: helped.map(|side| if is_up { side } else { side.rival() }),
            is_clock: self.kind == Kind::Clock,
            fault: self.kind.fault(&self.subject, is_up),
        })
    }

    fn setting(&self, amount: &Amount, level: i32) -> Setting {
        // The size goes by ratio. The offset keeps a step from 1 to 2 from counting as much as one from 10 to 20.
        let [old, new] = [&self.amount, amount].map(|it| f64::from(it.at(level) + 2));
        let weight = if self.kind == Kind::Clock { 2.0 } else { 1.0 };
        let sign = if self.kind == Kind::ExtraHealth { "+" } else { "" };
        Setting {
            span: self.amount.span,
            text: format!("{sign}{}", amount.text()),
            size: SIZE_OF_AN_EDIT + weight * (new - old).abs() / (new * old).sqrt(),
        }
    }
}

/// At most [`MOST_SETTINGS`] of the amounts, evenly spread, with the first and the last.
fn thinned(amounts: Vec<&Amount>) -> Vec<&Amount> {
    if amounts.len() <= MOST_SETTINGS {
        return amounts;
    }
    let spread = |index: usize| amounts[index * (amounts.len() - 1) / (MOST_SETTINGS - 1)];
    (0..MOST_SETTINGS).map(spread).collect()
}
