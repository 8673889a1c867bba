//! Whole rules: their limits, their effects, and how they come into force.

use super::exporter::{Exporter, Phase, Scope};
use super::pieces::Piece;
use super::program::{ALWAYS, Block, Bounds, CounterId, Hook, RoutineId, Step, Test, Turn};
use super::text::{self, literal};
use crate::ids::Bits;
use crate::model::{
    Cond, CondKind, EffectKind, Mission, Period, Role, Rule, RuleId, Side, Timing, TriggerKind, walk_effects,
};
use crate::wording::{Wording, phrase};
use std::collections::HashSet;

/// A rule with no title is named by its first words.
const LONGEST_NAME: usize = 60;

/// What the rule's events are called in the app's editor. Their ids come from this.
pub(super) fn name_of(mission: &Mission, wording: &Wording, id: RuleId) -> String {
    let rule = mission.rule(id);
    let name = match rule.title.as_str() {
        "" => wording
            .occasion(id)
            .capitalised()
            .to_string()
            .chars()
            .take(LONGEST_NAME)
            .collect(),
        title => title.to_owned(),
    };
    literal(&match rule.role {
        Role::Ending(Some(Side::Rebel)) => format!("End of Mission - Rebels win: {name}"),
        Role::Ending(Some(_)) => format!("End of Mission - Empire wins: {name}"),
        Role::Ending(None) => format!("End of Mission: {name}"),
        _ => name,
    })
}

/// The rules that some condition counts the firings of.
pub(super) fn counted(mission: &Mission) -> HashSet<RuleId> {
    let mut pending: Vec<&Cond> = Vec::new();
    for rule in &mission.rules {
        pending.extend(&rule.guard);
        pending.extend(rule.triggers.iter().filter_map(|it| {
            if let TriggerKind::Turns(cond) = &it.kind {
                Some(cond)
            } else {
                None
            }
        }));
    }
    for block in mission.blocks() {
        walk_effects(block, &mut |effect| pending.extend(effect.conditions()));
    }

    let mut counted = HashSet::new();
    while let Some(cond) = pending.pop() {
        match &cond.kind {
            CondKind::Fired(id, _) => _ = counted.insert(*id),
            CondKind::Not(inner) => pending.push(inner),
            CondKind::And(parts) | CondKind::Or(parts) => pending.extend(parts),
            _ => {}
        }
    }
    counted
}

fn fires_once(rule: &Rule, outer: &Scope) -> bool {
    let is_limited = rule
        .quota()
        .is_some_and(|(times, per)| times.constant() == Some(1) && per.is_empty());
    (is_limited || matches!(rule.role, Role::NextTime)) && (!rule.nested || outer.runs_once)
}

/// A rule in one place: the top level, or one run of the block that puts it in force.
pub(super) struct Instance<'m> {
    pub id: RuleId,
    pub scope: Scope<'m>,
    pub in_force: Test,
    /// What firing does before the rule's own effects.
    pub first_steps: Block,
    /// For a rule that an effect puts in force, how many times it now is.
    pub copies: Option<CounterId>,
}

impl<'m> Exporter<'m> {
    pub(super) fn add_rules(&mut self) {
        let is_played = |id: &RuleId| {
            let rule = self.mission.rule(*id);
            !rule.nested && !self.mission.playtests.iter().any(|test| test.span.contains(rule.span))
        };
        for id in self.mission.rule_ids().filter(is_played).collect::<Vec<_>>() {
            let scope = self.scope_inside(id, &self.scope("", Phase::Play));
            self.install(&Instance {
                id,
                scope,
                in_force: ALWAYS,
                first_steps: Vec::new(),
                copies: None,
            });
        }
    }

    /// Writes the effects of every rule that something fires. They may fire more.
    pub(super) fn write_firings(&mut self) {
        while let Some((routine, id, scope)) = self.unwritten.pop_front() {
            self.program.routines[routine.0].steps = self.effects_of(id, &scope);
        }
    }

