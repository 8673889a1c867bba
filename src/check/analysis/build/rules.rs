//! What it takes for a rule to fire, and how often it can.

use super::triggers::TriggerNeeds;
use super::{Builder, Member, Scope, UnsetFlag};
use crate::board::Gait;
use crate::check::analysis::terms::{Term, TermId};
use crate::check::analysis::time::Delay;
use crate::check::analysis::{About, Closeness, Fact, Gate, Mover, Need, Thing, TriggerCount};
use crate::model::{
    Binding, CardId, Cond, CondKind, Deed, Extent, FigureClass, Filter, LocalId, Modifier, ModifierKind, Noun, OwnCard,
    Quantifier, Role, Rule, RuleId, Side, Sightline, Things, Trigger,
};

impl Builder<'_> {
    /// Adds a rule's triggers, guard and body to the graph. `outer` is the block that puts the rule in force.
    pub(super) fn rule(&mut self, id: RuleId, outer: &Scope) {
        let rule = self.mission.rule(id);
        let fires = self.graph.fact(Fact::Fires(id));
        let mut scope = Scope {
            rule: Some(id),
            target_count: None,
            unset_flags: Vec::new(),
            ..outer.clone()
        };

        // Each of these links what makes the rule fire, and binds the words that its body can use.
        let occasions = match &rule.role {
            Role::Rule | Role::Event | Role::Ability | Role::NextTime | Role::Until | Role::Ending(_) => {
                self.triggered(id, fires, &mut scope)
            }
            Role::Interaction { by, with, actions } => self.chosen(id, by, Some(with), *actions, &mut scope),
            Role::Action { by, actions, .. } => self.chosen(id, by, None, *actions, &mut scope),
            Role::Standing { each, modifiers } => {
                if let Some((things, local)) = each {
                    let members = self.members(things, &scope, Extent::InPlay);
                    self.bind_local(&mut scope, *local, &members);
                }
                self.standing(rule, modifiers, fires, &scope)
            }
        };
        scope.gate = fires;

        let quota = if matches!(rule.role, Role::NextTime) {
            self.once
        } else {
            self.quota(rule, &scope)
        };
        let each_time_in_force = self.terms.add(Term::Least(occasions, quota));
        scope.runs = self.terms.product(each_time_in_force, outer.runs);
        self.terms.extend_total(self.firings[id.index()], fires, scope.runs);

        self.pay(&rule.costs, fires);
        // An ending stops everything, so what it does leads nowhere.
        if rule.is_ending() {
            self.note_conditions_of_rewards(&rule.body, &scope);
        } else {
            self.block(&rule.body, &scope);
        }
    }

    /// Adds a `rule while …`, which counts as firing when it is in force.
    fn standing(&mut self, rule: &Rule, modifiers: &[Modifier], fires: Need, scope: &Scope) -> TermId {
        let guard = self.guard(rule.guard.as_ref(), scope);
        let holds = self.graph.all([scope.gate, guard]);
        self.graph.link(holds, fires, Delay::None);

        let inner = scope.behind(fires);
        for modifier in modifiers {
            self.modifier(modifier, &inner);
        }
        self.unlimited
    }

    /// Binds `actor` and `target` in `scope`, and says how often the rule can be set off.
    fn triggered(&mut self, id: RuleId, fires: Need, scope: &mut Scope) -> TermId {
        let rule = self.mission.rule(id);
        let mut total = vec![(self.graph.always, self.calls[id.index()])];
        let (mut actors, mut targets) = (Some(Vec::new()), Some(Vec::new()));
        for (index, trigger) in rule.triggers.iter().enumerate() {
            let needs = self.trigger_needs(trigger, scope);
            let met = self.guarded_trigger(rule, trigger, &needs, scope);
            self.graph.link(met, fires, Delay::None);

            let times = self.occasions(trigger, &needs, met, scope);
            self.observations.trigger_counts.push(TriggerCount {
                rule: id,
                trigger: index,
                times,
            });
            total.push((met, times));

            actors = either(actors, needs.actors);
            targets = either(targets, needs.targets);
        }

        // A `trigger` effect passes on its own actor and target, which may be anything.
        let is_called = self.prescan.called.contains(&id) || rule.triggers.is_empty();
        // Triggers that name nobody leave the words as the enclosing block has them.
        let inherits = rule.triggers.iter().all(|trigger| {
            trigger
                .moment()
                .is_some_and(|moment| moment.actor.is_none() && moment.target.is_none())
        });
        for (word, members) in [(&mut scope.actor, actors), (&mut scope.target, targets)] {
            *word = match members {
                _ if is_called => None,
                Some(members) => self.bind(&members, fires),
                None if inherits => word.take(),
                None => None,
            };
        }
        self.terms.add(Term::Total(total))
    }

    /// The need that the trigger is met while the rule is in force, its guard holds and its costs can be paid.
    fn guarded_trigger(&mut self, rule: &Rule, trigger: &Trigger, needs: &TriggerNeeds, outer: &Scope) -> Need {
        let inner = Scope {
            actor: needs.actors.as_ref().and_then(|actors| self.bind(actors, needs.need)),
            target: needs
                .targets
                .as_ref()
                .and_then(|targets| self.bind(targets, needs.need)),
            ..outer.clone()
        };
        let guard = self.guard(rule.guard.as_ref(), &inner);
        let can_pay = self.can_pay(&rule.costs, rule.head, &inner);
        let met = self.graph.all([outer.gate, needs.need, guard, can_pay]);

        match needs.clock {
            Some(clock) => self.graph.node(clock, About::Trigger(trigger.span), [met]),
            None => met,
        }
    }

    /// Adds an interaction or a special action, which a player may take again and again.
    fn chosen(&mut self, id: RuleId, by: &Things, with: Option<&Things>, actions: u8, scope: &mut Scope) -> TermId {
        let rule = self.mission.rule(id);
        let fires = self.graph.fact(Fact::Fires(id));

        let mut actors = self.members(by, scope, Extent::InPlay);
        if with.is_some() && matches!(by.noun, Noun::Figures(FigureClass::Hero)) && rule.tests_tech() {
            actors.extend(self.slicers());
        }
        let deeds: &[Deed] = if with.is_some() {
            &[Deed::Activate, Deed::Interact]
        } else {
            &[Deed::Activate]
        };
        self.hold_to_bans(&mut actors, deeds);
        let movers = self.by_mover(&actors);
        let has_actor = self.subject_exists(&actors, by.span);
        scope.actor = self.bind(&actors, has_actor);

        let mut targets = None;
        let mut has_target = self.graph.always;
        if let Some(with) = with {
            let mut members = self.members(with, scope, Extent::InPlay);
            for member in &mut members {
                member.inside = self.target_reached(member, &movers, actions);
            }
            scope.target = self.bind(&members, has_actor);
            has_target = self.subject_exists(&members, with.span);
            targets = Some(members);
        }

        let guard = self.guard(rule.guard.as_ref(), scope);
        let can_pay = self.can_pay(&rule.costs, rule.head, scope);
        let ready = self.graph.all([scope.gate, has_actor, has_target, guard, can_pay]);
        self.graph.link(ready, fires, Delay::Activation);

        // The guard saw who could take part. The body sees them only once the rule fires.
        scope.actor = self.bind(&actors, fires);
        if let Some(targets) = targets {
            scope.target = self.bind(&targets, fires);
            scope.target_count = scope.target.as_ref().map(|bound| self.count(bound));
        }
        scope.unset_flags = unset_flags(rule, with);
        self.unlimited
    }

    /// The need that one of the movers gets beside the target, and spends what the interaction takes.
    fn target_reached(&mut self, target: &Member, movers: &[(Mover, Need)], actions: u8) -> Need {
        let reached = self.graph.node(Gate::Any, About::Nothing, []);
        for &(mover, present) in movers {
            let near = self.near(mover, target.thing, Closeness::Beside);
            let ready = self.graph.all([present, target.inside, near]);
            let delay = if mover == Mover::Heroes && actions > 0 {
                Delay::Action
            } else {
                Delay::Activation
            };
            self.graph.link(ready, reached, delay);
        }
        reached
    }

    pub(super) fn bind_local(&mut self, scope: &mut Scope, local: LocalId, members: &[Member]) {
        scope.locals.resize(local.index() + 1, None);
        scope.locals[local.index()] = self.bind(members, scope.gate);
    }

    /// Adds what a modifier gives. `bans` reads `cannot`. Terrain is left out, which only makes the analysis more
    /// optimistic.
    fn modifier(&mut self, modifier: &Modifier, scope: &Scope) {
        match &modifier.kind {
            ModifierKind::Cannot(_) | ModifierKind::Terrain(..) | ModifierKind::Surcharge(..) => {}
            ModifierKind::Sees(_, Sightline::ClearShot | Sightline::ThroughFigures) => {}
            ModifierKind::Sees(..) => {
                let site = self.site(modifier.span, self.graph.always, scope);
                for side in Side::PLAYERS {
                    self.graph.give(Fact::Anywhere(Mover::Sight(side)), site);
                }
            }
            // A hero may be the one who takes the turns of others.
            ModifierKind::Turns(_) => self.graph.give(Fact::HeroesSpedUp, scope.gate),
            ModifierKind::Grant(bonuses) => {
                for member in self.members(&modifier.subject, scope, Extent::InPlay) {
                    let site = self.site(modifier.span, member.inside, scope);
                    self.grant(member.thing, bonuses, site);
                }
            }
            ModifierKind::Ignores(things) => {
                let figures = self.members(&modifier.subject, scope, Extent::InPlay);
                let movers = self.by_mover(&figures);
                for obstacle in self.places(things, scope) {
                    for &(mover, present) in &movers {
                        let need = self.graph.all([present, obstacle.inside]);
                        let site = self.site(modifier.span, need, scope);
                        self.ignore(mover, obstacle.thing, site);
                    }
                }
            }
        }
    }

    fn ignore(&mut self, mover: Mover, obstacle: Thing, site: Need) {
        match obstacle {
            Thing::Object(id) => {
                for mover in [mover, Mover::Sight(Side::Rebel), Mover::Sight(Side::Imperial)] {
                    self.graph.give(Fact::Ignored(id, mover), site);
                }
            }
            Thing::Tile(_) | Thing::Space(_) => self.give_gait(mover, Gait::Flying, site),
            Thing::Group(_) => {}
        }
    }

    /// The rules of a mission's own card are taken to fire freely once it is in play.
    pub(super) fn own_card(&mut self, id: CardId, own: &OwnCard, outer: &Scope) {
        let groups = self
            .prescan
            .of_card(id)
            .iter()
            .map(|&group| Fact::InPlay(Thing::Group(group)));
        let scope = Scope {
            // An upgrade may be given to anyone.
            gate: if own.card.figure.is_some() {
                self.graph.any_fact(groups)
            } else {
                self.graph.always
            },
            runs: self.unlimited,
            in_card: true,
            ..outer.clone()
        };

        for rule in &own.compiled_card.rules {
            if let Role::Standing { modifiers, .. } = &rule.role {
                for modifier in modifiers {
                    self.modifier(modifier, &scope);
                }
            }
            self.block(&rule.body, &scope);
        }
    }
}

