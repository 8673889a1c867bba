//! What the app's automatic Empire is told to go for. Left alone, its groups only attack the heroes.

use super::exporter::{Exporter, Phase, Scope};
use super::format;
use super::program::{Block, Step};
use super::text::{BULLET, rich};
use crate::model::{
    Detail, EffectKind, Filter, Noun, Relation, Role, Rule, RuleId, SetEffect, Side, State, Things, TriggerKind,
    walk_effects,
};
use crate::wording::{Phrase, phrase};

/// How often a group goes for the mission's target rather than for a hero.
const PERCENT: i32 = 60;

impl<'m> Exporter<'m> {
    pub(super) fn goals_of_the_empire(&mut self) -> Block {
        if self.mission.has_armies {
            return Vec::new();
        }
        let scope = self.scope("Goals", Phase::SetUp);
        let mut actions = Vec::new();

        let orders: Vec<Phrase> = self
            .mission
            .rule_ids()
            .filter_map(|id| self.order(id, &scope))
            .collect();
        let orders = orders.into_iter().chain(self.things_to_fetch(&scope));
        let lines: Vec<String> = orders
            .map(|order| format!("{BULLET}{}.", rich(&order.capitalised())))
            .collect();
        actions.extend((!lines.is_empty()).then(|| format::instructions(&lines.join("\n"))));

        let prey = self.prey(&scope);
        actions.extend(prey.as_ref().map(|it| format::priority_target(&rich(it), PERCENT)));

        let own = self.sought_by(Side::Imperial, &scope).or(prey);
        let place = match (own, self.sought_by(Side::Rebel, &scope)) {
            (Some(own), _) => Some(phrase!("Get as close as possible to {}.", own)),
            (None, Some(theirs)) => Some(phrase!("Stand between the Rebels and {}.", theirs)),
            (None, None) => None,
        };
        actions.extend(place.map(|words| format::reposition(&rich(&words))));
        actions.into_iter().map(Step::act).collect()
    }

    fn is_only_for(&self, by: &Things, side: Side) -> bool {
        self.may_have_side(by, side) && !self.may_have_side(by, side.rival())
    }

    /// What a figure of the Empire's does before its usual orders.
    fn order(&self, id: RuleId, scope: &Scope) -> Option<Phrase> {
        let rule = self.mission.rule(id);
        let (by, deed) = match &rule.role {
            Role::Interaction { by, with, .. } => (by, phrase!("moves next to {} and uses", scope.wording.any(with))),
            Role::Action { by, .. } => (by, phrase!("uses")),
            Role::Ending(Some(Side::Imperial)) if rule.triggers.iter().any(is_in_its_hands) => {
                return Some(phrase!(
                    "the Empire wins {}. A figure that can bring this about does so first",
                    scope.wording.occasion(id)
                ));
            }
            _ => return None,
        };
        let who = if matches!(by.noun, Noun::Figures(_)) && by.filters.is_empty() {
            phrase!("this figure")
        } else {
            scope.wording.any(by)
        };
        let order = phrase!("if it can, {} first {} {}", who, deed, Phrase::label(&rule.title));
        self.may_have_side(by, Side::Imperial).then_some(order)
    }

    /// Each effect of the mission on a set.
    fn alterations(&self) -> Vec<(&'m Things, &'m SetEffect)> {
        let mut all = Vec::new();
        for block in self.mission.blocks() {
            walk_effects(block, &mut |effect| match &effect.kind {
                EffectKind::Alter(things, set_effect) if !matches!(things.noun, Noun::Bound(_)) => {
                    all.push((things, set_effect))
                }
                _ => {}
            });
        }
        all
    }

    fn things_to_fetch(&self, scope: &Scope) -> Vec<Phrase> {
        let fetch = |(things, set_effect): (&Things, &SetEffect)| match set_effect {
            SetEffect::Retrievable { by, .. } if self.may_have_side(by, Side::Imperial) => Some(phrase!(
                "if it can, this figure first retrieves {}",
                scope.wording.any(things)
            )),
            _ => None,
        };
        self.alterations().into_iter().filter_map(fetch).collect()
    }

    fn attacked_by(&self, side: Side) -> Vec<&'m Things> {
        let is_its = |set_effect: &SetEffect| matches!(set_effect, SetEffect::Attackable { by: Some(by), .. } if self.is_only_for(by, side));
        self.alterations()
            .into_iter()
            .filter(|(_, it)| is_its(it))
            .map(|(things, _)| things)
            .collect()
    }

    fn endings_of(&self, side: Side) -> impl Iterator<Item = &'m Rule> + use<'m> {
        self.mission
            .rules
            .iter()
            .filter(move |rule| matches!(rule.role, Role::Ending(Some(winner)) if winner == side))
    }

    /// What the Empire is to attack: what only it can, and whoever's defeat wins it the mission.
    fn prey(&self, scope: &Scope) -> Option<Phrase> {
        let mut all = self.attacked_by(Side::Imperial);
        for trigger in self.endings_of(Side::Imperial).flat_map(|rule| &rule.triggers) {
            if let TriggerKind::Each(claim) | TriggerKind::Last(claim) = &trigger.kind
                && matches!(claim.test, Some(Filter::State(State::Defeated | State::Destroyed)))
                && claim.things.is_named()
            {
                all.push(&claim.things);
            }
        }
        either_of(all, scope)
    }

    /// The things that a side has to get to.
    fn sought_by(&self, side: Side, scope: &Scope) -> Option<Phrase> {
        let mut all = Vec::new();
        for trigger in self.endings_of(side).flat_map(|rule| &rule.triggers) {
            match &trigger.kind {
                TriggerKind::Moment(moment) => {
                    if let Detail::Place(place) = &moment.detail {
                        all.push(place);
                    }
                }
                TriggerKind::Each(claim) | TriggerKind::Last(claim) => {
                    if let Some(Filter::Relation(Relation::In | Relation::Adjacent, place)) = &claim.test {
                        all.push(&**place);
                    }
                }
                TriggerKind::Turns(_) => {}
            }
        }
        for rule in self.mission.rules.iter().filter(|rule| !rule.secret && !rule.nested) {
            match &rule.role {
                Role::Interaction { by, with, .. } if self.is_only_for(by, side) => all.push(with),
                _ => {}
            }
        }
        all.extend(self.attacked_by(side));
        either_of(all, scope)
    }
}

/// Whether the Empire's figures can do something about the trigger, other than wait or wound the heroes.
fn is_in_its_hands(trigger: &crate::model::Trigger) -> bool {
    match &trigger.kind {
        TriggerKind::Moment(moment) => moment.actor.is_some() || moment.target.is_some(),
        TriggerKind::Each(claim) | TriggerKind::Last(claim) => {
            claim.is_spatial() || matches!(claim.test, Some(Filter::State(State::Escaped)))
        }
        TriggerKind::Turns(cond) => cond.is_spatial(),
    }
}

fn either_of(sets: Vec<&Things>, scope: &Scope) -> Option<Phrase> {
    let names = Phrase::counts(sets.into_iter().map(|things| match scope.wording.is_single(things) {
        true => scope.wording.any(things),
        false => phrase!("the closest {}", scope.wording.one_of(things)),
    }));
    Some(Phrase::list(names.into_iter().map(|(name, _)| name), "or")).filter(|all| !all.is_empty())
}
