//! The conditions that a rule is written with, and the needs that stand for them in the graph.

use crate::check::analysis::{About, Analysis, Need};
use crate::finding::Span;
use crate::model::{Claim, Cond, CondKind, EffectKind, Rule, TriggerKind, walk_effects};

/// The simple conditions in a rule's triggers, its guard and its body, with `and`, `or` and `not` taken off.
pub(super) fn conditions_of(rule: &Rule) -> Vec<&Cond> {
    let mut waiting: Vec<&Cond> = rule.guard.iter().collect();
    for trigger in &rule.triggers {
        if let TriggerKind::Turns(cond) = &trigger.kind {
            waiting.push(cond);
        }
    }
    walk_effects(&rule.body, &mut |effect| match &effect.kind {
        EffectKind::If(branches, _) => waiting.extend(branches.iter().map(|(cond, _)| cond)),
        EffectKind::Choose(_, options) => waiting.extend(options.iter().filter_map(|option| option.guard.as_ref())),
        EffectKind::May(_, option) => waiting.extend(&option.guard),
        _ => {}
    });

    let mut simple = Vec::new();
    while let Some(cond) = waiting.pop() {
        match &cond.kind {
            CondKind::Not(inner) => waiting.push(inner),
            CondKind::And(parts) | CondKind::Or(parts) => waiting.extend(parts),
            _ => simple.push(cond),
        }
    }
    simple
}

/// The claims among a rule's simple conditions, and those that are triggers by themselves, each with its span.
pub(super) fn claims_of(rule: &Rule) -> Vec<(&Claim, Span)> {
    let mut claims = Vec::new();
    for trigger in &rule.triggers {
        if let TriggerKind::Each(claim) | TriggerKind::Last(claim) = &trigger.kind {
            claims.push((claim, trigger.span));
        }
    }
    for cond in conditions_of(rule) {
        if let CondKind::Claim(claim) = &cond.kind {
            claims.push((claim, cond.span));
        }
    }
    claims
}

/// The needs that what is written at one of `spans` holds, happens or exists.
pub(super) fn needs_at(analysis: &Analysis, spans: &[Span]) -> Vec<Need> {
    let is_there = |&need: &Need| match analysis.graph[need].about {
        About::Condition(span, true) | About::Trigger(span) | About::Subject(span) | About::Effect(span) => {
            spans.contains(&span)
        }
        _ => false,
    };
    analysis.graph.needs().filter(is_there).collect()
}
