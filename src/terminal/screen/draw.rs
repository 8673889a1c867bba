//! The layout of the screen at any size, and the parts round the panels: the head, messages and pages.

use super::text::{ACCENT, NOTICE, STRONG, put, section, side_style, wrapped};
use super::{Screen, board};
use crate::escape;
use crate::model::Side;
use crate::narration::{self, names};
use crate::terminal::ascii::ascii_char;
use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Clear, Padding, Widget};

const SMALLEST: (u16, u16) = (60, 20);
/// The width from which the figures and objectives have a column of their own.
const WIDE: u16 = 144;
/// The height from which there is room for the odds as bars.
const TALL: u16 = 36;
const WIDEST_PAGE: u16 = 108;

impl Screen<'_> {
    pub(crate) fn draw(&mut self, frame: &mut Frame) {
        let area = frame.area();
        let buffer = frame.buffer_mut();
        self.click_targets.clear();

        let (least_width, least_height) = SMALLEST;
        self.is_too_small = area.width < least_width || area.height < least_height;
        if self.is_too_small {
            let text = format!(
                "This window is {}x{}. The game needs {least_width}x{least_height}: enlarge it, or press q.",
                area.width, area.height
            );
            return put(buffer, area, &wrapped(&text, area.width, 0, STRONG));
        }

        let [head, body, foot] = Layout::vertical([Length(1), Fill(1), Length(1)]).areas(area);
        self.draw_head(buffer, head);
        match self.session.hand_over() {
            Some(side) => self.draw_hand_over(buffer, body, side),
            None => self.draw_game(buffer, body),
        }
        self.draw_message(buffer, body);
        self.draw_page(buffer, body);
        let caret = self.draw_foot(buffer, foot);

        self.apply_display_options(buffer);
        if let Some(x) = caret {
            frame.set_cursor_position((x, foot.y));
        }
    }

    /// Takes out the colours and characters that the terminal is not to be sent.
    fn apply_display_options(&self, buffer: &mut Buffer) {
        for cell in &mut buffer.content {
            if !self.display.colour {
                cell.set_fg(Color::Reset).set_bg(Color::Reset);
            }
            if self.display.ascii
                && let Some(glyph) = cell.symbol().chars().next()
            {
                cell.set_char(ascii_char(glyph));
            }
        }
    }

    fn draw_head(&self, buffer: &mut Buffer, area: Rect) {
        let game = self.game();
        let mut dials = vec![format!("Round {}", game.round())];
        if game.mission().has_threat() {
            dials.push(format!("Threat {}", game.threat()));
        }
        if let [Some(first), Some(second)] = Side::PLAYERS.map(|side| game.player_state(side)) {
            dials.push(format!("VP {} to {}", first.score, second.score));
        }
        dials.extend(self.counters().into_iter().take(2));
        if self.session.is_author() {
            dials.push("AUTHOR".to_owned());
        }
        let dials = Line::raw(escape::one_line(&format!("  {} ", dials.join(" · "))));

        buffer.set_style(area, STRONG.reversed());
        buffer.set_line(
            area.x + 1,
            area.y,
            &Line::raw(escape::one_line(&game.mission().title)),
            area.width - 1,
        );
        let width = dials.width().min(usize::from(area.width) * 3 / 4) as u16;
        buffer.set_line(area.right() - width, area.y, &dials, width);
    }

    fn draw_game(&mut self, buffer: &mut Buffer, area: Rect) {
        let is_wide = area.width >= WIDE;
        let is_tall = area.height >= TALL;
        let panel_width = if is_wide {
            42
        } else {
            (area.width / 3).clamp(33, 42).min(area.width / 2)
        };
        let overview_width = if is_wide { 38 } else { 0 };

        // The last line is for messages. In a narrow window it otherwise holds the objective.
        let [area, last_line] = Layout::vertical([Fill(1), Length(1)]).areas(area);
        let [left, mut panel] = Layout::horizontal([Fill(1), Length(panel_width)])
            .spacing(1)
            .areas(area);
        let [left, spare] = Layout::horizontal([Fill(1), Length(overview_width)]).areas(left);
        self.draw_board_and_log(buffer, left);

        if is_wide {
            // The decision goes next to the map, and the overview at the far side.
            panel.x = spare.x + 1;
            let width = spare.width - 1;
            self.draw_overview(
                buffer,
                Rect {
                    x: area.right() - width,
                    width,
                    ..spare
                },
            );
        } else {
            let rows = self.short_roster(panel_width);
            let [roster, rest] = Layout::vertical([Length(rows.len() as u16), Fill(1)]).areas(panel);
            self.draw_roster(buffer, roster, &rows);
            self.draw_hand_or_objective(buffer, last_line);
            panel = rest;
        }

        self.draw_decision_and_inspection(buffer, panel, panel_width, is_tall);
    }

    fn draw_decision_and_inspection(&mut self, buffer: &mut Buffer, panel: Rect, text_width: u16, is_tall: bool) {
        let (title, lines) = self.inspection(text_width, is_tall);
        let least_height = if is_tall { panel.height / 2 } else { 3 };
        let height = (lines.len() as u16 + 1)
            .max(least_height)
            .min(panel.height.saturating_sub(6));

        let [decision, inspection] = Layout::vertical([Fill(1), Length(height)]).areas(panel);
        self.draw_decision(buffer, decision);
        let inspection = section(buffer, inspection, &title, ACCENT);
        put(buffer, inspection, &lines);
    }

    fn draw_board_and_log(&mut self, buffer: &mut Buffer, area: Rect) {
        // A row of spaces takes two lines, so the map gets an even number.
        let least_for_log = (area.height / 4).max(4);
        let map_height = board::height(self.game().layout()).min((area.height - least_for_log) & !1);

        let [map, log] = Layout::vertical([Length(map_height), Fill(1)]).areas(area);
        self.draw_board(buffer, map);
        self.draw_log(buffer, log);
    }

    fn draw_hand_or_objective(&self, buffer: &mut Buffer, area: Rect) {
        let viewer = self.session.viewer();
        if let Some(hand) = narration::hand_line(self.game(), viewer) {
            return put(buffer, area, &[Line::raw(escape::one_line(&hand))]);
        }

        let goals = self.session.objectives();
        if let Some(goal) = goals.iter().find(|goal| goal.winner == Some(viewer)).or(goals.first()) {
            let lead = Span::styled(
                format!("{}: ", self.session.verdict(goal.winner)),
                side_style(goal.winner),
            );
            put(buffer, area, &[Line::from(vec![lead, Span::raw(goal.text.clone())])]);
        }
    }

    fn draw_overview(&mut self, buffer: &mut Buffer, area: Rect) {
        let goals = self.objective_lines(area.width);
        let height = (goals.len() as u16 + 2).min(area.height / 2);
        let [top, bottom] = Layout::vertical([Length(height), Fill(1)]).areas(area);
        let top = section(buffer, top, "Objectives", STRONG);
        put(buffer, top, &goals);

        let bottom = section(buffer, bottom, "Figures", STRONG);
        let full = self.full_roster(bottom.width);
        let rows = if full.len() <= bottom.height.into() {
            full
        } else {
            self.short_roster(bottom.width)
        };
        self.draw_roster(buffer, bottom, &rows);
    }

    /// Draws the screen on which one person passes the keyboard to the other. It shows only what both may know.
    fn draw_hand_over(&self, buffer: &mut Buffer, area: Rect, side: Side) {
        let [notice, log] = Layout::vertical([Length(7), Fill(1)]).areas(area);
        let warning = if self.game().skirmish().is_some() {
            "The other player looks away: the next screen shows a hand."
        } else if side == Side::Imperial {
            "Rebels, look away: the next screen shows secrets."
        } else {
            "The secrets are put away."
        };

        let lines = [
            Line::styled(
                format!(
                    "Pass the keyboard to {}.",
                    escape::one_line(&names::army(self.game().lineup(), side))
                ),
                side_style(Some(side)),
            ),
            Line::raw(warning),
            Line::styled("Press Space when ready.", STRONG),
        ];
        for (row, line) in notice.rows().skip(2).zip(lines) {
            line.centered().render(row, buffer);
        }
        self.draw_log(buffer, log);
    }

    fn draw_message(&self, buffer: &mut Buffer, body: Rect) {
        if !self.message.is_empty() {
            let lines = wrapped(&self.message, body.width, 0, NOTICE);
            let [_, area] = Layout::vertical([Fill(1), Length(lines.len().min(body.height.into()) as u16)]).areas(body);
            Clear.render(area, buffer);
            put(buffer, area, &lines);
        }
    }

    fn draw_page(&mut self, buffer: &mut Buffer, body: Rect) {
        let Some(page) = &mut self.page else { return };
        let is_prose = !page.text.contains("   ");
        let width = body.width.min(if is_prose { 76 } else { WIDEST_PAGE });
        let wrap = |line: &str| wrapped(line, width - 4, if line.starts_with(' ') { 2 } else { 0 }, Style::new());
        let lines: Vec<Line> = page.text.trim_end().lines().flat_map(wrap).collect();

        let room = lines.len().min(usize::from(body.height) - 2);
        page.top = page.top.min(lines.len() - room);

        let keys = match (page.top > 0, page.top + room < lines.len()) {
            (_, true) => " ▼ more: Down, Space · Enter closes ",
            (true, false) => " ▲ more: Up · Enter closes ",
            (false, false) => " Enter closes ",
        };
        let block = Block::bordered()
            .title(format!(" {} ", page.title))
            .title_bottom(Line::raw(keys).right_aligned());
        let block = block.border_style(ACCENT).padding(Padding::horizontal(1));
        let area = body.centered(Length(width), Length(room as u16 + 2));
        let inner = block.inner(area);

        // Slivers of the game on either side would only be noise.
        let is_snug = body.width - width < 16;
        let cleared = if is_snug {
            Rect {
                x: body.x,
                width: body.width,
                ..area
            }
        } else {
            area
        };
        Clear.render(cleared, buffer);
        block.render(area, buffer);
        put(buffer, inner, &lines[page.top..]);
    }
}
