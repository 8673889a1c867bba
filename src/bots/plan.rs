//! What a side has to do, read from the endings back through events, doors and counters to places and deeds.

use super::causes::{Need, is_of_kind, may_meet};
use super::task::{Job, Plan, Task, Urgency};
use crate::board::{Footprint, Gait};
use crate::engine::{FigureId, Game, RuleKey, Scope, Thing, ThingList};
use crate::model::{
    Alteration, Claim, Cond, CondKind, Detail, Dial, Effect, EffectKind, Extent, Filter, Quantifier, Relation, Role,
    Rule, RuleId, Side, Sort, State, Things, Timing, TriggerKind, Value,
};

/// Longer chains of causes are not followed.
const DEEPEST: u8 = 6;
/// A mission of thousands of rules must not make a decision take seconds.
const MOST_STEPS: u32 = 2000;

struct Planner<'g, 't> {
    game: &'g Game<'t>,
    side: Side,
    plan: Plan,
    urgency: Urgency,
    /// The rules being followed back, so that a ring of causes ends.
    chain: Vec<RuleId>,
    steps: u32,
    /// Something that is needed has yet to be found.
    searching: bool,
}

impl Plan {
    pub(super) fn new(game: &Game, side: Side) -> Self {
        let mut planner = Planner {
            game,
            side,
            plan: Plan::default(),
            urgency: Urgency::Now,
            chain: Vec::new(),
            steps: 0,
            searching: false,
        };
        let mission = game.mission();
        for id in mission.rule_ids().filter(|&id| knows(game, side, id)) {
            match mission.rule(id).role {
                Role::Ending(winner) if winner == Some(side) => planner.bring_about(id),
                Role::Ending(_) => {
                    planner.plan.deadline =
                        [planner.plan.deadline, last_round(mission.rule(id))].into_iter().flatten().min()
                }
                _ => {}
            }
        }
        if planner.searching || planner.plan.tasks.is_empty() && planner.plan.deadline.is_some() {
            planner.search();
        }
        planner.plan
    }
}

/// The Rebels know the public rules and endings, and the events that they have seen (R7).
pub(super) fn knows(game: &Game, side: Side, id: RuleId) -> bool {
    let rule = game.mission().rule(id);
    let in_force = !rule.nested || game.is_enacted(RuleKey::of_mission(id));
    in_force
        && (side == Side::Imperial || game.fired[id.index()] > 0 || !rule.secret && !matches!(rule.role, Role::Event))
}

/// Whether it asks for something to be somewhere, which is the last thing to see to.
fn is_placing(cond: &Cond) -> bool {
    cond.is_spatial() && !matches!(&cond.kind, CondKind::Claim(claim) if claim.quantifier == Quantifier::No)
}

fn last_round(ending: &Rule) -> Option<i32> {
    let rounds = ending.triggers.iter().filter_map(|trigger| trigger.moment()).filter_map(|moment| {
        match (moment.timing, &moment.detail) {
            (Timing::RoundEnds, Detail::Round(round)) => Some(*round),
            (Timing::RoundStarts, Detail::Round(round)) => Some(round - 1),
            _ => None,
        }
    });
    rounds.min().filter(|_| ending.guard.is_none())
}

impl Planner<'_, '_> {
    fn is_ours(&self, thing: Thing) -> bool {
        thing.figure().is_some_and(|id| self.game.figure(id).side == self.side)
    }

    fn ours(&self, things: &Things, scope: &Scope) -> ThingList {
        self.game.select(things, scope).into_iter().filter(|&thing| self.is_ours(thing)).collect()
    }

    fn add(&mut self, job: Job, site: Footprint, doers: ThingList, for_all: bool) {
        // Only what is on the table is a place to go.
        let site: Footprint =
            site.into_iter().filter(|&space| self.side == Side::Imperial || self.game.layout.contains(space)).collect();
        if site.is_empty() && !matches!(job, Job::Use(..)) {
            self.searching = true;
        } else if !self.plan.tasks.iter().any(|task| (task.job, &task.site, &task.doers) == (job, &site, &doers)) {
            self.plan.tasks.push(Task { job, site, doers, for_all, urgency: self.urgency });
        }
    }

    fn add_at(&mut self, job: Job, thing: Thing, doers: ThingList) {
        if self.game.in_play(thing) {
            self.add(job, self.game.covers(thing).into(), doers, false);
        } else if self.game.is_hidden(thing) {
            self.searching = true;
        }
    }

