//! Where a figure is heading, and in how much of a hurry.

use super::errands::Assignment;
use super::judge::Judge;
use super::orders::Style;
use super::outlook::field_to;
use super::shots::fights_only_in_melee;
use crate::board::{Position, Size, SpaceId};
use crate::bots::ground::{Atlas, FAR, Field, Spaces};
use crate::bots::route::{Job, Stage, Task, is_armed};
use crate::engine::{FigureId, Game, Thing};
use crate::model::{ObjectId, Side, Sort};
use std::rc::Rc;

/// How near to the goal a helper goes, so that it leaves room for the figure that does the task.
const ELBOW_ROOM: u16 = 2;
/// A figure that has attacked goes no further than this to stand in the enemy's way.
const NEAREST_POST: u16 = 5;
/// Enemies within this many spaces of a figure count as swarming it.
const SWARM_RANGE: u16 = 5;
/// The movement points that going round a hazard may take, for each point of its stake.
const DETOUR_PER_STAKE: f32 = 80.0;

pub(super) struct Course<'a> {
    /// What the figure will do at the goal.
    pub job: Option<Job>,
    /// Movement points that the job itself costs.
    pub toll: u16,
    field: Option<Rc<Field>>,
    /// The figure gains nothing by coming nearer than this.
    near_enough: u16,
    /// What a movement point towards the goal is worth.
    pub pull: f32,
    pub urgency: f32,
    /// The next shut door on the way.
    pub gate: Option<ObjectId>,
    /// Spaces that the figure will not enter.
    pub avoids: Option<&'a Spaces>,
}

impl<'a> Course<'a> {
    /// A course that leads up to the site, but not onto it.
    pub(super) fn beside(field: Rc<Field>, site: &'a Spaces) -> Self {
        Self {
            avoids: Some(site),
            ..Self::towards(field, 1.0)
        }
    }

    pub(super) fn towards(field: Rc<Field>, pull: f32) -> Self {
        Self {
            field: Some(field),
            pull,
            ..Self::nowhere()
        }
    }

    fn nowhere() -> Self {
        Self {
            job: None,
            toll: 0,
            field: None,
            near_enough: 0,
            pull: 0.0,
            urgency: 0.0,
            gate: None,
            avoids: None,
        }
    }

    /// The movement points from `at` to the goal.
    #[inline(always)]
    pub(super) fn remoteness(&self, game: &Game, at: Position, size: Size) -> u16 {
        let Some(field) = &self.field else { return 0 };
        let points = if size.is_large() {
            field.from(game.layout().grid.footprint(at, size))
        } else {
            field.at(at.anchor)
        };
        points.saturating_sub(self.near_enough)
    }
}