    fn scope_inside(&self, id: RuleId, outer: &Scope<'m>) -> Scope<'m> {
        let rule = self.mission.rule(id);
        let mut moments = rule.triggers.iter().filter_map(|trigger| trigger.moment());
        Scope {
            wording: outer.wording.inside(id),
            name: self.rule_names[id.index()].clone(),
            phase: Phase::Play,
            is_interaction: matches!(rule.role, Role::Interaction { .. }),
            is_secret: rule.secret,
            runs_once: fires_once(rule, outer),
            precedes_interaction: moments.any(|moment| moment.timing == Timing::Interacts),
            ..outer.clone()
        }
    }

    pub(super) fn with_target(&self, scope: &Scope<'m>, target: Option<Piece>) -> Scope<'m> {
        let Some(piece) = target else { return scope.clone() };
        Scope {
            wording: scope.wording.with_target(self.phrase(piece)),
            target,
            ..scope.clone()
        }
    }

    fn install(&mut self, instance: &Instance<'m>) {
        match &self.mission.rule(instance.id).role {
            Role::Standing { .. } => self.leave_rule_to_players(instance),
            Role::Interaction { by, with, actions } => self.add_deed(instance, by, Some(with), *actions),
            Role::Action { by, actions, .. } => self.add_deed(instance, by, None, *actions),
            _ => self.add_triggers(instance),
        }
    }

    pub(super) fn leave_rule_to_players(
        &mut self,
        Instance {
            id, scope, in_force, ..
        }: &Instance<'m>,
    ) {
        let rule = self.mission.rule(*id);
        let Some(item) = scope.wording.listed_rule(*id) else {
            return;
        };
        let text = self.worded(&[item], scope);

        // The players cannot see what the app keeps, so it tells them when such a guard comes true.
        let is_for_each = matches!(rule.role, Role::Standing { each: Some(_), .. });
        let guard = rule
            .guard
            .as_ref()
            .filter(|guard| self.reads_app(guard) && !is_for_each);
        let guard = Some(self.guard(guard, scope)).filter(|test| !test.asks());
        self.standing_rule(
            text,
            Test::all(guard.into_iter().chain([in_force.clone()])),
            rule.head,
            scope,
        );
    }

    pub(super) fn enact(&mut self, ids: &[RuleId], scope: &Scope<'m>) -> Block {
        let bounds = if scope.runs_once { Bounds::FLAG } else { Bounds::from(0) };
        let name = format!("{} in force", scope.name);
        let copies = self.program.new_counter(&name, 0, bounds);
        let mut steps = vec![self.program.add(copies, 1)];
        for &id in ids {
            let rule = self.mission.rule(id);
            if !scope.runs_once && rule.quota().is_some() && !matches!(rule.role, Role::NextTime | Role::Until) {
                self.note_difference(
                    rule.head,
                    "However often this is put in force, it has only the one limit.",
                );
            }
            let mut first_steps = Vec::new();
            if matches!(self.mission.rule(id).role, Role::NextTime | Role::Until) {
                first_steps = vec![self.program.add(copies, -1), Step::Announce(vec![Hook::Redraw(copies)])];
            }
            let scope = self.scope_inside(id, scope);
            self.install(&Instance {
                id,
                scope,
                in_force: Test::Among(copies, vec![0]).negated(),
                first_steps,
                copies: Some(copies),
            });
        }
        steps.push(Step::Announce(vec![Hook::Redraw(copies)]));
        steps
    }

    /// A `trigger` effect, which heeds the rule's limit but not its guard.
    pub(super) fn trigger(&mut self, id: RuleId, scope: &Scope<'m>) -> Block {
        let inner = self.with_target(&self.scope_inside(id, &self.scope("", Phase::Play)), scope.target);
        vec![Step::when(
            self.is_within_limit(id, &inner),
            vec![Step::Call(self.firing(id, &inner))],
        )]
    }

    /// When the rule may fire for this target, and what it then does.
    pub(super) fn fire(&mut self, instance: &Instance<'m>, target: Option<Piece>) -> (Test, Block) {
        let scope = self.with_target(&instance.scope, target);
        let guard = self.guard(self.mission.rule(instance.id).guard.as_ref(), &scope);
        let may = Test::all([
            instance.in_force.clone(),
            self.is_within_limit(instance.id, &scope),
            guard,
        ]);
        (
            may,
            [
                instance.first_steps.clone(),
                vec![Step::Call(self.firing(instance.id, &scope))],
            ]
            .concat(),
        )
    }

    fn firing(&mut self, id: RuleId, scope: &Scope<'m>) -> RoutineId {
        let rule = self.mission.rule(id);
        let target = scope.target.filter(|_| self.may_use_target(id));
        if let Some(&routine) = self.firings.get(&(id, target)).filter(|_| !rule.nested) {
            return routine;
        }

        let mut scope = Scope {
            target,
            ..scope.clone()
        };
        if let Some(piece) = target {
            scope.name = format!("{}: {}", scope.name, literal(self.name(piece)));
        }
        let routine = self.program.routine(&scope.name, Vec::new());
        self.firings.insert((id, target), routine);
        self.unwritten.push_back((routine, id, scope));
        routine
    }

    /// A rule that never speaks of its target needs only one set of events for them all.
    fn may_use_target(&self, id: RuleId) -> bool {
        let rule = self.mission.rule(id);
        let source = self
            .loaded
            .report
            .file
            .text
            .get(rule.span.range())
            .unwrap_or_default()
            .to_lowercase();
        matches!(rule.role, Role::Interaction { .. }) || ["target", "trigger"].iter().any(|word| source.contains(word))
    }

    /// The counter of the rule's uses and its limit, if the app can keep that.
    fn quota(&mut self, id: RuleId, scope: &Scope) -> Option<(CounterId, i32)> {
        let (times, per) = self.mission.rule(id).quota()?;
        if !per.without(Bits::of(&[Period::Round, Period::Target])).is_empty() {
            return None;
        }
        let name = format!("uses: {}", self.rule_names[id.index()]);
        let key = if per.has(Period::Target) {
            self.key(scope.target?, &name)
        } else {
            name
        };
        let times = times.constant()?.clamp(0, crate::limits::ROUNDS);

        let is_new = self.program.find(&key).is_none();
        let uses = self.program.counter(&key, 0, Bounds::between(0, times));
        if is_new && per.has(Period::Round) {
            self.each_round_clear(uses);
        }
        Some((uses, times))
    }

    pub(super) fn each_round_clear(&mut self, counter: CounterId) {
        let steps = vec![self.program.set(counter, 0)];
        let routine = self
            .program
            .routine(&format!("New round: {}", self.program.counters[counter.0].name), steps);
        self.program.listen(Hook::NewRound, Turn::Map, routine);
    }

    fn is_within_limit(&mut self, id: RuleId, scope: &Scope) -> Test {
        if let Some((uses, times)) = self.quota(id, scope) {
            return Test::Among(uses, vec![times]).negated();
        }
        let rule = self.mission.rule(id);
        match scope.wording.limit(rule) {
            Some(limit) => {
                let what = if rule.title.is_empty() {
                    phrase!("this")
                } else {
                    crate::wording::Phrase::label(&rule.title)
                };
                self.ask(
                    phrase!("{} has not yet reached its limit: {}", what, limit),
                    rule.head,
                    scope,
                )
            }
            None => ALWAYS,
        }
    }

    fn effects_of(&mut self, id: RuleId, scope: &Scope<'m>) -> Block {
        let rule = self.mission.rule(id);
        let fired = self.times_fired(id);
        let mut steps = vec![self.program.add(fired, 1)];
        if let Some((uses, _)) = self.quota(id, scope) {
            steps.push(self.program.add(uses, 1));
        }

        if !rule.is_ending() {
            steps.extend(self.announce(&[fired], scope));
        }

        let has_story = rule.body.iter().any(|effect| matches!(effect.kind, EffectKind::Say(_)));
        if matches!(rule.role, Role::Event) && has_story || rule.is_ending() {
            steps.push(Step::say(format!("<b>{}</b>", text::literal(&rule.title))));
        }
        if let Role::Ending(winner) = rule.role {
            return [steps, self.ending(Some(rule), winner, scope)].concat();
        }

        steps.extend(self.pay(&rule.costs, rule.head, scope));
        steps.extend(self.block(&rule.body, scope));
        steps
    }
}
