//! The steps on the way to a win that only the players can judge, and that bots therefore skip or take on trust.
//!
//! Such a step is an interaction, action, plain rule, option or branch whose block begins with a `manual` rule. It is on
//! the way to a win if the block leads to that ending, through any number of `trigger`s, counters and flags.

use crate::finding::Span;
use crate::model::{
    Dial, Effect, EffectKind, Mission, Role, Rule, RuleId, Side, Text, TriggerKind, VariableId, walk_effects,
};
use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

/// Something that an effect can set going.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Link {
    Rule(RuleId),
    Variable(VariableId),
}

/// The `manual` rule of the first such step towards a win for the side.
pub(super) fn first(mission: &Mission, side: Side) -> Option<Span> {
    let winning = links_to_win(mission, side);
    let steps = forks(mission).into_iter().flatten();
    let deciding = steps.filter(|block| leads_to(block, &winning));
    deciding.filter_map(opening_rule).map(|(_, span)| span).min()
}

/// The steps that a win for the Rebels takes on trust, among the `manual` rules that came up on the way. Each brings
/// their win nearer, or is taken in place of one that would bring the Empire's.
pub(crate) fn taken_on_trust(mission: &Mission, met: &[&Text]) -> Vec<Span> {
    let [rebel, imperial] = Side::PLAYERS.map(|side| links_to_win(mission, side));
    let mut spans = Vec::new();
    for fork in forks(mission) {
        let may_lose = fork.len() > 1 && fork.iter().any(|block| leads_to(block, &imperial));
        for block in fork {
            if let Some((text, span)) = opening_rule(block)
                && met.iter().any(|&it| std::ptr::eq(it, text))
                && (may_lose || leads_to(block, &rebel))
            {
                spans.push(span);
            }
        }
    }
    spans.sort_unstable();
    spans
}

/// The blocks that could be such steps. Those of which only one is run at a time are together.
fn forks(mission: &Mission) -> Vec<Vec<&[Effect]>> {
    let mut forks = Vec::new();
    for (_, rule) in played_rules(mission) {
        if matches!(rule.role, Role::Interaction { .. } | Role::Action { .. } | Role::Rule) {
            forks.push(vec![&rule.body[..]]);
        }
        walk_effects(&rule.body, &mut |effect| {
            if matches!(
                effect.kind,
                EffectKind::If(..) | EffectKind::Choose(..) | EffectKind::May(..)
            ) {
                forks.push(effect.blocks().to_vec());
            }
        });
    }
    forks
}

fn opening_rule(block: &[Effect]) -> Option<(&Text, Span)> {
    let first = block.first()?;
    match &first.kind {
        EffectKind::Manual(text) => Some((text, first.span)),
        _ => None,
    }
}

fn leads_to(block: &[Effect], links: &HashSet<Link>) -> bool {
    links_from(block).iter().any(|link| links.contains(link))
}

/// The first `manual` rule that can come up before the mission is over.
pub(super) fn first_in_play(mission: &Mission) -> Option<Span> {
    let rules = played_rules(mission).filter(|(_, rule)| !rule.is_ending());
    let mut spans = Vec::new();
    for block in rules.map(|(_, rule)| &rule.body).chain([&mission.setup.special]) {
        walk_effects(block, &mut |effect| {
            if let EffectKind::Manual(_) = effect.kind {
                spans.push(effect.span);
            }
        });
    }
    spans.into_iter().min()
}

pub(super) fn has_ending_for(mission: &Mission, side: Side) -> bool {
    !mission.has_armies && played_rules(mission).any(|(_, rule)| is_win_for(rule, side))
}

fn is_win_for(rule: &Rule, side: Side) -> bool {
    matches!(rule.role, Role::Ending(winner) if winner == Some(side))
}

fn played_rules(mission: &Mission) -> impl Iterator<Item = (RuleId, &Rule)> {
    let rules = mission.rule_ids().map(|id| (id, mission.rule(id)));
    rules.filter(|(_, rule)| !mission.playtests.iter().any(|test| test.span.contains(rule.span)))
}

/// Walks back from the side's endings, to the rules that set them going and the variables that those read.
fn links_to_win(mission: &Mission, side: Side) -> HashSet<Link> {
    let mut causes: HashMap<Link, Vec<Link>> = HashMap::new();
    let mut waiting = Vec::new();
    for (id, rule) in played_rules(mission) {
        for link in links_from(&rule.body) {
            causes.entry(link).or_default().push(Link::Rule(id));
        }
        causes.entry(Link::Rule(id)).or_default().extend(variables_read(rule));
        if is_win_for(rule, side) {
            waiting.push(Link::Rule(id));
        }
    }

    let mut found = HashSet::new();
    while let Some(link) = waiting.pop() {
        if found.insert(link) {
            waiting.extend(causes.remove(&link).unwrap_or_default());
        }
    }
    found
}

fn links_from(block: &[Effect]) -> Vec<Link> {
    let mut links = Vec::new();
    walk_effects(block, &mut |effect| match &effect.kind {
        EffectKind::Trigger(id) => links.push(Link::Rule(*id)),
        EffectKind::Enact(ids) => links.extend(ids.iter().copied().map(Link::Rule)),
        EffectKind::Change(Dial::Variable(slot), ..) => links.push(Link::Variable(slot.variable)),
        _ => {}
    });
    links
}

fn variables_read(rule: &Rule) -> Vec<Link> {
    // `reads` stops at the first variable that is picked, so picking none visits them all.
    let read = RefCell::new(Vec::new());
    let note = |variable| {
        read.borrow_mut().push(Link::Variable(variable));
        false
    };

    for trigger in &rule.triggers {
        match &trigger.kind {
            TriggerKind::Moment(moment) => moment.reads(&note),
            TriggerKind::Each(claim) | TriggerKind::Last(claim) => claim.reads(&note),
            TriggerKind::Turns(condition) => condition.reads(&note),
        };
    }
    let mut conditions = Vec::from_iter(&rule.guard);
    walk_effects(&rule.body, &mut |effect| conditions.extend(effect.conditions()));
    for condition in conditions {
        condition.reads(&note);
    }
    read.into_inner()
}