    fn visible_site(&self, place: &Things, scope: &Scope) -> Footprint {
        self.game.select(place, scope).into_iter().flat_map(|thing| self.game.covers(thing)).copied().collect()
    }

    fn bring_about(&mut self, id: RuleId) {
        self.follow(id, &mut |_, _| true);
    }

    /// Plans for a rule to fire. `wanted` is asked about each binding of an interaction's target.
    fn follow(&mut self, id: RuleId, wanted: &mut dyn FnMut(&mut Self, &Scope) -> bool) {
        let (game, key) = (self.game, RuleKey::of_mission(id));
        let rule = game.mission().rule(id);
        if self.chain.contains(&id)
            || self.chain.len() > DEEPEST.into()
            || self.steps > MOST_STEPS
            || game.is_spent(key)
        {
            return;
        }
        self.steps += 1;
        self.chain.push(id);
        let scope = game.scope_for(key);
        match &rule.role {
            Role::Interaction { by, with, .. } => {
                let doers = self.ours(by, &scope);
                for target in game.select_within(with, &scope, Extent::Known).into_iter().filter(|_| !doers.is_empty())
                {
                    let scope = Scope { actor: doers.first().copied(), target: Some(target), ..scope };
                    if (game.in_play(target) || game.is_hidden(target))
                        && game.has_use_left(key, &scope)
                        && wanted(self, &scope)
                    {
                        let allowed = |&doer: &Thing| game.allows(rule.guard.as_ref(), &scope.by(doer));
                        let able: ThingList = doers.iter().copied().filter(allowed).collect();
                        match &rule.guard {
                            Some(guard) if able.is_empty() => self.want(guard, &scope),
                            _ => self.add_at(Job::Interact(target), target, able),
                        }
                    }
                }
            }
            Role::Action { by, .. } => {
                let (doers, site) = self.split_place(by, &scope);
                let scope = Scope { actor: doers.first().copied(), ..scope };
                if !doers.is_empty() && wanted(self, &scope) {
                    let before = self.plan.tasks.len();
                    rule.guard.iter().for_each(|guard| self.want(guard, &scope));
                    let stand = self.plan.tasks[before..]
                        .iter()
                        .position(|task| matches!(task.job, Job::Stand(_)) && task.doers.contains(&doers[0]));
                    let guarded = stand.map(|index| self.plan.tasks.remove(before + index)).and_then(|task| {
                        if let Job::Stand(reach) = task.job { Some((task.site, reach)) } else { None }
                    });
                    if self.plan.tasks.len() == before {
                        let (site, reach) = site.or(guarded).unwrap_or_default();
                        self.add(Job::Use(key, reach), site, doers, false);
                    }
                }
            }
            _ if wanted(self, &scope) => {
                let (before, urgency) = (self.plan.tasks.len(), self.urgency);
                rule.guard.iter().for_each(|guard| self.want(guard, &scope));
                if self.plan.tasks.len() > before {
                    self.urgency = urgency.max(Urgency::Afterwards);
                }
                rule.triggers.iter().for_each(|trigger| self.set_off(&trigger.kind, &scope));
                self.urgency = urgency;
                self.seek(Need::Fired(id));
            }
            _ => {}
        }
        self.chain.pop();
    }

    fn set_off(&mut self, trigger: &TriggerKind, scope: &Scope) {
        let moment = match trigger {
            TriggerKind::Moment(moment) => moment,
            TriggerKind::Each(claim) | TriggerKind::Last(claim) => return self.want_claim(claim, scope),
            TriggerKind::Turns(cond) => return self.want(cond, scope),
        };
        let all = |things: &Option<Things>| {
            things.as_ref().map(|things| self.game.select_within(things, scope, Extent::Known)).unwrap_or_default()
        };
        let (actors, targets) = (all(&moment.actor), all(&moment.target));
        let doers: ThingList = actors.iter().copied().filter(|&thing| self.is_ours(thing)).collect();
        match (moment.timing, &moment.detail) {
            (Timing::Enters, Detail::Place(place)) => self.bring(&actors, self.visible_site(place, scope), 0, false),
            (Timing::Opens, _) => targets.into_iter().for_each(|door| self.want_state(door, State::Open)),
            (Timing::Escapes, _) => doers.into_iter().for_each(|figure| self.want_state(figure, State::Escaped)),
            (Timing::Interacts, _) if !doers.is_empty() => {
                targets.into_iter().for_each(|target| self.add_at(Job::Interact(target), target, doers.clone()))
            }
            (
                Timing::Defeated | Timing::WouldBeDefeated | Timing::Suffers | Timing::Attacks | Timing::DeclaresAttack,
                _,
            ) => {
                targets.into_iter().for_each(|target| self.attack(target));
            }
            _ => {}
        }
    }

