//! A hero whom the win needs can withdraw while the mission goes on: `soft-lock`.
//!
//! The graph does not tell heroes apart. So this finds what is written about one hero, or about the whole party, and
//! solves the graph again with all of that ruled out.

use super::soft_lock::{leads_to_a_loss, prevents_every_win};
use super::wanted::{claims_of, conditions_of, needs_at};
use crate::check::analysis::{About, Analysis, Fact, HEROES, Thing, is_unconditional};
use crate::check::each_effect;
use crate::check::explaining::names;
use crate::finding::{Finding, Kind, Span};
use crate::model::{
    Ban, Binding, CardId, Claim, Comparison, CondKind, Deck, Deed, EffectKind, Extent, FigureClass, FigureEffect,
    Filter, Gauge, Mission, Modifier, ModifierKind, Noun, Quantifier, Relation, Role, Rule, SetEffect, Side, State,
    Things, Timing, Trigger, Value, Verb, walk_effects,
};

const DEFEATS_TO_WITHDRAW: u32 = 2;

/// The hero of a card, or with none, any one of the party.
type Hero = Option<CardId>;

pub(super) fn check(analysis: &Analysis, win: Span) -> Vec<Finding> {
    let mission = analysis.mission;
    let falls = analysis.need(Fact::Becomes(Thing::Group(HEROES), State::Defeated));
    if analysis.timeline.earliest(falls) >= analysis.last_moment()
        || !can_withdraw(analysis)
        || analysis.prescan.verbs.has(Verb::Heal)
    {
        return Vec::new();
    }

    let is_hero = |id: &CardId| mission.card(*id).deck == Deck::Hero && !mission.card(*id).is_wounded_side();
    let heroes = mission.catalog.ids().filter(is_hero).map(Some);
    let mut findings = Vec::new();
    for hero in heroes.chain([None]) {
        let spans = match hero {
            Some(card) => wanting_hero(mission, card),
            None => wanting_whole_party(mission),
        };
        if spans.is_empty() || is_provided_for(analysis, hero) {
            continue;
        }

        let way = analysis.way_to(falls, &analysis.timeline);
        if prevents_every_win(analysis, &needs_at(analysis, &spans), &way) {
            findings.push(finding(analysis, hero, &spans, win));
        }
    }
    findings
}

/// Whether something can harm a hero, and the mission has more rounds than it takes defeats to withdraw.
fn can_withdraw(analysis: &Analysis) -> bool {
    let Analysis {
        mission,
        prescan,
        graph,
        ..
    } = analysis;
    let attacks = |id| {
        let group = prescan.group(id);
        let is_armed = group.card.is_none_or(|card| mission.card(card).attack.is_some());
        group.side == Side::Imperial && is_armed && analysis.can(Fact::InPlay(Thing::Group(id)))
    };
    let is_effect = |need| matches!(graph[need].about, About::Effect(_)) && analysis.is_met_in_time(need);
    let heroes = Thing::Group(HEROES);
    let harms = [Fact::Damaged(heroes), Fact::Doomed(heroes)];

    let is_attacked = analysis.can(Fact::Exposed(HEROES, Side::Imperial)) && prescan.group_ids().any(attacks);
    let is_harmed_by_rule = harms
        .into_iter()
        .any(|harm| graph.inputs(analysis.need(harm)).any(is_effect));
    analysis.last_moment().round > DEFEATS_TO_WITHDRAW && (is_attacked || is_harmed_by_rule)
}

/// The spans of what cannot hold, or do anything, once this hero has withdrawn.
pub(super) fn wanting_hero(mission: &Mission, card: CardId) -> Vec<Span> {
    let is_hero = |things: &Things| names_card(things, card) && things.extent < Extent::Known;
    // An incapacitated hero stays on the map and can move, but does nothing else.
    let leaves = !mission.setup.incapacitation;

    let mut spans = Vec::new();
    for rule in &mission.rules {
        if let Role::Interaction { by, .. } | Role::Action { by, .. } = &rule.role
            && is_hero(by)
        {
            spans.push(by.span);
        }
        for trigger in &rule.triggers {
            let is_open_to_the_fallen = |timing| !leaves && is_movement(timing);
            if let Some(moment) = trigger.moment()
                && moment.actor.as_ref().is_some_and(is_hero)
                && !is_open_to_the_fallen(moment.timing)
            {
                spans.push(trigger.span);
            }
        }
        for (claim, span) in claims_of(rule) {
            if leaves && wants_on_the_map(claim, card) {
                spans.push(span);
            }
        }

        // Nobody has withdrawn when the mission starts.
        if !rule.triggers.iter().any(is_start) {
            walk_effects(&rule.body, &mut |effect| {
                if let EffectKind::Alter(things, SetEffect::Escape | SetEffect::Take(_))
                | EffectKind::Direct(things, FigureEffect::Test(_)) = &effect.kind
                    && leaves
                    && is_hero(things)
                {
                    spans.push(effect.span);
                }
            });
        }
    }

    each_effect(mission, |effect| {
        if matches!(&effect.kind, EffectKind::Alter(_, SetEffect::Retrievable { by, .. }) if is_hero(by)) {
            spans.push(effect.span);
        }
    });
    spans
}

