//! What the bot does with a figure's actions, and where it moves. Every worth is in points of damage.

use super::atlas::{Atlas, FAR};
use super::bot::{Bot, Intent};
use super::peril::{LOW_HEALTH, Peril};
use super::shots::{FUTILE, Targets, best_shot, includes_attack};
use super::task::{Job, Task};
use crate::board::{Position, SpaceId};
use crate::engine::{Choice, FigureId, Game, Pace, Thing};
use crate::model::{Deck, Deed, Keyword, ObjectId, Role, Side, Sort, Stat};
use smallvec::SmallVec;

/// What a movement point towards the goal is worth.
const HURRIED: f32 = 2.0;
const STEADY: f32 = 0.5;
const IDLE: f32 = 0.1;
/// What an action spent on the task itself is worth.
const TASK: f32 = 10.0;
/// The share of the best attack that it could hope for.
const GOOD_ENOUGH: f32 = 0.75;
/// So that a figure stays put when it has nothing to gain.
const FIDGETING: f32 = 0.02;

/// Where a figure is going, and how much it matters.
pub(super) struct Course {
    pub job: Option<Job>,
    pub pull: f32,
    /// The next shut door on the way.
    pub gate: Option<ObjectId>,
}

impl Bot {
    /// Sets the field, for the figure's task or else for the nearest enemy.
    pub(super) fn set_course(&mut self, game: &Game, atlas: &Atlas, id: FigureId, can_attack: bool) -> Course {
        let here = game.covers(id.into());
        let task = self.task_for(game, atlas, id).map(|index| &self.plan.tasks[index]);
        let near = |site: &[SpaceId]| atlas.between(here, site);
        let guarded = self
            .rival
            .iter()
            .flat_map(|rival| &rival.1.tasks)
            .filter(|task| !matches!(task.job, Job::Attack(Thing::Figure(_))) && !task.site.is_empty());
        let post =
            guarded.filter(|_| !can_attack).min_by_key(|task| near(&task.site)).filter(|task| near(&task.site) <= 4);
        let has_attacked = !can_attack && game.activation.as_ref().is_some_and(|turn| turn.attacks_made > 0);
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
                let hurried = match task.job {
                    Job::Stand(reach) => !self.is_held_by_another(game, id, task, reach),
                    Job::Explore => true,
                    _ => !self.plan.deliveries.is_empty() || spare.is_none_or(|spare| spare < 0),
                };
                let pull = match task.job {
                    Job::Stand(_) if !hurried => STEADY,
                    Job::Attack(_) => 1.5 * STEADY,
                    _ if hurried => HURRIED,
                    _ => 1.5 * STEADY,
                };
                (Some(task.job), pull)
            }
            // Having attacked, a figure gets in the Rebels' way.
            (_, Some(post)) => {
                atlas.field(&post.site, 1, &mut self.field);
                (None, IDLE)
            }
            (_, None) if has_attacked && !game.figure(id).is_hero => {
                self.field.clear();
                self.field.resize(game.layout.grid.len(), 0);
                (None, 0.0)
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
            gate: start.and_then(|start| atlas.doors_on_way(start, &self.field).next().map(|door| door.0)),
        }
    }

    /// Whether a place that needs only one figure has one there, who is in no danger of being wounded off it.
    fn is_held_by_another(&self, game: &Game, id: FigureId, task: &Task, reach: u16) -> bool {
        let holds = |other: FigureId| {
            let is_there =
                |at: Position| task.site.iter().any(|&space| game.layout.distances(space)[at.anchor.index()] <= reach);
            (task.doers.is_empty() || task.doers.contains(&other.into()))
                && game.group(game.figure(other).group).tokens == 0
                && game.figure(other).position.is_some_and(is_there)
                && game.health_left(other.into()) > Some(LOW_HEALTH)
        };
        !task.for_all && self.ours(game).any(|other| other != id && holds(other))
    }

    /// With time to spare, a hero opens a door on the enemy only with an action left to shoot first.
    fn is_wary_of_doors(&self, game: &Game, id: FigureId, course: &Course) -> bool {
        course.job.is_none() && self.plan.deadline.is_none() && game.figure(id).is_hero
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
        self.is_charging = false;
        let intent = self.intent.take().filter(|intent| intent.figure == id && intent.stamp == self.stamp(game));
        if let Some(intent) = intent.filter(|intent| !intent.has_set_out) {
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
        // What it came for needs no second thoughts, unless something else is on offer.
        let planned = intent.filter(|intent| options.is_empty() && game.figure(id).position == Some(intent.goal));
        if let Some(attack) =
            planned.and_then(|intent| intent.attack).filter(|&attack| game.check_turn(id, attack).is_ok())
        {
            return Some(attack);
        }
        if planned.is_some() && turn.actions == 0 {
            return None;
        }
        let atlas = self.think(game);
        let can_attack = game.can_attack(id).is_ok();
        let course = self.set_course(game, &atlas, id, can_attack);
        let is_condition = |choice: &Choice| matches!(choice, Choice::Use(source) if game.table.card_of(source.rule).is_some_and(|card| game.mission().card(card).deck == Deck::Condition));
        let is_task = |choice: &Choice| match (*choice, course.job) {
            (Choice::Interact { thing, .. }, _) if course.gate.is_some_and(|door| thing == door.into()) => {
                turn.actions > 1 || !self.is_wary_of_doors(game, id, &course)
            }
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
        let is_ailing = !game.figure(id).wounded && game.health_left(id.into()) <= Some(LOW_HEALTH);
        let is_stuck = !can_attack && game.may(id, Deed::Move).is_err()
            || turn.actions > 1 && (course.pull < HURRIED || is_ailing && game.figure(id).is_hero);
        if let Some(&choice) = options
            .iter()
            .find(|choice| is_task(choice))
            .or(options.iter().find(|choice| is_stuck && is_condition(choice)))
        {
            return Some(choice);
        }
        if game.skirmish.is_some() && options.iter().any(|&choice| includes_attack(game, choice)) {
            let targets = self.targets(game, id, 0, None);
            self.best_plain_shot = best_shot(game, id, &targets).map_or(0.0, |shot| shot.0);
        }
        loop {
            let sideline = options
                .iter()
                .filter(|choice| !is_condition(choice))
                .map(|&choice| (self.worth_of_deed(game, id, choice), choice))
                .chain([(rest_worth(game, id, self.plan.is_fragile), Choice::Rest)])
                .filter(|(worth, _)| *worth > 0.0)
                .max_by(|a, b| a.0.total_cmp(&b.0));
            let choice = match sideline {
                Some((_, free)) if actions_for(game, free) == 0 => free,
                _ => self.manoeuvre(game, id, &course, can_attack, sideline)?,
            };
            if !self.would_hit_nothing(game, id, choice) && !self.would_go_nowhere(game, choice) {
                self.is_charging = includes_attack(game, choice);
                return Some(choice);
            }
            options.retain(|&option| option != choice);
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

        let shot = best_shot(game, id, &targets);
        let first = [shot, sideline].into_iter().flatten().max_by(|a, b| a.0.total_cmp(&b.0));
        if !figure.is_hero && course.job.is_none() {
            let ceiling = || targets.iter().map(|target| target.worth_at(game, 1)).fold(0.0, f32::max);
            let is_in_place = || self.remoteness(game, here, figure.size) == 0;
            // A trooper does not shuffle about for a slightly better shot, or once it stands in the way.
            if shot.is_some_and(|shot| shot.0 >= GOOD_ENOUGH * ceiling()) || !can_attack && is_in_place() {
                return first.map(|first| first.1);
            }
        }
        let roots = game.is_rooted_by_attacking(id);
        // With something better to do than a whole move's progress, a trooper will not spend every action moving.
        let keeps_one =
            !figure.is_hero && !roots && first.is_some_and(|first| first.0 > course.pull * f32::from(speed));
        let range = points + speed * actions.saturating_sub(keeps_one.into()) + strain;
        if range == 0 {
            return first.map(|first| first.1);
        }

        let footing = game.footing(id.into(), Pace::Points);
        let start = f32::from(self.remoteness(game, here, figure.size));
        let peril = Peril::new(game, id, &self.plan, range);
        let peril_here = peril.at(here.anchor);
        let (mut best, mut best_after) = ((0.0, None), 0.0_f32);
        let least_to_open = 1 + u16::from(self.is_wary_of_doors(game, id, course));
        let stamp = self.stamp(game);
        let intent = |goal, cost, strain: u16, attack| Intent {
            figure: id,
            goal,
            cost,
            strain: strain as u8,
            attack,
            has_set_out: false,
            stamp,
        };
        let gate = course.gate.filter(|door| !game.objects[door.index()].locked.has(self.side));
        let gateway = gate.map_or(&[][..], |door| game.covers(door.into()));
        let is_due = matches!(course.job, Some(Job::Stand(_))) && start > 0.0 && course.pull >= HURRIED;
        let arrival = if is_due { TASK / 2.0 } else { 0.0 };
        let moves_for = |points: u16| if points <= speed { points.min(1) } else { points.div_ceil(speed.max(1)) };
        let mut stances: SmallVec<[Stance; 64]> = SmallVec::new();
        for (at, cost) in footing.routes(here, range, None).iter().skip(1) {
            if !footing.can_stop(at) {
                continue;
            }
            let left = self.remoteness(game, at, figure.size);
            let progress = course.pull * (start - f32::from(left)).clamp(-50.0, 50.0) - FIDGETING * f32::from(cost)
                + peril_here
                - peril.at(at.anchor);
            let arrival = if left == 0 { arrival } else { 0.0 };
            // Strain is worth weighing only where it saves an action.
            let [plain, strained] = [0, strain].map(|used| moves_for(cost.saturating_sub(points + used)));
            for moves in [plain, strained].into_iter().take(1 + usize::from(strained < plain)) {
                let Some(spare) = actions.checked_sub(moves) else { continue };
                let used = cost.saturating_sub(points + moves * speed);
                let travel = progress - 0.6 * course.pull * f32::from(used);
                let deeds = match course.job {
                    _ if spare == 0 => 0.0,
                    Some(Job::Interact(_) | Job::Use(..)) if left == 0 => TASK * f32::from(spare),
                    // What is left of the move goes on beyond the door, or into the tile that appears.
                    _ if spare >= least_to_open && gateway.contains(&at.anchor) => {
                        course.pull * f32::from(3 + (spare - 1) * speed + (points + moves * speed).saturating_sub(cost))
                    }
                    Some(Job::Explore) if left == 0 => course.pull * f32::from(spare * speed),
                    _ if roots || targets.is_empty() => 0.0,
                    _ => {
                        let attacks = f32::from(spare).min(attacks);
                        stances.push(Stance { at, cost, strain: used, worth: travel + arrival, attacks });
                        0.0
                    }
                };
                if travel + deeds + arrival > best.0 {
                    best = (travel + deeds + arrival, Some(intent(at, cost, used, None)));
                }
                if spare > 0 && !roots {
                    best_after = best_after.max(travel + arrival);
                }
            }
        }
        let acting_first = first.map(|(worth, choice)| {
            let again = if actions > 1 && Some((worth, choice)) == shot { worth * (attacks - 1.0) } else { 0.0 };
            (worth + best_after.max(again), choice)
        });
        let bar = acting_first.map_or(best.0, |first| first.0.max(best.0));
        if let Some((stance, attack)) = best_stance(game, id, &stances, &targets, bar) {
            return self.pursue(game, intent(stance.at, stance.cost, stance.strain, Some(attack)));
        }
        match acting_first {
            Some((worth, choice)) if worth >= best.0 => Some(choice),
            _ => self.pursue(game, best.1?),
        }
    }

    /// Gathers the points that the way needs, then goes.
    fn pursue(&mut self, game: &Game, mut intent: Intent) -> Option<Choice> {
        let choice = match intent.strain {
            _ if game.activation.as_ref()?.movement >= intent.cost => Choice::Go(intent.goal),
            0 => Choice::Move,
            _ => Choice::Strain,
        };
        intent.has_set_out = matches!(choice, Choice::Go(_));
        intent.strain = intent.strain.saturating_sub(1);
        self.intent = Some(intent);
        Some(choice)
    }
}

/// A place to move to, with actions left to attack from it.
struct Stance {
    at: Position,
    cost: u16,
    strain: u16,
    /// Of the move alone.
    worth: f32,
    attacks: f32,
}

/// The best move and attack, if they are worth more than `bar` together. Sight is traced from the most promising down.
fn best_stance<'s>(
    game: &Game,
    id: FigureId,
    stances: &'s [Stance],
    targets: &Targets,
    bar: f32,
) -> Option<(&'s Stance, Choice)> {
    let size = game.figure(id).size;
    let ceiling = targets.iter().map(|target| target.worth_at(game, 1)).fold(0.0, f32::max);
    let mut hopes: SmallVec<[(f32, u32, u32); 128]> = SmallVec::new();
    for (index, stance) in (0..).zip(stances) {
        let needed = ((bar - stance.worth) / stance.attacks).max(FUTILE);
        if needed < ceiling {
            let eyes = game.layout.grid.footprint(stance.at, size);
            for (aimed, target) in (0..).zip(targets) {
                if let Some(worth) = target.promise(game, eyes, needed) {
                    hopes.push((stance.worth + stance.attacks * worth, index, aimed));
                }
            }
        }
    }
    loop {
        let best = (0..hopes.len()).reduce(|best, next| if hopes[next].0 > hopes[best].0 { next } else { best })?;
        let (_, stance, target) = hopes.swap_remove(best);
        let (stance, target) = (&stances[stance as usize], &targets[target as usize]);
        if target.is_in_sight(game, id, game.layout.grid.footprint(stance.at, size)) {
            return Some((stance, target.attack()));
        }
    }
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
fn rest_worth(game: &Game, id: FigureId, is_fragile: bool) -> f32 {
    let figure = game.figure(id);
    if !figure.is_hero || game.check_turn(id, Choice::Rest).is_err() {
        return 0.0;
    }
    let shed = figure.strain.min(game.stat(id, Stat::Endurance));
    let healed = (game.stat(id, Stat::Endurance) - shed).min(figure.damage);
    let in_danger = !figure.wounded && game.health_left(id.into()) <= Some(LOW_HEALTH);
    let healing = match (in_danger, is_fragile) {
        (true, true) => 2.2,
        (true, false) => 1.5,
        (false, _) => 0.6,
    };
    0.3 * f32::from(shed) + healing * f32::from(healed)
}
