//! The panels that only tell how things stand: the objectives, the counters and the log.

use super::Screen;
use super::text::{STRONG, put, section, side_style, wrapped};
use crate::engine::Zone;
use crate::model::VariableId;
use crate::narration;
use crate::play::pages;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

impl Screen<'_> {
    /// The counters and flags that the reader may know, with their values. A flag shows only while it is set.
    pub(super) fn counters(&self) -> Vec<String> {
        let game = self.game();
        let mut counters = Vec::new();
        for (index, variable) in game.mission().variables.iter().enumerate() {
            if variable.per.is_some() || variable.secret && !self.session.shows_secrets() {
                continue;
            }
            let value = game.variable(VariableId::new(index), None);
            if !variable.is_flag {
                counters.push(format!("{} {value}", variable.name));
            } else if value != 0 {
                counters.push(variable.name.clone());
            }
        }
        counters
    }

    pub(super) fn objective_lines(&self, width: u16) -> Vec<Line<'static>> {
        let mut lines = Vec::new();
        for (side, standing) in narration::standings(self.game()) {
            for (index, line) in standing.iter().enumerate() {
                let style = if index == 0 {
                    side_style(Some(side))
                } else {
                    Style::new()
                };
                lines.extend(wrapped(line, width, 1, style));
            }
        }

        for goal in self.session.objectives() {
            lines.push(Line::styled(self.session.verdict(goal.winner), side_style(goal.winner)));
            lines.extend(wrapped(&format!(" {}", goal.text), width, 0, Style::new()));
        }

        let mut lists = vec![("Counters", self.counters())];
        if self.session.shows_secrets() {
            lists.push((
                "Imperial hand",
                pages::group_titles(self.game(), |zone| zone == Zone::Hand),
            ));
        }
        for (heading, list) in lists {
            if !list.is_empty() {
                lines.extend(wrapped(
                    &format!("{heading}: {}", list.join(", ")),
                    width,
                    1,
                    Style::new(),
                ));
            }
        }
        lines
    }

    /// Draws as many of the log's last lines as fit.
    pub(super) fn draw_log(&self, buffer: &mut Buffer, area: Rect) {
        let area = section(buffer, area, "Log", STRONG);
        let height = usize::from(area.height);

        // Blank lines are dropped and story is joined up, so more lines are read than will be shown.
        let log = self.session.log(self.session.shows_secrets());
        let recent = crate::narration::unfolded(&log[log.len().saturating_sub(3 * height)..]);
        let filled = recent.iter().filter(|line| !line.trim_matches([' ', '|']).is_empty());
        let lines: Vec<Line> = filled.flat_map(|line| wrapped_log_line(line, area.width)).collect();

        put(buffer, area, &lines[lines.len().saturating_sub(height)..]);
    }
}

fn wrapped_log_line(line: &str, width: u16) -> Vec<Line<'static>> {
    if crate::narration::is_story(line) {
        wrapped(line.trim_start_matches([' ', '|']), width, 0, Style::new().italic())
    } else if line.starts_with("  ") {
        wrapped(&format!(" {}", line.trim_start()), width, 2, Style::new())
    } else {
        wrapped(line, width, 2, STRONG)
    }
}
