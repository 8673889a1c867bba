//! Blocks of effects as steps. What needs nothing of the app is shown as text.

use super::exporter::{Exporter, Phase, Scope};
use super::format;
use super::numbers::Sum;
use super::program::{Block, CounterId, Step};
use super::summary::Heading;
use crate::finding::Span;
use crate::model::{
    Adjustment, Chooser, Cond, CondKind, Dial, Effect, EffectKind, FigureEffect, Side, Slot, Value, any_effect,
};

/// More threat than a game ever has. The app stops at 0, and cannot set threat.
const ALL_THREAT: i32 = 999;

impl<'m> Exporter<'m> {
    pub(super) fn block(&mut self, block: &'m [Effect], scope: &Scope<'m>) -> Block {
        let mut steps = Vec::new();
        let mut scope = scope.clone();
        for effect in block {
            if self.is_spent_after(1) {
                break;
            }
            steps.extend(self.effect(effect, &scope));

            if let EffectKind::Direct(_, FigureEffect::PerformAttack(order)) = &effect.kind
                && order.victim.is_some()
            {
                scope = scope.with_local(None, crate::wording::phrase!("the target of that attack"));
            }
        }
        steps
    }

    fn effect(&mut self, effect: &'m Effect, scope: &Scope<'m>) -> Block {
        if !effect.blocks().is_empty() && !self.needs_app(std::slice::from_ref(effect)) {
            return self.leave_to_players(effect, scope);
        }

        let steps = match &effect.kind {
            EffectKind::Say(_) => Some(self.report(effect, scope)),
            EffectKind::Change(dial, adjustment, value) => self.change(effect, dial, (*adjustment, value), scope),
            EffectKind::Deploy(deployment) => Some(self.deploy(effect, deployment, scope)),
            EffectKind::OptionalDeployment(place) => Some(self.optional_deployment(effect, place.as_ref(), scope)),
            EffectKind::AddToHand(card) => self.add_to_hand(*card),
            EffectKind::Alter(things, set_effect) => self.alter(effect, things, set_effect, scope),
            EffectKind::Place { things, .. }
            | EffectKind::Direct(things, FigureEffect::Shift(..) | FigureEffect::PushTo(..)) => {
                self.moved(effect, things, scope)
            }
            EffectKind::Direct(testers, FigureEffect::Test(test)) => {
                Some(self.attribute_test(testers, test, effect.span, scope))
            }
            EffectKind::Roll(colours, body) => Some(self.roll(colours, body, effect.span, scope)),
            EffectKind::Choose(chooser, options) => Some(self.choose(chooser, options, false, scope)),
            EffectKind::May(chooser, option) => Some(self.choose(chooser, std::slice::from_ref(option), true, scope)),
            EffectKind::Pick(chooser, things, _, body) => Some(self.pick(chooser, things, body, scope)),
            EffectKind::ForEach(_, things, _, body) => Some(self.for_each(things, body, scope)),
            EffectKind::EachPlayer(body) => Some(self.for_each_player(body, scope)),
            EffectKind::If(branches, otherwise) => Some(self.branches(branches, otherwise, scope)),
            EffectKind::Trigger(_) if scope.phase == Phase::Over => Some(Vec::new()),
            EffectKind::Trigger(rule) => Some(self.trigger(*rule, scope)),
            EffectKind::Enact(rules) => Some(self.enact(rules, scope)),
            EffectKind::Cancel if scope.precedes_interaction => {
                let cancelled = self.cancelled();
                Some([self.report(effect, scope), vec![self.program.set(cancelled, 1)]].concat())
            }
            EffectKind::Reward(reward) => Some(self.reward(effect, reward, scope)),
            _ => None,
        };
        steps.unwrap_or_else(|| self.leave_unplayed(effect, scope))
    }

