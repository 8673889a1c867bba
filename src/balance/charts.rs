//! The pictures on the page. All but the chart of win rates add the threat levels together.

use super::phrases::share;
use super::summary::{Row, Summary};
use crate::drawing::{MapPicture, Tint};
use crate::model::Side;
use crate::simulate::{Heat, SubjectKind};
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

/// One of the things that [`Heat`] counts, as a wash over the map.
pub(crate) struct HeatLayer {
    pub title: &'static str,
    /// What the darkest tint stands for.
    pub scale: String,
    pub tints: Vec<Tint>,
}

pub(crate) fn heat_layers(heat: &Heat, games: u64) -> [HeatLayer; 4] {
    let layers = [
        ("Rebel movement", Side::Rebel, &heat.steps),
        ("Imperial movement", Side::Imperial, &heat.steps),
        ("Rebel wounds and defeats", Side::Rebel, &heat.defeats),
        ("Imperial defeats", Side::Imperial, &heat.defeats),
    ];
    layers.map(|(title, side, counts)| heat_layer(title, side, &counts[side as usize], games))
}

fn heat_layer(title: &'static str, side: Side, amounts: &[u64], games: u64) -> HeatLayer {
    let most = amounts.iter().copied().max().unwrap_or(0);
    let visited = amounts.iter().enumerate().filter(|&(_, &amount)| amount > 0);
    let tints = visited.map(|(space, &amount)| Tint {
        space: crate::board::SpaceId::new(space),
        colour: colour(Some(side)),
        // The root keeps a seldom used way in view beside a busy one.
        opacity: (amount as f64 / most as f64).sqrt().max(0.04),
        note: per_game(amount, games),
    });

    HeatLayer {
        title,
        scale: match most {
            0 => "none".to_owned(),
            _ => format!("darkest: {}", per_game(most, games)),
        },
        tints: tints.collect(),
    }
}

pub(super) fn heat_maps(picture: &MapPicture, summaries: &[Summary]) -> Markup {
    let mut heat = Heat::new(picture.spaces().count());
    for traces in summaries.iter().filter_map(|summary| summary.tally.traces.as_ref()) {
        heat.merge(&traces.heat);
    }

    html! {
        div.maps {
            @for layer in heat_layers(&heat, all_games(summaries)) {
                figure {
                    figcaption { b { (layer.title) } " " small { (layer.scale) } }
                    (picture.heat(&layer.tints))
                }
            }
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
