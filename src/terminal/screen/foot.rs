//! The foot of the screen: the keys that matter now, or the command that is being typed.

use super::text::ACCENT;
use super::{ClickTarget, Screen};
use crate::columns;
use crate::engine::Question;
use crate::escape;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

impl Screen<'_> {
    /// The keys that matter now, the most useful first.
    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        let own: &[_] = match self.question() {
            _ if self.page.is_some() => return Vec::new(),
            _ if self.session.hand_over().is_some() => return vec![("Space", "ready"), ("q", "quit")],
            Some(_) if self.forecast.is_some() => &[("Enter", "attack"), ("a", "next target"), ("Esc", "back")],
            Some(Question::Turn(_)) => &[
                ("Arrows", ""),
                ("Enter", "go"),
                ("a", "attack"),
                ("i", "interact"),
                ("e", "end"),
            ],
            Some(_) if self.is_listing() => &[("Arrows", "pick"), ("Enter", "take"), ("m", "map")],
            Some(_) => &[("Arrows", "cursor"), ("Tab", "options"), ("Enter", "take")],
            None if self.is_waiting_for_bot() => &[("Space", "hurry"), ("p", "pause")],
            None => &[("q", "quit")],
        };

        let mut keys = [&[("?", "help")], own, &[("u", "undo")]].concat();
        if self.menu.is_some() {
            keys.push(("h", "hint"));
        }
        keys.extend([
            ("c", "cards"),
            ("v", "sight"),
            ("l", "log"),
            ("o", "objectives"),
            ("f", "figures"),
            (":", "type"),
        ]);
        if self.game().decision().is_some() {
            keys.push(("q", "quit"));
        }
        keys
    }

    /// Draws the keys, or the command that is being typed. In that case it returns the column of the caret.
    pub(super) fn draw_foot(&mut self, buffer: &mut Buffer, area: Rect) -> Option<u16> {
        if let Some(typed) = &self.typed {
            let typed = escape::one_line(typed);
            let line = Line::raw(format!(":{}", columns::tail(&typed, usize::from(area.width) - 2)));
            return Some(buffer.set_line(area.x, area.y, &line, area.width - 1).0);
        }

        let mut x = area.x;
        for (key, meaning) in self.keys() {
            let meaning = if meaning.is_empty() {
                ",".to_owned()
            } else {
                format!(" {meaning} ")
            };
            let line = Line::from(vec![Span::styled(key, ACCENT), Span::raw(meaning)]);
            let spot = Rect::new(x, area.y, line.width() as u16, 1);
            if spot.right() > area.right() + 1 {
                break;
            }
            buffer.set_line(x, area.y, &line, area.right().saturating_sub(x));
            if let Ok(letter) = key.parse() {
                self.click_targets.push((spot, ClickTarget::Key(letter)));
            }
            x = spot.right() + 1;
        }
        None
    }
}
