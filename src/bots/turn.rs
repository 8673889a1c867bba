//! What the bot does with a figure's actions, and where it moves. Every worth is in points of damage.

use super::atlas::{Atlas, FAR};
use super::bot::{Bot, Intent};
use super::forecast::{Forecast, LONGEST_SHOT};
use super::peril::Peril;
use super::task::Job;
use crate::board::{Position, SpaceId};
use crate::engine::{Aim, Choice, FigureId, Game, Pace, Thing};
use crate::model::{Deck, Deed, Keyword, ObjectId, Range, Role, Side, Sort, Stat};
use smallvec::SmallVec;
use std::rc::Rc;

/// What a movement point towards the goal is worth.
const HURRIED: f32 = 2.0;
const STEADY: f32 = 0.5;
const IDLE: f32 = 0.1;
/// What an action spent on the task itself is worth.
const TASK: f32 = 10.0;
/// So that a figure stays put when it has nothing to gain.
const FIDGETING: f32 = 0.02;

pub(super) struct Target {
    pub thing: Thing,
    pub aim: Aim,
    space: SpaceId,
    reach: u16,
    health_left: i16,
    weight: f32,
    forecast: Rc<Forecast>,
}

pub(super) type Targets = SmallVec<[Target; 8]>;

/// Where a figure is going, and how much it matters.
pub(super) struct Course {
    pub job: Option<Job>,
    pub pull: f32,
    /// The next shut door on the way.
    pub gate: Option<ObjectId>,
}

impl Bot {
    /// How much this side wants the thing damaged.
    pub(super) fn enmity(&self, game: &Game, target: Thing) -> f32 {
        let wanted = self.plan.tasks.iter().any(|task| task.job == Job::Attack(target));
        let carries = |id| game.carried_by(id).next().is_some();
        match target {
            Thing::Figure(id)
                if wanted || self.rival.as_ref().is_some_and(|rival| !rival.1.deliveries.is_empty()) && carries(id) =>
            {
                1.5
            }
            Thing::Figure(id) if game.figure(id).wounded => 0.6,
            Thing::Figure(_) => 0.9,
            _ if wanted => 3.0,
            _ => 0.0,
        }
    }

    /// What the figure could attack after moving `range` spaces.
    pub(super) fn targets(&mut self, game: &Game, id: FigureId, range: u16, gate: Option<ObjectId>) -> Targets {
        let (mut targets, Some(here)) = (Targets::new(), game.figure(id).position) else { return Targets::new() };
        let distances = game.layout.distances(here.anchor);
        for aim in game.weapons(id).into_iter().filter_map(|weapon| game.aim(id, weapon)) {
            let reach =
                if aim.range == Range::Ranged { LONGEST_SHOT } else { 1 + u16::from(game.reach(id, aim.weapon) > 0) };
            for thing in game
                .possible_targets()
                .filter(|&thing| game.side_of(thing) != Some(self.side) || thing.object().is_some())
            {
                let Some(space) = game.covers(thing).iter().copied().min_by_key(|space| distances[space.index()])
                else {
                    continue;
                };
                let on_foot = distances[space.index()];
                if on_foot > range + reach.min(7) + 1
                    && game.layout.admits(space, crate::board::Gait::Counting)
                    && on_foot != crate::board::Layout::NO_ROUTE
                    || game.is_fair_game(id, thing).is_err()
                {
                    continue;
                }
                let is_barred =
                    gate.is_some_and(|door| thing == door.into() && game.objects[door.index()].locked.has(self.side));
                let (weight, reach) = (
                    if is_barred { 2.0 } else { self.enmity(game, thing) },
                    reach - u16::from(game.sort_of(thing) == Sort::Door),
                );
                if let Some(health_left) =
                    game.health_left(thing).filter(|_| weight > 0.0 && game.may(thing, Deed::SufferDamage).is_ok())
                {
                    targets.push(Target {
                        thing,
                        aim,
                        space,
                        reach,
                        health_left,
                        weight,
                        forecast: self.forecasts.get(game, id, thing, aim),
                    });
                }
            }
        }
        targets
    }