fn is_movement(timing: Timing) -> bool {
    timing.is_of_a_step()
        || matches!(
            timing,
            Timing::PerformsMove | Timing::Escapes | Timing::Activates | Timing::EndsAction | Timing::EndsActivation
        )
}

fn is_start(trigger: &Trigger) -> bool {
    trigger.moment().is_some_and(|it| it.timing == Timing::MissionStarts)
}

fn names_card(things: &Things, card: CardId) -> bool {
    matches!(&things.noun, Noun::Cards(cards) if cards.contains(&card))
}

fn wants_on_the_map(claim: &Claim, card: CardId) -> bool {
    if claim.negated || claim.quantifier == Quantifier::No {
        return false;
    }

    let is_about_hero = names_card(&claim.things, card)
        && claim.things.extent < Extent::Known
        && (claim.extent() == Extent::InPlay || matches!(claim.test, Some(Filter::State(State::Escaped))));
    let relates_to_hero = |filter: &Filter| match filter {
        Filter::Relation(Relation::Except, _) => false,
        Filter::Relation(Relation::Among, other) => names_card(other, card) && claim.things.is(Binding::Actor),
        Filter::Relation(_, other) => names_card(other, card) && other.extent < Extent::Known,
        _ => false,
    };
    is_about_hero || claim.things.filters.iter().chain(&claim.test).any(relates_to_hero)
}

/// The conditions that count every hero who began the mission, and that one who has withdrawn cannot meet.
fn wanting_whole_party(mission: &Mission) -> Vec<Span> {
    if mission.setup.incapacitation {
        return Vec::new();
    }

    let is_heroes = |things: &Things| matches!(things.noun, Noun::Figures(FigureClass::Hero));
    let has_escaped = |filter: &Filter| matches!(filter, Filter::State(State::Escaped));
    let counts_the_able = |value: &Value| {
        matches!(value, Value::Count(things)
            if is_heroes(things) && (things.extent == Extent::InPlay || things.filters.iter().any(has_escaped)))
    };

    let mut spans = Vec::new();
    for cond in mission.rules.iter().flat_map(conditions_of) {
        let wants_all = match &cond.kind {
            CondKind::Claim(claim) => {
                let is_of_everyone = is_heroes(&claim.things) && claim.things.filters.is_empty();
                let has_all_escaped = claim.quantifier == Quantifier::All && claim.test.iter().any(has_escaped);
                is_of_everyone && has_all_escaped && !claim.negated
            }
            CondKind::Compare(count, Comparison::AtLeast | Comparison::Equal, Value::Gauge(Gauge::HeroCount))
            | CondKind::Compare(Value::Gauge(Gauge::HeroCount), Comparison::AtMost | Comparison::Equal, count)
            | CondKind::Compare(count, Comparison::AtLeast | Comparison::Equal, Value::Number(4)) => {
                counts_the_able(count)
            }
            _ => false,
        };
        if wants_all {
            spans.push(cond.span);
        }
    }
    spans
}

/// Whether the hero cannot fall, or the fall leads on to an ending.
fn is_provided_for(analysis: &Analysis, hero: Hero) -> bool {
    let mission = analysis.mission;
    mission.rule_ids().any(|id| {
        let rule = mission.rule(id);
        let is_live = analysis.can(Fact::Fires(id));
        is_live && (protects(rule, hero) || notices_the_fall(rule, hero) && leads_to_a_loss(analysis, id))
    })
}

