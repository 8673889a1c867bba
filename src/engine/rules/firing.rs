//! Runs a rule whose turn has come.

use super::inputs::Input;
use super::triggers::{Circumstance, Firing};
use crate::engine::frame::Frame;
use crate::engine::{FigureId, Game, Outcome, Report, Scope, Source, Thing};
use crate::model::{Role, RuleId, Timing};

impl Game<'_> {
    pub(in crate::engine) fn firing_scope(&self, firing: &Firing) -> Scope {
        let base = self.scope_of(firing.source);
        Scope {
            actor: firing.actor.or(base.actor),
            target: firing.target.or(base.target),
            suffered: firing.suffered,
            ..base
        }
    }

    /// The scope that the rule would run in, if it can still fire.
    pub(in crate::engine) fn ready_to_fire(&self, firing: &Firing) -> Option<Scope> {
        let source = firing.source;
        let in_force = source.enactment.is_none() || self.in_force.find_lasting(source).is_some();
        let scope = self.firing_scope(firing);
        let has_trigger_left = || firing.triggers & !self.in_force.spent_triggers_of(source) != 0;

        let is_ready = in_force && has_trigger_left() && self.can_use(source, &scope).is_ok();
        is_ready.then_some(scope)
    }

    pub(in crate::engine) fn fire(&mut self, firing: Firing) {
        if let Some(scope) = self.ready_to_fire(&firing) {
            self.fire_in(firing, scope);
        }
    }

    pub(in crate::engine) fn fire_in(&mut self, firing: Firing, scope: Scope) {
        let source = firing.source;
        let rule = self.rule_index.rule(firing.source.rule);

        // A trigger that says `first` is met only once.
        let mut firsts = 0;
        for (index, trigger) in rule.triggers.iter().enumerate() {
            firsts |= u64::from(trigger.first) << index;
        }

        if firing.triggers & firsts != 0 {
            self.in_force.spend_triggers(source, firing.triggers & firsts);
        }
        if matches!(rule.role, Role::NextTime | Role::Until) {
            self.in_force.repeal(source.enactment);
        }

        self.pay_for(source, &scope);
        self.run_rule(source, scope);
    }

    /// Runs a rule whose use has been counted and whose costs have been paid.
    pub(in crate::engine) fn run_rule(&mut self, source: Source, scope: Scope) {
        if self.skirmish.is_none() || !self.play_command(source, scope) {
            self.carry_out(source, scope);
        }
    }

    /// Reports and counts the rule's firing, and starts its body.
    pub(in crate::engine) fn carry_out(&mut self, source: Source, scope: Scope) {
        let rule = self.rule_index.rule(source.rule);
        self.progress.count_effect();
        self.report(|_| Report::Fired {
            source,
            actor: scope.actor,
            target: scope.target,
        });
        self.progress.count_interruption();

        if self.in_force.count_firing(source.rule) {
            if !self.rule_index.secrecy.is_unannounced(source.rule) {
                self.progress.count_development();
            }
            self.unsettled.note_change_to(Input::Fired(source.rule));
        } else if let Some(attack) = self.resolving.attack_mut() {
            attack.used.push(source.rule);
        }

        if rule.is_ending() {
            self.begin_ending(Outcome::Ending(RuleId::new(source.rule.index())));
        } else if matches!(rule.role, Role::Ability | Role::Action { .. }) {
            let user = source.bearer.or(scope.actor.and_then(Thing::figure));
            self.resolving.push(Frame::Used(source, user, scope.target));
        }
        self.run_block(&rule.body, scope);
    }

    pub(in crate::engine) fn announce_use(&mut self, source: Source, figure: Option<FigureId>, picked: Option<Thing>) {
        self.raise_in(
            Timing::Uses,
            figure.map(Thing::Figure),
            picked,
            Circumstance::Rule(source.rule),
        );
    }
}