    /// Sets the field, for the figure's task or else for the nearest enemy.
    pub(super) fn set_course(&mut self, game: &Game, atlas: &Atlas, id: FigureId, can_attack: bool) -> Course {
        let here = game.covers(id.into());
        let task = self.task_for(game, atlas, id).map(|index| &self.plan.tasks[index]);
        let near = |site: &[SpaceId]| atlas.between(&here, site);
        let guarded = self
            .rival
            .iter()
            .flat_map(|rival| &rival.1.tasks)
            .filter(|task| !matches!(task.job, Job::Attack(Thing::Figure(_))) && !task.site.is_empty());
        let post =
            guarded.filter(|_| !can_attack).min_by_key(|task| near(&task.site)).filter(|task| near(&task.site) <= 4);
        let (job, pull) = match (task, post) {
            (Some(task), _) if !matches!(task.job, Job::Attack(Thing::Figure(_))) => {
                let on_edges = |thing| game.sort_of(thing) == Sort::Door;
                let reach = match task.job {
                    Job::Stand(reach) | Job::Use(_, reach) => reach,
                    Job::Interact(thing) | Job::Attack(thing) => (!on_edges(thing)).into(),
                    Job::Explore => 0,
                };
                atlas.field(&task.site, reach, &mut self.field);
                self.field.iter_mut().filter(|_| task.site.is_empty()).for_each(|cost| *cost = 0);
                let back = self
                    .home(id)
                    .filter(|_| !task.for_all)
                    .map_or(0, |home| atlas.between(&task.site[..task.site.len().min(1)], &home.site));
                // Whatever follows from this task will need time too.
                let spare = self.stamina(game, id).map(|stamina| {
                    stamina - 2 * i32::from(near(&task.site) + back) - 5 * i32::from(game.stat(id, Stat::Speed))
                });
                let hurried = task.job == Job::Explore
                    || matches!(task.job, Job::Stand(_))
                    || !self.plan.deliveries.is_empty()
                    || spare.is_none_or(|spare| spare < 0);
                (Some(task.job), if hurried && !matches!(task.job, Job::Attack(_)) { HURRIED } else { 1.5 * STEADY })
            }
            // Having attacked, a figure gets in the Rebels' way.
            (_, Some(post)) => {
                atlas.field(&post.site, 1, &mut self.field);
                (None, IDLE)
            }
            (task, None) => {
                let enemies = game
                    .figure_ids()
                    .filter(|&other| game.is_fair_game(id, other.into()).is_ok())
                    .map(|other| crate::board::Footprint::from(game.covers(other.into())));
                let site = task
                    .map(|task| task.site.clone())
                    .filter(|site| near(site) < FAR)
                    .or_else(|| enemies.min_by_key(|site| near(site)));
                atlas.field(&site.unwrap_or_default(), 0, &mut self.field);
                // A side that wins by lasting has no call to go looking for a fight.
                let waits = task.is_none() && self.plan.deadline.is_none() && self.side == Side::Rebel;
                (
                    None,
                    if waits {
                        0.0
                    } else if can_attack {
                        0.6 * STEADY
                    } else {
                        IDLE
                    },
                )
            }
        };
        let start = here
            .iter()
            .copied()
            .min_by_key(|space| self.field[space.index()])
            .filter(|_| atlas.has_doors() && pull > 0.0);
        Course {
            job,
            pull,
            gate: start.and_then(|start| atlas.doors_on_way(start, &self.field).first().map(|door| door.0)),
        }
    }

    pub(super) fn remoteness(&self, game: &Game, at: Position, size: crate::board::Size) -> u16 {
        if size.is_large() {
            game.layout.grid.footprint(at, size).iter().map(|space| self.field[space.index()]).min().unwrap_or(FAR)
        } else {
            self.field[at.anchor.index()]
        }
    }

