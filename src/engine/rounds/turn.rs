//! One figure's activation (R10, R11, R24, R25).

use crate::engine::combat::attack::AttackStep;
use crate::engine::combat::targeting::{Aim, Shot};
use crate::engine::frame::Frame;
use crate::engine::rules::interest::Interest;
use crate::engine::{
    Activation, Choice, Decision, FigureId, Game, HeldId, Holder, Pace, Question, Refusal, Report, Scope, Source, Thing,
};
use crate::model::{Deck, Deed, Extent, Keyword, Period, Role, Stat, Timing};
use smallvec::SmallVec;

/// How often in one activation a hero may suffer strain for a movement point.
const STRAIN_MOVES: u8 = 2;

impl<'t> Game<'t> {
    pub(in crate::engine) fn begin_activation(&mut self, figure: FigureId) {
        let actions = self.take_actions_due(figure);
        self.activation = Some(Activation::new(figure, actions));
        self.in_force.forget_uses(Period::Activation);
        for held in self.pieces.held_mut() {
            if held.holder == Holder::Figure(figure) {
                held.exhausted = false;
            }
        }

        if self.skirmish.is_some() {
            self.note_unaware(figure);
        }
        self.report(|_| Report::Activates(figure));
        self.resolving.push(Frame::Turn);
        self.raise(Timing::Activates, Some(figure.into()), None);
    }

    pub(in crate::engine) fn offer_turn(&mut self) {
        let turn = self
            .activation
            .as_ref()
            .filter(|turn| !turn.cut_short && self.figure(turn.figure).on_map());
        let Some(&Activation { figure, .. }) = turn else {
            return self.resolving.push(Frame::EndActivation);
        };

        let decision = Decision {
            side: Some(self.figure(figure).side.player()),
            question: Question::Turn(figure),
        };
        self.resolving.wait_for(decision, Frame::Turn);
    }

    pub(in crate::engine) fn end_activation(&mut self) {
        let Some(turn) = self.activation.as_mut() else { return };
        turn.ending = true;
        let figure = turn.figure;
        self.pieces[figure].movement_debt = 0;
        self.finish_figure(figure);
        self.resolving.push(Frame::CloseActivation);
        self.raise(Timing::EndsActivation, Some(figure.into()), None);
    }

    pub(in crate::engine) fn close_activation(&mut self) {
        self.activation = None;
        self.unsettled.note_change();
        self.in_force.forget_uses(Period::Activation);
    }

    pub(in crate::engine) fn end_action(&mut self, figure: FigureId, timing: Timing) {
        if self.activation.as_ref().is_some_and(|turn| !turn.cut_short) {
            self.raise(timing, Some(figure.into()), None);
        }
    }

    fn turn_state(&self) -> Result<&Activation, Refusal> {
        self.activation.as_ref().ok_or(Refusal::NotOnOffer)
    }

    fn has_actions(&self, needed: u8) -> Result<(), Refusal> {
        if self.turn_state()?.actions >= needed {
            Ok(())
        } else {
            Err(Refusal::NoActionLeft)
        }
    }

    /// Checks that the figure has this many actions for something other than a move. An incapacitated figure can only
    /// move (R81).
    pub(in crate::engine) fn can_act(&self, id: FigureId, actions: u8) -> Result<(), Refusal> {
        if self.figure(id).incapacitated {
            Err(Refusal::Incapacitated)
        } else {
            self.has_actions(actions)
        }
    }

    fn is_hero(&self, id: FigureId) -> Result<(), Refusal> {
        if self.figure(id).is_hero {
            Ok(())
        } else {
            Err(Refusal::OnlyHeroes)
        }
    }

    fn has_attack_left(&self, id: FigureId) -> Result<(), Refusal> {
        let free = self.figure(id).is_hero
            || self.turn_state()?.attack_actions == 0
            || self.keywords(id).has(Keyword::Assault);
        if free { Ok(()) } else { Err(Refusal::OneAttackOnly) }
    }

    /// Whether an attack action is possible, whatever the target.
    pub(crate) fn can_attack(&self, id: FigureId) -> Result<(), Refusal> {
        self.can_act(id, 1)?;
        self.has_attack_left(id)?;
        self.may(id, Deed::Attack)
    }

