//! Where a figure moves this turn, and what it does with the actions that are left.

use super::course::Course;
use super::judge::Judge;
use super::peril::Peril;
use super::shots::{FUTILE, Target, Targets, best_shot, best_shot_from, ceiling, higher};
use super::turn::{Intent, Move, actions_for_job};
use crate::board::{Position, Routes, SpaceId};
use crate::bots::ground::Spaces;
use crate::bots::route::Job;
use crate::engine::{Choice, FigureId, Pace};
use crate::model::{Keyword, Stat};

/// A trooper is content with an attack that is worth this share of the best that it could hope for.
const GOOD_ENOUGH: f32 = 0.8;
/// What each step is taken to cost, so that a figure stays put when it has nothing to gain.
const FIDGETING: f32 = 0.02;

/// What the active figure has left to move with.
#[derive(Clone, Copy)]
struct Legs {
    points: u16,
    actions: u16,
    speed: u16,
    /// The strain that the figure could take for movement points.
    strain: u16,
}

impl Legs {
    fn range(self) -> u16 {
        self.points + self.speed * self.actions + self.strain
    }

    /// The move actions that it takes to gain `points` more movement points.
    fn moves_for(self, points: u16) -> u16 {
        if points <= 2 * self.speed {
            points.min(1) + u16::from(points > self.speed)
        } else {
            points.div_ceil(self.speed.max(1))
        }
    }
}

/// A place to move to.
#[derive(Clone, Copy)]
struct Stop {
    at: Position,
    cost: u16,
    strain: u16,
    /// The worth of moving there, with whatever is done there except attacks.
    worth: f32,
    attacks: f32,
}

/// One look over all the places in reach.
struct Survey<'s, 'a, 't> {
    judge: &'s Judge<'a, 't>,
    id: FigureId,
    course: &'s Course<'a>,
    legs: Legs,
    peril: Peril<'a>,
    /// The worth of the space that the figure stands on.
    worth_here: f32,
    remoteness_here: u16,
    /// The spaces from which the figure can open the next door.
    gateway: &'t [SpaceId],
    actions_at_the_gate: u16,
    taken: Option<Spaces>,
    best_attack: f32,
    most_attacks: f32,
    /// The cost of a step that is paid for with strain.
    price_of_a_step: f32,

    best: Option<Stop>,
    /// The most that a move could add after one action where the figure stands.
    best_afterwards: f32,
    /// Places from which an attack might be better still.
    stances: Vec<Stop>,
}

impl<'a, 't> Judge<'a, 't> {
    /// Weighs every place in reach, with what could be done there, against acting first and moving after.
    /// `sideline` is the best use of an action that is not an attack. Returns `None` if the turn is best ended.
    pub(super) fn manoeuvre(
        &self,
        id: FigureId,
        course: &Course<'a>,
        can_attack: bool,
        sideline: Option<(f32, Choice)>,
    ) -> Option<Move> {
        let (game, figure) = (self.game, self.game.figure(id));
        let (here, legs) = (figure.position?, self.legs(id)?);

        let mut targets = Targets::new();
        if can_attack {
            let range = legs.points + legs.speed * legs.actions.saturating_sub(1);
            self.find_targets(id, range, course.gate, &mut targets);
        }
        let shot = best_shot(game, id, &targets);
        let first = [shot, sideline]
            .into_iter()
            .flatten()
            .max_by(|a, b| a.0.total_cmp(&b.0));
        let act_here = first.map(|first| Move::Now(first.1));

        // A trooper does not shuffle about for a slightly better shot, or once it stands in the way.
        let is_content = shot.is_some_and(|shot| shot.0 >= GOOD_ENOUGH * ceiling(&targets))
            || !can_attack && course.remoteness(game, here, figure.size) == 0 && self.fear(id) == 0.0;
        if legs.range() == 0 || is_content && !figure.is_hero && course.job.is_none() {
            return act_here;
        }

        let is_rooted = game.is_rooted_by_attacking(id);
        let mut survey = Survey::new(self, id, course, legs, if is_rooted { 0.0 } else { ceiling(&targets) })?;
        let most_for_a_move = survey.most_for_a_move();
        // With something better to do than the most that a move could bring, it will not spend every action moving.
        let keeps_one = !is_rooted && legs.actions > 0 && first.is_some_and(|first| first.0 > most_for_a_move);
        let range = legs.range() - if keeps_one { legs.speed } else { 0 };
        let is_only_strain = range == legs.strain && course.pull <= survey.price_of_a_step && survey.worth_here > -0.5;
        if range == 0 || (most_for_a_move <= 0.0 || is_only_strain) && targets.is_empty() {
            return act_here;
        }
        survey.look_round(here, range, first.map_or(0.0, |first| first.0));

        let acting_first = first.map(|(worth, choice)| {
            let again = if legs.actions > 1 && Some((worth, choice)) == shot {
                worth * (survey.most_attacks - 1.0)
            } else {
                0.0
            };
            worth
                + if is_rooted {
                    again
                } else {
                    survey.best_afterwards.max(again)
                }
        });
        let moving_only = survey.best.map_or(0.0, |best| best.worth);
        let bar = acting_first.unwrap_or(0.0).max(moving_only);

        if let Some((stop, attack)) = self.best_stance(id, &survey.stances, &targets, bar) {
            return Some(self.set_out(id, course, stop, Some(attack)));
        }
        if acting_first.is_some_and(|worth| worth >= moving_only) {
            return act_here;
        }
        Some(self.set_out(id, course, survey.best?, None))
    }