fn may_include(things: &Things, hero: Hero) -> bool {
    match &things.noun {
        Noun::Figures(class) => matches!(
            class,
            FigureClass::Any | FigureClass::Hero | FigureClass::Of(Side::Rebel)
        ),
        Noun::Union(parts) => parts.iter().any(|part| may_include(part, hero)),
        _ => hero.is_some_and(|card| names_card(things, card)),
    }
}

fn protects(rule: &Rule, hero: Hero) -> bool {
    let shields = |modifier: &Modifier| {
        matches!(modifier.kind, ModifierKind::Cannot(Ban::Deed(Deed::SufferDamage)))
            && may_include(&modifier.subject, hero)
    };
    let is_always = is_unconditional(rule) && rule.quota().is_none();
    match &rule.role {
        Role::Standing { modifiers, .. } => is_always && modifiers.iter().any(shields),
        _ => is_always && waits_for(rule, Timing::WouldBeDefeated, hero),
    }
}

fn waits_for(rule: &Rule, timing: Timing, hero: Hero) -> bool {
    let mut moments = rule.triggers.iter().filter_map(Trigger::moment);
    moments.any(|moment| moment.timing == timing && moment.target.as_ref().is_some_and(|it| may_include(it, hero)))
}

/// Whether this one hero's defeat is enough for one of the rule's triggers or conditions.
fn notices_the_fall(rule: &Rule, hero: Hero) -> bool {
    let is_fallen = |filter: &Filter| {
        matches!(
            filter,
            Filter::State(State::Wounded | State::Withdrawn | State::Defeated)
        )
    };
    let is_standing = |filter: &Filter| matches!(filter, Filter::State(State::Healthy | State::Deployed));
    let claims_it = |claim: &Claim| {
        let mut filters = claim.things.filters.iter().chain(&claim.test);
        if hero.is_some_and(|card| names_card(&claim.things, card)) {
            // However the condition is turned, it asks after this hero.
            return claim.test.is_none() || filters.any(|it| is_fallen(it) || is_standing(it));
        }
        let is_of_one = claim.quantifier == Quantifier::Any;
        may_include(&claim.things, hero)
            && is_of_one
            && filters.any(|it| if claim.negated { is_standing(it) } else { is_fallen(it) })
    };
    let counts_it = |kind: &CondKind| match kind {
        CondKind::Compare(Value::Count(things), comparison, limit) if may_include(things, hero) => {
            match (comparison, limit) {
                (Comparison::AtLeast | Comparison::Equal, Value::Number(1)) | (Comparison::More, Value::Number(0)) => {
                    things.filters.iter().any(is_fallen)
                }
                (Comparison::Less, Value::Gauge(Gauge::HeroCount)) => things.filters.iter().all(is_standing),
                _ => false,
            }
        }
        _ => false,
    };

    waits_for(rule, Timing::Defeated, hero)
        || waits_for(rule, Timing::WouldBeDefeated, hero)
        || claims_of(rule).into_iter().any(|(claim, _)| claims_it(claim))
        || conditions_of(rule).into_iter().any(|cond| counts_it(&cond.kind))
}

fn finding(analysis: &Analysis, hero: Hero, spans: &[Span], win: Span) -> Finding {
    let mission = analysis.mission;
    let (who, label, trigger) = match hero {
        Some(card) => {
            let name = &mission.card(card).name;
            (name.as_str(), format!("this needs {name}"), format!("\"{name}\""))
        }
        None => (
            "a hero",
            "this needs every hero who began the mission".to_owned(),
            "any hero".to_owned(),
        ),
    };

    // Of several places, one on the quickest way to win is the most telling.
    let first_win = analysis.first_win(&analysis.timeline);
    let way = first_win.map(|it| analysis.way_to(analysis.need(Fact::Fires(it.ending)), &analysis.timeline));
    let is_on_the_way = |span: &&Span| {
        let needs = needs_at(analysis, &[**span]);
        way.iter().flatten().any(|need| needs.contains(need))
    };
    let span = *spans.iter().find(is_on_the_way).unwrap_or(&spans[0]);

    Kind::SoftLock
        .at(
            span,
            format!("once {who} withdraws, the Rebels cannot win, yet the mission goes on"),
        )
        .about(names::subject_at(mission, span))
        .label(label)
        .because(win, "this can then no longer be reached")
        .help(format!(
            "add an ending for `when {trigger} is withdrawn`, or let the other heroes win alone"
        ))
}
