//! Ways to damage, defeat and heal, and to get round what forbids it.

use super::causes::{Cause, Change, is_a_shield};
use super::conditions::{UNSEEN, if_so};
use super::planner::Fact;
use super::values::Push;
use super::way::{Draft, Found, Item, ROUND, Reliance, Way};
use super::{Job, Planner};
use crate::board::{Gait, Layout, SpaceId};
use crate::bots::ground::{FAR, Spaces};
use crate::engine::{FigureId, HeldId, RuleKey, Scope, Status, Thing, Zone};
use crate::model::{
    Ban, Bonus, Cond, Deed, EffectKind, Extent, Harm, Modifier, ModifierKind, Role, RuleId, SetEffect, Sightline, Stat,
    Timing, Verb,
};
use smallvec::{SmallVec, smallvec};

/// The damage of a usual attack on a figure.
const USUAL_DAMAGE: f32 = 2.0;
/// An attack that does less than this on average is worth finding help for.
const FEEBLE: f32 = 0.8;
/// The least that an attack is taken to do, since abilities add what the odds leave out.
const LEAST_DAMAGE: f32 = 0.08;
/// How far off a target that cannot be walked to may be shot from.
const LONG_SHOT: u16 = 5;

impl<'t> Planner<'_, 't> {
    /// Defeats a figure, wounds a hero, or destroys a door or token.
    pub(super) fn defeat(&mut self, thing: Thing) -> Found {
        self.once(Fact::Defeated(thing), |planner| {
            let verb = if thing.figure().is_some() {
                Verb::Defeat
            } else {
                Verb::Destroy
            };
            let outright = planner.change(Change::Verb(verb), thing);

            let health = planner.game.health_left(thing).or(planner.game.health(thing));
            let worn_down = planner.harm(thing, health.unwrap_or(4).max(1));
            let sapped = health.and_then(|health| planner.sap(thing, health));
            let worn_down = planner.either(worn_down, sapped);
            let defeated = planner.either(outright, worn_down)?;

            let unshielded = planner.get_round_rules(thing, &[Timing::WouldBeDefeated]);
            Some(planner.only_after(unshielded, defeated))
        })
    }

    /// Takes away the Health that a value gives the thing, and then deals what damage is still needed.
    fn sap(&mut self, thing: Thing, health_left: i16) -> Found {
        let game = self.game;
        self.any_of(game.scaled_bonuses_of(thing), |planner, (scaled, scope)| {
            let Bonus::Stat(Stat::Health, 1) = scaled.unit else {
                return None;
            };
            let size = game.amount(&scaled.value, &scope).min(health_left);
            if_so(size > 0)?;
            let lowered = planner.push(&scaled.value, &scope, Push::at_least(false, size.into()))?;
            let harmed = planner.harm(thing, (health_left - size).max(1))?;
            Some(planner.only_after(lowered, harmed))
        })
    }

    /// Makes a hero withdraw. A healthy hero must be defeated twice.
    pub(super) fn withdraw(&mut self, hero: Thing) -> Found {
        let defeated = self.defeat(hero)?;
        if hero.figure().is_some_and(|id| self.game.figure(id).wounded) {
            return Some(defeated);
        }
        let again = f32::from(self.game.health(hero).unwrap_or(0)) / USUAL_DAMAGE;
        Some(Way {
            cost: defeated.cost + again,
            span: defeated.span + again / 2.0,
            ..defeated
        })
    }

    pub(super) fn harm(&mut self, thing: Thing, amount: i16) -> Found {
        let game = self.game;
        let by_rules = self.once(Fact::Harmed(thing, amount), |planner| {
            planner.any_of([Harm::Damage, Harm::Strain], |planner, harm| {
                planner.any_cause(Change::Suffer(harm), |planner, cause| {
                    let EffectKind::Alter(victims, SetEffect::Suffer(each, _)) = &cause.find(game.mission()).0.kind
                    else {
                        return None;
                    };
                    planner.run(cause, &[(victims, thing, Extent::InPlay)], &|_, _, scope| {
                        // An amount of 0 hangs on dice that have yet to be rolled.
                        let each = Some(game.amount(each, scope))
                            .filter(|&each| each > 0)
                            .map_or(USUAL_DAMAGE, f32::from);
                        Some(Way::needed((f32::from(amount) / each).ceil()))
                    })
                })
            })
        });

        let by_attacks = self.attack(thing, None, amount);
        let mut harmed = self.either(by_attacks, by_rules)?;
        let can_be_helped =
            !self.causes.of(Change::Recover(Harm::Damage)).is_empty() || !self.causes.shields.is_empty();
        if can_be_helped && thing.figure().is_none_or(|id| !game.figure(id).is_hero) {
            let record = self.note(Item::Relies(Reliance::Damage(thing), Scope::default()));
            harmed = self.both(harmed, record);
        }

        let allowed = self.get_round_ban(thing, Deed::SufferDamage)?;
        Some(self.only_after(allowed, harmed))
    }

    /// Brings the thing under a standing rule that keeps it from harm, or keeps it there.
    pub(super) fn shield(&mut self, thing: Thing) -> Found {
        let (game, causes) = (self.game, self.causes);
        self.any_of(&causes.shields, |planner, &id| {
            let rule = game.mission().rule(id);
            let Role::Standing { each: None, modifiers } = &rule.role else {
                return None;
            };
            if_so(!rule.secret)?;

            let scope = game.scope_for(RuleKey::of_mission(id));
            let covered = planner.any_of(modifiers.iter().filter(|it| is_a_shield(it)), |planner, modifier| {
                planner.make_member(thing, &modifier.subject, &scope, Extent::InPlay)
            })?;
            let enacted = planner.enact(id)?;
            let guarded = planner.require(rule.guard.as_ref(), &scope, true)?;
            planner.all_of([covered, enacted, guarded], |_, way| Some(way))
        })
    }

    pub(super) fn heal(&mut self, thing: Thing, harm: Harm) -> Found {
        let by_rules = self.change(Change::Recover(harm), thing);
        let hero = thing
            .figure()
            .filter(|&id| self.is_ours(thing) && self.game.figure(id).is_hero);
        let rested = hero.and_then(|id| self.anywhere(id, Job::Rest, 1.0));
        self.either(by_rules, rested)
    }

    /// Deals `damage` by attacks, from this attacker or from any of the side's figures.
    pub(super) fn attack(&mut self, target: Thing, attacker: Option<FigureId>, damage: i16) -> Found {
        let game = self.game;
        let is_enemy = target
            .figure()
            .is_some_and(|id| Some(game.figure(id).side) == self.side.opponent());
        if_so(game.skirmish().is_none() || game.side_of(target) != Some(self.side))?;
        let exposed = if is_enemy || game.is_vulnerable(target) {
            Way::DONE
        } else {
            self.change(Change::Attackable, target)?
        };
        let present = self.make_in_play(target, true)?;
        let ready = self.both(exposed, present);
        if ready.is_pending() {
            return Some(self.then(ready, Way::guess(UNSEEN + f32::from(damage) / USUAL_DAMAGE)));
        }

        let allowed = self.get_round_ban(target, Deed::BeAttacked)?;
        let unshielded = self.get_round_rules(target, &[Timing::DeclaresAttack, Timing::WouldDamage, Timing::Modify]);
        let ready = self.both(allowed, unshielded);

        let is_plain = is_enemy && attacker.is_none() && !game.mission_may_hinder_attacks();
        let attacks = if is_plain {
            self.attack_together(target, damage)
        } else {
            self.attack_by_the_best(target, attacker, damage)
        };
        let attacks = attacks.or_else(|| self.attack_once_rearmed(damage).filter(|_| attacker.is_none()));
        let attacks = attacks.or_else(|| {
            self.attack_with_newcomers(target, damage)
                .filter(|_| attacker.is_none())
        })?;
        Some(self.only_after(ready, attacks))
    }

    /// Heroes whose weapons are face down must have them turned up first.
    fn attack_once_rearmed(&mut self, damage: i16) -> Found {
        let game = self.game;
        let mut unarmed = self.ours.clone();
        unarmed.retain(|id| game.figure(*id).is_hero && game.weapons(*id).is_empty());
        let armed = self.any_of(unarmed, |planner, id| planner.change(Change::Grant, id.into()))?;
        Some(self.then(armed, Way::guess(UNSEEN + f32::from(damage) / USUAL_DAMAGE)))
    }

    /// With nobody armed on the map, the Imperial player can still buy troops.
    fn attack_with_newcomers(&mut self, target: Thing, damage: i16) -> Found {
        let game = self.game;
        let has_nobody = self.ours.iter().all(|&id| !is_armed(game, id));
        if_so(has_nobody && self.side == crate::model::Side::Imperial && game.mission().has_threat())?;

        let work = f32::from(damage) / USUAL_DAMAGE;
        let task = self.note(Item::Task(Draft {
            job: Job::Attack(target),
            site: Spaces::default(),
            doers: SmallVec::new(),
            work,
            span: work,
            movement: 0,
        }));
        Some(self.both(task, Way::guess(UNSEEN + ROUND + work)))
    }

    /// One task for the whole side, since nothing sets one attacker apart from another.
    fn attack_together(&mut self, target: Thing, damage: i16) -> Found {
        let game = self.game;
        let armed = self.ours.iter().copied().filter(|&id| is_armed(game, id));
        let doers: SmallVec<[FigureId; 8]> = armed.collect();

        let field = self.atlas.to_space(*game.covers(target).first()?);
        let nearest = *doers.iter().min_by_key(|&&id| field.from(game.covers(id.into())))?;
        let from = game.covers(nearest.into());
        let is_cut_off = field.from(from) >= FAR || field.gates_from(from).any(|gate| self.is_locked(gate));
        if is_cut_off || game.may_see_otherwise(Some(nearest)) {
            return self.attack_by_the_best(target, None, damage);
        }

        let walk = f32::from(field.from(from).saturating_sub(3)) / self.speed(nearest);
        let work = (f32::from(damage) / USUAL_DAMAGE).max(1.0);
        let span = walk + (work / doers.len().min(3) as f32).max(1.0);
        let task = self.note(Item::Task(Draft {
            job: Job::Attack(target),
            site: Spaces::default(),
            doers,
            work,
            span,
            movement: 0,
        }));
        Some(Way {
            cost: walk + work,
            span,
            work,
            ..task
        })
    }

    fn attack_by_the_best(&mut self, target: Thing, attacker: Option<FigureId>, damage: i16) -> Found {
        let game = self.game;
        let mut attackers = self.ours.clone();
        attackers.retain(|id| is_armed(game, *id) && attacker.is_none_or(|wanted| *id == wanted));

        let mut best_rate = 0.0_f32;
        let by_ours = self.any_of(attackers, |planner, id| {
            let rate = planner.outset.tables.forecasts.best_damage(game, id, target);
            let way = planner.attack_by(id, target, f32::from(damage) / rate.max(LEAST_DAMAGE))?;
            best_rate = best_rate.max(rate);
            Some(way)
        });
        if best_rate >= FEEBLE || attacker.is_some() {
            return by_ours;
        }

        let helped = self.find_help_against(target);
        let helped = helped.map(|help| self.then(help, Way::guess(f32::from(damage) / USUAL_DAMAGE)));
        self.either(by_ours, helped)
    }

    fn attack_by(&mut self, id: FigureId, target: Thing, attacks: f32) -> Found {
        let game = self.game;
        let ready = self.for_actor(Some(id), |planner| {
            let named = match game.attackers_of(target) {
                Some((by, scope)) if game.is_fair_game(id, target).is_err() => {
                    planner.make_member(id.into(), by, &scope, Extent::InPlay)?
                }
                _ => Way::DONE,
            };
            let allowed = planner.get_round(id.into(), &|ban, scope| match ban {
                Ban::Deed(deed) => *deed == Deed::Attack,
                Ban::AttackOn(spared) | Ban::See(spared) => game.includes(spared, target, scope, Extent::InPlay),
                Ban::Become(_) | Ban::StopIn(_) | Ban::AffectedBy(_) => false,
            })?;
            Some(planner.both(named, allowed))
        })?;

        let work = attacks.max(1.0) * if game.figure(id).is_hero { 1.0 } else { ROUND };
        let job = Job::Attack(target);
        let attacks = match ready.spot {
            Some(spot) => self.errand(id, job, self.spots[spot].clone(), work),
            None => self
                .errand(id, job, firing_positions(game, id, target), work)
                .or_else(|| {
                    let in_range = Spaces::within(game, target, LONG_SHOT);
                    self.errand(id, job, in_range.common(&Spaces::in_sight_of(game, target)), work)
                })
                .or_else(|| self.attack_from_afar(id, target, work)),
        }?;

        // Others can join in, so the attacks need not all follow each other.
        let shared = Way {
            span: attacks.span - 0.6 * (work - 1.0),
            ..attacks
        };
        Some(self.then(Way { spot: None, ..ready }, shared))
    }

    /// Attacks a target that only a rule lets the figure see, once that rule is in force.
    fn attack_from_afar(&mut self, id: FigureId, target: Thing, work: f32) -> Found {
        let (game, causes) = (self.game, self.causes);
        if_so(game.weapons(id).into_iter().any(|weapon| is_ranged(game, id, weapon)))?;
        if game.sightline(id.into(), target) >= Some(Sightline::FromAnywhere) {
            return self.errand(id, Job::Attack(target), self.closest_approach(id, target), work);
        }

        let sighted = self.any_of(&causes.rules, |planner, &rule| planner.grant_sight(rule, id, target))?;
        Some(self.then(sighted, Way::guess(UNSEEN + work)))
    }

    /// Puts in force a standing rule by which the figure sees the target past walls.
    fn grant_sight(&mut self, id: RuleId, viewer: FigureId, target: Thing) -> Found {
        let rule = self.game.mission().rule(id);
        let Role::Standing { each: None, modifiers } = &rule.role else {
            return None;
        };

        self.any_of(modifiers, |planner, modifier| {
            let ModifierKind::Sees(Some(seen), Sightline::FromAnywhere | Sightline::ThroughWalls) = &modifier.kind
            else {
                return None;
            };
            let scope = planner.game.scope_for(RuleKey::of_mission(id));
            let in_force = planner.for_actor(None, |planner| {
                let named = planner.make_member(target, seen, &scope, Extent::InPlay)?;
                let member = planner.make_member(viewer.into(), &modifier.subject, &scope, Extent::InPlay)?;
                let enacted = planner.enact(id)?;
                let guarded = planner.require(rule.guard.as_ref(), &scope, true)?;
                planner.all_of([named, member, enacted, guarded], |_, way| Some(way))
            });
            in_force.filter(|way| way.is_pending())
        })
    }

    /// Of the spaces that the figure can walk to, those that are about the nearest to the target in a straight line.
    fn closest_approach(&self, id: FigureId, target: Thing) -> Spaces {
        let game = self.game;
        let steps = game.layout().spread(game.covers(id.into()), Gait::Walking);
        let gap = |space: SpaceId| {
            let line = game.straight_line(&[space], target);
            line.filter(|_| steps[space.index()] != Layout::NO_ROUTE)
                .map(|(gap, _)| gap)
        };
        let least = game.layout().grid.spaces().filter_map(gap).min().unwrap_or(0);
        Spaces::matching(game, |space| gap(space).is_some_and(|gap| gap <= least + 1))
    }

    /// Takes away what the mission adds to the target's defense, or brings in allies or better weapons.
    fn find_help_against(&mut self, target: Thing) -> Found {
        let game = self.game;
        let weakened = self.any_of(game.mission_modifiers_on(target), |planner, (modifier, scope)| {
            if_so(matches!(modifier.kind, ModifierKind::Grant(_)))?;
            planner.lift(modifier, &scope, target)
        });
        let lowered = self.any_of(game.scaled_bonuses_of(target), |planner, (scaled, scope)| {
            if_so(
                matches!(scaled.unit, Bonus::Symbol(_, 1) | Bonus::Dice(_, 1)) && game.value(&scaled.value, &scope) > 0,
            )?;
            planner.push(&scaled.value, &scope, Push::at_least(false, 1))
        });
        let remade = self.change(Change::Attackable, target);
        let weakened = self.any_of([weakened, lowered, remade], |_, found| found);

        let side = self.side;
        let is_ally = |&id: &FigureId| {
            let figure = game.figure(id);
            let is_reserved = figure.status == Status::Reserve && game.group(figure.group).zone == Zone::Reserved;
            figure.side == side && is_reserved && is_armed(game, id)
        };
        let joined = self.any_of(game.figure_ids().filter(is_ally), |planner, id| {
            planner.make_in_play(id.into(), true)
        });
        let ours = self.ours.clone();
        let armed = self.any_of(ours, |planner, id| planner.change(Change::Grant, id.into()));
        let strengthened = self.either(joined, armed);

        self.either(weakened, strengthened)
    }

    pub(super) fn get_round_ban(&mut self, thing: Thing, deed: Deed) -> Found {
        if self.game.may(thing, deed).is_ok() {
            return Some(Way::DONE);
        }
        self.get_round(thing, &|ban, _| matches!(ban, Ban::Deed(banned) if *banned == deed))
    }

    /// Lifts each of the mission's bans on the thing that is in the way. What a card forbids passes by itself.
    fn get_round(&mut self, thing: Thing, is_in_the_way: &dyn Fn(&Ban, &Scope) -> bool) -> Found {
        self.all_of(
            self.game.mission_modifiers_on(thing),
            |planner, (modifier, scope)| match &modifier.kind {
                ModifierKind::Cannot(ban) if is_in_the_way(ban, &scope) => planner.lift(modifier, &scope, thing),
                ModifierKind::Cannot(_)
                | ModifierKind::Grant(_)
                | ModifierKind::Turns(_)
                | ModifierKind::Terrain(..)
                | ModifierKind::Surcharge(..)
                | ModifierKind::Sees(..)
                | ModifierKind::Ignores(_) => Some(Way::DONE),
            },
        )
    }

    /// Ends a standing rule's hold on a thing: by its `if`, by its `until`, or by taking the thing out of its set.
    pub(super) fn lift(&mut self, modifier: &'t Modifier, scope: &Scope, thing: Thing) -> Found {
        let source = scope.source?;
        let rule = self.game.rule_index().rule(source.rule);
        self.use_fuel()?;
        let fact = (modifier.span, thing);
        if self.lifting.contains(&fact) {
            return None;
        }
        self.lifting.push(fact);

        let by_guard = self.require(rule.guard.as_ref(), scope, false);
        let by_set = self.any_of(&modifier.subject.filters, |planner, filter| {
            planner.make_pass(thing, filter, scope, false)
        });
        let by_source = match &rule.role {
            Role::Standing {
                each: Some((things, local)),
                ..
            } => scope.locals[local.index()].and_then(|it| self.make_outsider(it, things, scope, Extent::InPlay)),
            _ => None,
        };
        let lapsed = self.game.rule_that_ends(source).and_then(|until| self.fire_once(until));
        self.lifting.pop();

        self.any_of([by_guard, by_set, by_source, lapsed], |_, found| found)
    }

    /// Makes false, where it can, the conditions of the rules that would cancel what is done to the target.
    pub(super) fn get_round_rules(&mut self, target: Thing, timings: &[Timing]) -> Way {
        let causes = self.causes;
        let mut all = Way::DONE;
        for cause in causes.of(Change::Prevent) {
            if let Some(way) = self.disarm(cause, target, timings) {
                all = self.both(all, way);
            }
        }
        all
    }

    fn disarm(&mut self, cause: &Cause, target: Thing, timings: &[Timing]) -> Found {
        let game = self.game;
        let (key, rule) = (RuleKey::of_mission(cause.rule), game.mission().rule(cause.rule));
        let scope = Scope {
            target: Some(target),
            ..game.scope_for(key)
        };
        if_so(!game.is_spent(key) && (!rule.nested || game.is_enacted(key)))?;

        let mut moments = rule.triggers.iter().filter_map(|trigger| trigger.moment());
        let moment = moments.find(|moment| {
            let names_it = |targets| game.includes(targets, target, &scope, Extent::Known);
            timings.contains(&moment.timing) && moment.target.as_ref().is_none_or(names_it)
        })?;

        let conditions = conditions_over(cause, game.mission(), cause.rule);
        if_so(
            conditions
                .iter()
                .all(|&(cond, truth)| game.holds(cond, &scope) == truth),
        )?;

        self.once(Fact::Disarmed(cause.rule, target), |planner| {
            let by_conditions = planner.any_of(conditions, |planner, (cond, truth)| planner.make(cond, &scope, !truth));
            let filters = moment.target.iter().flat_map(|targets| &targets.filters);
            let by_set = planner.any_of(filters, |planner, filter| {
                planner.make_pass(target, filter, &scope, false)
            });
            planner.either(by_conditions, by_set)
        })
    }
}