    pub(super) fn take_turn(&mut self, game: &Game, id: FigureId, options: &mut Vec<Choice>) -> Option<Choice> {
        let turn = game.activation.as_ref()?;
        if let Some(intent) =
            self.intent.take().filter(|intent| intent.figure == id && intent.stamp == Self::stamp(game))
        {
            return self.pursue(game, intent);
        }
        let has_strain = game.check_turn(id, Choice::Strain).is_ok();
        options.clear();
        if turn.actions > 0 || game.figure(id).is_hero {
            game.deed_options(id, options);
        }
        if turn.actions == 0 && turn.movement == 0 && !has_strain && options.is_empty() {
            return None;
        }
        let atlas = self.think(game);
        let can_attack = game.can_attack(id).is_ok();
        let course = self.set_course(game, &atlas, id, can_attack);
        let is_condition = |choice: &Choice| matches!(choice, Choice::Use(source) if game.table.card_of(source.rule).is_some_and(|card| game.mission().card(card).deck == Deck::Condition));
        let is_task = |choice: &Choice| match (*choice, course.job) {
            (Choice::Interact { thing, .. }, _) if course.gate.is_some_and(|door| thing == door.into()) => true,
            (Choice::Interact { thing, rule }, _)
                if self.plan.tasks.iter().any(|task| {
                    task.job == Job::Interact(thing) && (Some(task.job) == course.job || rule.is_some())
                }) =>
            {
                rule.is_none_or(|source| {
                    self.worth_of_rule(game, source, &game.interaction_scope(id, thing, source)) >= 0.0
                })
            }
            (Choice::Use(source), Some(Job::Use(key, _))) => source.rule == key,
            _ => false,
        };
        let is_stuck = !can_attack && game.may(id, Deed::Move).is_err() || turn.actions > 1 && course.pull < HURRIED;
        if let Some(&choice) = options
            .iter()
            .find(|choice| is_task(choice))
            .or(options.iter().find(|choice| is_stuck && is_condition(choice)))
        {
            return Some(choice);
        }
        let sideline = options
            .iter()
            .filter(|choice| !is_condition(choice))
            .map(|&choice| (self.worth_of_deed(game, id, choice), choice));
        let sideline = sideline
            .chain([(rest_worth(game, id), Choice::Rest)])
            .filter(|(worth, _)| *worth > 0.0)
            .max_by(|a, b| a.0.total_cmp(&b.0));
        match sideline {
            Some((_, free)) if actions_for(game, free) == 0 => Some(free),
            _ => self.manoeuvre(game, id, &course, can_attack, sideline),
        }
    }

    /// Weighs every place in reach, with what the actions left over could do there, against acting first and moving after.
    fn manoeuvre(
        &mut self,
        game: &Game,
        id: FigureId,
        course: &Course,
        can_attack: bool,
        sideline: Option<(f32, Choice)>,
    ) -> Option<Choice> {
        let (turn, figure, here) = (game.activation.as_ref()?, game.figure(id), game.figure(id).position?);
        let mobile = game.can_travel(id.into(), Pace::Points).is_ok();
        let speed = if mobile { game.stat(id, Stat::Speed).unsigned_abs() } else { 0 };
        let room = (game.stat(id, Stat::Endurance) - figure.strain)
            .clamp(0, 2 - i16::from(turn.strain_moves.min(2)))
            .unsigned_abs();
        let strain =
            if mobile && course.pull >= HURRIED && game.check_turn(id, Choice::Strain).is_ok() { room } else { 0 };
        let (points, actions) = (if mobile { turn.movement } else { 0 }, u16::from(turn.actions));
        let targets = if can_attack {
            self.targets(game, id, points + speed * actions.saturating_sub(1), course.gate)
        } else {
            Targets::new()
        };
        let attacks = if figure.is_hero || game.keywords(id).has(Keyword::Assault) { 2.0 } else { 1.0 };

        let shots = targets.iter().filter_map(|target| {
            Some((target.worth_at(game, game.shot(id, target.thing, target.aim).ok()?.distance), target))
        });
        let shot = shots
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .filter(|shot| shot.0 > 0.1)
            .map(|(worth, target)| (worth, Choice::Attack { target: target.thing, weapon: target.aim.weapon }));
        let first = [shot, sideline].into_iter().flatten().max_by(|a, b| a.0.total_cmp(&b.0));
        let roots = game.is_rooted_by_attacking(id);

        let footing = game.footing(id.into(), Pace::Points);
        let start = f32::from(self.remoteness(game, here, figure.size));
        let peril = Peril::new(game, id, self.plan.deadline.is_some());
        let peril_here = peril.at(game, here.anchor);
        let (mut best, mut best_after) = ((0.0, None), 0.0_f32);
        for (at, cost) in footing
            .routes(here, points + speed * actions + strain, None)
            .iter()
            .skip(1)
            .filter(|&(at, _)| footing.can_stop(at))
        {
            let left = self.remoteness(game, at, figure.size);
            let progress = course.pull * (start - f32::from(left)).clamp(-50.0, 50.0) - FIDGETING * f32::from(cost)
                + peril_here
                - peril.at(game, at.anchor);
            for used in [0, strain].into_iter().take(1 + usize::from(strain > 0)) {
                let moves = cost.saturating_sub(points + used).div_ceil(speed.max(1));
                let Some(spare) = actions.checked_sub(moves) else { continue };
                let used = cost.saturating_sub(points + moves * speed);
                let travel = progress - 0.6 * course.pull * f32::from(used);
                let at_gate = course.gate.is_some_and(|door| {
                    game.mission().map.object(door).spaces.contains(&at.anchor)
                        && !game.objects[door.index()].locked.has(self.side)
                });
                let deeds = match course.job {
                    _ if spare == 0 => 0.0,
                    Some(Job::Interact(_) | Job::Use(..)) if left == 0 => TASK * f32::from(spare),
                    // What is left of the move goes on beyond the door, or into the tile that appears.
                    _ if at_gate => {
                        course.pull * f32::from(3 + (spare - 1) * speed + (points + moves * speed).saturating_sub(cost))
                    }
                    Some(Job::Explore) if left == 0 => course.pull * f32::from(spare * speed),
                    _ if roots => 0.0,
                    _ => {
                        f32::from(spare).min(attacks)
                            * best_shot_from(game, id, at, &targets, (best.0 - travel) / attacks)
                    }
                };
                let arrival = if matches!(course.job, Some(Job::Stand(_))) && left == 0 && start > 0.0 {
                    TASK / 2.0
                } else {
                    0.0
                };
                if travel + deeds + arrival > best.0 {
                    best = (
                        travel + deeds + arrival,
                        Some(Intent { figure: id, goal: at, cost, strain: used as u8, stamp: Self::stamp(game) }),
                    );
                }
                if spare > 0 && !roots {
                    best_after = best_after.max(travel + arrival);
                }
            }
        }
        match (first, best.1) {
            (Some((worth, choice)), _)
                if worth
                    + best_after.max(if actions > 1 && Some((worth, choice)) == shot {
                        worth * (attacks - 1.0)
                    } else {
                        0.0
                    })
                    >= best.0 =>
            {
                Some(choice)
            }
            (_, Some(intent)) => self.pursue(game, intent),
            _ => None,
        }
    }

