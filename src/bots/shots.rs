//! What a figure could attack, and from where.

use super::bot::Bot;
use super::forecast::{Forecast, LONGEST_SHOT};
use super::task::Job;
use crate::board::{Gait, Layout, Position, SpaceId, Vista};
use crate::engine::{Aim, Choice, FigureId, Game, Question, Thing};
use crate::model::{Deed, ObjectId, Range, Role, Sort};
use smallvec::SmallVec;
use std::rc::Rc;

/// An attack that is worth less than this is not made.
pub(super) const FUTILE: f32 = 0.1;

pub(super) struct Target<'g> {
    pub thing: Thing,
    pub aim: Aim,
    space: SpaceId,
    distances: &'g [u16],
    reach: u16,
    health_left: i16,
    weight: f32,
    forecast: Rc<Forecast>,
}

pub(super) type Targets<'g> = SmallVec<[Target<'g>; 6]>;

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
    pub(super) fn targets<'g>(
        &mut self,
        game: &'g Game,
        id: FigureId,
        range: u16,
        gate: Option<ObjectId>,
    ) -> Targets<'g> {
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
                    && game.layout.admits(space, Gait::Counting)
                    && on_foot != Layout::NO_ROUTE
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
                        distances: game.layout.distances(space),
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

    /// Whether this special action moves the figure and then attacks, with no target from anywhere that it can get to.
    pub(super) fn would_hit_nothing(&mut self, game: &Game, id: FigureId, choice: Choice) -> bool {
        if !includes_attack(game, choice) {
            return false;
        }
        // The trial goes only as far as the choice of place, which any player could count out.
        let mut trial = game.clone();
        let question = trial.apply(choice).ok().and(trial.decision()).map(|decision| decision.question);
        if !matches!(question, Some(Question::Travel { thing, .. } | Question::Place(thing)) if thing == id.into()) {
            return false;
        }
        let (targets, mut options) = (self.targets(game, id, 6, None), Vec::new());
        trial.options(&mut options);
        let place = |choice| if let Choice::Go(at) = choice { Some(at) } else { game.figure(id).position };
        options.into_iter().filter_map(place).all(|at| best_shot_from(game, id, at, &targets, FUTILE) <= 0.0)
    }
}

pub(super) fn includes_attack(game: &Game, choice: Choice) -> bool {
    matches!(choice, Choice::Use(source) if matches!(game.table.rule(source.rule).role, Role::Action { attacks: true, .. }))
}

/// The spaces under a base. Most bases have one, so what that sees is fetched once for all the targets.
pub(super) struct Eyes<'g> {
    first: SpaceId,
    vista: Vista<'g>,
    others: &'g [SpaceId],
}

impl<'g> Eyes<'g> {
    #[inline(always)]
    pub(super) fn new(game: &'g Game, spaces: &'g [SpaceId]) -> Option<Self> {
        let (&first, others) = spaces.split_first()?;
        Some(Self { first, vista: game.layout.vista(first), others })
    }
}

impl Target<'_> {
    pub(super) fn attack(&self) -> Choice {
        Choice::Attack { target: self.thing, weapon: self.aim.weapon }
    }

    #[inline(always)]
    pub(super) fn worth_at(&self, game: &Game, distance: u16) -> f32 {
        if distance > LONGEST_SHOT { 0.0 } else { self.weight * self.forecast.worth(game, distance, self.health_left) }
    }

    /// The attack's worth from these spaces if no figure is in the way, and if that is more than `bar`.
    #[inline(always)]
    pub(super) fn promise(&self, game: &Game, eyes: &Eyes, bar: f32) -> Option<f32> {
        let mut distance = self.distances[eyes.first.index()];
        let mut is_seen = eyes.vista.includes(self.space);
        for &eye in eyes.others {
            distance = distance.min(self.distances[eye.index()]);
            is_seen |= game.layout.sees(eye, self.space);
        }
        (distance <= self.reach && (is_seen || distance <= 1))
            .then(|| self.worth_at(game, distance))
            .filter(|&worth| worth > bar)
    }

    /// Sight past figures is the dear part, so it is asked for last.
    pub(super) fn is_in_sight(&self, game: &Game, id: FigureId, eyes: &[SpaceId]) -> bool {
        self.distance(eyes) <= 1 || game.sighted_space(id.into(), eyes, self.thing, false).is_some()
    }

    #[inline]
    fn distance(&self, eyes: &[SpaceId]) -> u16 {
        eyes.iter().fold(u16::MAX, |least, eye| least.min(self.distances[eye.index()]))
    }
}

/// The best attack from a place, if it is worth more than `bar`.
pub(super) fn best_shot_from(game: &Game, id: FigureId, at: Position, targets: &[Target], bar: f32) -> f32 {
    let base = game.layout.grid.footprint(at, game.figure(id).size);
    let Some(eyes) = targets.first().and_then(|_| Eyes::new(game, base)) else { return 0.0 };
    targets.iter().fold(0.0, |best: f32, target| {
        target.promise(game, &eyes, best.max(bar)).filter(|_| target.is_in_sight(game, id, base)).unwrap_or(best)
    })
}

/// The best legal attack from where the figure stands, and its worth.
pub(super) fn best_shot(game: &Game, id: FigureId, targets: &[Target]) -> Option<(f32, Choice)> {
    let hope = |target: &Target| match target.distance(game.covers(id.into())) {
        Layout::NO_ROUTE => f32::MAX,
        distance if distance > target.reach => 0.0,
        distance => target.worth_at(game, distance),
    };
    let mut hopes: SmallVec<[f32; 16]> = targets.iter().map(hope).collect();
    let mut best: Option<(f32, Choice)> = None;
    // Sight is traced from the most promising down.
    while let Some(index) = (0..hopes.len()).reduce(|top, next| if hopes[next] > hopes[top] { next } else { top }) {
        let (target, bar) = (&targets[index], best.map_or(FUTILE, |best| best.0));
        if std::mem::take(&mut hopes[index]) <= bar {
            break;
        }
        let worth = game.shot(id, target.thing, target.aim).map_or(0.0, |shot| target.worth_at(game, shot.distance));
        if worth > bar {
            best = Some((worth, target.attack()));
        }
    }
    best
}
