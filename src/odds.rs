//! Exact odds of an attack's damage. It counts rolls in whole numbers, and samples nothing.

use crate::model::{Colour, Dice, FACES, Symbol, Symbols};
use foldhash::{HashMap, HashMapExt};
use smallvec::SmallVec;

/// Past this many different states of the dice, an answer would take too long and too much memory.
const MOST_STATES: usize = 2_000_000;
/// What a surge can buy that bears on the damage, and whether more of it is better.
const SURGE_GAINS: [(Symbol, bool); 5] = [
    (Symbol::Damage, true),
    (Symbol::Accuracy, true),
    (Symbol::Pierce, true),
    (Symbol::Block, false),
    (Symbol::Dodge, false),
];

/// An attack before its dice are rolled. It has at most [`crate::limits::DICE`] of each kind of die.
#[derive(Clone, Debug, Default)]
pub(crate) struct Matchup {
    pub attack: Vec<Colour>,
    pub defense: Vec<Colour>,
    /// The symbols that are added to the roll, for both sides together.
    pub bonus: Symbols,
    /// Each ability's cost and gain. Each is bought once at most.
    pub surges: Vec<(i16, Symbols)>,
    /// The distance to the target, or `None` for a melee attack.
    pub distance: Option<u16>,
    /// Attack dice that may be rolled again: one at a time, with every die in view, and none twice.
    pub rerolls: u8,
}

/// The chance of each amount of damage, from none. A miss deals none.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Odds(pub Vec<f64>);

impl Odds {
    fn of_counts(by_damage: &[u128]) -> Self {
        let all = by_damage.iter().sum::<u128>() as f64;
        Self(by_damage.iter().map(|&count| count as f64 / all).collect())
    }

    pub(crate) fn mean(&self) -> f64 {
        self.0
            .iter()
            .enumerate()
            .map(|(damage, chance)| damage as f64 * chance)
            .sum()
    }

    pub(crate) fn at_least(&self, damage: usize) -> f64 {
        self.0.iter().skip(damage).sum()
    }
}

/// The dice as they lie.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Roll {
    total: Symbols,
    /// The colour and face of each die that may yet be rolled again, in order.
    rerollable: SmallVec<[(Colour, u8); 8]>,
    rerolls: u8,
}

/// Each roll, and the number of ways to it.
type Ways = HashMap<Roll, u128>;

impl Matchup {
    /// The odds when surges and rerolls are spent for the most damage on average. Returns `None` if there are too many
    /// cases to count.
    pub(crate) fn odds(&self, dice: &Dice) -> Option<Odds> {
        let rerolls = self.rerolls.min(self.attack.len() as u8);

        let mut solver = Solver {
            dice,
            distance: self.distance,
            enough_accuracy: self.enough_accuracy(rerolls),
            buys: buys(&self.surges),
            worth: HashMap::new(),
        };

        let mut rolls = solver.throw(self.bonus, &[&self.attack[..], &self.defense].concat(), rerolls)?;
        // Each further reroll multiplies the states, so there is no sense in starting.
        if rerolls > 1 && rolls.len() > MOST_STATES / 16 {
            return None;
        }

        let mut counts: Vec<u128> = Vec::new();
        while !rolls.is_empty() {
            let mut next = Ways::new();
            for (roll, ways) in &rolls {
                if let (_, Some(die)) = solver.best(roll)? {
                    let (rest, colour) = solver.pick_up(roll, die);
                    solver.add_die(&mut next, &rest, *ways, colour, false)?;
                } else {
                    count(
                        &mut counts,
                        solver.damage(roll.total),
                        ways * (FACES as u128).pow(roll.rerolls.into()),
                    );
                }
            }
            rolls = next;
        }
        Some(Odds::of_counts(&counts))
    }

