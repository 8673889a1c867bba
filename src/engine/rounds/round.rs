//! Rounds: the order of activations, and the status phase (R9, R12, R83, R84).

use crate::engine::frame::{Answer, Frame};
use crate::engine::rules::interest::Topic;
use crate::engine::rules::triggers::Circumstance;
use crate::engine::{
    Choice, Decision, FigureId, Game, GroupId, Holder, Question, Refusal, Report, Stall, Status, Thing,
};
use crate::limits;
use crate::model::{Deed, Keyword, Period, Side, Stat, Timing};

/// The steps of a round, in order.
#[derive(Clone, Copy, Debug)]
pub(in crate::engine) enum Phase {
    ExtraActivation,
    Start,
    /// The side that goes first is settled.
    Order,
    Activations,
    Status,
    Threat,
    Ready,
    End,
    Advance,
}

#[derive(Clone, Debug)]
pub(in crate::engine) struct TurnOrder {
    pub next: Side,
    /// The group whose figures are taking their turns.
    pub group: Option<GroupId>,
    /// The hero who holds the extra activation token (R83).
    pub extra: Option<FigureId>,
    /// The group that activates as soon as `group` has finished.
    pub then: Option<GroupId>,
    /// For each player, the group that must be the next to activate, if it can.
    pub forced: [Option<GroupId>; 2],
    /// Whether any group has ever been tied to a leader.
    pub has_leaders: bool,
    /// The figure that its enemy is attacking with (R161).
    pub lent: Option<FigureId>,
    /// The rounds that the dial has been advanced past since the last start of a round, status phase and end of a round.
    pub rounds_skipped: [u8; 3],
}

