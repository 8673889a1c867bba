//! Where a thing goes when it is moved or placed outside a figure's own turn of actions.

use super::course::Course;
use super::judge::Judge;
use super::shots::{FUTILE, Targets, best_shot_from, ceiling};
use crate::board::{Position, Size};
use crate::bots::ground::{FAR, Spaces};
use crate::bots::route::{Job, Route, Stage};
use crate::engine::{Choice, FigureId, Game, Pace, Question, Thing};
use crate::model::{Binding, EffectKind, Side};

/// The attack of a charge is paid for already, so any place that has one beats any that has none.
const PAID_FOR: f32 = 100.0;

impl<'a> Judge<'a, '_> {
    /// Picks a space on offer that lies under the best place for the figure to land.
    pub(super) fn choose_landing(&self, id: FigureId, spaces: &[Choice]) -> Option<Choice> {
        let game = self.game;
        let Choice::Go(at) = self.choose_place(id.into(), &landings(game, id, spaces))? else {
            return None;
        };
        let base = game.layout().grid.footprint(at, game.figure(id).size).iter();
        base.map(|&space| Choice::Thing(Thing::Space(space)))
            .find(|choice| spaces.contains(choice))
    }

    pub(super) fn choose_place(&self, thing: Thing, options: &[Choice]) -> Option<Choice> {
        let game = self.game;
        let size = thing.figure().map_or(Size::SMALL, |id| game.figure(id).size);
        let own = thing
            .figure()
            .filter(|&id| game.figure(id).side == self.side && game.figure(id).on_map());

        let mut targets = Targets::new();
        let range = own.map_or(0, |id| furthest_of(game, id, options));
        let course = match own {
            Some(id) => self.course_for_a_free_move(id, range, &mut targets),
            None => self.course_for_another(thing),
        };
        let peril = own
            .filter(|_| !self.is_charging)
            .map(|id| self.peril(id, range))
            .unwrap_or_default();
        let paid = if self.is_charging { PAID_FOR } else { 0.0 };
        let ceiling = ceiling(&targets);
        let taken = own.and_then(|_| self.spaces_to_keep_clear(course.job));

        let mut best: Option<(f32, Choice)> = None;
        for &choice in options.iter().rev() {
            let (place, inertia) = if let Choice::Go(at) = choice {
                (Some(at), 0.0)
            } else {
                (game.position(thing), 0.02)
            };
            let Some(at) = place.filter(|at| inertia > 0.0 || course.avoids.is_none_or(|it| !it.contains(at.anchor)))
            else {
                continue;
            };

            let way = course.pull * f32::from(course.remoteness(game, at, size));
            let is_underfoot = taken.as_ref().is_some_and(|taken| taken.contains(at.anchor));
            let crowding = if is_underfoot {
                self.price_of_crowding(&course)
            } else {
                0.0
            };
            let standing = inertia + 0.01 * self.noise(at.anchor.index()) - peril.at(at.anchor) - way - crowding;
            let bar = best.map_or(f32::MIN, |best| best.0);
            let needed = if self.is_charging {
                (bar - standing - paid).max(FUTILE)
            } else {
                bar - standing
            };

            let shooter = own.filter(|_| ceiling > needed && !targets.is_empty());
            let shot = shooter.and_then(|id| best_shot_from(game, id, at, &targets, needed));
            let worth = standing + shot.map_or(0.0, |shot| paid + shot.0);
            if worth > bar {
                best = Some((worth, choice));
            }
        }
        best.map(|best| best.1)
    }

    /// One of the side's own figures goes towards its task, or a shot.
    fn course_for_a_free_move(&self, id: FigureId, range: u16, targets: &mut Targets<'a>) -> Course<'a> {
        let game = self.game;
        let is_active = game.activation().is_some_and(|turn| turn.figure == id);
        let will_attack = self.is_charging || !is_active || game.can_attack(id).is_ok();

        // A figure that is bringing a load along goes where the load is going.
        let load = self.last_jobs.iter().find_map(|&(figure, job)| match job {
            Job::Interact(load, _) if figure == id && is_active => delivery_of(&self.outlook.route, load),
            _ => None,
        });
        if let Some(site) = load {
            return Course::beside(self.outlook.atlas.to_site(site), site);
        }

        let mut course = self.set_course(id, will_attack);
        if will_attack {
            self.find_targets(id, range, course.gate, targets);
        }
        if self.is_charging && course.job.is_none() {
            course.pull = course.pull.min(0.01);
        } else if !is_active {
            course.pull = course.pull.min(1.0);
        }
        course
    }

    /// A token goes to where the side wants it, or away from where the enemy does. A figure that arrives goes towards
    /// what is being fought over, and an enemy away from it.
    fn course_for_another(&self, thing: Thing) -> Course<'a> {
        let outlook = self.outlook;
        let towards = |site: &Spaces, pull| Course::towards(outlook.atlas.to_site(site), pull);
        if let Some(site) = delivery_of(&outlook.route, thing).or(delivery_of(&outlook.rival.defence, thing)) {
            return towards(site, 1.0);
        }
        if let Some(site) = delivery_of(&outlook.rival.route, thing) {
            return towards(site, -1.0);
        }

        let is_enemy = thing.figure().is_some_and(|id| self.game.figure(id).side != self.side);
        towards(&self.front(), if is_enemy { -1.0 } else { 1.0 })
    }

    /// Where the side has something to do: at its tasks, or failing any, at the enemy.
    pub(super) fn front(&self) -> Spaces {
        let game = self.game;
        let mut front = Spaces::none(game);
        for errand in self
            .outlook
            .errands
            .iter()
            .filter(|errand| errand.task.stage == Stage::Now && !errand.task.is_spare)
        {
            if errand.task.doers.len() > 1 || !errand.task.job.is_a_place() {
                front.add(&errand.task.site);
            }
        }

        if front.is_empty() || self.side == Side::Imperial && self.outlook.plays_for_time {
            for &space in self.enemies().flat_map(|id| game.covers(id.into())) {
                front.insert(space);
            }
        }
        front
    }
}

