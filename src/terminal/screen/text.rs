//! The styles, and the small pieces of text and drawing that every panel uses.

use crate::model::Side;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::Line;

pub(super) const FAINT: Style = Style::new().dim();
pub(super) const STRONG: Style = Style::new().bold();
pub(super) const ACCENT: Style = Style::new().fg(Color::Cyan).bold();
pub(super) const NOTICE: Style = Style::new().fg(Color::Yellow).bold();

pub(super) fn side_style(side: Option<Side>) -> Style {
    match side {
        Some(Side::Rebel) => STRONG.fg(Color::LightGreen),
        Some(Side::Imperial) => STRONG.fg(Color::LightRed),
        _ => Style::new().fg(Color::Yellow),
    }
}

/// Wraps text to a width. Later lines begin `hang` columns further in than the first.
pub(super) fn wrapped(text: &str, width: u16, hang: usize, style: Style) -> Vec<Line<'static>> {
    let text = crate::escape::one_line(text);
    let lead = text.len() - text.trim_start_matches(' ').len();
    let indent = " ".repeat((lead + hang).min(usize::from(width / 2)));

    let options = textwrap::Options::new(usize::from(width).max(1)).subsequent_indent(&indent);
    let options = options.word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(&text, options)
        .into_iter()
        .map(|line| Line::styled(line.into_owned(), style))
        .collect()
}

/// Draws as many of the lines as fit in the area.
pub(super) fn put(buffer: &mut Buffer, area: Rect, lines: &[Line]) {
    for (row, line) in area.rows().zip(lines) {
        buffer.set_line(row.x, row.y, line, row.width);
    }
}

/// Draws a rule with a title along the top, and returns the area under it.
pub(super) fn section(buffer: &mut Buffer, area: Rect, title: &str, style: Style) -> Rect {
    if area.is_empty() {
        return area;
    }
    buffer.set_string(area.x, area.y, "─".repeat(area.width.into()), FAINT);
    let title = format!(" {} ", crate::escape::one_line(title));
    buffer.set_stringn(area.x + 1, area.y, title, usize::from(area.width - 1), style.not_dim());
    Rect {
        y: area.y + 1,
        height: area.height - 1,
        ..area
    }
}

/// The full part and the empty part of a bar. Any share above zero shows.
pub(super) fn bar(share: f64, width: usize) -> (String, String) {
    let full = ((share * width as f64).ceil() as usize).min(width);
    ("█".repeat(full), "·".repeat(width - full))
}