    /// Leaves an effect to the players, and refuses it if they could not carry out all that is inside it.
    fn leave_unplayed(&mut self, effect: &Effect, scope: &Scope) -> Block {
        let changes_the_app = |kind: &EffectKind| !matches!(kind, EffectKind::Say(_)) && self.is_for_the_app(kind);
        if effect
            .blocks()
            .into_iter()
            .any(|block| any_effect(block, changes_the_app))
        {
            let message = "the app cannot change its own state in the middle of an attack";
            self.refuse(
                effect.span,
                message,
                "move those effects to a rule that follows the attack, such as `when any hero attacks`",
            );
        }
        self.leave_to_players(effect, scope)
    }

    /// Whether a block changes or reads something that the app keeps, or has a story or a choice for it to give.
    pub(super) fn needs_app(&self, block: &[Effect]) -> bool {
        any_effect(block, |kind| self.is_for_the_app(kind))
    }

    fn is_for_the_app(&self, kind: &EffectKind) -> bool {
        match kind {
            EffectKind::Change(Dial::Variable(slot), ..) => self.keeps(slot.variable),
            EffectKind::Change(dial, ..) => !matches!(dial, Dial::CardTokens),
            EffectKind::Alter(things, set_effect) => self.is_kept(things, set_effect),
            EffectKind::Place { things, .. } => self.may_be_a_piece(things),
            EffectKind::Choose(chooser, _) | EffectKind::May(chooser, _) => self.is_automatic(chooser),
            EffectKind::If(branches, _) => branches.iter().any(|(cond, _)| self.reads_app(cond)),
            EffectKind::Deploy(_) | EffectKind::OptionalDeployment(_) => !self.mission.has_armies,
            EffectKind::Say(_) | EffectKind::Trigger(_) | EffectKind::Enact(_) => true,
            EffectKind::Reward(_) | EffectKind::AddToHand(_) => true,
            _ => false,
        }
    }

    pub(super) fn reads_app(&self, cond: &Cond) -> bool {
        match &cond.kind {
            CondKind::Fired(..) => true,
            CondKind::Not(inner) => self.reads_app(inner),
            CondKind::And(parts) | CondKind::Or(parts) => parts.iter().any(|part| self.reads_app(part)),
            _ => cond.reads(&|variable| self.keeps(variable)),
        }
    }

    /// Whether nobody at the table makes this choice.
    pub(super) fn is_automatic(&self, chooser: &Chooser) -> bool {
        match chooser {
            Chooser::Chance => true,
            _ if self.mission.has_armies => false,
            Chooser::Side(side) => *side != Side::Rebel,
            Chooser::Owner(figure) => !self.may_have_side(figure, Side::Rebel),
            Chooser::Seat(_) => false,
        }
    }

    fn branches(&mut self, branches: &'m [(Cond, Vec<Effect>)], otherwise: &'m [Effect], scope: &Scope<'m>) -> Block {
        let branches = branches
            .iter()
            .map(|(cond, then)| (self.test(cond, scope), self.block(then, scope)));
        vec![Step::If(branches.collect(), self.block(otherwise, scope))]
    }

    fn change(
        &mut self,
        effect: &Effect,
        dial: &Dial,
        (adjustment, value): (Adjustment, &Value),
        scope: &Scope,
    ) -> Option<Block> {
        match dial {
            Dial::Threat => Some(self.change_threat(adjustment, value, effect.span, scope)),
            Dial::Round => Some(self.advance_round(value, effect.span, scope)),
            Dial::Variable(slot) => self.change_variable(effect, slot, (adjustment, value), scope),
            Dial::CardTokens => None,
        }
    }

    fn signed_sum(&mut self, adjustment: Adjustment, value: &Value, scope: &Scope) -> (Option<Sum>, i32) {
        let sign = if adjustment == Adjustment::Decrease { -1 } else { 1 };
        (
            self.sum(value, scope).and_then(|sum| Sum::default().plus(sign, sum)),
            sign,
        )
    }

