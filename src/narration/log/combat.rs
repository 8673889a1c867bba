//! Attacks and tests, their dice, and the harm that they do.

use super::Narrator;
use crate::engine::{Fate, Report, Undertaking};
use crate::model::{Harm, Symbol, Symbols};
use crate::narration::names;
use crate::words::{self, count};

impl Narrator<'_, '_> {
    /// Tells of an attack or a test. What happens within a roll is indented under its first line. Returns `None` for
    /// any other report.
    pub(super) fn roll(&self, report: &Report) -> Option<String> {
        let game = self.game;
        let face = |&face| names::face(game, face);
        Some(match report {
            Report::Attacks {
                attacker,
                target,
                weapon,
                distance,
            } => {
                let weapon = weapon.map(|held| self.card(game.held()[held.index()].card));
                let with = weapon.map(|name| format!(" with the {name}")).unwrap_or_default();
                let range = distance.map_or("in melee".to_owned(), |distance| format!("at distance {distance}"));
                format!(
                    "{} attacks {}{with}, {range}.",
                    self.subject(*attacker),
                    self.name(*target)
                )
            }
            Report::Redirected(target) => format!("The attack now targets {}.", self.name(*target)),
            Report::Tests { figure, attribute } => format!("{} tests {attribute}.", self.subject(*figure)),
            Report::Rolled(faces) if faces.is_empty() => return None,
            Report::Rolled(faces) => format!("  Rolled {}.", words::joined(faces.iter().map(face), ", ")),
            Report::Rerolled { from, to } => format!("  Rerolled {} to {}.", face(from), face(to)),
            Report::Turned { from, to } => format!("  Turned {} to {}.", face(from), face(to)),
            Report::SpendsSurge(surge) => format!("  Spent {} on {}.", count(surge.cost, "surge"), surge.text),
            Report::CatchesBreath => "  Spent 1 surge on recovering 1 strain.".to_owned(),
            Report::AttackResult {
                tally,
                distance,
                missed,
                damage,
            } => {
                let result = if *missed {
                    miss(*tally, *distance)
                } else {
                    hit(*tally, *distance, *damage)
                };
                format!("  {result}")
            }
            Report::TestResult {
                successes,
                banked,
                needed,
                passed,
            } => {
                let mut total = count(successes, "success");
                if *banked > 0 {
                    total += &format!(" and {banked} from before");
                }
                let result = if *passed { "passed" } else { "failed" };
                format!("  {total}, of {needed} needed: {result}.")
            }
            Report::Cancelled(Undertaking::Attack) => "The attack does not take place.".to_owned(),
            Report::Cancelled(Undertaking::Interaction) => "The interaction does not take place.".to_owned(),
            Report::Cancelled(Undertaking::Defeat) => "The defeat does not take place.".to_owned(),
            Report::Cancelled(Undertaking::Command) => "The card that it answers has no effect.".to_owned(),
            _ => return None,
        })
    }

    /// Tells of damage, strain, conditions and defeat. Returns `None` for any other report.
    pub(super) fn harm(&self, report: &Report) -> Option<String> {
        Some(match *report {
            Report::Suffers {
                thing,
                harm,
                amount,
                left,
            } => match harm {
                Harm::Damage => self.sentence(thing, &format!("suffers {amount} damage ({left} health left)")),
                Harm::Strain => format!("{} suffers {amount} strain (now {left}).", self.subject(thing)),
            },
            Report::Recovers { thing, harm, amount } => self.sentence(thing, &format!("recovers {amount} {harm}")),
            Report::Condition {
                figure,
                condition,
                gained,
            } => {
                let verb = if gained { "becomes" } else { "is no longer" };
                let name = self.game.mission().catalog.condition_name(condition);
                self.sentence(figure, &format!("{verb} {name}"))
            }
            Report::Defeated { figure, at, fate } => {
                let fate = match fate {
                    Fate::Wounded => "is wounded",
                    Fate::Withdrawn => "withdraws",
                    Fate::Incapacitated => "is incapacitated",
                    Fate::Removed => "is defeated",
                };
                match at {
                    Some(at) => self.sentence(figure, &format!("{fate} at {}", self.at(figure.into(), at))),
                    None => self.sentence(figure, fate),
                }
            }
            _ => return None,
        })
    }
}

/// Tells of a miss, with its reason if the dice give one.
fn miss(tally: Symbols, distance: Option<u16>) -> String {
    let accuracy = tally.net(Symbol::Accuracy);
    match distance {
        _ if tally[Symbol::Dodge] > 0 => "A miss: the target dodges.".to_owned(),
        Some(distance) if i32::from(accuracy) < distance.into() => {
            format!("A miss: {accuracy} accuracy, and the distance is {distance}.")
        }
        _ => "A miss.".to_owned(),
    }
}

/// Tells of a hit, with the sum that gives its damage.
fn hit(tally: Symbols, distance: Option<u16>, damage: i16) -> String {
    let mut text = "A hit: ".to_owned();
    if let Some(distance) = distance {
        text += &format!("{} accuracy for distance {distance}; ", tally.net(Symbol::Accuracy));
    }

    let blocks = count(tally.net(Symbol::Block), "block");
    text += &format!("{} damage against {blocks}", tally.net(Symbol::Damage));
    let pierce = tally.net(Symbol::Pierce);
    if pierce > 0 {
        text += &format!(", pierce {pierce},");
    }
    format!("{text} leaves {damage}.")
}
