//! The rules that come into force only later. They are printed with the event that starts them, and the Rebels are not
//! told them beforehand.

use super::links::Cause;
use super::{Item, Wording};
use crate::engine::StartView;
use crate::model::{
    Cond, CondKind, Detail, Effect, EffectKind, Mission, Noun, Recruits, Role, Rule, RuleId, SetEffect, Things,
    Trigger, TriggerKind, Verb, any_effect,
};
use std::borrow::Cow;

/// A rule that more events than this can start is printed once, by itself.
const MOST_EVENTS: usize = 3;

#[derive(Clone, Copy)]
enum LaterRule<'m> {
    Rule(RuleId),
    /// A lasting effect of the set-up.
    Effect(&'m Effect),
}

pub(crate) struct LaterRules<'m> {
    /// Each rule, with the events that start it.
    all: Vec<(LaterRule<'m>, Vec<RuleId>)>,
}

/// Whether a set-up effect lasts, so that it is one of the mission's rules.
pub(crate) fn is_lasting(effect: &Effect) -> bool {
    use SetEffect::{Attackable, Grant, Lock, Retrievable, Unlock};

    let EffectKind::Alter(_, set_effect) = &effect.kind else {
        return false;
    };
    matches!(
        set_effect,
        Lock(_) | Unlock(_) | Attackable { .. } | Retrievable { .. } | Grant(_)
    )
}

impl<'m> LaterRules<'m> {
    pub(crate) fn of(mission: &'m Mission) -> Self {
        let view = StartView::new(mission);
        let (rebels, imperial) = (Wording::new(mission, Some(&view)), Wording::new(mission, None));
        let mut all = Vec::new();

        // The author's own words are told as they stand, so a rule that has them is not held back.
        for id in mission.rule_ids() {
            let rule = mission.rule(id);
            if !view.shows_rule(id) || rule.nested || rule.is_ending() || rule.wording.is_some() {
                continue;
            }
            if let Some(event) = parts(rule.guard.as_ref())
                .iter()
                .find_map(|it| imperial.awaited_event(it))
            {
                all.push((LaterRule::Rule(id), vec![event]));
            } else if let Some(hidden) = rebels.hidden_subjects(rule) {
                all.push((LaterRule::Rule(id), events_that_bring(mission, &hidden)));
            }
        }

        let special = &mission.setup.special;
        for effect in special
            .iter()
            .filter(|it| is_lasting(it) && !imperial.is_captioned(special))
        {
            if let EffectKind::Alter(things, _) = &effect.kind
                && rebels.is_hidden(things)
            {
                all.push((LaterRule::Effect(effect), events_that_bring(mission, &[things])));
            }
        }
        Self { all }
    }

    pub(crate) fn has_rule(&self, id: RuleId) -> bool {
        self.all
            .iter()
            .any(|(it, _)| matches!(it, LaterRule::Rule(own) if *own == id))
    }

    pub(crate) fn has_effect(&self, effect: &Effect) -> bool {
        self.all
            .iter()
            .any(|(it, _)| matches!(it, LaterRule::Effect(own) if own.span == effect.span))
    }

    /// Words the rules that this event starts, or with `None` those that no one event does.
    pub(crate) fn started_by(&self, event: Option<RuleId>, wording: &Wording) -> Vec<Item> {
        let wording = Wording {
            after_event: event,
            ..wording.clone()
        };
        let mut items = Vec::new();
        for (later, events) in &self.all {
            match later {
                _ if !event.map_or(events.is_empty(), |event| events.contains(&event)) => {}
                LaterRule::Rule(id) => items.extend(wording.listed_rule(*id)),
                LaterRule::Effect(effect) => items.extend(wording.effects([*effect])),
            }
        }
        items
    }
}

/// The conditions that a guard joins with `and`.
fn parts(guard: Option<&Cond>) -> &[Cond] {
    match guard {
        Some(Cond {
            kind: CondKind::And(parts),
            ..
        }) => parts,
        Some(only) => std::slice::from_ref(only),
        None => &[],
    }
}

