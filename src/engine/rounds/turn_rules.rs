//! A mission's changes to the order of activations, and to the round dial.

use crate::engine::rules::interest::Topic;
use crate::engine::{FigureId, Game, Report, Status, Thing};
use crate::limits;
use crate::model::{Extent, ModifierKind, Side, TurnRule};

impl Game<'_> {
    fn has_turn_rule(&self, is_wanted: impl Fn(&TurnRule) -> bool) -> bool {
        let mut found = false;
        self.each_modifier(Topic::Turns, None, |modifier, _| {
            found |= matches!(&modifier.kind, ModifierKind::Turns(rule) if is_wanted(rule));
        });
        found
    }

    /// Gives the round's first activation to the Imperial player, if a rule says so and none says the same of the
    /// Rebels.
    pub(super) fn settle_first_turn(&mut self) {
        let goes_first = |side| self.has_turn_rule(|rule| matches!(*rule, TurnRule::GoesFirst(first) if first == side));
        if goes_first(Side::Imperial) && !goes_first(Side::Rebel) {
            self.turn.next = Side::Imperial;
        }
    }

    /// Whether a rule lets the side pass now. If both sides may, only the one with fewer ready groups can, or neither
    /// would ever have to go.
    pub(super) fn is_let_pass(&self, side: Side) -> bool {
        let is_let = |side| self.has_turn_rule(|rule| matches!(*rule, TurnRule::MayPass(passer) if passer == side));
        if !self.has_rules_about(Topic::Turns, None) || !is_let(side) {
            return false;
        }
        let least = if is_let(side.rival()) {
            self.ready_groups(side)
        } else {
            0
        };
        self.ready_groups(side.rival()) > least
    }

    /// Hands the activation tokens of each figure whose turn another takes to that other.
    pub(super) fn hand_over_turns(&mut self) {
        let mut handed: Vec<(FigureId, FigureId)> = Vec::new();
        self.each_modifier(Topic::Turns, None, |modifier, scope| {
            let ModifierKind::Turns(TurnRule::InsteadOf(others)) = &modifier.kind else {
                return;
            };
            let mut takers = self
                .select(&modifier.subject, scope)
                .into_iter()
                .filter_map(Thing::figure);
            let Some(taker) = takers.find(|&id| self.figure(id).on_map() && self.figure(id).side != Side::Neutral)
            else {
                return;
            };

            // A figure that has been taken off the map to ride in another still has a turn to give.
            let has_turn = |&id: &FigureId| {
                matches!(
                    self.figure(id).status,
                    Status::OnMap | Status::Concealed | Status::Removed
                )
            };
            let givers = self
                .select_within(others, scope, Extent::All)
                .into_iter()
                .filter_map(Thing::figure);
            handed.extend(givers.filter(has_turn).map(|giver| (giver, taker)));
        });

        for (giver, taker) in handed {
            let (from, to) = (self.figure(giver).group, self.figure(taker).group);
            if from != to && self.group(from).tokens > 0 {
                let tokens = std::mem::take(&mut self.group_mut(from).tokens);
                self.group_mut(to).tokens = self.group(to).tokens.saturating_add(tokens).min(99);
            }
        }
    }

    /// Turns the round dial on. The starts and ends of the rounds that it passes come with the next of their kind.
    pub(in crate::engine) fn advance_round(&mut self, rounds: i32) {
        let rounds = rounds.min(limits::ROUNDS - 1 - self.dials.round);
        if rounds <= 0 {
            return;
        }

        self.dials.round += rounds;
        for skipped in &mut self.turn.rounds_skipped {
            *skipped = skipped.saturating_add(rounds as u8);
        }
        self.unsettled.note_change();
        self.progress.count_development();
        self.report(|game| Report::RoundAdvanced(game.dials.round));
    }
}
