//! Effects on a player: points, Command cards and initiative.

use super::{SkirmishEvent, SkirmishFrame, VpSource};
use crate::engine::{Game, Scope, Thing};
use crate::model::{PlayerEffect, Seat};

impl<'t> Game<'t> {
    pub(in crate::engine) fn apply_player_effect(
        &mut self,
        seat: Seat,
        player_effect: &'t PlayerEffect,
        scope: &Scope,
    ) {
        let Some(side) = self
            .seated(seat, scope)
            .filter(|&side| self.player_state(side).is_some())
        else {
            return;
        };

        let number = |game: &Self, value| usize::from(game.amount(value, scope).unsigned_abs());
        match player_effect {
            PlayerEffect::Score(points) => {
                let vp_source = if self.is_on_card(scope) {
                    VpSource::Cards
                } else {
                    VpSource::Mission
                };
                self.score(side, self.value(points, scope), vp_source);
            }
            PlayerEffect::Draw { count, keeping } => {
                let among = self.draw_commands(side, number(self, count));
                let count = keeping.map_or(0, |kept| among.saturating_sub(kept.into()));
                self.push_skirmish(SkirmishFrame::Discard {
                    side: Some(side),
                    owner: side,
                    count,
                    among,
                });
            }
            PlayerEffect::Discard { count, at_random } => {
                let chooser = (!at_random).then_some(side);
                let count = number(self, count);
                self.push_skirmish(SkirmishFrame::Discard {
                    side: chooser,
                    owner: side,
                    count,
                    among: usize::MAX,
                });
            }
            PlayerEffect::Shuffle => self.shuffle_hand_away(side),
            PlayerEffect::Borrow => self.push_skirmish(SkirmishFrame::Borrow(side)),
            PlayerEffect::TakeInitiative => self.give_initiative(side),
            &PlayerEffect::Restrain(restraint) => {
                if let Some(player_state) = self.player_state_mut(side) {
                    player_state.restraints.insert(restraint);
                }
                self.report_skirmish(SkirmishEvent::Restrained(side, restraint));
                self.offer_hand(side);
            }
            PlayerEffect::AttackWith(figures, order) => {
                for figure in self.select(figures, scope).into_iter().rev().filter_map(Thing::figure) {
                    self.push_skirmish(SkirmishFrame::Commandeer(side, figure, order, *scope));
                }
            }
        }
    }

    /// Whether the effect would do anything.
    pub(in crate::engine) fn can_apply_player_effect(
        &self,
        seat: Seat,
        player_effect: &PlayerEffect,
        scope: &Scope,
    ) -> bool {
        let Some(side) = self.seated(seat, scope) else {
            return false;
        };

        match player_effect {
            PlayerEffect::Borrow => self
                .player_state(side.rival())
                .is_some_and(|other| !other.discards.is_empty()),
            PlayerEffect::AttackWith(figures, order) => {
                let mut figures = self.select(figures, scope).into_iter().filter_map(Thing::figure);
                figures.any(|figure| self.can_commandeer(side, figure, order, scope))
            }
            _ => self.skirmish.is_some(),
        }
    }
}
