//! The list of figures beside the map, with their health.

use super::text::{FAINT, bar, side_style, wrapped};
use super::{ClickTarget, Screen};
use crate::columns::{clipped, flush_left};
use crate::engine::{FigureId, Game, GroupId};
use crate::escape;
use crate::model::Stat;
use crate::narration::{self, names};
use crate::words::{self, capitalised};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};

/// A line of the roster, and the figure that a click on it goes to.
pub(super) type Row = (Line<'static>, Option<FigureId>);

impl Screen<'_> {
    /// Every figure under its group's name.
    pub(super) fn full_roster(&self, width: u16) -> Vec<Row> {
        let game = self.game();
        let mut rows = Vec::new();
        for group in game.group_ids() {
            let figures = figures_on_map(game, group);
            let Some(&first) = figures.first() else { continue };
            let name = escape::one_line(&capitalised(&names::group(game, group)));
            rows.push((Line::raw(name), Some(first)));

            for id in figures {
                rows.extend(
                    wrapped_figure_row(game, id, width)
                        .into_iter()
                        .map(|line| (line, Some(id))),
                );
            }
        }
        rows
    }

    /// A line for each hero, and the other groups by their marks, with the figures left in each.
    pub(super) fn short_roster(&self, width: u16) -> Vec<Row> {
        let game = self.game();
        let heroes = game.heroes().filter(|&id| game.figure(id).on_map());
        let mut rows: Vec<Row> = heroes.map(|id| (figure_row(game, id, 5), Some(id))).collect();

        let others = game.group_ids().skip(game.lineup().heroes.len());
        let marks: Vec<Span> = others.filter_map(|group| group_mark(game, group)).collect();
        let most_lines = if game.skirmish().is_some() { 4 } else { 2 };
        for some in marks.chunks(usize::from(width / 6)).take(most_lines) {
            rows.push((Line::from(some.to_vec()), None));
        }
        rows
    }

    pub(super) fn draw_roster(&mut self, buffer: &mut Buffer, area: Rect, rows: &[Row]) {
        for (row, (line, figure)) in area.rows().zip(rows) {
            buffer.set_line(row.x, row.y, line, row.width);
            if let Some(id) = *figure {
                self.click_targets.push((row, ClickTarget::Figure(id)));
            }
        }
    }
}

fn figures_on_map(game: &Game, group: GroupId) -> Vec<FigureId> {
    let figures = game.group(group).figures.iter().copied();
    figures.filter(|&id| game.figure(id).on_map()).collect()
}

/// A group's mark and size, such as `•S2x3`. Returns `None` if none of the group is on the map.
fn group_mark(game: &Game, id: GroupId) -> Option<Span<'static>> {
    let figures = figures_on_map(game, id);
    let tag = names::tag(game, *figures.first()?);

    let group = game.group(id);
    let style = side_style(Some(group.side));
    let (sign, style) = if group.tokens > 0 {
        ('•', style)
    } else {
        (' ', style.not_bold().dim())
    };
    Some(Span::styled(
        escape::one_line(&format!("{sign}{}x{:<2}", clipped(&tag, 2), figures.len())),
        style,
    ))
}

/// The figure's conditions go on lines of their own if they do not fit after its health.
fn wrapped_figure_row(game: &Game, id: FigureId, width: u16) -> Vec<Line<'static>> {
    let mut lines = vec![figure_row(game, id, usize::from(width / 4))];
    if lines[0].width() > width.into()
        && let Some(facts) = lines[0].spans.pop()
    {
        lines.extend(wrapped(&format!("     {facts}"), width, 0, Style::new()));
    }
    lines
}

fn figure_row(game: &Game, id: FigureId, bar_width: usize) -> Line<'static> {
    let figure = game.figure(id);
    let style = side_style(Some(figure.side));
    let (sign, style) = if game.activation().is_some_and(|turn| turn.figure == id) {
        ('►', style)
    } else if game.group(figure.group).tokens == 0 || figure.activated {
        (' ', style.not_bold().dim())
    } else {
        ('•', style)
    };

    let health = game.health(id.into()).unwrap_or(0).max(1);
    let left = (health - figure.damage).max(0);
    let (full, empty) = bar(f64::from(left) / f64::from(health), bar_width);
    let bar_colour = if left * 3 <= health {
        Color::Yellow
    } else {
        Color::Green
    };

    let mut numbers = format!(" {left:>2}/{health:<2}");
    if figure.is_hero {
        numbers += &format!(" s{}/{}", figure.strain, game.stat(id, Stat::Endurance));
    }

    // The first facts are its damage and strain, which the numbers show, as the sign shows that it is exhausted.
    let facts = narration::figure_facts(game, id)
        .into_iter()
        .skip(1 + usize::from(figure.is_hero));
    let facts = words::joined(facts.filter(|fact| fact != "exhausted"), ", ");

    let tag = flush_left(&names::tag(game, id), 4);
    Line::from(vec![
        Span::styled(escape::one_line(&format!("{sign}{tag}")), style),
        Span::styled(full, Style::new().fg(bar_colour)),
        Span::styled(empty, FAINT),
        Span::raw(numbers + " "),
        Span::raw(escape::one_line(&facts)),
    ])
}
