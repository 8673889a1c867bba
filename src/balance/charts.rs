//! The pictures on the page. All but the chart of win rates add the threat levels together.

use super::phrases::share;
use super::summary::{Row, Summary};
use crate::drawing::{MapPicture, Tint};
use crate::model::Side;
use crate::simulate::{SubjectKind, Traces};
use maud::{Markup, html};

/// The height of each threat level's bar, with the gap below it.
const BAR_ROW: usize = 34;

fn colour(side: Option<Side>) -> &'static str {
    match side {
        Some(Side::Rebel) => "#1769aa",
        Some(Side::Imperial) => "#b3261e",
        _ => "#8a6d1a",
    }
}

fn all_games(summaries: &[Summary]) -> u64 {
    summaries.iter().map(|summary| summary.tally.games).sum()
}

/// A bar for each level, with a whisker for the interval.
pub(super) fn win_rates(summaries: &[Summary]) -> Markup {
    let bottom = BAR_ROW * summaries.len() + 4;
    html! {
        svg viewBox={ "0 0 940 " (bottom + 24) } role="img" font-size="14" {
            @for percent in [0, 25, 50, 75, 100] {
                @let x = x_of(percent.into());
                path d={ "M" (x) " 0V" (bottom) } stroke="#dcdce0" {}
                text x=(x) y=(bottom + 18) text-anchor="middle" fill="#555" { (percent) "%" }
            }
            @for (row, summary) in summaries.iter().enumerate() {
                (win_rate_bar(summary, row * BAR_ROW + BAR_ROW / 2 + 2))
            }
        }
    }
}

/// Where a win rate lies across the chart, to one decimal.
fn x_of(percent: f64) -> f64 {
    (760.0 + percent * 78.0).round() / 10.0
}

/// `y` is the middle of the bar.
fn win_rate_bar(summary: &Summary, y: usize) -> Markup {
    let rate = summary.win_rate();
    let bar = format!("M{} {y}H{}", x_of(0.0), x_of(rate.percent));
    let whisker = format!("M{} {}v10m0-5H{}m0-5v10", x_of(rate.low), y - 5, x_of(rate.high));
    let wins = share(summary.tally.rebel_wins, summary.tally.games);

    html! {
        text y=(y + 5) { "Level " (summary.lineup.threat_level) }
        path d=(bar) stroke="#7fb2dc" stroke-width="22" {}
        path d=(whisker) stroke="#1d1d1f" fill="none" {}
        text x=(x_of(rate.high)) dx="8" y=(y + 5) font-weight="bold" { (wins) }
    }
}

/// An event, an interaction or an ending, and in how many games it first came in each round.
struct TimelineRow<'s> {
    kind: SubjectKind,
    name: &'s str,
    games_by_round: Vec<u64>,
}

/// A row for each event, interaction and ending, and a column for each round.
pub(super) fn timeline(summaries: &[Summary]) -> Markup {
    let lengths = summaries.iter().map(|summary| summary.tally.rounds.len());
    let last_round = lengths.max().unwrap_or(0);
    let all = all_games(summaries);

    html! {
        div.scroll {
            table.timeline {
                tr { th { "Round" } @for round in 1..=last_round { th { (round) } } }
                @for row in timeline_rows(summaries, last_round) {
                    tr {
                        td { (row.name) " " small { (row.kind.word()) } }
                        @for &games in &row.games_by_round { (timeline_cell(row.kind, games, all)) }
                    }
                }
            }
        }
    }
}

/// The rows in the order of the earliest round in which each came, with the endings last.
fn timeline_rows<'s>(summaries: &'s [Summary], last_round: usize) -> Vec<TimelineRow<'s>> {
    // Every level has the same rows in the same order.
    let levels: Vec<Vec<Row>> = summaries.iter().map(|summary| summary.rows().collect()).collect();
    let Some(first_level) = levels.first() else {
        return Vec::new();
    };

    let mut rows = Vec::new();
    for (index, row) in first_level.iter().enumerate() {
        if row.kind == SubjectKind::Option {
            continue;
        }
        let games_in = |round| levels.iter().map(|level| level[index].rounds.games_in(round)).sum();
        rows.push(TimelineRow {
            kind: row.kind,
            name: row.name,
            games_by_round: (1..=last_round).map(games_in).collect(),
        });
    }

    rows.sort_by_key(|row| {
        let earliest = row.games_by_round.iter().position(|&games| games > 0);
        (row.kind.is_ending(), earliest.unwrap_or(last_round))
    });
    rows
}

fn timeline_cell(kind: SubjectKind, games: u64, all: u64) -> Markup {
    if games == 0 {
        return html! { td {} };
    }

    let winner = match kind {
        SubjectKind::Ending(winner) => winner,
        _ => None,
    };
    // Pale enough for dark figures on it.
    let alpha = (16.0 + 140.0 * games as f64 / all as f64) as u8;
    let style = format!("background:{}{alpha:02x}", colour(winner));
    html! { td style=(style) { (share(games, all)) } }
}

/// One of the things that a traced run counts, for each side and each space.
type Layer = fn(&Traces) -> &[Vec<u64>; 2];

pub(super) fn heat_maps(picture: &MapPicture, summaries: &[Summary]) -> Markup {
    let maps: [(&str, Side, Layer); 4] = [
        ("Rebel movement", Side::Rebel, |traces| &traces.steps),
        ("Imperial movement", Side::Imperial, |traces| &traces.steps),
        ("Rebel wounds and defeats", Side::Rebel, |traces| &traces.defeats),
        ("Imperial defeats", Side::Imperial, |traces| &traces.defeats),
    ];
    html! {
        div.maps {
            @for (title, side, layer) in maps { (heat_map(picture, summaries, title, side, layer)) }
        }
    }
}

fn heat_map(picture: &MapPicture, summaries: &[Summary], title: &str, side: Side, layer: Layer) -> Markup {
    let traces = || summaries.iter().filter_map(|summary| summary.tally.traces.as_ref());
    let mut amounts = Vec::new();
    for (space, _) in picture.spaces() {
        let amount: u64 = traces().map(|it| layer(it)[side as usize][space.index()]).sum();
        if amount > 0 {
            amounts.push((space, amount));
        }
    }

    let games = all_games(summaries);
    let most = amounts.iter().map(|&(_, amount)| amount).max().unwrap_or(0);
    let tints = amounts.into_iter().map(|(space, amount)| Tint {
        space,
        colour: colour(Some(side)),
        // The root keeps a seldom used way in view beside a busy one.
        opacity: (amount as f64 / most as f64).sqrt().max(0.04),
        note: per_game(amount, games),
    });

    html! {
        figure {
            figcaption {
                b { (title) } " "
                small { @if most == 0 { "none" } @else { "darkest: " (per_game(most, games)) } }
            }
            (picture.heat(&tints.collect::<Vec<_>>()))
        }
    }
}

fn per_game(amount: u64, games: u64) -> String {
    let rate = amount as f64 / games as f64;
    if rate < 0.01 {
        "under 0.01 a game".to_owned()
    } else {
        format!("{rate:.2} a game")
    }
}
