//! Attacking with a hostile figure (R161).

use crate::engine::{FigureId, Game, Scope};
use crate::model::{AttackOrder, Side};

impl Game<'_> {
    /// Has a figure fight for a side without leaving its group.
    pub(in crate::engine) fn lend(&mut self, id: FigureId, side: Side) {
        self.remove_from_crowd(id);
        self.figure_mut(id).side = side;
        self.add_to_crowd(id);
        self.refresh(id);
        self.turn.lent = (side != self.group(self.figure(id).group).side).then_some(id);
    }

    pub(in crate::engine) fn release(&mut self, id: FigureId) {
        self.lend(id, self.group(self.figure(id).group).side);
    }

    /// The side that takes the figure over for this attack, unless the figure is that side's already.
    pub(crate) fn usurper(&self, id: FigureId, order: &AttackOrder, scope: &Scope) -> Option<Side> {
        let side = self.decider(order.controller.as_ref()?, scope)?;
        Some(side).filter(|&side| side != self.figure(id).side)
    }

    /// Whether one of the figure and the rule's bearer is attacking for its enemy, and the other is not.
    #[inline]
    pub(in crate::engine) fn is_estranged(&self, id: FigureId, scope: &Scope) -> bool {
        self.turn
            .lent
            .is_some_and(|lent| (lent == id) != (scope.bearer() == Some(lent)))
    }
}
