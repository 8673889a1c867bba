//! The bot: its plan, and which figure takes which task.

use super::atlas::{Atlas, Atlases, FAR, shut_doors, toll};
use super::forecast::Forecasts;
use super::task::{Job, Plan, Task, Urgency};
use crate::board::Position;
use crate::engine::{Choice, FigureId, Game, GroupId, Thing, ThingList};
use crate::model::{EffectKind, ObjectId, Side, Sort, Stat, Symbol, walk_effects};
use smallvec::SmallVec;
use std::rc::Rc;

/// While this stays the same, the plan holds.
type Stamp = (i32, Option<GroupId>, u32);

/// What the active figure has settled on.
#[derive(Clone, Copy)]
pub(super) struct Intent {
    pub figure: FigureId,
    pub goal: Position,
    pub cost: u16,
    pub strain: u8,
    /// What it means to do when it gets there.
    pub attack: Option<Choice>,
    pub has_set_out: bool,
    pub stamp: Stamp,
}

/// Where the bot would move after a choice. A trial found it, so the move itself needs no second search.
#[derive(Clone, Copy)]
pub(super) struct Foreseen {
    pub after: Choice,
    /// The game's count of them when the move is asked for.
    pub decisions: u32,
    pub place: Choice,
}

pub(super) struct Bot {
    pub side: Side,
    pub plan: Plan,
    /// What the Rebels are after, which the Imperial player guards.
    pub rival: Option<(i32, Plan)>,
    pub atlas: Option<Rc<Atlas>>,
    pub forecasts: Forecasts,
    pub intent: Option<Intent>,
    pub foreseen: Option<Foreseen>,
    /// A special action is under way whose move is for the sake of its attack.
    pub is_charging: bool,
    /// The worth of the active figure's best attack from where it stands. It is kept only in a skirmish.
    pub best_plain_shot: f32,
    /// The cost from each space to the goal in hand.
    pub field: Vec<u16>,
    atlases: Atlases,
    pub stamp: Option<Stamp>,
}

impl Bot {
    pub(super) fn new(side: Side) -> Self {
        Self {
            side,
            plan: Plan::default(),
            rival: None,
            atlas: None,
            forecasts: Forecasts::default(),
            intent: None,
            foreseen: None,
            is_charging: false,
            best_plain_shot: 0.0,
            field: Vec::new(),
            atlases: Atlases::default(),
            stamp: None,
        }
    }

    /// Keeps only what is true of every game of the mission.
    pub(super) fn forget_game(&mut self) {
        (self.rival, self.intent, self.foreseen, self.stamp, self.is_charging) = (None, None, None, None, false);
        self.forecasts.forget_defenders(true);
    }

    pub(super) fn stamp(&self, game: &Game) -> Stamp {
        let active = game.activation.as_ref().map(|turn| game.figure(turn.figure));
        let group = active.filter(|figure| figure.side.player() == self.side).map(|figure| figure.group);
        (game.round, group, game.developments)
    }

    /// Plans again if anything has happened that could change the plan.
    pub(super) fn think(&mut self, game: &Game) -> Rc<Atlas> {
        let stamp @ (round, group, developments) = self.stamp(game);
        let has_developed = self.stamp.is_none_or(|last| (last.0, last.2) != (round, developments));
        // In the enemy's turn the last plan will do.
        let holds = !has_developed && (self.stamp == Some(stamp) || group.is_none() && game.activation.is_some());
        if let Some(atlas) = self.atlas.as_ref().filter(|_| holds) {
            return Rc::clone(atlas);
        }
        self.forecasts.forget_defenders(has_developed);
        let atlas = self.atlases.get(game, self.side, self.atlas.take());
        (self.stamp, self.atlas, self.plan) = (Some(stamp), Some(Rc::clone(&atlas)), Plan::new(game, self.side));
        if self.side == Side::Imperial
            && game.skirmish.is_none()
            && self.rival.as_ref().is_none_or(|rival| rival.0 != game.round)
        {
            self.rival = Some((game.round, Plan::new(game, Side::Rebel)));
        }
        self.clear_the_way(game, &atlas);
        atlas
    }