impl<'a> Judge<'a, '_> {
    pub(super) fn set_course(&self, id: FigureId, can_attack: bool) -> Course<'a> {
        let game = self.game;
        let here = game.covers(id.into());
        let plot = |avoids| {
            let atlas = self.outlook.atlas_for(game, self.tables, Some(id), avoids);
            Course {
                avoids,
                ..self.plot(&atlas, id, can_attack)
            }
        };
        let length = |course: &Course| course.field.as_ref().map_or(0, |field| field.from(here));

        let mut course = plot(None);
        if let Some(hazard) = self
            .outlook
            .hazard
            .as_ref()
            .filter(|hazard| hazard.figures.contains(&id))
        {
            let careful = plot(Some(&hazard.spaces));
            if f32::from(length(&careful)) <= f32::from(length(&course)) + DETOUR_PER_STAKE * hazard.stake {
                course = careful;
            } else if hazard.is_a_bar {
                course.avoids = Some(&hazard.spaces);
            }
        }

        if let Some(field) = course.field.as_ref().filter(|_| course.pull > 0.0) {
            course.gate = field.gates_from(here).next();
        }
        course
    }

    fn plot(&self, atlas: &Atlas, id: FigureId, can_attack: bool) -> Course<'a> {
        let game = self.game;
        let ordered = self
            .order
            .filter(|order| order.figure == id)
            .and_then(|order| order.errand.as_ref());
        if let Some((job, site)) = ordered {
            let pull = if matches!(job, Job::Attack(_)) { 1.0 } else { 3.0 };
            let toll = self
                .outlook
                .route
                .tasks
                .iter()
                .find(|task| task.job == *job)
                .map_or(0, |task| task.movement);
            return Course {
                job: Some(*job),
                toll,
                urgency: 1.0,
                ..Course::towards(self.field_for(atlas, id, *job, site), pull)
            };
        }

        match self.style {
            Style::Hunt(target) if game.in_play(target) && game.is_fair_game(id, target).is_ok() => {
                return Course::towards(field_to(game, atlas, Job::Attack(target), &Spaces::default()), 0.6);
            }
            Style::Block if let Some(narrows) = self.narrows(id) => {
                return Course {
                    job: Some(Job::Stand),
                    ..Course::towards(atlas.to_site(&narrows), 2.0)
                };
            }
            _ => {}
        }

        let assigned = self
            .assignment(id)
            .and_then(|assignment| self.follow(atlas, id, assignment));
        assigned.unwrap_or_else(|| self.roam(atlas, id, can_attack))
    }

    fn follow(&self, atlas: &Atlas, id: FigureId, assignment: Assignment) -> Option<Course<'a>> {
        let Assignment { errand, rank, urgency } = assignment;
        let task = &errand.task;
        let can_do_it = task.stage == Stage::Now && task.work_for(id).is_some() && !self.is_best_out_of_it(id, task);
        let is_shared = task.takes_several_hands();
        let is_lead = can_do_it && (rank == 0 || is_shared && rank < 4);

        // Troops that the task does not need are left to fight, and unarmed figures are no help.
        let is_wanted = self.game.figure(id).is_hero && errand.purpose == super::outlook::Purpose::Win;
        if !is_lead && !is_wanted && (rank > 1 || !is_armed(self.game, id) && task.doers.len() > 1) {
            return None;
        }

        if let Some(course) = self.escort(atlas, id, task, urgency) {
            return Some(course);
        }

        let is_next = task.stage != Stage::Now && rank == 0 && task.work_for(id).is_some();
        let share = if is_lead {
            1.0
        } else if is_next {
            self.weights.helper_pull.sqrt()
        } else {
            self.weights.helper_pull
        };
        let field = if can_do_it {
            self.field_for(atlas, id, task.job, &task.site)
        } else {
            errand.field(self.game, atlas)
        };
        // An enemy can be shot from afar, and will come nearer by itself.
        let pull = self.pull_at(urgency)
            * self.urge_to_run(id)
            * if task.job.is_a_fight() {
                self.weights.closing_in
            } else {
                1.0
            };
        let near_enough = match task.job {
            Job::Enter if !can_do_it => 1,
            _ if can_do_it && (is_lead || !task.job.is_a_place() || task.site.len() > 4) || is_next => 0,
            _ => ELBOW_ROOM,
        };

        Some(Course {
            job: can_do_it.then_some(task.job).filter(|job| is_lead || !job.is_a_place()),
            toll: task.movement,
            near_enough,
            urgency,
            ..Course::towards(field, share * pull)
        })
    }

    /// Whether the figure would do more harm than good by joining in an attack on an object.
    pub(super) fn is_best_out_of_it(&self, id: FigureId, task: &Task) -> bool {
        let game = self.game;
        let Job::Attack(target @ Thing::Object(_)) = task.job else {
            return false;
        };
        let least = task.doers.iter().fold(f32::MAX, |least, doer| doer.1.min(least));
        let is_outclassed = task.work_for(id).is_some_and(|work| work > 3.0 + 3.0 * least);

        // A door can be shot only through an empty space along it (R43).
        let stands_along_it = |other: FigureId| other != id && game.overlaps(other.into(), target);
        // Those who fight in melee stand elsewhere, and so have a task of their own for the same job.
        let tasks = self.outlook.route.tasks.iter().filter(|other| other.job == task.job);
        let mut doers = tasks.flat_map(|other| &other.doers);
        let would_fill_it = game.sort_of(target) == Sort::Door
            && fights_only_in_melee(game, id)
            && self.ours().any(stands_along_it)
            && doers.any(|doer| !fights_only_in_melee(game, doer.0) && doer.1 <= 2.0 * least);
        is_outclassed || would_fill_it
    }

    /// A figure that cannot do a task stays with the figure that must, if the enemy is after that figure.
    fn escort(&self, atlas: &Atlas, id: FigureId, task: &Task, urgency: f32) -> Option<Course<'a>> {
        let [(doer, _)] = task.doers[..] else { return None };
        let is_hunted = doer != id && self.enemies().next().is_some() && self.wards().any(|ward| ward == doer.into());
        let at = self.game.figure(doer).position.filter(|_| is_hunted)?;

        Some(Course {
            near_enough: self.weights.escort_gap.round().max(1.0) as u16,
            urgency,
            ..Course::towards(
                Rc::clone(atlas.to_space(at.anchor)),
                self.weights.escort_pull.max(0.05) * self.pull_at(urgency),
            )
        })
    }

    /// The factor by which the enemies near a figure change its pull.
    fn urge_to_run(&self, id: FigureId) -> f32 {
        let game = self.game;
        let Some(here) = game.figure(id).position.filter(|_| self.weights.swarmed_pull != 0.0) else {
            return 1.0;
        };

        let distances = game.layout().distances(here.anchor);
        let places = self.enemies().filter_map(|enemy| game.figure(enemy).position);
        let near = places.filter(|at| distances[at.anchor.index()] <= SWARM_RANGE).count();
        (1.0 + self.weights.swarmed_pull * (near.min(7) as f32 - 2.0)).max(0.3)
    }

    /// To enter a place that it is in, a figure must first step out.
    fn field_for(&self, atlas: &Atlas, id: FigureId, job: Job, site: &Spaces) -> Rc<Field> {
        if job == Job::Enter && site.contains_any(self.game.covers(id.into())) {
            return atlas.to_site(&site.outside(self.game));
        }
        field_to(self.game, atlas, job, site)
    }

    /// With no task, a figure guards what the enemy is after, or looks for a fight.
    fn roam(&self, atlas: &Atlas, id: FigureId, can_attack: bool) -> Course<'a> {
        let (game, weights) = (self.game, self.weights);
        if !is_armed(game, id) && self.fear(id) > 0.0 {
            return Course::nowhere();
        }
        if let Some(field) = self.ward_in_most_need(atlas, id).filter(|_| self.side == Side::Rebel) {
            return Course::towards(field, 0.5);
        }

        if !can_attack {
            let here = game.covers(id.into());
            let posts = self
                .outlook
                .rival
                .route
                .tasks
                .iter()
                .filter(|task| task.is_due() && !task.job.is_a_fight());
            let post = posts
                .map(|task| atlas.to_site(&task.site))
                .min_by_key(|field| field.from(here));
            if let Some(post) = post.filter(|post| post.from(here) <= NEAREST_POST) {
                return Course::towards(post, weights.guarding_pull);
            }
            if game.activation().is_some_and(|turn| turn.attacks_made > 0) && !game.figure(id).is_hero {
                return Course::nowhere();
            }
        }

        // A side that wins by lasting, and has something to lose, has no call to go looking for a fight.
        let lies_low = self.outlook.plays_for_time && (self.side == Side::Rebel || self.fear(id) > 0.5);
        match self.quarry(atlas, id) {
            Some(field) if !lies_low => Course::towards(field, if can_attack { weights.hunting_pull } else { 0.1 }),
            _ => Course::nowhere(),
        }
    }

    /// The way to the enemy that is nearest, allowing for how much each is wanted.
    fn quarry(&self, atlas: &Atlas, id: FigureId) -> Option<Rc<Field>> {
        let here = self.game.covers(id.into());
        let mut best: Option<(f32, &Rc<Field>)> = None;

        for enemy in self.enemies() {
            let field = atlas.to_space(*self.game.covers(enemy.into()).first()?);
            let (points, enmity) = (field.from(here), self.enmity(enemy.into()));
            let seeming = f32::from(points) - 4.0 * enmity + 0.3 * self.noise_for(enemy.into());
            if points < FAR && enmity > 0.0 && best.is_none_or(|best| seeming < best.0) {
                best = Some((seeming, field));
            }
        }
        best.map(|best| Rc::clone(best.1))
    }

    /// The way to the ward that an enemy is nearest to, counting half of the figure's own way there.
    fn ward_in_most_need(&self, atlas: &Atlas, id: FigureId) -> Option<Rc<Field>> {
        let need = |ward: Thing| {
            let field = atlas.to_site(&Spaces::next_to(self.game, ward));
            let way = Some(field.from(self.game.covers(id.into()))).filter(|&way| way < FAR)?;
            Some((2 * self.gap_to_enemy(*self.game.covers(ward).first()?) + way, field))
        };
        let wards = self.wards().filter(|&ward| ward != id.into());
        wards.filter_map(need).min_by_key(|need| need.0).map(|need| need.1)
    }

    /// The free spaces where the shortest ways of the enemy's nearest runner are fewest.
    fn narrows(&self, id: FigureId) -> Option<Spaces> {
        let game = self.game;
        let task = self
            .outlook
            .rival
            .route
            .tasks
            .iter()
            .find(|task| task.is_due() && !task.site.is_empty())?;
        let start = *game.covers(task.doers.first()?.0.into()).first()?;
        let (onward, back) = (
            self.outlook.atlas.to_site(&task.site),
            self.outlook.atlas.to_space(start),
        );

        let length = Some(onward.at(start)).filter(|&length| length < FAR)?;
        let is_on_the_way = |space: SpaceId| space != start && onward.at(space) + back.at(space) <= length;
        let mut widths = vec![0_u16; usize::from(length) + 1];
        for space in game.layout().grid.spaces().filter(|&space| is_on_the_way(space)) {
            widths[usize::from(onward.at(space))] += 1;
        }

        let narrowest = widths.iter().copied().filter(|&width| width > 0).min()?;
        let is_free = |space: SpaceId| {
            self.ours()
                .all(|other| other == id || !game.covers(other.into()).contains(&space))
        };
        let is_narrow =
            |space| is_on_the_way(space) && widths[usize::from(onward.at(space))] == narrowest && is_free(space);
        Some(Spaces::matching(game, is_narrow)).filter(|narrows| !narrows.is_empty())
    }
}