/// The members of both lists. A list that is unknown makes the whole unknown.
fn either(these: Option<Vec<Member>>, those: Option<Vec<Member>>) -> Option<Vec<Member>> {
    let mut members = these?;
    members.extend(those?);
    Some(members)
}

/// The flags that a rule's `with` and its guard want unset.
fn unset_flags(rule: &Rule, with: Option<&Things>) -> Vec<UnsetFlag> {
    let demands: &[Cond] = match &rule.guard {
        Some(Cond {
            kind: CondKind::And(parts),
            ..
        }) => parts,
        guard => guard.as_slice(),
    };
    let filters = with.iter().flat_map(|with| &with.filters);
    filters
        .filter_map(unset_by_filter)
        .chain(demands.iter().filter_map(unset_by_condition))
        .collect()
}

fn unset_by_filter(filter: &Filter) -> Option<UnsetFlag> {
    match *filter {
        Filter::Marked(flag, false) => Some(UnsetFlag {
            flag,
            is_per_target: true,
        }),
        _ => None,
    }
}

fn unset_by_condition(cond: &Cond) -> Option<UnsetFlag> {
    match &cond.kind {
        CondKind::Not(inner) => match &inner.kind {
            CondKind::Flag(slot) if slot.owner.as_ref().is_none_or(is_target) => Some(UnsetFlag {
                flag: slot.variable,
                is_per_target: slot.owner.is_some(),
            }),
            _ => None,
        },
        CondKind::Claim(claim) if is_target(&claim.things) && !claim.negated && claim.quantifier != Quantifier::No => {
            claim.test.as_ref().and_then(unset_by_filter)
        }
        _ => None,
    }
}

pub(super) fn is_target(things: &Things) -> bool {
    things.is(Binding::Target) && things.filters.is_empty()
}