    fn attack(&mut self, target: Thing) {
        let game = self.game;
        let can_harm = |id: FigureId| {
            game.figure(id).side == self.side && game.figure(id).on_map() && game.is_fair_game(id, target).is_ok()
        };
        if game.is_hidden(target) || game.figure_ids().any(can_harm) {
            self.add_at(Job::Attack(target), target, ThingList::new());
        }
    }

    /// A set's own figures with its last spatial qualifier set aside, and the place that this names.
    fn split_place(&self, things: &Things, scope: &Scope) -> (ThingList, Option<(Footprint, u16)>) {
        let place = things
            .filters
            .iter()
            .enumerate()
            .rev()
            .find_map(|(index, filter)| Some((index, self.place_of(filter, scope)?)));
        let Some((index, place)) = place else { return (self.ours(things, scope), None) };
        let members = self.game.select_except_filter(things, scope, index);
        (members.into_iter().filter(|&thing| self.is_ours(thing) || thing.object().is_some()).collect(), Some(place))
    }

    fn place_of(&self, filter: &Filter, scope: &Scope) -> Option<(Footprint, u16)> {
        let Filter::Relation(relation, place) = filter else { return None };
        let reach = match relation {
            Relation::In => 0,
            Relation::Adjacent | Relation::OnOrAdjacent => 1,
            Relation::Within(spaces) => *spaces,
            _ => return None,
        };
        Some((self.visible_site(place, scope), reach))
    }

    /// Gets our figures there on foot, and tokens by whatever moves them.
    fn bring(&mut self, things: &[Thing], site: Footprint, reach: u16, for_all: bool) {
        let figures: ThingList =
            things.iter().copied().filter(|&thing| self.is_ours(thing) && self.game.in_play(thing)).collect();
        if !figures.is_empty() {
            self.add(Job::Stand(reach), site.clone(), figures, for_all);
        }
        let game = self.game;
        for &thing in
            things.iter().filter(|&&thing| thing.object().is_some() || game.side_of(thing) == Some(Side::Neutral))
        {
            match thing.object().and_then(|id| self.game.carrier(id)) {
                Some(carrier) if self.is_ours(carrier.into()) => {
                    self.add(Job::Stand(reach), site.clone(), ThingList::from_slice(&[carrier.into()]), true)
                }
                Some(carrier) => self.attack(carrier.into()),
                None if self.game.in_play(thing) || self.game.is_hidden(thing) => {
                    self.plan.deliveries.push((thing, site.clone()));
                    self.want_state(thing, State::Carried);
                    self.seek(Need::Moved(thing));
                }
                None => {}
            }
        }
    }

    fn want(&mut self, cond: &Cond, scope: &Scope) {
        match &cond.kind {
            // A place must be kept as well as reached, so a claim is planned for even while it holds.
            CondKind::Claim(claim) => self.want_claim(claim, scope),
            CondKind::And(parts) => {
                let (before, urgency) = (self.plan.tasks.len(), self.urgency);
                parts.iter().filter(|part| !is_placing(part)).for_each(|part| self.want(part, scope));
                if self.plan.tasks.len() > before
                    || parts.iter().any(|part| !is_placing(part) && !self.game.holds(part, scope))
                {
                    self.urgency = urgency.max(Urgency::Afterwards);
                }
                parts.iter().filter(|part| is_placing(part)).for_each(|part| self.want(part, scope));
                self.urgency = urgency;
            }
            _ if self.game.holds(cond, scope) && !cond.is_spatial() => {}
            CondKind::Or(parts) => parts.iter().for_each(|part| self.want(part, scope)),
            CondKind::Flag(slot) => {
                self.game.owners(slot, scope).for_each(|owner| self.seek(Need::Variable(slot.variable, owner)))
            }
            CondKind::Fired(id, _) => self.bring_about(*id),
            CondKind::Compare(left, _, right) => {
                [left, right].into_iter().for_each(|value| self.want_more(value, scope))
            }
            CondKind::Not(inner) => {
                if let CondKind::Flag(slot) = &inner.kind {
                    self.game.owners(slot, scope).for_each(|owner| self.seek(Need::Variable(slot.variable, owner)));
                }
            }
            CondKind::Has(..) | CondKind::Attack(_) => {}
        }
    }

