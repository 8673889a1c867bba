//! Actions and movement points that rules add to a figure's activation, or take from it.

use crate::engine::{Activation, FigureId, Game, Report, Scope};
use crate::model::Stat;

/// The most actions or movement points that one effect adds or takes.
const MOST: i32 = 99;

impl Game<'_> {
    /// The figure's activation, if it is having one and can still act in it.
    fn open_turn(&mut self, id: FigureId) -> Option<&mut Activation> {
        self.activation_of_mut(id).filter(|turn| !turn.ending)
    }

    /// The actions that an activation begins with, which uses up what was due to the figure.
    pub(super) fn take_actions_due(&mut self, id: FigureId) -> u8 {
        let usual = if self.figure(id).incapacitated {
            1
        } else {
            self.stat(id, Stat::Actions)
        };
        let due = std::mem::take(&mut self.pieces[id].actions_due);
        (i32::from(usual) + i32::from(due)).clamp(0, MOST) as u8
    }

    /// Gives a figure actions, or takes them. Outside its activation the change waits for the next, except that a card
    /// gives actions only at once.
    pub(in crate::engine) fn change_actions(&mut self, figure: FigureId, change: i32, scope: &Scope) {
        let change = change.clamp(-MOST, MOST) as i8;
        let can_wait = change < 0 || !self.is_on_card(scope);
        let is_for_later = match self.open_turn(figure) {
            _ if change == 0 => return,
            Some(turn) => {
                turn.actions = turn.actions.saturating_add_signed(change);
                false
            }
            None if can_wait => {
                self.pieces[figure].actions_due = self.figure(figure).actions_due.saturating_add(change);
                true
            }
            None => return,
        };
        self.report(|_| Report::Allowance {
            figure,
            actions: change.into(),
            movement: 0,
            is_for_later,
        });
    }

    /// Takes movement points from a figure. Those that it does not have come off the next that it gains, in this
    /// activation or else in its next.
    pub(in crate::engine) fn lose_movement(&mut self, figure: FigureId, points: u32) {
        let points = points.min(MOST.unsigned_abs()) as u8;
        let mut owed = points;
        let turn = self.open_turn(figure);
        let is_for_later = turn.is_none();
        if let Some(turn) = turn {
            let paid = turn.movement.min(points.into());
            turn.movement -= paid;
            owed -= paid as u8;
        }

        self.pieces[figure].movement_debt = self.figure(figure).movement_debt.saturating_add(owed);
        self.report(|_| Report::Allowance {
            figure,
            actions: 0,
            movement: -i16::from(points),
            is_for_later,
        });
    }

    /// What is left of newly gained movement points once the figure's debt has been paid from them.
    #[inline]
    pub(in crate::engine) fn after_debt(&mut self, id: FigureId, points: u16) -> u16 {
        let debt = self.figure(id).movement_debt;
        if debt == 0 || self.open_turn(id).is_none() {
            return points;
        }
        let paid = points.min(debt.into());
        self.pieces[id].movement_debt -= paid as u8;
        points - paid
    }
}
