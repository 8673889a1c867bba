//! Ways to have one of the mission's rules fire.

use super::causes::Change;
use super::conditions::{UNSEEN, if_so};
use super::effects::Inner;
use super::planner::Fact;
use super::values::Push;
use super::way::{Found, Item, Way};
use super::{Job, Planner};
use crate::engine::{FigureId, RuleKey, Scope, Thing, ThingList};
use crate::model::{Cost, Currency, Extent, Harm, Role, Rule, RuleId, Stat, Things};

/// What a deed that takes no action is counted as, so that it is still something to do.
const FREE_DEED: f32 = 0.1;

impl<'a, 't> Planner<'a, 't> {
    /// Finds a way to have the rule fire. `bindings` holds the actor, target and picks that it must have, and `inner`
    /// says what else is needed once all of them are known.
    pub(super) fn fire(&mut self, id: RuleId, bindings: &Scope, inner: Inner<'_, 'a, 't>) -> Found {
        self.in_rule(|planner| planner.best_way_to_fire(id, bindings, inner))
    }

    fn best_way_to_fire(&mut self, id: RuleId, bindings: &Scope, inner: Inner<'_, 'a, 't>) -> Found {
        let game = self.game;
        let (key, rule) = (RuleKey::of_mission(id), game.mission().rule(id));
        if_so((self.knows)(rule) && !game.is_spent(key))?;

        let enacted = self.enact(id)?;
        let scope = merged(game.scope_for(key), bindings);
        let ready = |planner: &mut Self, scope: &Scope| {
            let rest = inner(planner, scope)?;
            let allowed = planner.allow(id, scope)?;
            Some(planner.both(rest, allowed))
        };

        let by_itself = match &rule.role {
            Role::Interaction { by, with, actions } => {
                let targets = self.things_for(scope.target, with, &scope);
                self.any_of(targets, |planner, target| {
                    let mut scope = scope;
                    scope.target = Some(target);
                    scope.interacting = true;
                    planner.any_actor(by, &scope, |planner, actor, scope| {
                        planner.take_deed(id, actor, by, Some(with), *actions, scope, &ready)
                    })
                })
            }
            Role::Action { by, actions, .. } => self.any_actor(by, &scope, |planner, actor, scope| {
                planner.take_deed(id, actor, by, None, *actions, scope, &ready)
            }),
            Role::Rule | Role::Event | Role::Ability | Role::NextTime | Role::Until | Role::Ending(_) => {
                let triggers = rule.triggers.iter().enumerate();
                self.any_of(triggers, |planner, (index, trigger)| {
                    if_so(!game.is_trigger_spent(key, index))?;
                    planner.meet(trigger, &scope, &ready)
                })
            }
            Role::Standing { .. } => None,
        };

        let called = self.have_triggered(id, &scope, inner);
        let fired = self.either(by_itself, called)?;
        Some(self.only_after(enacted, fired))
    }

    /// Puts a rule in force, if it stands inside `next time` or `from now on`.
    pub(super) fn enact(&mut self, id: RuleId) -> Found {
        if !self.game.mission().rule(id).nested || self.game.is_enacted(RuleKey::of_mission(id)) {
            return Some(Way::DONE);
        }
        self.once(Fact::Enacted(id), |planner| {
            planner.any_cause(Change::Enact(id), |planner, cause| {
                planner.run(cause, &[], &|_, _, _| Some(Way::DONE))
            })
        })
    }

    /// Fires the rule by a `trigger` effect, which hands on the actor and the target, and ignores `if` and costs.
    fn have_triggered(&mut self, id: RuleId, scope: &Scope, inner: Inner<'_, 'a, 't>) -> Found {
        let causes = self.causes.of(Change::Trigger(id));
        if_so(!causes.is_empty() && !self.callees.contains(&id) && self.callees.len() < super::planner::DEEPEST)?;

        let handed_on = Scope {
            actor: scope.actor,
            target: scope.target,
            ..Scope::default()
        };
        self.callees.push(id);
        let found = self.any_of(causes, |planner, cause| {
            planner.run_with(cause, &handed_on, &[], &|planner, _, caller| {
                let scope = Scope {
                    actor: caller.actor,
                    target: caller.target,
                    ..*scope
                };
                let within_limit = planner.wait_for_a_use(id, &scope)?;
                let rest = inner(planner, &scope)?;
                Some(planner.both(rest, within_limit))
            })
        });
        self.callees.pop();
        found
    }

    /// Finds a way to satisfy the rule's limit, `if` and costs.
    fn allow(&mut self, id: RuleId, scope: &Scope) -> Found {
        let rule = self.game.mission().rule(id);
        let within_limit = self.wait_for_a_use(id, scope)?;
        let guarded = self.require(rule.guard.as_ref(), scope, true)?;
        let paid = self.afford(&rule.costs, scope)?;
        self.all_of([guarded, within_limit, paid], |_, way| Some(way))
    }

    fn wait_for_a_use(&self, id: RuleId, scope: &Scope) -> Found {
        use crate::model::Period;
        let Some((_, per)) = self.game.mission().rule(id).quota() else {
            return Some(Way::DONE);
        };
        let comes_back = per.has(Period::Round) || per.has(Period::Activation);

        if self.game.has_use_left(RuleKey::of_mission(id), scope) {
            let wait = if per.has(Period::Round) { super::way::ROUND } else { 0.0 };
            return Some(Way { wait, ..Way::DONE });
        }
        comes_back.then(|| Way::waiting(0.5))
    }