    fn legs(&self, id: FigureId) -> Option<Legs> {
        let (game, turn) = (self.game, self.game.activation()?);
        let actions = u16::from(turn.actions);
        if game.can_travel(id.into(), Pace::Points).is_err() {
            return Some(Legs {
                points: 0,
                actions,
                speed: 0,
                strain: 0,
            });
        }

        let strain = if game.figure(id).is_hero && game.check_turn(id, Choice::Strain).is_ok() {
            let room = game.stat(id, Stat::Endurance) - game.figure(id).strain;
            room.clamp(0, 2 - i16::from(turn.strain_moves.min(2))).unsigned_abs()
        } else {
            0
        };
        let speed = game.stat(id, Stat::Speed).unsigned_abs().min(60);
        Some(Legs {
            points: turn.movement.min(200),
            actions: actions.min(8),
            speed,
            strain,
        })
    }

    /// The cost of standing on one of the few spaces that another figure needs. It outweighs the last step of a figure
    /// that is only waiting.
    pub(super) fn price_of_crowding(&self, course: &Course) -> f32 {
        let is_waiting = course.job.is_none_or(Job::is_a_place);
        self.weights.underfoot + if is_waiting { course.pull } else { 0.0 }
    }

    /// The cost of a point of strain. It is almost free in the last round, with no later round to save it for.
    pub(super) fn price_of_strain(&self) -> f32 {
        if self.is_last_round() {
            0.05
        } else {
            self.weights.strain
        }
    }

    fn set_out(&self, id: FigureId, course: &Course, stop: Stop, attack: Option<Choice>) -> Move {
        let next = self.first_safe_step(id, course, stop);
        Move::Walk(Intent {
            figure: id,
            goal: next.unwrap_or(stop.at),
            cost: stop.cost,
            strain: stop.strain as u8,
            attack: attack.filter(|_| next.is_none()),
            is_a_leg: next.is_some(),
        })
    }

    /// The rules take a figure by the cheapest path, so one that has a hazard to go round goes a step at a time.
    fn first_safe_step(&self, id: FigureId, course: &Course, stop: Stop) -> Option<Position> {
        course.avoids?;
        let path = self.safe_routes(id, course, stop.cost)?.path_to(stop.at)?;
        let footing = self.game.footing(id.into(), Pace::Points);
        path.into_iter()
            .rev()
            .find(|&step| footing.can_stop(step))
            .filter(|&step| step != stop.at)
    }

    fn safe_routes(&self, id: FigureId, course: &Course, range: u16) -> Option<Routes> {
        let (avoided, figure) = (course.avoids?, self.game.figure(id));
        let footing = self.game.footing(id.into(), Pace::Points);
        let price = |to: Position| {
            footing
                .price(to)
                .filter(|_| !avoided.contains_any(footing.view.grid.footprint(to, figure.size)))
        };
        Some(Routes::search(
            &footing.view,
            footing.mover,
            figure.position?,
            range,
            None,
            price,
        ))
    }