    fn plan_attack(&self, id: FigureId, target: Thing, weapon: Option<HeldId>) -> Result<(Aim, Shot), Refusal> {
        let aim = self
            .aim(id, weapon)
            .filter(|_| self.weapons(id).contains(&weapon))
            .ok_or(Refusal::NoAttack)?;
        self.can_attack(id)?;
        Ok((aim, self.shot(id, target, aim)?))
    }

    /// The special actions and interactions in force that this figure is named for.
    pub(crate) fn deeds_open_to(&self, id: FigureId) -> SmallVec<[Source; 8]> {
        let wanted = Interest {
            actions: true,
            ..Interest::default()
        };

        let mut sources = SmallVec::new();
        self.each_source([Some(id), None], wanted, |source| {
            if let Role::Action { by, .. } | Role::Interaction { by, .. } = &self.rule_index.rule(source.rule).role
                && (self.includes(by, id.into(), &self.scope_of(source), Extent::InPlay)
                    || self.can_stand_in(id, by, source))
            {
                sources.push(source);
            }
        });
        sources
    }

    pub(crate) fn action_scope(&self, id: FigureId, source: Source) -> Scope {
        Scope {
            actor: Some(id.into()),
            ..self.scope_of(source)
        }
    }

    fn can_take_special(&self, id: FigureId, source: Source) -> Result<(), Refusal> {
        let Role::Action { actions, attacks, .. } = self.rule_index.rule(source.rule).role else {
            return Err(Refusal::NotOnOffer);
        };

        self.can_act(id, actions)?;
        // R10. Removing a condition, or using a free ability, is not held to once an activation.
        let is_condition = self
            .rule_index
            .card_of(source.rule)
            .is_some_and(|card| self.mission().card(card).deck == Deck::Condition);
        if actions > 0 && !is_condition && self.turn_state()?.specials_used.contains(&source) {
            return Err(Refusal::UsedUp);
        }

        if attacks && actions > 0 {
            self.has_attack_left(id)?;
        }
        self.can_use(source, &self.action_scope(id, source))
    }

    /// Checks that the active figure can make this choice.
    pub(crate) fn check_turn(&self, id: FigureId, choice: Choice) -> Result<(), Refusal> {
        match choice {
            Choice::Done => Ok(()),
            Choice::Move => self.has_actions(1),
            Choice::Go(to) => self
                .plan_walk(id.into(), to, self.turn_state()?.movement, None)
                .map(drop),
            Choice::Strain => {
                self.is_hero(id).and(self.can_act(id, 0))?;
                match self.turn_state()?.strain_moves {
                    STRAIN_MOVES.. => Err(Refusal::StrainedTwice),
                    _ if !self.can_take_strain(id, 1) => Err(Refusal::TooMuchStrain),
                    _ => Ok(()),
                }
            }
            Choice::Rest => self
                .is_hero(id)
                .and(self.can_act(id, 1))
                .and_then(|()| self.may(id, Deed::Rest)),
            Choice::Attack { target, weapon } => self.plan_attack(id, target, weapon).map(drop),
            Choice::Interact { thing, rule } => self.can_interact(id, thing, rule, &self.deeds_open_to(id)),
            Choice::Use(source) if self.deeds_open_to(id).contains(&source) => self.can_take_special(id, source),
            _ => Err(Refusal::NotOnOffer),
        }
    }

    /// Adds every legal choice to `options`, along with some illegal ones that [`Self::is_ruled_out`] rejects.
    pub(crate) fn turn_candidates(&self, id: FigureId, options: &mut Vec<Choice>) {
        let simple = [Choice::Move, Choice::Strain, Choice::Rest];
        options.extend(simple.into_iter().filter(|&choice| self.check_turn(id, choice).is_ok()));
        if self.can_attack(id).is_ok() {
            for weapon in self.weapons(id) {
                for target in self.possible_targets() {
                    if self.is_fair_game(id, target).is_ok() {
                        options.push(Choice::Attack { target, weapon });
                    }
                }
            }
        }

        let deeds = self.deeds_open_to(id);
        self.interaction_options(id, &deeds, options);
        options.extend(deeds.into_iter().map(Choice::Use));
        self.destinations(
            id.into(),
            self.activation.as_ref().map_or(0, |turn| turn.movement),
            Pace::Points,
            options,
        );
        options.push(Choice::Done);
    }

    /// Whether a candidate fails the slow tests: sight to a target, and all that a special action needs.
    pub(crate) fn is_ruled_out(&self, id: FigureId, candidate: Choice) -> bool {
        match candidate {
            Choice::Attack { target, weapon } => self
                .aim(id, weapon)
                .is_none_or(|aim| self.shot(id, target, aim).is_err()),
            Choice::Use(source) => self.can_take_special(id, source).is_err(),
            _ => false,
        }
    }

