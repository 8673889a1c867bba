//! Effects that one figure carries out, or that move one thing.

use crate::board::Size;
use crate::engine::frame::{Answer, Frame};
use crate::engine::movement::walk::{Journey, Pace};
use crate::engine::{Choice, Game, Question, Report, Scope, Thing};
use crate::model::{Deed, FigureEffect, Stat, Things, Timing, Value};

impl<'t> Game<'t> {
    /// Has one member of a set carry an effect out.
    pub(in crate::engine) fn direct(&mut self, thing: Thing, figure_effect: &'t FigureEffect, scope: Scope) {
        if !self.is_movable(thing) || self.is_unaffected(thing, &scope) {
            return;
        }
        if let (FigureEffect::GainMovement(points), Thing::Figure(id)) = (figure_effect, thing)
            && let lost @ ..0 = self.value(points, &scope)
        {
            return self.lose_movement(id, lost.unsigned_abs());
        }
        if let Some(journey) = self.journey_for(thing, figure_effect, &scope) {
            if let (FigureEffect::PerformMove, Thing::Figure(id)) = (figure_effect, thing) {
                self.announce_move(id);
            }
            return self.begin_journey(journey, &scope);
        }
        let Some(figure) = thing.figure().filter(|&id| self.figure(id).is_able()) else {
            return;
        };

        match figure_effect {
            FigureEffect::PerformAttack(order) => {
                if let Some(side) = self.usurper(figure, order, &scope) {
                    self.report(|_| Report::Commandeers(side, figure));
                    self.lend(figure, side);
                    self.resolving.push(Frame::Release(figure));
                }
                self.resolving.push(Frame::Order(figure, order, scope));
                self.raise(Timing::WouldPerformAttack, Some(thing), None);
            }
            FigureEffect::Test(test) => self.begin_test(figure, test, scope),
            FigureEffect::LoseOne(conditions) => self.resolving.push(Frame::LoseOne(figure, *conditions)),
            FigureEffect::DrawSupply => self.resolving.push(Frame::DrawSupply(figure)),
            FigureEffect::ScoutSupply => self.resolving.push(Frame::ScoutSupply),
            FigureEffect::SearchSupply(search) => self.resolving.push(Frame::SearchSupply(figure, *search)),
            FigureEffect::PushTo(chooser, spaces, place) => {
                let budget = self.amount(spaces, &scope).unsigned_abs();
                let journey = Journey {
                    thing,
                    budget,
                    pace: Pace::Pushed,
                    side: self.decider(chooser, &scope),
                };
                let destinations = self.push_destinations(thing, spaces, place, &scope);
                self.resolving.push(Frame::PushTo(journey, destinations));
            }
            FigureEffect::PerformInteraction => self.resolving.push(Frame::OrderInteraction(figure)),
            FigureEffect::PerformRest => {
                if self.figure(figure).is_hero && self.may(figure, Deed::Rest).is_ok() {
                    self.rest(figure);
                }
            }
            FigureEffect::ReadyClassCard => self.resolving.extend(thing.figure().map(Frame::ReadyClassCard)),
            FigureEffect::ExhaustClassCard => self.resolving.push(Frame::ExhaustClassCard(self.player_of(thing))),
            FigureEffect::Shift(..) | FigureEffect::GainMovement(_) | FigureEffect::PerformMove => {}
        }
    }

    /// Where in `place` a push could leave the thing. `Done` stands for where it is.
    pub(super) fn push_destinations(&self, thing: Thing, spaces: &Value, place: &Things, scope: &Scope) -> Vec<Choice> {
        let site = self.site_of(place, scope);
        let size = thing.figure().map_or(Size::SMALL, |id| self.figure(id).size);
        let is_inside = |at| {
            self.layout()
                .grid
                .footprint(at, size)
                .iter()
                .any(|space| site.contains(space))
        };

        let mut destinations = Vec::new();
        self.destinations(
            thing,
            self.amount(spaces, scope).unsigned_abs(),
            Pace::Pushed,
            &mut destinations,
        );
        destinations.retain(|choice| matches!(*choice, Choice::Go(at) if is_inside(at)));
        if self.position(thing).is_some_and(is_inside) {
            destinations.push(Choice::Done);
        }
        destinations
    }

    pub(in crate::engine) fn push_to(&mut self, journey: Journey, destinations: &[Choice], answer: Answer) {
        // With no side to ask, what is left of the push is not offered again.
        if answer.is_some() {
            return self.travel(Journey { side: None, ..journey }, answer);
        }

        let Journey {
            thing,
            budget,
            pace,
            side,
        } = journey;
        let frame = Frame::PushTo(journey, destinations.to_vec());
        self.ask(frame, side, Question::Travel { thing, budget, pace }, |_, offers| {
            offers.extend(destinations)
        });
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

    fn begin_journey(&mut self, mut journey: Journey, scope: &Scope) {
        if let Some(figure) = journey.thing.figure().filter(|_| journey.pace == Pace::Points) {
            journey.budget = self.after_debt(figure, journey.budget);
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
