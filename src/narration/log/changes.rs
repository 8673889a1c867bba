//! What rules do to figures and objects, and the rewards that they give.

use super::Narrator;
use crate::board::Marker;
use crate::engine::{Award, Awardee, Report, TokenTask};
use crate::model::{Bonus, CardId, Side, Verb};
use crate::narration::names;
use crate::words::{self, capitalised};

impl Narrator<'_, '_> {
    /// Tells of a change to a thing, or of a reward. Returns `None` for any other report.
    pub(super) fn change(&self, report: &Report) -> Option<String> {
        Some(match report {
            Report::Escapes(id) => self.sentence(*id, "escapes"),
            Report::Joins(thing, side) => self.sentence(*thing, &format!("joins {}", self.player(*side))),
            Report::Altered(thing, Verb::Reveal) => {
                // What was hidden is named with its place.
                let name = capitalised(&names::located(self.game, *thing));
                format!("{name} {}.", self.agreeing(*thing, predicate(Verb::Reveal)))
            }
            Report::Altered(thing, verb) => self.sentence(*thing, predicate(*verb)),
            Report::Marker { marker, space, is_laid } => {
                let at = self.game.layout().grid.coord(*space);
                match (marker, is_laid) {
                    (Marker::Rubble, true) => format!("Rubble is placed at {at}."),
                    (Marker::Shield, true) => format!("An energy shield is placed at {at}."),
                    (_, false) => format!("The {} at {at} is gone.", marker.noun()),
                }
            }
            Report::Locks { door, sides, locked } => {
                let state = if *locked { "locked" } else { "unlocked" };
                let to_whom = match (sides.has(Side::Rebel), sides.has(Side::Imperial)) {
                    (true, false) => " to Rebels",
                    (false, true) => " to Imperials",
                    _ => "",
                };
                self.sentence(*door, &format!("is {state}{to_whom}"))
            }
            Report::Attackable { thing, health } => {
                self.sentence(*thing, &format!("can be attacked, with {health} health"))
            }
            Report::Strained { thing, now } => self.sentence(*thing, &format!("now holds {now} strain")),
            Report::Allowance {
                figure,
                actions,
                movement,
                is_for_later,
            } => {
                let (change, unit) = if *actions == 0 {
                    (movement, "movement point")
                } else {
                    (actions, "action")
                };
                let verb = if *change < 0 { "loses" } else { "gains" };
                let when = if *is_for_later { " in its next activation" } else { "" };
                self.sentence(*figure, &format!("{verb} {}{when}", words::count(change.abs(), unit)))
            }
            Report::TurnsCard {
                figure,
                card,
                face_down,
            } => {
                let face = if *face_down { "down" } else { "up" };
                self.sentence(*figure, &format!("turns {} face {face}", self.card(*card)))
            }
            Report::RoundAdvanced(round) => format!("The round dial advances to {round}."),
            Report::Passes(Side::Rebel) => "The Rebels pass.".to_owned(),
            Report::Passes(_) => "The Imperial player passes.".to_owned(),
            Report::Retrievable(thing) => self.sentence(*thing, "can be picked up"),
            Report::Granted(thing, bonuses) => {
                let bonuses = words::list(bonuses.iter().map(|bonus| self.bonus(bonus)), "and");
                self.sentence(*thing, &format!("gains {bonuses}"))
            }
            Report::Carries { figure, object, holds } => {
                let verb = if *holds { "picks up" } else { "drops" };
                self.sentence(*figure, &format!("{verb} {}", self.name(*object)))
            }
            Report::Token { holder, kind, task } => {
                let verb = match task {
                    TokenTask::Gain | TokenTask::Distribute => "gains",
                    TokenTask::Discard => "discards",
                    TokenTask::Spend => "spends",
                };
                let kind = self.game.mission().catalog.token_name(*kind);
                self.sentence(*holder, &format!("{verb} 1 {kind} token"))
            }
            Report::Commandeers(side, id) => {
                format!("{} is made to attack for {}.", self.subject(*id), self.player(*side))
            }
            Report::ReadiesCard(card) => format!("{} is readied.", self.card(*card)),
            Report::Exhausts(card) => format!("{} is exhausted.", self.card(*card)),
            Report::Claimed(object, side) => self.sentence(*object, &format!("is claimed by {}", self.player(*side))),
            Report::Draws(id, card) => self.sentence(*id, &format!("draws {}", self.card(*card))),
            Report::Hand { hand, reserves } => {
                format!(
                    "The Imperial hand holds {}. In reserve: {}.",
                    self.cards(hand),
                    self.cards(reserves)
                )
            }
            Report::Awarded(award) => self.award(*award),
            _ => return None,
        })
    }

    fn cards(&self, cards: &[CardId]) -> String {
        if cards.is_empty() {
            return "nothing".to_owned();
        }
        words::list(cards.iter().map(|&id| self.card(id)), "and")
    }

    fn bonus(&self, bonus: &Bonus) -> String {
        match bonus {
            Bonus::Symbol(symbol, amount) => format!("{amount:+} {symbol}"),
            Bonus::Stat(stat, amount) => format!("{amount:+} {stat}"),
            Bonus::Cleave(amount) => format!("cleave {amount}"),
            Bonus::Inflict(id) => self.game.mission().catalog.conditions[id.index()].keyword.clone(),
            Bonus::Dice(Some(colour), amount) => format!("{amount:+} {colour} die"),
            Bonus::Dice(None, amount) => format!("{amount:+} attack die"),
            Bonus::Surge(surge) => format!("the surge ability \"{}: {}\"", surge.cost, surge.text),
            Bonus::Keyword(keyword) => keyword.to_string(),
            Bonus::Scaled(scaled) => self.bonus(&scaled.unit),
        }
    }

    fn award(&self, award: Award) -> String {
        let (to, prize) = match award {
            Award::Mission { title, forced: true } => return format!("The mission \"{title}\" is played next."),
            Award::Mission { title, forced: false } => return format!("The mission \"{title}\" is unlocked."),
            Award::Amount(to, resource, amount) => (to, format!("{amount} {resource}")),
            Award::Card(to, card) => (to, self.card(card)),
        };

        match to {
            Awardee::EachPlayer => format!("Each player gains {prize}."),
            Awardee::EachHero => format!("Each hero gains {prize}."),
            Awardee::Side(side) if self.game.skirmish().is_some() => format!("{} gains {prize}.", self.player(side)),
            Awardee::Side(Side::Rebel) => format!("The heroes gain {prize}."),
            Awardee::Side(_) => format!("The Imperial player gains {prize}."),
            Awardee::Figure(id) => format!("{} gains {prize}.", self.subject(id)),
        }
    }
}

/// What is said of a thing that `verb` has been done to.
fn predicate(verb: Verb) -> &'static str {
    match verb {
        Verb::Activate => "is now active",
        Verb::Deactivate => "is no longer active",
        Verb::Open => "opens",
        Verb::Close => "closes",
        Verb::Rebuild => "is rebuilt",
        Verb::Reveal => "is revealed",
        Verb::Conceal => "is hidden from view",
        Verb::Discard => "is discarded",
        Verb::Destroy => "is destroyed",
        Verb::Defeat => "is defeated",
        Verb::Remove => "is removed",
        Verb::Ready => "is readied",
        Verb::Exhaust => "is exhausted",
        Verb::Heal => "is healed",
        Verb::Incapacitate => "is incapacitated",
    }
}