    /// Adds the doors that stand between a token and its goal, and the ways through those that are locked.
    fn clear_the_way(&mut self, game: &Game, atlas: &Atlas) {
        let mut is_cut_off = false;
        for (token, site) in &self.plan.deliveries {
            let Some(from) = game.position(*token).filter(|_| game.in_play(*token) && !site.is_empty()) else {
                continue;
            };
            atlas.field(site, 0, &mut self.field);
            is_cut_off |= self.field[from.anchor.index()] >= FAR;
            // A door lets the enemy through too, so one that opens at a touch waits until the token is nearly there.
            let is_due = |&(door, cost): &(ObjectId, u16)| {
                game.objects[door.index()].locked.has(self.side) || self.plan.stride.is_none_or(|stride| cost <= stride)
            };
            for (door, _) in atlas.doors_on_way(from.anchor, &self.field).take(2).filter(is_due) {
                let job = if game.health_left(door.into()).is_some() && game.objects[door.index()].locked.has(self.side)
                {
                    Job::Attack(door.into())
                } else {
                    Job::Interact(door.into())
                };
                self.plan.tasks.push(Task {
                    job,
                    site: game.covers(door.into()).into(),
                    doers: ThingList::new(),
                    for_all: false,
                    urgency: Urgency::Now,
                });
            }
        }
        let locked: ThingList =
            shut_doors(game).filter(|&door| toll(game, self.side, door).is_none()).map(Thing::Object).collect();
        let Some(one) = self.ours(game).next().filter(|_| !locked.is_empty()) else { return };
        let here = game.covers(one.into());
        if is_cut_off
            || self.plan.tasks.iter().any(|task| !task.site.is_empty() && atlas.between(here, &task.site) >= FAR)
        {
            self.plan.unlock(game, self.side, &locked);
        }
    }