/// A door can be shot only through an empty space along it (R43), so a figure with a gun stands back.
fn firing_positions(game: &crate::engine::Game, id: FigureId, target: Thing) -> Spaces {
    let next_to_it = Spaces::next_to(game, target);
    let is_ranged = |weapon| is_ranged(game, id, weapon);
    if game.sort_of(target) != crate::model::Sort::Door || !game.weapons(id).into_iter().all(is_ranged) {
        return next_to_it;
    }
    Spaces::within(game, target, 1).common(&next_to_it.outside(game))
}

fn is_ranged(game: &crate::engine::Game, id: FigureId, weapon: Option<HeldId>) -> bool {
    game.aim(id, weapon)
        .is_some_and(|aim| aim.range == crate::model::Range::Ranged)
}

pub(in crate::bots) fn is_armed(game: &crate::engine::Game, id: FigureId) -> bool {
    !game.figure(id).incapacitated && !game.weapons(id).is_empty()
}

/// The rule's `if` and the branches round the effect, each with what it must come to for the effect to run.
fn conditions_over<'m>(
    cause: &Cause,
    mission: &'m crate::model::Mission,
    rule: RuleId,
) -> SmallVec<[(&'m Cond, bool); 4]> {
    let mut conditions = match &mission.rule(rule).guard {
        Some(guard) => smallvec![(guard, true)],
        None => SmallVec::new(),
    };
    for (effect, taken) in cause.find(mission).1 {
        if let EffectKind::If(branches, _) = &effect.kind {
            for (index, (cond, _)) in branches.iter().enumerate().take(taken + 1) {
                conditions.push((cond, index == taken));
            }
        }
    }
    conditions
}
