//! `simulate --report`: one page that runs nothing and loads nothing.

use super::phrases::{self, CAVEAT};
use super::tables::{self, Table};
use super::{Summary, armies, charts};
use crate::drawing::{KnownMap, MapPicture};
use crate::html::REPORT_MARK;
use crate::wording::Wording;
use maud::{Markup, html};

const NOTHING_MISSED: &str = "Every ending, event, interaction and counted option came up.";
const NOTHING_LEFT_OUT: &str = "No manual rule, and no unplayed ability on a card that was in play.";

/// Renders the page. `replay` is the `play` command that gives these games, with a place for the seed.
pub(crate) fn page(summaries: &[Summary], replay: &str) -> String {
    let Some(first) = summaries.first() else {
        return String::new();
    };
    let mission = first.mission;
    let picture = MapPicture::new(KnownMap { mission, view: None }, &Wording::new(mission, None));
    let together = if summaries.len() > 1 {
        " All the threat levels are counted together."
    } else {
        ""
    };

    let body = html! {
        h1 { (mission.title) }
        p { (phrases::conditions(first)) }
        p.caveat { (CAVEAT) }
        @for warning in super::warnings(summaries) {
            h2 { (phrases::doubt_heading(summaries)) }
            p { (warning) }
        }
        @if summaries.iter().all(Summary::can_judge) { (wins(first, summaries)) } @else { p { (phrases::NO_RATE) } }

        h2 { "Timeline" }
        p.note { "The share of games in which each thing first happens in each round." (together) }
        (charts::timeline(summaries))

        h2 { "Never happened" }
        (list(&phrases::never(summaries), NOTHING_MISSED))
        h2 { "Left out" }
        (list(&phrases::left_out(summaries), NOTHING_LEFT_OUT))

        @if let Some(picture) = &picture {
            h2 { "Where it happens" }
            p.note { "Spaces entered, and spaces where figures fell. Point at a space for its figure." (together) }
            (charts::heat_maps(picture, summaries))
            (setup_map(picture))
        }

        h2 { "In detail" }
        p { "To watch a game: " code { (replay) } }
        @for (index, summary) in summaries.iter().enumerate() { (details(summary, index == 0)) }
    };

    let title = format!("{}: balance report", mission.title);
    crate::html::page(REPORT_MARK, &title, include_str!("page.css"), &body)
}

fn wins(first: &Summary, summaries: &[Summary]) -> Markup {
    html! {
        @if first.mission.has_armies {
            h2 { "Wins and victory points" }
            p { (phrases::verdict(first)) }
            (table(&armies::points(first)))
        } @else {
            h2 { "Rebel wins by threat level" }
            p.note { "Of " (first.tally.games) " games at each level. A whisker spans the 95% interval." }
            (charts::win_rates(summaries))
            (table(&tables::levels(summaries)))
        }
    }
}

fn setup_map(picture: &MapPicture) -> Markup {
    html! {
        details {
            summary { "The map as it is set up" }
            (picture.setup())
            ul.legend {
                @for row in picture.legend() { li { (row.icon()) (row.text()) } }
            }
        }
    }
}

/// All the tables of one threat level, folded away unless `is_open`.
fn details(summary: &Summary, is_open: bool) -> Markup {
    html! {
        details open[is_open] {
            summary {
                @if !summary.mission.has_armies { "Threat level " (summary.lineup.threat_level) ". " }
                (phrases::verdict(summary))
            }
            @for sentence in phrases::upgrades(summary) { p.note { (sentence) } }
            @for each in tables::all(summary) { (table(&each)) }
        }
    }
}

fn list(items: &[String], if_empty: &str) -> Markup {
    html! {
        @if items.is_empty() {
            p.note { (if_empty) }
        } @else {
            ul { @for item in items { li { (item) } } }
        }
    }
}

pub(crate) fn table(table: &Table) -> Markup {
    html! {
        div.scroll {
            table {
                tr { @for cell in &table.header { th { (cell) } } }
                @for row in &table.rows {
                    tr { @for cell in row { td { (cell) } } }
                }
            }
        }
    }
}
