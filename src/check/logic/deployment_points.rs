//! Groups that are to arrive at an active point, in a mission that never has one: `no-deployment-point`.

use crate::check::analysis::{Analysis, Fact, HAND, Thing};
use crate::check::explaining::names;
use crate::finding::{Finding, Kind, Span};
use crate::model::{
    Deployment, EffectKind, Noun, ObjectId, Recruits, SetEffect, Sort, State, Things, Verb, any_effect, walk_effects,
};

pub(super) fn check(analysis: &Analysis) -> Vec<Finding> {
    let mission = analysis.mission;
    let points: Vec<ObjectId> = mission.map.objects_of(Sort::Point).collect();
    if mission.has_armies || points.iter().any(|&id| can_be_active(analysis, id)) {
        return Vec::new();
    }

    let mut stranded = Vec::new();
    if let Some(span) = mission.setup.open_groups_span
        && mission.setup.open_groups > 0
        && mission.has_threat()
        && !can_buy_elsewhere(analysis)
    {
        stranded.push((span, "the open groups can never be deployed"));
    }
    let live_rules = mission.rule_ids().filter(|&id| analysis.can(Fact::Fires(id)));
    for block in live_rules
        .map(|id| &mission.rule(id).body)
        .chain([&mission.setup.special])
    {
        walk_effects(block, &mut |effect| {
            if needs_a_point(analysis, &effect.kind) {
                stranded.push((effect.span, "this brings no figure"));
            }
        });
    }

    // All of these have one cause, so they share one finding.
    let Some((&(span, what), others)) = stranded.split_first() else {
        return Vec::new();
    };
    vec![finding(analysis, span, what, others, &points)]
}

fn can_be_active(analysis: &Analysis, id: ObjectId) -> bool {
    let mission = analysis.mission;
    let is_it = |things: &Things| {
        things.filters.is_empty()
            && match &things.noun {
                Noun::Objects(ids) => ids.contains(&id),
                noun => matches!(noun, Noun::Every(_)),
            }
    };
    let is_switched_off = mission.setup.special.iter().any(
        |effect| matches!(&effect.kind, EffectKind::Alter(things, SetEffect::Verb(Verb::Deactivate)) if is_it(things)),
    );

    let point = Thing::Object(id);
    let starts_on = mission.map.object(id).starts_on && !is_switched_off;
    analysis.can(Fact::InPlay(point)) && (starts_on || analysis.can(Fact::Becomes(point, State::Active)))
}

/// Whether an effect names a place where the Imperial player may deploy, and a group can come from the hand.
fn can_buy_elsewhere(analysis: &Analysis) -> bool {
    let names_a_place = |effect: &EffectKind| matches!(effect, EffectKind::OptionalDeployment(Some(_)));
    let mut blocks = analysis.mission.blocks();
    blocks.any(|block| any_effect(block, names_a_place)) && analysis.can(Fact::InPlay(Thing::Group(HAND)))
}

fn needs_a_point(analysis: &Analysis, effect: &EffectKind) -> bool {
    match effect {
        // A reserved group that never comes has a finding of its own.
        EffectKind::Deploy(Deployment {
            recruits,
            place: None,
            leader: None,
            ..
        }) => !is_unused_reserve(analysis, recruits),
        EffectKind::Reinforce(_, None) | EffectKind::OptionalDeployment(None) => true,
        _ => false,
    }
}

fn is_unused_reserve(analysis: &Analysis, recruits: &Recruits) -> bool {
    let Recruits::Group(name) = recruits else { return false };
    let groups = analysis.prescan.named(*name);
    !groups.iter().any(|&id| analysis.can(Fact::InPlay(Thing::Group(id))))
}

fn finding(analysis: &Analysis, span: Span, what: &str, others: &[(Span, &str)], points: &[ObjectId]) -> Finding {
    const MOST_LABELS: usize = 3;

    let mission = analysis.mission;
    let help = if points.is_empty() {
        "add `point green at SPACE` to the map"
    } else {
        "`activate` a point in a rule that can happen, or write `active` after one in the map"
    };
    let mut finding = Kind::NoDeploymentPoint
        .at(span, format!("no deployment point is ever active, so {what}"))
        .about(names::subject_at(mission, span))
        .help(help);

    for &(span, _) in others.iter().take(MOST_LABELS) {
        finding = finding.because(span, "this needs one too");
    }
    for &id in points.iter().take(MOST_LABELS) {
        let reason = if analysis.can(Fact::InPlay(Thing::Object(id))) {
            "this point is never active"
        } else {
            "this point never appears"
        };
        finding = finding.because(mission.map.object(id).span, reason);
    }
    finding
}