    /// The accuracy beyond which more makes no difference.
    fn enough_accuracy(&self, rerolls: u8) -> i16 {
        // Accuracy to spare can be ignored only if nothing will take any away.
        let only_grows = rerolls == 0 && self.surges.iter().all(|(_, gain)| gain[Symbol::Accuracy] >= 0);
        match i16::try_from(self.distance.unwrap_or(0)) {
            Ok(distance) if only_grows => distance.max(1),
            _ => i16::MAX,
        }
    }

    /// The odds at every distance up to `longest`, from one count of the rolls. It leaves rerolls out.
    pub(crate) fn odds_by_distance(&self, dice: &Dice, longest: u16) -> Option<Vec<Odds>> {
        let solver = Solver {
            dice,
            distance: None,
            enough_accuracy: i16::MAX,
            buys: buys(&self.surges),
            worth: HashMap::new(),
        };

        let attacks = solver.throw(self.bonus, &self.attack, 0)?;
        let defenses = solver.throw(Symbols::default(), &self.defense, 0)?;
        let longest = usize::from(longest);

        // `best` is one roll's most damage, by the accuracy that it reaches. `counts` is by distance, then damage.
        let mut best = vec![0; longest + 1];
        let mut counts = vec![Vec::new(); longest + 1];
        for ((attack, ways), (defense, other_ways)) in attacks.iter().flat_map(|a| defenses.iter().map(move |d| (a, d)))
        {
            let mut total = attack.total;
            total += defense.total;
            for spent in solver.spendings(total) {
                let reach = self
                    .distance
                    .map_or(longest, |_| longest.min(spent.net(Symbol::Accuracy) as usize));
                best[reach] = spent.damage(None).max(best[reach]);
            }
            let mut damage = 0;
            for (best, counts) in best.iter_mut().zip(&mut counts).rev() {
                damage = damage.max(std::mem::take(best));
                count(counts, damage, ways * other_ways);
            }
        }
        Some(counts.iter().map(|counts| Odds::of_counts(counts)).collect())
    }
}

/// Adds `ways` to the count for this amount of damage.
#[inline]
fn count(by_damage: &mut Vec<u128>, damage: i16, ways: u128) {
    if by_damage.len() <= damage as usize {
        by_damage.resize(damage as usize + 1, 0);
    }
    by_damage[damage as usize] += ways;
}

/// Every set of surge abilities that no other beats for its cost, cheapest first.
fn buys(surges: &[(i16, Symbols)]) -> Vec<(i16, Symbols)> {
    let as_good = |a: &Symbols, b: &Symbols| {
        SURGE_GAINS
            .iter()
            .all(|&(s, more)| if more { a[s] >= b[s] } else { a[s] <= b[s] })
    };
    let mut buys = vec![(0_i16, Symbols::default())];

    for &(cost, gain) in surges {
        let mut all = buys.clone();
        all.extend(buys.drain(..).map(|(spent, mut total)| {
            total += gain;
            (spent.saturating_add(cost), total)
        }));
        all.sort_unstable_by_key(|&(cost, gain)| (cost, std::cmp::Reverse(gain)));
        for (cost, gain) in all {
            if !buys.iter().any(|(_, cheaper)| as_good(cheaper, &gain)) {
                buys.push((cost, gain));
            }
        }
    }
    buys
}

/// Works out the best use of surges and rerolls for each roll of one matchup.
struct Solver<'a> {
    dice: &'a Dice,
    distance: Option<u16>,
    /// Rolls that differ only in accuracy beyond this are counted as one.
    enough_accuracy: i16,
    /// The cost and the gain of each set of surge abilities that is worth buying, cheapest first.
    buys: Vec<(i16, Symbols)>,
    /// The worth of rolling one more die onto a roll.
    worth: HashMap<(Roll, Colour), u64>,
}