impl Wording<'_> {
    /// The event after which a condition holds for good.
    fn awaited_event(&self, cond: &Cond) -> Option<RuleId> {
        let id = match &cond.kind {
            CondKind::Fired(id, None) => *id,
            CondKind::Flag(slot) => {
                let link = self.shared.index.links.get(&slot.variable)?;
                matches!(link.cause, Cause::Rule).then_some(link.rule)?
            }
            _ => return None,
        };
        matches!(self.mission.rule(id).role, Role::Event).then_some(id)
    }

    /// A rule's guard, without what is sure to hold after the event that it is printed with.
    pub(super) fn open_guard<'r>(&self, rule: &'r Rule) -> Option<Cow<'r, Cond>> {
        let guard = rule.guard.as_ref()?;
        if self.after_event.is_none() {
            return Some(Cow::Borrowed(guard));
        }

        let mut open = parts(Some(guard)).to_vec();
        open.retain(|part| self.awaited_event(part) != self.after_event);
        (!open.is_empty()).then(|| {
            Cow::Owned(Cond {
                kind: CondKind::And(open),
                span: guard.span,
            })
        })
    }

    /// Whether the reader knows of none of these things.
    pub(super) fn is_hidden(&self, things: &Things) -> bool {
        match &things.noun {
            Noun::Union(parts) => parts.iter().all(|part| self.is_hidden(part)),
            _ => self.aside(|| self.head(things).is_hidden),
        }
    }

    /// The hidden things without which the rule can do nothing, if there are any.
    fn hidden_subjects<'r>(&self, rule: &'r Rule) -> Option<Vec<&'r Things>> {
        let first_hidden = |sets: Vec<&'r Things>| sets.into_iter().find(|things| self.is_hidden(things));
        let subjects: Option<Vec<&Things>> = match &rule.role {
            Role::Interaction { by, with, .. } => first_hidden(vec![by, with]).map(|it| vec![it]),
            Role::Action { by, .. } => first_hidden(vec![by]).map(|it| vec![it]),
            Role::Standing { each, modifiers } => {
                let each = || each.iter().map(|(things, _)| things);
                let subjects = modifiers.iter().map(|it| each().chain([&it.subject]).collect());
                subjects.map(first_hidden).collect()
            }
            _ => rule.triggers.iter().map(|it| first_hidden(involved(it))).collect(),
        };
        subjects.filter(|subjects| !subjects.is_empty())
    }
}

/// The things that must be in play for a trigger to fire.
fn involved(trigger: &Trigger) -> Vec<&Things> {
    match &trigger.kind {
        TriggerKind::Moment(moment) => {
            let place = match &moment.detail {
                Detail::Place(place) => Some(place),
                _ => None,
            };
            moment.actor.iter().chain(&moment.target).chain(place).collect()
        }
        TriggerKind::Each(claim) | TriggerKind::Last(claim) => vec![&claim.things],
        TriggerKind::Turns(_) => Vec::new(),
    }
}

/// The events that deploy, reveal or place the things. It is empty if anything else can too.
fn events_that_bring(mission: &Mission, hidden: &[&Things]) -> Vec<RuleId> {
    let is_bringer = |&id: &RuleId| {
        let body = &mission.rule(id).body;
        any_effect(body, |kind| hidden.iter().any(|things| brings(mission, kind, things)))
    };
    let rules: Vec<RuleId> = mission.rule_ids().filter(is_bringer).collect();
    let are_events = rules.iter().all(|&id| matches!(mission.rule(id).role, Role::Event));
    if are_events && rules.len() <= MOST_EVENTS {
        rules
    } else {
        Vec::new()
    }
}

fn brings(mission: &Mission, effect: &EffectKind, hidden: &Things) -> bool {
    match (effect, &hidden.noun) {
        (_, Noun::Union(parts)) => parts.iter().any(|part| brings(mission, effect, part)),
        (EffectKind::Deploy(deployment), noun) => {
            let mut groups = mission.setup.groups.iter();
            match (&deployment.recruits, noun) {
                (_, Noun::Group(name)) if deployment.name == Some(*name) => true,
                (Recruits::Group(deployed), Noun::Group(name)) => deployed == name,
                (Recruits::Cards(deployed), Noun::Cards(cards)) => deployed.iter().any(|it| cards.contains(it)),
                (Recruits::Group(name), Noun::Cards(cards)) | (Recruits::Cards(cards), Noun::Group(name)) => {
                    groups.any(|group| group.name == Some(*name) && cards.contains(&group.card))
                }
                _ => false,
            }
        }
        (EffectKind::Alter(shown, SetEffect::Verb(Verb::Reveal)) | EffectKind::Place { things: shown, .. }, _) => {
            uncovers(mission, shown, hidden)
        }
        _ => false,
    }
}

/// Whether `shown` is the hidden thing itself, or the tile that it starts on.
fn uncovers(mission: &Mission, shown: &Things, hidden: &Things) -> bool {
    let map = &mission.map;
    match (&shown.noun, &hidden.noun) {
        (Noun::Union(parts), _) => parts.iter().any(|part| uncovers(mission, part, hidden)),
        (Noun::Objects(a), Noun::Objects(b)) => a.iter().any(|id| b.contains(id)),
        (Noun::Group(a), Noun::Group(b)) => a == b,
        (Noun::Tile(a), Noun::Tile(b)) => a == b,
        (Noun::Tile(tile), Noun::Spaces(spaces)) => !map.tile(*tile).spaces.is_disjoint(spaces),
        (Noun::Tile(tile), Noun::Objects(ids)) => {
            let mut spaces = ids.iter().flat_map(|&id| &map.object(id).spaces);
            spaces.any(|space| map.tile(*tile).spaces.contains(space.index()))
        }
        (Noun::Tile(tile), noun) => {
            let groups = mission.setup.groups.iter().filter(|group| match noun {
                Noun::Group(name) => group.name == Some(*name),
                Noun::Cards(cards) => cards.contains(&group.card),
                _ => false,
            });
            let mut positions = groups.flat_map(|group| group.positions.iter().flatten());
            positions.any(|at| map.tile(*tile).spaces.contains(at.anchor.index()))
        }
        _ => false,
    }
}
