//! The panel with the pending question and its options.

use super::text::{ACCENT, FAINT, STRONG, put, section, side_style, wrapped};
use super::{ClickTarget, Screen};
use crate::columns;
use crate::engine::{Choice, Game, Question};
use crate::escape;
use crate::model::Stat;
use crate::narration::{names, prompts};
use crate::words::{capitalised, count};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

impl Screen<'_> {
    pub(super) fn draw_decision(&mut self, buffer: &mut Buffer, area: Rect) {
        let side = self.session.side();
        let title = match side {
            Some(side) => escape::one_line(&names::side(self.game().lineup(), side)),
            None => "The end".to_owned(),
        };
        let area = section(buffer, area, &title, side_style(side));

        let Some(question) = self.question() else {
            let text = match side {
                Some(_) if self.is_paused => "The bot is paused.".to_owned(),
                Some(_) => "The bot is playing.".to_owned(),
                None => self.session.last_line(),
            };
            return put(buffer, area, &wrapped(&text, area.width, 0, STRONG));
        };

        let mut head = wrapped(&self.question_text(question, area.width), area.width, 0, STRONG);
        head.truncate(usize::from(area.height).saturating_sub(2));
        put(buffer, area, &head);

        let used = head.len() as u16;
        let lines = self.option_lines(question, area.width);
        self.draw_options(
            buffer,
            Rect {
                y: area.y + used,
                height: area.height - used,
                ..area
            },
            &lines,
        );
    }

    fn question_text(&self, question: Question, width: u16) -> String {
        let game = self.game();
        let (Question::Turn(id), Some(turn)) = (question, game.activation()) else {
            return prompts::question(game, question).replace(" Answer `yes` or `no`.", "");
        };

        let left = format!("{}, {} movement", count(turn.actions, "action"), turn.movement);
        let name = capitalised(&names::figure(game, id));
        let fits = columns::width(&name) + left.len() + 2 <= width.into();
        format!("{}: {left}", if fits { name } else { names::tag(game, id) })
    }

    /// Each line comes with the index of its option.
    fn option_lines(&self, question: Question, width: u16) -> Vec<(usize, Line<'static>)> {
        let options = self.menu.iter().flat_map(|menu| &menu.numbered);

        let mut lines = Vec::new();
        for (index, option) in options.enumerate() {
            let is_too_long = option.label.len() + 4 > width.into();
            let short = short_label(self.game(), question, option.choice).filter(|_| is_too_long);
            let label = short.as_ref().unwrap_or(&option.label);

            // The space before an unmarked option already counts as an indent.
            let option_lines = if self.selected == Some(index) {
                wrapped(&format!("►{} {label}", index + 1), width, 3, ACCENT)
            } else {
                wrapped(&format!(" {} {label}", index + 1), width, 2, Style::new())
            };
            lines.extend(option_lines.into_iter().map(|line| (index, line)));
        }
        lines
    }

    /// Draws the options, scrolled so that the marked one is in view. If some do not fit, the last line says so.
    fn draw_options(&mut self, buffer: &mut Buffer, area: Rect, lines: &[(usize, Line)]) {
        let overflows = lines.len() > area.height.into();
        let room = usize::from(area.height).saturating_sub(usize::from(overflows));
        let end_of_marked = lines.iter().rposition(|&(index, _)| Some(index) == self.selected);
        let top = end_of_marked.map_or(0, |end| (end + 1).saturating_sub(room));

        for (row, (index, line)) in area.rows().zip(lines.iter().skip(top).take(room)) {
            buffer.set_line(row.x, row.y, line, row.width);
            self.click_targets.push((row, ClickTarget::Option(*index)));
        }

        if overflows && !area.is_empty() {
            let arrow = if top + room < lines.len() { '▼' } else { '▲' };
            let total = self.menu.as_ref().map_or(0, |menu| menu.numbered.len());
            let more = format!(" {arrow} {total} in all: Tab");
            buffer.set_stringn(area.x, area.bottom() - 1, more, area.width.into(), FAINT);
        }
    }
}

/// An option in few enough words for a narrow panel.
fn short_label(game: &Game, question: Question, choice: Choice) -> Option<String> {
    let (Question::Turn(id) | Question::Target(id)) = question else {
        return None;
    };

    match choice {
        Choice::Move => Some(format!("move action (+{})", game.stat(id, Stat::Speed))),
        Choice::Strain => Some("strain to move (+1)".to_owned()),
        Choice::Attack { target, weapon } => {
            let mut label = match target.figure() {
                Some(figure) => format!("attack {}", names::tag(game, figure)),
                None => format!("attack {}", names::thing(game, target)),
            };
            if let Some(held) = weapon
                && game.weapons(id).len() > 1
            {
                label += &format!(": {}", game.mission().card(game.held()[held.index()].card).name);
            }
            Some(label)
        }
        _ => None,
    }
}
