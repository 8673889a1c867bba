//! The tables and the JSON that only a skirmish has.

use super::phrases::share;
use super::summary::Summary;
use super::tables::{Table, first_seed};
use crate::engine::{VictoryReason, VpSource};
use crate::model::{Side, Worded};
use crate::narration::names;
use crate::simulate::{ArmyTally, Count};
use serde_json::{Map, Value, json};

/// How one army did.
struct ArmyResults<'s> {
    side: Side,
    name: String,
    wins: u64,
    tally: &'s ArmyTally,
}

fn armies<'s>(summary: &'s Summary) -> impl Iterator<Item = ArmyResults<'s>> {
    let sides = Side::PLAYERS.into_iter().take(summary.lineup.armies.len());
    sides.map(|side| ArmyResults {
        side,
        name: names::army(&summary.lineup, side),
        wins: match side {
            Side::Rebel => summary.tally.rebel_wins,
            _ => summary.tally.imperial_wins,
        },
        tally: &summary.tally.armies[side as usize],
    })
}

/// The mean for each game, rounded to two decimals.
fn mean(total: f64, games: u64) -> f64 {
    (total / games.max(1) as f64 * 100.0).round() / 100.0
}

/// Each card of the army's deck, and any other that it played, by name.
fn commands<'s>(summary: &'s Summary, army: &ArmyResults) -> Vec<(&'s str, Count)> {
    let deck = &summary.lineup.armies[army.side as usize].commands;
    let played = &army.tally.played;

    let mut rows = Vec::new();
    for card in deck.iter().chain(played.keys()) {
        let name = summary.mission.card(*card).name.as_str();
        rows.push((name, played.get(card).copied().unwrap_or_default()));
    }
    rows.sort_by_key(|&(name, _)| name);
    rows.dedup();
    rows
}

pub(super) fn points(summary: &Summary) -> Table {
    let games = summary.tally.games;
    let mut table = Table::new(&[
        "Army",
        "Wins",
        "VPs for defeats",
        "from the mission",
        "from cards",
        "Games with mission VPs",
    ]);
    for army in armies(summary) {
        let mut row = vec![army.name, share(army.wins, games)];
        for points in army.tally.earned {
            row.push(format!("{:.1}", mean(points as f64, games)));
        }
        row.push(share(army.tally.scoring_games, games));
        table.rows.push(row);
    }
    table
}

pub(super) fn victories(summary: &Summary) -> Table {
    let mut table = Table::new(&["Victory", "Winner", "Games", "First seed"]);
    for army in armies(summary) {
        let victories = VictoryReason::all().zip(army.tally.victories);
        for (reason, count) in victories.filter(|(_, count)| count.games > 0) {
            table.rows.push(vec![
                reason.to_string(),
                army.name.clone(),
                share(count.games, summary.tally.games),
                first_seed(count),
            ]);
        }
    }
    table
}

pub(super) fn cards_played(summary: &Summary) -> impl Iterator<Item = Table> {
    armies(summary).map(|army| {
        let heading = format!("Played by {}", army.name);
        Table::of_counts(&heading, summary.tally.games, commands(summary, &army).into_iter())
    })
}

pub(super) fn rounds(summary: &Summary) -> Table {
    let [first, second] = Side::PLAYERS.map(|side| format!("VPs of {}", names::army(&summary.lineup, side)));
    let mut table = Table::new(&["After round", "Games", &first, &second]);
    for (index, totals) in summary.tally.rounds.iter().enumerate() {
        let mut row = vec![(index + 1).to_string(), share(totals.games, summary.tally.games)];
        for total in totals.scores {
            row.push(format!("{:.1}", mean(total as f64, totals.games)));
        }
        table.rows.push(row);
    }
    table
}

pub(super) fn json(summary: &Summary) -> Value {
    armies(summary).map(|army| army_json(summary, &army)).collect()
}

fn army_json(summary: &Summary, army: &ArmyResults) -> Value {
    let victories: Map<_, _> = VictoryReason::all()
        .zip(army.tally.victories)
        .map(|(reason, count)| (reason.to_string(), count.games.into()))
        .collect();
    let points: Map<_, _> = VpSource::all()
        .zip(army.tally.earned)
        .map(|(source, points)| (source.to_string(), mean(points as f64, summary.tally.games).into()))
        .collect();
    let rounds = summary.tally.rounds.iter();
    let points_by_round: Vec<f64> = rounds
        .map(|totals| mean(totals.scores[army.side as usize] as f64, totals.games))
        .collect();
    let played: Map<_, _> = commands(summary, army)
        .into_iter()
        .map(|(card, count)| (card.to_owned(), json!(count)))
        .collect();

    json!({
        "name": army.name,
        "wins": army.wins,
        "victories": victories,
        "victory_points": points,
        "victory_points_by_round": points_by_round,
        "games_with_mission_points": army.tally.scoring_games,
        "commands": played,
    })
}