/// How many spaces away the furthest of the places on offer is.
fn furthest_of(game: &Game, id: FigureId, options: &[Choice]) -> u16 {
    let Some(here) = game.figure(id).position else { return 0 };
    let distances = game.layout().distances(here.anchor);

    let mut furthest = 0;
    for option in options {
        if let Choice::Go(at) = option {
            furthest = furthest.max(distances[at.anchor.index()]);
        }
    }
    furthest.min(FAR)
}

pub(super) fn delivery_of(route: &Route, thing: Thing) -> Option<&Spaces> {
    route
        .deliveries
        .iter()
        .find(|delivery| delivery.0 == thing)
        .map(|delivery| &delivery.1)
}

/// The figure that is put down on the space that is picked, if that is what the pick is for.
pub(super) fn leaper(game: &Game, question: Question) -> Option<FigureId> {
    let Question::Pick { local, body, scope } = question else {
        return None;
    };
    let EffectKind::Place { things, place, .. } = &body.first()?.kind else {
        return None;
    };
    let [Thing::Figure(id)] = game.select(things, &scope)[..] else {
        return None;
    };
    (place.is(Binding::Local(local)) && game.figure(id).on_map()).then_some(id)
}

/// The places where the figure could come down on one of these spaces.
pub(super) fn landings(game: &Game, id: FigureId, spaces: &[Choice]) -> Vec<Choice> {
    let footing = game.footing(id.into(), Pace::Spaces);
    let spaces = spaces.iter().filter_map(|choice| {
        if let Choice::Thing(Thing::Space(it)) = choice {
            Some(*it)
        } else {
            None
        }
    });
    let mut places: Vec<Position> = spaces
        .flat_map(|space| game.layout().grid.positions_over(space, footing.mover.size))
        .collect();
    places.sort_unstable();
    places.dedup();
    places
        .into_iter()
        .filter(|&at| footing.can_be_placed(at))
        .map(Choice::Go)
        .collect()
}