impl Game<'_> {
    pub(in crate::engine) fn play_phase(&mut self, phase: Phase, answer: Answer) {
        let (next, moment) = match phase {
            Phase::ExtraActivation if self.pass_extra_activation(answer) => return,
            Phase::ExtraActivation => (Phase::Start, None),
            Phase::Start => (Phase::Order, Some(Timing::RoundStarts)),
            Phase::Order => {
                self.settle_first_turn();
                return self.play_phase(Phase::Activations, None);
            }
            Phase::Activations if self.next_activation(answer) => return,
            Phase::Activations => (Phase::Status, None),
            Phase::Status => {
                self.report(|_| Report::StatusPhase);
                (Phase::Threat, Some(Timing::StatusStarts))
            }
            Phase::Threat => {
                self.set_threat(self.dials.threat + self.lineup.threat_level + self.delayed_ally_threat());
                (Phase::Ready, None)
            }
            Phase::Ready => {
                self.ready_everything();
                if self.skirmish.is_some() {
                    self.draw_for_the_round();
                }
                return self
                    .resolving
                    .extend([Frame::Round(Phase::End), Frame::OptionalDeployment(None)]);
            }
            Phase::End => (Phase::Advance, Some(Timing::RoundEnds)),
            Phase::Advance if self.judge_skirmish() => return,
            Phase::Advance => return self.begin_next_round(),
        };

        self.resolving.push(Frame::Round(next));
        if let Some(timing) = moment {
            let kind = match timing {
                Timing::RoundStarts => 0,
                Timing::StatusStarts => 1,
                _ => 2,
            };
            let skipped = std::mem::take(&mut self.turn.rounds_skipped[kind]);
            self.raise_in(timing, None, None, Circumstance::AfterSkipping(skipped));
        }
    }

    fn begin_next_round(&mut self) {
        self.dials.round += 1;
        self.unsettled.note_change();
        self.progress.begin_round();
        if self.dials.round >= limits::ROUNDS {
            return self.progress.give_up(Stall::RoundLimit);
        }

        self.in_force.forget_uses(Period::Round);
        self.report(|game| Report::RoundStarts(game.dials.round));
        if self.skirmish.is_some() {
            self.begin_skirmish_round();
        }
        self.resolving.push(Frame::Round(Phase::ExtraActivation));
    }

    pub(crate) fn activation_tokens(&self, id: FigureId) -> u8 {
        self.stat(id, Stat::Activations).min(9) as u8 + u8::from(self.turn.extra == Some(id))
    }

    pub(in crate::engine) fn set_tokens(&mut self, group: GroupId, tokens: u8) {
        self.group_mut(group).tokens = tokens;
        for index in 0..self.group(group).figures.len() {
            let id = self.group(group).figures[index];
            self.figure_mut(id).activated = false;
        }
    }

    pub(in crate::engine) fn ready_everything(&mut self) {
        for group in self.group_ids() {
            let tokens = self
                .group(group)
                .figures
                .first()
                .map_or(1, |&id| self.stat(id, Stat::Activations).min(9) as u8);
            self.set_tokens(group, tokens);
            self.group_mut(group).activations_taken = 0;
        }

        for held in self.pieces.held_mut() {
            if !matches!(held.holder, Holder::Figure(_)) {
                held.exhausted = false;
            }
        }

        let first = self
            .skirmish
            .as_ref()
            .map_or(Side::Rebel, |skirmish| skirmish.initiative);
        self.turn.next = first;
        self.turn.group = None;
        self.turn.then = None;
    }

    /// Asks which hero of a small party takes the extra activation token (R83), or hands it over. Returns whether a
    /// question was asked.
    fn pass_extra_activation(&mut self, answer: Answer) -> bool {
        if let Some(Choice::Thing(Thing::Figure(hero))) = answer {
            self.turn.extra = Some(hero);
            self.group_mut(self.figure(hero).group).tokens += 1;
            self.report(|_| Report::ExtraActivation(hero));
            return false;
        }

        let last = self.turn.extra.take();
        let frame = Frame::Round(Phase::ExtraActivation);
        self.ask(frame, Some(Side::Rebel), Question::ExtraActivation, |game, offers| {
            let shares = |&id: &FigureId| {
                game.figure(id).status != Status::Withdrawn && game.keywords(id).has(Keyword::SharedActivation)
            };
            // The token goes to the same hero twice running only if no other hero can take it.
            let others = game.heroes().filter(shares).any(|id| Some(id) != last);
            for hero in game.heroes().filter(shares) {
                if !others || Some(hero) != last {
                    offers.push(Choice::Thing(hero.into()));
                }
            }
        })
    }

    /// Whether a figure has a turn to take this round, whoever is next.
    pub(crate) fn can_activate(&self, id: FigureId) -> Result<(), Refusal> {
        let figure = self.figure(id);
        if !figure.on_map() || figure.side == Side::Neutral {
            return Err(Refusal::NotInPlay);
        }
        if figure.activated || self.group(figure.group).tokens == 0 {
            Err(Refusal::Exhausted)
        } else if self.turn.has_leaders && self.has_lost_leader(figure.group) {
            Err(Refusal::NotOnOffer)
        } else {
            self.may(id, Deed::Activate)
        }
    }

    fn ready_figures(&self, side: Side) -> impl Iterator<Item = FigureId> {
        self.figure_ids()
            .filter(move |&id| self.figure(id).side == side && self.can_activate(id).is_ok())
    }

    /// Offers the next activation, or starts the one chosen. Returns `false` once the activation phase is over.
    fn next_activation(&mut self, answer: Answer) -> bool {
        if answer.is_none() && self.turn.group.is_none() && self.has_rules_about(Topic::Turns, None) {
            self.hand_over_turns();
        }

        let frame = Frame::Round(Phase::Activations);
        match (answer, self.turn.group) {
            (Some(Choice::Activate(figure)), _) => {
                self.note_group_in_turn(self.figure(figure).group);
                self.turn.group = Some(self.figure(figure).group);
                self.turn.next = self.figure(figure).side.opponent().unwrap_or(Side::Rebel);
                self.resolving.push(frame);
                self.begin_activation(figure);
            }
            (Some(_), _) if self.lineup.scripted => return false,
            (Some(_), _) => {
                self.pass();
                self.resolving.push(frame);
            }
            (None, _) if self.lineup.scripted => self.offer_any_figure(),
            (None, Some(group)) => self.offer_rest_of_group(group),
            (None, None) => return self.offer_next_group(),
        }
        true
    }

    /// A playtest takes turns in any order, and ends the round when it likes.
    fn offer_any_figure(&mut self) {
        let ready = self.figure_ids().filter(|&id| self.can_activate(id).is_ok());
        self.resolving
            .set_offers(ready.map(Choice::Activate).chain([Choice::Done]).collect());

        let decision = Decision {
            side: Some(self.turn.next),
            question: Question::Activate,
        };
        self.resolving.wait_for(decision, Frame::Round(Phase::Activations));
    }

    fn offer_rest_of_group(&mut self, group: GroupId) {
        let side = Some(self.group(group).side.player());
        let asked = self.ask(
            Frame::Round(Phase::Activations),
            side,
            Question::Activate,
            |game, offers| {
                for &id in &game.group(group).figures {
                    if game.can_activate(id).is_ok() {
                        offers.push(Choice::Activate(id));
                    }
                }
            },
        );

        if !asked {
            self.finish_group(group);
            self.resolving.push(Frame::Round(Phase::Activations));
        }
    }

    /// Asks the side that is next, or else the other. Says whether either has a figure that is ready.
    fn offer_next_group(&mut self) -> bool {
        if self.skirmish.is_some() {
            self.skip_if_waiting();
        }

        for side in [Some(self.turn.next), self.turn.next.opponent()].into_iter().flatten() {
            let fill = |game: &Self, offers: &mut Vec<Choice>| game.activation_options(side, offers);
            if self.ask(Frame::Round(Phase::Activations), Some(side), Question::Activate, fill) {
                return true;
            }
        }
        false
    }

    fn activation_options(&self, side: Side, offers: &mut Vec<Choice>) {
        // R84: no hero goes again until every hero has gone.
        let taken = |id: FigureId| self.group(self.figure(id).group).activations_taken;
        let fewest = self
            .ready_figures(side)
            .filter(|&id| self.figure(id).is_hero)
            .map(taken)
            .min();

        for id in self.ready_figures(side) {
            if !self.figure(id).is_hero || Some(taken(id)) == fewest {
                offers.push(Choice::Activate(id));
            }
        }
        if (self.turn.has_leaders || self.turn.forced != [None; 2]) && self.keep_to_order(side, offers) {
            return;
        }
        if self.may_pass(side) || self.is_let_pass(side) {
            offers.push(Choice::Done);
        }
    }

    /// A group is exhausted once its last figure has had its turn.
    pub(in crate::engine) fn finish_figure(&mut self, id: FigureId) {
        self.figure_mut(id).activated = true;
        let group = self.figure(id).group;
        let is_done = |&other: &FigureId| self.figure(other).activated || !self.figure(other).on_map();
        if self.group(group).figures.iter().all(is_done) {
            self.finish_group(group);
        }
    }

    fn finish_group(&mut self, group: GroupId) {
        self.set_tokens(group, self.group(group).tokens.saturating_sub(1));
        self.group_mut(group).activations_taken = self.group(group).activations_taken.saturating_add(1);
        self.turn.group = self.group_after(group);
    }
}