    /// Gathers the points that the way needs, then goes.
    fn pursue(&mut self, game: &Game, mut intent: Intent) -> Option<Choice> {
        let choice = match intent.strain {
            _ if game.activation.as_ref()?.movement >= intent.cost => return Some(Choice::Go(intent.goal)),
            0 => Choice::Move,
            _ => Choice::Strain,
        };
        intent.strain = intent.strain.saturating_sub(1);
        self.intent = Some(intent);
        Some(choice)
    }
}

impl Target {
    pub(super) fn worth_at(&self, game: &Game, distance: u16) -> f32 {
        self.weight * self.forecast.worth(game, distance, self.health_left)
    }
}

/// The best attack from a place, if it is worth more than `bar`. Sight past figures is traced only for those that are.
pub(super) fn best_shot_from(game: &Game, id: FigureId, at: Position, targets: &[Target], bar: f32) -> f32 {
    let eyes = game.layout.grid.footprint(at, game.figure(id).size);
    let mut best = 0.0_f32;
    for target in targets {
        let distances = game.layout.distances(target.space);
        let distance = eyes.iter().map(|eye| distances[eye.index()]).min().unwrap_or(u16::MAX);
        if distance <= target.reach && eyes.iter().any(|&eye| distance <= 1 || game.layout.sees(eye, target.space)) {
            let worth = target.worth_at(game, distance);
            if worth > best.max(bar)
                && (distance <= 1 || game.sighted_space(id.into(), &eyes, target.thing, false).is_some())
            {
                best = worth;
            }
        }
    }
    best
}

fn actions_for(game: &Game, choice: Choice) -> u8 {
    match choice {
        Choice::Use(source) | Choice::Interact { rule: Some(source), .. } => match game.table.rule(source.rule).role {
            Role::Action { actions, .. } | Role::Interaction { actions, .. } => actions,
            _ => 1,
        },
        _ => 1,
    }
}

/// Healing matters most to a hero who is about to be wounded.
fn rest_worth(game: &Game, id: FigureId) -> f32 {
    let figure = game.figure(id);
    if !figure.is_hero || game.check_turn(id, Choice::Rest).is_err() {
        return 0.0;
    }
    let shed = figure.strain.min(game.stat(id, Stat::Endurance));
    let healed = (game.stat(id, Stat::Endurance) - shed).min(figure.damage);
    let in_danger = !figure.wounded && game.health_left(id.into()) <= Some(6);
    0.3 * f32::from(shed) + if in_danger { 0.9 } else { 0.3 } * f32::from(healed)
}
