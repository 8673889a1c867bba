//! The exact odds of an attack that is on offer.

use crate::engine::{Aim, Choice, Game, Question, Report};
use crate::model::{Colour, Range};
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
    /// The abilities that are counted and those that are not. It is empty if none could act.
    pub abilities: String,
    /// The chance of at least so much damage, from 1 to the Health that is left.
    pub at_least: Vec<f64>,
}

pub(crate) const CAVEAT: &str = "Surges go to damage. Abilities that cost more than an exhaust are not counted.";

/// The colours that stand in for dice that the attacker will pick later. [`Forecast::terms`] shows which were assumed.
const ASSUMED_DICE: [Colour; 3] = [Colour::Blue, Colour::Red, Colour::Green];

const MOST_REROLLS: u8 = 2;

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
    let (mut matchup, mut abilities) = matchup(game, choice)?;
    let dice = &game.mission().catalog.dice;

    // Each reroll multiplies the cases, so fewer are counted where all would take too long.
    let wanted = matchup.rerolls.min(matchup.attack.len() as u8);
    matchup.rerolls = wanted.min(MOST_REROLLS);
    let mut odds = matchup.odds(dice);
    while odds.is_none() && matchup.rerolls > 0 {
        matchup.rerolls -= 1;
        odds = matchup.odds(dice);
    }
    let odds = odds?;
    if matchup.rerolls < wanted {
        abilities.push(format!("The odds count {}.", words::count(matchup.rerolls, "reroll")));
    }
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
        abilities: abilities.join(" "),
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

/// The attack's dice and bonuses, and sentences that say which abilities are among those.
fn matchup(game: &Game, choice: Choice) -> Option<(Matchup, Vec<String>)> {
    let Choice::Attack { target, weapon } = choice else {
        return None;
    };
    let question = game.decision()?.question;
    let (Question::Turn(attacker) | Question::Target(attacker)) = question else {
        return None;
    };

    let declared = if matches!(question, Question::Target(_)) {
        try_out(game, choice)?
    } else {
        let aim = game.aim(attacker, weapon)?;
        let distance = game.shot(attacker, target, aim).ok()?.distance;
        DeclaredAttack {
            distance: (aim.range == Range::Ranged).then_some(distance),
            dice: None,
        }
    };
    let range = if declared.distance.is_some() {
        Range::Ranged
    } else {
        Range::Melee
    };
    let distance = declared
        .distance
        .or(game.distance(attacker.into(), target))
        .unwrap_or(1);
    let mut preview = game.preview(attacker, target, Aim { weapon, range }, distance)?;
    preview
        .dice
        .extend(ASSUMED_DICE.into_iter().cycle().take(preview.free_dice));

    let pool = declared.dice.unwrap_or(preview.dice);
    let (defense, attack): (Vec<Colour>, Vec<Colour>) = pool.into_iter().partition(|colour| colour.defends());
    if attack.len().max(defense.len()) > limits::DICE {
        return None;
    }
    let matchup = Matchup {
        attack,
        defense,
        bonus: preview.bonus,
        surges: preview.surges,
        distance: declared.distance,
        rerolls: preview.rerolls,
    };

    let lists = [("With", preview.counted), ("Without", preview.left_out)];
    let lists = lists.into_iter().filter(|(_, names)| !names.is_empty());
    let sentences = lists.map(|(word, names)| format!("{word} {}.", words::list(names, "and")));
    Some((matchup, sentences.collect()))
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
