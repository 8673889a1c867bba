//! Effects that one figure carries out, or that move one thing.

use crate::engine::frame::Frame;
use crate::engine::movement::walk::{Journey, Pace};
use crate::engine::{Game, Report, Scope, Thing};
use crate::model::{FigureEffect, Stat, Timing};

impl<'t> Game<'t> {
    /// Has one member of a set carry an effect out.
    pub(in crate::engine) fn direct(&mut self, thing: Thing, figure_effect: &'t FigureEffect, scope: Scope) {
        if !self.in_play(thing) {
            return;
        }
        if let Some(journey) = self.journey_for(thing, figure_effect, &scope) {
            return self.begin_journey(journey, &scope);
        }
        let Some(figure) = thing.figure().filter(|&id| self.figure(id).is_able()) else {
            return;
        };

        match figure_effect {
            FigureEffect::PerformAttack(order) => {
                self.resolving.push(Frame::Order(figure, order, scope));
                self.raise(Timing::WouldPerformAttack, Some(thing), None);
            }
            FigureEffect::Test(test) => self.begin_test(figure, test, scope),
            FigureEffect::LoseOne(conditions) => self.resolving.push(Frame::LoseOne(figure, *conditions)),
            FigureEffect::DrawSupply => self.resolving.push(Frame::DrawSupply(figure)),
            FigureEffect::ScoutSupply => self.resolving.push(Frame::ScoutSupply),
            FigureEffect::Shift(..) | FigureEffect::GainMovement(_) | FigureEffect::PerformMove => {}
        }
    }

    /// The movement that an effect gives, if any.
    pub(in crate::engine) fn journey_for(
        &self,
        thing: Thing,
        figure_effect: &FigureEffect,
        scope: &Scope,
    ) -> Option<Journey> {
        let figure = thing.figure().filter(|&id| self.figure(id).is_able());
        let own = Some(self.player_of(thing));
        let (budget, pace, side) = match figure_effect {
            FigureEffect::Shift(None, spaces) => (self.amount(spaces, scope), Pace::Spaces, own),
            FigureEffect::Shift(Some(chooser), spaces) => {
                (self.amount(spaces, scope), Pace::Pushed, self.decider(chooser, scope))
            }
            FigureEffect::GainMovement(points) if figure.is_some() => (self.amount(points, scope), Pace::Points, own),
            FigureEffect::PerformMove => (self.stat(figure?, Stat::Speed), Pace::Points, own),
            _ => return None,
        };

        Some(Journey {
            thing,
            budget: budget.unsigned_abs(),
            pace,
            side,
        })
    }

    /// Whether the movement is added to the activation's points. Points gained outside a figure's activation, or from a
    /// special action, must instead be spent at once (R29).
    pub(in crate::engine) fn can_wait(&self, journey: Journey, scope: &Scope) -> bool {
        let is_its_turn = self
            .activation
            .as_ref()
            .is_some_and(|turn| Thing::Figure(turn.figure) == journey.thing && !turn.ending);
        journey.pace == Pace::Points && is_its_turn && !scope.in_special_action
    }

    fn begin_journey(&mut self, journey: Journey, scope: &Scope) {
        if let Some(figure) = journey.thing.figure().filter(|_| journey.pace == Pace::Points) {
            self.report(|_| Report::GainsMovement {
                figure,
                points: journey.budget,
            });
        }

        if !self.can_wait(journey, scope) {
            self.resolving.push(Frame::Travel(journey));
        } else if let Some(turn) = &mut self.activation {
            turn.movement = turn.movement.saturating_add(journey.budget);
        }
    }
}
