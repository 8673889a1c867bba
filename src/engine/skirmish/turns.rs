//! Initiative, passing and the status phase (R127, R128).

use super::SkirmishEvent;
use crate::engine::{FigureId, Game, Report, Scope, Thing};
use crate::ids::Bits;
use crate::model::{Filter, Restraint, Seat, Side, Sort};

impl Game<'_> {
    pub(super) fn give_initiative(&mut self, side: Side) {
        if let Some(skirmish) = &mut self.skirmish {
            skirmish.initiative = side;
        }
        // In the middle of a round the players go on taking turns.
        if self.groups().iter().all(|group| group.activations_taken == 0) && self.activation.is_none() {
            self.turn.next = side;
        }
        self.report_skirmish(SkirmishEvent::Initiative(side));
    }

    /// The number of the side's groups that have a figure which can still activate.
    pub(crate) fn ready_groups(&self, side: Side) -> usize {
        let ready = self.groups().iter().filter(|group| group.side == side);
        ready
            .filter(|group| group.figures.iter().any(|&id| self.can_activate(id).is_ok()))
            .count()
    }

    pub(in crate::engine) fn may_pass(&self, side: Side) -> bool {
        self.skirmish.is_some() && self.ready_groups(side) < self.ready_groups(side.rival())
    }

    pub(in crate::engine) fn pass(&mut self) {
        let side = self.turn.next;
        if self.skirmish.is_some() {
            self.report_skirmish(SkirmishEvent::Passes(side));
        } else {
            self.report(|_| Report::Passes(side));
        }
        self.turn.next = side.rival();
    }

    /// Gives the turn to the other player if the next one is waiting to have more ready groups.
    pub(in crate::engine) fn skip_if_waiting(&mut self) {
        let side = self.turn.next;
        let other = self.turn.next.rival();
        if self.ready_groups(side) > self.ready_groups(other) {
            if let Some(it) = self.player_state_mut(side) {
                it.restraints.remove(Restraint::Activating);
            }
        } else if self.is_restrained(side, Restraint::Activating) && self.ready_groups(other) > 0 {
            self.turn.next = other;
        }
    }

    pub(in crate::engine) fn note_unaware(&mut self, active: FigureId) {
        let others = self
            .figure_ids()
            .map(Thing::Figure)
            .filter(|&other| self.in_play(other));
        let unaware = others
            .filter(|&other| other != active.into() && !self.sees(other, active.into()))
            .collect();

        if let Some(skirmish) = &mut self.skirmish {
            skirmish.unaware = unaware;
        }
    }

    /// Whether `id` could not see the rule's bearer when the bearer's activation began.
    pub(in crate::engine) fn is_unaware(&self, id: FigureId, scope: &Scope) -> bool {
        let active = self.activation.as_ref().map(|turn| turn.figure);
        active.is_some_and(|active| scope.bearer().is_none_or(|bearer| bearer == active))
            && self
                .skirmish
                .as_ref()
                .is_some_and(|skirmish| skirmish.unaware.contains(&id.into()))
    }

    /// How many Command cards the side draws each round: one, and one more for each terminal that it controls.
    pub(crate) fn cards_due(&self, side: Side) -> usize {
        let control = Filter::ControlledBy(Seat::Player);
        let scope = Scope {
            player: Some(side),
            ..Scope::default()
        };
        let terminals = self.mission().map.objects_of(Sort::Terminal).map(Thing::Object);
        1 + terminals
            .filter(|&it| self.in_play(it) && self.passes(it, &control, &scope, false))
            .count()
    }

    pub(in crate::engine) fn draw_for_the_round(&mut self) {
        for side in self.players_in_order() {
            self.draw_commands(side, self.cards_due(side));
        }
    }

    /// What lasted for a round lapses, and initiative changes hands.
    pub(in crate::engine) fn begin_skirmish_round(&mut self) {
        for side in Side::PLAYERS {
            if let Some(player_state) = self.player_state_mut(side) {
                player_state.restraints = Bits::EMPTY;
            }
            self.return_borrowed(side);
        }
        self.give_initiative(self.players_in_order()[1]);
    }
}
