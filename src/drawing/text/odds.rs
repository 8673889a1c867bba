//! An attack's odds as a table with bars.

use crate::escape::harmless;
use crate::model::{Colour, Symbol, Worded};
use crate::odds::{Matchup, Odds};
use crate::words;

const LONGEST_BAR: f64 = 30.0;

pub(crate) fn odds_table(title: &str, matchup: &Matchup, surges: &[String], odds: &Odds, notes: &[String]) -> String {
    let mut rows = Vec::new();
    if !title.is_empty() {
        rows.push(title.to_owned());
    }

    rows.push(format!("Attack    {}", pool(matchup, &matchup.attack, false)));
    if !surges.is_empty() {
        rows.push(format!("Surges    {}", surges.join("; ")));
    }
    if matchup.rerolls > 0 {
        rows.push(format!("Rerolls   {}", matchup.rerolls));
    }
    rows.push(format!("Defense   {}", pool(matchup, &matchup.defense, true)));
    if let Some(spaces) = matchup.distance {
        rows.push(format!("Distance  {}", words::count(spaces, "space")));
    }

    rows.push("\nDamage  Chance  At least".to_owned());
    rows.extend(bars(odds));
    rows.push(format!("\nMean damage {:.2}", odds.mean()));
    rows.extend_from_slice(notes);
    harmless(&(rows.join("\n") + "\n"))
}

/// One side's dice and bonuses.
fn pool(matchup: &Matchup, dice: &[Colour], defends: bool) -> String {
    let mut parts: Vec<String> = dice.iter().map(Colour::to_string).collect();
    for symbol in Symbol::all().filter(|&symbol| symbol.defends() == defends && symbol != Symbol::Reach) {
        if matchup.bonus[symbol] != 0 {
            parts.push(format!("{:+} {symbol}", matchup.bonus[symbol]));
        }
    }
    if parts.is_empty() {
        "none".to_owned()
    } else {
        parts.join(", ")
    }
}

/// A row for each amount of damage that the attack can deal.
fn bars(odds: &Odds) -> impl Iterator<Item = String> {
    let likeliest = odds.0.iter().copied().fold(0.0, f64::max);
    let possible = odds.0.iter().enumerate().filter(|&(_, &chance)| chance > 0.0);
    possible.map(move |(damage, &chance)| {
        let bar = "█".repeat((chance / likeliest * LONGEST_BAR).round() as usize);
        let at_least = percent(odds.at_least(damage));
        let row = format!("{damage:>6}  {:>6}  {at_least:>8}  {bar}", percent(chance));
        row.trim_end().to_owned()
    })
}

/// Formats a chance that is above zero, so never as 0.0%.
fn percent(chance: f64) -> String {
    if chance < 0.0005 {
        "<0.1%".to_owned()
    } else {
        format!("{:.1}%", 100.0 * chance)
    }
}