    pub(super) fn afford(&mut self, costs: &'t [Cost], scope: &Scope) -> Found {
        let game = self.game;
        self.all_of(costs, |planner, cost| {
            let Cost::Pay(value, currency) = cost else {
                return Some(Way::DONE);
            };
            let amount = game.amount(value, scope);

            match currency {
                Currency::Threat => {
                    let saved = planner.push_threat(Push::at_least(true, i32::from(amount) - game.threat()))?;
                    let record = planner.note(Item::Threat(amount.into()));
                    Some(planner.both(saved, record))
                }
                Currency::Strain => match scope.actor.and_then(Thing::figure).map(|id| (id, game.figure(id))) {
                    Some((id, hero))
                        if hero.is_hero && hero.strain.saturating_add(amount) > game.stat(id, Stat::Endurance) =>
                    {
                        if_so(amount <= game.stat(id, Stat::Endurance))?;
                        planner.heal(id.into(), Harm::Strain)
                    }
                    _ => Some(Way::DONE),
                },
                Currency::Credit => if_so(game.credits() >= amount.into()),
                Currency::Influence => if_so(game.influence() >= amount.into()),
                // Movement points are gathered when the deed is done, and the rest come with the dice or the card.
                Currency::Movement | Currency::Surge | Currency::Token => Some(Way::DONE),
            }
        })
    }

    /// The candidates for an actor or target: the thing that is bound already, or else any that the set could hold.
    pub(super) fn things_for(&self, bound: Option<Thing>, things: &Things, scope: &Scope) -> ThingList {
        match bound {
            Some(thing) => smallvec::smallvec![thing],
            None => self.game.candidates(things, scope),
        }
    }

    /// Tries the side's figures on the map, and only failing those, figures that have yet to arrive or join it.
    pub(super) fn any_actor(
        &mut self,
        by: &Things,
        scope: &Scope,
        mut search: impl FnMut(&mut Self, FigureId, &Scope) -> Found,
    ) -> Found {
        let candidates = self.things_for(scope.actor, by, scope);
        let mut try_those = |planner: &mut Self, present: bool| {
            planner.any_of(&candidates, |planner, &thing| {
                if_so(planner.is_ours(thing) == present)?;
                let recruited = if present { Way::DONE } else { planner.recruit(thing)? };
                planner.use_fuel()?;
                let way = search(planner, thing.figure()?, &scope.by(thing))?;
                Some(planner.then(recruited, way))
            })
        };
        try_those(self, true).or_else(|| try_those(self, false))
    }

    /// Makes a figure one of the side's own on the map.
    fn recruit(&mut self, thing: Thing) -> Found {
        if self.game.side_of(thing) == Some(self.side) {
            self.make_in_play(thing, true)
        } else {
            self.change(Change::Join, thing)
        }
    }

    /// Has the actor take an interaction, if it is `with` something, or else a special action.
    #[expect(clippy::too_many_arguments, reason = "they are the parts of one rule's role")]
    fn take_deed(
        &mut self,
        rule: RuleId,
        actor: FigureId,
        by: &'t Things,
        with: Option<&'t Things>,
        actions: u8,
        scope: &Scope,
        ready: Inner<'_, 'a, 't>,
    ) -> Found {
        let target = with.zip(scope.target);
        if_so(target.is_none_or(|(_, target)| target != actor.into()) && !self.game.figure(actor).incapacitated)?;

        let needs = self.for_actor(Some(actor), |planner| {
            let named = match target {
                Some((with, target)) => planner.make_member(target, with, scope, Extent::InPlay)?,
                None => Way::DONE,
            };
            let entitled = planner.make_member(actor.into(), by, scope, Extent::InPlay)?;
            let rest = ready(planner, scope)?;
            planner.all_of([rest, named, entitled], |_, way| Some(way))
        })?;

        let work = f32::from(actions).max(FREE_DEED) * needs.tries;
        let movement = movement_cost(self.game, self.game.mission().rule(rule), scope);
        let deed = match (target, needs.spot) {
            _ if !self.is_ours(actor.into()) => Way::guess(UNSEEN + work),
            (Some((_, target)), spot) => {
                self.interact(actor, Job::Interact(target, Some(rule)), target, spot, work, movement)?
            }
            (None, Some(spot)) => {
                self.errand_with_toll(actor, Job::Use(rule), self.spots[spot].clone(), work, movement)?
            }
            (None, None) => {
                let everywhere = crate::bots::ground::Spaces::matching(self.game, |_| true);
                self.errand_with_toll(actor, Job::Use(rule), everywhere, work, movement)?
            }
        };

        let needs = Way {
            spot: None,
            tries: 1.0,
            ..needs
        };
        Some(self.then(needs, deed))
    }
}

fn movement_cost(game: &crate::engine::Game, rule: &Rule, scope: &Scope) -> u16 {
    let mut points = 0_u16;
    for cost in &rule.costs {
        if let Cost::Pay(value, Currency::Movement) = cost {
            points = points.saturating_add(game.amount(value, scope).unsigned_abs());
        }
    }
    points.min(crate::bots::ground::FAR)
}

/// What a lasting rule was given when it was put in force, and on top of that what is asked for.
fn merged(mut scope: Scope, bindings: &Scope) -> Scope {
    scope.actor = bindings.actor.or(scope.actor);
    scope.target = bindings.target.or(scope.target);
    for (own, asked) in scope.locals.iter_mut().zip(bindings.locals) {
        *own = own.or(asked);
    }
    scope
}
