//! Finds the flags that only link two rules. Each stands for one thing having happened, and is worded as that.

use crate::engine::StartView;
use crate::model::{
    CardId, Claim, Detail, Dial, Effect, EffectKind, FigureEffect, Filter, Mission, Quantifier, Role, Rule, RuleId,
    State, Things, Timing, Trigger, TriggerKind, Value, VariableId, walk_effects,
};
use std::collections::HashMap;

/// The one place where a flag is set. Nothing clears it.
#[derive(Clone, Copy)]
pub(super) struct Link<'m> {
    pub rule: RuleId,
    pub cause: Cause<'m>,
    /// Whether its block does anything else.
    pub has_company: bool,
}

/// What has happened once the flag is set.
#[derive(Clone, Copy)]
pub(super) enum Cause<'m> {
    /// The rule has run, and it has a title.
    Rule,
    /// The rule has no title, and this set it off.
    Past(Past<'m>),
    Option(&'m str),
    /// The rule is an interaction or an action that can go two ways.
    Success,
    Failure,
}

/// A trigger, in the perfect tense.
#[derive(Clone, Copy)]
pub(super) enum Past<'m> {
    Round(i32, &'static str),
    /// One of the things has done this, perhaps to a place.
    Any(&'m Things, &'static str, Option<&'m Things>),
    All(&'m Things, &'static str),
}

impl<'m> Past<'m> {
    fn of(trigger: &'m Trigger) -> Option<Self> {
        let moment = match &trigger.kind {
            TriggerKind::Moment(moment) => moment,
            TriggerKind::Each(claim) => return Some(Self::Any(&claim.things, participle(claim)?, None)),
            TriggerKind::Last(claim) => return Some(Self::All(&claim.things, participle(claim)?)),
            TriggerKind::Turns(_) => return None,
        };
        let (actor, target) = (moment.actor.as_ref(), moment.target.as_ref());

        Some(match (moment.timing, &moment.detail) {
            (Timing::RoundStarts, Detail::Round(round)) => Self::Round(*round, "started"),
            (Timing::RoundEnds, Detail::Round(round)) => Self::Round(*round, "ended"),
            (Timing::Enters, Detail::Place(place)) => Self::Any(actor?, "entered", Some(place)),
            (Timing::Exits, Detail::Place(place)) => Self::Any(actor?, "exited", Some(place)),
            (Timing::Escapes, _) => Self::Any(actor?, "escaped", None),
            (Timing::Rests, _) => Self::Any(actor?, "rested", None),
            (Timing::Opens, _) if actor.is_none() => Self::Any(target?, "been opened", None),
            (Timing::Defeated, _) if actor.is_none() => Self::Any(target?, "been defeated", None),
            (Timing::Suffers, _) if actor.is_none() => Self::Any(target?, "been damaged", None),
            _ => return None,
        })
    }
}

fn participle(claim: &Claim) -> Option<&'static str> {
    let (Some(Filter::State(state)), false) = (&claim.test, claim.negated || claim.quantifier == Quantifier::No) else {
        return None;
    };
    Some(match state {
        State::Defeated => "been defeated",
        State::Destroyed => "been destroyed",
        State::Discarded => "been discarded",
        State::Revealed => "been revealed",
        State::Claimed => "been claimed",
        State::Wounded => "been wounded",
        State::Open => "been opened",
        State::Escaped => "escaped",
        State::Withdrawn => "withdrawn",
        _ => return None,
    })
}

/// With a `view`, only the rules in it are read, so that no other can leave a mark on the words.
pub(super) fn find<'m>(mission: &'m Mission, view: Option<&StartView>) -> HashMap<VariableId, Link<'m>> {
    let mut finder = Finder {
        mission,
        writes: HashMap::new(),
    };
    for id in mission.rule_ids() {
        let rule = mission.rule(id);
        let is_in_playtest = mission.playtests.iter().any(|test| test.span.contains(rule.span));
        if view.is_none_or(|view| view.shows_rule(id)) && !is_in_playtest {
            finder.read(&rule.body, cause_of(rule).map(|cause| (id, cause)));
        }
    }

    for (id, own) in (mission.catalog.cards.len()..).map(CardId::new).zip(&mission.own_cards) {
        for rule in &own.compiled_card.rules {
            if view.is_none_or(|view| view.shows_card(id) && !rule.secret) {
                finder.read(&rule.body, None);
            }
        }
    }
    if view.is_none() {
        finder.read(&mission.setup.special, None);
    }

    let links = finder.writes.into_iter().filter_map(|(flag, link)| Some((flag, link?)));
    links
        .filter(|(flag, link)| !asks_about(&mission.rule(link.rule).body, *flag))
        .collect()
}

fn cause_of(rule: &Rule) -> Option<Cause<'_>> {
    match rule.triggers.as_slice() {
        _ if !rule.title.is_empty() => Some(Cause::Rule),
        [only] if rule.guard.is_none() && !rule.nested && rule.costs.is_empty() => Past::of(only).map(Cause::Past),
        _ => None,
    }
}

/// Inside a rule, whether that rule has happened would be a riddle.
fn asks_about(block: &[Effect], flag: VariableId) -> bool {
    let mut asks = false;
    walk_effects(block, &mut |effect| {
        asks |= effect.conditions().iter().any(|cond| cond.reads(&|id| id == flag));
    });
    asks
}

struct Finder<'m> {
    mission: &'m Mission,
    /// Each variable that is changed, with its link if it has one.
    writes: HashMap<VariableId, Option<Link<'m>>>,
}

impl<'m> Finder<'m> {
    /// `origin` is the rule that holds the block and what it means for the block to run, if that can be said.
    fn read(&mut self, block: &'m [Effect], origin: Option<(RuleId, Cause<'m>)>) {
        let outcome = |cause| {
            let (id, Cause::Rule) = origin? else { return None };
            let is_an_attempt = matches!(
                self.mission.rule(id).role,
                Role::Interaction { .. } | Role::Action { .. }
            );
            is_an_attempt.then_some((id, cause))
        };
        let (success, failure) = (outcome(Cause::Success), outcome(Cause::Failure));
        let option = |label: &'m str| origin.map(|(id, _)| (id, Cause::Option(label)));

        for effect in block {
            match &effect.kind {
                EffectKind::Change(Dial::Variable(slot), _, value) => {
                    self.note_write(slot.variable, value, origin, block.len() > 1);
                }
                EffectKind::Direct(_, FigureEffect::Test(test)) => {
                    self.read(&test.pass, success);
                    self.read(&test.fail, failure);
                }
                EffectKind::May(_, offer) => self.read(&offer.body, option(&offer.label)),
                EffectKind::Choose(_, offers) => {
                    for offer in offers {
                        self.read(&offer.body, option(&offer.label));
                    }
                }
                _ => {
                    for inner in effect.blocks() {
                        self.read(inner, None);
                    }
                }
            }
        }
    }

    fn note_write(&mut self, id: VariableId, value: &Value, origin: Option<(RuleId, Cause<'m>)>, has_company: bool) {
        let variable = self.mission.variable(id);
        let is_plain = variable.is_flag && variable.per.is_none() && !variable.in_campaign;
        let is_only_setting = !matches!(value, Value::Number(0)) && !self.writes.contains_key(&id);

        let link = origin
            .filter(|_| is_plain && is_only_setting)
            .map(|(rule, cause)| Link {
                rule,
                cause,
                has_company,
            });
        self.writes.insert(id, link);
    }
}