impl Solver<'_> {
    /// What each worthwhile way to spend the surges makes of a total.
    fn spendings(&self, total: Symbols) -> impl Iterator<Item = Symbols> {
        let affordable = self
            .buys
            .iter()
            .take_while(move |(cost, _)| *cost <= total.spendable_surges());
        affordable.map(move |&(_, mut gain)| {
            gain += total;
            gain
        })
    }

    fn damage(&self, total: Symbols) -> i16 {
        self.spendings(total)
            .map(|spent| spent.damage(self.distance))
            .max()
            .unwrap_or(0)
    }

    /// Every way that the dice can fall. Returns `None` if there are too many.
    fn throw(&self, bonus: Symbols, colours: &[Colour], rerolls: u8) -> Option<Ways> {
        let no_dice = Roll {
            total: bonus,
            rerollable: SmallVec::new(),
            rerolls,
        };
        let mut rolls = Ways::from_iter([(no_dice, 1)]);

        for &colour in colours {
            let mut next = Ways::with_capacity(3 * rolls.len());
            for (roll, ways) in &rolls {
                self.add_die(&mut next, roll, *ways, colour, rerolls > 0 && !colour.defends())?;
            }
            rolls = next;
        }
        Some(rolls)
    }

    /// Adds to `rolls` each outcome of one more die on `roll`. Returns `None` if there are then too many.
    fn add_die(&self, rolls: &mut Ways, roll: &Roll, ways: u128, colour: Colour, rerollable: bool) -> Option<()> {
        let faces = self.dice.faces(colour);
        for face in faces {
            let mut next = roll.clone();
            next.total += *face;
            let spare = next.total[Symbol::Accuracy].saturating_sub(self.enough_accuracy).max(0);
            next.total += Symbols::of(Symbol::Accuracy, -spare);
            if rerollable {
                // Faces that show the same go by one number, so that their rolls merge.
                let die = (colour, faces.iter().take_while(|other| *other != face).count() as u8);
                next.rerollable
                    .insert(next.rerollable.partition_point(|&other| other < die), die);
            }
            *rolls.entry(next).or_default() += ways;
        }
        (rolls.len() <= MOST_STATES).then_some(())
    }

    /// The roll without one of its dice.
    fn pick_up(&self, roll: &Roll, die: usize) -> (Roll, Colour) {
        let (colour, face) = roll.rerollable[die];
        let mut rest = Roll {
            total: roll.total,
            rerollable: SmallVec::new(),
            rerolls: roll.rerolls - 1,
        };

        rest.total -= self.dice.faces(colour)[usize::from(face)];
        if rest.rerolls > 0 {
            rest.rerollable.clone_from(&roll.rerollable);
            rest.rerollable.remove(die);
        }
        (rest, colour)
    }

    /// The die to roll again, if any, and the roll's worth: its mean damage, times six for each reroll left.
    fn best(&mut self, roll: &Roll) -> Option<(u64, Option<usize>)> {
        let mut best = (
            self.damage(roll.total) as u64 * (FACES as u64).pow(roll.rerolls.into()),
            None,
        );

        for die in 0..roll.rerollable.len() {
            let worth = self.worth_of(self.pick_up(roll, die))?;
            if worth > best.0 {
                best = (worth, Some(die));
            }
        }
        Some(best)
    }

    fn worth_of(&mut self, key: (Roll, Colour)) -> Option<u64> {
        if let Some(&known) = self.worth.get(&key) {
            return Some(known);
        }

        let mut worth = 0;
        for face in self.dice.faces(key.1) {
            let mut next = key.0.clone();
            next.total += *face;
            worth += self.best(&next)?.0;
        }

        self.worth.insert(key, worth);
        (self.worth.len() <= MOST_STATES).then_some(worth)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::compile::Library;
    use Colour::{Black, Blue, Green, Red, White, Yellow};

    fn odds(matchup: &Matchup) -> Odds {
        matchup.odds(&Library::stock().catalog.dice).unwrap()
    }

    #[test]
    fn melee_ignores_accuracy() {
        let mut bonus = Symbols::of(Symbol::Pierce, 1);
        bonus[Symbol::Accuracy] = -2;

        let melee = Matchup {
            attack: vec![Red, Yellow],
            defense: vec![Black],
            bonus,
            ..Matchup::default()
        };

        assert!((odds(&melee).0[0] - 5.0 / 72.0).abs() < 1e-12);
        assert!(
            odds(&Matchup {
                distance: Some(1),
                ..melee
            })
            .0[0]
                > 0.5
        );
    }

    #[test]
    fn all_distances_at_once_are_as_each_alone() {
        let surges = vec![
            (1, Symbols::of(Symbol::Accuracy, 2)),
            (1, Symbols::of(Symbol::Damage, 2)),
        ];
        let attack = vec![Blue, Green, Yellow];
        let defense = vec![Black, White];
        let bonus = Symbols::of(Symbol::Accuracy, -1);

        for distance in [Some(0), None] {
            let attack = attack.clone();
            let defense = defense.clone();
            let surges = surges.clone();
            let matchup = Matchup {
                attack,
                defense,
                bonus,
                surges,
                distance,
                rerolls: 0,
            };

            let alone = |far| {
                odds(&Matchup {
                    distance: distance.map(|_| far),
                    ..matchup.clone()
                })
            };

            let at_once = matchup.odds_by_distance(&Library::stock().catalog.dice, 12).unwrap();
            assert_eq!(at_once, (0..=12).map(alone).collect::<Vec<_>>());
        }
    }

    /// Tries every set of surge abilities and every order of rerolls.
    fn mean_by_brute_force(matchup: &Matchup, lying: &[(Colour, Symbols, bool)], rerolls: u8) -> f64 {
        let library = Library::stock();
        let with = |others: &[(Colour, Symbols, bool)], colour, rerollable, rerolls| {
            let mean = |&face| mean_by_brute_force(matchup, &[others, &[(colour, face, rerollable)]].concat(), rerolls);
            library.catalog.dice.faces(colour).iter().map(mean).sum::<f64>() / 6.0
        };
        if let Some(&colour) = matchup.attack.iter().chain(&matchup.defense).nth(lying.len()) {
            return with(lying, colour, !colour.defends(), rerolls);
        }

        let spend = |set: usize| {
            let mut total = matchup.bonus;
            for die in lying {
                total += die.1;
            }
            let mut left = total.spendable_surges();
            for (_, &(cost, gain)) in matchup.surges.iter().enumerate().filter(|(n, _)| set >> n & 1 == 1) {
                left -= cost;
                total += gain;
            }
            if left < 0 {
                0.0
            } else {
                f64::from(total.damage(matchup.distance))
            }
        };

        let again = (0..lying.len()).filter(|&n| rerolls > 0 && lying[n].2);
        let again = again.map(|n| with(&[&lying[..n], &lying[n + 1..]].concat(), lying[n].0, false, rerolls - 1));
        (0..1 << matchup.surges.len())
            .map(spend)
            .chain(again)
            .fold(0.0, f64::max)
    }

    #[test]
    fn the_mean_is_that_of_a_brute_force() {
        let gains = [
            (1, Symbol::Accuracy, 2),
            (2, Symbol::Damage, 3),
            (1, Symbol::Pierce, 2),
            (1, Symbol::Dodge, -1),
        ];

        let surges: Vec<_> = gains
            .iter()
            .map(|&(cost, symbol, amount)| (cost, Symbols::of(symbol, amount)))
            .collect();

        for (attack, defense, rerolls) in [
            (vec![Blue, Green, Yellow], vec![Black, White], 0),
            (vec![Blue, Yellow, Yellow], vec![White], 1),
            (vec![Green, Yellow], vec![Black], 2),
            (vec![Blue], vec![], 3),
        ] {
            let surges = surges.clone();
            let matchup = Matchup {
                attack,
                defense,
                surges,
                distance: Some(4),
                rerolls,
                ..Matchup::default()
            };
            let exact = odds(&matchup).mean();
            let brute = mean_by_brute_force(&matchup, &[], rerolls);
            assert!((exact - brute).abs() < 1e-9, "{exact} against {brute} for {matchup:?}");
        }
    }
}
