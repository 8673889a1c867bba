//! The summaries as text, for a terminal.

use super::Summary;
use super::phrases::{self, CAVEAT};
use super::tables::{self, Table};
use crate::columns;
use crate::escape::one_line;
use anstyle::Style;

const BOLD: Style = Style::new().bold();
const WIDTH: usize = 100;

/// Renders the text. `replay` is the `play` command that gives these games, with a place for the seed.
pub(crate) fn text(summaries: &[Summary], replay: &str) -> String {
    let Some(first) = summaries.first() else {
        return String::new();
    };

    let mut blocks = vec![heading(&first.mission.title) + &paragraph(&phrases::conditions(first))];
    for warning in super::warnings(summaries) {
        blocks.push(heading(phrases::doubt_heading(summaries)) + &paragraph(&warning));
    }
    for summary in summaries {
        blocks.push(introduction(summary));
        blocks.extend(tables::all(summary).iter().map(aligned));
    }
    if summaries.len() > 1 && summaries.iter().all(Summary::can_judge) {
        blocks.push(aligned(&tables::levels(summaries)));
    }

    blocks.push(list("Never happened", &phrases::never(summaries)));
    blocks.push(list("Left out", &phrases::left_out(summaries)));
    blocks.push(format!("{}To watch a game: {}\n", paragraph(CAVEAT), one_line(replay)));
    blocks.join("\n")
}

/// What comes before the tables of one threat level.
fn introduction(summary: &Summary) -> String {
    let mut text = String::new();
    if summary.mission.has_threat() {
        text += &heading(&format!("Threat level {}", summary.lineup.threat_level));
    }
    for sentence in phrases::upgrades(summary) {
        text += &paragraph(&sentence);
    }
    text + &heading(&phrases::verdict(summary))
}

pub(crate) fn heading(text: &str) -> String {
    format!("{BOLD}{}{BOLD:#}\n", one_line(text))
}

pub(crate) fn paragraph(text: &str) -> String {
    textwrap::fill(&one_line(text), WIDTH) + "\n"
}

fn list(title: &str, items: &[String]) -> String {
    let lines: String = items.iter().map(|item| format!("  {}\n", one_line(item))).collect();
    heading(title) + if items.is_empty() { "  nothing\n" } else { &lines }
}

pub(crate) fn aligned(table: &Table) -> String {
    let mut widths = vec![0; table.header.len()];
    for row in table.rows.iter().chain([&table.header]) {
        for (width, cell) in widths.iter_mut().zip(row) {
            // One very long name is left to stick out.
            *width = columns::width(&one_line(cell)).clamp(*width, WIDTH);
        }
    }

    let mut text = heading(&aligned_row(&table.header, &widths));
    for row in &table.rows {
        text += &aligned_row(row, &widths);
        text.push('\n');
    }
    text
}

/// Pads the cells of a row: the name to the left, and the figures to the right.
fn aligned_row(cells: &[String], widths: &[usize]) -> String {
    let mut row = String::new();
    for (column, (cell, &width)) in cells.iter().zip(widths).enumerate() {
        let cell = one_line(cell);
        if column == 0 {
            row += &columns::flush_left(&cell, width);
        } else {
            row += &format!("  {}", columns::flush_right(&cell, width));
        }
    }
    row
}
