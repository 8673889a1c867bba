//! What `actor` and `target` are called inside a rule, and what `cancel` would stop there.

use super::occasions::MOST_CALLS;
use crate::model::{Detail, Role, Rule, RuleId, Things, Timing, Trigger, TriggerKind};
use crate::wording::terms::sorts_noun;
use crate::wording::{Phrase, Wording, phrase};

/// How far `actor` is traced back through events that trigger each other.
const DEEPEST_CALL: usize = 2;

/// The names that one way of setting a rule off gives.
#[derive(Default)]
struct BoundNames {
    actor: Option<Phrase>,
    target: Option<Phrase>,
}

/// What all the ways of setting a rule off call its actor, or its target.
enum Agreement {
    /// No way names it, so it keeps its name from the rule round this one.
    Unnamed,
    Agreed(Phrase),
    Disputed,
}

impl Agreement {
    fn of<'p>(mut names: impl Iterator<Item = &'p Phrase>) -> Self {
        match names.next() {
            None => Self::Unnamed,
            Some(first) if names.all(|name| name == first) => Self::Agreed(first.clone()),
            Some(_) => Self::Disputed,
        }
    }

    fn or_outer(self, outer: Option<Phrase>) -> Option<Phrase> {
        match self {
            Self::Unnamed => outer,
            Self::Agreed(name) => Some(name),
            Self::Disputed => None,
        }
    }
}

fn timings(rule: &Rule) -> impl Iterator<Item = Timing> {
    rule.triggers
        .iter()
        .filter_map(Trigger::moment)
        .map(|moment| moment.timing)
}

/// What `cancel` stops, if all the rule's moments come just before the same thing.
fn impending(rule: &Rule) -> Option<&'static str> {
    let first = timings(rule).next()?;
    if timings(rule).any(|timing| timing != first) {
        return None;
    }

    match first {
        Timing::Interacts => Some("the interaction (the action stays spent)"),
        Timing::DeclaresAttack => Some("the attack (the action stays spent)"),
        Timing::WouldBeDefeated => Some("the defeat (1 Health remains)"),
        Timing::WouldDamage => Some("the damage"),
        Timing::DrawsSupply => Some("the draw"),
        Timing::PlaysCommand => Some("that card’s effect"),
        _ => None,
    }
}

impl Wording<'_> {
    /// The wording for what stands inside a rule.
    pub(crate) fn inside(&self, id: RuleId) -> Self {
        self.inside_at_depth(id, 0)
    }

    /// `depth` counts the `trigger` effects that have been traced back to come here.
    fn inside_at_depth(&self, id: RuleId, depth: usize) -> Self {
        let rule = &self.rules[id.index()];
        let names = self.bound_names(id, depth);
        let actor = Agreement::of(names.iter().filter_map(|it| it.actor.as_ref()));
        let target = Agreement::of(names.iter().filter_map(|it| it.target.as_ref()));

        // A name that this rule gives takes the place of the same words from the rule round it.
        let mut inner = self.clone();
        match (&actor, &target) {
            (Agreement::Agreed(new), Agreement::Unnamed) if self.target.as_ref() == Some(new) => {
                inner.target = Some(phrase!("the earlier target"));
            }
            (Agreement::Unnamed, Agreement::Agreed(new)) if self.actor.as_ref() == Some(new) => inner.actor = None,
            _ => {}
        }
        inner.actor = actor.or_outer(inner.actor);
        inner.target = target.or_outer(inner.target);

        // Two figures cannot both be `that figure`.
        if inner.actor.is_some() && inner.actor == inner.target {
            let is_attack = timings(rule).any(|timing| timing as u8 >= Timing::DeclaresAttack as u8);
            inner.actor = Some(phrase!(if is_attack { "the attacker" } else { "the acting figure" }));
            inner.target = Some(phrase!("the target"));
        }

        inner.in_rule = true;
        inner.in_interaction = matches!(rule.role, Role::Interaction { .. });
        inner.impending = impending(rule).unwrap_or(self.impending);
        inner
    }

    /// One entry for each way in which the rule can be set off.
    fn bound_names(&self, id: RuleId, depth: usize) -> Vec<BoundNames> {
        let rule = &self.rules[id.index()];
        let mut names: Vec<BoundNames> = rule.triggers.iter().map(|trigger| self.bound_by(trigger)).collect();
        match &rule.role {
            Role::Interaction { by, with, .. } => names.push(BoundNames {
                actor: Some(self.that(by)),
                target: Some(self.that(with)),
            }),
            Role::Action { by, .. } => names.push(BoundNames {
                actor: Some(self.that(by)),
                target: None,
            }),
            Role::Event | Role::Ending(_) if depth < DEEPEST_CALL => {
                for caller in self.calls(id).iter().take(MOST_CALLS).filter_map(|call| call.from) {
                    let Self { actor, target, .. } = self.inside_at_depth(caller, depth + 1);
                    names.push(BoundNames { actor, target });
                }
            }
            Role::Event | Role::Ending(_) | Role::Rule | Role::Ability => {}
            Role::NextTime | Role::Until | Role::Standing { .. } => {}
        }
        names
    }

    fn bound_by(&self, trigger: &Trigger) -> BoundNames {
        // A secret name is given away by the words that use it, not by binding it, so here it is only made vague.
        let that = |things: &Things| {
            let name = self.unless_secret(|| self.that(things));
            name.unwrap_or_else(|| phrase!("that {}", sorts_noun(things.sorts)))
        };
        let only_target = |name| BoundNames {
            actor: None,
            target: Some(name),
        };

        match &trigger.kind {
            TriggerKind::Moment(moment) => {
                let actor = match (&moment.actor, moment.timing) {
                    (Some(things), _) => Some(that(things)),
                    (None, Timing::Opens) => Some(phrase!("the figure that opened it")),
                    (None, Timing::Closes) => Some(phrase!("the figure that closed it")),
                    (None, _) => matches!(moment.detail, Detail::Attack).then(|| phrase!("the attacker")),
                };
                let target = moment.target.as_ref().map(that);
                BoundNames { actor, target }
            }
            TriggerKind::Each(claim) => only_target(that(&claim.things)),
            TriggerKind::Last(claim) if self.is_single(&claim.things) => only_target(that(&claim.things)),
            TriggerKind::Last(_) => only_target(phrase!("the last of them")),
            TriggerKind::Turns(_) => BoundNames::default(),
        }
    }
}