    /// Adds the figure's legal interactions and special actions to `options`.
    pub(crate) fn deed_options(&self, id: FigureId, options: &mut Vec<Choice>) {
        let deeds = self.deeds_open_to(id);
        self.interaction_options(id, &deeds, options);
        options.extend(
            deeds
                .into_iter()
                .filter(|&source| self.can_take_special(id, source).is_ok())
                .map(Choice::Use),
        );
    }

    pub(in crate::engine) fn spend_actions(&mut self, id: FigureId, actions: u8, attacks: bool) {
        if let Some(turn) = self.activation.as_mut().filter(|_| actions > 0) {
            turn.actions -= actions;
            turn.attack_actions = turn.attack_actions.saturating_add(u8::from(attacks));
            self.resolving.push(Frame::EndAction(id, Timing::EndsAction));
        }
    }

    fn gain_points(&mut self, figure: FigureId, points: u16) {
        let points = self.after_debt(figure, points);
        self.report(|_| Report::GainsMovement { figure, points });
        if let Some(turn) = &mut self.activation {
            turn.movement = turn.movement.saturating_add(points);
        }
    }

    /// Carries out the active figure's choice. [`Frame::Turn`] stays on the stack until the turn is over.
    pub(in crate::engine) fn take_turn(&mut self, id: FigureId, choice: Choice) -> Result<(), Refusal> {
        // Moves and attacks are checked as they are planned.
        if !matches!(choice, Choice::Go(_) | Choice::Attack { .. }) {
            self.check_turn(id, choice)?;
        }

        match choice {
            Choice::Go(to) => {
                let walk = self.plan_walk(id.into(), to, self.turn_state()?.movement, None)?;
                self.resolving.push(Frame::Walk(walk));
            }
            Choice::Attack { target, weapon } => {
                let (aim, shot) = self.plan_attack(id, target, weapon)?;
                self.spend_actions(id, 1, true);
                self.open_attack(id, target, aim, shot, None);
                self.resolving.push(Frame::Attack(AttackStep::Declare));
            }
            Choice::Move => {
                self.spend_actions(id, 1, false);
                self.gain_points(id, self.stat(id, Stat::Speed).unsigned_abs());
                self.announce_move(id);
            }
            Choice::Strain => {
                if let Some(turn) = &mut self.activation {
                    turn.strain_moves += 1;
                }
                self.suffer_strain(id, 1);
                self.gain_points(id, 1);
            }
            Choice::Rest => {
                self.spend_actions(id, 1, false);
                self.rest(id);
            }
            Choice::Interact { thing, rule } => self.begin_interaction(id, thing, rule),
            Choice::Use(source) => self.take_special_action(id, source)?,
            _ => {
                self.resolving.pop();
                self.resolving.push(Frame::EndActivation);
            }
        }
        Ok(())
    }

    pub(in crate::engine) fn rest(&mut self, id: FigureId) {
        if let Some(turn) = self.activation_of_mut(id) {
            turn.rests_taken = turn.rests_taken.saturating_add(1);
        }
        self.report(|_| Report::Rests(id));
        self.recover_by_resting(id);
        self.raise(Timing::Rests, Some(id.into()), None);
    }

    /// Counts a move that the figure performs, and tells the rules.
    pub(in crate::engine) fn announce_move(&mut self, id: FigureId) {
        if let Some(turn) = self.activation_of_mut(id) {
            turn.moves_made = turn.moves_made.saturating_add(1);
        }
        self.raise(Timing::PerformsMove, Some(id.into()), None);
    }

    fn take_special_action(&mut self, id: FigureId, source: Source) -> Result<(), Refusal> {
        let Role::Action { actions, attacks, .. } = self.rule_index.rule(source.rule).role else {
            return Err(Refusal::NotOnOffer);
        };
        let scope = Scope {
            in_special_action: actions > 0,
            ..self.action_scope(id, source)
        };

        if actions > 0 {
            self.resolving.push(Frame::EndAction(id, Timing::EndsSpecialAction));
            self.spend_actions(id, actions, attacks);
            if let Some(turn) = &mut self.activation {
                turn.specials_used.push(source);
            }
        }

        self.pay_for(source, &scope);
        self.run_rule(source, scope);
        Ok(())
    }
}