    /// The best move and attack, if they are worth more than `bar` together. Sight is traced from the most promising down.
    fn best_stance(&self, id: FigureId, stances: &[Stop], targets: &[Target], mut bar: f32) -> Option<(Stop, Choice)> {
        let (game, ceiling) = (self.game, ceiling(targets));
        let hope = |stance: &Stop| {
            if stance.worth + stance.attacks * ceiling <= bar {
                return f32::MIN;
            }
            let eyes = game.layout().grid.footprint(stance.at, game.figure(id).size);
            let promise = targets
                .iter()
                .fold(0.0, |best, target| higher(best, target.promise(eyes)));
            if promise > FUTILE {
                stance.worth + stance.attacks * promise
            } else {
                f32::MIN
            }
        };
        let mut hopes: Vec<f32> = stances.iter().map(hope).collect();

        let mut best = None;
        loop {
            let top = hopes.iter().fold(bar, |top, &hope| higher(top, hope));
            let Some(index) = hopes.iter().position(|&hope| hope == top).filter(|_| top > bar) else {
                return best;
            };
            hopes[index] = f32::MIN;

            let stance = stances[index];
            let needed = higher(FUTILE, (bar - stance.worth) / stance.attacks);
            if let Some((worth, attack)) = best_shot_from(game, id, stance.at, targets, needed) {
                bar = stance.worth + stance.attacks * worth;
                best = Some((stance, attack));
            }
        }
    }
}

impl<'s, 'a, 't> Survey<'s, 'a, 't> {
    fn new(
        judge: &'s Judge<'a, 't>,
        id: FigureId,
        course: &'s Course<'a>,
        legs: Legs,
        best_attack: f32,
    ) -> Option<Self> {
        let (game, figure) = (judge.game, judge.game.figure(id));
        let here = figure.position?;
        let gate = course.gate.filter(|&door| judge.would_open(id, door, course));
        let attacks_twice = figure.is_hero || game.keywords(id).has(Keyword::Assault);

        let mut survey = Self {
            judge,
            id,
            course,
            legs,
            peril: judge.peril(id, legs.range()),
            worth_here: 0.0,
            remoteness_here: course.remoteness(game, here, figure.size),
            gateway: gate.map_or(&[][..], |door| game.covers(door.into())),
            actions_at_the_gate: judge.actions_wanted_at_a_door(id, course),
            taken: judge.spaces_to_keep_clear(course.job),
            best_attack,
            most_attacks: if attacks_twice { 2.0 } else { 1.0 },
            price_of_a_step: (judge.weights.striding * judge.price_of_strain()).max(FIDGETING),
            best: None,
            best_afterwards: 0.0,
            stances: Vec::with_capacity(if best_attack > 0.0 { 64 } else { 0 }),
        };
        survey.worth_here = survey.worth_of_standing(here, survey.remoteness_here);
        Some(survey)
    }

    #[inline(always)]
    fn worth_of_standing(&self, at: Position, remoteness: u16) -> f32 {
        let progress = (i32::from(self.remoteness_here) - i32::from(remoteness)).clamp(-50, 50);
        let mut worth = self.course.pull * progress as f32 - self.peril.at(at.anchor);
        if remoteness == 0 && self.course.job.is_some_and(Job::is_a_place) {
            worth += self.worth_of_arriving();
        }
        if self.taken.as_ref().is_some_and(|taken| taken.contains(at.anchor)) {
            worth -= self.judge.price_of_crowding(self.course);
        }
        worth
    }

    fn worth_of_arriving(&self) -> f32 {
        self.judge.weights.holding * self.course.pull.clamp(0.4, 3.0)
    }

    fn worth_of_deed(&self) -> f32 {
        self.judge.weights.deed + self.course.pull * f32::from(self.legs.speed)
    }

