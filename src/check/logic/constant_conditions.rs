//! Conditions that can go only one way, in rules that can fire: `constant-condition`.

use super::DeadRules;
use crate::check::analysis::{Analysis, Time};
use crate::check::explaining::{deadline_reasons, names};
use crate::finding::{Finding, Kind};
use crate::model::{Cond, CondKind, Effect, EffectKind, TriggerKind};

pub(super) fn check(analysis: &Analysis, dead: &DeadRules) -> Vec<Finding> {
    // A rule that never fires leaves constant whatever it would have changed, and is reported itself.
    if dead.is_any_reported(analysis) || analysis.may_do_anything() {
        return Vec::new();
    }

    let mission = analysis.mission;
    let mut finder = Finder {
        analysis,
        findings: Vec::new(),
    };
    for (id, rule) in mission.rule_ids().zip(&mission.rules) {
        if dead.contains(id) {
            continue;
        }
        for trigger in &rule.triggers {
            if let TriggerKind::Turns(cond) = &trigger.kind
                && matches!(cond.kind, CondKind::And(_) | CondKind::Or(_))
            {
                finder.parts(cond);
            }
        }
        if let Some(guard) = &rule.guard {
            finder.parts(guard);
        }
        finder.block(&rule.body);
    }
    finder.block(&mission.rewards);
    finder.findings
}

struct Finder<'a> {
    analysis: &'a Analysis<'a>,
    findings: Vec<Finding>,
}

impl Finder<'_> {
    fn block(&mut self, block: &[Effect]) {
        for effect in block {
            let known = self.findings.len();
            for cond in effect.conditions() {
                self.parts(cond);
            }
            if self.findings.len() == known {
                self.branches(effect);
            }

            // What is inside a branch that is never taken is not tested at all.
            if self.findings.len() == known {
                for inner in effect.blocks() {
                    self.block(inner);
                }
            }
        }
    }

    /// Reports each simple part that is the same all through every game.
    fn parts(&mut self, cond: &Cond) {
        match &cond.kind {
            CondKind::Not(inner) => self.parts(inner),
            CondKind::And(parts) | CondKind::Or(parts) => {
                for part in parts {
                    self.parts(part);
                }
            }
            _ => {
                let analysis = self.analysis;
                let [can_hold, can_fail] = [true, false].map(|truth| {
                    let needs = analysis.observations.conditions.get(&(cond.span, truth));
                    needs.is_none_or(|needs| needs.iter().any(|&need| analysis.is_met_by_graph(need)))
                });
                if can_hold != can_fail {
                    self.report(cond, can_hold, "");
                }
            }
        }
    }

    /// Reports a condition that is the same whenever the effect tests it. The guard of an option may always
    /// hold, just to be safe, so that is not reported.
    fn branches(&mut self, effect: &Effect) {
        let Some(exploration) = self.analysis.exploration.as_ref().filter(|it| it.loops.is_empty()) else {
            return;
        };

        let conditions = effect.conditions();
        for (index, cond) in conditions.iter().enumerate() {
            // An `else if` may spell out the one case that is left.
            let decides_something = matches!(&effect.kind, EffectKind::If(_, otherwise)
                if index == 0 || index + 1 < conditions.len() || !otherwise.is_empty());
            if exploration.is_never(cond.span, true) {
                self.report(cond, false, " by the time it is tested");
            } else if decides_something && exploration.is_never(cond.span, false) {
                self.report(cond, true, " by the time it is tested");
            }
        }
    }

    fn report(&mut self, cond: &Cond, truth: bool, when: &str) {
        let analysis = self.analysis;
        let mut finding = Kind::ConstantCondition
            .at(cond.span, format!("this condition is always {truth}{when}"))
            .about(names::subject_at(analysis.mission, cond.span))
            .label(format!("no game makes this {}", !truth))
            .help("change what it asks, or remove it");

        let needs = analysis.observations.conditions.get(&(cond.span, !truth));
        let earliest = needs
            .into_iter()
            .flatten()
            .map(|&need| analysis.timeline.earliest(need))
            .min();
        if let (Some(earliest), Some(deadline)) = (earliest, analysis.deadline)
            && deadline.time < earliest
            && earliest != Time::NEVER
        {
            finding = finding.label(format!("this cannot be {} before round {}", !truth, earliest.round));
            for reason in deadline_reasons(analysis, deadline) {
                finding = finding.because(reason.span, reason.text);
            }
        }
        self.findings.push(finding);
    }
}
