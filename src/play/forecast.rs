//! The exact odds of an attack that is on offer.

use crate::engine::{Choice, Game, Question, Report};
use crate::model::{Bonus, Colour, Range, Symbols};
use crate::narration::names;
use crate::odds::Matchup;
use crate::{limits, words};

pub(crate) struct Forecast {
    /// The target's name and the Health that it has left.
    pub target: String,
    /// The dice and the distance.
    pub terms: String,
    /// The mean damage, and the chance of a defeat.
    pub summary: String,
    /// The chance of at least so much damage, from 1 to the Health that is left.
    pub at_least: Vec<f64>,
}

pub(crate) const CAVEAT: &str = "Surges go to damage. Rerolls and other abilities are not counted.";

/// The colours that stand in for dice that the attacker will pick later. [`Forecast::terms`] shows which were assumed.
const ASSUMED_DICE: [Colour; 3] = [Colour::Blue, Colour::Red, Colour::Green];

/// Writes a chance as a percentage: never 0% for what can happen, nor 100% for what may not.
pub(crate) fn percent(chance: f64) -> String {
    match chance * 100.0 {
        value if value > 1e-9 && value < 0.5 => "<1%".to_owned(),
        value if (99.5..100.0 - 1e-9).contains(&value) => ">99%".to_owned(),
        value => format!("{:.0}%", value.abs()),
    }
}

/// Returns `None` if the choice is not an attack, or has too many cases to count.
pub(crate) fn forecast(game: &Game, choice: Choice) -> Option<Forecast> {
    let Choice::Attack { target, .. } = choice else {
        return None;
    };
    let matchup = matchup(game, choice)?;
    let odds = matchup.odds(&game.mission().catalog.dice)?;
    let health = usize::from(game.health_left(target)?.max(1).unsigned_abs());

    let range = match matchup.distance {
        Some(distance) => format!("distance {distance}"),
        None => "melee".to_owned(),
    };
    let most_damage = odds.0.len().saturating_sub(1).min(health);
    Some(Forecast {
        target: format!("{}, {health} health", words::capitalised(&names::thing(game, target))),
        terms: format!(
            "{} v {}, {range}",
            dice_words(&matchup.attack),
            dice_words(&matchup.defense)
        ),
        summary: format!(
            "{:.1} damage, {} to defeat",
            odds.mean(),
            percent(odds.at_least(health))
        ),
        at_least: (1..=most_damage).map(|damage| odds.at_least(damage)).collect(),
    })
}

fn dice_words(pool: &[Colour]) -> String {
    if pool.is_empty() {
        "no dice".to_owned()
    } else {
        words::joined(pool, " ")
    }
}

fn matchup(game: &Game, choice: Choice) -> Option<Matchup> {
    let Choice::Attack { target, weapon } = choice else {
        return None;
    };
    let question = game.decision()?.question;
    let (Question::Turn(attacker) | Question::Target(attacker)) = question else {
        return None;
    };

    let (bonuses, blocks) = game.foreseeable_bonuses(Some(attacker), Some(target), weapon);
    let mut matchup = Matchup {
        bonus: blocks,
        ..Matchup::default()
    };
    let mut pool = game
        .arms(attacker, weapon)
        .map(|arms| arms.dice.clone())
        .unwrap_or_default();
    pool.extend(game.defense_dice(target));

    let mut dice_of_choice = 0;
    for bonus in bonuses {
        match *bonus {
            Bonus::Symbol(symbol, amount) => matchup.bonus += Symbols::of(symbol, amount),
            Bonus::Surge(ref surge) => matchup.surges.push((surge.cost, surge.tally)),
            Bonus::Dice(None, count) => dice_of_choice += count.max(0) as usize,
            Bonus::Dice(Some(colour), count) => add_dice(&mut pool, colour, count.into()),
            _ => {}
        }
    }
    pool.extend(ASSUMED_DICE.into_iter().cycle().take(dice_of_choice));

    if matches!(question, Question::Target(_)) {
        let attack = try_out(game, choice)?;
        matchup.distance = attack.distance;
        pool = attack.dice.unwrap_or(pool);
    } else {
        let aim = game.aim(attacker, weapon)?;
        let distance = game.shot(attacker, target, aim).ok()?.distance;
        matchup.distance = (aim.range == Range::Ranged).then_some(distance);
    }

    (matchup.defense, matchup.attack) = pool.into_iter().partition(|colour| colour.defends());
    (matchup.attack.len().max(matchup.defense.len()) <= limits::DICE).then_some(matchup)
}

/// Adds dice of one colour to a pool. A count below zero takes dice away.
fn add_dice(pool: &mut Vec<Colour>, colour: Colour, count: i32) {
    pool.extend((0..count).map(|_| colour));
    for _ in count..0 {
        if let Some(index) = pool.iter().position(|&die| die == colour) {
            pool.remove(index);
        }
    }
}

struct DeclaredAttack {
    distance: Option<u16>,
    /// The dice that were rolled, or `None` if a question comes before the roll.
    dice: Option<Vec<Colour>>,
}

/// An effect that orders an attack may change its dice and range, so those are read off a copy of the game. The faces
/// that come up there are not looked at.
fn try_out(game: &Game, choice: Choice) -> Option<DeclaredAttack> {
    let mut trial = game.clone();
    trial.apply(choice).ok()?;
    let reports = trial.take_reports();

    let distance = reports.iter().find_map(|report| match report {
        Report::Attacks { distance, .. } => Some(*distance),
        _ => None,
    })?;
    let dice = reports.iter().find_map(|report| match report {
        Report::Rolled(faces) => Some(faces.iter().map(|face| face.colour).collect()),
        _ => None,
    });
    Some(DeclaredAttack { distance, dice })
}
