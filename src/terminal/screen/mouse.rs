//! Clicks and the wheel.

use super::{ClickTarget, Screen};
use crate::engine::Choice;
use crate::play::menu::about;
use ratatui::crossterm::event::{KeyCode, MouseButton, MouseEvent, MouseEventKind};

impl Screen<'_> {
    /// Handles a click or the wheel. Returns whether the screen may need drawing again.
    pub(super) fn mouse(&mut self, mouse: MouseEvent) -> bool {
        let is_covered = self.page.is_none() && (self.session.hand_over().is_some() || self.typed.is_some());
        let position = (mouse.column, mouse.row).into();
        let under_pointer = self.click_targets.iter().find(|(area, _)| area.contains(position));
        let target = under_pointer.map(|&(_, target)| target);
        match mouse.kind {
            _ if is_covered => return false,
            MouseEventKind::ScrollUp => self.key(KeyCode::Up.into()),
            MouseEventKind::ScrollDown => self.key(KeyCode::Down.into()),
            MouseEventKind::Down(MouseButton::Left) if self.page.is_some() => self.page = None,
            MouseEventKind::Down(MouseButton::Left) => {
                if let Some(target) = target {
                    self.click(target);
                }
            }
            _ => return false,
        }
        true
    }

    fn click(&mut self, target: ClickTarget) {
        self.message.clear();

        // A click on the map must not take an option that has nothing to do with it.
        let is_on_map = match self.selected_choice() {
            None | Some(Choice::Go(_)) => true,
            Some(choice) => about(choice).is_some_and(|thing| self.is_under_cursor(thing)),
        };
        match target {
            ClickTarget::Space(at) if at == self.cursor && is_on_map && self.menu.is_some() => self.confirm(),
            ClickTarget::Space(at) => self.point(at),
            ClickTarget::Option(index) if self.selected == Some(index) => self.confirm(),
            ClickTarget::Option(index) => self.select(Some(index)),
            ClickTarget::Figure(id) => {
                self.look_at(Some(id.into()));
                self.point(self.cursor);
            }
            ClickTarget::Key(letter) => self.key(KeyCode::Char(letter).into()),
        }
    }
}
