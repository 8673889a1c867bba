//! The tables that the text and the page have in common. Nothing here is escaped yet.

use super::armies;
use super::phrases::share;
use super::summary::Summary;
use crate::narration::names;
use crate::simulate::{ByRound, Count, SubjectKind};

/// The first column holds names, and the others figures.
pub(crate) struct Table {
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    pub(crate) fn new(header: &[&str]) -> Self {
        Self {
            header: header.iter().map(|&cell| cell.to_owned()).collect(),
            rows: Vec::new(),
        }
    }

    /// How often each of some things came up. `heading` says what they are.
    pub(super) fn of_counts<'a>(heading: &str, games: u64, counts: impl Iterator<Item = (&'a str, Count)>) -> Self {
        let mut table = Self::new(&[heading, "Games", "Times in each", "First seed"]);
        for (name, count) in counts {
            table.rows.push(vec![
                name.to_owned(),
                share(count.games, games),
                mean(count.times, count.games.max(1)),
                first_seed(count),
            ]);
        }
        table
    }
}

pub(super) fn first_seed(count: Count) -> String {
    count.first_seed.map_or("-".to_owned(), |seed| seed.to_string())
}

fn mean(total: u64, games: u64) -> String {
    format!("{:.1}", total as f64 / games as f64)
}

/// A row for each threat level.
pub(super) fn levels(summaries: &[Summary]) -> Table {
    let mut table = Table::new(&[
        "Threat level",
        "Rebel wins",
        "95% interval",
        "Mean rounds",
        "Unfinished",
    ]);
    for summary in summaries {
        let tally = &summary.tally;
        let rounds = tally.rounds.iter().map(|round| round.games).sum();
        table.rows.push(vec![
            summary.lineup.threat_level.to_string(),
            share(tally.rebel_wins, tally.games),
            summary.win_rate().interval(),
            mean(rounds, tally.games),
            tally.unfinished().to_string(),
        ]);
    }
    table
}

/// The tables of one threat level, without those that have no rows.
pub(super) fn all(summary: &Summary) -> Vec<Table> {
    let is_skirmish = summary.mission.has_armies;
    let mut tables = Vec::new();
    if is_skirmish {
        tables.push(armies::points(summary));
        tables.push(armies::victories(summary));
    }

    // The shares of the endings would add up to the win rate that is being withheld.
    if summary.can_judge() {
        tables.push(endings(summary));
    }
    tables.push(unfinished(summary));
    tables.push(counts(summary, SubjectKind::Event, "Event"));
    tables.push(counts(summary, SubjectKind::Interaction, "Interaction"));
    tables.push(counts(summary, SubjectKind::Option, "Option"));

    if is_skirmish {
        tables.extend(armies::cards_played(summary));
        tables.push(armies::rounds(summary));
    } else {
        tables.push(rounds(summary));
    }

    tables.retain(|table| !table.rows.is_empty());
    tables
}

fn endings(summary: &Summary) -> Table {
    let mut table = Table::new(&["Ending", "Winner", "Games", "Rounds", "First seed"]);
    for row in summary.rows() {
        let SubjectKind::Ending(winner) = row.kind else {
            continue;
        };
        table.rows.push(vec![
            row.name.to_owned(),
            winner.map_or("nobody".to_owned(), |side| names::side(&summary.lineup, side)),
            share(row.count.games, summary.tally.games),
            span_of_rounds(row.rounds),
            first_seed(row.count),
        ]);
    }
    table
}

/// The rounds in words, such as `4 to 6, mean 5.2`.
fn span_of_rounds(rounds: &ByRound) -> String {
    match (rounds.iter().next(), rounds.iter().last(), rounds.mean()) {
        (Some((first, _)), Some((last, _)), Some(mean)) if first < last => format!("{first} to {last}, mean {mean:.1}"),
        (Some((only, _)), ..) => only.to_string(),
        _ => "-".to_owned(),
    }
}

fn unfinished(summary: &Summary) -> Table {
    let mut table = Table::new(&["Unfinished because", "Games", "First seed"]);
    for (reason, count) in summary.stoppages() {
        table
            .rows
            .push(vec![reason, count.games.to_string(), first_seed(count)]);
    }
    table
}

fn counts(summary: &Summary, kind: SubjectKind, heading: &str) -> Table {
    let rows = summary.rows().filter(|row| row.kind == kind && row.count.games > 0);
    Table::of_counts(heading, summary.tally.games, rows.map(|row| (row.name, row.count)))
}

fn rounds(summary: &Summary) -> Table {
    let mut table = Table::new(&[
        "After round",
        "Games",
        "Heroes wounded",
        "Imperial figures",
        "Threat unspent",
    ]);
    for (index, totals) in summary.tally.rounds.iter().enumerate() {
        table.rows.push(vec![
            (index + 1).to_string(),
            share(totals.games, summary.tally.games),
            mean(totals.wounded_heroes, totals.games),
            mean(totals.imperial_figures, totals.games),
            mean(totals.threat, totals.games),
        ]);
    }
    table
}