    fn want_more(&mut self, value: &Value, scope: &Scope) {
        match value {
            Value::Count(things) => self.want_members(things, scope, true),
            Value::Variable(slot) => {
                self.game.owners(slot, scope).for_each(|owner| self.seek(Need::Variable(slot.variable, owner)))
            }
            Value::Property(crate::model::Property::Damage, things) => {
                self.game.select(things, scope).into_iter().for_each(|thing| self.attack(thing))
            }
            Value::Chain(first, rest) => [&**first]
                .into_iter()
                .chain(rest.iter().map(|term| &term.1))
                .for_each(|value| self.want_more(value, scope)),
            _ => {}
        }
    }

    /// Plans for more things to pass a set's last filter.
    fn want_members(&mut self, things: &Things, scope: &Scope, for_all: bool) {
        if let Some(last) = things.filters.last() {
            let members = self.game.select_except_filter(things, scope, things.filters.len() - 1);
            self.want_filter(&members, last, scope, for_all);
        }
    }

    fn want_claim(&mut self, claim: &Claim, scope: &Scope) {
        let members = || self.game.select_within(&claim.things, scope, claim.extent());
        match (&claim.test, claim.quantifier, claim.negated) {
            (Some(test), Quantifier::Any | Quantifier::All, false) => {
                self.want_filter(&members(), test, scope, claim.quantifier == Quantifier::All)
            }
            (None, Quantifier::Any, _) => self.want_members(&claim.things, scope, false),
            // Whatever is in the way must go.
            (test, Quantifier::No, false) => {
                for thing in members()
                    .into_iter()
                    .filter(|&thing| test.as_ref().is_none_or(|test| self.game.passes(thing, test, scope, false)))
                    .collect::<ThingList>()
                {
                    self.attack(thing);
                    self.seek(Need::State(thing, State::Discarded));
                }
            }
            _ => {}
        }
    }

    fn want_filter(&mut self, members: &[Thing], filter: &Filter, scope: &Scope, for_all: bool) {
        if let Some((site, reach)) = self.place_of(filter, scope) {
            return self.bring(members, site, reach, for_all);
        }
        for &thing in members {
            match filter {
                Filter::ControlledBy(side) if *side == self.side => {
                    let reach = thing.object().is_some().into();
                    self.add_at(Job::Stand(reach), thing, ThingList::new());
                }
                _ if self.game.passes(thing, filter, scope, true) => {}
                Filter::State(state) => self.want_state(thing, *state),
                Filter::Marked(flag, _) => self.seek(Need::Variable(*flag, Some(thing))),
                Filter::Relation(Relation::CarriedBy, _) => self.want_state(thing, State::Carried),
                Filter::Relation(Relation::Carrying, load) => {
                    self.game.select(load, scope).into_iter().for_each(|load| self.want_state(load, State::Carried))
                }
                _ => {}
            }
        }
    }

    fn want_state(&mut self, thing: Thing, state: State) {
        let game = self.game;
        let ours = || game.figure_ids().filter(|&id| game.figure(id).side == self.side && game.figure(id).is_able());
        let handlers: ThingList = match state {
            State::Open | State::Carried | State::Claimed => {
                ours().filter(|&id| game.built_in_meaning(id, thing).is_ok()).map(Thing::Figure).collect()
            }
            _ => ThingList::new(),
        };
        match state {
            _ if !handlers.is_empty() => self.add_at(Job::Interact(thing), thing, handlers),
            State::Defeated | State::Wounded | State::Withdrawn | State::Destroyed | State::Open => self.attack(thing),
            State::Revealed => self.searching = true,
            _ => {}
        }
        self.seek(Need::State(thing, state));
    }

    /// Follows back every known rule that has an effect which meets the need.
    fn seek(&mut self, need: Need) {
        let game = self.game;
        for id in game.mission().rule_ids() {
            let rule = game.mission().rule(id);
            if !rule.is_ending() && may_meet(&rule.body, need) && knows(game, self.side, id) {
                self.follow(id, &mut |planner, scope| planner.look_through(&rule.body, need, scope));
            }
        }
    }