    pub(super) fn change_threat(&mut self, adjustment: Adjustment, value: &Value, span: Span, scope: &Scope) -> Block {
        let (mut sum, sign) = self.signed_sum(adjustment, value, scope);
        let level = self.threat_level();
        let levels = sum.as_mut().map_or(0, |sum| sum.take(level));

        let mut steps = Vec::new();
        if adjustment == Adjustment::Set {
            steps.push(Step::act(format::threat(-ALL_THREAT)));
        }
        // Gains go first, since threat stops at 0.
        let by_level = (levels != 0).then(|| Step::act(format::threat_levels(levels)));
        let others = self.add_value(sum, (value, sign), span, scope, &mut |_, amount| {
            Step::act(format::threat(amount))
        });
        if levels > 0 {
            steps.extend(by_level.into_iter().chain(others));
        } else {
            steps.extend(others.into_iter().chain(by_level));
        }
        steps
    }

    fn advance_round(&mut self, value: &Value, span: Span, scope: &Scope) -> Block {
        let (sum, advance) = (self.sum(value, scope), self.advance_routine(scope));
        let mut steps = self.add_value(sum, (value, 1), span, scope, &mut |it, rounds| {
            let calls = vec![Step::Call(advance); rounds.clamp(0, crate::limits::ROUNDS) as usize];
            Step::Call(it.program.routine(&format!("{}: rounds", scope.name), calls))
        });
        let round = self.round();
        steps.extend(self.announce(&[round], scope));
        steps
    }

    fn change_variable(
        &mut self,
        effect: &Effect,
        slot: &Slot,
        change: (Adjustment, &Value),
        scope: &Scope,
    ) -> Option<Block> {
        let copies = self.copies(slot, scope)?;
        let counters: Vec<CounterId> = copies.iter().map(|(counter, _)| *counter).collect();

        let mut steps = Vec::new();
        for (counter, is_meant) in copies {
            steps.push(Step::when(
                is_meant,
                self.change_counter(counter, change, effect.span, scope),
            ));
        }
        if !self.mission.variable(slot.variable).secret {
            steps.extend(self.report(effect, scope));
        }
        steps.extend(self.announce(&counters, scope));
        Some(steps)
    }

    fn change_counter(
        &mut self,
        counter: CounterId,
        (adjustment, value): (Adjustment, &Value),
        span: Span,
        scope: &Scope,
    ) -> Block {
        let (sum, sign) = self.signed_sum(adjustment, value, scope);
        if let (Adjustment::Set, Some(number)) = (adjustment, sum.as_ref().and_then(Sum::as_number)) {
            return vec![self.program.set(counter, number)];
        }
        if let Some(amount) = sum.as_ref().and_then(Sum::as_number) {
            return vec![self.program.add(counter, amount)];
        }

        // The value may read the counter, so it is worked out before the counter changes.
        let mut read = Vec::new();
        for (_, term) in sum.iter().flat_map(|sum| &sum.terms) {
            term.counters(&mut read);
        }
        let reset = (adjustment == Adjustment::Set).then(|| self.program.set(counter, 0));
        let add = &mut |it: &mut Self, amount| it.program.add(counter, amount);
        match sum {
            Some(sum) if read.contains(&counter) => {
                let (steps, copy) = self.worked_out(sum, span, scope);
                [
                    steps,
                    Vec::from_iter(reset),
                    self.add_value(Some(copy), (value, sign), span, scope, add),
                ]
                .concat()
            }
            Some(_) => [
                Vec::from_iter(reset),
                self.add_value(sum, (value, sign), span, scope, add),
            ]
            .concat(),
            None => {
                let set = &mut |it: &mut Self, amount| it.program.set(counter, amount);
                self.entered(
                    (value, sign),
                    span,
                    scope,
                    if adjustment == Adjustment::Set { set } else { add },
                )
            }
        }
    }

    pub(super) fn note_difference(&mut self, span: Span, note: &str) {
        self.summary.note(Heading::Differences, span, note);
    }
}