    pub(super) fn ours<'g>(&self, game: &'g Game) -> impl Iterator<Item = FigureId> + use<'g> {
        let side = self.side;
        let figures = game.figures.iter().enumerate();
        figures.filter(move |(_, figure)| figure.side == side && figure.on_map()).map(|(index, _)| FigureId::new(index))
    }

    /// The place that a figure must get to once the rest is done.
    pub(super) fn home(&self, id: FigureId) -> Option<&Task> {
        self.plan
            .tasks
            .iter()
            .find(|task| task.for_all && task.urgency == Urgency::Afterwards && task.doers.contains(&id.into()))
    }

    /// The movement points that a figure can still have before the deadline.
    pub(super) fn stamina(&self, game: &Game, id: FigureId) -> Option<i32> {
        let (figure, speed) = (game.figure(id), i32::from(game.stat(id, Stat::Speed)));
        let turn = game.activation.as_ref().filter(|turn| turn.figure == id);
        let each_round = if figure.incapacitated { 1 } else { 2 } * speed * i32::from(game.activation_tokens(id));
        let now = turn.map_or(2 * speed * i32::from(game.group(figure.group).tokens), |turn| {
            i32::from(turn.actions) * speed + i32::from(turn.movement)
        });
        Some((self.plan.deadline? - game.round).min(99) * each_round + now)
    }

    /// Deals the tasks out, the nearest first, so that the side splits up. Returns this figure's.
    pub(super) fn task_for(&self, game: &Game, atlas: &Atlas, id: FigureId) -> Option<usize> {
        let tasks = &self.plan.tasks;
        let is_errand = |task: &Task| !matches!(task.job, Job::Attack(Thing::Figure(_)));
        let is_shared = tasks.len() > 1 && tasks.iter().any(is_errand);
        let rivals = self.ours(game).filter(|&other| other == id || is_shared);
        let mut bids: SmallVec<[(i32, FigureId, usize); 32]> = SmallVec::new();
        for figure in rivals {
            for (index, task) in tasks.iter().enumerate() {
                self.bid(game, atlas, figure, task).into_iter().for_each(|cost| bids.push((cost, figure, index)));
            }
        }
        let mut takers: SmallVec<[i32; 16]> = SmallVec::from_elem(0, tasks.len());
        loop {
            let crowding = |figure: FigureId, index: usize| match tasks[index].job {
                _ if tasks[index].for_all => 0,
                Job::Attack(Thing::Figure(_)) => 0,
                Job::Stand(_) if self.plan.deliveries.is_empty() => 14 * takers[index],
                Job::Stand(_) | Job::Attack(_) => 6 * takers[index],
                _ if takers[index] > 0 && self.would_be_late(game, atlas, figure, &tasks[index]) => 200,
                _ => 12 * takers[index],
            };
            let &(_, figure, index) =
                bids.iter().min_by_key(|&&(cost, figure, index)| cost + crowding(figure, index))?;
            if figure == id {
                return Some(index);
            }
            takers[index] += 1;
            bids.retain(|bid| bid.1 != figure);
        }
    }

    fn would_be_late(&self, game: &Game, atlas: &Atlas, id: FigureId, task: &Task) -> bool {
        let back = self.home(id).map(|home| atlas.between(&task.site[..task.site.len().min(1)], &home.site));
        let trip = i32::from(atlas.between(game.covers(id.into()), &task.site)) + back.map_or(0, i32::from);
        back.is_some()
            && self.stamina(game, id).is_some_and(|stamina| trip + 2 * i32::from(game.stat(id, Stat::Speed)) > stamina)
    }

    /// What it would cost this figure to take the task on, in movement points. Nothing if it cannot.
    fn bid(&self, game: &Game, atlas: &Atlas, id: FigureId, task: &Task) -> Option<i32> {
        let able = match task.job {
            Job::Stand(_) | Job::Explore => true,
            _ if game.figure(id).incapacitated => false,
            Job::Attack(target) => game.is_fair_game(id, target).is_ok(),
            Job::Interact(_) => game.may(id, crate::model::Deed::Interact).is_ok(),
            Job::Use(..) => true,
        };
        if !able || !task.doers.is_empty() && !task.doers.contains(&id.into()) {
            return None;
        }
        let distance = if task.site.is_empty() { 0 } else { atlas.between(game.covers(id.into()), &task.site) };
        let clumsiness = if let Job::Interact(thing) = task.job { clumsiness(game, id, thing) } else { 0 };
        // A fight will keep, so a side with errands sees to those first.
        let can_wait = matches!(task.job, Job::Attack(Thing::Figure(_))) && self.plan.deadline.is_some();
        // A token waits at a shut door, so the door is for a figure that has yet to act this round.
        let has_acted = game.group(game.figure(id).group).tokens == 0
            && game.activation.as_ref().is_none_or(|turn| game.figure(turn.figure).group != game.figure(id).group);
        let is_door = matches!(task.job, Job::Interact(thing) if game.sort_of(thing) == Sort::Door);
        let postponed = [0, 60][task.urgency as usize] + if can_wait || is_door && has_acted { 30 } else { 0 };
        let postponed = postponed + Self::reluctance(game, task.job);
        (distance < FAR || matches!(task.job, Job::Attack(_))).then_some(i32::from(distance) + clumsiness + postponed)
    }
}

/// The movement that a figure's failed tests at this thing would cost.
fn clumsiness(game: &Game, id: FigureId, thing: Thing) -> i32 {
    let mut cost = 0;
    for source in game.deeds_open_to(id).into_iter().filter(|&source| game.applies_to(id, thing, source).is_ok()) {
        walk_effects(&game.table.rule(source.rule).body, &mut |effect| {
            if let EffectKind::Direct(_, crate::model::Direction::Test(test)) = &effect.kind {
                let best = test.attributes.iter().map(|&attribute| successes(game, id, attribute)).fold(0.0, f32::max);
                let needed = test
                    .successes
                    .as_ref()
                    .map_or(1, |value| game.amount(value, &game.interaction_scope(id, thing, source)));
                cost = (4.0 * f32::from(needed - game.banked_on(thing)).max(1.0) / best.max(0.05)).min(100.0) as i32;
            }
        });
    }
    cost
}

/// The successes to expect from one test.
pub(super) fn successes(game: &Game, id: FigureId, attribute: crate::model::Attribute) -> f32 {
    let faces = game.attribute_dice(id, attribute).iter().flat_map(|&colour| game.mission().catalog.dice.faces(colour));
    faces.map(|face| f32::from(face[Symbol::Surge])).sum::<f32>() / crate::model::FACES as f32
        + f32::from(u8::from(game.table.profile(game.figure(id).card).elite))
}