    /// Whether the block would meet the need, planning for the conditions on the way to it.
    fn look_through(&mut self, block: &[Effect], need: Need, scope: &Scope) -> bool {
        let mut found = false;
        for effect in block.iter().filter(|effect| may_meet(std::slice::from_ref(effect), need)) {
            self.steps += 1;
            let here = match &effect.kind {
                _ if self.steps > MOST_STEPS => false,
                EffectKind::If(branches, otherwise) => {
                    let mut any = self.look_through(otherwise, need, scope);
                    for (condition, body) in branches {
                        if self.look_through(body, need, scope) {
                            self.want(condition, scope);
                            any = true;
                        }
                    }
                    any
                }
                EffectKind::ForEach(_, things, local, body) | EffectKind::Pick(_, things, local, body) => {
                    self.game
                        .select(things, scope)
                        .into_iter()
                        .filter(|&thing| self.look_through(body, need, &scope.with(*local, thing)))
                        .count()
                        > 0
                }
                kind if self.meets(kind, need, scope) => true,
                _ => effect.blocks().into_iter().filter(|inner| self.look_through(inner, need, scope)).count() > 0,
            };
            self.plan.helpful.extend(here.then_some(effect.span).filter(|span| !self.plan.helpful.contains(span)));
            found |= here;
        }
        found
    }

    fn meets(&self, kind: &EffectKind, need: Need, scope: &Scope) -> bool {
        // What a trigger will bind is not known yet, and so may be the thing.
        let unbound = |things: &Things| {
            matches!(things.noun, crate::model::Noun::Bound(_)) && self.game.select(things, scope).is_empty()
        };
        let covers = |things: &Things, thing: Thing| {
            let by_any_actor = things.is(crate::model::Binding::Actor) && self.is_ours(thing);
            by_any_actor || unbound(things) || self.game.includes(things, thing, scope, Extent::Known)
        };
        is_of_kind(kind, need)
            && match (kind, need) {
                (EffectKind::Change(Dial::Variable(slot), ..), Need::Variable(_, Some(owner))) => {
                    slot.owner.as_ref().is_none_or(|things| covers(things, owner))
                }
                (EffectKind::Alter(_, Alteration::Take(things)), Need::State(thing, _)) => covers(things, thing),
                (
                    EffectKind::Alter(things, _) | EffectKind::Direct(things, _) | EffectKind::Place { things, .. },
                    Need::State(thing, _) | Need::Moved(thing),
                ) => covers(things, thing),
                (EffectKind::Alter(things, _), Need::Unlocked(doors)) => doors.iter().any(|&door| covers(things, door)),
                _ => true,
            }
    }

    /// With something still to find: the open ends of the map, and then shut doors and untried interactions.
    fn search(&mut self) {
        let (game, map) = (self.game, &self.game.mission().map);
        self.urgency = Urgency::Now;
        if self.side == Side::Rebel {
            let whole = map.board.layout(&map.doors_open());
            for tile in map.tile_ids().filter(|&id| {
                map.tile(id).visibility == crate::model::Visibility::Obscured && !game.in_play(Thing::Tile(id))
            }) {
                let beside = crate::model::spaces_in(&map.tile(tile).spaces)
                    .flat_map(|space| whole.steps(space, Gait::Counting));
                let edge: Footprint = beside.filter(|&space| game.layout.contains(space)).collect();
                if !edge.is_empty() {
                    self.add(Job::Explore, edge, ThingList::new(), false);
                }
            }
        }
        if self.plan.tasks.iter().any(|task| task.urgency == Urgency::Now) {
            return;
        }
        let interactions =
            game.mission().rule_ids().filter(|&id| matches!(game.mission().rule(id).role, Role::Interaction { .. }));
        interactions
            .filter(|&id| knows(game, self.side, id))
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|id| self.bring_about(id));
        let shut = map.objects_of(Sort::Door).filter(|&id| game.in_play(id.into()) && !game.objects[id.index()].on);
        shut.for_each(|door| self.want_state(door.into(), State::Open));
    }
}

impl Plan {
    /// Adds what it takes to get through these locked doors.
    pub(super) fn unlock(&mut self, game: &Game, side: Side, doors: &[Thing]) {
        let mut planner = Planner {
            game,
            side,
            plan: std::mem::take(self),
            urgency: Urgency::Now,
            chain: Vec::new(),
            steps: 0,
            searching: false,
        };
        let before = planner.plan.tasks.len();
        planner.seek(Need::Unlocked(doors));
        if planner.plan.tasks.len() == before && side == Side::Rebel {
            planner.plan.tasks.iter_mut().for_each(|task| task.urgency = task.urgency.max(Urgency::Afterwards));
            planner.search();
        }
        *self = planner.plan;
    }
}