    fn most_for_a_move(&self) -> f32 {
        let is_a_place = self.course.job.is_some_and(Job::is_a_place);
        let arrival = if is_a_place { self.worth_of_arriving() } else { 0.0 };
        self.course.pull * f32::from(self.legs.speed.min(self.remoteness_here)) + arrival - self.worth_here
    }

    fn look_round(&mut self, here: Position, range: u16, least: f32) {
        let game = self.judge.game;
        let footing = game.footing(self.id.into(), Pace::Points);
        let stops = match self.judge.safe_routes(self.id, self.course, range) {
            Some(routes) => routes.iter().skip(1).filter(|stop| footing.can_stop(stop.0)).collect(),
            None => footing.stops(here, range),
        };

        let legs = self.legs;
        let with_an_action_left = legs.points + legs.strain + legs.speed * legs.actions.saturating_sub(1);
        let size = game.figure(self.id).size;
        for (at, cost) in stops {
            let remoteness = self.course.remoteness(game, at, size);
            let worth = self.worth_of_standing(at, remoteness) - self.worth_here - FIDGETING * f32::from(cost);
            let is_only_a_move = remoteness > 0 && (cost > with_an_action_left || legs.actions == 0);
            if !is_only_a_move || worth > self.best.map_or(0.0, |best| best.worth - FIDGETING) {
                let worth = worth + 0.5 * FIDGETING * self.judge.noise(at.anchor.index());
                self.weigh(at, cost, remoteness, worth, least);
            }
        }
    }

    /// Weighs getting to `at` without strain, and with strain where that saves an action or goes further.
    #[inline(always)]
    fn weigh(&mut self, at: Position, cost: u16, remoteness: u16, worth: f32, least: f32) {
        let legs = self.legs;
        let cost = cost + if remoteness == 0 { self.course.toll } else { 0 };
        let plain = legs.moves_for(cost.saturating_sub(legs.points));
        let strained = legs.moves_for(cost.saturating_sub(legs.points + legs.strain));

        for moves in [plain, strained].into_iter().take(1 + usize::from(strained < plain)) {
            let Some(spare) = legs.actions.checked_sub(moves) else {
                continue;
            };
            let points = legs.points + moves * legs.speed;
            let strain = cost.saturating_sub(points);
            let travel = worth - self.price_of_a_step * f32::from(strain);
            let deeds = self.deeds_at(at, remoteness, spare, points.saturating_sub(cost));

            let attacks = if spare > 1 { self.most_attacks } else { 1.0 };
            let stop = Stop {
                at,
                cost,
                strain,
                worth: travel,
                attacks,
            };
            let best = self.best.map_or(0.0, |best| best.worth);
            if spare > 0 && self.best_attack > 0.0 && travel + attacks * self.best_attack > higher(least, best) {
                self.stances.push(stop);
            }
            if travel + deeds > best {
                self.best = Some(Stop {
                    worth: travel + deeds,
                    ..stop
                });
            }
            if spare > 0 {
                let later = if deeds > 0.0 {
                    self.deeds_at(at, remoteness, spare - 1, 0)
                } else {
                    0.0
                };
                self.best_afterwards = higher(self.best_afterwards, travel + later);
            }
        }
    }

    /// What the spare actions are worth at `at`, leaving attacks out.
    #[inline(always)]
    fn deeds_at(&self, at: Position, remoteness: u16, spare: u16, points_left: u16) -> f32 {
        let (course, speed) = (self.course, self.legs.speed);
        match course.job {
            Some(Job::Explore) if remoteness == 0 => course.pull * f32::from(spare * speed),
            Some(job @ (Job::Interact(..) | Job::Use(_) | Job::Rest))
                if remoteness == 0 && self.remoteness_here > 0 =>
            {
                let can_afford = spare >= actions_for_job(self.judge.game, job).into();
                if can_afford {
                    self.worth_of_deed() * f32::from(spare.max(1))
                } else {
                    0.0
                }
            }
            // What is left of the move goes on beyond the door.
            _ if spare >= self.actions_at_the_gate && self.gateway.contains(&at.anchor) => {
                course.pull * f32::from(3 + (spare - 1) * speed + points_left)
            }
            _ => 0.0,
        }
    }
}
